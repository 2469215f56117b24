"""Karatsuba and Toom-Cook layers. Each calls the layer below, with schoolbook.py's convention."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from allocator import Role
from builder import hold, label, load, op, place, release, scope, step, subroutine, take, take_array
from contract import Constant
from idioms import offset
from schoolbook import CONVENTION, IN, OUT

CURSOR, FAR, SPARE = Role("cursor", "r2"), Role("far", "r3"), Role("spare", "lr")
WORTH = 0.5  # bytes of code to spend on saving a cycle, where several products share the flash
LOOP_CYCLES, LOOP_BYTES = 8, 20


class Frame(NamedTuple):
    """Scratch memory for a function that has pushed its arguments.

    It lies on the stack beneath them, unless the argument numbered `work` points to it.
    """

    size: int = 0
    work: int | None = None

    def point(self, register: str, distance: int) -> None:
        if self.work is None:
            offset(register, "sp", distance)
        else:
            self.recall(register, self.work, distance)

    def recall(self, register: str, argument: int, distance: int = 0) -> None:
        """register = that argument + distance"""
        base, at = "sp", 4 * argument + (self.size if self.work is None else 0)
        if at >= 4096:
            op(f"add.w {register}, sp, #{at & ~4095}")
            base = register
        op(f"ldr.w {register}, [{base}, #{at % 4096}]")
        if distance:
            offset(register, register, distance)

    @contextmanager
    def opened(self, *arguments: Role, returns: bool = False) -> Iterator[None]:
        """With `returns`, it is all of a subroutine, which gives the arguments back."""
        names, on_stack = ", ".join(arguments), self.size * (self.work is None)
        op(f"push.w {{{names}{', lr' * returns}}}")
        if on_stack:
            offset("sp", "sp", -on_stack)
        yield
        if dropped := on_stack + 4 * len(arguments) * (not returns):
            offset("sp", "sp", dropped)
        if returns:
            op(f"pop.w {{{names}, pc}}")


STACK = Frame()
OUT_ARGUMENT, IN_ARGUMENT, WORK_ARGUMENT = range(3)


@contextmanager
def _layer(name: str, purpose: str, frame: Frame) -> Iterator[None]:
    work = [CURSOR] * (frame.work is not None)
    purpose += f" {CONVENTION}" + " Its scratch memory is at cursor." * len(work)
    with (
        subroutine(name, purpose, OUT, IN, CURSOR, SPARE),
        frame.opened(OUT, IN, *work, returns=True),
    ):
        yield


class Step(NamedTuple):
    """One element of a pass. Its stores wait for the next element's loads, which hides a cycle."""

    loads: Sequence[str]
    work: Sequence[str]
    stores: Sequence[str]


