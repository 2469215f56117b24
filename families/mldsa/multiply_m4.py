"""ML-DSA's products in the transformed domain, and the narrow form.

A store directly after a load is free, so each result waits for the next run of loads.
"""

from builder import (
    Profile,
    generate,
    group,
    holding,
    kernel,
    label,
    loop,
    op,
    place,
    slot,
    step,
    switch,
    take,
    take_array,
    until_equal,
)
from contract import Contract
from idioms import end_after
from mldsa_asm import advance, ldr, load_next, store
from mldsa_contracts import (
    ACCUMULATE,
    ACCUMULATE_MIXED,
    ACCUMULATE_NARROW,
    DOT,
    MULTIPLY,
    NARROW,
    NARROW_VALUES,
    POLY_BYTES,
    REDUCE_NARROW,
    WIDEN,
    Q,
)
from ntt32 import R


class Montgomery:
    """The registers for reducing a sum of products in high:low."""

    def __init__(self) -> None:
        self.q = holding("q", Q)
        self.inverse = holding("q_inverse", -pow(Q, -1, R) % R, "-1 / q mod 2^32")
        [self.low] = take("low")

    def reduce(self, high: str, scratch: str) -> None:
        """high = high:low / 2^32 mod q, and low = 0."""
        op(f"mul {scratch}, {self.low}, {self.inverse}", note="Montgomery's reduction")
        op(f"smlal {self.low}, {high}, {scratch}, {self.q}")


def reduced(size: int) -> int:
    """The size after reducing a sum of that size."""
    return size // R + Q // 2 + 1


def pointwise(contract: Contract, accumulate: bool) -> None:
    with kernel(contract) as (out, a, b, count):
        field = Montgomery()
        (x, y), results = take("x y"), take_array("result", 2)
        whole, half = label("whole"), label("half")

        def load(i: int) -> None:
            op(load_next(x, a), load_next(y, b))
            if accumulate:
                op(ldr(results[i % 2], out, 4 * i))

        end, unrolled = end_after(out, count, 2), 16 if accumulate else 8
        if accumulate:
            step("Two steps of 8 make a turn. An odd count of steps enters in the middle.")
            op(f"sub.w {x}, {end}, {out}", f"tst {x}, #32")
            op(f"mov.w {field.low}, #0", note="each reduction leaves it so")
            op(f"beq.w {whole}", f"sub.w {out}, {out}, #32")
            load(8)
            op(f"b.w {half}")
            place(whole)
        with until_equal(out, end, f"{unrolled} products a turn."):
            waiting: list[str] = []
            for i in range(unrolled):
                high = results[i % 2]
                load(i)
                op(*waiting)
                if i == 8:
                    place(half)
                op(f"{'smlal' if accumulate else 'smull'} {field.low}, {high}, {x}, {y}")
                field.reduce(high, x)
                waiting = [store(high, out, 4 * i)]
            op(*waiting)
            advance((out, 4 * unrolled))
    product = reduced(contract.size_in("a") * contract.size_in("b"))
    if accumulate:
        contract.check_out("sum", contract.size_in("sum") + product)
    else:
        contract.check_out("out", product)


