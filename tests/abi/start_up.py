#!/usr/bin/env python3
"""A plugin runs nothing when it is loaded, and exports one function. usage: start_up.py PLUGIN"""

import sys

from checks import report, require, run

PLUGIN = sys.argv[1]


def has_no_static_initialiser():
    symbols = run(["nm", "--demangle", PLUGIN])
    require("opsig_get_plugin" in symbols, "the plugin has no symbols to look at")
    found = [line for line in symbols.splitlines() if "_GLOBAL__sub_I" in line or "guard variable" in line]
    require(not found, "\n".join(found))


def exports_one_name_of_ours():
    exported = [line.split()[-1] for line in run(["nm", "--dynamic", "--defined-only", PLUGIN]).splitlines()]
    ours = [name for name in exported if name.startswith(("opsig", "_ZN5opsig", "_ZNK5opsig"))]
    require(ours == ["opsig_get_plugin"], f"it exports {ours}")


report((check.__name__, check) for check in [has_no_static_initialiser, exports_one_name_of_ours])
