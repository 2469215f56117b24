"""Joins the cycles, stack, flash and sizes of each build into one entry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pqm4.implementations import Sizes
from pqm4.kinds import KINDS, PRIMITIVES
from pqm4.records import STATIC_RAM, Conditions, Subject
from pqm4.series import PERCENTILES, Series, notable_error, percentile


class Cycles(NamedTuple):
    mean: int
    minimum: int
    maximum: int
    executions: int
    error: float | None
    """The standard error of the mean, if it is notable."""
    percentiles: dict[int, int]
    """Those of PERCENTILES that there are enough executions for."""
    milliseconds: float | None


class Figures(NamedTuple):
    cycles: Cycles | None
    stack: int | None
    hashing: float | None
    """The share of the cycles, from 0 to 1."""
    flash: int | None
    """What the linker keeps for this operation alone."""


@dataclass(frozen=True)
class Entry:
    subject: Subject
    status: str
    category: int | None
    sizes: Sizes | None
    flash: int | None
    operations: dict[str, Figures]
    """The kind's three first, then what the family adds."""
    conditions: dict[str, Conditions]
    """By metric."""
    remark: str
    static_ram: int | None = None

    @property
    def standard(self) -> list[Figures]:
        """Of the kind's three operations."""
        return [self.operations[name] for name in KINDS[self.subject.kind].operations]


def _cycles(speed: Series, operation: str, mean: int) -> Cycles:
    samples = speed.samples(operation)
    points = {rank: value for rank in PERCENTILES if (value := percentile(samples, rank))}
    error = notable_error(samples, mean)
    time = speed.milliseconds(operation)
    return Cycles(mean, min(samples), max(samples), len(samples), error, points, time)


def _figures(found: dict[str, Series], operation: str) -> Figures:
    values = {m: s.figure(operation) for m, s in found.items() if operation in s.operations}
    cycles = hashing = None
    if "speed" in values:
        cycles = _cycles(found["speed"], operation, values["speed"])
        hashing = found["speed"].hashing_share(operation)
    return Figures(cycles, values.get("stack"), hashing, values.get("flash"))


def _traits(results: Iterable[Series]) -> dict[str, Any]:
    """What the records say of their scheme. The first that says a thing counts."""
    return {
        name: value
        for series in reversed(list(results))
        for name in ("status", "category", "sizes")
        if (value := getattr(series.records[0], name)) not in (None, "")
    }


def _entry(found: dict[str, Series], schemes: dict[tuple[str, str], dict[str, Any]]) -> Entry:
    """What its records do not say of the scheme, as those of prebuilt images, others may."""
    subject = next(iter(found.values())).subject
    traits = schemes[subject.kind, subject.scheme] | _traits(found.values())
    if subject.kind == PRIMITIVES:
        flash, names = None, [name for series in found.values() for name in series.operations]
    else:
        flash = found["flash"].figure("total") if "flash" in found else None
        names = list(KINDS[subject.kind].operations)
        names += [n for metric, s in found.items() if metric != "flash" for n in s.operations]
    return Entry(
        subject,
        traits.get("status", ""),
        traits.get("category"),
        traits.get("sizes"),
        flash,
        {name: _figures(found, name) for name in names},
        {metric: series.conditions for metric, series in found.items()},
        next(iter(found.values())).remark,
        _figures(found, STATIC_RAM).flash,
    )


def _builds(results: Sequence[Series]) -> list[object]:
    """A primitive's code sets the clock, so at another clock only the commit tells its build."""

    def source(one: Series) -> object:
        return one.subject, one.conditions.compiler, one.conditions.flags, one.conditions.commit

    memory = [one for one in results if one.subject.kind == PRIMITIVES and one.metric != "speed"]
    by_source, known = {source(one): one.build for one in memory}, {one.build for one in memory}
    return [
        one.build if one.build in known else by_source.get(source(one), one.build)
        for one in results
    ]


def entries(results: Sequence[Series]) -> list[Entry]:
    """One for each build, or more where a metric was measured in several ways."""
    builds: dict[object, dict[str, list[Series]]] = {}
    schemes: dict[tuple[str, str], dict[str, Any]] = {}
    for series, build in zip(results, _builds(results), strict=True):
        scheme = (series.subject.kind, series.subject.scheme)
        schemes[scheme] = _traits([series]) | schemes.get(scheme, {})
        builds.setdefault(build, {}).setdefault(series.metric, []).append(series)
    return [
        _entry({metric: ways[min(way, len(ways) - 1)] for metric, ways in found.items()}, schemes)
        for found in builds.values()
        for way in range(max(map(len, found.values())))
    ]
