"""SHA-256's compression function for a verifier, which counts the blocks that it has taken well.

A block's words are read once into the schedule, and each is used twice from there. So they are
compared with a second reading. The count and the state go out in one instruction.
"""

from __future__ import annotations

from allocator import HIGH, LOW, Role
from builder import (
    Profile,
    compact,
    counting_down,
    generate,
    group,
    kernel,
    load,
    local,
    loop,
    op,
    profile,
    release,
    scope,
    slot,
    step,
    take,
    take_array,
    until_equal,
)
from sha2_contracts import COMPRESS_CHECKED
from sha256_code import ROUNDS, TABLE, Rounds, Schedule, above_sp, add_words
from sha256_m4 import read_block, small_rounds, small_schedule


def add_and_count(state: Role, variables: list[Role], old: list[Role], doubt: Role) -> None:
    step("Add the working variables to the state, and 1 to the count unless there is a doubt.")
    add_words(variables, state, old)
    count = doubt.called("count")
    op(f"cmp {doubt}, #0", f"ldr {count}, [{state}], #4", "it eq", f"addeq {count}, #1")
    op(f"stmdb {state}, {group([*variables, count])}")


def quick_compare(doubt: Role, again_slot: str) -> None:
    again, at, *words = take("again at x_0 x_1 w_0 w_1", LOW)
    [end] = take("end")
    op(f"ldr {again}, {again_slot}", f"mov {at}, sp", f"add {end}, {again}, #64")
    with until_equal(again, end, "Compare four words of the schedule with a second reading."):
        for first in (0, 8):
            op(f"ldm {at}!, {group(words[2:])}")
            op(*(f"ldr {x}, [{again}, #{first + 4 * i}]" for i, x in enumerate(words[:2])))
            for x, w in zip(words[:2], words[2:], strict=True):
                op(f"rev {x}, {x}", f"eors {x}, {w}", f"orrs {doubt}, {x}")
        op(f"adds {again}, #16")
    op(f"str {again}, {again_slot}")


def quick() -> None:
    with kernel(COMPRESS_CHECKED) as (state, blocks, count, again):
        start = local(4 * ROUNDS)
        state_slot, blocks_slot, count_slot, again_slot, doubt_slot = (slot() for _ in range(5))
        op(f"str {state}, {state_slot}", f"str {again}, {again_slot}")
        release(state, blocks, count, again)
        [one] = take("one", HIGH[-1:])
        next_block = loop("One block.")
        load(one, 1)
        with scope(), compact():
            schedule = Schedule.take(start, 4)
            op(f"str {count}, {count_slot}")
            read_block(blocks, schedule, count.called("block_end"))
            op(f"str {blocks}, {blocks_slot}")
            with compact(0):
                schedule.run(one)
            release(*schedule.window, *schedule.oldest)
            doubt = schedule.at.called("doubt")
            op(f"movs {doubt}, #0")
            quick_compare(doubt, again_slot)
            op(f"str {doubt}, {doubt_slot}")
        scratch, variables = take_array("x", 3, LOW), take_array("v", 8, (*LOW[4:], *HIGH[:-1]))
        constants, words = take("constants words")
        step("The working variables start as the state.")
        op(f"ldr {words}, {state_slot}")
        load(constants, TABLE)
        op(f"ldm.w {words}, {group(variables)}", f"mov {words}, sp")
        Rounds(variables, scratch, one).run([constants, words], above_sp(4 * ROUNDS))
        with compact():
            doubt, state = one.called("doubt"), constants.called("state_at")
            op(f"ldr {doubt}, {doubt_slot}", f"ldr {state}, {state_slot}")
            add_and_count(state, variables, [*scratch, words.called("x_3")], doubt)
            op(f"ldr {blocks}, {blocks_slot}", f"ldr {count}, {count_slot}", f"subs {count}, #1")
        op(f"bne.w {next_block}")


def small_compare(zero: Role, again: Role) -> Role:
    doubt = zero.called("difference")
    offset, x, w = take("offset x w", LOW)
    op(f"movs {offset}, #60")
    top = loop("Compare a word of the schedule with a second reading.")
    op(f"ldr {x}, [{again}, {offset}]", f"ldr {w}, [sp, {offset}]", f"rev {x}, {x}")
    op(f"eors {x}, {w}", f"orrs {doubt}, {x}", f"subs {offset}, #4", f"bpl {top}")
    op(f"adds {again}, #64")
    return doubt


def small() -> None:
    with kernel(COMPRESS_CHECKED) as (state, blocks, count, again):
        local(4 * ROUNDS)
        state_slot, blocks_slot, again_slot = slot(), slot(), slot()
        doubt, left = take("doubt blocks_left", (HIGH[0], HIGH[-1]))
        op(f"str {state}, {state_slot}", f"mov {left}, {count}")
        release(state, count)
        with counting_down(left, "One block."):
            with scope():
                op(f"mov {doubt}, {small_compare(small_schedule(blocks), again)}")
            op(f"str {blocks}, {blocks_slot}", f"str {again}, {again_slot}")
            with scope():
                release(blocks, again)
                scratch, variables = take("constants offset total x"), take("a b c d e f g h")
                step("The working variables start as the state.")
                op(f"ldr {state}, {state_slot}", f"ldm {state}, {group(variables)}")
                small_rounds(variables, scratch)
                op(f"ldr {state}, {state_slot}")
                old = [role.called(f"old{i}") for i, role in enumerate(scratch[1:])]
                add_and_count(state, variables, old, doubt)
            op(f"ldr {blocks}, {blocks_slot}", f"ldr {again}, {again_slot}")


def describe() -> None:
    small() if profile() is Profile.SIZE else quick()


if __name__ == "__main__":
    generate(describe, Profile.SIZE)
