/*
 * HQC: key encapsulation, based on codes. <pqm4/common.h> has the conventions.
 *
 *     static uint8_t workspace[PQM4_HQC1_DECAPS_WORKSPACE_BYTES];
 *     uint8_t public_key[PQM4_HQC1_PUBLIC_KEY_BYTES];
 *     uint8_t secret_key[PQM4_HQC1_SECRET_KEY_BYTES];
 *     int status = pqm4_hqc_keypair(public_key, secret_key, PQM4_HQC1, my_rng, NULL,
 *                                   workspace, sizeof workspace);
 *
 * Provisional. NIST has chosen HQC, but FIPS 207 is not out, and may change every byte. This is the
 * designers' version 5.1. The version of August 2025, which most libraries have, does not
 * interoperate with it. Its sets have the same names, and its public keys and ciphertexts the same
 * lengths, so nothing is refused: the two ends just get different secrets.
 *
 * Outputs have the sizes that the macros give. Every function returns PQM4_ERR_ARGUMENT for a null
 * pointer. A key counts as blank if 16 bytes at either end are, or any 143 in a row. A secret key
 * is a seed, and does not say which set it is for.
 *
 * A workspace may have any alignment. pqm4_hqc_decaps needs PQM4_HQC<set>_DECAPS_WORKSPACE_BYTES,
 * and every other call the smaller PQM4_HQC<set>_WORKSPACE_BYTES; too little gives
 * PQM4_ERR_WORKSPACE. With the Cortex-M4 code and optimisation on, a call takes at most
 * PQM4_HQC_STACK_BYTES of stack besides; that leaves 512 bytes for the random callback. No secret
 * is left in either.
 *
 * Time and addresses do not depend on secrets, except that they show which random candidates the
 * expansion of a secret key drops; that says nothing of those it keeps. Power and electromagnetic
 * analysis are not resisted: expect a single trace of a decapsulation to give the key away.
 */
#ifndef PQM4_HQC_H
#define PQM4_HQC_H

#include <pqm4/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pqm4_hqc_set pqm4_hqc_set;
extern const pqm4_hqc_set pqm4_hqc1, pqm4_hqc3, pqm4_hqc5;

/* NIST security categories 1, 3 and 5. */
#define PQM4_HQC1 (&pqm4_hqc1)
#define PQM4_HQC3 (&pqm4_hqc3)
#define PQM4_HQC5 (&pqm4_hqc5)

#define PQM4_HQC_SHARED_SECRET_BYTES 32
#define PQM4_HQC_KEYPAIR_SEED_BYTES 32
#define PQM4_HQC_STACK_BYTES (2112 + PQM4_STACK_MARGIN)

#define PQM4_HQC1_PUBLIC_KEY_BYTES 2241
#define PQM4_HQC1_SECRET_KEY_BYTES 32
#define PQM4_HQC1_CIPHERTEXT_BYTES 4433
#define PQM4_HQC1_ENCAPS_SEED_BYTES 32
#define PQM4_HQC1_WORKSPACE_BYTES 5912
#define PQM4_HQC1_DECAPS_WORKSPACE_BYTES 8128
#define PQM4_HQC1_PREPARED_PUBLIC_KEY_BYTES 4472
#define PQM4_HQC1_PREPARED_SECRET_KEY_BYTES 4920

#define PQM4_HQC3_PUBLIC_KEY_BYTES 4514
#define PQM4_HQC3_SECRET_KEY_BYTES 32
#define PQM4_HQC3_CIPHERTEXT_BYTES 8978
#define PQM4_HQC3_ENCAPS_SEED_BYTES 40
#define PQM4_HQC3_WORKSPACE_BYTES 10456
#define PQM4_HQC3_DECAPS_WORKSPACE_BYTES 14944
#define PQM4_HQC3_PREPARED_PUBLIC_KEY_BYTES 9016
#define PQM4_HQC3_PREPARED_SECRET_KEY_BYTES 9464

