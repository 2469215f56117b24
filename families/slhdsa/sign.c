/* Key generation and signing (FIPS 205, sections 9 and 10): arguments, randomness and wiping. */
#include "families/slhdsa/trees.h"

/* What a caller of any set owns. */
enum {
    LEAST_N = PQM4_SLHDSA_SHA2_128S_PUBLIC_KEY_BYTES / 2,
    LEAST_SIGNATURE_BYTES = PQM4_SLHDSA_SHA2_128S_SIGNATURE_BYTES
};

static PQM4_NOINLINE int admit_keypair(uint8_t *public_key, uint8_t *secret_key,
                                       const pqm4_slhdsa_set *set, int status) {
    if (!public_key || !secret_key || !set) {
        status = PQM4_ERR_ARGUMENT;
    }
    const size_t n = status ? LEAST_N : set->n;
    const pqm4_buffer buffers[] = {{public_key, 2 * n}, {secret_key, 4 * n}};
    return pqm4_admit(status, "oo", buffers);
}

int pqm4_slhdsa_keypair(uint8_t *public_key, uint8_t *secret_key, const pqm4_slhdsa_set *set,
                        pqm4_random_fn random, void *random_context) {
    const int status =
        admit_keypair(public_key, secret_key, set, random ? PQM4_OK : PQM4_ERR_ARGUMENT);
    if (status != PQM4_OK) {
        return status;
    }
    const size_t n = set->n;
    if (random(random_context, secret_key, 3 * n) != 0) {
        pqm4_wipe(public_key, 2 * n);
        return pqm4_fail(PQM4_ERR_RNG, secret_key, 4 * n);
    }
    pqm4_slh_root(secret_key + 3 * n, secret_key, set);
    pqm4_wipe_stack(PQM4_DEPTH(slhdsa_keypair, pqm4_slh_buffer_bytes));
    PQM4_DECLASSIFY(secret_key + 2 * n, 2 * n, "the public key");
    memcpy(public_key, secret_key + 2 * n, 2 * n);
    return PQM4_OK;
}

/* Counts the seed as an input, so that an output which holds it is not zeroed. */
static PQM4_NOINLINE int refuse_seeded(uint8_t *public_key, uint8_t *secret_key,
                                       const pqm4_slhdsa_set *set, const uint8_t *seed,
                                       size_t seed_len) {
    const pqm4_buffer buffers[] = {
        {public_key, 2 * LEAST_N}, {secret_key, 4 * LEAST_N}, {seed, seed_len}};
    return pqm4_admit(set ? PQM4_ERR_MALFORMED : PQM4_ERR_ARGUMENT, "ooi", buffers);
}

int pqm4_slhdsa_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key,
                                  const pqm4_slhdsa_set *set, const uint8_t *seed,
                                  size_t seed_len) {
    if (!public_key || !secret_key || !set || !seed ||
        seed_len != pqm4_slhdsa_keypair_seed_bytes(set)) {
        return refuse_seeded(public_key, secret_key, set, seed, seed_len);
    }
    return pqm4_slhdsa_keypair(public_key, secret_key, set, pqm4_copy_seed, &seed);
}

int pqm4_slhdsa_check_secret_key(const pqm4_slhdsa_set *set, const uint8_t *secret_key,
                                 size_t secret_key_len) {
    uint8_t root[SLH_MOST_N];
    if (!set || !secret_key) {
        return PQM4_ERR_ARGUMENT;
    }
    if (secret_key_len != pqm4_slhdsa_secret_key_bytes(set)) {
        return PQM4_ERR_MALFORMED;
    }
    pqm4_slh_root(root, secret_key, set);
    const uint32_t differs = PQM4_DECLASSIFIED(
        pqm4_difference(root, secret_key + 3 * set->n, set->n), "both are the public root");
    pqm4_wipe(root, sizeof root);
    pqm4_wipe_stack(PQM4_DEPTH(slhdsa_check, pqm4_slh_buffer_bytes));
    return differs ? PQM4_ERR_MALFORMED : PQM4_OK;
}

