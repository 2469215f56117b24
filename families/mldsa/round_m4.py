"""ML-DSA's high bits, and the tests of an attempt. field.h explains the arithmetic."""

from allocator import Role
from builder import (
    generate,
    group,
    hold,
    holding,
    kernel,
    op,
    release,
    step,
    switch,
    take,
    take_array,
    until_equal,
)
from idioms import end_after
from mldsa_asm import advance, ldr, store
from mldsa_contracts import HIGH_BITS, OUTSIDE, POLY_BYTES, ROUND_KEY, SUBTRACT_DIGIT, Q
from ntt32 import R


def half(buckets: int) -> int:
    return (R + buckets) // (2 * buckets)


class HighBits:
    """r1 = round(buckets x / q) mod buckets, for any representative x. It starts out for 44."""

    def __init__(self, buckets: str) -> None:
        whole = (R * R // Q + R // 2) // R
        step(
            "2^32 / q = whole + part / 2^32. So x times that, plus half a bucket, is the fraction "
            "of x / q, whose product with buckets has the high bits as its high word."
        )
        self.whole, self.part = holding("whole", whole), holding("part", (R * R // Q) % R)
        self.half = holding("half", half(44), "2^31 / 44")
        self.buckets, [self.scratch] = buckets, take("scratch")

    def of(self, x: str) -> None:
        op(f"smmla {self.scratch}, {x}, {self.part}, {self.half}")
        op(f"mla {self.scratch}, {x}, {self.whole}, {self.scratch}")
        op(f"umull {self.scratch}, {x}, {self.scratch}, {self.buckets}")


def round_key(unrolled: int = 4) -> None:
    assert ROUND_KEY.size_in("product") + ROUND_KEY.size_in("s2") < Q
    with kernel(ROUND_KEY) as (products, secrets):
        q, (end, t, s, rounded) = holding("q", Q), take("end t s rounded")
        op(f"add.w {end}, {products}, #{POLY_BYTES}")
        purpose = "t = product + s2, plus q if that is negative. Then -t1 = (4096 - t) >> 13."
        with until_equal(products, end, purpose):
            waiting: list[str] = []
            for i in range(unrolled):
                op(ldr(t, products, 0), ldr(s, secrets, 4 * i), *waiting)
                op(f"add.w {t}, {t}, {s}", f"and {s}, {q}, {t}, asr #31")
                op(f"add.w {t}, {t}, {s}", f"str {t}, [{products}], #4")
                op(f"rsb {rounded}, {t}, #4096", f"asr.w {rounded}, {rounded}, #13")
                waiting = [store(rounded, secrets, 4 * i)]
            op(*waiting)
            advance((secrets, 4 * unrolled))


def four_high_bits(out: str, w: str, end: str) -> None:
    ratio = holding("ratio", (2**52 + Q // 2) // Q, "round(2^52 / q)")
    rounding, x = holding("rounding", 2**15), take_array("x", 8)
    purpose = "Modulo 16 comes free, so one product is enough: w1 lands in bits 16 to 19."
    with until_equal(w, end, purpose):
        op(f"ldm {w}!, {group(x)}")
        op(*(f"smmla {value}, {value}, {ratio}, {rounding}" for value in x))
        step("Eight nibbles make a word.")
        for i in range(4):
            op(f"pkhtb {x[i]}, {x[i + 4]}, {x[i]}, asr #16", f"and {x[i]}, {x[i]}, #0x000F000F")
        op(*(f"orr {x[0]}, {x[0]}, {x[i]}, lsl #{4 * i}" for i in (1, 2, 3)))
        op(f"str {x[0]}, [{out}], #4")


def six_high_bits(out: str, w: str, end: str, buckets: Role) -> None:
    hold(buckets)
    high, x, [word] = HighBits(buckets), take_array("x", 4), take("packed")
    with until_equal(w, end, "16 fields of six bits make three words."):
        for i in range(16):
            at, value = 6 * i % 32, x[i % 4]
            if i % 4 == 0:
                op(f"ldm.w {w}!, {group(x)}")
            high.of(value)
            op(f"orr {word}, {word}, {value}, lsl #{at}" if at else f"mov.w {word}, {value}")
            if at + 6 >= 32:
                op(f"str {word}, [{out}], #4")
            if at + 6 > 32:
                op(f"lsr.w {word}, {value}, #{32 - at}")


def high_bits() -> None:
    with kernel(HIGH_BITS) as (out, w, buckets):
        [end] = take("end")
        op(f"add.w {end}, {w}, #{POLY_BYTES}")

        def body(case: int) -> None:
            if case == 16:
                four_high_bits(out, w, end)
            else:
                six_high_bits(out, w, end, buckets)

        switch(buckets, HIGH_BITS.choices("buckets")[::-1], body)


def subtract_digit(unrolled: int = 8) -> None:
    with kernel(SUBTRACT_DIGIT) as (values, products, window, count):
        reciprocal, base, part, whole, bias, limit = fields = take(
            "reciprocal base part whole bias limit"
        )
        op(f"ldm {window}, {group(fields)}")
        release(window)
        end, outside = end_after(values, count, 2), holding("outside", 0)
        (product, rest), pair = take("product rest"), take_array("x", 2)
        purpose = (
            "rest = round(product / base), and x -= product - base rest. Then outside counts down "
            "if x (whole + part / 2^32) + bias exceeds limit."
        )
        with until_equal(values, end, purpose):
            waiting: list[str] = []
            for i in range(unrolled):
                x = pair[i % 2]
                op(ldr(product, products, 0), ldr(x, values, 4 * i), *waiting)
                op(f"smmulr {rest}, {product}, {reciprocal}", f"str {rest}, [{products}], #4")
                op(f"sub.w {x}, {x}, {product}", f"mla {x}, {rest}, {base}, {x}")
                op(f"smmla {rest}, {x}, {part}, {bias}", f"mla {rest}, {x}, {whole}, {rest}")
                op(f"cmp.w {limit}, {rest}", f"sbc {outside}, {outside}, #0")
                waiting = [store(x, values, 4 * i)]
            op(*waiting)
            advance((values, 4 * unrolled))
        op(f"mov {values.called('result')}, {outside}")


def outside(unrolled: int = 2) -> None:
    with kernel(OUTSIDE) as (z, ratio):
        offset, bits = holding("offset", 2**15), holding("bits", 0)
        [end], x = take("end"), take_array("x", 8)
        op(f"add.w {end}, {z}, #{POLY_BYTES}")
        with until_equal(z, end, "z ratio / 2^32 + 2^15 must fit 16 bits."):
            for _ in range(unrolled):
                op(f"ldm {z}!, {group(x)}")
                for value in x:
                    op(
                        f"smmla {value}, {value}, {ratio}, {offset}",
                        f"orr.w {bits}, {bits}, {value}",
                    )
        op(f"lsr {z.called('result')}, {bits}, #16")


def describe() -> None:
    round_key()
    high_bits()
    subtract_digit()
    outside()


if __name__ == "__main__":
    generate(describe)
