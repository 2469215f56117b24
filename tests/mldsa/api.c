/* Every way to sign or verify gives the same result, and every mistake its documented error. */
#include "common/base/base.h"
#include "families/mldsa/bench/sizes.h"
#include "harness/guard.h"
#include "harness/print.h"
#include "harness/random.h"

#include <string.h>

static uint8_t pk[PQM4_MLDSA87_PUBLIC_KEY_BYTES], sk[PQM4_MLDSA87_SECRET_KEY_BYTES];
static uint8_t message[300], context[PQM4_CONTEXT_MAX_BYTES + 1];
GUARDED(signature, PQM4_MLDSA87_SIGNATURE_BYTES);
/* A workspace, or a prepared key and then its workspace. */
GUARDED(room,
        PQM4_MLDSA87_PREPARED_SECRET_KEY_BYTES + PQM4_MLDSA87_SIGN_WORKSPACE_PREPARED_BYTES + 8);

static const sizes *s;
static uint64_t expected;
static size_t context_len = PQM4_CONTEXT_MAX_BYTES;

/* Workspaces move through all eight alignments, and signatures through four. */
static void place(size_t len) {
    static unsigned turn;
    turn++;
    guard_place(&room, len + (turn & 4), turn);
    room.data += turn & 4;
    room.len = len;
}

static int sign(size_t len) {
    place(len);
    guard_place(&signature, s->signature, (unsigned)(len / 768));
    return pqm4_mldsa_sign(signature.data, s->set, message, sizeof message, context, context_len,
                           sk, s->sk, pqm4_deterministic, NULL, room.data, len);
}

static int verify(size_t len) {
    place(len);
    return pqm4_mldsa_verify(s->set, signature.data, s->signature, message, sizeof message, context,
                             context_len, pk, s->pk, room.data, len);
}

static int signs_as_expected(int status) {
    return status == PQM4_OK && checksum(0, signature.data, signature.len) == expected &&
           guard_intact(&signature) && guard_intact(&room);
}

static int refuses_within(size_t len, int status, int wanted) {
    const guarded owned = {NULL, 0, signature.data, len};
    int zeroed = guard_zeroed(&owned);
    memset(signature.data, 0xA5, signature.len);
    return status == wanted && zeroed;
}

static int refuses(int status, int wanted) {
    return refuses_within(signature.len, status, wanted);
}

/* Whether the last call wrote within 64 bytes of the end of its workspace. */
static int used_all(void) {
    room.len -= 64;
    return !guard_intact(&room);
}

static void workspaces(void) {
    const size_t signing[] = {s->sign_min,           s->sign_min + 767, s->sign_min + 768,
                              s->sign_min + 7 * 768, s->sign_fast - 1,  s->sign_fast + 5000};
    check(sign(s->sign_fast) == PQM4_OK && guard_intact(&room) && (PQM4_SMALL || used_all()),
          "signs, in _FAST_BYTES");
    expected = checksum(0, signature.data, signature.len);
    for (size_t i = 0; i < sizeof signing / sizeof *signing; i++) {
        check(signs_as_expected(sign(signing[i])), "the workspace's size changes no signature");
    }
    check(verify(s->verify_fast) == PQM4_OK && guard_intact(&room) && (PQM4_SMALL || used_all()),
          "verifies");
    for (size_t len = s->verify_min; len < s->verify_fast + 1024; len += 1024) {
        check(verify(len) == PQM4_OK && guard_intact(&room), "nor a verdict");
    }
    check(verify(s->verify_fast - 1) == PQM4_OK && guard_intact(&room), "just below _FAST_BYTES");
    check(verify(s->verify_min - 1) == PQM4_ERR_WORKSPACE, "verifying needs _MIN_BYTES");
    context_len--;
    check(verify(s->verify_min) == PQM4_ERR_REJECTED, "another context is rejected");
    context_len += 2;
    check(verify(s->verify_min) == PQM4_ERR_ARGUMENT, "a context can be too long to verify");
    check(refuses(sign(s->sign_min), PQM4_ERR_ARGUMENT), "and to sign");
    context_len--;
    check(refuses(sign(s->sign_min - 1), PQM4_ERR_WORKSPACE), "signing needs _MIN_BYTES");
}

