"""Arithmetic modulo q = 12289 on two coefficients to a word, by Plantard's method.

Verification has 12 KB of flash with Keccak. So a transform is short loops of two layers each,
and one table of 1 KB serves both degrees and both directions:

  - Entry k is w' = -2^32 w mod q for the twiddle w of block k, in the tree whose root is 1. Then
    w' / q mod 2^32 is the ratio 2^32 w / q.
  - The inverse of a twiddle is minus that of the mirror block of its layer. So the inverse
    transform reads each layer backwards, and exchanges its subtractions.
  - Block 512 + k has 7 times the twiddle of block k. Only the layer within words has those.

A product has size at most q / 2, and 16 bits hold five times that. Sizes below are in that unit.
"""

from allocator import Role
from builder import (
    compact,
    generate,
    hold,
    holding,
    kernel,
    label,
    load,
    loop,
    move,
    op,
    place,
    slot,
    step,
    table,
    take,
    until_equal,
)
from contract import Contract
from fndsa_contracts import (
    INVERSE_NTT,
    LAST_LAYER,
    MULTIPLY,
    MULTIPLY_MIXED,
    MULTIPLY_PAIRS,
    NTT,
    ONE,
    PSI,
    Q_INVERSE,
    SCALE,
    UNDO_LAST_LAYER,
    Q,
    R,
    ratio,
    twiddles,
)
from ntt16 import HALF, MODULUS, POINTER, SCRATCH, multiply

TABLE = "pqm4_fndsa_twiddles"
# Every register has a job.
X = [Role(f"x_{i}", f"r{4 + i}") for i in range(4)]
ZETAS = [Role("zeta", "r8"), Role("zeta_0", "r9"), Role("zeta_1", "r10")]
MINUS_Q, BLOCK, Q_INVERSE_NOW = (
    Role("minus_q", "r11"),
    Role("block", "r1"),
    Role("q_inverse", "r12"),
)


