"""Skip one instruction at a time in a verifier that has a forgery, and name where it accepts."""

import argparse
from functools import partial
from pathlib import Path

from pqm4 import jobs, plan, shared_options
from pqm4.arguments import at_least
from pqm4.errors import CheckError, UsageError
from pqm4.faults import images, schemes, stateful
from pqm4.faults.campaign import Effort, Findings
from pqm4.implementations import Implementation, host_reference
from pqm4.jobs import Job
from pqm4.platforms.virtual import Virtual
from pqm4.session import SLOW_DEADLINE
from pqm4.vectors import servers

MOST_RANDOM = 64
MOST_SHOWN = 25
USUAL_HASHES = ("sha256", "shake256")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared_options.add_arguments(parser)
    add = parser.add_argument_group("skipping").add_argument
    repeated = partial(add, action="append", default=[])
    add(
        "--random",
        type=at_least(0),
        default=2,
        metavar="N",
        help="executions of each instruction besides its first and last (default: 2)",
    )
    add("--quick", action="store_true", help="leave out the arithmetic in hashes and inner loops")
    add("--thorough", action="store_true", help="run each skip in full; it can take hours")
    repeated("--entry", type=str.lower, help="only this way into the API, such as open or stream")
    repeated("--forgery", metavar="NAME", help="only this forgery; with --image, a file")
    repeated(
        "--hash",
        type=lambda name: name.lower().replace("sha-", "sha").replace("/", "_").replace("-", "_"),
        choices=stateful.HASHES,
        help=f"for lms and xmss (default: {' and '.join(USUAL_HASHES)})",
    )
    add("-v", "--verbose", action="store_true", help="list all places, and each forgery's run")
    add = parser.add_argument_group("any program, in place of a scheme").add_argument
    add("--image", type=Path, metavar="ELF")
    add("--at", metavar="ADDRESS", help="where a file's bytes are put; an address or a symbol")
    add("--genuine", type=Path, metavar="FILE", help="an input that it accepts")
    add("--function", metavar="NAME", help="where skips begin; to return 0 is to accept")
    add("--reaches", metavar="ADDRESS", help="to get here is to accept; skips begin at reset")
    add("--chip", type=str.lower, help="of the virtual board (default: by the program's address)")


def _effort(options: argparse.Namespace) -> Effort:
    if options.random > MOST_RANDOM:
        raise UsageError(f"--random is at most {MOST_RANDOM}; for others, change --seed")
    return Effort(options.random, options.quick, options.thorough, options.timeout or SLOW_DEADLINE)


def _verdict(found: Findings, verbose: bool) -> str:
    runs = [
        f"{run['entry']}, {run['input']}: {run['skips']:,} skips at {run['addresses']:,} addresses "
        f"in {run['instructions']:,} instructions, {run['accepted']} accepted"
        for run in found.runs
        if verbose
    ]
    if places := [*found.places()]:
        shown = places if verbose else places[:MOST_SHOWN]
        more = ["(--verbose shows the rest)"] if shown != places else []
        head = f"a skip makes it accept at {len(places)} place{'s' * (len(places) > 1)}"
        raise CheckError("\n".join([f"{head}; {found.summary}", *shown, *more, *runs]))
    return "\n".join([f"none accepted of {found.summary}", *runs])


def _check(chosen: plan.Plan, tested: Implementation, board: Virtual) -> str:
    options, deadline = chosen.options, chosen.deadline(tested)
    ours = host_reference(chosen.build.implementations, tested)
    if ours and not tested.foreign:
        signed = schemes.sign(ours, chosen.open("host"), deadline)
    else:
        signed = schemes.sign(tested, board, deadline)
    family = ours.fields.get("family") if ours else None
    only = options.entry, [name.lower() for name in options.forgery]
    found = schemes.check(tested, board, signed, family, _effort(options), *only)
    return _verdict(found, options.verbose)


def _check_stateful(
    options: argparse.Namespace, tested: Implementation, board: Virtual, hash_name: str
) -> str:
    only = options.entry, [name.lower() for name in options.forgery]
    found = stateful.check(tested, board, hash_name, _effort(options), *only)
    return _verdict(found, options.verbose)


def _jobs(chosen: plan.Plan, tested: Implementation, board: Virtual) -> list[Job]:
    if reason := chosen.reason_to_skip(tested):
        return [jobs.skipped(str(tested), reason)]
    if tested.kind == "crypto_sign":
        return [Job(str(tested), partial(_check, chosen, tested, board))]
    return [
        Job(f"{tested} {name}", partial(_check_stateful, chosen.options, tested, board, name))
        for name in chosen.options.hash or USUAL_HASHES
    ]


def _run_image(chosen: plan.Plan) -> int:
    options = chosen.options
    if options.schemes or options.entry:
        raise UsageError("--image takes the place of schemes, and of --entry")
    if not (options.at and options.genuine and options.forgery):
        raise UsageError("--image needs --at, --genuine and --forgery")
    if not (options.function or options.reaches):
        raise UsageError("--image needs --function or --reaches, to tell what acceptance is")
    found = images.check(
        chosen.build,
        options.image,
        options.chip,
        options.at,
        options.function,
        options.reaches,
        options.genuine,
        [*map(Path, options.forgery)],
        _effort(options),
    )
    job = Job(options.image.name, partial(_verdict, found, options.verbose))
    return chosen.run("faults", [job], workers=1)


def run(options: argparse.Namespace) -> int:
    options.platform = (options.platform or "virtual").lower()
    if not options.platform.startswith("virtual"):
        raise UsageError("skipping instructions needs the virtual board")
    _effort(options)
    chosen = plan.Plan(options)
    if options.image:
        return _run_image(chosen)
    if options.at or options.genuine or options.function or options.reaches or options.chip:
        raise UsageError("--at, --genuine, --function, --reaches and --chip go with --image")
    modules = [one for one in servers.find(chosen.build) if one.scheme in stateful.FAMILIES]
    named = chosen.select([*chosen.build.implementations, *modules])
    signers = [one for one in named if one.kind == "crypto_sign" or one in modules]
    if not signers:
        raise UsageError("only signature schemes have a verifier to disturb")
    if options.hash and not any(one in modules for one in signers):
        raise UsageError("--hash goes with lms and xmss; other schemes have theirs in their names")
    board = chosen.platform
    assert isinstance(board, Virtual)
    wanted = [one for one in signers if one.deployable or options.schemes]
    return chosen.run("faults", [job for one in wanted for job in _jobs(chosen, one, board)])
