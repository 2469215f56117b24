#include "common/symmetric/winternitz/stream.h"

PQM4_NOINLINE void pqm4_wots_sha256_open(wots_room *room) {
    room->sha256.length = 0;
    memcpy(room->sha256.state, pqm4_sha256_initial, sizeof pqm4_sha256_initial);
}

/* A doubt is added where no fault in the length can make up for it. */
void pqm4_wots_sha256_add(wots_stream *stream, const uint8_t *in, size_t len) {
    if (pqm4_sha256_absorb_checked(&stream->u.sha256, in, len) != len) {
        stream->due += UINT32_C(1) << 30;
    }
}

uint32_t pqm4_wots_sha256_close(wots_stream *stream, uint8_t *out, size_t n) {
    pqm4_sha256_finish_checked(&stream->u.sha256, out, n);
    return (uint32_t)stream->u.sha256.length;
}

void pqm4_wots_sha256_once(wots_room *room, size_t len, uint8_t *out, size_t n) {
    pqm4_sha2_context *context = pqm4_retype(room);
    pqm4_wots_sha256_open(room);
    if (len < PQM4_SHA256_BLOCK_BYTES) {
        context->length = len;
    } else {
        pqm4_sha256_absorb_checked(context, context->block, len);
    }
    pqm4_sha256_finish_checked(context, out, n);
    pqm4_progress();
}
