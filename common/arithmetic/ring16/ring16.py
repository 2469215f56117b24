"""The Cortex-M4 kernels for any ring of settings16.py, which states their contracts."""

from collections.abc import Sequence

from bitpack16 import (
    Writer,
    both_halves,
    compress,
    decompress,
    end_of,
    load_run,
    store_run,
)
from builder import (
    holding,
    kernel,
    label,
    local,
    loop,
    op,
    place,
    step,
    switch,
    take,
    take_array,
    until_equal,
)
from contract import Contract
from idioms import end_after, period
from lane_parsing import gather
from ntt16 import Ring, Transform
from settings16 import BLOCK_LANES, Settings


def transform(contract: Contract, ring: Ring, depths: Sequence[int], inverse: bool) -> None:
    passes = Transform(f"{contract.name}_twiddles", ring, depths, inverse)
    with kernel(contract):
        bound = passes.describe(contract.size_in("p"), local(passes.FRAME_BYTES))
    contract.check_out("p", bound)
    passes.describe_table()


def multiply(contract: Contract, q: int, adding: bool, unrolled: int = 8) -> None:
    with kernel(contract) as (out, a, b, count):
        end = end_after(out, count, 1)
        inverse = holding("q_inverse", pow(q, -1, 2**32), "1 / q mod 2^32")
        modulus, half = holding("q", q), holding("half", 2**15)
        low, a_word, b_word, result = take("low a_pair b_pair result")
        old = take("old")[0] if adding else ""
        purpose = (
            "Plantard's product: the top half of a b / q mod 2^32, times q. The addend 2^15 "
            "rounds, so that any two 16-bit factors will do."
        )
        with until_equal(out, end, purpose):
            for i in range(unrolled):
                op(f"ldr {a_word}, [{a}], #4", f"ldr {b_word}, [{b}], #4")
                if adding:
                    op(f"ldr.w {old}, [{out}, #{4 if i else 0}]")
                if i:
                    op(f"str {result}, [{out}], #4", note="the pair before")
                for halves, x in (("bb", low), ("tt", result)):
                    op(f"smul{halves} {x}, {a_word}, {b_word}", f"mul {x}, {x}, {inverse}")
                    op(f"smlatb {x}, {x}, {modulus}, {half}")
                op(f"pkhtb {result}, {result}, {low}, asr #16")
                if adding:
                    op(f"uadd16 {result}, {result}, {old}")
            op(f"str {result}, [{out}], #4")


def add(contract: Contract, run: int = 4) -> None:
    with kernel(contract) as (x, y, count):
        end, xs, ys = end_after(x, count, 1), take_array("x", run), take_array("y", run)
        with until_equal(x, end, f"{2 * run} coefficients a turn."):
            load_run("ldr", ys, y, 4)
            op(*(f"ldr.w {word}, [{x}, #{4 * i}]" for i, word in enumerate(xs)))
            op(*(f"uadd16 {a}, {a}, {b}" for a, b in zip(xs, ys, strict=True)))
            store_run(xs, x)


def combine(contract: Contract, q: int, unrolled: int = 8) -> None:
    with kernel(contract) as (x, y, count, ratios):
        [u], v = take("u"), ratios.called("v")
        op(f"ldrd {u}, {v}, [{ratios}]")
        end, modulus = end_after(x, count, 1), holding("q", q)
        half_q, low, x_pair, y_pair, result = take("half_q low x_pair y_pair result")
        op(f"lsl.w {half_q}, {modulus}, #15", note="q / 2, in the top half")
        turn = holding("turn", 2**15 + 3)
        purpose = (
            "Sum the fractions of u p and v other. They are off by -2.5 to 0.5 together, hence "
            "a bias of 3. Half a turn makes the sum signed, as the multiplier wants; q / 2 is "
            "added back."
        )
        with until_equal(x, end, purpose):
            for i in range(unrolled):
                op(f"ldr.w {x_pair}, [{x}, #{4 if i else 0}]", f"ldr {y_pair}, [{y}], #4")
                if i:
                    op(f"str {result}, [{x}], #4", note="the pair before")
                for half, out in (("b", low), ("t", result)):
                    op(f"smlaw{half} {out}, {u}, {x_pair}, {turn}")
                    op(f"smlaw{half} {out}, {v}, {y_pair}, {out}")
                    op(f"smlabb {out}, {out}, {modulus}, {half_q}")
                op(f"pkhtb {result}, {result}, {low}, asr #16")
            op(f"str {result}, [{x}], #4")


