"""Public keys and signatures of HSS, LMS, XMSS and XMSS^MT."""

import ctypes
import gzip
import json
import random
from pathlib import Path

import pytest

from keys.test_files import save, spki, tlv
from pqm4.faults.stateful import model
from pqm4.keys import library, schemes

OIDS = {"hss": "060b2a864886f70d0109100311", "xmss": "06082b06010505070622"}
OIDS["xmssmt"] = "06082b06010505070623"
HASHES = ["SHA256", "SHA256_192", "SHAKE256", "SHAKE256_192"]


def signed(kind, row, message):
    draw = random.Random(row)
    if kind.startswith("xmss"):
        signer = model.Xmss(row, *((20, 2) if kind == "xmssmt" else (10, 1)), 77, draw.randbytes)
        return signer.key, signer.sign(message)
    trees = [model.Lms.draw(draw, row, 2, 5), model.Lms.draw(draw, row, 4, 10)]
    return model.hss(trees, message) if kind == "hss" else (trees[0].key(message), bytes(trees[0]))


@pytest.mark.parametrize("row", range(4))
@pytest.mark.parametrize("kind", [*OIDS, "lms"])
def test_a_key_in_each_form_verifies(ok, refused, kind, row):
    key, signature = signed(kind, row, b"an update")
    save(key, "raw"), save(signature, "signature"), save(b"an update", "app")
    name = f"PQM4_{kind.upper()}_{HASHES[row]}"
    assert f"{name}\n" in ok("key", "raw", "--scheme", kind)
    ok("verify", "raw", "app", "signature", "--scheme", kind)
    refused(1, "bad signature", "verify", "raw", "raw", "signature", "--scheme", kind)
    if kind == "lms":
        return refused(2, "no file format", "key", "raw", "--scheme", kind, "--public", "x")

    oid = bytes.fromhex(OIDS[kind])
    ok("key", "raw", "--scheme", kind, "--public", "key.der")
    der = Path("key.der").read_bytes()
    assert der == spki(key, oid)
    ok("verify", "key.der", "app", "signature")
    ok("verify", save(spki(tlv(4, key), oid)), "app", "signature")
    found, in_library = ctypes.c_void_p(), ctypes.c_char.in_dll(library.loaded(), name.lower())
    arguments = [ctypes.byref(found), ctypes.byref(in_library), der]
    assert not library.call(schemes.named(kind), "public_key_in_spki", *arguments)
    assert ctypes.string_at(found, len(key)) == key


def test_what_they_lack_is_refused(ok, refused):
    key, signature = signed("hss", 0, b"")
    oid = bytes.fromhex(OIDS["hss"])
    given = [save(spki(key, oid)), save(b"", "app"), save(signature, "signature")]
    ok("verify", *given)
    refused(2, "no context", "verify", *given, "--context", "x")
    refused(1, "do not fit", "verify", *given[:2], save(signature + b"\0", "long"))
    refused(2, "no private key", "sign", *given)
    refused(2, "hardware modules", "keygen", "xmss", "new")
    refused(1, "no type and length", "key", save(key), "--scheme", "lms")
    refused(1, "no type and length", "key", save(spki(b"", oid)))
    private = tlv(0x30, tlv(2, b"\0"), tlv(0x30, oid), tlv(4, key))
    refused(1, "hardware modules", "key", save(private))


@pytest.mark.parametrize("name", ["hss", "xmss"])
def test_the_vector_files(pqm4, shared_vectors, name):
    packed = (shared_vectors / f"boot/{name}.json.gz").read_bytes()
    groups = json.loads(gzip.decompress(packed))["testGroups"]
    cases = [case for group in groups for case in group["tests"]]
    assert len(cases) > 20
    for case in cases:
        parts = ["publicKey", "message", "signature"]
        files = [save(bytes.fromhex(case[part]), part) for part in parts]
        assert pqm4("verify", *files, "--scheme", case["kind"])[0] == (not case["valid"]), case
