"""LMS and XMSS beside the model and pyhsslms, on every back end, and within their limits."""

import json
import random
import re
from dataclasses import replace

import pyhsslms
import pytest

from builds import PORTABLE, TUNED
from library import archives
from library.tools import DEFAULT, link, run
from pqm4 import cli
from pqm4.faults.stateful import forgeries, model
from pqm4.faults.stateful.forgeries import Case, flipped
from pqm4.faults.stateful.model import (
    HEIGHTS,
    WIDTHS,
    XMSS_SHAPES,
    XMSSMT_SHAPES,
    Lms,
    Xmss,
    hss,
    u32,
)
from pqm4.locations import CHECKOUT
from stateful import answers

OK, MALFORMED, REJECTED = 0, -2, -3
MESSAGE = bytes(range(59))
SMALL = {**TUNED, "backend": "m4small"}
ON_TARGET = [
    pytest.param(TUNED, id="m4"),
    pytest.param(SMALL, id="m4small", marks=pytest.mark.long),
]
ROWS = range(len(model.HASHES))


@pytest.fixture
def ask(open_platform):
    """ask("lms", requests, **build) -> the replies of that family's serial program"""

    def send(family, requests, backend="ref", platform="host", exact=True, program=None, **make):
        machine = open_platform(platform, **make)
        image = machine.program(f"families/{family}/{program or 'harness/main.c'}", backend)
        with machine.session(image, exact=exact) as session:
            replies = [session.call(*request) for request in requests]
            session.quit()
        assert replies
        return replies

    return send


@pytest.fixture
def verdicts(ask):
    def verify(family, cases, step=0, **build):
        return [
            reply.status for reply in ask(family, [("verify", *c, step) for c in cases], **build)
        ]

    return verify


def lms_case(rng, row, width, height, message=MESSAGE):
    tree = Lms.draw(rng, row, width, height)
    return Case(row, tree.key(message), message, bytes(tree))


def hss_case(rng, row, shapes, message=MESSAGE):
    key, signature = hss([Lms.draw(rng, row, *shape) for shape in shapes], message)
    return Case(4 + row, key, message, signature)


def xmss_case(rng, row, height, layers):
    index = rng.choice([0, 2**height - 1, rng.getrandbits(height), rng.getrandbits(height)])
    signer = Xmss(row, height, layers, index, rng.randbytes)
    return Case(4 * (layers > 1) + row, signer.key, MESSAGE, signer.sign(MESSAGE))


def test_every_set_of_lms(verdicts):
    rng = random.Random(1)
    cases = [lms_case(rng, row, w, h) for row in ROWS for w in WIDTHS for h in HEIGHTS]
    assert verdicts("lms", cases) == [OK] * 80
    changed = [case._replace(signature=flipped(case.signature, -1)) for case in cases[::3]]
    assert set(verdicts("lms", changed)) == {REJECTED}


@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.long)])
def test_every_set_of_xmss(verdicts, every):
    """The quick test takes each hash, and each way to hold an index."""
    rng = random.Random(2)
    sets = [(row, *shape) for row in ROWS for shape in XMSS_SHAPES + XMSSMT_SHAPES]
    chosen = sets if every else [(0, 20, 1), (1, 60, 3), (2, 20, 2), (3, 40, 2)]
    cases = [xmss_case(rng, *each) for each in chosen]
    assert len(sets) == 44
    assert verdicts("xmss", cases) == [OK] * len(cases)


@pytest.mark.parametrize("build", ON_TARGET)
def test_the_tuned_code(verdicts, build):
    rng = random.Random(3)
    cases = [lms_case(rng, row, w, rng.choice(HEIGHTS)) for row in (0, 1) for w in WIDTHS]
    cases += [hss_case(rng, row, [(2, 10), (1, 5)]) for row in ROWS]
    assert verdicts("lms", cases, 7, **build) == [OK] * len(cases)
    cases = [xmss_case(rng, *each) for each in [(0, 40, 2), (1, 60, 3), (3, 16, 1)]]
    assert verdicts("xmss", cases, **build) == [OK] * len(cases)


