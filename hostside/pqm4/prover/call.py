"""One call of a kernel on unknown inputs, as its specification sees it.

common/asm/specification.py describes this interface to those who write specifications.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, NamedTuple

from pqm4.prover import bits, decide, terms, words
from pqm4.prover.bits import String
from pqm4.prover.circuit import inputs_of
from pqm4.prover.decide import Doubt
from pqm4.prover.machine import SP, STACK, Append, Machine, Pointer, Refusal, Region, from_integer
from pqm4.prover.paths import explore
from pqm4.prover.program import Program
from pqm4.prover.terms import Integer, remembered

BY_BITS = ("uint8_t", "uint64_t")
"""Elements of these types are seldom numbers, so each bit is an input of its own."""
RESULT = "result"


@dataclass(frozen=True)
class Bits:
    """A string of bits, the least significant first."""

    string: String

    def __len__(self) -> int:
        return len(self.string)

    def __getitem__(self, part: slice) -> Bits:
        return Bits(self.string[part])

    def __add__(self, higher: Bits) -> Bits:
        return Bits(self.string + higher.string)

    def __xor__(self, other: Bits) -> Bits:
        return Bits(tuple(bits.xor(*each) for each in zip(self.string, other.string, strict=True)))

    def __and__(self, other: Bits) -> Bits:
        return Bits(tuple(bits.both(*each) for each in zip(self.string, other.string, strict=True)))

    def __invert__(self) -> Bits:
        return Bits(tuple(bit ^ 1 for bit in self.string))

    def pick(self, places: Iterable[int]) -> Bits:
        return Bits(tuple(self.string[place] for place in places))

    def rotated(self, up: int) -> Bits:
        return self[-up % len(self) :] + self[: -up % len(self)]

    def split(self, width: int) -> list[Bits]:
        return [self[start : start + width] for start in range(0, len(self), width)]

    @property
    def unsigned(self) -> Integer:
        return bits.exact(self.string, False)[0]

    @property
    def signed(self) -> Integer:
        return bits.exact(self.string, True)[0]


def expression(text: int | str, names: Mapping[str, Integer]) -> Any:
    """A count or a condition of a contract, which is written in C."""
    python = re.sub(r"\(([^?()]*)\?([^:()]*):([^()]*)\)", r"(\2 if \1 else \3)", str(text))
    for old, new in {"/": "//", "&&": " and ", "||": " or "}.items():
        python = python.replace(old, new)
    python = re.sub(
        r"\b[A-Za-z_]\w*", lambda word: f"_{word[0]}" if word[0] in names else word[0], python
    )
    try:
        return eval(python, {"__builtins__": {}}, {f"_{name}": x for name, x in names.items()})
    except (SyntaxError, NameError, TypeError, ArithmeticError) as error:
        raise Refusal(f"the prover cannot work out `{text}`: {error}") from None


def _width(type_: str) -> int:
    found = re.fullmatch(r"u?int(8|16|32|64)_t", type_)
    if not found:
        raise Refusal(f"the prover does not know the type {type_}; say what is `given` in it")
    return int(found[1])


@remembered
def _element(name: str, index: int, type_: str, values: range | None) -> String:
    width = _width(type_)
    if values is None and type_ in BY_BITS:
        ones = (terms.unknown(("data", name, index, place), 0, 1) for place in range(width))
        return tuple(bits.string_of(one, 1)[0] for one in ones)
    half = 2 ** (width - 1) * (type_[0] != "u")
    values = values or range(-half, 2**width - half)
    return bits.string_of(terms.unknown(("data", name, index), values[0], values[-1]), width)


class Case(NamedTuple):
    """The Numbers that have one value each, and an overlap or None."""

    numbers: dict[str, int]
    overlap: Any


class Split(Exception):
    """The specification asks for a case for each of these values."""

    def __init__(self, name: str, values: Sequence[int], limit: str) -> None:
        self.name, self.values, self.limit = name, values, limit


class Excused(Exception):
    """The specification says that this kernel is only tested, and why."""


class Call:
    """The kernel runs when an output is first asked for. The specification runs for each path."""

    def __init__(
        self, program: Program, contract: Any, case: Case, known: Mapping[str, int], small: bool
    ) -> None:
        self.program, self.contract, self.case, self.small = program, contract, case, small
        arguments = contract.arguments.items()
        self.buffers = {name: each for name, each in arguments if hasattr(each, "type")}
        self.names: dict[str, Integer] = {**known, **case.numbers}
        for name, each in arguments:
            if name not in self.names and name not in self.buffers and hasattr(each, "values"):
                ends = (
                    each.values
                    if not isinstance(each.values, range)
                    else each.values[:: max(len(each.values) - 1, 1)]
                )
                self.names[name] = terms.unknown(("data", name), min(ends), max(ends))
        self._given: dict[str, String] = {}
        self.run: set[int] = set()
        """The addresses of the instructions that have run."""
        self.path = self.claims = 0
        self.read: dict[str, bool] = {}
        """The outputs that the specification has looked at, and whether each holds anything."""
        self.spoiled: str | None = None
        """An output that reads as arbitrary values, to find whether any claim minds."""
        self._subject: tuple[str, int] = "", 0

    # Before the kernel runs.

    def number(self, name: str) -> Integer:
        return self.names[name]

    def constant(self, name: str) -> Bits:
        place = self.program.functions.get(name, 0), self.program.sizes.get(name, 0)
        data = self.program.read(*place)
        if not data:
            raise Refusal(f"the code has no constant {name}")
        self.end.constants.add(place)
        return self.bits(int.from_bytes(data, "little"), 8 * len(data))

    def unknown(self, name: str, index: int, low: int, high: int) -> Integer:
        return terms.unknown(("data", name, index), low, high)

    def each(self, name: str, values: Sequence[int], limit: str = "") -> int:
        if name not in self.case.numbers:
            raise Split(name, values, limit)
        return self.case.numbers[name]

    def leave_out(self, limit: str) -> None:
        raise Split("", [], limit)

    def excuse(self, reason: str) -> None:
        raise Excused(reason)

    def given(self, name: str, values: Iterable[Integer], width: int) -> None:
        string = tuple(bit for x in values for bit in bits.string_of(x, width))
        if "ends" in vars(self) and string != self._given.get(name):
            raise Refusal(
                f"the specification says what is given in {name} after the kernel has run"
            )
        self._given[name] = string

    def _extent(self, name: str) -> tuple[int, Integer]:
        """In bytes, from the buffer's pointer."""
        buffer = self.buffers[name]
        if name in self._given and not buffer.type.endswith(("8_t", "16_t", "32_t", "64_t")):
            return 0, len(self._given[name]) // 8
        start, count = (expression(each, self.names) for each in (buffer.start, buffer.count))
        if not isinstance(start, int):
            raise Refusal(f"the start of {name} has too many values to try")
        size = _width(buffer.type) // 8
        return size * start, size * (start + count)

    def _pointer(self, name: str) -> tuple[str, int]:
        overlap = self.case.overlap
        if overlap and name == overlap.inner:
            return overlap.outer, expression(overlap.offset, self.names)
        return name, 0

    def _initial(self, name: str, start: int, end: Integer) -> String:
        buffer = self.buffers[name]
        if not isinstance(end, int):
            raise Refusal(f"the length of {name} has too many values to try; give it as `counting`")
        if name in self._given:
            if len(self._given[name]) != 8 * (end - start):
                raise Refusal(f"what the specification gives does not fill {name}")
            return self._given[name]
        size = _width(buffer.type) // 8
        indices = range(start // size, end // size)
        return tuple(bit for i in indices for bit in _element(name, i, buffer.type, buffer.values))

    def _memory(self) -> dict[str, Region]:
        regions: dict[str, Region] = {}
        for name, buffer in self.buffers.items():
            (home, at), (start, end) = self._pointer(name), self._extent(name)
            integers = re.fullmatch(r"u?int\d+_t", buffer.type)
            align = buffer.align or (_width(buffer.type) // 8 if integers else 4)
            region = regions.setdefault(home, Region(1))
            region.align = max(region.align, align if at % align == 0 else 1)
            region.readable.append((at + start, at + end))
            if buffer.output:
                region.writable.append((at + start, at + end))
            if buffer.read:
                region.put(at + start, self._initial(name, start, end))
        return regions

    def _contents(self, regions: Mapping[str, Region], name: str) -> Bits:
        (home, at), (start, end) = self._pointer(name), self._extent(name)
        if regions[home].appends or not isinstance(end, int):
            raise Refusal(f"where it writes in {name} depends on the data; see `appended`")
        return Bits(regions[home].get(at + start, end - start))

    def _elements(self, name: str, string: Bits) -> list[Integer]:
        type_ = self.buffers[name].type
        return [bits.exact(each.string, type_[0] != "u")[0] for each in string.split(_width(type_))]

    def bits_in(self, name: str) -> Bits:
        if self.case.overlap:
            return self._contents(self._memory(), name)
        return Bits(self._initial(name, *self._extent(name)))

    def input(self, name: str) -> list[Integer]:
        return self._elements(name, self.bits_in(name))

    # Running it.

    def _argument(self, name: str) -> Pointer | int | String:
        if name in self.buffers:
            return Pointer(*self._pointer(name))
        if name not in self.names:
            raise Refusal(f"the prover cannot derive the argument {name}")
        if re.search("64|long long|float|double", self.contract.parameters[name]):
            raise Refusal(f"the prover passes only words, and {name} is none")
        return from_integer(self.names[name])

    @cached_property
    def ends(self) -> list[Machine]:
        arguments = [self._argument(name) for name in self.contract.parameters]
        spans: list[tuple[int, Integer]] = [(0, 4 * len(arguments[4:]))]
        stack = Region(8, spans, [*spans], dict(enumerate(arguments[4:])))
        m = Machine(self.program, self._memory() | {STACK: stack}, bool(self.contract.leaks))
        m.r[: len(arguments[:4])] = arguments[:4]
        m.r[SP], m.pc = Pointer(STACK, 0), self.program.functions[self.contract.name]
        return explore(m, self.run)

    @property
    def end(self) -> Machine:
        return self.ends[self.path]

    # After it has run.

    def _seen(self, name: str, string: String, index: int = 0) -> String:
        """What the specification gets of an output, or of one of its elements."""
        if name != self.spoiled:
            return string
        type_ = self.buffers[name].type if name in self.buffers else "uint32_t"
        type_ = type_ if re.fullmatch(r"u?int\d+_t", type_) else "uint8_t"
        indices = range(index, index + len(string) // _width(type_))
        return tuple(bit for i in indices for bit in _element(f"spoiled {name}", i, type_, None))

    def bits_out(self, name: str) -> Bits:
        self._subject = name, 0
        string = self._contents(self.end.regions, name).string
        self.read[name] = bool(string)
        return Bits(self._seen(name, string))

    def output(self, name: str) -> list[Integer]:
        return self._elements(name, self.bits_out(name))

    def result(self) -> Integer:
        returns = self.contract.returns
        if not re.fullmatch("u?int32_t|int|unsigned|size_t", returns):
            raise Refusal(f"the prover knows no result of type {returns}")
        self.read[RESULT] = True
        self._subject = RESULT, 0
        if self.spoiled == RESULT:
            return bits.exact(self._seen(RESULT, (0,) * 32), returns[0] == "i")[0]
        return words.value(self.end.r[0], returns[0] == "i")

    def appends(self, name: str) -> list[Append]:
        return self.end.regions[self._pointer(name)[0]].appends

    def appended(self, name: str) -> list[tuple[Integer, Integer]]:
        type_, filled = self.buffers[name].type, self._pointer(name)[1] + self._extent(name)[0]
        offset: Integer = filled
        found: list[tuple[Integer, Integer]] = []
        for guard, place, value, address in self.appends(name):
            if len(value) != _width(type_) or decide.within(place - offset, 0, 0):
                raise Refusal(f"it does not store the next element of {name}", at=address)
            seen = self._seen(name, value, len(found))
            found.append((guard, bits.exact(seen, type_[0] != "u")[0]))
            offset += guard * (len(value) // 8)
        self.read[name] = bool(found)
        self._subject = name, 0
        return found

    def on_this_path(self, condition: Integer) -> bool:
        """Whether the branches taken imply it."""
        if isinstance(condition, int):
            return bool(condition)
        facts = self.end.facts
        if condition in terms.DIFFERENCES:
            return decide.follows(-1 - terms.DIFFERENCES[condition], facts)
        if 1 - condition in terms.DIFFERENCES:
            return decide.follows(terms.DIFFERENCES[1 - condition], facts)
        return False

    # Claims.

    def _writer(self, index: int, count: int) -> int | None:
        """The instruction that stored that part of the output which was last asked for."""
        name = self._subject[0]
        if name not in self.buffers:
            return None
        if appends := self.appends(name):
            return appends[index * len(appends) // count].address
        (home, at), (start, end) = self._pointer(name), self._extent(name)
        size = end - start if isinstance(end, int) else 0
        return self.end.regions[home].writers.get(at + start + index * size // count)

    def _claim(self, doubts: Iterable[Doubt | None], count: int, fault: str) -> None:
        for index, doubt in enumerate(doubts):
            self.claims += 1
            if doubt:
                name = self._subject[0]
                subject = "the result" if name == RESULT else f"value {index} of {name}"
                verb = "is not shown to be" if doubt.inputs is None else "is not"
                raise Refusal(f"{subject} {verb} {fault}", doubt, self._writer(index, count))

    def _differences(self, got: Sequence[Integer], wanted: Sequence[Integer]) -> Iterator[Integer]:
        if len(got) != len(wanted):
            raise Refusal(f"it gives {len(got)} values, and the specification {len(wanted)}")
        return (a - b for a, b in zip(got, wanted, strict=True))

    def equal(self, got: Sequence[Integer], wanted: Sequence[Integer]) -> None:
        doubts = (decide.within(x, 0, 0) for x in self._differences(got, wanted))
        self._claim(doubts, len(got), "what the specification says")

    def congruent(self, got: Sequence[Integer], wanted: Sequence[Integer], modulus: int) -> None:
        doubts = (decide.divisible(x, modulus) for x in self._differences(got, wanted))
        self._claim(doubts, len(got), f"right modulo {modulus}")

    def identical(self, got: Bits, wanted: Bits) -> None:
        """Byte by byte, so that a message counts bytes."""
        if got == wanted:
            self.claims += len(got) // 8
        else:
            self.equal(*([byte.unsigned for byte in each.split(8)] for each in (got, wanted)))

    def within(self, values: Sequence[Integer], low: int, high: int) -> None:
        def doubt(x: Integer) -> Doubt | None:
            facts = self.end.facts
            if self._subject[0] == RESULT and all(
                decide.follows(y, facts) for y in (x - low, high - x)
            ):
                return None
            found = decide.within(x, low, high)
            return Doubt(None) if found and facts else found

        self._claim(map(doubt, values), len(values), f"in [{low}, {high}]")

    def shows_only(self, verdicts: Iterable[Integer]) -> None:
        # A verdict that has just one atom shows that atom.
        unknowns = ([index for each in terms.terms_of(x) for index in each] for x in verdicts)
        shown = {terms.ATOMS[each[0]] for each in unknowns if len(each) == 1}
        arguments = self.contract.arguments.items()
        public = {("data", name) for name, each in arguments if not getattr(each, "secret", True)}
        self.claims += 1
        for condition, address in self.end.conditions.items():
            if any(label[0] != "address" for label in inputs_of(condition, shown) - public):
                raise Refusal("its path shows more of the data than it may", at=address)

    def require(self, true: bool, fault: str) -> None:
        self.claims += 1
        if not true:
            raise Refusal(fault)

    # Terms that operators would build slowly, or not at all.

    def dot(self, factors: Iterable[int], values: Iterable[Integer]) -> Integer:
        return terms.total(zip(factors, values, strict=True))

    def all(self, conditions: Iterable[Integer]) -> Integer:
        return Bits((reduce(bits.both, (bits.string_of(x, 1)[0] for x in conditions), 1),)).unsigned

    def bits(self, x: Integer, width: int) -> Bits:
        return Bits(bits.string_of(x, width))

    def named(self, x: Integer) -> Integer:
        return terms.named(x)

    def landmark(self, string: Bits) -> Bits:
        bits.mark(string.string)
        return string

    def landmark_sum(self, x: Integer) -> Bits:
        return Bits(bits.mark_sum(x))
