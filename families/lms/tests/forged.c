#include "families/lms/harness/family.h"

#include "common/symmetric/winternitz/harness/forged.h"
