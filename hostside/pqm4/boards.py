"""The real boards: each directory of boards/ that has a hardware.json."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import fastjsonschema

from pqm4 import inputs
from pqm4.errors import UsageError
from pqm4.locations import Locations

USUAL = "stm32f4discovery"
"""The only one that is ever flashed without being named. Its model is called "virtual"."""


class Chip(NamedTuple):
    """What a board must have, for it to be flashed."""

    name: str
    id: int
    flash_bytes: int
    flash_start: int
    script: str = ""
    """OpenOCD's."""


@dataclass(frozen=True)
class Board:
    directory: str
    title: str
    flasher: str
    chip: Chip
    wiring: str
    model: str | None = None
    """Its chip on the virtual board."""
    baud: int = 115200
    probe_has_port: bool = False
    fixed_random: bool = False

    @property
    def name(self) -> str:
        return self.directory.lower()

    @property
    def virtual_name(self) -> str:
        return "virtual" if self.name == USUAL else f"virtual-{self.name}"


_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_HEX = {"type": "string", "pattern": "^0x[0-9a-fA-F]+$"}
_NUMBERS = ("id", "flash_bytes", "flash_start")


def _object(required: dict[str, object], **optional: object) -> dict[str, object]:
    shape = {"properties": required | optional, "required": list(required)}
    return {"type": "object", "additionalProperties": False, **shape}


_CHIP = _object({"name": _TEXT, **dict.fromkeys(_NUMBERS, _HEX)}, script=_TEXT)
_BOARD = _object(
    {"title": _TEXT, "flasher": _TEXT, "chip": _CHIP, "wiring": _TEXT},
    model=_TEXT,
    baud={"type": "integer", "minimum": 1},
    probe_has_port=_FLAG,
    fixed_random=_FLAG,
)


@cache
def _validator() -> Callable[[object], object]:
    validate: Callable[[object], object] = fastjsonschema.compile(_BOARD)
    return validate


def read(path: Path) -> Board:
    try:
        settings = inputs.from_json(path.read_bytes())
        _validator()(settings)
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
    chip = settings["chip"] | {name: int(settings["chip"][name], 16) for name in _NUMBERS}
    return Board(path.parent.name, **settings | {"chip": Chip(**chip)})


@cache
def known() -> list[Board]:
    return [read(path) for path in sorted(Locations().sources.glob("boards/*/hardware.json"))]


def memory(sources: Path, directory: str) -> dict[str, int]:
    """The bytes of FLASH and RAM in a board's memory.ld, if it has one that spells both out."""
    script = sources / "boards" / directory / "memory.ld"
    text = script.read_text() if script.is_file() else ""
    regions = re.findall(r"^\s*(FLASH|RAM)\b.*\b(\d+)([KM])\s*$", text, re.MULTILINE)
    sizes = {name: int(count) << (10 if unit == "K" else 20) for name, count, unit in regions}
    return sizes if len(sizes) == 2 else {}


def title_of(platform: str) -> str:
    """Of the board that a platform is, or models."""
    return next((b.title for b in known() if platform in (b.name, b.virtual_name)), platform)
