/* The operations of HQC for keys as bytes and for prepared keys alike. */
#ifndef PQM4_HQC_KEM_H
#define PQM4_HQC_KEM_H

#include "common/base/guard.h"
#include "common/symmetric/keccak/sponge.h"
#include "families/hqc/ring.h"

/* A workspace. Decapsulation with a key that is not prepared keeps h after the ring. */
typedef struct {
    pqm4_sponge stream;
    uint16_t list[HQC_LIST];
    uint16_t gaps[HQC_LIST];
    uint32_t ring[];
} hqc_work;

/* What a secret key expands to, beside its public key and y. */
typedef struct {
    uint8_t rho[HQC_SEED_BYTES], sigma[HQC_MOST_MESSAGE_BYTES];
} hqc_seeds;

/* The parts of a prepared key. A public one has neither sigma nor y. */
typedef struct {
    const uint8_t *hash, *h, *s, *sigma;
    const uint16_t *y;
} hqc_key;

/* A call's arguments. Of a key as bytes and a prepared one, it has at most one. */
typedef struct {
    const pqm4_hqc_set *set;
    uint8_t *out[2];
    size_t prepared_len; /* of an output */
    const uint8_t *public_key, *secret_key, *ciphertext;
    const hqc_key *prepared;
    pqm4_random_fn random;
    void *random_context;
    void *workspace;
    size_t workspace_len;
} hqc_call;

typedef struct {
    /*
     * Finds blank keys, and draws its random bytes before it writes to an output or the workspace.
     * Outputs are in the order of the public function's.
     */
    int (*perform)(const hqc_call *call, hqc_work *work);
    const char *roles; /* for pqm4_admit: the workspace, the outputs, the inputs */
} hqc_operation;

extern const hqc_operation pqm4_hqc_generation, pqm4_hqc_encapsulation, pqm4_hqc_decapsulation;

/* Generation from a seed. A failure leaves the outputs as they were, since one may hold it. */
extern const hqc_operation pqm4_hqc_recovery;

/*
 * Admits a call, performs it, wipes, and zeroes the outputs if anything has failed. `status` is the
 * verdict on all but the set, the pointers and the workspace. If the call is refused, the second of
 * its buffers is known to have only `owned` bytes.
 */
int pqm4_hqc_run(const hqc_operation *operation, const hqc_call *call, int status,
                 pqm4_buffer *buffers, size_t owned);

/* Both kinds of encapsulation and of decapsulation. `status` is the verdict on the key. */
int pqm4_hqc_run_encaps(const hqc_call *call, const void *key, size_t key_len, int status);
int pqm4_hqc_run_decaps(const hqc_call *call, size_t ciphertext_len, const void *key,
                        size_t key_len, int status);

/* Whether a public key of the right length is neither blank nor has a spare bit set. */
int pqm4_hqc_is_public_key(const uint8_t *public_key, const pqm4_hqc_set *set);

/* The seeds of a secret key, and y as work->gaps. The stream then stands before x. */
void pqm4_hqc_expand_secret(hqc_seeds *seeds, const uint8_t *secret_key, hqc_work *work,
                            const pqm4_hqc_set *set);

/* Goes on from there: writes h, which may be the ring, and returns s, which lies in the ring. */
const uint8_t *pqm4_hqc_expand_public(uint8_t *h, const uint8_t *rho, hqc_work *work,
                                      const pqm4_hqc_set *set);

/* h, with its spare bits as they come. */
void pqm4_hqc_expand_h(uint8_t *h, const uint8_t *rho, const pqm4_hqc_set *set);

/* H(rho || s). */
void pqm4_hqc_hash_key(uint8_t hash[HQC_HASH_BYTES], const uint8_t *rho, const uint8_t *s,
                       const pqm4_hqc_set *set);

#endif
