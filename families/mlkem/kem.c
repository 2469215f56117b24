/* ML-KEM (FIPS 203, sections 6 and 7) on K-PKE. */
#include "families/mlkem/kem.h"

enum { SECRET_BYTES = PQM4_MLKEM_SHARED_SECRET_BYTES };

void pqm4_mlkem_hash_key(uint8_t *out, const uint8_t *public_key, mlkem_work *work) {
    pqm4_sponge_init(&work->u.sponge, PQM4_SHA3_256_RATE, PQM4_SHA3_SUFFIX);
    pqm4_sponge_absorb(&work->u.sponge, public_key, work->set->public_key_bytes);
    pqm4_sponge_finish(out, MLKEM_HASH_BYTES, &work->u.sponge);
}

void pqm4_mlkem_hash_to_seeds(uint8_t out[MLKEM_SEED_BYTES], const uint8_t seed[MLKEM_SEED_BYTES],
                              const uint8_t *more, size_t more_len, mlkem_work *work) {
    uint64_t *state = work->state;
    pqm4_keccak_clear(state);
    pqm4_keccak_set_lanes(state, seed, MLKEM_SEED_LANES);
    pqm4_keccak_xor_bytes(state, MLKEM_SEED_BYTES, more, more_len);
    pqm4_keccak_pad(state, MLKEM_SEED_BYTES + more_len, PQM4_SHA3_512_RATE, PQM4_SHA3_SUFFIX);
    pqm4_keccak_permute(state);
    pqm4_keccak_get_lanes(out, state, MLKEM_SEED_LANES);
    memcpy(work->noise_seed, state + MLKEM_SEED_LANES, sizeof work->noise_seed);
}

typedef struct {
    uint8_t *public_key, *secret_key;
    pqm4_random_fn random;
    void *random_context;
} keypair_call;

static PQM4_OWN_FRAME int make_keys(mlkem_work *work, const keypair_call *call) {
    mlkem_pke_keypair(call->public_key, call->secret_key, work);
    PQM4_DECLASSIFY(call->public_key, work->set->public_key_bytes, "the public key");
    memcpy(call->secret_key + mlkem_public_key_at(work->set), call->public_key,
           work->set->public_key_bytes);
    pqm4_mlkem_hash_key(call->secret_key + mlkem_hash_at(work->set), call->public_key, work);
    return PQM4_OK;
}

/* d is drawn into the place of the hash, so that z lands in its own. */
static int keypair_step(mlkem_work *work, const void *argument) {
    const keypair_call *call = argument;
    const pqm4_mlkem_set *set = work->set;
    uint8_t *d = call->secret_key + mlkem_hash_at(set);
    uint8_t *rho = call->public_key + set->public_key_bytes - MLKEM_SEED_BYTES;
    if (call->random(call->random_context, d, PQM4_MLKEM_KEYPAIR_SEED_BYTES) != 0) {
        return PQM4_ERR_RNG;
    }
    pqm4_mlkem_hash_to_seeds(rho, d, &set->rank, 1, work);
    PQM4_DECLASSIFY(rho, MLKEM_SEED_BYTES, "rho is part of the public key");
    return make_keys(work, call);
}

static PQM4_NOINLINE int admit_keypair(const keypair_call *call, const pqm4_mlkem_set *set,
                                       int status) {
    if (!call->public_key || !call->secret_key || !call->random || !set) {
        status = PQM4_ERR_ARGUMENT;
    }
    const pqm4_mlkem_set *owned = status ? PQM4_MLKEM512 : set;
    const pqm4_buffer buffers[] = {{call->public_key, owned->public_key_bytes},
                                   {call->secret_key, owned->secret_key_bytes}};
    return pqm4_admit(status, "oo", buffers);
}

int pqm4_mlkem_keypair(uint8_t *public_key, uint8_t *secret_key, const pqm4_mlkem_set *set,
                       pqm4_random_fn random, void *random_context) {
    const keypair_call call = {public_key, secret_key, random, random_context};
    int status = admit_keypair(&call, set, PQM4_OK);
    if (status == PQM4_OK && (status = mlkem_run(set, keypair_step, &call)) != PQM4_OK) {
        pqm4_wipe(call.public_key, set->public_key_bytes);
        pqm4_wipe(call.secret_key, set->secret_key_bytes);
    }
    return status;
}

/* Counts the seed as an input, so that an output which holds it is not zeroed. */
static PQM4_NOINLINE int refuse_seeded(uint8_t *public_key, uint8_t *secret_key,
                                       const pqm4_mlkem_set *set, const uint8_t *seed,
                                       size_t seed_len) {
    const pqm4_buffer buffers[] = {{public_key, PQM4_MLKEM512_PUBLIC_KEY_BYTES},
                                   {secret_key, PQM4_MLKEM512_SECRET_KEY_BYTES},
                                   {seed, seed_len}};
    return pqm4_admit(set ? PQM4_ERR_MALFORMED : PQM4_ERR_ARGUMENT, "ooi", buffers);
}

