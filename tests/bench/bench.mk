BENCH_DIR = $(BUILD)/bench
BENCH_HEADER ?= $(LIBRARY_DIR)/aabb2d.h
# The commit of the last release. Its header is built in a folder of its own, with the same rules.
BENCH_RELEASE ?= ed24bdb
BENCH_RELEASED_DIR = $(BENCH_DIR)/released
BENCH_PACKAGES = libbox2d-dev:box2d/box2d.h libchipmunk-dev:chipmunk/chipmunk.h libcgal-dev:CGAL/version.h
BENCH_RUN = $(BENCH_DIR)/bench --out $(BENCH_DIR) --rows '$(ROWS)' $(BENCH_FLAGS)
BENCH_INCLUDES = $(wildcard tests/bench/*.hpp tests/bench/*/*.hpp)

# The objects, under a build folder, for some patterns of sources.
bench_objects = $(patsubst tests/bench/%.cpp,$(1)/%.o,$(wildcard $(addprefix tests/bench/,$(2))))
BENCH_RACE_OBJECTS = $(call bench_objects,$(BENCH_DIR),*.cpp peers/*.cpp)

# Fit for a shared library. With symbols hidden, calls stay as direct as they are in a program.
BENCH_CODE = -fPIC -fvisibility=hidden
# Moves a new version of the target into place only if it differs, so that nothing is rebuilt in vain.
BENCH_KEEP_IF_CHANGED = if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

.PHONY: bench bench-ours bench-quick bench-released bench-counts bench-builds bench-publish bench-packages bench-tools
bench: $(BENCH_DIR)/bench ## race Box2D, Chipmunk and CGAL; ROWS='swarm,level' picks rows
	$(BENCH_RUN)

bench-ours: $(BENCH_DIR)/bench ## time our side alone, as for a profile
	$(BENCH_RUN) --ours

bench-quick: $(BENCH_DIR)/bench ## check in a few frames that the peers' answers agree with ours
	$(BENCH_RUN) --quick

bench-released: $(BENCH_DIR)/bench $(BENCH_RELEASED_DIR)/games.so ## race whole frames against the released header
	$(BENCH_RUN) --released $(BENCH_RELEASED_DIR)/games.so

bench-counts: bench-tools $(BENCH_DIR)/count $(BENCH_RELEASED_DIR)/count ## count what settings and large jobs cost
	@python3 tests/bench/counts/report.py $(BENCH_DIR)/count $(BENCH_RELEASED_DIR)/count --out $(BENCH_DIR) \
	    --rows '$(ROWS)' --compiler "$$($(CC) --version | sed 1q)" $(BENCH_FLAGS)

bench-builds: $(call bench_objects,$(BENCH_DIR),builds/*.cpp games/*.cpp) \
    $(BENCH_RELEASED_DIR)/whole/aabb2d.h
bench-builds: ## time the compiler against the released header, and a debug build's frames
	@python3 tests/bench/builds/report.py $(filter %.o,$^) --cc '$(CC)' --cxx '$(CXX)' --out $(BENCH_DIR) \
	    --current $(BENCH_DIR)/whole --released $(BENCH_RELEASED_DIR)/whole

bench-publish: ## copy the tables of the last complete runs, and the chart, into tests/bench
	@published=; for entry in table:bench released:bench-released counts:bench-counts builds:bench-builds; do \
	    name=$${entry%:*}; \
	    test -f $(BENCH_DIR)/$$name.md || { echo "No complete run of \"make $${entry#*:}\" to publish." >&2; continue; }; \
	    sed -e "/^<!-- $$name -->/,/^<!-- end of $$name -->/{/^<!--/!d;}" -e "/^<!-- $$name -->/r $(BENCH_DIR)/$$name.md" \
	        tests/bench/README.md > $(BENCH_DIR)/README.md && cp $(BENCH_DIR)/README.md tests/bench/ || exit 1; \
	    published="$$published $$name.md"; \
	done; test -n "$$published" && echo "Published$$published"
	@test ! -f $(BENCH_DIR)/chart.svg || cp $(BENCH_DIR)/chart.svg tests/bench/

bench-packages:
	@command -v $(firstword $(CXX)) > /dev/null || { echo 'The benchmark needs a C++ compiler: g++' >&2; exit 1; }
	@missing=; for entry in $(BENCH_PACKAGES); do \
	    $(CXX) $(CPPFLAGS) -E -x c++ -include "$${entry#*:}" /dev/null > /dev/null 2>&1 || \
	        missing="$$missing $${entry%:*}"; \
	done; test -z "$$missing" || { echo "The benchmark needs these Debian packages:$$missing" >&2; exit 1; }

bench-tools:
	@for tool in valgrind python3 $(firstword $(CXX)); do \
	    command -v $$tool > /dev/null || { echo "Counting instructions needs $$tool." >&2; exit 1; }; \
	done

$(BENCH_RACE_OBJECTS): | bench-packages

$(BENCH_DIR)/bench: $(BENCH_RACE_OBJECTS) $(call bench_objects,$(BENCH_DIR),games/*.cpp) $(BENCH_DIR)/library.o
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -pthread -o $@ $^ -lbox2d -lchipmunk -ldl

$(BENCH_RELEASED_DIR)/games.so: $(call bench_objects,$(BENCH_RELEASED_DIR),games/*.cpp) $(BENCH_RELEASED_DIR)/library.o
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -shared -Wl,-Bsymbolic -o $@ $^

# These two look at contents and not at dates, so that naming an older header or another commit rebuilds too.
$(BENCH_DIR)/whole/aabb2d.h: always
	@mkdir -p $(@D)
	@cat $(BENCH_HEADER) > $@.new
	@$(BENCH_KEEP_IF_CHANGED)

$(BENCH_RELEASED_DIR)/whole/aabb2d.h: always
	@mkdir -p $(@D)
	@git show $(BENCH_RELEASE):aabb2d.h > $@.new || \
	    { echo 'The released header comes from git: this needs a clone that has $(BENCH_RELEASE).' >&2; exit 1; }
	@$(BENCH_KEEP_IF_CHANGED)

# The rules for one version of the header, in its build folder. The C++ files see a copy of the declarations alone,
# so that a change to the implementation rebuilds one object.
define bench_version
$(1)/library.o: examples/library.c $(1)/whole/aabb2d.h
	$$(CC) -std=c99 $$(CFLAGS) $$(WARNINGS) $$(BENCH_CODE) -I$(1)/whole -c -o $$@ $$<

$(1)/aabb2d.h: $(1)/whole/aabb2d.h
	@sed '/^#endif .. AABB2D_H /q' $$< > $$@.new
	@$$(BENCH_KEEP_IF_CHANGED)

$(1)/%.o: tests/bench/%.cpp $$(BENCH_INCLUDES) $(1)/aabb2d.h
	@mkdir -p $$(@D)
	$$(CXX) -std=c++17 $$(CPPFLAGS) $$(CXXFLAGS) $$(WARNINGS) $$(BENCH_CODE) -DNDEBUG -pthread -I$(1) -c -o $$@ $$<

$(1)/count: $(call bench_objects,$(1),counts/*.cpp games/*.cpp) $(1)/library.o
	$$(CXX) $$(CXXFLAGS) $$(LDFLAGS) -Wl,-z,now -o $$@ $$^
endef

$(eval $(call bench_version,$(BENCH_DIR)))
$(eval $(call bench_version,$(BENCH_RELEASED_DIR)))
