"""Run many random cases on the target, and compare a digest of them with the host's reference."""

import argparse
from functools import partial

from pqm4 import plan, shared_options
from pqm4.arguments import at_least
from pqm4.errors import CheckError, RunError
from pqm4.implementations import Implementation, host_reference
from pqm4.jobs import Job, skipped
from pqm4.platforms import Platform
from pqm4.session import Session

CASES_IN_A_JOB = 1000
CASES_IN_A_REQUEST = 25


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cases", type=at_least(1), default=10_000, metavar="N", help="how many (default: 10000)"
    )
    parser.add_argument(
        "--first", type=at_least(0), default=0, metavar="N", help="the first case (default: 0)"
    )
    shared_options.add_arguments(parser)


def _difference(tested: Session, reference: Session, cases: range) -> str | None:
    expected = reference.call("digest", cases.start, len(cases))
    try:
        same = tested.call("digest", cases.start, len(cases)) == expected
    except (CheckError, RunError) as error:
        return str(error)
    return None if same else "the outputs are not the reference's"


def _compare(
    chosen: plan.Plan,
    tested: tuple[Implementation, Platform],
    reference: tuple[Implementation, Platform],
    cases: range,
) -> str:
    def first_difference(within: range, step: int) -> tuple[range, str] | None:
        (own, platform), (other, host) = tested, reference
        deadline = chosen.deadline(own)
        with (
            platform.session(platform.image(own, "serial"), deadline=deadline, exact=False) as left,
            host.session(host.image(other, "serial"), deadline=deadline) as right,
        ):
            for start in range(0, len(within), step):
                if cause := _difference(left, right, within[start : start + step]):
                    return within[start : start + step], cause
        return None

    found = first_difference(cases, 1 if tested[0].slow else CASES_IN_A_REQUEST)
    if found is None:
        return f"{tested[1].name} agrees with {reference[0].name} on the host"
    # A fresh run, as a failed case may have ended the last one.
    span, cause = first_difference(found[0], 1) or found
    where = f"case {span[0]}" if len(span) == 1 else f"among cases {span[0]} to {span[-1]}"
    raise CheckError(f"the first difference is {where}: {cause}")


def run(options: argparse.Namespace) -> int:
    chosen = plan.Plan(options)
    host = chosen.open("host")
    cases = range(options.first, options.first + options.cases)
    work = []
    for implementation in chosen.implementations:
        reference = host_reference(chosen.build.implementations, implementation)
        reason = chosen.reason_to_skip(implementation)
        if reference == implementation and chosen.platform.world == "host":
            reason = "it is the reference"
        if reason or reference is None:
            work.append(skipped(str(implementation), reason or "the scheme has no host reference"))
            continue
        tested = (implementation, chosen.platform_for_checks(implementation))
        for start in range(0, len(cases), CASES_IN_A_JOB):
            part = cases[start : start + CASES_IN_A_JOB]
            compare = partial(_compare, chosen, tested, (reference, host), part)
            work.append(Job(f"{implementation} cases {part[0]} to {part[-1]}", compare))
    return chosen.run("digest", work)
