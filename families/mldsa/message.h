/* From key and message to mu. */
#ifndef PQM4_MLDSA_MESSAGE_H
#define PQM4_MLDSA_MESSAGE_H

#include "common/base/message_frame.h"
#include "families/mldsa/sample.h"

/* tr = H(public key). */
static inline void mldsa_hash_key(uint8_t tr[MLDSA_HASH_BYTES], const pqm4_mldsa_set *set,
                                  const uint8_t *public_key, pqm4_sponge *sponge) {
    mldsa_start_hash(sponge);
    pqm4_sponge_absorb(sponge, public_key, set->public_key_bytes);
    pqm4_sponge_finish(tr, MLDSA_HASH_BYTES, sponge);
}

/* Absorbs tr || M'. The hash of that is mu. */
static inline void mldsa_start_mu(pqm4_sponge *sponge, const uint8_t tr[MLDSA_HASH_BYTES],
                                  const pqm4_frame *frame) {
    mldsa_start_hash(sponge);
    pqm4_sponge_absorb(sponge, tr, MLDSA_HASH_BYTES);
    for (size_t i = 0; i < PQM4_FRAME_PARTS; i++) {
        pqm4_sponge_absorb(sponge, frame->parts[i].data, frame->parts[i].len);
    }
}

/* A verifier's M', after tr. Returns what pqm4_sponge_absorb_frame does. */
static inline size_t mldsa_absorb_checked(pqm4_sponge *sponge, const pqm4_frame *frame) {
    const size_t slip = pqm4_sponge_slip(sponge, MLDSA_HASH_BYTES);
    return slip + pqm4_sponge_absorb_frame(sponge, frame);
}

#endif
