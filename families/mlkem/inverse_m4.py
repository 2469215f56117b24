"""ML-KEM's inverse transform, in passes of three, two and two layers."""

from collections.abc import Sequence

from allocator import Role
from builder import Profile, generate, hold, kernel, load, local, op, scope, step, table, take
from mlkem_contracts import FRACTION_BIAS, INVERSE_NTT, RING, N, Q
from ntt16 import (
    END_SLOT,
    INT16_MAX,
    MODULUS,
    POINTER,
    SCRATCH,
    TABLE_SLOT,
    TWIDDLE,
    WORDS,
    Transform,
    multiply,
    residue,
)
from radix4 import NARROW_ROOTS, WIDE_ROW, Column, Store, columns, narrow_pass, zetas

UNROLLED = 2


def from_fractions() -> None:
    step("Round the fractions to residues within q / 2 + 1 of zero.")
    bias = TWIDDLE.called("bias")
    load(bias, FRACTION_BIAS * Q, f"{FRACTION_BIAS} q")
    for word in WORDS:
        op(
            f"smlabb {SCRATCH}, {word}, {MODULUS}, {bias}",
            f"smlatb {word}, {word}, {MODULUS}, {bias}",
            f"pkhtb {word}, {word}, {SCRATCH}, asr #16",
        )


def column_twiddles(root: int) -> list[int]:
    outer, left, right = zetas(root, -1)
    return [outer, left, right, outer * left % Q, -outer * right % Q]


def two_layers(twiddles: Sequence[Role], one: str = "") -> Column:
    """For the ratios of column_twiddles. With that of 1, the sum of all four is reduced too."""

    def column(x: Sequence[Role], spares: Sequence[Role], store: Store) -> tuple[int, Role]:
        [total], (left, low, right, high) = spares, x
        op(f"uadd16 {total}, {x[0]}, {x[1]}", f"usub16 {left}, {x[0]}, {x[1]}")
        op(f"uadd16 {low}, {x[2]}, {x[3]}", f"usub16 {right}, {x[2]}, {x[3]}")
        op(f"usub16 {high}, {total}, {low}", f"uadd16 {total}, {total}, {low}")
        if one:
            multiply(total, total, one, low, centred=False)
        store(0, total)
        multiply(high, high, twiddles[0], low, centred=False)
        for finished, row in ((2, 1), (1, 3)):
            store(finished, high)
            for half, fraction in (("b", low), ("t", high)):
                op(f"smlaw{half} {fraction}, {twiddles[row]}, {left}, {MODULUS}")
                op(f"smlaw{half} {fraction}, {twiddles[row + 1]}, {right}, {fraction}")
                op(residue(fraction, centred=False))
            op(f"pkhtb {high}, {high}, {low}, asr #16")
        return 3, high

    return column


def describe() -> None:
    assert 2.5 * Q <= RING.rounding % 2**16 < 2**16 - 0.5 * Q, "two fractions cannot be rounded"
    first = Transform("inverse_first_twiddles", RING, [3], inverse=True)
    with kernel(INVERSE_NTT):
        frame_at = local(first.FRAME_BYTES)
        with scope():
            first.describe(Q // 2 + 1, frame_at, from_fractions, wanted=INT16_MAX // 4)
        hold(MODULUS)
        op(f"sub.w {POINTER}, {POINTER}, #{2 * N}")
        with scope():
            [one] = take("one")
            load(one, RING.ratio(1), "round(2^32 / q)")
            slots = f"[sp, #{frame_at + 4 * TABLE_SLOT}]", f"[sp, #{frame_at + 4 * END_SLOT}]"
            narrow_pass(
                "inverse_middle_twiddles", slots, lambda each: two_layers(each, one), 1, UNROLLED
            )
        op(f"sub.w {POINTER}, {POINTER}, #{2 * N}")
        step("Layers 1 and 0.")
        ratios = {w: take(f"zeta{i}")[0] for i, w in enumerate(dict.fromkeys(column_twiddles(1)))}
        for w, role in ratios.items():
            load(role, RING.ratio(w), f"round(2^32 {w} / q)")
        column = two_layers([ratios[w] for w in column_twiddles(1)])
        columns(WIDE_ROW, column, 1, UNROLLED, take("row_end")[0])
    INVERSE_NTT.check_out("p", 4 * RING.product_bound)
    first.describe_table()
    table(
        "inverse_middle_twiddles",
        "round(2^32 w / q), for w = a, b, c, a b, -a c from each group's inverse twiddles.",
        (RING.ratio(w) for root in NARROW_ROOTS for w in column_twiddles(root)),
    )


if __name__ == "__main__":
    generate(describe, only=Profile.SPEED)