class Transform:
    """The layers between words. The forward ones work with negated twiddles."""

    def __init__(self, inverse: bool) -> None:
        self.inverse, self.sign = inverse, 1 if inverse else -1
        self.start, self.size, self.end, self.table = (slot() for _ in range(4))
        hold(MODULUS, SCRATCH, HALF, MINUS_Q, Q_INVERSE_NOW, *X, *ZETAS)
        size = X[0].called("bytes")
        load(SCRATCH.called("table"), TABLE)
        op(f"str {SCRATCH.called('table')}, {self.table}")
        op(
            f"movs {size}, #2",
            f"lsl {size}, {size}, {BLOCK.called('logn')}",
            f"str {size}, {self.size}",
        )
        op(
            f"add {size}, {size}, {POINTER}",
            f"str {size}, {self.end}",
            f"str {POINTER}, {self.start}",
        )
        load(MODULUS, Q * 0x10001, "q in both halves")
        load(HALF, 2**15)
        op(f"rsb {MINUS_Q}, {MODULUS}, #0x10000")

    def fetch(self) -> None:
        """The twiddles of a block and of its halves, which the inverse takes backwards."""
        at, halves = ZETAS[0].called("table"), SCRATCH.called("halves")
        first, second = ZETAS[1:][:: -self.sign]
        op(f"ldr {halves}, [{at}, {BLOCK}, lsl #2]", f"ldrsh {ZETAS[0]}, [{at}, {BLOCK}, lsl #1]")
        op(f"sxth {first}, {halves}", f"asr {second}, {halves}, #16")
        op(*(f"mul {zeta}, {zeta}, {Q_INVERSE_NOW}" for zeta in ZETAS))

    def load_table(self) -> None:
        op(f"ldr {ZETAS[0].called('table')}, {self.table}")

    def butterfly(self, low: Role, high: Role, zeta: Role) -> None:
        if self.inverse:
            op(f"usub16 {SCRATCH}, {high}, {low}", f"uadd16 {low}, {low}, {high}")
            multiply(high, SCRATCH, zeta, high, True)
        else:
            multiply(SCRATCH, high, zeta, SCRATCH, True)
            op(f"uadd16 {high}, {low}, {SCRATCH}", f"usub16 {low}, {low}, {SCRATCH}")

    def reduce(self, *words: Role) -> None:
        """From size 4 to size 2: each half moves q against its sign."""
        for word in words:
            op(f"sadd16 {SCRATCH}, {word}, {word}", f"sel {SCRATCH}, {MINUS_Q}, {MODULUS}")
            op(f"uadd16 {word}, {word}, {SCRATCH}")

    def two_layers(self, lowest: bool = False) -> None:
        outer = [(X[0], X[2], ZETAS[0]), (X[1], X[3], ZETAS[0])]
        inner = [(X[0], X[1], ZETAS[1]), (X[2], X[3], ZETAS[2])]
        if self.inverse and lowest:
            step("Sizes are at most 1 before, and 2 after. One of the sums would be 4.")
        elif self.inverse:
            step("Sizes are at most 2, before and after. Three of the sums would be 4.")
        else:
            step("Sizes are at most 4, before and after. One word meets no twiddle.")
            self.reduce(X[0])
        for each in inner if self.inverse else outer:
            self.butterfly(*each)
        self.reduce(*[X[0], X[2]] * (self.inverse and not lowest))
        for each in outer if self.inverse else inner:
            self.butterfly(*each)
        self.reduce(*[X[0]] * self.inverse)

    def odd_layer(self) -> None:
        """Between the halves of a polynomial of 1024 coefficients."""
        past, end = label("even"), X[2].called("end")
        op(f"ldr {end}, {self.size}", f"lsrs {end}, {end}, #11", f"beq {past}")
        load(ZETAS[0], ratio(self.sign * twiddles(PSI, Q)[1]), "the twiddle of block 1")
        op(f"ldr {POINTER}, {self.start}", f"add {end}, {POINTER}, #1024")
        with until_equal(POINTER, end, "The outermost layer for n = 1024."), compact(False):
            op(f"ldr.w {X[0]}, [{POINTER}]", f"ldr {X[1]}, [{POINTER}, #1024]")
            self.butterfly(X[0], X[1], ZETAS[0])
            op(f"str {X[1]}, [{POINTER}, #1024]", f"str {X[0]}, [{POINTER}], #4")
        place(past)

    def upper_pass(self, stride: int) -> None:
        """On words that are so many bytes apart. Its first block is the number of its blocks."""
        last, end = Q_INVERSE_NOW.called("last"), SCRATCH.called("end")
        op(f"ldr {POINTER}, {self.start}", f"ldr {BLOCK}, {self.size}")
        op(f"lsr {BLOCK}, {BLOCK}, #{stride.bit_length() + 1 - self.inverse}")
        next_block = loop(f"Two layers, on words that are {stride // 4} apart.", "block", 0)
        self.load_table()
        op(*[f"sub {BLOCK}, {BLOCK}, #1"] * self.inverse)
        load(Q_INVERSE_NOW, self.sign * Q_INVERSE % R)
        self.fetch()
        op(*[f"add {BLOCK}, {BLOCK}, #1"] * (not self.inverse))
        op(f"add {last}, {POINTER}, #{stride}")
        with until_equal(POINTER, last, "Four words."), compact(False):
            op(*(f"ldr.w {word}, [{POINTER}, #{stride * i}]" for i, word in enumerate(X)))
            self.two_layers()
            op(*(f"str.w {X[i]}, [{POINTER}, #{stride * i}]" for i in (1, 2, 3)))
            op(f"str {X[0]}, [{POINTER}], #4")
        op(f"ldr {end}, {self.end}", f"add {POINTER}, {POINTER}, #{3 * stride}")
        op(f"cmp {POINTER}, {end}", f"bne {next_block}")

    def upper_passes(self) -> None:
        for stride in (256, 64, 16)[:: -self.sign]:
            self.upper_pass(stride)

    def lowest_pass(self) -> None:
        """Two layers on four neighbouring words."""
        size, end = X[0].called("bytes"), SCRATCH.called("end")
        load(Q_INVERSE_NOW, self.sign * Q_INVERSE % R)
        op(f"ldr {POINTER}, {self.start}", f"ldr {size}, {self.size}")
        op(f"lsrs {BLOCK}, {size}, #{4 - self.inverse}", *[f"subs {BLOCK}, #1"] * self.inverse)
        next_block = loop("Eight coefficients.", "block")
        with compact(False):
            self.load_table()
            move("ldr", POINTER, 0, X)
            self.fetch()
            self.two_layers(lowest=True)
            op(f"{'sub' if self.inverse else 'add'}.w {BLOCK}, {BLOCK}, #1")
        op(f"ldr {end}, {self.end}", *(f"str {X[i]}, [{POINTER}, #{4 * i}]" for i in (1, 2, 3)))
        op(f"str {X[0]}, [{POINTER}], #16", f"cmp {POINTER}, {end}", f"bne {next_block}")


