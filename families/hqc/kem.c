/* HQC 5.1: its hashes, its keys, its encryption, and the KEM over them. */
#include "families/hqc/kem.h"

#include "families/hqc/code.h"
#include "families/hqc/sample.h"

enum { SECRET_BYTES = PQM4_HQC_SHARED_SECRET_BYTES };

/* Each hash ends its input with a byte of its own. G and I are SHA3-512, H and J are SHA3-256. */
enum { HASH_G, HASH_H, HASH_I, HASH_J };

static PQM4_NOINLINE void hash(uint8_t *out, uint8_t which, const pqm4_buffer *parts,
                               size_t count) {
    const int wide = which == HASH_G || which == HASH_I;
    pqm4_sponge sponge;
    pqm4_sponge_init(&sponge, wide ? PQM4_SHA3_512_RATE : PQM4_SHA3_256_RATE, PQM4_SHA3_SUFFIX);
    for (; count > 0; count--, parts++) {
        pqm4_sponge_absorb(&sponge, parts->data, parts->len);
    }
    pqm4_sponge_absorb(&sponge, &which, 1);
    pqm4_sponge_finish(out, wide ? 2 * HQC_HASH_BYTES : HQC_HASH_BYTES, &sponge);
}

static void start_stream(pqm4_sponge *stream, const uint8_t seed[HQC_SEED_BYTES]) {
    pqm4_sponge_init(stream, PQM4_SHAKE256_RATE, PQM4_SHAKE_SUFFIX);
    pqm4_sponge_absorb(stream, seed, HQC_SEED_BYTES);
}

void pqm4_hqc_hash_key(uint8_t out[HQC_HASH_BYTES], const uint8_t *rho, const uint8_t *s,
                       const pqm4_hqc_set *set) {
    const pqm4_buffer parts[] = {{rho, HQC_SEED_BYTES}, {s, hqc_element_bytes(set)}};
    hash(out, HASH_H, parts, 2);
}

void pqm4_hqc_expand_h(uint8_t *h, const uint8_t *rho, const pqm4_hqc_set *set) {
    pqm4_sponge_hash(h, hqc_element_bytes(set), rho, HQC_SEED_BYTES, PQM4_SHAKE256_RATE,
                     PQM4_SHAKE_SUFFIX);
}

PQM4_NOINLINE void pqm4_hqc_expand_secret(hqc_seeds *seeds, const uint8_t *secret_key,
                                          hqc_work *work, const pqm4_hqc_set *set) {
    uint8_t pi[HQC_SEED_BYTES], tau_and_rho[2 * HQC_SEED_BYTES];
    const pqm4_buffer part = {pi, sizeof pi};
    start_stream(&work->stream, secret_key);
    pqm4_sponge_absorb(&work->stream, &set->message_bytes, 1);
    pqm4_sponge_squeeze(pi, sizeof pi, &work->stream);
    pqm4_sponge_squeeze(seeds->sigma, set->message_bytes, &work->stream);
    hash(tau_and_rho, HASH_I, &part, 1);
    memcpy(seeds->rho, tau_and_rho + HQC_SEED_BYTES, HQC_SEED_BYTES);
    start_stream(&work->stream, tau_and_rho);
    pqm4_hqc_sample_key(work->list, &work->stream, set);
    pqm4_hqc_gaps(work->gaps, work->list, set->key_weight, set);
}

PQM4_NOINLINE const uint8_t *pqm4_hqc_expand_public(uint8_t *h, const uint8_t *rho, hqc_work *work,
                                                    const pqm4_hqc_set *set) {
    pqm4_hqc_expand_h(h, rho, set);
    uint8_t *s = hqc_multiply(work->ring, h, work->gaps, set->key_weight, set);
    pqm4_hqc_sample_key(work->list, &work->stream, set);
    pqm4_hqc_add_sparse(s, work->list, set->key_weight, set);
    return s;
}

