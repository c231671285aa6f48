BENCH_DIR = $(BUILD)/bench
BENCH_HEADER ?= aabb2d.h
BENCH_OBJECTS = $(patsubst tests/bench/%.cpp,$(BENCH_DIR)/%.o,$(wildcard tests/bench/*.cpp)) $(BENCH_DIR)/library.o
BENCH_PACKAGES = libbox2d-dev:box2d/box2d.h libchipmunk-dev:chipmunk/chipmunk.h libcgal-dev:CGAL/version.h
BENCH_RUN = $(BENCH_DIR)/bench --out $(BENCH_DIR) --rows '$(ROWS)' $(BENCH_FLAGS)

.PHONY: bench bench-ours bench-quick bench-publish bench-packages
bench: $(BENCH_DIR)/bench ## race Box2D, Chipmunk and CGAL; ROWS='swarm,level' picks rows
	$(BENCH_RUN)

bench-ours: $(BENCH_DIR)/bench ## time our side alone, as for a profile
	$(BENCH_RUN) --ours

bench-quick: $(BENCH_DIR)/bench ## check in a few frames that the peers' answers agree with ours
	$(BENCH_RUN) --quick

bench-publish: ## copy the last complete benchmark's table and chart into tests/bench
	@test -f $(BENCH_DIR)/table.md || { echo 'No complete run to publish: run "make bench" first.' >&2; exit 1; }
	sed -e '/^<!-- table -->/,/^<!-- end of table -->/{/^<!--/!d;}' -e '/^<!-- table -->/r $(BENCH_DIR)/table.md' \
	    tests/bench/README.md > $(BENCH_DIR)/README.md
	cp $(BENCH_DIR)/README.md $(BENCH_DIR)/chart.svg tests/bench/

bench-packages:
	@command -v $(firstword $(CXX)) > /dev/null || { echo 'The benchmark needs a C++ compiler: g++' >&2; exit 1; }
	@missing=; for entry in $(BENCH_PACKAGES); do \
	    $(CXX) $(CPPFLAGS) -E -x c++ -include "$${entry#*:}" /dev/null > /dev/null 2>&1 || \
	        missing="$$missing $${entry%:*}"; \
	done; test -z "$$missing" || { echo "The benchmark needs these Debian packages:$$missing" >&2; exit 1; }

$(BENCH_DIR)/bench: $(BENCH_OBJECTS)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -pthread -o $@ $^ -lbox2d -lchipmunk

$(BENCH_DIR)/library.o: tests/bench/library.c $(BENCH_HEADER) | $(BENCH_DIR)/aabb2d.h
	$(CC) -std=c99 $(CFLAGS) $(WARNINGS) -I$(dir $(BENCH_HEADER)) -c -o $@ $<

# The C++ files see a copy of the declarations alone, so that a change to the implementation rebuilds one object.
$(BENCH_DIR)/aabb2d.h: $(BENCH_HEADER) | bench-packages
	@mkdir -p $(@D)
	@sed '/^#endif .. AABB2D_H /q' $< > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BENCH_DIR)/%.o: tests/bench/%.cpp $(wildcard tests/bench/*.hpp) $(BENCH_DIR)/aabb2d.h
	$(CXX) -std=c++17 $(CPPFLAGS) $(CXXFLAGS) $(WARNINGS) -DNDEBUG -pthread -I$(BENCH_DIR) -c -o $@ $<
