"""The parts of a hash chain on one block of SHA-256, for SLH-DSA and LMS. A step fits the cache.

Words 0 to 4 of the block are fixed, the value starts within word 5, after the position, and the
rest is padding. So six rounds are shared, and a step rewrites only the value's words.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from allocator import HIGH, LOW, Role
from builder import directive, group, load, op, step, take, take_array, until_equal
from sha256_code import ROUNDS, TABLE, TURN, Rounds, Schedule

VALUE_WORD = 5
SHARED_ROUNDS = 6


def join(result: Role, upper: Role, lower: Role, shift: int = 16) -> None:
    """result = the 32 bits of upper || lower that begin shift bits in."""
    op(f"lsl.w {result}, {upper}, #{shift}")
    op(f"orr.w {result}, {result}, {lower}, lsr #{32 - shift}")


class Pairs(NamedTuple):
    """K[t] and W[t] side by side, from this register on. In flash, K overflows the data cache."""

    base: str = "sp"

    def constant(self, t: int) -> str:
        return f"[{self.base}, #{8 * t}]"

    def word(self, t: int) -> str:
        return f"[{self.base}, #{8 * t + 4}]"

    def copy_constants(self) -> None:
        source, target, end = take("source target end", LOW)
        words = take_array("k", TURN)
        load(source, TABLE)
        op(f"mov {target}, {self.base}", f"add {end}, {self.base}, #{8 * ROUNDS}")
        with until_equal(target, end, "Copy eight constants."):
            op(f"ldm.w {source}!, {group(words)}")
            op(*(f"str.w {word}, [{target}, #{8 * i}]" for i, word in enumerate(words)))
            op(f"add.w {target}, {target}, #{8 * TURN}")

    def place_value(self, value: list[Role], word5: Role, shift: int) -> None:
        """word5 comes with the last position above its low `shift` bits, where the value starts."""
        op(f"add.w {word5}, {word5}, #{1 << shift:#x}")
        if shift == 16:
            op(f"pkhtb {word5}, {word5}, {value[0]}, asr #16")
        else:
            op(f"bic.w {word5}, {word5}, #{(1 << shift) - 1:#x}")
            op(f"orr.w {word5}, {word5}, {value[0]}, lsr #{32 - shift}")
        for word, following in pairwise(value):
            join(word, word, following, shift)
        op(f"lsl.w {value[-1]}, {value[-1]}, #{shift}")
        padding = f"orr.w {value[-1]}, {value[-1]}, #{1 << shift - 1:#x}"
        op(padding, note="the first bit of the padding")
        op(*(f"str {word}, {self.word(t)}" for t, word in enumerate([word5, *value], VALUE_WORD)))

    def read_words(self, words: Sequence[Role], first: int, source: Role) -> None:
        step("Eight big-endian words of the block.")
        op(f"ldm.w {source}!, {group(words)}", *(f"rev.w {word}, {word}" for word in words))
        op(*(f"str.w {word}, {self.word(t)}" for t, word in enumerate(words, first)))

    def expand(self, one: Role, unread: Role | None = None, value: Sequence[Role] = ()) -> Role:
        """Computes the schedule in all other registers. Returns one that points to pair 48.

        With `unread`, words 8 to 15 are still bytes at that address.
        `value` is as place_value left it.
        """
        newest = value[TURN - VALUE_WORD :]
        schedule = Schedule.take(4, 8, newest)
        pairs = self if self.base == "sp" else Pairs(schedule.at)
        op(*[f"mov {schedule.at}, {self.base}"] * (pairs != self))
        if unread:
            pairs.read_words(schedule.window, TURN, unread)
        else:
            step("The newest words of the block are the schedule's window.")
            for t in range(9 + len(newest), 16):
                op(f"ldr {schedule.window[t % TURN]}, {pairs.word(t)}")
        schedule.run(one, pairs.base)
        return schedule.at


def take_rounds(one: Role) -> tuple[Rounds, Role]:
    """Every register that is left, and among them the one that runs through the pairs."""
    scratch, variables = take_array("x", 4, LOW), take_array("v", 8, (*LOW, *HIGH[1:]))
    [pairs] = take("pairs")
    return Rounds(variables, scratch, one), pairs


def share_rounds(rounds: Rounds, pairs: Role) -> None:
    """Word 5 must be zero."""
    directive(".balign 4")
    for t in range(0, SHARED_ROUNDS, 2):
        rounds.two(t, [pairs])


def resume_rounds(
    rounds: Rounds, pairs: Role, word5: Role, find_end: Callable[[Role], None]
) -> None:
    """From what share_rounds left. Round 5's word only adds to its two results."""
    op(*(f"add {role}, {word5}" for role in rounds.before(SHARED_ROUNDS)[::4]))
    rounds.run([pairs], find_end, SHARED_ROUNDS)
