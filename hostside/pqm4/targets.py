"""Reads a table of floors and goals for cycles, stack and flash."""

import csv
import difflib
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from pqm4 import inputs
from pqm4.errors import UsageError, unknown
from pqm4.implementations import Named
from pqm4.kinds import ANY_KIND, KINDS
from pqm4.records import USUAL_MHZ

MOST_BYTES = 16 << 20
SEPARATORS = "\t,;"
PLACES = {name: i for kind in KINDS.values() for i, name in enumerate(kind.operations)} | ANY_KIND
BOUNDS = {
    "floor": "speed",
    "goal": "speed",
    "stack": "stack",
    "goal_stack": "stack",
    "flash": "flash",
    "goal_flash": "flash",
}
"""The metric that each kind of bound applies to."""
COLUMNS: dict[str, tuple[str, int | None]] = {
    f"{bound}_{name}": (bound, place) for bound in BOUNDS for name, place in PLACES.items()
}
COLUMNS |= {bound: (bound, None) for bound, metric in BOUNDS.items() if metric == "flash"}
COLUMNS |= {f"floor_{n}": at for n, at in COLUMNS.items() if at[0] in ("stack", "flash")}
NAMES = ("scheme", "implementation")
KNOWN = dict.fromkeys([*NAMES, "clock", *COLUMNS])
REMARKS = ("peer", "note", "comment")
"""Columns that start so are for the reader, whatever they hold."""


class Target(NamedTuple):
    bound: str
    operation: int | None
    """Its place among the kind's three; None for the flash of all together."""
    most: int

    @property
    def metric(self) -> str:
        return BOUNDS[self.bound]

    @property
    def binding(self) -> bool:
        return not self.bound.startswith("goal")


@dataclass(frozen=True)
class Row(Named):
    """The table does not tell its kind."""

    mhz: int
    targets: tuple[Target, ...]


def _column(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip(' \t\n"#').lower())


def _number(text: str, column: str) -> int:
    """Thousands may be set apart, but not by a full stop, which could be a decimal point."""
    if re.fullmatch(r"[1-9][0-9]{0,19}\.00?|[1-9](\.[0-9]{1,19})?[eE]\+?[01]?[0-9]", text):
        text = f"{Decimal(text).normalize():f}"  # as spreadsheets and scripts write it
    if not re.fullmatch(r"[1-9][0-9]{0,19}|[1-9][0-9]{0,2}([,'_\s][0-9]{3}){1,6}", text):
        raise ValueError(f"{column} is '{text[:40]}'; write a whole number above 0, such as 306000")
    return int(re.sub(r"\D", "", text))


def _is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"[0-9][0-9,.'_\s]*([kKM]i?B?|MHz)?", cell))


def _separator(lines: Sequence[str]) -> str:
    for line in lines:
        for separator in SEPARATORS:
            if {*NAMES} <= {*map(_column, line.split(separator))}:
                return separator
    raise ValueError(f"no line names the columns {' and '.join(NAMES)}")


def _header(names: list[str]) -> list[str]:
    for name, count in Counter(names).items():
        if name in KNOWN and count > 1:
            raise ValueError(f"there are {count} columns '{name}'")
        if name not in KNOWN and not name.startswith(REMARKS):
            alike = difflib.get_close_matches(name[:80], KNOWN, n=1, cutoff=0.8)
            if alike or name.startswith(("clock", *BOUNDS)):
                raise ValueError(unknown("column", name[:80], KNOWN))
    return names


def _row(header: Sequence[str], cells: Sequence[str]) -> Row:
    if any(cells[len(header) :]):
        raise ValueError(f"it has {len(cells)} cells, and the header {len(header)}")
    found = {}
    for name, cell in zip(header, cells, strict=False):
        if name in KNOWN and cell not in ("", "-"):
            found[name] = cell
        elif name not in KNOWN and not name.startswith(REMARKS) and _is_figure(cell):
            raise ValueError(
                f"'{cell}' is in the unknown column '{name}'; if it is no target, "
                "start the column's name with 'note'"
            )
    if lacking := [name for name in NAMES if name not in found]:
        raise ValueError(f"it names no {lacking[0]}; a remark starts with #")
    clock = found.get("clock", str(USUAL_MHZ)).lower().removesuffix("mhz").strip()
    own = [Target(*COLUMNS[n], _number(cell, n)) for n, cell in found.items() if n in COLUMNS]
    return Row("", found["scheme"], found["implementation"], _number(clock, "clock"), tuple(own))


def _rows(text: str) -> Iterator[Row]:
    lines = list(io.StringIO(text, newline=None))
    separator = _separator(lines)
    header: list[str] = []
    reader, number = csv.reader(lines, delimiter=separator, strict=True), 1
    try:
        for raw in reader:
            if any("\n" in cell and separator in cell for cell in raw):
                raise csv.Error("a cell takes in the rows below it")
            cells = [cell.strip() for cell in raw]
            if {*NAMES} <= {*map(_column, cells)}:
                header = _header([*map(_column, cells)])
            elif any(cells) and not cells[0].startswith("#"):
                if header:
                    yield _row(header, cells)
                elif any(map(_is_figure, cells[len(NAMES) :])):
                    raise ValueError("it holds figures, and stands above the header")
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {number}: {error}; is a quotation mark open?") from None
    except ValueError as error:
        raise ValueError(f"line {number}: {error}") from None


def read(path: Path) -> list[Row]:
    """Every figure in the file becomes a target, or is an error, or is marked as a remark."""
    try:
        rows = [row for row in _rows(inputs.text(path, MOST_BYTES)) if row.targets]
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
    if not rows:
        raise UsageError(f"{path} has no targets, in a column such as floor_keygen or flash")
    return rows
