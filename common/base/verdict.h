/*
 * A verifier's result, such that no single skipped instruction makes it PQM4_OK. README.md has the
 * reasoning, and `pqm4 faults` checks what the compiler has made of it.
 *
 * Zero is what registers hold by chance, so inside a verifier it does not mean success. There a
 * verdict is a PQM4_ERR_ code, or the sum of two votes from checks that are made apart. Only the
 * public function turns it into a status, as the last thing that it does:
 *
 *     static PQM4_NOINLINE pqm4_verdict judge(...) {
 *         if (status != PQM4_OK) return status;
 *         ...
 *         return pqm4_match(computed, expected, len) + pqm4_doubt(steps_done ^ steps_due);
 *     }
 *     int pqm4_family_verify(...) { return pqm4_conclude(judge(...)); }
 */
#ifndef PQM4_VERDICT_H
#define PQM4_VERDICT_H

#include "common/base/base.h"

typedef int32_t pqm4_verdict;

/* Both fit a Thumb-2 instruction, so neither has to wait in a register. */
#define PQM4_VOTE INT32_C(0x2D2D2D2D)
#define PQM4_ACCEPTED INT32_C(0x5A5A5A5A)

/*
 * PQM4_VOTE if the objection is zero, else 1. No verdict is 0: a function whose push is skipped
 * returns straight to its caller's caller.
 */
static PQM4_INLINE pqm4_verdict pqm4_vote(uint32_t objection) {
    return (pqm4_verdict)pqm4_opaque(objection ? 1 : PQM4_VOTE);
}

/* Added to a verdict, spoils it unless the objection is zero. For counters of the work done. */
static PQM4_INLINE pqm4_verdict pqm4_doubt(uint32_t objection) {
    return objection != 0;
}

/* A vote that the strings are equal. They are two, and len is at least 16. */
pqm4_verdict pqm4_vote_equal(const uint8_t *a, const uint8_t *b, size_t len);

/* PQM4_ACCEPTED if they are. */
static PQM4_INLINE pqm4_verdict pqm4_match(const uint8_t *a, const uint8_t *b, size_t len) {
    const pqm4_verdict first = pqm4_vote_equal(a, b, len);
    return first + pqm4_vote_equal(b, a, len);
}

/* Returns x. The optimiser knows nothing of it, nor that two such calls give the same. */
static PQM4_INLINE uint32_t pqm4_afresh(uint32_t x) {
#if defined(__GNUC__)
    __asm__ volatile("" : "+r"(x) : : "memory");
    return x;
#else
    return pqm4_opaque(x);
#endif
}

/* An argument, loaded anew. A count of work is compared with this, as the first load may be
 * skipped. */
#define PQM4_REREAD(type, argument) (*(const volatile type *)pqm4_retype(&(argument)))

/* The same for a key's address. A skip can leave the forger's message in the place of the key. */
#define PQM4_REREAD_ADDRESS(argument) ((size_t)PQM4_REREAD(uintptr_t, argument))

/*
 * PQM4_OK for PQM4_ACCEPTED, a code from -8 to -1 for itself, and PQM4_ERR_REJECTED for anything
 * else, zero included. The assembly works in the result's register, and has no zero to put there.
 */
static PQM4_INLINE int pqm4_conclude(pqm4_verdict verdict) {
#if defined(__GNUC__) && defined(__thumb2__)
    register pqm4_verdict status __asm__("r0") = verdict;
    __asm__ volatile("cmn %0, #8\n\t"
                     "it cs\n\t"
                     "orrcs %0, %0, #0x80000000\n\t"
                     "bcs 1f\n\t"
                     "eors %0, %0, %1\n\t"
                     "beq 1f\n\t"
                     "mvn %0, %2\n"
                     "1:"
                     : "+r"(status)
                     : "n"(PQM4_ACCEPTED), "n"(~PQM4_ERR_REJECTED)
                     : "cc", "memory");
    return (int)status;
#else
    uint32_t status = (uint32_t)verdict;
    if (status < 0u - 8) {
        status = pqm4_afresh(status ^ PQM4_ACCEPTED);
        status = pqm4_afresh(status) ? (uint32_t)PQM4_ERR_REJECTED : status;
    }
    return (int)(int32_t)pqm4_afresh(status);
#endif
}

#endif
