"""Reads the list of what other people's code makes public on purpose."""

import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from pqm4 import inputs
from pqm4.errors import UsageError
from pqm4.safety.findings import CONSTANT_TIME, Finding

FILE_NAME = "declassify.txt"
MOST_BYTES = 1 << 20


class Accepted(NamedTuple):
    place: str
    """A glob for a function, or for file:line."""
    reason: str

    def covers(self, finding: Finding) -> bool:
        return finding.check == CONSTANT_TIME and any(
            fnmatchcase(name, self.place)
            for function, file, line in finding.places
            for name in (function, f"{Path(file).name}:{line}")
        )


def read(path: Path) -> list[Accepted]:
    """Lines of `place reason`. Blank lines and those that start with # say nothing."""
    try:
        lines = inputs.text(path, MOST_BYTES).splitlines()
    except ValueError as error:
        raise UsageError(f"cannot read {path}: {error}") from None
    accepted = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if entry := re.fullmatch(r"([^\s#]\S*?):?\s+(\S.*)", line):
            if not re.search(r"[A-Za-z]", re.sub(r"\[[^]]*\]", "", entry[1])):
                raise UsageError(
                    f"{path}, line {number}: '{entry[1]}' names no function or file; "
                    "start the line with one, and with no bullet"
                )
            accepted.append(Accepted(*entry.groups()))
        elif line and not line.startswith("#"):
            raise UsageError(f"{path}, line {number}: give the reason why '{line}' may be public")
    return accepted


def in_directory(directory: Path) -> list[Accepted]:
    """An implementation's own list, which it need not have."""
    path = directory / FILE_NAME
    return read(path) if path.exists() else []
