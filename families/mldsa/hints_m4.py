"""ML-DSA's hints. field.h explains the arithmetic."""

from builder import Profile, generate, holding, kernel, op, profile, take, until_equal
from mldsa_asm import load_next
from mldsa_contracts import HIGH_BITS, HINTS
from round_m4 import HighBits, half


def hints() -> None:
    abreast = 1 if profile() is Profile.SIZE else 2
    assert HINTS.size_in("r") + HINTS.size_in("shift") <= HIGH_BITS.size_in("w")
    with kernel(HINTS) as (r, shift, buckets):
        high = HighBits(buckets)
        op(f"cmp {buckets}, #16", "it eq", f"moveq {high.half}, #{half(16):#x}", note="2^31 / 16")
        bits, [end] = holding("bits", 0), take("end")
        pairs = [take(f"x_{i} y_{i}") for i in range(abreast)]
        op(f"add.w {end}, {r}, #128")
        with until_equal(r, end, "The carry says whether the high bits differ, and is shifted in."):
            for x, y in pairs:
                op(load_next(x, r), load_next(y, shift))
            for x, y in pairs:
                op(f"add.w {y}, {y}, {x}")
                high.of(x)
                high.of(y)
                op(f"eor.w {x}, {x}, {y}", f"cmp.w {x}, #1", f"rrx {bits}, {bits}")
        op(f"mov {r.called('result')}, {bits}")


if __name__ == "__main__":
    generate(hints, Profile.SIZE)
