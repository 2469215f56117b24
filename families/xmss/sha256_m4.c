/*
 * keyed.c for SHA-256, in words. The PRF's rounds before the position are done once for a chain or
 * a join, and at n = 32 its first block once for a key. A block of padding has a ready schedule.
 */
#include "families/xmss/tree.h"
#include "families/xmss/xmss_contracts.h"

extern const uint32_t pqm4_sha256_constants[64], pqm4_xmss_sha256_numbers[2][16];
extern const uint32_t pqm4_xmss_sha256_padding60[64], pqm4_xmss_sha256_padding128[64];

#define PAD UINT32_C(0x80000000)

/* In the place of the stream's hash. */
typedef struct {
    uint32_t from[16]; /* of the PRF's block that has the address */
    uint32_t value[16];
    uint32_t state[8];
    uint32_t seed[8];
} hasher;

typedef char hasher_fits[sizeof(hasher) <= offsetof(pqm4_sha2_context, started) ? 1 : -1];

static PQM4_INLINE hasher *hasher_of(const xmss_work *work) {
    return (hasher *)(void *)&work->stream->u;
}

/* Through volatile, or they become calls of memcpy and memset. */
static PQM4_INLINE void copy(volatile uint32_t *out, const uint32_t *in, size_t count) {
    for (size_t i = 0; i + 1 < count; i += 2) {
        const uint32_t first = in[i], second = in[i + 1];
        out[i] = first, out[i + 1] = second;
    }
    if (count % 2) {
        out[count - 1] = in[count - 1];
    }
}

static PQM4_INLINE void clear(volatile uint32_t *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = 0;
    }
}

/* Ends the block, and a message of len bytes, from word `at` on. */
static PQM4_INLINE void pad(uint32_t *w, size_t at, uint32_t len) {
    w[at] = PAD;
    clear(w + at + 1, 14 - at);
    w[15] = 8 * len;
}

static PQM4_INLINE void pad_block(uint32_t *out, const uint32_t *schedule, const uint32_t *state) {
    pqm4_xmss_sha256_compress(out, (uint32_t *)(uintptr_t)schedule, state, XMSS_EXPANDED);
}

static PQM4_INLINE uint32_t sigma(uint32_t x, unsigned i, unsigned j, unsigned k) {
    return (x >> i | x << (32 - i)) ^ (x >> j | x << (32 - j)) ^ (x >> k | x << (32 - k));
}

/* Fills from[0] to from[7], for a start at that round. */
static PQM4_NOINLINE void share_rounds(uint32_t *from, const uint32_t *w, size_t rounds) {
    uint32_t a = from[8], b = from[9], c = from[10], d = from[11];
    uint32_t e = from[12], f = from[13], g = from[14], h = from[15];
    for (size_t t = 0; t < rounds; t++) {
        const uint32_t sum =
            h + sigma(e, 6, 11, 25) + (g ^ (e & (f ^ g))) + pqm4_sha256_constants[t] + w[t];
        h = g, g = f, f = e, e = d + sum;
        const uint32_t next = sum + sigma(a, 2, 13, 22) + (b ^ ((a ^ b) & (b ^ c)));
        d = c, c = b, b = a, a = next;
    }
    const uint32_t variables[] = {a, b, c, d, e, f, g, h};
    for (size_t i = 0; i < 8; i++) {
        from[(i - rounds) % 8] = variables[i];
    }
}

/* Where the address starts in its block, and how many of that block's rounds are shared. */
#define ADDRESS_AT(n) ((n) == 32 ? 0u : 7u)
#define SHARED(n) ((n) == 32 ? 6u : 12u)

static PQM4_INLINE void write_address(uint32_t *w, const xmss_work *work, size_t n) {
    if (n == 24) {
        w[0] = XMSS_PRF;
        copy(w + 1, hasher_of(work)->seed, 6);
        w[15] = PAD;
    }
    copy(w + ADDRESS_AT(n), work->address, XMSS_ADDRESS_WORDS);
}

static PQM4_INLINE void draw(uint32_t *out, hasher *h, uint32_t *w, uint32_t k, size_t n) {
    w[ADDRESS_AT(n) + XMSS_ADDRESS_WORDS] = k;
    pqm4_xmss_sha256_compress(n == 32 ? out : h->state, w, h->from, SHARED(n));
    if (n == 24) {
        pad_block(out, pqm4_xmss_sha256_padding60, h->state);
    }
}

