# make coverage   line coverage of aabb2d.h under the suites; needs gcc and gcov. The annotated header is left in
#                 $(BUILD)/coverage/aabb2d.h.gcov, where ##### marks a line that never ran.

COVERAGE_CC ?= gcc
COVERAGE_GCOV ?= gcov
COVERAGE_LEAST = 95
COVERAGE_BUILD = $(BUILD)/coverage
COVERAGE_LIBRARY = $(COVERAGE_BUILD)/tests/support/library

.PHONY: coverage
coverage: ## measure the header's line coverage under the tests, and fail under 95%; needs gcc and gcov
	@for tool in $(COVERAGE_CC) $(COVERAGE_GCOV); do \
	    command -v $$tool > /dev/null || { echo "make coverage needs $$tool (Debian: gcc)"; exit 1; }; done
	@rm -f $(COVERAGE_LIBRARY).gcda $(COVERAGE_BUILD)/aabb2d.h.gcov
	@$(MAKE) --no-print-directory BUILD=$(COVERAGE_BUILD) CC=$(COVERAGE_CC) CFLAGS=-O2 LDFLAGS=--coverage \
	    COVERAGE_FLAGS='-O0 --coverage' $(COVERAGE_BUILD)/tests/run
	@$(COVERAGE_BUILD)/tests/run $(ARGS)
	@$(COVERAGE_GCOV) --stdout $(COVERAGE_LIBRARY).o | \
	    awk '/^ *-: *0:Source:/ { is_header = /aabb2d\.h$$/ } is_header' > $(COVERAGE_BUILD)/aabb2d.h.gcov
	@awk -v least=$(COVERAGE_LEAST) -f tests/coverage.awk $(COVERAGE_BUILD)/aabb2d.h.gcov

# Only the library is counted, and it is not optimised, so that every line keeps its own count.
$(BUILD)/tests/support/library.o: TEST_LIBRARY_FLAGS = $(COVERAGE_FLAGS)
