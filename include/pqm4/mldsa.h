/*
 * ML-DSA (FIPS 204): signatures. <pqm4/common.h> has the conventions.
 *
 *     static uint8_t workspace[PQM4_MLDSA65_VERIFY_WORKSPACE_MIN_BYTES];
 *     int status = pqm4_mldsa_verify(PQM4_MLDSA65, signature, signature_len, message, message_len,
 *                                    NULL, 0, public_key, public_key_len,
 *                                    workspace, sizeof workspace);
 *
 * The secret key is the standard's expanded one. Outputs have the sizes that the macros give. A
 * message or context may be null if its length is 0. Any other null pointer, or a context of more
 * than PQM4_CONTEXT_MAX_BYTES, gives PQM4_ERR_ARGUMENT.
 *
 * A key counts as blank if 16 bytes at either end are, or any 143 in a row, or a secret key's K or
 * tr. One kind is valid by the published vectors, and passes, though anyone can sign for it: a
 * public key with its first 32 bytes written and all of the rest blank. So write those bytes last.
 *
 * Signing and verifying take a workspace at any alignment. They need its _MIN_BYTES, or return
 * PQM4_ERR_WORKSPACE, and get quicker with more, up to its _FAST_BYTES. The result is the same.
 * A size-first build gains nothing from more.
 * With the Cortex-M4 code and optimisation on, they take at most PQM4_MLDSA_STACK_BYTES of stack
 * besides, and making, checking or preparing keys PQM4_MLDSA_KEYPAIR_STACK_BYTES; the random
 * callback's comes on top. No secret is left in either. Time and addresses depend on secrets only
 * through the rejection sampling that the standard prescribes.
 */
#ifndef PQM4_MLDSA_H
#define PQM4_MLDSA_H

#include <pqm4/prehash.h>
#include <pqm4/sha3.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pqm4_mldsa_set pqm4_mldsa_set;
extern const pqm4_mldsa_set pqm4_mldsa44, pqm4_mldsa65, pqm4_mldsa87;

/* NIST security categories 2, 3 and 5. */
#define PQM4_MLDSA44 (&pqm4_mldsa44)
#define PQM4_MLDSA65 (&pqm4_mldsa65)
#define PQM4_MLDSA87 (&pqm4_mldsa87)

#define PQM4_MLDSA_KEYPAIR_SEED_BYTES 32
#define PQM4_MLDSA_MU_BYTES 64
#define PQM4_MLDSA_STACK_BYTES (1024 + PQM4_STACK_MARGIN)
#define PQM4_MLDSA_KEYPAIR_STACK_BYTES (4736 + PQM4_STACK_MARGIN)

#define PQM4_MLDSA44_PUBLIC_KEY_BYTES 1312
#define PQM4_MLDSA44_SECRET_KEY_BYTES 2560
#define PQM4_MLDSA44_SIGNATURE_BYTES 2420
#define PQM4_MLDSA44_SIGN_WORKSPACE_MIN_BYTES 4440
#define PQM4_MLDSA44_SIGN_WORKSPACE_SEED_BYTES 4984
#define PQM4_MLDSA44_SIGN_WORKSPACE_FAST_BYTES 28024
#define PQM4_MLDSA44_SIGN_WORKSPACE_PREPARED_BYTES 8536
#define PQM4_MLDSA44_VERIFY_WORKSPACE_MIN_BYTES 2208
#define PQM4_MLDSA44_VERIFY_WORKSPACE_FAST_BYTES 7616
#define PQM4_MLDSA44_PREPARED_PUBLIC_KEY_BYTES 20548
#define PQM4_MLDSA44_PREPARED_SECRET_KEY_BYTES 23684

#define PQM4_MLDSA65_PUBLIC_KEY_BYTES 1952
#define PQM4_MLDSA65_SECRET_KEY_BYTES 4032
#define PQM4_MLDSA65_SIGNATURE_BYTES 3309
#define PQM4_MLDSA65_SIGN_WORKSPACE_MIN_BYTES 5976
#define PQM4_MLDSA65_SIGN_WORKSPACE_SEED_BYTES 6520
#define PQM4_MLDSA65_SIGN_WORKSPACE_FAST_BYTES 46456
#define PQM4_MLDSA65_SIGN_WORKSPACE_PREPARED_BYTES 11608
#define PQM4_MLDSA65_VERIFY_WORKSPACE_MIN_BYTES 2208
#define PQM4_MLDSA65_VERIFY_WORKSPACE_FAST_BYTES 8640
#define PQM4_MLDSA65_PREPARED_PUBLIC_KEY_BYTES 36932
#define PQM4_MLDSA65_PREPARED_SECRET_KEY_BYTES 43140

