"""Images that someone else's build has made, named as ours are."""

import argparse
import atexit
import re
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from elftools.common.exceptions import DWARFError, ELFError
from elftools.elf.elffile import ELFFile

from pqm4 import precision
from pqm4.build import Build, Image
from pqm4.errors import UsageError
from pqm4.implementations import Named, natural
from pqm4.kinds import KINDS
from pqm4.measuring import code_digest, needs_exact, run_image
from pqm4.platforms import Platform
from pqm4.records import Conditions, Record, Subject
from pqm4.symbols import require_same_build

_NAME = re.compile(
    rf"(?:mupq_)?(?:pqclean_)?({'|'.join(KINDS)})_(.+)_([^_]+)_(speed|stack)\.(bin|hex)",
    re.IGNORECASE,
)
MOST_FLASHINGS = 20
"""Of one image on a real board, whose flash wears out."""
TRIAL_CYCLES = 2_000_000_000
"""Spent at most on the ten executions that show whether signing varies."""


@dataclass(frozen=True)
class Prebuilt:
    subject: Subject
    metric: str
    image: Image
    folder: Path

    @property
    def blank(self) -> Record:
        binary = self.image.path.read_bytes()
        compiler, flags = _producer(self.image.elf, binary) if self.image.elf else ("", "")
        conditions = Conditions("unknown", compiler or "unknown", flags or "unknown")
        code = code_digest(binary)
        return Record(self.metric, self.subject, conditions, code, samples={})

    def measure(self, platform: Platform, deadline: float, exact: bool = True) -> Record:
        return run_image(self.blank, self.image, platform, deadline, exact)

    def measure_to(self, percent: float | None, platform: Platform, deadline: float) -> Record:
        """Its number of executions is built in, so a signer is run again, on other random bytes."""
        record = first = self.measure(platform, deadline)
        if not percent or not _wants_more(record, percent):
            return record
        if not (exact := needs_exact(record, self.image, platform, deadline)):
            record = first = self.measure(platform, deadline, exact)
        for number in range(1, precision.MOST if platform.parallel else MOST_FLASHINGS):
            if not _wants_more(record, percent):
                break
            more = run_image(first, self.image, platform.for_run(number), deadline, exact)
            if more.samples == first.samples and number == 1:
                break  # Its random bytes are fixed, or do not matter.
            record = _joined(record, more)
        return record


def _wants_more(record: Record, percent: float) -> bool:
    signs = record.samples.get(precision.OPERATION) if record.metric == "speed" else None
    if not signs or len(signs) >= precision.MOST:
        return False
    unsure = len(signs) < 10 and sum(map(sum, record.samples.values())) < TRIAL_CYCLES
    return unsure or precision.lacking(record, percent)


def _joined(record: Record, more: Record) -> Record:
    samples = {name: own + more.samples.get(name, []) for name, own in record.samples.items()}
    later = more.hashing or {}
    hashing = {
        name: own + later[name] for name, own in (record.hashing or {}).items() if name in later
    }
    return replace(record, samples=samples, hashing=hashing or None)


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    scratch = tempfile.TemporaryDirectory()
    atexit.register(scratch.cleanup)
    return scratch


def _image(path: Path) -> Image:
    """For some boards, mupq/pqm4's scripts make only Intel HEX."""
    image = Image.at(path, prebuilt=True)
    if path.suffix.lower() == ".bin":
        return image
    binary = Path(tempfile.mkdtemp(dir=_scratch().name), path.with_suffix(".bin").name)
    Build().binutil("objcopy", "-Iihex", "-Obinary", path.absolute(), binary)
    return replace(image, path=binary)


def _producer(elf: Path, binary: bytes) -> tuple[str, str]:
    """The compiler and flags of the unit that holds main, from the debug information."""
    with open(elf, "rb") as file:
        try:
            require_same_build(elf, binary)
            parsed = ELFFile(file)
            for unit in parsed.get_dwarf_info().iter_CUs() if parsed.has_dwarf_info() else ():
                top = unit.get_top_DIE()
                names = (child.attributes.get("DW_AT_name") for child in top.iter_children())
                if any(name and name.value == b"main" for name in names):
                    producer = top.attributes["DW_AT_producer"].value.decode(errors="replace")
                    compiler, dash, flags = producer.partition(" -")
                    return compiler, dash.strip() + flags
        except (ELFError, DWARFError) as error:
            raise UsageError(f"{elf} is damaged: {error}") from None
    return "", ""


def add_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--prebuilt",
        action="append",
        default=[],
        metavar="[LABEL=]DIR",
        help="also measure the speed and stack images of another project",
    )


def _superseded(path: Path) -> bool:
    """Of a .bin and a .hex of one name, the newer counts."""
    other = path.with_suffix(".hex" if path.suffix == ".bin" else ".bin")
    return other.is_file() and (other.stat().st_mtime, path.name) > (
        path.stat().st_mtime,
        other.name,
    )


def find(argument: str) -> list[Prebuilt]:
    """The speed and stack images in DIR or DIR/bin, given as "DIR" or "LABEL=DIR"."""
    label, _, place = argument.partition("=")
    if not place or Path(argument).is_dir():
        label, place = "prebuilt", argument
    directory = Path(place).expanduser()
    if not directory.is_dir():
        raise UsageError(f"{directory} is not a directory")
    found = []
    for path in sorted(
        [*directory.glob("*"), *directory.glob("bin/*")], key=lambda p: natural(p.name)
    ):
        name = _NAME.fullmatch(path.name)
        if name and not _superseded(path):
            subject = Subject(name[1].lower(), name[2], name[3], label or "prebuilt")
            found.append(Prebuilt(subject, name[4].lower(), _image(path), path.parent))
    if not found:
        raise UsageError(f"{directory} has no <kind>_<scheme>_<name>_speed.bin or _stack.bin")
    return found


def chosen(
    peers: Sequence[Prebuilt], wanted: Collection[Named], metrics: Collection[str]
) -> list[Prebuilt]:
    """Those that the selection takes. Each directory must give at least one."""
    kept = [peer for peer in peers if peer.subject in wanted and peer.metric in metrics]
    used = {peer.folder for peer in kept}
    if idle := [peer for peer in peers if peer.folder not in used]:
        names = dict.fromkeys(f"{peer.subject} {peer.metric}" for peer in idle)
        raise UsageError(
            f"the selection leaves out every prebuilt image in {idle[0].folder}; "
            f"name one of these too, or its whole scheme: {', '.join(names)}"
        )
    return kept
