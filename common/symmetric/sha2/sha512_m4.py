"""SHA-512's compression function. In memory, the high half of a 64-bit word comes first."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from allocator import HIGH, LOW, Role
from builder import (
    Profile,
    generate,
    group,
    kernel,
    label,
    load,
    local,
    loop,
    op,
    place,
    profile,
    release,
    scope,
    slot,
    step,
    table,
    take,
    until_equal,
)
from frames import CALLEE_SAVED
from isa import REGISTERS
from sha2_constants import round_constants
from sha2_contracts import BLOCK_BYTES, COMPRESS

ROUNDS = 80
TABLE = "sha512_constants"
# Three rotations each; and two rotations and a shift.
BIG_SIGMA0, BIG_SIGMA1 = (28, 34, 39), (14, 18, 41)
SIGMA0, SIGMA1 = (1, 8, 7), (19, 61, 6)
# The quick frame: 16 words of the schedule, then the last four values of a and of e.
A_RING, E_RING, RINGS_END = 128, 160, 192
TWICE = "twice, so that no glitch ends the rounds early"
UNROLLED = 4


class Pair(NamedTuple):
    high: Role
    low: Role

    def called(self, name: str) -> Pair:
        return Pair(self.high.called(f"{name}_hi"), self.low.called(f"{name}_lo"))


def take_pairs(names: str, among: Sequence[str] = REGISTERS) -> list[Pair]:
    return [Pair(*take(f"{name}_hi {name}_lo", among)) for name in names.split()]


def word_at(t: int) -> int:
    """The schedule lies backwards, so that a pointer which runs through it ends at sp."""
    return 8 * (15 - t % 16)


def ring_at(ring: int, t: int) -> int:
    """Where a or e waits as it was before round t. So b is a of round t - 1, and so on."""
    return ring + 8 * (t % 4)


def fetch(pair: Pair, offset: int, base: str = "sp", note: str = "") -> None:
    wide = ".w" if offset >= 0 else ""  # a negative offset is always wide, and clang refuses .w
    op(*(f"ldr{wide} {r}, [{base}, #{offset + 4 * i}]" for i, r in enumerate(pair)), note=note)


def stores(pair: Pair, offset: int, base: str = "sp") -> list[str]:
    return [f"str.w {r}, [{base}, #{offset + 4 * i}]" for i, r in enumerate(pair)]


def logic(opcode: str, result: Pair, first: Pair, second: Pair, note: str = "") -> None:
    halves = zip(result, first, second, strict=True)
    op(*(f"{opcode}.w {r}, {x}, {y}" for r, x, y in halves), note=note)


def add(result: Pair, first: Pair, second: Pair, note: str = "") -> None:
    op(f"adds.w {result.low}, {first.low}, {second.low}", note=note)
    op(f"adc.w {result.high}, {first.high}, {second.high}")


def add_big_sigma(total: Pair, word: Pair, inner: Pair, distances: tuple[int, int, int]) -> None:
    """The least rotation is factored out. Its two parts share no bit, so they are added apart."""
    first, *others = distances
    note = "+ Sigma0(a)" if distances == BIG_SIGMA0 else "+ Sigma1(e)"
    for result, own, other in zip(inner, word, reversed(word), strict=True):
        source = own
        for distance in (d - first for d in others):
            op(f"eor.w {result}, {source}, {own}, lsr #{distance}", note=note)
            op(f"eor.w {result}, {result}, {other}, lsl #{32 - distance}")
            source, note = result, ""
    op(f"adds.w {total.low}, {total.low}, {inner.low}, lsr #{first}")
    op(f"adc.w {total.high}, {total.high}, {inner.high}, lsr #{first}")
    op(f"adds.w {total.low}, {total.low}, {inner.high}, lsl #{32 - first}")
    op(f"adc.w {total.high}, {total.high}, {inner.low}, lsl #{32 - first}")


def small_sigma(result: Pair, word: Pair, distances: tuple[int, int, int]) -> None:
    """Both halves are rotated as 32-bit words, and mended by one common term."""
    first, second, shift = distances
    mend, high, low = result.low, word.high, word.low
    op(f"eor.w {result.high}, {high}, {low}", note="sigma0" if distances == SIGMA0 else "sigma1")
    op(f"lsl.w {mend}, {result.high}, #{32 - first}")
    move = f"lsl #{32 - second}" if second < 32 else f"lsr #{second - 32}"
    op(f"eor.w {mend}, {mend}, {result.high}, {move}")
    for half, own in zip(result, word, strict=True):
        op(f"eor.w {half}, {mend}, {own}, ror #{first}")
        op(f"eor.w {half}, {half}, {own}, ror #{second % 32}")
        op(f"eor.w {half}, {half}, {own}, lsr #{shift}")
    op(f"eor.w {result.low}, {result.low}, {high}, lsl #{32 - shift}")


def sixteen_rounds(constants: Role) -> None:
    """From the rings to the rings. Each run of loads ends in a store, which is then free."""
    a, e, b_xor_c, total, u, v = take_pairs("a e b_xor_c total u v")
    [words] = take("words")
    step("Sixteen rounds. b to d and f to h are earlier values of a and e, from their rings.")
    for pair, ring, t in ((a, A_RING, 0), (e, E_RING, 0), (u, A_RING, -1), (v, A_RING, -2)):
        fetch(pair, ring_at(ring, t))
    logic("eor", b_xor_c, u, v)
    op(f"add.w {words}, sp, #128")
    top = loop("Four rounds.")
    for t in range(UNROLLED):
        step("T1 = K + h + W + Ch(e, f, g) + Sigma1(e).")
        save_e = stores(e, ring_at(E_RING, t))
        op(f"ldm.w {constants}!, {group(total)}")
        fetch(u, ring_at(E_RING, t - 3), note="h")
        fetch(v, -8 * (t + 1), words)
        op(*stores(a, ring_at(A_RING, t)))
        add(total, total, u)
        add(total, total, v)
        fetch(u, ring_at(E_RING, t - 1), note="f")
        fetch(v, ring_at(E_RING, t - 2), note="g")
        op(save_e[0])
        logic("eor", u, u, v, "Ch = ((f ^ g) & e) ^ g")
        logic("and", u, u, e)
        logic("eor", u, u, v)
        add(total, total, u)
        add_big_sigma(total, e, u, BIG_SIGMA1)

        step("The new e is d + T1, and the new a is T1 + Maj(a, b, c) + Sigma0(a).")
        fetch(u, ring_at(A_RING, t - 3), note="d")
        fetch(v, ring_at(A_RING, t - 1), note="b")
        op(save_e[1])
        add(e, u, total)
        logic("eor", u, a, v, "Maj = ((a ^ b) & (b ^ c)) ^ b")
        logic("and", b_xor_c, b_xor_c, u)
        logic("eor", v, v, b_xor_c)
        add(total, total, v)
        add_big_sigma(total, a, v, BIG_SIGMA0)
        a, total = total.called("a"), a.called("total")
        b_xor_c, u = u.called("b_xor_c"), b_xor_c.called("u")
    op(f"sub.w {words}, {words}, #{8 * UNROLLED}", f"cmp.w sp, {words}", f"bne.w {top}")
    op(*stores(a, ring_at(A_RING, 0)), *stores(e, ring_at(E_RING, 0)))


def sixteen_words() -> None:
    """Replaces the schedule by its continuation. umaal adds three words, and keeps the carry."""
    total, back15, back2, back1, sigma = take_pairs("w0 w1 w2 w3 sigma")
    [one] = take("one", HIGH[-1:])
    for pair, t in ((total, -16), (back2, -2), (back1, -1)):
        fetch(pair, word_at(t))
    load(one, 1)
    for t in range(16):
        step(f"W[t] = W[t-16] + sigma1(W[t-2]) + W[t-7] + sigma0(W[t-15]), for t mod 16 = {t}.")
        small_sigma(sigma, back2, SIGMA1)
        other, carry = back2, sigma.low
        fetch(other, word_at(t - 7), note="W[t-7]")
        fetch(back15, word_at(t - 15), note="W[t-15]")
        if t > 0:
            op(*stores(back1, word_at(t - 1)))
        op(f"umaal {total.low}, {carry}, {other.low}, {one}")
        op(f"umaal {total.high}, {sigma.high}, {other.high}, {one}")
        small_sigma(other, back15, SIGMA0)
        op(f"umlal {total.low}, {carry}, {other.low}, {one}")
        op(f"umaal {total.high}, {carry}, {other.high}, {one}")
        total, back15, back2, back1 = back15, back2, back1, total
    op(*stores(back1, word_at(15)))


def working_variable_at(i: int) -> int:
    """Of a to h, between two runs of rounds."""
    return ring_at(A_RING if i < 4 else E_RING, -i)


def copy_in(base: Role, places: list[int], pairs: list[Pair], *, swap: bool) -> None:
    """The 64-bit words at base go to these places in the frame, four at a time."""
    for first in range(0, len(places), 4):
        for i, pair in enumerate(pairs, first):
            fetch(pair, 8 * i, base)
        for i, pair in enumerate(pairs, first):
            op(*(f"rev.w {r}, {r}" for r in pair if swap), *stores(pair, places[i]))


def add_to_state(state: Role, pairs: list[Pair]) -> None:
    step("Add the working variables to the state.")
    unsaved: list[str] = []
    for i in range(8):
        new, old = pairs[i % 2], pairs[2]
        fetch(new, working_variable_at(i))
        fetch(old, 8 * i, state)
        op(*unsaved)
        add(new, new, old)
        unsaved = stores(new, 8 * i, state)
    op(*unsaved)


def quick() -> None:
    with kernel(COMPRESS[512]) as arguments:
        state, blocks, count = arguments
        local(RINGS_END)
        slots = [slot() for _ in arguments]
        op(f"str.w {state}, {slots[0]}")
        next_block = loop("One block. The working variables start as the state.")
        [constants] = take("constants", HIGH)
        with scope():
            pairs = take_pairs("x0 x1 x2 x3", CALLEE_SAVED)
            copy_in(state, [working_variable_at(i) for i in range(8)], pairs, swap=False)
            step("The schedule starts as the block's big-endian words.")
            copy_in(blocks, [word_at(t) for t in range(16)], pairs, swap=True)
        op(f"add.w {blocks}, {blocks}, #{BLOCK_BYTES[512]}")
        op(f"str.w {blocks}, {slots[1]}", f"str.w {count}, {slots[2]}")
        load(constants, TABLE)
        rounds = label("rounds")
        op(f"b.w {rounds}")
        with scope():
            release(*arguments)
            next_words = loop("Sixteen words of the schedule, then sixteen rounds.")
            with scope():
                sixteen_words()
            place(rounds)
            sixteen_rounds(constants)
        end = state.called("end")
        load(end, f"{TABLE} + {8 * ROUNDS}")
        op(*[f"cmp.w {end}, {constants}", f"bne.w {next_words}"] * 2, note=TWICE)
        op(*(f"ldr.w {role}, {at}" for role, at in zip(arguments, slots, strict=True)))
        add_to_state(state, take_pairs("x0 x1 x2", CALLEE_SAVED))
        op(f"subs.w {count}, {count}, #1", f"bne.w {next_block}")


def small_round(constants: Role, offset: Role, variables_at: int) -> None:
    """The schedule is a ring at sp. The variables follow it, and move up a place in each round."""
    total, x, *four = take_pairs("total x w y z q")
    word, new, at = four[0], four[1].called("next"), four[2].high.called("at")

    def fetch_word(pair: Pair, ahead: int) -> None:
        op(f"add {at}, {offset}, #{8 * ahead}", f"and {at}, #120", f"add {at}, sp")
        op(f"ldm {at}, {group(pair)}", note=f"W[t + {ahead}]")

    step("W[t + 16] takes the place of W[t].")
    fetch_word(new, 9)
    for ahead, distances in ((1, SIGMA0), (14, SIGMA1)):
        fetch_word(word, ahead)
        small_sigma(x, word, distances)
        add(new, new, x)
    fetch_word(total, 0)
    add(new, new, total)
    op(f"stm {at}, {group(new)}")

    step("T1 = W + K + h + Sigma1(e) + Ch(e, f, g).")
    at = x.high.called("at")
    e, f, g, h = (pair.called(name) for pair, name in zip(four, "efgh", strict=True))
    op(f"ldm {constants}!, {group(x)}")
    add(total, total, x)
    op(f"add {at}, sp, #{variables_at + 32}", f"ldm {at}, {group([*e, *f, *g, *h])}")
    op(f"add {at}, #8", f"stm {at}, {group([*e, *f, *g])}")
    add(total, total, h)
    add_big_sigma(total, e, x, BIG_SIGMA1)
    logic("eor", f, f, g, "Ch = ((f ^ g) & e) ^ g")
    logic("and", e, e, f)
    logic("eor", e, e, g)
    add(total, total, e)

    step("The new e is d + T1, and the new a is T1 + Sigma0(a) + Maj(a, b, c).")
    a, b, c, d = (pair.called(name) for pair, name in zip(four, "abcd", strict=True))
    op(f"add {at}, sp, #{variables_at}", f"ldm {at}, {group([*a, *b, *c, *d])}")
    add(d, d, total)
    op(f"add {at}, #8", f"stm {at}, {group([*a, *b, *c, *d])}")
    add_big_sigma(total, a, x, BIG_SIGMA0)
    logic("eor", a, a, b, "Maj = ((a ^ b) & (b ^ c)) ^ b")
    logic("eor", c, c, b)
    logic("and", a, a, c)
    logic("eor", a, a, b)
    add(total, total, a)
    op(*stores(total, variables_at))


def small() -> None:
    with kernel(COMPRESS[512]) as arguments:
        state, blocks, count = arguments
        words_at, variables_at = local(128), local(64)
        slots = [slot() for _ in arguments]
        assert words_at == 0
        next_block = loop("One block.")
        op(f"str {state}, {slots[0]}", f"str {count}, {slots[2]}")
        with scope():
            at, end, word = take("at end word", LOW)
            op(f"mov {at}, sp", f"add {end}, sp, #{variables_at}")
            with until_equal(at, end, "Half a big-endian word of the schedule."):
                op(f"ldr {word}, [{blocks}], #4", f"rev {word}, {word}", f"stm {at}!, {{{word}}}")
            op(f"str {blocks}, {slots[1]}", f"add {end}, #64")
            with until_equal(at, end, "The working variables start as the state."):
                op(f"ldm {state}!, {{{word}}}", f"stm {at}!, {{{word}}}")
        with scope():
            release(*arguments)
            constants, offset = take("constants offset", (HIGH[0], HIGH[-1]))
            load(constants, TABLE)
            load(offset, 0)
            top = loop("Round t, where offset = 8 t.")
            small_round(constants, offset, variables_at)
            op(f"add {offset}, #8")
            op(*[f"cmp {offset}, #{8 * ROUNDS}", f"bne.w {top}"] * 2, note=TWICE)
        op(f"ldr {state}, {slots[0]}", f"ldr {blocks}, {slots[1]}")
        [at], (new, old) = take("at"), take_pairs("new old")
        end = count.called("end")
        op(f"add {at}, sp, #{variables_at}", f"add {end}, sp, #{variables_at + 64}")
        with until_equal(at, end, "Add a working variable to the state."):
            op(f"ldm {at}!, {group(new)}", f"ldm {state}, {group(old)}")
            add(new, new, old)
            op(f"stm {state}!, {group(new)}")
        op(f"sub {state}, #64", f"ldr {count}, {slots[2]}", f"subs {count}, #1")
        op(f"bne.w {next_block}")


def describe() -> None:
    small() if profile() is Profile.SIZE else quick()
    formula = "K: the first 64 bits of the fractions of the cube roots of the first 80 primes."
    table(TABLE, formula, (half for k in round_constants(ROUNDS, 64) for half in divmod(k, 2**32)))


if __name__ == "__main__":
    generate(describe, Profile.SIZE)