def dot(unrolled: int = 4) -> None:
    with kernel(DOT) as (out, row, vector, count):
        field, end_slot = Montgomery(), slot()
        low = field.low
        op(f"add.w {low}, {out}, #{POLY_BYTES}", f"str.w {low}, {end_slot}", note="the end of out")

        def body(terms: int) -> None:
            bases = [(row, vector)]
            if terms > 4:
                step("An offset reaches four polynomials. The others take two more pointers.")
                far_row, far_vector = take("far_row far_vector")
                op(f"add.w {far_row}, {row}, #{4 * POLY_BYTES}")
                op(f"add.w {far_vector}, {vector}, #{4 * POLY_BYTES}")
                bases.append((far_row, far_vector))
            [high], free = take("high"), take_array("x", 5 if terms > 4 else 7)
            top = loop(f"{unrolled} sums a turn, each in 64 bits and reduced once.")
            for turn in range(unrolled):
                todo = list(reversed(range(terms)))
                while todo:
                    first = len(todo) == terms
                    registers = [low, *free] if first else free
                    run = [
                        (todo.pop(0), registers[2 * i], registers[2 * i + 1])
                        for i in range(min(len(todo), len(registers) // 2))
                    ]
                    for term, *factors in run:
                        offset = term % 4 * POLY_BYTES
                        for x, base in zip(factors, bases[term // 4], strict=True):
                            op(ldr(x, base, offset) if offset else load_next(x, base))
                    if first and turn > 0:
                        op(f"str {high}, [{out}], #4", note="the sum before")
                    for term, x, y in run:
                        op(f"{'smull' if term == terms - 1 else 'smlal'} {low}, {high}, {x}, {y}")
                field.reduce(high, free[0])
            end = free[0].called("end")
            op(f"ldr.w {end}, {end_slot}", f"str {high}, [{out}], #4")
            op(f"cmp {out}, {end}", f"bne {top}")
            DOT.check_out("out", reduced(terms * DOT.size_in("row") * DOT.size_in("vector")))

        switch(count, DOT.choices("terms"), body)


def split_word(whole: str, word: str, third: str, scratch: str, top: bool) -> None:
    """Takes a whole value out of word, which becomes the value that it shares with third."""
    op(f"asr.w {scratch}, {third}, #16" if top else f"sxth.w {scratch}, {third}")
    op(f"asr.w {whole}, {word}, #8", f"bfi {word}, {scratch}, #8, #24")


def join_tops(third: str, c: str, d: str) -> None:
    op(f"lsl.w {third}, {d}, #8", f"pkhtb {third}, {third}, {c}, asr #8", note="the third word")


def narrow(contract: Contract, groups: int) -> None:
    with kernel(contract) as (out, source, count):
        end, values, [third] = (
            end_after(source, count, 2),
            take_array("x", 4 * groups),
            take("third"),
        )
        if contract is REDUCE_NARROW:
            q, ratio = holding("q", Q), holding("ratio", R // Q, "2^32 / q")
        with until_equal(source, end, f"{4 * groups} values a turn, four to three words."):
            op(f"ldm {source}!, {group(values)}")
            for x in values if contract is REDUCE_NARROW else ():
                op(f"smmulr {third}, {x}, {ratio}", f"mls {x}, {third}, {q}, {x}")
            for i in range(groups):
                a, b, c, d = values[4 * i : 4 * i + 4]
                join_tops(third, c, d)
                op(f"bfi {c}, {a}, #8, #24", store(c, out, 12 * i))
                op(f"bfi {d}, {b}, #8, #24", store(d, out, 12 * i + 4))
                op(store(third, out, 12 * i + 8))
            advance((out, 12 * groups))


def widen(groups: int = 2) -> None:
    with kernel(WIDEN) as (out, source, count):
        end, values, [scratch] = (
            end_after(out, count, 2),
            take_array("x", 4 * groups),
            take("scratch"),
        )
        fours = [values[4 * i : 4 * i + 4] for i in range(groups)]
        with until_equal(out, end, f"{4 * groups} values a turn, three words to four."):
            for i, (_, b, c, d) in enumerate(fours):
                op(*(ldr(word, source, 12 * i + 4 * j) for j, word in enumerate((c, d, b))))
            for i, (a, b, c, d) in enumerate(fours):
                split_word(a, c, b, scratch, top=False)
                split_word(b, d, b, scratch, top=True)
                op(*(store(value, out, 16 * i + 4 * j) for j, value in enumerate(fours[i])))
            advance((source, 12 * groups), (out, 16 * groups))


def accumulate_narrow(contract: Contract) -> None:
    mixed = contract is ACCUMULATE_MIXED
    with kernel(contract) as (out, left, right, count):
        field, one = Montgomery(), holding("one", R % Q, "2^32 mod q")
        x, y, a, b, c, d = take("x y sum_a sum_b sum_c sum_d")
        end, low, loaded = end_after(left, count, 2), field.low, label("loaded")

        def load_factors(i: int) -> None:
            """Those of value i, in the order 2, 3, 0, 1. The pointers move on with value 0."""

            def load_word(register: str, base: str, stride: int) -> None:
                if i == 0:
                    op(f"ldr {register}, [{base}], #{stride}")
                elif i == 1:
                    op(f"ldr {register}, [{base}, #{4 - stride}]")  # clang refuses .w here.
                else:
                    op(ldr(register, base, 4 * i))

            load_word(x, left, 16)
            if mixed and i >= 2:
                op(
                    f"ldrsh.w {y}, [{right}, #{4 + 2 * i}]",
                    f"ldrb.w {low}, [{right}, #{4 * i - 8}]",
                )
            else:
                load_word(y, right, 12 if mixed else 16)

        def widen_factor(i: int) -> None:
            if mixed:
                op(f"orr.w {y}, {low}, {y}, lsl #8" if i >= 2 else f"asr.w {y}, {y}, #8")

        def load_first() -> None:
            op(ldr(c, out, 0), ldr(b, out, 8))
            load_factors(2)

        def add_product(value: str) -> None:
            op(f"smull {low}, {value}, {value}, {one}", f"smlal {low}, {value}, {x}, {y}")
            field.reduce(value, x)

        load_first()
        op(f"b.w {loaded}")
        purpose = (
            "Four values a turn. The old sum joins the product before the reduction, so that it "
            "never outgrows 24 bits. In the order c, d, a, b, three runs of loads end in a store."
        )
        with until_equal(left, end, purpose):
            load_first()
            op(f"str {d}, [{out}, #-8]", note="of the turn before")
            place(loaded)
            widen_factor(2)
            split_word(a, c, b, low, top=False)
            add_product(c)
            op(ldr(d, out, 4))
            load_factors(3)
            widen_factor(3)
            split_word(b, d, b, low, top=True)
            add_product(d)
            join_tops(low, c, d)
            load_factors(0)
            op(store(low, out, 8))
            widen_factor(0)
            add_product(a)
            op(f"bfi {c}, {a}, #8, #24")
            load_factors(1)
            op(f"str {c}, [{out}], #12")
            widen_factor(1)
            add_product(b)
            op(f"bfi {d}, {b}, #8, #24")
        op(f"str {d}, [{out}, #-8]")
    product = contract.size_in("a") * (NARROW_VALUES.stop if mixed else contract.size_in("b"))
    contract.check_out("sum", reduced(NARROW_VALUES.stop * (R % Q) + product))


def describe() -> None:
    pointwise(MULTIPLY, accumulate=False)
    pointwise(ACCUMULATE, accumulate=True)
    dot()
    narrow(NARROW, groups=2)
    narrow(REDUCE_NARROW, groups=1)
    widen()
    accumulate_narrow(ACCUMULATE_NARROW)
    accumulate_narrow(ACCUMULATE_MIXED)


if __name__ == "__main__":
    generate(describe, only=Profile.SPEED)
