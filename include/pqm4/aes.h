/*
 * AES-128, AES-192 and AES-256 (FIPS 197) in the modes ECB, CTR (SP 800-38A) and GCM (SP 800-38D).
 *
 * Lengths are in bytes, and a pointer may be null where its length is 0. Every function that
 * returns a code gives PQM4_ERR_ARGUMENT for a null pointer, for a context that was cleared, never
 * set up or whose init failed, and for the mistakes named with it.
 *
 * out is as long as in, and may be the same buffer. It may overlap the counter, the nonce and, when
 * opening, the tag and the associated data. A tag that is being made may overlap any input but the
 * context. Every other overlap with an output or with a context that is being set up gives
 * PQM4_ERR_ARGUMENT.
 *
 * The pqm4_aes functions have no branch or address that depends on the key or the data, and clear
 * the stack that they used.
 */
#ifndef PQM4_AES_H
#define PQM4_AES_H

#include <pqm4/common.h>

#define PQM4_AES128_KEY_BYTES 16
#define PQM4_AES192_KEY_BYTES 24
#define PQM4_AES256_KEY_BYTES 32
#define PQM4_AES_BLOCK_BYTES 16
#define PQM4_AES_GCM_TAG_BYTES 16

/* The most stack that a call uses with the tuned back end, in an optimised build. */
#define PQM4_AES_STACK_BYTES (928 + PQM4_STACK_MARGIN)

