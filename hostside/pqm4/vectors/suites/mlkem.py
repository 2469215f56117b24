"""ML-KEM in the files of ACVP, Wycheproof and post-quantum-cryptography/KAT.

Our code is reached through the prefixed API. Foreign code has only the NIST API, so it gets the
valid cases, with the seeds supplied through randombytes.
"""

from collections.abc import Callable, Iterator
from functools import partial

from pqm4.errors import UsageError
from pqm4.output import Reply
from pqm4.vectors import Case, Target, expect_equal, expect_refusal, expect_verdict
from pqm4.vectors.files import Fields, VectorFile


def cases(file: VectorFile) -> Iterator[Case]:
    if file.algorithm.upper().startswith("ML-KEM"):
        for test in file.tests():
            what = str(test.get("function") or test.get("type") or file.header.get("mode"))
            if what not in _CHECKS:
                raise UsageError(f"{test.label} is of an unknown type, '{what}'")
            yield Case(str(test["parameterSet"]), test.label, partial(_CHECKS[what], test))
    for record in file.take("z d msg pk sk ct ss", "seed ct_n ss_n"):
        yield Case(file.scheme, record.label, partial(_exchange, record))


def _call(test: Fields, target: Target, operation: str, *arguments: bytes) -> Reply:
    target.skip_foreign_unless(test.valid)
    command = operation if target.implementation.foreign else f"mlkem-{operation}"
    return target.call(command, *arguments)


def _expect(test: Fields, reply: Reply, *names: str) -> None:
    if not test.valid:
        expect_refusal(reply)
        return
    expect_verdict(reply, valid=True)
    for name, result in zip(names, reply.results, strict=True):
        expect_equal(name, result, test.hex(name))


def _secret(test: Fields) -> str:
    return "K" if "K" in test else "k"


def _keypair(test: Fields, target: Target) -> None:
    seed = test.hex("seed") if "seed" in test else test.hex("d") + test.hex("z")
    _expect(test, _call(test, target, "keypair", seed), "ek", "dk")


def _encaps(test: Fields, target: Target) -> None:
    _expect(test, _call(test, target, "encaps", test.hex("ek"), test.hex("m")), "c", _secret(test))


def _decaps(test: Fields, target: Target) -> None:
    _expect(test, _call(test, target, "decaps", test.hex("dk"), test.hex("c")), _secret(test))


def _decaps_from_seed(test: Fields, target: Target) -> None:
    reply = _call(test, target, "keypair", test.hex("seed"))
    if reply.status == 0:
        public_key, secret_key = reply.results
        expect_equal("ek", public_key, test.hex("ek", public_key))
        reply = _call(test, target, "decaps", secret_key, test.hex("c"))
    _expect(test, reply, "K")


def _checked_decaps(test: Fields, target: Target) -> None:
    """Decapsulation trusts its key, so a key from outside is checked first."""
    if not target.implementation.foreign:
        reply = target.call("mlkem-check-secret-key", test.hex("dk"))
        if reply.status:
            return _expect(test, reply)
    return _decaps(test, target)


def _exchange(record: Fields, target: Target) -> None:
    """The record states all its randomness, so its generator's seed is not needed."""
    _expect(record, _call(record, target, "keypair", record.hex("d") + record.hex("z")), "pk", "sk")
    _expect(
        record, _call(record, target, "encaps", record.hex("pk"), record.hex("msg")), "ct", "ss"
    )
    for suffix in ("", "_n") if record.keys() & {"ct_n", "ss_n"} else ("",):
        reply = _call(record, target, "decaps", record.hex("sk"), record.hex(f"ct{suffix}"))
        _expect(record, reply, f"ss{suffix}")


def _key_check(command: str, key: str, test: Fields, target: Target) -> None:
    expect_verdict(target.call(command, test.hex(key)), test.verdict)


_CHECKS: dict[str, Callable[[Fields, Target], None]] = {
    # ACVP
    "keyGen": _keypair,
    "encapsulation": _encaps,
    "decapsulation": _decaps,
    "encapsulationKeyCheck": partial(_key_check, "mlkem-check-public-key", "ek"),
    "decapsulationKeyCheck": partial(_key_check, "mlkem-check-secret-key", "dk"),
    # Wycheproof
    "MLKEMKeyGen": _keypair,
    "MLKEMEncapsTest": _encaps,
    "MLKEMTest": _decaps_from_seed,
    "MLKEMDecapsValidationTest": _checked_decaps,
}
