#!/usr/bin/env python3
"""A project outside the checkout can use opsig through pkg-config, CMake, a Meson subproject or a single header."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, report, require, run, scratch
from snippets import read_snippets, require_in_order
from toolchain import CXX, CXXFLAGS, HEADERS, LDFLAGS, LIBRARIES, ROOT, WARNINGS

CONSUMER = Path(__file__).parent / "consumer"
PROGRAMS = [("app", "main.cpp", "opsig", "f32[K, 2]\n"), ("app_ge", "ge.cpp", "opsig-ge", "ge.Copy\n")]
ENVIRONMENT = {**os.environ, "CXX": CXX}
ONLY_THE_LIBRARY = ["-Dtests=disabled", "-Dexamples=disabled", "-Dtools=disabled", "-Dbenchmarks=disabled"]


def require_programs_work(folder: Path) -> None:
    for program, _, _, expected in PROGRAMS:
        printed = run([folder / program])
        require(printed == expected, f"{program} printed {printed!r}")


def targets(build: Path) -> set[str]:
    """Those that are built unasked."""
    listed = json.loads(run(["meson", "introspect", "--targets", build]))
    return {target["name"] for target in listed if target["build_by_default"]}


def with_the_compiled_library(build: Path) -> None:
    run(["ninja", "-j1", "-C", build, "app_compiled"])
    require(run([build / "app_compiled"]) == run([build / "app"]), "the program prints something else")
    require("compiled<" in run(["nm", "-C", build / "app_compiled"]), "it does not use the compiled library")


def installed_compiled_library(folder: Path) -> None:
    build, prefix = folder / "build", folder / "prefix"
    options = [f"--prefix={prefix}", "--buildtype=plain", "-Dinstall_compiled=true", *ONLY_THE_LIBRARY]
    run(["meson", "setup", build, ROOT, *options], env=ENVIRONMENT)
    run(["ninja", "-j1", "-C", build, "install"])
    compile_with_package(CONSUMER / "main.cpp", folder / "app", "opsig-compiled", prefix)
    require(run([folder / "app"]) == PROGRAMS[0][3], "the program prints something else")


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
    query = ["pkg-config", "--cflags", "--libs", package]
    flags = run(query, env={**ENVIRONMENT, "PKG_CONFIG_PATH": search}).split()
    require("-ldl" in flags, f"pkg-config gives {flags}")
    run([CXX, "-std=c++20", source, "-o", program, *flags, *LDFLAGS])


def through_pkg_config(app: Path, prefix: Path) -> None:
    for program, source, package, _ in PROGRAMS:
        compile_with_package(app / source, app / program, package, prefix)
    require_programs_work(app)


def reading_a_model(program: Path, prefix: Path) -> None:
    compile_with_package(ROOT / "examples/models/main.cpp", program, "opsig", prefix)
    printed = run([program, ROOT / "tests/dialects/models/corpus/convolution.onnx"])
    require("onnx.Conv gives f32[N, 4, 4, 4]\n" in printed, f"the example printed {printed!r}")


def through_cmake(build: Path, source_of_opsig: str) -> None:
    app = shutil.copytree(CONSUMER, build.with_suffix(".source"))
    run(["cmake", "-S", app, "-B", build, "-GNinja", f"-D{source_of_opsig}"], env=ENVIRONMENT)
    run(["ninja", "-j1", "-C", build])
    require_programs_work(build)


def cmake_holds_a_request_to_the_package(project: Path, prefix: Path) -> None:
    version = run(["pkg-config", "--modversion", prefix / "share/pkgconfig/opsig.pc"]).strip()
    requests = {f"0.0...{version}": 1, f"0.0...<{version}": 0, "0.0...0.0.9": 0, "0.1...<2": 1, "99": 0}
    requests |= {"COMPONENTS ge": 1, "COMPONENTS absent": 0, "OPTIONAL_COMPONENTS absent": 1}
    lines = ["cmake_minimum_required(VERSION 3.19)", "project(requests CXX)"]
    for request in requests:
        lines += [f"find_package(opsig {request})", f'message("{request}: ${{opsig_FOUND}}")']
    project.mkdir()
    (project / "CMakeLists.txt").write_text("\n".join(lines))
    said = run(["cmake", "-S", project, "-B", project / "build", f"-DCMAKE_PREFIX_PATH={prefix}"], env=ENVIRONMENT)
    wrong = [request for request, is_found in requests.items() if f"\n{request}: {is_found}\n" not in said]
    require(not wrong, f"wrong answers to {wrong}:\n{said}")


def as_a_single_header(folder: Path) -> None:
    """The tutorial, with no include path."""
    snippets = [each for each in read_snippets(ROOT / "docs/tutorial.md") if each.language == "cpp"]
    declarations = "".join(each.text for each in snippets if not each.options)
    statements = "".join(each.text for each in snippets if "statements" in each.options)
    declarations = re.sub(r"#include <opsig/.*>", '#include "opsig.hpp"', declarations)
    folder.mkdir()
    (folder / "opsig.hpp").write_text(run([ROOT / "tools/single_header.py"]))
    (folder / "main.cpp").write_text(f"{declarations}int main() {{\n{statements}}}\n")
    run([CXX, *CXXFLAGS, *WARNINGS, "-Wno-unused", "main.cpp", "-o", "main", *LIBRARIES], cwd=folder)
    outputs = [each for each in read_snippets(ROOT / "docs/tutorial.md") if "output" in each.options]
    require_in_order(
        [line for each in outputs for line in each.lines()], run([folder / "main"]), "the tutorial's output"
    )


def make_repository(repository: Path) -> None:
    """Of the working tree, which may have uncommitted changes or no history at all."""
    for folder in ("include", "tools", "examples", "tests", "benchmarks"):
        shutil.copytree(ROOT / folder, repository / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("meson.build", "meson_options.txt", "CMakeLists.txt"):
        shutil.copy(ROOT / file, repository)
    git = ["git", "-C", str(repository), "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run([*git, *arguments])


def as_a_subproject(app: Path, repository: Path) -> None:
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
        apps = {name: shutil.copytree(CONSUMER, folder / name) for name in ("pkg-config", "meson")}
        repository = folder / "opsig"
        yield "meson install", partial(install, folder, prefix)
        yield "pkg-config", partial(through_pkg_config, apps["pkg-config"], prefix)
        yield "CMake", partial(through_cmake, folder / "found", f"CMAKE_PREFIX_PATH={prefix}")
        yield "CMake's versions and components", partial(cmake_holds_a_request_to_the_package, folder / "asks", prefix)
        yield "a repository", partial(make_repository, repository)
        yield "FetchContent", partial(through_cmake, folder / "fetched", f"OPSIG_REPOSITORY={repository}")
        if os.environ.get("OPSIG_THOROUGH"):
            yield "add_subdirectory", partial(through_cmake, folder / "added", f"OPSIG_CHECKOUT={repository}")
            yield "Meson subproject", partial(as_a_subproject, apps["meson"], repository)
            yield "opsig::compiled", partial(with_the_compiled_library, folder / "found")
            yield "opsig-compiled, as a subproject", partial(with_the_compiled_library, apps["meson"] / "build")
            yield "opsig-compiled, installed", partial(installed_compiled_library, folder / "library")
            yield "a single header", partial(as_a_single_header, folder / "single")
            yield "the ONNX example", partial(reading_a_model, folder / "walk_model", prefix)


if __name__ == "__main__":
    report(checks())
