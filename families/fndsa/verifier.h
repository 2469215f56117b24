/* Verification, below the checks of its arguments. */
#ifndef PQM4_FNDSA_VERIFIER_H
#define PQM4_FNDSA_VERIFIER_H

#include "common/base/verdict.h"
#include "families/fndsa/message.h"

enum { FNDSA_VERIFY_UNITS = 4 };

/* A prepared public key is its seal, tr, and the transform of h. */
enum { FNDSA_PREPARED_H_AT = PQM4_SEAL_BYTES + FNDSA_TR_BYTES };

static inline size_t fndsa_prepared_public_bytes(const pqm4_fndsa_set *set) {
    return FNDSA_PREPARED_H_AT + 2 * fndsa_n(set);
}

typedef struct {
    const pqm4_fndsa_set *set;
    const uint8_t *key, *nonce, *body;
    size_t body_len;
    /* From another source: the bytes of context and message yet to be hashed, plus the key. */
    size_t due;
    pqm4_verdict vote; /* 0, and then the first: a claim that a forger has planted cannot cast it */
    int prepared;
    fndsa_message message;
} fndsa_claim;

/* The verdicts on a length and a first byte. */

/* This also refuses a key that starts and then ends in zeros, as a write that stopped leaves it. */
int pqm4_fndsa_public_key_status(const pqm4_fndsa_set *set, const uint8_t *key, size_t len);

static inline int fndsa_signature_status(const pqm4_fndsa_set *set, const uint8_t *signature,
                                         size_t len) {
    const size_t least = set->padded ? set->signature_bytes : FNDSA_BODY_AT;
    return !signature ? PQM4_ERR_ARGUMENT
           : len < least || len > set->signature_bytes ||
                   signature[0] != FNDSA_SIGNATURE_TAG + set->logn
               ? PQM4_ERR_MALFORMED
               : PQM4_OK;
}

/*
 * Returns an error or the second vote, to which the caller adds the claim's. The body is no longer
 * than a signature of the set allows.
 */
pqm4_verdict pqm4_fndsa_judge(fndsa_claim *claim, void *workspace);

/* The same after the checks. `status` is the verdict on the set and the claim's message. */
pqm4_verdict pqm4_fndsa_admit_and_judge(int status, fndsa_claim *claim, const uint8_t *signature,
                                        size_t signature_len, size_t key_len, void *workspace,
                                        size_t workspace_len);

#endif
