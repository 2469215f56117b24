/*
 * What all of the library's functions have in common.
 *
 * Outputs come first. Byte pointers may have any alignment. Nothing uses the heap or writable
 * globals, so every function is re-entrant. One that can fail returns PQM4_OK or a code below.
 *
 * Failure. The outputs are zeroed, as far as the caller is known to own them. If an argument is
 * refused and no key's length bears the parameter set out, that is their size in the family's
 * smallest set.
 *
 * Overlap. Inputs may overlap each other, and a seed may lie in an output. An output, workspace or
 * stream that overlaps any other buffer of the call gives PQM4_ERR_ARGUMENT, and such an output is
 * left as it was, so that no input is lost. So is one that holds the seed of a key pair, whenever
 * an argument is refused. The headers of the hashes and ciphers allow more.
 *
 * Blank keys. Every call of a KEM or signature scheme gives PQM4_ERR_MALFORMED for a key that is
 * all 00 or all ff: wiped, erased or never written. Each header says which partly blank keys it
 * refuses too. Seeds may be blank.
 *
 * Streams. Any error ends a stream or hash context, and so does its final call. One that has ended,
 * or was never started, gives PQM4_ERR_ARGUMENT until it is started again.
 *
 * Self-tests. A scheme's _self_test runs its operations on fixed inputs, and compares their results
 * with known answers. Its _pairwise_test finds whether two keys are a pair. Nothing calls them for
 * you. Their workspaces have any alignment, and keep no secret. Errors: PQM4_ERR_SELF_TEST;
 * PQM4_ERR_ARGUMENT; PQM4_ERR_WORKSPACE; from the second also PQM4_ERR_MALFORMED for a key that the
 * scheme's calls refuse, and PQM4_ERR_RNG.
 *
 * Key files. A scheme's _public_key_in_spki takes the DER of a SubjectPublicKeyInfo, with nothing
 * after it, and points *public_key at the raw key inside, which has the set's length. Any other
 * input, such as the key of another set, gives PQM4_ERR_MALFORMED and a null pointer. The key
 * itself is checked where it is used.
 */
#ifndef PQM4_COMMON_H
#define PQM4_COMMON_H

#include <pqm4/build.h>
#include <stddef.h>
#include <stdint.h>

/* The release. The packages and `pqm4 --version` take it from here. */
#define PQM4_VERSION_MAJOR 0
#define PQM4_VERSION_MINOR 2
#define PQM4_VERSION_PATCH 0
#define PQM4_VERSION_JOIN_(major, minor, patch) #major "." #minor "." #patch
#define PQM4_VERSION_EXPAND_(major, minor, patch) PQM4_VERSION_JOIN_(major, minor, patch)
#define PQM4_VERSION                                                                               \
    PQM4_VERSION_EXPAND_(PQM4_VERSION_MAJOR, PQM4_VERSION_MINOR, PQM4_VERSION_PATCH)

#define PQM4_OK 0
/* The caller's mistake: a null pointer, an unknown parameter set, a wrong length, an overlap. */
#define PQM4_ERR_ARGUMENT (-1)
/* A key, ciphertext or signature has a wrong length or encoding, or a key is blank or damaged. */
#define PQM4_ERR_MALFORMED (-2)
/* The input is well formed but not authentic: a signature or tag does not verify. */
#define PQM4_ERR_REJECTED (-3)
/* The random callback reported failure. */
#define PQM4_ERR_RNG (-4)
/* The workspace is smaller than the call needs. */
#define PQM4_ERR_WORKSPACE (-5)
/* A self-test or pairwise test has found a wrong result. Stop using the scheme, or that key. */
#define PQM4_ERR_SELF_TEST (-6)

/* The most that the random callback is asked for at once. */
#define PQM4_RANDOM_MAX_BYTES 256

#if defined(__GNUC__)
#define PQM4_MUST_CHECK __attribute__((warn_unused_result))
#else
#define PQM4_MUST_CHECK
#endif

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Fills out with len bytes from a cryptographically secure generator and returns 0, or returns
 * anything else if it cannot. context is the pointer that the caller passed beside the callback,
 * and may be null. out has any alignment, and len is from 1 to PQM4_RANDOM_MAX_BYTES.
 */
typedef int (*pqm4_random_fn)(void *context, uint8_t *out, size_t len);

/* Sets len bytes to zero in a way that the compiler cannot remove. For keys and shared secrets. */
void pqm4_wipe(void *buffer, size_t len);

#ifdef __cplusplus
}
#endif

#endif
