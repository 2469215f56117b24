"""Print one table for a paper, in LaTeX for booktabs. Rows come in the order of their names."""

import argparse
import re
from collections.abc import Callable, Iterable, Sequence

from pqm4 import boards, latest, reports, tables
from pqm4.errors import UsageError, unknown
from pqm4.implementations import natural
from pqm4.kinds import ANY_KIND
from pqm4.latest import Row
from pqm4.paper import MEMORY_UNITS, TIME_UNITS, Column, Paper, Units
from pqm4.records import Subject

USUAL_COLUMNS = ",".join(ANY_KIND)


def _one_of(names: Iterable[str]) -> Callable[[str], str]:
    return lambda text: {name.lower(): name for name in names}.get(text.lower(), text)


def _label(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9:._/+-]+", text):
        raise argparse.ArgumentTypeError("a label may have only letters, digits and :._/+-")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--columns",
        default=USUAL_COLUMNS,
        metavar="NAME,...",
        help="an operation for its time, stack_ or flash_ and an operation, stack, flash, or "
        "static_ram (default: %(default)s)",
    )
    parser.add_argument("--unit", type=_one_of(TIME_UNITS), choices=TIME_UNITS, default="kcycles")
    parser.add_argument(
        "--memory-unit", type=_one_of(MEMORY_UNITS), choices=MEMORY_UNITS, default="bytes"
    )
    parser.add_argument(
        "--baseline",
        metavar="NAME",
        help="add ratios to each scheme's implementation of this name or label, or to one "
        "scheme/implementation; several may be joined by commas",
    )
    parser.add_argument("--caption", help="default: the platform, the clock, and what is shown")
    parser.add_argument("--label", type=_label, help="for \\ref")
    parser.add_argument("-f", "--format", type=str.lower, choices=tables.STYLES, default="latex")
    latest.add_arguments(parser)


def _bases(
    names: Sequence[str], shown: Iterable[Subject], every: dict[Subject, Row]
) -> dict[Subject, Row]:
    """A row's own scheme comes before another, and a whole title before a name or a label."""
    called: dict[str, list[Subject]] = {}
    for one in every:
        spellings = {one.name, one.title, one.origin, str(one), f"{one.scheme}/{one.title}"}
        for name in {spelling.lower() for spelling in spellings}:
            called.setdefault(name, []).append(one)
    by_scheme: dict[str, list[Subject]] = {}
    for name in names:
        if name not in called:
            raise unknown("baseline", name, called)
        for one in called[name]:
            by_scheme.setdefault(one.scheme, []).append(one)
    for_all = [
        one for name in names for one in called[name] if name.startswith(f"{one.scheme.lower()}/")
    ]
    bases = {}
    for subject in shown:
        named = by_scheme.get(subject.scheme, for_all)
        titled = [
            one
            for one in named
            if {one.title.lower(), f"{one.scheme}/{one.title}".lower()} & {*names}
        ]
        if len(fitting := list(dict.fromkeys(titled or named))) != 1:
            choice = ", ".join(f"{other.scheme}/{other.title}" for other in fitting)
            raise UsageError(f"{subject} needs one baseline, and has {choice or 'none'}")
        bases[subject] = every[fitting[0]]
    return bases


def _caption(paper: Paper, rows: Iterable[Row], baseline: str | None) -> str:
    speed = [row["speed"] for row in rows if "speed" in row]
    parts = []
    if speed and any(heading.startswith("Time") for heading in paper.headings):
        of = speed[0].conditions
        board = boards.title_of(of.platform or "")
        parts.append(
            f"Mean {of.basis} time on the {board} at {(of.clock_hz or of.mhz * 1e6) / 1e6:g} MHz."
        )
    else:
        parts.append("Memory.")
    if any("±" in part for column in paper.cells for cell in column for part in cell):
        parts.append("After ± is the standard error.")
    return " ".join(parts + [f"In brackets is the ratio to {baseline}."] * bool(baseline))


def run(options: argparse.Namespace) -> int:
    def place(subject: Subject) -> tuple[object, ...]:
        first = next((at for at, name in enumerate(options.schemes) if subject.matches(name)), 0)
        return (
            first,
            subject.kind,
            natural(subject.scheme),
            not subject.origin,
            natural(subject.name),
        )

    results = latest.load(options)
    wanted = sorted(latest.chosen(results, options), key=place)
    every = latest.rows(sorted(results, key=lambda one: one.subject not in wanted), options)
    rows = {subject: every.get(subject, {}) for subject in wanted}
    names = [name.strip() for name in options.columns.split(",")]
    columns = [Column.named(name, list(rows.values())) for name in names]
    for name, column in zip(names, columns, strict=True):
        if not any(map(column.find, rows.values())):
            raise UsageError(f"none of these rows has a figure for the column {name}")
    baselines = [name.strip().lower() for name in (options.baseline or "").split(",") if name]
    bases = _bases(baselines, rows, every) if baselines else {}
    paper = Paper.of(rows, bases, columns, Units(options.unit, options.memory_unit))
    shown = [one for row in (*rows.values(), *bases.values()) for one in row.values()]
    caption = options.caption or _caption(paper, rows.values(), options.baseline)
    caption = " ".join([caption, *reports.remarks(shown)])
    if options.format == "latex":
        timed = [one for one in shown if one.metric == "speed"]
        for note in dict.fromkeys(reports.describe(one.conditions) for one in timed or shown):
            print("%", tables.plain_text(note))
        print(paper.latex(caption, options.label))
    else:
        print(tables.render([paper.table(caption)], options.format))
    return 0
