"""The page's tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pqm4.kinds import KINDS
from pqm4.matches import Match
from pqm4.overview import Cycles
from pqm4.page.items import Item
from pqm4.reports import size_cells
from pqm4.series import PERCENTILES, varies


class Column(NamedTuple):
    title: str
    unit: str = ""
    style: str = "number"
    """How table.html writes its cells."""
    chosen: str = ""
    """The figure of figures.js that fills its cells, for the operations that the user chooses."""

    @property
    def numeric(self) -> bool:
        return self.style not in ("name", "subject", "text", "badge")


Row = tuple[Item, list[object]]


class Table(NamedTuple):
    id: str
    title: str
    note: str
    columns: list[Column]
    rows: list[Row]


NAMES = [Column("Scheme", style="name"), Column("Impl.", style="subject")]
OPERATION = Column("Operation", style="text")
AVERAGE = Column("Average", "cycles", "mean")
EXECUTIONS = Column("Executions")
LONGEST = [Column("Largest seen", "cycles"), Column("A longer run", "1 in", "odds")]
LONGEST_NOTE = (
    "Where time varies, the largest seen is no bound: after n executions, the odds that the next "
    "takes longer than all of them are 1 in n + 1."
)
STACK, FLASH = Column("Stack", "bytes"), Column("Flash", "bytes")


def _row(item: Item, *cells: object) -> Row:
    return item, [item.entry.subject.scheme, item.entry.subject, *cells]


def _longest(cycles: Cycles | None) -> list[int | None]:
    if not cycles:
        return [None, None]
    return [cycles.maximum, cycles.executions + 1 if _varies(cycles) else None]


def _varies(cycles: Cycles) -> bool:
    return varies([cycles.minimum, cycles.maximum])


def _kind(name: str, schemes: Sequence[Item]) -> Table:
    kind = KINDS[name]
    columns = [
        *NAMES,
        Column("Status", style="badge"),
        Column("Time", "ms", "time", "time"),
        Column("RAM", "bytes", chosen="ram"),
        Column("Flash", "bytes", chosen="flash"),
        Column("On the wire", "bytes"),
        Column("Total", "cycles", chosen="cycles"),
        *(Column(operation.capitalize(), "cycles", "mean") for operation in kind.operations),
        Column("Static RAM", "bytes"),
        *(Column(title, "bytes") for title in ("Public key", "Secret key", kind.output)),
        Column("NIST", "cat."),
    ]
    rows = []
    for item in schemes:
        entry = item.entry
        if entry.subject.kind == name:
            cycles = [figures.cycles for figures in entry.standard]
            stacks = [figures.stack for figures in entry.standard if figures.stack is not None]
            ram = max(stacks) + (entry.static_ram or 0) if stacks else None
            timed = [own for own in cycles if own]
            time = sum(own.milliseconds or 0 for own in timed) or None
            chosen = [time, ram, entry.flash, item.wire, sum(own.mean for own in timed) or None]
            sizes = [entry.static_ram, *size_cells(entry.sizes).values()]
            rows.append(_row(item, entry.status, *chosen, *cycles, *sizes, entry.category))
    note = (
        "Averages over all executions. Time, RAM, flash and total are of the chosen operations. "
        f"On the wire are the public key and the {kind.output.lower()}."
    )
    return Table(name, kind.title, note, columns, rows)


def _beside(schemes: Sequence[Item], matches: Sequence[Match]) -> Table:
    columns = [*NAMES, OPERATION, Column("Ours", "cycles", "mean"), Column("Beside", style="text")]
    columns += [Column("Theirs", "cycles", "mean"), Column("Ratio", "ours / theirs", "ratio")]
    items = {(one.entry.subject, one.entry.conditions.get("speed")): one for one in schemes}
    rows = []
    for match in matches:
        if match.theirs:
            ours, theirs = (
                items[side.subject, side.conditions] for side in (match.ours, match.theirs)
            )
            for name, own in ours.operations.items():
                other = [theirs.entry.subject.title, theirs.operations[name].cycles]
                rows.append(_row(ours, name, own.cycles, *other, match.ratio(name)))
    note = (
        "Each of ours beside another project's code with the same aim, on the same platform and "
        "clock. Below 1, ours is quicker. On the same inputs, a ratio is more exact than its means."
    )
    return Table("peers", "Beside other projects", note, columns, rows)


def _operations(schemes: Sequence[Item]) -> Table:
    columns = [*NAMES, OPERATION, AVERAGE, Column("Minimum", "cycles"), *LONGEST]
    columns += [EXECUTIONS, Column("Hashing", "of cycles", "share"), STACK]
    columns += [FLASH, Column("Time", "ms", "time")]
    rows = []
    for item in schemes:
        for name, (cycles, stack, hashing, flash) in item.entry.operations.items():
            if cycles or stack is not None:
                least, count = (cycles.minimum, cycles.executions) if cycles else (None, None)
                spread = [least, *_longest(cycles), count]
                time = cycles.milliseconds if cycles else None
                rows.append(_row(item, name, cycles, *spread, hashing, stack, flash, time))
    note = f"Stack leaves out the caller's keys and buffers. {LONGEST_NOTE}"
    return Table("operations", "Each operation", note, columns, rows)


def _percentiles(schemes: Sequence[Item]) -> Table:
    ranks = [Column(f"{rank}%", "cycles") for rank in PERCENTILES]
    columns = [*NAMES, OPERATION, AVERAGE, *ranks, *LONGEST, EXECUTIONS]
    rows = [
        _row(
            item, name, own, *map(own.percentiles.get, PERCENTILES), *_longest(own), own.executions
        )
        for item in schemes
        for name, figures in item.entry.operations.items()
        if (own := figures.cycles) and own.percentiles and _varies(own)
    ]
    note = (
        "Where time varies, as in signing that rejects attempts: the cycles within which that "
        f"share of the calls ended. A dash means too few executions to tell. {LONGEST_NOTE}"
    )
    return Table("percentiles", "Percentiles", note, columns, rows)


def _verifiers(verifiers: Sequence[Item]) -> Table:
    columns = [Column("Set", style="name"), Column("Module", style="text"), NAMES[1]]
    columns += [Column("Status", style="badge")]
    columns += [Column("Time", "ms", "time"), Column("RAM", "bytes"), FLASH, AVERAGE]
    rows: list[Row] = []
    for item in verifiers:
        for name, (cycles, stack, _, flash) in item.operations.items():
            time = cycles.milliseconds if cycles else None
            rows.append((item, [name, *_row(item, item.status, time, stack, flash, cycles)[1]]))
    note = "Stateful signatures, which the library verifies and a hardware module makes."
    return Table("verifiers", "Signatures, verification only", note, columns, rows)


def _primitives(primitives: Sequence[Item]) -> Table:
    columns = [Column("Operation", style="name"), Column("Module", style="text"), NAMES[1]]
    rows: list[Row] = [
        (item, [name, *_row(item, figures.cycles, figures.stack, figures.flash)[1]])
        for item in primitives
        for name, figures in item.operations.items()
    ]
    note = "Hashes, ciphers and arithmetic that the schemes share. Their RAM is stack alone."
    return Table("primitives", "Primitives", note, [*columns, AVERAGE, STACK, FLASH], rows)


def _with_proofs(table: Table, proved: Mapping[str, str]) -> Table:
    subjects = (item.entry.subject for item, _ in table.rows)
    counts = [None if one.origin else proved.get(str(one)) for one in subjects]
    if not any(counts):
        return table
    return table._replace(
        note=f"{table.note} Proved kernels are right for all inputs; the C around them is tested.",
        columns=[*table.columns[:8], Column("Proved", "kernels", "text"), *table.columns[8:]],
        rows=[
            (item, [*cells[:8], count, *cells[8:]])
            for (item, cells), count in zip(table.rows, counts, strict=True)
        ],
    )


def _with_conditions(table: Table, items: Sequence[Item]) -> Table:
    """Rows say what they were measured under, unless that is the same for the whole page."""
    if len({item.basis for item in items} - {""}) > 1:
        table = table._replace(
            columns=[*table.columns[:2], Column("Cycles are", style="text"), *table.columns[2:]],
            rows=[(item, [*cells[:2], item.basis, *cells[2:]]) for item, cells in table.rows],
        )
    elif any(item.basis == "modelled" for item, _ in table.rows):
        table = table._replace(note=f"Modelled cycles. {table.note}")
    clocks = {item.clock for item in items} - {""}
    if len(clocks) > 1:
        table = table._replace(
            columns=[*table.columns[:2], Column("Clock", style="text"), *table.columns[2:]],
            rows=[(item, [*cells[:2], item.clock, *cells[2:]]) for item, cells in table.rows],
        )
    elif clocks:
        table = table._replace(note=f"{table.note} The clock is {clocks.pop()}.")
    if len({item.setting for item in items}) > 1:
        table = table._replace(
            columns=[*table.columns, Column("Cond.", "no.", "conditions")],
            rows=[(item, [*cells, item.setting]) for item, cells in table.rows],
        )
    return table


def tables_of(
    items: Sequence[Item], matches: Sequence[Match], proved: Mapping[str, str]
) -> Iterator[Table]:
    """Only those that have rows."""
    schemes = [item for item in items if not item.primitive]
    for table in (
        *(_with_proofs(_kind(name, schemes), proved) for name in KINDS),
        _verifiers([item for item in items if item.verifier]),
        _beside(schemes, matches),
        _operations(schemes),
        _percentiles(schemes),
        _primitives([item for item in items if item.primitive and not item.verifier]),
    ):
        if table.rows:
            yield _with_conditions(table, items)
