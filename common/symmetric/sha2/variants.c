/* The six functions of FIPS 180-4, with the initial values of its section 5.3. */
#include "common/symmetric/sha2/digest.h"

/* The first 32 bits of the fractions of the square roots of the first eight primes. */
const uint32_t pqm4_sha256_initial[] = {
    0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19,
};

/* The second 32 bits, for the next eight primes. */
static const uint32_t INITIAL_224[] = {
    0xC1059ED8, 0x367CD507, 0x3070DD17, 0xF70E5939, 0xFFC00B31, 0x68581511, 0x64F98FA7, 0xBEFA4FA4,
};

/* The first 64 bits, for the first eight primes. */
const uint32_t pqm4_sha512_initial[] = {
    0x6A09E667, 0xF3BCC908, 0xBB67AE85, 0x84CAA73B, 0x3C6EF372, 0xFE94F82B, 0xA54FF53A, 0x5F1D36F1,
    0x510E527F, 0xADE682D1, 0x9B05688C, 0x2B3E6C1F, 0x1F83D9AB, 0xFB41BD6B, 0x5BE0CD19, 0x137E2179,
};

/* The first 64 bits, for the next eight primes. */
static const uint32_t INITIAL_384[] = {
    0xCBBB9D5D, 0xC1059ED8, 0x629A292A, 0x367CD507, 0x9159015A, 0x3070DD17, 0x152FECD8, 0xF70E5939,
    0x67332667, 0xFFC00B31, 0x8EB44A87, 0x68581511, 0xDB0C2E0D, 0x64F98FA7, 0x47B5481D, 0xBEFA4FA4,
};

/* SHA-512 of "SHA-512/224", started from its own initial value with each byte XORed with A5. */
static const uint32_t INITIAL_512_224[] = {
    0x8C3D37C8, 0x19544DA2, 0x73E19966, 0x89DCD4D6, 0x1DFAB7AE, 0x32FF9C82, 0x679DD514, 0x582F9FCF,
    0x0F6D2B69, 0x7BD44DA8, 0x77E36F73, 0x04C48942, 0x3F9D85A8, 0x6A1D36C8, 0x1112E6AD, 0x91D692A1,
};

/* Likewise of "SHA-512/256". */
static const uint32_t INITIAL_512_256[] = {
    0x22312194, 0xFC2BF72C, 0x9F555FA3, 0xC84C64C2, 0x2393B86B, 0x6F53B151, 0x96387719, 0x5940EABD,
    0x96283EE2, 0xA88EFFE3, 0xBE5E1E25, 0x53863992, 0x2B0199FC, 0x2C85B8AA, 0x0EB72DDC, 0x81C52CA2,
};

#define INITIAL_256 pqm4_sha256_initial
#define INITIAL_512 pqm4_sha512_initial

#define DEFINE_VARIANT(name, core)                                                                 \
    const pqm4_sha2_variant pqm4_sha##name##_variant = {pqm4_sha##core##_compress, INITIAL_##name, \
                                                        PQM4_SHA##core##_BLOCK_BYTES,              \
                                                        PQM4_SHA##name##_BYTES}

DEFINE_VARIANT(224, 256);
DEFINE_VARIANT(256, 256);
DEFINE_VARIANT(384, 512);
DEFINE_VARIANT(512, 512);
DEFINE_VARIANT(512_224, 512);
DEFINE_VARIANT(512_256, 512);
