"""Transforms on 16-bit coefficients, two to a word, for any modulus up to about 2^14.

The two halves of a word share their twiddles, so n coefficients get log2(n) - 1 layers; a complete
transform has one more, within each word. Layers run in passes of up to three, on eight words in
registers. Bounds are tracked while the code is written, and words are reduced where they must be.

Multiplication is Plantard's. With the constant w / q to 32 bits, one 32x16 multiply gives the
fraction of x w / q, and one 16x16 multiply turns that into a residue. Both add the register
MODULUS, whose low half is q. That shifts the result by (q + 1) q / 2^16: the fractional part
rounds, and the top half of MODULUS takes back the integer part. It saves a register.

A centred ring spends that register on the addend 2^15 instead, and loads twiddles one at a time.
Its products are not shifted, so a large modulus needs fewer reductions.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from allocator import Role
from builder import group, hold, load, loop, op, step, table, until_equal

# Every register has a job. A kernel holds POINTER, its first argument, and Transform the others.
POINTER, TABLE = Role("p", "r0"), Role("twiddles", "r1")
MODULUS, SCRATCH = Role("modulus", "r2"), Role("scratch", "r3")
WORDS = [Role(f"x_{i}", f"r{4 + i}") for i in range(8)]
TWIDDLE, OTHER_TWIDDLE = Role("zeta", "r12"), Role("other_zeta", "lr")
HALF, END = OTHER_TWIDDLE.called("half"), SCRATCH.called("end")
# Words of the frame. A group's twiddles follow them.
TABLE_SLOT, END_SLOT, FIRST_TWIDDLE_SLOT = range(3)
INT16_MAX = 2**15 - 1


@dataclass(frozen=True)
class Ring:
    """Z_q[X] / (X^n + 1), where root has order n, or 2 n for a complete transform."""

    q: int
    n: int
    root: int
    complete: bool = False
    centred: bool = False

    def __post_init__(self) -> None:
        order = self.n << self.complete
        if pow(self.root, order // 2, self.q) != self.q - 1:
            raise ValueError(f"{self.root} does not have order {order} modulo {self.q}")
        # The fraction is off by -1.25 to 0.25 in its last place, which the product scales by q.
        if not 1.25 * self.q <= self.rounding % 2**16 < 2**16 - 0.25 * self.q:
            raise ValueError(f"products cannot be rounded modulo {self.q}")

    @property
    def layers(self) -> int:
        """The layers between whole words."""
        return self.n.bit_length() - 2

    @property
    def rounding(self) -> int:
        return 2**15 if self.centred else (self.q + 1) * self.q

    @property
    def modulus_word(self) -> int:
        return (self.q - (self.rounding >> 16 << 16)) % 2**32

    @property
    def product_bound(self) -> int:
        return (self.q + 1) // 2 + (self.rounding >> 16)

    def zeta(self, index: int) -> int:
        """The twiddle of block index - 2^layer in that layer."""
        return pow(self.root, int(f"{index:0{self.layers + self.complete}b}"[::-1], 2), self.q)

    def ratio(self, w: int) -> int:
        """w / q modulo 1, to 32 bits."""
        return ((w % self.q << 32) + self.q // 2) // self.q

    def load_modulus(self, role: str = MODULUS) -> None:
        note = "q" if self.centred else "q - 2^16 floor((q + 1) q / 2^16)"
        load(role, self.modulus_word, note)


def fraction(out: str, ratio: str, word: str, half: str, centred: bool) -> str:
    operands = f"{out}, {ratio}, {word}"
    return f"smulw{half} {operands}" if centred else f"smlaw{half} {operands}, {MODULUS}"


def residue(register: str, centred: bool) -> str:
    return f"smlabb {register}, {register}, {MODULUS}, {HALF if centred else MODULUS}"


def multiply(out: str, word: str, ratio: str, spare: str, centred: bool) -> None:
    """out = both halves of word times a constant. Clobbers word and spare; out may be either."""
    op(
        fraction(spare, ratio, word, "b", centred),
        fraction(word, ratio, word, "t", centred),
        residue(spare, centred),
        residue(word, centred),
        f"pkhtb {out}, {word}, {spare}, asr #16",
    )


def cooley_tukey(low: str, high: str, ratio: str, centred: bool = False) -> None:
    multiply(SCRATCH, high, ratio, SCRATCH, centred)
    op(f"usub16 {high}, {low}, {SCRATCH}", f"uadd16 {low}, {low}, {SCRATCH}")


def gentleman_sande(low: str, high: str, ratio: str, centred: bool = False) -> None:
    op(f"usub16 {SCRATCH}, {low}, {high}", f"uadd16 {low}, {low}, {high}")
    multiply(high, SCRATCH, ratio, high, centred)


def within_word(word: str, ratio: str, inverse: bool, centred: bool) -> None:
    """Either butterfly on the halves of one word. ratio is that of the negated twiddle."""
    if inverse:
        op(f"ssax {word}, {word}, {word}")
    op(
        fraction(SCRATCH, ratio, word, "t", centred),
        residue(SCRATCH, centred),
        f"pkhbt {word}, {word}, {SCRATCH}",
    )
    if not inverse:
        op(f"sasx {word}, {word}, {word}")


class Plan(NamedTuple):
    early: dict[int, list[int]]
    """The registers to reduce before each layer."""
    after: dict[int, int]
    """The largest size after each layer."""
    bounds: list[int]
    """The size of each register at the end."""


Frame = Callable[[int], str]
Prepare = Callable[[], None] | None


@dataclass(frozen=True)
class Pass:
    """Layers first to first + depth - 1. Each of its groups is a transform of its own."""

    ring: Ring
    first: int
    depth: int
    inverse: bool

    @property
    def span(self) -> int:
        """Words in a group."""
        return self.ring.n // 2 >> self.first

    @property
    def stride(self) -> int:
        """Words between the inputs of the closest butterflies."""
        return self.span >> self.depth

    @property
    def columns(self) -> int:
        """A pass of fewer than three layers fills the registers with neighbouring columns."""
        return len(WORDS) >> self.depth

    def offset(self, register: int) -> int:
        return 4 * (register // self.columns * self.stride + register % self.columns)

    @property
    def streams(self) -> bool:
        """Whether a group is one block, so that each twiddle is used just once."""
        return self.stride == self.columns

    def steps(self) -> Iterator[tuple[int, int, list[tuple[int, int]]]]:
        """Layer, block, and the pairs of registers that take that block's twiddle.

        In the layer within words, which follows the last pass's others, both are one register.
        """
        within = self.ring.complete and self.first + self.depth == self.ring.layers
        for layer in range(self.depth + within)[:: -1 if self.inverse else 1]:
            half = len(WORDS) >> layer + 1
            for block in range(1 << layer):
                lows = range(2 * half * block, 2 * half * block + half) if half else [block]
                yield layer, block, [(low, low + half) for low in lows]

    def twiddles(self) -> Iterator[int]:
        for root in range(1 << self.first, 2 << self.first):
            for layer, block, _ in self.steps():
                zeta = self.ring.zeta((root << layer) + block)
                zeta = -zeta if layer == self.depth else zeta
                yield self.ring.ratio(pow(zeta, -1, self.ring.q) if self.inverse else zeta)

    def plan(self, bound: int) -> Plan:
        """Follows the size of each register from inputs within bound."""
        bounds, product = [bound] * len(WORDS), self.ring.product_bound
        early: dict[int, list[int]] = {}
        after: dict[int, int] = {}
        for layer, _, pairs in self.steps():
            for low, high in pairs:
                while (
                    grown := bounds[low] + (bounds[high] if self.inverse else product)
                ) > INT16_MAX:
                    largest = high if self.inverse and bounds[high] > bounds[low] else low
                    if bounds[largest] <= product:
                        raise ValueError(f"even reduced words overflow modulo {self.ring.q}")
                    bounds[largest] = product
                    early.setdefault(layer, []).append(largest)
                bounds[high] = product if self.inverse else grown
                bounds[low] = grown
                after[layer] = max(after.get(layer, 0), grown)
        return Plan(early, after, bounds)

    def reduce(self, registers: Sequence[int], one: Role) -> None:
        if registers:
            step(f"Multiplying by 1 brings these to |x| <= {self.ring.product_bound}.")
            load(one, self.ring.ratio(1), "round(2^32 / q)")
        for i in registers:
            multiply(WORDS[i], WORDS[i], one, SCRATCH, self.ring.centred)

    def twiddle_registers(self) -> list[Role]:
        """For each step. One that serves just one step keeps its twiddle for the whole group."""
        count = len(list(self.steps()))
        if self.ring.centred:
            return [TWIDDLE] * count
        if self.streams or (self.inverse and count > 1):
            return [(TWIDDLE, OTHER_TWIDDLE)[i % 2] for i in range(count)]
        return [OTHER_TWIDDLE] + [TWIDDLE] * (count - 1)

    def block(self, plan: Plan, late: Sequence[int], frame: Frame, prepare: Prepare) -> None:
        """Eight words through all layers.

        A run of loads costs a cycle more unless a store ends it. So twiddles join the run of the
        words where they can, or come in pairs, or are followed by the stores of finished words.
        """
        steps, holders = list(self.steps()), self.twiddle_registers()
        butterfly = gentleman_sande if self.inverse else cooley_tukey
        waiting = [] if self.streams else self.in_frame()
        loaded: set[Role] = set()
        finished: list[int] = []
        stored: list[int] = []

        def reduced_before(i: int) -> Sequence[int]:
            layer, block, _ = steps[i]
            return plan.early.get(layer, ()) if block == 0 else ()

        def fetch(now: int) -> None:
            """As many twiddles as have a register, and no reduction to spoil it before use."""
            while waiting and holders[waiting[0]] not in loaded:
                i = waiting[0]
                if holders[i] == TWIDDLE and any(map(reduced_before, range(now + 1, i + 1))):
                    break
                loaded.add(holders[waiting.pop(0)])
                op(f"ldr.w {holders[i]}, {frame(FIRST_TWIDDLE_SLOT + i)}")

        def store(words: Sequence[int]) -> None:
            op(*(f"str.w {WORDS[i]}, [{POINTER}, #{self.offset(i)}]" for i in words))
            stored.extend(words)

        if self.streams:
            op(f"ldm.w {POINTER}, {group(WORDS)}")
        else:
            op(*(f"ldr.w {word}, [{POINTER}, #{self.offset(i)}]" for i, word in enumerate(WORDS)))
        if prepare:
            prepare()
        else:
            fetch(-1)
        for i, (layer, block, pairs) in enumerate(steps):
            self.reduce(reduced_before(i), TWIDDLE)
            if block == 0:
                inside = ", within words" * (layer == self.depth)
                step(f"Layer {self.first + layer}{inside}. After it, |x| <= {plan.after[layer]}.")
            if not self.streams:
                if i in waiting:
                    fetch(i)
                    store([each for each in finished if each not in (0, *late, *stored)])
            elif self.ring.centred or i == len(steps) - 1:
                op(f"ldr {TWIDDLE}, [{TABLE}], #4")
                holders[i] = TWIDDLE
            elif i % 2 == 0:  # A load from flash overlaps only with another.
                op(f"ldrd {TWIDDLE}, {OTHER_TWIDDLE}, [{TABLE}], #8")
            for low, high in pairs:
                if low == high:
                    within_word(WORDS[low], holders[i], self.inverse, self.ring.centred)
                else:
                    butterfly(WORDS[low], WORDS[high], holders[i], self.ring.centred)
                finished += [low, high] * (layer == steps[-1][0])
            loaded.discard(holders[i])
        self.reduce(late, TWIDDLE)
        step("Store, and move on.")
        if self.streams and self.first:
            op(f"ldr.w {END}, {frame(END_SLOT)}")
        store([i for i in range(1, len(WORDS)) if i not in stored])
        op(f"str {WORDS[0]}, [{POINTER}], #{4 * (self.span if self.streams else self.columns)}")

    def in_frame(self) -> list[int]:
        """The steps whose twiddles wait in the frame."""
        holders = self.twiddle_registers()
        kept = holders.count(OTHER_TWIDDLE) == 1 and holders[0] == OTHER_TWIDDLE
        return list(range(kept, len(holders)))

    def describe(self, plan: Plan, late: Sequence[int], frame: Frame, prepare: Prepare) -> None:
        """Leaves POINTER where it was, and TABLE after this pass's twiddles."""
        layers = ", ".join(str(self.first + layer) for layer in plan.after)
        groups = f"{1 << self.first} groups" if self.first else "one group"
        next_group = loop(f"A pass for layer {layers}: {groups} of {self.span} words.", "group")
        if self.streams:
            self.block(plan, late, frame, prepare)
        else:
            count, saved = len(list(self.steps())), self.in_frame()
            carriers = [WORDS[i] if i in saved else OTHER_TWIDDLE for i in range(count)]
            op(*(f"ldr.w {each}, [{TABLE}, #{4 * i}]" for i, each in enumerate(carriers)))
            op(f"add.w {TABLE}, {TABLE}, #{4 * count}", f"str.w {TABLE}, {frame(TABLE_SLOT)}")
            op(*(f"str.w {carriers[i]}, {frame(FIRST_TWIDDLE_SLOT + i)}" for i in saved))
            last = TABLE.called("columns_end")
            op(f"add.w {last}, {POINTER}, #{4 * self.stride}")
            purpose = f"Eight words a turn, in rows {self.stride} words apart."
            with until_equal(POINTER, last, purpose):
                self.block(plan, late, frame, prepare)
            op(f"add.w {POINTER}, {POINTER}, #{4 * (self.span - self.stride)}")
            op(f"ldr.w {TABLE}, {frame(TABLE_SLOT)}")
            if self.first:
                op(f"ldr.w {END}, {frame(END_SLOT)}")
        if self.first:
            op(f"cmp {POINTER}, {END}", f"bne {next_group}")


