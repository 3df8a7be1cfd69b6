"""The command and the Python package on a plugin of REG_OP declarations.

usage: tools.py OPSIG PLUGIN
"""

import json
import sys
import types

from checks import attempt, report, require, run, scratch
from toolchain import ROOT

sys.path.insert(0, str(ROOT / "tools/python"))
import opsig

COMMAND, PLUGIN = sys.argv[1:]


def lint_gives_place_field_and_likely_spelling():
    done = attempt([COMMAND, "lint", "--ops", PLUGIN])
    require(done.returncode == 1, f"it exited with {done.returncode}")
    line = "faulty.h:11: ge.Misspelt: input 'a': 'DT_B16' is no element type or set, so any type is accepted"
    require(f"{line}; did you mean 'DT_BF16'?\n" in done.stdout, done.stdout)


def an_export_has_the_fields_and_equals_its_plugin():
    exported = run([COMMAND, "export", "--ops", PLUGIN, "ge"])
    op = next(op for op in json.loads(exported)["ops"] if op["name"] == "ge.Reference")
    attrs = [(attr["name"], attr["type"], attr["default"]) for attr in op["attrs"]]
    require(attrs == [("z_attr", "VT_INT", 0), ("a_attr", "VT_FLOAT", None)], str(attrs))
    with scratch() as folder:
        (folder / "same.json").write_text(exported)
        require("no changes" in run([COMMAND, "diff", folder / "same.json", PLUGIN]), "a plugin differs from itself")
        (folder / "old.json").write_text(exported.replace("z_attr", "old_attr"))
        changed = attempt([COMMAND, "diff", folder / "old.json", PLUGIN]).stdout
        require("breaking: ge.Reference: attribute 'old_attr'" in changed, changed)


def python_infers_through_promotions_and_attributes():
    ge = opsig.load(PLUGIN).init_api("ge", types.ModuleType("ge"))
    found = [str(ge.Mix("f16[2]", "bf16[2]").type), str(ge.MixWithAttr("bool[]", Least="i8").type)]
    require(found == ["f32[*]", "i16[*]"], str(found))


if __name__ == "__main__":
    checks = [
        lint_gives_place_field_and_likely_spelling,
        an_export_has_the_fields_and_equals_its_plugin,
        python_infers_through_promotions_and_attributes,
    ]
    report((check.__name__, check) for check in checks)
