"""The jobs that bring a store's records up to date."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from pqm4 import measuring, platforms, primitives
from pqm4.implementations import Implementation, Named
from pqm4.jobs import Job
from pqm4.plan import Plan
from pqm4.platforms import Platform
from pqm4.prebuilt import Prebuilt
from pqm4.records import METRICS, Record
from pqm4.session import SLOW_DEADLINE
from tools.publish import effort
from tools.publish.store import Store

BOARD = "virtual"
QUICK_BOARD = "mps2-an386"
"""Runs the same library code several times faster. Stack does not need cycles."""
FULL_CLOCK = 168
"""In MHz. What a product would ship is timed there too, unless it is slow."""
FULL_CLOCK_UP_TO = 500_000_000
"""Cycles of the three operations together."""
PEER_AT_FULL_CLOCK = 100
"""Executions at most. Where the inputs are ours, so many give a ratio to three digits."""


def _ships(own: Implementation) -> bool:
    deployable = own.fields.get("status") in ("standard", "deployed", "provisional")
    return deployable and own.name != "ref" and not own.slow


def _at_full_clock(blank: Record) -> Record:
    return replace(blank, conditions=replace(blank.conditions, clock_hz=FULL_CLOCK * 10**6))


class Renewal:
    def __init__(self, plan: Plan, store: Store, again: bool, **variables: int) -> None:
        self.plan, self.store, self.again = plan, store, again
        self.variables = {**plan.variables, **variables}
        self.open = cache(self._open)
        self.board = self.open(BOARD)
        self.flash = cache(lambda own: measuring.blank_record(own, "flash", self.board))

    def _open(self, name: str, executions: int | None = None, clock: int | None = None) -> Platform:
        variables = {**self.variables, "ITERATIONS": executions or ""}
        variables |= {"CLOCK": clock} if clock else {}
        return platforms.create(name, None, self.plan.locations, **variables)

    def _keep(self, blank: Record, measure: Callable[[], Record]) -> str:
        if self.store.is_current(blank) and not self.again:
            return "its code has not changed"
        self.store.replace(measure())
        return "measured"

    def own(self, own: Implementation, metric: str) -> str:
        flash = self.flash(own)
        blank = flash if metric == "flash" else replace(flash, metric=metric, samples={})

        def measure() -> Record:
            if metric == "flash":
                return blank
            if metric == "speed":
                return effort.speed(blank, own, partial(self.open, BOARD))
            board = self.open(QUICK_BOARD) if own.slow else self.board
            return measuring.run_image(blank, board.image(own, metric), board, SLOW_DEADLINE, False)

        return self._keep(blank, measure)

    def own_at_full_clock(self, own: Implementation) -> str:
        board = partial(self.open, BOARD, clock=FULL_CLOCK)
        blank = _at_full_clock(measuring.blank_record(own, "speed", board()))
        usual = self.store.find(blank.subject, "speed")
        if usual and effort.cost(usual) > FULL_CLOCK_UP_TO:
            return "it takes too long"
        return self._keep(blank, lambda: effort.speed(blank, own, board))

    def _primitive(self, program: primitives.Program, metric: str, clock: int | None = None) -> str:
        record = primitives.measure(program, metric, self.open(BOARD, clock=clock), SLOW_DEADLINE)
        return self._keep(record, lambda: record)

    def _peer(self, peer: Prebuilt, full_clock: bool = False) -> str:
        """Signatures need many executions, so they run in fast mode, as ours do."""
        exact = peer.subject.kind != "crypto_sign"
        if not full_clock:
            return self._keep(peer.blank, partial(peer.measure, self.board, SLOW_DEADLINE, exact))
        blank, board = _at_full_clock(peer.blank), self.open(BOARD, clock=FULL_CLOCK)
        run = partial(measuring.run_image, blank, peer.image, board, SLOW_DEADLINE, exact)
        return self._keep(blank, partial(run, most=PEER_AT_FULL_CLOCK))

    def jobs(self, wanted: Sequence[Named], peers: Sequence[Prebuilt]) -> list[Job]:
        work = []
        for one in wanted:
            for metric in METRICS:
                if isinstance(one, Implementation):
                    work.append(Job(f"{one} {metric}", partial(self.own, one, metric)))
                elif isinstance(one, primitives.Program):
                    work.append(Job(f"{one} {metric}", partial(self._primitive, one, metric)))
            title = f"{one} at {FULL_CLOCK} MHz"
            if isinstance(one, primitives.Program):
                work.append(Job(title, partial(self._primitive, one, "speed", FULL_CLOCK)))
            elif isinstance(one, Implementation) and _ships(one):
                work.append(Job(title, partial(self.own_at_full_clock, one)))
        for peer in peers:
            name = f"{peer.subject.scheme}/{peer.subject.title}"
            work.append(Job(f"{name} {peer.metric}", partial(self._peer, peer)))
            if peer.metric == "speed":
                work.append(Job(f"{name} at {FULL_CLOCK} MHz", partial(self._peer, peer, True)))
        return work
