/*
 * The public calls that verify, which LMS and XMSS have alike. A family includes this once, when it
 * has defined FAMILY(name) as its prefix on a name, and these two. `given` is signature and key.
 *
 *     int begin(wots_stream *, const FAMILY(set) *, const pqm4_buffer given[2]);
 *     pqm4_verdict judge(wots_stream *, const pqm4_buffer given[2]);
 */
#include "common/symmetric/winternitz/stream.h"

typedef char stream_fits[sizeof(wots_stream) == sizeof(FAMILY(stream)) ? 1 : -1];

/* A skip can leave the message in the place of the key, so the key's address is read anew. */
static PQM4_INLINE int conclude(pqm4_verdict verdict, const pqm4_buffer given[2],
                                const uint8_t **public_key) {
    verdict = (pqm4_verdict)pqm4_afresh((uint32_t)verdict);
    return pqm4_conclude(verdict +
                         pqm4_doubt((uintptr_t)given[1].data != PQM4_REREAD_ADDRESS(*public_key)));
}

int FAMILY(verify_init)(FAMILY(stream) * stream, const FAMILY(set) * set, const uint8_t *signature,
                        size_t signature_len, const uint8_t *public_key, size_t public_key_len) {
    const pqm4_buffer given[] = {{signature, signature_len}, {public_key, public_key_len}};
    return begin(pqm4_retype(stream), set, given);
}

int FAMILY(absorb)(FAMILY(stream) * stream, const uint8_t *part, size_t part_len) {
    return pqm4_wots_absorb(pqm4_retype(stream), part, part_len);
}

int FAMILY(verify_final)(FAMILY(stream) * stream, const uint8_t *signature, size_t signature_len,
                         const uint8_t *public_key, size_t public_key_len) {
    const pqm4_buffer given[] = {{signature, signature_len}, {public_key, public_key_len}};
    return conclude(judge(pqm4_retype(stream), given), given, &public_key);
}

int FAMILY(verify)(const FAMILY(set) * set, const uint8_t *signature, size_t signature_len,
                   const uint8_t *message, size_t message_len, const uint8_t *public_key,
                   size_t public_key_len) {
    /* In two steps, or -O3 saves more registers than 1 KB has room for. */
    pqm4_buffer given[2];
    given[0] = (pqm4_buffer){signature, signature_len};
    pqm4_afresh(0);
    given[1] = (pqm4_buffer){public_key, public_key_len};
    wots_stream stream;
    pqm4_verdict verdict = begin(&stream, set, given);
    if (verdict == PQM4_OK) {
        wots_absorb(&stream, message, &message_len); /* An error ends the stream. */
        verdict = judge(&stream, given);
    }
    return conclude(verdict, given, &public_key);
}
