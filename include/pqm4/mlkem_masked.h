/*
 * ML-KEM decapsulation, masked to first order. FOR RESEARCH: it has been tested on simulated traces
 * only, never with a probe, and it is not in libpqm4.a. docs/security.md says what was shown.
 *
 *     uint8_t key[PQM4_MLKEM768_MASKED_KEY_BYTES], shares[PQM4_MLKEM_MASKED_SECRET_BYTES];
 *     status = pqm4_mlkem_masked_split(key, PQM4_MLKEM768, secret_key, sizeof secret_key,
 *                                      rng, NULL);
 *     pqm4_wipe(secret_key, sizeof secret_key);
 *     ...
 *     status = pqm4_mlkem_masked_decaps(shares, key, sizeof key, PQM4_MLKEM768, ciphertext,
 *                                       sizeof ciphertext, rng, NULL);
 *
 * Keys and ciphertexts come from <pqm4/mlkem.h>, and the secrets are the standard's.
 * <pqm4/common.h> has the conventions. The protection is only as good as the generator: one that
 * repeats itself and reports success gives right results, unmasked.
 *
 * Each call takes at most PQM4_MLKEM<set>_MASKED_STACK_BYTES of stack, and wipes it; that leaves
 * 256 bytes for the random callback.
 */
#ifndef PQM4_MLKEM_MASKED_H
#define PQM4_MLKEM_MASKED_H

#include <pqm4/mlkem.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Two shares of the shared secret, one after the other. Their XOR is the secret. */
#define PQM4_MLKEM_MASKED_SECRET_BYTES 64

/* s and z of share 0, the same of share 1, the public key, and its hash. */
#define PQM4_MLKEM512_MASKED_KEY_BYTES 2432
#define PQM4_MLKEM768_MASKED_KEY_BYTES 3584
#define PQM4_MLKEM1024_MASKED_KEY_BYTES 4736

#define PQM4_MLKEM512_MASKED_STACK_BYTES (6400 + PQM4_STACK_MARGIN)
#define PQM4_MLKEM768_MASKED_STACK_BYTES (7424 + PQM4_STACK_MARGIN)
#define PQM4_MLKEM1024_MASKED_STACK_BYTES (8448 + PQM4_STACK_MARGIN)

/* The key's size, for code that chooses the set at run time. 0 if the set is null. */
size_t pqm4_mlkem_masked_key_bytes(const pqm4_mlkem_set *set);

/*
 * Splits a secret key into shares. This reads the plain key, and is NOT protected: do it once,
 * where nobody measures. Pass a key from outside through pqm4_mlkem_check_secret_key first. Errors:
 * PQM4_ERR_MALFORMED for a wrong length or a blank key; PQM4_ERR_RNG.
 */
PQM4_MUST_CHECK int pqm4_mlkem_masked_split(uint8_t *masked_key, const pqm4_mlkem_set *set,
                                            const uint8_t *secret_key, size_t secret_key_len,
                                            pqm4_random_fn random, void *random_context);

/*
 * Gives the key new shares, and recovers the shared secret in shares. Not even whether the
 * ciphertext was sound is ever unmasked.
 *
 * The key is written to, so it must be in RAM, and two calls may not use it at once. After any
 * error it is still the same key. A copy from before the call is too, but a mixture of the two is
 * not; and shares that are loaded again and again are not fresh, so store the key anew where you
 * can. Errors: PQM4_ERR_MALFORMED for a wrong length or a key with a blank part; PQM4_ERR_RNG.
 */
PQM4_MUST_CHECK int pqm4_mlkem_masked_decaps(uint8_t *secret_shares, uint8_t *masked_key,
                                             size_t masked_key_len, const pqm4_mlkem_set *set,
                                             const uint8_t *ciphertext, size_t ciphertext_len,
                                             pqm4_random_fn random, void *random_context);

/* The 32 bytes of the shared secret, for code that cannot take shares. The protection ends here. */
PQM4_MUST_CHECK int pqm4_mlkem_masked_join(uint8_t *shared_secret, const uint8_t *secret_shares);

#ifdef __cplusplus
}
#endif

#endif
