"""Renders tables. Text from users and their files stays text in every format."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tabulate import LATEX_ESCAPE_RULES, tabulate

Cell = str | int | float | None
FORMULA = r'(^|;)(?=[\s"]*[-=+@])'
"""Where a spreadsheet would see one begin. The page's export.js takes this pattern too."""
_NUMBER = r"\d+%|\d+\.\d+|[\d,.]+( [kM])?( ± [\d,.]+( [kM])?)?( \([\d. ±]+\))?"
"""Text that is aligned as numbers are."""
_LATEX = {
    **LATEX_ESCAPE_RULES,
    **{character: f"{{{character}}}" for character in "[]*"},  # they would belong to a row's end
    "±": r"$\pm$",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
}


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()


def plain_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return " ".join("".join(c if c.isprintable() else " " for c in cell).split())
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else f"{cell:.3f}"


def markdown_text(cell: Cell) -> str:
    return re.sub(
        r"[\\`*\[\]<>|&~$#@]|\b_|_\b|:(?=//|\w+:)|(?<=www)\.", r"\\\g<0>", plain_text(cell)
    )


def latex_text(cell: Cell) -> str:
    escaped = "".join(_LATEX.get(character, character) for character in plain_text(cell))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # or they would join into one sign


def grid(table: Table, style: str) -> str:
    show = {"pipe": markdown_text, "latex_raw": latex_text}.get(style, plain_text)
    textual = [
        any(isinstance(cell, str) and not re.fullmatch(_NUMBER, cell) for cell in cells)
        for cells in zip(*table.rows, strict=True)
    ]
    return tabulate(
        [[show(cell) for cell in row] for row in table.rows],
        [show(column) for column in table.columns],
        tablefmt=style,
        disable_numparse=True,
        colalign=["left" if text else "right" for text in textual],
    )


def as_text(table: Table) -> str:
    return "\n".join(
        [plain_text(table.title), grid(table, "simple"), *map(plain_text, table.notes)]
    ).strip("\n")


def as_markdown(table: Table) -> str:
    parts = [
        f"## {markdown_text(table.title)}",
        grid(table, "pipe"),
        *map(markdown_text, table.notes),
    ]
    return "\n\n".join(parts)


def as_latex(table: Table) -> str:
    lines = [r"\begin{table}", r"\centering", rf"\caption{{{latex_text(table.title)}}}"]
    rules = iter([r"\toprule", r"\midrule", r"\bottomrule"])
    body = re.sub(r"^\\hline$", lambda _: next(rules), grid(table, "latex_raw"), flags=re.MULTILINE)
    lines += [body, *(rf"\par {latex_text(note)}" for note in table.notes)]
    return "\n".join([*lines, r"\end{table}"])


STYLES = {"markdown": as_markdown, "latex": as_latex, "text": as_text}


def render(tables: Iterable[Table], style: str) -> str:
    return "\n\n".join(STYLES[style](table) for table in tables if table.rows)


def csv_text(text: str) -> str:
    """What a spreadsheet would take for a formula, compiler flags among it, gets a '.

    That holds after a semicolon too, where the spreadsheets of many countries start a new cell.
    """
    return re.sub(FORMULA, r"\1'", plain_text(text))


def csv_line(cells: Iterable[Cell]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(cells)
    return text.getvalue()


def as_csv(rows: Sequence[Mapping[str, Cell]]) -> str:
    cells = ([csv_text(c) if isinstance(c, str) else c for c in row.values()] for row in rows)
    return "\n".join([csv_line(rows[0]), *map(csv_line, cells)])


def as_json(rows: Sequence[Mapping[str, Cell]]) -> str:
    return json.dumps(rows, indent=1)


DATA_FORMATS = {"csv": as_csv, "json": as_json}
FORMATS = [*STYLES, *DATA_FORMATS]
