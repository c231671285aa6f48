# make test                    everything
# make test ARGS='-s tiles'    options for the runner: -s SUITE, -t TEST, -l, -v, -f
# make test SUITES='math batch'  build and run only tests/test_math.c and tests/test_batch.c
# make test GREATEST=DIR       use upstream greatest.h from DIR; tests/greatest.h is found by itself
# make test LIBRARY_DIR=DIR    test the aabb2d.h in DIR
# make test COUNTS=1           print how many cases each property ran and skipped; tests/support/cases.h has more
# make guarantees SCALE=100    run the guarantees at 100 times the usual seeds, and count the misses

TEST_BUILD = $(BUILD)/tests
TEST_SUITES = $(or $(SUITES),$(patsubst tests/test_%.c,%,$(sort $(wildcard tests/test_*.c))))
TEST_SUPPORT = $(patsubst tests/%.c,$(TEST_BUILD)/%.o,$(sort $(wildcard tests/support/*.c)))
TEST_OBJECTS = $(TEST_SUITES:%=$(TEST_BUILD)/test_%.o) $(TEST_SUPPORT)
TEST_RUNNER = $(firstword $(GREATEST:%=%/greatest.h) $(wildcard tests/greatest.h) tests/support/fallback/greatest.h)
TEST_HEADERS = $(LIBRARY_DIR)/aabb2d.h $(TEST_RUNNER) $(wildcard tests/support/*.h)
TEST_COMPILE = $(CC) -std=c99 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -I$(LIBRARY_DIR) -I$(dir $(TEST_RUNNER)) -Itests/support

# The library and the oracles are built as CFLAGS says. The suites are long and run briefly, so optimising them
# would cost more than it saves.
TEST_OPTIMIZE = -O0

# Programs that must be built apart from the suites. Other .mk files may add prerequisites to test-standalone.
TEST_STANDALONE = $(if $(SUITES),,test-standalone)

.PHONY: test guarantees test-standalone
test: $(TEST_BUILD)/run $(TEST_STANDALONE) ## run the tests; takes ARGS, SUITES, COUNTS, GREATEST and LIBRARY_DIR
	@$(if $(COUNTS),AABB2D_TEST_COUNTS=$(COUNTS)) $(TEST_BUILD)/run $(ARGS)

# A measurement, so a miss does not fail it. To see one: AABB2D_TEST_SEED=SEED make test ARGS='-t PROPERTY'
GUARANTEE_SUITES = cabins frame_rates $(patsubst tests/test_%.c,%,$(sort $(wildcard tests/test_guarantee_*.c)))
guarantees: ## count the guarantees' misses at SCALE times the usual seeds (10); takes ARGS and LIBRARY_DIR
	@$(MAKE) -s BUILD=$(BUILD)/guarantees SUITES='$(GUARANTEE_SUITES)' TEST_OPTIMIZE= $(BUILD)/guarantees/tests/run
	@AABB2D_TEST_SURVEY=1 AABB2D_TEST_SCALE=$(or $(SCALE),10) $(BUILD)/guarantees/tests/run $(ARGS)

# Other flags or other suites cause a rebuild.
$(TEST_BUILD)/flags: always
	@$(call REMEMBER,$(TEST_COMPILE) $(LDFLAGS))
$(TEST_BUILD)/suites: always
	@$(call REMEMBER,$(TEST_SUITES))

$(TEST_BUILD)/support/%.o: tests/support/%.c $(TEST_HEADERS) $(TEST_BUILD)/flags
	@mkdir -p $(@D)
	@$(TEST_COMPILE) $(TEST_LIBRARY_FLAGS) -c $< -o $@

$(TEST_BUILD)/test_%.o: tests/test_%.c $(TEST_HEADERS) $(TEST_BUILD)/flags
	@$(TEST_COMPILE) $(TEST_OPTIMIZE) -c $< -o $@

$(TEST_BUILD)/run: tests/main.c $(TEST_OBJECTS) $(TEST_BUILD)/suites
	@$(TEST_COMPILE) '-DSUITE_LIST=$(foreach name,$(TEST_SUITES),EACH($(name)))' $< $(TEST_OBJECTS) $(LDFLAGS) -lm -o $@

$(TEST_BUILD)/runner_check: tests/standalone/runner_check.c tests/support/fallback/greatest.h $(TEST_BUILD)/flags
	@$(TEST_COMPILE) $(TEST_OPTIMIZE) $< $(LDFLAGS) -o $@

# A suite for each switch that drops code, with the library built under that switch.
TEST_SWITCHED = $(TEST_BUILD)/boxes_only $(TEST_BUILD)/minimal
$(TEST_BUILD)/boxes_only: TEST_SWITCH = -DAABB2D_BOXES_ONLY
$(TEST_BUILD)/minimal: TEST_SWITCH = -DAABB2D_MINIMAL
$(TEST_BUILD)/minimal: tests/standalone/full_build.c tests/standalone/box_game.h $(TEST_BUILD)/support/twins.o \
    $(TEST_BUILD)/support/fair.o $(TEST_BUILD)/support/fair_play.o
$(TEST_SWITCHED): $(TEST_BUILD)/%: tests/standalone/%.c tests/main.c tests/support/library.c \
    $(TEST_BUILD)/support/cases.o $(TEST_BUILD)/support/fixture.o $(TEST_BUILD)/support/refusals.o
	@$(TEST_COMPILE) $(TEST_OPTIMIZE) $(TEST_SWITCH) '-DSUITE_LIST=EACH($*)' $(filter-out %.h,$^) $(LDFLAGS) -lm -o $@

test-standalone: $(TEST_BUILD)/runner_check $(TEST_SWITCHED)
	@sh tests/standalone/runner_check.sh $(TEST_BUILD)/runner_check
	@for program in $(TEST_SWITCHED); do $$program > $$program.log || { cat $$program.log; exit 1; }; done
