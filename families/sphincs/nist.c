#include "families/sphincs/nist.h"

#include "api.h"

static int sign(uint8_t *signature, const uint8_t *m, size_t mlen, const uint8_t *sk) {
    return pqm4_slhdsa_sign_internal(signature, &pqm4_sphincs_shake256_128s, m, mlen, sk,
                                     CRYPTO_SECRETKEYBYTES, pqm4_nist_random, NULL);
}

static int verify(const uint8_t *signature, const uint8_t *m, size_t mlen, const uint8_t *pk) {
    return pqm4_slhdsa_verify_internal(&pqm4_sphincs_shake256_128s, signature, CRYPTO_BYTES, m,
                                       mlen, pk, CRYPTO_PUBLICKEYBYTES);
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    return pqm4_slhdsa_keypair(pk, sk, &pqm4_sphincs_shake256_128s, pqm4_nist_random, NULL);
}

PQM4_DEFINE_BARE_SIGNED_MESSAGES(sign, verify)
