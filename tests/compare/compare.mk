# make compare                   this tree against 1.0, and then the control
# make compare RELEASE=COMMIT    against another commit
# make compare SCALE=20 SEED=7   twenty times the seeds, from the seventh
# make compare ONLY=tiles        one driver
# make compare LEVELS=DIR        let the bot play every DIR/*.level too
# make compare LIBRARY_DIR=DIR   the aabb2d.h in DIR, in place of this tree's
# make compare-record            allow exactly what the usual run now shows

COMPARE_RELEASE = ed24bdb
RELEASE ?= $(COMPARE_RELEASE)
SCALE ?= 1
SEED ?= 1
COMPARE_CFLAGS ?= -O1
COMPARE_BUILD = $(BUILD)/compare
COMPARE_COMPILE = $(CC) -std=c99 $(WARNINGS) $(CPPFLAGS) $(COMPARE_CFLAGS) -I$(LIBRARY_DIR)
COMPARE_LEVELS = tests/levels/gauntlet.level examples/level/hills.level
COMPARE_HEADERS = $(LIBRARY_DIR)/aabb2d.h $(COMPARE_BUILD)/flags \
    $(wildcard tests/compare/*.h tests/fuzz/*.h tests/levels/*.h) examples/level/level.h tests/support/random.h

# Drivers call the library by its own names, and redirect.h sends those calls to the both_ functions.
COMPARE_BOTH = $(wildcard tests/compare/both_*.c)
COMPARE_DRIVERS = $(wildcard tests/compare/drive_*.c) $(addprefix tests/compare/,samples.c terrain.c questions.c) \
    $(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c)) $(addprefix tests/levels/,bot.c judge.c space.c) \
    examples/level/level.c
COMPARE_HARNESS = $(filter-out $(COMPARE_DRIVERS) tests/compare/prior.c,$(wildcard tests/compare/*.c)) \
    tests/support/oracle.c tests/support/refusals.c
COMPARE_OBJECTS = $(COMPARE_DRIVERS:%.c=$(COMPARE_BUILD)/drivers/%.o) $(COMPARE_HARNESS:%.c=$(COMPARE_BUILD)/harness/%.o) \
    $(COMPARE_BUILD)/library.o

# The control's fault swaps the two hits of a box that is pressed into a corner. It fits only COMPARE_RELEASE.
COMPARE_FAULT = /const bool is_along_first =/s/a2_part_before/!&/
COMPARE_CONTROL = $(if $(filter $(COMPARE_RELEASE),$(RELEASE)),compare-control)

# So do the allowances: against any other commit, nothing may differ.
COMPARE_ALLOWANCES = tests/compare/allowances.txt
COMPARE_ALLOW = $(if $(COMPARE_CONTROL),--allow $(COMPARE_ALLOWANCES))

.PHONY: compare compare-record compare-release compare-control compare-always
compare: compare-release $(COMPARE_CONTROL) ## compare every output with a release's; takes RELEASE, SCALE, SEED, ONLY and LEVELS

compare-release: $(COMPARE_BUILD)/released/compare
	@$< $(COMPARE_ALLOW) --scale "$(SCALE)" --seed "$(SEED)" $(ONLY:%=--only %) \
	    $(COMPARE_LEVELS) $(if $(LEVELS),"$(LEVELS)"/*.level)

compare-record: $(COMPARE_BUILD)/released/compare ## allow exactly the differences from 1.0 that there are now
	@test -n '$(COMPARE_ALLOW)' || { echo 'compare: only differences from $(COMPARE_RELEASE) are recorded' >&2; exit 2; }
	@$< --record $(COMPARE_ALLOWANCES) $(COMPARE_LEVELS)

compare-control: $(COMPARE_BUILD)/planted/compare
	@if $< $(COMPARE_ALLOW) --only tiles $(COMPARE_LEVELS) > $<.txt || ! grep -q '^OVER: move order' $<.txt; then \
	    echo 'compare: FAILED: two hits that were planted in reverse order went unnoticed: see $<.txt' >&2; exit 1; fi
	@echo 'The control, a release with two hits planted in reverse order, is caught:'
	@sed -n 's/^OVER: \(move order[^;]*\).*/  \1/p' $<.txt

# This changes only when its text does, so that other flags or another LIBRARY_DIR cause a rebuild.
$(COMPARE_BUILD)/flags: compare-always
	@mkdir -p $(@D) && echo '$(COMPARE_COMPILE)' | cmp -s - $@ || echo '$(COMPARE_COMPILE)' > $@
$(COMPARE_BUILD)/prior_flags: compare-always
	@mkdir -p $(@D) && echo '$(CC) $(COMPARE_CFLAGS)' | cmp -s - $@ || echo '$(CC) $(COMPARE_CFLAGS)' > $@

$(COMPARE_BUILD)/released/prior_header.h: compare-always
	@sh tests/compare/prior_header.sh $@ '$(RELEASE)'
$(COMPARE_BUILD)/planted/prior_header.h: compare-always
	@sh tests/compare/prior_header.sh $@ '$(RELEASE)' '$(COMPARE_FAULT)'

$(COMPARE_BUILD)/redirect.h: $(COMPARE_BOTH)
	@mkdir -p $(@D)
	@{ sed -n 's/^[a-z].*[ *]both_\([a-z_]*\)(.*/#define aabb2d_\1 both_\1/p' $^; echo '#include "aabb2d.h"'; } > $@

$(COMPARE_BUILD)/drivers/%.o: %.c $(COMPARE_BUILD)/redirect.h $(COMPARE_HEADERS)
	@mkdir -p $(@D)
	@$(COMPARE_COMPILE) -include $(COMPARE_BUILD)/redirect.h -c $< -o $@

$(COMPARE_BUILD)/harness/%.o: %.c $(COMPARE_BUILD)/released/prior_header.h $(COMPARE_HEADERS)
	@mkdir -p $(@D)
	@$(COMPARE_COMPILE) -I$(COMPARE_BUILD)/released -c $< -o $@

$(COMPARE_BUILD)/library.o: tests/support/library.c $(LIBRARY_DIR)/aabb2d.h $(COMPARE_BUILD)/flags
	@$(COMPARE_COMPILE) -c $< -o $@

$(COMPARE_BUILD)/released/prior.o $(COMPARE_BUILD)/planted/prior.o: %/prior.o: \
    tests/compare/prior.c tests/compare/prior.h %/prior_header.h $(COMPARE_BUILD)/prior_flags
	@$(CC) -std=c99 $(WARNINGS) $(COMPARE_CFLAGS) -I$(@D) -c $< -o $@

$(COMPARE_BUILD)/released/compare $(COMPARE_BUILD)/planted/compare: %/compare: %/prior.o $(COMPARE_OBJECTS)
	@$(COMPARE_COMPILE) $^ $(LDFLAGS) -lm -o $@

# clang-tidy takes this tree's header for the release, so that it needs no history.
COMPARE_TIDY = $(addprefix lint-tidy/,$(wildcard tests/compare/*.c))
$(COMPARE_TIDY): LINT_INCLUDES += -I$(COMPARE_BUILD)/lint
$(COMPARE_TIDY): $(COMPARE_BUILD)/lint/prior_header.h
$(COMPARE_BUILD)/lint/prior_header.h: aabb2d.h
	@sh tests/compare/prior_header.sh $@ - < $<
