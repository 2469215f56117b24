"""The loops of SHA-256, which together fit the STM32F4's cache. README.md has the design.

With 1 as its multiplier, umaal adds three words in one cycle. 16-bit instructions come in pairs,
so that no 32-bit one straddles a word after a load.

A loop that a glitch ends early would leave a hash that a forger can invert. So each has two exits
in a row, and one skipped instruction takes it past only one of them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from allocator import LOW, Role
from builder import group, label, loop, op, place, scope, step, take, take_array
from contract import Constant
from sha2_constants import initial_value, round_constants

ROUNDS = 64
K = round_constants(ROUNDS, 32)
INITIAL = initial_value()
TABLE = "pqm4_sha256_constants"
TURN = 8  # rounds, or words of the schedule, to a turn of their loop
LAST_TURN = Constant(
    "LAST_TURN", K[-1] & 0xFF000000, f"K[63]'s top byte; every other K[{TURN} i - 1] is less"
)
assert max(K[TURN - 1 : -1 : TURN]) < LAST_TURN
SECOND_EXIT = "in case a glitch has ended the loop"

# Three rotations each; and two rotations and a shift.
BIG_SIGMA0, BIG_SIGMA1 = (2, 13, 22), (6, 11, 25)
SIGMA0, SIGMA1 = (7, 18, 3), (17, 19, 10)


def small_sigma(result: Role, word: Role, distances: Sequence[int], note: str) -> None:
    *rotations, shift = distances
    op(f"lsr.w {result}, {word}, #{shift}", note=note)
    op(*(f"eor.w {result}, {result}, {word}, ror #{distance}" for distance in rotations))


def add_big_sigma(total: Role, word: Role, scratch: Role, distances: Sequence[int]) -> None:
    """The first rotation is factored out, and rides on the addition."""
    first, second, third = distances
    note = "+ Sigma0(a)" if distances == BIG_SIGMA0 else "+ Sigma1(e)"
    op(f"eor.w {scratch}, {word}, {word}, ror #{second - first}", note=note)
    op(f"eor.w {scratch}, {scratch}, {word}, ror #{third - first}")
    op(f"add.w {total}, {total}, {scratch}, ror #{first}")


def add_to_state(state: Role, variables: list[Role], old: list[Role]) -> None:
    step("Add the working variables to the state.")
    add_words(variables, state, old)
    op(f"stmdb {state}, {group(variables)}")


def add_words(totals: Sequence[Role], source: Role, scratch: Sequence[Role]) -> None:
    """Adds as many words from memory, and moves the pointer past them."""
    for first in range(0, len(totals), len(scratch)):
        words = scratch[: len(totals) - first]
        op(f"ldm {source}!, {group(words)}")
        op(*(f"add {total}, {word}" for total, word in zip(totals[first:], words, strict=False)))


class Schedule(NamedTuple):
    """Computes W[16] to W[63]. W[t] is at sp + start + stride t."""

    at: Role
    oldest: list[Role]
    window: list[Role]
    """W[t] is in window[t % 8], until W[t + 8] is due."""
    start: int
    stride: int

    @staticmethod
    def take(start: int, stride: int, newest: Sequence[Role] = ()) -> Schedule:
        """`newest` are released registers that still have W[9] and the words after it."""
        kept = [take(f"w_{i}", [word.register])[0] for i, word in enumerate(newest, 1)]
        [at], oldest = take("at", LOW), take_array("old", 2, LOW)
        first, *rest = take(" ".join(f"w_{i}" for i in (0, *range(1 + len(kept), TURN))))
        return Schedule(at, oldest, [first, *kept, *rest], start, stride)

    def address(self, t: int, base: str = "sp") -> str:
        return f"[{base}, #{self.start + self.stride * t}]"

    def run(self, one: Role, base: str = "sp") -> None:
        """W[9] to W[15] must be in the window already. In the place of sp, `at` may be the base."""
        at, oldest, window = self.at, self.oldest, self.window
        with scope():
            sigma, end = take("sigma end")
            op(*(f"ldr {oldest[t]}, {self.address(t, base)}" for t in range(2)))
            op(*[f"mov {at}, {base}"] * (base != at))
            op(f"add {end}, {base}, #{self.stride * (ROUNDS - 16)}")
            top = loop(
                "Eight words: W[t] = sigma0(W[t-15]) + sigma1(W[t-2]) + W[t-7] + W[t-16]. "
                "Each store follows a load, and is free there."
            )
            for t in range(16, 16 + TURN):
                word, back16 = window[t % TURN], oldest[t % 2]
                small_sigma(word, oldest[(t - 15) % 2], SIGMA0, "sigma0")
                small_sigma(sigma, window[(t - 2) % TURN], SIGMA1, "sigma1")
                op(f"umaal {word}, {sigma}, {window[(t - 7) % TURN]}, {one}")
                op(f"add {word}, {back16}", f"ldr {back16}, {self.address(t - 14, at)}")
                op(f"str.w {word}, {self.address(t, at)}")
            op(f"adds {at}, #{self.stride * TURN}", f"cmp {at}, {end}", f"bne.w {top}")
            op(f"bne.w {top}", note=SECOND_EXIT)


class Rounds(NamedTuple):
    """Rounds rename the working variables instead of moving them."""

    variables: list[Role]
    scratch: list[Role]
    one: Role

    def before(self, t: int) -> list[Role]:
        """a to h."""
        return [self.variables[(i - t) % 8] for i in range(8)]

    def add_two(self, total: Role, spent: Role, kept: Role, note: str) -> None:
        op(f"umaal {total}, {spent}, {kept}, {self.one}", note=note)

    def add_choice(self, t: int) -> None:
        *_, e, f, g, h = self.before(t)
        x, y = self.scratch[:2]
        op(f"and.w {x}, {e}, {f}", f"bic.w {y}, {g}, {e}")
        self.add_two(h, x, y, "+ Ch(e, f, g) = (e & f) + (~e & g)")

    def _begin_from_pairs(self, t: int, pairs: Role, test: bool) -> None:
        *_, g, h = self.before(t)
        k0, w0, k1, w1 = self.scratch
        op(f"ldm.w {pairs}!, {group(self.scratch)}")
        op(*[f"cmp.w {k1}, #{LAST_TURN}"] * test)
        self.add_two(h, k0, w0, "+ K + W")
        self.add_choice(t)
        self.add_two(g, k1, w1, "the second round's h + K + W")

    def _begin_from_arrays(self, t: int, constants: Role, words: Role, test: bool) -> None:
        """Three scratch registers are enough, if the halves of Ch join different additions."""
        *_, e, f, g, h = self.before(t)
        x, y, z = self.scratch
        op(f"ldm.w {words}!, {group([x, y])}", f"bic.w {z}, {g}, {e}")
        self.add_two(h, x, z, "+ W + (~e & g)")
        op(f"ldm.w {constants}!, {group([x, z])}")
        op(*[f"cmp.w {z}, #{LAST_TURN}"] * test)
        self.add_two(g, y, z, "the second round's h + K + W")
        op(f"and.w {z}, {e}, {f}")
        self.add_two(h, x, z, "+ K + (e & f)")

    def two(self, t: int, pointers: Sequence[Role], test: bool = False) -> None:
        """Rounds t and t + 1. One pointer runs through pairs of K and W, or two through each.

        Maj(a, b, c) is (a & b) + (c & (a ^ b)), and is symmetric, so the rounds share two terms.
        """
        a, b, c, d, e, _, g, h = self.before(t)
        x, both, either = self.scratch[:3]
        step(f"Two rounds. First a to h are {', '.join(each.name for each in self.before(t))}.")
        if len(pointers) == 1:
            self._begin_from_pairs(t, pointers[0], test)
        else:
            self._begin_from_arrays(t, pointers[0], pointers[1], test)
        add_big_sigma(h, e, x, BIG_SIGMA1)
        op(f"add {d}, {h}", note="the new e")
        self.add_choice(t + 1)
        add_big_sigma(g, d, x, BIG_SIGMA1)
        add_big_sigma(h, a, x, BIG_SIGMA0)
        op(f"and.w {both}, {a}, {b}", f"eor.w {either}, {a}, {b}", f"and.w {x}, {c}, {either}")
        self.add_two(h, x, both, "+ Maj(a, b, c): the new a")
        op(f"add {c}, {g}", note="the second round's new e")
        add_big_sigma(g, h, x, BIG_SIGMA0)
        op(f"and.w {x}, {h}, {either}")
        self.add_two(g, x, both, "+ Maj: the second round's new a")

    def repeat(self, top: str, pointer: Role, find_end: Callable[[Role], None]) -> None:
        """Closes the loop. The second exit does not rest on a constant that the loop has read."""
        end = self.scratch[0].called("end")
        op(f"blo.w {top}")
        find_end(end)
        op(f"cmp {pointer}, {end}", f"bne.w {top}", note=SECOND_EXIT)

    def run(
        self, pointers: Sequence[Role], find_end: Callable[[Role], None], first: int = 0
    ) -> None:
        """From that round, which is even, until the last pointer is at its end."""
        start = label("first_round")
        op(*[f"b.w {start}"] * bool(first))
        top = loop("Eight rounds. The last constant of a turn tells whether it is the last turn.")
        for t in range(0, TURN, 2):
            if t == first > 0:
                place(start)
            self.two(t, pointers, test=t == TURN - 2)
        self.repeat(top, pointers[-1], find_end)


def above_sp(offset: int) -> Callable[[Role], None]:
    return lambda end: op(f"add {end}, sp, #{offset}")
