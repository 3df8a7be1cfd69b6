#!/usr/bin/env python3
"""The stubs of `opsig export --format pyi` agree with the live functions, and pass mypy with the package.

usage: stubs.py COMMAND
"""

import ast
import importlib.util
import inspect
import os
import re
import shutil
import sys
from functools import cache
from types import ModuleType

from plugin import PATH, api

from checks import Skip, attempt, report, require, run, scratch
from toolchain import ROOT

# mypy must find an error in exactly the lines that say so.
PROGRAM = """
import opsig
from api import nn, odd, own, scf

x = opsig.Value("x", "f32[N, 3, 32]")
y: opsig.Call = nn.act.relu(nn.conv1d(x, "f32[8, 3, 5]", stride=2))
nn.concat(nn.split(y, split_=[1, 7], result_count=2), axis=1).type.shape
scf.reduce.return_(scf.reduce_([x, y[0]], bodies=[opsig.Region(), lambda: None]))
odd.kinds(flag=True, real=1, bytes="", dtype="f32", map={"a": [1]}, integer_lists=[[1]], integer=1, strings=["a"])
odd.int(value=1, result_types=["i64[]"])
own.switch([x], else_=[], cases=[[x.type]]).successors["cases"]
own.pool(x, format="nhwc", math=["no_nan"]).op.signature.traits
own.switch(cases=[[]])  # error
own.switch(else_=[x])  # error
nn.conv1d(x)  # error
nn.conv1d(x, x, stride="2")  # error
nn.conv1d(x, x, strides=2)  # error
nn.concat(x)  # error
odd.int(value=0.5)  # error
odd.kinds(tensor=b"")  # error
odd.defaults()  # error
nn.matmul(x, x).typo  # error
"""


@cache
def stub():
    return run([sys.argv[1], "export", "--format", "pyi", "--ops", PATH])


def stubbed(body, prefix=""):
    """Each function's parameters, as its name, whether it is keyword-only and its default's text."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from stubbed(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            given = node.args
            require(not (given.vararg or given.kwarg or given.posonlyargs), f"{node.name}: {ast.unparse(given)}")
            defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults + given.kw_defaults
            parameters = zip(given.args + given.kwonlyargs, defaults, strict=True)
            yield prefix + node.name, [(each.arg, each in given.kwonlyargs, default) for each, default in parameters]


def live(module, prefix=""):
    for name, member in vars(module).items():
        if isinstance(member, ModuleType):
            yield from live(member, f"{prefix}{name}.")
        elif inspect.isfunction(member):
            yield prefix + name, list(inspect.signature(member).parameters.values())


def same_default(written, parameter):
    if written is None or parameter.default is parameter.empty:
        return written is None and parameter.default is parameter.empty
    value = ast.literal_eval(written)
    return value is ... or repr(value) == repr(parameter.default)


def stubs_have_the_live_signatures():
    theirs, ours = dict(stubbed(ast.parse(stub()).body)), dict(live(api("")))
    require(theirs.keys() == ours.keys(), f"only one side has {sorted(theirs.keys() ^ ours.keys())}")
    for name, parameters in ours.items():
        expected = [(each.name, each.kind == each.KEYWORD_ONLY) for each in parameters]
        require([each[:2] for each in theirs[name]] == expected, f"{name}: {theirs[name]} against {expected}")
        for (_, _, default), parameter in zip(theirs[name], parameters, strict=True):
            require(same_default(default, parameter), f"{name}: the stub has another default for {parameter}")


def mypy_accepts_good_calls_and_rejects_bad_ones():
    program = os.environ.get("OPSIG_MYPY") or shutil.which("mypy")
    if not program and not importlib.util.find_spec("mypy"):
        raise Skip("mypy is not installed")
    mypy = [program] if program else [sys.executable, "-m", "mypy"]
    with scratch() as folder:
        (folder / "api.pyi").write_text(stub())
        (folder / "program.py").write_text(PROGRAM)
        shutil.copytree(ROOT / "tools/python/opsig", folder / "opsig")
        output = attempt([*mypy, "--strict", "--cache-dir", os.devnull, "program.py"], cwd=folder).stdout
    expected = {f"program.py:{at}" for at, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# error")}
    require(set(re.findall(r"^(\S+): error", output, re.MULTILINE)) == expected, output)


if __name__ == "__main__":
    checks = [stubs_have_the_live_signatures, mypy_accepts_good_calls_and_rejects_bad_ones]
    report((check.__name__, check) for check in checks)
