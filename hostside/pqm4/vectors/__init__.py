"""Runs vector files from elsewhere through an implementation's serial image.

`layouts.py` finds them, and `files.py` reads them. Each module under `suites/` knows the files of
one family or kind: its `cases(file)` yields a Case for each test that is one of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pqm4.errors import CheckError, Skip
from pqm4.implementations import Implementation
from pqm4.output import Reply, UnknownCommand
from pqm4.session import Session


@dataclass
class Target:
    """A running serial image."""

    implementation: Implementation
    session: Session

    def call(self, command: str, *arguments: bytes | int) -> Reply:
        """If foreign code lacks the command, the case is skipped."""
        try:
            return self.session.call(command, *arguments)
        except UnknownCommand:
            if self.implementation.foreign:
                raise Skip(f"the NIST API has nothing like {command}") from None
            raise CheckError(f"the serial image has no command {command}") from None

    def skip_foreign_unless(self, valid: bool) -> None:
        if self.implementation.foreign and not valid:
            raise Skip("the NIST API does not promise to refuse invalid input")

    def results(self, command: str, *arguments: bytes | int) -> list[bytes]:
        """Of a call that must succeed."""
        status, results = self.call(command, *arguments)
        if status:
            raise CheckError(f"{command} returned {status}")
        return results


class Case(NamedTuple):
    scheme: str
    """In any letter case."""
    label: str
    """How to find it in its file, such as "tcId 7"."""
    check: Callable[[Target], None]
    """Raises CheckError or Skip."""


def expect_equal(name: str, got: bytes, expected: bytes) -> None:
    if len(got) != len(expected):
        raise CheckError(f"{name} has {len(got)} bytes, not {len(expected)}")
    if got != expected:
        at = next(i for i in range(len(got)) if got[i] != expected[i])
        raise CheckError(f"{name} differs from byte {at} on")


def expect_verdict(reply: Reply, valid: bool) -> None:
    """The status is 0 exactly if the input is valid."""
    if valid and reply.status:
        raise CheckError(f"valid input was refused with {reply.status}")
    if not valid and not reply.status:
        raise CheckError("invalid input was accepted")


def expect_refusal(reply: Reply) -> None:
    expect_verdict(reply, valid=False)
    if any(map(any, reply.results)):
        raise CheckError("a refusal left its outputs unzeroed")
