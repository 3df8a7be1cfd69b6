"""Seeded random calls of every op and version, with symbolic sizes, compute the same after they are rewritten."""

import numpy as np
import pytest
from differential import cases_of
from draft import FAMILIES
from rewriting import fault_of, rewrite
from test_rewritten_recordings import FUNCTIONS

ONNX_FAMILIES = [f for f in FAMILIES if not f.domain and not f.op.startswith(("Random", "Bernoulli", "Multinomial"))]


def varied(feeds):
    """Drafts fill their inputs with ones, which would hide a wrong order or sign."""
    rng = np.random.default_rng(0)
    return {
        name: np.asarray(value * rng.normal(size=value.shape), value.dtype) if value.dtype.kind == "f" else value
        for name, value in feeds.items()
    }


def faults(case, *options):
    result = rewrite(case.model, *options)
    shown = f"opset {case.draft.opset} {[(n.op_type, n.attribute) for n in case.model.graph.node]}"
    if result.model is None:
        return [f"{shown}: {result.said}"]
    if result.model == case.model:
        return []
    found = (fault_of(case.model, result.model, varied(case.draft.feeds(binding))) for binding in case.bindings[:3])
    return [f"{shown}: {fault}" for fault in found if fault][:1]


def cases(families, count, oldest):
    """Every third case hides ranks, without which some rules cannot apply."""
    numbered = (pair for family in families for pair in enumerate(cases_of(family, count, seed=1)))
    return [case for number, case in numbered if number % 3 != 2 and case.draft.opset >= oldest]


def test_simplified():
    every_case = [case for family in ONNX_FAMILIES for case in cases_of(family, 9, seed=1)]
    assert [fault for case in every_case for fault in faults(case)] == []


def test_expanded():
    with_body = cases([family for family in ONNX_FAMILIES if family.op in FUNCTIONS], 18, oldest=13)
    assert [fault for case in with_body for fault in faults(case, "--expand", case.draft.op)] == []


@pytest.mark.parametrize("opset", [13, 18, 26])
def test_upgraded(opset):
    old = [case for case in cases(ONNX_FAMILIES, 9, oldest=11) if case.draft.opset < opset]
    assert [fault for case in old for fault in faults(case, "--only", "upgrade", "--opset", str(opset))] == []
