"""One table for a paper: chosen rows and columns, in chosen units, with ratios to a baseline."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pqm4 import comparison, tables
from pqm4.errors import UsageError, unknown
from pqm4.kinds import ANY_KIND, KINDS
from pqm4.latest import Row
from pqm4.records import STATIC_RAM, Subject
from pqm4.series import Series, notable_error

TIME_UNITS = {"cycles": 1, "kcycles": 10**3, "Mcycles": 10**6, "ms": 0}
MEMORY_UNITS = {"bytes": 1, "kB": 1000, "KiB": 1024}
_SHRINK = r"\ifdim\wd0>\linewidth \resizebox{\linewidth}{!}{\usebox0}\else \usebox0\fi"
TITLES = {"keypair": "KeyGen"}


class Column(NamedTuple):
    metric: str
    operation: str
    """As the user named it. Empty for the most of the three, or the total."""

    @classmethod
    def named(cls, name: str, rows: Sequence[Row]) -> "Column":
        operations = {
            *ANY_KIND,
            *(op for row in rows for one in row.values() for op in one.operations),
        }
        operations |= {op for kind in KINDS.values() for op in kind.operations}
        known = {
            "stack": cls("stack", ""),
            "flash": cls("flash", "total"),
            STATIC_RAM: cls("flash", STATIC_RAM),
        }
        for op in operations - {"total", "data", STATIC_RAM}:
            word = op.lower().replace(" ", "_")
            known[word] = cls("speed", op)
            known |= {f"{metric}_{word}": cls(metric, op) for metric in ("stack", "flash")}
        if name.lower() not in known:
            raise unknown("column", name, known)
        return known[name.lower()]

    def find(self, row: Row) -> tuple[Series, str] | None:
        if not (series := row.get(self.metric)):
            return None
        standard = KINDS[series.subject.kind].operations
        name = standard[ANY_KIND[self.operation]] if self.operation in ANY_KIND else self.operation
        name = name or max(standard, key=series.figure)
        return (series, name) if name in series.operations else None

    def title(self, rows: Sequence[Row]) -> str:
        plain = {"": "Stack", "total": "Flash", STATIC_RAM: "Static RAM"}
        if self.operation in plain:
            return plain[self.operation]
        names = dict.fromkeys(found[1] for row in rows if (found := self.find(row)))
        return "/".join(TITLES.get(name, name.capitalize()) for name in names)


class Units(NamedTuple):
    time: str
    memory: str

    def heading(self, column: Column) -> str:
        if column.metric == "speed":
            return f"Time ({self.time})"
        whole = column.operation in ("", "total", STATIC_RAM)
        return f"{'Memory' if whole else column.metric.capitalize()} ({self.memory})"

    def scale(self, series: Series) -> float:
        if series.metric != "speed":
            return MEMORY_UNITS[self.memory]
        if not (scale := TIME_UNITS[self.time] or (series.conditions.clock_hz or 0) / 1000):
            raise UsageError(f"the clock of {series.subject} is not known, so it has no ms")
        return scale


def _figures(found: Sequence[tuple[Series, str] | None], units: Units) -> Iterator[str]:
    """With as many decimals as give the column's least figure three digits."""
    scaled = [one[0].figure(one[1]) / units.scale(one[0]) for one in found if one]
    whole = all(units.scale(one[0]) == 1 for one in found if one)
    least = min(filter(None, scaled), default=100)
    digits = 0 if whole else max(0, 2 - math.floor(math.log10(least)))
    for one in found:
        if not one:
            yield ""
            continue
        series, name = one
        value, scale = series.figure(name), units.scale(series)
        error = series.metric == "speed" and notable_error(series.samples(name), value)
        doubt = f" ± {max(error / scale, 10**-digits):,.{digits}f}" if error else ""
        yield f"{value / scale:,.{digits}f}{doubt}"


def _ratio(column: Column, row: Row, base: Row | None) -> str:
    own, other = column.find(row), base and column.find(base)
    if not own or not other or row is base or not other[0].figure(other[1]):
        return ""
    if column.metric == "speed":
        ratio = comparison.ratio(other[0], own[0], own[1])
        return f"({ratio.text(3 if ratio.error is not None and ratio.error < 0.01 else 2)})"
    return f"({own[0].figure(own[1]) / other[0].figure(other[1]):.2f})"


class Paper(NamedTuple):
    subjects: Sequence[Subject]
    headings: Sequence[str]
    """For each column, what stands above it and its like."""
    titles: Sequence[str]
    cells: Sequence[Sequence[tuple[str, str]]]
    """By column and row: a figure, and its ratio or nothing."""

    @classmethod
    def of(
        cls,
        rows: dict[Subject, Row],
        bases: dict[Subject, Row],
        columns: Sequence[Column],
        units: Units,
    ) -> "Paper":
        cells = []
        for column in columns:
            figures = _figures([column.find(row) for row in rows.values()], units)
            ratios = (_ratio(column, row, bases.get(subject)) for subject, row in rows.items())
            cells.append(list(zip(figures, ratios, strict=True)))
        titles = [column.title(list(rows.values())) for column in columns]
        return cls(list(rows), list(map(units.heading, columns)), titles, cells)

    def table(self, caption: str) -> tables.Table:
        columns = [
            f"{title}, {heading[0].lower()}{heading[1:]}"
            for title, heading in zip(self.titles, self.headings, strict=True)
        ]
        rows = [
            [
                subject.scheme,
                subject.title,
                *(" ".join(column[at]).strip() for column in self.cells),
            ]
            for at, subject in enumerate(self.subjects)
        ]
        return tables.Table(caption, ["Scheme", "Implementation", *columns], rows)

    def latex(self, caption: str, label: str | None) -> str:
        """Ratios get columns of their own, so that the figures' digits stand below one another."""
        text = tables.latex_text
        widths = [2 if any(ratio for _, ratio in column) else 1 for column in self.cells]
        spans, rules, first = [], [], 3
        for heading, group in groupby(
            zip(self.headings, widths, strict=True), lambda pair: pair[0]
        ):
            width = sum(each for _, each in group)
            spans.append(rf"\multicolumn{{{width}}}{{c}}{{{text(heading)}}}")
            rules.append(rf"\cmidrule(lr){{{first}-{first + width - 1}}}")
            first += width
        titles = (
            rf"\multicolumn{{2}}{{c}}{{{text(title)}}}" if width == 2 else text(title)
            for title, width in zip(self.titles, widths, strict=True)
        )
        body = []
        for at, subject in enumerate(self.subjects):
            opens = at == 0 or subject.scheme != self.subjects[at - 1].scheme
            cells = [text(subject.scheme) * opens, text(subject.title)]
            for column, width in zip(self.cells, widths, strict=True):
                cells += [text(column[at][0]) or "--", text(column[at][1])][:width]
            body += [r"\addlinespace"] * (opens and at > 0) + [" & ".join(cells) + r" \\"]
        layout = "".join("r@{~}l" if width == 2 else "r" for width in widths)
        lines = [r"\begin{table}", r"\centering", rf"\caption{{{text(caption)}}}"]
        lines += [rf"\label{{{label}}}"] * bool(label)
        lines += [rf"\sbox0{{\begin{{tabular}}{{ll{layout}}}", r"\toprule"]
        lines += [" & ".join(["", "", *spans]) + r" \\", " ".join(rules)]
        lines += [" & ".join(["Scheme", "Implementation", *titles]) + r" \\", r"\midrule", *body]
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}}", _SHRINK, r"\end{table}"])
