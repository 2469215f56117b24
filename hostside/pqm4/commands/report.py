"""Print the results as Markdown, LaTeX, text, CSV, JSON or an HTML page."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pqm4 import records, reports, series, shared_options, tables, tools
from pqm4.errors import UsageError
from pqm4.files import claim, write_atomically
from pqm4.implementations import select


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_selection(parser)
    parser.add_argument(
        "-f",
        "--format",
        type=str.lower,
        choices=[*tables.FORMATS, "html"],
        help="default: markdown",
    )
    parser.add_argument(
        "--html",
        type=Path,
        metavar="FILE",
        help="write the HTML page to this file; print no tables",
    )
    shared_options.add_results(parser)
    parser.add_argument("--history", action="store_true", help="also those of earlier code")
    parser.add_argument(
        "--relative-to", metavar="NAME", help="add tables of ratios to this implementation"
    )
    shared_options.add_output(parser)


def _page(results: Sequence[series.Series], places: Sequence[Path], path: Path | None) -> None:
    tools.require_packages("the page", "jinja2", "plotly")
    from pqm4.page import document, proved

    page = document.render(results, proved.beside(places))
    if path is None:
        sys.stdout.buffer.write(page.encode())  # UTF-8 in every locale
    else:
        claim(path, document.MARK)
        write_atomically(path, page)
        print(f"Wrote {path}")


def run(options: argparse.Namespace) -> int:
    style = options.format or ("html" if options.html else "markdown")
    if options.html and style != "html":
        raise UsageError(f"--html does not go with --format {style}")
    if options.relative_to and style not in tables.STYLES:
        raise UsageError(f"--relative-to goes with {', '.join(tables.STYLES)}")
    places = shared_options.result_places(options)
    results = series.gather(records.load(places), options.history)
    if not results:
        raise UsageError(f"there is no usable record in {', '.join(map(str, places))}")
    subjects = [found.subject for found in results]
    wanted = set(select(subjects, options.schemes, options.implementation, options.exclude))
    results = [found for found in results if found.subject in wanted]
    if style == "html":
        _page(results, places, options.html)
        return 0
    if style in tables.DATA_FORMATS:
        print(tables.DATA_FORMATS[style](reports.flat(results)))
        return 0
    shown = list(reports.full(results))
    if options.relative_to:
        select(list(wanted), names=[options.relative_to])
        ratios = [table for table in reports.ratios(results, options.relative_to) if table.rows]
        if not ratios:
            raise UsageError(
                f"nothing was measured beside {options.relative_to}, on its platform and clock"
            )
        shown += ratios
    print(tables.render(shown, style))
    return 0
