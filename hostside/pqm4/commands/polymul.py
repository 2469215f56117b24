"""Find the quickest assembly for a product of polynomials modulo a power of two, and write it."""

import argparse
import os
import random
import re
import struct
import sys
from pathlib import Path
from typing import NamedTuple

from pqm4 import children, plan, shared_options, tables
from pqm4.build import Image
from pqm4.errors import CheckError, UsageError
from pqm4.files import claim, write_atomically
from pqm4.platforms import Platform
from pqm4.symbols import Symbols

INCLUDE = '#include "common/asm/asm.h"'
MARK = "/* Written by pqm4 polymul, which may write it again. */\n"


class Figures(NamedTuple):
    cycles: int
    stack: int
    flash: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("n", type=int, metavar="N", help="coefficients of each operand, to 1024")
    parser.add_argument("q", type=int, metavar="Q", help="the modulus, a power of two to 65536")
    parser.add_argument("--method", type=str.lower, help="only this, such as toom4 or toom4-16")
    parser.add_argument(
        "--write", type=Path, metavar="FILE", help="for the best (default: polymul_N_Q.S)"
    )
    shared_options.add_build(parser)
    shared_options.add_virtual(parser)


def _plans(sources: Path, n: int, q: int) -> dict[str, bool]:
    """Each plan's name, and whether the bits that it loses fit q."""
    done = children.run(
        [
            sys.executable,
            "-B",
            sources / "common/arithmetic/polymul/polymul.py",
            "--",
            str(n),
            str(q),
        ],
        env=os.environ | {"PYTHONPATH": str(sources / "common/asm")},
    )
    if done.returncode:
        raise UsageError(done.stderr.strip())
    return {name: fits == "1" for name, fits in map(str.split, done.stdout.splitlines())}


def image_of(board: Platform, n: int, q: int, name: str) -> Image:
    stem = f"{board.build.facts['target.images']}/polymul/{n}_{q}_{name}"
    binary, elf = board.build.make(f"{stem}.bin", f"{stem}.elf")
    return Image(binary, elf)


def plain_product(a: list[int], b: list[int], q: int) -> list[int]:
    """One long multiplication, with 64 bits for each coefficient."""
    x, y = (int.from_bytes(struct.pack(f"<{len(p)}Q", *p), "little") for p in (a, b))
    return [
        c % q for c in struct.unpack(f"<{2 * len(a)}Q", (x * y).to_bytes(16 * len(a), "little"))
    ]


def measure(board: Platform, image: Image, n: int, q: int) -> Figures:
    """Checks extreme and random operands. All must take the same time."""
    draw = random.Random(n).getrandbits
    seen = set()
    with board.session(image) as session:
        for fill in (0xFFFF, 0x8000, 0x7FFF, None, None):
            a, b = ([draw(16) if fill is None else fill for _ in range(n)] for _ in "ab")
            operands = (struct.pack(f"<{n}H", *operand) for operand in (a, b))
            _, (out, cycles, stack) = session.call("multiply", *operands)
            *product, guard = struct.unpack(f"<{2 * n}HQ", out)
            if guard or [c % q for c in product] != plain_product(a, b, q):
                raise CheckError(f"{image.path.stem} differs from the plain product")
            seen.add((int.from_bytes(cycles, "big"), int.from_bytes(stack, "big")))
        session.quit()
    if len(seen) > 1:
        raise CheckError(f"the time of {image.path.stem} depends on its operands")
    assert image.elf
    functions = Symbols(image.elf).functions
    return Figures(*seen.pop(), sum(f.size for f in functions if f.name.startswith("pqm4_polymul")))


def run(options: argparse.Namespace) -> int:
    options.schemes = []
    chosen = plan.Plan(options)
    n, q, sources = options.n, options.q, chosen.locations.sources
    written = options.write or Path(f"polymul_{n}_{q}.S")
    claim(written, re.escape(MARK))
    known = _plans(sources, n, q)
    wanted = [name for name in known if options.method in (None, name, name.partition("-")[0])]
    if not wanted:
        raise UsageError(f"there is no plan {options.method} here; there are: {', '.join(known)}")
    if not any(known[name] for name in wanted):
        raise UsageError(f"{options.method} loses too many of the 16 bits for q = {q}")

    board = chosen.open(options.platform)
    results = {}
    for name in filter(known.get, wanted):
        results[name] = measure(board, image_of(board, n, q, name), n, q)
    best = min(results, key=results.__getitem__)
    refused = ", ".join(name for name in wanted if not known[name])
    notes = [f"Refused, since their lost bits do not fit q: {refused}"] if refused else []
    rows: list[list[tables.Cell]] = [[name, *figures] for name, figures in results.items()]
    title = f"n = {n}, q = {q}: modelled cycles; stack and flash in bytes"
    print(tables.as_text(tables.Table(title, ["Plan", "Cycles", "Stack", "Flash"], rows, notes)))

    assembly = (board.build.root / f"generated/polymul/{n}_{q}_{best}.S").read_text()
    macros = (sources / "common/asm/asm.h").read_text()
    write_atomically(written, MARK + assembly.replace(INCLUDE, macros))
    print(f"The quickest is {best}; it is in {written}")
    return 0
