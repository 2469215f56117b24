/* A plain compression function reads each word once, so only a second run shows a skipped load. */
#include "common/base/verdict.h"
#include "common/symmetric/sha2/checked.h"

#define SAME "only a fault makes two runs differ"

static uint32_t differ(const pqm4_sha2_context *context, const pqm4_sha2_context *twin) {
    const uint32_t difference =
        pqm4_difference((const uint8_t *)context, (const uint8_t *)twin, sizeof *twin);
    return PQM4_DECLASSIFIED(pqm4_nonzero_mask(difference), SAME);
}

size_t pqm4_digest_absorb_twice(pqm4_sha2_context *context, const uint8_t *in, size_t len) {
    const size_t before = (size_t)context->length;
    pqm4_sha2_context twin;
    memcpy(&twin, context, sizeof twin);
    pqm4_digest_absorb(&twin, in, len);
    pqm4_digest_absorb(context, in, len);
    return differ(context, &twin) ? 0 : (size_t)context->length - before;
}

void pqm4_digest_finish_twice(pqm4_sha2_context *context, uint8_t *out, size_t len) {
    pqm4_sha2_context twin;
    memcpy(&twin, context, sizeof twin);
    pqm4_digest_finish(twin.block, len, &twin);
    pqm4_digest_finish(context->block, len, context);
    if (!differ(context, &twin)) {
        memmove(out, context->block, len);
    }
}