int pqm4_hqc_is_public_key(const uint8_t *public_key, const pqm4_hqc_set *set) {
    const size_t len = hqc_public_key_bytes(set);
    return public_key[len - 1] >> set->n % 8 == 0 && !pqm4_has_blank(public_key, len);
}

static int perform_keypair(const hqc_call *call, hqc_work *work) {
    const pqm4_hqc_set *set = call->set;
    uint8_t *public_key = call->out[0], secret_key[HQC_SEED_BYTES];
    hqc_seeds seeds;
    if (call->secret_key) {
        memcpy(secret_key, call->secret_key, sizeof secret_key);
    } else if (call->random(call->random_context, secret_key, sizeof secret_key) != 0) {
        return PQM4_ERR_RNG;
    }
    if (pqm4_has_blank(secret_key, sizeof secret_key)) {
        return call->secret_key ? PQM4_ERR_MALFORMED : PQM4_ERR_RNG;
    }
    pqm4_hqc_expand_secret(&seeds, secret_key, work, set);
    const uint8_t *s = pqm4_hqc_expand_public((uint8_t *)work->ring, seeds.rho, work, set);
    memcpy(public_key, seeds.rho, HQC_SEED_BYTES);
    memcpy(public_key + HQC_SEED_BYTES, s, hqc_element_bytes(set));
    PQM4_DECLASSIFY(public_key, hqc_public_key_bytes(set), "the public key");
    memcpy(call->out[1], secret_key, sizeof secret_key);
    return PQM4_OK;
}

/* Writes a part of the ciphertext, or compares it with that of the one which has come. */
static uint32_t deliver(const hqc_call *call, size_t at, const uint8_t *part, size_t len) {
    if (call->ciphertext) {
        return pqm4_difference(call->ciphertext + at, part, len);
    }
    memcpy(call->out[0] + at, part, len);
    return 0;
}

/*
 * Derives the shared secret, and encrypts. Returns zero unless the call has a ciphertext that
 * differs. s may lie in the ring; where the key has no h, it comes from the call's public key.
 */
static PQM4_NOINLINE uint32_t encrypt(uint8_t *secret, const hqc_call *call, const hqc_key *key,
                                      const uint8_t *message, const uint8_t *salt, hqc_work *work) {
    const pqm4_hqc_set *set = call->set;
    const size_t weight = set->noise_weight;
    const pqm4_buffer parts[] = {
        {key->hash, HQC_HASH_BYTES}, {message, set->message_bytes}, {salt, HQC_SALT_BYTES}};
    uint8_t secret_and_theta[SECRET_BYTES + HQC_SEED_BYTES], symbols[HQC_SYMBOL_ROOM];
    hash(secret_and_theta, HASH_G, parts, 3);
    memcpy(secret, secret_and_theta, SECRET_BYTES);
    start_stream(&work->stream, secret_and_theta + SECRET_BYTES);
    pqm4_hqc_sample_noise(work->list, &work->stream, set);
    pqm4_hqc_gaps(work->gaps, work->list, weight, set);

    /* v = s r2 + e + the message's codeword */
    uint8_t *sum = hqc_multiply(work->ring, key->s, work->gaps, weight, set);
    pqm4_hqc_sample_noise(work->list, &work->stream, set);
    pqm4_hqc_add_sparse(sum, work->list, weight, set);
    pqm4_hqc_rs_encode(symbols, message, set);
    pqm4_hqc_rm_add(sum, symbols, set);
    const uint32_t difference = deliver(call, hqc_element_bytes(set), sum, hqc_codeword_bytes(set));

    /* u = h r2 + r1 */
    if (!key->h) {
        pqm4_hqc_expand_h(sum, call->public_key, set);
    }
    sum = hqc_multiply(work->ring, key->h ? key->h : sum, work->gaps, weight, set);
    pqm4_hqc_sample_noise(work->list, &work->stream, set);
    pqm4_hqc_add_sparse(sum, work->list, weight, set);
    return difference | deliver(call, 0, sum, hqc_element_bytes(set));
}

