/* Verification. Nothing here is secret. */
#include "families/fndsa/codec.h"
#include "families/fndsa/verifier.h"

static int has_eight_zeros(const uint8_t *bytes) {
    return !(pqm4_opaque(pqm4_load32(bytes)) | pqm4_opaque(pqm4_load32(bytes + 4)));
}

PQM4_NOINLINE int pqm4_fndsa_public_key_status(const pqm4_fndsa_set *set, const uint8_t *key,
                                               size_t len) {
    if (!set || !key) {
        return PQM4_ERR_ARGUMENT;
    }
    return len != set->public_key_bytes || key[0] != set->logn ||
                   (has_eight_zeros(key + len - 8) && !has_eight_zeros(key + 1))
               ? PQM4_ERR_MALFORMED
               : PQM4_OK;
}

/* Unpacks h. Returns the key that it was given, or null if that is malformed. */
static PQM4_NOINLINE const uint8_t *load_key(int16_t *h, const uint8_t *key,
                                             const pqm4_fndsa_set *set) {
    if (pqm4_fndsa_unpack(h, key + 1, fndsa_n(set), set->falcon) != 1) {
        return NULL;
    }
    if (set->falcon) {
        pqm4_fndsa_ntt(h, set->logn);
    }
    return pqm4_retype((void *)(uintptr_t)key);
}

/*
 * s *= h. Returns the h that it was given if the last values of s have changed, as they do but for
 * a chance of 2^-108, and else null. With a constant in the place of h, anyone could sign.
 */
static PQM4_NOINLINE const void *multiply(int16_t *s, const void *h, const pqm4_fndsa_set *set) {
    enum { WORDS = 4 };
    const uint8_t *last = (const uint8_t *)(s + fndsa_n(set)) - 4 * WORDS;
    uint32_t before[WORDS], change = 0;
    for (size_t i = 0; i < WORDS; i++) {
        before[i] = pqm4_load32(last + 4 * i);
    }
    (set->falcon ? pqm4_fndsa_multiply_pairs : pqm4_fndsa_multiply_mixed)(s, h, set->logn);
    for (size_t i = 0; i < WORDS; i++) {
        change |= before[i] ^ pqm4_load32(last + 4 * i);
    }
    return change ? h : NULL;
}

static PQM4_INLINE uint32_t norm_of(const int16_t *s, const pqm4_fndsa_set *set) {
    return pqm4_afresh(pqm4_fndsa_norm(s, set->logn, FNDSA_NO_LIMIT));
}

/* FN-DSA also limits each coefficient. The quick test settles that in 9 cases of 10. */
static PQM4_NOINLINE uint32_t limited_norm_of(const int16_t *s, const pqm4_fndsa_set *set) {
    if (set->falcon) {
        return norm_of(s, set);
    }
    const uint32_t norm = pqm4_fndsa_quick_norm(s, set->logn, FNDSA_MOST_COEFFICIENT);
    return norm >> 30 ? pqm4_fndsa_norm(s, set->logn, FNDSA_MOST_COEFFICIENT) : norm;
}

static const void *transformed_key(const fndsa_claim *claim, const int16_t *s) {
    return claim->prepared ? claim->key + FNDSA_PREPARED_H_AT
                           : (const uint8_t *)(s + fndsa_n(claim->set));
}

/*
 * The workspace has s2, which becomes s1; and the body, then h, then the hashing. Each vote has
 * its own sums of squares.
 */
