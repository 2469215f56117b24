/*
 * ML-KEM (FIPS 203): key encapsulation. <pqm4/common.h> has the conventions.
 *
 *     uint8_t public_key[PQM4_MLKEM768_PUBLIC_KEY_BYTES];
 *     uint8_t secret_key[PQM4_MLKEM768_SECRET_KEY_BYTES];
 *     int status = pqm4_mlkem_keypair(public_key, secret_key, PQM4_MLKEM768, my_rng, NULL);
 *
 * The public key is the standard's encapsulation key, and the secret key its expanded
 * decapsulation key. Outputs have the sizes that the macros give. Every function returns
 * PQM4_ERR_ARGUMENT for a null pointer.
 *
 * A key counts as blank if 16 bytes at either end are, or any 143 in a row. Two kinds are valid by
 * the published vectors, and pass: a secret key whose z alone is blank, and a public key that has a
 * seed and a vector of nothing but zeros.
 *
 * With the Cortex-M4 code and optimisation on, each call takes at most
 * PQM4_MLKEM<set>_STACK_BYTES of stack, and wipes it; that leaves 384 bytes for the random
 * callback. Time and addresses do not depend on secrets.
 */
#ifndef PQM4_MLKEM_H
#define PQM4_MLKEM_H

#include <pqm4/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pqm4_mlkem_set pqm4_mlkem_set;
extern const pqm4_mlkem_set pqm4_mlkem512, pqm4_mlkem768, pqm4_mlkem1024;

/* NIST security categories 1, 3 and 5. NIST recommends ML-KEM-768 as the default. */
#define PQM4_MLKEM512 (&pqm4_mlkem512)
#define PQM4_MLKEM768 (&pqm4_mlkem768)
#define PQM4_MLKEM1024 (&pqm4_mlkem1024)

#define PQM4_MLKEM_SHARED_SECRET_BYTES 32
#define PQM4_MLKEM_KEYPAIR_SEED_BYTES 64
#define PQM4_MLKEM_ENCAPS_SEED_BYTES 32

#define PQM4_MLKEM512_PUBLIC_KEY_BYTES 800
#define PQM4_MLKEM512_SECRET_KEY_BYTES 1632
#define PQM4_MLKEM512_CIPHERTEXT_BYTES 768
#define PQM4_MLKEM512_SEED_WORKSPACE_BYTES 800
#define PQM4_MLKEM512_STACK_BYTES (2688 + PQM4_STACK_MARGIN)

#define PQM4_MLKEM768_PUBLIC_KEY_BYTES 1184
#define PQM4_MLKEM768_SECRET_KEY_BYTES 2400
#define PQM4_MLKEM768_CIPHERTEXT_BYTES 1088
#define PQM4_MLKEM768_SEED_WORKSPACE_BYTES 1184
#define PQM4_MLKEM768_STACK_BYTES (3200 + PQM4_STACK_MARGIN)

#define PQM4_MLKEM1024_PUBLIC_KEY_BYTES 1568
#define PQM4_MLKEM1024_SECRET_KEY_BYTES 3168
#define PQM4_MLKEM1024_CIPHERTEXT_BYTES 1568
#define PQM4_MLKEM1024_SEED_WORKSPACE_BYTES 1568
#define PQM4_MLKEM1024_STACK_BYTES (3712 + PQM4_STACK_MARGIN)

/* The same sizes, for code that chooses the set at run time. 0 if the set is null. */
size_t pqm4_mlkem_public_key_bytes(const pqm4_mlkem_set *set);
size_t pqm4_mlkem_secret_key_bytes(const pqm4_mlkem_set *set);
size_t pqm4_mlkem_ciphertext_bytes(const pqm4_mlkem_set *set);

/* Makes a key pair from one draw of 64 bytes. Errors: PQM4_ERR_RNG. */
PQM4_MUST_CHECK int pqm4_mlkem_keypair(uint8_t *public_key, uint8_t *secret_key,
                                       const pqm4_mlkem_set *set, pqm4_random_fn random,
                                       void *random_context);

/*
 * ML-KEM.KeyGen_internal: the key pair of the seed d || z. A device need keep only the seed, and no
 * secret key. Errors: PQM4_ERR_MALFORMED if seed_len is not PQM4_MLKEM_KEYPAIR_SEED_BYTES.
 */
