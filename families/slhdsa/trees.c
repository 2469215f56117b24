/*
 * Each tree is built once, from left to right, with one node waiting at each height. What the
 * signature shows of it is written out in passing.
 */
#include "families/slhdsa/trees.h"

/* Room for a node at each height: 14 of 32 bytes, or in round-1 SPHINCS+ 15 of 16. */
enum { WAITING_NODES = 14 };

typedef struct {
    slh_hasher hasher;
    slh_node secret_seed;
    slh_node node; /* the newest; in the end, the root */
    slh_route route;
} builder;

/* Computes a leaf into the builder's node. Unless shown is null, writes there what opens it. */
typedef void leaf_fn(builder *b, uint32_t index, uint8_t *shown);

/* Starts a chain in the builder's node, and shows it if asked to. Returns the position reached. */
static inline uint32_t start_chain(builder *b, uint32_t chain, uint8_t *shown) {
    slh_hasher *hasher = &b->hasher;
    const slh_hashes *hashes = hasher->set->hashes;
    uint32_t position = 0;
    hasher->tweak.at.major = chain;
    hasher->tweak.at.minor = 0;
    hashes->secret(&b->node, &b->secret_seed, hasher);
    if (shown) {
        position = slh_digit(&b->route, chain);
        slh_walk(&b->node, hasher, 0, position);
        hashes->write(shown + chain * hasher->set->n, &b->node, hasher->set->n);
    }
    return position;
}

/* Algorithms 6 and 7. */
static void wots_leaf(builder *b, uint32_t index, uint8_t *shown) {
    slh_hasher *hasher = &b->hasher;
    const slh_hashes *hashes = hasher->set->hashes;
    slh_open_wots(hasher, index);
    for (uint32_t chain = 0, chains = slh_chains(hasher->set); chain < chains; chain++) {
        const uint32_t position = start_chain(b, chain, shown);
        slh_walk(&b->node, hasher, position, SLH_CHAIN_END);
        hashes->list_add(hasher, &b->node);
    }
    slh_close_wots(&b->node, hasher);
}

/* Algorithms 14 and 15. */
static void fors_leaf(builder *b, uint32_t index, uint8_t *shown) {
    slh_hasher *hasher = &b->hasher;
    const pqm4_slhdsa_set *set = hasher->set;
    hasher->tweak.at.major = 0;
    hasher->tweak.at.minor = index;
    set->hashes->secret(&b->node, &b->secret_seed, hasher);
    if (shown) {
        set->hashes->write(shown, &b->node, set->n);
    }
    set->chain(&b->node, &b->node, &hasher->tweak, 1);
}

static slh_node *waiting_at(slh_node *waiting, uint32_t height, size_t n) {
    return (slh_node *)((uint8_t *)waiting + height * n);
}

/*
 * Leaves in the builder's node the root of the tree around the leaf `opened`. What opens that leaf
 * goes to shown and its authentication path to path, unless they are null.
 */
static PQM4_NOINLINE void build_tree(builder *b, leaf_fn *leaf, uint32_t height, uint32_t opened,
                                     uint8_t *shown, uint8_t *path) {
    slh_hasher *hasher = &b->hasher;
    const slh_hashes *hashes = hasher->set->hashes;
    size_t n = hasher->set->n;
    slh_node waiting[WAITING_NODES];
    for (uint32_t i = opened >> height << height;; i++) {
        leaf(b, i, i == opened ? shown : NULL);
        pqm4_progress();
        for (uint32_t z = 0;; z++) {
            if (z == height) {
                return;
            }
            if ((i ^ opened) >> z == 1 && path) {
                hashes->write(path + z * n, &b->node, n);
            }
            if ((i >> z & 1) == 0) {
                memcpy(waiting_at(waiting, z, n), &b->node, n);
                break;
            }
            hasher->tweak.at.major = z + 1;
            hasher->tweak.at.minor = i >> (z + 1);
            hashes->pair(&b->node, waiting_at(waiting, z, n), &b->node, hasher);
        }
    }
}

const size_t pqm4_slh_buffer_bytes = sizeof(builder) + WAITING_NODES * sizeof(slh_node);

