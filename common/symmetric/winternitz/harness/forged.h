/*
 * What `pqm4 faults` runs for LMS or XMSS, with the names that harness/faults.h explains. Include
 * the family's harness/family.h first.
 */
#include "harness/print.h"

enum { PART_BYTES = 75 };

struct {
    uint32_t set, key_len, message_len, signature_len;
    uint8_t key[72], message[440], signature[10000];
} faults_case;

static const FAMILY(set) *const sets[] = {SETS};

#define FIELD(name) faults_case.name, faults_case.name##_len

__attribute__((noinline, used)) void faults_verdict(int status) {
    __asm__ volatile("" : : "r"(status) : "memory");
}

__attribute__((noinline, used)) void faults_entry_verify(void) {
    faults_verdict(
        FAMILY(verify)(sets[faults_case.set], FIELD(signature), FIELD(message), FIELD(key)));
}

/* An error ends the stream, so the last result tells of all. */
__attribute__((noinline, used)) void faults_entry_stream(void) {
    FAMILY(stream) stream;
    volatile int status;
    status = FAMILY(verify_init)(&stream, sets[faults_case.set], FIELD(signature), FIELD(key));
    for (size_t at = 0; at < faults_case.message_len; at += PART_BYTES) {
        const size_t left = faults_case.message_len - at;
        status = FAMILY(absorb)(&stream, faults_case.message + at,
                                left < PART_BYTES ? left : PART_BYTES);
    }
    (void)status;
    faults_verdict(FAMILY(verify_final)(&stream, FIELD(signature), FIELD(key)));
}

int main(void) {
    harness_begin(BOARD_CLOCK_FAST);
    /* The compiler is not to take the case for empty. */
    __asm__ volatile("" : : "r"(&faults_case) : "memory");
    faults_entry_verify();
    faults_entry_stream();
    harness_end();
}
