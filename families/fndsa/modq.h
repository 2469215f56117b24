/* Arithmetic modulo q, by Plantard's method. */
#ifndef PQM4_FNDSA_MODQ_H
#define PQM4_FNDSA_MODQ_H

#include "common/base/base.h"
#include "families/fndsa/fndsa_contracts.h"

/* The centred r for which r / q is this fraction of 2^32 modulo 1, to within 2^16. */
static inline int32_t fndsa_residue(uint32_t fraction) {
    return (((int32_t)fraction >> 16) * FNDSA_Q + 0x8000) >> 16;
}

/* -a b / 2^32, centred, for any two 16-bit numbers. */
static inline int32_t fndsa_times(int32_t a, int32_t b) {
    return fndsa_residue((uint32_t)(a * b) * FNDSA_Q_INVERSE);
}

static inline int32_t fndsa_centred(int16_t a) {
    return fndsa_residue((uint32_t)a * FNDSA_ONE);
}

/* The whole transform, and its inverse times n. */
static inline void fndsa_to_values(int16_t *p, unsigned logn) {
    pqm4_fndsa_ntt(p, logn);
    pqm4_fndsa_last_layer(p, logn);
}

static inline void fndsa_from_values(int16_t *p, unsigned logn) {
    pqm4_fndsa_undo_last_layer(p, logn);
    pqm4_fndsa_inverse_ntt(p, logn);
}

/* The fraction that undoes the factors of one product and one inverse transform. */
static inline uint32_t fndsa_unscale(unsigned layers) {
    return layers == 8 ? FNDSA_UNSCALE_256 : layers == 9 ? FNDSA_UNSCALE_512 : FNDSA_UNSCALE_1024;
}

static inline uint32_t fndsa_over_n(unsigned logn) {
    return logn == 9 ? FNDSA_OVER_512 : FNDSA_OVER_1024;
}

#endif
