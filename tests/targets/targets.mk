# Each check is a script in this folder: `make check-threads` runs threads.sh alone. See README.md there.

JOBS ?= 2
TARGETS_RUN = BUILD='$(BUILD)' CC='$(CC)' WARNINGS='$(WARNINGS)' LIBRARY_DIR='$(LIBRARY_DIR)' JOBS='$(JOBS)' sh
TARGETS_CHECKS = $(addprefix check-,same_bits pins budgets warnings loose_math freestanding restore shared_library \
    threads square_root controls saves toolchains)

.PHONY: targets budgets budgets-record api-check api-record pins-record snippets $(TARGETS_CHECKS)
targets: ## check other compilers and chips, and the budgets; tests/targets/README.md lists the packages
	@$(MAKE) --no-print-directory -k -j$(JOBS) $(TARGETS_CHECKS)

$(TARGETS_CHECKS): check-%:
	@$(TARGETS_RUN) tests/targets/$*.sh

budgets: check-budgets ## measure flash, RAM, stack and instructions on microcontrollers

budgets-record: ## hold each missed budget 3% over its present figure, and publish the figures
	@$(TARGETS_RUN) tests/targets/budgets.sh record

test: api-check
api-check: ## fail if a recorded public declaration has changed or gone
	@$(TARGETS_RUN) tests/targets/api.sh check

api-record: ## record the public declarations as they are now
	@$(TARGETS_RUN) tests/targets/api.sh record

pins-record: ## pin the scenario's hashes for the header's minor version
	@$(TARGETS_RUN) tests/targets/pins.sh record

snippets: ## compile the C blocks of README.md and the header, and run the whole programs
	@$(TARGETS_RUN) tests/targets/snippets.sh $(wildcard README.md) $(LIBRARY_DIR)/aabb2d.h
