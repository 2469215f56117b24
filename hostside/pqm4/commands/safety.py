"""Check target binaries for timing leaks, calling-convention faults and secrets left behind."""

import argparse
import copy
from functools import partial
from pathlib import Path

from pqm4 import jobs, plan, shared_options
from pqm4.errors import CheckError, UsageError
from pqm4.implementations import Implementation
from pqm4.jobs import Job
from pqm4.platforms.virtual import Virtual
from pqm4.safety import accepted
from pqm4.safety.findings import CHECKS, CONSTANT_TIME, PUBLISHED, watch

EVERY_BUILD = [
    {"COMPILER": compiler, "OPT": level, "LTO": lto}
    for compiler in ("gcc", "clang")
    for level, lto in (("0", 0), ("s", 0), ("2", 0), ("3", 0), ("3", 1))
]
MOST_SHOWN = 25
OPERATIONS = {"keypair": "key generation", "rest": "the second operation"}
"""By the function of <kind>/safety.c that watches each."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_arguments(parser)
    add = parser.add_argument_group("checking").add_argument
    add("--only", type=str.lower, choices=CHECKS, action="append", help="may be repeated")
    add("--every-build", action="store_true", help="gcc and clang at -O0, -Os, -O2, -O3 and LTO")
    add("--keypair-only", action="store_true", help="key generation, and the family's own parts")
    add("--declassify", type=Path, metavar="FILE", help=f"like its own {accepted.FILE_NAME}")
    add("-v", "--verbose", action="store_true", help="list all findings, and what was made public")


def _check(chosen: plan.Plan, implementation: Implementation, board: Virtual) -> str:
    options = chosen.options
    entries = accepted.read(options.declassify) if options.declassify else []
    entries += accepted.in_directory(chosen.locations.sources / implementation.directory)
    parts = ["keypair", "family"] if options.keypair_only else ["keypair", "rest", "family"]
    found = watch(
        board, board.image(implementation, "safety"), parts, chosen.deadline(implementation)
    )
    published = [finding for finding in found if finding.check == PUBLISHED]
    reached = {
        mark.places[0].function for mark in published if mark.places[0].file.endswith("safety.c")
    }
    for part in filter(OPERATIONS.__contains__, parts):
        if part not in reached:
            raise CheckError(
                f"no secret reached an output of {OPERATIONS[part]}, "
                "so there was nothing to follow; does it draw its randomness from randombytes?"
            )

    checks = options.only or CHECKS
    faults, notes = [], [str(mark) for mark in published if "crypto_" not in mark.places[-1].file]
    declared = implementation.fields.get("leaks")
    for finding in (finding for finding in found if finding.check in checks):
        reasons = [entry.reason for entry in entries if entry.covers(finding)]
        if declared and finding.check == CONSTANT_TIME:
            reasons.append(f"the scheme declares {declared}")
        if reasons:
            notes.append(f"accepted, since {reasons[0]}: {finding}")
        else:
            faults.append(str(finding))
    if faults:
        shown = faults if options.verbose else faults[:MOST_SHOWN]
        more = ["(--verbose shows the rest)"] if shown != faults else []
        raise CheckError("\n".join([f"{len(faults)} found", *shown, *more]))
    passed = ", ".join(checks) + (
        " (without the second and third operation)" * options.keypair_only
    )
    excused = sum(note.startswith("accepted") for note in notes)
    passed += f"; {excused} listed or declared leaks accepted" if excused else ""
    return "\n".join([passed, *(notes if options.verbose else [])])


def run(options: argparse.Namespace) -> int:
    options.platform = (options.platform or "virtual").lower()
    if not options.platform.startswith("virtual"):
        raise UsageError("the safety checks need the virtual board")
    if options.declassify:
        accepted.read(options.declassify)
    chosen = plan.Plan(options)
    work = []
    for variables in EVERY_BUILD if options.every_build else [{}]:
        variant = copy.copy(chosen)
        variant.variables = {**chosen.variables, **variables}
        board = variant.open(options.platform)
        assert isinstance(board, Virtual)
        build = Path(board.build.facts["target.dir"]).name
        for implementation in chosen.implementations:
            name = f"{implementation} [{build}]"
            reason = chosen.reason_to_skip(implementation)
            check = partial(_check, chosen, implementation, board)
            work.append(jobs.skipped(name, reason) if reason else Job(name, check))
    return chosen.run("safety", work)
