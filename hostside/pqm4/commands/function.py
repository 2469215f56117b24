"""Measure one function, and check it against its twin in C on extreme and random inputs.

The twin's prototype says what both take. A pointer to const is an input; any other is compared.
"""

import argparse
import math
import re
from pathlib import Path

from pqm4 import footprint, output, plan, shared_options, tables
from pqm4.arguments import at_least
from pqm4.build import Image
from pqm4.errors import CheckError, UsageError
from pqm4.function import call, objects, prototype
from pqm4.function.objects import TWIN_PREFIX, Objects, function_in
from pqm4.platforms import Platform
from pqm4.platforms.virtual import Virtual
from pqm4.safety import findings
from pqm4.session import DEADLINE
from pqm4.symbols import exported

PATTERNS = 20
"""Of inputs, in harness/twins.c. A quarter of them are random throughout."""
SHOWN_ELEMENTS = 8
STACK_PROBES = ("stack_paint", "stack_used")
"""They reach below sp on purpose."""


def _count(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    return name, at_least(1)(number)


def _range(text: str) -> tuple[str, tuple[int, int]]:
    number = r"(-?(?:0x[0-9a-f]+|\d+))"
    if not (found := re.fullmatch(rf"(\w+)={number}(?:\.\.{number})?", text, re.IGNORECASE)):
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=LEAST..MOST or NAME=VALUE")
    least, most = (
        int(end, 16 if "x" in end.lower() else 10) for end in (found[2], found[3] or found[2])
    )
    return found[1], (least, most)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kernel", type=Path, help="a .S, .s or .c file")
    parser.add_argument("twin", type=Path, help="a .c file; its function may have the same name")
    parser.add_argument("others", type=Path, nargs="*", metavar="FILE", help="what else they need")
    parser.add_argument("--name", help="the kernel's function, if its file has several")
    parser.add_argument("--twin-name", metavar="NAME", help="likewise")
    parser.add_argument(
        "--count",
        type=_count,
        action="append",
        default=[],
        metavar="ARGUMENT=N",
        help="elements behind a pointer, unless the prototype says",
    )
    parser.add_argument(
        "--range",
        type=_range,
        action="append",
        default=[],
        metavar="ARGUMENT=LEAST..MOST",
        help="of its elements, or one value (default: all of its type)",
    )
    parser.add_argument(
        "--modulus", type=at_least(2), metavar="Q", help="outputs agree if they are congruent"
    )
    parser.add_argument("--trials", type=at_least(1), default=400, metavar="N", help="default: 400")
    objects.add_arguments(parser)
    shared_options.add_clock(parser)
    shared_options.add_build(parser)
    shared_options.add_platform(parser)
    parser.set_defaults(schemes=[])


class Pair:
    """The two functions, compiled in a directory of the build."""

    def __init__(self, own: Objects, options: argparse.Namespace) -> None:
        self.own, self.modulus = own, options.modulus or 0
        kernel, twin = own.compile(options.kernel, "kernel"), own.compile(options.twin, "twin")
        others = [own.compile(path, f"other{k}") for k, path in enumerate(options.others)]
        self.kernel = function_in(kernel, options.name, {*exported(twin)}, "--name")
        self.twin = function_in(twin, options.twin_name, {self.kernel}, "--twin-name")
        arguments, self.result = prototype.read(twin, self.twin)
        counts = own.declared_counts(options.twin, self.twin) | dict(options.count)
        self.arguments = call.described(arguments, counts, dict(options.range))
        if not self.result and not any(one.writable for one in self.arguments):
            raise UsageError(f"{self.twin} has no output to compare")
        renamed = self.twin in own.archive(kernel, twin, others)
        self.symbols = {"kernel": self.kernel, "twin": TWIN_PREFIX * renamed + self.twin}

    def image(self, rounds: int) -> Image:
        text = call.header(
            self.arguments, self.result, self.kernel, self.symbols["twin"], self.modulus, rounds
        )
        (self.own.directory / "call.h").write_text(text)
        return self.own.image("image")

    def size(self, side: str) -> footprint.Footprint:
        root = self.own.directory / f"{side}.root"
        root.write_text(f"-Wl,--require-defined={self.symbols[side]}")
        return footprint.of(self.own.make(f"{side}.elf"))


def _difference(text: str, trials: int, count: int) -> str:
    lines = [
        f"{count} of {trials} trials differ. In the first, {line[10:]}"
        for line in text.splitlines()
        if line.startswith("DIFFERENT ")
    ]
    for name, *values in (
        line.split()[1:] for line in text.splitlines() if line.startswith("INPUT ")
    ):
        more = f", ... ({len(values)} from {min(values, key=int)} to {max(values, key=int)})"
        shown = ", ".join(values[:SHOWN_ELEMENTS]) + more * (len(values) > SHOWN_ELEMENTS)
        lines.append(f"  {name} was {shown}")
    return "\n".join(
        [*lines, "--range keeps inputs within bounds, and --modulus compares residues"]
    )


def _table(pair: Pair, text: str, platform: Platform) -> tables.Table:
    cycles, stack = output.figures(text, "cycles"), output.figures(text, "stack")
    rows: list[list[tables.Cell]] = []
    for side, name in (("kernel", pair.kernel), ("twin", pair.twin)):
        least, most, mean = cycles[side]
        size = pair.size(side)
        rows.append(
            [side, name, mean, least, most, stack[side][0], len(size.code), size.static_ram]
        )
    mhz = output.figures(text, "hz")["clock"][0] / 1e6
    title = f"Cycles beyond an empty function's, {platform.cycles}, at {mhz:g} MHz; memory in bytes"
    columns = ["", "Function", "Mean", "Least", "Most", "Stack", "Flash", "Static RAM"]
    return tables.Table(title, columns, rows)


def _breaches(pair: Pair, platform: Platform, deadline: float) -> list[str]:
    """Of the calling convention. They would spoil the harness's own figures, or go unseen."""
    if not isinstance(platform, Virtual):
        return []
    found = findings.watch(platform, pair.image(rounds=1), deadline=deadline)
    calls = (one for one in found if one.check == findings.CALLS)
    return [str(one) for one in calls if one.places[0].function not in STACK_PROBES]


def run(options: argparse.Namespace) -> int:
    if options.twin.suffix != ".c":
        raise UsageError("the twin is a .c file, and comes after the kernel")
    if (options.modulus or 0) >> 63:
        raise UsageError("the modulus must be below 2^63")
    platform = plan.Plan(options).platform
    if not platform.cycles:
        raise UsageError(f"{platform.name} does not count cycles")
    deadline = options.timeout or DEADLINE
    with objects.temporary(platform.build, objects.flags(options)) as own:
        pair = Pair(own, options)
        if breaches := _breaches(pair, platform, deadline):
            raise CheckError("\n".join(dict.fromkeys(breaches)))
        image = pair.image(math.ceil(options.trials / PATTERNS))
        text = output.require_no_errors(platform.run(image, deadline=deadline))
        print(tables.as_text(_table(pair, text, platform)))
    trials, differences = map(int, re.findall(r"^\w+ count: (\d+)$", text, re.MULTILINE))
    if differences:
        raise CheckError(_difference(text, trials, differences))
    manner = f" modulo {options.modulus}" if options.modulus else ""
    print(f"They agree{manner} on {trials} extreme and random inputs.")
    return 0
