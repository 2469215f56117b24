"""SHA-256's compression function: the whole schedule, then the rounds."""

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
    table,
    take,
    take_array,
    until_equal,
)
from sha2_contracts import COMPRESS
from sha256_code import (
    BIG_SIGMA0,
    BIG_SIGMA1,
    ROUNDS,
    SECOND_EXIT,
    SIGMA0,
    SIGMA1,
    TABLE,
    K,
    Rounds,
    Schedule,
    above_sp,
    add_big_sigma,
    add_to_state,
    small_sigma,
)


def read_block(blocks: Role, schedule: Schedule, end: Role) -> None:
    """Leaves W[8] to W[15] in the window."""
    at, words = schedule.at, schedule.window
    op(f"mov {at}, sp", f"add {end}, {blocks}, #64")
    with until_equal(blocks, end, "Eight big-endian words of the block."):
        op(*(f"ldr.w {word}, [{blocks}, #{4 * i}]" for i, word in enumerate(words)))
        op(*(f"rev.w {word}, {word}" for word in words))
        op(f"stm.w {at}!, {group(words)}", f"add.w {blocks}, {blocks}, #32")
    op(f"mov {at}, sp", note="the schedule does so again, in case of a glitch")


def quick() -> None:
    with kernel(COMPRESS[256]) as (state, blocks, count):
        start, state_slot, blocks_slot, count_slot = local(4 * ROUNDS), slot(), slot(), slot()
        op(f"str.w {state}, {state_slot}")
        release(state, blocks, count)
        [one] = take("one", HIGH[-1:])
        load(one, 1)
        next_block = loop("One block.")
        with scope():
            schedule = Schedule.take(start, 4)
            assert {blocks.register, count.register} == {r.register for r in schedule.oldest}
            op(f"str.w {count}, {count_slot}")
            read_block(blocks, schedule, count.called("block_end"))
            op(f"str.w {blocks}, {blocks_slot}")
            schedule.run(one)
        scratch, variables = take_array("x", 3, LOW), take_array("v", 8, (*LOW[4:], *HIGH[1:]))
        constants, words = take("constants words")
        step("The working variables start as the state.")
        op(f"ldr.w {words}, {state_slot}")
        load(constants, TABLE)
        op(f"ldm.w {words}, {group(variables)}", f"mov.w {words}, sp")
        Rounds(variables, scratch, one).run([constants, words], above_sp(4 * ROUNDS))
        state = words.called("state_at")
        op(f"ldr.w {state}, {state_slot}")
        add_to_state(state, variables, [*scratch, constants.called("x_3")])
        with compact():
            op(f"ldr {blocks}, {blocks_slot}", f"ldr {count}, {count_slot}", f"subs {count}, #1")
        op(f"bne.w {next_block}")


def small_schedule(blocks: Role) -> Role:
    """Returns a register that is zero, and holds no other."""
    at, end, total, word, sigma = take("at end total word sigma", LOW)
    op(f"mov {at}, sp", f"add {end}, sp, #64")
    with until_equal(at, end, "A big-endian word of the block."):
        op(f"ldr {word}, [{blocks}], #4", f"rev {word}, {word}", f"stm {at}!, {{{word}}}")
    op(*[f"mov {at}, sp", f"add {end}, sp, #{4 * (ROUNDS - 16)}"] * 2, note="twice, for a glitch")
    top = loop("W[t] = W[t-16] + sigma0(W[t-15]) + W[t-7] + sigma1(W[t-2]).")
    op(f"ldm {at}!, {{{total}}}")
    for back, distances, name in ((15, SIGMA0, "sigma0"), (2, SIGMA1, "sigma1")):
        op(f"ldr {word}, [{at}, #{4 * (15 - back)}]")
        small_sigma(sigma, word, distances, name)
        op(f"add {total}, {sigma}")
    op(f"ldr {word}, [{at}, #{4 * (15 - 7)}]", f"add {total}, {word}")
    op(f"str {total}, [{at}, #{4 * 15}]", f"cmp {at}, {end}", f"bne {top}")
    op(f"subs {at}, {end}", f"bne {top}", note=SECOND_EXIT)
    release(end, total, word, sigma)
    return at


def small_rounds(variables: list[Role], scratch: list[Role]) -> None:
    a, b, c, d, e, f, g, h = variables
    constants, offset, total, x = scratch
    load(constants, TABLE)
    op(f"movs {offset}, #0")
    top = loop("One round. Each variable moves up a place once it has been read.")
    op(f"ldr {total}, [{constants}, {offset}]", f"ldr {x}, [sp, {offset}]", note="K + W + h")
    op(f"add {total}, {x}", f"add {total}, {h}")
    op(f"and {x}, {e}, {f}", f"add {total}, {x}", note="+ Ch(e, f, g)")
    op(f"bic {x}, {g}, {e}", f"add {total}, {x}")
    add_big_sigma(total, e, x, BIG_SIGMA1)
    op(f"mov {h}, {g}", f"mov {g}, {f}", f"mov {f}, {e}", f"add {e}, {d}, {total}", f"mov {d}, {c}")
    add_big_sigma(total, a, x, BIG_SIGMA0)
    op(f"eor {x}, {a}, {b}", note="Maj(a, b, c) = a ^ ((a ^ b) & (a ^ c))")
    op(f"eor {c}, {a}", f"and {x}, {c}", f"eor {x}, {a}")
    op(f"mov {c}, {b}", f"mov {b}, {a}", f"add {a}, {total}, {x}")
    op(f"add {offset}, #4", f"cmp {offset}, #{4 * (ROUNDS - 1)}", f"bls {top}")
    op(f"bls {top}", note=SECOND_EXIT)


def small() -> None:
    with kernel(COMPRESS[256]) as (state, blocks, count):
        local(4 * ROUNDS)
        state_slot = slot()
        kept, left = take("next_block blocks_left", (HIGH[0], HIGH[-1]))
        op(f"str {state}, {state_slot}", f"mov {kept}, {blocks}", f"mov {left}, {count}")
        release(state, blocks, count)
        with counting_down(left, "One block."):
            with scope():
                small_schedule(kept)
            scratch, variables = take("constants offset total x"), take("a b c d e f g h")
            step("The working variables start as the state.")
            op(f"ldr {state}, {state_slot}", f"ldm {state}, {group(variables)}")
            small_rounds(variables, scratch)
            op(f"ldr {state}, {state_slot}")
            add_to_state(state, variables, [scratch[2].called("old"), scratch[3]])


def describe() -> None:
    small() if profile() is Profile.SIZE else quick()
    formula = "K: the first 32 bits of the fractions of the cube roots of the first 64 primes."
    table(TABLE, formula, K, exported=True)


if __name__ == "__main__":
    generate(describe, Profile.SIZE)
