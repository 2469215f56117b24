"""Show two sets of results side by side, and fail on a regression."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pqm4 import records, reports, series, shared_options, tables
from pqm4.arguments import at_least, percent
from pqm4.comparison import Change, changes
from pqm4.errors import CheckError, UsageError
from pqm4.implementations import select
from pqm4.series import Series
from pqm4.tables import Cell, Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", type=Path, help="a directory of records, such as results/published")
    parser.add_argument("new", type=Path, help="another, such as benchmarks")
    shared_options.add_selection(parser)
    shared_options.add_metric(parser)
    parser.add_argument("--clock", type=at_least(1), metavar="MHZ", help="only this clock's cycles")
    parser.add_argument(
        "--fail-above",
        type=percent,
        metavar="PERCENT",
        help="exit with 1 if a figure has grown by more than this, or is missing from a set",
    )
    parser.add_argument("-f", "--format", type=str.lower, choices=tables.FORMATS, default="text")


def _row(change: Change) -> dict[str, Cell]:
    return {
        "scheme": change.series.subject.scheme,
        "implementation": change.series.subject.title,
        "metric": change.series.metric,
        "operation": change.operation,
        "old": change.old,
        "new": change.new,
        "change_percent": None if change.percent is None else round(change.percent, 3),
        "conditions_that_differ": ", ".join(change.unlike),
        "mhz": change.series.mhz,
        "standard_error_percent": None if change.error is None else round(100 * change.error, 3),
    }


def _show(found: Sequence[Change], options: argparse.Namespace) -> None:
    rows = [_row(change) for change in found]
    if options.format in tables.DATA_FORMATS:
        for row, change in zip(rows, found, strict=True):
            row["remark"] = change.series.remark
        print(tables.DATA_FORMATS[options.format](rows))
        return
    columns = ["MHz" if name == "mhz" else name.replace("_", " ").capitalize() for name in rows[0]]
    cells = [list(row.values()) for row in rows]
    notes = reports.remarks(change.series for change in found)
    table = Table(f"{options.old} and {options.new}", columns, cells, notes)
    print(tables.render([table], options.format))


def _is_new_detail(change: Change) -> bool:
    """A flash record of an earlier release has only the total."""
    detail = change.series.metric == "flash" and "total" in change.series.operations
    return detail and change.operation != "total" and change.old is None


def _missing(
    found: Sequence[Change], sets: Sequence[Sequence[Series]], named: bool
) -> list[Change]:
    """Where nothing is named, what both sets have is selected: implementations, metrics, clocks."""
    alone = [change for change in found if change.percent is None and not _is_new_detail(change)]
    if named:
        return alone
    subjects = set.intersection(*({one.subject for one in side} for side in sets))
    measures = set.intersection(*({(one.metric, one.mhz) for one in side} for side in sets))
    compared = {str(change) for change in found if change.percent is not None}
    return [
        change
        for change in alone
        if change.series.subject in subjects
        and (change.series.metric, change.series.mhz) in measures
        and str(change) not in compared
    ]


def run(options: argparse.Namespace) -> int:
    sets = [series.gather(records.load([place])) for place in (options.old, options.new)]
    for place, results in zip((options.old, options.new), sets, strict=True):
        if not results:
            raise UsageError(f"no results in {place}")
    subjects = [found.subject for results in sets for found in results]
    wanted = set(select(subjects, options.schemes, options.implementation, options.exclude))
    found = [
        change
        for change in changes(*sets)
        if change.series.subject in wanted
        and change.series.metric in (options.metric or records.METRICS)
        and change.series.mhz in (None, options.clock or change.series.mhz)
    ]
    compared = [change for change in found if change.percent is not None]
    if not compared:
        raise UsageError(f"{options.old} and {options.new} have no figure in common")
    _show(found, options)
    alone = len(found) - len(compared)
    print(f"{len(compared)} figures compared; {alone} are in one set only", file=sys.stderr)
    if options.fail_above is None:
        return 0
    faults = []
    if worse := [change for change in compared if (change.percent or 0) > options.fail_above]:
        faults.append(f"grown by more than {options.fail_above:g}%:")
        faults += (f"{change}: {change.percent:+.2f}%" for change in worse)
    for change in _missing(found, sets, named=bool(options.schemes or options.implementation)):
        faults.append(
            f"{change} is missing from {options.new if change.new is None else options.old}"
        )
    have = {change.series.metric for change in compared}
    faults += (
        f"no {metric} figure is in both sets" for metric in options.metric if metric not in have
    )
    if options.clock and not any(change.series.mhz for change in compared):
        faults.append(f"no cycles at {options.clock} MHz are in both sets")
    if faults:
        raise CheckError("\n".join(faults))
    return 0
