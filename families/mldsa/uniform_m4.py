"""Parses ML-DSA's matrix straight from interleaved lanes."""

from builder import counting_down, generate, group, holding, kernel, op, step, take
from lane_parsing import gather
from mldsa_contracts import UNIFORM, Q


def describe() -> None:
    with kernel(UNIFORM) as (out, lanes, groups):
        q, (candidate, start) = holding("q", Q), take("candidate start")
        even0, odd0, even1, odd1, even2, odd2 = words = take("even0 odd0 even1 odd1 even2 odd2")

        odd_bytes, [pairs] = holding("odd_bytes", 0xFF00FF00), take("pairs")
        x = candidate

        def keep_if_below_q(*making: str) -> None:
            op(*making, f"cmp {x}, {q}", "it lo", f"strlo {x}, [{out}], #4")

        def pair_up(low: str, high: str, note: str) -> None:
            """Bytes 0 and 2 of low, and bytes 1 and 3 of high."""
            op(f"and.w {pairs}, {odd_bytes}, {high}", f"uxtab16 {pairs}, {pairs}, {low}", note=note)

        def keep_pairs(after_first: str, before_second: str) -> None:
            """The byte after the first pair is byte 2 of its operand, and the other is byte 1."""
            keep_if_below_q(f"pkhbt {x}, {pairs}, {after_first}", f"ubfx {x}, {x}, #0, #23")
            keep_if_below_q(f"pkhtb {x}, {pairs}, {before_second}", f"ubfx {x}, {x}, #8, #23")

        op(f"mov.w {start}, {out}")
        with counting_down(groups, "Three lanes make 8 candidates, the low 23 bits of 3 bytes."):
            op(f"ldm {lanes}!, {group(words)}")
            for even, odd in zip(words[::2], words[1::2], strict=True):
                gather(even, odd, x, bits=8)
            step("A lane's even bytes are now in one word, and its odd bytes in the other.")
            pair_up(even0, f"{odd0}, lsl #8", "bytes 0, 1 and 4, 5")
            keep_pairs(f"{even0}, lsl #8", odd0)
            keep_if_below_q(
                f"and.w {x}, {odd_bytes}, {odd0}, lsr #16",
                f"orr.w {x}, {x}, {even0}, lsr #24",
                f"bfi {x}, {even1}, #16, #7",
            )
            pair_up(odd1, even1, "bytes 1, 2 and 5, 6")
            keep_pairs(f"{odd1}, lsl #8", f"{even1}, asr #8")
            keep_if_below_q(
                f"lsr.w {x}, {odd1}, #24", f"bfi {x}, {even2}, #8, #8", f"bfi {x}, {odd2}, #16, #7"
            )
            pair_up(f"{even2}, ror #8", odd2, "bytes 2, 3 and 6, 7")
            keep_pairs(even2, f"{odd2}, asr #8")
        op(f"sub {out}, {out}, {start}", f"lsrs {out}, #2", note="the count")


if __name__ == "__main__":
    generate(describe)
