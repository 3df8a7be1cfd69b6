"""Runs the opsig command that OPSIG_COMMAND names."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import onnx


@dataclass(frozen=True)
class Report:
    """What `opsig check --json` says of one file."""

    ok: bool
    values: dict[str, str]
    diagnostics: list[dict[str, Any]]
    requires: list[str]

    @property
    def text(self) -> str:
        return "\n".join(f"{d['where']}: {d['message']} [{d['code']}]" for d in self.diagnostics)


def run(*arguments: str | Path, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    done = subprocess.run(
        [os.environ["OPSIG_COMMAND"], *arguments], input=stdin, capture_output=True, timeout=600, check=False
    )
    if done.returncode not in (0, 1, 2) or b"Sanitizer" in done.stderr or b"runtime error" in done.stderr:
        raise RuntimeError(f"opsig crashed with status {done.returncode}: {done.stderr.decode(errors='replace')}")
    return done


def _documents(text: str) -> Iterator[dict[str, Any]]:
    decoder = json.JSONDecoder()
    position = text.find("{")
    while position >= 0:
        document, end = decoder.raw_decode(text, position)
        yield document
        position = text.find("{", end)


def check_files(paths: list[Path], *options: str | Path) -> list[Report]:
    done = run("check", "--json", *options, *paths)
    reports = [Report(d["ok"], d["values"], d["diagnostics"], d["requires"]) for d in _documents(done.stdout.decode())]
    if len(reports) != len(paths):
        raise RuntimeError(f"{len(reports)} reports for {len(paths)} files: {done.stderr.decode(errors='replace')}")
    if (done.returncode == 0) != all(report.ok for report in reports):
        raise RuntimeError(f"exit status {done.returncode} contradicts the reports")
    return reports


def check_all(models: Iterable[onnx.ModelProto | bytes], *options: str | Path) -> list[Report]:
    """Checks many models in one process."""
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, model in enumerate(models):
            paths.append(Path(folder, f"{number}.onnx"))
            paths[-1].write_bytes(model if isinstance(model, bytes) else model.SerializeToString())
        batches = (paths[start : start + 5000] for start in range(0, len(paths), 5000))
        return [report for batch in batches for report in check_files(batch, *options)]


def check(model: onnx.ModelProto | bytes, *options: str | Path) -> Report:
    return check_all([model], *options)[0]


def parse(graph: str, opset: int = 21, imports: str = "") -> onnx.ModelProto:
    """A model from a graph, and any functions, in ONNX's text syntax."""
    return onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["" : {opset}{imports}]>\n{graph}')
