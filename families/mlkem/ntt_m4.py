"""ML-KEM's forward transforms, in passes of two, two and three layers.

Every coefficient is lifted by a multiple of q into [0, 2^15). A word is then the integer
x0 + 2^16 x1, and no half borrows from the other. So a product is taken off the word as it is made,
and the other result of the butterfly is twice the word less that: six instructions for two.
"""

from collections.abc import Iterator, Sequence

from allocator import Role
from bitpack16 import both_halves
from builder import (
    Profile,
    generate,
    group,
    hold,
    holding,
    kernel,
    load,
    loop,
    op,
    release,
    scope,
    step,
    subroutine,
    table,
    take,
    take_array,
    until_equal,
)
from mlkem_contracts import NTT, NTT_NOISE, RING, N, Q
from ntt16 import INT16_MAX, POINTER
from radix4 import NARROW_ROOTS, NARROW_ROW, WIDE_ROW, Column, Store, columns, narrow_pass, zetas

LATER_LAYERS = "later_layers"
MINUS_Q = Role("minus_q", "r3")
CENTRE = 5 * Q
ROOM = INT16_MAX - CENTRE
"""How far from the centre a coefficient may be."""
GROWTH = (Q + 1) // 2
"""What a layer adds to that distance."""


def ratio_below(w: int) -> int:
    """Rounded down, so that the fraction of w times a lifted coefficient is never too large."""
    return (w % Q << 32) // Q


def less_products(
    out: str, word: str, terms: Sequence[tuple[str, str]], spare: str, bias: str = ""
) -> None:
    """out = word less each ratio's constant times its factor. out may be the first factor.

    floor(-q f / 2^16) is exact for a fraction f that is too small by up to 19. If a factor can be
    negative, its fraction can be too large, and needs a bias of -1.
    """
    for half, fraction in (("b", spare), ("t", out)):
        addend = bias
        for ratio, factor in terms:
            operands = f"{fraction}, {ratio}, {factor}"
            op(f"smlaw{half} {operands}, {addend}" if addend else f"smulw{half} {operands}")
            addend = fraction
    op(f"smlawb {spare}, {MINUS_Q}, {spare}, {word}", f"smulwb {out}, {MINUS_Q}, {out}")
    op(f"add.w {out}, {spare}, {out}, lsl #16")


def reflect(word: str, other: str) -> None:
    """From a, and one of a + b and a - b, the other."""
    op(f"rsb {word}, {other}, {word}, lsl #1")


def butterfly(low: str, high: str, ratio: str, spare: str, bias: str = "") -> None:
    less_products(high, low, [(ratio, high)], spare, bias)
    reflect(low, high)


def column_twiddles(root: int) -> list[int]:
    outer, left, right = zetas(root)
    return [outer, left, left * outer % Q, right, -right * outer % Q]


def two_layers(twiddles: Sequence[Role], lift: str = "", bias: str = "") -> Column:
    """For the ratios of column_twiddles. Inputs that are not yet lifted need the last two."""

    def column(x: Sequence[Role], spares: Sequence[Role], store: Store) -> tuple[int, Role]:
        spare, high = spares
        if lift:
            op(f"uadd16 {x[0]}, {x[0]}, {lift}")
        butterfly(x[0], x[2], twiddles[0], spare, bias)
        for row in (0, 2):
            terms = [(twiddles[1 + row], x[1]), (twiddles[2 + row], x[3])]
            less_products(high, x[row], terms, spare, bias)
            store(row + 1, high)
            reflect(x[row], high)
            if row == 0:
                store(row, x[row])
        return 2, x[2]

    return column


def first_twiddles(values: Sequence[Role]) -> list[Role]:
    """The column_twiddles of the first pass are just its three zetas."""
    return [values[zetas(1).index(w)] for w in column_twiddles(1)]


