/*
 * NIST's signed messages, signature || message, over detached signatures of a fixed size.
 * sm and m may overlap in any way. On failure the length is 0 and the output is zeroed.
 * For message || signature, define PQM4_NIST_MESSAGE_FIRST as 1 before this is included.
 */
#ifndef PQM4_NIST_SIGN_H
#define PQM4_NIST_SIGN_H

#include "common/base/nist.h"
#include "common/base/verdict.h"

#include <string.h>

#ifndef PQM4_NIST_MESSAGE_FIRST
#define PQM4_NIST_MESSAGE_FIRST 0
#endif

/* A judge's last argument. A family may define it first, to add the address of the key. */
#ifndef PQM4_NIST_DUE
#define PQM4_NIST_DUE(message_len, pk) (message_len)
#endif

typedef int (*pqm4_nist_signer)(uint8_t *signature, const uint8_t *message, size_t message_len,
                                const uint8_t *secret_key);

static inline int pqm4_nist_sign(uint8_t *sm, unsigned long long *smlen, const uint8_t *m,
                                 unsigned long long mlen, const uint8_t *sk, size_t signature_len,
                                 pqm4_nist_signer sign) {
    *smlen = 0;
    if (mlen > SIZE_MAX - signature_len) {
        return PQM4_ERR_ARGUMENT;
    }
    size_t len = (size_t)mlen;
    uint8_t *message = PQM4_NIST_MESSAGE_FIRST ? sm : sm + signature_len;
    if (len > 0) {
        memmove(message, m, len);
    }
    int status = sign(PQM4_NIST_MESSAGE_FIRST ? sm + len : sm, message, len, sk);
    if (status == PQM4_OK) {
        *smlen = signature_len + len;
    } else {
        pqm4_wipe(sm, signature_len + len);
    }
    return status;
}

/* Hands out the message if the verdict is good, or else zeroes room_len bytes. Returns the status.
 */
static PQM4_INLINE int pqm4_nist_conclude(pqm4_verdict verdict, uint8_t *m,
                                          unsigned long long *mlen, const uint8_t *message,
                                          size_t len, size_t room_len) {
    if (pqm4_afresh((uint32_t)verdict) != PQM4_ACCEPTED) {
        pqm4_fail(0, m, room_len);
    } else if (len > 0) {
        memmove(m, message, len);
        *mlen = len;
    }
    return pqm4_conclude(verdict);
}

/*
 * Defines crypto_sign and crypto_sign_open on a signer and a verifier, which no blank key reaches.
 * api.h gives the sizes.
 */
#define PQM4_DEFINE_SIGNED_MESSAGES(sign, verify)                                                  \
    static int sign_unless_blank(uint8_t *signature, const uint8_t *m, size_t len,                 \
                                 const uint8_t *sk) {                                              \
        int status = pqm4_nist_key_status(sk, CRYPTO_SECRETKEYBYTES);                              \
        return status ? status : sign(signature, m, len, sk);                                      \
    }                                                                                              \
    static int verify_unless_blank(const uint8_t *signature, const uint8_t *m, size_t len,         \
                                   const uint8_t *pk) {                                            \
        int status = pqm4_nist_key_status(pk, CRYPTO_PUBLICKEYBYTES);                              \
        return status ? status : verify(signature, m, len, pk);                                    \
    }                                                                                              \
    PQM4_DEFINE_BARE_SIGNED_MESSAGES(sign_unless_blank, verify_unless_blank)

/* The same for a signer and a verifier that check their keys themselves. */
#define PQM4_DEFINE_BARE_SIGNED_MESSAGES(sign, verify)                                             \
    static pqm4_verdict judge(const uint8_t *signature, const uint8_t *m, size_t len,              \
                              const uint8_t *pk, size_t due) {                                     \
        const int status = len == due ? verify(signature, m, len, pk) : PQM4_ERR_REJECTED;         \
        return status ? status : PQM4_ACCEPTED;                                                    \
    }                                                                                              \
    PQM4_DEFINE_JUDGED_MESSAGES(sign, judge)

/*
 * The same with a judge, which withstands faults. It has the arguments of
 * a verifier and then the message's length again, and gives a pqm4_verdict. m needs room for the
 * message alone.
 */
#define PQM4_DEFINE_JUDGED_MESSAGES(sign, judge)                                                   \
    int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,          \
                    unsigned long long mlen, const unsigned char *sk) {                            \
        return pqm4_nist_sign(sm, smlen, m, mlen, sk, CRYPTO_BYTES, sign);                         \
    }                                                                                              \
    int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,      \
                         unsigned long long smlen, const unsigned char *pk) {                      \
        pqm4_verdict verdict = PQM4_ERR_MALFORMED;                                                 \
        const uint8_t *message = sm;                                                               \
        size_t len = 0;                                                                            \
        *mlen = 0;                                                                                 \
        if (smlen >= CRYPTO_BYTES && (size_t)smlen == smlen) {                                     \
            len = (size_t)smlen - CRYPTO_BYTES;                                                    \
            message += PQM4_NIST_MESSAGE_FIRST ? 0 : CRYPTO_BYTES;                                 \
            verdict = judge(                                                                       \
                PQM4_NIST_MESSAGE_FIRST ? sm + len : sm, message, len, pk,                         \
                PQM4_NIST_DUE((size_t)PQM4_REREAD(unsigned long long, smlen) - CRYPTO_BYTES, pk)); \
        }                                                                                          \
        return pqm4_nist_conclude(verdict, m, mlen, message, len, len);                            \
    }

#endif
