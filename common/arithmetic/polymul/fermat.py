"""The passes of a cyclic transform of 128 blocks of coefficients, modulo P = (2^32 + 1) / 641.

Modulo 2^32 + 1, a 64-bit number is its low word less its high word. Each twiddle is stored times
641, so that difference, for a product or a sum of products, is 641 times the residue modulo P.
Carries that were ignored leave it a few units off, far below the 320 that would matter. One
rounded multiplication by P / 2^32 then takes out the 641, and adds or subtracts: a butterfly of
radix 4 takes 14 instructions. Each of its two layers adds at most P / 2 + 1 to a size.

Every pass is a subroutine that takes its data in POINTER and may change all registers.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise, product
from operator import itemgetter

import builder
import isa
from allocator import Role
from builder import group, hold, load, loop, op, scheduled, step, table, take, take_array
from contract import Constant
from idioms import sum_and_difference
from scheduler import Block, Memory, Op, Place, Schedule

COFACTOR = Constant("COFACTOR", 641, "(2^32 + 1) / P")
P = Constant("P", (2**32 + 1) // COFACTOR, "the prime (2^32 + 1) / 641")
BLOCKS = 128
ROOT = (2**24 - 2**8) % P  # a square root of 2, which has order 64
POINTER, TABLE, MODULUS = Role("data", "r0"), Role("twiddles", "r1"), Role("modulus", "r2")
POWERS = f"r^e stands for the centred power of r = 2^24 - 2^8 modulo P, of order {BLOCKS}."


def centred(x: int) -> int:
    return (x + P // 2) % P - P // 2


def root(exponent: int) -> int:
    return centred(pow(ROOT, exponent % BLOCKS, P))


def _exponent(block: int) -> int:
    """After the forward transform, a block is modulo x^width - root(this)."""
    return int(f"{block:07b}"[::-1], 2)


@contextmanager
def subroutine(name: str, purpose: str, *roles: Role, slots: int = 0) -> Iterator[None]:
    """One that may use lr, and so many words at sp."""
    with builder.subroutine(name, purpose, *roles):
        op("push.w {lr}", *[f"sub.w sp, sp, #{4 * slots}"] * (slots > 0))
        yield
        op(*[f"add.w sp, sp, #{4 * slots}"] * (slots > 0), "pop.w {pc}")


def _at(words: int) -> str:
    """Beyond the reach of an offset, TABLE must have been pointed 4096 bytes after POINTER."""
    return f"[{POINTER}, #{4 * words}]" if words < 1024 else f"[{TABLE}, #{4 * words - 4096}]"


def _twiddled(low: str, high: str, twiddle: str, spare: str) -> None:
    """low, high = low + w high, low - w high"""
    op(f"mul {spare}, {high}, {twiddle}", f"smmls {spare}, {high}, {twiddle}, {spare}")
    op(f"smmlsr {high}, {spare}, {MODULUS}, {low}", f"smmlar {low}, {spare}, {MODULUS}, {low}")


def _radix4(data: Sequence[str], twiddles: Sequence[str], places: Sequence[str]) -> str:
    """a + b x + c x^2 + d x^3 at w, -w, i w and -i w. Returns the last store, for later.

    data is a, b, c, d and two spare registers; twiddles are w^2, w, w^3, i w and -i w^3.
    """
    a, b, c, d, low, high = data
    _twiddled(a, c, twiddles[0], low)
    for i, even in ((0, a), (2, c)):
        op(f"smull {low}, {high}, {b}, {twiddles[i + 1]}")
        op(f"smlal {low}, {high}, {d}, {twiddles[i + 2]}", f"sub.w {low}, {low}, {high}")
        op(f"smmlar {high}, {low}, {MODULUS}, {even}", f"str.w {high}, {places[i]}")
        op(f"smmlsr {high}, {low}, {MODULUS}, {even}")
        op(*[f"str.w {high}, {places[1]}"] * (i == 0))
    return f"str.w {high}, {places[3]}"


def _pass(name: str, purpose: str, columns: Sequence[int], offsets: Sequence[int]) -> None:
    """Radix 4 on the columns, once for each row of TABLE."""
    far = max(columns) + max(offsets) >= 1024
    with subroutine(name, f"{purpose} Sizes grow by P + 2.", POINTER, TABLE, MODULUS, slots=far):
        registers = take("w2 w w3 i_w minus_i_w3 x0 x1 x2 x3 low high")
        twiddles, data = registers[:5], registers[5:]
        advance = data[0].called("advance")
        op(f"ldm {TABLE}!, {group(twiddles)}")
        load(MODULUS, P)
        top = loop("A row of the table: x0 + x1 X + x2 X^2 + x3 X^3 at w, -w, i w and -i w.")
        op(*[f"str.w {TABLE}, [sp]", f"add.w {TABLE}, {POINTER}, #4096"] * far)
        waiting: list[str] = []
        for column in columns:
            places = [_at(column + offset) for offset in offsets]
            op(*(f"ldr.w {r}, {place}" for r, place in zip(data, places, strict=False)), *waiting)
            waiting = [_radix4(data, twiddles, places)]
        if far:
            op(f"ldr.w {advance}, [sp]", waiting.pop(), f"mov.w {TABLE}, {advance}")
        op(f"ldm {TABLE}!, {group([*twiddles, advance])}", *waiting)
        op(f"add.w {POINTER}, {POINTER}, {advance}", f"cmp.w {advance}, #0", f"bne.w {top}")


def _rows(name: str, units: Sequence[tuple[int, int]], i: int, exponents: str) -> None:
    """A unit is a place, in words, and the exponent of w. i is the exponent of a fourth root."""
    words: list[int] = []
    for number, (place, w) in enumerate(units):
        words += [COFACTOR * root(e) for e in (2 * w, w, 3 * w, w + i, 3 * w - i)]
        words += [4 * (place - units[number - 1][0])] * (number > 0)
    formula = f"""Rows of 641 times w^2, w, w^3, i w and -i w^3, for i = r^{i}, w = {exponents}.
        Each but the first ends with the bytes to its data, and zeros end the table. {POWERS}"""
    table(name, formula, words + [0] * 6)


def forward(name: str, width: int, stride: int) -> None:
    """Two layers, between blocks `stride` apart, in the same half of two adjacent operands.

    The caller points TABLE at name_0 or name_1, for that half.
    """
    half = BLOCKS // 2
    columns = [operand + column for operand in (0, half * width) for column in range(width)]
    purpose = f"Two layers, between blocks {stride} apart, in a half of both operands."
    _pass(name, purpose, columns, [i * stride * width for i in range(4)])
    for which in range(2):
        units = [
            ((first + block) * width, stride * _exponent(which * half + first))
            for first in range(0, half, 4 * stride)
            for block in range(stride)
        ]
        _rows(f"{name}_{which}", units, BLOCKS // 4, f"r^({stride} bitrev7(the first block))")


def inverse(name: str, width: int, stride: int) -> None:
    """Two layers of decimation in time, with the butterflies of the forward transform.

    The caller points TABLE at name_0.
    """
    purpose = f"Two layers of the inverse, between blocks {stride} apart."
    _pass(name, purpose, range(width), [i * stride * width for i in (0, 2, 1, 3)])
    units = [
        ((first + block) * width, -block * BLOCKS // (4 * stride))
        for first in range(0, BLOCKS, 4 * stride)
        for block in range(stride)
    ]
    _rows(f"{name}_0", units, -BLOCKS // 4, f"r^(-{BLOCKS // (4 * stride)} (block mod {stride}))")


def inverse_start(name: str, width: int) -> None:
    purpose = (
        "The first three layers of the inverse, which need only eighth roots. Sizes grow 8 times."
    )
    with subroutine(name, purpose, POINTER, MODULUS, slots=1):
        spare, w, i, w3 = take("spare w i w3")
        x = take_array("x", 8)
        op(f"add.w {spare}, {POINTER}, #{4 * BLOCKS * width}", f"str.w {spare}, [sp]")
        load(MODULUS, P)
        for power, register in enumerate((w, i, w3), 1):
            value, formula = (
                COFACTOR * root(-power * BLOCKS // 8),
                f"641 (2^24 - 2^8)^-{16 * power}",
            )
            load(register, Constant(f"EIGHTH_ROOT_{power}", value, f"{formula}, centred modulo P"))
        top = loop("Eight blocks, a column at a time.")
        waiting: list[str] = []
        for column in range(width):
            places = [_at(column + j * width) for j in range(8)]
            op(*(f"ldr.w {r}, {place}" for r, place in zip(x, places, strict=True)), *waiting)
            for a, b in ((0, 1), (2, 3), (4, 5), (6, 7), (0, 2), (4, 6), (0, 4)):
                sum_and_difference(x[a], x[b])
            _twiddled(x[2], x[6], i, spare)
            op(*(f"str.w {x[j]}, {places[j]}" for j in range(0, 8, 2)))
            odd = [1, 5, 3, 7]
            data = [*(x[j] for j in odd), x[0], spare]
            waiting = [_radix4(data, [i, w, w3, w3, w], [places[j] for j in odd])]
        op(f"ldr.w {x[0]}, [sp]", *waiting, f"add.w {POINTER}, {POINTER}, #{32 * width}")
        op(f"cmp.w {POINTER}, {x[0]}", f"bne.w {top}")


def _tile(block: int, width: int, outputs: range, operands: str) -> list[str]:
    """Three or four 64-bit sums at once, each starting with the terms that wrap around.

    Those are multiplied by zeta as low zeta + high (P - zeta). The next block has -zeta. Each sum
    lags behind the one before it, which brings those moments and their constants together.
    """
    zeta, minus_zeta = ("<zeta0>", "<zeta1>")[:: -1 if block else 1]
    lag, first = 2 * len(outputs) - 4, block * width
    timed: list[tuple[int, str]] = []
    finish = []
    for k in outputs:
        low, high, fresh, multiple = (f"<{name}{first + k}>" for name in "lhfm")
        high = high if k < width - 1 else fresh
        for j in reversed(range(width)):
            time = lag * k - 4 * j
            if j == k < width - 1:
                early = time - (len(outputs) == 4)
                timed.append((early, f"umull {low}, {fresh}, {low}, {zeta}"))
                timed.append((early, f"smlal {low}, {fresh}, {high}, {minus_zeta}"))
                high = fresh
            factors = f"<{operands[0]}{first + j}>, <{operands[1]}{first + (k - j) % width}>"
            timed.append(
                (time, f"{'smull' if j == width - 1 else 'smlal'} {low}, {high}, {factors}")
            )
        finish += [
            f"mul {multiple}, {low}, <cofactor>",
            f"smlal {low}, {high}, {multiple}, <modulus>",
        ]
    return [line for _, line in sorted(timed, key=itemgetter(0))] + finish


def _orders(width: int) -> Iterator[list[str]]:
    """For two blocks. Exchanging the operands in a tile may leave some of them in registers."""
    threes = -width % 4
    ends = list(accumulate([4] * ((width - 3 * threes) // 4) + [3] * threes, initial=0))
    for roles in product(("ab", "ba"), repeat=len(ends) - 2):
        tiles = list(zip(pairwise(ends), ("ab", *roles), strict=True))
        yield [
            line
            for block in range(2)
            for outputs, operands in tiles
            for line in _tile(block, width, range(*outputs), operands)
        ]


def products(name: str, width: int) -> None:
    """By Montgomery's method. TABLE is as in `forward`."""
    half = BLOCKS // 2
    names = ["zeta0", "zeta1", "cofactor", "modulus", "table"]
    homes = {name: f"[sp, #{4 * slot}]" for slot, name in enumerate(names)}
    inputs: dict[str, Place] = {name: Memory("sp", 4 * i) for i, name in enumerate(names[:-1])}
    outputs = {f"f{j}": Memory(POINTER, 4 * j) for j in range(2 * width)}
    for j in range(2 * width):
        inputs[f"a{j}"] = Memory(POINTER, 4 * (width + j))
        inputs[f"b{j}"] = Memory(POINTER, 4 * ((1 + half) * width + j))
    registers = isa.REGISTERS[1:]
    blocks = [
        Block([*map(Op.parse, order)], inputs, outputs, registers) for order in _orders(width)
    ]
    purpose = f"""Minus the products modulo X^{width} - zeta of the blocks in half of two operands,
        over 2^32. They are stored from `data` on, which is a block before the operands."""
    with subroutine(name, purpose, POINTER, TABLE, slots=len(names)):
        zeta, minus_zeta = take("zeta minus_zeta")
        hold(*(Role("value", register) for register in registers[3:]))
        op(f"mov32 {zeta}, {COFACTOR}", f"mov32 {minus_zeta}, -{P}")
        op(f"strd {zeta}, {minus_zeta}, {homes['cofactor']}")
        op(f"ldm.w {TABLE}!, {group([zeta, minus_zeta])}")
        top = loop(
            """Two blocks. Each 64-bit sum starts with the terms that wrap around, is multiplied by
            zeta as low zeta + high (P - zeta), takes the other terms, and is reduced."""
        )
        op(f"str.w {zeta}, {homes['zeta0']}", f"str.w {minus_zeta}, {homes['zeta1']}")
        op(f"str.w {TABLE}, {homes['table']}")
        scheduled(min(blocks, key=lambda block: Schedule(block).cycles()), slots=0)
        step("The next two. A zero ends the table.")
        op(f"add.w {POINTER}, {POINTER}, #{8 * width}", f"ldr.w {TABLE}, {homes['table']}")
        op(f"ldm.w {TABLE}!, {group([zeta, minus_zeta])}", f"cmp.w {zeta}, #0", f"bne.w {top}")
    for which in range(2):
        zetas = [root(_exponent(which * half + block)) % P for block in range(half)]
        formula = f"(2^24 - 2^8)^bitrev7({which * half} + i) modulo P, and zeros."
        table(f"{name}_{which}", formula, [*zetas, 0, 0])
