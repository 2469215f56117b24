"""Mutants of the shipped kernels' assembly."""

import dataclasses
import re

import numpy as np
import pytest
import unicorn
from unicorn import arm_const

from pqm4.prover import survey
from pqm4.prover.proof import Failure, prove

Q = 8380417


@pytest.mark.long
def test_a_proof_is_reused_only_for_the_same_code(generated, assemble):
    kernel, text = generated("mlkem", "multiply", "to_fractions")
    proof = prove(assemble(text), kernel, small=False)
    assert proof.holds_for(assemble(text), kernel.name)
    assert not proof.holds_for(assemble(text.replace("smulwt", "smulwb")), kernel.name)


@pytest.fixture
def generated(build):
    """generated("mlkem", "ntt", "ntt_noise") -> that kernel, and the assembly of ntt_m4.py"""

    def read(module, stem, name):
        home = survey.modules_of(build, module)[-1].relative_to(build.locations.sources)
        [path] = build.make(
            f"{build.locations.for_make(build.root)}/generated/{home}/{stem}_m4.lines.S"
        )
        [kernel] = (
            k for k in survey.kernels_of(build, module) if k.name == f"pqm4_{module}_{name}"
        )
        return kernel, path.read_text()

    return read


def mutated(text, pattern, replacement, count=1):
    changed, found = re.subn(pattern, replacement, text, count=count)
    assert found
    return changed


MUTANTS = {
    "a dropped reduction": (
        "mldsa",
        "ntt",
        "inverse_ntt",
        r"smmulr +spare, x_0, spare",
        "mov spare, #0",
        r"ntt32\.py:\d+",
    ),
    "a wrong twiddle": (
        "mlkem",
        "ntt",
        "ntt",
        r"(table last_twiddles\s+\.word +\w+)",
        r"\1 + 1290167",
        r"ntt_m4\.py:\d+.*for p",
    ),
    "a twiddle that is too coarse": (
        "mlkem",
        "multiply",
        "multiply",
        r"(table pair_zetas\s+\.word +\w+)",
        r"\1 + 40",
        "right modulo 3329",
    ),
    "a swapped half": (
        "mlkem",
        "multiply",
        "multiply",
        "smlawt",
        "smlawb",
        r"multiply_m4\.py:\d+.*for a",
    ),
    "a wrong rotation": (
        "keccak",
        "permute",
        "permute_head",
        r"(?s)(#else.*?eor[^\n]*ror #)(\d+)",
        r"\1(\2 % 31 + 1)",
        "for state",
    ),
    "a sampler that accepts q": (
        "mldsa",
        "uniform",
        "uniform",
        r"it +lo((?:\n#line.*)?\s+str)lo",
        r"it ls\1ls",
        "for lanes",
    ),
    "a rounding that is off in 1 of 2^19": (
        "mldsa",
        "round",
        "high_bits",
        r"(mov\S* +rounding, #)(\w+)",
        r"movw rounding, #\2 + 1",
        "for w",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("name", MUTANTS)
def test_a_mutant_is_refused(generated, assemble, name):
    *where, pattern, replacement, message = MUTANTS[name]
    kernel, text = generated(*where)
    with pytest.raises(Failure, match=re.compile(message, re.DOTALL)) as refusal:
        prove(assemble(mutated(text, pattern, replacement)), kernel, small=False, quick=True)
    assert refusal.value.inputs


@pytest.mark.long
def test_a_sampler_may_not_branch_on_what_it_accepts(generated, assemble):
    kernel, text = generated("mldsa", "uniform", "uniform")
    leaky = mutated(text, r"(cmp +candidate, q)", r"tst candidate, #1; it ne; movne q, q; \1")
    with pytest.raises(Failure, match="shows more of the data"):
        prove(assemble(leaky), kernel, small=False, quick=True)


@pytest.mark.long
def test_a_range_widened_by_one_step_is_refused(generated, assemble):
    kernel, text = generated("mlkem", "sample", "add_noise2")
    arguments = kernel.contract.arguments
    wider = range(arguments["p"].values.start, arguments["p"].values.stop + 1)
    arguments = arguments | {"p": dataclasses.replace(arguments["p"], values=wider)}
    kernel = dataclasses.replace(
        kernel, contract=dataclasses.replace(kernel.contract, arguments=arguments)
    )
    with pytest.raises(Failure, match=rf"for p: \[0\] = {wider[-1]}"):
        prove(assemble(text), kernel, small=False)


def products_are_right(program, a, b):
    """On the emulator."""
    core, size = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB), 4 * len(a)
    core.mem_map(0x8000000, 0x300000)
    core.mem_map(0x20000000, 0x1000 + (3 * size + 0xFFF & ~0xFFF))
    out, left, right = (0x20001000 + i * size for i in range(3))
    for address, data in (
        *program.sections,
        (left, a.astype("<i4").tobytes()),
        (right, b.astype("<i4").tobytes()),
    ):
        core.mem_write(address, data)
    for name, value in {
        "R0": out,
        "R1": left,
        "R2": right,
        "R3": len(a),
        "SP": out,
        "LR": 0x8100001,
    }.items():
        core.reg_write(getattr(arm_const, f"UC_ARM_REG_{name}"), value)
    core.emu_start(program.functions["pqm4_mldsa_multiply"] | 1, 0x8100000)
    got = np.frombuffer(core.mem_read(out, size), "<i4").astype(np.int64)
    return not ((got * (2**32 % Q) - a * b) % Q).any() and abs(got).max() <= 3 * Q // 4


@pytest.mark.long
def test_a_mutant_that_a_million_random_tests_pass(generated, assemble):
    """Montgomery's reduction takes its carry for granted, which is wrong if the low word is 0."""
    kernel, text = generated("mldsa", "multiply", "multiply")
    program = assemble(
        mutated(text, r"smlal +low, (result\d), x, q", r"smmla \1, x, q, \1; add \1, #1", 8)
    )
    draw = np.random.default_rng(0)
    for _ in range(8):  # A test is 8 products.
        assert products_are_right(program, *draw.integers(-6 * Q, 6 * Q + 1, (2, 10**6)))
    with pytest.raises(Failure, match="not right modulo") as refusal:
        prove(program, kernel, small=False, quick=True)
    inputs = refusal.value.inputs
    a, b = (np.array([inputs.get(("data", name, i), 1) for i in range(8)]) for name in "ab")
    assert not products_are_right(program, a, b)