def sweep(
    purpose: str,
    count: int,
    element: Callable[[int], Step],
    strides: dict[Role, int],
    start: int,
    frame: Frame = STACK,
    worth: float = WORTH,
) -> None:
    """Runs count steps. CURSOR starts that far into the frame. Pointers may be left anywhere.

    The loop is unrolled for as long as a cycle is saved by at most `worth` bytes of code.
    """

    def run(length: int) -> None:
        waiting: Sequence[str] = ()
        for i in range(length):
            loads, work, stores = element(i)
            op(*loads, *waiting, *work)
            waiting = stores
        op(*waiting)

    if not count:
        return
    step(purpose)
    frame.point(CURSOR, start)
    if FAR in strides:
        op(f"add.w {FAR}, {CURSOR}, #4096")
    size = 4 * sum(map(len, element(0)))

    def cost(length: int) -> float:
        if length == count:
            return size * count
        rounds, rest = divmod(count, length)
        return size * (length + rest) + LOOP_BYTES + worth * LOOP_CYCLES * rounds

    # Steps may alternate between two sets of registers, so a loop has an even number.
    unrolled = min([count, *range(2, count // 2 + 1, 2)], key=cost)
    if unrolled < count:
        top = label("sweep")
        place(top, align=4)
        run(unrolled)
        op(*(f"add.w {pointer}, {pointer}, #{unrolled * n}" for pointer, n in strides.items()))
        frame.point(SPARE, start + count // unrolled * unrolled * strides[CURSOR])
        op(f"cmp.w {CURSOR}, {SPARE}", f"bne.w {top}")
        count %= unrolled
    run(count)


def in_frame(distance: int) -> str:
    """An address beyond CURSOR. FAR runs 4096 bytes ahead of it."""
    return f"[{CURSOR}, #{distance}]" if distance < 4096 else f"[{FAR}, #{distance - 4096}]"


class Lanes(NamedTuple):
    """The arithmetic of a Karatsuba layer, as programs on registers {0}, {1} ..."""

    add: str
    """{0} += {1}"""
    combine: str
    """The middle of L + x (M - L - H) + x^2 H, into the halves of M. Then come those of L and H."""
    constants: Mapping[str, int] = {}
    """What the programs name as {three} or the like. Each must fit a `mov`."""


# L1 - H0 serves twice.
HALFWORDS = Lanes(
    "uadd16 {0}, {0}, {1}",
    """usub16 {3}, {3}, {4}; usub16 {0}, {0}, {2}; uadd16 {0}, {0}, {3}
    usub16 {1}, {1}, {5}; usub16 {1}, {1}, {3}""",
)


def _instructions(program: str, registers: Sequence[str], **named: str) -> list[str]:
    texts = program.format(*registers, **named).replace("\n", ";").split(";")
    return [text.strip() for text in texts]


def set_constants(values: Mapping[str, int], program: str) -> dict[str, Role]:
    """Registers with those of the values that the program names."""
    names = [name for name in values if f"{{{name}}}" in program]
    roles = dict(zip(names, take(" ".join(names)), strict=True))
    op(*(f"mov.w {role}, #{values[name]}" for name, role in roles.items()))
    return roles


def karatsuba(
    name: str, words: int, below: str, worth: float, lanes: Lanes = HALFWORDS, on_stack: bool = True
) -> None:
    half = words // 2
    part = 8 * half  # bytes in half of the operands, and in a product of halves
    frame = Frame(2 * part, None if on_stack else WORK_ARGUMENT)

    def call() -> None:
        if not on_stack:
            frame.point(CURSOR, frame.size)
        op(f"bl {below}")

    def add_halves() -> None:
        lows, (high,) = take_array("low", 2), take("high")
        constants = set_constants(lanes.constants, lanes.add)

        def word(i: int) -> Step:
            low = lows[i % 2]
            loads = [f"ldr.w {low}, [{IN}, #{4 * i}]", f"ldr.w {high}, [{IN}, #{part + 4 * i}]"]
            work = _instructions(lanes.add, [low, high], **constants)
            return Step(loads, work, [f"str.w {low}, {in_frame(4 * i)}"])

        sweep("Add the halves of each operand.", words, word, {CURSOR: 4, IN: 4}, 0, frame, worth)

    def combine() -> None:
        outer, middles = take("l0 l1 h0 h1"), take("m0 m1 next_m0 next_m1")
        constants = set_constants(lanes.constants, lanes.combine)

        def word(i: int) -> Step:
            m0, m1 = middles[2 * (i % 2) : 2 * (i % 2) + 2]
            places = [f"[{OUT}, #{4 * (j * half + i)}]" for j in range(4)]
            loads = [f"ldr.w {r}, {at}" for r, at in zip(outer, places, strict=True)]
            loads += [f"ldr.w {m0}, {in_frame(4 * i)}", f"ldr.w {m1}, {in_frame(4 * (half + i))}"]
            work = _instructions(lanes.combine, [m0, m1, *outer], **constants)
            return Step(loads, work, [f"str.w {m0}, {places[1]}", f"str.w {m1}, {places[2]}"])

        sweep("Add M - L - H in the middle.", half, word, {CURSOR: 4, OUT: 4}, part, frame, worth)

    with _layer(name, f"out = the product of {words} words by {words}, by Karatsuba.", frame):
        step("L and H, the products of the lower and the upper halves.")
        call()
        op(f"addw {OUT}, {OUT}, #{part}", f"addw {IN}, {IN}, #{part}")
        call()
        op(f"subw {IN}, {IN}, #{part}")
        with scope():
            add_halves()
        step("M, the product of those sums.")
        frame.point(IN, 0)
        op(f"addw {OUT}, {IN}, #{part}")
        call()
        frame.recall(OUT, OUT_ARGUMENT)
        combine()


class Toom(NamedTuple):
    """Programs on registers {0}, {1} ... The points are 0, then those evaluated, then infinity."""

    parts: int
    points: str
    lost_bits: int
    evaluate: str
    """From the parts, two coefficients at a time. `keep` stores the value at the next point."""
    interpolate: str
    """From the products at the points to the parts of the result, a coefficient at a time.

    Only 16 bits of each value are right, so a division by 2 loses the top one.
    """
    divisors: Sequence[int]
    """Odd ones. Their inverses modulo 2^16 follow the products in the registers."""
    results: Sequence[int]


TOOM3 = Toom(
    3,
    "0, 1, -1, 2 and infinity",
    1,
    """uadd16 {3}, {0}, {2}; uadd16 {4}, {3}, {1}; keep {4}; usub16 {3}, {3}, {1}; keep {3}
    uadd16 {2}, {2}, {2}; uadd16 {2}, {2}, {1}; uadd16 {2}, {2}, {2}; uadd16 {3}, {2}, {0}
    keep {3}""",
    """sub {2}, {1}, {2}; sub {1}, {1}, {2}, lsr #1; sub {1}, {1}, {0}; sub {1}, {1}, {4}
    sub {3}, {3}, {0}; sub {3}, {3}, {1}, lsl #2; sub {3}, {3}, {4}, lsl #4; sub {3}, {3}, {2}
    lsr {3}, {3}, #1; mul {3}, {3}, {5}; rsb {2}, {3}, {2}, lsr #1""",
    [3],
    [0, 2, 1, 3, 4],
)
TOOM4 = Toom(
    4,
    "0, 1, -1, 2, -2, 1/2 (times 8) and infinity",
    3,
    """uadd16 {4}, {0}, {2}; uadd16 {5}, {1}, {3}; uadd16 {6}, {4}, {5}; keep {6}
    usub16 {4}, {4}, {5}; keep {4}
    uadd16 {4}, {2}, {2}; uadd16 {4}, {4}, {4}; uadd16 {4}, {4}, {0}
    uadd16 {5}, {3}, {3}; uadd16 {5}, {5}, {5}; uadd16 {5}, {5}, {1}; uadd16 {5}, {5}, {5}
    uadd16 {6}, {4}, {5}; keep {6}; usub16 {4}, {4}, {5}; keep {4}
    uadd16 {0}, {0}, {0}; uadd16 {0}, {0}, {1}; uadd16 {0}, {0}, {0}; uadd16 {0}, {0}, {2}
    uadd16 {0}, {0}, {0}; uadd16 {6}, {0}, {3}; keep {6}""",
    # By line: {2} = c1 + c3 + c5 and {1} = c2 + c4; {4} = 4 (c1 + 4 c3 + 16 c5) and
    # {3} = 4 (c2 + 4 c4); c4 and c2; {5} = 16 c1 + 4 c3 + c5; {5} = c5 - c1 and 9 c3; c3, c5, c1.
    """sub {2}, {1}, {2}; lsr {2}, {2}, #1; sub {1}, {1}, {2}; sub {1}, {1}, {0}; sub {1}, {1}, {6}
    sub {4}, {3}, {4}; sub {3}, {3}, {4}, lsr #1; sub {3}, {3}, {0}; sub {3}, {3}, {6}, lsl #6
    rsb {3}, {1}, {3}, lsr #2; mul {3}, {3}, {7}; sub {1}, {1}, {3}
    sub {5}, {5}, {0}, lsl #6; sub {5}, {5}, {1}, lsl #4; sub {5}, {5}, {3}, lsl #2
    sub {5}, {5}, {6}; lsr {5}, {5}, #1
    add {spare}, {5}, {4}, lsr #2; rsb {5}, {5}, {4}, lsr #2; mul {5}, {5}, {9}
    sub {spare}, {2}, {spare}; add {spare}, {spare}, {2}, lsl #4
    mul {4}, {spare}, {8}; sub {2}, {2}, {4}; add {5}, {5}, {2}
    lsr {5}, {5}, #1; sub {2}, {2}, {5}""",
    [3, 9, 15],
    [0, 2, 1, 4, 3, 5, 6],
)


def _evaluate(method: Toom, part: int, frame: Frame, strides: list[Role], worth: float) -> None:
    registers = [*take_array("part", method.parts), *take_array("value", method.parts - 1)]

    def word(i: int) -> Step:
        loads = [f"ldr.w {registers[j]}, [{IN}, #{j * part + 4 * i}]" for j in range(method.parts)]
        work, slots = _instructions(method.evaluate, registers), itertools.count(2)
        for at, text in enumerate(work):
            if text.startswith("keep"):
                work[at] = f"str.w {text.split()[1]}, {in_frame(next(slots) * part + 4 * i)}"
        return Step(loads, work[:-1], work[-1:])

    purpose = "Evaluate both operands at the points between the first and the last."
    sweep(purpose, part // 4, word, dict.fromkeys([*strides, IN], 4), 0, frame, worth)


def _interpolate(method: Toom, part: int, frame: Frame, strides: list[Role], worth: float) -> None:
    """The upper half of each part of the result overlaps the lower half of the next."""
    points = 2 * method.parts - 1
    release(IN)
    registers = take_array("product", points)
    for divisor in method.divisors:
        registers += take(f"over{divisor}")
        inverse = Constant(f"OVER_{divisor}", pow(divisor, -1, 2**16), f"1 / {divisor} mod 2^16")
        load(registers[-1], inverse)

    def coefficient(i: int, upper: bool) -> Step:
        loads = [f"ldrh.w {registers[j]}, {in_frame(j * part + 2 * i)}" for j in range(points)]
        work = _instructions(method.interpolate, registers, spare=SPARE)
        waiting: list[str] = []
        for j, result in enumerate(method.results):
            at = f"[{OUT}, #{j * part // 2 + 2 * i}]"
            if upper and j < points - 1:
                work += [f"ldrh.w {SPARE}, {at}", *waiting]
                work.append(f"add {registers[result]}, {registers[result]}, {SPARE}")
                waiting = []
            waiting.append(f"strh.w {registers[result]}, {at}")
        return Step(loads, [_wide(text) for text in work + waiting], ())

    for upper, purpose in enumerate(("lower halves.", "upper halves, and add them to the lower.")):
        start, element = upper * part // 2, partial(coefficient, upper=bool(upper))
        frame.recall(OUT, OUT_ARGUMENT)
        offset(OUT, OUT, start)
        moving = dict.fromkeys([*strides, OUT], 2)
        sweep(f"Interpolate the {purpose}", part // 4, element, moving, start, frame, worth)


def toom(name: str, method: Toom, words: int, below: str, worth: float) -> None:
    """The frame has a slot for each product, which first holds the operands of the one before."""
    part = 8 * words // method.parts
    points = 2 * method.parts - 1
    frame = Frame(points * part)
    cursors = [CURSOR, FAR] if frame.size > 4000 else [CURSOR]
    purpose = f"out = the product of {words} words by {words}, by Toom-Cook at {method.points}."
    with _layer(name, purpose, frame):
        hold(FAR)
        with scope():
            _evaluate(method, part, frame, cursors, worth)
        step("The product at each point.")
        for slot in range(points):
            offset(OUT, "sp", slot * part)
            if slot in (0, points - 1):
                frame.recall(IN, IN_ARGUMENT)
                offset(IN, IN, slot // 2 * part)
            else:
                offset(IN, OUT, part)
            op(f"bl {below}")
        _interpolate(method, part, frame, cursors, worth)


def _wide(text: str) -> str:
    """Keeps the code word-aligned. mul has no .w form, and is wide with these operands anyway."""
    name, operands = text.split(" ", 1)
    return text if "." in name or name == "mul" else f"{name}.w {operands}"
