"""ML-DSA's transforms and products in the fewest bytes: a layer a pass, and no table.

In this build the narrow form is three little-endian bytes for each value.
"""

from allocator import Role
from builder import (
    Profile,
    counting_down,
    generate,
    hold,
    kernel,
    label,
    load,
    loop,
    op,
    place,
    step,
    subroutine,
)
from mldsa_contracts import (
    ACCUMULATE,
    ACCUMULATE_MIXED,
    ACCUMULATE_NARROW,
    DOT,
    INVERSE_NTT,
    MULTIPLY,
    NARROW,
    NTT,
    POLY_BYTES,
    REDUCE_NARROW,
    RING,
    WIDEN,
    N,
    Q,
)

POLY, SPAN, AT, LEFT = map(Role, ("poly", "span", "at", "left"), ("r0", "r1", "r2", "r3"))
MODULUS, INVERSE, LOW, X = map(Role, ("q", "q_inverse", "low", "x"), ("r4", "r5", "r6", "r7"))
W, STEP, BLOCK, MIRROR = map(Role, ("w", "w_step", "block", "mirror"), ("r8", "r9", "r10", "r11"))
MULTIPLE = Role("multiple", "r12")
FIELD = (MODULUS, INVERSE, LOW, X, MULTIPLE)
TRANSFORM = (SPAN, AT, LEFT, W, STEP, BLOCK, MIRROR, *FIELD)


def montgomery(power: int) -> int:
    return RING.centred(power << 32)


def reduce() -> None:
    op(f"mul {MULTIPLE}, {LOW}, {INVERSE}", f"smlal {LOW}, {X}, {MULTIPLE}, {MODULUS}")


def times(factor: Role = W) -> None:
    op(f"smull {LOW}, {X}, {X}, {factor}", note="Montgomery's product")
    reduce()


def shared() -> None:
    with subroutine("constants", "Sets q, and -1 / q mod 2^32.", MODULUS, INVERSE):
        load(MODULUS, Q)
        load(INVERSE, -pow(Q, -1, 2**32) % 2**32)
    with subroutine("times", "x = x w / 2^32 mod q.", W, *FIELD):
        times()


def layer() -> None:
    purpose = """One layer, between coefficients `span` bytes apart. mirror is 0, or -2 span for the
    inverse. Blocks come in the order of their twiddles' exponents, so each twiddle is the last one
    times a step. Since psi^-e = -psi^(n - e), the inverse has the same, on the mirrored block."""
    with subroutine("layer", purpose, POLY, *TRANSFORM):
        inverse, following, done = label("inverse"), label("following"), label("done")
        op("push {lr}", f"mov {AT}, {SPAN}", f"mov {BLOCK}, #0")
        load(X, montgomery(RING.root), "2^32 psi mod q")
        top = loop("The first twiddle is psi^(span / 4), and the step is its square.")
        op(f"mov {W}, {X}", "bl times", f"lsr {AT}, #1", f"cmp {AT}, #4", f"bhs {top}")
        op(f"mov {STEP}, {X}")
        block = loop("A block starts at its number with the bits reversed.")
        op(f"rbit {AT}, {BLOCK}", f"lsr {AT}, #22", f"tst {AT}, {SPAN}", f"bne {done}")
        op(f"eor {AT}, {MIRROR}", f"ubfx {AT}, {AT}, #0, #10", f"add {AT}, {POLY}")
        op(f"mov {LEFT}, {SPAN}", f"cmp {MIRROR}, #0", f"bne {inverse}")
        with counting_down(LEFT, "(a, b) becomes (a + w b, a - w b).", by=4):
            op(f"ldr {X}, [{AT}, {SPAN}]")
            times()
            op(f"ldr {LOW}, [{AT}]", f"sub {MULTIPLE}, {LOW}, {X}", f"add {LOW}, {X}")
            op(f"str {MULTIPLE}, [{AT}, {SPAN}]", f"stm {AT}!, {{{LOW}}}")
        op(f"b {following}")
        place(inverse)
        with counting_down(LEFT, "(a, b) becomes (a + b, w (b - a)).", by=4):
            op(f"ldr {MULTIPLE}, [{AT}]", f"ldr {X}, [{AT}, {SPAN}]")
            op(f"add {LOW}, {X}, {MULTIPLE}", f"str {LOW}, [{AT}]", f"sub {X}, {MULTIPLE}")
            times()
            op(f"str {X}, [{AT}, {SPAN}]", f"add {AT}, #4")
        place(following)
        op(f"mov {X}, {STEP}", "bl times", f"mov {W}, {X}", f"add {BLOCK}, #1", f"b {block}")
        place(done)
        op("pop {pc}")