#define PQM4_MLDSA87_PUBLIC_KEY_BYTES 2592
#define PQM4_MLDSA87_SECRET_KEY_BYTES 4896
#define PQM4_MLDSA87_SIGNATURE_BYTES 4627
#define PQM4_MLDSA87_SIGN_WORKSPACE_MIN_BYTES 7512
#define PQM4_MLDSA87_SIGN_WORKSPACE_SEED_BYTES 8056
#define PQM4_MLDSA87_SIGN_WORKSPACE_FAST_BYTES 75128
#define PQM4_MLDSA87_SIGN_WORKSPACE_PREPARED_BYTES 15704
#define PQM4_MLDSA87_VERIFY_WORKSPACE_MIN_BYTES 2208
#define PQM4_MLDSA87_VERIFY_WORKSPACE_FAST_BYTES 10688
#define PQM4_MLDSA87_PREPARED_PUBLIC_KEY_BYTES 65604
#define PQM4_MLDSA87_PREPARED_SECRET_KEY_BYTES 73860

/* The same sizes, for code that chooses the set at run time. 0 if the set is null. */
size_t pqm4_mldsa_public_key_bytes(const pqm4_mldsa_set *set);
size_t pqm4_mldsa_secret_key_bytes(const pqm4_mldsa_set *set);
size_t pqm4_mldsa_signature_bytes(const pqm4_mldsa_set *set);

/*
 * Makes a key pair from one draw of 32 bytes. Both outputs hold secrets until the call returns.
 * Errors: PQM4_ERR_RNG.
 */
PQM4_MUST_CHECK int pqm4_mldsa_keypair(uint8_t *public_key, uint8_t *secret_key,
                                       const pqm4_mldsa_set *set, pqm4_random_fn random,
                                       void *random_context);

/*
 * ML-DSA.KeyGen_internal. A device need keep only the seed, and no secret key.
 * Errors: PQM4_ERR_MALFORMED if seed_len is not PQM4_MLDSA_KEYPAIR_SEED_BYTES.
 */
PQM4_MUST_CHECK int pqm4_mldsa_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key,
                                                 const pqm4_mldsa_set *set, const uint8_t *seed,
                                                 size_t seed_len);

/* What verification asks of a key. PQM4_ERR_MALFORMED for a wrong length or a blank key. */
PQM4_MUST_CHECK int pqm4_mldsa_check_public_key(const pqm4_mldsa_set *set,
                                                const uint8_t *public_key, size_t public_key_len);

/*
 * For a key that comes from storage or from outside. PQM4_ERR_MALFORMED for a wrong length, a blank
 * key, a coefficient out of range, or a t0 or tr that does not follow from the rest. This finds
 * damage anywhere but in K, bytes 32 to 63, with any value of which signatures verify. It takes a
 * little longer than making a key pair.
 */
PQM4_MUST_CHECK int pqm4_mldsa_check_secret_key(const pqm4_mldsa_set *set,
                                                const uint8_t *secret_key, size_t secret_key_len);

/* The public key of a secret key. Its time and errors are pqm4_mldsa_check_secret_key's. */
PQM4_MUST_CHECK int pqm4_mldsa_public_key_from_secret(uint8_t *public_key,
                                                      const pqm4_mldsa_set *set,
                                                      const uint8_t *secret_key,
                                                      size_t secret_key_len);

/* The raw key in a key file of RFC 9881: see <pqm4/common.h>. */
PQM4_MUST_CHECK int pqm4_mldsa_public_key_in_spki(const uint8_t **public_key,
                                                  const pqm4_mldsa_set *set, const uint8_t *spki,
                                                  size_t spki_len);

/*
 * ML-DSA.Sign, hedged with one draw of 32 bytes, or deterministic if random is pqm4_deterministic.
 * The signature's buffer holds secrets until the call returns.
 * Errors: PQM4_ERR_MALFORMED for a key that has the wrong length, is blank, or has a coefficient
 * out of range; PQM4_ERR_RNG. Other damage is for pqm4_mldsa_check_secret_key to find.
 */
PQM4_MUST_CHECK int pqm4_mldsa_sign(uint8_t *signature, const pqm4_mldsa_set *set,
                                    const uint8_t *message, size_t message_len,
                                    const uint8_t *context, size_t context_len,
                                    const uint8_t *secret_key, size_t secret_key_len,
                                    pqm4_random_fn random, void *random_context, void *workspace,
                                    size_t workspace_len);

/*
 * ML-DSA.Verify. Only PQM4_OK means that the signature is good. Errors: PQM4_ERR_MALFORMED for a
 * wrong length, a blank key, or hints that are not encoded as the standard demands;
 * PQM4_ERR_REJECTED.
 */
