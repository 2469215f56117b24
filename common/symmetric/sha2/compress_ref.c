/* The compression functions, after sections 6.2.2 and 6.4.2 of FIPS 180-4. */
#include "common/base/base.h"
#include "common/symmetric/sha2/sha2_contracts.h"

/* The fractions of the cube roots of the first 80 primes. SHA-256 takes the top halves of 64. */
static const uint64_t CONSTANTS[80] = {
    0x428A2F98D728AE22, 0x7137449123EF65CD, 0xB5C0FBCFEC4D3B2F, 0xE9B5DBA58189DBBC,
    0x3956C25BF348B538, 0x59F111F1B605D019, 0x923F82A4AF194F9B, 0xAB1C5ED5DA6D8118,
    0xD807AA98A3030242, 0x12835B0145706FBE, 0x243185BE4EE4B28C, 0x550C7DC3D5FFB4E2,
    0x72BE5D74F27B896F, 0x80DEB1FE3B1696B1, 0x9BDC06A725C71235, 0xC19BF174CF692694,
    0xE49B69C19EF14AD2, 0xEFBE4786384F25E3, 0x0FC19DC68B8CD5B5, 0x240CA1CC77AC9C65,
    0x2DE92C6F592B0275, 0x4A7484AA6EA6E483, 0x5CB0A9DCBD41FBD4, 0x76F988DA831153B5,
    0x983E5152EE66DFAB, 0xA831C66D2DB43210, 0xB00327C898FB213F, 0xBF597FC7BEEF0EE4,
    0xC6E00BF33DA88FC2, 0xD5A79147930AA725, 0x06CA6351E003826F, 0x142929670A0E6E70,
    0x27B70A8546D22FFC, 0x2E1B21385C26C926, 0x4D2C6DFC5AC42AED, 0x53380D139D95B3DF,
    0x650A73548BAF63DE, 0x766A0ABB3C77B2A8, 0x81C2C92E47EDAEE6, 0x92722C851482353B,
    0xA2BFE8A14CF10364, 0xA81A664BBC423001, 0xC24B8B70D0F89791, 0xC76C51A30654BE30,
    0xD192E819D6EF5218, 0xD69906245565A910, 0xF40E35855771202A, 0x106AA07032BBD1B8,
    0x19A4C116B8D2D0C8, 0x1E376C085141AB53, 0x2748774CDF8EEB99, 0x34B0BCB5E19B48A8,
    0x391C0CB3C5C95A63, 0x4ED8AA4AE3418ACB, 0x5B9CCA4F7763E373, 0x682E6FF3D6B2B8A3,
    0x748F82EE5DEFB2FC, 0x78A5636F43172F60, 0x84C87814A1F0AB72, 0x8CC702081A6439EC,
    0x90BEFFFA23631E28, 0xA4506CEBDE82BDE9, 0xBEF9A3F7B2C67915, 0xC67178F2E372532B,
    0xCA273ECEEA26619C, 0xD186B8C721C0C207, 0xEADA7DD6CDE0EB1E, 0xF57D4F7FEE6ED178,
    0x06F067AA72176FBA, 0x0A637DC5A2C898A6, 0x113F9804BEF90DAE, 0x1B710B35131C471B,
    0x28DB77F523047D84, 0x32CAAB7B40C72493, 0x3C9EBE0A15C9BEBC, 0x431D67C49C100D4C,
    0x4CC5D4BECB3E42B6, 0x597F299CFC657E2A, 0x5FCB6FAB3AD6FAEC, 0x6C44198C4A475817,
};

/*
 * The two functions differ in their word type and these distances: the rotations of the two big
 * sigmas, and the rotations and the shift of the two small ones.
 */
#define ROTATE(x, distance) ((x) >> (distance) | (x) << (8 * sizeof(x) - (distance)))
#define BIG_SIGMA(x, i, j, k) (ROTATE(x, i) ^ ROTATE(x, j) ^ ROTATE(x, k))
#define SMALL_SIGMA(x, i, j, k) (ROTATE(x, i) ^ ROTATE(x, j) ^ (x) >> (k))

#define BIG0_32(x) BIG_SIGMA(x, 2, 13, 22)
#define BIG1_32(x) BIG_SIGMA(x, 6, 11, 25)
#define SMALL0_32(x) SMALL_SIGMA(x, 7, 18, 3)
#define SMALL1_32(x) SMALL_SIGMA(x, 17, 19, 10)
#define BIG0_64(x) BIG_SIGMA(x, 28, 34, 39)
#define BIG1_64(x) BIG_SIGMA(x, 14, 18, 41)
#define SMALL0_64(x) SMALL_SIGMA(x, 1, 8, 7)
#define SMALL1_64(x) SMALL_SIGMA(x, 19, 61, 6)

