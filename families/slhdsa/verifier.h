/* Verification, short of its conclusion. */
#ifndef PQM4_SLHDSA_VERIFIER_H
#define PQM4_SLHDSA_VERIFIER_H

#include "common/base/verdict.h"
#include "families/slhdsa/route.h"

/*
 * message is null if it could not be framed. due is the sum of its parts' lengths and the key's
 * address, from another source.
 */
pqm4_verdict pqm4_slh_judge(const pqm4_slhdsa_set *set, const uint8_t *signature,
                            size_t signature_len, const pqm4_frame *message, size_t due,
                            const uint8_t *public_key, size_t public_key_len);

/* The sum of the lengths, for a message that is not pre-hashed. */
static inline size_t slh_due(size_t context_len, size_t message_len) {
    return sizeof((pqm4_frame *)0)->head + context_len + message_len;
}

#endif