#define PQM4_HQC5_PUBLIC_KEY_BYTES 7237
#define PQM4_HQC5_SECRET_KEY_BYTES 32
#define PQM4_HQC5_CIPHERTEXT_BYTES 14421
#define PQM4_HQC5_ENCAPS_SEED_BYTES 48
#define PQM4_HQC5_WORKSPACE_BYTES 15896
#define PQM4_HQC5_DECAPS_WORKSPACE_BYTES 23104
#define PQM4_HQC5_PREPARED_PUBLIC_KEY_BYTES 14464
#define PQM4_HQC5_PREPARED_SECRET_KEY_BYTES 14912

/* The same sizes, for code that chooses the set at run time. 0 if the set is null. */
size_t pqm4_hqc_public_key_bytes(const pqm4_hqc_set *set);
size_t pqm4_hqc_secret_key_bytes(const pqm4_hqc_set *set);
size_t pqm4_hqc_ciphertext_bytes(const pqm4_hqc_set *set);

/* Makes a key pair from one draw of 32 bytes. Errors: PQM4_ERR_RNG, also if those are blank. */
PQM4_MUST_CHECK int pqm4_hqc_keypair(uint8_t *public_key, uint8_t *secret_key,
                                     const pqm4_hqc_set *set, pqm4_random_fn random,
                                     void *random_context, void *workspace, size_t workspace_len);

/*
 * The key pair of a seed. The secret key is the seed itself, so this also recovers a public key,
 * and unlike other schemes' seeds this one may not be blank. Errors: PQM4_ERR_MALFORMED if it is,
 * or if seed_len is not PQM4_HQC_KEYPAIR_SEED_BYTES. No error zeroes an output that holds the seed.
 */
PQM4_MUST_CHECK int pqm4_hqc_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key,
                                               const pqm4_hqc_set *set, const uint8_t *seed,
                                               size_t seed_len, void *workspace,
                                               size_t workspace_len);

/*
 * Makes a shared secret, and the ciphertext that carries it, from two draws: a message of 16, 24 or
 * 32 bytes, and a salt of 16.
 * Errors: PQM4_ERR_MALFORMED if pqm4_hqc_check_public_key refuses the key; PQM4_ERR_RNG.
 */
PQM4_MUST_CHECK int pqm4_hqc_encaps(uint8_t *ciphertext, uint8_t *shared_secret,
                                    const pqm4_hqc_set *set, const uint8_t *public_key,
                                    size_t public_key_len, pqm4_random_fn random,
                                    void *random_context, void *workspace, size_t workspace_len);

/*
 * The same from the seed message || salt, for known-answer tests and for protocols that derive it
 * themselves. It must be secret and never used twice.
 * Errors: PQM4_ERR_MALFORMED, also if seed_len is not PQM4_HQC<set>_ENCAPS_SEED_BYTES.
 */
PQM4_MUST_CHECK int pqm4_hqc_encaps_from_seed(uint8_t *ciphertext, uint8_t *shared_secret,
                                              const pqm4_hqc_set *set, const uint8_t *public_key,
                                              size_t public_key_len, const uint8_t *seed,
                                              size_t seed_len, void *workspace,
                                              size_t workspace_len);

/*
 * Recovers the shared secret. A forged ciphertext is no error: it gives an unrelated secret, and
 * the protocol fails later. So does a damaged secret key, which is just another key.
 * Errors: PQM4_ERR_MALFORMED for a wrong length or a blank key.
 */
PQM4_MUST_CHECK int pqm4_hqc_decaps(uint8_t *shared_secret, const pqm4_hqc_set *set,
                                    const uint8_t *ciphertext, size_t ciphertext_len,
                                    const uint8_t *secret_key, size_t secret_key_len,
                                    void *workspace, size_t workspace_len);

/* PQM4_ERR_MALFORMED for a wrong length, a blank key, or a set bit among the last byte's spare
 * ones. */
