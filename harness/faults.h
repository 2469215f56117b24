/*
 * What `pqm4 faults` runs. The virtual board fills faults_case when one of these functions begins,
 * and skips instructions in all that it calls, but not in the function itself:
 *
 *     faults_entry_<name>    verifies the case by one way into the API
 *     faults_probe_<name>    the same, for a way that takes no signature of the NIST API as good
 *
 * Each is FAULTS_ATTEMPT, and ends with faults_verdict(status). Include api.h first.
 */
#ifndef PQM4_HARNESS_FAULTS_H
#define PQM4_HARNESS_FAULTS_H

#include <stddef.h>
#include <stdint.h>

#define FAULTS_ATTEMPT(name)                                                                       \
    void name(void);                                                                               \
    __attribute__((noinline, used)) void name(void)

/* A message may hold a public key. A stream takes it in parts of FAULTS_PART_BYTES. */
enum { FAULTS_MESSAGE_BYTES = 2600, FAULTS_PART_BYTES = 75 };

extern struct faults_case {
    uint32_t signed_len;
    unsigned char pk[(CRYPTO_PUBLICKEYBYTES + 3) / 4 * 4];
    unsigned char sm[CRYPTO_BYTES + FAULTS_MESSAGE_BYTES];
} faults_case;

void faults_verdict(int status);

/* A family's harness/faults.c may define this, to call each of its own attempts. */
void faults_family(void) __attribute__((weak));

/* The message of a case whose signature has a fixed size and comes first. */
#define FAULTS_MESSAGE (faults_case.sm + CRYPTO_BYTES)
#define FAULTS_MESSAGE_LEN                                                                         \
    (faults_case.signed_len < CRYPTO_BYTES ? 0 : faults_case.signed_len - CRYPTO_BYTES)
#define FAULTS_SIGNATURE_LEN (faults_case.signed_len - FAULTS_MESSAGE_LEN)

/* A stream remembers its errors, so only its last call's status counts. */
#define FAULTS_IGNORE(call) ((void)((call) + 1))
#define FAULTS_ABSORB(absorb, stream, data, len, part)                                             \
    for (size_t at = 0; at < (len); at += (part)) {                                                \
        FAULTS_IGNORE(absorb(stream, (data) + at, (len) - at < (part) ? (len) - at : (part)));     \
    }

#endif
