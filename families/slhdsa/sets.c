/* The parameter sets of FIPS 205, table 2. */
#include "families/slhdsa/slhdsa_contracts.h"

/* The tree's total height is d h'. The standard's m and len follow from the rest. */
#define DEFINE_SETS(name, NAME, sha2_bits, n, d, layer_height, k, a)                               \
    const pqm4_slhdsa_set pqm4_slhdsa_sha2_##name = {&pqm4_slh_sha2,                               \
                                                     pqm4_slh_sha2_chain##n,                       \
                                                     &pqm4_slh_sha##sha2_bits,                     \
                                                     n,                                            \
                                                     d,                                            \
                                                     layer_height,                                 \
                                                     k,                                            \
                                                     a,                                            \
                                                     PQM4_SLHDSA_SHA2_##NAME##_SIGNATURE_BYTES};   \
    const pqm4_slhdsa_set pqm4_slhdsa_shake_##name = {&pqm4_slh_shake,                             \
                                                      pqm4_slh_shake_chain##n,                     \
                                                      NULL,                                        \
                                                      n,                                           \
                                                      d,                                           \
                                                      layer_height,                                \
                                                      k,                                           \
                                                      a,                                           \
                                                      PQM4_SLHDSA_SHAKE_##NAME##_SIGNATURE_BYTES}

DEFINE_SETS(128s, 128S, 256, 16, 7, 9, 14, 12);
DEFINE_SETS(128f, 128F, 256, 16, 22, 3, 33, 6);
DEFINE_SETS(192s, 192S, 512, 24, 7, 9, 17, 14);
DEFINE_SETS(192f, 192F, 512, 24, 22, 3, 33, 8);
DEFINE_SETS(256s, 256S, 512, 32, 8, 8, 22, 14);
DEFINE_SETS(256f, 256F, 512, 32, 17, 4, 35, 9);

size_t pqm4_slhdsa_public_key_bytes(const pqm4_slhdsa_set *set) {
    return set ? 2u * set->n : 0;
}

size_t pqm4_slhdsa_secret_key_bytes(const pqm4_slhdsa_set *set) {
    return set ? 4u * set->n : 0;
}

size_t pqm4_slhdsa_keypair_seed_bytes(const pqm4_slhdsa_set *set) {
    return set ? 3u * set->n : 0;
}

size_t pqm4_slhdsa_signature_bytes(const pqm4_slhdsa_set *set) {
    return set ? set->signature_bytes : 0;
}
