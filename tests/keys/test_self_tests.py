"""The self-tests pass on a sound library, fail on a faulty one, and hold the right answers."""

import re
from pathlib import Path

import pytest
from dilithium_py import ml_dsa
from dilithium_py.modules.modules import Matrix

from keys import answers
from library import archives
from library.tools import DEFAULT, HEADERS, WARNINGS, link, run
from pqm4.keys import library
from pqm4.locations import CHECKOUT

SELF_TEST = -6
TESTED = [h for h in HEADERS if f"pqm4_{h.name}_self_test" in h.functions]
SETS = {name: header for header in TESTED for name in header.sets}
SLOW = [name for name in SETS if re.fullmatch(r"PQM4_SLHDSA_\w+S", name)]
SIGNERS = ["MLDSA44", "FALCON512", "FNDSA512", "SLHDSA_SHA2_128F", "HSS_SHA256", "XMSS_SHA256"]
KEMS = ["MLKEM512", "MLKEM1024", "SNTRUP761", "HQC1", "X25519MLKEM768", "XWING"]
HYBRIDS = ["X25519MLKEM768", "MLKEM768X25519_SHA256", "SNTRUP761X25519_SHA512", "XWING"]
FAULTS = {
    "keccak_permute": ["MLKEM768", "MLDSA65", "HQC1", "FNDSA512", "SLHDSA_SHAKE_128F"],
    "sha256_compress": ["SLHDSA_SHA2_128F", "MLKEM768X25519_SHA256"],
    "sha256_compress_checked": ["SLHDSA_SHA2_128F", "LMS_SHA256", "XMSSMT_SHA256_192"],
    "sha512_compress": ["SNTRUP761"],
    "mlkem_inverse_ntt": ["MLKEM512"],
    "mldsa_ntt": ["MLDSA44"],
    "fndsa_ntt": ["FALCON512"],
    "hqc1_horner": ["HQC1"],
    "convolve761_mod3": ["SNTRUP761"],
    "x25519_invert": ["X25519", *HYBRIDS],
    "no rejection": KEMS + HYBRIDS,
    "all is equal": ["SNTRUP761"],
    "all is accepted": SIGNERS,
    "all is rejected": SIGNERS,
    "no check of z": ["MLDSA44", "MLDSA65", "MLDSA87"],
    "no check of the low bits": ["MLDSA44", "MLDSA65", "MLDSA87"],
}


@pytest.fixture(scope="module")
def statuses(tmp_path_factory):
    """statuses(fault, sets) -> what each self-test returns, given just its macro's workspace"""
    directory, source = tmp_path_factory.mktemp("faults"), Path(__file__).with_name("faults.c")
    verifiers = [f"{h.name}_verify" for h in TESTED if f"pqm4_{h.name}_verify" in h.functions]
    rows = []
    for name, header in SETS.items():
        own = f"{name}_SELF_TEST_WORKSPACE_BYTES"
        size = (
            own if own in header.code else f"PQM4_{header.name.upper()}_SELF_TEST_WORKSPACE_BYTES"
        )
        rows.append(f"X({header.name}, {name}, {size})")
    lines = [f"#include <{header.included_as}>" for header in TESTED]
    lines += [f"#define SETS(X) {' '.join(rows)}"]
    lines += [f"#define VERIFIERS(X) {' '.join(f'X({name})' for name in verifiers)}"]
    (directory / "found.h").write_text("\n".join(lines) + "\n")
    wrapped = re.findall(r"^(?:SPOIL\(|\w+ __wrap_pqm4_)(\w+)", source.read_text(), re.MULTILINE)
    (archive,) = DEFAULT.build.make(f"{DEFAULT.facts['host.dir']}/libpqm4.a")
    flags = [f"-I{path}" for path in (directory, ".", "include", archive.parents[1] / "generated")]
    flags += [f"-Wl,--wrap=pqm4_{name}" for name in [*wrapped, *verifiers]]
    run("cc", *WARNINGS, *flags, source, archive, "-o", directory / "faults", cwd=CHECKOUT)
    return lambda fault, sets: [*map(int, run(directory / "faults", fault, *sets).split())]


def test_every_scheme_has_both_tests():
    for header in filter(lambda header: header.sets, HEADERS):
        assert header in TESTED
        if f"pqm4_{header.name}_keypair" in header.functions:
            assert f"pqm4_{header.name}_pairwise_test" in header.functions


def test_a_sound_library_passes(statuses):
    quick = [name for name in SETS if name not in SLOW and not re.search("_(192|256)F", name)]
    assert statuses("none", quick) == [0] * len(quick)


@pytest.mark.long
def test_so_do_the_slow_sets(statuses, request):
    every = request.config.getoption("--every-build")
    slow = [name for name in SETS if re.search("_(192|256)F", name)] + (SLOW if every else SLOW[:1])
    assert statuses("none", slow) == [0] * len(slow)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(statuses, fault):
    sets = [f"PQM4_{name}" for name in FAULTS[fault]]
    assert statuses(fault, sets) == [SELF_TEST] * len(sets)


@pytest.mark.long
@pytest.mark.parametrize("name", answers.MLDSA_MESSAGES)
def test_mldsa_discards_an_attempt_for_its_hints(name, monkeypatch):
    peer, counts = getattr(ml_dsa, f"ML_DSA_{name[-2:]}"), []
    count = Matrix.sum_hint
    monkeypatch.setattr(Matrix, "sum_hint", lambda h: counts.append(count(h)) or counts[-1])
    answers.mldsa(name)
    assert max(counts) > peer.omega


@pytest.mark.long
@pytest.mark.parametrize("name", [n for n in SETS if hasattr(answers, SETS[n].name)])
def test_the_answers_are_what_the_inputs_give(name, peer, tmp_path, request):
    if name in SLOW and not request.config.getoption("--every-build"):
        return pytest.skip("slow; give --every-build")
    family = SETS[name].name
    tools = [peer("openssl"), tmp_path] if family == "slhdsa" else []
    answer = getattr(answers, family)(name, *tools)
    in_c = ", ".join(f"0x{byte:02x}" for byte in answer)
    assert answer in Path(library.loaded()._name).read_bytes(), f"it should be {{{in_c}}}"


@pytest.mark.parametrize("header", [header for header in TESTED if header.sets], ids=str)
def test_they_are_linked_only_when_called_and_bring_no_other_set(header, tmp_path):
    def kept(*roots):
        options = [f"-Wl,-e,{roots[0]}", *(f"-Wl,-u,{root}" for root in roots), DEFAULT.archive]
        compiler = ["arm-none-eabi-gcc", *DEFAULT.machine]
        return archives.exported(link(compiler, options, tmp_path / "one.elf"))

    tests = {name for name in header.functions if name.endswith("_test")}
    chosen, *others = header.sets.values()
    assert not kept(*header.functions - tests) & {*tests, "pqm4_test_input", "pqm4_expect_equal"}
    assert not kept(*tests, chosen) & {*others}
