/* <pqm4/hybrid.h>: the checks, and what all sets do alike. */
#include "families/hybrid/set.h"

size_t pqm4_hybrid_public_key_bytes(const pqm4_hybrid_set *set) {
    return set ? set->public_key_bytes : 0;
}

size_t pqm4_hybrid_secret_key_bytes(const pqm4_hybrid_set *set) {
    return set ? set->secret_key_bytes : 0;
}

size_t pqm4_hybrid_ciphertext_bytes(const pqm4_hybrid_set *set) {
    return set ? set->ciphertext_bytes : 0;
}

size_t pqm4_hybrid_shared_secret_bytes(const pqm4_hybrid_set *set) {
    return set ? set->shared_secret_bytes : 0;
}

size_t pqm4_hybrid_workspace_bytes(const pqm4_hybrid_set *set) {
    return set ? set->workspace_bytes : 0;
}

/* What a caller owns, whichever set it has meant. */
static const pqm4_hybrid_set least = {
    .public_key_bytes = PQM4_SNTRUP761X25519_SHA512_PUBLIC_KEY_BYTES,
    .secret_key_bytes = PQM4_XWING_SECRET_KEY_BYTES,
    .ciphertext_bytes = PQM4_SNTRUP761X25519_SHA512_CIPHERTEXT_BYTES,
    .shared_secret_bytes = PQM4_XWING_SHARED_SECRET_BYTES,
};

/* The verdict on all but the pointers to buffers. */
static int verdict(const pqm4_hybrid_set *set, int lengths_right, const hybrid_means *means) {
    if (!set || (set->workspace_bytes && !means->workspace)) {
        return PQM4_ERR_ARGUMENT;
    }
    if (!lengths_right) {
        return PQM4_ERR_MALFORMED;
    }
    return means->workspace_len < set->workspace_bytes ? PQM4_ERR_WORKSPACE : PQM4_OK;
}

/* The workspace is the last buffer of a call, and does not count in a set that has no use for it.
 */
#define ROLES(set, others) ((set) && (set)->workspace_bytes ? others "w" : others)

static PQM4_NOINLINE void copy(uint8_t *out, const void *in, size_t len) {
    memcpy(out, in, len);
}

void pqm4_hybrid_copy(uint8_t *out, const void *in, size_t len) {
    copy(out, in, len);
    pqm4_wipe_stack(PQM4_DEPTH(hybrid_after_copy, 0));
}

/* A seeded call is the random one, with a copy of the seed behind this callback. */
typedef struct {
    uint8_t bytes[PQM4_X25519MLKEM768_KEYPAIR_SEED_BYTES];
    size_t used;
} seed_source;

static int next_of_seed(void *context, uint8_t *out, size_t len) {
    seed_source *source = context;
    memcpy(out, source->bytes + source->used, len);
    source->used += len;
    return 0;
}

static int seed_verdict(const pqm4_hybrid_set *set, const uint8_t *seed, int length_right) {
    return !set || !set->seed_bytes || !seed ? PQM4_ERR_ARGUMENT
           : length_right                    ? PQM4_OK
                                             : PQM4_ERR_MALFORMED;
}

/* `status` is the verdict on the source of randomness. */
static PQM4_NOINLINE int admit_keypair(uint8_t *public_key, uint8_t *secret_key,
                                       const pqm4_hybrid_set *set, const hybrid_means *means,
                                       int status) {
    status = status ? status : verdict(set, 1, means);
    const pqm4_hybrid_set *owned = status || !public_key || !secret_key ? &least : set;
    const pqm4_buffer buffers[] = {{public_key, owned->public_key_bytes},
                                   {secret_key, owned->secret_key_bytes},
                                   {means->workspace, means->workspace_len}};
    return pqm4_admit(status, ROLES(set, "oo"), buffers);
}

static int keypair(uint8_t *public_key, uint8_t *secret_key, const pqm4_hybrid_set *set,
                   const hybrid_means *means) {
    const int status = set->generate(public_key, secret_key, means);
    if (status != PQM4_OK) {
        pqm4_wipe(public_key, set->public_key_bytes);
        pqm4_wipe(secret_key, set->secret_key_bytes);
    }
    return status;
}

int pqm4_hybrid_keypair(uint8_t *public_key, uint8_t *secret_key, const pqm4_hybrid_set *set,
                        pqm4_random_fn random, void *random_context, void *workspace,
                        size_t workspace_len) {
    const hybrid_means means = {random, random_context, workspace, workspace_len};
    const int status =
        admit_keypair(public_key, secret_key, set, &means, random ? PQM4_OK : PQM4_ERR_ARGUMENT);
    return status ? status : keypair(public_key, secret_key, set, &means);
}

