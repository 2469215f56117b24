"""Exact products in Z[X] / (X^256 + 1), and their bit fields."""

from collections.abc import Callable

from bitpack16 import Writer, end_of, extract, load_run, read_fields
from builder import (
    generate,
    holding,
    kernel,
    on_stack,
    op,
    release,
    switch,
    take,
    take_array,
    until_equal,
)
from contract import Contract
from idioms import period
from ntt32 import R, forward, inverse
from ring32_contracts import (
    ADD_SCALED,
    FORMATS,
    INVERSE_NTT,
    MULTIPLY,
    MULTIPLY_ADD,
    NTT,
    PACK,
    RING,
    UNPACK,
    N,
    Q,
)


def pointwise(
    out: str,
    inputs: dict[str, str],
    accumulate: bool,
    update: Callable[[str], None],
    unrolled: int = 32,
) -> None:
    """For each coefficient at out, loads the inputs' registers and updates the sum."""
    end, sums = end_of(out, f"#{4 * N}"), take_array("total", 2)
    purpose = f"{unrolled} a turn. A sum waits for the next loads, after which a store is free."
    with until_equal(out, end, purpose):
        for i in range(unrolled):
            loads = dict(inputs)
            if accumulate:
                loads[sums[i % 2]] = out
            op(*(f"ldr.w {register}, [{base}, #{4 * i}]" for register, base in loads.items()))
            if i:
                op(f"str.w {sums[1 - i % 2]}, [{out}, #{4 * i - 4}]")
            update(sums[i % 2])
        op(f"str.w {sums[1 - unrolled % 2]}, [{out}, #{4 * unrolled - 4}]")
        op(*(f"add.w {base}, {base}, #{4 * unrolled}" for base in (out, *inputs.values())))


def multiply(contract: Contract, accumulate: bool) -> None:
    with kernel(contract) as (out, a, b):
        q, q_inverse = holding("q", Q), holding("q_inverse", -pow(Q, -1, R) % R, "-1 / q mod 2^32")
        low = holding("low", 0, "Montgomery's reduction leaves it zero")
        x, y = take("x y")

        def update(total: str) -> None:
            op(f"{'smlal' if accumulate else 'smull'} {low}, {total}, {x}, {y}")
            op(f"mul {x}, {low}, {q_inverse}", f"smlal {low}, {total}, {x}, {q}")

        pointwise(out, {x: a, y: b}, accumulate, update)


def add_scaled() -> None:
    with kernel(ADD_SCALED) as (out, poly, factor):
        [x] = take("x")
        pointwise(out, {x: poly}, True, lambda total: op(f"mla {total}, {x}, {factor}, {total}"))


def unpack() -> None:
    formats = {bits + 16 * (bits - kept): (bits, kept) for bits, kept in FORMATS}
    with kernel(UNPACK) as (out, source, width, kept_width):
        key = width.called("format")
        op(f"sub.w {kept_width}, {width}, {kept_width}")
        op(f"add.w {key}, {width}, {kept_width}, lsl #4", note="bits + 16 (bits - kept)")
        release(kept_width)
        end = end_of(out, f"#{4 * N}")

        def body(case: int) -> None:
            bits, kept = formats[case]
            [x], window = take("x"), take_array("packed", min(7, period(bits) * bits // 32))
            purpose = f"{kept} bits of {bits}. Stores trail the loads, so the input may overlap."
            with until_equal(out, end, purpose):
                for i, place in enumerate(read_fields(source, bits, window)):
                    if i:
                        op(f"str.w {x}, [{out}, #{4 * i - 4}]")
                    extract(x, place, kept, signed=True)
                op(f"str.w {x}, [{out}, #{4 * period(bits) - 4}]")
                op(f"add.w {out}, {out}, #{4 * period(bits)}")

        switch(key, list(formats), body)


def pack(run: int = 4) -> None:
    with kernel(PACK) as (out, source, width, shift):
        [offset] = take("offset")
        op(f"ldr.w {offset}, {on_stack('offset')}")
        end = end_of(source, f"#{4 * N}")

        def body(bits: int) -> None:
            coefficients, writer = take_array("x", run), Writer(out, 3)
            with until_equal(source, end, f"{period(bits)} fields a turn."):
                for _ in range(period(bits) // run):
                    load_run("ldr", coefficients, source, 4)
                    writer.flush()
                    for x in coefficients:
                        op(f"add.w {x}, {x}, {offset}")
                        writer.put(f"lsr.w {{}}, {x}, {shift}", x, bits)
                writer.flush()

        switch(width, PACK.choices("bits"), body)


def describe() -> None:
    forward(NTT, RING)
    inverse(INVERSE_NTT, RING)
    multiply(MULTIPLY, accumulate=False)
    multiply(MULTIPLY_ADD, accumulate=True)
    add_scaled()
    unpack()
    pack()


if __name__ == "__main__":
    generate(describe)
