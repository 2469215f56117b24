"""Regenerate the tables and the chart that set Round5 beside R5Sneik."""

import argparse
from pathlib import Path

from tqdm import tqdm

from pqm4 import measuring, platforms, records, series, tools
from pqm4.session import SLOW_DEADLINE
from tools.marked import Page
from tools.round5 import update


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--results",
        type=Path,
        metavar="DIR",
        help="take cycles, stack and flash from these records (default: measure them)",
    )
    parser.add_argument(
        "--page",
        type=Path,
        default=update.PAGE,
        metavar="FILE",
        help="the page to update; the chart goes beside it (default: %(default)s)",
    )


def run(options: argparse.Namespace) -> int:
    tools.require_packages("the chart", "matplotlib")
    page = Page(options.page)
    board = platforms.create("virtual")
    results = series.gather(
        records.load([options.results])
        if options.results
        else (
            measuring.measure(one, metric, board, SLOW_DEADLINE)
            for one in tqdm(update.implementations(board), "measuring", disable=None)
            for metric in records.METRICS
        )
    )
    update.update(page, results, board)
    return 0
