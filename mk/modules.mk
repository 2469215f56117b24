# A module is a directory of library code with a module.mk. Its objects are compiled once for
# each toolchain, however many implementations use them. families/README.md has the conventions.

modules :=
module_files := $(sort $(wildcard common/*/module.mk common/*/*/module.mk families/*/module.mk))
$(call each,path,$(module_files:/module.mk=),module)

# $(call closure,modules): those, and all that they use. $2 is the chain of users that led here.
# Each module's is worked out once.
closure = $(sort $(foreach m,$1,$(or $($m.closure),\
    $(if $($m.path),,$(error $(call user,$2)there is no module '$m'; there are: $(modules))) \
    $(if $(filter $m,$2),$(error $(call user,$2)USES goes in a circle: $(strip $2 $m))) \
    $(eval $m.closure := $m $(call closure,$($m.uses),$2 $m)) $($m.closure))))
user = $(if $1,$($(lastword $1).path)/module.mk: )

# $(call kernels,toolchain,back end,module): ref, m4 or m4small. Where the core can run assembly,
# even the back end `ref` gets the tuned primitives.
kernels = $(if $(and $(filter-out host,$1),$(tuned),$($3.primitive)$(filter-out ref,$2)),$(call tuned_for,$1),ref)
tuned_for = $(if $(filter -DPQM4_PREFER_SIZE,$($1.cflags)),m4small,m4)

# $(call objects_of,toolchain,sources). x.c, x.S and x.py get different names, so that one can replace
# another without meeting its dependency file.
objects_of = $(patsubst %,$($1.dir)/%.o,$(2:.c=))

# $(call module_objects,toolchain,back end,modules)
module_objects = $(call objects_of,$1,\
    $(foreach m,$(call closure,$3),$($m.both) $($m.$(call kernels,$1,$2,$m))))

objects += $(foreach toolchain,target small host,$(foreach m,$(modules),\
    $(call objects_of,$(toolchain),$($m.both) $($m.ref) $($m.m4))))
