/*
 * The verifier makes w = A z - c t1 2^d row by row, and hashes each row's high bits at once.
 *
 * Roomy: NTT(z), NTT(c), the sum and an entry of the matrix are at hand in 32 bits. Tight: the sum
 * is narrow, entries are used a block at a time, and what room is left caches some of NTT(z).
 */
#ifndef PQM4_MLDSA_VERIFIER_H
#define PQM4_MLDSA_VERIFIER_H

#include "common/base/verdict.h"
#include "families/mldsa/message.h"

/*
 * The start of a workspace. Roomy, it goes on with NTT(z), NTT(c) and an entry; tight, with the
 * narrow sum and the cache.
 */
typedef struct {
    pqm4_sponge hash;
    uint64_t state[PQM4_KECCAK_LANES];
    union {
        struct {
            pqm4_frame frame;
            size_t due; /* from another source: its context's and body's lengths, plus the key */
            uint8_t digest[MLDSA_HASH_BYTES];
        } start; /* until mu is absorbed */
        int32_t poly[MLDSA_N];
    } first;
} mldsa_verify_work;

/* A prepared public key is tr, the matrix, NTT(-t1) and a seal. */
static inline size_t mldsa_prepared_public_bytes(const pqm4_mldsa_set *set) {
    return MLDSA_HASH_BYTES + PQM4_SEAL_BYTES + (mldsa_entries(set) + set->rows) * MLDSA_POLY_BYTES;
}

/*
 * What is verified. It stays in memory, and each row reads it anew. So a skipped instruction that
 * leaves a stale pointer spoils one row, which is of no use to a forger, and not all of them.
 */
typedef struct {
    mldsa_verify_work *work;
    const pqm4_mldsa_set *set;
    const uint8_t *signature, *key;
    size_t workspace_len;
    /*
     * From 0, this counts the polynomials of z and the rows, since a loop's own counter may start
     * stale. Then it is the first vote, which a claim that a forger has planted cannot cast.
     */
    pqm4_verdict vote;
} mldsa_claim;

/* The functions below return an error or the second vote. This makes a verdict of either. */
static inline pqm4_verdict mldsa_verdict(pqm4_verdict result, const mldsa_claim *claim) {
    return result + claim->vote;
}

enum { MLDSA_TIGHT_BYTES = MLDSA_ALIGNMENT_BYTES + sizeof(mldsa_verify_work) + MLDSA_NARROW_BYTES };

/* For a signature whose hints are well formed, once mu is in the hash. */
pqm4_verdict pqm4_mldsa_recover_roomy(mldsa_claim *claim);
pqm4_verdict pqm4_mldsa_recover_prepared(mldsa_claim *claim);
pqm4_verdict pqm4_mldsa_recover_tight(mldsa_claim *claim);

/* For the NIST API: pqm4_mldsa_verify with no context, short of its conclusion. `due` is set. */
pqm4_verdict pqm4_mldsa_judge(mldsa_claim *claim, const uint8_t *message, size_t message_len,
                              void *workspace);

#endif
