/* Kyber 3.02: ML-KEM's encryption, with other hashes around it and no checks of the keys. */
#include "families/kyber-r3/kem.h"

#include "families/mlkem/kem.h"

typedef struct {
    uint8_t *out, *secret;
    const uint8_t *key, *ciphertext;
} arguments;

/* The sponge shares its memory with a polynomial. */
static void hash(uint8_t *out, const uint8_t *in, size_t len, uint8_t suffix, pqm4_sponge *sponge) {
    pqm4_sponge_init(pqm4_retype(sponge), PQM4_SHA3_256_RATE, suffix);
    pqm4_sponge_absorb(sponge, in, len);
    pqm4_sponge_finish(out, MLKEM_HASH_BYTES, sponge);
    pqm4_retype(sponge);
}

/* G(in): the first half goes to out, and the second becomes the noise seed. */
static void expand(uint8_t *out, const uint8_t *in, size_t len, mlkem_work *work) {
    pqm4_keccak_clear(work->state);
    pqm4_keccak_absorb_once(work->state, PQM4_SHA3_512_RATE, in, len, PQM4_SHA3_SUFFIX);
    pqm4_keccak_permute(work->state);
    pqm4_keccak_get_lanes(out, work->state, MLKEM_SEED_LANES);
    memcpy(work->noise_seed, work->state + MLKEM_SEED_LANES, sizeof work->noise_seed);
}

/* secret = SHAKE256(secret || H(ciphertext)). */
static void bind(uint8_t *secret, const uint8_t *ciphertext, mlkem_work *work) {
    uint8_t *both = work->vector->bytes;
    memcpy(both, secret, NIST_BYTES);
    hash(both + NIST_BYTES, ciphertext, NIST_CIPHERTEXTBYTES, PQM4_SHA3_SUFFIX, &work->u.sponge);
    hash(secret, both, NIST_BYTES + MLKEM_HASH_BYTES, PQM4_SHAKE_SUFFIX, &work->u.sponge);
}

static int keypair_step(mlkem_work *work, const void *argument) {
    const arguments *call = argument;
    uint8_t *d = call->secret + mlkem_hash_at(work->set), *z = d + MLKEM_HASH_BYTES;
    if (randombytes(d, MLKEM_SEED_BYTES) != 0 || randombytes(z, MLKEM_SEED_BYTES) != 0) {
        return PQM4_ERR_RNG;
    }
    uint8_t *rho = call->out + NIST_PUBLICKEYBYTES - MLKEM_SEED_BYTES;
    expand(rho, d, MLKEM_SEED_BYTES, work);
    PQM4_DECLASSIFY(rho, MLKEM_SEED_BYTES, "rho is part of the public key");
    mlkem_pke_keypair(call->out, call->secret, work);
    memcpy(d - NIST_PUBLICKEYBYTES, call->out, NIST_PUBLICKEYBYTES);
    pqm4_mlkem_hash_key(d, call->out, work);
    return PQM4_OK;
}

static int encaps_step(mlkem_work *work, const void *argument) {
    const arguments *call = argument;
    uint8_t *message = work->vector->bytes, *key_hash = message + MLKEM_MESSAGE_BYTES;
    if (randombytes(message, MLKEM_MESSAGE_BYTES) != 0) {
        return PQM4_ERR_RNG;
    }
    hash(message, message, MLKEM_MESSAGE_BYTES, PQM4_SHA3_SUFFIX, &work->u.sponge);
    pqm4_mlkem_hash_key(key_hash, call->key, work);
    memcpy(work->u.message, message, MLKEM_MESSAGE_BYTES);
    expand(call->secret, message, MLKEM_MESSAGE_BYTES + MLKEM_HASH_BYTES, work);
    pqm4_mlkem_pke_encrypt(call->out, NULL, call->key, work);
    bind(call->secret, call->out, work);
    return PQM4_OK;
}

static int decaps_step(mlkem_work *work, const void *argument) {
    const arguments *call = argument;
    const uint8_t *public_key = call->key + mlkem_public_key_at(work->set);
    const uint8_t *key_hash = public_key + NIST_PUBLICKEYBYTES;
    PQM4_DECLASSIFY(public_key, NIST_PUBLICKEYBYTES, "the secret key holds the public key");
    pqm4_mlkem_pke_decrypt(call->ciphertext, call->key, work);
    memcpy(work->u.sum.bytes + MLKEM_MESSAGE_BYTES, key_hash, MLKEM_HASH_BYTES);
    expand(call->secret, work->u.sum.bytes, MLKEM_MESSAGE_BYTES + MLKEM_HASH_BYTES, work);
    uint32_t rejected =
        pqm4_nonzero_mask(pqm4_mlkem_pke_encrypt(NULL, call->ciphertext, public_key, work));
    pqm4_copy_if(call->secret, key_hash + MLKEM_HASH_BYTES, NIST_BYTES, rejected);
    bind(call->secret, call->ciphertext, work);
    return PQM4_OK;
}

int pqm4_kyber_r3_kem_keypair(uint8_t *pk, uint8_t *sk) {
    const arguments call = {pk, sk, NULL, NULL};
    return mlkem_run(MLKEM(), keypair_step, &call);
}

int pqm4_kyber_r3_kem_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    const arguments call = {ct, ss, pk, NULL};
    return mlkem_run(MLKEM(), encaps_step, &call);
}

int pqm4_kyber_r3_kem_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const arguments call = {NULL, ss, sk, ct};
    return mlkem_run(MLKEM(), decaps_step, &call);
}
