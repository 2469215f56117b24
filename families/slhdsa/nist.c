#define PQM4_NIST_DUE(message_len, pk) ((message_len) + PQM4_REREAD_ADDRESS(pk))

#include "families/slhdsa/nist.h"

#include "api.h"
#include "families/slhdsa/verifier.h"

static int sign(uint8_t *signature, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return pqm4_slhdsa_sign(signature, SLHDSA(), m, mlen, NULL, 0, sk, CRYPTO_SECRETKEYBYTES,
                            pqm4_nist_random, NULL);
}

static pqm4_verdict judge(const uint8_t *signature, const uint8_t *m, size_t mlen,
                          const uint8_t *pk, size_t due) {
    pqm4_frame frame;
    const int refused = pqm4_frame_pure(&frame, m, mlen, NULL, 0);
    return pqm4_slh_judge(SLHDSA(), signature, CRYPTO_BYTES, refused ? NULL : &frame,
                          slh_due(0, due), pk, CRYPTO_PUBLICKEYBYTES);
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    return pqm4_slhdsa_keypair(pk, sk, SLHDSA(), pqm4_nist_random, NULL);
}

PQM4_DEFINE_JUDGED_MESSAGES(sign, judge)
