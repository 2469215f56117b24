/*
 * The hash functions of SLH-DSA (FIPS 205, sections 4 and 11), as the tree code calls them. That
 * code knows no hash: it reaches them through the parameter set, so only that set's are linked.
 */
#ifndef PQM4_SLHDSA_HASHES_H
#define PQM4_SLHDSA_HASHES_H

#include <pqm4/slhdsa.h>

#include "common/base/message_frame.h"
#include "common/symmetric/keccak/sponge.h"
#include "common/symmetric/sha2/checked.h"

enum { SLH_MOST_N = 32, SLH_ADDRESS_BYTES = 32 };

/* An n-byte value in its hash's own form: bytes for SHA-2, native lanes for SHAKE. */
typedef union {
    uint8_t bytes[SLH_MOST_N];
    uint64_t lanes[SLH_MOST_N / 8];
} slh_node;

enum {
    SLH_WOTS_HASH,
    SLH_WOTS_PK,
    SLH_TREE,
    SLH_FORS_TREE,
    SLH_FORS_ROOTS,
    SLH_WOTS_PRF,
    SLH_FORS_PRF
};

/* The eight words of ADRS, as numbers. The assembly relies on their order. */
typedef struct {
    uint32_t layer, zero, tree_high, tree_low, type, key_pair;
    uint32_t major; /* the chain, or the height in a tree */
    uint32_t minor; /* the position in the chain, or the index at that height */
} slh_address;

/* What tweaks a hash: an address, and PK.seed as lanes or as the state that its block leaves. */
typedef struct {
    slh_address at;
    union {
        uint64_t lanes[SLH_MOST_N / 8];
        uint32_t sha256[8];
    } seed;
} slh_tweak;

/* A list is the input of T, which is absorbed node by node. A message takes the same place. */
typedef struct {
    slh_tweak tweak;
    const pqm4_slhdsa_set *set;
    union {
        struct {
            pqm4_sha2_context list;
            uint32_t seed[16]; /* as in the tweak, for the function behind H and T */
            uint8_t block[PQM4_SHA512_BLOCK_BYTES];
        } sha2;
        struct {
            pqm4_sponge list, spare;
        } shake;
    } u;
} slh_hasher;

/* F, count >= 1 times, with minor rising from the tweak's. It stays below 16 if count > 1. */
typedef void slh_chain_fn(slh_node *out, const slh_node *in, const slh_tweak *tweak,
                          uint32_t count);

/* Each works at the hasher's address. An output node may be one of the inputs. */
typedef struct {
    void (*read)(slh_node *out, const uint8_t *in, size_t n);
    void (*write)(uint8_t *out, const slh_node *in, size_t n);
    void (*set_seed)(slh_hasher *hasher, const uint8_t *public_seed);

    /* PRF, for the value that F is first applied to at this address. */
    void (*secret)(slh_node *out, const slh_node *secret_seed, slh_hasher *hasher);
    /* H */
    void (*pair)(slh_node *out, const slh_node *left, const slh_node *right, slh_hasher *hasher);
    /* T. Other hashes may be computed while a list is open. */
    void (*list_open)(slh_hasher *hasher);
    void (*list_add)(slh_hasher *hasher, const slh_node *node);
    void (*list_close)(slh_node *out, slh_hasher *hasher);

    /* PRF_msg is message_open and message_add, and then this. Null if it is the set's HMAC. */
    void (*message_squeeze)(uint8_t *out, size_t len, slh_hasher *hasher);
    /* H_msg is message_open, then message_add for R, the public key and M, then message_close. */
    void (*message_open)(slh_hasher *hasher);
    void (*message_add)(slh_hasher *hasher, const uint8_t *part, size_t len);
    void (*message_close)(uint8_t *digest, size_t len, const uint8_t *randomizer,
                          const uint8_t *public_seed, slh_hasher *hasher);
    /* message_add for a verifier. Returns len, unless a skipped instruction has changed the part.
     */
    size_t (*message_add_checked)(slh_hasher *hasher, const uint8_t *part, size_t len);
} slh_hashes;

/* SHA-256 or SHA-512. */
typedef struct {
    pqm4_sha2_variant variant; /* whose compression may need a state of nine words */
    pqm4_absorb_checked_fn *absorb_checked;
    pqm4_finish_checked_fn *finish_checked;
    /* For all else when size comes first, so that a verifier links one SHA-256. Otherwise null. */
    pqm4_absorb_checked_fn *absorb_small;
    pqm4_finish_checked_fn *finish_small;
} slh_sha2;

extern const slh_sha2 pqm4_slh_sha256, pqm4_slh_sha512;

struct pqm4_slhdsa_set {
    const slh_hashes *hashes;
    slh_chain_fn *chain;
    const slh_sha2 *sha2; /* behind all but F and PRF; null for SHAKE */
    uint8_t n, layers, layer_height, fors_trees, fors_height; /* n, d, h', k, a */
    uint16_t signature_bytes;
};

/* 0 to 11: SHA2's 128s, 128f, 192s and so on, and then SHAKE's. Only f sets have over 8 layers. */
static inline unsigned slh_number(const pqm4_slhdsa_set *set) {
    return 6u * !set->sha2 + (set->n - 16u) / 4 + (set->layers > 8);
}

extern const slh_hashes pqm4_slh_sha2, pqm4_slh_shake;

/* Defines the chains of one hash on a function that takes n as a fifth argument. */
#define SLH_DEFINE_CHAINS(hash, any)                                                               \
    SLH_DEFINE_CHAIN(hash, any, 16) SLH_DEFINE_CHAIN(hash, any, 24) SLH_DEFINE_CHAIN(hash, any, 32)
#define SLH_DEFINE_CHAIN(hash, any, n)                                                             \
    void pqm4_slh_##hash##_chain##n(slh_node *out, const slh_node *in, const slh_tweak *tweak,     \
                                    uint32_t count) {                                              \
        any(out, in, tweak, count, n);                                                             \
    }

/* In every set of the standard, PRF is F on SK.seed under an address type of its own. */
static inline void slh_standard_secret(slh_node *out, const slh_node *secret_seed,
                                       slh_hasher *hasher) {
    uint32_t type = hasher->tweak.at.type;
    hasher->tweak.at.type = type == SLH_WOTS_HASH ? SLH_WOTS_PRF : SLH_FORS_PRF;
    hasher->set->chain(out, secret_seed, &hasher->tweak, 1);
    hasher->tweak.at.type = type;
}

static inline void slh_add_message(slh_hasher *hasher, const pqm4_frame *message) {
    for (size_t i = 0; i < PQM4_FRAME_PARTS; i++) {
        hasher->set->hashes->message_add(hasher, message->parts[i].data, message->parts[i].len);
    }
}

#endif
