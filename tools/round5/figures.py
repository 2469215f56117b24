"""Our own figures for one scheme: from its records, and from a timed run."""

from collections.abc import Sequence
from typing import NamedTuple

from pqm4 import hashing, output
from pqm4.errors import UsageError
from pqm4.implementations import Implementation
from pqm4.kinds import KINDS
from pqm4.platforms import Platform
from pqm4.records import METRICS, USUAL_MHZ
from pqm4.series import Series
from pqm4.session import SLOW_DEADLINE
from tools.round5.paper import Figures

PERMUTATION = r"pqm4_(keccak|sneik)_permute"


class Own(NamedTuple):
    figures: Figures
    share: float
    """Of the cycles of all three operations, in the permutation."""


def series_of(implementation: Implementation, results: Sequence[Series]) -> list[Series]:
    """One for each metric."""
    own = [s for s in results if s.subject.id == implementation.id and not s.subject.origin]
    own = [s for s in own if s.mhz in (None, USUAL_MHZ)]
    if [series.metric for series in own] != list(METRICS):
        raise UsageError(f"the results need {', '.join(METRICS)} of {implementation}, in one setup")
    return own


def figures_of(implementation: Implementation, results: Sequence[Series]) -> Figures:
    speed, stack, flash = series_of(implementation, results)
    operations = KINDS[implementation.kind].operations
    return Figures(
        tuple(speed.figure(operation) // 1000 for operation in operations),
        tuple(map(stack.figure, operations)),
        flash.figure("total"),
    )


def permutation_share(implementation: Implementation, board: Platform) -> float:
    """Times the stack image, because that runs each operation just once."""
    image = board.image(implementation, "stack")
    watch = hashing.stopwatch(image.elf, KINDS[implementation.kind], PERMUTATION)
    with board.timing(watch) as (timed, laps):
        output.require_no_errors(timed.run(image, deadline=SLOW_DEADLINE, exact=False))
    return sum(lap.in_parts for lap in laps) / sum(lap.cycles for lap in laps)
