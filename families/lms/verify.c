/* The encodings of LMS and HSS, and the way through the levels (RFC 8554, 5.4.2 and 6.3). */
#include "families/lms/tree.h"

enum { MOST_LEVELS = 8, HEIGHTS = 5, WIDTHS = 4, BLANK_BYTES = 16 };

/* Reads a key's types. Returns whether they are the set's. */
static PQM4_INLINE int read_key(lms_tree *tree, const pqm4_lms_set *set, const uint8_t *key) {
    const uint32_t height = pqm4_load32_big(key) - HEIGHTS * (set->row + 1u);
    const uint32_t width = pqm4_load32_big(key + 4) - (WIDTHS * set->row + 1u);
    if (height >= HEIGHTS || width >= WIDTHS) {
        return 0;
    }
    tree->key = key;
    tree->height = (uint8_t)(5 * height + 5);
    tree->width = (uint8_t)(1u << width);
    tree->chains = (uint16_t)wots_chains(set->n, tree->width);
    return 1;
}

/* How many levels a key has below its own. MOST_LEVELS or more, if it has the wrong length or is
 * blank. */
static PQM4_INLINE uint32_t lower_levels(const pqm4_lms_set *set, const uint8_t *key, size_t len) {
    if (len != (size_t)set->head + LMS_KEY_ROOT + set->n ||
        pqm4_is_blank(key + len - BLANK_BYTES, BLANK_BYTES)) {
        return MOST_LEVELS;
    }
    return set->head ? pqm4_load32_big(key) - 1 : 0;
}

/*
 * Finds the tree that has `below` trees under it. With 0, that checks all of the key and the
 * signature. Returns how many trees are above it, or an error.
 */
static WOTS_FLAT int locate(lms_tree *tree, const wots_stream *stream, const pqm4_buffer given[2],
                            uint32_t below) {
    const pqm4_lms_set *set = lms_set_of(stream);
    const uint8_t *at = given[0].data, *key = given[1].data;
    size_t left = given[0].len;
    if (!pqm4_wots_goes_with(stream, at, left) || !pqm4_wots_goes_with(stream, key, given[1].len)) {
        return PQM4_ERR_ARGUMENT;
    }
    const uint32_t lower = lower_levels(set, key, given[1].len);
    size_t len = set->head; /* of what comes before the next tree's signature */
    if (lower >= MOST_LEVELS || (len && (left < len || pqm4_load32_big(at) != lower))) {
        return PQM4_ERR_MALFORMED;
    }
    key += len;
    for (uint32_t under = lower; left >= len && read_key(tree, set, key); under--) {
        at += len, left -= len;
        const size_t type_at = LMS_SIGNATURE_RANDOMIZER + set->n * (1u + tree->chains);
        len = type_at + 4 + (size_t)set->n * tree->height;
        if (left < len) {
            break;
        }
        tree->signature = at;
        tree->leaf = pqm4_load32_big(at);
        if ((tree->leaf >> tree->height | (pqm4_load32(at + 4) ^ pqm4_load32(key + 4)) |
             (pqm4_load32(at + type_at) ^ pqm4_load32(key))) ||
            (under == 0 && left > len)) {
            break;
        }
        if (under == below) {
            return (int)(lower - below);
        }
        key = at + len;
        len += LMS_KEY_ROOT + (size_t)set->n;
    }
    return PQM4_ERR_MALFORMED;
}

/* Starts the hash of what this tree has signed. */
static PQM4_NOINLINE void open_message(wots_stream *stream, lms_tree *tree) {
    pqm4_lms_prefix(tree->node, tree, tree->leaf, LMS_MESSAGE);
    wots_start(stream, stream->hash);
    pqm4_wots_absorb(stream, tree->node, LMS_PREFIX_BYTES);
    pqm4_wots_absorb(stream, tree->signature + LMS_SIGNATURE_RANDOMIZER, lms_set_of(stream)->n);
}

static PQM4_NOINLINE int begin(wots_stream *stream, const pqm4_lms_set *set,
                               const pqm4_buffer given[2]) {
    lms_tree tree;
    int above = PQM4_ERR_ARGUMENT;
    if (stream && set) {
        stream->hash = &set->hash;
        above = locate(&tree, stream, given, 0);
    }
    if (above < 0) {
        return pqm4_wots_end(stream, above);
    }
    open_message(stream, &tree);
    return PQM4_OK;
}

/*
 * From the message up. What a tree has signed is the key that the last one was checked against, and
 * the line must end at the caller's key, so no level can be left out.
 */
static PQM4_INLINE pqm4_verdict climb(wots_stream *stream, const pqm4_buffer given[2]) {
    const pqm4_lms_set *set = lms_set_of(stream);
    uint32_t objection = 0;
    lms_tree tree;
    pqm4_zero(&tree, sizeof tree); /* The stack has held the message. */
    for (uint32_t below = 0;; below++) {
        const uint8_t *signed_key = tree.key;
        const int above = locate(&tree, stream, given, below);
        if (above < 0) {
            return above;
        }
        if (below > 0) {
            open_message(stream, &tree);
            pqm4_wots_absorb(stream, signed_key, LMS_KEY_ROOT + (size_t)set->n);
        }
        objection |= wots_digest(stream, tree.node, set->n);
        objection |= set->root(&tree, stream);
        /* A wrong root both stays on record, and ends the climb short of that key. */
        const pqm4_verdict verdict = pqm4_match(tree.node, tree.key + LMS_KEY_ROOT, set->n);
        objection |= pqm4_afresh((uint32_t)verdict) ^ PQM4_ACCEPTED;
        if (above == 0 || verdict != PQM4_ACCEPTED) {
            objection |= (uint32_t)(tree.key - set->head != given[1].data);
            return verdict + pqm4_doubt(objection);
        }
    }
}

static WOTS_SMALL_FRAME pqm4_verdict judge(wots_stream *stream, const pqm4_buffer given[2]) {
    return pqm4_wots_end(stream,
                         wots_is_started(stream) ? climb(stream, given) : PQM4_ERR_ARGUMENT);
}

#define FAMILY(name) pqm4_lms_##name
#include "common/symmetric/winternitz/calls.h"

int pqm4_lms_check_public_key(const pqm4_lms_set *set, const uint8_t *public_key,
                              size_t public_key_len) {
    lms_tree tree;
    if (!set || !public_key) {
        return PQM4_ERR_ARGUMENT;
    }
    return lower_levels(set, public_key, public_key_len) < MOST_LEVELS &&
                   read_key(&tree, set, public_key + set->head)
               ? PQM4_OK
               : PQM4_ERR_MALFORMED;
}
