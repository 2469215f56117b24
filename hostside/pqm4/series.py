"""Puts together the records that may be averaged, and no others."""

import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pqm4.implementations import natural
from pqm4.records import METRICS, Conditions, Record, Subject

PERCENTILES = (50, 90, 99)


@dataclass(frozen=True)
class Series:
    """Records of one metric, of the same code under the same conditions; the newest first."""

    records: Sequence[Record]

    @property
    def metric(self) -> str:
        return self.records[0].metric

    @property
    def subject(self) -> Subject:
        return self.records[0].subject

    @property
    def conditions(self) -> Conditions:
        return self.records[0].conditions

    @property
    def status(self) -> str:
        return self.records[0].status or ""

    @property
    def build(self) -> object:
        """Alike for the metrics of one build. A prebuilt image has other code for each metric."""
        code = None if self.subject.origin else self.records[0].code
        return (self.subject, self.conditions.compiler, self.conditions.flags, code)

    @property
    def mhz(self) -> int | None:
        return self.records[0].mhz

    @property
    def arena(self) -> object:
        """Alike for the implementations whose figures may be held against each other."""
        return (
            self.subject.kind,
            self.subject.scheme,
            self.metric,
            self.conditions.platform,
            self.mhz,
        )

    @property
    def remark(self) -> str:
        return self.records[0].remark

    @cached_property
    def operations(self) -> dict[str, list[Record]]:
        """Each with the records that have it."""
        found: dict[str, list[Record]] = {}
        for record in self.records:
            for name in record.samples:
                found.setdefault(name, []).append(record)
        return found

    def seeded(self, operation: str) -> dict[int, list[int]]:
        """The longest run of each seed. Shorter ones only repeat its beginning."""
        runs: dict[int, list[int]] = {}
        for record in self.operations.get(operation, []):
            if record.seed is not None:
                longest = max(runs.get(record.seed, []), record.samples[operation], key=len)
                runs[record.seed] = longest
        return runs

    def samples(self, operation: str) -> list[int]:
        runs = [r.samples[operation] for r in self.operations.get(operation, []) if r.seed is None]
        return [value for run in [*runs, *self.seeded(operation).values()] for value in run]

    def figure(self, operation: str) -> int:
        return figure(self.metric, self.samples(operation))

    def milliseconds(self, operation: str) -> float | None:
        """Of cycles, if their clock is known."""
        hertz = self.metric == "speed" and self.conditions.clock_hz
        return 1000 * self.figure(operation) / hertz if hertz else None

    def hashing_share(self, operation: str) -> float | None:
        """In the longest run that shows it."""
        runs = [
            (sum(record.samples[operation]), sum(record.hashing[operation]))
            for record in self.operations.get(operation, [])
            if record.hashing and operation in record.hashing
        ]
        cycles, hashing = max(runs, default=(0, 0))
        return hashing / cycles if cycles else None


def figure(metric: str, samples: Sequence[int]) -> int:
    """The mean of cycles; the most of memory."""
    return round(statistics.mean(samples)) if metric == "speed" else max(samples)


def standard_error(samples: Sequence[float]) -> float | None:
    if (count := len(samples)) < 2:
        return None
    mean = statistics.fmean(samples)
    return math.sqrt(math.fsum((one - mean) ** 2 for one in samples) / (count - 1) / count)


def notable_error(samples: Sequence[int], value: int) -> float | None:
    """The standard error, if the samples vary or it is above 2% of the figure that is shown."""
    error = standard_error(samples)
    return error if error and value > 0 and (varies(samples) or error > 0.02 * value) else None


def varies(samples: Sequence[int]) -> bool:
    """As where attempts are rejected and begun again."""
    return max(samples) > 1.1 * min(samples)


def percentile(samples: Sequence[int], rank: int) -> int | None:
    """By nearest rank. None unless at least five samples lie above it."""
    below = math.ceil(len(samples) * rank / 100)
    return sorted(samples)[below - 1] if len(samples) - below >= 5 else None


def gather(records: Iterable[Record], history: bool = False) -> list[Series]:
    """Without `history`, only the newest code is kept for each implementation and setup."""
    groups: dict[object, list[Record]] = {}
    newest: dict[object, object] = {}
    for record in sorted(records, key=lambda record: record.created, reverse=True):
        slot = (record.metric, record.subject, record.conditions.setup)
        version = (record.conditions.commit, record.code)
        if newest.setdefault(slot, version) == version or history:
            groups.setdefault((slot, version), []).append(record)
    return sorted(
        map(Series, groups.values()),
        key=lambda series: (
            series.subject.kind,
            natural(series.subject.scheme),
            series.subject.origin,
            natural(series.subject.name),
            METRICS.index(series.metric),
            series.mhz or 0,
        ),
    )
