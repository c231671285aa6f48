# make levels              prove the fault counters, then soak this project's own levels
# make levels LEVELS=DIR   soak every DIR/*.level too, and every map of Tiled or LDtk in DIR or below
# make levels FRAMES=5000 SEED=7

FRAMES ?= 100000
SEED ?= 1
SOAK = $(LEVEL_BUILD)/soak
SOAK_OBJECTS = $(patsubst tests/levels/%.c,$(LEVEL_BUILD)/soak-%.o,$(wildcard tests/levels/*.c))
SOAK_OPTIONS = --frames "$(FRAMES)" --seed "$(SEED)"

.PHONY: levels
levels: $(SOAK) $(if $(LEVELS),$(LEVEL_MAP_OBJECTS)) ## soak levels and maps with a bot under an oracle's eye; takes LEVELS (a folder), FRAMES, SEED and IMPORT
	@$(if $(LEVELS),set -- "$(LEVELS)"/*.level; test -f "$$1" || test -n "$$($(call level_find_maps,$(LEVELS)))" || \
	    { echo "no .level files or maps in $(LEVELS)" >&2; exit 2; })
	@$(SOAK) --broken --frames 20000 tests/levels/gauntlet.level
	@$(if $(LEVELS),set -- "$(LEVELS)"/*.level; test -f "$$1" || set --;) \
	    $(SOAK) $(SOAK_OPTIONS) tests/levels/gauntlet.level examples/level/hills.level "$$@"
	@$(if $(LEVELS),$(call level_find_maps,$(LEVELS)) | { status=0; count=0; while IFS= read -r map; do \
	    count=$$((count + 1)); program=$(SOAK)_$$count; printf '\n== %s\n' "$$map"; \
	    $(call level_link_map,$$map,$${program},$(SOAK_OBJECTS)) && $$program $(SOAK_OPTIONS) "$$map" || status=1; \
	done; exit $$status; })

$(LEVEL_BUILD)/soak-%.o: tests/levels/%.c $(wildcard tests/levels/*.h) tests/support/random.h examples/level/level.h \
    $(LIBRARY)
	@mkdir -p $(@D)
	@$(LEVEL_COMPILE) -c $< -o $@

$(SOAK): $(SOAK_OBJECTS) $(LEVEL_OBJECTS)
	@$(LEVEL_COMPILE) $^ $(LDFLAGS) -lm -o $@
