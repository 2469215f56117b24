"""What the page's filters and charts know of each implementation and each primitive."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import cycle
from typing import NamedTuple

from pqm4.kinds import KINDS, PRIMITIVES
from pqm4.overview import Entry, Figures
from pqm4.records import METRICS, Conditions

TITLES = {name: kind.title for name, kind in KINDS.items()} | {PRIMITIVES: "Primitives"}
SYMBOLS = dict(zip(KINDS, cycle(["circle", "diamond", "square"])))
"""Plotly's names, and classes of style.css."""
TONES = {
    "standard": "fit",
    "deployed": "fit",
    "provisional": "trial",
    "superseded": "past",
    "not-selected": "past",
    "experimental": "trial",
    "withdrawn": "unfit",
    "broken": "unfit",
}
"""Colours of style.css."""
VERIFIERS = {"lms": "standard", "xmss": "standard"}
"""The status of each family that only verifies. Their records are those of primitives."""

Setting = tuple[tuple[tuple[str, ...], Conditions], ...]
"""The conditions of an entry, each with the metrics that were measured under it."""


class Item(NamedTuple):
    """What a filter shows or hides as a whole."""

    position: int
    """In the list that the scripts get."""
    entry: Entry
    operations: dict[str, Figures]
    """A scheme's three, or the one that a primitive is."""
    setting: int
    """Its number among the page's settings, from 1."""

    @property
    def primitive(self) -> bool:
        return self.entry.subject.kind == PRIMITIVES

    @property
    def verifier(self) -> str:
        """Its family, if that only verifies."""
        family = self.entry.subject.scheme.removesuffix("-small")
        return family if self.primitive and family in VERIFIERS else ""

    @property
    def status(self) -> str:
        return VERIFIERS.get(self.verifier, self.entry.status)

    @property
    def basis(self) -> str:
        speed = self.entry.conditions.get("speed")
        return (speed.basis or "") if speed else ""

    @property
    def clock(self) -> str:
        speed = self.entry.conditions.get("speed")
        return f"{speed.mhz} MHz" if speed else ""

    @property
    def wire(self) -> int | None:
        sizes = self.entry.sizes
        return sizes.public_key + sizes.output if sizes else None

    @property
    def facets(self) -> dict[str, str]:
        """By the name of the filter's field."""
        entry = self.entry
        return {
            "kind": TITLES["crypto_sign" if self.verifier else entry.subject.kind],
            "status": self.status,
            "category": "" if entry.category is None else str(entry.category),
            "implementation": entry.subject.title,
            "clock": self.clock,
        }


def tone(status: str) -> str:
    return TONES.get(status, "plain")


def _includes(whole: Conditions, part: Conditions) -> bool:
    return all(value in (None, getattr(whole, name)) for name, value in asdict(part).items())


def setting_of(entry: Entry) -> Setting:
    """Stack has no clock and flash no platform; that alone does not set them apart."""
    metrics: dict[Conditions, list[str]] = {}
    for metric in METRICS:
        if own := entry.conditions.get(metric):
            shared = next((known for known in metrics if _includes(known, own)), own)
            metrics.setdefault(shared, []).append(metric)
    return tuple((tuple(names), conditions) for conditions, names in metrics.items())


def items_of(entries: Sequence[Entry], settings: Sequence[Setting]) -> list[Item]:
    def parts(entry: Entry) -> Iterator[dict[str, Figures]]:
        if entry.subject.kind == PRIMITIVES:
            yield from ({name: figures} for name, figures in entry.operations.items())
        else:
            yield {name: entry.operations[name] for name in KINDS[entry.subject.kind].operations}

    numbers = {setting: number for number, setting in enumerate(settings, 1)}
    found = ((entry, part) for entry in entries for part in parts(entry))
    return [
        Item(index, entry, part, numbers[setting_of(entry)])
        for index, (entry, part) in enumerate(found)
    ]


def _buffers(item: Item) -> Sequence[int | None]:
    """The bytes of keys, ciphertext and signature that each operation reads or writes."""
    sizes = item.entry.sizes
    if item.primitive:
        return [None if item.verifier else 0]
    if not sizes:
        return [None] * 3
    keys = [sizes.public_key, sizes.secret_key]
    if item.entry.subject.kind == "crypto_sign":
        keys.reverse()
    return [sum(keys), *(key + sizes.output for key in keys)]


def for_script(item: Item) -> dict[str, object]:
    entry, facets, figures = item.entry, item.facets, list(item.operations.values())
    names = [entry.subject.scheme, entry.subject.title, item.status]
    category = facets["category"] and f"NIST category {facets['category']}"
    return {
        "scheme": entry.subject.scheme,
        "name": entry.subject.name,
        "text": " ".join([*names, *(item.operations if item.primitive else [])]).lower(),
        "about": ", ".join(filter(None, [entry.status, category, item.clock, entry.remark])),
        "facets": facets,
        "primitive": item.primitive,
        "peer": bool(entry.subject.origin),
        "symbol": SYMBOLS.get(entry.subject.kind),
        "tone": tone(item.status),
        "basis": item.basis,
        "conditions": item.setting,
        "cycles": [one.cycles.mean if one.cycles else None for one in figures],
        "hertz": speed.clock_hz if (speed := entry.conditions.get("speed")) else None,
        "stack": [one.stack for one in figures],
        "staticRam": entry.static_ram or 0,
        "buffers": _buffers(item),
        "flash": figures[0].flash if item.primitive else entry.flash,
        "flashAlone": [one.flash for one in figures],
        "wire": item.wire,
    }
