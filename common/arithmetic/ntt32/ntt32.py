"""The contracts and the Cortex-M4 code of the transforms of ntt32.h, given the ring.

A pass takes four coefficients through two layers. That leaves enough registers for all twiddles
of a block, which is cheaper than three layers with twiddles fetched for every butterfly. An odd
layer is a pass of its own. Bounds are followed through the passes: sums are reduced where they must
be, and a ring that could still overflow is refused. The tests cover n = 256, 512 and 1024.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from allocator import Role
from builder import group, hold, kernel, load, loop, op, slot, step, table
from contract import Contract, Output, updates, within
from idioms import sum_and_difference

R = 2**32
# Every register has a job.
POINTER, MODULUS = Role("poly", "r0"), Role("q", "r1")
TABLE, SPARE = Role("twiddles", "r2"), Role("spare", "r3")
DATA = [Role(f"x_{i}", f"r{4 + i}") for i in range(4)]
_CONSTANTS = ("r8", "r9", "r10", "r11", "r12", "lr")
FORWARD_TWIDDLES = list(map(Role, ("w1", "ratio1", "w2", "ratio2", "w3", "ratio3"), _CONSTANTS))
*INVERSE_TWIDDLES, INVERSE = map(Role, ("w1", "w2", "w3", "w12", "w13", "q_inverse"), _CONSTANTS)
SCALE_RATIO = TABLE.called("scale_ratio")


@dataclass(frozen=True)
class Ring:
    """Z_q[X] / (X^n + 1), where root^n = -1."""

    q: int
    n: int
    root: int

    def __post_init__(self) -> None:
        if self.n not in (64, 128, 256, 512, 1024) or pow(self.root, self.n, self.q) != self.q - 1:
            raise ValueError("n must be a power of two from 64 to 1024, and root^n must be -1")

    @property
    def layers(self) -> int:
        return self.n.bit_length() - 1

    @property
    def transformed(self) -> int:
        """The largest size that the forward transform promises: (1 + 0.55 layers) q."""
        return self.q * (100 + 55 * self.layers) // 100

    def twiddle(self, index: int, power: int = 1) -> int:
        """Of block `index` in the tree whose root is 1, raised to a power."""
        return pow(self.root, power * int(f"{index:0{self.layers}b}"[::-1], 2), self.q)

    def centred(self, x: int) -> int:
        return (x + self.q // 2) % self.q - self.q // 2

    def ratio(self, w: int) -> int:
        """round(2^32 w / q)"""
        return (2 * R * w + self.q) // (2 * self.q)

    def passes(self) -> list[tuple[int, int]]:
        """The radix and the stride of each pass of the forward transform."""
        odd = [(2, self.n // 2)] * (self.layers % 2)
        return odd + [(4, 4**i) for i in reversed(range(self.layers // 2))]

    def blocks(self, radix: int, stride: int) -> range:
        """Their indices in the tree of twiddles."""
        count = self.n // (radix * stride)
        return range(count, 2 * count)

    def forward_contract(self, name: str, size: int | None = None) -> Contract:
        """For inputs of at most that size, or q."""
        result = Output(within(self.transformed), self.q)
        return Contract(
            f"void {name}(int32_t poly[{self.n}])",
            f"Coefficient i becomes the value at {self.root}^(2 j + 1) modulo {int(self.q)}, where "
            "j is i with its bits reversed.",
            {"poly": updates("int32_t", self.n, within(size or self.q), result)},
        )

    def inverse_contract(self, name: str, size: int | None = None) -> Contract:
        """For outputs of at most that size, or 0.75 q."""
        result = Output(within(size or 3 * self.q // 4), self.q)
        return Contract(
            f"void {name}(int32_t poly[{self.n}])",
            "The inverse transform, times 2^32 to undo one of Montgomery's reductions.",
            {"poly": updates("int32_t", self.n, within(8 * self.q), result)},
        )


@dataclass(frozen=True)
class Unrolling:
    """Groups in a turn of a loop."""

    in_block: int = 8
    """Within a block of more groups than this."""
    across_blocks: int = 4
    """Where a block has fewer groups than this."""


FOR_SPEED = Unrolling()

# One group's arithmetic, given its addresses and its place in its block. It stores all results but
# the last, which it leaves in SPARE.
Group = Callable[[Sequence[str], int], None]


class _Passes:
    """The loops of one transform. No register is free, so their ends wait in the frame."""

    def __init__(self, ring: Ring, unrolling: Unrolling) -> None:
        self.ring, self.unrolling = ring, unrolling
        self.outer, self.inner = slot(), slot()
        self.at = 0  # bytes from the polynomial to POINTER

    def _move_to(self, at: int) -> None:
        while back := min(self.at - at, 4096):
            op(f"{'sub.w' if back == 4096 else 'subw'} {POINTER}, {POINTER}, #{back}")
            self.at -= back

    @contextmanager
    def _loop(self, place: str, span: int, purpose: str) -> Iterator[None]:
        """Moves POINTER over span bytes. The body loads the end from its place into DATA[0]."""
        end = DATA[0].called("end")
        op(f"add.w {end}, {POINTER}, #{span}", f"str.w {end}, {place}")
        top = loop(purpose)
        yield
        op(f"cmp {POINTER}, {end}", f"bne {top}")

    def run(self, radix: int, stride: int, twiddles: Sequence[Role], group_of: Group) -> None:
        """A result waits for the next group's loads, since a store after a load is free."""
        size, block, unrolled = 4 * self.ring.n, radix * stride, self.unrolling.in_block
        load_end = f"ldr.w {DATA[0].called('end')}, "
        moves = "" if SCALE_RATIO in twiddles else "!"
        load_twiddles = f"ldm {TABLE}{moves}, {group(twiddles)}"

        def turn(groups: list[tuple[int, int]], whole_blocks: bool) -> str:
            """Returns the address of the result that still waits."""
            waiting = ""
            for first, place in groups:
                offsets = [4 * (first + i * stride) - self.at for i in range(radix)]
                addresses = [f"[{POINTER}, #{offset}]" for offset in offsets]
                if place == 0 and whole_blocks:
                    op(load_twiddles)
                op(*(f"ldr.w {DATA[i]}, {address}" for i, address in enumerate(addresses)))
                if waiting:
                    op(f"str.w {SPARE}, {waiting}", note="of the group before")
                group_of(addresses, place)
                waiting = addresses[-1]
            return waiting

        if stride <= unrolled:
            self._move_to(-4)
            blocks = max(self.unrolling.across_blocks // stride, 1)
            groups = [(b * block + i, i) for b in range(blocks) for i in range(stride)]
            purpose = f"{len(groups)} groups a turn. poly lags a word, so the last store moves it."
            with self._loop(self.outer, size, purpose):
                last = turn(groups, whole_blocks=True)
                op(load_end + self.outer, f"str {SPARE}, {last}!")
            self.at += size
            return

        def one_block() -> None:
            op(load_twiddles)
            with self._loop(self.inner, 4 * stride, f"{unrolled} groups a turn."):
                last = turn([(i, i) for i in range(unrolled)], whole_blocks=False)
                op(load_end + self.inner, f"str.w {SPARE}, {last}")
                op(f"add.w {POINTER}, {POINTER}, #{4 * unrolled}")

        self._move_to(0)
        if block == self.ring.n:
            one_block()
            self.at += 4 * stride
            return
        with self._loop(self.outer, size, f"A block of {block} coefficients a turn."):
            one_block()
            op(f"add.w {POINTER}, {POINTER}, #{4 * (block - stride)}", load_end + self.outer)
        self.at += size


def _heading(radix: int, stride: int, size: int, q: int) -> str:
    layers = "Two layers" if radix == 4 else "One layer"
    return (
        f"{layers}, on groups of {radix} coefficients that lie {stride} apart. "
        f"After that, |x| <= {size}, which is {size / q:.2f} q."
    )


def _add_product(a: str, b: str, twiddle: int) -> None:
    """b = a + w b, by Barrett's method with w and round(2^32 w / q)."""
    w, ratio = FORWARD_TWIDDLES[2 * twiddle : 2 * twiddle + 2]
    op(f"smmulr {SPARE}, {b}, {ratio}", f"mla {b}, {b}, {w}, {a}")
    op(f"mls {b}, {SPARE}, {MODULUS}, {b}")


def _forward_group(small: bool) -> Group:
    """With small inputs, the first layer of two needs no reduction and takes two instructions."""
    a, b, c, d = DATA

    def butterflies(addresses: Sequence[str], _: int) -> None:
        if len(addresses) == 4:
            for low, high in ((a, c), (b, d)):
                if small:
                    op(f"mla {high}, {high}, {FORWARD_TWIDDLES[0]}, {low}", note="small enough")
                else:
                    _add_product(low, high, 0)
                op(f"rsb {low}, {high}, {low}, lsl #1")
            _add_product(c, d, 1)
            op(f"str.w {d}, {addresses[0]}", f"rsb {c}, {d}, {c}, lsl #1")
            op(f"str.w {c}, {addresses[1]}")
        _add_product(a, b, len(addresses) - 2)
        op(f"str.w {b}, {addresses[-2]}", f"rsb {SPARE}, {b}, {a}, lsl #1")

    return butterflies


def forward(contract: Contract, ring: Ring, unrolling: Unrolling = FOR_SPEED) -> None:
    size, q = contract.size_in("poly"), ring.q
    words: list[int] = []
    with kernel(contract):
        hold(MODULUS, TABLE, SPARE, *DATA, *FORWARD_TWIDDLES)
        passes = _Passes(ring, unrolling)
        step(
            "A butterfly is four instructions, and its operands swap registers. By Barrett's "
            "method, a + w b is that less q round(b ratio / 2^32). Then a - w b is 2 a - (a + w b)."
        )
        load(MODULUS, q)
        load(TABLE, f"{contract.name}_twiddles")
        for radix, stride in ring.passes():
            unreduced = size * (1 + abs(ring.centred(ring.twiddle(1))))
            small = radix * stride == ring.n and radix == 4 and unreduced <= 1.5 * q
            for layer in range(radix // 2):
                product = q // 2 + size * q // (2 * R) + 2
                size = unreduced if small and layer == 0 else size + product
            if size >= R // 2:
                raise ValueError("the modulus is too large for the forward transform")
            for block in ring.blocks(radix, stride):
                for index in (block, 2 * block, 2 * block + 1)[: radix - 1]:
                    w = ring.centred(ring.twiddle(index))
                    words += [w, ring.ratio(w)]
            step(_heading(radix, stride, size, q))
            passes.run(radix, stride, FORWARD_TWIDDLES[: 2 * radix - 2], _forward_group(small))
    contract.check_out("poly", size)
    formula = (
        f"For each block k of each pass, and i = k, or for two layers i = k, 2 k, 2 k + 1: "
        f"w = {ring.root}^BitRev{ring.layers}(i) mod q, centred, and round(2^32 w / q)."
    )
    table(f"{contract.name}_twiddles", formula, words)


def _montgomery(out: str, low: str, scratch: str, *terms: tuple[str, str]) -> None:
    """out = the sum of the products, over 2^32."""
    for i, (x, y) in enumerate(terms):
        op(f"{'smlal' if i else 'smull'} {low}, {out}, {x}, {y}")
    op(f"mul {scratch}, {low}, {INVERSE}", f"smlal {low}, {out}, {scratch}, {MODULUS}")


def _scale(ring: Ring, a: str) -> None:
    """a = 2^32 a / n by Barrett's method, which needs one free register to Montgomery's two.

    The centred factor is w = 2^shift - k q. So a w - t q is (a << shift) - (t + k a) q, and only
    the ratio of w needs a register.
    """
    shift = 32 - ring.layers
    k = (2**shift - ring.centred(2**shift)) // ring.q
    if k & (k - 1):
        raise ValueError("2^32 / n is not near a power of two times q")
    note = f"times 2^32 / n = 2^{shift}"
    if k == 1:
        op(f"smmlar {SPARE}, {a}, {SCALE_RATIO}, {a}", note=note)
    else:
        op(f"smmulr {SPARE}, {a}, {SCALE_RATIO}", note=note)
    if k > 1:
        op(f"add.w {SPARE}, {SPARE}, {a}, lsl #{k.bit_length() - 1}")
    op(f"lsl.w {a}, {a}, #{shift}", f"mls {a}, {SPARE}, {MODULUS}, {a}")


def _inverse_group(ring: Ring, reduced: Container[int], last: bool) -> Group:
    """17 instructions for four butterflies. The last pass also scales."""
    a, b, c, d = DATA
    w1, w2, w3, w12, w13 = INVERSE_TWIDDLES

    def butterflies(addresses: Sequence[str], place: int) -> None:
        sum_and_difference(a, b)
        if len(addresses) == 2:
            _scale(ring, a)
            op(f"str.w {a}, {addresses[0]}")
            _montgomery(SPARE, c, d, (b, w1))
            return
        sum_and_difference(c, d)
        sum_and_difference(a, c)
        if last:
            _scale(ring, a)
        elif place in reduced:
            load(SPARE, ring.ratio(1), "round(2^32 / q), to reduce this sum")
            op(f"smmulr {SPARE}, {a}, {SPARE}", f"mls {a}, {SPARE}, {MODULUS}, {a}")
        op(f"str.w {a}, {addresses[0]}")
        _montgomery(c, SPARE, a, (c, w1))
        op(f"str.w {c}, {addresses[2]}")
        _montgomery(c, SPARE, a, (b, w2), (d, w3))
        op(f"str.w {c}, {addresses[1]}")
        _montgomery(SPARE, c, a, (b, w12), (d, w13))

    return butterflies


def _plan_inverse(ring: Ring, size: int, unrolled: int) -> list[tuple[set[int], int]]:
    """For each pass, the places whose plain sum the next would overflow, and the outputs' bound.

    Sizes repeat from block to block, so one block stands for all.
    """

    def reduced(size: int) -> int:
        """After a product by either method, or a sum of products of that total size."""
        return ring.q // 2 + size * ring.q // (2 * R) + 2

    radices = [radix for radix, _ in reversed(ring.passes())]
    sizes, plan = [size], []
    for radix, following in zip(radices, [*radices[1:], 0], strict=True):
        sums = [radix * size for size in sizes]
        if max(sums) >= R // 2:
            raise ValueError("the modulus is too large for the inverse transform")
        places = {i % unrolled for i, size in enumerate(sums) if following * size >= R // 2}
        plain = [reduced(x) if i % unrolled in places else x for i, x in enumerate(sums)]
        sizes = plain + [reduced(size) for size in sums] * (radix - 1)
        plan.append((places, max(sizes) if following else reduced(max(sums))))
    return plan


def inverse(contract: Contract, ring: Ring, unrolling: Unrolling = FOR_SPEED) -> None:
    plan = _plan_inverse(ring, contract.size_in("poly"), unrolling.in_block)
    words: list[int] = []
    with kernel(contract):
        hold(MODULUS, TABLE, SPARE, *DATA, *INVERSE_TWIDDLES, INVERSE)
        passes = _Passes(ring, unrolling)
        step(
            "Two layers take (a, b, c, d) to a + b + c + d, w2 (a - b) + w3 (c - d), "
            "w1 (a + b - c - d) and w12 (a - b) + w13 (c - d). Each sum of products is reduced "
            "once, by Montgomery's method."
        )
        load(MODULUS, ring.q)
        load(TABLE, f"{contract.name}_twiddles")
        load(INVERSE, -pow(ring.q, -1, R) % R, "-1 / q mod 2^32")
        for (radix, stride), (reduced, size) in zip(reversed(ring.passes()), plan, strict=True):
            last = radix * stride == ring.n
            scale = ring.centred(R // ring.n) if last else 1
            twiddles = INVERSE_TWIDDLES[: 5 if radix == 4 else 1]
            words += [ring.ratio(scale)] * last
            for block in ring.blocks(radix, stride):
                w1, w2, w3 = (ring.twiddle(i, -1) for i in (block, 2 * block, 2 * block + 1))
                factors = (w1, w2, w3, w1 * w2, -w1 * w3)[: len(twiddles)]
                words += [ring.centred(R * scale * factor) for factor in factors]
            step(_heading(radix, stride, size, ring.q))
            loaded = [SCALE_RATIO] * last + twiddles
            passes.run(radix, stride, loaded, _inverse_group(ring, reduced, last))
    contract.check_out("poly", plan[-1][1])
    formula = (
        f"For each block k of each pass: w1, and for two layers w2, w3, w1 w2 and -w1 w3, where "
        f"w1, w2, w3 = {ring.root}^-BitRev{ring.layers}(i) for i = k, 2 k, 2 k + 1. All are times "
        "2^32 mod q, and centred. Those of the last pass are also times s = 2^32 / n mod q, and "
        "come after round(2^32 s / q)."
    )
    table(f"{contract.name}_twiddles", formula, words)