def test_how_a_message_is_cut_makes_no_difference(verdicts):
    rng = random.Random(4)
    lengths = [0, 1, 2, 9, 10, 17, 18, 81, 82, 83, 90, 218, 219, 1000]
    cases = [lms_case(rng, row, 1, 5, rng.randbytes(n)) for row in ROWS for n in lengths]
    for step in (0, 1, 63, 136):
        assert set(verdicts("lms", cases, step)) == {OK}


def test_hss_has_one_to_eight_levels_of_one_hash(verdicts):
    rng = random.Random(5)
    shapes = [(rng.choice(WIDTHS[:3]), rng.choice(HEIGHTS)) for _ in range(9)]
    cases = [hss_case(rng, levels % 4, shapes[:levels]) for levels in range(1, 10)]
    none = cases[0]._replace(
        key=u32(0) + cases[0].key[4:], signature=u32(2**32 - 1) + cases[0].signature[4:]
    )
    mixed = hss([Lms.draw(rng, row, 2, 5) for row in (0, 2)], MESSAGE)
    cases += [none, Case(4, mixed[0], MESSAGE, mixed[1])]
    assert verdicts("lms", cases) == [OK] * 8 + [MALFORMED] * 3


@pytest.mark.parametrize("family", ["lms", "xmss"])
def test_a_key_is_taken_by_its_own_set_alone(verdicts, family):
    """But for XMSS and XMSS^MT, whose keys are alike; then the signature has the wrong length."""
    rng = random.Random(6)
    for row in ROWS:
        case = lms_case(rng, row, 1, 5) if family == "lms" else xmss_case(rng, row, 10, 1)
        found = verdicts(family, [case._replace(set=number) for number in range(8)])
        assert found == [OK if number == row else MALFORMED for number in range(8)]


def test_an_index_past_the_last_is_malformed(verdicts):
    rng = random.Random(7)
    tree = replace(Lms.draw(rng, 0, 2, 10), leaf=2**10)
    assert verdicts("lms", [Case(0, tree.key(MESSAGE), MESSAGE, bytes(tree))]) == [MALFORMED]
    signers = [Xmss(1, 10 * layers, layers, 2 ** (10 * layers), rng.randbytes) for layers in (1, 2)]
    cases = [Case(1 + 4 * i, s.key, MESSAGE, s.sign(MESSAGE)) for i, s in enumerate(signers)]
    assert verdicts("xmss", cases) == [MALFORMED] * 2


@pytest.mark.parametrize("family", ["lms", "xmss"])
def test_the_forgeries_are_refused(verdicts, family):
    good, forged = getattr(forgeries, family)(1)
    first, *others = verdicts(family, [good, *forged.values()])
    assert first == OK and set(others) == {MALFORMED, REJECTED}