#ifndef __arm__
/* What one attempt leaves for the next depends on the size, and on how both of them end. */
static void spare_workspace(void) {
    const uint64_t kept = expected;
    int ok = 1;
    for (size_t spare = 0; spare < 24 * 768; spare += spare < 4480 ? 320 : 1536) {
        context_len = spare / 320;
        ok &= sign(s->sign_fast) == PQM4_OK;
        expected = checksum(0, signature.data, signature.len);
        ok &= signs_as_expected(sign(s->sign_min + spare));
    }
    check(ok, "each use of spare workspace gives the same signature");
    expected = kept;
    context_len = PQM4_CONTEXT_MAX_BYTES;
    check(signs_as_expected(sign(s->sign_fast)), "the first signature is back");
}
#endif

static int mu_in_parts(uint8_t *mu, int signing, size_t step) {
    pqm4_mldsa_stream stream;
    int status = signing ? pqm4_mldsa_sign_init(&stream, s->set, context, context_len, sk, s->sk)
                         : pqm4_mldsa_verify_init(&stream, s->set, context, context_len, pk, s->pk);
    status |= pqm4_mldsa_absorb(&stream, NULL, 0);
    for (size_t at = 0; at < sizeof message; at += step) {
        size_t left = sizeof message - at;
        status |= pqm4_mldsa_absorb(&stream, message + at, left < step ? left : step);
    }
    status |= pqm4_mldsa_final_mu(mu, &stream);
    return status == PQM4_OK && pqm4_mldsa_absorb(&stream, message, 1) == PQM4_ERR_ARGUMENT;
}

static void streams(void) {
    static const size_t steps[] = {1, 7, 135, 136, 137};
    uint8_t mu[PQM4_MLDSA_MU_BYTES], again[PQM4_MLDSA_MU_BYTES];
    int ok = mu_in_parts(mu, 1, sizeof message);
    for (size_t i = 0; i < 2 * sizeof steps / sizeof *steps; i++) {
        ok &= mu_in_parts(again, i % 2, steps[i / 2]) && memcmp(mu, again, sizeof mu) == 0;
    }
    check(ok, "mu is the same from either key, however the message is cut");
    place(s->sign_fast);
    check(refuses(pqm4_mldsa_sign_mu(signature.data, s->set, mu, sizeof mu - 1, sk, s->sk,
                                     pqm4_deterministic, NULL, room.data, room.len),
                  PQM4_ERR_ARGUMENT),
          "a short mu is refused");
    check(signs_as_expected(pqm4_mldsa_sign_mu(signature.data, s->set, mu, sizeof mu, sk, s->sk,
                                               pqm4_deterministic, NULL, room.data, room.len)),
          "signing mu is signing the message");
    check(pqm4_mldsa_verify_mu(s->set, signature.data, s->signature, mu, sizeof mu, pk, s->pk,
                               room.data, room.len) == PQM4_OK,
          "and so is verifying");

    pqm4_mldsa_stream stream;
    check(pqm4_mldsa_verify_init(&stream, s->set, NULL, 0, sk, s->sk) == PQM4_ERR_MALFORMED &&
              pqm4_mldsa_final_mu(mu, &stream) == PQM4_ERR_ARGUMENT && (mu[0] | mu[63]) == 0,
          "a stream that did not start gives no mu");
    check(pqm4_mldsa_sign_init(&stream, s->set, context, sizeof context, sk, s->sk) ==
                  PQM4_ERR_ARGUMENT &&
              pqm4_mldsa_absorb(&stream, message, 1) == PQM4_ERR_ARGUMENT &&
              pqm4_mldsa_sign_init(NULL, s->set, NULL, 0, sk, s->sk) == PQM4_ERR_ARGUMENT &&
              pqm4_mldsa_absorb(NULL, message, 1) == PQM4_ERR_ARGUMENT,
          "and takes no parts");
}

static int sign_from_seed(const uint8_t *seed, size_t seed_len, size_t len) {
    place(len);
    return pqm4_mldsa_sign_from_seed(signature.data, s->set, message, sizeof message, context,
                                     context_len, seed, seed_len, pqm4_deterministic, NULL,
                                     room.data, len);
}

