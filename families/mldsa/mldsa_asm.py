"""What ML-DSA's generators share."""

from builder import op


def ldr(register: str, base: str, offset: int) -> str:
    return f"ldr.w {register}, [{base}, #{offset}]"


def store(register: str, base: str, offset: int) -> str:
    return f"str.w {register}, [{base}, #{offset}]"


def load_next(register: str, base: str) -> str:
    return f"ldr {register}, [{base}], #4"


def advance(*steps: tuple[str, int]) -> None:
    op(*(f"add.w {pointer}, {pointer}, #{step}" for pointer, step in steps))
