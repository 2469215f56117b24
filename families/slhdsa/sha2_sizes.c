/* The two sizes of SHA-2, as hashes.h describes them. */
#include "families/slhdsa/hashes.h"

#if PQM4_SMALL

static void sha256_compress(uint32_t *state, const uint8_t *blocks, size_t count) {
    pqm4_sha256_compress_checked(state, blocks, count, blocks);
}

static size_t sha512_absorb_small(pqm4_sha2_context *context, const uint8_t *in, size_t len) {
    pqm4_digest_absorb(context, in, len);
    return len;
}

static void sha512_finish_small(pqm4_sha2_context *context, uint8_t *out, size_t len) {
    pqm4_digest_finish(out, len, context);
}

#define IF_SMALL(function) function
#else
#define sha256_compress pqm4_sha256_compress
#define IF_SMALL(function) NULL
#endif

const slh_sha2 pqm4_slh_sha256 = {
    {sha256_compress, pqm4_sha256_initial, PQM4_SHA256_BLOCK_BYTES, PQM4_SHA256_BYTES},
    pqm4_sha256_absorb_checked,
    pqm4_sha256_finish_checked,
    IF_SMALL(pqm4_sha256_absorb_checked),
    IF_SMALL(pqm4_sha256_finish_checked),
};

const slh_sha2 pqm4_slh_sha512 = {
    {pqm4_sha512_compress, pqm4_sha512_initial, PQM4_SHA512_BLOCK_BYTES, PQM4_SHA512_BYTES},
    pqm4_digest_absorb_twice,
    pqm4_digest_finish_twice,
    IF_SMALL(sha512_absorb_small),
    IF_SMALL(sha512_finish_small),
};