/* The key pair was made from the context's first bytes. */
static void seeds(void) {
    enum { SEED = PQM4_MLDSA_KEYPAIR_SEED_BYTES, LEAST = PQM4_MLDSA44_SIGNATURE_BYTES };
    uint8_t seed[SEED], mu[PQM4_MLDSA_MU_BYTES];
    memcpy(seed, context, SEED);
    check(signs_as_expected(sign_from_seed(seed, SEED, s->sign_seed)) && used_all(),
          "the seed signs as its key does");
    check(mu_in_parts(mu, 0, sizeof message), "mu from the public key");
    place(s->sign_seed + 5000);
    check(signs_as_expected(pqm4_mldsa_sign_mu_from_seed(signature.data, s->set, mu, sizeof mu,
                                                         seed, SEED, pqm4_deterministic, NULL,
                                                         room.data, room.len)),
          "and so it signs mu, with entries cached");
    check(refuses_within(LEAST, sign_from_seed(seed, SEED, s->sign_seed - 1), PQM4_ERR_WORKSPACE),
          "a seed needs _SEED_BYTES");
    check(refuses_within(LEAST, sign_from_seed(sk, s->sk, s->sign_seed), PQM4_ERR_MALFORMED),
          "an expanded key is no seed");
    for (unsigned blank = 0; blank < 4; blank++) {
        memcpy(seed, context, SEED);
        memset(seed + blank % 2 * SEED / 2, blank / 2 * 0xFF, SEED / 2);
        check(refuses_within(LEAST, sign_from_seed(seed, SEED, s->sign_seed), PQM4_ERR_MALFORMED),
              "a seed that is half blank is refused");
    }
}

static int sign_prepared(size_t len) {
    return pqm4_mldsa_sign_prepared(signature.data, s->set, message, sizeof message, context,
                                    context_len, room.data, s->prepared_sk, pqm4_deterministic,
                                    NULL, room.data + s->prepared_sk, len);
}

static int verify_prepared(size_t message_len, size_t len) {
    return pqm4_mldsa_verify_prepared(s->set, signature.data, s->signature, message, message_len,
                                      context, context_len, room.data, s->prepared_pk,
                                      room.data + s->prepared_pk, len);
}

static void prepared_keys(void) {
    place(s->prepared_sk + s->sign_prepared);
    check(pqm4_mldsa_prepare_secret_key(room.data, s->prepared_sk - 1, s->set, sk, s->sk) ==
                  PQM4_ERR_WORKSPACE &&
              refuses_within(PQM4_MLDSA44_SIGNATURE_BYTES, sign_prepared(s->sign_prepared),
                             PQM4_ERR_ARGUMENT),
          "a secret key that was not prepared does not sign");
    MUST_SUCCEED("prepare", pqm4_mldsa_prepare_secret_key, room.data, s->prepared_sk, s->set, sk,
                 s->sk);
    uint64_t key = checksum(0, room.data, s->prepared_sk);
    check(refuses(sign_prepared(s->sign_prepared - 1), PQM4_ERR_WORKSPACE),
          "it needs its workspace");
    check(signs_as_expected(sign_prepared(s->sign_prepared)) &&
              checksum(0, room.data, s->prepared_sk) == key,
          "a prepared key signs the same, and is only read");
    check(verify_prepared(sizeof message, s->verify_fast) == PQM4_ERR_ARGUMENT,
          "it is no public key");

    place(s->prepared_pk + s->verify_fast);
    check(pqm4_mldsa_prepare_public_key(room.data, s->prepared_pk, s->set, pk, s->pk - 1) ==
                  PQM4_ERR_MALFORMED &&
              verify_prepared(sizeof message, s->verify_fast) == PQM4_ERR_ARGUMENT,
          "a public key that was not prepared does not verify");
    MUST_SUCCEED("prepare", pqm4_mldsa_prepare_public_key, room.data, s->prepared_pk, s->set, pk,
                 s->pk);
    check(verify_prepared(sizeof message, s->verify_fast) == PQM4_OK && guard_intact(&room) &&
              verify_prepared(sizeof message - 1, s->verify_fast) == PQM4_ERR_REJECTED &&
              verify_prepared(sizeof message, s->verify_fast - 1) == PQM4_ERR_WORKSPACE,
          "a prepared key gives the same verdicts");
}

