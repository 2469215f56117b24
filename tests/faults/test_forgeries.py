"""Each forgery is refused by an independent verifier, and good once its fault is put into that."""

from hashlib import shake_256
from random import Random

import numpy as np
import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from pqm4.faults import forgeries
from pqm4.faults.forgeries import MESSAGE, OTHER, Signed, fndsa


@pytest.fixture(scope="module")
def mldsa():
    public_key, secret_key = ML_DSA_44.key_derive(bytes(range(32)))
    sealed = (ML_DSA_44.sign(secret_key, m, deterministic=True) + m for m in (MESSAGE, b""))
    made = forgeries.of(Signed(public_key, secret_key, *sealed), "mldsa")
    sealed = {one.name: one.sealed for one in made}
    return sealed, lambda name: ML_DSA_44.verify(
        public_key, sealed[name][2420:], sealed[name][:2420]
    )


def test_mldsa_refuses_all(mldsa):
    names, verify = mldsa
    assert len(names) == 18
    assert [name for name in names if name != "cut-short" and verify(name)] == []


@pytest.mark.parametrize("name", ["long-z-first", "long-z-last"])
def test_mldsa_with_the_norm_unchecked(mldsa, monkeypatch, name):
    monkeypatch.setattr(type(ML_DSA_44.R.gen()), "check_norm_bound", lambda *_: False)
    assert mldsa[1](name)


@pytest.mark.parametrize("name", ["no-ct1", "commitment-unread"])
def test_mldsa_with_a_foreseen_challenge(mldsa, monkeypatch, name):
    ring = ML_DSA_44.R
    c = ring([0]) if name == "no-ct1" else ring.sample_in_ball(bytes(32), ML_DSA_44.tau)
    monkeypatch.setattr(ring, "sample_in_ball", lambda *_: c)
    assert mldsa[1](name)


def test_mldsa_with_the_message_for_a_key(mldsa):
    signature, message = (sealed := mldsa[0]["message-as-key"])[:2420], sealed[2420:]
    assert ML_DSA_44.verify(message, message, signature)


def fndsa_forgery(name):
    """Its signature and message, and the tr of the key that it is made against."""
    public_key = b"\x09" + Random(0).randbytes(896)
    tr, signature = shake_256(public_key).digest(64), b"\x39" + bytes(665)
    made = forgeries.of(Signed(public_key, tr, signature + MESSAGE, signature), "fndsa")
    (sealed,) = (one.sealed for one in made if one.name == name)
    return sealed[:666], sealed[666:], tr


def test_fndsa_with_the_message_for_a_key():
    from families.fndsa.tests import fndsa_model as model

    signature, message, tr = fndsa_forgery("message-as-key-late")
    s1, s2 = model.short_vector(signature, model.public_polynomial(message), tr, message)
    assert s1 @ s1 + s2 @ s2 <= model.BOUND[512]


def test_fndsa_with_the_product_left_out():
    from families.fndsa.tests import fndsa_model as model

    signature, message, tr = fndsa_forgery("no-product-plantard")
    assert message == OTHER
    h = np.array([fndsa.LEFT_OVER["plantard"]] + [0] * 511)
    s1, s2 = model.short_vector(signature, h, tr, OTHER)
    assert s1 @ s1 + s2 @ s2 <= model.BOUND[512]
