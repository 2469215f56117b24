/* Signing (FIPS 204, algorithms 2, 4 and 7): with an expanded or a prepared key. */
#include "families/mldsa/signing.h"

static int respond(const mldsa_signer *s) {
    return pqm4_mldsa_respond(s);
}

static inline int length_status(const pqm4_mldsa_set *set, size_t secret_key_len) {
    return set && secret_key_len == set->secret_key_bytes ? PQM4_OK : PQM4_ERR_MALFORMED;
}

/*
 * For each attempt, looking ahead spares half the entries, and costs about as much as two entries
 * for each polynomial of y, or one if that is kept.
 */
static void use_spare(mldsa_signer *s, size_t spare) {
    const pqm4_mldsa_set *set = s->set;
    const size_t room = spare / mldsa_packed_bytes(set->mask_bits);
    const size_t masks = room < set->columns ? room : set->columns;
    s->cached = entries_in(set, spare);
    if (!PQM4_SMALL && s->cached + 2u * set->columns < mldsa_entries(set) / 2 + masks) {
        s->ahead = 1;
        s->cached = (uint8_t)masks;
    }
}

/* Chooses how to use the workspace. */
static int open_signer(mldsa_signer *s, void *workspace, size_t workspace_len) {
    const pqm4_mldsa_set *set = s->set;
    const size_t least = MLDSA_ALIGNMENT_BYTES + secret_bytes(set, s->prepared, 0);
    if (workspace_len < least) {
        return PQM4_ERR_WORKSPACE;
    }
    s->work = pqm4_workspace(workspace);
    const size_t matrix_at = secret_bytes(set, 1, set->cached_bundles);
    const size_t matrix_bytes = mldsa_entries(set) * MLDSA_POLY_BYTES;
    if (s->prepared) {
        s->matrix = s->key + mldsa_prepared_matrix_at(set);
        s->bundles = s->matrix + matrix_bytes;
        s->cached = (uint8_t)mldsa_bundle_count(set);
    } else if (!PQM4_SMALL && workspace_len >= MLDSA_ALIGNMENT_BYTES + matrix_at + matrix_bytes +
                                                   MLDSA_SLACK_BYTES) {
        s->matrix = (uint8_t *)s->work + matrix_at;
        s->bundles = (uint8_t *)s->work + secret_bytes(set, 1, 0);
        s->cached = set->cached_bundles;
    } else {
        use_spare(s, workspace_len - least);
    }
    return PQM4_OK;
}

/* Fills a roomy workspace with the bundles and the matrix. */
static PQM4_NOINLINE void expand_key(const mldsa_signer *s) {
    const pqm4_mldsa_set *set = s->set;
    int32_t *out = mldsa_poly(s, (size_t)set->rows + set->columns - 1);
    for (size_t bundle = 0; bundle < s->cached; bundle++, out += MLDSA_N) {
        pqm4_mldsa_bundle(out, set, s->key, bundle * set->digits);
    }
    for (size_t row = 0; row < set->rows; row++) {
        for (size_t column = 0; column < set->columns; column++, out += MLDSA_N) {
            pqm4_mldsa_sample_entry(out, s->key, mldsa_entry_at(row, column),
                                    s->work->sponge.state);
        }
    }
}

static PQM4_NOINLINE int run(mldsa_signer *s, pqm4_random_fn random, void *random_context,
                             const uint8_t *mu) {
    PQM4_DECLASSIFY(s->key, MLDSA_RHO_BYTES, "rho is part of the public key");
    if (!s->prepared && (mldsa_secret_key_has_blank(s->set, s->key) ||
                         !pqm4_mldsa_secrets_are_valid(s->set, s->key))) {
        return PQM4_ERR_MALFORMED;
    }
    int status = derive_seed(s, random, random_context, mu);
    if (status != PQM4_OK) {
        return status;
    }
    if (!s->prepared && mldsa_is_roomy(s)) {
        expand_key(s);
    }
    return attempt(s);
}

static PQM4_OWN_FRAME size_t used_for_secrets(const mldsa_signer *s) {
    return secret_bytes(s->set, mldsa_is_roomy(s), s->prepared ? 0 : s->cached) +
           (mldsa_looks_ahead(s) ? s->cached * mldsa_packed_bytes(s->set->mask_bits) : 0);
}

