#include "families/fndsa/message.h"

#include "common/base/verdict.h"
#include "families/fndsa/modq.h"

enum { DIGEST_LANES = PQM4_FNDSA_MU_BYTES / 8, NONCE_LANES = FNDSA_NONCE_BYTES / 8 };

/* Starts a hash with tr or mu after so many lanes of zeros. A null digest is still in `source`. */
static PQM4_NOINLINE void start_with(pqm4_sponge *sponge, size_t at, const uint8_t *digest,
                                     const pqm4_sponge *source) {
    fndsa_start_hash(sponge);
    sponge->offset = (uint8_t)(8 * (at + DIGEST_LANES));
    uint64_t *to = sponge->state + at;
    if (digest) {
        pqm4_keccak_xor_lanes(to, digest, DIGEST_LANES);
        return;
    }
    for (const uint64_t *from = source->state; from != source->state + DIGEST_LANES;) {
        *to++ = *from++;
        *to++ = *from++;
        pqm4_retype(to); /* keeps a compiler from calling memcpy */
    }
}

size_t pqm4_fndsa_start_mu(pqm4_sponge *sponge, const uint8_t *tr, const pqm4_frame *frame) {
    start_with(sponge, 0, tr, tr ? NULL : sponge - 1);
    const pqm4_buffer *body = frame->parts + PQM4_FRAME_BODY;
    if (frame->head[0] | frame->head[1]) {
        const size_t slip = pqm4_sponge_slip(sponge, FNDSA_TR_BYTES);
        return slip + pqm4_sponge_absorb_frame(sponge, frame);
    }
    /* A pure message with no context follows two zeros. If a skip has led here, the count tells. */
    sponge->offset += sizeof frame->head;
    const size_t slip = pqm4_sponge_slip(sponge, FNDSA_TR_BYTES + sizeof frame->head);
    const size_t counted = pqm4_sponge_absorb_checked(sponge, body->data, body->len);
    return slip + counted - frame->head[0];
}

PQM4_NOINLINE size_t pqm4_fndsa_start_point(pqm4_sponge *sponge, const uint8_t *nonce) {
    fndsa_start_hash(sponge);
    pqm4_sponge_absorb(sponge, nonce, FNDSA_NONCE_BYTES);
    return pqm4_sponge_slip(sponge, FNDSA_NONCE_BYTES);
}

static PQM4_INLINE void next_block(pqm4_sponge *sponge) {
    pqm4_keccak_permute(sponge->state);
    pqm4_progress();
}

/* Ends a hash that has a message in it. Returns 0, or something to spoil a count with. */
static PQM4_NOINLINE size_t end_message(pqm4_sponge *sponge) {
    return pqm4_nonzero_mask(pqm4_sponge_pad_checked(sponge)) << 31;
}

void pqm4_fndsa_hash_to_state(pqm4_sponge *sponge, const uint8_t *in, size_t in_len) {
    fndsa_start_hash(sponge);
    pqm4_sponge_absorb(sponge, in, in_len);
    pqm4_sponge_pad(sponge);
    next_block(sponge);
}

void pqm4_fndsa_hash(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len,
                     pqm4_sponge *sponge) {
    pqm4_fndsa_hash_to_state(sponge, in, in_len);
    pqm4_keccak_get_lanes(out, sponge->state, out_len / 8);
}

size_t pqm4_fndsa_find_mu(pqm4_sponge *sponge, const fndsa_message *m, const uint8_t *tr) {
    size_t counted = 0;
    if (m->stream) {
        sponge = &m->stream->hash;
    } else {
        counted = pqm4_fndsa_start_mu(sponge, tr, &m->frame);
    }
    counted += end_message(sponge);
    next_block(sponge);
    return counted;
}

size_t pqm4_fndsa_subtract(int16_t *s, const pqm4_fndsa_set *set, const uint8_t *nonce,
                           const fndsa_message *m, const uint8_t *mu, pqm4_sponge *sponge) {
    const pqm4_buffer *body = m->frame.parts + PQM4_FRAME_BODY;
    size_t counted = 0, left = fndsa_n(set);
    if (!set->falcon) {
        start_with(sponge, NONCE_LANES, mu, mu ? NULL : m->stream ? &m->stream->hash : sponge - 1);
        pqm4_keccak_xor_lanes(sponge->state, nonce, NONCE_LANES);
        pqm4_sponge_pad(sponge);
    } else {
        if (m->stream) {
            sponge = &m->stream->hash;
        } else {
            counted = pqm4_fndsa_start_point(sponge, nonce);
            counted += pqm4_sponge_absorb_checked(sponge, body->data, body->len);
        }
        counted += end_message(sponge);
    }
    const uint32_t unscale = fndsa_unscale(set->logn - set->falcon);
    for (s += left; pqm4_afresh((uint32_t)left) > 0;) {
        next_block(sponge);
        left = pqm4_fndsa_subtract_from_point(s - left, left, sponge->state, set->falcon, unscale);
    }
    return counted + left;
}
