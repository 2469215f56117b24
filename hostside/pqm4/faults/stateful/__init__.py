"""The skips over LMS and XMSS, which have no NIST API and no signer but the model here."""

from collections.abc import Sequence

from pqm4.faults import schemes
from pqm4.faults.campaign import Effort, Findings, Input
from pqm4.faults.stateful.forgeries import FAMILIES, MESSAGE_AT, Case, Misread
from pqm4.faults.stateful.model import HASHES
from pqm4.implementations import Implementation
from pqm4.platforms.virtual import Virtual

__all__ = ["FAMILIES", "HASHES", "check"]


def _input(name: str, case: Case) -> Input:
    last = MESSAGE_AT + len(case.message) - 1
    return Input(name, bytes(case), isinstance(case, Misread) * last)


def check(
    tested: Implementation,
    board: Virtual,
    hash_name: str,
    effort: Effort,
    only_entries: Sequence[str] = (),
    only_forgeries: Sequence[str] = (),
) -> Findings:
    good, forged = FAMILIES[tested.scheme](HASHES.index(hash_name))
    image = board.program(f"families/{tested.scheme}/tests/forged.c", tested.name)
    genuine = _input("the genuine signature", good)
    cases = [_input(name, case) for name, case in forged.items()]
    return schemes.check_image(image, board, genuine, cases, effort, only_entries, only_forgeries)