PQM4_MUST_CHECK int pqm4_mldsa_verify(const pqm4_mldsa_set *set, const uint8_t *signature,
                                      size_t signature_len, const uint8_t *message,
                                      size_t message_len, const uint8_t *context,
                                      size_t context_len, const uint8_t *public_key,
                                      size_t public_key_len, void *workspace, size_t workspace_len);

/*
 * HashML-DSA, on a digest that the caller made with a PQM4_PREHASH_* algorithm. Its signatures
 * and those above do not verify as each other. Further errors: PQM4_ERR_ARGUMENT for an unknown
 * algorithm, or a digest of another length than that algorithm's.
 */
PQM4_MUST_CHECK int pqm4_mldsa_sign_prehashed(uint8_t *signature, const pqm4_mldsa_set *set,
                                              int algorithm, const uint8_t *digest,
                                              size_t digest_len, const uint8_t *context,
                                              size_t context_len, const uint8_t *secret_key,
                                              size_t secret_key_len, pqm4_random_fn random,
                                              void *random_context, void *workspace,
                                              size_t workspace_len);

PQM4_MUST_CHECK int pqm4_mldsa_verify_prehashed(const pqm4_mldsa_set *set, const uint8_t *signature,
                                                size_t signature_len, int algorithm,
                                                const uint8_t *digest, size_t digest_len,
                                                const uint8_t *context, size_t context_len,
                                                const uint8_t *public_key, size_t public_key_len,
                                                void *workspace, size_t workspace_len);

/*
 * Messages in parts, and external mu. ML-DSA signs mu, a hash of public key, context and message.
 * Start with either key of the pair, absorb any number of parts, take mu, and sign or verify that,
 * here or on another device. The signatures are those of pqm4_mldsa_sign.
 */
typedef struct {
    pqm4_sha3_context hash; /* private */
} pqm4_mldsa_stream;

/* Errors: PQM4_ERR_MALFORMED for a key that has the wrong length or is blank. */
PQM4_MUST_CHECK int pqm4_mldsa_verify_init(pqm4_mldsa_stream *stream, const pqm4_mldsa_set *set,
                                           const uint8_t *context, size_t context_len,
                                           const uint8_t *public_key, size_t public_key_len);

PQM4_MUST_CHECK int pqm4_mldsa_sign_init(pqm4_mldsa_stream *stream, const pqm4_mldsa_set *set,
                                         const uint8_t *context, size_t context_len,
                                         const uint8_t *secret_key, size_t secret_key_len);

PQM4_MUST_CHECK int pqm4_mldsa_absorb(pqm4_mldsa_stream *stream, const uint8_t *part,
                                      size_t part_len);

/* Ends the stream. */
PQM4_MUST_CHECK int pqm4_mldsa_final_mu(uint8_t *mu, pqm4_mldsa_stream *stream);

/* Further errors: PQM4_ERR_ARGUMENT if mu_len is not PQM4_MLDSA_MU_BYTES. */
PQM4_MUST_CHECK int pqm4_mldsa_sign_mu(uint8_t *signature, const pqm4_mldsa_set *set,
                                       const uint8_t *mu, size_t mu_len, const uint8_t *secret_key,
                                       size_t secret_key_len, pqm4_random_fn random,
                                       void *random_context, void *workspace, size_t workspace_len);

PQM4_MUST_CHECK int pqm4_mldsa_verify_mu(const pqm4_mldsa_set *set, const uint8_t *signature,
                                         size_t signature_len, const uint8_t *mu, size_t mu_len,
                                         const uint8_t *public_key, size_t public_key_len,
                                         void *workspace, size_t workspace_len);

/*
 * Signing with the seed of pqm4_mldsa_keypair_from_seed as the secret key, in the least RAM: no
 * expanded key exists at any time. The signatures are the same. It takes as long as signing with
 * the smallest workspace and making three to five key pairs; signing mu spares one or two of those.
 * The workspace needs _SIGN_WORKSPACE_SEED_BYTES, and more makes it quicker.
 * Errors: PQM4_ERR_MALFORMED if the seed has the wrong length, or either half of it is blank.
 */
PQM4_MUST_CHECK int pqm4_mldsa_sign_from_seed(uint8_t *signature, const pqm4_mldsa_set *set,
                                              const uint8_t *message, size_t message_len,
                                              const uint8_t *context, size_t context_len,
                                              const uint8_t *seed, size_t seed_len,
                                              pqm4_random_fn random, void *random_context,
                                              void *workspace, size_t workspace_len);

