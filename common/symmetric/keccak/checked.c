/*
 * Absorbing for a verifier. One skipped instruction can drop a word of a message, or merge two
 * blocks, and so turn a forger's message into one that was signed.
 */
#include "common/base/verdict.h"
#include "common/symmetric/keccak/sponge.h"

/* XORs bytes into the state, and again into a copy. Returns 0 if both agree. */
static PQM4_NOINLINE uint32_t xor_twice(pqm4_sponge *sponge, const uint8_t *in,
                                        const uint8_t *again, size_t len) {
    uint64_t copy[PQM4_SHAKE256_RATE / 8];
    const size_t offset = sponge->offset, lanes = (offset % 8 + len + 7) / 8;
    uint64_t *state = sponge->state + offset / 8;
    uint64_t difference = 0;
    /* The opaque counts keep a compiler from unrolling these loops. */
    for (size_t i = 0; i < lanes; i = pqm4_opaque((uint32_t)i + 1)) {
        copy[i] = state[i];
    }
    if (PQM4_SMALL) {
        /*
         * This xor_bytes leaves its target where the next call takes one, and two XORs into the
         * copy would cancel. So the second must undo what the first has really changed.
         */
        pqm4_keccak_xor_bytes(sponge->state, sponge->offset, in, len);
        sponge->offset = (uint8_t)(offset + len);
        for (size_t i = 0; i < lanes; i = pqm4_opaque((uint32_t)i + 1)) {
            copy[i] ^= state[i];
        }
        pqm4_keccak_xor_bytes(copy, offset % 8, again, len);
        for (size_t i = 0; i < lanes; i = pqm4_opaque((uint32_t)i + 1)) {
            difference |= copy[i];
        }
        return (uint32_t)(difference | difference >> 32);
    }
    pqm4_keccak_xor_bytes(copy, offset % 8, again, len);
    pqm4_keccak_xor_bytes(sponge->state, sponge->offset, in, len);
    sponge->offset = (uint8_t)(offset + len);
    for (size_t i = 0; i < lanes; i = pqm4_opaque((uint32_t)i + 1)) {
        difference |= copy[i] ^ state[i];
    }
    return (uint32_t)(difference | difference >> 32);
}

/* Returns 0 if the permutation has changed 128 bits of the capacity. */
static PQM4_OWN_FRAME uint32_t permute(uint64_t *state) {
    const uint64_t first = state[PQM4_KECCAK_LANES - 2], second = state[PQM4_KECCAK_LANES - 1];
    pqm4_keccak_permute(state);
    const uint64_t change =
        (first ^ state[PQM4_KECCAK_LANES - 2]) | (second ^ state[PQM4_KECCAK_LANES - 1]);
    return ~pqm4_nonzero_mask((uint32_t)(change | change >> 32));
}

PQM4_NOINLINE size_t pqm4_sponge_absorb_checked(pqm4_sponge *sponge, const uint8_t *in,
                                                size_t len) {
    const uint8_t *const start = in;
    size_t done = 0, counted = 0 - (size_t)sponge->offset;
    while (done < len) {
        const size_t room = (size_t)PQM4_SHAKE256_RATE - sponge->offset;
        const size_t step = len - done < room ? len - done : room;
        uint32_t doubt = xor_twice(sponge, in, start + done, step);
        in = pqm4_retype((void *)(uintptr_t)(in + step));
        done += step;
        if (sponge->offset == PQM4_SHAKE256_RATE) {
            doubt |= permute(sponge->state);
            pqm4_progress();
            sponge->offset = 0;
            counted += PQM4_SHAKE256_RATE;
        }
        counted -= pqm4_nonzero_mask(doubt) & 1;
    }
    return counted + sponge->offset;
}

size_t pqm4_sponge_absorb_frame(pqm4_sponge *sponge, const pqm4_frame *frame) {
    size_t counted = 0 - sizeof frame->head;
    for (size_t i = 0; i < PQM4_FRAME_PARTS; i++) {
        counted += pqm4_sponge_absorb_checked(sponge, frame->parts[i].data, frame->parts[i].len);
    }
    return counted - frame->parts[PQM4_FRAME_IDENTIFIER].len;
}

PQM4_NOINLINE uint32_t pqm4_sponge_pad_checked(pqm4_sponge *sponge) {
    const size_t offset = pqm4_sponge_slip(sponge, 0);
    if (PQM4_KECCAK_IN_BYTES) {
        const uint8_t *byte = (uint8_t *)sponge->state + offset;
        const uint32_t due = pqm4_afresh(*byte) ^ PQM4_SHAKE_SUFFIX;
        pqm4_sponge_pad(sponge);
        pqm4_retype(sponge);
        return (*byte ^ due) << 25; /* The last bit of the padding may be there too. */
    }
    uint64_t *lane = sponge->state + offset / 8;
    const uint64_t due = *lane ^ pqm4_keccak_shift(pqm4_keccak_lane(PQM4_SHAKE_SUFFIX), offset % 8);
    pqm4_sponge_pad(pqm4_retype(sponge));
    const uint64_t difference = (PQM4_REREAD(uint64_t, *lane) ^ due) & ~PQM4_KECCAK_LAST_BIT;
    return (uint32_t)(difference | difference >> 32);
}
