"""Show where an implementation spends its cycles and stack, on the virtual board."""

import argparse
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from elftools.common.exceptions import ELFError

from pqm4 import arguments, plan, shared_options, tools
from pqm4.build import Image
from pqm4.errors import UsageError, unknown
from pqm4.files import claim, write_atomically
from pqm4.hashing import HASHING
from pqm4.kinds import KINDS
from pqm4.platforms.virtual import Virtual
from pqm4.primitives import BACKEND, SMALL_BACKEND
from pqm4.profiler import report
from pqm4.profiler.profile import record
from pqm4.records import USUAL_MHZ, remark_on
from pqm4.session import SLOW_DEADLINE
from pqm4.symbols import Names, require_same_build


class Subject(NamedTuple):
    title: str
    image: Image
    names: Names
    function: str


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.IGNORECASE)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}' is no regular expression: {error}") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_selection(parser)
    parser.add_argument("--elf", type=Path, metavar="FILE", help="a prebuilt image, not a scheme")
    parser.add_argument(
        "--program",
        metavar="SOURCE",
        help="a module's test or benchmark, not a scheme: tests/<module>/<name>.c, for instance",
    )
    shared_options.add_clock(parser)
    region = parser.add_mutually_exclusive_group()
    region.add_argument("--operation", type=str.lower, help="such as keypair (default: all three)")
    region.add_argument("--function", metavar="NAME", help="any function, with what it calls")
    whole_number = arguments.at_least(1)
    parser.add_argument(
        "--iterations", type=whole_number, metavar="N", help="runs to average (default: 1)"
    )
    parser.add_argument(
        "--top", type=whole_number, default=15, metavar="N", help="functions to list (default: 15)"
    )
    parser.add_argument(
        "--annotate",
        action="append",
        default=[],
        metavar="NAME",
        help="disassemble a function, with the cycles of each instruction; may be repeated",
    )
    parser.add_argument("--flame", type=Path, metavar="FILE", help="write folded stacks")
    parser.add_argument(
        "--hashing",
        type=_pattern,
        default=HASHING,
        metavar="REGEX",
        help="the functions that count as hashing, with what they call",
    )
    parser.add_argument(
        "--timeout", type=arguments.seconds, default=SLOW_DEADLINE, metavar="SECONDS"
    )
    shared_options.add_build(parser)
    shared_options.add_virtual(parser)


def _subjects_of(
    title: str, image: Image, kinds: list[str], options: argparse.Namespace
) -> list[Subject]:
    assert image.elf
    try:
        names = Names(image.elf)
        require_same_build(image.elf, image.path.read_bytes())
    except ELFError as error:
        raise UsageError(f"{image.elf} is not an ELF file: {error}") from None
    if options.function:
        return [Subject(f"{title} {options.function}", image, names, options.function)]
    present = [
        kind for kind in kinds if any(KINDS[kind].functions[0] in n for n in names.symbols.values)
    ]
    if not present:
        raise UsageError(f"{title} does not have the NIST API's names; give --function")
    kind = KINDS[present[0]]
    functions = dict(zip(kind.operations, kind.functions, strict=True))
    if options.operation and options.operation not in functions:
        raise UsageError(f"the operations of {title} are {', '.join(functions)}")
    return [
        Subject(f"{title} {operation}", image, names, function)
        for operation, function in functions.items()
        if options.operation in (None, operation)
    ]


def _prebuilt(elf: Path) -> Image:
    """The .bin lies beside the .elf, or in bin/ beside its directory."""
    name = elf.with_suffix(".bin").name
    places = [elf.parent / name, elf.absolute().parent.parent / "bin" / name]
    for place in places:
        if place.is_file():
            return Image(place, elf, prebuilt=True)
    raise UsageError(f"there is no {' or '.join(map(str, places))}")


def _in_sources(source: str, sources: Path) -> str:
    path = (Path(source) if Path(source).exists() else sources / source).resolve()
    if path.suffix != ".c" or not path.is_file() or not path.is_relative_to(sources.resolve()):
        raise UsageError(f"{source} is not a C file in {sources}")
    return path.relative_to(sources.resolve()).as_posix()


def _backend(names: list[str]) -> str:
    known = ("ref", BACKEND, SMALL_BACKEND)
    name, *others = (each.lower() for each in names or [BACKEND])
    if others or name not in known:
        raise UsageError(f"--program takes one --implementation, of {', '.join(known)}")
    return name


def _subjects(chosen: plan.Plan, board: Virtual) -> Iterator[Subject]:
    options = chosen.options
    if options.elf:
        yield from _subjects_of(options.elf.stem, _prebuilt(options.elf), list(KINDS), options)
        return
    if options.program:
        source = _in_sources(options.program, chosen.locations.sources)
        built = board.program(source, _backend(options.implementation))
        image = replace(built, prebuilt=True)  # A test chooses its own clock, as those do.
        yield from _subjects_of(options.program, image, [], options)
        return
    for implementation in chosen.implementations:
        if "target" not in implementation.worlds:
            raise UsageError(f"{implementation} is for the host only")
        with tempfile.TemporaryDirectory() as scratch:
            with board.build.locked():  # Copies, since another run may soon relink these.
                built = board.image(implementation, "speed")
                flash, elf = (shutil.copy(str(file), scratch) for file in (built.path, built.elf))
            image = Image(Path(flash), Path(elf))
            if remark := remark_on(implementation):
                print(f"Note: {remark}.\n")
            yield from _subjects_of(str(implementation), image, [implementation.kind], options)


def run(options: argparse.Namespace) -> int:
    if sum(map(bool, (options.schemes, options.elf, options.program))) != 1:
        raise UsageError("name a scheme or an implementation, or else give --elf or --program")
    if options.elf and options.implementation:
        raise UsageError("--elf is one image, so --implementation has nothing to choose")
    if options.program and options.platform == "virtual":
        options.measuring_clock = options.measuring_clock or str(USUAL_MHZ)
    chosen = plan.Plan(
        options, ITERATIONS=options.iterations or dict(options.make).get("ITERATIONS", 1)
    )
    board = chosen.open(options.platform)
    assert isinstance(board, Virtual)
    if options.flame:
        claim(options.flame, r"\A[^;\n]+;[^\n]+ \d+\n")  # a line of folded stacks
    flame, seen = "", set[str]()
    for title, image, names, function in _subjects(chosen, board):
        profile = record(board, image, names, function, options.timeout)
        sections = [
            f"{title}: {report.headline(profile, options.hashing)}",
            report.functions(profile, options.top),
            report.causes(profile),
            *report.flash_waits(profile, options.top),
            report.deepest_chain(profile),
        ]
        ran = profile.by_function()
        for name in filter(ran.__contains__, options.annotate):
            objdump = tools.require("arm-none-eabi-objdump", "binutils-arm-none-eabi")
            sections.append(report.annotated(profile, name, objdump))
        print(*sections, sep="\n\n", end="\n\n", flush=True)
        seen.update(ran)
        flame += report.folded_stacks(profile, title)
        if options.flame:
            write_atomically(options.flame, flame)
    for name in options.annotate:
        if name not in seen:
            raise unknown("function that ran called", name, seen)
    return 0
