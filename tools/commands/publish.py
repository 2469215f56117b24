"""Renew the project's published figures: the records, and the pages made from them."""

import argparse
from pathlib import Path

from pqm4 import jobs, plan, prebuilt, primitives, records, series, shared_options, tools
from pqm4.files import write_atomically
from pqm4.implementations import Named
from tools.marked import Page
from tools.publish import pages, schemes, shipped
from tools.publish.renew import Renewal
from tools.publish.store import Store
from tools.round5 import update as round5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_selection(parser)
    parser.add_argument("--again", action="store_true", help="also code that has not changed")
    parser.add_argument(
        "--tables-only",
        action="store_true",
        help="measure nothing: write the tables of schemes and figures from what is there",
    )
    prebuilt.add_argument(parser)
    parser.add_argument(
        "--root",
        type=Path,
        metavar="DIR",
        help="holds README.md, docs/, results/ and families/round5/ (default: the checkout)",
    )
    shared_options.add_jobs(parser)
    shared_options.add_build(parser)


def run(options: argparse.Namespace) -> int:
    chosen = plan.Plan(options)
    root = options.root or chosen.locations.sources
    writers = {Page(root / name): write for name, write in pages.WRITERS.items()}
    listing = schemes.table(schemes.listed(chosen.build), chosen.locations.sources)
    writers[Page(root / schemes.PAGE)] = lambda results: listing
    store, as_shipped = Store(root / pages.RECORDS), Store(root / shipped.RECORDS)
    writers[Page(root / shipped.PAGE)] = lambda results: shipped.table(
        series.gather(records.load([as_shipped.directory]))
    )

    def write_tables() -> list[series.Series]:
        results = series.gather(records.load([store.directory]))
        for page, write in writers.items():
            page.write(write(results))
            print(f"Wrote {page.path}")
        return results

    if options.tables_only:
        write_tables()
        return 0

    tools.require_packages("the chart", "matplotlib")
    from tools.publish import headline

    round5_page = Page(root / round5.PAGE)
    peers = [image for argument in options.prebuilt for image in prebuilt.find(argument)]
    known: list[Named] = [own for own in chosen.build.implementations if not own.foreign]
    known += primitives.find(chosen.locations.sources)
    wanted = chosen.select([*known, *(peer.subject for peer in peers)])

    peers = prebuilt.chosen(peers, set(wanted), records.METRICS)
    renewal = Renewal(chosen, store, options.again)
    work = renewal.jobs(wanted, peers) + shipped.jobs(chosen, as_shipped, options.again, wanted)
    if status := jobs.run_jobs("publish", work, options.jobs):
        return status
    present = {one.id for one in known}
    store.remove(lambda subject: not subject.origin and subject.id not in present)

    results = write_tables()
    if {*wanted} & {*round5.implementations(renewal.board)}:
        round5.update(round5_page, results, renewal.board)
    write_atomically(root / pages.CHART, headline.svg(results))
    return 0
