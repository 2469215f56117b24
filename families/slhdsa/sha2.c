/* The hashes of the SHA2 sets (FIPS 205, section 11.2), but for F. */
#include "families/slhdsa/sha2.h"

static void read_node(slh_node *out, const uint8_t *in, size_t n) {
    memcpy(out->bytes, in, n);
}

static void write_node(uint8_t *out, const slh_node *in, size_t n) {
    memcpy(out, in->bytes, n);
}

static PQM4_INLINE void absorb(pqm4_sha2_context *context, const uint8_t *in, size_t len) {
    if (PQM4_SMALL) {
        ((const slh_sha2 *)context->variant)->absorb_small(context, in, len);
    } else {
        pqm4_digest_absorb(context, in, len);
    }
}

static PQM4_INLINE void finish(uint8_t *out, size_t len, pqm4_sha2_context *context) {
    if (PQM4_SMALL) {
        ((const slh_sha2 *)context->variant)->finish_small(context, out, len);
    } else {
        pqm4_digest_finish(out, len, context);
    }
}

static void absorb_seed(slh_hasher *hasher, const pqm4_sha2_variant *variant) {
    memcpy(hasher->u.sha2.seed, variant->initial, variant->block_bytes / 2);
    variant->compress(hasher->u.sha2.seed, hasher->u.sha2.block, 1);
}

/* H's input always has the same length, so its block is padded once and for all. */
static void set_seed(slh_hasher *hasher, const uint8_t *public_seed) {
    const pqm4_slhdsa_set *set = hasher->set;
    uint8_t *block = hasher->u.sha2.block;
    pqm4_zero(block, sizeof hasher->u.sha2.block);
    memcpy(block, public_seed, set->n);
    absorb_seed(hasher, &pqm4_slh_sha256.variant);
    memcpy(hasher->tweak.seed.sha256, hasher->u.sha2.seed, sizeof hasher->tweak.seed.sha256);
    if (PQM4_SMALL || set->sha2 != &pqm4_slh_sha256) {
        absorb_seed(hasher, &set->sha2->variant);
    }
    if (!PQM4_SMALL) {
        slh_pad_block(block, set->sha2->variant.block_bytes, SLH_SHORT_ADDRESS_BYTES + 2u * set->n);
    }
}

/* Starts a hash from the state that the seed has left, and absorbs the address. */
static PQM4_NOINLINE void open_at(pqm4_sha2_context *context, const slh_sha2 *sha2,
                                  const uint32_t *seeded, const slh_address *at) {
    pqm4_digest_resume(context, &sha2->variant, seeded);
    slh_short_address(context->block, at);
    context->length += SLH_SHORT_ADDRESS_BYTES;
}

/* The nodes' place is wiped first. With a skipped copy, a forger's last value would stand for one.
 */
void pqm4_slh_sha2_nodes(slh_node *out, const slh_node *left, const slh_node *right, size_t n,
                         const slh_sha2 *sha2, const uint32_t *seeded, const slh_address *at) {
    pqm4_sha2_context context;
    pqm4_wipe(context.block + SLH_SHORT_ADDRESS_BYTES, 2 * n);
    open_at(&context, sha2, seeded, at);
    memcpy(context.block + SLH_SHORT_ADDRESS_BYTES, left->bytes, n);
    context.length += n;
    if (right) {
        absorb(&context, right->bytes, n);
    }
    finish(out->bytes, n, &context);
}

/* Wipes likewise. */
static void pair(slh_node *out, const slh_node *left, const slh_node *right, slh_hasher *hasher) {
    pqm4_progress();
    size_t n = hasher->set->n;
    if (PQM4_SMALL) {
        pqm4_slh_sha2_nodes(out, left, right, n, hasher->set->sha2, hasher->u.sha2.seed,
                            &hasher->tweak.at);
        return;
    }
    uint8_t *block = hasher->u.sha2.block, *nodes = block + SLH_SHORT_ADDRESS_BYTES;
    uint32_t state[16];
    pqm4_wipe(nodes, 2 * n);
    slh_short_address(block, &hasher->tweak.at);
    for (size_t i = 0; i < n; i += 8) {
        memcpy(nodes + i, left->bytes + i, 8);
        memcpy(nodes + n + i, right->bytes + i, 8);
    }
    memcpy(state, hasher->u.sha2.seed, sizeof state);
    hasher->set->sha2->variant.compress(state, block, 1);
    slh_take_digest(out->bytes, state, n);
}

static void list_open(slh_hasher *hasher) {
    open_at(&hasher->u.sha2.list, hasher->set->sha2, hasher->u.sha2.seed, &hasher->tweak.at);
}

static void list_add(slh_hasher *hasher, const slh_node *node) {
    absorb(&hasher->u.sha2.list, node->bytes, hasher->set->n);
}

static void list_close(slh_node *out, slh_hasher *hasher) {
    finish(out->bytes, hasher->set->n, &hasher->u.sha2.list);
}

static void message_open(slh_hasher *hasher) {
    pqm4_digest_init(&hasher->u.sha2.list, &hasher->set->sha2->variant);
}

static void message_add(slh_hasher *hasher, const uint8_t *part, size_t len) {
    absorb(&hasher->u.sha2.list, part, len);
}

static size_t message_add_checked(slh_hasher *hasher, const uint8_t *part, size_t len) {
    pqm4_sha2_context *list = &hasher->u.sha2.list;
    const size_t before = (size_t)list->length;
    const size_t counted = hasher->set->sha2->absorb_checked(list, part, len);
    return counted == (size_t)list->length - before ? counted : 0;
}

/*
 * MGF1 of R || PK.seed || the hash so far. Only 128f wants more than one block of it. The stack and
 * the context have held the message, of which no part may pass for that hash.
 */
static void message_close(uint8_t *digest, size_t len, const uint8_t *randomizer,
                          const uint8_t *public_seed, slh_hasher *hasher) {
    size_t n = hasher->set->n, size = hasher->set->sha2->variant.digest_bytes;
    uint8_t tail[PQM4_SHA512_BYTES + 4];
    pqm4_wipe(tail, sizeof tail);
    hasher->set->sha2->finish_checked(&hasher->u.sha2.list, tail, size);
    pqm4_wipe(hasher->u.sha2.list.block, sizeof hasher->u.sha2.list.block);
    for (uint32_t counter = 0; len > 0; counter++) {
        size_t step = len < size ? len : size;
        pqm4_store32_big(tail + size, counter);
        message_open(hasher);
        message_add(hasher, randomizer, n);
        message_add(hasher, public_seed, n);
        message_add(hasher, tail, size + 4);
        finish(digest, step, &hasher->u.sha2.list);
        digest += step;
        len -= step;
    }
}

const slh_hashes pqm4_slh_sha2 = {
    read_node,
    write_node,
    set_seed,
    slh_standard_secret,
    pair,
    list_open,
    list_add,
    list_close,
    NULL,
    message_open,
    message_add,
    message_close,
    message_add_checked,
};
