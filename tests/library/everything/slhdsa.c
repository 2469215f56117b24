/* Signing is slow. Every set verifies; those with a given draw make keys, and the quickest signs.
 */
#include "calls.h"

static void verify(const char *name, const pqm4_slhdsa_set *set, size_t pk_len, size_t len) {
    enum { HEAD = PQM4_SLHDSA_HEAD_BYTES };
    const uint8_t *pk = given(name, "pk"), *signature = given(name, "sm");
    const uint8_t *message = given(name, "msg");
    static pqm4_slhdsa_stream stream;

    OK(pqm4_slhdsa_verify, set, signature, len, message, MESSAGE_BYTES, NULL, 0, pk, pk_len);
    OK(pqm4_slhdsa_verify_init_prehashed, &stream, set, signature, HEAD, PQM4_PREHASH_SHA2_512,
       text, 64, text, 200, pk, pk_len);
    OK(pqm4_slhdsa_verify_init, &stream, set, signature, HEAD, NULL, 0, pk, pk_len);
    OK(pqm4_slhdsa_absorb, &stream, text, TEXT_BYTES);
    OK(pqm4_slhdsa_absorb_signature, &stream, signature + HEAD, len - HEAD);
    EXPECT(PQM4_ERR_REJECTED, pqm4_slhdsa_verify_final, &stream);
}

static void make_keys(const char *name, const pqm4_slhdsa_set *set, size_t pk_len, size_t sk_len) {
    uint8_t *pk = room(pk_len), *sk = room(sk_len);
    void *draw = (void *)given(name, "first draw");
    OK(pqm4_slhdsa_keypair, pk, sk, set, replay, draw);
    expect_given(name, "pk", pk, pk_len);
    OK(pqm4_slhdsa_keypair_from_seed, pk, sk, set, draw, pqm4_slhdsa_keypair_seed_bytes(set));
    expect_given(name, "sk", sk, sk_len);
    OK(pqm4_slhdsa_check_secret_key, set, sk, sk_len);
    OK(pqm4_slhdsa_public_key_from_secret, pk, set, sk, sk_len);
    expect_given(name, "pk", pk, pk_len);
}

static void sign(const char *name, const pqm4_slhdsa_set *set, size_t pk_len, size_t sk_len,
                 size_t len) {
    const uint8_t *pk = given(name, "pk"), *sk = given(name, "sk");
    uint8_t *signature = room(len);
    OK(pqm4_slhdsa_sign, signature, set, given(name, "msg"), MESSAGE_BYTES, NULL, 0, sk, sk_len,
       replay, (void *)given(name, "second draw"));
    expect_given(name, "sm", signature, len);
    OK(pqm4_slhdsa_sign_prehashed, signature, set, PQM4_PREHASH_SHA2_512, text, 64, text, 200, sk,
       sk_len, pqm4_deterministic, NULL);
    OK(pqm4_slhdsa_verify_prehashed, set, signature, len, PQM4_PREHASH_SHA2_512, text, 64, text,
       200, pk, pk_len);
    OK(pqm4_slhdsa_sign_internal, signature, set, text, TEXT_BYTES, sk, sk_len, pqm4_deterministic,
       NULL);
    OK(pqm4_slhdsa_verify_internal, set, signature, len, text, TEXT_BYTES, pk, pk_len);

    const uint8_t *found;
    const size_t spki_len = wrap_in_spki(signature, 3, 21, pk, pk_len);
    OK(pqm4_slhdsa_public_key_in_spki, &found, set, signature, spki_len);
    expect_given(name, "pk", found, pk_len);
    OK(pqm4_slhdsa_pairwise_test, set, pk, pk_len, sk, sk_len);
    len = PQM4_SLHDSA_SHA2_128F_SELF_TEST_WORKSPACE_BYTES;
    OK(pqm4_slhdsa_self_test, set, room(len), len);
}

static void call_set(const char *name, const pqm4_slhdsa_set *set, size_t pk_len, size_t sk_len,
                     size_t len) {
    EXPECT(pk_len, pqm4_slhdsa_public_key_bytes, set);
    EXPECT(3 * pk_len / 2, pqm4_slhdsa_keypair_seed_bytes, set);
    EXPECT(sk_len, pqm4_slhdsa_secret_key_bytes, set);
    EXPECT(len, pqm4_slhdsa_signature_bytes, set);
    if (!given(name, "sm")) {
        return;
    }
    verify(name, set, pk_len, len);
    if (given(name, "first draw")) {
        make_keys(name, set, pk_len, sk_len);
    }
    if (set == PQM4_SLHDSA_SHA2_128F) {
        sign(name, set, pk_len, sk_len, len);
    }
    report_known_answers(name);
}

void call_slhdsa(void) {
    PROMISE(PQM4_SLHDSA_STACK_BYTES);
#define CALL_SET(set)                                                                              \
    call_set(#set, set, set##_PUBLIC_KEY_BYTES, set##_SECRET_KEY_BYTES, set##_SIGNATURE_BYTES);
    SLHDSA_SETS(CALL_SET)
}
