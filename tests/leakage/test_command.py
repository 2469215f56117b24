"""`pqm4 leakage` as it is typed."""

import hashlib
import re
from pathlib import Path

import pytest

from pqm4 import cli
from pqm4.leakage.experiments import public_parts

HERE = Path(__file__).parent
FILES = [HERE / "experiments.c", HERE / "gadgets.S"]


@pytest.fixture
def leakage(capsys):
    def run(*arguments):
        status = cli.main(["leakage", *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.long
def test_loose_files_with_a_plot(leakage, tmp_path):
    plot = tmp_path / "new folder/t.svg"
    status, text = leakage(*FILES, "-e", "Late*", "-n", 256, "--plot", plot)
    assert status == 1 and "FAIL experiments.c late_leak: 1 instruction leaks" in text
    assert all(f">{name}<" in plot.read_text() for name in ("pass_time", "one_register"))
    assert "pqm4 leakage" in plot.read_text()[:4096], "so that it may be drawn again"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name either"),
        (["ml-kem-768/m4", "x.c"], "name either"),
        (["x.c", "--noise", "nan"], "--noise must lie"),
        (["x.c", "--traces", 10**7], "--traces must lie"),
        (["x.c", "--plot", "t.txt"], ".svg or .png"),
        (["x.c", "--plot", "mine.png"], "was not made by this command"),
        (["x.c", "--save", "."], "was not made by this command"),
    ],
)
def test_mistakes(leakage, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.png").write_text("a photograph")
    status, text = leakage(*arguments)
    assert status == 2 and message in text


def test_the_public_parts_of_a_key():
    public = hashlib.shake_128(b"public").digest(100)
    secret = bytes(40) + public + hashlib.sha3_256(public).digest() + bytes(32)
    assert public_parts(public, secret) == [(40, 140), (108, 140), (140, 172)]
    assert public_parts(public, bytes(200)) == []


@pytest.mark.long
def test_the_default_for_a_gadget(leakage):
    status, text = leakage(*FILES)
    assert status == 0 and "careful_and: no first-order leak in 100,096 simulated" in text
    assert "did you mean quiet" in leakage(*FILES, "-e", "quite")[1]


@pytest.mark.long
def test_unmasked_mlkem_leaks_but_not_its_public_parts(leakage):
    status, text = leakage("ml-kem-512/m4", "-n", 256, "--verbose")
    functions = set(re.findall(r"weight.*`: (\w+)", text))
    assert status == 1 and "untested" not in text, "one public key gives one path"
    assert {"pqm4_mlkem_inverse_ntt", "pqm4_keccak_permute"} <= functions
    assert not functions & {"pqm4_mlkem_uniform", "pqm4_mlkem_decompress"}
    assert leakage("ml-kem-512/m4", "-n", 256, "--control")[0] == 0


@pytest.mark.long
@pytest.mark.parametrize(
    "arguments",
    [
        ["ml-kem-512/m4", "-e", "keypair", "--function", "pqm4_mlkem_add_dot"],
        ["ml-kem-512/m4", "-e", "encaps", "--order", 2, "--window", 2],
        ["ml-dsa-44/m4", "--instructions", 300_000],
    ],
)
def test_other_operations(leakage, arguments):
    status, text = leakage(*arguments, "-n", 128)
    assert status == 1 and "instructions leak at" in text


FOREIGN = """
#include "api.h"
#include "randombytes.h"
static void mix(unsigned char *out, const unsigned char *a, const unsigned char *b, int flip) {
    for (int k = 0; k < 16; k++)
        out[k] = a[k] ^ b[k] ^ flip;
}
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, 16);
    for (int k = 0; k < 16; k++)
        pk[k] = ~sk[k];
    return 0;
}
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    randombytes(ss, 16);
    mix(ct, ss, pk, 0);
    return 0;
}
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
    mix(ss, ct, sk, 0xff);
    return 0;
}
"""


@pytest.mark.long
def test_another_projects_directory(leakage, tmp_path):
    sizes = ("PUBLICKEYBYTES", "SECRETKEYBYTES", "CIPHERTEXTBYTES", "BYTES")
    directory = tmp_path / "toy/clean"
    directory.mkdir(parents=True)
    (directory / "api.h").write_text("".join(f"#define CRYPTO_{size} 16\n" for size in sizes))
    (directory / "kem.c").write_text(FOREIGN)
    status, text = leakage(directory, "-n", 512)
    assert status == 1 and re.search(r"weight.*: mix \(.*kem.c:6\)", text)
    (directory / "declassify.txt").write_text("kem.c:* it is a toy\n")
    status, text = leakage(directory, "-n", 512)
    assert status == 0 and "accepted as listed" in text
