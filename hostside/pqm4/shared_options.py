"""The options that commands share, and the places that they name."""

import argparse
import os
from functools import partial
from pathlib import Path

from pqm4 import arguments, boards, platforms
from pqm4.arguments import Options
from pqm4.locations import Locations
from pqm4.platforms.virtual import Virtual
from pqm4.records import METRICS
from pqm4.session import DEADLINE, SLOW_DEADLINE

LEVELS = {"speed": "3", "size": "s", "debug": "0"}


def add_selection(parser: argparse.ArgumentParser, flag: str | None = None) -> None:
    """Schemes are positional arguments, or follow `flag`."""
    described = "a scheme, scheme/implementation, kind, glob, or directory (default: all)"
    if flag:
        parser.add_argument(flag, dest="schemes", action="append", default=[], help=described)
    else:
        parser.add_argument("schemes", nargs="*", metavar="SCHEME", help=described)
    add = partial(parser.add_argument, action="append", default=[], metavar="NAME")
    script = parser.get_default("script")
    only = ("--implementation",) if script else ("-i", "--implementation")
    add(*only, help="only implementations of this name; may be repeated")
    leave_out = "leave out a scheme, implementation or glob; may be repeated"
    if script:
        add("-x", dest="exclude", help=leave_out)
        add("--exclude", dest="exclusions", nargs="?", help="the same; or all the schemes named")
    else:
        add("-x", "--exclude", help=leave_out)


def _iterations(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a number; to choose an implementation, write --implementation {text}"
        )
    return arguments.at_least(1)(text)


def add_iterations(parser: argparse.ArgumentParser, described: str | None = None) -> None:
    """Without a description, only a script gets the option, to no effect, as in mupq/pqm4."""
    script = parser.get_default("script")
    if described or script:
        names = ("-i", "--iterations") if script else ("--iterations",)
        described = described or "accepted, but only benchmarks repeat their operations"
        parser.add_argument(*names, type=_iterations, metavar="N", help=described)


def add_output(parser: Options) -> None:
    parser.add_argument(
        "--output",
        type=Path,
        metavar="DIR",
        help="where build/, benchmarks/ and testvectors/ go (default: the checkout; "
        "for an installed pqm4, the current directory)",
    )


def add_metric(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--metric",
        type=str.lower,
        choices=METRICS,
        action="append",
        default=[],
        help="only this; may be repeated",
    )


def add_results(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--results",
        type=Path,
        action="append",
        metavar="DIR",
        help="where the records are (default: benchmarks/); repeat it to merge several",
    )


def add_clock(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--clock",
        dest="measuring_clock",
        type=lambda text: text.lower().removesuffix("mhz").strip(),
        metavar="MHZ",
        help="a board's full speed, such as 168 (default: one with no flash wait states)",
    )


def add_build(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("building")
    group.add_argument(
        "-o",
        "--opt",
        type=lambda text: LEVELS.get(text.lower(), text.lower()),
        choices=[*LEVELS, *"0123sg"],
        help="speed is -O3 (the default), size -Os, and debug -O0",
    )
    group.add_argument("-l", "--lto", action="store_true", help="link-time optimisation")
    group.add_argument("--no-aio", action="store_true", help="compile each file alone, as always")
    group.add_argument(
        "--own-hashes",
        action="store_true",
        help="directories in a checkout of mupq/pqm4 get its hashes, and not ours",
    )
    group.add_argument(
        "--make",
        type=arguments.assignment,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="any variable of the Makefile, such as FLOAT_ABI=soft; may be repeated",
    )
    add_output(group)


def add_platform(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("running")
    group.add_argument(
        "-p",
        "--platform",
        help=f"{', '.join(platforms.available())} (default: an attached board, else virtual)",
    )
    group.add_argument(
        "--timeout",
        type=arguments.seconds,
        metavar="SECONDS",
        help=f"for each run or request (default: {DEADLINE:g}; slow schemes {SLOW_DEADLINE:g})",
    )
    platforms.add_arguments(parser)


def add_virtual(parser: argparse.ArgumentParser) -> None:
    """For a command that needs a virtual board. The name of a real one stands for its model."""
    models = {board.name: board.virtual_name for board in boards.known() if board.model}
    group = parser.add_argument_group("virtual board")
    group.add_argument(
        "-p",
        "--platform",
        type=lambda name: models.get(name.lower(), name.lower()),
        choices=list(models.values()),
        default="virtual",
    )
    Virtual.add_arguments(group)


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        type=arguments.at_least(1),
        default=os.cpu_count() or 1,
        metavar="N",
        help="runs at once on an emulator (default: one for each core)",
    )


def add_arguments(parser: argparse.ArgumentParser, flag: str | None = None) -> None:
    """All that a command needs to run many implementations."""
    add_selection(parser, flag)
    parser.add_argument("--all", action="store_true", help="also the schemes that take minutes")
    add_jobs(parser)
    parser.add_argument(
        "--shard", type=arguments.shard, metavar="I/N", help="only the I-th of N parts of the work"
    )
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write the verdicts as XML")
    add_build(parser)
    add_platform(parser)


def locations(options: argparse.Namespace) -> Locations:
    return Locations(output=options.output.resolve()) if options.output else Locations()


def result_places(options: argparse.Namespace) -> list[Path]:
    """Where to read records, by the options of add_results and add_output."""
    return list(options.results or [locations(options).output / "benchmarks"])