static int sign_digest(int algorithm, size_t len, pqm4_random_fn random) {
    return pqm4_mldsa_sign_prehashed(signature.data, s->set, algorithm, message, len, NULL, 0, sk,
                                     s->sk, random, NULL, room.data, room.len);
}

static int verify_digest(int algorithm) {
    return pqm4_mldsa_verify_prehashed(s->set, signature.data, s->signature, algorithm, message, 32,
                                       NULL, 0, pk, s->pk, room.data, room.len);
}

static void digests(void) {
    place(s->sign_fast);
    check(
        refuses(sign_digest(0, 32, pqm4_deterministic), PQM4_ERR_ARGUMENT) &&
            refuses(sign_digest(13, 32, pqm4_deterministic), PQM4_ERR_ARGUMENT) &&
            refuses(sign_digest(PQM4_PREHASH_SHA2_512, 32, pqm4_deterministic), PQM4_ERR_ARGUMENT),
        "a digest needs a known algorithm and its length");
    check(refuses(sign_digest(PQM4_PREHASH_SHA2_256, 32, NULL), PQM4_ERR_ARGUMENT),
          "a null generator does not mean deterministic");
    check(sign_digest(PQM4_PREHASH_SHA2_256, 32, pqm4_deterministic) == PQM4_OK &&
              verify_digest(PQM4_PREHASH_SHA2_256) == PQM4_OK &&
              verify_digest(PQM4_PREHASH_SHA3_256) == PQM4_ERR_REJECTED &&
              pqm4_mldsa_verify(s->set, signature.data, s->signature, message, 32, NULL, 0, pk,
                                s->pk, room.data, room.len) == PQM4_ERR_REJECTED,
          "a digest's signature is bound to its algorithm");
}

/* Each pointer in turn is null. */
static void null_pointers(void) {
    int ok = 1;
    for (int i = 0; i < 6; i++) {
#define OR_NULL(index, pointer) (i == (index) ? NULL : (pointer))
        ok &= pqm4_mldsa_verify(OR_NULL(0, s->set), OR_NULL(1, signature.data), s->signature,
                                OR_NULL(2, message), 1, OR_NULL(3, context), 1, OR_NULL(4, pk),
                                s->pk, OR_NULL(5, room.data), room.len) == PQM4_ERR_ARGUMENT;
    }
    for (int i = 0; i < 6; i++) {
        int status =
            pqm4_mldsa_sign(OR_NULL(0, signature.data), OR_NULL(1, s->set), OR_NULL(2, message), 1,
                            OR_NULL(3, context), 1, OR_NULL(4, sk), s->sk, pqm4_deterministic, NULL,
                            OR_NULL(5, room.data), room.len);
        ok &= i < 2 ? status == PQM4_ERR_ARGUMENT : refuses(status, PQM4_ERR_ARGUMENT);
    }
    for (int i = 0; i < 4; i++) {
        ok &= pqm4_mldsa_keypair_from_seed(OR_NULL(0, pk), OR_NULL(1, sk), OR_NULL(2, s->set),
                                           OR_NULL(3, message), 32) == PQM4_ERR_ARGUMENT;
    }
    check(ok, "null pointers are refused");
    check(pqm4_mldsa_keypair(pk, sk, s->set, pqm4_deterministic, NULL) == PQM4_ERR_RNG,
          "pqm4_deterministic makes no key");
}

int main(void) {
    harness_begin(BOARD_CLOCK_FAST);
    random_from_seed(3);
    for (s = all_sizes; s < all_sizes + SETS; s++) {
        randombytes(message, sizeof message);
        randombytes(context, sizeof context);
        check(pqm4_mldsa_public_key_bytes(s->set) == s->pk &&
                  pqm4_mldsa_secret_key_bytes(s->set) == s->sk &&
                  pqm4_mldsa_signature_bytes(s->set) == s->signature,
              s->name);
        MUST_SUCCEED("keypair", pqm4_mldsa_keypair_from_seed, pk, sk, s->set, context, 32);
        workspaces();
#ifndef __arm__
        spare_workspace();
#endif
        streams();
        seeds();
        prepared_keys();
        digests();
        null_pointers();
    }
    print_text("all checks ran\n");
    harness_end();
}
