#!/usr/bin/env python3
"""A project outside the checkout can use opsig through pkg-config, through CMake and as a Meson subproject."""

import json
import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, report, require, run, scratch
from toolchain import CXX, HEADERS, LDFLAGS, ROOT

CONSUMER = Path(__file__).parent / "consumer"
PROGRAMS = [("app", "main.cpp", "opsig", "f32[K, 2]\n"), ("app_ge", "ge.cpp", "opsig-ge", "ge.Copy\n")]
ENVIRONMENT = {**os.environ, "CXX": CXX}
ONLY_THE_LIBRARY = ["-Dtests=disabled", "-Dexamples=disabled", "-Dtools=disabled", "-Dbenchmarks=disabled"]


def require_programs_work(folder: Path) -> None:
    for program, _, _, expected in PROGRAMS:
        printed = run([folder / program])
        require(printed == expected, f"{program} printed {printed!r}")


def targets(build: Path) -> set[str]:
    return {target["name"] for target in json.loads(run(["meson", "introspect", "--targets", build]))}


def install(folder: Path, prefix: Path) -> None:
    """Installs and then moves the result, so that nothing may depend on the first place."""
    build, first = folder / "build", folder / "first"
    run(["meson", "setup", build, ROOT, f"--prefix={first}", *ONLY_THE_LIBRARY], env=ENVIRONMENT)
    require(not targets(build), "with every part switched off there are still targets")
    run(["meson", "install", "-C", build])
    first.rename(prefix)
    missing = [h for h in HEADERS.rglob("*.h*") if not (prefix / "include/opsig" / h.relative_to(HEADERS)).is_file()]
    require(not missing, f"not installed: {missing}")


def compile_with_package(source: Path, program: Path, package: str, prefix: Path) -> None:
    search = f"{prefix / 'share/pkgconfig'}:{os.environ.get('PKG_CONFIG_PATH', '')}"
    query = ["pkg-config", "--define-prefix", "--cflags", "--libs", package]
    flags = run(query, env={**ENVIRONMENT, "PKG_CONFIG_PATH": search}).split()
    run([CXX, "-std=c++20", source, "-o", program, *flags, *LDFLAGS])


def through_pkg_config(app: Path, prefix: Path) -> None:
    for program, source, package, _ in PROGRAMS:
        compile_with_package(app / source, app / program, package, prefix)
    require_programs_work(app)


def reading_a_model(program: Path, prefix: Path) -> None:
    compile_with_package(ROOT / "examples/models/main.cpp", program, "opsig", prefix)
    printed = run([program, ROOT / "tests/dialects/models/corpus/convolution.onnx"])
    require("onnx.Conv gives f32[N, 4, 4, 4]\n" in printed, f"the example printed {printed!r}")


def through_cmake(app: Path, prefix: Path) -> None:
    run(["cmake", "-S", app, "-B", app / "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}"], env=ENVIRONMENT)
    run(["ninja", "-j1", "-C", app / "build"])
    require_programs_work(app / "build")


def as_a_subproject(app: Path, repository: Path) -> None:
    """From a repository made of the working tree, which may have uncommitted changes or no history at all."""
    for folder in ("include", "tools", "examples", "tests", "benchmarks"):
        shutil.copytree(ROOT / folder, repository / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("meson.build", "meson_options.txt"):
        shutil.copy(ROOT / file, repository)
    git = ["git", "-C", str(repository), "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run([*git, *arguments])
    (app / "subprojects").mkdir()
    (app / "subprojects/opsig.wrap").write_text(
        f"[wrap-git]\nurl = {repository.as_uri()}\nrevision = main\n\n[provide]\ndependency_names = opsig, opsig-ge\n"
    )
    run(["meson", "setup", app / "build", app, "--buildtype=plain", "--force-fallback-for=opsig"], env=ENVIRONMENT)
    require(targets(app / "build") == {"app", "app_ge"}, f"the subproject adds targets: {targets(app / 'build')}")
    require(not json.loads(run(["meson", "introspect", "--tests", app / "build"])), "the subproject adds tests")
    run(["ninja", "-j1", "-C", app / "build"])
    require_programs_work(app / "build")


def checks() -> Iterator[Check]:
    with scratch() as folder:
        prefix = folder / "prefix"
        apps = {name: shutil.copytree(CONSUMER, folder / name) for name in ("pkg-config", "cmake", "meson")}
        yield "meson install", partial(install, folder, prefix)
        yield "pkg-config", partial(through_pkg_config, apps["pkg-config"], prefix)
        yield "CMake", partial(through_cmake, apps["cmake"], prefix)
        yield "Meson subproject", partial(as_a_subproject, apps["meson"], folder / "opsig")
        if os.environ.get("OPSIG_THOROUGH"):
            yield "the ONNX example", partial(reading_a_model, folder / "walk_model", prefix)


if __name__ == "__main__":
    report(checks())
