"""What verification does besides its transforms."""

from allocator import LOW, Role
from builder import (
    Profile,
    counting_down,
    generate,
    group,
    holding,
    kernel,
    label,
    leave,
    loop,
    on_stack,
    op,
    place,
    profile,
    step,
    switch,
    take,
    take_array,
    until_equal,
)
from fndsa_contracts import BLOCK_LANES, DECOMPRESS, NORM, ONE, QUICK_NORM, SUBTRACT, UNPACK, Q
from lane_parsing import gather


def norm() -> None:
    with kernel(NORM) as (p, logn, limit):
        low, high, beyond, span = take("low high beyond span")
        x, count = take_array("x", 6), logn.called("count")
        op(f"movs {low}, #1", f"lsl {count}, {low}, {logn}")
        op(f"orr {limit}, {limit}, {limit}, lsl #16", f"lsl {span}, {limit}, #1")
        op(*(f"mov {each}, #0" for each in (low, high, beyond)))
        limited, done = label("limited"), label("done")
        op(f"cmp {limit}, #0", f"bpl {limited}")

        def squares(checked: bool) -> None:
            for words in [x[:4]] if checked else [x[:6], x[:5], x[:5]]:
                op(f"ldm {p}!, {group(words)}")
                for word in words:
                    op(f"smlald {low}, {high}, {word}, {word}")
                    if checked:
                        op(f"uadd16 {word}, {word}, {limit}", f"uqsub16 {word}, {word}, {span}")
                        op(f"orr {beyond}, {word}")

        with counting_down(count, "No limit.", by=32):
            squares(checked=False)
        op(f"b {done}")
        place(limited)
        with counting_down(count, "x + limit, unsigned, must not exceed twice the limit.", by=8):
            squares(checked=True)
        place(done)
        result = p.called("result")
        op(f"orr {beyond}, {high}", f"orrs {beyond}, {beyond}, {low}, lsr #30")
        op("ite eq", f"moveq {result}, {low}", f"movne {result}, #{2**30}")


def quick_norm() -> None:
    with kernel(QUICK_NORM) as (p, logn, limit):
        x, (part, total, within) = take_array("x", 8), take("part total within")
        count, bias, result = logn.called("count"), limit.called("bias"), p.called("result")
        op(f"mul {bias}, {limit}, {limit}", f"mvn {bias}, {bias}", f"mov {within}, {bias}")
        op(f"movs {x[0]}, #1", f"lsl {count}, {x[0]}, {logn}", f"lsr {total}, {count}, #3")
        op(f"mul {total}, {total}, {bias}", f"rsb {total}, {total}, #0", note="undoes the biases")
        with counting_down(count, "A part that is within the limit stays negative.", by=32):
            for _ in range(2):
                op(f"ldm {p}!, {group(x)}")
                for words in (x[:4], x[4:]):
                    for word, before in zip(words, (bias, part, part, part), strict=True):
                        op(f"smlad {part}, {word}, {word}, {before}")
                    op(f"add.w {total}, {total}, {part}", f"and.w {within}, {within}, {part}")
        op(f"cmp {within}, #0", "ite mi", f"movmi {result}, {total}", f"movpl {result}, #{2**30}")


