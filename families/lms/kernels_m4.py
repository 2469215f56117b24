"""SHA-256 on LMS's table. A chain's value starts in the last byte of word 5."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from allocator import HIGH, Role
from builder import (
    Profile,
    generate,
    group,
    kernel,
    load,
    loop,
    on_stack,
    op,
    release,
    scope,
    slot,
    step,
    take,
)
from lms_contracts import CHAINS, COMPRESS, START
from sha256_chain import SHARED_ROUNDS, VALUE_WORD, Pairs, resume_rounds, share_rounds, take_rounds
from sha256_code import ROUNDS, Rounds, add_to_state, add_words

INITIAL_TABLE = "pqm4_sha256_initial"
PREFIX_BYTES = 23


def enter(arguments: list[Role], table_at: Role) -> tuple[Rounds, Role]:
    """Takes every register. The arguments stay in the scratch ones, and `pairs` gets the table."""
    release(*arguments)
    [one] = take("one", HIGH[-1:])
    rounds, pairs = take_rounds(one)
    op(f"mov {pairs}, {table_at}")
    load(one, 1)
    return rounds, pairs


def expand(
    rounds: Rounds, pairs: Role, first: int, unread: Role | None = None, value: Sequence[Role] = ()
) -> None:
    """Leaves `pairs` at that round."""
    with scope():
        release(*rounds.scratch, *rounds.variables, pairs)
        at = Pairs(pairs).expand(rounds.one, unread, value)
    op(f"sub {pairs}, {at}, #{8 * (ROUNDS - 16 - first)}")


def table_end(table_slot: str, end: Role) -> None:
    op(f"ldr.w {end}, {table_slot}", f"add.w {end}, {end}, #{8 * ROUNDS}")


def read_big_endian(words: list[Role], source: Role) -> None:
    op(*(f"ldr.w {word}, [{source}, #{4 * i}]" for i, word in enumerate(words)))
    op(*(f"rev {word}, {word}" for word in words))


def start() -> None:
    with kernel(START) as (table_at, start_at, prefix):
        start_slot, prefix_slot = slot(), slot()
        op(f"str {start_at}, {start_slot}", f"str {prefix}, {prefix_slot}")
        [kept] = take("kept", HIGH[-1:])
        op(f"mov {kept}, {table_at}")
        release(table_at, start_at, prefix)
        with scope():
            Pairs(kept).copy_constants()
        rounds, pairs = enter([kept], kept)
        words, zero = rounds.variables[:VALUE_WORD], rounds.scratch[3].called("zero")
        step("The fixed words go to the table, and behind the working variables.")
        op(f"ldr {prefix}, {prefix_slot}", f"ldr {start_at}, {start_slot}")
        read_big_endian(words, prefix)
        load(zero, 0)
        op(*(f"str {word}, {Pairs(pairs).word(t)}" for t, word in enumerate([*words, zero])))
        op(f"add {start_at}, #32", f"stm {start_at}, {group(words)}")
        initial = prefix.called("initial")
        load(initial, INITIAL_TABLE)
        op(f"ldm {initial}, {group(rounds.variables)}")
        share_rounds(rounds, pairs)
        op(f"ldr {start_at}, {start_slot}", f"stm {start_at}, {group(rounds.variables)}")


def compress() -> None:
    with kernel(COMPRESS) as arguments:
        state, block, table_at = arguments
        state_slot, table_slot = slot(), slot()
        op(f"str {state}, {state_slot}", f"str {table_at}, {table_slot}")
        rounds, pairs = enter(arguments, table_at)
        words = rounds.variables
        Pairs(pairs).read_words(words, 0, block)
        expand(rounds, pairs, 0, block)
        op(f"ldr {state}, {state_slot}", f"ldm.w {state}, {group(words)}")
        rounds.run([pairs], partial(table_end, table_slot))
        state = pairs.called("state_at")
        op(f"ldr.w {state}, {state_slot}")
        add_to_state(state, words, rounds.scratch)


def chain(n: int) -> None:
    with kernel(CHAINS[n]) as arguments:
        out, value_at, table_at, start_at = arguments
        out_slot, table_slot, start_slot, count_slot = slot(), slot(), slot(), slot()
        [count] = take("count")
        op(f"ldr {count}, {on_stack('count')}", f"str {count}, {count_slot}")
        op(f"str {out}, {out_slot}", f"str {table_at}, {table_slot}")
        op(f"str {start_at}, {start_slot}")
        rounds, pairs = enter([*arguments, count], table_at)
        variables, scratch, _ = rounds
        value, word_at = variables[: n // 4], Pairs(pairs).word
        left, word5 = scratch[2].called("left"), scratch[3].called("word5")

        step("The words that no step changes: I and q, the padding's zeros, and the length.")
        fixed, zero, length = variables[:VALUE_WORD], *scratch[::2]
        op(f"add {start_at}, #32")
        load(zero, 0)
        load(length, 8 * (PREFIX_BYTES + n))
        op(f"ldm {start_at}, {group(fixed)}")
        op(*(f"str {word}, {word_at(t)}" for t, word in enumerate(fixed)))
        op(*(f"str {zero}, {word_at(t)}" for t in range(VALUE_WORD + 1 + n // 4, 15)))
        op(f"str {length}, {word_at(15)}", f"ldr {word5}, {word_at(VALUE_WORD)}")
        read_big_endian(value, value_at)

        next_step = loop("One step. The value moves three bytes into the block.")
        Pairs(pairs).place_value(value, word5, 8)
        expand(rounds, pairs, SHARED_ROUNDS, value=value)
        step("Resume after the shared rounds.")
        shared = scratch[0].called("shared")
        op(f"ldr.w {shared}, {start_slot}", f"ldr {word5}, [{pairs}, #-4]")
        op(f"ldm.w {shared}, {group(variables)}")
        resume_rounds(rounds, pairs, word5, partial(table_end, table_slot))
        step("Add the initial value to the words that are kept.")
        initial = pairs.called("initial")
        load(initial, INITIAL_TABLE)
        add_words(value, initial, scratch)
        op(f"ldr {pairs}, {table_slot}", f"ldr {left}, {count_slot}")
        op(f"ldr {word5}, {word_at(VALUE_WORD)}")
        op(f"subs {left}, #1", f"str {left}, {count_slot}", f"bne.w {next_step}")

        step("The last value goes out as bytes.")
        op(f"ldr {out}, {out_slot}", *(f"rev {word}, {word}" for word in value))
        op(*(f"str {word}, [{out}, #{4 * i}]" for i, word in enumerate(value)))


def describe() -> None:
    start()
    compress()
    for n in CHAINS:
        chain(n)


if __name__ == "__main__":
    generate(describe, only=Profile.SPEED)
