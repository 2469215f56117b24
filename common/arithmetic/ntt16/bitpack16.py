"""Between 16-bit coefficients and bit fields. Bytes move as whole words, at any alignment."""

from collections.abc import Iterator, Sequence

from builder import holding, op, take, take_array, until_equal
from idioms import period

# A field's word, the word after it, and the field's lowest bit.
Place = tuple[str, str, int]


def both_halves(value: int) -> int:
    return value % 2**16 * 0x10001


def load_run(instruction: str, registers: Sequence[str], pointer: str, size: int) -> None:
    """Consecutive items, in one run. The first comes last, and moves the pointer past them."""
    op(*(f"{instruction}.w {r}, [{pointer}, #{size * i}]" for i, r in enumerate(registers) if i))
    op(f"{instruction} {registers[0]}, [{pointer}], #{size * len(registers)}")


def store_run(registers: Sequence[str], pointer: str) -> None:
    load_run("str", registers, pointer, 4)


def shifted(register: str, right: int) -> str:
    return f"{register}, lsr #{right}" if right else register


def end_of(pointer: str, size: str) -> str:
    """A new register for pointer + size, where size is an operand."""
    [end] = take("end")
    op(f"add.w {end}, {pointer}, {size}")
    return end


def read_fields(source: str, bits: int, window: Sequence[str]) -> Iterator[Place]:
    """Loads a period into the window as it is needed."""
    total, loaded = period(bits) * bits // 32, 0
    for i in range(period(bits)):
        word, shift = divmod(i * bits, 32)
        if ((i + 1) * bits - 1) // 32 == loaded:
            run = range(loaded, min(word + len(window), total))
            load_run("ldr", [window[j % len(window)] for j in run], source, 4)
            loaded = run.stop
        yield window[word % len(window)], window[(word + 1) % len(window)], shift


def extract(out: str, place: Place, bits: int, signed: bool = False) -> None:
    """out = the low bits of a field of read_fields."""
    this, following, shift = place
    if shift + bits <= 32:
        op(f"{'sbfx' if signed else 'ubfx'} {out}, {this}, #{shift}, #{bits}")
    else:
        op(f"lsr.w {out}, {this}, #{shift}", note="this field spans two words")
        op(f"bfi {out}, {following}, #{32 - shift}, #{shift + bits - 32}")
        if signed:
            op(f"sbfx {out}, {out}, #0, #{bits}")


class Writer:
    """Gathers fields into words at out. Full words wait for the end of the next run of loads."""

    def __init__(self, out: str, registers: int) -> None:
        self.out = out
        self.free: list[str] = [*take_array("packed", registers)]
        self.word = self.free.pop(0)
        self.used = 0
        self.full: list[str] = []

    def put(self, instruction: str, field: str, bits: int) -> None:
        """Appends the low bits of what `instruction` leaves in {0}; field is a register to use.

        The higher bits may hold anything, since later fields overwrite them.
        """
        room = 32 - self.used
        op(instruction.format(field if self.used else self.word))
        if self.used:
            op(f"bfi {self.word}, {field}, #{self.used}, #{min(bits, room)}")
        self.used = (self.used + bits) % 32
        if bits >= room:
            self.full.append(self.word)
            if not self.free:
                self.flush(keep=1)
            self.word = self.free.pop()
            if bits > room:
                op(f"lsr.w {self.word}, {field}, #{room}", note="the rest starts the next word")

    def flush(self, keep: int = 0) -> None:
        while len(self.full) > keep:
            self.free.append(self.full.pop(0))
            op(f"str {self.free[-1]}, [{self.out}], #4")


def compress(out: str, source: str, end: str, q: int, bits: int, run: int = 8) -> None:
    """Compress(x) = round(x C / 2^32) mod 2^bits for C = round(2^(32 + bits) / q), unreduced x.

    Where C does not fit a signed word, it stands for C - 2^32, and x is added. The coefficients up
    to end make whole periods.
    """
    constant = (2 ** (32 + bits) + q // 2) // q
    factor = holding("factor", constant, f"round(2^{32 + bits} / q)")
    coefficients, writer = take_array("x", run), Writer(out, 2)
    purpose = f"{period(bits)} fields a turn, each round(x factor / 2^32) mod 2^{bits}."
    if constant >> 31:
        purpose += " The multiplier reads factor - 2^32, so x is added."
    with until_equal(source, end, purpose):
        for _ in range(period(bits) // run):
            load_run("ldrsh", coefficients, source, 2)
            writer.flush()
            for x in coefficients:
                rounded = f"smmlar {{}}, {x}, {factor}, {x}" if constant >> 31 else ""
                writer.put(rounded or f"smmulr {{}}, {x}, {factor}", x, bits)
        writer.flush()


def decompress(out: str, source: str, end: str, q: int | None, bits: int, words: int = 6) -> None:
    """The top half of x q 2^(16 - bits) + 2^15 is round(x q / 2^bits). Without q, x is kept.

    The coefficients up to end make whole periods.
    """
    purpose = f"{period(bits)} fields a turn, two to a word."
    if q:
        factor = holding("factor", q << 16 - bits, f"q 2^{16 - bits}")
        half = holding("half", 2**15)
        purpose += f" The top half of x factor + half is round(x q / 2^{bits})."
    low, high, pair = take("low high pair")
    window = take_array("packed", min(words, period(bits) * bits // 32))
    with until_equal(out, end, purpose):
        for i, place in enumerate(read_fields(source, bits, window)):
            x = high if i % 2 else low
            if i and i % 2 == 0:
                op(f"str {pair}, [{out}], #4")
            extract(x, place, bits)
            if q:
                op(f"mla {x}, {x}, {factor}, {half}")
            if i % 2 and q:
                op(f"pkhtb {pair}, {high}, {low}, asr #16")
            elif i % 2:
                op(f"pkhbt {pair}, {low}, {high}, lsl #16")
        op(f"str {pair}, [{out}], #4")
