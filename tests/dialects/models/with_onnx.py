"""Runs pytest under the Python that OPSIG_ONNX_PYTHON names, or says why it cannot."""

import os
import subprocess
import sys

SKIPPED = 77


def main() -> int:
    python = os.environ.get("OPSIG_ONNX_PYTHON")
    if not python:
        print("skipped: set OPSIG_ONNX_PYTHON to a Python that has onnx 1.22, onnxruntime and pytest")
        return SKIPPED
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [python, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", *sys.argv[1:]]
    return subprocess.run(command, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
