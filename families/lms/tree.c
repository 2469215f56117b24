#include "families/lms/tree.h"

void pqm4_lms_prefix(uint8_t out[LMS_PREFIX_BYTES], const lms_tree *tree, uint32_t index,
                     uint32_t tag) {
    sha2_store_big(out + LMS_PREFIX_BYTES - 4, tag);
    sha2_store_big(out + LMS_ID_BYTES, index);
    memcpy(out, tree->key + LMS_KEY_ID, LMS_ID_BYTES);
}

/*
 * A result never lands on bytes of the signature, and those are spoilt before the next block is
 * written. So a glitch that drops a hash or a copy leaves nothing that a forger has chosen.
 */
WOTS_SMALL_FRAME uint32_t pqm4_lms_root(lms_tree *tree, wots_stream *stream) {
    const wots_hash *const hash = stream->hash;
    const size_t n = lms_set_of(stream)->n;
    const uint8_t *in = tree->signature + LMS_SIGNATURE_RANDOMIZER;
    wots_room room;
    uint8_t *const block = wots_block(&room), *const body = block + LMS_PREFIX_BYTES;
    uint8_t *const result = block + WOTS_BLOCK_BYTES - WOTS_MOST_N;

    /* The stream takes the chains' ends. */
    wots_digits digits = {0, 0, 0, 0, 0};
    pqm4_lms_prefix(block, tree, tree->leaf, LMS_ONE_TIME_KEY);
    hash->open(&stream->u);
    hash->add(stream, block, LMS_PREFIX_BYTES);
    for (uint32_t chain = 0; chain < tree->chains; chain++) {
        uint32_t left = wots_steps(&digits, tree->node, n, tree->width, chain, tree->chains);
        wots_count(&digits, 0);
        memcpy(body + 1, in += n, n);
        for (; left > 0; left--, digits.tally = pqm4_opaque(digits.tally + 1)) {
            pqm4_lms_prefix(block, tree, tree->leaf, chain);
            body[0] = (uint8_t)(wots_end(tree->width) - left);
            hash->once(&room, LMS_PREFIX_BYTES + 1 + n, result, n);
            wots_spoil(body + 1, n);
            memcpy(body + 1, result, n);
        }
        hash->add(stream, body + 1, n);
    }
    const uint32_t balance = wots_balance(&digits);
    hash->close(stream, tree->node, n);

    /* The leaf has one child, and is reached like a node from its left. */
    uint32_t child = 2 * (tree->leaf + (1u << tree->height)), tag = LMS_LEAF;
    in += n + 4;
    for (size_t sibling_bytes = 0; child > 1; child /= 2, in += sibling_bytes, sibling_bytes = n) {
        wots_spoil(body, 2 * WOTS_MOST_N);
        pqm4_lms_prefix(block, tree, child / 2, tag);
        tag = LMS_INNER;
        const size_t own = n * (child & 1);
        memcpy(body + own, tree->node, n);
        memcpy(body + n - own, in, sibling_bytes);
        hash->once(&room, LMS_PREFIX_BYTES + n + sibling_bytes, tree->node, n);
    }
    return balance;
}