pqm4_verdict pqm4_fndsa_judge(fndsa_claim *claim, void *workspace) {
    const pqm4_fndsa_set *set = claim->set;
    const fndsa_message *m = &claim->message;
    int16_t *s = pqm4_workspace(workspace), *h = s + fndsa_n(set);
    if (pqm4_fndsa_read_body(s, set, claim->body, claim->body_len, (uint8_t *)h) != 1) {
        return PQM4_ERR_MALFORMED;
    }
    const uint8_t *key = claim->prepared ? claim->key : load_key(h, claim->key, set);
    if (!key) {
        return PQM4_ERR_MALFORMED;
    }
    const uint32_t norm = limited_norm_of(s, set), norm_again = norm_of(s, set);
    pqm4_fndsa_ntt(s, set->logn);
    const void *factor = multiply(s, transformed_key(claim, s), set);
    if (factor != transformed_key(claim, s)) {
        return PQM4_ERR_REJECTED;
    }
    pqm4_fndsa_inverse_ntt(s, set->logn);

    pqm4_sponge *sponges = pqm4_retype((uint8_t *)h + FNDSA_POINT_SLACK_BYTES);
    const uint8_t *mu = m->is_mu ? m->frame.parts[PQM4_FRAME_BODY].data : NULL;
    size_t counted = 0;
    if (!set->falcon && !mu) {
        if (!claim->prepared && !m->stream) {
            pqm4_fndsa_hash_to_state(sponges, key, set->public_key_bytes);
        }
        counted =
            pqm4_fndsa_find_mu(sponges + 1, m, claim->prepared ? key + PQM4_SEAL_BYTES : NULL);
    }
    counted += pqm4_fndsa_subtract(s, set, claim->nonce, m, mu, sponges + 2);
    if (counted + (uintptr_t)key != claim->due) {
        return PQM4_ERR_REJECTED;
    }
    claim->vote = pqm4_vote(limited_norm_of(s, set) + norm > set->bound);
    return pqm4_vote(norm_of(s, set) + norm_again > set->bound);
}

PQM4_NOINLINE pqm4_verdict pqm4_fndsa_admit_and_judge(int status, fndsa_claim *claim,
                                                      const uint8_t *signature,
                                                      size_t signature_len, size_t key_len,
                                                      void *workspace, size_t workspace_len) {
    const pqm4_fndsa_set *set = claim->set;
    const pqm4_buffer *parts = claim->message.frame.parts;
    const pqm4_buffer buffers[] = {{workspace, workspace_len},
                                   {signature, signature_len},
                                   {claim->key, key_len},
                                   parts[PQM4_FRAME_CONTEXT],
                                   parts[PQM4_FRAME_BODY]};
    if (status == PQM4_OK && !claim->prepared) {
        status = pqm4_fndsa_public_key_status(set, claim->key, key_len);
    }
    if (status == PQM4_OK) {
        status = fndsa_signature_status(set, signature, signature_len);
    }
    if (status == PQM4_OK && workspace_len < fndsa_workspace_bytes(set, FNDSA_VERIFY_UNITS)) {
        status = PQM4_ERR_WORKSPACE;
    }
    if ((status = pqm4_admit(status, claim->message.stream ? "wiiew" : "wiiee", buffers)) != 0) {
        return status;
    }
    claim->nonce = signature + 1;
    claim->body = signature + FNDSA_BODY_AT;
    claim->body_len = signature_len - FNDSA_BODY_AT;
    return pqm4_fndsa_judge(claim, workspace);
}

int pqm4_fndsa_verify(const pqm4_fndsa_set *set, const uint8_t *signature, size_t signature_len,
                      const uint8_t *message, size_t message_len, const uint8_t *context,
                      size_t context_len, const uint8_t *public_key, size_t public_key_len,
                      void *workspace, size_t workspace_len) {
    fndsa_claim claim; /* field by field, which links no memset */
    claim.set = set, claim.key = public_key, claim.prepared = 0, claim.vote = 0;
    const int status = fndsa_pure(&claim.message, set, message, message_len, context, context_len);
    claim.due = PQM4_REREAD(size_t, context_len) + PQM4_REREAD(size_t, message_len) +
                PQM4_REREAD_ADDRESS(public_key);
    const pqm4_verdict result = pqm4_fndsa_admit_and_judge(
        status, &claim, signature, signature_len, public_key_len, workspace, workspace_len);
    return pqm4_conclude(result + claim.vote);
}

int pqm4_fndsa_verify_prehashed(const pqm4_fndsa_set *set, const uint8_t *signature,
                                size_t signature_len, int algorithm, const uint8_t *digest,
                                size_t digest_len, const uint8_t *context, size_t context_len,
                                const uint8_t *public_key, size_t public_key_len, void *workspace,
                                size_t workspace_len) {
    fndsa_claim claim = {.set = set, .key = public_key};
    const int status =
        fndsa_prehashed(&claim.message, set, algorithm, digest, digest_len, context, context_len);
    claim.due = PQM4_REREAD(size_t, context_len) + PQM4_REREAD(size_t, digest_len) +
                PQM4_REREAD_ADDRESS(public_key);
    const pqm4_verdict result = pqm4_fndsa_admit_and_judge(
        status, &claim, signature, signature_len, public_key_len, workspace, workspace_len);
    return pqm4_conclude(result + claim.vote);
}

