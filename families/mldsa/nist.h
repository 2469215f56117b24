/* The sizes of the NIST API for the set that MLDSA_SET names: 44, 65 or 87. */
#ifndef PQM4_MLDSA_NIST_H
#define PQM4_MLDSA_NIST_H

#define PQM4_NIST_DUE(message_len, pk) ((message_len) + PQM4_REREAD_ADDRESS(pk))
#include "common/base/nist_sign.h"

#include <pqm4/mldsa.h>

#define MLDSA(suffix) PQM4_JOIN(PQM4_MLDSA, MLDSA_SET, suffix)

#define NIST_PUBLICKEYBYTES MLDSA(_PUBLIC_KEY_BYTES)
#define NIST_SECRETKEYBYTES MLDSA(_SECRET_KEY_BYTES)
#define NIST_BYTES MLDSA(_SIGNATURE_BYTES)

/* The NIST API keeps its workspace on the stack. Its size is all that sets m4stack apart. */
#ifdef PQM4_LEAST_STACK
#define MLDSA_SIGN_WORKSPACE_BYTES MLDSA(_SIGN_WORKSPACE_MIN_BYTES)
#define MLDSA_VERIFY_WORKSPACE_BYTES MLDSA(_VERIFY_WORKSPACE_MIN_BYTES)
#else
#define MLDSA_SIGN_WORKSPACE_BYTES MLDSA(_SIGN_WORKSPACE_FAST_BYTES)
#define MLDSA_VERIFY_WORKSPACE_BYTES MLDSA(_VERIFY_WORKSPACE_FAST_BYTES)
#endif

#endif
