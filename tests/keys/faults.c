/*
 * faults FAULT SET... prints the status of each set's self-test, with that fault in the library.
 * The linker sends the library's calls of each wrapped function here.
 */
#include "families/mldsa/sets.h"
#include "found.h"

#include <stdio.h>

static const char *fault;
static uint8_t workspace[1 << 17];

static int planted(const char *name) {
    return strcmp(fault, name) == 0;
}

/* A function of up to six words that leaves a wrong bit where its first argument points. */
#define SPOIL(name)                                                                                \
    void __real_pqm4_##name(uint8_t *, size_t, size_t, size_t, size_t, size_t);                    \
    void __wrap_pqm4_##name(uint8_t *out, size_t a, size_t b, size_t c, size_t d, size_t e) {      \
        __real_pqm4_##name(out, a, b, c, d, e);                                                    \
        *out ^= (uint8_t)planted(#name);                                                           \
    }

SPOIL(keccak_permute)
SPOIL(sha256_compress)
SPOIL(sha256_compress_checked)
SPOIL(sha512_compress)
SPOIL(mlkem_inverse_ntt)
SPOIL(mldsa_ntt)
SPOIL(fndsa_ntt)
SPOIL(hqc1_horner)
SPOIL(convolve761_mod3)
SPOIL(x25519_invert)

uint32_t __real_pqm4_difference(const uint8_t *a, const uint8_t *b, size_t len);
uint32_t __wrap_pqm4_difference(const uint8_t *a, const uint8_t *b, size_t len) {
    return planted("all is equal") ? 0 : __real_pqm4_difference(a, b, len);
}

void __real_pqm4_copy_if(uint8_t *out, const uint8_t *in, size_t len, uint32_t mask);
void __wrap_pqm4_copy_if(uint8_t *out, const uint8_t *in, size_t len, uint32_t mask) {
    __real_pqm4_copy_if(out, in, len, planted("no rejection") ? 0 : mask);
}

#define WORDS                                                                                      \
    size_t a, size_t b, size_t c, size_t d, size_t e, size_t f, size_t g, size_t h, size_t i,      \
        size_t j, size_t k
#define MISJUDGE(name)                                                                             \
    int __real_pqm4_##name(WORDS);                                                                 \
    int __wrap_pqm4_##name(WORDS) {                                                                \
        return planted("all is accepted")   ? PQM4_OK                                              \
               : planted("all is rejected") ? PQM4_ERR_REJECTED                                    \
                                            : __real_pqm4_##name(a, b, c, d, e, f, g, h, i, j, k); \
    }

VERIFIERS(MISJUDGE)

/* An ML-DSA set whose signer lacks one reason to discard an attempt. */
static const void *loosened(const void *set) {
    static pqm4_mldsa_set copy;
    if (strncmp(fault, "no check of ", 12) != 0) {
        return set;
    }
    copy = *(const pqm4_mldsa_set *)set;
    copy.z_window.limit |= planted("no check of z") ? UINT32_MAX : 0;
    copy.low_window.limit |= planted("no check of the low bits") ? UINT32_MAX : 0;
    return &copy;
}

int main(int argc, char **argv) {
    fault = argv[1];
    for (int i = 2; i < argc; i++) {
#define RUN(family, set, len)                                                                      \
    if (strcmp(argv[i], #set) == 0) {                                                              \
        printf("%d\n", pqm4_##family##_self_test(loosened(set), workspace, len));                  \
    }
        SETS(RUN)
        if (strcmp(argv[i], "PQM4_X25519") == 0) {
            printf("%d\n", pqm4_x25519_self_test());
        }
    }
    return 0;
}
