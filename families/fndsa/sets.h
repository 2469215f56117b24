/* The parameter sets, and where the parts of their keys and signatures lie. */
#ifndef PQM4_FNDSA_SETS_H
#define PQM4_FNDSA_SETS_H

#include <pqm4/provisional/fndsa.h>

#include "common/base/guard.h"
#include "families/fndsa/fndsa_contracts.h"

struct pqm4_fndsa_set {
    uint8_t logn;
    uint8_t falcon; /* round 3: bits go most significant first, and a key has h itself and no tr */
    uint8_t padded;
    uint8_t small_bits; /* of a coefficient of f or g */
    uint16_t public_key_bytes, secret_key_bytes, signature_bytes;
    uint16_t body_bytes; /* the most that the signer makes */
    uint32_t bound;      /* on the squared norm of a signature */
};

enum {
    FNDSA_NONCE_BYTES = 40,
    FNDSA_BODY_AT = 1 + FNDSA_NONCE_BYTES,
    FNDSA_TR_BYTES = 64,
    FNDSA_MOST_COEFFICIENT = 840, /* of a signature */
    FNDSA_MOST_KEY_NORM = 16822,  /* |f|^2 + |g|^2 <= 1.17^2 q */
    /* The first byte of each is this plus logn. */
    FNDSA_SECRET_KEY_TAG = 0x50,
    FNDSA_SIGNATURE_TAG = 0x30
};

static inline size_t fndsa_n(const pqm4_fndsa_set *set) {
    return (size_t)1 << set->logn;
}

/* Of f or of g, packed. */
static inline size_t fndsa_small_bytes(const pqm4_fndsa_set *set) {
    return fndsa_n(set) / 8 * set->small_bits;
}

static inline size_t fndsa_tr_at(const pqm4_fndsa_set *set) {
    return 1 + 2 * fndsa_small_bytes(set) + fndsa_n(set);
}

/* The bytes of a workspace that has so many units of n. */
static inline size_t fndsa_workspace_bytes(const pqm4_fndsa_set *set, size_t units) {
    return PQM4_ALIGNMENT + (units << set->logn);
}

/* What the seal of a prepared key says that it is. */
static inline uint32_t fndsa_kind(const pqm4_fndsa_set *set, int secret) {
    return 0x464E0000u + 0x8000u * (unsigned)secret + 2u * set->signature_bytes + set->falcon;
}

/* A prepared key has its seal first. */
static inline int fndsa_is_sealed(const pqm4_fndsa_set *set, int secret, const uint8_t *prepared,
                                  size_t prepared_len, size_t size) {
    return prepared && prepared_len >= size &&
           pqm4_is_sealed(prepared, prepared + PQM4_SEAL_BYTES, size - PQM4_SEAL_BYTES,
                          fndsa_kind(set, secret));
}

#endif
