#include "common/base/base.h"
#include "common/symmetric/keccak/keccak.h"
#include "families/mlkem/kernels.h"

#include <string.h>

/* Three lanes hold a whole number of 12-bit and of 6-bit fields. */
enum { GROUP_LANES = 3, GROUP_BYTES = 8 * GROUP_LANES };

size_t pqm4_mlkem_uniform(int16_t *out, const uint64_t lanes[21], size_t wanted) {
    size_t count = 0;
    for (size_t lane = 0; lane < 21 && count < wanted; lane += GROUP_LANES) {
        uint8_t bytes[GROUP_BYTES];
        int16_t candidates[MLKEM_GROUP_CANDIDATES];
        pqm4_keccak_get_lanes(bytes, lanes + lane, GROUP_LANES);
        pqm4_mlkem_decode(candidates, bytes, MLKEM_GROUP_CANDIDATES);
        for (size_t i = 0; i < MLKEM_GROUP_CANDIDATES; i++) {
            out[count] = candidates[i];
            count += candidates[i] < MLKEM_Q;
        }
    }
    return count;
}

/* Two coefficients plus 2, one in each nibble: the bits that count downwards are inverted. */
static unsigned binomial2(unsigned byte) {
    byte ^= 0xCC;
    byte = (byte & 0x55) + (byte >> 1 & 0x55);
    return (byte & 0x33) + (byte >> 2 & 0x33);
}

void pqm4_mlkem_add_noise2(mlkem_poly *p, const uint64_t lanes[16]) {
    for (int16_t *c = p->c; c < p->c + MLKEM_N; lanes++) {
        uint8_t bytes[8];
        pqm4_keccak_get_lanes(bytes, lanes, 1);
        for (size_t i = 0; i < sizeof bytes; i++, c += 2) {
            int pair = (int)binomial2(bytes[i]);
            c[0] = (int16_t)(c[0] + (pair & 15) - 2);
            c[1] = (int16_t)(c[1] + (pair >> 4) - 2);
        }
    }
}

void pqm4_mlkem_noise2(mlkem_poly *p, const uint64_t lanes[16]) {
    for (size_t i = 0; i < MLKEM_N; i++) {
        p->c[i] = 2;
    }
    pqm4_mlkem_add_noise2(p, lanes);
}

/* The output catches up with the input only in the last group, which has been read by then. */
void pqm4_mlkem_noise3(mlkem_poly *p) {
    const uint64_t *lanes = p->lanes + MLKEM_N / 4 - MLKEM_NOISE3_LANES;
    for (int16_t *c = p->c; c < p->c + MLKEM_N; lanes += GROUP_LANES) {
        uint8_t bytes[GROUP_BYTES];
        uint64_t group[GROUP_LANES];
        memcpy(group, lanes, sizeof group); /* Read as lanes, they could move past the stores. */
        pqm4_keccak_get_lanes(bytes, group, GROUP_LANES);
        for (const uint8_t *in = bytes; in < bytes + GROUP_BYTES; in += 3) {
            uint32_t bits = (in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16) ^ 0xE38E38;
            uint32_t ones = (bits & 0x249249) + (bits >> 1 & 0x249249) + (bits >> 2 & 0x249249);
            for (int i = 0; i < 4; i++, ones >>= 6) {
                *c++ = (int16_t)((ones + (ones >> 3)) & 7);
            }
        }
    }
}