/* PRF_msg, in place of the standard's opt_rand. It is here so that a verifier links no HMAC. */
static PQM4_NOINLINE void randomize(uint8_t *value, const uint8_t *key, const pqm4_frame *message,
                                    slh_hasher *hasher) {
    const pqm4_slhdsa_set *set = hasher->set;
    if (set->hashes->message_squeeze) {
        set->hashes->message_open(hasher);
        set->hashes->message_add(hasher, key, set->n);
        set->hashes->message_add(hasher, value, set->n);
        slh_add_message(hasher, message);
        set->hashes->message_squeeze(value, set->n, hasher);
        return;
    }
    pqm4_hmac_context hmac;
    pqm4_keyed_init(&hmac, &set->sha2->variant, key, set->n);
    pqm4_digest_absorb(&hmac.inner, value, set->n);
    for (size_t i = 0; i < PQM4_FRAME_PARTS; i++) {
        pqm4_digest_absorb(&hmac.inner, message->parts[i].data, message->parts[i].len);
    }
    pqm4_keyed_finish(value, set->n, &hmac);
}

static void start(builder *b, const pqm4_slhdsa_set *set, const uint8_t *secret_key) {
    pqm4_slh_start(&b->hasher, set, secret_key + 2 * set->n);
    set->hashes->read(&b->secret_seed, secret_key, set->n);
}

PQM4_NOINLINE void pqm4_slh_root(uint8_t *root, const uint8_t *secret_key,
                                 const pqm4_slhdsa_set *set) {
    builder b;
    start(&b, set, secret_key);
    b.hasher.tweak.at.layer = set->layers - 1u;
    build_tree(&b, wots_leaf, set->layer_height, 0, NULL, NULL);
    set->hashes->write(root, &b.node, set->n);
}

/*
 * Builds the top tree ahead of its turn, from the address of the FORS key, and writes its
 * authentication path. Returns whether its root is the key's.
 */
static inline int build_top(builder *b, uint8_t *path, const uint8_t *root) {
    slh_address *at = &b->hasher.tweak.at;
    const pqm4_slhdsa_set *set = b->hasher.set;
    const uint64_t tree = (uint64_t)at->tree_high << 32 | at->tree_low;
    uint8_t *parked = path + set->layer_height * set->n; /* FORS has not yet written there */
    memcpy(parked, at, sizeof *at);
    at->layer = set->layers - 1u;
    at->tree_high = at->tree_low = 0;
    build_tree(b, wots_leaf, set->layer_height,
               (uint32_t)(tree >> (set->layers - 2u) * set->layer_height), NULL, path);
    memcpy(at, parked, sizeof *at);
    slh_open_fors(&b->hasher);
    set->hashes->write(b->route.digits, &b->node, set->n);
    return !PQM4_DECLASSIFIED(pqm4_difference(b->route.digits, root, set->n),
                              "both are the public root");
}

PQM4_NOINLINE int pqm4_slh_sign(uint8_t *signature, const pqm4_slhdsa_set *set,
                                const pqm4_frame *message, const uint8_t *secret_key) {
    size_t n = set->n;
    const uint8_t *public_key = secret_key + 2 * n;
    uint8_t *next = signature + n;
    builder b;
    start(&b, set, secret_key);
    randomize(signature, secret_key + n, message, &b.hasher);
    pqm4_slh_open_message(&b.hasher, signature, public_key);
    slh_add_message(&b.hasher, message);
    pqm4_slh_enter_fors(&b.route, &b.hasher, signature, public_key);
    if (!build_top(&b, next, public_key + n)) {
        return PQM4_ERR_MALFORMED;
    }
    const size_t path_len = set->layer_height * n;
    memcpy(signature + set->signature_bytes - path_len, next, path_len);

    for (uint32_t tree = 0; tree < set->fors_trees; tree++) {
        uint32_t opened = pqm4_slh_fors_leaf(&b.route, set, tree);
        build_tree(&b, fors_leaf, set->fors_height, opened, next, next + n);
        set->hashes->list_add(&b.hasher, &b.node);
        next += n + set->fors_height * n;
    }
    set->hashes->list_close(&b.node, &b.hasher);

    for (uint32_t layer = 0; layer + 1 < set->layers; layer++) {
        uint8_t *path = next + slh_chains(set) * n;
        pqm4_slh_enter_layer(&b.route, &b.hasher, layer, &b.node);
        build_tree(&b, wots_leaf, set->layer_height, b.route.leaf, next, path);
        next = path + path_len;
    }

    pqm4_slh_enter_layer(&b.route, &b.hasher, set->layers - 1u, &b.node);
    slh_open_wots(&b.hasher, b.route.leaf);
    for (uint32_t chain = 0; chain < slh_chains(set); chain++) {
        start_chain(&b, chain, next);
    }
    return PQM4_OK;
}
