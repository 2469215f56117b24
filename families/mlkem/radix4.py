"""Passes of two layers, for both of ML-KEM's transforms.

A pass splits each group of words into four rows, and works on a column at a time. Two products that
are added anyway are added as fractions, and share their way back to a residue.
"""

from collections.abc import Callable, Sequence

from allocator import Role
from builder import group, load, loop, op, scope, take, take_array, until_equal
from mlkem_contracts import RING, N
from ntt16 import POINTER

Store = Callable[[int, Role], None]
Column = Callable[[Sequence[Role], Sequence[Role], Store], tuple[int, Role]]
"""Takes four words, spare registers, and a way to store a row. Returns the row left to store."""

WIDE_ROW, NARROW_ROW = N // 8, N // 32
"""Words in a row, for layers 0 and 1, and for layers 2 and 3."""
NARROW_ROOTS = range(4, 8)
"""Where the twiddle of each group's outer layer is."""


def zetas(root: int, power: int = 1) -> list[int]:
    """The twiddles of a group's outer layer and of its two halves."""
    return [pow(RING.zeta(i), power, RING.q) for i in (root, 2 * root, 2 * root + 1)]


def columns(row_words: int, column: Column, spares: int, unrolled: int, end: Role) -> None:
    """Moves POINTER along a row. A column's last store follows the next loads, to hide a cycle."""

    def place(row: int, i: int) -> str:
        return f"[{POINTER}, #{4 * (row * row_words + i)}]"

    def store_in(i: int) -> Store:
        return lambda row, word: op(f"str.w {word}, {place(row, i)}")

    op(f"add.w {end}, {POINTER}, #{4 * row_words}")
    with scope(), until_equal(POINTER, end, f"{unrolled} columns a turn, of {row_words}."):
        registers = take_array("x", 4 + spares)
        waiting: list[str] = []
        for i in range(unrolled):
            op(*(f"ldr.w {registers[row]}, {place(row, i)}" for row in range(4)), *waiting)
            row, word = column(registers[:4], registers[4:], store_in(i))
            waiting = [f"str.w {word}, {place(row, i)}"]
            registers.sort(key=word.__eq__)
        op(*waiting, f"add.w {POINTER}, {POINTER}, #{4 * unrolled}")


def narrow_pass(
    table: str,
    slots: tuple[str, str],
    column: Callable[[Sequence[Role]], Column],
    spares: int,
    unrolled: int,
) -> None:
    """Layers 2 and 3, with five twiddles for each group. Leaves POINTER at the polynomial's end.

    The first slot is for the place in the table. The second must hold that end.
    """
    cursor_slot, end_slot = slots
    with scope():
        [cursor], twiddles = take("cursor"), take_array("zeta", 5)
        load(cursor, table)
        top = loop("Layers 2 and 3: a group.", "group")
        op(f"ldm.w {cursor}!, {group(twiddles)}", f"str.w {cursor}, {cursor_slot}")
        columns(NARROW_ROW, column(twiddles), spares, unrolled, cursor.called("row_end"))
        end = twiddles[0].called("end")
        op(f"ldr.w {cursor}, {cursor_slot}", f"ldr.w {end}, {end_slot}")
        op(f"add.w {POINTER}, {POINTER}, #{4 * 3 * NARROW_ROW}")
        op(f"cmp {POINTER}, {end}", f"bne {top}")
