"""pqm4 safety: every planted fault is caught and located, and our own code comes out clean."""

import pytest

from pqm4.locations import CHECKOUT
from pqm4.safety.findings import PUBLISHED, watch

pytestmark = pytest.mark.long

TIMING = """
static volatile unsigned char sink, table[256];
__attribute__((noinline)) static void by_branch(unsigned char x) { if (x & 1) sink = 1; }
__attribute__((noinline)) static void by_address(unsigned char x) { sink = table[x]; }
__attribute__((noinline)) static void compress(unsigned char x) { sink = (x * 2048 + 1664) / 3329; }
"""
KERNELS = """
    .syntax unified
    .thumb
.macro kernel name
    .global \\name
    .type \\name, %function
\\name:
.endm
kernel clobbers_r8; push {r4, lr}; add r8, #1; pop {r4, pc}
kernel clobbers_s16; vmov s16, lr; bx lr
kernel misaligns; push {lr}; bl helper; pop {pc}
kernel trusts_r12; push {r4, lr}; mov r12, #1; bl helper; add r0, r12; pop {r4, pc}
kernel uses_red_zone; str r4, [sp, #-4]; bx lr
kernel behaves; push {r3-r5, lr}; vpush {d8}; vmov s16, lr; mov r4, #1; bl helper; vpop {d8}
    pop {r3-r5, pc}
kernel parks_secret; ldr r1, [r0]; vmov s5, r1; movs r1, #0; bx lr
"""


def test_timing_leaks_are_found_with_function_and_line(pqm4, toy):
    """The division is KyberSlash: a constant divisor, which -Os leaves to udiv."""
    leaky = toy(
        top=TIMING, keypair="by_branch(sk[0]);", enc="by_address(ss[0]);", dec="compress(ss[0]);"
    )
    printed = pqm4("safety", leaky, "--only", "constant-time", "--opt", "s", status=1)
    lines = (leaky / "kem.c").read_text().splitlines()
    for what, function, caller in [
        ("a branch", "by_branch", "crypto_kem_keypair"),
        ("an address", "by_address", "crypto_kem_enc"),
        ("a division", "compress", "crypto_kem_dec"),
    ]:
        number = next(n for n, line in enumerate(lines, 1) if f"void {function}" in line)
        [found] = [line for line in printed.splitlines() if what in line and function in line]
        assert f"kem.c:{number})" in found and caller in found
    assert "a division" not in pqm4("safety", leaky, "--only", "constant-time", status=1)


@pytest.mark.parametrize(
    ("core", "found"),
    [
        ("m3", "a long multiplication depends on a secret: wide"),
        ("m0", "a branch depends on a secret"),
        ("m23", "a branch depends on a secret"),
        ("m4", ""),
    ],
)
def test_a_wide_product_is_found_where_its_time_varies(pqm4, toy, core, found):
    wide = """
    static volatile unsigned long long sink;
    __attribute__((noinline)) static void wide(unsigned x) {
        sink = (unsigned long long)(x * 0x9E3779B9u) * 0x85EBCA6Bu * x;
    }"""
    check = ["safety", toy(top=wide, dec="wide(sk[0]);"), "--only", "constant-time"]
    options = ["--opt", "s", "--make", f"CPU=cortex-{core}"]
    assert found in pqm4(*check, *options, status=int(bool(found)))


def test_what_is_public_on_purpose_can_be_listed(pqm4, toy):
    leaky = toy(top=TIMING, keypair="by_branch(pk[0]);", dec="by_address(sk[0]);")
    check = ["safety", leaky, "--only", "constant-time"]
    listed = leaky / "declassify.txt"
    listed.write_bytes(b"\xef\xbb\xbf# Public\r\n\r\nby_br*:  the public key\r\n")
    printed = pqm4(*check, status=1)
    assert "by_address" in printed and "by_branch" not in printed
    listed.write_text("by_branch the public key\nkem.c:6 for this test\n", encoding="utf-16")
    assert "accepted, since for this test" in pqm4(*check, "--verbose")
    listed.write_text("by_branch\n")
    assert "line 1: give the reason" in pqm4(*check, status=1)
    assert "cannot read" in pqm4(*check, "--declassify", "absent.txt", status=2)


