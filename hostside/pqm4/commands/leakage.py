"""Look for power leakage in simulated traces, with a fixed-against-random t-test.

Name implementations; or .c and .S files, of which one has experiments as in harness/trace.h.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from pqm4 import arguments, files, jobs, plan, shared_options, tools
from pqm4.build import Image
from pqm4.errors import UsageError, unknown
from pqm4.function import objects
from pqm4.leakage import experiments
from pqm4.leakage.experiments import Experiment
from pqm4.platforms.virtual import Virtual
from pqm4.safety import accepted
from pqm4.session import SLOW_DEADLINE

LIMITS = {"traces": 1 << 21, "window": 4096, "instructions": 30_000_000, "noise": 16}
"""The board's."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_selection(parser)
    what = parser.add_argument_group("what to trace")
    add = what.add_argument
    add(
        "-e",
        "--experiment",
        action="append",
        metavar="NAME",
        help="such as encaps or keypair, or a glob; may be repeated (default: the first)",
    )
    add("--list", action="store_true", help="only name the experiments")
    add("--function", metavar="NAME", help="sample only inside this function and what it calls")
    add(
        "--instructions",
        type=arguments.at_least(1),
        default=4_000_000,
        metavar="N",
        help="a trace ends after so many (default: 4000000)",
    )
    objects.add_arguments(what)
    add = parser.add_argument_group("testing").add_argument
    add(
        "-n",
        "--traces",
        type=arguments.at_least(1),
        metavar="N",
        help="in a set, rounded up to a multiple of 128 (default: 100000, or a few minutes' worth)",
    )
    add("--order", type=int, choices=(1, 2), default=1, help="2 tests products of two weights")
    add(
        "--window",
        type=arguments.at_least(1),
        default=64,
        metavar="N",
        help="how many results apart those may be (default: 64)",
    )
    add("--noise", type=float, default=0, metavar="BITS", help="its standard deviation")
    add("--masks-off", action="store_true", help="give every trace the same masks")
    add("--control", action="store_true", help="random against random, which must stay quiet")
    add("--declassify", type=Path, metavar="FILE", help=f"like its own {accepted.FILE_NAME}")
    add = parser.add_argument_group("results").add_argument
    add("--plot", type=Path, metavar="FILE", help="draw t against time, as .svg or .png")
    add("--save", type=Path, metavar="DIR", help="keep the traces as NumPy arrays")
    add("--junit", type=Path, metavar="FILE", help="write the verdicts as XML")
    add("-v", "--verbose", action="store_true", help="list all findings")
    add(
        "--timeout",
        type=arguments.seconds,
        default=SLOW_DEADLINE,
        metavar="SECONDS",
        help=f"for each set of traces (default: {SLOW_DEADLINE:g})",
    )
    shared_options.add_jobs(parser)
    shared_options.add_build(parser)
    shared_options.add_virtual(parser)


def _check_options(options: argparse.Namespace) -> None:
    from pqm4.leakage import assessment, saving

    for name, most in LIMITS.items():
        value = getattr(options, name) or 0
        if math.isnan(value) or not 0 <= value <= most:
            raise UsageError(f"--{name} must lie between 0 and {most}")
    if options.plot:
        tools.require_packages("--plot", "matplotlib")
        if options.plot.suffix.lower() not in (".svg", ".png"):
            raise UsageError("--plot takes the name of a .svg or .png file")
        files.claim(options.plot, assessment.PLOT_MARK)
    if options.save:
        saving.claim(options.save)


def _chosen(known: Sequence[Experiment], patterns: Sequence[str]) -> list[Experiment]:
    found: dict[str, Experiment] = {}
    for pattern in patterns:
        matching = {
            one.name: one for one in known if fnmatchcase(one.name.lower(), pattern.lower())
        }
        if not matching:
            raise unknown("experiment", pattern, (one.name for one in known))
        found |= matching
    return list(found.values())


def _implementations(
    chosen: plan.Plan, board: Virtual
) -> Iterator[tuple[str, Image, list[accepted.Accepted]]]:
    for one in chosen.implementations:
        own = accepted.in_directory(chosen.locations.sources / one.directory)
        yield str(one), board.image(one, "leakage"), own


def run(options: argparse.Namespace) -> int:
    tools.require_packages("pqm4 leakage", "numpy")
    from pqm4.leakage.assessment import assess

    sources = [Path(name) for name in options.schemes if name.endswith(objects.SUFFIXES)]
    if not options.schemes or 0 < len(sources) < len(options.schemes):
        raise UsageError("name either implementations, such as ml-kem-768/m4, or source files")
    _check_options(options)
    given = accepted.read(options.declassify) if options.declassify else []
    options.schemes = [] if sources else options.schemes
    chosen = plan.Plan(options)
    board = chosen.open(options.platform)
    assert isinstance(board, Virtual)
    with ExitStack() as stack:
        if sources:
            own = stack.enter_context(objects.temporary(board.build, objects.flags(options)))
            image = experiments.image_of_files(own, sources)
        subjects = [(sources[0].name, image, given)] if sources else _implementations(chosen, board)
        work = []
        for name, image, entries in subjects:
            known = experiments.of(board, image, options.timeout)
            default = known if options.list else known[:1]
            for one in _chosen(known, options.experiment) if options.experiment else default:
                title = f"{name} {one.name}"
                check = partial(assess, title, board, one, [*given, *entries], options)
                work.append(jobs.Job(title, check))
        if options.list:
            print("\n".join(job.name for job in work))
            return 0
        if len(work) > 1 and (options.plot or options.save):
            raise UsageError("--plot and --save are for one experiment of one implementation")
        return jobs.run_jobs("leakage", work, 1, options.junit)