/* Counts the seed as an input, so that an output which holds it is not zeroed. */
static PQM4_NOINLINE int refuse_seeded(uint8_t *public_key, uint8_t *secret_key,
                                       const pqm4_hybrid_set *set, const uint8_t *seed,
                                       size_t seed_len) {
    const pqm4_buffer buffers[] = {{public_key, least.public_key_bytes},
                                   {secret_key, least.secret_key_bytes},
                                   {seed, seed_len}};
    return pqm4_admit(seed_verdict(set, seed, 0), "ooi", buffers);
}

int pqm4_hybrid_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key,
                                  const pqm4_hybrid_set *set, const uint8_t *seed,
                                  size_t seed_len) {
    seed_source source = {.used = 0};
    const hybrid_means means = {next_of_seed, &source, NULL, 0};
    if (!public_key || !secret_key || seed_verdict(set, seed, set && seed_len == set->seed_bytes)) {
        return refuse_seeded(public_key, secret_key, set, seed, seed_len);
    }
    int status = admit_keypair(public_key, secret_key, set, &means, PQM4_OK);
    if (status == PQM4_OK) {
        pqm4_hybrid_copy(source.bytes, seed, seed_len);
        status = keypair(public_key, secret_key, set, &means) ? PQM4_ERR_MALFORMED : PQM4_OK;
        pqm4_wipe(&source, sizeof source);
    }
    return status;
}

typedef struct {
    uint8_t *ciphertext, *shared_secret;
    const pqm4_hybrid_set *set;
    const uint8_t *public_key;
    hybrid_means means;
} encaps_call;

/* A peer may send a share of any length. Only another set's length puts the set in doubt. */
static PQM4_NOINLINE int admit_encaps(const encaps_call *call, size_t key_len, int status) {
    const pqm4_hybrid_set *set = call->set;
    const int fits = set && key_len == set->public_key_bytes;
    const int of_a_set =
        key_len == least.public_key_bytes || key_len == PQM4_X25519MLKEM768_PUBLIC_KEY_BYTES;
    const pqm4_hybrid_set *owned = fits || (set && !of_a_set) ? set : &least;
    const pqm4_buffer buffers[] = {{call->ciphertext, owned->ciphertext_bytes},
                                   {call->shared_secret, owned->shared_secret_bytes},
                                   {call->public_key, key_len},
                                   {call->means.workspace, call->means.workspace_len}};
    return pqm4_admit(status ? status : verdict(set, fits, &call->means), ROLES(set, "ooi"),
                      buffers);
}

/* The X25519 part of an encapsulation. */
static PQM4_NOINLINE int answer(hybrid_secrets *secrets, const encaps_call *call) {
    const pqm4_hybrid_set *set = call->set;
    uint8_t scalar[X25519_BYTES];
    memcpy(secrets->recipient, call->public_key + set->public_key_bytes - X25519_BYTES,
           X25519_BYTES);
    if (pqm4_is_blank(secrets->recipient, X25519_BYTES)) {
        return PQM4_ERR_MALFORMED;
    }
    if (call->means.random(call->means.random_context, scalar, sizeof scalar) != 0) {
        return PQM4_ERR_RNG;
    }
    pqm4_x25519_derive_and_agree(secrets->sender, secrets->curve, scalar, secrets->recipient);
    memcpy(call->ciphertext + set->ciphertext_bytes - X25519_BYTES, secrets->sender, X25519_BYTES);
    return !set->takes_small_order && pqm4_is_blank(secrets->curve, X25519_BYTES)
               ? PQM4_ERR_MALFORMED
               : PQM4_OK;
}

static int finish(int status, uint8_t *shared_secret, const pqm4_hybrid_set *set,
                  hybrid_secrets *secrets) {
    if (status == PQM4_OK) {
        set->combine(shared_secret, secrets);
    } else {
        pqm4_wipe(shared_secret, set->shared_secret_bytes);
    }
    pqm4_wipe(secrets, sizeof *secrets);
    return status;
}

static int encaps(const encaps_call *call) {
    const pqm4_hybrid_set *set = call->set;
    hybrid_secrets secrets;
    int status = set->send(call->ciphertext, secrets.post_quantum, call->public_key, &call->means);
    status = status ? status : answer(&secrets, call);
    pqm4_wipe_stack(PQM4_DEPTH(hybrid_after_answer, 0));
    if (status != PQM4_OK) {
        pqm4_wipe(call->ciphertext, set->ciphertext_bytes);
    }
    return finish(status, call->shared_secret, set, &secrets);
}

