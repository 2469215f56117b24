/* The NIST API. It signs without the label, as the known answers do. */
#include "families/fndsa/nist.h"

#include "api.h"
#include "families/fndsa/signer.h"
#include "families/fndsa/verifier.h"

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    uint8_t workspace[FNDSA(_KEYPAIR_WORKSPACE_BYTES)];
    return pqm4_fndsa_keypair(pk, sk, FNDSA(), pqm4_nist_random, NULL, workspace, sizeof workspace);
}

static int sign_apart(uint8_t *nonce, uint8_t *body, size_t *body_len, const uint8_t *message,
                      size_t message_len, const uint8_t *sk) {
    uint8_t workspace[FNDSA(_SIGN_WORKSPACE_BYTES)];
    fndsa_job job = {.set = FNDSA(),
                     .key = sk,
                     .unlabelled = 1,
                     .random = pqm4_nist_random,
                     .nonce = nonce,
                     .body = body};
    int status = fndsa_pure(&job.message, FNDSA(), message, message_len, NULL, 0);
    status = status ? status : pqm4_fndsa_run(&job, workspace);
    *body_len = job.body_len;
    return status;
}

static pqm4_verdict verify_apart(const uint8_t *nonce, const uint8_t *body, size_t body_len,
                                 const uint8_t *message, size_t message_len, const uint8_t *pk,
                                 size_t due) {
    uint8_t workspace[FNDSA(_VERIFY_WORKSPACE_BYTES)];
    fndsa_claim claim; /* field by field, which links no memset */
    claim.set = FNDSA(), claim.key = pk, claim.prepared = 0, claim.vote = 0;
    claim.nonce = nonce, claim.body = body, claim.body_len = body_len, claim.due = due;
    int status = fndsa_pure(&claim.message, FNDSA(), message, message_len, NULL, 0);
    status = status ? status : pqm4_fndsa_public_key_status(FNDSA(), pk, CRYPTO_PUBLICKEYBYTES);
    const pqm4_verdict result = status ? status : pqm4_fndsa_judge(&claim, workspace);
    return result + claim.vote;
}

#ifndef FNDSA_UNPADDED

static int sign(uint8_t *signature, const uint8_t *message, size_t message_len, const uint8_t *sk) {
    size_t body_len;
    signature[0] = (uint8_t)(FNDSA_SIGNATURE_TAG + FNDSA()->logn);
    return sign_apart(signature + 1, signature + FNDSA_BODY_AT, &body_len, message, message_len,
                      sk);
}

static pqm4_verdict judge(const uint8_t *signature, const uint8_t *message, size_t message_len,
                          const uint8_t *pk, size_t due) {
    const int status = fndsa_signature_status(FNDSA(), signature, CRYPTO_BYTES);
    return status ? status
                  : verify_apart(signature + 1, signature + FNDSA_BODY_AT,
                                 CRYPTO_BYTES - FNDSA_BODY_AT, message, message_len, pk, due);
}

PQM4_DEFINE_JUDGED_MESSAGES(sign, judge)

#else

/* sm is the tail's length in two bytes, the nonce, the message, and the tail: a tag and the body.
 */
enum { NONCE_AT = 2, MESSAGE_AT = NONCE_AT + FNDSA_NONCE_BYTES, TAIL_TAG = 0x20 };

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    size_t len = (size_t)mlen, body_len;
    *smlen = 0;
    if (mlen > SIZE_MAX - CRYPTO_BYTES) {
        return PQM4_ERR_ARGUMENT;
    }
    if (len > 0) {
        memmove(sm + MESSAGE_AT, m, len);
    }
    uint8_t *tail = sm + MESSAGE_AT + len;
    const int status = sign_apart(sm + NONCE_AT, tail + 1, &body_len, sm + MESSAGE_AT, len, sk);
    if (status != PQM4_OK) {
        return pqm4_fail(status, sm, CRYPTO_BYTES + len);
    }
    sm[0] = (uint8_t)((1 + body_len) >> 8);
    sm[1] = (uint8_t)(1 + body_len);
    tail[0] = (uint8_t)(TAIL_TAG + FNDSA()->logn);
    *smlen = MESSAGE_AT + len + 1 + body_len;
    return PQM4_OK;
}

/* m needs room for the message alone. It is zeroed only as far as any message would reach. */
int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    *mlen = 0;
    const int fits = (size_t)smlen == smlen;
    const size_t tail_len = smlen < MESSAGE_AT ? 0 : (size_t)sm[0] << 8 | sm[1];
    const size_t len = (size_t)smlen - MESSAGE_AT - tail_len;
    const uint8_t *message = NULL;
    pqm4_verdict verdict = PQM4_ERR_MALFORMED;
    if (fits && tail_len > 0 && tail_len <= CRYPTO_BYTES - MESSAGE_AT &&
        MESSAGE_AT + tail_len <= (size_t)smlen &&
        sm[MESSAGE_AT + len] == TAIL_TAG + FNDSA()->logn) {
        const size_t due = PQM4_NIST_DUE(
            (size_t)PQM4_REREAD(unsigned long long, smlen) - MESSAGE_AT - tail_len, pk);
        message = sm + MESSAGE_AT;
        verdict =
            verify_apart(sm + NONCE_AT, message + len + 1, tail_len - 1, message, len, pk, due);
    }
    return pqm4_nist_conclude(verdict, m, mlen, message, len,
                              fits && smlen > CRYPTO_BYTES ? (size_t)smlen - CRYPTO_BYTES : 0);
}

#endif
