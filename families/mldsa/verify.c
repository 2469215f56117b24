/* Verification (FIPS 204, algorithms 3, 5 and 8): arguments, encodings, mu and the verdict. */
#include "families/mldsa/hints.h"
#include "families/mldsa/verifier.h"

static size_t roomy_bytes(const pqm4_mldsa_set *set) {
    return MLDSA_ALIGNMENT_BYTES + sizeof(mldsa_verify_work) +
           ((size_t)set->columns + 2) * MLDSA_POLY_BYTES + MLDSA_SLACK_BYTES;
}

/* The buffers of a call. */
enum { WORKSPACE, SIGNATURE, KEY };
#define BUFFERS(message, message_len, context, context_len, key, key_len)                          \
    {                                                                                              \
        {workspace, workspace_len}, {signature, signature_len}, {key, key_len},                    \
            {message, message_len}, {                                                              \
            context, context_len                                                                   \
        }                                                                                          \
    }

/* All but the key, for a call that needs a workspace of at least that size. */
static PQM4_NOINLINE int admit(const pqm4_buffer buffers[5], const pqm4_mldsa_set *set,
                               size_t least) {
    const uint8_t *signature = buffers[SIGNATURE].data;
    int status =
        !set || !signature ? PQM4_ERR_ARGUMENT
        : buffers[SIGNATURE].len != set->signature_bytes ||
                !mldsa_hints_are_canonical(signature + mldsa_hints_at(set), set->rows, set->omega)
            ? PQM4_ERR_MALFORMED
        : buffers[WORKSPACE].len < least ? PQM4_ERR_WORKSPACE
                                         : PQM4_OK;
    return pqm4_admit(status, "wiiee", buffers);
}

static inline int check(const pqm4_buffer buffers[5], const pqm4_mldsa_set *set) {
    const int status = admit(buffers, set, MLDSA_TIGHT_BYTES);
    return status ? status : pqm4_mldsa_check_public_key(set, buffers[KEY].data, buffers[KEY].len);
}

/* Starts a hash with tr or mu. */
static inline void start_with(mldsa_verify_work *work, const uint8_t *digest) {
    mldsa_start_hash(&work->hash);
    pqm4_sponge_absorb(&work->hash, digest, MLDSA_HASH_BYTES);
}

/* Ends a hash, and starts the next with its result. */
static PQM4_NOINLINE void chain(mldsa_verify_work *work) {
    pqm4_sponge_finish(work->first.start.digest, MLDSA_HASH_BYTES, &work->hash);
    start_with(work, work->first.start.digest);
}

/* From tr to mu. Returns whether all that is due went in, and the claim has the key that is due. */
static PQM4_OWN_FRAME int absorb_frame(const mldsa_claim *claim) {
    mldsa_verify_work *work = claim->work;
    const size_t counted = mldsa_absorb_checked(&work->hash, &work->first.start.frame);
    if (counted + (uintptr_t)claim->key != work->first.start.due ||
        pqm4_sponge_pad_checked(&work->hash)) {
        return 0;
    }
    chain(work);
    pqm4_retype(&work->first);
    return 1;
}

/* The rest of a verification, once mu is absorbed. */
static inline pqm4_verdict finish(mldsa_claim *claim) {
    return !PQM4_SMALL && claim->workspace_len >= roomy_bytes(claim->set)
               ? pqm4_mldsa_recover_roomy(claim)
               : pqm4_mldsa_recover_tight(claim);
}

/* The same from the workspace's frame on. */
static PQM4_NOINLINE pqm4_verdict verify_frame(mldsa_claim *claim) {
    mldsa_verify_work *work = claim->work;
    mldsa_start_hash(&work->hash);
    pqm4_sponge_absorb(&work->hash, claim->key, claim->set->public_key_bytes);
    chain(work);
    return absorb_frame(claim) ? finish(claim) : PQM4_ERR_REJECTED;
}

/* The list of buffers has a block of its own, so that it is off the stack during the work. */
pqm4_verdict pqm4_mldsa_judge(mldsa_claim *claim, const uint8_t *message, size_t message_len,
                              void *workspace) {
    int status;
    {
        const uint8_t *signature = claim->signature;
        const size_t signature_len = claim->set->signature_bytes;
        const size_t workspace_len = claim->workspace_len;
        const pqm4_buffer buffers[] =
            BUFFERS(message, message_len, NULL, 0, claim->key, claim->set->public_key_bytes);
        status = check(buffers, claim->set);
    }
    if (status == PQM4_OK) {
        status = pqm4_frame_pure(&claim->work->first.start.frame, message, message_len, NULL, 0);
    }
    return status ? status : verify_frame(claim);
}