def subtract() -> None:
    plain = profile() is Profile.SIZE
    with kernel(SUBTRACT) as (s, count, lanes, big_endian):
        w, x, *words = take("w x first second", LOW)
        ratio, lanes_end, stop = take("ratio lanes_end stop")
        one, modulus = holding("one", ONE), holding("q", Q)
        limit, end = holding("limit", 5 * Q), count.called("end")
        op(f"ldr {ratio}, {on_stack('ratio')}", f"ldrsh.w {x}, [{s}]")
        op(f"add {end}, {s}, {count}, lsl #1", f"add {lanes_end}, {lanes}, #{8 * BLOCK_LANES}")
        swap, in_order = label("swap"), label("in_order")
        again, done = label("again"), label("done")
        step("Take as many lanes as are surely needed, so that the loop has one end to watch.")
        place(again)
        op(f"subs {w}, {end}, {s}", f"ble {done}", f"adds {w}, #7", f"bic {w}, {w}, #7")
        op(f"add {stop}, {lanes}, {w}", f"cmp {stop}, {lanes_end}", "it hi")
        op(f"movhi {stop}, {lanes_end}", f"cmp {stop}, {lanes}", f"beq {done}")
        next_lane = loop("The fraction of q in w - c s gives its residue.", "lane")
        op(f"ldr.w {words[1]}, [{lanes}, #4]", f"ldr {words[0]}, [{lanes}], #8")
        if not plain:
            gather(words[0], words[1], w)
        op(f"cbnz {big_endian}, {swap}")
        place(in_order)
        for i in range(4):
            word, top = (words[i // 2], i % 2) if plain else (words[i % 2], i // 2)
            skip = label("skip")
            op(f"lsrs {w}, {word}, #16" if top else f"uxth {w}, {word}")
            op(f"cmp {w}, {limit}", f"bhs.n {skip}", f"mul {w}, {w}, {one}")
            op(f"mls {w}, {x}, {ratio}, {w}", f"smmulr {w}, {w}, {modulus}")
            op(f"ldrsh.w {x}, [{s}, #2]", f"strh {w}, [{s}], #2")
            place(skip)
        op(f"cmp {lanes}, {stop}", f"bne {next_lane}", f"b {again}")
        place(done)
        op(f"subs {s}, {end}, {s}", f"usat {s.called('left')}, #31, {s}, asr #1")
        leave()
        place(swap)
        op(*(f"rev16 {word}, {word}" for word in words), f"b {in_order}")


def decompress() -> None:
    with kernel(DECOMPRESS) as (s, body, logn, big_endian):
        at, word, x, rest = take("at word x rest", LOW)
        end, result = logn.called("end"), s.called("result")
        op(f"movs {at}, #2", f"lsl {end}, {at}, {logn}", f"add {end}, {s}", f"movs {at}, #0")

        def read(order: int) -> None:
            [zeros] = take("zeros", LOW)
            onwards, refuse = "lsl" if order else "lsr", label("refuse")

            def fetch() -> None:
                """At least 25 bits from `at` on, and then zeros."""
                op(f"lsrs {rest}, {at}, #3", f"and {x}, {at}, #7", f"ldr {word}, [{body}, {rest}]")
                op(*[f"rev {word}, {word}"] * order, f"{onwards}s {word}, {x}")

            def count_zeros() -> None:
                op(*[f"rbit {zeros}, {rest}"] * (not order))
                op(f"clz {zeros}, {rest if order else zeros}")

            def coefficient(start: int) -> None:
                """Its sign is that bit of the word, and its unary part begins `rest`."""
                count_zeros()
                op(f"ubfx {x}, {word}, #{24 - start if order else start + 1}, #7")
                op(f"add {x}, {x}, {zeros}, lsl #7", f"{onwards}s {word}, {word}, #{start + 1}")
                op("it cs", f"rsbscs {x}, {x}, #0", f"beq {refuse}", note="minus zero")
                op(f"strh {x}, [{s}], #2", f"adds {at}, {zeros}")

            stubs = [(label("long"), label("second")) for _ in range(1 if order else 2)]
            with until_equal(s, end, "One word nearly always has two coefficients."):
                for long, second in stubs:
                    fetch()
                    op(f"{onwards}s {rest}, {word}, #8")
                    coefficient(0)
                    op(f"{onwards} {word}, {rest}, {zeros}", f"{onwards}s {rest}, {word}, #9")
                    op(f"beq {long}")
                    place(second)
                    coefficient(1)
                    op(f"adds {at}, #18")
            op(f"mov {result}, {at}")
            leave()
            for long, second in stubs:
                place(long)
                step("Only here can either have too many zeros. Read on from the first's last bit.")
                op(f"cmp {zeros}, #16", f"bhs {refuse}", f"adds {at}, #8")
                fetch()
                op(f"subs {at}, #8", f"{onwards}s {rest}, {word}, #9")
                op(f"{'lsr' if order else 'lsl'}s {x}, {rest}, #16", f"bne {second}")
                op(*[f"b {refuse}"] * (long != stubs[-1][0]))
            place(refuse)
            op(f"movs {result}, #0")

        switch(big_endian, [1, 0], read)


def unpack() -> None:
    with kernel(UNPACK) as (p, packed, count, big_endian):
        *words, beyond = take("first second third fourth beyond")
        excess = holding("excess", 0x10001 * (2**15 - Q), "takes q to bit 15 of a half")
        op(f"mov {beyond}, #0")

        def check(word: Role) -> None:
            op(f"add {word}, {excess}", f"orr {beyond}, {word}")

        def read_big() -> None:
            (first, second, low, high) = words
            with counting_down(count, "Four fields, from two words that share a byte.", by=4):
                op(f"ldr.w {second}, [{packed}, #3]", f"ldr {first}, [{packed}], #7")
                for word, starts in ((first, (18, 4)), (second, (14, 0))):
                    op(f"rev {word}, {word}")
                    for field, start in zip((low, high), starts, strict=True):
                        op(f"ubfx {field}, {word}, #{start}, #14")
                    op(f"orr {word}, {low}, {high}, lsl #16", f"str {word}, [{p}], #4")
                    check(word)

        def read_little() -> None:
            mask = holding("mask", 0x3FFF3FFF)
            with counting_down(count, "Eight fields. Each two words share a byte.", by=8):
                op(*(f"ldr.w {words[i]}, [{packed}, #{7 * i // 2}]" for i in (1, 2, 3)))
                op(f"ldr {words[0]}, [{packed}], #14")
                for low, high in (words[:2], words[2:]):
                    op(f"pkhbt {low}, {low}, {low}, lsl #2", f"and.w {low}, {low}, {mask}")
                    op(
                        f"pkhtb {high}, {high}, {high}, asr #2",
                        f"and {high}, {mask}, {high}, lsr #2",
                    )
                for word in words:
                    op(f"str {word}, [{p}], #4")
                    check(word)

        def read(order: int) -> None:
            (read_big if order else read_little)()
            result = p.called("result")
            op(f"tst {beyond}, #0x80008000", "ite eq", f"moveq {result}, #1", f"movne {result}, #0")

        switch(big_endian, [1, 0], read)


def describe() -> None:
    norm()
    quick_norm()
    subtract()
    decompress()
    unpack()


if __name__ == "__main__":
    generate(describe, Profile.SIZE)
