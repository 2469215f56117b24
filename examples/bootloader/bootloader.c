/*
 * Starts the application in the slot if the vendor has signed it. The signature follows it there.
 *
 * No single skipped instruction leads to the jump, as `pqm4 faults` checks. A product must also
 * refuse old versions, and keep the slot from changing once it is checked.
 */
#include "board.h"

#include <pqm4/lms.h>
#include <pqm4/mldsa.h>

#define SCB_VTOR REGISTER(0xE000ED08)
#define APPLICATION ((const uint8_t *)SLOT_ADDRESS)
#define SIGNATURE (APPLICATION + APPLICATION_BYTES)

static const uint8_t key[] = {
#include "public_key.inc"
};

#ifdef WITH_LMS

/* In parts, as it could come from serial flash or a radio. */
static int verify(void) {
    enum { PART_BYTES = 1024 };
    /* The key has the levels, the height and the width. Here all levels are alike. */
    const size_t len = PQM4_HSS_SIGNATURE_BYTES(32, 1u << (key[11] - 1), 5u * (key[7] - 4), key[3]);
    pqm4_lms_stream stream;
    int status = pqm4_lms_verify_init(&stream, PQM4_HSS_SHA256, SIGNATURE, len, key, sizeof key);
    for (size_t at = 0; at < APPLICATION_BYTES && status == PQM4_OK; at += PART_BYTES) {
        status = pqm4_lms_absorb(&stream, APPLICATION + at, PART_BYTES);
    }
    /* A stream that has failed fails here too, so no earlier PQM4_OK can pass for the verdict. */
    return pqm4_lms_verify_final(&stream, SIGNATURE, len, key, sizeof key);
}

#else

static int verify(void) {
    /* With a context, nothing else that the key has signed can pass for an update. */
    static const uint8_t context[] = "firmware update 1";
    uint8_t workspace[PQM4_MLDSA87_VERIFY_WORKSPACE_MIN_BYTES];
    return pqm4_mldsa_verify(PQM4_MLDSA87, SIGNATURE, PQM4_MLDSA87_SIGNATURE_BYTES, APPLICATION,
                             APPLICATION_BYTES, context, sizeof context - 1, key, sizeof key,
                             workspace, sizeof workspace);
}

#endif

/* An error spoils the entry point, in case a glitch has led here. */
static void start(uint32_t errors) {
    const uint32_t *vectors = (const uint32_t *)SLOT_ADDRESS;
    SCB_VTOR = SLOT_ADDRESS;
    __asm__ volatile("msr msp, %0; bx %1" ::"r"(vectors[0]), "r"(vectors[1] | errors) : "memory");
}

int main(void) {
    /* An error until it is written, and read anew each time. */
    volatile int status = PQM4_ERR_REJECTED;
    status = verify();
#ifdef BOARD_MHZ
    board_print("bootloader: ");
    board_print_number(REGISTER(0xE0001004) / (1000 * BOARD_MHZ)); /* DWT_CYCCNT */
    board_print(" ms\n");
#endif
    if (status == PQM4_OK) {
        board_print("bootloader: the signature is good\n");
        start((uint32_t)status);
    }
    board_print("bootloader: the update is refused\n");
    return 1;
}
