"""Horner's rule with secret exponents: f = (f + a) X^gap, again and again.

A gap is 32 q + b, with q < 32 and b <= 32. The words of f stream through *stages*, each of which
delays them or does not: by b bits, and by 1, 2, 4, 8 and 16 words as the bits of q say. A stage is
one instruction a word, and keeps what it delays in registers. Those do not suffice for all six, so
the stages of 8 and 16 words have a pass of their own, which walks down each column of the rows of 8
words. Stages commute, so one such pass ends one step and begins the next. Two steps take:

    pass      stages                                  cycles a word
    first     + a, 1 word, 4 words, 2 words, bits     8
    second    2 rows, 1 row, + a, 2 rows, 1 row       8
    third     4 words, 2 words, 1 word, bits          6

Each pass needs all 14 registers, so its stages take their choice from wherever there is room: a
multiplier, the GE flags or the carry flag. A word is stored after the next one's loads, where that
is free.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, lcm

from allocator import HIGH, LOW, Role
from builder import (
    Profile,
    counting_down,
    directive,
    generate,
    holding,
    kernel,
    label,
    load,
    loop,
    op,
    place,
    profile,
    release,
    scope,
    slot,
    step,
    take,
    take_array,
    until_equal,
)
from hqc_contracts import HALO, HORNER, LENGTHS, MOST_GAP, ROW
from idioms import offset

PAIR = 8  # bytes from one word of f to the next
SPAN = MOST_GAP // 32
UNROLLED = 24  # words, or up to 28: at 32 bytes of code each, within the 1 KB of an STM32F4's cache


@dataclass
class Multiplied:
    """With the multiplier 2^b - 1, umaal gives x 2^b + carry: the shifted word, and the next carry.

    b = 32 swaps the word with the carry. Two carries, used in turn, delay by two words.
    """

    multiplier: Role
    carries: Sequence[Role]
    whole_words: bool = True

    @property
    def delay(self) -> int:
        return len(self.carries)

    def run(self, x: Role, i: int) -> None:
        op(f"umaal {x}, {self.carries[i % self.delay]}, {x}, {self.multiplier}")

    def prime(self, x: Role, i: int) -> None:
        if self.whole_words:
            op(f"and.w {self.carries[i % self.delay]}, {x}, {self.multiplier}")
        else:
            load(self.carries[0], 0)
            self.run(x, i)


@dataclass
class Selected:
    """The last words stay in their registers, and the oldest is kept or overwritten by a flag."""

    delay: int
    by_carry: bool = False

    def run(self, oldest: Role, x: Role) -> None:
        if self.by_carry:
            op("it cc", f"movcc.w {oldest}, {x}")
        else:
            op(f"sel {oldest}, {oldest}, {x}")


@dataclass
class Added:
    """Adds a. The 16-bit form keeps the carry flag, and an `it` after it takes no time."""

    short: bool = False
    delay = 0


Stage = Multiplied | Selected | Added


class Stream:
    """Takes `count` words, `stride` bytes apart, through the stages and back to their places."""

    def __init__(self, stages: Sequence[Stage], words: Sequence[Role], count: int, stride: int):
        self.stages, self.words, self.count, self.stride = stages, words, count, stride
        self.history = sum(stage.delay for stage in stages)
        self.held = sum(stage.delay for stage in stages if isinstance(stage, Selected))
        assert len(words) == self.held + 2
        self.addend = take("addend", LOW) if any(isinstance(s, Added) for s in stages) else []
        [self.pointer] = take("pointer")
        period = lcm(len(words), 2)
        most = period if profile() is Profile.SIZE else period * ceil(UNROLLED / period)
        self.unrolled = period * ceil(count / ceil(count / most) / period)  # for as few turns
        # The loop ends with the last word, so its first turn starts part of the way in.
        self.skipped = -count % self.unrolled
        self.start = -(self.history + self.skipped) * stride
        """Where the pointer starts and ends, in bytes from word 0."""
        self.end = self.start + (self.skipped + count) * stride

    def word(self, i: int) -> Role:
        return self.words[i % len(self.words)]

    def at(self, i: int, offset: int = 0) -> str:
        return f"[{self.pointer}, #{i * self.stride - self.start + offset}]"

    def advance(self, i: int, known: int) -> None:
        """The stages for word i, before which `known` words have come."""
        held = i
        for stage in self.stages:
            x = self.word(held)
            if known < stage.delay:
                if isinstance(stage, Multiplied):
                    stage.prime(x, i)
                return
            known -= stage.delay
            if isinstance(stage, Multiplied):
                stage.run(x, i)
            elif isinstance(stage, Selected):
                held -= stage.delay
                stage.run(self.word(held), x)
            else:
                op(f"{'eors' if stage.short else 'eor.w'} {x}, {x}, {self.addend[0]}")

    def prime(self) -> None:
        step("Fill the stages from the halo.")
        kinds = [isinstance(stage, Added) for stage in self.stages]
        before = self.stages[: kinds.index(True)] if self.addend else self.stages
        first_added = sum(stage.delay for stage in before)
        for known, i in enumerate(range(-self.history, 0)):
            ahead = [] if 0 < known < len(self.words) else [i]
            ahead = ahead if known else [*range(i, i + len(self.words))]
            op(*(f"ldr.w {self.word(j)}, {self.at(j)}" for j in ahead))
            if known >= first_added:
                op(f"ldr.w {self.addend[0]}, {self.at(i, 4)}")
            self.advance(i, known)

    def run(self, end: Callable[[Role], Role]) -> None:
        """`end` gives the register with the pointer's last value, and may use a spare one."""
        self.prime()
        entry, last = label("entry"), self.unrolled - self.skipped - 1
        op(*[f"b.w {entry}"] * (self.skipped > 0))
        again = loop(f"{self.unrolled} words.")
        for i in range(-self.skipped, last + 1):
            if i == 0 and self.skipped:
                place(entry)
            done = self.word(i - 1 - self.held)
            op(f"ldr.w {self.word(i)}, {self.at(i)}")
            op(*(f"ldr.w {addend}, {self.at(i, 4)}" for addend in self.addend))
            op(f"str.w {done}, {self.at(i - 1)}")
            if i == last:
                op(f"add.w {self.pointer}, {self.pointer}, #{self.unrolled * self.stride}")
                limit = end(done)
            self.advance(i, self.history)
        op(f"teq {self.pointer}, {limit}", f"bne.w {again}")
        op(f"str.w {self.word(last - self.held)}, {self.at(-self.skipped - 1)}")


