/*
 * The known-answer test of LMS and of XMSS. A family includes this once, when it has defined
 * FAMILY(name) as in calls.h, WORKSPACE_BYTES, and a function that writes a key and behind it a
 * signature of the test input, and returns the end of that:
 *
 *     uint8_t *write_case(uint8_t *key, size_t *key_len, const FAMILY(set) *);
 */
#include "common/base/self_test.h"

int FAMILY(self_test)(const FAMILY(set) * set, void *workspace, size_t workspace_len) {
    const size_t used = set ? WORKSPACE_BYTES : 0;
    const int status = pqm4_admit_self_test(workspace, workspace_len, used);
    if (status != PQM4_OK) {
        return status;
    }
    uint8_t *const key = workspace;
    size_t key_len;
    const size_t len = (size_t)(write_case(key, &key_len, set) - key);
    int failed = 0;
    for (size_t cut = 0; cut < 2; cut++) {
        failed |= FAMILY(verify)(set, key + key_len, len - key_len, pqm4_test_input,
                                 PQM4_TEST_INPUT_BYTES - cut, key,
                                 key_len) != (cut ? PQM4_ERR_REJECTED : PQM4_OK);
    }
    return pqm4_end_self_test(failed, workspace, used);
}