int pqm4_mlkem_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key,
                                 const pqm4_mlkem_set *set, const uint8_t *seed, size_t seed_len) {
    if (!public_key || !secret_key || !set || !seed || seed_len != PQM4_MLKEM_KEYPAIR_SEED_BYTES) {
        return refuse_seeded(public_key, secret_key, set, seed, seed_len);
    }
    return pqm4_mlkem_keypair(public_key, secret_key, set, pqm4_copy_seed, &seed);
}

static PQM4_OWN_FRAME int is_public_key(const pqm4_mlkem_set *set, const uint8_t *key) {
    const size_t t_len = set->public_key_bytes - MLKEM_SEED_BYTES;
    return pqm4_mlkem_is_reduced(key, set->rank) &&
           !pqm4_lattice_key_has_blank(key + t_len, key, t_len);
}

int pqm4_mlkem_check_public_key(const pqm4_mlkem_set *set, const uint8_t *public_key,
                                size_t public_key_len) {
    if (!set || !public_key) {
        return PQM4_ERR_ARGUMENT;
    }
    return public_key_len == set->public_key_bytes && is_public_key(set, public_key)
               ? PQM4_OK
               : PQM4_ERR_MALFORMED;
}

int pqm4_mlkem_encaps_step(mlkem_work *work, const void *argument) {
    const mlkem_encaps_call *call = argument;
    const uint8_t *hash = work->vector->bytes;
    if (call->prepared) {
        work->prepared = call->prepared->polys;
        hash = call->prepared->hash_and_z;
    } else if (is_public_key(work->set, call->public_key)) {
        pqm4_mlkem_hash_key(work->vector->bytes, call->public_key, work);
    } else {
        return PQM4_ERR_MALFORMED;
    }
    if (call->random(call->random_context, work->u.message, MLKEM_MESSAGE_BYTES) != 0) {
        return PQM4_ERR_RNG;
    }
    pqm4_mlkem_hash_to_seeds(call->shared_secret, work->u.message, hash, MLKEM_HASH_BYTES, work);
    pqm4_mlkem_pke_encrypt(call->ciphertext, NULL, call->public_key, work);
    return PQM4_OK;
}

PQM4_NOINLINE int pqm4_mlkem_admit_encaps(const mlkem_encaps_call *call, const pqm4_mlkem_set *set,
                                          const void *key, size_t key_len, int status) {
    const pqm4_buffer buffers[] = {
        {call->ciphertext, status ? PQM4_MLKEM512_CIPHERTEXT_BYTES : set->ciphertext_bytes},
        {call->shared_secret, SECRET_BYTES},
        {key, key_len}};
    return pqm4_admit(set && call->random ? status : PQM4_ERR_ARGUMENT, "ooi", buffers);
}

static PQM4_NOINLINE int admit_encaps(const mlkem_encaps_call *call, const pqm4_mlkem_set *set,
                                      size_t key_len) {
    return pqm4_mlkem_admit_encaps(call, set, call->public_key, key_len,
                                   set && key_len == set->public_key_bytes ? PQM4_OK
                                                                           : PQM4_ERR_MALFORMED);
}

int pqm4_mlkem_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const pqm4_mlkem_set *set,
                      const uint8_t *public_key, size_t public_key_len, pqm4_random_fn random,
                      void *random_context) {
    const mlkem_encaps_call call = {ciphertext, shared_secret, public_key,
                                    NULL,       random,        random_context};
    const int status = admit_encaps(&call, set, public_key_len);
    return status ? status : mlkem_encapsulate(&call, set);
}

int pqm4_mlkem_encaps_from_seed(uint8_t *ciphertext, uint8_t *shared_secret,
                                const pqm4_mlkem_set *set, const uint8_t *public_key,
                                size_t public_key_len, const uint8_t *seed, size_t seed_len) {
    if (seed && seed_len != PQM4_MLKEM_ENCAPS_SEED_BYTES) {
        const mlkem_encaps_call call = {ciphertext, shared_secret,  NULL,
                                        NULL,       pqm4_copy_seed, NULL};
        return pqm4_mlkem_admit_encaps(&call, set, public_key, public_key_len, PQM4_ERR_MALFORMED);
    }
    return pqm4_mlkem_encaps(ciphertext, shared_secret, set, public_key, public_key_len,
                             seed ? pqm4_copy_seed : NULL, &seed);
}

