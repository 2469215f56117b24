/* The sizes of the NIST API for the set that FNDSA_SET names, such as FALCON512. */
#ifndef PQM4_FNDSA_NIST_H
#define PQM4_FNDSA_NIST_H

#define PQM4_NIST_DUE(message_len, pk) ((message_len) + PQM4_REREAD_ADDRESS(pk))
#include "common/base/nist_sign.h"

#include <pqm4/provisional/fndsa.h>

#define FNDSA(suffix) PQM4_JOIN(PQM4_, FNDSA_SET, suffix)

#define NIST_PUBLICKEYBYTES FNDSA(_PUBLIC_KEY_BYTES)
#define NIST_SECRETKEYBYTES FNDSA(_SECRET_KEY_BYTES)
#define NIST_BYTES FNDSA(_SIGNATURE_BYTES)

#endif
