#include "common/symmetric/winternitz/stream.h"

enum { RATE = PQM4_SHAKE256_RATE };

void pqm4_wots_shake256_open(wots_room *room) {
    pqm4_sponge_init(&room->shake256, RATE, PQM4_SHAKE_SUFFIX);
}

void pqm4_wots_shake256_add(wots_stream *stream, const uint8_t *in, size_t len) {
    pqm4_sponge_absorb(&stream->u.shake256, in, len);
}

void pqm4_wots_shake256_absorb(wots_stream *stream, const uint8_t *in, size_t len) {
    const size_t taken = pqm4_sponge_absorb_checked(&stream->u.shake256, in, len);
    stream->due -= (uint32_t)taken;
}

/* The end of pqm4_sponge_finish, without its frames. */
static PQM4_INLINE void squeeze(uint64_t *state, uint8_t *out, size_t n) {
    if (PQM4_SMALL) {
        pqm4_keccak_permute(state);
    } else {
        pqm4_keccak_permute_head(state);
    }
    pqm4_progress();
    pqm4_keccak_get_lanes(out, state, n / 8);
}

/* A doubt goes where no message can make up for it. */
static PQM4_NOINLINE void pad(pqm4_sponge *sponge) {
    const uint32_t doubt = pqm4_sponge_pad_checked(sponge);
    sponge->state[PQM4_KECCAK_LANES - 1] ^= doubt;
}

uint32_t pqm4_wots_shake256_close(wots_stream *stream, uint8_t *out, size_t n) {
    pad(&stream->u.shake256);
    squeeze(stream->u.shake256.state, out, n);
    return 0;
}

enum { HALF = WOTS_BLOCK_BYTES / 2 };

typedef char block_is_a_half_in[offsetof(pqm4_sha2_context, block) == HALF ? 1 : -1];

/* The input lies within the state, and moves down to its place in two steps that do not overlap. */
static PQM4_NOINLINE void take_block(wots_room *room, size_t len) {
    uint64_t *state = pqm4_retype(room);
    uint8_t *block = wots_block(room);
    const size_t lanes = (len + 7) / 8, first = lanes < HALF / 8 ? lanes : HALF / 8;
    for (size_t i = len; i % 8; i++) {
        block[i] = 0;
    }
    pqm4_keccak_set_lanes(state, block, first);
    pqm4_keccak_set_lanes(state + first, block + HALF, lanes - first);
    pqm4_zero(state + lanes, 8 * (PQM4_KECCAK_LANES - lanes));
    pqm4_keccak_pad(state, len, RATE, PQM4_SHAKE_SUFFIX);
}

void pqm4_wots_shake256_once(wots_room *room, size_t len, uint8_t *out, size_t n) {
    take_block(room, len);
    squeeze(room->shake256.state, out, n);
}
