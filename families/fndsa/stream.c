/*
 * Messages in parts. FN-DSA's stream is the hash that gives mu, and Falcon's the one that gives the
 * point. Falcon cannot hash the message again, so all its attempts have one nonce, as they do in
 * the third round's signer.
 */
#include "families/fndsa/signer.h"
#include "families/fndsa/verifier.h"

static int end(int status, pqm4_fndsa_stream *stream) {
    return pqm4_fail(status, stream, sizeof *stream);
}

/* Tells one key from another by mistake: the last word of h, of tr or of F. */
static uint32_t mark_of(const uint8_t *key, size_t key_len) {
    return pqm4_load32(key + key_len - 4);
}

/* Clears the stream, so that one which cannot start has ended. */
static int admit(int status, pqm4_fndsa_stream *stream, const pqm4_frame *frame, const uint8_t *key,
                 size_t key_len, const uint8_t *signature, size_t signature_len) {
    const pqm4_buffer buffers[] = {{stream, sizeof *stream},
                                   {key, key_len},
                                   frame->parts[PQM4_FRAME_CONTEXT],
                                   {signature, signature_len}};
    return end(pqm4_admit(status, "wiee", buffers), stream);
}

/* `start` is the nonce for Falcon, and tr for FN-DSA. Returns the bytes of context absorbed. */
static size_t begin(pqm4_fndsa_stream *stream, const pqm4_fndsa_set *set, const uint8_t *start,
                    const pqm4_frame *frame, const uint8_t *key, size_t key_len) {
    stream->set = set;
    stream->key_mark = mark_of(key, key_len);
    return set->falcon ? pqm4_fndsa_start_point(&stream->hash, start)
                       : pqm4_fndsa_start_mu(&stream->hash, start, frame);
}

static PQM4_NOINLINE int start_signing(pqm4_fndsa_stream *stream, const pqm4_fndsa_set *set,
                                       const pqm4_frame *frame, const uint8_t *key,
                                       pqm4_random_fn random, void *random_context) {
    uint8_t nonce[FNDSA_NONCE_BYTES];
    const uint8_t *tr = key + fndsa_tr_at(set);
    if (PQM4_DECLASSIFIED(key[0], "the first byte names the set") !=
            FNDSA_SECRET_KEY_TAG + (uint32_t)set->logn ||
        (!set->falcon && pqm4_has_blank(tr, FNDSA_TR_BYTES))) {
        return PQM4_ERR_MALFORMED;
    }
    if (random(random_context, stream->draw, sizeof stream->draw) != 0) {
        return PQM4_ERR_RNG;
    }
    if (set->falcon) {
        pqm4_fndsa_stream_nonce(nonce, stream->draw, &stream->hash);
    }
    begin(stream, set, set->falcon ? nonce : tr, frame, key, set->secret_key_bytes);
    stream->signing = 1;
    return PQM4_OK;
}

int pqm4_fndsa_sign_init(pqm4_fndsa_stream *stream, const pqm4_fndsa_set *set,
                         const uint8_t *context, size_t context_len, const uint8_t *secret_key,
                         size_t secret_key_len, pqm4_random_fn random, void *random_context) {
    fndsa_message m;
    int status = fndsa_pure(&m, set, NULL, 0, context, context_len);
    if (!random || random == pqm4_deterministic) {
        status = PQM4_ERR_ARGUMENT;
    } else if (status == PQM4_OK && secret_key_len != set->secret_key_bytes) {
        status = PQM4_ERR_MALFORMED;
    }
    if ((status = admit(status, stream, &m.frame, secret_key, secret_key_len, NULL, 0)) == 0) {
        status = start_signing(stream, set, &m.frame, secret_key, random, random_context);
        pqm4_wipe_stack(PQM4_DEPTH(fndsa_sign_init, 0));
    }
    return status ? end(status, stream) : PQM4_OK;
}

