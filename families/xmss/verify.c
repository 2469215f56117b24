/* The encodings of XMSS and XMSS^MT, and the way through the layers (RFC 8391, 4.1.10 and 4.2.5).
 */
#include "families/xmss/tree.h"

enum { BLANK_BYTES = 16, SINGLE_SHAPES = 3, MULTI_SHAPES = 8 };

typedef struct {
    uint8_t layers, height; /* of each */
    uint8_t index_bytes;
} shape;

/* By the key's type (SP 800-208, section 5). Null if the key is not the set's, or is blank. */
static const shape *shape_of(const pqm4_xmss_set *set, const uint8_t *key, size_t len) {
    static const shape shapes[SINGLE_SHAPES + MULTI_SHAPES] = {
        {1, 10, 4}, {1, 16, 4}, {1, 20, 4}, {2, 10, 3}, {4, 5, 3},  {2, 20, 5},
        {4, 10, 5}, {8, 5, 5},  {3, 20, 8}, {6, 10, 8}, {12, 5, 8},
    };
    if (len != XMSS_KEY_ROOT + 2u * set->n ||
        pqm4_is_blank(key + len - set->n - BLANK_BYTES, BLANK_BYTES) ||
        pqm4_is_blank(key + len - BLANK_BYTES, BLANK_BYTES)) {
        return NULL;
    }
    const uint32_t number = pqm4_load32_big(key) - xmss_first_type(set);
    if (set->is_multi_tree) {
        return number < MULTI_SHAPES ? shapes + SINGLE_SHAPES + number : NULL;
    }
    return number < SINGLE_SHAPES ? shapes + number : NULL;
}

static uint64_t index_of(const uint8_t *signature, const shape *form) {
    uint64_t index = 0;
    for (size_t i = 0; i < form->index_bytes; i++) {
        index = index << 8 | signature[i];
    }
    return index;
}

static inline size_t layer_bytes(size_t n, const shape *form) {
    return n * (xmss_chains(n) + form->height);
}

/* Checks the signature and the key, as far as that takes no hash. */
static PQM4_NOINLINE int admit(const shape **out, const wots_stream *stream,
                               const pqm4_buffer given[2]) {
    const pqm4_xmss_set *set = xmss_set_of(stream);
    if (!pqm4_wots_goes_with(stream, given[0].data, given[0].len) ||
        !pqm4_wots_goes_with(stream, given[1].data, given[1].len)) {
        return PQM4_ERR_ARGUMENT;
    }
    const shape *form = *out = shape_of(set, given[1].data, given[1].len);
    if (!form ||
        given[0].len != form->index_bytes + set->n + form->layers * layer_bytes(set->n, form) ||
        index_of(given[0].data, form) >> form->layers * form->height) {
        return PQM4_ERR_MALFORMED;
    }
    return PQM4_OK;
}

static PQM4_NOINLINE int begin(wots_stream *stream, const pqm4_xmss_set *set,
                               const pqm4_buffer given[2]) {
    const shape *form;
    if (!stream || !set) {
        return pqm4_wots_end(stream, PQM4_ERR_ARGUMENT);
    }
    const size_t n = set->n;
    stream->hash = &set->hash;
    const int status = admit(&form, stream, given);
    if (status != PQM4_OK) {
        return pqm4_wots_end(stream, status);
    }
    const uint8_t *signature = given[0].data, *key = given[1].data;
    uint8_t number[WOTS_MOST_N];
    wots_start(stream, &set->hash);
    xmss_write_number(number, XMSS_H_MESSAGE, n);
    pqm4_wots_absorb(stream, number, xmss_number_bytes(n));
    pqm4_wots_absorb(stream, signature + form->index_bytes, n);
    pqm4_wots_absorb(stream, key + XMSS_KEY_ROOT, n);
    pqm4_zero(number, sizeof number);
    memcpy(number + n - form->index_bytes, signature, form->index_bytes);
    pqm4_wots_absorb(stream, number, n);
    return PQM4_OK;
}

static PQM4_INLINE void read_node(xmss_node *out, xmss_work *work, size_t n) {
    work->next += n;
    memcpy(out, work->next - n, n);
}

/*
 * Replaces nodes[XMSS_SIGNED] by the root that a layer's signature leads to (RFC 8391, algorithm
 * 13). The address has the layer, the tree and the leaf. Returns 0, unless some work was left out.
 */
