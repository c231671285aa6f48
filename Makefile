# The library is aabb2d.h and needs no build. These targets test, measure and demonstrate it.
# Each folder's rules are in its own .mk file; a comment after ## on a target's line is its help text.

CFLAGS ?= -O2
CXXFLAGS ?= -O2
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow
BUILD ?= build
PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/^.define AABB2D_VERSION_[A-Z]* //p' aabb2d.h | paste -s -d . -)

.PHONY: help install clean
help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(MAKEFILE_LIST) | awk -F'|' '{ printf "  %-12s %s\n", $$1, $$2 }'

include $(sort $(wildcard examples/*.mk examples/*/*.mk tests/*.mk tests/*/*.mk))

install: ## install the header and a pkg-config file; honours PREFIX and DESTDIR
	mkdir -p "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/share/pkgconfig"
	install -m 644 aabb2d.h "$(DESTDIR)$(PREFIX)/include/aabb2d.h"
	printf '%s\n' 'prefix=$(PREFIX)' 'includedir=$${prefix}/include' '' 'Name: aabb2d' \
	    'Description: 2D collision for games in one C99 header' 'Version: $(VERSION)' 'Cflags: -I$${includedir}' \
	    > "$(DESTDIR)$(PREFIX)/share/pkgconfig/aabb2d.pc"

clean: ## remove everything that was built
	rm -rf "$(BUILD)"
