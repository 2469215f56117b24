#include "families/mldsa/nist.h"

#include "api.h"
#include "families/mldsa/verifier.h"

static int sign(uint8_t *signature, const uint8_t *message, size_t message_len, const uint8_t *sk) {
    uint8_t workspace[MLDSA_SIGN_WORKSPACE_BYTES];
    return pqm4_mldsa_sign(signature, MLDSA(), message, message_len, NULL, 0, sk,
                           CRYPTO_SECRETKEYBYTES, pqm4_nist_random, NULL, workspace,
                           sizeof workspace);
}

static PQM4_INLINE pqm4_verdict judge(const uint8_t *signature, const uint8_t *message,
                                      size_t message_len, const uint8_t *pk, size_t due) {
    uint8_t workspace[MLDSA_VERIFY_WORKSPACE_BYTES];
    mldsa_claim claim = {pqm4_workspace(workspace), MLDSA(), signature, pk, sizeof workspace, 0};
    claim.work->first.start.due = due;
    return mldsa_verdict(pqm4_mldsa_judge(&claim, message, message_len, workspace), &claim);
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    return pqm4_mldsa_keypair(pk, sk, MLDSA(), pqm4_nist_random, NULL);
}

PQM4_DEFINE_JUDGED_MESSAGES(sign, judge)
