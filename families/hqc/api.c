/* The public functions on keys as bytes: what they check before the work, and wipe after it. */
#include "families/hqc/kem.h"

enum { SECRET_BYTES = PQM4_HQC_SHARED_SECRET_BYTES };

static PQM4_NOINLINE int enter(const hqc_operation *operation, const hqc_call *call) {
    return operation->perform(call, pqm4_workspace(call->workspace));
}

int pqm4_hqc_run(const hqc_operation *operation, const hqc_call *call, int status,
                 pqm4_buffer *buffers, size_t owned) {
    const char *roles = operation->roles;
    const pqm4_hqc_set *set = call->set;
    size_t used = 0;
    if (set) {
        used = PQM4_ALIGNMENT - 1 + sizeof(hqc_work) + sizeof(uint32_t) * HQC_RING_WORDS(set->n) +
               (call->ciphertext && call->secret_key ? hqc_element_bytes(set) : 0);
    } else {
        status = PQM4_ERR_ARGUMENT;
    }
    if (status == PQM4_OK && call->workspace_len < used) {
        status = PQM4_ERR_WORKSPACE;
    }
    for (size_t i = 0; roles[i]; i++) {
        status = buffers[i].data ? status : PQM4_ERR_ARGUMENT;
    }
    buffers[1].len = status ? owned : buffers[1].len;
    if ((status = pqm4_admit(status, roles, buffers)) != PQM4_OK) {
        return status;
    }
    status = enter(operation, call);
    pqm4_wipe_stack(PQM4_DEPTH(hqc_after_enter, 1024));
    pqm4_wipe(pqm4_retype(call->workspace), used);
    for (size_t i = 0; status != PQM4_OK && roles[1 + i] == 'o'; i++) {
        pqm4_wipe(call->out[i], buffers[1 + i].len);
    }
    return status;
}

int pqm4_hqc_keypair(uint8_t *public_key, uint8_t *secret_key, const pqm4_hqc_set *set,
                     pqm4_random_fn random, void *random_context, void *workspace,
                     size_t workspace_len) {
    const hqc_call call = {.set = set,
                           .out = {public_key, secret_key},
                           .random = random,
                           .random_context = random_context,
                           .workspace = workspace,
                           .workspace_len = workspace_len};
    pqm4_buffer buffers[] = {{workspace, workspace_len},
                             {public_key, pqm4_hqc_public_key_bytes(set)},
                             {secret_key, HQC_SEED_BYTES}};
    return pqm4_hqc_run(&pqm4_hqc_generation, &call, random ? PQM4_OK : PQM4_ERR_ARGUMENT, buffers,
                        PQM4_HQC1_PUBLIC_KEY_BYTES);
}

int pqm4_hqc_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key, const pqm4_hqc_set *set,
                               const uint8_t *seed, size_t seed_len, void *workspace,
                               size_t workspace_len) {
    const hqc_call call = {.set = set,
                           .out = {public_key, secret_key},
                           .secret_key = seed,
                           .workspace = workspace,
                           .workspace_len = workspace_len};
    pqm4_buffer buffers[] = {{workspace, workspace_len},
                             {public_key, pqm4_hqc_public_key_bytes(set)},
                             {secret_key, HQC_SEED_BYTES},
                             {seed, seed_len}};
    int status = !seed                        ? PQM4_ERR_ARGUMENT
                 : seed_len != HQC_SEED_BYTES ? PQM4_ERR_MALFORMED
                                              : PQM4_OK;
    status = pqm4_hqc_run(&pqm4_hqc_recovery, &call, status, buffers, PQM4_HQC1_PUBLIC_KEY_BYTES);
    /* Only now does the seed count as an input, so that an output which holds it is not zeroed. */
    return status ? pqm4_admit(status, "wooi", buffers) : PQM4_OK;
}

int pqm4_hqc_run_encaps(const hqc_call *call, const void *key, size_t key_len, int status) {
    pqm4_buffer buffers[] = {{call->workspace, call->workspace_len},
                             {call->out[0], pqm4_hqc_ciphertext_bytes(call->set)},
                             {call->out[1], SECRET_BYTES},
                             {key, key_len}};
    return pqm4_hqc_run(&pqm4_hqc_encapsulation, call, call->random ? status : PQM4_ERR_ARGUMENT,
                        buffers, status ? PQM4_HQC1_CIPHERTEXT_BYTES : buffers[1].len);
}

static int public_length(const pqm4_hqc_set *set, size_t len) {
    return len == pqm4_hqc_public_key_bytes(set) ? PQM4_OK : PQM4_ERR_MALFORMED;
}

int pqm4_hqc_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const pqm4_hqc_set *set,
                    const uint8_t *public_key, size_t public_key_len, pqm4_random_fn random,
                    void *random_context, void *workspace, size_t workspace_len) {
    const hqc_call call = {.set = set,
                           .out = {ciphertext, shared_secret},
                           .public_key = public_key,
                           .random = random,
                           .random_context = random_context,
                           .workspace = workspace,
                           .workspace_len = workspace_len};
    return pqm4_hqc_run_encaps(&call, public_key, public_key_len,
                               public_length(set, public_key_len));
}

