"""ML-KEM's encodings, from coefficients to bit fields. Words are stored at any alignment."""

from itertools import product

from bitpack16 import Writer, both_halves, compress, end_of, load_run
from builder import (
    Profile,
    generate,
    holding,
    kernel,
    op,
    step,
    switch,
    take,
    take_array,
    until_equal,
)
from mlkem_contracts import (
    COMPRESS,
    ENCODE_FRACTIONS,
    ENCODE_SCALED,
    FRACTION_BIAS,
    MESSAGE_BYTES,
    OVER_128_F,
    Q_INVERSE,
    RING,
    TO_MESSAGE,
    N,
    Q,
)


def encode_scaled() -> None:
    with kernel(ENCODE_SCALED) as (out, source):
        q, q_inverse = holding("q", Q), holding("q_inverse", Q_INVERSE)
        middle, end = holding("middle", Q // 2, "(q - 1) / 2"), end_of(source, f"#{2 * N}")
        turn = holding("turn", 2**15 + 14, "the fraction of -(q - 1) / 2, and 4 for truncation")
        [fraction], words, writer = take("fraction"), take_array("x", 4), Writer(out, 2)
        purpose = "16 coefficients a turn. The signed fraction of F x - middle gives that residue."
        with until_equal(source, end, purpose):
            for _ in range(2):
                load_run("ldr", words, source, 4)
                writer.flush()
                for word, half in product(words, "bt"):
                    op(f"smlaw{half} {fraction}, {q_inverse}, {word}, {turn}")
                    writer.put(f"smlawb {{}}, {q}, {fraction}, {middle}", fraction, 12)
            writer.flush()


def encode_fractions() -> None:
    with kernel(ENCODE_FRACTIONS) as (out, source):
        q, [half_q, low] = holding("q", Q), take("half_q low")
        op(f"lsl.w {half_q}, {q}, #15", note="q / 2, in the top half")
        weights = holding("weights", 1 + (1 << 12 + 16), "the halves 1 and 2^12")
        turn = holding("turn", both_halves(2**15 + FRACTION_BIAS), f"2^15 + {FRACTION_BIAS}, twice")
        end = end_of(source, f"#{2 * N}")
        words, writer = take_array("x", 3), Writer(out, 2)
        purpose = (
            "16 coefficients a turn. Half a turn makes a fraction signed, as the multiplier wants. "
            "Times q, and with q / 2 added back, it is the residue. smuad joins two into 24 bits."
        )
        with until_equal(source, end, purpose):
            for run in (words, words, words[:2]):
                load_run("ldr", run, source, 4)
                writer.flush()
                for word in run:
                    op(f"uadd16 {word}, {word}, {turn}")
                    op(f"smlabb {low}, {word}, {q}, {half_q}")
                    op(f"smlatb {word}, {word}, {q}, {half_q}")
                    op(f"pkhtb {word}, {word}, {low}, asr #16")
                    writer.put(f"smuad {{}}, {word}, {weights}", word, 24)
            writer.flush()


def to_message(run: int = 2) -> None:
    with kernel(TO_MESSAGE) as (message, v, w):
        one = holding("one", RING.ratio(1), "round(2^32 / q)")
        quarter = holding("quarter", 2**14 + 1, "a quarter of a turn, and 1 for truncation")
        minus_scale = holding("minus_scale", RING.ratio(-OVER_128_F), "-1 / (128 F), as a ratio")
        end = end_of(message, f"#{MESSAGE_BYTES}")
        bits, low = take("bits low")
        v_words, w_words = take_array("v", run), take_array("w", run)
        purpose = (
            "16 bits a turn. Each is the top bit of a quarter plus the fraction of v - w / (128 F)."
        )
        with until_equal(message, end, purpose):
            first = True
            for _ in range(8 // run):
                load_run("ldr", v_words, v, 4)
                load_run("ldr", w_words, w, 4)
                for v_word, w_word in zip(v_words, w_words, strict=True):
                    for half, out in (("b", low), ("t", v_word)):
                        op(f"smlaw{half} {out}, {one}, {v_word}, {quarter}")
                        op(f"smlaw{half} {out}, {minus_scale}, {w_word}, {out}")
                    op(f"pkhbt {low}, {low}, {v_word}, lsl #16")
                    op(f"and {bits if first else low}, {low}, #0x80008000")
                    if not first:
                        op(f"orr.w {bits}, {low}, {bits}, lsr #2")
                    first = False
            step("Even coefficients are now at bits 1 to 15, and odd ones at bits 17 to 31.")
            op(f"orr.w {bits}, {bits}, {bits}, lsl #15", f"lsr.w {bits}, {bits}, #16")
            op(f"strh {bits}, [{message}], #2")


def describe() -> None:
    with kernel(COMPRESS) as (out, p, width):
        end = end_of(p, f"#{2 * N}")
        switch(width, COMPRESS.choices("bits"), lambda bits: compress(out, p, end, Q, bits))
    encode_fractions()
    encode_scaled()
    to_message()


if __name__ == "__main__":
    generate(describe, only=Profile.SPEED)
