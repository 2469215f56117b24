"""Drives make. Whatever a Build hands out, make has just declared up to date."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pqm4 import children, settings, tools
from pqm4.errors import BuildError, UsageError, unknown
from pqm4.implementations import Implementation, natural
from pqm4.locations import Locations

_held = threading.local()
"""The roots whose lock this thread has, whichever Build took it."""


@dataclass(frozen=True)
class Image:
    path: Path
    """What is run: a .bin for the target, a program for the host."""
    elf: Path | None = None
    prebuilt: bool = False
    """Made by someone else's build, so it may use another baud rate and other wording."""
    of: tuple[Implementation, str] | None = None
    """The implementation and the harness, if it is made of those."""

    @classmethod
    def at(cls, path: Path, prebuilt: bool = False) -> "Image":
        """An existing .bin, with its ELF file if that is beside it or in ../elf."""
        if not path.is_file():
            raise UsageError(f"there is no image {path}")
        elves = (folder / f"{path.stem}.elf" for folder in (path.parent, path.parent / "../elf"))
        return cls(path, next(filter(Path.is_file, elves), None), prebuilt)


def _await_lock(descriptor: int) -> None:
    """Polls, since a signal does not wake a thread that waits in flock."""
    while not children.cancelled.is_set():
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        children.cancelled.wait(0.02)
    raise KeyboardInterrupt


class Build:
    """One configuration: Build(OPT="s", LTO=1). The keywords are the Makefile's variables."""

    def __init__(self, locations: Locations | None = None, **variables: object) -> None:
        self.locations = locations or Locations()
        self.variables = {name: str(value) for name, value in variables.items()}
        self.root = self.locations.build

    def require_tools(self, world: str) -> None:
        tools.require((self._variable("HOST_CC", "cc").split() or ["cc"])[0], "gcc")
        if world == "target":
            cross = self._variable("CROSS", "arm-none-eabi-")
            gcc = tools.require(f"{cross}gcc", "gcc-arm-none-eabi libnewlib-arm-none-eabi")
            if not os.path.isabs(children.run([gcc, "-print-file-name=libc.a"]).stdout):
                raise tools.missing("newlib", "libnewlib-arm-none-eabi")
            if self._variable("COMPILER", "gcc") == "clang":
                tools.require(self._variable("CLANG", "clang"), "clang")

    def binutil(self, name: str, *arguments: str | Path) -> str:
        """Run objcopy or one of its kin, and return what it prints."""
        program = self._variable("CROSS", "arm-none-eabi-") + name
        done = children.run([tools.require(program, "binutils-arm-none-eabi"), *arguments])
        if done.returncode:
            raise BuildError(done.stderr.strip())
        return done.stdout

    def _variable(self, name: str, default: str) -> str:
        return self.variables.get(name) or os.environ.get(name) or default

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other threads and processes from building here. It may be nested."""
        roots, root = vars(_held).setdefault("roots", set()), self.root.resolve()
        if root in roots:
            yield
            return
        self.root.mkdir(parents=True, exist_ok=True)
        with open(self.root / "lock", "a") as file:
            _await_lock(file.fileno())
            roots.add(root)
            try:
                yield
            finally:
                roots.remove(root)

    def _run_make(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        variables = {
            "BUILD_ROOT": self.locations.for_make(self.root),
            "PYTHON": self.locations.for_make(Path(sys.executable).resolve()),
            "UNICORN_DIR": self.locations.for_make(tools.package_directory("unicorn")),
            **self.variables,
        }
        given = [f"{name}={value}" for name, value in variables.items()]
        command = [tools.require("make", "make"), "--silent", *given, *arguments]
        return children.run(command, self.locations.sources, settings.environment(self.settings))

    @cached_property
    def settings(self) -> set[str]:
        """The names of the variables that a user may set."""
        return settings.declared(self.locations.sources)

    def make(self, *targets: str) -> list[Path]:
        """Bring the targets up to date and return their paths. Warnings go to standard error."""
        with self.locked():
            done = self._run_make(f"-j{os.cpu_count() or 1}", *targets)
        if done.returncode:
            raise BuildError(f"the build failed:\n{(done.stderr or done.stdout).rstrip()}")
        sys.stderr.write(done.stderr)
        return [self.locations.sources / target for target in targets]

    @cached_property
    def _description(self) -> list[tuple[str, str]]:
        done = self._run_make("describe")
        if done.returncode:
            # Of `file:line: *** text.  Stop.`, only the text is the user's business.
            text = re.sub(
                r"^\S+:\d+: \*\*\* (.*)\.  Stop\.$", r"\1", done.stderr, flags=re.MULTILINE
            )
            raise UsageError(text.strip())
        lines = (line.partition(":") for line in done.stdout.splitlines())
        return [(name, value.strip()) for name, _, value in lines]

    @cached_property
    def facts(self) -> dict[str, str]:
        """From `make describe`: <world>.version, <world>.cflags, <world>.images and so on."""
        return dict(self._description)

    def described(self, what: str) -> list[str]:
        """The lines of `make describe` that have this name."""
        return [value for name, value in self._description if name == what]

    @cached_property
    def implementations(self) -> list[Implementation]:
        lines = self.described("implementation")
        return sorted(map(Implementation.parse, lines), key=lambda found: natural(found.id))

    def implementation(self, name: str) -> Implementation:
        """By its exact name, such as "ml-kem-768/m4"."""
        known = {str(found): found for found in self.implementations}
        if name not in known:
            raise unknown("implementation", name, known)
        return known[name]

    def image(self, implementation: Implementation, harness: str, world: str = "target") -> Image:
        """The implementation linked with a harness: test, speed, stack, testvectors or serial."""
        with self.locked():
            image = self._link(f"{implementation.id}_{harness}", world)
            if harness != "speed" or world == "host":
                return image
            # A run with other ITERATIONS relinks it in place, so each count gets a copy.
            folder = image.path.parent / f"iterations-{self._variable('ITERATIONS', 'default')}"
            folder.mkdir(exist_ok=True)
            for path in (image.path.with_suffix(".elf"), image.path):
                Path(shutil.copy(path, folder / "draft")).replace(folder / path.name)
            return Image.at(folder / image.path.name)

    def program(self, source: str, backend: str = "ref", world: str = "target") -> Image:
        """A test or benchmark of one module, such as "tests/mlkem/kernels.c"."""
        return self._link(f"{source.removesuffix('.c')}.{backend}", world)

    def _link(self, name: str, world: str) -> Image:
        stem = f"{self.facts[f'{world}.images']}/{name}"
        if world == "host":
            (program,) = self.make(stem)
            return Image(program, program)
        binary, elf = self.make(f"{stem}.bin", f"{stem}.elf")
        return Image(binary, elf)

    def flash_elf(self, implementation: Implementation) -> Path:
        """The library linked alone, with all that its three operations reach."""
        return self.make(f"{self.facts['target.images']}/{implementation.id}_flash.elf")[0]

    def vboard(self) -> Path:
        return self.make(f"{self.locations.for_make(self.root)}/vboard")[0]