/* F or H of `count` values. At n = 32, F leaves the padding that the next address needs. */
static PQM4_INLINE void hash_values(hasher *h, uint32_t *w, uint32_t count, size_t n) {
    const size_t words = n / 4;
    for (uint32_t k = 0; k < count; k++) {
        draw(h->state, h, w, k + 1, n);
        for (size_t i = 0; i < words; i++) {
            h->value[words * k + i] ^= h->state[i];
        }
    }
    draw(w + xmss_number_bytes(n) / 4, h, w, 0, n);
    if (n == 32) {
        clear(w, 7);
        w[7] = count - 1;
        pqm4_xmss_sha256_compress(h->state, w, pqm4_xmss_sha256_numbers[count - 1], 8);
        copy(w, h->value, 8 * count);
        clear(h->value, 2); /* spoilt, and then written at once */
        if (count == 1) {
            pad(w, 8, 96);
            pqm4_xmss_sha256_compress(h->value, w, h->state, 0);
        } else {
            pqm4_xmss_sha256_compress(h->state, w, h->state, 0);
            pad_block(h->value, pqm4_xmss_sha256_padding128, h->state);
        }
        return;
    }
    w[0] = count - 1;
    copy(w + 7, h->value, count == 1 ? 6 : 9);
    clear(h->value, 2);
    if (count == 1) {
        pad(w, 13, 52);
        pqm4_xmss_sha256_compress(h->value, w, h->from + 8, 0);
    } else {
        pqm4_xmss_sha256_compress(h->state, w, h->from + 8, 0);
        copy(w, h->value + 9, 3);
        pad(w, 3, 76);
        pqm4_xmss_sha256_compress(h->value, w, h->state, 0);
    }
}

/* So many steps on one node, or one on two. */
static PQM4_INLINE void run(xmss_work *work, xmss_node *nodes, uint32_t count, uint32_t steps,
                            size_t n) {
    uint32_t w[64];
    hasher *h = hasher_of(work);
    for (size_t i = 0; i < count * n / 4; i++) {
        uint8_t *word = nodes[4 * i / n].bytes + 4 * i % n;
        h->value[i] = pqm4_load32_big(word);
        pqm4_store32(word, 0);
    }
    if (n == 32) {
        pad(w, 8, 96);
    }
    write_address(w, work, n);
    share_rounds(h->from, w, SHARED(n));
    for (;;) {
        hash_values(h, w, count, n);
        xmss_count(work, count);
        if (--steps == 0) {
            break;
        }
        write_address(w, work, n);
    }
    for (size_t i = 0; i < n / 4; i++) {
        pqm4_store32_big(nodes->bytes + 4 * i, h->value[i]);
    }
    pqm4_progress();
}

static PQM4_INLINE void start(xmss_work *work, size_t n) {
    hasher *h = pqm4_retype(hasher_of(work));
    copy(h->from + 8, pqm4_sha256_initial, 8);
    for (size_t i = 0; i < n / 4; i++) {
        h->seed[i] = pqm4_load32_big(work->seed + 4 * i);
    }
    if (n == 32) {
        uint32_t w[64];
        clear(w, 7);
        w[7] = XMSS_PRF;
        copy(w + 8, h->seed, 8);
        pqm4_xmss_sha256_compress(h->from + 8, w, h->from + 8, 0);
    }
}

#define DEFINE_KEYED(n)                                                                            \
    static void start_##n(xmss_work *work) {                                                       \
        start(work, n);                                                                            \
    }                                                                                              \
    static void chain_##n(xmss_work *work, xmss_node *node, uint32_t steps) {                      \
        if (steps > 0) {                                                                           \
            run(work, node, 1, steps, n);                                                          \
        }                                                                                          \
    }                                                                                              \
    static void join_##n(xmss_work *work, xmss_node *pair) {                                       \
        run(work, pair, 2, 1, n);                                                                  \
    }                                                                                              \
    static const xmss_keyed keyed_##n = {start_##n, chain_##n, join_##n}

DEFINE_KEYED(32);
DEFINE_KEYED(24);

XMSS_DEFINE_SETS(sha256, sha256, keyed_32, 32, 0);
XMSS_DEFINE_SETS(sha256_192, sha256, keyed_24, 24, 1);
