/* tree.c for SHA-256, with every block on the table of lms_contracts.py. */
#include "families/lms/lms_contracts.h"
#include "families/lms/tree.h"

enum { BLOCK = PQM4_SHA256_BLOCK_BYTES };

/* In the place of the stream's hash. A value may reach past the block, until that is taken. */
typedef struct {
    uint32_t state[8];
    union {
        struct {
            uint32_t pending[(BLOCK + WOTS_MOST_N) / 4];
            uint32_t start[LMS_START_WORDS];
        } chains;
        uint32_t words[2 * BLOCK / 4];
        uint8_t bytes[2 * BLOCK];
    } u;
} hasher;

typedef char hasher_fits[sizeof(hasher) <= offsetof(pqm4_sha2_context, started) ? 1 : -1];

/* Loads in a row overlap in time. */
static PQM4_INLINE void copy_words(void *out, const void *in, size_t len) {
    uint32_t words[WOTS_MOST_N / 4];
    for (size_t half = 0; half < len; half += len / 2) {
        for (size_t i = 0; i < len / 8; i++) {
            memcpy(words + i, (const uint8_t *)in + half + 4 * i, 4);
        }
        for (size_t i = 0; i < len / 8; i++) {
            memcpy((uint8_t *)out + half + 4 * i, words + i, 4);
        }
    }
}

static PQM4_INLINE void restart(hasher *h) {
    memcpy(h->state, pqm4_sha256_initial, sizeof h->state);
}

static PQM4_NOINLINE void clear(hasher *h) {
    volatile uint32_t *word = h->u.words; /* or it becomes a call of memset */
    for (size_t i = 0; i < 2 * BLOCK / 4; i += 4) {
        word[i] = 0, word[i + 1] = 0, word[i + 2] = 0, word[i + 3] = 0;
    }
}

/* Ends a hash of len bytes, of which the last `used` are pending, over zeros. Leaves zeros. */
static PQM4_INLINE void finish(hasher *h, uint32_t *table, size_t used, uint32_t len) {
    uint32_t *last = h->u.words;
    h->u.bytes[used] = 0x80;
    if (used >= BLOCK - 8) {
        pqm4_lms_sha256_compress(h->state, last, table);
        last += BLOCK / 4;
    }
    pqm4_store32_big((uint8_t *)last + BLOCK - 4, 8 * len);
    pqm4_lms_sha256_compress(h->state, last, table);
    clear(h);
}

static PQM4_INLINE void give(uint8_t *out, const hasher *h, size_t n) {
    for (size_t i = 0; i < n / 4; i++) {
        pqm4_store32_big(out + 4 * i, h->state[i]);
    }
}

/* Leaves the hash of the chains' ends in the state. */
static PQM4_INLINE uint32_t walk(const lms_tree *tree, hasher *h, uint32_t *table, size_t n,
                                 uint32_t width) {
    const uint8_t *in = lms_value(tree, 0, n);
    const uint32_t chains = tree->chains;
    wots_digits digits = {0, 0, 0, 0, 0};
    uint8_t *out = h->u.bytes + LMS_PREFIX_BYTES;
    for (uint32_t chain = 0; chain < chains; chain++, in += n) {
        const uint32_t steps = wots_steps(&digits, tree->node, n, width, chain, chains);
        if (steps == 0) {
            copy_words(out, in, n);
            wots_count(&digits, 0);
        } else {
            const uint32_t before = ((chain << 8) + wots_end(width) - steps - 1) << 8;
            table[LMS_POSITION] = before;
            (n == 32 ? pqm4_lms_sha256_steps32 : pqm4_lms_sha256_steps24)(out, in, table,
                                                                          h->u.chains.start, steps);
            wots_count(&digits, (table[LMS_POSITION] - before) >> 8);
            pqm4_progress();
        }
        if ((out += n) >= h->u.bytes + BLOCK) {
            pqm4_lms_sha256_compress(h->state, h->u.words, table);
            memcpy(h->u.words, h->u.words + BLOCK / 4, 24);
            out -= BLOCK;
        }
    }
    const size_t used = (size_t)(out - h->u.bytes);
    memset(out, 0, sizeof h->u.bytes - used);
    finish(h, table, used, LMS_PREFIX_BYTES + (uint32_t)n * chains);
    return wots_balance(&digits);
}

/* As in tree.c, each block starts as zeros. */
static PQM4_INLINE void climb(lms_tree *tree, hasher *h, uint32_t *table, size_t n) {
    const uint8_t *in = lms_value(tree, tree->chains, n) + 4;
    uint8_t *const body = h->u.bytes + LMS_PREFIX_BYTES;
    uint32_t index = tree->leaf + (1u << tree->height), tag = LMS_LEAF;
    give(body, h, n);
    for (uint32_t len = LMS_PREFIX_BYTES + (uint32_t)n;; in += n, index /= 2, tag = LMS_INNER) {
        pqm4_lms_prefix(h->u.bytes, tree, index, tag);
        restart(h);
        finish(h, table, len, len);
        if (index == 1) {
            break;
        }
        copy_words(body + n * (~index & 1), in, n);
        give(body + n * (index & 1), h, n);
        len = LMS_PREFIX_BYTES + 2 * (uint32_t)n;
    }
    give(tree->node, h, n);
}

static PQM4_INLINE uint32_t recover(lms_tree *tree, wots_stream *stream, size_t n) {
    uint32_t table[LMS_TABLE_WORDS];
    hasher *h = pqm4_retype(&stream->u);
    pqm4_lms_prefix(h->u.bytes, tree, tree->leaf, LMS_ONE_TIME_KEY);
    pqm4_lms_sha256_start(table, h->u.chains.start, h->u.bytes);
    restart(h);
    /* A chain of one bit is half a step, so there the loop around it counts. */
    const uint32_t balance =
        tree->width == 1 ? walk(tree, h, table, n, 1) : walk(tree, h, table, n, tree->width);
    climb(tree, h, table, n);
    pqm4_retype(h);
    return balance;
}

static uint32_t root_32(lms_tree *tree, wots_stream *stream) {
    return recover(tree, stream, 32);
}

static uint32_t root_24(lms_tree *tree, wots_stream *stream) {
    return recover(tree, stream, 24);
}

LMS_DEFINE_SETS(sha256, sha256, root_32, 32, 0);
LMS_DEFINE_SETS(sha256_192, sha256, root_24, 24, 1);
