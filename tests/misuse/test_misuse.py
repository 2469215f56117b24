"""Every call of the library meets every kind of mistake, on the host under the sanitizers."""

import random
import re
import struct
import subprocess
from pathlib import Path

import pytest

from pqm4.faults.stateful import model
from pqm4.locations import CHECKOUT

HERE = Path(__file__).parent
# Each with the fewest claims that it must make.
PROGRAMS = {"schemes": 2000, "streams": 5000, "guards": 10000, "hqc": 500, "fndsa": 1500}
PROGRAMS["stateful"] = 200
PROGRAMS["keys"] = 3000
PROGRAMS["hybrid"] = 1000


def stateful_cases():
    """The library cannot sign for LMS and XMSS, so their program is given signatures."""
    rng, message = random.Random(0), bytes(range(1, 100))
    key, signature = model.hss([model.Lms.draw(rng, 1, 2, 5) for _ in range(2)], message)
    signer = model.Xmss(1, 10, 1, 7, rng.randbytes)
    parts = (key, message, signature, signer.key, message, signer.sign(message))
    return b"".join(struct.pack("=I", len(part)) + part for part in parts)


@pytest.fixture(scope="module")
def failures(open_platform, tmp_path_factory):
    """failures("schemes", extra sources) -> the claims that do not hold"""
    build = open_platform("host", SANITIZE=1).build
    (archive,) = build.make(f"{build.facts['host.dir']}/libpqm4.a")

    def run(name, *extra):
        program = tmp_path_factory.mktemp(name) / name
        flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-I.", "-Iinclude"]
        flags += [f"-I{archive.parents[1]}/generated"]
        flags += ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
        sources = [HERE / f"{name}.c", *extra, archive]
        subprocess.run(["cc", *flags, *sources, "-o", program], cwd=CHECKOUT, check=True)
        given = program.with_name("input")
        given.write_bytes(stateful_cases() if name == "stateful" else b"")
        with given.open("rb") as file:
            done = subprocess.run(
                [program], stdin=file, capture_output=True, text=True, timeout=300, check=False
            )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr
        *failed, count = done.stdout.splitlines()
        assert int(count.removesuffix(" claims")) >= PROGRAMS[name]
        return sorted(set(failed))

    return run


@pytest.mark.parametrize("name", PROGRAMS)
def test_no_mistake_ends_in_a_false_success(failures, name):
    assert failures(name) == []


def test_a_library_that_takes_blank_keys_is_caught(failures, tmp_path):
    source = (CHECKOUT / "common/base/blank.c").read_text()
    (tmp_path / "blank.c").write_text(source.replace("return !PQM4_", "return 0 * PQM4_"))
    assert any("is malformed" in line for line in failures("streams", tmp_path / "blank.c"))


def test_no_call_that_can_fail_is_left_out():
    text = "".join((HERE / f"{name}.c").read_text() for name in PROGRAMS)
    tried = {*re.findall(r"\btry_(\w+)\(\)", text), *re.findall(r"\bpqm4_(\w+)\(", text)}
    tried |= {*re.findall(r"\btry_(\w+)\)", text)}
    for family in re.findall(r"\bTESTS\((\w+),", text):
        tried |= {f"{family}_self_test", f"{family}_pairwise_test"}
    for header in set(re.findall(r"#include <(pqm4/[\w/]+\.h)>", text)):
        declared = (CHECKOUT / "include" / header).read_text()
        calls = set(re.findall(r"PQM4_MUST_CHECK int\s+pqm4_(\w+)", declared))
        assert calls and calls <= tried, calls - tried
