"""Short sequences that the generators of unrelated modules have in common."""

from math import gcd

from allocator import Role
from builder import op


def offset(target: str, base: str, distance: int) -> None:
    """target = base + distance, in parts that are immediates. Its size is below 2^20."""
    name, size = "sub" if distance < 0 else "add", abs(distance)
    if size >> 12:
        op(f"{name}.w {target}, {base}, #{size & ~0xFFF}")
        base = target
    op(f"{name}w {target}, {base}, #{size & 0xFFF}")


def end_after(pointer: str, count: Role, shift: int) -> Role:
    """The count's register becomes the end of so many elements of 2^shift bytes."""
    end = count.called("end")
    op(f"add.w {end}, {pointer}, {count}, lsl #{shift}")
    return end


def period(bits: int, least: int = 16) -> int:
    """Fields in one turn of a loop: they fill whole words, and are enough to pay for the branch."""
    return max(32 // gcd(32, bits), least)


def sum_and_difference(a: str, b: str) -> None:
    """a, b = a + b, a - b, with no third register."""
    op(f"add.w {a}, {a}, {b}", f"sub.w {b}, {a}, {b}, lsl #1")