PQM4_MUST_CHECK int pqm4_mlkem_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key,
                                                 const pqm4_mlkem_set *set, const uint8_t *seed,
                                                 size_t seed_len);

/*
 * Makes a shared secret, and the ciphertext that carries it, from one draw of 32 bytes.
 * Errors: PQM4_ERR_MALFORMED if pqm4_mlkem_check_public_key refuses the key; PQM4_ERR_RNG.
 */
PQM4_MUST_CHECK int pqm4_mlkem_encaps(uint8_t *ciphertext, uint8_t *shared_secret,
                                      const pqm4_mlkem_set *set, const uint8_t *public_key,
                                      size_t public_key_len, pqm4_random_fn random,
                                      void *random_context);

/*
 * ML-KEM.Encaps_internal, with the same check of the key. For known-answer tests and for protocols
 * that derive the seed m themselves; it must be secret and never used twice.
 * Errors: PQM4_ERR_MALFORMED, also if seed_len is not PQM4_MLKEM_ENCAPS_SEED_BYTES.
 */
PQM4_MUST_CHECK int pqm4_mlkem_encaps_from_seed(uint8_t *ciphertext, uint8_t *shared_secret,
                                                const pqm4_mlkem_set *set,
                                                const uint8_t *public_key, size_t public_key_len,
                                                const uint8_t *seed, size_t seed_len);

/*
 * Recovers the shared secret. A forged ciphertext is no error: it gives an unrelated secret, and
 * the protocol fails later. Errors: PQM4_ERR_MALFORMED for a wrong length or a blank key. Other
 * damage takes too long to find in each call: pass a key that comes from storage or from outside
 * through pqm4_mlkem_check_secret_key once.
 */
PQM4_MUST_CHECK int pqm4_mlkem_decaps(uint8_t *shared_secret, const pqm4_mlkem_set *set,
                                      const uint8_t *ciphertext, size_t ciphertext_len,
                                      const uint8_t *secret_key, size_t secret_key_len);

/*
 * The same with the seed of pqm4_mlkem_keypair_from_seed as the secret key, so that no expanded key
 * is stored or made. It takes twice as long, and a workspace of _SEED_WORKSPACE_BYTES.
 * Errors: PQM4_ERR_MALFORMED for a wrong length, or if any quarter of the seed is blank;
 * PQM4_ERR_WORKSPACE.
 */
PQM4_MUST_CHECK int pqm4_mlkem_decaps_from_seed(uint8_t *shared_secret, const pqm4_mlkem_set *set,
                                                const uint8_t *ciphertext, size_t ciphertext_len,
                                                const uint8_t *seed, size_t seed_len,
                                                void *workspace, size_t workspace_len);

/* FIPS 203, 7.2. PQM4_ERR_MALFORMED for a wrong length, a blank key or a coefficient of q or more.
 */
PQM4_MUST_CHECK int pqm4_mlkem_check_public_key(const pqm4_mlkem_set *set,
                                                const uint8_t *public_key, size_t public_key_len);

/*
 * FIPS 203, 7.3, and more. PQM4_ERR_MALFORMED for a wrong length, a blank key, a wrong hash of the
 * public part, or a secret vector that is not that part's. This finds damage anywhere but in z, the
 * last 32 bytes, which nothing else depends on. It takes about as long as making a key pair.
 */
PQM4_MUST_CHECK int pqm4_mlkem_check_secret_key(const pqm4_mlkem_set *set,
                                                const uint8_t *secret_key, size_t secret_key_len);

/* The public key of a secret key. Its time and errors are pqm4_mlkem_check_secret_key's. */
PQM4_MUST_CHECK int pqm4_mlkem_public_key_from_secret(uint8_t *public_key,
                                                      const pqm4_mlkem_set *set,
                                                      const uint8_t *secret_key,
                                                      size_t secret_key_len);

/* The raw key in a key file of RFC 9935: see <pqm4/common.h>. */
PQM4_MUST_CHECK int pqm4_mlkem_public_key_in_spki(const uint8_t **public_key,
                                                  const pqm4_mlkem_set *set, const uint8_t *spki,
                                                  size_t spki_len);

