"""Between ML-DSA's coefficients and fields of bits, a whole number of words at a time."""

from builder import generate, group, holding, kernel, op, switch, take, take_array, until_equal
from idioms import end_after, period
from mldsa_asm import advance, ldr, store
from mldsa_contracts import PACK, TOPS, UNPACK


def unpack(out: str, source: str, end: str, bits: int, run: int = 8) -> None:
    top, [value], window = holding("top", TOPS[bits]), take("value"), take_array("packed", run + 1)
    count, loaded = period(bits, run), 0
    words = count * bits // 32
    with until_equal(out, end, f"{count} fields a turn. Each gives top - field."):
        waiting: list[str] = []
        for i in range(count):
            word, at = divmod(i * bits, 32)
            if i * bits + bits > 32 * loaded:
                wanted = range(loaded, min(loaded + run, words))
                op(*(ldr(window[j % len(window)], source, 4 * j) for j in wanted))
                loaded = wanted.stop
            op(*waiting)
            low, high = window[word % len(window)], window[(word + 1) % len(window)]
            if at + bits == 32:
                op(f"sub.w {value}, {top}, {low}, lsr #{at}")
            else:
                if at + bits < 32:
                    op(f"ubfx {value}, {low}, #{at}, #{bits}")
                else:
                    op(f"lsr.w {value}, {low}, #{at}", note="this field spans two words")
                    op(f"bfi {value}, {high}, #{32 - at}, #{at + bits - 32}")
                op(f"sub.w {value}, {top}, {value}")
            waiting = [store(value, out, 4 * i)]
        op(*waiting)
        advance((source, 4 * words), (out, 4 * count))


def pack(out: str, source: str, end: str, bits: int, run: int = 8) -> None:
    top, [packed], values = holding("top", TOPS[bits]), take("packed"), take_array("x", run)
    count = period(bits, run)
    purpose = f"{count} fields a turn. The excess bits of top - x are overwritten, or fall off."
    with until_equal(source, end, purpose):
        for i in range(count):
            word, at = divmod(i * bits, 32)
            field = values[i % run]
            if i % run == 0:
                op(f"ldm {source}!, {group(values)}")
            op(f"sub.w {field if at else packed}, {top}, {field}")
            if at:
                op(f"bfi {packed}, {field}, #{at}, #{min(bits, 32 - at)}")
            if at + bits >= 32:
                op(store(packed, out, 4 * word))
            if at + bits > 32:
                op(f"lsr.w {packed}, {field}, #{32 - at}", note="the rest starts the next word")
        advance((out, count * bits // 8))


def describe() -> None:
    with kernel(UNPACK) as (out, source, width, count):
        end = end_after(out, count, 2)
        switch(width, UNPACK.choices("bits"), lambda bits: unpack(out, source, end, bits))
    with kernel(PACK) as (out, source, width, count):
        end = end_after(source, count, 2)
        switch(width, PACK.choices("bits"), lambda bits: pack(out, source, end, bits))


if __name__ == "__main__":
    generate(describe)
