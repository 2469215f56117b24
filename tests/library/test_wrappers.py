"""The library in other build systems, outside the tree."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from library.tools import BOARD, HEADERS, WARNINGS, attempt, run
from pqm4.locations import CHECKOUT
from pqm4.version import version
from sandbox import edit, write

long = pytest.mark.long
VERSION = version(CHECKOUT)
CORTEX_M4 = "thumbv7em-none-eabihf"


def has_assembly(elf):
    """Only the assembly's sources end in _m4.S."""
    return "keccak" in "".join(re.findall(r"\S+_m4\.S", run("arm-none-eabi-strings", elf)))


@long
def test_one_version_everywhere(bundle, tmp_path):
    assert re.fullmatch(r"\d+\.\d+\.\d+", VERSION)
    assert run(sys.executable, "-m", "pqm4", "--version") == f"pqm4 {VERSION}\n"
    assert bundle.name == f"pqm4-{VERSION}"
    assert json.loads((bundle / "library.json").read_text())["version"] == VERSION
    assert f'version = "{VERSION}"' in (bundle / "rust/Cargo.toml").read_text()
    assert f'PQM4_VERSION: &str = "{VERSION}"' in (bundle / "rust/src/sys.rs").read_text()
    assert f"\n## {VERSION}\n" in (CHECKOUT / "CHANGELOG.md").read_text()
    write(tmp_path, {"v.c": "#include <pqm4/common.h>\nPQM4_VERSION\n"})
    expanded = run("cc", f"-I{bundle / 'include'}", "-E", "-P", tmp_path / "v.c")
    assert re.sub('[" ]', "", expanded.splitlines()[-1]) == VERSION


def test_the_crate_has_every_set():
    source = "".join(path.read_text() for path in CHECKOUT.glob("rust/src/*.rs"))
    sets = {symbol.removeprefix("pqm4_") for header in HEADERS for symbol in header.sets.values()}
    assert sets and sets - {*re.findall(r"\w+", source)} == set()


@pytest.fixture
def project(tmp_path):
    """The CMake example, in a path with a space."""
    ignored = shutil.ignore_patterns("build", "target")
    return shutil.copytree(CHECKOUT / "examples", tmp_path / "my work", ignore=ignored) / "cmake"


def cmake(project, *options):
    toolchain = ["--toolchain", project.with_name(BOARD.name) / "cortex-m4.cmake"]
    run(
        "cmake",
        "-B",
        "build",
        *toolchain,
        "-DCMAKE_BUILD_TYPE=RelWithDebInfo",
        *options,
        cwd=project,
    )
    jobs = f"-j{os.cpu_count()}"
    return attempt("cmake", "--build", "build", "--target", "run", jobs, cwd=project)


def add_as_subdirectory(project, bundle):
    line = f'add_subdirectory("{bundle}" pqm4)'
    edit(project / "CMakeLists.txt", "FetchContent_MakeAvailable(pqm4)", line)


@long
def test_cmake_optimises_unless_the_project_has_chosen(tmp_path):
    write(tmp_path, {"src/only.c": "int only;\n"})
    shutil.copy(CHECKOUT / "CMakeLists.txt", tmp_path)
    for build_type, flags, last in [("", "", ["-O2"]), ("", "-O1", ["-O1"]), ("Debug", "", [])]:
        settings = [f"-DCMAKE_BUILD_TYPE={build_type}", f"-DCMAKE_C_FLAGS={flags}"]
        run("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *settings, cwd=tmp_path)
        commands = (tmp_path / "build/compile_commands.json").read_text()
        assert re.findall(r" (-O\w)", commands)[-1:] == last


@long
def test_cmake_fetches_a_git_url(project, repository):
    status, text = cmake(project, f"-DPQM4_REPOSITORY={repository.as_uri()}")
    assert status == 0 and text.count("\nok: ") == 2 and f"pqm4 {VERSION}\n" in text, text
    assert "warning" not in text
    assert has_assembly(project / "build/firmware.elf")
    assert run("git", "status", "--short", "--ignored", cwd=project / "build/_deps/pqm4-src") == ""
    assert "Building" not in cmake(project)[1]


@long
def test_cmake_adds_the_bundle_without_python_and_passes_options_on(project, bundle):
    add_as_subdirectory(project, bundle)
    edit(
        project / "main.c",
        "int main(void) {",
        "void tick(void) { board_exit(1); }\nint main(void) {",
    )
    without_python = "-DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON"
    status, text = cmake(
        project, without_python, "-DPQM4_PREFER_SIZE=ON", "-DPQM4_PROGRESS_HOOK=tick"
    )
    assert status != 0 and f"pqm4 {VERSION}\n" in text and "ok: " not in text, text
    edit(project / "main.c", "board_exit(1);", "")
    status, text = cmake(project)
    assert status == 0 and text.count("\nok: ") == 2, text
    size = run("arm-none-eabi-size", project / "build/firmware.elf").splitlines()[1].split()[0]
    assert int(size) < 24_000 and has_assembly(project / "build/firmware.elf")


@long
def test_sources_that_miss_the_machine_flags_do_not_compile(bundle):
    source = next(bundle.glob("src/*_admit.c"))
    command = ["arm-none-eabi-gcc", *WARNINGS, f"-I{bundle / 'include'}", "-fsyntax-only", source]
    status, text = attempt(*command)
    assert status != 0 and "no -mcpu has reached" in text
    run(*command, "-mcpu=cortex-m0")


@pytest.fixture(scope="module")
def cargo(tmp_path_factory):
    if not shutil.which("cargo"):
        pytest.skip("there is no cargo")
    built = tmp_path_factory.mktemp("cargo")
    return lambda *words, **options: run("cargo", *words, CARGO_TARGET_DIR=built, **options)


@long
def test_the_crate_of_a_checkout_on_the_host(cargo, repository):
    cargo("test", cwd=repository / "rust")
    cargo("clippy", "--all-targets", "--", "-D", "warnings", cwd=repository / "rust")
    assert run("git", "status", "--short", cwd=repository) == ""


def with_core():
    """How Cargo gets `core` for the target: from rustup, or built from the sources in .peers/."""
    sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    if os.path.isdir(f"{sysroot}/lib/rustlib/{CORTEX_M4}"):
        return {}
    sources = CHECKOUT / ".peers/rust/lib/rustlib/src/rust/library"
    if not sources.is_dir():
        pytest.skip(f"run `rustup target add {CORTEX_M4}`")
    return {
        "RUSTC_BOOTSTRAP": 1,
        "CARGO_UNSTABLE_BUILD_STD": "core",
        "__CARGO_TESTS_ONLY_SRC_ROOT": sources,
    }


@long
def test_the_rust_example_on_the_bundle(cargo, bundle, project):
    shutil.copytree(bundle, project.parents[1], dirs_exist_ok=True)
    options = {"cwd": project.with_name("rust"), **with_core()}
    text = cargo("run", **options)
    assert text.count("\nok: ") == 2 and f"pqm4 {VERSION}\n" in text
    assert has_assembly(re.search(r"-kernel '?(.+?)'?`", text)[1])
    cargo("clippy", "--", "-D", "warnings", **options)
