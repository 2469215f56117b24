# The variables that a user may set. A board's board.mk may declare more, also with ?=.

BUILD_ROOT ?= build
COPIES ?=
V ?=

BOARD ?= stm32f4discovery
CPU ?= cortex-m4
core := $(firstword $(subst +, ,$(CPU)))
no_fpu := $(filter cortex-m0% cortex-m1 cortex-m1.% cortex-m23 cortex-m3 nofp,$(subst +, ,$(CPU)))
FLOAT_ABI ?= $(if $(no_fpu),soft,hard)

COMPILER ?= gcc
LTO ?= 0
PREFER ?= speed
EXTRA_CFLAGS ?=
# The name of a function of the user's, which the library's long calls then reach.
PROGRESS_HOOK ?=
# Left empty, these three have defaults that depend on what is built; see toolchain.mk.
OPT ?=
PORTABLE ?=
FP_REGISTERS ?=

# Executions in one run of a speed image. Left empty, the harness chooses.
ITERATIONS ?=
FOREIGN ?=
# Whether code in FOREIGN that lies in a checkout of mupq/pqm4 gets our hashes or that checkout's.
FOREIGN_HASHES ?= ours

EXTRA_HOST_CFLAGS ?=
SANITIZE ?= 0
WERROR ?= 0

CROSS ?= arm-none-eabi-
CLANG ?= clang
HOST_CC ?= cc
PYTHON ?= python3

PREFIX ?= /usr/local/arm-none-eabi
DESTDIR ?=

$(call choose,COMPILER,gcc clang)
$(call choose,FLOAT_ABI,hard softfp soft)
$(if $(no_fpu),$(call choose,FLOAT_ABI,soft,$(CPU) has no FPU))
$(call choose,FOREIGN_HASHES,ours own)
$(call choose,PREFER,speed size)
$(if $(OPT),$(call choose,OPT,0 1 2 3 s g))
$(foreach name,PORTABLE FP_REGISTERS,$(if $($(name)),$(call choose,$(name),0 1)))
$(foreach name,LTO SANITIZE WERROR,$(call choose,$(name),0 1))
$(if $(filter-out 1,$(words $(BUILD_ROOT))),$(error BUILD_ROOT must be one path without spaces))
$(if $(PROGRESS_HOOK),$(if $(shell printf %s $(call quote,$(PROGRESS_HOOK)) | grep -x '[A-Za-z_][A-Za-z0-9_]*'),,\
    $(error PROGRESS_HOOK must be the name of a C function, such as feed_watchdog)))
$(if $(word 2,$(COPIES)),$(error COPIES must be a path without spaces))

# Some shells leave the ~ of NAME=~/x to us.
from_home = $(if $(filter ~/%,$(firstword $1)),$(HOME)$(patsubst ~/%,/%,$1),$1)
override BUILD_ROOT := $(patsubst %/,%,$(call from_home,$(BUILD_ROOT)))
override COPIES := $(call from_home,$(COPIES))

# A name on the command line that nothing reads is a mistake. Other people's makefiles have names of
# their own, though: those that call this one, and those that it calls.
given := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name)))
ifeq ($(MAKELEVEL)$(value FOREIGN)$(wildcard crypto_*/*/*/config.mk),0)
declared := $(if $(given),$(sort $(shell sed -n 's/^\([A-Z0-9_]*\) ?=.*/\1/p' mk/*.mk boards/*/*.mk)))
$(foreach name,$(filter-out $(mupq_variables) $(declared),$(given)),\
    $(error there is no variable $(name); there are: $(declared)))
endif

# `make describe` opens every command of pqm4, so it is spared the rules that only a build needs.
builds := $(filter-out describe,$(or $(MAKECMDGOALS),all))

# Whatever writes to BUILD_ROOT does so under its lock. -n and -q write nothing.
letters := $(filter-out ---%,$(firstword -$(MAKEFLAGS)))
only_looks := $(findstring n,$(letters))$(findstring q,$(letters))
needs_lock := $(strip $(if $(only_looks)$(filter $(BUILD_ROOT),$(PQM4_LOCKED)),,$(builds)))
