"""For a table with a row for each implementation: its latest results on one platform and clock."""

import argparse
import sys
from collections.abc import Sequence

from pqm4 import records, series, shared_options
from pqm4.errors import UsageError, unknown
from pqm4.implementations import select
from pqm4.kinds import KINDS
from pqm4.records import Subject
from pqm4.series import Series

Row = dict[str, Series]
"""By metric, all of one build. "hashing" is cycles that have that share, from any platform."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_selection(parser)
    latest = "(default: that of the latest cycles)"
    parser.add_argument("-p", "--platform", type=str.lower, help=f"whose figures {latest}")
    parser.add_argument("--clock", type=float, metavar="MHZ", help=f"whose cycles {latest}")
    shared_options.add_results(parser)
    shared_options.add_output(parser)


def load(options: argparse.Namespace) -> list[Series]:
    """Of all schemes, the latest first."""
    places = shared_options.result_places(options)
    results = [one for one in series.gather(records.load(places)) if one.subject.kind in KINDS]
    if not results:
        raise UsageError(f"there is no record of a scheme in {', '.join(map(str, places))}")
    return sorted(results, key=lambda one: one.records[0].created, reverse=True)


def chosen(results: Sequence[Series], options: argparse.Namespace) -> set[Subject]:
    subjects = [one.subject for one in results]
    return set(select(subjects, options.schemes, options.implementation, options.exclude))


def _arena(results: Sequence[Series], options: argparse.Namespace) -> tuple[str | None, int | None]:
    platforms = {one.conditions.platform or "" for one in results} - {""}
    if options.platform and options.platform not in platforms:
        raise unknown("result from the platform", options.platform, platforms)
    arenas = dict.fromkeys(
        (one.conditions.platform, one.mhz)
        for one in results
        if one.mhz
        and options.platform in (None, one.conditions.platform)
        and (options.clock is None or abs(options.clock - one.mhz) <= 0.5)
    )
    if options.clock is not None and not arenas:
        raise UsageError(f"there are no such cycles at {options.clock:g} MHz")
    if len(arenas) > 1:
        first, *others = (f"{platform} at {mhz} MHz" for platform, mhz in arenas)
        choice = f"--platform and --clock choose {', '.join(others)}"
        print(f"note: the cycles are those of {first}; {choice}", file=sys.stderr)
    return next(iter(arenas), (options.platform, None))


def rows(results: Sequence[Series], options: argparse.Namespace) -> dict[Subject, Row]:
    """Stack does not depend on the platform, so any serves where the chosen one has none."""
    platform, mhz = _arena(results, options)
    here = (
        one for one in results if one.conditions.platform == platform and one.mhz in (mhz, None)
    )
    elsewhere = (one for one in results if one.metric != "speed")
    found: dict[Subject, Row] = {}
    for one in (*here, *elsewhere):
        row = found.setdefault(one.subject, {})
        if all(one.build == other.build for other in row.values()):
            row.setdefault(one.metric, one)
    for one in results:
        row = found.get(one.subject, {})
        if one.records[0].hashing and row and one.build == next(iter(row.values())).build:
            row["hashing"] = row.get("hashing", one) if row.get("speed") is not one else one
    return found
