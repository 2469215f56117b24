#include "common/symmetric/winternitz/stream.h"

typedef char mark_is_past_sponge
    [offsetof(pqm4_sha2_context, started) > offsetof(pqm4_sponge, squeezing) ? 1 : -1];

int pqm4_wots_goes_with(const wots_stream *stream, const uint8_t *buffer, size_t len) {
    const uintptr_t distance = (uintptr_t)buffer - (uintptr_t)stream;
    return buffer ? (distance >= sizeof *stream) & (0 - distance >= len) : 0;
}

int pqm4_wots_end(wots_stream *stream, int status) {
    return pqm4_fail(status, stream, sizeof *stream);
}

PQM4_NOINLINE int pqm4_wots_take(wots_stream *stream, const uint8_t *part, size_t len) {
    if (!wots_is_started(stream) || (len > 0 && !pqm4_wots_goes_with(stream, part, len))) {
        return pqm4_wots_end(stream, PQM4_ERR_ARGUMENT);
    }
    stream->hash->absorb(stream, part, len);
    return PQM4_OK;
}

int pqm4_wots_absorb(wots_stream *stream, const uint8_t *part, size_t len) {
    if (stream) {
        stream->due += (uint32_t)len;
    }
    return pqm4_wots_take(stream, part, len);
}
