"""What an image can trace."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pqm4 import output
from pqm4.build import Image
from pqm4.errors import UsageError
from pqm4.function.objects import Objects
from pqm4.platforms.virtual import Virtual
from pqm4.symbols import Names

SHORTEST_PUBLIC_PART = 16


class Experiment(NamedTuple):
    name: str
    image: Image
    names: Names
    request: str


def public_parts(public_key: bytes, secret_key: bytes) -> list[tuple[int, int]]:
    """Where a secret key holds the start or end of its public key, or a usual hash of it."""
    hashes = ("sha256", "sha512", "sha3_256", "sha3_512")
    known = [public_key, public_key[-32:], *(hashlib.new(h, public_key).digest() for h in hashes)]
    known += [shake(public_key).digest(64) for shake in (hashlib.shake_128, hashlib.shake_256)]
    parts = set()
    for text in known:
        start = secret_key.find(text[:SHORTEST_PUBLIC_PART])
        if start >= 0 and len(text) >= SHORTEST_PUBLIC_PART:
            parts.add((start, start + len(os.path.commonprefix([text, secret_key[start:]]))))
    return sorted(parts)


def hook_options(names: Names, directory: Path) -> list[str]:
    return [f"--traces={directory}", f"--trace-hook={names.find('trace_hook')}"]


def of(board: Virtual, image: Image, deadline: float) -> list[Experiment]:
    """The default comes first."""
    assert image.elf
    names = Names(image.elf)
    hooked = board.with_arguments(*hook_options(names, Path()))
    with hooked.session(image, deadline=deadline) as session:
        titles, *keys = output.reply(session.ask("describe")).results
    ends = (end for part in (public_parts(*keys) if keys else ()) for end in part)
    public = b"".join(end.to_bytes(4, "big") for end in ends)
    found: dict[str, Experiment] = {}
    for number, name in enumerate(titles.decode(errors="replace").split("\0")[:-1]):
        request = output.request_line("trace", number, public)
        found.setdefault(name, Experiment(name, image, names, request))
    if not found:
        raise UsageError("no file defines family_experiments; see harness/trace.h")
    return list(found.values())


def image_of_files(own: Objects, files: Sequence[Path]) -> Image:
    compiled = [own.compile(path, f"file{k}") for k, path in enumerate(files)]
    own.build.binutil("ld", "-r", "-o", own.directory / "user.o", *compiled)
    return own.image("experiments")
