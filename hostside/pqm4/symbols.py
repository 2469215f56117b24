"""Reads ELF files: which function an address is in."""

import re
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Symbol, SymbolTableSection

from pqm4.errors import UsageError, unknown


class Function(NamedTuple):
    address: int
    """Without the Thumb bit."""
    size: int
    name: str


def _entries(elf: Path) -> list[Symbol]:
    with open(elf, "rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        return list(table.iter_symbols()) if isinstance(table, SymbolTableSection) else []


class Symbols:
    def __init__(self, elf: Path) -> None:
        entries = _entries(elf)
        self.values: dict[str, int] = {entry.name: entry["st_value"] for entry in entries}
        """Every symbol, also variables and those of the linker script."""
        self.functions = sorted(
            Function(entry["st_value"] & ~1, entry["st_size"], entry.name)
            for entry in entries
            if entry["st_info"]["type"] == "STT_FUNC"
        )

    def function_at(self, address: int) -> Function | None:
        """Assembly that declares no size is taken to reach up to the next function."""
        address &= ~1
        after = bisect_right(self.functions, address, key=lambda function: function.address)
        if after == 0:
            return None
        found = self.functions[after - 1]
        reaches = (
            address < found.address + found.size if found.size else after < len(self.functions)
        )
        return found if reaches else None


class Names:
    """Also names code that no typed function covers, by the nearest label before it."""

    def __init__(self, elf: Path) -> None:
        self.elf = elf
        self.symbols = Symbols(elf)
        values = self.symbols.values.items()
        self._labels = sorted((at & ~1, name) for name, at in values if name[:1] not in "$")

    def at(self, address: int) -> str:
        if function := self.symbols.function_at(address):
            return function.name
        after = bisect_right(self._labels, address, key=lambda label: label[0])
        return self._labels[after - 1][1] if after else hex(address)

    def find(self, name: str) -> int:
        """The address of a function, whose name may also have a namespace, or end in _ctx."""
        if name in self.symbols.values:
            return self.symbols.values[name] & ~1
        functions = self.symbols.functions
        for ending in ("", "_ctx"):
            variant = re.compile(rf"(\w+_)?{re.escape(name)}{ending}")
            found = {function.address for function in functions if variant.fullmatch(function.name)}
            if len(found) == 1:
                return found.pop()
        raise unknown("function", name, (function.name for function in functions))


def require_same_build(elf: Path, binary: bytes) -> None:
    """Refuses an ELF file whose names would be put to other code."""
    with open(elf, "rb") as file:
        for section in ELFFile(file).iter_sections("SHT_PROGBITS"):
            if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR and section.data() not in binary:
                raise UsageError(f"{elf} is of another build than its .bin; rebuild or delete it")


def global_functions(elf: Path) -> dict[int, str]:
    """The functions that other files can call, by address."""
    return {
        entry["st_value"] & ~1: entry.name
        for entry in _entries(elf)
        if entry["st_info"]["type"] == "STT_FUNC" and entry["st_info"]["bind"] != "STB_LOCAL"
    }


class Export(NamedTuple):
    size: int
    is_code: bool
    """By its section, since much assembly gives its symbols no type."""


def exported(compiled: Path) -> dict[str, Export]:
    """What an object file defines for others."""
    with open(compiled, "rb") as file:
        sections = [section["sh_flags"] for section in ELFFile(file).iter_sections()]
    return {
        entry.name: Export(
            entry["st_size"],
            bool(sections[at] & SH_FLAGS.SHF_EXECINSTR)
            and entry["st_info"]["type"] != "STT_OBJECT",
        )
        for entry in _entries(compiled)
        if entry["st_info"]["bind"] != "STB_LOCAL" and isinstance(at := entry["st_shndx"], int)
    }
