/* mu of a message that comes in parts. */
#include "common/base/verdict.h"
#include "families/mldsa/message.h"

/* `status` is the verdict on the key. A stream that cannot start is cleared, and so has ended. */
static int admit(int status, pqm4_mldsa_stream *stream, pqm4_frame *frame, const uint8_t *context,
                 size_t context_len, const uint8_t *key, size_t key_len) {
    const pqm4_buffer buffers[] = {
        {stream, sizeof *stream}, {key, key_len}, {context, context_len}};
    const int framed = pqm4_frame_pure(frame, NULL, 0, context, context_len);
    status = pqm4_admit(status ? status : framed, "wie", buffers);
    return status ? pqm4_fail(status, stream, sizeof *stream) : PQM4_OK;
}

int pqm4_mldsa_verify_init(pqm4_mldsa_stream *stream, const pqm4_mldsa_set *set,
                           const uint8_t *context, size_t context_len, const uint8_t *public_key,
                           size_t public_key_len) {
    pqm4_frame frame;
    uint8_t tr[MLDSA_HASH_BYTES];
    const int status = admit(pqm4_mldsa_check_public_key(set, public_key, public_key_len), stream,
                             &frame, context, context_len, public_key, public_key_len);
    if (status == PQM4_OK) {
        mldsa_hash_key(tr, set, public_key, &stream->hash);
        mldsa_start_hash(&stream->hash);
        pqm4_sponge_absorb(&stream->hash, tr, sizeof tr);
        if (mldsa_absorb_checked(&stream->hash, &frame) != PQM4_REREAD(size_t, context_len)) {
            return pqm4_fail(PQM4_ERR_REJECTED, stream, sizeof *stream);
        }
    }
    return status;
}

int pqm4_mldsa_sign_init(pqm4_mldsa_stream *stream, const pqm4_mldsa_set *set,
                         const uint8_t *context, size_t context_len, const uint8_t *secret_key,
                         size_t secret_key_len) {
    pqm4_frame frame;
    int status = PQM4_ERR_ARGUMENT;
    if (set && secret_key) {
        status =
            secret_key_len != set->secret_key_bytes || mldsa_secret_key_has_blank(set, secret_key)
                ? PQM4_ERR_MALFORMED
                : PQM4_OK;
        pqm4_wipe_stack(PQM4_DEPTH(mldsa_after_pqm4_has_blank, 0));
    }
    status = admit(status, stream, &frame, context, context_len, secret_key, secret_key_len);
    if (status == PQM4_OK) {
        mldsa_start_mu(&stream->hash, secret_key + MLDSA_TR_AT, &frame);
    }
    return status;
}

int pqm4_mldsa_absorb(pqm4_mldsa_stream *stream, const uint8_t *part, size_t part_len) {
    return pqm4_sha3_absorb_checked(stream ? &stream->hash : NULL, part, part_len);
}

int pqm4_mldsa_final_mu(uint8_t *mu, pqm4_mldsa_stream *stream) {
    if (pqm4_mldsa_absorb(stream, NULL, 0) == PQM4_OK &&
        PQM4_DECLASSIFIED(pqm4_sponge_pad_checked(&stream->hash),
                          "it is 0 unless there is a fault")) {
        pqm4_sha3_clear(&stream->hash);
    }
    return pqm4_sha3_final(mu, PQM4_MLDSA_MU_BYTES, stream ? &stream->hash : NULL);
}