PQM4_MUST_CHECK int pqm4_mldsa_sign_prehashed_from_seed(uint8_t *signature,
                                                        const pqm4_mldsa_set *set, int algorithm,
                                                        const uint8_t *digest, size_t digest_len,
                                                        const uint8_t *context, size_t context_len,
                                                        const uint8_t *seed, size_t seed_len,
                                                        pqm4_random_fn random, void *random_context,
                                                        void *workspace, size_t workspace_len);

PQM4_MUST_CHECK int pqm4_mldsa_sign_mu_from_seed(uint8_t *signature, const pqm4_mldsa_set *set,
                                                 const uint8_t *mu, size_t mu_len,
                                                 const uint8_t *seed, size_t seed_len,
                                                 pqm4_random_fn random, void *random_context,
                                                 void *workspace, size_t workspace_len);

/*
 * Prepared keys, for a key that is used many times: the matrix is sampled, the key transformed and
 * its hash taken once. The results are those of pqm4_mldsa_sign and pqm4_mldsa_verify.
 *
 * A prepared key lives in the caller's buffer, at any alignment, and is only read after it is made.
 * It is no storage format: use it with the build of the library that made it, and never take one
 * from outside. Wipe a prepared secret key after use. Each use checks a seal over one word in every
 * 256 bytes, which tells a key that was wiped, overwritten or copied in part, but not single
 * flipped bits.
 * Errors: those of the key's check function; PQM4_ERR_WORKSPACE if prepared_len is too small.
 */
PQM4_MUST_CHECK int pqm4_mldsa_prepare_public_key(void *prepared, size_t prepared_len,
                                                  const pqm4_mldsa_set *set,
                                                  const uint8_t *public_key, size_t public_key_len);

PQM4_MUST_CHECK int pqm4_mldsa_prepare_secret_key(void *prepared, size_t prepared_len,
                                                  const pqm4_mldsa_set *set,
                                                  const uint8_t *secret_key, size_t secret_key_len);

/*
 * These need a workspace of _SIGN_WORKSPACE_PREPARED_BYTES and _VERIFY_WORKSPACE_FAST_BYTES.
 * Further errors: PQM4_ERR_ARGUMENT if the buffer holds no whole prepared key of this kind and set.
 */
PQM4_MUST_CHECK int pqm4_mldsa_sign_prepared(uint8_t *signature, const pqm4_mldsa_set *set,
                                             const uint8_t *message, size_t message_len,
                                             const uint8_t *context, size_t context_len,
                                             const void *prepared, size_t prepared_len,
                                             pqm4_random_fn random, void *random_context,
                                             void *workspace, size_t workspace_len);

PQM4_MUST_CHECK int pqm4_mldsa_verify_prepared(const pqm4_mldsa_set *set, const uint8_t *signature,
                                               size_t signature_len, const uint8_t *message,
                                               size_t message_len, const uint8_t *context,
                                               size_t context_len, const void *prepared,
                                               size_t prepared_len, void *workspace,
                                               size_t workspace_len);

/*
 * The self-tests of <pqm4/common.h>. The known answers cover key generation, signing, and the
 * verification of a good and a bad signature. Signing discards attempts for z, for the low bits and
 * for the hints, but none for c t0. The pairwise test signs, with a draw or pqm4_deterministic, and
 * verifies. Both take PQM4_MLDSA_KEYPAIR_STACK_BYTES. They hand on what they get beyond these
 * sizes, which have the least for signing: add as much as your program does, to test the code that
 * it runs.
 */
#define PQM4_MLDSA44_SELF_TEST_WORKSPACE_BYTES 10732
#define PQM4_MLDSA65_SELF_TEST_WORKSPACE_BYTES 15269
#define PQM4_MLDSA87_SELF_TEST_WORKSPACE_BYTES 19627
#define PQM4_MLDSA44_PAIRWISE_WORKSPACE_BYTES 6860
#define PQM4_MLDSA65_PAIRWISE_WORKSPACE_BYTES 9285
#define PQM4_MLDSA87_PAIRWISE_WORKSPACE_BYTES 12139

PQM4_MUST_CHECK int pqm4_mldsa_self_test(const pqm4_mldsa_set *set, void *workspace,
                                         size_t workspace_len);

PQM4_MUST_CHECK int pqm4_mldsa_pairwise_test(const pqm4_mldsa_set *set, const uint8_t *public_key,
                                             size_t public_key_len, const uint8_t *secret_key,
                                             size_t secret_key_len, pqm4_random_fn random,
                                             void *random_context, void *workspace,
                                             size_t workspace_len);

#ifdef __cplusplus
}
#endif

#endif
