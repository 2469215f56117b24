/* From a message to the point that is signed. */
#ifndef PQM4_FNDSA_MESSAGE_H
#define PQM4_FNDSA_MESSAGE_H

#include "common/base/message_frame.h"
#include "families/fndsa/sets.h"
#include "families/fndsa/source.h"

/* What is signed: the stream if there is one, or else mu or the frame's body. */
typedef struct {
    pqm4_frame frame; /* for pqm4_admit, its body is mu or the stream too */
    int is_mu;
    pqm4_fndsa_stream *stream;
} fndsa_message;

/* These return the verdict on their arguments, and set the parts of the frame in any case. */

static inline int fndsa_pure(fndsa_message *m, const pqm4_fndsa_set *set, const uint8_t *message,
                             size_t message_len, const uint8_t *context, size_t context_len) {
    const int status = pqm4_frame_pure(&m->frame, message, message_len, context, context_len);
    m->is_mu = 0;
    m->stream = NULL;
    return !set || (set->falcon && context_len) ? PQM4_ERR_ARGUMENT : status;
}

static inline int fndsa_prehashed(fndsa_message *m, const pqm4_fndsa_set *set, int algorithm,
                                  const uint8_t *digest, size_t digest_len, const uint8_t *context,
                                  size_t context_len) {
    const int status =
        pqm4_frame_prehashed(&m->frame, algorithm, digest, digest_len, context, context_len);
    m->is_mu = 0;
    m->stream = NULL;
    return !set || set->falcon ? PQM4_ERR_ARGUMENT : status;
}

static inline int fndsa_from_mu(fndsa_message *m, const pqm4_fndsa_set *set, const uint8_t *mu,
                                size_t mu_len) {
    const int status = fndsa_pure(m, set, mu, mu_len, NULL, 0);
    m->is_mu = 1;
    return status || set->falcon || mu_len != PQM4_FNDSA_MU_BYTES ? PQM4_ERR_ARGUMENT : PQM4_OK;
}

/* out_len is a multiple of 8, and at most a block. */
void pqm4_fndsa_hash(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len,
                     pqm4_sponge *sponge);

/* Leaves the hash in the first lanes of the state. */
void pqm4_fndsa_hash_to_state(pqm4_sponge *sponge, const uint8_t *in, size_t in_len);

/*
 * Unless an instruction is skipped, the functions below return the bytes of context and message
 * that they have absorbed. A null tr or mu is taken from the state that gave it: the stream's, or
 * that of sponge[-1]. This spares a verifier the way from lanes to bytes and back.
 */

/* Absorbs tr || M'. The hash of that is FN-DSA's mu. */
size_t pqm4_fndsa_start_mu(pqm4_sponge *sponge, const uint8_t *tr, const pqm4_frame *frame);

/* Leaves mu in the state of the message's stream, or if it has none of this sponge. */
size_t pqm4_fndsa_find_mu(pqm4_sponge *sponge, const fndsa_message *m, const uint8_t *tr);

/* Absorbs Falcon's nonce. */
size_t pqm4_fndsa_start_point(pqm4_sponge *sponge, const uint8_t *nonce);

/* s is followed by so many bytes, which are read and written. */
enum { FNDSA_POINT_SLACK_BYTES = 8 };

/*
 * s = Point(nonce || mu) - s, or for Falcon Point(nonce || message) - s, centred. Going in, s is
 * the inverse transform of h times pairs, as the set's key has h. A stream of Falcon's has its
 * nonce already, and is spent.
 */
size_t pqm4_fndsa_subtract(int16_t *s, const pqm4_fndsa_set *set, const uint8_t *nonce,
                           const fndsa_message *m, const uint8_t *mu, pqm4_sponge *sponge);

#endif