/* A key's length fits several sets, so it bears out no more than the smallest signature. */
static size_t surely_owned(const pqm4_slhdsa_set *set) {
    return set && set->signature_bytes < LEAST_SIGNATURE_BYTES ? set->signature_bytes
                                                               : LEAST_SIGNATURE_BYTES;
}

static PQM4_NOINLINE int admit(uint8_t *signature, const pqm4_slhdsa_set *set,
                               const pqm4_frame *message, const uint8_t *secret_key,
                               size_t secret_key_len, int usable) {
    int status = PQM4_ERR_ARGUMENT;
    if (usable && set && secret_key) {
        status = secret_key_len != pqm4_slhdsa_secret_key_bytes(set) ||
                         slh_key_is_blank(set, secret_key + 2 * set->n)
                     ? PQM4_ERR_MALFORMED
                     : PQM4_OK;
        pqm4_wipe_stack(PQM4_DEPTH(slhdsa_after_pqm4_has_blank, 0));
    }
    const pqm4_buffer buffers[] = {{signature, status ? surely_owned(set) : set->signature_bytes},
                                   {secret_key, secret_key_len},
                                   message->parts[PQM4_FRAME_CONTEXT],
                                   message->parts[PQM4_FRAME_BODY]};
    return pqm4_admit(status, "oiee", buffers);
}

/* random is null also if the message could not be framed. */
static int sign(uint8_t *signature, const pqm4_slhdsa_set *set, const pqm4_frame *message,
                const uint8_t *secret_key, size_t secret_key_len, pqm4_random_fn random,
                void *random_context) {
    int status = admit(signature, set, message, secret_key, secret_key_len, random != NULL);
    if (status != PQM4_OK) {
        return status;
    }
    if (random == pqm4_deterministic) {
        memcpy(signature, secret_key + 2 * set->n, set->n);
    } else if (random(random_context, signature, set->n) != 0) {
        return pqm4_fail(PQM4_ERR_RNG, signature, set->signature_bytes);
    }
    status = pqm4_slh_sign(signature, set, message, secret_key);
    pqm4_wipe_stack(PQM4_DEPTH(slhdsa_sign, pqm4_slh_buffer_bytes));
    if (status != PQM4_OK) {
        return pqm4_fail(status, signature, surely_owned(set));
    }
    PQM4_DECLASSIFY(signature, set->signature_bytes, "the signature");
    return PQM4_OK;
}

int pqm4_slhdsa_sign(uint8_t *signature, const pqm4_slhdsa_set *set, const uint8_t *message,
                     size_t message_len, const uint8_t *context, size_t context_len,
                     const uint8_t *secret_key, size_t secret_key_len, pqm4_random_fn random,
                     void *random_context) {
    pqm4_frame frame;
    int refused = pqm4_frame_pure(&frame, message, message_len, context, context_len);
    return sign(signature, set, &frame, secret_key, secret_key_len, refused ? NULL : random,
                random_context);
}

int pqm4_slhdsa_sign_prehashed(uint8_t *signature, const pqm4_slhdsa_set *set, int algorithm,
                               const uint8_t *digest, size_t digest_len, const uint8_t *context,
                               size_t context_len, const uint8_t *secret_key, size_t secret_key_len,
                               pqm4_random_fn random, void *random_context) {
    pqm4_frame frame;
    int refused = pqm4_frame_prehashed(&frame, algorithm, digest, digest_len, context, context_len);
    return sign(signature, set, &frame, secret_key, secret_key_len, refused ? NULL : random,
                random_context);
}

int pqm4_slhdsa_sign_internal(uint8_t *signature, const pqm4_slhdsa_set *set,
                              const uint8_t *message, size_t message_len, const uint8_t *secret_key,
                              size_t secret_key_len, pqm4_random_fn random, void *random_context) {
    pqm4_frame frame;
    int refused = pqm4_slh_frame_bare(&frame, message, message_len);
    return sign(signature, set, &frame, secret_key, secret_key_len, refused ? NULL : random,
                random_context);
}
