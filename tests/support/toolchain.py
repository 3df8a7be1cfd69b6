"""The compilers of the build under test. Meson passes them in the environment; the defaults serve a run by hand."""

import os
from functools import cache
from pathlib import Path

from checks import run

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "include/opsig"

CXX = os.environ.get("OPSIG_CXX", "g++")
CC = os.environ.get("OPSIG_CC", "cc")
CXXFLAGS = os.environ.get("OPSIG_CXXFLAGS", "-std=c++20").split()
LDFLAGS = os.environ.get("OPSIG_LDFLAGS", "").split()

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
INCLUDES = [f"-I{ROOT / 'include'}", f"-I{HEADERS / 'compat/ge'}"]
COMPILE_CXX = [CXX, *CXXFLAGS, *WARNINGS, *INCLUDES]
COMPILE_C = [CC, "-std=c99", *WARNINGS, *INCLUDES]
LIBRARIES = [*LDFLAGS, "-lfmt", "-ldl", "-pthread"]


@cache
def is_clang() -> bool:
    return "clang" in run([CXX, "--version"])