def forward() -> None:
    with kernel(NTT):
        hold(*TRANSFORM)
        op("bl constants", f"mov {MIRROR}, #0", f"mov {SPAN}, #{2 * N}")
        top = loop("A layer adds less than 0.51 q.")
        op("bl layer", f"lsr {SPAN}, #1", f"cmp {SPAN}, #2", f"bne {top}")
    NTT.check_out("poly", NTT.size_in("poly") + RING.layers * Q * 51 // 100)


def inverse() -> None:
    with kernel(INVERSE_NTT):
        hold(*TRANSFORM)
        done = label("done")
        op("bl constants", f"mov {SPAN}, #4")
        scale = loop("Before the layers and after them: times 2^12, which also reduces.")
        load(W, montgomery(2**12), "2^44 mod q")
        load(AT, POLY_BYTES - 4)
        top = loop("One coefficient.")
        op(f"ldr {X}, [{POLY}, {AT}]", "bl times", f"str {X}, [{POLY}, {AT}]")
        op(f"subs {AT}, #4", f"bpl {top}", f"cmp {SPAN}, #4", f"bne {done}")
        top = loop("Sums double in a layer, and are never reduced.")
        op(f"sub {MIRROR}, {SPAN}, {SPAN}, lsl #1", f"add {MIRROR}, {MIRROR}", "bl layer")
        op(f"lsl {SPAN}, #1", f"cmp {SPAN}, #{POLY_BYTES}", f"bne {top}", f"b {scale}")
        place(done)
    largest = N * Q * 51 // 100
    assert largest < 2**31
    INVERSE_NTT.check_out("poly", Q // 2 + 1 + (largest * abs(montgomery(2**12)) >> 32))


def products() -> None:
    a, b = SPAN.called("a"), AT.called("b")

    for contract in (MULTIPLY, ACCUMULATE, ACCUMULATE_NARROW, ACCUMULATE_MIXED):
        with kernel(contract) as (out, _, _, count):
            hold(*FIELD)
            op("bl constants")
            with counting_down(count, "One coefficient."):
                if contract is ACCUMULATE_MIXED:
                    load_narrow(X, b, LOW)
                    op(f"ldr {LOW}, [{a}], #4")
                else:
                    op(f"ldr {LOW}, [{a}], #4", f"ldm {b}!, {{{X}}}")
                times(LOW)
                if contract in (MULTIPLY, ACCUMULATE):
                    op(*[f"ldr {LOW}, [{out}]", f"add {X}, {LOW}"] * (contract is ACCUMULATE))
                    op(f"str {X}, [{out}], #4")
                else:
                    op(f"ldrh {LOW}, [{out}]", f"add {X}, {LOW}", f"ldrsb {LOW}, [{out}, #2]")
                    op(f"add {X}, {X}, {LOW}, lsl #16")
                    store_reduced(out)


def load_narrow(value: Role, source: Role, top: Role) -> None:
    op(f"ldrh {value}, [{source}], #2", f"ldrsb {top}, [{source}], #1")
    op(f"orr {value}, {value}, {top}, lsl #16")


def store_reduced(out: Role) -> None:
    step("Take off q round(x / 2^23).")
    op(f"asrs {LOW}, {X}, #23", f"adc {LOW}, {LOW}, #0", f"mls {X}, {LOW}, {MODULUS}, {X}")
    store_narrow(X, out)


def store_narrow(value: Role, out: Role) -> None:
    op(f"strh {value}, [{out}], #2", f"asr {value}, #16", f"strb {value}, [{out}], #1")


def narrow_form() -> None:
    with kernel(NARROW) as (out, source, count):
        value = LEFT.called("value")
        hold(value)
        with counting_down(count, "One value."):
            op(f"ldm {source}!, {{{value}}}")
            store_narrow(value, out)
    with kernel(REDUCE_NARROW) as (out, source, count):
        hold(*FIELD)
        op("bl constants")
        with counting_down(count, "One value."):
            op(f"ldm {source}!, {{{X}}}")
            store_reduced(out)
    with kernel(WIDEN) as (out, source, count):
        value, top = LEFT.called("value"), MULTIPLE.called("top")
        hold(value, top)
        with counting_down(count, "One value."):
            load_narrow(value, source, top)
            op(f"stm {out}!, {{{value}}}")


def dot() -> None:
    with kernel(DOT) as (out, row, vector, terms):
        left, offset, factor = STEP.called("left"), BLOCK.called("offset"), W.called("factor")
        hold(left, offset, factor, *FIELD)
        op("bl constants", f"mov {left}, #{N}")
        with counting_down(left, "One coefficient."):
            op(f"mov {LOW}, #0", f"mov {X}, #0", f"lsl {offset}, {terms}, #10")
            top = loop("One term.")
            op(f"subs {offset}, #{POLY_BYTES}", f"ldr {MULTIPLE}, [{row}, {offset}]")
            op(f"ldr {factor}, [{vector}, {offset}]", f"smlal {LOW}, {X}, {MULTIPLE}, {factor}")
            op(f"bne {top}")
            reduce()
            op(f"stm {out}!, {{{X}}}", f"add {row}, #4", f"add {vector}, #4")


def describe() -> None:
    for part in (shared, layer, forward, inverse, products, narrow_form, dot):
        part()


if __name__ == "__main__":
    generate(describe, only=Profile.SIZE)
