"""A sample of what `pqm4 faults lms xmss` does, and faults that it must find."""

import shutil

import pytest

from pqm4 import cli
from pqm4.build import Build
from pqm4.faults import stateful
from pqm4.faults.campaign import Effort
from pqm4.locations import CHECKOUT, Locations
from pqm4.vectors import servers
from sandbox import Sandbox, edit

MISREAD = "changed-byte changed-block inserted-block padded-message empty-message"
SAMPLES = [
    ("lms/m4", "verify", f"{MISREAD} last-chain-ended checksum-lacks-first lower-key-unsigned"),
    ("lms/m4small", "stream", f"{MISREAD} first-chain-on child-in-path lower-other-message"),
    ("xmss/m4", "verify", "changed-byte inserted-block leaf-as-value"),
]
DEFENCES = {
    "checksum-lacks-first": (
        "winternitz/digits.h",
        "~digits->tally ^ digits->sum",
        "0 * digits->sum",
    ),
    "changed-byte": ("sha2/checked.c", "[TAKEN] -= difference", "[TAKEN] -= 0 * difference"),
    "changed-block": ("sha2/sha256_checked_m4.py", '"it eq", f"addeq', 'f"add'),
    "padded-message": ("sha2/checked.c", "if (taken ==", "if (1 || taken =="),
    "message-as-key": ("winternitz/calls.h", "pqm4_doubt(", "0 * pqm4_doubt("),
}
"""A forgery, and an edit that takes out what stops it."""
STALE_KEY = (
    "winternitz/calls.h",
    "    pqm4_afresh(0);",
    "    given[1].data = message, pqm4_afresh((uintptr_t)given);",
)
"""Whether a skip leaves the message in the key's place is up to the compiler. With this it does."""


@pytest.mark.long
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample[0])
def test_no_skip_is_accepted(sample):
    tested, entry, forgeries = sample
    options = [f"--forgery={name}" for name in forgeries.split()]
    options += ["--quick", "--random=0", "--hash=SHA-256/192", f"--entry={entry}"]
    assert cli.main(["faults", tested, *options]) == 0


def test_other_schemes_take_no_hash(capsys):
    assert cli.main(["faults", "ml-dsa-44/m4", "--hash=sha256"]) == 2
    assert "--hash goes with lms and xmss" in capsys.readouterr().err


@pytest.mark.long
def test_each_defence_is_missed_when_it_is_taken_out(open_platform, tmp_path, monkeypatch):
    box = Sandbox(tmp_path / "box")
    shutil.copytree(CHECKOUT / "families/lms", box.root / "families/lms")
    for path, old, new in (*DEFENCES.values(), STALE_KEY):
        edit(box.root / "common/symmetric" / path, old, new)
    board, build = open_platform("virtual"), Build(Locations(box.root, box.root))
    monkeypatch.setattr(board, "program", build.program)
    (tested,) = (one for one in servers.find(build) if str(one) == "lms/m4small")
    found = stateful.check(
        tested, board, "sha256", Effort(0, False, False, 600), ["verify"], [*DEFENCES]
    )
    assert {one.forgery for one in found.acceptances} == DEFENCES.keys()