def test_faults_of_the_calling_convention_are_found(pqm4, toy):
    names = ["clobbers_r8", "clobbers_s16", "misaligns", "trusts_r12", "uses_red_zone", "behaves"]
    declared = "".join(f"void {name}(void);" for name in names) + "void helper(void) {}"
    calls = "".join(f"{name}();" for name in names)
    faulty = toy(top=declared, keypair=calls + '__asm__ volatile("" ::: "r8", "s16");')
    (faulty / "kernels.S").write_text(KERNELS)
    printed = pqm4("safety", faulty, "--only", "calls", status=1)
    for claim in [
        "5 found",
        "clobbers_r8 does not restore r8",
        "clobbers_s16 does not restore s16",
        "sp is not a multiple of 8 at a call of helper: misaligns",
        "r12 is read after a call of helper, which may change it: trusts_r12",
        "memory below sp is used: uses_red_zone",
    ]:
        assert claim in printed


def test_secrets_left_behind_are_found(pqm4, toy):
    top = """
        void helper(void) {} void parks_secret(const unsigned char *);
        static volatile unsigned char workspace[4];
        __attribute__((noinline)) static void on_stack(int x) {
            volatile int a[8]; a[0] = x; (void)a[0];
        }
        __attribute__((noinline)) static void in_workspace(unsigned char x) { workspace[3] = x; }
    """
    untidy = toy(top=top, dec="on_stack(sk[0]); in_workspace(sk[1]); parks_secret(sk);")
    (untidy / "kernels.S").write_text(KERNELS)
    printed = pqm4("safety", untidy, "--only", "residue", status=1)
    assert "a secret stays in memory: on_stack" in printed
    assert "a secret stays in memory: in_workspace" in printed
    assert "a secret stays in s5: parks_secret" in printed


def test_no_other_platform_can_pass_for_a_check(pqm4):
    assert "need the virtual board" in pqm4("safety", "ml-kem-512", "-p", "host", status=2)


def test_ml_kem_is_clean(pqm4):
    printed = pqm4("safety", "ml-kem-512", "--verbose")
    assert "4 passed" in printed and "keypair_step (families/mlkem/kem.c" in printed


PROGRAMS = sorted(str(path.relative_to(CHECKOUT)) for path in CHECKOUT.glob("tests/*/safety.c"))
OTHER_BUILDS = [
    {"OPT": "0"},
    {"OPT": "s"},
    {"COMPILER": "clang"},
    {"COMPILER": "clang", "OPT": "s"},
]


@pytest.mark.parametrize("make", [{}, *OTHER_BUILDS], ids=str)
@pytest.mark.parametrize("source", PROGRAMS)
def test_primitives_are_clean_but_for_the_leaky_aes(open_platform, source, make):
    board = open_platform("virtual", **make)
    found = watch(board, board.program(source, "m4"))
    faults = [finding for finding in found if finding.check != PUBLISHED]
    assert len(faults) < len(found)
    leaky = [f for f in faults if any("leaky" in f"{p.function} {p.file}" for p in f.places)]
    assert [str(fault) for fault in faults if fault not in leaky] == []
    assert bool(leaky) == (source == "tests/aes/safety.c")


GENERATOR = """
static unsigned char state[16], seeded;
volatile unsigned char table[256];
static void draw(unsigned char *out, int from_rng) {
    if (from_rng && !seeded++) randombytes(state, 16);
    for (int i = 0; i < 16; i++) out[i] = state[i] += 7;
}
"""
AGAIN = "draw(ss, 0); for (int i = 0; i < 16; i++) ct[i] = ss[i] ^ pk[i];"


@pytest.mark.parametrize(
    "code, message",
    [
        ({"keypair": "draw(state, 1);", "enc": "(void)table[state[0]];"}, "an address"),
        ({"enc": AGAIN}, "no secret reached an output of the second"),
    ],
)
def test_a_scheme_with_its_own_generator(pqm4, toy, code, message):
    assert message in pqm4(
        "safety", toy(top=GENERATOR, **code), "--only", "constant-time", status=1
    )


def test_foreign_code_may_declassify_but_not_by_a_bullet(pqm4, toy, tmp_path):
    top = '#include "crypto_declassify.h"\nvolatile unsigned char table[256];'
    marked = toy(top=top, dec="crypto_declassify(ss, 1); (void)table[ss[0]];")
    pqm4("safety", marked, "--only", "constant-time")
    (tmp_path / "list").write_text("* sample  it is public")
    assert "no bullet" in pqm4("safety", marked, "--declassify", "list", status=2)
