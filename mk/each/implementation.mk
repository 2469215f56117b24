# Our implementation in $(directory): its variables, its api.h, and its rules in each world.

id := $(subst /,_,$(directory))
implementations += $(id)
$(id).directory := $(directory)
$(id).kind := $(word 1,$(subst /, ,$(directory)))
$(id).scheme := $(word 2,$(subst /, ,$(directory)))
$(id).name := $(word 3,$(subst /, ,$(directory)))

# Its Makefile sets these two. The rest of it is for a make that is started in that directory.
FAMILY :=
BACKEND :=
$(eval $(subst include ../../../mk/implementation.mk,,$(file <$(directory)/Makefile)))
$(if $(filter-out $(modules),$(FAMILY)),\
    $(error $(directory)/Makefile: FAMILY is '$(FAMILY)', and there is no families/$(FAMILY)/module.mk))
$(call choose,FAMILY,$(modules),$(directory)/Makefile)
$(call choose,BACKEND,$(backends),$(directory)/Makefile)
family := $(strip $(FAMILY))
backend := $(strip $(BACKEND))
scheme := $($(id).scheme)
family_path := $($(family).path)

$(id).family := $(family)
$(id).backend := $(backend)
$(id).cflags := $($(scheme).DEFINES) $(if $(filter m4stack m4small,$(backend)),-DPQM4_LEAST_STACK)
$(id).extensions := $(filter-out %/main.c,$(wildcard $(family_path)/harness/*.c))
# From the general to the particular; a later trait replaces an earlier one.
$(id).traits := $(strip $($(family).traits) $($(scheme).TRAITS) \
    $($(family).$(backend).TRAITS) $($(scheme).$(backend).TRAITS))

# Portable code runs everywhere, and assembly only on a core that suits it.
ignored := $(wildcard $(addsuffix /.m4ignore,$(directory) $(directory)/.. $(directory)/../..))
portable := $(filter ref,$(backend))
$(id).worlds := $(if $(ignored),,$(if $(portable)$(tuned),target)) $(if $(portable),host)

api := $(BUILD_ROOT)/api/$(directory)/api.h
$(id).api := $(api)
$(id).recipe := $(family) $($(id).cflags) $($(id).traits) $($(id).extensions)
$(eval $(call remember,$(dir $(api))recipe,$(id).recipe))
$(if $(wildcard $(family_path)/nist.h),,\
    $(error $(family_path)/nist.h is missing; it gives the sizes of $(scheme)))
objects += $(api:.h=.o)

$(api): private for := $(id)
$(api): $(family_path)/nist.h mk/api_header.py $(dir $(api))recipe | contracts
	$(call begin,API)
	$(Q)$(PYTHON) -B mk/api_header.py --traits '$($(for).traits)' -- $($(for).kind) $($(for).scheme) \
	    $(host.cc) $(own_includes) $($(for).cflags) -MMD -MP -MT $@ -MF $(draft).d $< > $(draft) \
	    && mv -f $(draft).d $(@:.h=.d) && $(finish)

$(call each,world,$(if $(builds),$($(id).worlds)),scheme_library)
$(call each,world,$(if $(builds),$($(id).worlds)),images)

# What a make that is started in the directory asks for.
$(directory)/api.h: $(api)
	$(copy)
ifneq ($(filter target,$($(id).worlds)),)
$(directory)/libpqm4.a: $($(id).target.library) $(directory)/api.h $(last_configuration)
	$(copy)
else ifeq ($(ignored),)
$(directory)/libpqm4.a $(patsubst %,$(target.images)/$(id)_%.elf,$(harnesses) flash): FORCE
	$(error $(@F) holds assembly, which cannot serve $(or $(obstacle),PORTABLE=1); take the portable implementation)
endif
ifneq ($(portable),)
$(directory)/libpqhost.a: $($(id).host.library) $(directory)/api.h $(last_configuration)
	$(copy)
endif
