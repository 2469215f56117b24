/* F for the SHA2 sets: one block of SHA-256 a step. */
#include "families/slhdsa/sha2.h"

static void chain(slh_node *out, const slh_node *in, const slh_tweak *tweak, uint32_t count,
                  size_t n) {
    if (PQM4_SMALL) {
        for (slh_address at = tweak->at; count > 0; count--, at.minor++, in = out) {
            pqm4_slh_sha2_nodes(out, in, NULL, n, &pqm4_slh_sha256, tweak->seed.sha256, &at);
        }
        return;
    }
    uint8_t block[PQM4_SHA256_BLOCK_BYTES], *value = block + SLH_SHORT_ADDRESS_BYTES;
    slh_short_address(block, &tweak->at);
    memcpy(value, in->bytes, n);
    slh_pad_block(block, sizeof block, SLH_SHORT_ADDRESS_BYTES + n);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t state[8];
        pqm4_store32_big(value - 4, tweak->at.minor + i);
        memcpy(state, tweak->seed.sha256, sizeof state);
        pqm4_sha256_compress(state, block, 1);
        slh_take_digest(value, state, n);
    }
    memcpy(out->bytes, value, n);
}

SLH_DEFINE_CHAINS(sha2, chain)
