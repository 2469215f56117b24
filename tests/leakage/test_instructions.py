"""The lanes against Unicorn, which every run compares, here on all forms and on extreme values."""

import random

import pytest

from pqm4.function import objects
from pqm4.leakage import experiments

CONDITIONS = "eq ne cs cc mi pl vs vc hi ls ge lt gt le"
SHIFTS = ["", *(f", {s} #{n}" for s in ("lsl", "lsr", "asr", "ror") for n in (1, 13, 31))]
SHIFTS += [", lsr #32", ", asr #32", ", rrx"]
EXTREMES = [0, 1, 31, 32, 33, 0x100, 0x7FFF8000, 0x80008000, 1 << 31, (1 << 31) - 1, (1 << 32) - 1]

# A line has names, and then the operands that each is tried with. D, N, M and A are registers.
FORMS = """
ands eors adcs sbcs orrs bics muls mvns negs lsls lsrs asrs rors tst cmp cmn movs | D, M
mov add cmp | D, r12; r12, M
adds subs | D, N, M; D, N, #5; D, #200
lsls lsrs asrs | D, M, #1; D, M, #31
lsrs asrs | D, M, #32
movs cmp | D, #255
and ands bics orr orrs orns eor eors add.w adds.w adc adcs.w sbc sbcs.w subs.w rsb rsbs | D, N, M?
ands bics orns eors adds adcs sbcs subs rsbs | D, N, #0xab00ab; D, N, #0xab00ab00; D, N, #0x8f000000
tst teq cmp cmn mvns movs | D, M?; D, #0x3fc; D, #0x55555555
lsl lsr asr ror lsls.w lsrs.w asrs.w rors.w | D, N, M
addw subw | D, N, #4095; D, pc, #6; D, sp, #4
add | D, sp, #8; D, pc
movw movt | D, #0xfedc
bfi sbfx ubfx | D, N, #0, #32; D, N, #5, #9; D, N, #31, #1
bfc | D, #3, #20
ssat usat | D, #9, N
pkhbt | D, N, M; D, N, M, lsl #9
pkhtb | D, N, M, asr #16; D, N, M, asr #32
sxtb sxth uxtb uxth sxtb16 uxtb16 | D, M; D, M, ror #24
sxtab sxtah uxtab uxtah sxtab16 uxtab16 | D, N, M; D, N, M, ror #8
rev rev16 revsh rev.w rev16.w revsh.w rbit clz | D, M
sadd16 ssub16 uadd16 usub16 sadd8 ssub8 uadd8 usub8 sasx usax uhadd8 qsub16 qadd usad8 | D, N, M
mul sdiv udiv smulbb smulbt smultb smultt smulwb smulwt smuad smuadx smusd smusdx | D, N, M
smmul smmulr | D, N, M
mla mls smlabt smlatb smlawb smlawt smlad smladx smlsd smlsdx smmla smmlar smmls smmlsr | D, N, M, A
smull umull smlal umlal umaal smlalbb smlalbt smlaltb smlald smlaldx smlsld smlsldx | D, A, N, M
ldr ldrh ldrb str strh strb | D, [r7, #4]; D, [r7, #3]; D, [r7, #-5]!; D, [r7], #7; D, [r7, r6]
ldrsb ldrsh ldr str | D, [r7, r6]; D, [r7, r6, lsl #2]; D, [r7], #-4
ldr str | D, [sp, #4]
ldr ldr.w | D, =0x12345679
ldrd strd | D, A, [r7, #8]; D, A, [r7, #-8]!; D, A, [r7], #-16
ldm stm ldmdb stmdb | r7!, {r0, r2, r3}; r7, {r1, r12}
ldm | r7, {r0, r7}
vmov | s3, N; D, s3; s4, s3; s4, s5, N, M; D, A, s4, s5; d3, N, M; A, D, d2; s7, #1.5
vadd.f32 vmul.f32 vmla.f32 vdiv.f32 | s3, s4, s5
vldr vstr | s3, [r7, #-8]; d2, [r7, #8]
vldm vstm vldmdb vstmdb | r7!, {s2-s7}
"""
SEQUENCES = [
    "ldrex r0, [r7]; strex r1, r2, [r7]",
    "push {r0-r3}; sub sp, #8; add sp, #12; pop {r0-r2}",
    "vpush {s2-s5}; vpop {s4-s7}",
    "vmov s0, s1, r0, r1; vcmp.f32 s0, s1; vmrs APSR_nzcv, fpscr",
    "cbz r0, 1f; cbnz r1, 1f; adds r2, #1; 1: adr r0, 2f; b 2f; .balign 4; 2:",
    "and r0, #1; tbb [pc, r0]; .byte 1, 2; adds r2, #1",
    "and r0, #1; tbh [pc, r0, lsl #1]; .hword 2, 3; adds r2, #1",
    "bl 1f; b 2f; 1: mov pc, lr; 2: adr.w r0, 3f + 1; blx r0; b 4f; 3: bx lr; 4:",
    "itete mi; addmi r0, r1; ldrpl r1, [r7]; cmpmi r2, r3; strpl r3, [r7], #4",
]