PQM4_NOINLINE int pqm4_mlkem_reject_if(uint32_t difference, mlkem_work *work,
                                       const mlkem_decaps_call *call, const uint8_t *z) {
    uint8_t *rejection = work->vector->bytes;
    pqm4_sponge_init(&work->u.sponge, PQM4_SHAKE256_RATE, PQM4_SHAKE_SUFFIX);
    pqm4_sponge_absorb(&work->u.sponge, z, MLKEM_SEED_BYTES);
    pqm4_sponge_absorb(&work->u.sponge, call->ciphertext, work->set->ciphertext_bytes);
    pqm4_sponge_finish(rejection, SECRET_BYTES, &work->u.sponge);
    pqm4_copy_if(call->shared_secret, rejection, SECRET_BYTES, pqm4_nonzero_mask(difference));
    return PQM4_OK;
}

int pqm4_mlkem_decaps_step(mlkem_work *work, const void *argument) {
    const mlkem_decaps_call *call = argument;
    const pqm4_mlkem_set *set = work->set;
    const uint8_t *public_key = NULL, *hash_and_z;
    if (call->prepared) {
        work->prepared = call->prepared->polys;
        hash_and_z = call->prepared->hash_and_z;
    } else if (mlkem_secret_key_has_blank(set, call->secret_key)) {
        return pqm4_fail(PQM4_ERR_MALFORMED, call->shared_secret, SECRET_BYTES);
    } else {
        public_key = call->secret_key + mlkem_public_key_at(set);
        hash_and_z = call->secret_key + mlkem_hash_at(set);
        PQM4_DECLASSIFY(public_key, set->public_key_bytes, "the secret key holds the public key");
    }
    pqm4_mlkem_pke_decrypt(call->ciphertext, call->secret_key, work);
    pqm4_mlkem_hash_to_seeds(call->shared_secret, work->u.message, hash_and_z, MLKEM_HASH_BYTES,
                             work);
    uint32_t difference = pqm4_mlkem_pke_encrypt(NULL, call->ciphertext, public_key, work);
    return pqm4_mlkem_reject_if(difference, work, call, hash_and_z + MLKEM_HASH_BYTES);
}

static PQM4_NOINLINE int admit_decaps(const mlkem_decaps_call *call, const pqm4_mlkem_set *set,
                                      size_t ciphertext_len, size_t key_len) {
    const pqm4_buffer buffers[] = {{call->shared_secret, SECRET_BYTES},
                                   {call->ciphertext, ciphertext_len},
                                   {call->secret_key, key_len}};
    const int fits =
        set && ciphertext_len == set->ciphertext_bytes && key_len == set->secret_key_bytes;
    return pqm4_admit(fits  ? PQM4_OK
                      : set ? PQM4_ERR_MALFORMED
                            : PQM4_ERR_ARGUMENT,
                      "oii", buffers);
}

int pqm4_mlkem_decaps(uint8_t *shared_secret, const pqm4_mlkem_set *set, const uint8_t *ciphertext,
                      size_t ciphertext_len, const uint8_t *secret_key, size_t secret_key_len) {
    const mlkem_decaps_call call = {shared_secret, ciphertext, secret_key, NULL};
    const int status = admit_decaps(&call, set, ciphertext_len, secret_key_len);
    return status ? status : mlkem_run(set, pqm4_mlkem_decaps_step, &call);
}

static PQM4_OWN_FRAME int check_vector(mlkem_work *work, const uint8_t *public_key,
                                       const uint8_t *secret_key) {
    return PQM4_DECLASSIFIED(pqm4_mlkem_pke_mismatch(public_key, secret_key, work),
                             "the caller is told of a damaged key")
               ? PQM4_ERR_MALFORMED
               : PQM4_OK;
}

static int check_step(mlkem_work *work, const void *argument) {
    const pqm4_mlkem_set *set = work->set;
    const uint8_t *secret_key = argument, *public_key = secret_key + mlkem_public_key_at(set);
    PQM4_DECLASSIFY(public_key, set->public_key_bytes + MLKEM_HASH_BYTES,
                    "the public key and its hash");
    pqm4_mlkem_hash_key(work->vector->bytes, public_key, work);
    if (mlkem_secret_key_has_blank(set, secret_key) ||
        pqm4_difference(work->vector->bytes, secret_key + mlkem_hash_at(set), MLKEM_HASH_BYTES)) {
        return PQM4_ERR_MALFORMED;
    }
    return check_vector(work, public_key, secret_key);
}

int pqm4_mlkem_check_secret_key(const pqm4_mlkem_set *set, const uint8_t *secret_key,
                                size_t secret_key_len) {
    if (!set || !secret_key) {
        return PQM4_ERR_ARGUMENT;
    }
    return secret_key_len == set->secret_key_bytes ? mlkem_run(set, check_step, secret_key)
                                                   : PQM4_ERR_MALFORMED;
}