/* Round t + i. The working variables change names instead of places, and w holds the last 16 words.
 */
#define ROUND(bits, i, a, b, c, d, e, f, g, h)                                                     \
    if (t > 0) {                                                                                   \
        w[i] += SMALL0_##bits(w[((i) + 1) % 16]) + w[((i) + 9) % 16] +                             \
                SMALL1_##bits(w[((i) + 14) % 16]);                                                 \
    }                                                                                              \
    v[h] += BIG1_##bits(v[e]) + (v[g] ^ (v[e] & (v[f] ^ v[g]))) + w[i] +                           \
            (uint##bits##_t)(CONSTANTS[t + (i)] >> (64 - bits));                                   \
    v[d] += v[h];                                                                                  \
    v[h] += BIG0_##bits(v[a]) + (v[b] ^ ((v[a] ^ v[b]) & (v[b] ^ v[c])))

#define EIGHT_ROUNDS(bits, i)                                                                      \
    ROUND(bits, (i) + 0, 0, 1, 2, 3, 4, 5, 6, 7);                                                  \
    ROUND(bits, (i) + 1, 7, 0, 1, 2, 3, 4, 5, 6);                                                  \
    ROUND(bits, (i) + 2, 6, 7, 0, 1, 2, 3, 4, 5);                                                  \
    ROUND(bits, (i) + 3, 5, 6, 7, 0, 1, 2, 3, 4);                                                  \
    ROUND(bits, (i) + 4, 4, 5, 6, 7, 0, 1, 2, 3);                                                  \
    ROUND(bits, (i) + 5, 3, 4, 5, 6, 7, 0, 1, 2);                                                  \
    ROUND(bits, (i) + 6, 2, 3, 4, 5, 6, 7, 0, 1);                                                  \
    ROUND(bits, (i) + 7, 1, 2, 3, 4, 5, 6, 7, 0)

static void read_block(uint32_t w[16], const uint8_t *block) {
    for (size_t i = 0; i < 16; i++) {
        w[i] = pqm4_load32_big(block + 4 * i);
    }
}

/* Returns the number of rounds. */
static uint32_t take_words(uint32_t state[8], uint32_t w[16]) {
    uint32_t v[8], t;
    memcpy(v, state, sizeof v);
    for (t = 0; t < 64; t = pqm4_opaque(t + 16)) {
        EIGHT_ROUNDS(32, 0);
        EIGHT_ROUNDS(32, 8);
    }
    for (size_t i = 0; i < 8; i++) {
        state[i] += v[i];
    }
    return pqm4_opaque(t);
}

void pqm4_sha256_compress(uint32_t state[8], const uint8_t *blocks, size_t count) {
    for (; count > 0; count--, blocks += PQM4_SHA256_BLOCK_BYTES) {
        uint32_t w[16];
        read_block(w, blocks);
        take_words(state, w);
    }
}

void pqm4_sha256_compress_checked(uint32_t state[9], const uint8_t *blocks, size_t count,
                                  const uint8_t *again) {
    for (; count > 0; count--, blocks += PQM4_SHA256_BLOCK_BYTES) {
        uint32_t w[16], doubt = 0;
        read_block(w, blocks);
        pqm4_retype(w);
        for (size_t i = 0; i < 16; i++, again += 4) {
            doubt |= w[i] ^ pqm4_load32_big(again);
        }
        doubt |= take_words(state, w) ^ 64;
        state[8] += 1 + pqm4_nonzero_mask(doubt);
    }
}

static uint64_t join(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

void pqm4_sha512_compress(uint32_t state[16], const uint8_t *blocks, size_t count) {
    for (; count > 0; count--, blocks += PQM4_SHA512_BLOCK_BYTES) {
        uint64_t v[8], w[16];
        for (size_t i = 0; i < 8; i++) {
            v[i] = join(state[2 * i], state[2 * i + 1]);
        }
        for (size_t i = 0; i < 16; i++) {
            w[i] = join(pqm4_load32_big(blocks + 8 * i), pqm4_load32_big(blocks + 8 * i + 4));
        }
        for (size_t t = 0; t < 80; t += 16) {
            EIGHT_ROUNDS(64, 0);
            EIGHT_ROUNDS(64, 8);
        }
        for (size_t i = 0; i < 8; i++) {
            uint64_t sum = join(state[2 * i], state[2 * i + 1]) + v[i];
            state[2 * i] = (uint32_t)(sum >> 32);
            state[2 * i + 1] = (uint32_t)sum;
        }
    }
}
