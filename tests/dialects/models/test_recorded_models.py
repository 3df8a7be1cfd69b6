"""ONNX's own test models, against the outputs that they really have."""

import random

import pytest
from command import check_all
from mutations import mutated
from recorded import blurred, recordings, with_constants
from trials import failures, outcomes
from verdicts import Verdict

COLLECTIONS = ["node", "pytorch-converted", "pytorch-operator", "simple"]


def test_node_models_are_never_wrong_and_nearly_all_resolved():
    results = outcomes([with_constants(recording) for recording in recordings("node")])
    assert len(results) == 1765
    assert failures(results) == []
    assert sum(result.verdict == Verdict.RESOLVED for result in results) == 1718


@pytest.mark.parametrize("collection", ["pytorch-converted", "pytorch-operator"])
def test_pytorch_models_resolve(collection):
    results = outcomes([with_constants(recording) for recording in recordings(collection)])
    assert results
    assert [str(result) for result in results if result.verdict != Verdict.RESOLVED] == []


def test_simple_models_are_never_wrong():
    results = outcomes([with_constants(recording) for recording in recordings("simple")])
    assert results
    assert failures(results) == []


@pytest.mark.parametrize("collection", COLLECTIONS)
def test_models_are_accepted_with_their_declared_types(collection):
    shipped = recordings(collection)
    reports = check_all(recording.model for recording in shipped)
    assert [f"{one.name}: {report.text}" for one, report in zip(shipped, reports, strict=True) if not report.ok] == []


@pytest.mark.parametrize("collection", COLLECTIONS)
def test_answers_hold_with_symbolic_and_unknown_sizes(collection):
    assert failures(outcomes([blurred(recording, seed=0) for recording in recordings(collection)])) == []


def test_senseless_changes_get_an_answer_or_an_error():
    rng = random.Random(0)
    models = [blurred(recording, seed=1).model for recording in recordings("node") if "expanded" not in recording.name]
    reports = check_all(mutated(model, rng) for model in models for _ in range(4))
    assert {report.ok for report in reports} == {False, True}
    assert [report.text for report in reports if "[bad_rule]" in report.text] == []