def peer_types(row, width, height):
    hash_, n = ("sha256", "shake")[row // 2], (32, 24)[row % 2]
    return (
        getattr(pyhsslms, f"lms_{hash_}_m{n}_h{height}"),
        getattr(pyhsslms, f"lmots_{hash_}_n{n}_w{width}"),
    )


def signed_by_peer(row, shapes, rng):
    """With whole trees, at a random leaf of each. pyhsslms draws its own secrets."""
    message = rng.randbytes(rng.randrange(300))
    keys = [pyhsslms.LmsPrivateKey(*peer_types(row, *shape)) for shape in shapes]
    public = [key.publicKey().serialize() for key in keys]
    signature = u32(len(keys) - 1)
    for key, signed, (_, height) in zip(keys, [*public[1:], message], shapes, strict=True):
        key.q = rng.getrandbits(height)
        signature += key.sign(signed) + signed * (signed is not message)
    return Case(4 + row, u32(len(keys)) + public[0], message, signature)


def test_signatures_of_pyhsslms_whose_levels_differ(verdicts):
    rng = random.Random(8)
    cases = [signed_by_peer(row, [(1 + row % 2, 5), (4, 5), (2 - row % 2, 5)], rng) for row in ROWS]
    assert verdicts("lms", cases, 50) == [OK] * 4, cases


@pytest.mark.long
def test_taller_trees_of_pyhsslms(verdicts, request):
    """With --every-build, also a whole tree of 32,768 leaves."""
    rng = random.Random(9)
    tall = 15 if request.config.getoption("--every-build") else 10
    cases = [signed_by_peer(1, [(2, tall), (8, 5), (1, 5)], rng)]
    for build in (PORTABLE, TUNED):
        assert verdicts("lms", cases, **build) == [OK], cases


def test_pyhsslms_takes_the_models_tallest_trees(verdicts):
    rng = random.Random(10)
    cases = [hss_case(rng, row, [(4, 25), (1, 20), (2, 15)]) for row in ROWS]
    assert verdicts("lms", cases) == [OK] * 4
    for case in cases:
        key = pyhsslms.HssPublicKey.deserialize(case.key)
        assert key.verify(case.message, case.signature) and not key.verify(b"", case.signature)


@pytest.mark.long
@pytest.mark.parametrize("family", ["lms", "xmss"])
def test_fuzzing_under_the_sanitizers(ask, family, request):
    rng = random.Random(11)
    if family == "lms":
        cases = [lms_case(rng, row, 2, 5) for row in ROWS]
        cases += [hss_case(rng, row, [(2, 5), (1, 10), (2, 5)]) for row in (0, 1)]
    else:
        cases = [xmss_case(rng, *each) for each in [(0, 10, 1), (1, 20, 2), (3, 10, 1)]]
    rounds = (300 if family == "lms" else 100) * (
        1 + 19 * request.config.getoption("--every-build")
    )
    requests = [("fuzz", *case, rounds) for case in cases]
    for status, counts in ask(family, requests, program="tests/fuzz.c", SANITIZE=1):
        malformed, rejected = (int.from_bytes(count, "big") for count in counts)
        assert status == 0 and malformed > rounds / 2 and rejected > 0


@pytest.mark.parametrize(
    ("family", "expected"),
    [("lms", answers.lms_self_test_roots), ("xmss", answers.xmss_self_test_answers)],
)
def test_the_self_tests_hold_the_models_answers(ask, family, expected):
    source = (CHECKOUT / f"families/{family}/self_test.c").read_text()
    stored = bytes.fromhex("".join(re.findall(r"0x([0-9a-f]{2})\b", source)))
    assert stored == b"".join(value for row in ROWS for value in expected(row))
    assert {reply.status for reply in ask(family, [("self-test", n) for n in range(8)])} == {OK}


def numbers(reply):
    assert reply.status == OK
    return [int.from_bytes(result, "big") for result in reply.results]


@pytest.mark.long
def test_cycles_as_a_share_of_the_blocks_needed(ask):
    """-s shows the shares, which the families' READMEs have."""
    rng, found = random.Random(12), {}
    limits = {1: 1.0, 2: 0.975, 4: 0.925, 8: 0.9}
    for family, row, shape, most in [
        *(("lms", row, (w, h), limits[w]) for row in (0, 1) for w in WIDTHS for h in (5, 25)),
        ("xmss", 0, (10, 1), 0.96),
        ("xmss", 1, (10, 1), 0.86),
    ]:
        if family == "lms":
            tree = Lms.draw(rng, row, *shape)
            case, blocks = Case(row, tree.key(MESSAGE), MESSAGE, bytes(tree)), tree.hash.blocks
        else:
            signer = Xmss(row, *shape, 77, rng.randbytes)
            case = Case(row, signer.key, MESSAGE, signer.sign(MESSAGE))
            blocks = signer.blocks_to_verify(MESSAGE)
        found.setdefault(family, []).append((case, shape, blocks, most))
    for family, rows in found.items():
        replies = ask(family, [("cycles", *row[0]) for row in rows], "m4", "virtual")
        for (case, shape, blocks, most), reply in zip(rows, replies, strict=True):
            cycles, block = numbers(reply)
            print(f"{family} {model.HASHES[case.set]} {shape}: {cycles / (blocks * block):.3f}")
            assert 0.7 < cycles / (blocks * block) <= most


@pytest.mark.parametrize("build", ON_TARGET)
def test_a_verification_takes_at_most_1_kb_of_ram(ask, build):
    rng = random.Random(13)
    for family, cases in {
        "lms": [hss_case(rng, row, [(2, 5)] * 2) for row in (0, 1, 2)],
        "xmss": [xmss_case(rng, row, 10, 1) for row in (0, 3)],
    }.items():
        for reply in ask(family, [("stack", *case) for case in cases], **build):
            assert 500 < numbers(reply)[0] <= 1024


def linked(tmp_path, family, backend, *roots):
    (archive,) = DEFAULT.build.make(f"{DEFAULT.facts['target.dir']}/modules/{family}.{backend}.a")
    options = [f"-Wl,-e,{roots[0]}", *(f"-Wl,-u,{root}" for root in roots), archive]
    return link(["arm-none-eabi-gcc", *DEFAULT.machine], options, tmp_path / "one.elf")


@pytest.mark.parametrize("family", ["lms", "xmss"])
@pytest.mark.parametrize("name", model.HASHES)
def test_only_the_hash_that_is_named_is_linked(tmp_path, family, name):
    roots = [f"pqm4_{family}_{each}" for each in ("verify", "self_test", name)]
    kept = " ".join(archives.exported(linked(tmp_path, family, "m4", *roots)))
    assert ("sha256" in kept, "keccak" in kept) == ("sha256" in name, "shake" in name)
    assert "sha512" not in kept


@pytest.mark.long
@pytest.mark.parametrize("calls", [["verify"], ["verify_init", "absorb", "verify_final"]], ids=len)
def test_lms_with_sha256_fits_two_and_a_half_kb(tmp_path, calls):
    elf = linked(tmp_path, "lms", "m4small", *(f"pqm4_lms_{c}" for c in calls), "pqm4_hss_sha256")
    assert 1500 < int(run("arm-none-eabi-size", elf).split()[6]) <= 2560


def vector_file(tmp_path, algorithm, tests, **header):
    path = tmp_path / "cases.json"
    numbered = [{"tcId": number, **test} for number, test in enumerate(tests, 1)]
    path.write_text(
        json.dumps({"algorithm": algorithm, **header, "testGroups": [{"tests": numbered}]})
    )
    return cli.main(["vectors", str(path), "--platform", "host", "-i", "ref"])


def test_vector_files_run_and_a_wrong_verdict_fails(tmp_path, capsys):
    def fields(case, **others):
        names = ("publicKey", "message", "signature")
        return {name: value.hex() for name, value in zip(names, case[1:], strict=True)} | others

    rng = random.Random(14)
    bare, empty = lms_case(rng, 3, 1, 5), lms_case(rng, 1, 2, 5, b"")
    tests = [
        fields(bare, testPassed=True, messageLength=8 * len(MESSAGE)),
        fields(empty, testPassed=True, messageLength=0, message="00"),
        fields(bare, testPassed=True, messageLength=3),
        fields(hss_case(rng, 2, [(1, 5)] * 2), valid=True, kind="HSS"),
        fields(bare._replace(key=b""), testPassed=False),
    ]
    assert vector_file(tmp_path, "LMS", tests, mode="sigVer") == 0
    assert "lms/ref: 4 cases on host; 1 skipped: the message is not" in capsys.readouterr().out
    multi = fields(xmss_case(rng, 1, 20, 2), valid=False, kind="xmssmt")
    assert vector_file(tmp_path, "XMSS", [multi]) == 1
    assert "tcId 1: invalid input was accepted" in capsys.readouterr().out
    assert vector_file(tmp_path, "LMS", tests, mode="sigGen") == 2
    assert "only verified" in capsys.readouterr().err
