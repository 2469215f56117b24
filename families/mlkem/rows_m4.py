"""ML-KEM's sums of products, for terms that are at hand together and so share one reduction."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from allocator import Role
from builder import (
    Profile,
    generate,
    holding,
    kernel,
    loop,
    op,
    slot,
    step,
    switch,
    table,
    take,
    take_array,
)
from contract import Contract
from mlkem_contracts import ADD_DOT, DOT, MULTIPLY_TWO, POLY_BYTES, Q_INVERSE, RING, STEP, N, Q
from multiply_m4 import enter_part


class Term(NamedTuple):
    """The addresses of a pair of a and a pair of b, and what unpacks the first."""

    a: str
    b: str
    unpack: Callable[[str], None] | None = None


Terms = Callable[[int], Sequence[Term]]
"""Those of each pair in a turn."""


def sum_pairs(total: Role, end: Role, zetas: Role, terms: Terms, adding: bool = False) -> None:
    """The loop, up to end. With `adding`, the sums start from the integers at total."""
    q_inverse, (ratio, zeta) = holding("q_inverse", Q_INVERSE), take("ratio zeta")
    even, wrapped, odd, *spare = take("even wrapped odd") + take_array("x", 3)
    end_slot = slot() if adding or len(terms(0)) > 3 else ""
    if end_slot:
        op(f"str.w {end}, {end_slot}")
        spare.append(end.called("x_3"))
    result = wrapped if adding else even

    def add_run(run: Sequence[Term], into: Sequence[str], fresh: set[Role], then: str = "") -> None:
        loaded = list(zip(run, into[::2], into[1::2], strict=False))
        for term, a, b in loaded:
            op(f"ldr.w {a}, {term.a}", f"ldr.w {b}, {term.b}")
        op(*filter(None, [then]))
        for term, a, b in loaded:
            if term.unpack:
                term.unpack(a)
            for first, further, out in (
                ("smulbb", "smlabb", even),
                ("smultt", "smlatt", wrapped),
                ("smuadx", "smladx", odd),
            ):
                op(
                    f"{first} {out}, {a}, {b}"
                    if out in fresh
                    else f"{further} {out}, {a}, {b}, {out}"
                )
            fresh = set()

    store = f"str {result}, [{total}], #4"
    top = loop(f"{int(STEP)} coefficients a turn. A pair is stored after the next one's loads.")
    for pair in range(STEP // 2):
        sign, add, correct = ("-", "mls", "smmla") if pair % 2 else ("+", "mla", "smmls")
        if pair % 2 == 0:
            op(f"ldr {ratio}, [{zetas}], #4", f"sxth.w {zeta}, {ratio}")
        step("even, wrapped and odd become the sums of a0 b0, of a1 b1, and of a0 b1 + a1 b0.")
        each, waiting = terms(pair), store if pair else ""
        if adding:
            at = 4 if pair else 0
            op(f"ldrsh.w {even}, [{total}, #{at}]", f"ldrsh.w {odd}, [{total}, #{at + 2}]")
            add_run(each[:2], spare, {wrapped}, waiting)
        else:
            add_run(each[:2], [odd, *spare], {even, wrapped, odd}, waiting)
        add_run(each[2:], spare, set())
        step(
            f"The fractions of even {sign} zeta wrapped, and of odd. The first may overflow: the "
            "error of its fraction is nearly all zeta wrapped / q, which is taken off again."
        )
        op(f"{correct} {spare[0]}, {wrapped}, {ratio}, {zeta}", note="any small addend will do")
        op(
            f"{add} {even}, {wrapped}, {zeta}, {even}",
            f"mla {even}, {even}, {q_inverse}, {spare[0]}",
            f"mul {odd}, {odd}, {q_inverse}",
            f"pkhtb {result}, {odd}, {even}, asr #16",
        )
    if end_slot:
        op(f"ldr.w {end}, {end_slot}")
    op(store, f"cmp {total}, {end}", f"bne {top}")


def multiply_two() -> None:
    with kernel(MULTIPLY_TWO) as (total, a, b, first):
        end, zetas = enter_part(total, b, first, "wide_zetas")

        def terms(pair: int) -> list[Term]:
            held = f"[{total}, #{4 if pair else 0}]"
            return [Term(f"[{a}], #4", f"[{b}, #{2 * N}]"), Term(held, f"[{b}], #4")]

        sum_pairs(total, end, zetas, terms)


def plain_terms(a: Role, b: Role, rank: int, _: int) -> list[Term]:
    later = (Term(f"[{a}, #{2 * N * i}]", f"[{b}, #{2 * N * i}]") for i in range(1, rank))
    return [*later, Term(f"[{a}], #4", f"[{b}], #4")]


def packed_terms(a: Role, b: Role, rank: int, pair: int) -> list[Term]:
    """Each three bytes lie at one end of a word at an even offset."""
    here, following = (0, 2, 6, 8, 12)[pair : pair + 2]

    def unpack(word: str) -> None:
        if here < 3 * pair:
            op(f"lsr.w {word}, {word}, #8")
        op(f"pkhbt {word}, {word}, {word}, lsl #4", f"bic {word}, {word}, #0xF000F000")

    later = (
        Term(f"[{a}, #{POLY_BYTES * i}]", f"[{b}, #{2 * N * i}]", unpack) for i in range(1, rank)
    )
    return [*later, Term(f"[{a}], #{following - here}", f"[{b}], #4", unpack)]


def dot(
    contract: Contract, terms: Callable[[Role, Role, int, int], list[Term]], adding: bool
) -> None:
    with kernel(contract) as (total, a, b, ranks):
        [end] = take("end")
        op(f"add.w {end}, {total}, #{2 * N}")
        zetas = holding("zetas", "wide_zetas")
        switch(
            ranks,
            contract.choices("rank"),
            lambda rank: sum_pairs(total, end, zetas, partial(terms, a, b, rank), adding),
        )


def describe() -> None:
    multiply_two()
    dot(DOT, packed_terms, adding=False)
    dot(ADD_DOT, plain_terms, adding=True)
    centred = ((RING.zeta(i) + Q // 2) % Q - Q // 2 for i in range(N // 4, N // 2))
    table(
        "wide_zetas",
        "2^32 w / q to within 2^15, with w as its low half, for w = 17^BitRev7(i), 64 <= i < 128.",
        (w + (((w << 32) // Q - w + 2**15) >> 16 << 16) for w in centred),
    )


if __name__ == "__main__":
    generate(describe, only=Profile.SPEED)
