# The one description of the build. docs/framework.md lists the targets and the variables, and
# mk/README.md says how these files fit together.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all clean describe FORCE

include mk/rules.mk
include mk/mupq.mk
include mk/settings.mk

ifdef needs_lock
include mk/lock.mk
else
include mk/toolchain.mk
include mk/modules.mk
include mk/kernels.mk
include mk/images.mk
include mk/implementations.mk
include mk/foreign.mk
include mk/mupq_targets.mk
include mk/programs.mk
include mk/polymul.mk
include mk/function.mk
include mk/prove.mk
include mk/vboard.mk
include mk/library.mk
include mk/dist.mk
include mk/clean.mk

-include $(if $(builds),$(wildcard $(objects:.o=.d)))
# No makefile is ever remade, so make need not look for a rule for each.
$(sort $(MAKEFILE_LIST)): ;
endif