def transform(contract: Contract, inverse: bool) -> None:
    with kernel(contract), compact():
        t = Transform(inverse)
        for part in (t.odd_layer, t.upper_passes, t.lowest_pass)[:: -1 if inverse else 1]:
            part()


def pointwise(contract: Contract) -> None:
    with kernel(contract) as arguments:
        scaling = contract is SCALE
        a, logn, factor = arguments if scaling else [arguments[i] for i in (0, 2, 1)]
        modulus, half, end = holding("q", Q), holding("half", 2**15), logn.called("end")
        x, y, [low] = take("x_0 x_1"), take("y_0 y_1"), take("low")
        q_inverse = factor if scaling else holding("q_inverse", Q_INVERSE)
        op(f"movs {low}, #2", f"lsl {end}, {low}, {logn}", f"add {end}, {a}")
        with until_equal(a, end, "The top half of a fraction of q, times q, is the residue."):
            op(*(f"ldr.w {x[i]}, [{a}, #{4 * i}]" for i in range(2)))
            op(*(f"ldr {word}, [{factor}], #4" for word in y if not scaling))
            for one, other in zip(x, y, strict=True):
                if scaling:
                    op(f"smulwb {low}, {factor}, {one}", f"smulwt {one}, {factor}, {one}")
                else:
                    op(f"smulbb {low}, {one}, {other}", f"smultt {one}, {one}, {other}")
                    op(*(f"mul {t}, {t}, {q_inverse}" for t in (low, one)))
                halves = "bb" if scaling else "tb"
                op(*(f"smla{halves} {t}, {t}, {modulus}, {half}" for t in (low, one)))
                op(f"pkhtb {one}, {one}, {low}, asr #16")
            op(f"str.w {x[1]}, [{a}, #4]", f"str {x[0]}, [{a}], #8")


class LastLayer:
    """The layer within words, on two at a time. Its twiddles are the table's last n / 2."""

    def __init__(self, logn: Role, start: Role, sign: int) -> None:
        self.x, (self.low, self.zetas) = take("x_0 x_1"), take("low zetas")
        self.modulus, self.factor = holding("q", Q), holding("factor", sign * Q_INVERSE % R)
        self.behind, self.end = holding("behind", f"{TABLE} + 1024"), logn.called("end")
        factor, low = self.factor, self.low
        op(f"cmp {logn}, #10", "it eq", f"rsbeq {factor}, {factor}, {factor}, lsl #3")
        op(
            f"movs {low}, #1",
            f"lsl {low}, {low}, {logn}",
            f"add {self.end}, {start}, {low}, lsl #1",
        )
        if sign < 0:
            [self.ahead] = take("ahead")
            op(f"sub {self.ahead}, {self.behind}, {low}")

    def twist(self, out: Role, word: Role, halves: str) -> None:
        """out = a half of the word times the twiddle in a half of zetas."""
        op(f"smul{halves} {out}, {word}, {self.zetas}", f"mul {out}, {out}, {self.factor}")
        op(f"smmulr {out}, {out}, {self.modulus}")

    def load_and_split(self, p: Role) -> None:
        move("ldr", p, 0, self.x)
        op(f"ldr {self.zetas}, [{self.ahead}], #4")
        for word, half in zip(self.x, "bt", strict=True):
            self.twist(self.low, word, f"t{half}")
            op(f"pkhbt {word}, {word}, {self.low}, lsl #16", f"sasx {word}, {word}, {word}")

    def load_mirrored(self) -> None:
        op(f"ldr {self.zetas}, [{self.behind}, #-4]!")

    def store(self, p: Role) -> None:
        op(f"str.w {self.x[1]}, [{p}, #4]", f"str {self.x[0]}, [{p}], #8")


