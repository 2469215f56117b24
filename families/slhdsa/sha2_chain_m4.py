"""F for the SHA2 sets, as whole chains. The value starts in the middle of word 5."""

from __future__ import annotations

from allocator import HIGH, Role
from builder import (
    compact,
    generate,
    group,
    kernel,
    load,
    local,
    loop,
    op,
    release,
    scope,
    slot,
    step,
    take,
)
from sha256_chain import (
    SHARED_ROUNDS,
    VALUE_WORD,
    Pairs,
    join,
    resume_rounds,
    share_rounds,
    take_rounds,
)
from sha256_code import ROUNDS, above_sp
from slhdsa_contracts import SEED_OFFSET, SHA2_CHAINS

FRAME = Pairs("sp")
word_at = FRAME.word


def write_fixed_words(tweak: Role, n: int, fields: list[Role]) -> Role:
    """Returns the position."""
    step("The address in 22 bytes (FIPS 205, table 3), but for the last two.")
    names = ("layer", "middle", "tree_high", "tree_low", "type", "key_pair", "major", "minor")
    fields = [field.called(name) for field, name in zip(fields, names, strict=True)]
    layer, middle, high, low, kind, key_pair, major, minor = fields
    op(f"ldm.w {tweak}, {group(fields)}")
    join(layer, layer, high, 24)
    join(high, high, low, 24)
    op(f"orr.w {kind}, {kind}, {low}, lsl #8")
    join(middle, kind, key_pair)
    join(key_pair, key_pair, major)
    join(major, major, minor)
    words = (layer, high, middle, key_pair, major)
    op(*(f"str {word}, {word_at(t)}" for t, word in enumerate(words)))
    step("The padding: zeros, and the length with the seed's block. Word 5 is zero for now.")
    zero, length = layer.called("zero"), middle.called("length")
    load(zero, 0)
    load(length, 8 * (64 + 22 + n))
    op(*(f"str {zero}, {word_at(t)}" for t in (VALUE_WORD, *range(VALUE_WORD + n // 4 + 1, 15))))
    op(f"str {length}, {word_at(15)}")
    return minor


def chain(n: int) -> None:
    with kernel(SHA2_CHAINS[n]) as arguments:
        out, value_at, tweak, _ = arguments
        local(8 * ROUNDS)
        out_slot, tweak_slot, count_slot = slot(), slot(), slot()
        # The shared rounds' results take the place of their constants, and two more slots.
        shared = [*map(FRAME.constant, range(SHARED_ROUNDS)), slot(), slot()]
        places = (out_slot, word_at(16), tweak_slot, count_slot)
        op(*(f"str {role}, {at}" for role, at in zip(arguments, places, strict=True)))
        release(*arguments)
        [one] = take("one", HIGH[-1:])
        load(one, 1)
        with scope():
            FRAME.copy_constants()

        with scope():
            rounds, pairs = take_rounds(one)
            variables, scratch, _ = rounds
            value = variables[: n // 4]
            word5 = scratch[3].called("word5")
            with compact():
                op(f"ldr {tweak}, {tweak_slot}")
                minor = write_fixed_words(tweak, n, variables)
                op(f"str {minor}, {word_at(17)}", f"add {tweak}, #{SEED_OFFSET}")
            step("Six rounds from the state that the seed left.")
            op(f"ldm.w {tweak}, {group(variables)}", f"mov {pairs}, sp")
            share_rounds(rounds, pairs)
            step("Keep their result, and fetch the position and the value.")
            op(f"ldr {value_at}, {word_at(16)}", f"ldr {word5}, {word_at(17)}")
            op(*(f"str {role}, {at}" for role, at in zip(variables, shared, strict=True)))
            op(f"subs {word5}, #1", f"lsls {word5}, {word5}, #16")
            op(f"ldm {value_at}, {group(value)}", *(f"rev {word}, {word}" for word in value))

            next_step = loop("One step. The value moves half a word into the block.")
            FRAME.place_value(value, word5, 16)
            with scope():
                release(*scratch, *variables, pairs)
                FRAME.expand(one, value=value)
            step("Resume after the shared rounds.")
            op(f"add {pairs}, sp, #{8 * SHARED_ROUNDS}", f"ldr {word5}, {word_at(VALUE_WORD)}")
            op(*(f"ldr {role}, {at}" for role, at in zip(variables, shared, strict=True)))
            resume_rounds(rounds, pairs, word5, above_sp(8 * ROUNDS))

            step("Add the seed's state to the words that are kept.")
            seed = pairs.called("seed")
            op(f"ldr {seed}, {tweak_slot}")
            for first in range(0, len(value), 4):
                words = list(enumerate(zip(value[first:], scratch, strict=False), first))
                op(*(f"ldr.w {x}, [{seed}, #{SEED_OFFSET + 4 * i}]" for i, (_, x) in words))
                op(*(f"add {word}, {x}" for _, (word, x) in words))
            left = scratch[2].called("left")
            op(f"ldr {left}, {count_slot}", f"ldr {word5}, {word_at(VALUE_WORD)}")
            op(f"subs {left}, #1", f"str {left}, {count_slot}", f"bne.w {next_step}")

            step("The last value goes out as bytes.")
            op(f"ldr {out}, {out_slot}", *(f"rev {word}, {word}" for word in value))
            op(f"stm {out}!, {group(value)}")


def describe() -> None:
    for n in SHA2_CHAINS:
        chain(n)


if __name__ == "__main__":
    generate(describe)