/* Signs mu, or else the workspace's frame, if all has gone well so far; then clears up. */
static inline int finish(mldsa_signer *s, int status, pqm4_random_fn random, void *random_context,
                         const uint8_t *mu) {
    if (status == PQM4_OK) {
        status = run(s, random, random_context, mu);
        pqm4_wipe(s->work, used_for_secrets(s));
        pqm4_wipe(&s->nonce, sizeof s->nonce);
        pqm4_wipe_stack(PQM4_DEPTH(mldsa_finish, 0));
    }
    return status ? pqm4_fail(status, s->signature, s->set->signature_bytes) : PQM4_OK;
}

static PQM4_OWN_FRAME int sign_pure(uint8_t *signature, const pqm4_mldsa_set *set,
                                    const uint8_t *message, size_t message_len,
                                    const uint8_t *context, size_t context_len, const uint8_t *key,
                                    int prepared, pqm4_random_fn random, void *random_context,
                                    void *workspace, size_t workspace_len) {
    mldsa_signer s = signer(signature, set, key, prepared);
    int status = open_signer(&s, workspace, workspace_len);
    if (status == PQM4_OK) {
        status = pqm4_frame_pure(&s.work->first.frame, message, message_len, context, context_len);
    }
    return finish(&s, status, random, random_context, NULL);
}

/* Each list of buffers has a block of its own, so that it is off the stack during the work. */
int pqm4_mldsa_sign(uint8_t *signature, const pqm4_mldsa_set *set, const uint8_t *message,
                    size_t message_len, const uint8_t *context, size_t context_len,
                    const uint8_t *secret_key, size_t secret_key_len, pqm4_random_fn random,
                    void *random_context, void *workspace, size_t workspace_len) {
    int status;
    {
        pqm4_buffer buffers[] =
            BUFFERS(message, message_len, context, context_len, secret_key, secret_key_len);
        status = admit(buffers, set, length_status(set, secret_key_len), random != NULL);
    }
    return status ? status
                  : sign_pure(signature, set, message, message_len, context, context_len,
                              secret_key, 0, random, random_context, workspace, workspace_len);
}

int pqm4_mldsa_sign_prehashed(uint8_t *signature, const pqm4_mldsa_set *set, int algorithm,
                              const uint8_t *digest, size_t digest_len, const uint8_t *context,
                              size_t context_len, const uint8_t *secret_key, size_t secret_key_len,
                              pqm4_random_fn random, void *random_context, void *workspace,
                              size_t workspace_len) {
    int status;
    {
        pqm4_buffer buffers[] =
            BUFFERS(digest, digest_len, context, context_len, secret_key, secret_key_len);
        status = admit(buffers, set, length_status(set, secret_key_len), random != NULL);
    }
    if (status != PQM4_OK) {
        return status;
    }
    mldsa_signer s = signer(signature, set, secret_key, 0);
    if ((status = open_signer(&s, workspace, workspace_len)) == PQM4_OK) {
        status = pqm4_frame_prehashed(&s.work->first.frame, algorithm, digest, digest_len, context,
                                      context_len);
    }
    return finish(&s, status, random, random_context, NULL);
}

int pqm4_mldsa_sign_mu(uint8_t *signature, const pqm4_mldsa_set *set, const uint8_t *mu,
                       size_t mu_len, const uint8_t *secret_key, size_t secret_key_len,
                       pqm4_random_fn random, void *random_context, void *workspace,
                       size_t workspace_len) {
    int status;
    {
        pqm4_buffer buffers[] = BUFFERS(mu, mu_len, NULL, 0, secret_key, secret_key_len);
        status = admit(buffers, set, length_status(set, secret_key_len),
                       random && mu_len == PQM4_MLDSA_MU_BYTES);
    }
    if (status != PQM4_OK) {
        return status;
    }
    mldsa_signer s = signer(signature, set, secret_key, 0);
    return finish(&s, open_signer(&s, workspace, workspace_len), random, random_context, mu);
}

int pqm4_mldsa_sign_prepared(uint8_t *signature, const pqm4_mldsa_set *set, const uint8_t *message,
                             size_t message_len, const uint8_t *context, size_t context_len,
                             const void *prepared, size_t prepared_len, pqm4_random_fn random,
                             void *random_context, void *workspace, size_t workspace_len) {
    int status;
    {
        pqm4_buffer buffers[] =
            BUFFERS(message, message_len, context, context_len, prepared, prepared_len);
        const int sealed =
            set && mldsa_is_sealed(prepared, prepared_len, mldsa_prepared_secret_bytes(set),
                                   MLDSA_SECRET_KIND, set);
        status = admit(buffers, set, sealed ? PQM4_OK : PQM4_ERR_ARGUMENT, random != NULL);
    }
    return status ? status
                  : sign_pure(signature, set, message, message_len, context, context_len, prepared,
                              1, random, random_context, workspace, workspace_len);
}
