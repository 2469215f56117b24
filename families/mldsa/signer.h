/*
 * One signer with three ways to use its workspace.
 *
 * Roomy: the whole matrix, all of NTT(y) and all of w are at hand in 32 bits, and w is made row by
 * row. Tight: w is summed column by column in narrow form, and what room is left caches entries of
 * the matrix. Either way y waits, packed, in the signature, where z replaces it. A tight signer
 * that can cache little looks ahead instead: see ahead.c. A size-first build is always tight, and
 * neither caches nor looks ahead.
 */
#ifndef PQM4_MLDSA_SIGNER_H
#define PQM4_MLDSA_SIGNER_H

#include "common/base/bitpack_wide.h"
#include "families/mldsa/message.h"

/* The start of a workspace. */
typedef struct {
    union {
        pqm4_frame frame; /* until mu is known */
        int32_t poly[MLDSA_N];
    } first;
    pqm4_sponge sponge;
    uint8_t mu[MLDSA_HASH_BYTES], seed[MLDSA_HASH_BYTES];
} mldsa_sign_work;

/*
 * Roomy, the workspace goes on with w and NTT(y), whose first polynomial becomes the last of w;
 * then come the bundles and the matrix, unless the key is prepared. Tight, it is w and the cache.
 */
typedef struct {
    const pqm4_mldsa_set *set;
    uint8_t *signature;
    const uint8_t *key; /* encoded or prepared: both start with rho || K || tr */
    mldsa_sign_work *work;
    const uint8_t *matrix;  /* null if it is sampled in every attempt */
    const uint8_t *bundles; /* the first `cached` ones, if roomy */
    uint16_t nonce;         /* kappa */
    uint8_t cached;         /* bundles if roomy, masks if it looks ahead, and else entries */
    uint8_t prepared, ahead;
} mldsa_signer;

static inline int mldsa_is_roomy(const mldsa_signer *s) {
    return !PQM4_SMALL && s->matrix;
}

static inline int mldsa_looks_ahead(const mldsa_signer *s) {
    return !PQM4_SMALL && s->ahead;
}

static inline uint8_t *mldsa_rows(const mldsa_signer *s) {
    return (uint8_t *)(s->work + 1);
}

/* Roomy only. Row i of w is polynomial i, and NTT(y) starts at polynomial k - 1. */
static inline int32_t *mldsa_poly(const mldsa_signer *s, size_t index) {
    return (int32_t *)(s->work + 1) + index * MLDSA_N;
}

/* Tight only. A polynomial's room in the place of the last two of y, which are sampled again. */
enum { MLDSA_BORROWED_MASKS = 2 };

static inline int32_t *mldsa_borrowed(const mldsa_signer *s) {
    return pqm4_workspace(s->signature +
                          mldsa_z_at(s->set, s->set->columns - MLDSA_BORROWED_MASKS));
}

/* Looking ahead, the signature has room for a narrow factor: NTT(y) or NTT(c). */
static inline uint8_t *mldsa_narrow_factor(const mldsa_signer *s) {
    return s->signature + mldsa_z_at(s->set, 0);
}

/* After it come half the rows of the next w, and from here on is room for masks. */
static inline size_t mldsa_ahead_end(const pqm4_mldsa_set *set) {
    return mldsa_z_at(set, 0) + (1 + set->rows / 2u) * (size_t)MLDSA_NARROW_BYTES;
}

/*
 * A prepared secret key is rho || K || tr, the matrix, all bundles, NTT(t0) and a seal. In a
 * size-first build it is the whole key, the matrix, zeros and a seal of another kind.
 */
static inline size_t mldsa_prepared_matrix_at(const pqm4_mldsa_set *set) {
    return PQM4_SMALL ? set->secret_key_bytes : MLDSA_SECRETS_AT;
}

static inline size_t mldsa_bundle_count(const pqm4_mldsa_set *set) {
    return ((size_t)set->rows + set->columns + set->digits - 1) / set->digits;
}

static inline size_t mldsa_prepared_secret_bytes(const pqm4_mldsa_set *set) {
    return MLDSA_SECRETS_AT + PQM4_SEAL_BYTES +
           (mldsa_entries(set) + mldsa_bundle_count(set) + set->rows) * MLDSA_POLY_BYTES;
}

/* Leaves A y, transformed, in the rows of a signer that looks ahead. */
void pqm4_mldsa_multiply_ahead(const mldsa_signer *s);

/* Samples y, computes w = A y, and writes c~ into the signature. */
void pqm4_mldsa_commit(const mldsa_signer *s);

/* Writes z and the hints and returns 1, or returns 0 if the attempt is rejected. */
int pqm4_mldsa_respond(const mldsa_signer *s);

static inline void mldsa_unpack_secret(int32_t out[MLDSA_N], const uint8_t *packed,
                                       const pqm4_mldsa_set *set) {
    const int32_t eta = set->secret_bits == 3 ? 2 : 4;
    pqm4_bitpack_unpack_wide(out, packed, MLDSA_N, set->secret_bits, -1, eta + 1);
}

/* Whether all coefficients of s1 and s2 are in range. */
int pqm4_mldsa_secrets_are_valid(const pqm4_mldsa_set *set, const uint8_t *secret_key);

/* The transformed bundle that starts with secret `first` of s2[0], ..., -s1[0], ... */
void pqm4_mldsa_bundle(int32_t out[MLDSA_N], const pqm4_mldsa_set *set, const uint8_t *secret_key,
                       size_t first);

/* The same from its packed secrets. A place that it does not have must be readable all the same. */
enum { MLDSA_MOST_DIGITS = 3 };

void pqm4_mldsa_bundle_packed(int32_t out[MLDSA_N], const pqm4_mldsa_set *set,
                              const uint8_t *const packed[MLDSA_MOST_DIGITS], size_t first);

static inline int mldsa_bundle_has(const pqm4_mldsa_set *set, size_t first, size_t place) {
    return place < set->digits && first + place < (size_t)set->rows + set->columns;
}

/* Where a secret of that order stands in the key's, which has s1 first. */
static inline unsigned mldsa_secret_number(const pqm4_mldsa_set *set, size_t index) {
    return (unsigned)(index < set->rows ? set->columns + index : index - set->rows);
}

#endif
