# Programs on one module: its tests, those of its contracts, its benchmarks, and its server.
# <path>.c becomes <images>/<path>.<back end>, with .elf and .bin for the target.

server_of = $(wildcard $($1.path)/harness/main.c)
programs_of = $(wildcard tests/$1/*.c $($1.path)/tests/*.c $($1.path)/bench/*.c) $($1.contracts:.py=.c) \
    $(call server_of,$1)

# The rules take time to read, and the commonest goals need none of them.
$(foreach module,$(if $(filter-out describe %/vboard $(addprefix %/,$(image_names)),$(goals)),$(modules)),\
    $(foreach world,host,$(call each,backend,ref,programs))\
    $(foreach world,target,$(call each,backend,ref $(if $(tuned),m4 m4small),programs)))

# What `pqm4 vectors` runs where there is no NIST API.
describe::
	@:$(foreach m,$(modules),$(foreach program,$(call server_of,$m),$(foreach backend,ref m4 m4small,\
	    $(info server: kind=modules scheme=$m name=$(backend) family=$m program=$(program) \
	    worlds=$(if $(filter ref,$(backend)),target$(comma)host,$(if $(tuned),target)) $($m.traits)))))
