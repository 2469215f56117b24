"""Saber's sampler."""

from bitpack16 import Place, end_of, read_fields
from builder import generate, holding, kernel, op, step, switch, take, take_array, until_equal
from idioms import period
from saber_contracts import BINOMIAL, N


def gather(word: str, place: Place, bits: int) -> str:
    """The register that holds so many bits from that place on, with junk above them."""
    this, following, shift = place
    if shift:
        op(f"lsr.w {word}, {this}, #{shift}")
    if shift + bits > 32:
        op(f"orr.w {word}, {word}, {following}, lsl #{32 - shift}")
    return word if shift else this


def sample(out: str, source: str, end: str, bits: int) -> None:
    half, group = bits // 2, 32 // bits
    in_each = sum(1 << bits * i for i in range(group))
    ones = holding("ones", in_each * (1 | 1 << half), "the lowest bit of each half of a field")
    lowers = holding("lowers", in_each * (2**half - 1), "the lower half of each field")
    bias = holding("bias", in_each << half, "above each lower count, to stop its borrow")
    (joined, counts, x), window = take("joined counts x"), take_array("packed", 5)
    with until_equal(out, end, f"{period(bits)} fields a turn."):
        places = list(read_fields(source, bits, window))  # the window holds a whole period
        for first in range(0, period(bits), group):
            count = min(group, period(bits) - first)
            step(f"Count the ones in each half of {count} fields, and subtract side by side.")
            word = gather(joined, places[first], count * bits)
            op(f"and.w {counts}, {ones}, {word}")
            for bit in range(1, half):
                op(f"and.w {x}, {ones}, {word}, lsr #{bit}", f"add.w {counts}, {counts}, {x}")
            op(f"and.w {x}, {lowers}, {counts}, lsr #{half}", f"orr.w {counts}, {counts}, {bias}")
            op(f"sub.w {counts}, {counts}, {x}")
            for i in range(count):
                op(f"sbfx {x}, {counts}, #{bits * i}, #{half}")
                op(f"str.w {x}, [{out}, #{4 * (first + i)}]")
        op(f"add.w {out}, {out}, #{4 * period(bits)}")


def describe() -> None:
    with kernel(BINOMIAL) as (out, source, width):
        end = end_of(out, f"#{4 * N}")
        switch(width, BINOMIAL.choices("bits"), lambda bits: sample(out, source, end, bits))


if __name__ == "__main__":
    generate(describe)
