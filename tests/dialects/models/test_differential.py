"""Seeded random models against executed results. report.py runs more of them."""

import random
from pathlib import Path

from command import check_all
from differential import cases_of, compare
from draft import FAMILIES
from mutations import mutated
from runtime_schemas import MICROSOFT, WITH_KERNEL

# That kernel is registered everywhere, but refuses to run without AVX-512.
CANNOT_RUN = set() if "avx512vl" in Path("/proc/cpuinfo").read_text() else {(MICROSOFT, "MatMulFpQ4")}


def test_random_models_agree_with_their_execution():
    comparisons = compare(count=24, seed=0)
    assert [str(comparison.outcome) for comparison in comparisons if comparison.failed] == []
    executed = [(comparison.domain, comparison.op) for comparison in comparisons if comparison.outcome]
    assert set(executed) | CANNOT_RUN == {(family.domain, family.op) for family in FAMILIES}
    assert set(executed) | CANNOT_RUN >= WITH_KERNEL
    assert len(executed) >= 0.95 * len(comparisons)


def test_senseless_calls_of_onnxruntime_s_ops_get_an_answer_or_an_error():
    rng = random.Random(0)
    models = [case.model for f in FAMILIES if (f.domain, f.op) in WITH_KERNEL for case in cases_of(f, 6, seed=0)]
    reports = check_all(mutated(model, rng) for model in models for _ in range(8))
    assert {report.ok for report in reports} == {False, True}
    assert [report.text for report in reports if "[bad_rule]" in report.text] == []
