"""Compiles a user's own files for the target, so that they can be linked into an image."""

import argparse
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pqm4 import children, settings
from pqm4.arguments import Options
from pqm4.build import Build, Image
from pqm4.errors import BuildError, UsageError, unknown
from pqm4.symbols import exported

SUFFIXES = (".c", ".s", ".S")
TWIN_PREFIX = "twin_"


def add_arguments(parser: Options) -> None:
    for flag, name, value in (("-I", "includes", "DIR"), ("-D", "defines", "MACRO")):
        parser.add_argument(
            flag, dest=name, action="append", default=[], metavar=value, help="for your own files"
        )


def flags(options: argparse.Namespace) -> list[str]:
    """For the compiler, from the options of `add_arguments`."""
    return [f"-I{one}" for one in options.includes] + [f"-D{one}" for one in options.defines]


class Objects:
    """In a directory for which mk/function.mk has rules."""

    def __init__(self, build: Build, directory: Path, options: Sequence[str]) -> None:
        self.build, self.directory, self.options = build, directory, options

    def make(self, name: str) -> Path:
        directory = f"{self.build.facts['target.dir']}/function/{self.directory.name}"
        return self.build.make(f"{directory}/{name}")[0]

    def image(self, name: str) -> Image:
        elf = self.make(f"{name}.elf")
        self.build.binutil("objcopy", "-Obinary", elf, elf.with_suffix(".bin"))
        return Image(elf.with_suffix(".bin"), elf)

    def _compiler(self, source: Path, *arguments: str | Path) -> str:
        facts, sources = self.build.facts, self.build.locations.sources
        command = [*shlex.split(facts["target.cc"]), *shlex.split(facts["target.cflags"])]
        places = (source.parent, sources / "compat/current", sources / "include", sources)
        command += ["-fno-lto", *self.options, *(f"-I{place}" for place in places)]
        # ccache does not see what an assembler includes.
        environment = settings.environment() | {"CCACHE_DISABLE": "1"}
        done = children.run([*command, *arguments], env=environment)
        if done.returncode:
            raise BuildError(f"the build failed:\n{done.stderr.rstrip()}")
        sys.stderr.write(done.stderr)
        return done.stdout

    def compile(self, source: Path, name: str) -> Path:
        if source.suffix not in SUFFIXES or not source.is_file():
            raise UsageError(f"{source} is no .c, .s or .S file")
        compiled = self.directory / f"{name}.o"
        self._compiler(source, "-c", source.absolute(), "-o", compiled)
        return compiled

    def declared_counts(self, source: Path, function: str) -> dict[str, int]:
        """Of parameters written as arrays. The compiler forgets these, but can work them out."""
        code = self._compiler(source, "-E", "-P", source.absolute())
        lists = re.findall(rf"\b{re.escape(function)}\s*\(([^;{{}}]*)\)\s*\{{", code)
        arrays = re.findall(
            r"(\w+)\s*\[(?:\s*(?:static|restrict|const)\b)*([^\]]+)\]", "".join(lists[-1:])
        )
        counts = {}
        for name, length in arrays:
            probe, compiled = self.directory / "count.c", self.directory / "count.o"
            probe.write_text(f"{code}\nchar pqm4_count[{length}] = {{0}};\n")
            try:
                self._compiler(source, "-w", "-c", probe, "-o", compiled)
            except BuildError:
                continue  # It depends on another argument.
            counts[name] = exported(compiled)["pqm4_count"].size
        return counts

    def archive(self, kernel: Path, twin: Path, others: Sequence[Path]) -> set[str]:
        """Makes user.a. Returns the names that both define, which in the twin get the prefix."""
        shared = exported(kernel).keys() & exported(twin).keys()
        renamed = (f"--redefine-sym={name}={TWIN_PREFIX}{name}" for name in shared)
        self.build.binutil("objcopy", *renamed, twin)
        self.build.binutil("ar", "qcs", self.directory / "user.a", kernel, twin, *others)
        return shared


@contextmanager
def temporary(build: Build, options: Sequence[str] = ()) -> Iterator[Objects]:
    parent = build.locations.sources / build.facts["target.dir"] / "function"
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent) as scratch:
        yield Objects(build, Path(scratch), options)


def function_in(compiled: Path, named: str | None, usual: set[str], option: str) -> str:
    """The one that is named; or else the file's only one, or its only one among the usual."""
    functions = {name for name, symbol in exported(compiled).items() if symbol.is_code}
    if named and named not in functions:
        raise unknown(f"function of the {compiled.stem}", named, functions)
    for choice in ({named} if named else set(), functions, functions & usual):
        if len(choice) == 1:
            return choice.pop()
    raise UsageError(
        f"give {option}; the {compiled.stem} exports {', '.join(sorted(functions)) or 'nothing'}"
    )
