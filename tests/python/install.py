#!/usr/bin/env python3
"""pip installs the package without a network, and the installed copy works on its own.

usage: install.py PLUGIN VERSION
"""

import importlib.util
import os
import shutil
import sys

from checks import Skip, report, require, run, scratch
from toolchain import ROOT

PROGRAM = """
import importlib.metadata, importlib.resources, sys, opsig
print(opsig.__file__.startswith(sys.argv[2]), importlib.resources.files(opsig).joinpath("py.typed").is_file())
print(importlib.metadata.version("opsig"), opsig.__version__, importlib.metadata.requires("opsig"))
print(opsig.load(sys.argv[1])["nn.matmul"]("f32[N, 4]", "f32[4, 2]").type)
"""


def pip_installs_a_working_package():
    if missing := [name for name in ("pip", "setuptools", "wheel") if not importlib.util.find_spec(name)]:
        raise Skip(f"{sys.executable} lacks {', '.join(missing)}")
    plugin, version = sys.argv[1:]
    with scratch() as folder:
        source, target = folder / "source", folder / "target"
        shutil.copytree(ROOT / "tools/python", source)  # pip builds inside the folder that it is given
        offline = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
        run([sys.executable, "-m", "pip", "install", *offline, "--target", target, source])
        # -S leaves only the standard library beside it.
        command = [sys.executable, "-S", "-c", PROGRAM, plugin, target]
        output = run(command, env={**os.environ, "PYTHONPATH": str(target)})
    require(output == f"True True\n{version} {version} None\nf32[N, 2]\n", output)


if __name__ == "__main__":
    report([("pip_installs_a_working_package", pip_installs_a_working_package)])
