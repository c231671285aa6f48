# make fuzz FUZZ_SECONDS=1200    each target for that long, keeping its corpus for the next run
# make fuzz-world, fuzz-level    one of them
# make fuzz-quick                a fixed number of runs from a fixed seed

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 60
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_COMPILE = $(FUZZ_CC) -std=c99 $(WARNINGS) -O1 -g -ffp-contract=off -I$(LIBRARY_DIR) \
    -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# Tracing comparisons costs more than it finds in code that compares floats.
FUZZ_GUIDED = -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth
FUZZ_COMMON = $(FUZZ_BUILD)/library.o tests/support/refusals.c
FUZZ_WORLD_SOURCES = $(filter-out tests/fuzz/fuzz_level.c,$(wildcard tests/fuzz/*.c)) tests/support/oracle.c
FUZZ_OPTIONS = -timeout=10 -print_final_stats=1 -verbosity=0 -print_funcs=0 -artifact_prefix=$(FUZZ_BUILD)/
FUZZ_WORLD = $(FUZZ_BUILD)/world $(FUZZ_OPTIONS) -max_len=1024 -len_control=0 -entropic=0 -use_counters=0
FUZZ_LEVEL = $(FUZZ_BUILD)/level $(FUZZ_OPTIONS) -max_len=2048 -dict=tests/fuzz/level.dict \
    -seed_inputs=examples/level/hills.level,tests/levels/gauntlet.level,tests/fuzz/long_number.level

.PHONY: fuzz fuzz-world fuzz-level fuzz-quick
fuzz: fuzz-world fuzz-level ## fuzz the library and the level reader, for FUZZ_SECONDS each

fuzz-world: $(FUZZ_BUILD)/world
	@mkdir -p $<-corpus
	$(FUZZ_WORLD) -max_total_time=$(FUZZ_SECONDS) $<-corpus

fuzz-level: $(FUZZ_BUILD)/level
	@mkdir -p $<-corpus
	$(FUZZ_LEVEL) -max_total_time=$(FUZZ_SECONDS) $<-corpus

fuzz-quick: $(FUZZ_BUILD)/world $(FUZZ_BUILD)/level ## a short seeded pass of both fuzzers
	$(FUZZ_WORLD) -seed=1 -runs=10000
	$(FUZZ_LEVEL) -seed=1 -runs=20000

$(FUZZ_BUILD)/library.o: tests/support/library.c $(LIBRARY)
	@mkdir -p $(@D)
	@echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' | $(FUZZ_CC) -fsanitize=fuzzer,address -x c - -o $(@D)/probe \
	    || { echo 'Fuzzing needs clang and libFuzzer: on Debian, install clang and libclang-rt-dev.'; exit 1; }
	$(FUZZ_COMPILE) $(FUZZ_GUIDED) -c $< -o $@

# The checks are not guided: new paths through them are no reason to keep an input.
$(FUZZ_BUILD)/checks/%.o: tests/%.c $(wildcard tests/fuzz/*.h) $(LIBRARY) | $(FUZZ_BUILD)/library.o
	@mkdir -p $(@D)
	@$(FUZZ_COMPILE) -c $< -o $@

$(FUZZ_BUILD)/world: $(FUZZ_WORLD_SOURCES:tests/%.c=$(FUZZ_BUILD)/checks/%.o) $(FUZZ_COMMON)
	@$(FUZZ_COMPILE) -fsanitize=fuzzer $^ -lm -o $@

$(FUZZ_BUILD)/level: tests/fuzz/fuzz_level.c examples/level/level.c $(FUZZ_COMMON) examples/level/level.h
	@$(FUZZ_COMPILE) -fsanitize=fuzzer $(filter-out %.h,$^) -lm -o $@
