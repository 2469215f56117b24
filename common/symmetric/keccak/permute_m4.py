"""Keccak-f[1600] on interleaved lanes. The Keccak module's README explains the design."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import plans
import turns
from allocator import LOW, Role
from builder import (
    Profile,
    compact,
    counting_down,
    entry,
    generate,
    holding,
    kernel,
    label,
    load,
    loop,
    op,
    pinned,
    place,
    profile,
    release,
    scope,
    step,
    table,
    take,
    take_array,
)
from isa import REGISTERS
from keccak_contracts import HEAD_LANES, LANES, PERMUTE, PERMUTE_HEAD, PERMUTE_SHORT
from lane_parsing import to_native, to_plain
from layout import IN_STATE, PADDED, TURNS
from rounds import ROUNDS, column, lane
from scheduler import Register, Slot
from turns import LAYOUT, SLOTS

PLACES = "keccak_places"


def enter() -> None:
    op("push {r0, r4-r11, lr}")
    turns.open_frame(TURNS)


def last_round(state: Role, head: bool) -> None:
    step(f"Round 23{', for its first row' * head}. It pays the debts.")
    op(f"ldr {state}, [sp, #{4 * SLOTS}]")
    pinned(LAYOUT.last(head), plans.HEAD if head else plans.LAST, SLOTS)
    op(f"add sp, #{4 * SLOTS + 4}", "pop {r4-r11, pc}")


def quick() -> None:
    start, rounds, only_head = label("start"), label("round"), label("head")
    with kernel(PERMUTE_HEAD, framed=False) as [state], compact():
        [least] = take("least")
        op(f"mov.w {least}, #0x80000000", f"cmp {least}, #1", note="V says: the first row only")
        op(f"b.n {start}")
        release(least)
        entry(PERMUTE)
        op(f"cmp {state}, {state}")
        place(start)
        enter()
        step("The parities of the state, and round 0. It takes on the debts.")
        pinned(LAYOUT.first(), plans.FIRST, SLOTS)
        turns.run(TURNS, rounds)
        op(f"bvs.w {only_head}")
        last_round(state, head=False)
        place(only_head, 4)
        last_round(state, head=True)

    with kernel(PERMUTE_SHORT, framed=False) as (state, rate), compact():
        with scope():
            [bit] = take("last_bit")
            op(f"mov.w {bit}, #0x80000000")
            op(f"and {rate}, {bit}, {rate}, lsl #26", note="bit 5 is set in 168, and clear in 136")
            op(f"eor {bit}, {rate}")
            for word, name in zip((rate, bit), PADDED, strict=True):
                op(f"str {word}, [{state}, #{IN_STATE[name].offset}]")
        release(rate)
        op(f"cmp {state}, {state}")
        enter()
        step("Round 0 on the first row and the padding. Then it joins pqm4_keccak_permute.")
        pinned(LAYOUT.first(short=True), plans.SHORT, SLOTS)
        op(f"b.w {rounds}")
    turns.define_constants(range(1, ROUNDS - 1))


# The words that go round the loop in registers wait before and after it in the vacant slots,
# and in so many more below them.
EXTRA = max(len(LAYOUT.between) - SLOTS, 0)
_VACANT = (slot for slot in map(Slot, range(-EXTRA, SLOTS)) if slot not in LAYOUT.between.values())
SLOT_OF = {
    name: (at if isinstance(at, Slot) else next(_VACANT)).index + EXTRA
    for name, at in LAYOUT.between.items()
}


def carry(access: str) -> None:
    for name, at in LAYOUT.between.items():
        if isinstance(at, Register):
            op(f"{access} {Role(name.lower() + '_', at.name)}, [sp, #{4 * SLOT_OF[name]}]")


def places() -> Iterator[int]:
    for x, y, half in product(range(5), range(6), range(2)):
        name = lane(x, y, half) if y < 5 else column(x, half)
        yield 4 * SLOT_OF[name] << 5 | LAYOUT.steady[name].debt


def find_places(cursor: Role) -> None:
    """With half an address, a blank table would make every word of the result the same."""
    op(f"movw {cursor}, #:lower16:{PLACES}", note="twice, in case of a glitch")
    load(cursor, PLACES)


def into_frame(state: Role) -> None:
    with scope():
        cursor, rows, even, odd, low, *parities = take("at rows even odd low sum_e sum_o", LOW)
        columns, where, put = holding("columns", 5), low.called("where"), label("put")
        find_places(cursor)
        with counting_down(columns, "A column goes to the frame, with its parity."):
            op(f"mov {rows}, #5", *(f"mov {each}, #0" for each in parities))
            row = loop(
                "A lane is interleaved and takes on its debts. The parity follows as a sixth."
            )
            op(f"ldr {low}, [{state}]", f"ldr {odd}, [{state}, #4]", f"add {state}, #40")
            to_native(even, odd, low, odd)
            op(f"eor {parities[0]}, {even}", f"eor {parities[1]}, {odd}")
            place(put)
            for word, parity in zip((even, odd), parities, strict=True):
                op(f"ldrh {where}, [{cursor}], #2", f"ror {word}, {where}", f"lsr {where}, #5")
                op(f"str {word}, [sp, {where}]", f"mov {word}, {parity}")
            op(f"subs {rows}, #1", f"bgt {row}", f"beq {put}", f"sub {state}, #192")


def out_of_frame(state: Role) -> None:
    with scope():
        cursor, columns, rows, even, odd, where = take("at columns rows even odd where", LOW)
        find_places(cursor)
        op(f"mov {columns}, #5")
        with counting_down(columns, "A column goes back to the state."):
            op(f"mov {rows}, #5")
            with counting_down(rows, "A lane pays its debts, and becomes plain."):
                for word in (even, odd):
                    op(f"ldrh {where}, [{cursor}], #2", f"lsr {word}, {where}, #5")
                    op(f"rsb {where}, {where}, #0", f"ldr {word}, [sp, {word}]")
                    op(f"ror {word}, {where}")
                low = where.called("low")
                to_plain(low, odd, even, odd)
                op(f"str {low}, [{state}]", f"str {odd}, [{state}, #4]", f"add {state}, #40")
            op(f"add {cursor}, #4", f"sub {state}, #192")


def small() -> None:
    """The state is plain. All rounds go through the loop, and a table places each word for it."""
    with kernel(PERMUTE, framed=False) as [state]:
        entry(PERMUTE_HEAD)
        op("push {r0, r4-r11, lr}")
        turns.open_frame(ROUNDS)
        op(f"sub sp, #{4 * EXTRA}")
        into_frame(state)
        with scope():
            take_array("carried", len(REGISTERS) - 1)
            carry("ldr")
            op(f"add sp, #{4 * EXTRA}")
            turns.run(ROUNDS)
            op(f"sub sp, #{4 * EXTRA}")
            carry("str")
        op(f"ldr {state}, [sp, #{4 * (EXTRA + SLOTS)}]")
        out_of_frame(state)
        op(f"add sp, #{4 * (EXTRA + SLOTS + 1)}", "pop {r4-r11, pc}")

    with kernel(PERMUTE_SHORT, framed=False) as (state, rate):
        zero, offset = take("zero offset")
        op(f"movs {zero}, #0", f"movs {offset}, #{8 * LANES - 4}")
        top = loop("Clear a word.")
        op(f"str {zero}, [{state}, {offset}]", f"subs {offset}, #4")
        op(f"cmp {offset}, #{8 * HEAD_LANES}", f"bhs {top}")
        op(f"movs {offset}, #0x80", f"subs {rate}, #1", f"strb {offset}, [{state}, {rate}]")
        op(f"b {PERMUTE.name}")
    turns.define_constants(range(ROUNDS))
    formula = "By column, for each word and the parities: 32 times its offset, plus its debt."
    table(PLACES, formula, places(), size=2)


def describe() -> None:
    small() if profile() is Profile.SIZE else quick()


if __name__ == "__main__":
    generate(describe, Profile.SIZE)