class Horner:
    def __init__(self, n: int) -> None:
        self.n, self.words = int(n), -(-n // 32)
        self.rows = -(-self.words // ROW)
        self.origin, self.limit, self.gaps = slot(), slot(), (slot(), slot())
        """Slots: the address of word 0 of f; where a pass ends; the gaps of two steps."""

    def wrap(self, depth: int, element: int = 0) -> None:
        """Fills so many words of the halo of f, or of a."""
        step(f"Copy the top {depth} words of {'fa'[element]} to its halo.")
        chunk = 4 if element or profile() is Profile.SIZE else min(depth, 16)
        with scope():
            source, halo, carry, *xs = take("source halo carry x0 x1", LOW)
            op(f"ldr.w {halo}, {self.origin}")
            multiplier = holding("multiplier", 2 ** (32 - self.n % 32) - 1)
            offset(source, halo, PAIR * (self.words - depth) + 4 * element)
            offset(halo, halo, -PAIR * depth + 4 * element)
            op(f"ldr {carry}, [{source}, #-{PAIR}]", f"lsr.w {carry}, {carry}, #{self.n % 32}")

            def copy() -> None:
                for i in range(chunk + 1):
                    x = xs[i % 2]
                    op(*[f"ldr {x}, [{source}, #{PAIR * i}]"] * (i < chunk))
                    op(*[f"str {xs[1 - i % 2]}, [{halo}, #{PAIR * (i - 1)}]"] * (i > 0))
                    op(*[f"umaal {x}, {carry}, {x}, {multiplier}"] * (i < chunk))

            if chunk == depth:
                copy()
            else:
                with counting_down(holding("left", depth), f"{chunk} words.", chunk):
                    copy()
                    op(*(f"adds {each}, #{PAIR * chunk}" for each in (source, halo)))

    def split(self, q: Role, gap: Role, which: int) -> None:
        op(f"ldr.w {gap}, {self.gaps[which]}", f"sub.w {q}, {gap}, #1")
        op(f"usat {q}, #5, {q}, asr #5", note="q = max(gap - 1, 0) / 32")

    def along(self, which: int) -> None:
        """The first pass or the third: the part of a gap that is at most a row."""
        self.wrap(ROW)
        step(f"Shift by the bits and words of the {('first', 'second')[which]} gap.")
        with scope():
            words = take_array("x", 6 if which else 7, LOW)
            high = HIGH
            by_bits, by_two = take("by_bits by_two", high)
            bits = Multiplied(by_bits, take("bits", high), whole_words=False)
            two = Multiplied(by_two, take_array("two", 2, high))
            q, b, mask = words[0].called("q"), words[1].called("b"), words[2].called("mask")
            self.split(q, b, which)
            op(f"sub.w {b}, {b}, {q}, lsl #5", f"mvn.w {by_bits}, #0")
            op(f"lsl.w {by_bits}, {by_bits}, {b}", f"mvn.w {by_bits}, {by_bits}")
            op(f"sbfx {by_two}, {q}, #1, #1")
            op(f"sbfx {mask}, {q}, #2, #1", f"uadd8 {mask}, {mask}, {mask}")
            stages: list[Stage]
            if which:
                [by_one] = take("by_one")
                op(f"sbfx {by_one}, {q}, #0, #1")
                stages = [Selected(4), two, Multiplied(by_one, take("one")), bits]
            else:
                op(f"lsrs.w {q}, {q}, #1")
                stages = [Added(short=True), Selected(1, by_carry=True), Selected(4), two, bits]
            stream = Stream(stages, words, self.words, PAIR)
            limit = mask.called("limit")
            op(f"ldr.w {stream.pointer}, {self.origin}")
            offset(limit, stream.pointer, stream.end)
            offset(stream.pointer, stream.pointer, stream.start)
            op(f"str.w {limit}, {self.limit}")

            def end(spare: Role) -> Role:
                op(f"ldr.w {spare.called('limit')}, {self.limit}")
                return spare.called("limit")

            stream.run(end)

    def across(self) -> None:
        """The second pass: the whole rows of both gaps."""
        self.wrap(HALO)
        step("Shift by the rows of the first gap, add a, and shift by the rows of the second.")
        with scope():
            words = take_array("x", 4)
            first_one, then_two, then_one, limit = take("first_one then_two then_one limit")
            q, gap = words[0].called("q"), words[1].called("gap")
            self.split(q, gap, 0)
            op(f"sbfx {first_one}, {q}, #3, #1", f"sbfx {q}, {q}, #4, #1", f"uadd8 {q}, {q}, {q}")
            self.split(q, gap, 1)
            op(f"sbfx {then_one}, {q}, #3, #1", f"sbfx {then_two}, {q}, #4, #1")
            high = ["r8", "r9", "r10", "r11", "lr"]
            stages: list[Stage] = [
                Selected(2),
                Multiplied(first_one, take("first", high)),
                Added(),
                Multiplied(then_two, take_array("two", 2, high)),
                Multiplied(then_one, take("one", high)),
            ]
            stream = Stream(stages, words, self.rows, PAIR * ROW)
            last = words[0].called("last")
            op(f"ldr.w {limit}, {self.origin}")
            offset(limit, limit, stream.end)
            op(f"add.w {last}, {limit}, #{PAIR * ROW}", f"str.w {last}, {self.limit}")
            again = loop("A column.")
            offset(stream.pointer, limit, stream.start - stream.end)
            stream.run(lambda spare: limit)
            op(f"add.w {limit}, {limit}, #{PAIR}", f"ldr.w {last}, {self.limit}")
            op(f"cmp.w {limit}, {last}", f"bne.w {again}")

    def spread(self, dense: Role) -> None:
        """From the top down, so that the bytes may lie at the start of the ring."""
        step("f = 0, and a = dense.")
        whole = self.n // 32
        with scope():
            pair, zero, *xs = take("pair zero x0 x1 x2 x3", LOW)
            start, looped = take("start")[0], whole // 4 * 4
            op(f"ldr {pair}, {self.origin}", f"mov {start}, {dense}", f"movs {zero}, #0")
            offset(pair, pair, PAIR * looped)
            offset(dense, dense, 4 * looped)

            def move(loads: Sequence[str]) -> None:
                op(*(f"{name} {xs[i]}, [{dense}, #{4 * i}]" for i, name in enumerate(loads)))
                for i in range(len(loads)):
                    op(
                        f"str {zero}, [{pair}, #{PAIR * i}]",
                        f"str {xs[i]}, [{pair}, #{PAIR * i + 4}]",
                    )

            move(["ldr"] * (whole - looped) + [{1: "ldrb", 2: "ldrh"}[ceil(self.n % 32 / 8)]])
            with until_equal(dense, start, "Four words."):
                op(f"subs {dense}, #16", f"subs {pair}, #{4 * PAIR}")
                move(["ldr"] * 4)

    def add_comb(self) -> None:
        """Writes f + a + t, where t is a times the whole comb: C teeth from 0, G = MOST_GAP apart.

        t = t X^G + a + b, for b = a X^(C G - n). So word i of t follows from word i - SPAN, and the
        SPAN words below 0 are the sums of b's columns. t takes the place of f.
        """
        down, padded = self.n % 32, ceil(self.words / SPAN) * SPAN
        # Word i of b has the top of a's word i - behind, and the bottom of the next.
        behind = padded - self.words + 1

        def at(pointer: Role, i: int, element: int = 0) -> str:
            return f"[{pointer}, #{PAIR * (SPAN + i) + 4 * element}]"

        with scope():
            (pair, row, end, last), xs = take("pair row end last"), take_array("x", 5)
            sums = take_array("sum", 5)
            op(f"ldr.w {pair}, {self.origin}", f"mov.w {last}, {pair}")
            offset(pair, pair, -PAIR * SPAN)
            with until_equal(pair, last, "The words of t below 0, four at a time."):
                op(*(f"mov.w {each}, #0" for each in sums), f"mov.w {row}, {pair}")
                offset(end, pair, PAIR * padded)
                with until_equal(row, end, "A row of b."):
                    op(*(f"ldr.w {x}, {at(row, i - behind, 1)}" for i, x in enumerate(xs)))
                    op(*(f"eor.w {s}, {s}, {x}" for s, x in zip(sums, xs, strict=True)))
                    op(f"add.w {row}, {row}, #{PAIR * SPAN}")
                for low, high in pairwise(sums):
                    op(
                        f"lsr.w {low}, {low}, #{down}",
                        f"orr.w {low}, {low}, {high}, lsl #{32 - down}",
                    )
                    op(f"str {low}, [{pair}], #{PAIR}")
        with scope():
            pair, out, end, carry = take("pair out end carry")
            ts, bs, fs, addends = (take_array(name, 2) for name in ("t", "b", "f", "a"))
            op(f"ldr.w {pair}, {self.origin}")
            offset(out, pair, -PAIR * HALO)
            offset(pair, pair, -PAIR * SPAN)
            offset(end, out, 8 * ceil(self.words / 2))
            op(f"ldr.w {carry}, {at(pair, -behind, 1)}", f"lsr.w {carry}, {carry}, #{down}")
            with until_equal(out, end, "Two words of the sum, and of t."):
                for i in range(2):
                    op(
                        f"ldr.w {ts[i]}, {at(pair, i - SPAN)}",
                        f"ldr.w {bs[i]}, {at(pair, i + 1 - behind, 1)}",
                    )
                    op(f"ldr.w {fs[i]}, {at(pair, i)}", f"ldr.w {addends[i]}, {at(pair, i, 1)}")
                op(
                    f"eor.w {ts[0]}, {ts[0]}, {carry}",
                    f"eor.w {ts[1]}, {ts[1]}, {bs[0]}, lsr #{down}",
                )
                for i, (t, b, f, a) in enumerate(zip(ts, bs, fs, addends, strict=True)):
                    op(f"eor.w {t}, {t}, {b}, lsl #{32 - down}", f"eor.w {f}, {f}, {t}")
                    op(f"eor.w {t}, {t}, {a}", f"str.w {t}, {at(pair, i)}", f"str {f}, [{out}], #4")
                op(f"add.w {pair}, {pair}, #{2 * PAIR}", f"lsr.w {carry}, {bs[1]}, #{down}")
            top = fs[(self.words - 1) % 2]
            op(
                f"ubfx {top}, {top}, #0, #{down}",
                f"str {top}, [{out}, #-{4 + self.words % 2 * 4}]",
            )


def horner(level: int) -> None:
    with kernel(HORNER[level]) as (ring, dense, gaps, count):
        work, cursor, end = Horner(LENGTHS[level]), slot(), slot()
        middle = label("middle")
        op(f"add.w {ring}, {ring}, #{PAIR * HALO}", f"str {ring}, {work.origin}")
        op(f"add.w {count}, {gaps}, {count}, lsl #1", f"str {gaps}, {cursor}")
        op(f"str {count}, {end}", f"movs {count}, #0", f"str {count}, {work.gaps[0]}")
        release(ring, gaps, count)
        work.spread(dense)
        release(dense)
        work.wrap(HALO, element=1)

        def fetch(which: int) -> None:
            with scope():
                at, gap = take("at gap")
                op(f"ldr {at}, {cursor}", f"ldrh {gap}, [{at}], #2")
                op(f"str {gap}, {work.gaps[which]}", f"str {at}, {cursor}")

        def gaps_left(test: str) -> None:
            with scope():
                at, left = take("at left")
                op(f"ldr {at}, {cursor}", f"ldr {left}, {end}", f"subs {left}, {left}, {at}")
                op(*[f"tst {left}, #2"] * (test == "odd"))

        step("An odd count starts with the second pass, whose first shift does nothing to f = 0.")
        gaps_left("odd")
        op(f"bne.w {middle}")
        again = loop("Two steps.")
        directive("progress_hook 4")  # all that lives is in the frame, which has 60 bytes
        fetch(0)
        work.along(0)
        place(middle)
        fetch(1)
        work.across()
        work.along(1)
        gaps_left("any")
        op(f"bne.w {again}")
        work.add_comb()


def describe() -> None:
    for level in HORNER:
        horner(level)


if __name__ == "__main__":
    generate(describe, Profile.SIZE)
