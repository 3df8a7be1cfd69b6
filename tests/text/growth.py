#!/usr/bin/env python3
"""Twice the text takes about twice the instructions. usage: growth.py OPSIG_COMMAND"""

import sys
from functools import partial

from checks import report, require, scratch
from counts import instructions


def joined(pattern, count, separator=", "):
    return separator.join(pattern.format(i) for i in range(count))


def a_function_with_many_symbols(count):
    return f"extern x: f32[1]\nfunc f({joined('p{0}: f32[S{0}]', count)}) {{}}\nf({joined('x', count)})"


def many_requirements(count):
    body = joined("at_least(x, const(f32[{0}]))", count, "\n")
    return f"extern at_least(f32[N], f32[M]) -> f32[N - M]\nfunc f(x: f32[K]) {{\n{body}\n}}\nf(const(f32[{count}]))"


def is_linear(source, count):
    costs = []
    with scratch() as folder:
        for size in [count, 2 * count]:
            (folder / "a.ops").write_text(source(size))
            costs.append(instructions([sys.argv[1], "check", "--quiet", folder / "a.ops"]))
    require(costs[1] < 2.2 * costs[0], f"{count} take {costs[0]} instructions, and twice as many take {costs[1]}")


if __name__ == "__main__":
    counts = {a_function_with_many_symbols: 1000, many_requirements: 300}
    report((source.__name__, partial(is_linear, source, count)) for source, count in counts.items())
