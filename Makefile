# The library is aabb2d.h and needs no build. These targets test, measure and demonstrate it, with GNU make.
# Each folder's rules are in its own .mk file; a comment after ## on a target's line is its help text.

CFLAGS ?= -O2
CXXFLAGS ?= -O2
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow
BUILD ?= build
PREFIX ?= /usr/local
# The folder of the aabb2d.h that every test, benchmark and example is built with. Lint and install take this tree's.
LIBRARY_DIR ?= $(or $(FUZZ_LIBRARY_DIR),.)
LIBRARY = $(LIBRARY_DIR)/aabb2d.h $(BUILD)/library_dir
VERSION = $(shell sed -n 's/^.define AABB2D_VERSION_[A-Z]* //p' aabb2d.h | paste -s -d . -)

.PHONY: help install uninstall clean always
help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## \(.*\)/\1|\2/p' $(MAKEFILE_LIST) | awk -F'|' '{ printf "  %-14s %s\n", $$1, $$2 }'

# Writes a text to the target only if it differs, so that what depends on it is rebuilt when a setting changes.
REMEMBER = mkdir -p $(@D) && echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@
$(BUILD)/library_dir: always
	@$(call REMEMBER,$(LIBRARY_DIR))

include $(sort $(wildcard examples/*.mk examples/*/*.mk tests/*.mk tests/*/*.mk))

INSTALLED_HEADER = "$(DESTDIR)$(PREFIX)/include/aabb2d.h"
INSTALLED_PC = "$(DESTDIR)$(PREFIX)/share/pkgconfig/aabb2d.pc"
INSTALLED_CMAKE = "$(DESTDIR)$(PREFIX)/share/cmake/aabb2d"
INSTALLED_FILES = $(INSTALLED_HEADER) $(INSTALLED_PC) \
    $(INSTALLED_CMAKE)/aabb2d-config.cmake $(INSTALLED_CMAKE)/aabb2d-config-version.cmake

install: ## install the header, for pkg-config and CMake's find_package; honours PREFIX and DESTDIR
	umask 022 && mkdir -p "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/share/pkgconfig" $(INSTALLED_CMAKE)
	install -m 644 aabb2d.h $(INSTALLED_HEADER)
	install -m 644 .packaging/aabb2d-config.cmake $(INSTALLED_CMAKE)
	sed 's/@VERSION@/$(VERSION)/' .packaging/aabb2d-config-version.cmake.in > $(INSTALLED_CMAKE)/aabb2d-config-version.cmake
	{ printf 'prefix=%s\n' "$(PREFIX)" | sed 's/ /\\ /g' && sed 's/@VERSION@/$(VERSION)/' .packaging/aabb2d.pc.in; } > $(INSTALLED_PC)
	chmod 644 $(INSTALLED_FILES)

uninstall: ## remove what install wrote, given the same PREFIX and DESTDIR
	rm -f $(INSTALLED_FILES)
	[ ! -d $(INSTALLED_CMAKE) ] || rmdir $(INSTALLED_CMAKE)

clean: ## remove everything that was built
	rm -rf "$(BUILD)"