def instructions():
    for line in FORMS.strip().splitlines():
        names, _, operands = line.partition(" | ")
        for name in names.split():
            for form in operands.split("; "):
                shifts = SHIFTS if "?" in form else [""]
                yield from (f"{name} {form.replace('?', shift)}" for shift in shifts)


def program():
    """A call of `observe` after each turns the flags into results, which are what is compared."""
    choose = random.Random(1)
    lines = ['#include "common/asm/asm.h"', "function forms", "push {r2-r8, lr}", "mov r8, r0"]
    for instruction in [*instructions(), *SEQUENCES] * 6:
        roles = dict(zip(map(ord, "DNMA"), choose.sample(["r0", "r1", "r2", "r3"], 4), strict=True))
        for k in range(4):
            value = choose.choice([choose.getrandbits(32), choose.choice(EXTREMES)])
            lines.append(f"mov32 r{k}, {value}")
        lines += ["bl prepare", instruction if ";" in instruction else instruction.translate(roles)]
        lines += ["bl observe", *["b 9f; .ltorg; 9:"] * ("=" in instruction)]
    lines += ["pop {r2-r8, pc}", "prepare: add r7, r8, #64; movs r6, #3; cmp r3, r2; bx lr"]
    lines += ["observe: mov r4, #0; mov r5, #-1; sel r4, r4, r5; ldr r5, [r8, #68]"]
    lines += [f"it {condition}; add{condition} r4, #1" for condition in CONDITIONS.split()]
    lines += ["ldrd r4, r5, [r8, #56]; ldr r4, [r8, #64]; ldrd r4, r5, [r8, #72]; bx lr"]
    return "\n".join([*lines, "end_function forms", ""])


EXPERIMENT = """
#include "harness/trace.h"
void forms(uint32_t *memory);
static void run(void) {
    static uint32_t memory[32];
    trace_secret(memory, sizeof memory);
    TRACE(forms, memory);
}
const experiment family_experiments[] = {{"forms", NULL, run}, {NULL, NULL, NULL}};
"""

# The lanes do not keep the sticky Q flag, and so cannot show it.
PLANTED = """
#include "common/asm/asm.h"
function forms
    ldr r1, [r0]
    mov r1, #0x80008000
    smuad r1, r1, r1
    mrs r1, apsr
    bx lr
end_function forms
"""


def assess(board, assessor, directory, assembly):
    files = [directory / "experiment.c", directory / "with space.S"]
    files[0].write_text(EXPERIMENT)
    files[1].write_text(assembly)
    with objects.temporary(board.build) as own:
        image = experiments.image_of_files(own, files)
        return assessor(image)("forms", "-n128", "--control")


@pytest.mark.long
def test_all_forms_agree(open_platform, assessor, tmp_path):
    assert len([*instructions()]) > 600
    passed, report = assess(open_platform("virtual"), assessor, tmp_path, program())
    assert passed, report


@pytest.mark.long
def test_a_disagreement_is_refused(open_platform, assessor, tmp_path):
    passed, report = assess(open_platform("virtual"), assessor, tmp_path, PLANTED)
    assert not passed and "disagree on the instruction at" in report and "in forms" in report
