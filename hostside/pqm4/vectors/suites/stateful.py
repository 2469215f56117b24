"""LMS, HSS, XMSS and XMSS^MT verification, through the serial programs of those two families.

ACVP's LMS files hold bare LMS. In others, the algorithm is HSS or XMSS, and each test has a `kind`.
"""

from collections.abc import Iterator
from functools import partial

from pqm4.errors import Skip, UsageError
from pqm4.vectors import Case, Target, expect_verdict
from pqm4.vectors.files import Fields, VectorFile

AT_ONCE = 0
HASHES = 4
LMS_TYPES = (range(5, 10), range(10, 15), range(15, 20), range(20, 25))
KINDS = {
    "lms": ("lms", 0, 0, LMS_TYPES),
    "hss": ("lms", 1, 4, LMS_TYPES),
    "xmss": ("xmss", 0, 0, (range(1, 4), range(13, 16), range(16, 19), range(19, 22))),
    "xmssmt": ("xmss", 1, 0, (range(1, 9), range(33, 41), range(41, 49), range(49, 57))),
}
"""The family, which of its two forms, where a key has its type, and the types of each hash."""


def cases(file: VectorFile) -> Iterator[Case]:
    algorithm = file.algorithm.lower()
    if algorithm in KINDS:
        mode = str(file.header.get("mode", "sigVer"))
        if mode.lower() != "sigver":
            raise UsageError(
                f"its mode is '{mode[:80]}', but {file.algorithm} is only verified here"
            )
        for test in file.tests():
            kind = test.choice("kind", {name: name for name in KINDS}, algorithm)
            yield Case(KINDS[kind][0], test.label, partial(_verify, kind, test))


def set_of(kind: str, key: bytes) -> int | None:
    """Its number in the serial program, by the key's type."""
    _, form, at, rows = KINDS[kind]
    number = int.from_bytes(key[at : at + 4], "big")
    return next((HASHES * form + row for row, types in enumerate(rows) if number in types), None)


def _verify(kind: str, test: Fields, target: Target) -> None:
    """Also through a stream, in parts whose size varies with the case."""
    key, message, signature = (test.hex(name) for name in ("publicKey", "message", "signature"))
    valid = test.flag("valid") if "valid" in test else test.verdict
    if "messageLength" in test and test.number("messageLength") != 8 * len(message):
        if test.number("messageLength") % 8:
            raise Skip("the message is not whole bytes")
        if test.number("messageLength") or message != b"\0":
            raise UsageError(f"{test.label}: 'message' does not have its messageLength")
        message = b""
    number = set_of(kind, key)
    if number is None and valid:
        raise Skip("SP 800-208 does not approve the key's type")
    for step in (AT_ONCE, 1 + len(message) % 100):
        expect_verdict(target.call("verify", number or 0, key, message, signature, step), valid)