def later_growth(column: int) -> int:
    """What later layers add to that column of the first pass before they multiply it."""
    return GROWTH * (5 - column.bit_length()) if column < NARROW_ROW else 0


def ntt(unrolled: int) -> None:
    assert NTT.size_in("p") + 2 * GROWTH + later_growth(0) <= ROOM
    with kernel(NTT):
        hold(MINUS_Q)
        load(MINUS_Q, -Q % 2**32, "-q")
        with scope():
            ratios, [end] = take_array("zeta", 3), take("row_end")
            for role, w in zip(ratios, zetas(1), strict=True):
                load(role, ratio_below(w), f"floor(2^32 {w} / q)")
            lift = holding("lift", both_halves(CENTRE), "5 q, twice")
            [bias] = take("bias")
            op(f"mvn.w {bias}, #0")
            step("Layers 0 and 1.")
            columns(WIDE_ROW, two_layers(first_twiddles(ratios), lift, bias), 2, unrolled, end)
        op(f"sub.w {POINTER}, {POINTER}, #{4 * WIDE_ROW}", f"bl {LATER_LAYERS}")


def crowded_columns(eta: int) -> int:
    """How many columns of noise have no room left for later layers."""
    size = eta * max(
        sum(abs((scale * w + Q // 2) % Q - Q // 2) for w in (1, *zetas(1)))
        for scale in NTT_NOISE.choices("scale")
    )
    assert size <= ROOM
    return sum(size + later_growth(column) > ROOM for column in range(WIDE_ROW))


def plain_layers(eta: Role, scale: Role, unrolled: int) -> None:
    """Leaves eta in both halves of its register."""
    step("Each twiddle times the scale, within q / 2 of zero.")
    factors = take_array("zeta", 3)
    [end] = take("row_end")
    q = end.called("q")
    load(q, Q)
    for role, w in zip(factors, zetas(1), strict=True):
        load(role, RING.ratio(w), f"round(2^32 {w} / q)")
        op(f"mul {role}, {role}, {scale}", f"smmulr {role}, {role}, {q}")
    twiddles = first_twiddles(factors)
    step("Layers 0 and 1. Inputs this small need no reduction: one product serves both halves.")
    lift = holding("lift", both_halves(CENTRE), "5 q, twice")
    op(f"orr {eta}, {eta}, {eta}, lsl #16", f"mls {lift}, {eta}, {scale}, {lift}")

    def column(x: Sequence[Role], spares: Sequence[Role], store: Store) -> tuple[int, Role]:
        [spare] = spares
        op(*(f"sub.w {word}, {word}, {eta}" for word in x[1:]))
        op(f"mla {spare}, {x[0]}, {scale}, {lift}", f"mla {x[0]}, {x[2]}, {twiddles[0]}, {spare}")
        op(f"mls {x[2]}, {x[2]}, {twiddles[0]}, {spare}")
        for row in (0, 2):
            op(f"mla {spare}, {x[1]}, {twiddles[1 + row]}, {x[row]}")
            op(f"mla {spare}, {x[3]}, {twiddles[2 + row]}, {spare}")
            store(row, spare)
            reflect(x[row], spare)
            if row == 0:
                store(row + 1, x[row])
        return 3, x[2]

    columns(WIDE_ROW, column, 1, unrolled, end)
    op(f"sub.w {POINTER}, {POINTER}, #{4 * WIDE_ROW}")


def make_room(etas: Role) -> None:
    """etas has eta in both halves."""
    narrow, wide = NTT_NOISE.choices("eta")
    minus_one = holding("minus_one", ratio_below(-1), "floor(2^32 (q - 1) / q)")
    centre = holding("centre", both_halves(CENTRE), "5 q, twice")
    (at, spare), words = take("at spare"), take_array("x", 4)
    op(f"cmp.w {etas}, #{both_halves(narrow):#x}", "ite eq")
    op(f"addeq.w {at}, {POINTER}, #{4 * crowded_columns(narrow)}")
    op(f"addne.w {at}, {POINTER}, #{4 * crowded_columns(wide)}")
    with until_equal(at, POINTER, "Reduce the columns that are multiplied last, or never."):
        op(f"ldr {words[0]}, [{at}, #-4]!")
        op(*(f"ldr.w {x}, [{at}, #{4 * WIDE_ROW * row}]" for row, x in enumerate(words) if row))
        for row, word in enumerate(words):
            less_products(word, centre, [(minus_one, word)], spare)
            op(f"str.w {word}, [{at}, #{4 * WIDE_ROW * row}]")


def ntt_noise(unrolled: int) -> None:
    with kernel(NTT_NOISE) as (_, eta, scale):
        with scope():
            plain_layers(eta, scale, unrolled)
        release(scale)
        hold(MINUS_Q)
        load(MINUS_Q, -Q % 2**32, "-q")
        make_room(eta)
        op(f"bl {LATER_LAYERS}")


def last_steps() -> Iterator[tuple[int, int, range]]:
    """For eight words: each layer and block, and the words in the lower half of that block."""
    for layer in range(3):
        half = 4 >> layer
        for block in range(1 << layer):
            yield layer, block, range(2 * half * block, 2 * half * block + half)


def last_pass(end_slot: str) -> None:
    cursor, spare, *pair = take("cursor spare zeta next_zeta")
    words, steps = take_array("x", 8), list(last_steps())
    load(cursor, "last_twiddles")
    top = loop("Layers 4 to 6, on eight words.")
    op(f"ldm.w {POINTER}, {group(words)}")
    for i, (_, _, lows) in enumerate(steps):
        if i == len(steps) - 1:
            op(f"ldr {pair[0]}, [{cursor}], #4")
        elif i % 2 == 0:
            op(f"ldrd {pair[0]}, {pair[1]}, [{cursor}], #8")
        for low in lows:
            butterfly(words[low], words[low + len(lows)], pair[i % 2], spare)
    end = spare.called("end")
    op(f"ldr.w {end}, {end_slot}")
    op(*(f"str.w {word}, [{POINTER}, #{4 * i}]" for i, word in enumerate(words) if i))
    op(f"str {words[0]}, [{POINTER}], #32", f"cmp {POINTER}, {end}", f"bne {top}")


def later_layers(unrolled: int) -> None:
    purpose = "Layers 2 to 6 of the transform of p, in r0, with -q in r3. Clobbers every register."
    with subroutine(LATER_LAYERS, purpose, POINTER, MINUS_Q):
        with scope():
            spare, end = take("spare end")
            op(f"add.w {end}, {POINTER}, #{2 * N}", f"push.w {{{spare}, {end}, lr}}")
        cursor_slot, end_slot = "[sp, #0]", "[sp, #4]"
        narrow_pass("middle_twiddles", (cursor_slot, end_slot), two_layers, 2, unrolled)
        op(f"sub.w {POINTER}, {POINTER}, #{2 * N}")
        last_pass(end_slot)
        op("add.w sp, sp, #8", "pop.w {pc}")
    formula = "floor(2^32 w / q), for"
    middle = (w for root in NARROW_ROOTS for w in column_twiddles(root))
    purpose = "the twiddles a, b, c of each group as w = a, b, a b, c, -a c."
    table("middle_twiddles", f"{formula} {purpose}", map(ratio_below, middle))
    last = (
        RING.zeta((root << layer) + block)
        for root in range(16, 32)
        for layer, block, _ in last_steps()
    )
    purpose = "w = 17^BitRev7(2^layer + block), by group, layer and block."
    table("last_twiddles", f"{formula} {purpose}", map(ratio_below, last))


def describe() -> None:
    ntt_noise(unrolled=4)
    ntt(unrolled=2)
    later_layers(unrolled=4)


if __name__ == "__main__":
    generate(describe, only=Profile.SPEED)
