"""Show the schemes, with their status, NIST category, sizes and implementations."""

import argparse
import sys
from contextlib import suppress
from itertools import groupby

from pqm4 import plan, reports, shared_options, tables
from pqm4.build import Build
from pqm4.errors import BuildError
from pqm4.implementations import Implementation, Sizes
from pqm4.kinds import KINDS
from pqm4.tables import Cell, Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_selection(parser)
    parser.add_argument("-f", "--format", type=str.lower, choices=tables.FORMATS, default="text")
    shared_options.add_build(parser)


def _sizes(build: Build, implementation: Implementation, fresh: bool) -> Sizes | None:
    header = implementation.fields["api"]
    try:
        (path,) = [build.locations.sources / header] if fresh else build.make(header)
    except BuildError as error:
        print(f"pqm4: no sizes for {implementation}: {error}", file=sys.stderr)
        return None
    return implementation.sizes(path)


def run(options: argparse.Namespace) -> int:
    chosen = plan.Plan(options)
    chosen.build.require_tools("host")
    schemes = [
        sorted(group, key=lambda implementation: implementation.foreign)
        for _, group in groupby(chosen.implementations, lambda found: (found.kind, found.scheme))
    ]
    fresh = False
    with suppress(BuildError):  # one call of make, unless some header is broken
        fresh = bool(chosen.build.make(*(group[0].fields["api"] for group in schemes)))
    rows: list[dict[str, Cell]] = []
    for group in schemes:
        first = group[0]
        sizes, traits = _sizes(chosen.build, first, fresh), first.fields
        notes = [traits["reason"].replace("-", " ")] if "reason" in traits else []
        notes += ["slow"] * first.slow
        notes += [
            f"{one.name} leaks {one.fields['leaks']}" for one in group if "leaks" in one.fields
        ]
        rows.append(
            {
                "kind": first.kind,
                "scheme": first.scheme,
                "status": traits.get("status", "undeclared"),
                "category": first.category,
                **reports.size_cells(sizes),
                "implementations": " ".join(one.name for one in group),
                "notes": "; ".join(notes),
            }
        )
    if options.format in tables.DATA_FORMATS:
        print(tables.DATA_FORMATS[options.format](rows))
        return 0
    shown = [
        Table(
            f"{kind.title}: sizes in bytes",
            [
                kind.output if column == "output" else column.replace("_", " ").capitalize()
                for column in list(rows[0])[1:]
            ],
            [list(row.values())[1:] for row in rows if row["kind"] == name],
        )
        for name, kind in KINDS.items()
    ]
    print(tables.render(shown, options.format))
    return 0