int pqm4_hybrid_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const pqm4_hybrid_set *set,
                       const uint8_t *public_key, size_t public_key_len, pqm4_random_fn random,
                       void *random_context, void *workspace, size_t workspace_len) {
    const encaps_call call = {ciphertext,
                              shared_secret,
                              set,
                              public_key,
                              {random, random_context, workspace, workspace_len}};
    const int status = admit_encaps(&call, public_key_len, random ? PQM4_OK : PQM4_ERR_ARGUMENT);
    return status ? status : encaps(&call);
}

int pqm4_hybrid_encaps_from_seed(uint8_t *ciphertext, uint8_t *shared_secret,
                                 const pqm4_hybrid_set *set, const uint8_t *public_key,
                                 size_t public_key_len, const uint8_t *seed, size_t seed_len) {
    seed_source source = {.used = 0};
    const encaps_call call = {
        ciphertext, shared_secret, set, public_key, {next_of_seed, &source, NULL, 0}};
    int status = admit_encaps(&call, public_key_len,
                              seed_verdict(set, seed, seed_len == PQM4_HYBRID_ENCAPS_SEED_BYTES));
    if (status == PQM4_OK) {
        pqm4_hybrid_copy(source.bytes, seed, seed_len);
        status = encaps(&call);
        pqm4_wipe(&source, sizeof source);
    }
    return status;
}

int pqm4_hybrid_decaps(uint8_t *shared_secret, const pqm4_hybrid_set *set,
                       const uint8_t *ciphertext, size_t ciphertext_len, const uint8_t *secret_key,
                       size_t secret_key_len, void *workspace, size_t workspace_len) {
    const hybrid_means means = {NULL, NULL, workspace, workspace_len};
    const int key_fits = set && secret_key_len == set->secret_key_bytes;
    const pqm4_buffer buffers[] = {{shared_secret, (key_fits ? set : &least)->shared_secret_bytes},
                                   {ciphertext, ciphertext_len},
                                   {secret_key, secret_key_len},
                                   {workspace, workspace_len}};
    const int status =
        pqm4_admit(verdict(set, key_fits && ciphertext_len == set->ciphertext_bytes, &means),
                   ROLES(set, "oii"), buffers);
    if (status != PQM4_OK) {
        return status;
    }
    hybrid_secrets secrets;
    return finish(set->receive(&secrets, ciphertext, secret_key, &means), shared_secret, set,
                  &secrets);
}

static int admit_key(const pqm4_hybrid_set *set, const uint8_t *key, size_t key_len,
                     size_t wanted_len, const hybrid_means *means) {
    const pqm4_buffer buffers[] = {{key, key_len}, {means->workspace, means->workspace_len}};
    return pqm4_admit(verdict(set, key_len == wanted_len, means), ROLES(set, "i"), buffers);
}

int pqm4_hybrid_check_public_key(const pqm4_hybrid_set *set, const uint8_t *public_key,
                                 size_t public_key_len, void *workspace, size_t workspace_len) {
    const hybrid_means means = {NULL, NULL, workspace, workspace_len};
    const int status =
        admit_key(set, public_key, public_key_len, pqm4_hybrid_public_key_bytes(set), &means);
    if (status != PQM4_OK) {
        return status;
    }
    return pqm4_is_blank(public_key + public_key_len - X25519_BYTES, X25519_BYTES)
               ? PQM4_ERR_MALFORMED
               : set->vet(public_key, &means);
}

/* Every secret key ends in 32 random bytes. */
static int ends_blank(const uint8_t *secret_key, size_t len) {
    const int blank = pqm4_has_blank(secret_key + len - X25519_BYTES, X25519_BYTES);
    pqm4_wipe_stack(PQM4_DEPTH(hybrid_after_pqm4_has_blank, 0));
    return blank;
}

int pqm4_hybrid_check_secret_key(const pqm4_hybrid_set *set, const uint8_t *secret_key,
                                 size_t secret_key_len, void *workspace, size_t workspace_len) {
    const hybrid_means means = {NULL, NULL, workspace, workspace_len};
    const int status =
        admit_key(set, secret_key, secret_key_len, pqm4_hybrid_secret_key_bytes(set), &means);
    if (status != PQM4_OK) {
        return status;
    }
    return ends_blank(secret_key, secret_key_len) ? PQM4_ERR_MALFORMED
                                                  : set->audit(secret_key, &means);
}