int pqm4_fndsa_verify_mu(const pqm4_fndsa_set *set, const uint8_t *signature, size_t signature_len,
                         const uint8_t *mu, size_t mu_len, const uint8_t *public_key,
                         size_t public_key_len, void *workspace, size_t workspace_len) {
    fndsa_claim claim = {.set = set, .key = public_key};
    const int status = fndsa_from_mu(&claim.message, set, mu, mu_len);
    claim.due = PQM4_REREAD_ADDRESS(public_key);
    const pqm4_verdict result = pqm4_fndsa_admit_and_judge(
        status, &claim, signature, signature_len, public_key_len, workspace, workspace_len);
    return pqm4_conclude(result + claim.vote);
}

int pqm4_fndsa_verify_prepared(const pqm4_fndsa_set *set, const uint8_t *signature,
                               size_t signature_len, const uint8_t *message, size_t message_len,
                               const uint8_t *context, size_t context_len, const void *prepared,
                               size_t prepared_len, void *workspace, size_t workspace_len) {
    fndsa_claim claim = {.set = set, .key = prepared, .prepared = 1};
    int status = fndsa_pure(&claim.message, set, message, message_len, context, context_len);
    claim.due = PQM4_REREAD(size_t, context_len) + PQM4_REREAD(size_t, message_len) +
                PQM4_REREAD_ADDRESS(prepared);
    if (status == PQM4_OK &&
        !fndsa_is_sealed(set, 0, prepared, prepared_len, fndsa_prepared_public_bytes(set))) {
        status = PQM4_ERR_ARGUMENT;
    }
    const pqm4_verdict result = pqm4_fndsa_admit_and_judge(status, &claim, signature, signature_len,
                                                           prepared_len, workspace, workspace_len);
    return pqm4_conclude(result + claim.vote);
}

int pqm4_fndsa_check_public_key(const pqm4_fndsa_set *set, const uint8_t *public_key,
                                size_t public_key_len) {
    int status = pqm4_fndsa_public_key_status(set, public_key, public_key_len);
    union {
        int16_t h[32];
        uint32_t aligned;
    } part;
    for (size_t at = 1; status == PQM4_OK && at < public_key_len; at += 32 * 14 / 8) {
        status = pqm4_fndsa_unpack(part.h, public_key + at, 32, set->falcon) ? PQM4_OK
                                                                             : PQM4_ERR_MALFORMED;
    }
    return status;
}

int pqm4_fndsa_prepare_public_key(void *prepared, size_t prepared_len, const pqm4_fndsa_set *set,
                                  const uint8_t *public_key, size_t public_key_len) {
    const pqm4_buffer buffers[] = {{prepared, prepared_len}, {public_key, public_key_len}};
    int status = pqm4_fndsa_check_public_key(set, public_key, public_key_len);
    if (status == PQM4_OK && prepared_len < fndsa_prepared_public_bytes(set)) {
        status = PQM4_ERR_WORKSPACE;
    }
    if ((status = pqm4_admit(status, "oi", buffers)) != PQM4_OK) {
        return status;
    }
    /* h is transformed in the room of tr and its own, where that is aligned, and then moved. */
    uint8_t *out = prepared;
    int16_t *h = pqm4_workspace(out);
    pqm4_fndsa_unpack(h, public_key + 1, fndsa_n(set), set->falcon);
    if (set->falcon) {
        pqm4_fndsa_ntt(h, set->logn);
    }
    memmove(out + FNDSA_PREPARED_H_AT, h, sizeof *h << set->logn);
    pqm4_sponge_hash(out + PQM4_SEAL_BYTES, FNDSA_TR_BYTES, public_key, public_key_len,
                     PQM4_SHAKE256_RATE, PQM4_SHAKE_SUFFIX);
    pqm4_seal(out, out + PQM4_SEAL_BYTES, fndsa_prepared_public_bytes(set) - PQM4_SEAL_BYTES,
              fndsa_kind(set, 0));
    return PQM4_OK;
}