PQM4_MUST_CHECK int pqm4_hqc_check_public_key(const pqm4_hqc_set *set, const uint8_t *public_key,
                                              size_t public_key_len);

/*
 * PQM4_ERR_MALFORMED for a wrong length, a blank key, or keys that are not a pair. This finds
 * damage anywhere in either, and takes as long as making them.
 */
PQM4_MUST_CHECK int pqm4_hqc_check_key_pair(const pqm4_hqc_set *set, const uint8_t *public_key,
                                            size_t public_key_len, const uint8_t *secret_key,
                                            size_t secret_key_len, void *workspace,
                                            size_t workspace_len);

/*
 * Prepared keys, for a key that is used many times: it is expanded and hashed once. The results are
 * those of the calls above. Decapsulation gains most, since it is spared a whole key generation.
 *
 * A prepared key lives in the caller's buffer, at any alignment. It is no storage format: use it
 * where it was made, with the same build of the library. Wipe a prepared secret key after use.
 * Each use checks a seal over one word in every 256 bytes, which tells a key that was wiped,
 * overwritten or copied in part, but not single flipped bits.
 *
 * Errors: PQM4_ERR_MALFORMED, as above; PQM4_ERR_WORKSPACE if prepared_len is less than the macro.
 */
PQM4_MUST_CHECK int pqm4_hqc_prepare_public_key(void *prepared, size_t prepared_len,
                                                const pqm4_hqc_set *set, const uint8_t *public_key,
                                                size_t public_key_len);
PQM4_MUST_CHECK int pqm4_hqc_prepare_secret_key(void *prepared, size_t prepared_len,
                                                const pqm4_hqc_set *set, const uint8_t *secret_key,
                                                size_t secret_key_len, void *workspace,
                                                size_t workspace_len);

/*
 * Errors: PQM4_ERR_ARGUMENT if the buffer holds no whole prepared key of this set (encapsulation
 * takes either kind); PQM4_ERR_RNG; PQM4_ERR_MALFORMED for a ciphertext of the wrong length.
 */
PQM4_MUST_CHECK int pqm4_hqc_encaps_prepared(uint8_t *ciphertext, uint8_t *shared_secret,
                                             const pqm4_hqc_set *set, const void *prepared,
                                             size_t prepared_len, pqm4_random_fn random,
                                             void *random_context, void *workspace,
                                             size_t workspace_len);
PQM4_MUST_CHECK int pqm4_hqc_decaps_prepared(uint8_t *shared_secret, const pqm4_hqc_set *set,
                                             const uint8_t *ciphertext, size_t ciphertext_len,
                                             const void *prepared, size_t prepared_len,
                                             void *workspace, size_t workspace_len);

/*
 * The self-tests of <pqm4/common.h>. The known answers cover key generation, encapsulation,
 * decapsulation and implicit rejection. The pairwise test encapsulates and decapsulates.
 */
#define PQM4_HQC1_SELF_TEST_WORKSPACE_BYTES 14930
#define PQM4_HQC3_SELF_TEST_WORKSPACE_BYTES 28564
#define PQM4_HQC5_SELF_TEST_WORKSPACE_BYTES 44890
#define PQM4_HQC1_PAIRWISE_WORKSPACE_BYTES 12625
#define PQM4_HQC3_PAIRWISE_WORKSPACE_BYTES 23986
#define PQM4_HQC5_PAIRWISE_WORKSPACE_BYTES 37589

PQM4_MUST_CHECK int pqm4_hqc_self_test(const pqm4_hqc_set *set, void *workspace,
                                       size_t workspace_len);

PQM4_MUST_CHECK int pqm4_hqc_pairwise_test(const pqm4_hqc_set *set, const uint8_t *public_key,
                                           size_t public_key_len, const uint8_t *secret_key,
                                           size_t secret_key_len, pqm4_random_fn random,
                                           void *random_context, void *workspace,
                                           size_t workspace_len);

#ifdef __cplusplus
}
#endif

#endif
