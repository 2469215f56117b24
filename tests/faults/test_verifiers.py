"""A sample of what `pqm4 faults` does to the library's verifiers."""

import pytest

from pqm4 import cli

pytestmark = pytest.mark.long

SAMPLES = [
    ("slh-dsa-sha2-128s/m4", "open", "root-everywhere children children-swapped checksum-unwalked"),
    ("slh-dsa-sha2-128s/m4small", "verify stream", "children changed-byte empty-message own-key"),
    ("slh-dsa-sha2-128s/m4", "verify", "own-key padded-message"),
    ("ml-dsa-44/ref", "open", "no-ct1 long-z-last empty-message"),
    ("falcon-512/ref", "open", "zero-s2 no-product-plantard changed-byte"),
    ("ml-dsa-44/m4", "stream prepared", "no-ct1 one-row commitment-unread inserted-block"),
    ("ml-dsa-44/m4", "verify", "message-as-key zeros-before padding-appended"),
    ("ml-dsa-44/m4small", "prepared", "no-rows"),
    ("ml-dsa-44/m4stack", "verify", "no-rows"),
    ("ml-dsa-87/m4small", "stream", "no-ct1 no-rows long-z-first longer-message"),
    ("falcon-512/m4", "prepared stream", "cut-short empty-message zero-s2 prefix-before"),
    (
        "fn-dsa-512/m4",
        "verify mu",
        "other-message changed-byte no-product-plantard padding-appended",
    ),
]


def faults(implementation, entries, forgeries):
    options = [f"--entry={name}" for name in entries.split()]
    options += [f"--forgery={name}" for name in forgeries.split()]
    return cli.main(["faults", implementation, "--quick", "--random=0", *options])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample[0])
def test_no_skip_is_accepted(sample):
    assert faults(*sample) == 0


def test_no_skip_inside_the_last_hash_makes_it_zero():
    forgery = ["--entry=verify", "--forgery=zero-commitment", "--random=0"]
    assert cli.main(["faults", "ml-dsa-87/m4small", *forgery]) == 0


def test_a_verifier_with_no_defence_is_caught(capsys):
    assert faults("qTesla-I/m4", "open", "other-message") == 1
    assert "open accepts other-message" in capsys.readouterr().out
