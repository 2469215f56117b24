/* Every call of HQC through every mistake. */
#include <pqm4/provisional/hqc.h>

#include "tests/misuse/mistakes.h"

CALL(hqc_keypair, "PSw", OUT(0), OUT(1), SET, RANDOM, B(2))
CALL(hqc_keypair_from_seed, "PSdw", OUT(0), OUT(1), SET, B(2), B(3))
CALL(hqc_check_public_key, "p", SET, B(0))
CALL(hqc_check_key_pair, "psw", SET, B(0), B(1), B(2))
CALL(hqc_encaps, "CKpw", OUT(0), OUT(1), SET, B(2), RANDOM, B(3))
CALL(hqc_encaps_from_seed, "CKpdw", OUT(0), OUT(1), SET, B(2), B(3), B(4))
CALL(hqc_decaps, "Kcsw", OUT(0), SET, B(1), B(2), B(3))
CALL(hqc_prepare_public_key, "Qp", B(0), SET, B(1))
CALL(hqc_prepare_secret_key, "Rsw", B(0), SET, B(1), B(2))
CALL(hqc_encaps_prepared, "CKqw", OUT(0), OUT(1), SET, B(2), RANDOM, B(3))
CALL(hqc_decaps_prepared, "Kcrw", OUT(0), SET, B(1), B(2), B(3))

static void damage(size_t key, size_t at) {
    const call c = {"psw", call_hqc_check_key_pair};
    arguments a = fresh(&c);
    a.at[key][at] ^= 1;
    refused(&c, &a, PQM4_ERR_MALFORMED, "a flipped bit is found");
}

/* The seed lies at the start of an output, and `a` has a mistake. */
static void keeps_seed(arguments a, size_t home, int status) {
    arguments own = a;
    a.at[2] = memcpy(a.at[home], own.at[2], PQM4_HQC_KEYPAIR_SEED_BYTES);
    claim(call_hqc_keypair_from_seed(&a) == status, "a mistake is refused with the seed in place");
    claim(!memcmp(a.at[2], own.at[2], PQM4_HQC_KEYPAIR_SEED_BYTES), "an error loses no seed");
    claim(!a.at[!home] || all_are(0, a.at[!home], a.len[!home]), "it zeroes the other output");
    release(&own);
}

static void mistakes_in_place(const call *c, size_t home) {
    arguments a = fresh(c);
    a.len[3] = 100;
    keeps_seed(a, home, PQM4_ERR_WORKSPACE);
    a = fresh(c);
    a.len[2]--;
    keeps_seed(a, home, PQM4_ERR_MALFORMED);
    a = fresh(c);
    memset(a.at[2], 0, 16);
    keeps_seed(a, home, PQM4_ERR_MALFORMED);
    a = fresh(c);
    a.set = NULL;
    keeps_seed(a, home, PQM4_ERR_ARGUMENT);
    a = fresh(c);
    free(a.at[!home]);
    a.at[!home] = NULL;
    keeps_seed(a, home, PQM4_ERR_ARGUMENT);
}

int main(void) {
    own_set = PQM4_HQC1, larger_set = PQM4_HQC5;
    provide('p', PQM4_HQC1_PUBLIC_KEY_BYTES), provide('s', PQM4_HQC1_SECRET_KEY_BYTES);
    provide('c', PQM4_HQC1_CIPHERTEXT_BYTES), provide('k', PQM4_HQC_SHARED_SECRET_BYTES);
    provide('q', PQM4_HQC1_PREPARED_PUBLIC_KEY_BYTES);
    provide('r', PQM4_HQC1_PREPARED_SECRET_KEY_BYTES);
    provide('d', PQM4_HQC_KEYPAIR_SEED_BYTES), provide('w', PQM4_HQC1_WORKSPACE_BYTES);
    try_hqc_keypair(), try_hqc_keypair_from_seed();

    const call seeded = {"PSdw", call_hqc_keypair_from_seed};
    arguments a = fresh(&seeded);
    memset(a.at[2], 0, a.len[2]);
    refused(&seeded, &a, PQM4_ERR_MALFORMED, "a seed that would be a blank key is refused");
    mistakes_in_place(&seeded, 0), mistakes_in_place(&seeded, 1);

    const call keypair = {"PSw", call_hqc_keypair};
    a = fresh(&keypair);
    a.set = larger_set;
    refused(&keypair, &a, PQM4_ERR_WORKSPACE, "the buffers of a smaller set are not overrun");

    try_hqc_check_public_key(), try_hqc_check_key_pair();
    damage(0, 0), damage(0, 32), damage(0, PQM4_HQC1_PUBLIC_KEY_BYTES - 1), damage(1, 0),
        damage(1, 31);

    provide('d', PQM4_HQC1_ENCAPS_SEED_BYTES);
    try_hqc_encaps(), try_hqc_encaps_from_seed(), try_hqc_prepare_public_key();
    larger_set = NULL; /* A secret key has one length for all sets. */
    try_hqc_prepare_secret_key();
    larger_set = PQM4_HQC5;
    try_hqc_encaps_prepared();
    uint8_t sent[PQM4_HQC_SHARED_SECRET_BYTES];
    memcpy(sent, STOCK('k').data, sizeof sent);
    try_hqc_decaps_prepared();
    claim(!memcmp(sent, STOCK('k').data, sizeof sent), "gives the secret that was sent");

    const call decaps = {"Kcsw", call_hqc_decaps};
    a = fresh(&decaps);
    refused(&decaps, &a, PQM4_ERR_WORKSPACE, "the other calls' workspace is too small");
    provide('w', PQM4_HQC1_DECAPS_WORKSPACE_BYTES);
    try_hqc_decaps();
    return conclude();
}
