#!/usr/bin/env python3
"""How many of the claims JAX's symbolic shapes prove, and how long that takes beside opsig.

usage: beside_jax.py FACTS_BENCHMARK
Each attempt states the facts anew and then asks, so neither side answers from a cache.
"""

import re
import sys
import time
from pathlib import Path

import jax
import jax.export

from measure import print_table, run_once

CLAIMS = Path(__file__).parents[2] / "tests/facts/claims.hpp"
JAX_REPEATS = 100
OPSIG_REPEATS = 10_000


def jax_proves(facts: str, claim: str) -> bool:
    constraints = [re.sub(r"(\w+) % (\d+)", r"mod(\1, \2)", fact) for fact in facts.split(" && ") if fact]
    a, b, c = jax.export.symbolic_shape("A, B, C", constraints=constraints)
    names = {"A": a, "B": b, "C": c, "min": jax.core.min_dim, "max": jax.core.max_dim}
    try:
        return bool(eval(claim.replace("/", "//"), names))
    except jax.errors.InconclusiveDimensionOperation:
        return False


def main(benchmark: str) -> None:
    claims = re.findall(r'\{"(.*)", "(.*)"\}', CLAIMS.read_text())
    proved = sum(jax_proves(*claim) for claim in claims)
    start = time.process_time()
    for claim in claims * JAX_REPEATS:
        jax_proves(*claim)
    theirs = (time.process_time() - start) / JAX_REPEATS / len(claims)
    seconds, _ = run_once([benchmark, str(OPSIG_REPEATS)])  # which fails unless it proves them all
    ours = seconds / OPSIG_REPEATS / len(claims)
    rows = [
        ["opsig", str(len(claims)), f"{ours * 1e6:.1f}", "1.0"],
        [f"JAX {jax.__version__}", str(proved), f"{theirs * 1e6:.1f}", f"{theirs / ours:.1f}"],
    ]
    print_table(f"Stating the facts and asking, for {len(claims)} claims", ["proved", "mean µs", "ratio"], rows)


if __name__ == "__main__":
    main(sys.argv[1])