#define CLAIM(key) {pqm4_workspace(workspace), set, signature, key, workspace_len, 0}
#define DUE(body_len, key)                                                                         \
    (PQM4_REREAD(size_t, context_len) + PQM4_REREAD(size_t, body_len) + PQM4_REREAD_ADDRESS(key))

int pqm4_mldsa_verify(const pqm4_mldsa_set *set, const uint8_t *signature, size_t signature_len,
                      const uint8_t *message, size_t message_len, const uint8_t *context,
                      size_t context_len, const uint8_t *public_key, size_t public_key_len,
                      void *workspace, size_t workspace_len) {
    const pqm4_buffer buffers[] =
        BUFFERS(message, message_len, context, context_len, public_key, public_key_len);
    pqm4_verdict verdict = check(buffers, set);
    if (verdict == PQM4_OK) {
        mldsa_claim claim = CLAIM(public_key);
        claim.work->first.start.due = DUE(message_len, public_key);
        verdict = pqm4_frame_pure(&claim.work->first.start.frame, message, message_len, context,
                                  context_len);
        verdict = verdict ? verdict : mldsa_verdict(verify_frame(&claim), &claim);
    }
    return pqm4_conclude(verdict);
}

int pqm4_mldsa_verify_prehashed(const pqm4_mldsa_set *set, const uint8_t *signature,
                                size_t signature_len, int algorithm, const uint8_t *digest,
                                size_t digest_len, const uint8_t *context, size_t context_len,
                                const uint8_t *public_key, size_t public_key_len, void *workspace,
                                size_t workspace_len) {
    const pqm4_buffer buffers[] =
        BUFFERS(digest, digest_len, context, context_len, public_key, public_key_len);
    pqm4_verdict verdict = check(buffers, set);
    if (verdict == PQM4_OK) {
        mldsa_claim claim = CLAIM(public_key);
        claim.work->first.start.due = DUE(digest_len, public_key);
        verdict = pqm4_frame_prehashed(&claim.work->first.start.frame, algorithm, digest,
                                       digest_len, context, context_len);
        verdict = verdict ? verdict : mldsa_verdict(verify_frame(&claim), &claim);
    }
    return pqm4_conclude(verdict);
}

int pqm4_mldsa_verify_mu(const pqm4_mldsa_set *set, const uint8_t *signature, size_t signature_len,
                         const uint8_t *mu, size_t mu_len, const uint8_t *public_key,
                         size_t public_key_len, void *workspace, size_t workspace_len) {
    pqm4_verdict verdict = PQM4_ERR_ARGUMENT;
    if (mu_len == PQM4_MLDSA_MU_BYTES) {
        const pqm4_buffer buffers[] = BUFFERS(mu, mu_len, NULL, 0, public_key, public_key_len);
        verdict = check(buffers, set);
    }
    if (verdict == PQM4_OK) {
        mldsa_claim claim = CLAIM(public_key);
        start_with(claim.work, mu);
        verdict = PQM4_REREAD_ADDRESS(claim.key) == PQM4_REREAD_ADDRESS(public_key)
                      ? mldsa_verdict(finish(&claim), &claim)
                      : PQM4_ERR_REJECTED;
    }
    return pqm4_conclude(verdict);
}

int pqm4_mldsa_verify_prepared(const pqm4_mldsa_set *set, const uint8_t *signature,
                               size_t signature_len, const uint8_t *message, size_t message_len,
                               const uint8_t *context, size_t context_len, const void *prepared,
                               size_t prepared_len, void *workspace, size_t workspace_len) {
    pqm4_verdict verdict = PQM4_ERR_ARGUMENT;
    if (set && mldsa_is_sealed(prepared, prepared_len, mldsa_prepared_public_bytes(set),
                               MLDSA_PUBLIC_KIND, set)) {
        const pqm4_buffer buffers[] =
            BUFFERS(message, message_len, context, context_len, prepared, prepared_len);
        verdict = admit(buffers, set, roomy_bytes(set));
    }
    if (verdict == PQM4_OK) {
        mldsa_claim claim = CLAIM(prepared);
        claim.work->first.start.due = DUE(message_len, prepared);
        verdict = pqm4_frame_pure(&claim.work->first.start.frame, message, message_len, context,
                                  context_len);
        start_with(claim.work, prepared);
        if (verdict == PQM4_OK && absorb_frame(&claim)) {
            verdict = mldsa_verdict(pqm4_mldsa_recover_prepared(&claim), &claim);
        }
    }
    return pqm4_conclude(verdict);
}
