"""Run vector files on implementations: NIST .rsp, ACVP and Wycheproof JSON."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from pqm4 import plan, shared_options
from pqm4.arguments import at_least
from pqm4.errors import CheckError, RunError, Skip, UsageError, unknown
from pqm4.implementations import Implementation
from pqm4.jobs import Job, skipped
from pqm4.platforms import Platform
from pqm4.plugins import modules_of
from pqm4.vectors import Case, Target, layouts, servers
from pqm4.vectors.files import NoVectors, VectorFile
from pqm4.vectors.layouts import Source

MOST_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a file, or a directory of them"
    )
    parser.add_argument(
        "--scheme",
        help="the scheme of the .rsp files (default: by their names, folders and titles)",
    )
    parser.add_argument(
        "--cases",
        type=at_least(1),
        metavar="N",
        help="at most N cases of each file and scheme, evenly spread (default: all)",
    )
    shared_options.add_arguments(parser, "--only")


class Unknown(UsageError):
    """A whole vector set is of a scheme that is not here."""


def _known(chosen: plan.Plan) -> list[Implementation]:
    return [*chosen.build.implementations, *servers.find(chosen.build)]


def _cases(chosen: plan.Plan, path: Path, file: VectorFile) -> dict[str, list[Case]]:
    """By scheme. Every test of the set is among them."""
    build = chosen.build
    known = {one.scheme.lower() for one in _known(chosen)}
    if not file.header:
        file.scheme = chosen.options.scheme or layouts.scheme_of(
            path, file, build.implementations, lambda one: one.sizes(*build.make(one.fields["api"]))
        )
        if file.scheme.lower() not in known:
            raise Unknown(f"there is no implementation of {file.scheme}; see --scheme")
    found: dict[str, list[Case]] = {}
    for suite in modules_of("pqm4.vectors.suites").values():
        for case in suite.cases(file):
            found.setdefault(case.scheme.lower(), []).append(case)
    file.require_all_taken()
    if not found:
        empty = not any(True for _ in file.tests())
        if empty or (not file.algorithm and "vsId" in file.header):
            raise UsageError("it holds no cases" if empty else "it does not name its algorithm")
        raise Unknown(f"it holds no cases of a kind that pqm4 can run: {file.algorithm[:80]}")
    if (absent := found.keys() - known) and not chosen.patterns:
        raise unknown("implementation of the parameter set", min(absent), known)
    return found


def _check(
    implementation: Implementation, platform: Platform, deadline: float, cases: Sequence[Case]
) -> str:
    failures: list[str] = []
    skips: Counter[str] = Counter()
    image = servers.image(platform, implementation)
    with platform.session(image, deadline=deadline, exact=not implementation.slow) as session:
        try:
            for case in cases:
                try:
                    case.check(Target(implementation, session))
                except Skip as reason:
                    skips[str(reason)] += 1
                except CheckError as error:
                    failures.append(f"{case.label}: {error}")
        except UsageError as error:
            raise UsageError(f"the file is malformed: {error}") from None
        except RunError as error:
            raise RunError("\n".join([*failures[-1:], f"{case.label}: {error}"])) from None
        session.quit()
    if failures:
        headline = f"{len(failures)} of {len(cases)} cases are wrong"
        raise CheckError("\n".join([headline, *failures[:MOST_SHOWN]]))
    notes = [f"{count} skipped: {reason}" for reason, count in skips.items()]
    if skips.total() == len(cases):
        raise Skip("; ".join(notes))
    return "; ".join([f"{len(cases) - skips.total()} cases on {platform.name}", *notes])


def _jobs(chosen: plan.Plan, title: str, by_scheme: dict[str, list[Case]]) -> Iterator[Job]:
    for implementation in chosen.select(_known(chosen)):
        if cases := by_scheme.get(implementation.scheme.lower()):
            name = f"{title} {implementation}"
            if skip := chosen.reason_to_skip(implementation):
                yield skipped(name, skip)
                continue
            most = min(chosen.options.cases or len(cases), len(cases))
            sample = [cases[i * len(cases) // most] for i in range(most)]
            platform = chosen.platform_for_checks(implementation)
            deadline = chosen.deadline(implementation)
            yield Job(name, partial(_check, implementation, platform, deadline, sample))


def _work(chosen: plan.Plan, source: Source) -> list[Job]:
    """A directory may also hold what is for other schemes. All else is run, or is an error."""
    by_scheme: dict[str, list[Case]] = {}
    passed_over = []
    try:
        for file in layouts.read(source):
            try:
                for scheme, cases in _cases(chosen, source.path, file).items():
                    by_scheme.setdefault(scheme, []).extend(cases)
            except Unknown as reason:
                if source.named:
                    raise
                passed_over.append(skipped(source.title, f"{file.place}{reason}"))
    except UsageError as error:
        if source.named or not isinstance(error, NoVectors):
            raise UsageError(f"{source.path}: {error}") from None
        passed_over.append(skipped(source.title, str(error)))
    work = list(_jobs(chosen, source.title, by_scheme))
    if source.named and not work:
        return [skipped(source.title, f"the selection leaves out {', '.join(by_scheme)}")]
    return work if chosen.patterns else work + passed_over


def run(options: argparse.Namespace) -> int:
    chosen = plan.Plan(options)
    known = {one.scheme.lower() for one in chosen.build.implementations}
    if options.scheme and options.scheme.lower() not in known:
        raise unknown("scheme", options.scheme, known)
    work = [job for source in layouts.sources(options.files) for job in _work(chosen, source)]
    return chosen.run("vectors", work)
