"""A trial is a model together with what running it gave."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from command import Report, check_all
from verdicts import Binding, Verdict, describe, judge

import onnx


@dataclass(frozen=True)
class Run:
    binding: Binding
    values: dict[str, Any]


@dataclass(frozen=True)
class Trial:
    name: str
    model: onnx.ModelProto
    runs: list[Run]


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    verdict: Verdict
    reason: str

    def __str__(self) -> str:
        return f"{self.verdict.name.lower()} {self.trial.name}: {self.reason}"


def outcome(trial: Trial, report: Report) -> Outcome:
    if not report.ok:
        return Outcome(trial, Verdict.REJECTED, report.text)
    worst = Outcome(trial, Verdict.RESOLVED, "")
    for run in trial.runs:
        for name, value in run.values.items():
            verdict = judge(report.values[name], value, run.binding)
            if verdict < worst.verdict:
                reason = f"{name} is {describe(value)}, inferred {report.values[name]} {run.binding or ''}"
                worst = Outcome(trial, verdict, reason)
    return worst


def outcomes(trials: Sequence[Trial]) -> list[Outcome]:
    reports = check_all(trial.model for trial in trials)
    return [outcome(trial, report) for trial, report in zip(trials, reports, strict=True)]


def failures(results: Sequence[Outcome]) -> list[str]:
    return [str(result) for result in results if result.verdict <= Verdict.WRONG]