static PQM4_INLINE uint32_t find_root(xmss_work *work) {
    const pqm4_xmss_set *set = xmss_set_of(work->stream);
    uint32_t *const address = work->address;
    wots_digits digits = {0, 0, 0, 0, 0};
    xmss_node *top = work->nodes;
    work->joins = 0;
    for (uint32_t chain = 0; chain < xmss_chains(set->n); chain++, top++) {
        const uint32_t steps = wots_steps(&digits, work->nodes[XMSS_SIGNED].bytes, set->n,
                                          XMSS_WIDTH, chain, xmss_chains(set->n));
        const uint32_t digit = address[XMSS_MINOR] = wots_end(XMSS_WIDTH) - steps;
        address[XMSS_TYPE] = XMSS_IN_CHAIN;
        address[XMSS_MAJOR] = chain;
        read_node(top, work, set->n);
        set->keyed->chain(work, top, steps);
        wots_count(&digits, address[XMSS_MINOR] - digit);

        /* The L-tree. The last node rises unchanged past each level where it has no sibling. */
        address[XMSS_TYPE] = XMSS_IN_L_TREE;
        for (address[XMSS_MAJOR] = 0; chain >> address[XMSS_MAJOR] > 0; address[XMSS_MAJOR]++) {
            if (chain >> address[XMSS_MAJOR] & 1) {
                address[XMSS_MINOR] = chain >> address[XMSS_MAJOR] >> 1;
                set->keyed->join(work, --top);
            } else if (chain + 1 < xmss_chains(set->n)) {
                break;
            }
        }
    }

    address[XMSS_TYPE] = XMSS_IN_TREE;
    address[XMSS_MINOR] = address[XMSS_LEAF];
    address[XMSS_LEAF] = 0;
    for (address[XMSS_MAJOR] = 0; address[XMSS_MAJOR] < work->height; address[XMSS_MAJOR]++) {
        const uint32_t on_right = address[XMSS_MINOR] & 1;
        address[XMSS_MINOR] >>= 1;
        if (on_right) {
            work->nodes[1] = work->nodes[0];
        }
        read_node(work->nodes + !on_right, work, set->n);
        set->keyed->join(work, work->nodes);
    }
    work->nodes[XMSS_SIGNED] = work->nodes[0];
    return wots_balance(&digits) | (work->joins ^ (xmss_chains(set->n) - 1 + work->height));
}

/* A layer that is left out leaves a node that is not the root. */
static PQM4_INLINE pqm4_verdict climb(wots_stream *stream, const pqm4_buffer given[2]) {
    const shape *form;
    const int status = admit(&form, stream, given);
    if (status != PQM4_OK) {
        return status;
    }
    const pqm4_xmss_set *set = xmss_set_of(stream);
    xmss_work work;
    uint32_t *const address = work.address;
    const uint64_t index = index_of(given[0].data, form);
    address[XMSS_TREE_HIGH] = (uint32_t)(index >> 32);
    address[XMSS_TREE_LOW] = (uint32_t)index;
    work.stream = stream;
    work.seed = (const uint8_t *)given[1].data + XMSS_KEY_ROOT + set->n;
    work.next = (const uint8_t *)given[0].data + form->index_bytes + set->n;
    work.height = form->height;
    work.layers = form->layers;

    wots_spoil(work.nodes + XMSS_SIGNED, sizeof *work.nodes); /* The stack has held the message. */
    uint32_t objection = wots_digest(stream, work.nodes[XMSS_SIGNED].bytes, set->n);
    set->keyed->start(&work);
    for (address[XMSS_LAYER] = 0; address[XMSS_LAYER] < work.layers; address[XMSS_LAYER]++) {
        address[XMSS_LEAF] = address[XMSS_TREE_LOW] & ((1u << work.height) - 1);
        address[XMSS_TREE_LOW] =
            address[XMSS_TREE_HIGH] << (32 - work.height) | address[XMSS_TREE_LOW] >> work.height;
        address[XMSS_TREE_HIGH] >>= work.height;
        objection |= find_root(&work);
    }
    objection |= (uint32_t)(work.seed - set->n - XMSS_KEY_ROOT != given[1].data);
    return pqm4_match(work.nodes[XMSS_SIGNED].bytes, work.seed - set->n, set->n) +
           pqm4_doubt(objection);
}

static PQM4_NOINLINE pqm4_verdict judge(wots_stream *stream, const pqm4_buffer given[2]) {
    return pqm4_wots_end(stream,
                         wots_is_started(stream) ? climb(stream, given) : PQM4_ERR_ARGUMENT);
}

#define FAMILY(name) pqm4_xmss_##name
#include "common/symmetric/winternitz/calls.h"

int pqm4_xmss_check_public_key(const pqm4_xmss_set *set, const uint8_t *public_key,
                               size_t public_key_len) {
    if (!set || !public_key) {
        return PQM4_ERR_ARGUMENT;
    }
    return shape_of(set, public_key, public_key_len) ? PQM4_OK : PQM4_ERR_MALFORMED;
}
