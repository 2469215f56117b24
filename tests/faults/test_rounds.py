"""No skipped instruction takes rounds out of a hash, or makes its result a repeated pattern.

A forger could invert the one and foresee the other. `pqm4 faults` has no forgery for the first, and
meets the second only by chance. Every round, and every word of a schedule, rotates, so those are
counted. A crash or a hang counts as a refusal.
"""

import functools
import random
import re
from collections import Counter
from itertools import pairwise

import pytest
import unicorn
from unicorn import arm_const

from pqm4.prover.program import Program

pytestmark = pytest.mark.long

RAM, RAM_BYTES, RETURN = 0x2000_0000, 0x8000, 0x2000_7FF0
A, B, C, D = (RAM + 0x1000 * i for i in range(1, 5))
ARITHMETIC = re.compile(r"(eor|and|bic|orr|orn|umaal|umlal|adc|rev|ror|lsl|lsr)(\.w)?")
ROTATION = re.compile(r"\b(ror|lsl|lsr)")
LEAST = {"sha": 0.86, "keccak": 0.49}
"""Of a whole run's rotations: SHA-2 less 16 rounds or words of its schedule; half of Keccak."""

SHA2, KECCAK = "common/symmetric/sha2/sha2", "common/symmetric/keccak/keccak"
LMS, XMSS, SLHDSA = "families/lms/lms", "families/xmss/xmss", "families/slhdsa/slhdsa"
LMS_START = ("lms_sha256_start", C, D, B)
# The contracts, and the calls. The last is the one under test.
BOTH = [
    (SHA2, ("sha256_compress", A, B, 1)),
    (SHA2, ("sha256_compress_checked", A, B, 1, B)),
    (SHA2, ("sha512_compress", A, B, 1)),
    (KECCAK, ("keccak_permute", A)),
]
QUICK = [
    (KECCAK, ("keccak_permute_head", A)),
    (LMS, LMS_START, ("lms_sha256_compress", A, B, C)),
    *((LMS, LMS_START, (f"lms_sha256_steps{n}", A, B, C, D, 1)) for n in (24, 32)),
    *((XMSS, ("xmss_sha256_compress", A, B, C, first)) for first in (0, 1, 6, 8, 12)),
    *((SLHDSA, (f"slh_sha2_chain{n}", A, B, C, 1)) for n in (16, 24, 32)),
    *((SLHDSA, (f"slh_shake_chain{n}", A, B, C, 1)) for n in (16, 32)),
]
CASES = [("m4", *case) for case in BOTH + QUICK] + [("m4small", *case) for case in BOTH]


class Core:
    def __init__(self, program, seed):
        self.program = program
        self.uc = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
        self.uc.mem_map(RAM, RAM_BYTES)
        self.uc.mem_map(min(start for start, _ in program.sections) & ~0xFFFFF, 1 << 20, 5)
        for start, data in program.sections:
            self.uc.mem_write(start, data)
        self.uc.mem_write(RAM, random.Random(seed).randbytes(RAM_BYTES))
        self.uc.hook_add(unicorn.UC_HOOK_BLOCK, lambda _, *block: self.blocks.append(block[:2]))
        self.blocks = []
        self.decode = functools.cache(self._decode)

    def _decode(self, address, size):
        return [one for at in range(address, address + size, 2) if (one := self.at(at))]

    def at(self, address):
        return self.program.instructions.get(address)

    def enter(self, name, *arguments):
        top = RAM + RAM_BYTES - 0x100
        for register, value in enumerate(arguments[:4], arm_const.UC_ARM_REG_R0):
            self.uc.reg_write(register, value)
        self.uc.mem_write(top, b"".join(each.to_bytes(4, "little") for each in arguments[4:]))
        self.uc.reg_write(arm_const.UC_ARM_REG_SP, top)
        self.uc.reg_write(arm_const.UC_ARM_REG_LR, RETURN | 1)
        return self.program.functions[f"pqm4_{name}"]

    def run(self, start, count=100_000):
        """Whether it has returned."""
        self.blocks = []
        try:
            self.uc.emu_start(start | 1, RETURN, count=count)
        except unicorn.UcError:
            return False
        return self.uc.reg_read(arm_const.UC_ARM_REG_PC) == RETURN

    def executed(self):
        return [one for block in self.blocks for one in self.decode(*block)]

    def result_repeats(self):
        return self.uc.mem_read(A, 8) == self.uc.mem_read(A + 8, 8)

    def save(self):
        return self.uc.context_save(), bytes(self.uc.mem_read(RAM, RAM_BYTES))

    def restore(self, saved):
        self.uc.context_restore(saved[0])
        self.uc.mem_write(RAM, saved[1])


def rotations(instructions):
    return sum(n for one, n in Counter(instructions).items() if ROTATION.search(str(one)))


def weakening_skips(program, *calls, seed=0):
    """Skips the first two and the last execution of all that may steer."""
    core = Core(program, seed)
    for call in calls:
        start = core.enter(*call)
        entered = core.save()
        assert core.run(start)
    path = core.executed()
    whole = rotations(path)
    assert whole > 300
    least = whole * LEAST["keccak" if re.search("keccak|shake", calls[-1][0]) else "sha"]
    times = {}
    for time, one in enumerate(path):
        if not (one.condition or ARITHMETIC.fullmatch(one.mnemonic)):
            times.setdefault(one, []).append(time)
    found = set()
    for one, when in times.items():
        for time in {*when[:2], when[-1]}:
            core.restore(entered)
            if time:
                core.run(start, time)
            returned = core.run(one.address + one.size, 2 * len(path))
            if returned and (
                core.result_repeats() or rotations(path[:time] + core.executed()) < least
            ):
                found.add(program.describe(one.address))
    return sorted(found)


@pytest.fixture
def program(open_platform):
    def link(contracts, backend):
        board = open_platform("virtual")
        return Program(board.program(f"{contracts}_contracts.c", backend).elf, board.build.binutil)

    return link


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}-{case[-1][0]}")
def test_no_skip_takes_rounds_out(program, case):
    backend, contracts, *calls = case
    assert weakening_skips(program(contracts, backend), *calls) == []


def test_keccak_finds_its_table_whatever_the_register_held(program):
    """Without its lower half, the address is hashed data, and mostly that of blank flash."""
    linked = program(KECCAK, "m4small")
    for seed in range(1, 5):
        assert weakening_skips(linked, ("keccak_permute", A), seed=seed) == []


def test_a_loop_with_one_exit_is_caught(program):
    linked = program(SHA2, "m4")
    start = linked.functions["pqm4_sha256_compress"]
    code = [one for at, one in linked.instructions.items() if at >= start]
    second = next(b for a, b in pairwise(code) if str(a) == str(b))
    linked.sections.append((second.address, b"\x00\xbf" * (second.size // 2)))
    assert weakening_skips(linked, ("sha256_compress", A, B, 1))