def last_layer(contract: Contract) -> None:
    with kernel(contract) as (p, logn):
        layer = LastLayer(logn, p, -1 if contract is LAST_LAYER else 1)
        low = layer.low
        if contract is LAST_LAYER:
            with until_equal(p, layer.end, "Two pairs."):
                layer.load_and_split(p)
                layer.store(p)
            return
        one = holding("one", ONE)
        with until_equal(p, layer.end, "Two pairs. The sums are reduced too."):
            move("ldr", p, 0, layer.x)
            layer.load_mirrored()
            for word, half in zip(layer.x, "tb", strict=True):
                op(f"ssax {word}, {word}, {word}", f"sxth.w {low}, {word}")
                op(f"mul {low}, {low}, {one}", f"smmulr {low}, {low}, {layer.modulus}")
                layer.twist(word, word, f"t{half}")
                op(f"pkhbt {word}, {low}, {word}, lsl #16")
            layer.store(p)


def multiply_mixed() -> None:
    with kernel(MULTIPLY_MIXED) as (a, b, logn):
        layer = LastLayer(logn, a, -1)
        y, low, q_inverse = take("y_0 y_1"), layer.low, holding("q_inverse", Q_INVERSE)
        with until_equal(a, layer.end, "The sum and difference of two products are reduced once."):
            layer.load_and_split(a)
            op(f"ldr.w {y[1]}, [{b}, #4]", f"ldr {y[0]}, [{b}], #8")
            layer.load_mirrored()
            for word, other, half in zip(layer.x, y, "tb", strict=True):
                op(f"smuad {low}, {word}, {other}", f"smusd {word}, {word}, {other}")
                for t in (low, word):
                    op(f"mul {t}, {t}, {q_inverse}", f"smmulr {t}, {t}, {layer.modulus}")
                layer.twist(word, word, f"b{half}")
                op(f"pkhbt {word}, {low}, {word}, lsl #16")
            layer.store(a)


def multiply_pairs() -> None:
    """Two neighbouring pairs have x^2 = w and -w, where w is the twiddle that split them."""
    with kernel(MULTIPLY_PAIRS) as (a, b, logn):
        x, y, (low, zeta, at) = take("x_0 x_1"), take("y_0 y_1"), take("low zeta at")
        modulus, half, end = holding("q", Q), holding("half", 2**15), logn.called("end")
        q_inverse = holding("q_inverse", Q_INVERSE)
        load(at, TABLE)
        op(f"movs {low}, #2", f"lsls {end}, {low}, {logn}", f"add {at}, {at}, {end}, lsr #2")
        op(f"add {end}, {a}")
        with until_equal(a, end, "Each sum of two products is reduced once."):
            op(*(f"ldr.w {x[i]}, [{a}, #{4 * i}]" for i in range(2)))
            op(f"ldr.w {y[1]}, [{b}, #4]", f"ldr {y[0]}, [{b}], #8", f"ldrsh {zeta}, [{at}], #2")
            op(f"mul {zeta}, {zeta}, {q_inverse}")
            for one, other, dual in zip(x, y, ("smuad", "smusd"), strict=True):
                op(f"smulwt {low}, {zeta}, {other}", f"smlabb {low}, {low}, {modulus}, {half}")
                op(f"pkhbt {low}, {other}, {low}", f"{dual} {low}, {one}, {low}")
                op(f"smuadx {one}, {one}, {other}")
                op(*(f"mul {t}, {t}, {q_inverse}" for t in (low, one)))
                op(*(f"smlatb {t}, {t}, {modulus}, {half}" for t in (low, one)))
                op(f"pkhtb {one}, {one}, {low}, asr #16")
            op(f"str.w {x[1]}, [{a}, #4]", f"str {x[0]}, [{a}], #8")


def describe() -> None:
    transform(NTT, inverse=False)
    transform(INVERSE_NTT, inverse=True)
    last_layer(LAST_LAYER)
    last_layer(UNDO_LAST_LAYER)
    pointwise(MULTIPLY)
    pointwise(SCALE)
    multiply_pairs()
    multiply_mixed()
    centred = ((-R * w + Q // 2) % Q - Q // 2 for w in twiddles(PSI, Q)[:512])
    table(TABLE, "-2^32 7^BitRev10(k) mod q, centred, for k < 512.", centred, size=2)


if __name__ == "__main__":
    generate(describe)
