"""Runs random models on onnxruntime or ONNX's reference evaluator, and compares."""

import random
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import onnxruntime
import writers  # noqa: F401 (fills FAMILIES)
from command import Report, check_all
from draft import FAMILIES, Draft, Family
from onnx.reference import ReferenceEvaluator
from recorded import blur
from runtime_schemas import WITH_KERNEL
from trials import Outcome, Run, Trial, outcome
from verdicts import Binding, Verdict

import onnx

BINDINGS = 4

onnxruntime.set_default_logger_severity(4)


def open_in_onnxruntime(model: onnx.ModelProto) -> Any:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])


def _execute(engine: Callable[[onnx.ModelProto], Any], draft: Draft, bindings: list[Binding]) -> list[Run]:
    """Nothing where the engine lacks the op, the version or the case."""
    model = draft.model(shapes=False)  # so that ONNX's own inference has no say
    names = [output.name for output in model.graph.output]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            session = engine(model)
            return [Run(b, dict(zip(names, draft.run(session, draft.feeds(b)), strict=True))) for b in bindings]
    except Exception:  # noqa: BLE001 (the engines share no exception type)
        return []


@dataclass(frozen=True)
class Case:
    draft: Draft
    model: onnx.ModelProto
    bindings: list[Binding]
    must_resolve: bool


@dataclass(frozen=True)
class Comparison:
    domain: str
    op: str
    outcome: Outcome | None  # None when neither engine could run the model
    must_resolve: bool

    @property
    def failed(self) -> bool:
        needed = Verdict.RESOLVED if self.must_resolve else Verdict.UNRESOLVED
        return self.outcome is not None and self.outcome.verdict < needed


def cases_of(family: Family, count: int, seed: int) -> Iterator[Case]:
    """In turn: static shapes, symbolic ones, and symbolic ones with some sizes and ranks hidden."""
    # Many of ONNX's ops have no formula for symbolic sizes, but onnxruntime's do.
    exact_turns = (0, 1) if (family.domain, family.op) in WITH_KERNEL else (0,)
    for number in range(count):
        rng = random.Random(f"{family.op} {family.write.__name__} {number} {seed}")
        draft = Draft(family.op, rng.choice(family.opsets), rng, symbolic=number % 3 != 0)
        draft.domain = family.domain
        family.write(draft)
        model = draft.model()
        fixed = blur(model, rng) if number % 3 == 2 else {}
        bindings: list[Binding] = [
            fixed | {name: rng.choice(sizes) for name, sizes in draft.symbols.items()}
            for _ in range(BINDINGS if draft.symbols else 1)
        ]
        yield Case(draft, model, bindings, must_resolve=number % 3 in exact_turns and not draft.may_stay_unknown)


def _compare(case: Case, report: Report) -> Comparison:
    """Each engine strays from the specification somewhere, so the second is heard when the first disagrees."""
    shown = " ".join(onnx.printer.to_text(case.model.graph).split())
    found: list[Outcome] = []
    for engine in (open_in_onnxruntime, ReferenceEvaluator):
        if runs := _execute(engine, case.draft, case.bindings):
            found.append(outcome(Trial(f"opset {case.draft.opset} {shown}", case.model, runs), report))
            if found[-1].verdict != Verdict.WRONG:
                break
    best = max(found, key=lambda o: o.verdict, default=None)
    return Comparison(case.draft.domain, case.draft.op, best, case.must_resolve)


def compare(count: int, seed: int, ops: list[str] | None = None) -> list[Comparison]:
    """`count` models for each op of each family."""
    cases = [case for f in FAMILIES if not ops or f.op in ops for case in cases_of(f, count, seed)]
    reports = check_all(case.model for case in cases)
    return [_compare(case, report) for case, report in zip(cases, reports, strict=True)]
