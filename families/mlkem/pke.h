/* K-PKE (FIPS 203, section 5), streamed: neither the matrix nor a whole ciphertext is ever held. */
#ifndef PQM4_MLKEM_PKE_H
#define PQM4_MLKEM_PKE_H

#include "common/base/guard.h"
#include "common/symmetric/keccak/sponge.h"
#include "families/mlkem/kernels.h"

#include <pqm4/mlkem.h>

enum { MLKEM_SEED_BYTES = 32, MLKEM_SEED_LANES = MLKEM_SEED_BYTES / 8 };

struct pqm4_mlkem_set {
    uint8_t rank, eta1, u_bits, v_bits; /* the standard's k, eta_1, d_u and d_v */
    uint16_t public_key_bytes, secret_key_bytes, ciphertext_bytes;
};

/* All the memory of one operation. pqm4_retype stands between the uses of its union. */
typedef struct {
    const pqm4_mlkem_set *set;
    /* Null, or decoded keys to use instead: the rows of the transposed matrix, t, and then s. */
    const mlkem_poly *prepared;
    uint64_t state[PQM4_KECCAK_LANES];
    uint64_t noise_seed[MLKEM_SEED_LANES]; /* sigma or r, as native lanes */
    int16_t waiting[MLKEM_STEP];           /* sampled coefficients, short of a whole step */
    union {
        mlkem_poly sum;
        uint8_t message[MLKEM_MESSAGE_BYTES]; /* before encryption, and after decryption */
        pqm4_sponge sponge;                   /* for the hashes around them */
    } u;
    mlkem_poly vector[]; /* rank of them */
} mlkem_work;

/* One operation. */
typedef int (*mlkem_step)(mlkem_work *work, const void *argument);

int pqm4_mlkem_run_rank2(const pqm4_mlkem_set *set, mlkem_step step, const void *argument);
int pqm4_mlkem_run_rank3(const pqm4_mlkem_set *set, mlkem_step step, const void *argument);
int pqm4_mlkem_run_rank4(const pqm4_mlkem_set *set, mlkem_step step, const void *argument);

#define MLKEM_DEPTH(rank)                                                                          \
    PQM4_DEPTH(mlkem_after_pqm4_mlkem_run_rank##rank,                                              \
               sizeof(mlkem_work) + (rank) * sizeof(mlkem_poly))

/* Calls step(work, argument) with work on the stack, wipes that stack, and returns the result. */
static inline int mlkem_run(const pqm4_mlkem_set *set, mlkem_step step, const void *argument) {
    int status = set->rank == 2   ? pqm4_mlkem_run_rank2(set, step, argument)
                 : set->rank == 3 ? pqm4_mlkem_run_rank3(set, step, argument)
                                  : pqm4_mlkem_run_rank4(set, step, argument);
    pqm4_wipe_stack(set->rank == 2   ? MLKEM_DEPTH(2)
                    : set->rank == 3 ? MLKEM_DEPTH(3)
                                     : MLKEM_DEPTH(4));
    return status;
}

/* From the noise seed: s, encoded, and in the vector. */
void pqm4_mlkem_pke_secret_key(uint8_t *secret_key, mlkem_work *work);

/* From those, and rho already at its end: the rest of the public key. */
void pqm4_mlkem_pke_public_key(uint8_t *public_key, mlkem_work *work);

/* Both, and quicker for using the secret key up to the place of its hash as scratch. */
void pqm4_mlkem_pke_both_keys(uint8_t *public_key, uint8_t *secret_key, mlkem_work *work);

static PQM4_INLINE void mlkem_pke_keypair(uint8_t *public_key, uint8_t *secret_key,
                                          mlkem_work *work) {
    if (PQM4_SMALL) {
        pqm4_mlkem_pke_secret_key(secret_key, work);
        pqm4_mlkem_pke_public_key(public_key, work);
    } else {
        pqm4_mlkem_pke_both_keys(public_key, secret_key, work);
    }
}

/*
 * Encrypts the message with the noise seed. Writes the ciphertext to out and returns 0, or, if out
 * is null, returns its pqm4_difference from `expected`.
 */
uint32_t pqm4_mlkem_pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t *public_key,
                                mlkem_work *work);

/* Sets the message. */
void pqm4_mlkem_pke_decrypt(const uint8_t *ciphertext, const uint8_t *secret_key, mlkem_work *work);

/* Zero if s and t - A s are both as small as noise, and else some other value. */
uint32_t pqm4_mlkem_pke_mismatch(const uint8_t *public_key, const uint8_t *secret_key,
                                 mlkem_work *work);

/* SampleNTT(rho, the two bytes of index). It may write MLKEM_GROUP_CANDIDATES past the entry. */
void pqm4_mlkem_sample_entry(int16_t *entry, uint64_t *state, const uint8_t *rho, unsigned index);

/* Sets out to the rank * (rank + 1) polynomials that stand for a public key when prepared. */
void pqm4_mlkem_pke_expand(mlkem_poly *out, const uint8_t *public_key, mlkem_work *work);

#endif
