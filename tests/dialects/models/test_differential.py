"""Seeded random models against executed results. report.py runs more of them."""

from differential import compare
from draft import FAMILIES


def test_random_models_agree_with_their_execution():
    comparisons = compare(count=24, seed=0)
    assert [str(comparison.outcome) for comparison in comparisons if comparison.failed] == []
    executed = [comparison.op for comparison in comparisons if comparison.outcome]
    assert set(executed) == {family.op for family in FAMILIES}
    assert len(executed) >= 0.95 * len(comparisons)
