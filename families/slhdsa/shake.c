/*
 * The hashes of the SHAKE sets (FIPS 205, section 11.1), but for F. Seed, address and nodes all
 * fill whole lanes, so a node goes from one permutation into the next without being converted.
 */
#include "families/slhdsa/shake.h"

static void copy_lanes(uint64_t *out, const uint64_t *in, size_t count) {
    out[0] = in[0];
    out[1] = in[1];
    if (count > 2) {
        out[2] = in[2];
        out[count - 1] = in[count - 1];
    }
}

uint64_t *pqm4_slh_begin_block(uint64_t *state, const uint64_t *seed, size_t count,
                               const slh_address *at) {
    const uint32_t words[] = {at->layer, at->zero,     at->tree_high, at->tree_low,
                              at->type,  at->key_pair, at->major,     at->minor};
    uint8_t address[SLH_ADDRESS_BYTES];
    for (size_t i = 0; i < SLH_ADDRESS_BYTES / 4; i++) {
        pqm4_store32_big(address + 4 * i, words[i]);
    }
    pqm4_keccak_clear(state);
    copy_lanes(state, seed, count);
    pqm4_keccak_set_lanes(state + count, address, SLH_ADDRESS_LANES);
    return state + count + SLH_ADDRESS_LANES;
}

void pqm4_slh_shake_read(slh_node *out, const uint8_t *in, size_t n) {
    pqm4_keccak_set_lanes(out->lanes, in, n / 8);
}

void pqm4_slh_shake_write(uint8_t *out, const slh_node *in, size_t n) {
    pqm4_keccak_get_lanes(out, in->lanes, n / 8);
}

void pqm4_slh_shake_set_seed(slh_hasher *hasher, const uint8_t *public_seed) {
    pqm4_keccak_set_lanes(hasher->tweak.seed.lanes, public_seed, hasher->set->n / 8);
}

static void pair(slh_node *out, const slh_node *left, const slh_node *right, slh_hasher *hasher) {
    pqm4_progress();
    size_t count = hasher->set->n / 8;
    uint64_t *state = hasher->u.shake.spare.state;
    uint64_t *nodes =
        pqm4_slh_begin_block(state, hasher->tweak.seed.lanes, count, &hasher->tweak.at);
    copy_lanes(nodes, left->lanes, count);
    copy_lanes(nodes + count, right->lanes, count);
    slh_hash_block(state, nodes + 2 * count);
    copy_lanes(out->lanes, state, count);
}

/* A list's sponge is driven from here alone, and its offset counts lanes. */
void pqm4_slh_shake_list_open(slh_hasher *hasher) {
    pqm4_sponge *list = &hasher->u.shake.list;
    uint64_t *next = pqm4_slh_begin_block(list->state, hasher->tweak.seed.lanes, hasher->set->n / 8,
                                          &hasher->tweak.at);
    list->offset = (uint8_t)(next - list->state);
}

void pqm4_slh_shake_list_add(slh_hasher *hasher, const slh_node *node) {
    pqm4_sponge *list = &hasher->u.shake.list;
    size_t next = list->offset, count = hasher->set->n / 8;
    for (size_t i = 0; i < count; i++) {
        list->state[next++] ^= node->lanes[i];
        if (next == SLH_RATE_LANES) {
            pqm4_keccak_permute(list->state);
            next = 0;
        }
    }
    list->offset = (uint8_t)next;
}

void pqm4_slh_shake_list_close(slh_node *out, slh_hasher *hasher) {
    pqm4_sponge *list = &hasher->u.shake.list;
    slh_hash_block(list->state, list->state + list->offset);
    copy_lanes(out->lanes, list->state, hasher->set->n / 8);
}

void pqm4_slh_shake_message_open(slh_hasher *hasher) {
    pqm4_sponge_init(&hasher->u.shake.list, PQM4_SHAKE256_RATE, PQM4_SHAKE_SUFFIX);
}

void pqm4_slh_shake_message_add(slh_hasher *hasher, const uint8_t *part, size_t len) {
    pqm4_sponge_absorb(&hasher->u.shake.list, part, len);
}

size_t pqm4_slh_shake_message_add_checked(slh_hasher *hasher, const uint8_t *part, size_t len) {
    return pqm4_sponge_absorb_checked(&hasher->u.shake.list, part, len);
}

static void message_close(uint8_t *digest, size_t len, const uint8_t *randomizer,
                          const uint8_t *public_seed, slh_hasher *hasher) {
    (void)randomizer;
    (void)public_seed;
    /* A doubt about the padding goes where no message can make up for it. */
    pqm4_sponge *list = &hasher->u.shake.list;
    const uint32_t doubt = pqm4_sponge_pad_checked(list);
    list->state[PQM4_KECCAK_LANES - 1] ^= doubt;
    pqm4_sponge_finish(digest, len, list);
}

void pqm4_slh_shake_message_squeeze(uint8_t *out, size_t len, slh_hasher *hasher) {
    pqm4_sponge_finish(out, len, &hasher->u.shake.list);
}

const slh_hashes pqm4_slh_shake = {
    pqm4_slh_shake_read,
    pqm4_slh_shake_write,
    pqm4_slh_shake_set_seed,
    slh_standard_secret,
    pair,
    pqm4_slh_shake_list_open,
    pqm4_slh_shake_list_add,
    pqm4_slh_shake_list_close,
    pqm4_slh_shake_message_squeeze,
    pqm4_slh_shake_message_open,
    pqm4_slh_shake_message_add,
    message_close,
    pqm4_slh_shake_message_add_checked,
};