class Transform:
    """Passes of the given depths over the last layers, counted as the forward transform does.

    It works in place on the word-aligned polynomial at POINTER, and takes every other register and
    FRAME_BYTES of stack. The inverse does not divide by 2 a layer.
    """

    FRAME_BYTES = 4 * (FIRST_TWIDDLE_SLOT + 7)

    def __init__(self, name: str, ring: Ring, depths: Sequence[int], inverse: bool = False) -> None:
        self.name, self.ring, self.inverse = name, ring, inverse
        firsts = [ring.layers - sum(depths[i:]) for i in range(len(depths))]
        passes = [Pass(ring, *where, inverse) for where in zip(firsts, depths, strict=True)]
        if ring.complete and depths[-1] != 3:
            raise ValueError("the layer within words needs a last pass of three")
        self.passes = passes[::-1] if inverse else passes

    def describe_table(self) -> None:
        ring = self.ring
        formula = (
            f"round(2^32 w / {ring.q}) for w = {ring.root}^{'-' * self.inverse}"
            f"BitRev{ring.layers + ring.complete}(2^layer + block), by pass, group, layer and "
            f"block.{' Within words, w is negated.' * ring.complete}"
        )
        table(self.name, formula, (twiddle for each in self.passes for twiddle in each.twiddles()))

    def describe(
        self, bound: int, frame_at: int, prepare: Prepare = None, wanted: int = INT16_MAX
    ) -> int:
        """The code for inputs within bound. Returns the bound of the outputs, at most `wanted`.

        prepare may change WORDS, with SCRATCH and TWIDDLE, after each load of the first pass.
        """
        ring = self.ring

        def frame(slot: int) -> str:
            return f"[sp, #{frame_at + 4 * slot}]"

        hold(TABLE, MODULUS, SCRATCH, *WORDS, TWIDDLE, OTHER_TWIDDLE)
        butterfly = "(a + b, w (a - b))" if self.inverse else "(a + w b, a - w b)"
        step(
            f"A word holds two coefficients, with |x| <= {bound} at first. A butterfly takes "
            f"(a, b) to {butterfly}. Each product is Plantard's: smlaw or smulw by 2^32 w / q "
            "gives the fraction of x w / q, and smlabb by q turns that into a residue of size at "
            f"most {ring.product_bound}, in the top half."
        )
        load(TABLE, self.name)
        ring.load_modulus()
        if ring.centred:
            load(HALF, ring.rounding)
        op(f"add.w {END}, {POINTER}, #{2 * ring.n}", f"str.w {END}, {frame(END_SLOT)}")
        for this, following in zip(self.passes, [*self.passes[1:], None], strict=True):
            plan = this.plan(bound)
            most = INT16_MAX >> following.depth if following and this.inverse else INT16_MAX
            most = max(most if following else wanted, ring.product_bound)
            late = [i for i, each in enumerate(plan.bounds) if each > most]
            this.describe(plan, late, frame, prepare)
            if following:
                op(f"sub.w {POINTER}, {POINTER}, #{2 * ring.n}")
            bound = max(ring.product_bound if each > most else each for each in plan.bounds)
            prepare = None
        return bound