def pack(contract: Contract, bits: int, run: int = 4) -> None:
    with kernel(contract) as (out, p, count):
        weights = holding("weights", 1 + (1 << bits + 16), f"the halves 1 and 2^{bits}")
        end, words, writer = end_after(p, count, 1), take_array("x", run), Writer(out, 5)
        purpose = f"{period(bits)} fields a turn. smuad joins the halves of a word into one field."
        with until_equal(p, end, purpose):
            for _ in range(period(bits) // (2 * run)):
                load_run("ldr", words, p, 4)
                writer.flush()
                for word in words:
                    writer.put(f"smuad {{}}, {word}, {weights}", word, 2 * bits)
            writer.flush()


def reverse(contract: Contract, n: int) -> None:
    row, middle_bits = n // 2, n.bit_length() - 5
    with kernel(contract) as [p]:
        middle, mirrored, here, there = take("middle mirrored here there")
        ours, theirs = take_array("ours", 2), take_array("theirs", 2)
        results = take_array("result", 4)

        def exchange(our_row: int, our_word: int) -> None:
            first, second = our_row * row + 4 * our_word, our_word * row + 4 * our_row
            places = [
                f"[{base}, #{at + 2 * row * i}]"
                for base, at in ((here, first), (there, second))
                for i in range(2)
            ]
            op(*(f"ldr.w {r}, {at}" for r, at in zip(ours + theirs, places, strict=True)))
            for (a, b), (low, high) in ((theirs, results[:2]), (ours, results[2:])):
                op(f"pkhbt {low}, {a}, {b}, lsl #16", f"pkhtb {high}, {b}, {a}, asr #16")
            op(*(f"str.w {r}, {at}" for r, at in zip(results, places, strict=True)))

        op(f"mov.w {middle}, #0")
        purpose = (
            "An index is (top bits, middle, bottom bits), with two bits at each end. The 16 "
            "coefficients of one middle are a 4 x 4 matrix of two words a row. It is transposed, "
            "with rows and columns in the order 0 2 1 3, into the place of the reversed middle. "
            "That takes exchanges between pairs of words two rows apart."
        )
        with until_equal(middle, f"#{1 << middle_bits}", purpose):
            op(f"rbit {mirrored}, {middle}", f"lsr.w {mirrored}, {mirrored}, #{32 - middle_bits}")
            op(f"add.w {here}, {p}, {middle}, lsl #3", f"add.w {there}, {p}, {mirrored}, lsl #3")
            step("The pairs (0, 0) and (1, 1) are exchanged once for a middle and its reverse.")
            done = label("diagonal_done")
            op(f"cmp.w {middle}, {mirrored}", f"add.w {middle}, {middle}, #1", f"bhi.w {done}")
            exchange(0, 0)
            exchange(1, 1)
            step("The pair (1, 0) is the (0, 1) of the reversed middle.")
            place(done)
            exchange(0, 1)


def uniform(contract: Contract, q: int, drawn: int) -> None:
    with kernel(contract) as (out, lanes, wanted):
        enough, end = wanted.called("enough"), end_of(lanes, f"#{8 * BLOCK_LANES}")
        start, even, odd, scratch = take("start even odd scratch")
        op(f"mov.w {start}, {out}", f"add.w {enough}, {out}, {wanted}, lsl #1")
        multiple = 2**drawn // q
        limit = holding("limit", (multiple * q << 16) - 1, f"2^16 * {multiple} q - 1")
        if drawn == 16:
            assert multiple == 5
            thrice_q = holding("thrice_q", both_halves(3 * q), "in both halves")
            twice_q = holding("twice_q", both_halves(2 * q), "in both halves")
            kept = dict(zip((even, odd), take_array("value", 2), strict=True))
        else:
            mask, kept = holding("mask", both_halves(2**drawn - 1)), {even: even, odd: odd}
        top = loop("A lane a turn. Its half-words 0 and 2 come out in even, and 1 and 3 in odd.")
        load_run("ldr", [even, odd], lanes, 4)
        gather(even, odd, scratch)
        for word, value in kept.items():
            if drawn == 16:
                op(f"usub16 {value}, {word}, {thrice_q}")
                op(f"sel {value}, {value}, {word}", note="from [0, 5 q) to [0, 3 q)")
                op(f"usub16 {value}, {value}, {twice_q}", note="to [-2 q, q), which is signed")
            else:
                op(f"and.w {word}, {word}, {mask}")
        step("Keep those within the limit: the bottom halves, then the top ones.")
        for word, value in kept.items():
            op(f"cmp.w {limit}, {word}, lsl #16", "it hs", f"strhhs {value}, [{out}], #2")
        for word, value in kept.items():
            op(f"lsr.w {scratch}, {value}, #16", f"cmp.n {limit}, {word}")
            op("it hs", f"strhhs {scratch}, [{out}], #2")
        step("Go on while there are lanes and more is wanted. Then return the count.")
        op(f"cmp.n {lanes}, {end}", "it lo", f"cmplo.n {out}, {enough}", f"blo {top}")
        op(f"sub.w {out}, {out}, {start}", f"lsr.w {out}, {out}, #1")


def noise(contract: Contract, eta: int) -> None:
    with kernel(contract) as (out, lanes, count):
        end, etas = end_after(lanes, count, 3), holding("etas", eta * 0x01010101)
        (even, odd, scratch), words = take("even odd scratch"), take_array("x", 16 // eta)
        purpose = (
            f"A lane a turn, with no conversion: a coefficient is {eta} bits of the even word and "
            f"{eta} of the odd. The upper half of each counts downwards. Inverted, it counts "
            f"upwards from -{eta}."
        )
        with until_equal(lanes, end, purpose):
            load_run("ldr", [even, odd], lanes, 4)
            for bits in (even, odd):
                op(f"eor {bits}, {bits}, #{0xCCCCCCCC if eta == 4 else 0xF0F0F0F0:#x}")
                op(
                    f"and {scratch}, {bits}, #0xAAAAAAAA",
                    f"sub.w {bits}, {bits}, {scratch}, lsr #1",
                )
                op(f"and {scratch}, {bits}, #0xCCCCCCCC", f"and {bits}, {bits}, #0x33333333")
                op(f"add.w {bits}, {bits}, {scratch}, lsr #2")
            step("Each nibble has its count of ones. Add those of one coefficient.")
            op(f"add.w {odd}, {odd}, {even}", f"and {even}, {odd}, #0x0F0F0F0F")
            op(f"and {odd}, {odd}, #0xF0F0F0F0")
            if eta == 8:
                op(f"add.w {even}, {even}, {odd}, lsr #4", f"usub8 {even}, {even}, {etas}")
                op(f"sxtb16 {odd}, {even}, ror #8", f"sxtb16 {even}, {even}")
                op(f"pkhbt {words[0]}, {even}, {odd}, lsl #16")
                op(f"pkhtb {words[1]}, {odd}, {even}, asr #16")
            else:
                step("Byte i of even becomes coefficient 2 i, and byte i of odd the next.")
                op(f"lsr.w {odd}, {odd}, #4", f"usub8 {even}, {even}, {etas}")
                op(f"usub8 {odd}, {odd}, {etas}", f"pkhbt {words[1]}, {even}, {odd}, lsl #16")
                op(f"pkhtb {words[3]}, {odd}, {even}, asr #16")
                for first, second in (words[:2], words[2:]):
                    op(f"sxtb16 {first}, {second}", f"sxtb16 {second}, {second}, ror #8")
            store_run(words, out)


def describe_kernels(settings: Settings, depths: Sequence[int]) -> None:
    """depths are the layers in each pass of the transforms."""
    ring, q, of = settings.ring, settings.ring.q, settings.contracts()
    transform(of["ntt"], ring, depths, inverse=False)
    transform(of["inverse_ntt"], ring, depths, inverse=True)
    reverse(of["reverse"], ring.n)
    multiply(of["multiply"], q, adding=False)
    multiply(of["multiply_add"], q, adding=True)
    add(of["add"])
    combine(of["combine"], q)
    pack(of["pack"], q.bit_length())
    with kernel(of["unpack"]) as (p, source, count):
        decompress(p, source, end_after(p, count, 1), None, q.bit_length())
    with kernel(of["compress"]) as (out, p, count, width):
        end = end_after(p, count, 1)
        switch(width, settings.widths, lambda bits: compress(out, p, end, q, bits))
    with kernel(of["decompress"]) as (p, source, count, width):
        end = end_after(p, count, 1)
        switch(width, settings.widths, lambda bits: decompress(p, source, end, q, bits))
    uniform(of["uniform"], q, settings.drawn)
    noise(of["noise"], settings.eta)
