# make fuzz-load FUZZ_SECONDS=1200    the fuzzer for loading; `make fuzz` and `make fuzz-quick` run it too

SAVES_FAIR = tests/support/fair.c tests/support/fair_play.c
FUZZ_LOAD_SOURCES = tests/saves/fuzz_load.c tests/saves/forger.c tests/support/save_format.c $(SAVES_FAIR)
FUZZ_LOAD_OBJECTS = $(FUZZ_LOAD_SOURCES:tests/%.c=$(FUZZ_BUILD)/checks/%.o)
FUZZ_LOAD = $(FUZZ_BUILD)/load $(FUZZ_OPTIONS) -max_len=16384 -len_control=0 -use_counters=0 -mutate_depth=2

.PHONY: fuzz-load fuzz-load-quick
fuzz: fuzz-load
fuzz-quick: fuzz-load-quick

fuzz-load: $(FUZZ_BUILD)/load
	@mkdir -p $<-corpus
	$(FUZZ_LOAD) -max_total_time=$(FUZZ_SECONDS) $<-corpus

fuzz-load-quick: $(FUZZ_BUILD)/load
	$(FUZZ_LOAD) -seed=1 -runs=3000

$(FUZZ_LOAD_OBJECTS): $(wildcard tests/saves/*.h) tests/support/fair.h tests/support/save_format.h

$(FUZZ_BUILD)/load: $(FUZZ_LOAD_OBJECTS) $(FUZZ_COMMON)
	@$(FUZZ_COMPILE) -fsanitize=fuzzer $^ -lm -o $@

# It is built with the tests so that it does not rot. Nothing runs it: see README.md.
test-standalone: $(BUILD)/saves/keep
$(BUILD)/saves/keep: tests/saves/keep.c tests/support/inventory.c tests/support/save_format.c $(SAVES_FAIR) \
    $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) -std=c99 $(WARNINGS) -I$(LIBRARY_DIR) $(filter %.c,$^) -o $@
