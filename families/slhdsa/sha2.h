/* What the SHA2 sets' hashes and their portable chains share. */
#ifndef PQM4_SLHDSA_SHA2_H
#define PQM4_SLHDSA_SHA2_H

#include "families/slhdsa/slhdsa_contracts.h"

enum { SLH_SHORT_ADDRESS_BYTES = 22 };

/* The compressed address of FIPS 205, table 3: layer and type in a byte each, the tree in eight. */
static inline void slh_short_address(uint8_t out[SLH_SHORT_ADDRESS_BYTES],
                                     const slh_address *address) {
    const slh_address at = *address;
    out[0] = (uint8_t)at.layer;
    pqm4_store32_big(out + 1, at.tree_high);
    pqm4_store32_big(out + 5, at.tree_low);
    out[9] = (uint8_t)at.type;
    pqm4_store32_big(out + 10, at.key_pair);
    pqm4_store32_big(out + 14, at.major);
    pqm4_store32_big(out + 18, at.minor);
}

/* For a build in which size comes first: F of one node, or with `right` H of two. */
void pqm4_slh_sha2_nodes(slh_node *out, const slh_node *left, const slh_node *right, size_t n,
                         const slh_sha2 *sha2, const uint32_t *seeded, const slh_address *at);

/* Pads a message's second block, which holds `used` bytes and has room for the length. */
static inline void slh_pad_block(uint8_t *block, size_t block_bytes, size_t used) {
    pqm4_zero(block + used, block_bytes - used);
    block[used] = 0x80;
    pqm4_store32_big(block + block_bytes - 4, (uint32_t)(8 * (block_bytes + used)));
}

static inline void slh_take_digest(uint8_t *out, const uint32_t *state, size_t n) {
    for (size_t i = 0; i < n / 4; i++) {
        pqm4_store32_big(out + 4 * i, state[i]);
    }
}

#endif
