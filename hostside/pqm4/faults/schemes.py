"""The skips over an implementation of a signature scheme, through its image of harness/faults.h."""

import re
from collections.abc import Sequence
from hashlib import shake_128

from pqm4.build import Image
from pqm4.errors import CheckError, unknown
from pqm4.faults import forgeries
from pqm4.faults.campaign import Effort, Findings, Input, Target, examine
from pqm4.faults.forgeries import MESSAGE, Signed
from pqm4.implementations import Implementation
from pqm4.platforms import Platform
from pqm4.platforms.virtual import Virtual
from pqm4.symbols import Symbols

PROBED = 2
"""A way into the API that has no genuine signature gets only so many of the first forgeries."""


def sign(signer: Implementation, platform: Platform, deadline: float) -> Signed:
    """The same in every run."""
    seed, image = shake_128(b"seed").digest(48), platform.image(signer, "serial")
    with platform.session(image, deadline=deadline, exact=False) as session:
        replies = [session.call("kat", seed, message) for message in (MESSAGE, b"")]
        session.quit()
    if any(reply.status for reply in replies):
        raise CheckError("it fails to make keys and sign")
    (public_key, secret_key, sealed), empty = replies[0].results, replies[1].results[2]
    return Signed(public_key, secret_key, sealed, empty)


def _case(name: str, public_key: bytes, sealed: bytes, focus: int = 0) -> Input:
    head = len(sealed).to_bytes(4, "little") + public_key + bytes(-len(public_key) % 4)
    return Input(name, head + sealed, focus and len(head) + focus)


def _chosen(what: str, known: Sequence[str], wanted: Sequence[str]) -> Sequence[str]:
    for name in wanted:
        if name not in known:
            raise unknown(what, name, known)
    return wanted or known


def check(
    tested: Implementation,
    board: Virtual,
    signed: Signed,
    family: str | None,
    effort: Effort,
    only_entries: Sequence[str] = (),
    only_forgeries: Sequence[str] = (),
) -> Findings:
    made = {one.name: one for one in forgeries.of(signed, family)}
    cases = [_case(name, signed.public_key, *made[name][1:]) for name in made]
    genuine = _case("the genuine signature", signed.public_key, signed.sealed)
    image = board.image(tested, "faults")
    return check_image(image, board, genuine, cases, effort, only_entries, only_forgeries)


def check_image(
    image: Image,
    board: Virtual,
    genuine: Input,
    cases: Sequence[Input],
    effort: Effort,
    only_entries: Sequence[str],
    only_forgeries: Sequence[str],
) -> Findings:
    assert image.elf
    values = Symbols(image.elf).values
    ways = {m[2]: m for name in values if (m := re.fullmatch(r"faults_(entry|probe)_(\w+)", name))}
    wanted = _chosen("forgery", [case.name for case in cases], only_forgeries)
    command = board.command(image, exact=False)
    command += [f"--faults-at={values['faults_case']}"]
    command += [f"--faults-verdict={values['faults_verdict']}"]
    target = Target(command, image.elf, board.build.locations.sources)

    findings = Findings()
    for kind, control, given in (("entry", genuine, cases), ("probe", None, cases[:PROBED])):
        names = (name for name in _chosen("entry", [*ways], only_entries) if ways[name][1] == kind)
        entries = {values[ways[name][0]] & ~1: name for name in names}
        if entries and (given := [case for case in given if case.name in wanted]):
            found = examine(target, entries, control, given, effort)
            findings.acceptances += found.acceptances
            findings.runs += found.runs
    if not findings.runs:
        raise CheckError("none of those forgeries is for that entry")
    return findings
