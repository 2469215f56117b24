"""Measure cycles, stack and flash, and add them to the results."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pqm4 import (
    measuring,
    plan,
    prebuilt,
    precision,
    primitives,
    records,
    reports,
    series,
    shared_options,
    tables,
)
from pqm4.arguments import percent
from pqm4.errors import UsageError
from pqm4.implementations import Implementation, Named
from pqm4.jobs import Job, skipped
from pqm4.kinds import KINDS, PRIMITIVES
from pqm4.records import METRICS, Record

USUAL_ITERATIONS = 10
"""The default deadline is meant for this many."""
ROUGH = "signing is still not precise enough: it needs an image with more iterations"
LEFT_OUT = {"speed": "cycles", "stack": "stack", "size": "flash", "hashing": "the share of hashing"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_iterations(
        parser, "executions of each operation (default: 10, or more to sign; slow schemes 1)"
    )
    parser.add_argument(
        "--standard-error",
        type=percent,
        metavar="PERCENT",
        help=f"sign until that of the mean is below this (default: {precision.USUAL_PERCENT:g})",
    )
    for name, what in LEFT_OUT.items():
        parser.add_argument(f"--no{name}", action="store_true", help=f"leave out {what}")
    shared_options.add_metric(parser)
    shared_options.add_clock(parser)
    prebuilt.add_argument(parser)
    parser.add_argument(
        "--results", type=Path, metavar="DIR", help="where records go (default: benchmarks/)"
    )
    shared_options.add_arguments(parser)


def _account(record: Record) -> str:
    if record.subject.kind == PRIMITIVES:
        return f"{len(record.samples)} rows"
    if record.metric == "flash":
        flash, ram = record.samples["total"][0], record.samples[records.STATIC_RAM][0]
        return f"{flash:,} bytes, and {ram:,} of static RAM"
    parts = []
    for operation in KINDS[record.subject.kind].operations:
        samples = record.samples[operation]
        figure = series.figure(record.metric, samples)
        error = record.metric == "speed" and series.notable_error(samples, figure)
        doubt = f" +-{error / figure:.1%}" if error else ""
        parts.append(f"{operation} {figure:,}{doubt}")
    if record.metric != "speed":
        return f"{', '.join(parts)} bytes"
    text = f"{', '.join(parts)} {record.conditions.basis} cycles, mean of {len(samples)}"
    times = map(series.Series([record]).milliseconds, KINDS[record.subject.kind].operations)
    shown = " / ".join(f"{time:,.2f}" for time in times if time is not None)
    return f"{text}; {shown} ms at {record.mhz} MHz" if shown else text


def _metrics(options: argparse.Namespace) -> list[str]:
    left_out = {"speed": options.nospeed, "stack": options.nostack, "flash": options.nosize}
    metrics = [
        metric
        for metric in METRICS
        if metric in (options.metric or METRICS) and not left_out[metric]
    ]
    if not metrics and (options.nohashing or options.metric):
        raise UsageError("these options leave nothing to measure")
    return metrics or ["speed"]  # whose run gives the share of hashing


def _goal(options: argparse.Namespace) -> float | None:
    """The standard error to reach, in percent."""
    if options.standard_error is None:
        return (
            None
            if options.iterations or "ITERATIONS" in dict(options.make)
            else precision.USUAL_PERCENT
        )
    if options.iterations or not options.standard_error:
        raise UsageError("give --standard-error above 0, or --iterations, but not both")
    return float(options.standard_error)


def run(options: argparse.Namespace) -> int:
    chosen = plan.Plan(options, ITERATIONS=options.iterations or "")
    peers = [image for argument in options.prebuilt for image in prebuilt.find(argument)]
    known: list[Named] = [*chosen.build.implementations, *(image.subject for image in peers)]
    known += primitives.find(chosen.locations.sources)
    wanted = chosen.select(known)
    metrics, goal = _metrics(options), _goal(options)
    peers = prebuilt.chosen(peers, set(wanted), metrics)
    platform = chosen.platform
    if platform.world == "host":
        raise UsageError("benchmarks need a board, real or emulated")
    directory = options.results or chosen.locations.output / "benchmarks"
    directory.mkdir(parents=True, exist_ok=True)
    made: list[Record] = []

    def job(name: str, metric: str, measure: Callable[[], Record], skip: str | None = None) -> Job:
        def keep() -> str:
            record = replace(measure(), hashing=None) if options.nohashing else measure()
            records.save(record, directory)
            made.append(record)
            rough = ROUGH * precision.lacking(record, goal)
            return "; ".join(filter(None, [_account(record), record.remark, rough]))

        if metric == "speed" and not platform.cycles:
            skip = skip or f"{platform.name} does not count cycles"
        return skipped(f"{name} {metric}", skip) if skip else Job(f"{name} {metric}", keep)

    def deadline(subject: Named) -> float:
        longer = 1 if options.timeout else max(1, (options.iterations or 1) / USUAL_ITERATIONS)
        return chosen.deadline(subject) * longer

    work = [
        job(
            str(own),
            metric,
            partial(measuring.measure, own, metric, platform, deadline(own), goal),
            chosen.reason_to_skip(own),
        )
        for own in wanted
        if isinstance(own, Implementation)
        for metric in metrics
    ]
    work += [
        job(
            f"{peer.subject.scheme}/{peer.subject.title}",
            peer.metric,
            partial(peer.measure_to, goal, platform, deadline(peer.subject)),
        )
        for peer in peers
    ]
    work += [
        job(str(own), metric, partial(primitives.measure, own, metric, platform, deadline(own)))
        for own in wanted
        if isinstance(own, primitives.Program)
        for metric in metrics
    ]
    status = chosen.run("benchmarks", work)
    if made:
        print(f"\n{tables.render(reports.summary(series.gather(made)), 'text')}")
        print(f"\nThe records are in {directory}")
    return status