int pqm4_fndsa_verify_init(pqm4_fndsa_stream *stream, const pqm4_fndsa_set *set,
                           const uint8_t *signature, size_t signature_len, const uint8_t *context,
                           size_t context_len, const uint8_t *public_key, size_t public_key_len) {
    fndsa_message m;
    uint8_t tr[FNDSA_TR_BYTES];
    int status = fndsa_pure(&m, set, NULL, 0, context, context_len);
    status = status ? status : pqm4_fndsa_public_key_status(set, public_key, public_key_len);
    status = status ? status : fndsa_signature_status(set, signature, signature_len);
    status = admit(status, stream, &m.frame, public_key, public_key_len, signature, signature_len);
    if (status == PQM4_OK) {
        if (!set->falcon) {
            pqm4_fndsa_hash(tr, sizeof tr, public_key, public_key_len, &stream->hash);
        }
        memcpy(stream->draw, signature + 1, FNDSA_NONCE_BYTES);
        if (begin(stream, set, set->falcon ? stream->draw : tr, &m.frame, public_key,
                  public_key_len) != PQM4_REREAD(size_t, context_len)) {
            return end(PQM4_ERR_REJECTED, stream);
        }
    }
    return status;
}

int pqm4_fndsa_absorb(pqm4_fndsa_stream *stream, const uint8_t *part, size_t part_len) {
    const int status = !stream || pqm4_overlap(stream, sizeof *stream, part, part_len)
                           ? PQM4_ERR_ARGUMENT
                           : pqm4_sha3_absorb_checked(&stream->hash, part, part_len);
    return status ? end(status, stream) : PQM4_OK;
}

/* Returns the stream's set, or null unless it is under way for that job. */
static const pqm4_fndsa_set *resume(fndsa_message *m, pqm4_fndsa_stream *stream, int signing) {
    pqm4_frame_pure(&m->frame, (const uint8_t *)stream, sizeof *stream, NULL, 0);
    m->stream = stream;
    return stream && pqm4_sha3_absorb(&stream->hash, NULL, 0) == PQM4_OK &&
                   stream->signing == signing
               ? stream->set
               : NULL;
}

static PQM4_NOINLINE int is_other_key(const pqm4_fndsa_stream *stream, const uint8_t *key,
                                      size_t key_len, size_t wanted_len) {
    return key && key_len == wanted_len &&
           PQM4_DECLASSIFIED(pqm4_nonzero_mask(mark_of(key, key_len) ^ stream->key_mark),
                             "the caller is told of another key");
}

int pqm4_fndsa_sign_final(uint8_t *signature, size_t *signature_len, pqm4_fndsa_stream *stream,
                          const uint8_t *secret_key, size_t secret_key_len, void *workspace,
                          size_t workspace_len) {
    fndsa_job job = {.key = secret_key};
    job.set = resume(&job.message, stream, 1);
    const int wrong =
        !job.set || is_other_key(stream, secret_key, secret_key_len, job.set->secret_key_bytes);
    pqm4_wipe_stack(PQM4_DEPTH(fndsa_after_is_other_key, 0));
    return end(pqm4_fndsa_admit_and_run(wrong ? PQM4_ERR_ARGUMENT : PQM4_OK, &job, signature,
                                        signature_len, secret_key_len, workspace, workspace_len),
               stream);
}

int pqm4_fndsa_verify_final(pqm4_fndsa_stream *stream, const uint8_t *signature,
                            size_t signature_len, const uint8_t *public_key, size_t public_key_len,
                            void *workspace, size_t workspace_len) {
    fndsa_claim claim = {.key = public_key};
    claim.set = resume(&claim.message, stream, 0);
    const int wrong =
        !claim.set ||
        is_other_key(stream, public_key, public_key_len, claim.set->public_key_bytes) ||
        (fndsa_signature_status(claim.set, signature, signature_len) == PQM4_OK &&
         pqm4_difference(stream->draw, signature + 1, FNDSA_NONCE_BYTES));
    claim.due = PQM4_REREAD_ADDRESS(public_key);
    const pqm4_verdict result =
        pqm4_fndsa_admit_and_judge(wrong ? PQM4_ERR_ARGUMENT : PQM4_OK, &claim, signature,
                                   signature_len, public_key_len, workspace, workspace_len);
    return pqm4_conclude(end(result + claim.vote, stream));
}
