/*
 * digest.h for a verifier's message, which one skipped instruction must not turn into another.
 * README.md has the reasoning. These calls and the plain ones may follow each other on a context.
 */
#ifndef PQM4_SHA2_CHECKED_H
#define PQM4_SHA2_CHECKED_H

#include "common/symmetric/sha2/digest.h"

/* pqm4_store32_big, without the copy on the stack that gcc -Os leaves of that. */
static PQM4_INLINE void sha2_store_big(uint8_t *out, uint32_t x) {
#if defined(__GNUC__) && defined(__ARMEL__)
    typedef uint32_t __attribute__((may_alias, aligned(1))) word;
    *(word *)out = __builtin_bswap32(x);
#else
    pqm4_store32_big(out, x);
#endif
}

/* Returns len, unless a skip has changed what was absorbed. */
typedef size_t pqm4_absorb_checked_fn(pqm4_sha2_context *context, const uint8_t *in, size_t len);

/*
 * out has room for len bytes, rounded up to words. After a skip this may write nothing, so out must
 * not hold what a forger has chosen.
 */
typedef void pqm4_finish_checked_fn(pqm4_sha2_context *context, uint8_t *out, size_t len);

/* These need no variant in the context, and do not link the plain compression function. */
pqm4_absorb_checked_fn pqm4_sha256_absorb_checked;
pqm4_finish_checked_fn pqm4_sha256_finish_checked;

/* For any variant, in twice the time. */
pqm4_absorb_checked_fn pqm4_digest_absorb_twice;
pqm4_finish_checked_fn pqm4_digest_finish_twice;

#endif
