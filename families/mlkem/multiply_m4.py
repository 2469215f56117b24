"""ML-KEM's products in the NTT domain, summed as fractions."""

from allocator import Role
from bitpack16 import end_of, load_run, store_run
from builder import (
    Profile,
    generate,
    holding,
    kernel,
    on_stack,
    op,
    release,
    step,
    table,
    take,
    take_array,
    until_equal,
)
from contract import Contract
from mlkem_contracts import MULTIPLY, MULTIPLY_ADD, Q_INVERSE, RING, STEP, TO_FRACTIONS, N


def enter_part(total: Role, b: Role, first: Role, twiddles: str) -> list[Role]:
    """Moves to coefficient `first`. Returns the end of the sum's part, and a place in the table."""
    [end] = take("end")
    op(f"ldr.w {end}, {on_stack('to')}")
    zetas = holding("zetas", twiddles)
    op(f"add.w {zetas}, {zetas}, {first}", note="a word for four coefficients")
    op(f"add.w {end}, {total}, {end}, lsl #1", f"add.w {total}, {total}, {first}, lsl #1")
    op(f"add.w {b}, {b}, {first}, lsl #1")
    release(first)
    return [end, zetas]


def multiply(contract: Contract, add: bool) -> None:
    """13.5 cycles for a pair of coefficients."""
    with kernel(contract) as (total, a, b, first):
        end, zetas = enter_part(total, b, first, "pair_zetas")
        [modulus] = take("modulus")
        RING.load_modulus(modulus)
        q_inverse = holding("q_inverse", Q_INVERSE)
        a_pair, b_pair, result, *zeta = take("a_pair b_pair result zeta next_zeta")
        old = take("old")[0] if add else ""
        with until_equal(total, end, f"{int(STEP)} coefficients a turn."):
            op(f"ldrd {zeta[0]}, {zeta[1]}, [{zetas}], #8")
            for pair in range(STEP // 2):
                sign, dual = ("-", "smusd") if pair % 2 else ("+", "smuad")
                step(f"The fractions of (a0 b0 {sign} zeta a1 b1, a0 b1 + a1 b0).")
                op(f"ldr {a_pair}, [{a}], #4", f"ldr {b_pair}, [{b}], #4")
                if add:
                    op(f"ldr.w {old}, [{total}, #{4 if pair else 0}]")
                if pair:
                    op(f"str {result}, [{total}], #4", note="the pair before")
                op(
                    f"smlawt {result}, {zeta[pair // 2]}, {b_pair}, {modulus}",
                    f"smlabb {result}, {result}, {modulus}, {modulus}",
                    note=f"zeta b1, of size <= {RING.product_bound}",
                )
                op(
                    f"pkhbt {result}, {b_pair}, {result}",
                    f"{dual} {result}, {a_pair}, {result}",
                    f"smuadx {a_pair}, {a_pair}, {b_pair}",
                    f"mul {result}, {result}, {q_inverse}",
                    f"mul {a_pair}, {a_pair}, {q_inverse}",
                    f"pkhtb {result}, {a_pair}, {result}, asr #16",
                )
                if add:
                    op(f"uadd16 {result}, {result}, {old}")
            op(f"str {result}, [{total}], #4")
    largest = 2 * contract.size_in("a") * contract.size_in("b")
    assert largest / (2**16 * RING.q) < 1.235, "a term's error is not what the bias covers"


def to_fractions(run: int = 8) -> None:
    with kernel(TO_FRACTIONS) as [p]:
        q_inverse, end = holding("q_inverse", Q_INVERSE), end_of(p, f"#{2 * N}")
        source, low = take("source low")
        words = take_array("x", run)
        op(f"mov.w {source}, {p}")
        with until_equal(p, end, "The fraction of F x is bits 16 to 31 of x / q mod 2^32."):
            load_run("ldr", words, source, 4)
            for word in words:
                op(f"smulwb {low}, {q_inverse}, {word}", f"smulwt {word}, {q_inverse}, {word}")
                op(f"pkhbt {word}, {low}, {word}, lsl #16")
            store_run(words, p)


def describe() -> None:
    multiply(MULTIPLY, add=False)
    multiply(MULTIPLY_ADD, add=True)
    to_fractions()
    ratios = (RING.ratio(RING.zeta(i)) for i in range(N // 4, N // 2))
    table("pair_zetas", "round(2^32 w / q) for w = 17^BitRev7(i) mod q, 64 <= i < 128.", ratios)


if __name__ == "__main__":
    generate(describe, only=Profile.SPEED)