#ifdef __cplusplus
extern "C" {
#endif

/* An expanded key, for every mode and both directions. The members are private. */
typedef struct {
    uint32_t rounds;
    uint32_t round_keys[15][8];
} pqm4_aes_context;

/*
 * key_len selects the variant. Any but the three above is PQM4_ERR_MALFORMED. Every error zeroes
 * the context, even one that overlaps the key, so that an earlier key cannot stay in use.
 */
PQM4_MUST_CHECK int pqm4_aes_init(pqm4_aes_context *context, const uint8_t *key, size_t key_len);

/* Wipes a context. */
void pqm4_aes_clear(pqm4_aes_context *context);

/*
 * The bare cipher on each block: a building block, as equal blocks stay equal. in_len must be a
 * multiple of 16. Two blocks take as long as one. Decryption is built for size, not for speed.
 */
PQM4_MUST_CHECK int pqm4_aes_ecb_encrypt(uint8_t *out, const pqm4_aes_context *context,
                                         const uint8_t *in, size_t in_len);
PQM4_MUST_CHECK int pqm4_aes_ecb_decrypt(uint8_t *out, const pqm4_aes_context *context,
                                         const uint8_t *in, size_t in_len);

/*
 * Encrypts or decrypts, without authentication. counter is the first counter block, and counts on
 * as one 128-bit big-endian number. No counter block may ever be used twice with a key. The time
 * shows whether the counter's last 32 bits wrap.
 */
PQM4_MUST_CHECK int pqm4_aes_ctr(uint8_t *out, const pqm4_aes_context *context, const uint8_t *in,
                                 size_t in_len, const uint8_t counter[PQM4_AES_BLOCK_BYTES]);

/*
 * Encrypts in, and authenticates it together with the associated data. No nonce may ever be used
 * twice with a key; 12 bytes is the usual and quickest length. An empty nonce is a mistake, and so
 * is an in_len above 2^36 - 32.
 */
PQM4_MUST_CHECK int pqm4_aes_gcm_seal(uint8_t *out, uint8_t tag[PQM4_AES_GCM_TAG_BYTES],
                                      const pqm4_aes_context *context, const uint8_t *in,
                                      size_t in_len, const uint8_t *associated,
                                      size_t associated_len, const uint8_t *nonce,
                                      size_t nonce_len);

/*
 * Checks the tag, and only then decrypts. If it does not match, the result is PQM4_ERR_REJECTED
 * and out is zeroed without ever having held plaintext.
 */
PQM4_MUST_CHECK int pqm4_aes_gcm_open(uint8_t *out, const pqm4_aes_context *context,
                                      const uint8_t tag[PQM4_AES_GCM_TAG_BYTES], const uint8_t *in,
                                      size_t in_len, const uint8_t *associated,
                                      size_t associated_len, const uint8_t *nonce,
                                      size_t nonce_len);

/*
 * GCM in parts, for a record that is scattered or does not fit in RAM. Call pqm4_aes_gcm_init, then
 * pqm4_aes_gcm_absorb for the associated data, and then either
 *
 *     pqm4_aes_gcm_encrypt             and pqm4_aes_gcm_final, or
 *     pqm4_aes_gcm_decrypt_unverified  and pqm4_aes_gcm_verify.
 *
 * Data comes in any number of parts of any lengths, with the results of the two calls above.
 * Another order is a mistake, and so is a buffer that overlaps the stream. The last call wipes the
 * stream, and so does any error. A copy of a stream repeats its nonce.
 */
struct pqm4_ghash {
    uint32_t key[9][4], sum[4];
};

struct pqm4_aes_gcm_state {
    struct pqm4_ghash hash;
    uint8_t tag_mask[PQM4_AES_BLOCK_BYTES], counter[PQM4_AES_BLOCK_BYTES];
};

/* As secret as the key. The members, and the two structures above, are private. */
typedef struct {
    struct pqm4_aes_gcm_state state;
    uint8_t pad[2 * PQM4_AES_BLOCK_BYTES], unhashed[PQM4_AES_BLOCK_BYTES];
    uint64_t associated_len, text_len;
    const pqm4_aes_context *context;
    uint32_t phase;
} pqm4_aes_gcm_stream;

/* The stream points to context, which must stay as it is until the stream ends. */
PQM4_MUST_CHECK int pqm4_aes_gcm_init(pqm4_aes_gcm_stream *stream, const pqm4_aes_context *context,
                                      const uint8_t *nonce, size_t nonce_len);
PQM4_MUST_CHECK int pqm4_aes_gcm_absorb(pqm4_aes_gcm_stream *stream, const uint8_t *associated,
                                        size_t associated_len);
PQM4_MUST_CHECK int pqm4_aes_gcm_encrypt(uint8_t *out, pqm4_aes_gcm_stream *stream,
                                         const uint8_t *in, size_t in_len);
PQM4_MUST_CHECK int pqm4_aes_gcm_final(uint8_t tag[PQM4_AES_GCM_TAG_BYTES],
                                       pqm4_aes_gcm_stream *stream);

/*
 * Anyone may have chosen out until pqm4_aes_gcm_verify has returned PQM4_OK: store it, and act on
 * it only then. pqm4_aes_gcm_open has no such moment.
 */
PQM4_MUST_CHECK int pqm4_aes_gcm_decrypt_unverified(uint8_t *out, pqm4_aes_gcm_stream *stream,
                                                    const uint8_t *in, size_t in_len);

/* PQM4_ERR_REJECTED if the tag does not match. */
PQM4_MUST_CHECK int pqm4_aes_gcm_verify(pqm4_aes_gcm_stream *stream,
                                        const uint8_t tag[PQM4_AES_GCM_TAG_BYTES]);

/* Wipes a stream that will reach neither end. */
void pqm4_aes_gcm_clear(pqm4_aes_gcm_stream *stream);

/*
 * LEAKY AES: ONLY WHERE THE KEY AND ALL DATA ARE PUBLIC, as in expanding a matrix from a public
 * seed. It is about twice as fast because it indexes a table with the state, which can give the
 * key away through timing. Nothing is wiped. Otherwise each function is like its namesake above.
 *
 * The context holds a copy of the table, so that look-ups never wait for flash.
 */
typedef struct {
    uint32_t table[256];
    uint32_t round_keys[60];
    uint32_t rounds;
} pqm4_leaky_aes_context;

PQM4_MUST_CHECK int pqm4_leaky_aes_init(pqm4_leaky_aes_context *context, const uint8_t *key,
                                        size_t key_len);
PQM4_MUST_CHECK int pqm4_leaky_aes_ecb_encrypt(uint8_t *out, const pqm4_leaky_aes_context *context,
                                               const uint8_t *in, size_t in_len);
PQM4_MUST_CHECK int pqm4_leaky_aes_ctr(uint8_t *out, const pqm4_leaky_aes_context *context,
                                       const uint8_t *in, size_t in_len,
                                       const uint8_t counter[PQM4_AES_BLOCK_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