static int perform_encaps(const hqc_call *call, hqc_work *work) {
    const pqm4_hqc_set *set = call->set;
    uint8_t key_hash[HQC_HASH_BYTES], message[HQC_MOST_MESSAGE_BYTES], salt[HQC_SALT_BYTES];
    hqc_key key = {key_hash, NULL, NULL, NULL, NULL};
    if (call->prepared) {
        key = *call->prepared;
    } else if (pqm4_hqc_is_public_key(call->public_key, set)) {
        key.s = call->public_key + HQC_SEED_BYTES;
        pqm4_hqc_hash_key(key_hash, call->public_key, key.s, set);
    } else {
        return PQM4_ERR_MALFORMED;
    }
    if (call->random(call->random_context, message, set->message_bytes) != 0 ||
        call->random(call->random_context, salt, sizeof salt) != 0) {
        return PQM4_ERR_RNG;
    }
    encrypt(call->out[1], call, &key, message, salt, work);
    memcpy(call->out[0] + hqc_ciphertext_bytes(set) - sizeof salt, salt, sizeof salt);
    return PQM4_OK;
}

/* Decodes v + u y. */
static PQM4_NOINLINE void decrypt(uint8_t *message, const uint8_t *ciphertext, const uint16_t *y,
                                  hqc_work *work, const pqm4_hqc_set *set) {
    const uint8_t *v = ciphertext + hqc_element_bytes(set);
    uint8_t symbols[HQC_SYMBOL_ROOM];
    uint8_t *word = hqc_multiply(work->ring, ciphertext, y, set->key_weight, set);
    for (size_t at = 0, len = hqc_codeword_bytes(set); at < len; at += 4) {
        pqm4_store32(word + at, pqm4_load32(word + at) ^ pqm4_load32(v + at));
    }
    pqm4_hqc_rm_decode(symbols, word, set);
    pqm4_hqc_rs_decode(message, symbols, set);
}

static int perform_decaps(const hqc_call *call, hqc_work *work) {
    const pqm4_hqc_set *set = call->set;
    const size_t len = hqc_ciphertext_bytes(set);
    uint8_t key_hash[HQC_HASH_BYTES], message[HQC_MOST_MESSAGE_BYTES], rejection[SECRET_BYTES];
    uint8_t *h = (uint8_t *)(work->ring + HQC_RING_WORDS(set->n));
    hqc_seeds seeds;
    hqc_key key = {key_hash, h, NULL, seeds.sigma, work->gaps};
    if (call->prepared) {
        key = *call->prepared;
    } else if (pqm4_has_blank(call->secret_key, HQC_SEED_BYTES)) {
        return PQM4_ERR_MALFORMED;
    } else {
        pqm4_hqc_expand_secret(&seeds, call->secret_key, work, set);
    }
    decrypt(message, call->ciphertext, key.y, work, set);
    if (!call->prepared) {
        key.s = pqm4_hqc_expand_public(h, seeds.rho, work, set);
        pqm4_hqc_hash_key(key_hash, seeds.rho, key.s, set);
    }
    const uint8_t *salt = call->ciphertext + len - HQC_SALT_BYTES;
    const uint32_t difference = encrypt(call->out[0], call, &key, message, salt, work);

    /* J replaces the secret if the ciphertext was not the message's own. */
    const pqm4_buffer parts[] = {
        {key.hash, HQC_HASH_BYTES}, {key.sigma, set->message_bytes}, {call->ciphertext, len}};
    hash(rejection, HASH_J, parts, 3);
    pqm4_copy_if(call->out[0], rejection, SECRET_BYTES, pqm4_nonzero_mask(difference));
    return PQM4_OK;
}

const hqc_operation pqm4_hqc_generation = {perform_keypair, "woo"};
const hqc_operation pqm4_hqc_recovery = {perform_keypair, "www"};
const hqc_operation pqm4_hqc_encapsulation = {perform_encaps, "wooi"};
const hqc_operation pqm4_hqc_decapsulation = {perform_decaps, "woii"};
