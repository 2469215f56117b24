"""Puts the page together as one file that asks for no other. Needs the `html` extra."""

import base64
import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from pqm4 import overview, reports
from pqm4.implementations import natural
from pqm4.matches import matches
from pqm4.page.items import SYMBOLS, TITLES, TONES, Item, for_script, items_of, setting_of, tone
from pqm4.page.tables import tables_of
from pqm4.series import Series
from pqm4.tables import FORMULA

MARK = "<title>pqm4 results</title>"
SCRIPTS = ("sizes", "figures", "filters", "tables", "address", "export", "charts", "main")
FACETS = {
    "kind": "Kind",
    "status": "Status",
    "category": "NIST category",
    "implementation": "Implementation",
}


def _static(name: str) -> str:
    return (files("pqm4.page") / "static" / name).read_text(encoding="utf-8")


def _policy(scripts: Sequence[str]) -> str:
    """The browser is to load nothing, and to run no script but these."""
    digests = (base64.b64encode(hashlib.sha256(text.encode()).digest()) for text in scripts)
    allowed = " ".join(f"'sha256-{digest.decode()}'" for digest in digests)
    return f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src {allowed}"


def _options(items: Sequence[Item], facet: str) -> list[str]:
    found = {item.facets[facet] for item in items} - {""}
    known = [value for value in (*TITLES.values(), *TONES) if value in found]
    return known + sorted(found - set(known), key=lambda value: (natural(value), value))


def render(results: Sequence[Series], proved: Mapping[str, str] | None = None) -> str:
    entries = overview.entries(results)
    entries.sort(key=lambda entry: tone(entry.status) != "fit")  # what can be deployed comes first
    settings = list(dict.fromkeys(map(setting_of, entries)))
    items = items_of(entries, settings)
    charted = [item for item in items if not item.primitive and "speed" in item.entry.conditions]
    kinds = {item.entry.subject.kind for item in charted}
    clocks = Counter(item.clock for item in items if item.clock)
    paired = [
        one for mhz in sorted({s.mhz for s in results if s.mhz}) for one in matches(results, mhz)
    ]
    scripts = [get_plotlyjs()] if charted else []
    scripts += (_static(f"{name}.js") for name in SCRIPTS)
    templates = Environment(
        loader=PackageLoader("pqm4.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["tone"] = tone
    page = templates.get_template("page.html").render(
        policy=_policy(scripts),
        style=Markup(_static("style.css")),
        scripts=map(Markup, scripts),
        items=[for_script(item) for item in items],
        tables=list(tables_of(items, paired, proved or {})),
        settings=settings,
        formula=FORMULA,
        remarks=reports.remarks(entries),
        bases={item.basis for item in items} - {""},
        facets={name: (label, _options(items, name)) for name, label in FACETS.items()},
        clocks=sorted(clocks, key=natural),
        usual_clock=max(clocks, key=clocks.__getitem__, default=""),
        charted=bool(charted),
        symbols={TITLES[kind]: symbol for kind, symbol in SYMBOLS.items() if kind in kinds},
    )
    # A label made from a file name that is not UTF-8 holds lone surrogates.
    return page.encode(errors="replace").decode()
