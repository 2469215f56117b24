"""ML-DSA in the files of ACVP, Wycheproof and post-quantum-cryptography/KAT.

Our code is reached through the commands of families/mldsa/harness/serial.c. Foreign code has only
the NIST API, so it gets the cases with a plain message and no context.
"""

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import shake_256

from pqm4.errors import Skip, UsageError
from pqm4.output import Reply
from pqm4.vectors import Case, Target, expect_equal, expect_refusal, expect_verdict
from pqm4.vectors.files import Fields, VectorFile
from pqm4.vectors.prehash import digest_of, is_internal, is_prehashed

MESSAGE, MU = 0, 255
HASH_BYTES, RANDOM_BYTES = 64, 32
TR = slice(64, 128)  # of a secret key
KAT_HASHES = {1312: "SHA2-256", 1952: "SHA2-384", 2592: "SHA2-512"}
"""By the length of the public key."""


def cases(file: VectorFile) -> Iterator[Case]:
    if file.algorithm.upper().startswith("ML-DSA"):
        for test in file.tests():
            what = str(test.get("type") or file.header.get("mode"))
            if what not in _CHECKS:
                raise UsageError(f"{test.label} is of an unknown type, '{what}'")
            scheme = file.algorithm if "type" in test else str(test["parameterSet"])
            yield Case(scheme, test.label, partial(_CHECKS[what], test))
    for record in file.take("xi pk sk msg sm", "seed rng ctx mlen smlen"):
        yield Case(file.scheme, record.label, partial(_all_three, _as_acvp(record, file)))


def _as_acvp(record: Fields, file: VectorFile) -> Fields:
    """Without a context, it is of the internal functions. Only its name marks a hashed file."""
    message, signed = record.sized("msg", "mlen"), record.sized("sm", "smlen")
    if not signed.endswith(message):
        raise UsageError(f"{record.label}: 'sm' does not end with 'msg'")
    test = Fields(pk=record["pk"], sk=record["sk"], seed=record["xi"], rnd=record.get("rng", ""))
    test.update(
        message=message.hex(), signature=signed.removesuffix(message).hex(), testPassed=True
    )
    if "ctx" in record:
        test.update(signatureInterface="external", context=record["ctx"])
        if "hashed" in file.name.lower():
            test.update(preHash="preHash", hashAlg=KAT_HASHES.get(len(record.hex("pk"))))
    test.label = record.label
    return test


def _all_three(test: Fields, target: Target) -> None:
    for check in (_keypair, _sign, _verify):
        check(test, target)


def _either(test: Fields, acvp: str, wycheproof: str, default: bytes | None = None) -> bytes:
    return test.hex(wycheproof if "type" in test else acvp, default)


def _input(test: Fields, tr: bytes) -> tuple[int, bytes, bytes]:
    """Its form, the message, digest or mu, and the context."""
    if "mu" in test and "message" not in test and "msg" not in test:
        return MU, test.hex("mu"), b""
    if "type" not in test and is_internal(test):
        return MU, shake_256(tr + test.hex("message")).digest(HASH_BYTES), b""
    context = _either(test, "context", "ctx", b"")
    if is_prehashed(test):
        return (*digest_of(test), context)
    return MESSAGE, _either(test, "message", "msg"), context


def _need_nist_api(form: int, context: bytes) -> None:
    if form != MESSAGE or context:
        raise Skip("the NIST API takes only a plain message")


def _make_keys(test: Fields, target: Target, seed: bytes) -> Reply:
    target.skip_foreign_unless(test.valid)
    return target.call("keypair" if target.implementation.foreign else "mldsa-keypair", seed)


def _keypair(test: Fields, target: Target) -> None:
    reply = _make_keys(test, target, test.hex("seed"))
    expect_verdict(reply, valid=True)
    for name, value in zip(("pk", "sk"), reply.results, strict=True):
        expect_equal(name, value, test.hex(name))


def _sign_with(secret_key: bytes, test: Fields, target: Target) -> None:
    form, body, context = _input(test, secret_key[TR])
    random = test.hex("rnd", b"")
    if target.implementation.foreign:
        _need_nist_api(form, context)
        target.skip_foreign_unless(test.valid)
        (signed,) = target.results("sign", secret_key, body, random or bytes(RANDOM_BYTES))
        return expect_equal("sm", signed, _either(test, "signature", "sig") + body)
    reply = target.call("mldsa-sign", form, secret_key, body, context, random)
    if not test.valid:
        return expect_refusal(reply)
    expect_verdict(reply, valid=True)
    return expect_equal("signature", reply.results[0], _either(test, "signature", "sig"))


def _sign(test: Fields, target: Target) -> None:
    if "privateSeed" not in test:
        return _sign_with(_either(test, "sk", "privateKey"), test, target)
    reply = _make_keys(test, target, test.hex("privateSeed"))
    if reply.status and not test.valid:
        return expect_refusal(reply)
    expect_verdict(reply, valid=True)
    public_key, secret_key = reply.results
    if test.get("publicKey"):
        expect_equal("publicKey", public_key, test.hex("publicKey"))
    return _sign_with(secret_key, test, target)


def _verify(test: Fields, target: Target) -> None:
    public_key, signature = _either(test, "pk", "publicKey"), _either(test, "signature", "sig")
    form, body, context = _input(test, shake_256(public_key).digest(HASH_BYTES))
    if target.implementation.foreign:
        _need_nist_api(form, context)
        reply = target.call("open", public_key, signature + body)
    else:
        reply = target.call("mldsa-verify", form, public_key, body, context, signature)
    expect_verdict(reply, test.verdict)


_CHECKS: dict[str, Callable[[Fields, Target], None]] = {
    # ACVP
    "keyGen": _keypair,
    "sigGen": _sign,
    "sigVer": _verify,
    # Wycheproof
    "MlDsaSign": _sign,
    "MlDsaVerify": _verify,
}
