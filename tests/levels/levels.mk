# make levels              prove the fault counters, then soak this project's own levels
# make levels LEVELS=DIR   soak every DIR/*.level too
# make levels FRAMES=5000 SEED=7

FRAMES ?= 100000
SEED ?= 1
SOAK = $(LEVEL_BUILD)/soak
SOAK_SOURCES = $(wildcard tests/levels/*.c)

.PHONY: levels
levels: $(SOAK) ## soak levels with a bot while an oracle looks for faults; takes LEVELS (a folder), FRAMES and SEED
	@$(if $(LEVELS),set -- "$(LEVELS)"/*.level; test -f "$$1" || { echo "no .level files in $(LEVELS)" >&2; exit 2; })
	@$(SOAK) --broken --frames 20000 tests/levels/gauntlet.level
	@$(SOAK) --frames "$(FRAMES)" --seed "$(SEED)" tests/levels/gauntlet.level examples/level/hills.level \
	    $(if $(LEVELS),"$(LEVELS)"/*.level)

$(SOAK): $(SOAK_SOURCES) $(wildcard tests/levels/*.h) tests/support/random.h $(LEVEL_OBJECTS)
	@$(LEVEL_COMPILE) $(SOAK_SOURCES) $(LEVEL_OBJECTS) $(LDFLAGS) -lm -o $@
