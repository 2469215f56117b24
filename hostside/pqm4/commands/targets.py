"""List the floors, goals and limits of a targets file that the results miss."""

import argparse
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

from pqm4 import records, reports, series, shared_options, tables, targets
from pqm4.errors import UsageError
from pqm4.implementations import select
from pqm4.kinds import KINDS
from pqm4.series import Series


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a table of targets")
    shared_options.add_selection(parser)
    shared_options.add_results(parser)
    shared_options.add_output(parser)


def run(options: argparse.Namespace) -> int:
    rows = targets.read(options.file)
    places = shared_options.result_places(options)
    results: dict[tuple[str, str, int | None], list[Series]] = {}
    kinds: dict[str, str] = {}
    for found in series.gather(records.load(places)):
        if found.subject.kind in KINDS and not found.subject.origin:
            key = (str(found.subject).lower(), found.metric, found.mhz)
            results.setdefault(key, []).append(found)
            kinds[found.subject.scheme.lower()] = found.subject.kind
    rows = [replace(row, kind=kinds.get(row.scheme.lower(), "")) for row in rows]

    @cache
    def worst(name: str, metric: str, mhz: int | None, operation: str) -> Series | None:
        runs = (one for one in results.get((name, metric, mhz), []) if operation in one.operations)
        return max(runs, key=lambda one: one.figure(operation), default=None)

    missed: list[list[tables.Cell]] = []
    shown: list[Series] = []
    checked, met = Counter[str](), Counter[str]()
    unmeasured: dict[str, None] = {}
    failed = False
    for row in select(rows, options.schemes, options.implementation, options.exclude):
        for target in row.targets:
            mhz = row.mhz if target.metric == "speed" else None
            name = f"{row} at {mhz} MHz" if mhz not in (None, records.USUAL_MHZ) else str(row)
            whole = target.operation is None or not row.kind
            operation = "total" if whole else KINDS[row.kind].operations[target.operation or 0]
            run = worst(str(row).lower(), target.metric, mhz, operation)
            failed |= target.binding and (run is None or run.figure(operation) > target.most)
            if run is None:
                unmeasured[f"{name} ({target.metric})"] = None
                continue
            figure, bound = run.figure(operation), target.bound.replace("_", " of ")
            checked[bound] += 1
            met[bound] += figure <= target.most
            if figure > target.most:
                missed.append([name, operation, bound, target.most, figure, figure / target.most])
                shown.append(run)
    if not checked:
        where = ", ".join(map(str, places))
        raise UsageError(f"no record in {where} belongs to a target: {', '.join(unmeasured)}")

    if missed:
        columns = ["Implementation", "Operation", "Misses its", "Target", "Figure", "Ratio"]
        table = tables.Table("Missed", columns, missed, reports.remarks(shown))
        print(tables.as_text(table), end="\n\n")
    if unmeasured:
        print("not measured, or only in part:", ", ".join(unmeasured))
        print("(to leave rows out, name the schemes that you want, or use --exclude)")
    print("met:", ", ".join(f"{bound} {met[bound]} of {count}" for bound, count in checked.items()))
    return int(failed)
