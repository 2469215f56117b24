"""One block of SHA-256 for XMSS, and what is constant in its hashes."""

from __future__ import annotations

from allocator import HIGH, LOW
from builder import (
    Profile,
    generate,
    group,
    kernel,
    label,
    load,
    op,
    place,
    release,
    scope,
    slot,
    step,
    table,
    take,
    take_array,
)
from sha256_code import (
    BIG_SIGMA0,
    BIG_SIGMA1,
    INITIAL,
    ROUNDS,
    SIGMA0,
    SIGMA1,
    TABLE,
    TURN,
    K,
    Rounds,
    Schedule,
    add_words,
)
from xmss_contracts import BLOCK, EXPANDED


def block() -> None:
    with kernel(BLOCK) as (out, w, start, first):
        out_slot, start_slot, first_slot = slot(), slot(), slot()
        op(f"str {out}, {out_slot}", f"str {start}, {start_slot}", f"str {first}, {first_slot}")
        [one] = take("one", HIGH[-1:])
        load(one, 1)
        expanded = label("expanded")
        op(*[f"cmp {first}, #{EXPANDED}"] * 2, note="twice, so that no glitch drops the schedule")
        release(out, w, start, first)
        with scope():
            schedule = Schedule.take(0, 4)
            at = schedule.at
            op(f"mov {at}, {w}", f"beq.w {expanded}")
            step("The newest words of the block are the schedule's window.")
            op(*(f"ldr {schedule.window[t % TURN]}, [{at}, #{4 * t}]" for t in range(9, 16)))
            schedule.run(one, at)
            op(f"subs {at}, #{4 * (ROUNDS - 16)}")
        place(expanded)

        scratch, variables = take_array("x", 3, LOW), take_array("v", 8, (*LOW[4:], *HIGH[1:]))
        constants, words = take("constants words")
        start, first = scratch[1].called("start"), scratch[2].called("first")
        step("Fetch the working variables, and find the first round's constant and word.")
        op(f"ldr {start}, {start_slot}", f"ldr {first}, {first_slot}")
        load(constants, TABLE)
        top, entries = label("turn"), {t % TURN: label(f"round_{t}") for t in (6, 12)}
        op(f"ldm.w {start}, {group(variables)}", f"mov {words}, {at}")
        op(f"cmp {first}, #{EXPANDED}", f"bls {top}")
        op(f"adds {start}, #32", f"str {start}, {start_slot}")
        op(*(f"add.w {each}, {each}, {first}, lsl #2" for each in (constants, words)))
        op(f"cmp {first}, #{TURN}", f"blo {entries[6]}", f"bhi {entries[4]}")
        step("Eight rounds. The last constant of a turn tells whether it is the last turn.")
        place(top, 4)
        rounds = Rounds(variables, scratch, one)
        for t in range(0, TURN, 2):
            if t in entries:
                place(entries[t])
            rounds.two(t, [constants, words], test=t == TURN - 2)
        rounds.repeat(top, constants, lambda end: load(end, f"{TABLE} + {4 * ROUNDS}"))

        step("Add the state.")
        state = words.called("state")
        op(f"ldr.w {state}, {start_slot}")
        add_words(variables, state, [*scratch, constants.called("x_3")])
        op(f"ldr {out}, {out_slot}", f"stm.w {out}, {group(variables)}")


def sigma(word: int, distances: tuple[int, ...], shifts: bool = False) -> int:
    twice = word << 32 | word
    first, second, third = distances
    return (twice >> first ^ twice >> second ^ (word if shifts else twice) >> third) % 2**32


def after_number(number: int) -> list[int]:
    """The working variables after the eight words that open F or H, and then the state."""
    a, b, c, d, e, f, g, h = INITIAL
    for constant, word in zip(K, [0] * 7 + [number], strict=False):
        first = h + sigma(e, BIG_SIGMA1) + (e & f ^ ~e & g) + constant + word
        second = sigma(a, BIG_SIGMA0) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = (first + second) % 2**32, a, b, c, (d + first) % 2**32, e, f, g
    return [a, b, c, d, e, f, g, h, *INITIAL]


def padding(length: int) -> list[int]:
    """The schedule of the last block of so many bytes, where that holds none of them."""
    w = [1 << 31 if length % 64 == 0 else 0, *[0] * 14, 8 * length]
    while len(w) < ROUNDS:
        w.append(
            (w[-16] + sigma(w[-15], SIGMA0, True) + w[-7] + sigma(w[-2], SIGMA1, True)) % 2**32
        )
    return w


def describe() -> None:
    block()
    formula = "For F and H at n = 32: SHA-256's variables after 0 or 1 in 32 bytes, and its start."
    table("pqm4_xmss_sha256_numbers", formula, [*after_number(0), *after_number(1)], exported=True)
    for length in (60, 128):
        formula = f"W of the block that ends a message of {length} bytes."
        table(f"pqm4_xmss_sha256_padding{length}", formula, padding(length), exported=True)


if __name__ == "__main__":
    generate(describe, only=Profile.SPEED)