/*
 * Prepared keys, for a key that is used many times: the matrix is sampled and the key is hashed
 * once. The results are those of the calls above, in a quarter to two thirds of the time.
 *
 * A prepared key lives in the caller's buffer, at any alignment. It is no storage format: use it
 * where it was made, with the same build of the library. Wipe a prepared secret key after use.
 * Each use checks a seal over one word in every 256 bytes, which tells a key that was wiped,
 * overwritten or copied in part, but not single flipped bits.
 */
#define PQM4_MLKEM_PREPARED_BYTES_(polynomials) (80 + 512 * (polynomials))
#define PQM4_MLKEM512_PREPARED_PUBLIC_KEY_BYTES PQM4_MLKEM_PREPARED_BYTES_(6)
#define PQM4_MLKEM512_PREPARED_SECRET_KEY_BYTES PQM4_MLKEM_PREPARED_BYTES_(8)
#define PQM4_MLKEM768_PREPARED_PUBLIC_KEY_BYTES PQM4_MLKEM_PREPARED_BYTES_(12)
#define PQM4_MLKEM768_PREPARED_SECRET_KEY_BYTES PQM4_MLKEM_PREPARED_BYTES_(15)
#define PQM4_MLKEM1024_PREPARED_PUBLIC_KEY_BYTES PQM4_MLKEM_PREPARED_BYTES_(20)
#define PQM4_MLKEM1024_PREPARED_SECRET_KEY_BYTES PQM4_MLKEM_PREPARED_BYTES_(24)

/* Errors: those of the key's check function; PQM4_ERR_WORKSPACE if prepared_len is too small. */
PQM4_MUST_CHECK int pqm4_mlkem_prepare_public_key(void *prepared, size_t prepared_len,
                                                  const pqm4_mlkem_set *set,
                                                  const uint8_t *public_key, size_t public_key_len);
PQM4_MUST_CHECK int pqm4_mlkem_prepare_secret_key(void *prepared, size_t prepared_len,
                                                  const pqm4_mlkem_set *set,
                                                  const uint8_t *secret_key, size_t secret_key_len);

/*
 * Errors: PQM4_ERR_ARGUMENT if the buffer holds no whole prepared key of this set (encapsulation
 * takes either kind); PQM4_ERR_RNG; PQM4_ERR_MALFORMED for a ciphertext of the wrong length.
 */
PQM4_MUST_CHECK int pqm4_mlkem_encaps_prepared(uint8_t *ciphertext, uint8_t *shared_secret,
                                               const pqm4_mlkem_set *set, const void *prepared,
                                               size_t prepared_len, pqm4_random_fn random,
                                               void *random_context);
PQM4_MUST_CHECK int pqm4_mlkem_decaps_prepared(uint8_t *shared_secret, const pqm4_mlkem_set *set,
                                               const uint8_t *ciphertext, size_t ciphertext_len,
                                               const void *prepared, size_t prepared_len);

/*
 * The self-tests of <pqm4/common.h>. The known answers cover key generation, encapsulation,
 * decapsulation and implicit rejection. The pairwise test is that of FIPS 203, 7.1, with one draw
 * of 32 bytes.
 */
#define PQM4_MLKEM512_SELF_TEST_WORKSPACE_BYTES 3296
#define PQM4_MLKEM768_SELF_TEST_WORKSPACE_BYTES 4768
#define PQM4_MLKEM1024_SELF_TEST_WORKSPACE_BYTES 6400
#define PQM4_MLKEM512_PAIRWISE_WORKSPACE_BYTES 832
#define PQM4_MLKEM768_PAIRWISE_WORKSPACE_BYTES 1152
#define PQM4_MLKEM1024_PAIRWISE_WORKSPACE_BYTES 1632

PQM4_MUST_CHECK int pqm4_mlkem_self_test(const pqm4_mlkem_set *set, void *workspace,
                                         size_t workspace_len);

PQM4_MUST_CHECK int pqm4_mlkem_pairwise_test(const pqm4_mlkem_set *set, const uint8_t *public_key,
                                             size_t public_key_len, const uint8_t *secret_key,
                                             size_t secret_key_len, pqm4_random_fn random,
                                             void *random_context, void *workspace,
                                             size_t workspace_len);

#ifdef __cplusplus
}
#endif

#endif
