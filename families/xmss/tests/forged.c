#include "families/xmss/harness/family.h"

#include "common/symmetric/winternitz/harness/forged.h"
