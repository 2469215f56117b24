"""Measures an implementation as often, and as exactly, as its cost allows."""

from collections.abc import Callable

from pqm4 import measuring
from pqm4.implementations import Implementation
from pqm4.kinds import KINDS
from pqm4.platforms import Platform
from pqm4.records import USUAL_MHZ, Record
from pqm4.series import figure, varies
from pqm4.session import SLOW_DEADLINE

TRIAL, USUAL, MOST, MOST_IN_LEAST_STACK = 4, 10, 1000, 2000
"""Executions. In the least stack an attempt costs more, so a 2% standard error takes more."""
EXACT_UP_TO = 20_000_000
"""Cycles of the three operations together."""
HEADLINE_BUDGET, BUDGET, SIDE_BUDGET = 40_000_000_000, 8_000_000_000, 2_000_000_000
"""Cycles for an implementation whose time varies: the quick code of a standard, other quick code,
and code that is portable, small or at full clock."""


def cost(record: Record) -> int:
    operations = KINDS[record.subject.kind].operations
    return sum(figure("speed", record.samples[name]) for name in operations)


def _varies(record: Record) -> bool:
    return any(varies(record.samples[name]) for name in KINDS[record.subject.kind].operations)


def speed(
    blank: Record, implementation: Implementation, board: Callable[[int], Platform]
) -> Record:
    """`board` builds for a number of executions."""

    def run(executions: int, exact: bool = False) -> Record:
        platform = board(executions)
        image = platform.image(implementation, "speed")
        return measuring.run_image(blank, image, platform, SLOW_DEADLINE, exact)

    if implementation.slow:
        return run(1)
    record = run(TRIAL)
    if not _varies(record) and cost(record) <= EXACT_UP_TO:
        record = run(USUAL, exact=True)
    if not _varies(record):
        return record
    budget = HEADLINE_BUDGET if blank.status == "standard" else BUDGET
    most = MOST_IN_LEAST_STACK if implementation.name == "m4stack" else MOST
    if implementation.name in ("ref", "m4small") or blank.mhz != USUAL_MHZ:
        budget = SIDE_BUDGET
    affordable = budget // cost(record)
    return run(min(most, max(USUAL, affordable - affordable % (100 if affordable > 100 else 10))))