/* Like pqm4_copy_seed, for a seed that serves two draws. */
static int copy_on(void *context, uint8_t *out, size_t len) {
    pqm4_copy_seed(context, out, len);
    *(const uint8_t **)context += len;
    return 0;
}

int pqm4_hqc_encaps_from_seed(uint8_t *ciphertext, uint8_t *shared_secret, const pqm4_hqc_set *set,
                              const uint8_t *public_key, size_t public_key_len, const uint8_t *seed,
                              size_t seed_len, void *workspace, size_t workspace_len) {
    const hqc_call call = {.set = set,
                           .out = {ciphertext, shared_secret},
                           .public_key = public_key,
                           .random = seed ? copy_on : NULL,
                           .random_context = &seed,
                           .workspace = workspace,
                           .workspace_len = workspace_len};
    const int fits = set && seed_len == (size_t)set->message_bytes + HQC_SALT_BYTES;
    return pqm4_hqc_run_encaps(&call, public_key, public_key_len,
                               fits ? public_length(set, public_key_len) : PQM4_ERR_MALFORMED);
}

int pqm4_hqc_run_decaps(const hqc_call *call, size_t ciphertext_len, const void *key,
                        size_t key_len, int status) {
    pqm4_buffer buffers[] = {{call->workspace, call->workspace_len},
                             {call->out[0], SECRET_BYTES},
                             {call->ciphertext, ciphertext_len},
                             {key, key_len}};
    if (status == PQM4_OK && ciphertext_len != pqm4_hqc_ciphertext_bytes(call->set)) {
        status = PQM4_ERR_MALFORMED;
    }
    return pqm4_hqc_run(&pqm4_hqc_decapsulation, call, status, buffers, SECRET_BYTES);
}

int pqm4_hqc_decaps(uint8_t *shared_secret, const pqm4_hqc_set *set, const uint8_t *ciphertext,
                    size_t ciphertext_len, const uint8_t *secret_key, size_t secret_key_len,
                    void *workspace, size_t workspace_len) {
    const hqc_call call = {.set = set,
                           .out = {shared_secret},
                           .secret_key = secret_key,
                           .ciphertext = ciphertext,
                           .workspace = workspace,
                           .workspace_len = workspace_len};
    return pqm4_hqc_run_decaps(&call, ciphertext_len, secret_key, secret_key_len,
                               secret_key_len == HQC_SEED_BYTES ? PQM4_OK : PQM4_ERR_MALFORMED);
}

int pqm4_hqc_check_public_key(const pqm4_hqc_set *set, const uint8_t *public_key,
                              size_t public_key_len) {
    if (!set || !public_key) {
        return PQM4_ERR_ARGUMENT;
    }
    return public_key_len == hqc_public_key_bytes(set) && pqm4_hqc_is_public_key(public_key, set)
               ? PQM4_OK
               : PQM4_ERR_MALFORMED;
}

static int perform_check(const hqc_call *call, hqc_work *work) {
    const pqm4_hqc_set *set = call->set;
    hqc_seeds seeds;
    if (pqm4_has_blank(call->secret_key, HQC_SEED_BYTES)) {
        return PQM4_ERR_MALFORMED;
    }
    pqm4_hqc_expand_secret(&seeds, call->secret_key, work, set);
    const uint8_t *s = pqm4_hqc_expand_public((uint8_t *)work->ring, seeds.rho, work, set);
    const uint32_t difference =
        pqm4_difference(call->public_key, seeds.rho, HQC_SEED_BYTES) |
        pqm4_difference(call->public_key + HQC_SEED_BYTES, s, hqc_element_bytes(set));
    return PQM4_DECLASSIFIED(pqm4_nonzero_mask(difference), "the caller is told of a damaged key")
               ? PQM4_ERR_MALFORMED
               : PQM4_OK;
}

int pqm4_hqc_check_key_pair(const pqm4_hqc_set *set, const uint8_t *public_key,
                            size_t public_key_len, const uint8_t *secret_key, size_t secret_key_len,
                            void *workspace, size_t workspace_len) {
    const hqc_call call = {.set = set,
                           .public_key = public_key,
                           .secret_key = secret_key,
                           .workspace = workspace,
                           .workspace_len = workspace_len};
    pqm4_buffer buffers[] = {
        {workspace, workspace_len}, {public_key, public_key_len}, {secret_key, secret_key_len}};
    const int status =
        secret_key_len == HQC_SEED_BYTES ? public_length(set, public_key_len) : PQM4_ERR_MALFORMED;
    static const hqc_operation check = {perform_check, "wii"};
    return pqm4_hqc_run(&check, &call, status, buffers, public_key_len);
}
