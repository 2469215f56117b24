/* A message on its way into SHA-256 or SHAKE256, for LMS and XMSS. Nothing here is secret. */
#ifndef PQM4_WINTERNITZ_STREAM_H
#define PQM4_WINTERNITZ_STREAM_H

#include "common/base/guard.h"
#include "common/base/verdict.h"
#include "common/symmetric/keccak/sponge.h"
#include "common/symmetric/sha2/checked.h"

enum { WOTS_MOST_N = 32 };

/* For control code on the deepest stack, whose frame -O3 would fill with copies. */
#if defined(__GNUC__)
#define WOTS_SMALL_FRAME __attribute__((cold, noinline))
#else
#define WOTS_SMALL_FRAME PQM4_NOINLINE
#endif

/* For code that reads many big-endian words, of which gcc -Os would make calls. */
#if defined(__GNUC__)
#define WOTS_FLAT __attribute__((flatten, noinline))
#else
#define WOTS_FLAT PQM4_NOINLINE
#endif

typedef struct wots_hash wots_hash;

/* Either hash. A short input can be put together inside, at wots_block, and so takes no RAM. */
typedef union {
    pqm4_sha2_context sha256;
    pqm4_sponge shake256;
} wots_room;

enum { WOTS_BLOCK_BYTES = sizeof(((pqm4_sha2_context *)0)->block) };

static inline uint8_t *wots_block(wots_room *room) {
    return room->sha256.block;
}

typedef struct {
    const wots_hash *hash;
    uint32_t due; /* bytes that the hash was given, modulo 2^32 */
    wots_room u;
} wots_stream;

/* The first member of a parameter set. So a program links only the hashes of the sets it names. */
struct wots_hash {
    void (*open)(wots_room *room);
    void (*add)(wots_stream *stream, const uint8_t *in, size_t len);
    /* The same for a message. It checks its work, and a doubt leaves `due` wrong. */
    void (*absorb)(wots_stream *stream, const uint8_t *in, size_t len);
    /* Gives n bytes, or after a glitch perhaps none. Returns how many should still be due. */
    uint32_t (*close)(wots_stream *stream, uint8_t *out, size_t n);
    /* Opens, adds and closes, on len bytes at wots_block, which are then lost. out may be there. */
    void (*once)(wots_room *room, size_t len, uint8_t *out, size_t n);
};

#define WOTS_DECLARE_HASH(name)                                                                    \
    void pqm4_wots_##name##_open(wots_room *room);                                                 \
    void pqm4_wots_##name##_add(wots_stream *stream, const uint8_t *in, size_t len);               \
    uint32_t pqm4_wots_##name##_close(wots_stream *stream, uint8_t *out, size_t n);                \
    void pqm4_wots_##name##_once(wots_room *room, size_t len, uint8_t *out, size_t n)

WOTS_DECLARE_HASH(sha256);
WOTS_DECLARE_HASH(shake256);
void pqm4_wots_shake256_absorb(wots_stream *stream, const uint8_t *in, size_t len);

#define WOTS_HASH_sha256                                                                           \
    {pqm4_wots_sha256_open, pqm4_wots_sha256_add, pqm4_wots_sha256_add, pqm4_wots_sha256_close,    \
     pqm4_wots_sha256_once}
#define WOTS_HASH_shake256                                                                         \
    {pqm4_wots_shake256_open, pqm4_wots_shake256_add, pqm4_wots_shake256_absorb,                   \
     pqm4_wots_shake256_close, pqm4_wots_shake256_once}
#define WOTS_HASH(name) WOTS_HASH_##name

/*
 * Tells a stream from memory that was never one, whose pointer must not be followed. It is kept in
 * the room's last word, which neither digest.h nor the sponge uses.
 */
static inline uint32_t wots_mark(const wots_hash *hash) {
    return (uint32_t)(uintptr_t)hash ^ UINT32_C(0xA7A7A7A7);
}

static inline void wots_start(wots_stream *stream, const wots_hash *hash) {
    stream->hash = hash;
    stream->u.sha256.started = wots_mark(hash);
    stream->due = 0;
    hash->open(&stream->u);
}

static inline int wots_is_started(const wots_stream *stream) {
    return stream && stream->u.sha256.started == wots_mark(stream->hash);
}

/* Whether the buffer is there, apart from the stream. */
int pqm4_wots_goes_with(const wots_stream *stream, const uint8_t *buffer, size_t len);

/* Ends a stream, unless that is null, and returns the status. */
int pqm4_wots_end(wots_stream *stream, int status);

/* Checks the stream and a part, and adds it to the hash. An error ends the stream. */
int pqm4_wots_take(wots_stream *stream, const uint8_t *part, size_t len);

/*
 * For a stream that is started. The length is read twice, so that a glitch which drops the call, or
 * gives it another length, leaves bytes due.
 */
static PQM4_INLINE int wots_absorb(wots_stream *stream, const uint8_t *part, size_t *len) {
    stream->due += (uint32_t)PQM4_REREAD(size_t, *len);
    return pqm4_wots_take(stream, part, PQM4_REREAD(size_t, *len));
}

/* The families' public _absorb. */
int pqm4_wots_absorb(wots_stream *stream, const uint8_t *part, size_t len);

/* Gives the message's digest. Returns 0, unless a glitch has kept some bytes from the hash. */
static inline uint32_t wots_digest(wots_stream *stream, uint8_t *out, size_t n) {
    const uint32_t taken = stream->hash->close(stream, out, n);
    return taken ^ stream->due;
}

#endif
