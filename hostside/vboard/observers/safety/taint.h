/* Follows secrets through registers, flags and RAM. README.md states the rules. */
#ifndef VBOARD_TAINT_H
#define VBOARD_TAINT_H

#include "core/flow.h"
#include "devices/exception.h"

void taint_start(void);

/* A frame has been pushed or popped. */
void taint_exception(uint32_t pc, const exception_frame *frame, bool entering);

/* Before an instruction runs, or in its place if an IT block skips it. */
void taint_step(uint32_t pc, const insn *i, const flow *f, uint32_t data, bool runs);

#endif
