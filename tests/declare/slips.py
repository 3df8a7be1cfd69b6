#!/usr/bin/env python3
"""An ordinary slip gives few errors, and they are where people look: at the clause, in the chain, and in an editor."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from checks import Check, Skip, attempt, report, require, run, scratch
from compile_fail import ECHOED_SOURCE, ERROR
from toolchain import COMPILE_CXX, INCLUDES, is_clang

FIRST_LINE = 4
PROGRAM = """#include <opsig/opsig.hpp>
#include "helpers.hpp"
namespace t {{
{}
OPSIG_COLLECT(ops);
}}
inline constexpr opsig::registry<t::ops> registry{{}};
"""
HELPERS = """inline constexpr auto pooling = [](opsig::op_def& op, const char* result) {
  op.input("x", "f32[N]");
  op.output("y", result);
};
"""


@dataclass
class Slip:
    """`declarations` has the slip where it says `@`."""

    declarations: str
    wrong: str
    right: str
    expected: list[str]
    most_errors: int = 2
    marked_lines: tuple[int, ...] = ()

    def write(self, folder: Path, spelling: str) -> Path:
        (folder / "helpers.hpp").write_text(HELPERS)
        source = folder / "slip.cpp"
        source.write_text(PROGRAM.format(self.declarations.replace("@", spelling)))
        return source


TWO_OPS = Slip(
    """OPSIG_REG_OP(p, "t.p")
    .input("x", "f32[N]")
    .attr("stride@", 1)
    .output("y", "f32[N / stride]");
OPSIG_REG_OP(same, "t.same").extends<p>();
OPSIG_REG_OP(q, "t.q")
    .input("x", "f32[N@]")
    .where("N > 0");""",
    "s",
    "",
    ["slip.cpp:7: t.p: output `y`: `stride` is not declared; did you mean `strides`?", "slip.cpp:11: t.q: in .where"],
    marked_lines=(FIRST_LINE, FIRST_LINE + 5),
)
SLIPS = {
    "two broken ops, and one that extends the first": TWO_OPS,
    "a clause in a helper": Slip(
        'OPSIG_REG_OP(p, "t.p").with(pooling, "f32[@]");',
        "M",
        "N",
        ["helpers.hpp:3: t.p: output `y`"],
        1,
        (FIRST_LINE,),
    ),
    "a misspelt clause": Slip('OPSIG_REG_OP(p, "t.p").@("x", "f32");', "inptu", "input", ["inptu"]),
    "the same in an op that another extends, which Clang itself refuses too": Slip(
        'OPSIG_REG_OP(p, "t.p").@("x", "f32");\nOPSIG_REG_OP(q, "t.q").extends<p>();',
        "inptu",
        "input",
        ["inptu"],
        3 if is_clang() else 2,
    ),
    "a helper without constexpr": Slip(
        '@ void unary(opsig::op_def& op) { op.input("x", "f32"); }\nOPSIG_REG_OP(p, "t.p").with(unary);',
        "inline",
        "constexpr",
        ["the definition of `t::p` is no constant"],
    ),
    "a missing semicolon": Slip('OPSIG_REG_OP(p, "t.p").since(2)@\nOPSIG_REG_OP(q, "t.q");', "", ";", ["';'"], 1),
    "a definition that the compiler accepts, though it is no constant": Slip(
        "@ int version() { return 2; }\n"
        'struct p { static @ const opsig::op_def def = opsig::op("t.p").since(version()); };\n'
        "[[maybe_unused]] constexpr opsig::registry<p> own{};",
        "inline",
        "constexpr",
        ["the definition of `t::p` is no constant"],
        1,
    ),
}


def require_few_errors(slip: Slip, folder: Path) -> None:
    run([*COMPILE_CXX, "-fsyntax-only", slip.write(folder, slip.right)])
    done = attempt([*COMPILE_CXX, "-fsyntax-only", slip.write(folder, slip.wrong)], env={**os.environ, "LC_ALL": "C"})
    lines = [line for line in done.stdout.splitlines() if not ECHOED_SOURCE.match(line)]
    said = "\n".join(lines).replace("\\?", "?")
    errors = sum(1 for line in lines if ERROR.match(line))
    require(1 <= errors <= slip.most_errors, f"{errors} errors:\n{said}")
    require(all(text in said for text in slip.expected), f"not all of {slip.expected} is in:\n{said}")
    for number in slip.marked_lines:
        require(re.search(rf"^\S*slip\.cpp:{number}:\d+: ", said, re.M), f"line {number} is not in the chain:\n{said}")


def send(server: IO[bytes], message: dict[str, Any]) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.flush()


def receive(server: IO[bytes]) -> Any:
    size = int(server.readline().split(b":")[1])
    server.readline()
    return json.loads(server.read(size))


def errors_in_editor(clangd: str, source: Path) -> dict[int, str]:
    """By line, from 1."""
    (source.parent / "compile_flags.txt").write_text("\n".join(["-std=c++20", *INCLUDES]))
    document = {"uri": source.as_uri(), "languageId": "cpp", "version": 1, "text": source.read_text()}
    with subprocess.Popen([clangd, "--log=error"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        send(server.stdin, {"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        send(server.stdin, {"method": "textDocument/didOpen", "params": {"textDocument": document}})
        while (answer := receive(server.stdout)).get("method") != "textDocument/publishDiagnostics":
            pass
        server.kill()
    found = answer["params"]["diagnostics"]
    return {each["range"]["start"]["line"] + 1: each["message"] for each in found if each["severity"] == 1}


def require_marks_in_editor(folder: Path) -> None:
    clangd = shutil.which("clangd-19")
    if not clangd:
        raise Skip("clangd-19 is not installed")
    require(not errors_in_editor(clangd, TWO_OPS.write(folder, TWO_OPS.right)), "the right spelling has errors")
    errors = errors_in_editor(clangd, TWO_OPS.write(folder, TWO_OPS.wrong))
    require(tuple(errors) == TWO_OPS.marked_lines, f"clangd says {errors}")
    for message, expected in zip(errors.values(), TWO_OPS.expected, strict=True):
        require(expected in message, f"clangd says {message}")


def checks() -> Iterator[Check]:
    with scratch() as folder:
        for name, slip in SLIPS.items():
            yield name, partial(require_few_errors, slip, folder)
        yield "clangd marks each broken op", partial(require_marks_in_editor, folder)


if __name__ == "__main__":
    report(checks())
