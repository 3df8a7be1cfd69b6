#!/usr/bin/env python3
"""Compiles or runs every snippet of README.md and docs/*.md. docs/contributing.md lists the fences.

usage: snippets.py [PAGE.md...] [BUILT_FILE...]
"""

import os
import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from checks import Check, Failure, Skip, attempt, report, require, run, scratch
from compile_fail import require_one_error
from toolchain import COMPILE_C, COMPILE_CXX, LIBRARIES, ROOT

FENCE = re.compile(r"^( *)(`{3,})([^\n`]*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
HAS_MAIN = re.compile(r"^int main\(", re.MULTILINE)


@dataclass
class Snippet:
    page: Path
    line: int
    language: str
    options: dict[str, str]
    text: str

    def located(self) -> str:
        """The text, with errors in it reported at its place in the page."""
        return f'#line {self.line + 1} "{self.page}"\n{self.text}'

    def lines(self) -> list[str]:
        return [line.strip() for line in self.text.splitlines() if line.strip() not in ("", "...", "// ...", "# ...")]


def read_snippets(page: Path) -> list[Snippet]:
    text = page.read_text()
    snippets = []
    for fence in FENCE.finditer(text):
        language, *words = fence[3].split() or [""]
        options = {key: value for key, _, value in (word.partition("=") for word in words)}
        line = text.count("\n", 0, fence.start()) + 1
        snippets.append(Snippet(page, line, language, options, textwrap.dedent(fence[4])))
    return snippets


def require_in_order(lines: list[str], text: str, what: str) -> None:
    """Each line must be in the text, after the one before it. Runs of spaces are alike."""
    rest = " ".join(text.split())
    for line in filter(str.strip, lines):
        _, found, rest = rest.partition(" ".join(line.split()))
        require(found, f"{what} lacks: {line}\n{text[:3000]}")


class Page:
    """The snippets of one page, run in one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.cxx: list[Snippet] = []
        self.c: list[Snippet] = []
        self.python: list[Snippet] = []
        self.output = ""
        self.environment = {
            **os.environ,
            "PATH": f"{folder}:{os.environ['PATH']}",
            "OPSIG_NATIVE_LIBRARY": str(folder / "libopsig_native.so"),
            "PYTHONPATH": str(ROOT / "tools/python"),
        }

    def execute(self, *command: str | Path) -> None:
        self.output += run(command, cwd=self.folder, env=self.environment)

    def write_cxx(self, snippets: list[Snippet]) -> list[str | Path]:
        source = "".join(s.located() for s in snippets if "statements" not in s.options)
        if not HAS_MAIN.search(source):
            source += "int main() {\n" + "".join(s.located() for s in snippets if "statements" in s.options) + "}\n"
        else:
            require(all("statements" not in s.options for s in snippets), "statements beside a main of the page's own")
        path = self.folder / "page.cpp"
        path.write_text(source)
        return [*COMPILE_CXX, "-Wno-unused", f"-I{self.folder}", f"-I{ROOT / 'examples'}", path]

    def flush(self) -> None:
        """Builds and runs the programs gathered so far."""
        cxx, c, python = self.cxx, self.c, self.python
        self.cxx, self.c, self.python = [], [], []
        if cxx:
            run([*self.write_cxx(cxx), "-o", "page", *LIBRARIES], cwd=self.folder)
            self.execute("./page")
        if c:
            source = "".join(snippet.located() for snippet in c)
            runs = HAS_MAIN.search(source)
            linked = ["-o", "page", "-ldl"] if runs else ["-fsyntax-only"]
            run([*COMPILE_C, "-Wno-unused", "-x", "c", "-", *linked], input=source, cwd=self.folder)
            if runs:
                self.execute("./page")
        if python:
            (self.folder / "page.py").write_text("".join(snippet.text for snippet in python))
            self.execute(sys.executable, "page.py")

    def add_cxx(self, snippet: Snippet, following: Snippet | None) -> None:
        if "fails" in snippet.options:
            expected = following.lines() if following and "error" in following.options else []
            require_one_error([*self.write_cxx([*self.cxx, snippet]), "-Wno-error", "-fsyntax-only"], expected)
        elif plugin := snippet.options.get("plugin"):
            command = self.write_cxx([*self.cxx, snippet])
            self.cxx = []
            run([*command, "-shared", "-fPIC", "-o", plugin, *LIBRARIES], cwd=self.folder)
        else:
            self.cxx.append(snippet)

    def check_program_text(self, snippet: Snippet) -> None:
        plugins = [f"--ops=./{name}" for name in snippet.options.get("ops", "").split(",") if name]
        done = attempt([self.folder / "opsig", "check", *plugins, "-"], input=snippet.text, cwd=self.folder)
        require(done.returncode == (1 if "fails" in snippet.options else 0), f"{done.returncode}:\n{done.stdout}")
        self.output += done.stdout

    def run_console(self, snippet: Snippet) -> None:
        for entry in re.split(r"^\$ ", snippet.text, flags=re.MULTILINE)[1:]:
            command, *shown = entry.replace("\\\n", "").splitlines()
            done = attempt(["bash", "-c", command], cwd=self.folder, env=self.environment)
            require(done.returncode == 0 or "fails" in snippet.options, f"{command} failed:\n{done.stdout}")
            require_in_order([line for line in shown if line.strip() != "..."], done.stdout, f"the output of {command}")

    def add(self, snippet: Snippet, following: Snippet | None) -> None:
        language, options = snippet.language, snippet.options
        if "new" in options:
            self.flush()
        if name := options.get("file"):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(snippet.text)
        if origin := options.get("from"):
            require((ROOT / origin).is_file(), f"there is no {origin}")
            require_in_order(snippet.lines(), (ROOT / origin).read_text(), origin)
        elif language == "opsig":
            self.check_program_text(snippet)
        elif "file" in options:
            pass
        elif language == "cpp":
            self.add_cxx(snippet, following)
        elif language in ("c", "python"):
            (self.c if language == "c" else self.python).append(snippet)
        elif language == "console":
            self.run_console(snippet)
        elif language == "sh":
            run(["bash", "-n"], input=snippet.text)
            for script in re.findall(r"^((?:tools|\.ci)/\S+)", snippet.text, re.MULTILINE):
                require(os.access(ROOT / script, os.X_OK), f"{script} is not a program")
        elif language != "text":
            raise Failure(f"nothing checks a fence marked '{language}'")


def check_page(snippets: list[Snippet], built: list[Path]) -> None:
    needs_command = any(s.language in ("opsig", "console") and "from" not in s.options for s in snippets)
    if needs_command and not any(path.name == "opsig" for path in built):
        raise Skip("the opsig command is not built")
    with scratch() as folder:
        for path in built:
            (folder / path.name).symlink_to(path)
        page = Page(folder)
        for snippet, following in zip(snippets, [*snippets[1:], None], strict=True):
            try:
                page.add(snippet, following)
            except Failure as failure:
                raise Failure(f"line {snippet.line}: {failure}") from None
        page.flush()
        for snippet in snippets:
            if "output" in snippet.options:
                require_in_order(snippet.lines(), page.output, f"line {snippet.line}: the page's output")


def checks(arguments: list[Path]) -> Iterator[Check]:
    pages = [path for path in arguments if path.suffix == ".md"]
    built = [path for path in arguments if path.suffix != ".md"]
    for page in pages or sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")]):
        if snippets := read_snippets(page):
            yield page.name, partial(check_page, snippets, built)


if __name__ == "__main__":
    report(checks([Path(argument).resolve() for argument in sys.argv[1:]]))
