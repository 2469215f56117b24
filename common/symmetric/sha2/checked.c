/*
 * Blocks and padding around pqm4_sha256_compress_checked. Each decision is made twice, from values
 * that the compiler cannot tell are the same, or is borne out by the count of blocks.
 */
#include "common/symmetric/sha2/checked.h"
#include "common/base/verdict.h"

/* TAKEN is the word of the state that counts. HOOK_BYTES go between two calls of the hook. */
enum { BLOCK = PQM4_SHA256_BLOCK_BYTES, TAKEN = 8, HOOK_BYTES = 4 * BLOCK };

static PQM4_INLINE void *afresh(const void *pointer) {
    void *copy = (void *)(uintptr_t)pointer;
#if defined(__GNUC__)
    __asm__ volatile("" : "+r"(copy) : : "memory");
    return copy;
#else
    return *(void *volatile *)&copy;
#endif
}

static PQM4_INLINE size_t pending_in(const pqm4_sha2_context *context) {
    return (size_t)context->length % BLOCK;
}

/* Whole blocks where they lie, or what fits the context's. */
static PQM4_INLINE size_t next_step(size_t pending, size_t left) {
    if (!PQM4_SMALL && pending == 0 && left >= BLOCK) {
        return PQM4_HOOKED && left > HOOK_BYTES ? HOOK_BYTES : left - left % BLOCK;
    }
    return left < BLOCK - pending ? left : BLOCK - pending;
}

/* Takes something off the count unless the context holds these bytes where the next belong. */
static PQM4_INLINE void compare(pqm4_sha2_context *context, const uint8_t *in, size_t len) {
    const uint8_t *held = context->block + pending_in(context);
    if (PQM4_SMALL) {
        uint32_t difference = 0;
        while (len-- > 0) {
            difference |= (uint32_t)(held[len] ^ in[len]);
        }
        context->state[TAKEN] -= difference;
    } else {
        context->state[TAKEN] += pqm4_nonzero_mask(pqm4_difference(held, in, len));
    }
}

size_t pqm4_sha256_absorb_checked(pqm4_sha2_context *context, const uint8_t *in, size_t len) {
    const uintptr_t end = (uintptr_t)in + len;
    const size_t before = pending_in(context);
    context->state[TAKEN] = 0;
    while (len > 0) {
        const size_t step = next_step(pending_in(context), len);
        const uint8_t *blocks = in, *again = (const uint8_t *)(end - len);
        if (step < BLOCK) {
            blocks = context->block;
            memcpy(context->block + pending_in(context), in, step);
        }
        context = afresh(context);
        if (pqm4_afresh((uint32_t)(step < BLOCK ? step : BLOCK)) < BLOCK) {
            compare(context, again, step);
            again = context->block;
        }
        in = afresh(in + step);
        len -= step;
        context->length += step;
        if (pending_in(context) == 0) {
            const size_t count = PQM4_SMALL || step < BLOCK ? 1 : step / BLOCK;
            pqm4_sha256_compress_checked(context->state, blocks, count, again);
            pqm4_progress();
        }
    }
    return BLOCK * (size_t)context->state[TAKEN] + pending_in(context) - before;
}

/*
 * The context has room for two blocks. The first bit of the padding is written before the zeros, so
 * zeros that stray over the message spoil it.
 */
void pqm4_sha256_finish_checked(pqm4_sha2_context *context, uint8_t *out, size_t len) {
    uint8_t *const block = context->block;
    const size_t used = pending_in(context), count = (used + 8 + BLOCK) / BLOCK;
    block[used] = 0x80;
    pqm4_zero(block + used + 1, (PQM4_SMALL ? 2 : count) * BLOCK - 1 - used);
    const uint64_t bits = 8 * context->length;
    sha2_store_big(block + BLOCK * count - 8, (uint32_t)(bits >> 32));
    sha2_store_big(block + BLOCK * count - 4, (uint32_t)bits);
    context->state[TAKEN] = 0;
    pqm4_sha256_compress_checked(context->state, block, count,
                                 ((pqm4_sha2_context *)afresh(context))->block);
    const uint32_t taken = PQM4_DECLASSIFIED(context->state[TAKEN], "only a fault changes it");
    if (taken == (pending_in(context) + 8 + BLOCK) / BLOCK) {
        for (size_t at = 0; at < len; at += 4) {
            sha2_store_big(out + at, context->state[at / 4]);
        }
    }
}
