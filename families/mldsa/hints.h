/*
 * The hints in a signature (FIPS 204, algorithms 20 and 21): omega positions, and then for each row
 * the number of positions so far. Nothing here is constant-time.
 */
#ifndef PQM4_MLDSA_HINTS_H
#define PQM4_MLDSA_HINTS_H

#include "families/mldsa/kernels.h"

enum { MLDSA_HINT_ROW_BYTES = MLDSA_N / 8 };

/* HintBitPack, from one bit for each coefficient. Returns 0 if more than omega are set. */
static inline int mldsa_encode_hints(uint8_t *out, const uint8_t *marks, size_t rows,
                                     size_t omega) {
    size_t count = 0;
    pqm4_wipe(out, omega);
    for (size_t row = 0; row < rows; row++) {
        for (size_t byte = 0; byte < MLDSA_HINT_ROW_BYTES; byte++) {
            for (unsigned bits = *marks++, at = 8 * (unsigned)byte; bits; bits >>= 1, at++) {
                if (bits & 1) {
                    if (count == omega) {
                        return 0;
                    }
                    out[count++] = (uint8_t)at;
                }
            }
        }
        out[omega + row] = (uint8_t)count;
    }
    return 1;
}

/* HintBitUnpack's checks: counts and each row's positions rise, and unused positions are zero. */
static inline int mldsa_hints_are_canonical(const uint8_t *hints, size_t rows, size_t omega) {
    size_t i = 0;
    for (const uint8_t *end = hints + omega; rows-- > 0; end++) {
        for (int before = -1; i < *end; before = hints[i++]) {
            if (i == omega || hints[i] <= before) {
                return 0;
            }
        }
        if (i != *end) {
            return 0;
        }
    }
    while (i < omega && hints[i] == 0) {
        i++;
    }
    return i == omega;
}

#endif
