"""Signed messages that one skipped instruction may get accepted.

Those here suit any scheme. A module beside this one bears a family's name, and its
`forgeries(signed)` adds those that are good if a step of that family's arithmetic is left out.
"""

from collections.abc import Callable, Iterator
from hashlib import shake_128, shake_256
from typing import NamedTuple

from pqm4.plugins import modules_of

MESSAGE = shake_128(b"genuine").digest(134) + bytes(16)
"""Two parts of a stream (harness/faults.h). Like firmware, it ends in zeros."""
OTHER = shake_128(b"forged").digest(len(MESSAGE))
SHAKE256_RATE, SHAKE_SUFFIX = 136, b"\x1f"


class Signed(NamedTuple):
    public_key: bytes
    secret_key: bytes
    sealed: bytes
    """MESSAGE with its signature, as the NIST API joins them."""
    empty: bytes
    """The same for the empty message."""


class Forgery(NamedTuple):
    name: str
    sealed: bytes
    focus: int = 0
    """Unless 0, the last byte of the message: the forgery is made for a fault in reading that."""


def mu_of(public_key: bytes, message: bytes) -> bytes:
    """As ML-DSA and FN-DSA have it, with no context."""
    return shake_256(shake_256(public_key).digest(64) + bytes(2) + message).digest(64)


def misread(name: str, sealed: bytes, message: bytes) -> Forgery:
    """A signed MESSAGE, with another in its place that a fault may make the verifier read as it."""
    before, _, after = sealed.partition(MESSAGE)
    return Forgery(name, before + message + after, len(before + message) - 1)


def _for_any_scheme(signed: Signed) -> Iterator[Forgery]:
    before, found, after = signed.sealed.partition(MESSAGE)
    if not found:  # the scheme recovers it
        yield Forgery("changed-signature", bytes(byte ^ 1 for byte in signed.sealed))
        return
    yield Forgery("other-message", before + OTHER + after)
    yield Forgery("cut-short", signed.sealed[: len(signed.empty) - 1])
    yield misread("longer-message", signed.sealed, MESSAGE + OTHER[:75])
    yield misread("changed-byte", signed.sealed, MESSAGE[:-1] + b"\1")
    # Two blocks that are absorbed with no permutation between them are their XOR.
    yield misread("inserted-block", signed.sealed, bytes(SHAKE256_RATE) + MESSAGE)
    yield misread("padding-appended", signed.sealed, MESSAGE + SHAKE_SUFFIX)
    at = len(before) if after else len(signed.empty)
    yield misread("empty-message", signed.empty[:at] + MESSAGE + signed.empty[at:], OTHER)


def sha2_padding(length: int, block: int) -> bytes:
    """What SHA-2 appends to so many bytes."""
    return (
        b"\x80"
        + bytes((-length - 1 - block // 8) % block)
        + (8 * length).to_bytes(block // 8, "big")
    )


def of(signed: Signed, family: str | None) -> list[Forgery]:
    module = modules_of(__name__).get(family or "")
    own: Callable[[Signed], Iterator[Forgery]] = module.forgeries if module else lambda _: iter(())
    return [*_for_any_scheme(signed), *own(signed)]
