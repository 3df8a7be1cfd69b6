"""Ceilings on counts that stand in for time and size. Each is about a quarter above what was measured."""

from checks import Skip, require, run
from toolchain import CXX, CXXFLAGS

BUDGETS: dict[str, dict[str, float]] = {
    "instructions for hit": {"12": 115, "19": 120},
    "instructions for miss": {"12": 100, "19": 105},
    "instructions for conv": {"12": 3300, "19": 3550},
    "instructions for rank8": {"12": 6500, "19": 7100},
    "instructions a claim": {"12": 133_000},
    "instructions a node for graph": {"12": 9000},
    "instructions a node for rewrite": {"12": 16_500},
    "bytes an op": {"12": 180, "19": 180},
    "kB of compiler memory an op": {"12": 450},
    "instantiations an op": {"19": 0.5},
    "preprocessed kB of the view": {"12": 740, "19": 740},
}


def require_within_budget(name: str, count: float) -> None:
    """The budgets are for GCC 12 and Clang 19 with their default library."""
    version = run([CXX, "-dumpversion"]).strip().split(".")[0]
    if version not in BUDGETS[name] or any(flag.startswith("-stdlib") for flag in CXXFLAGS):
        raise Skip(f"{name} has no budget for this compiler")
    print(f"{name}: {count:.1f} of {BUDGETS[name][version]}")
    require(0 < count <= BUDGETS[name][version], f"{name}: {count:.1f} is over the budget")
