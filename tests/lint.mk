LINT_FILES = $(shell find tests examples -name '*.[ch]' -o -name '*.[ch]pp' | grep -vx tests/greatest.h | sort)
LINT_PYTHON = $(shell find tests examples -name '*.py' | sort)
LINT_STRICT = -fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I. -DAABB2D_IMPLEMENTATION
LINT_INCLUDES = -I. -Itests/support -Itests/support/fallback $(shell sdl2-config --cflags 2> /dev/null)
# The analyser's steps for each function are bounded, or it would explore for many minutes.
LINT_STEPS = -Xclang -analyzer-config -Xclang max-nodes=
# Added to .clang-tidy's checks. '-clang-analyzer-*' leaves out the slow ones.
LINT_CHECKS ?=
LINT_TIDY = $(addprefix lint-tidy/,$(filter %.c %.cpp,$(LINT_FILES)))

.PHONY: lint format lint-format lint-warnings lint-python lint-tidy-library
lint: lint-format lint-warnings lint-python lint-tidy-library $(LINT_TIDY) ## check formatting, strict warnings, clang-tidy, flake8 and mypy

format: ## apply clang-format to all code
	clang-format -i aabb2d.h $(LINT_FILES)

lint-format:
	@clang-format --dry-run -Werror aabb2d.h $(LINT_FILES)

lint-warnings:
	@for compiler in 'gcc -x c -std=c99' 'clang -x c -std=c99' 'g++ -x c++ -std=c++11' 'clang++ -x c++ -std=c++11'; do \
	    echo '#include "aabb2d.h"' | $$compiler $(LINT_STRICT) - || exit 1; \
	done

# Scripts in different folders may share a name, so mypy takes a folder at a time.
lint-python:
	@flake8 $(LINT_PYTHON)
	@for folder in $(sort $(dir $(LINT_PYTHON))); do \
	    mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy $$folder*.py || exit 1; done

# On the header itself: through a file that includes it, the analyser would skip its functions.
lint-tidy-library:
	@clang-tidy --quiet --checks='$(LINT_CHECKS)' aabb2d.h -- -x c -std=c99 -DAABB2D_IMPLEMENTATION $(LINT_STEPS)75000 2> /dev/null

lint-tidy/%.c:
	@clang-tidy --quiet --checks='$(LINT_CHECKS)' $*.c -- -std=c99 $(LINT_INCLUDES) $(LINT_STEPS)8000 2> /dev/null

lint-tidy/%.cpp:
	@clang-tidy --quiet --checks='$(LINT_CHECKS)' $*.cpp -- -std=c++17 $(LINT_INCLUDES) $(LINT_STEPS)8000 2> /dev/null
