"""X25519 in Wycheproof's file."""

from collections.abc import Iterator
from functools import partial

from pqm4.vectors import Case, Target, expect_equal, expect_refusal, expect_verdict
from pqm4.vectors.files import Fields, VectorFile

BYTES = 32
BLANK = (bytes(BYTES), b"\xff" * BYTES)


def cases(file: VectorFile) -> Iterator[Case]:
    if file.algorithm.upper() == "XDH":
        for test in file.tests():
            # The files with keys in ASN.1, PEM or JWK have other types.
            if (str(test["type"]).lower(), str(test["curve"]).lower()) == ("xdhcomp", "curve25519"):
                yield Case("x25519", test.label, partial(_exchange, test))


def _exchange(test: Fields, target: Target) -> None:
    """The library refuses just what its header says, though the file would let it refuse more.
    The hybrids' way to the result refuses nothing, and must give every one.
    """
    private, public, shared = (test.hex(name) for name in ("private", "public", "shared"))
    taken = test.verdict and any(shared) and public not in BLANK
    reply = target.call("shared-secret", private, public)
    if taken:
        expect_verdict(reply, valid=True)
        expect_equal("shared", reply.results[0], shared)
    else:
        expect_refusal(reply)
    if test.verdict:
        expect_equal("the hybrids' shared", target.results("both", private, public)[1], shared)
