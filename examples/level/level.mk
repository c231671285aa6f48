LEVEL ?= examples/level/hills.level
LEVEL_BUILD = $(BUILD)/level
LEVEL_COMPILE = $(CC) -std=c99 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -I$(LIBRARY_DIR)
LEVEL_OBJECTS = $(LEVEL_BUILD)/library.o $(LEVEL_BUILD)/level.o
LEVEL_DEMO_OBJECTS = $(LEVEL_BUILD)/run.o $(LEVEL_BUILD)/game.o $(LEVEL_BUILD)/screen.o

# An editor's map is imported and compiled in, with map.o in place of level.o. IMPORT holds the importer's options.
LEVEL_MAP_OBJECTS = $(LEVEL_BUILD)/library.o $(LEVEL_BUILD)/map.o
LEVEL_MAP_GLUE = const imported_level *const linked_levels = map_levels; \
    const int linked_level_count = MAP_ADDED_LEVELS, linked_colliders = MAP_COLLIDERS, linked_shapes = MAP_SHAPES;

# $(call level_link_map,MAP,PROGRAM,OBJECTS) is one command, which leaves the map's header beside the program.
level_link_map = $(IMPORTER) "$(1)" --name map -o $(2).h $(IMPORT) && echo '$(LEVEL_MAP_GLUE)' > $(2).c && \
    $(LEVEL_COMPILE) -include $(2).h $(2).c $(3) $(LEVEL_MAP_OBJECTS) $(LDFLAGS) -lm -o $(2)

# $(call level_find_maps,FOLDER) prints their paths. A .json file may as well be a tileset, which has no layers.
level_find_maps = find "$(1)" -type f \( -name '*.tmx' -o -name '*.tmj' -o -name '*.ldtk' -o \
    -name '*.json' -exec grep -q '"layers"' {} \; \) -print | sort

.PHONY: run
run: ## watch a bot play a level in the terminal; takes LEVEL (a text level, or a map of Tiled or LDtk) and IMPORT
ifeq ($(filter %.tmx %.xml %.tmj %.json %.ldtk,$(LEVEL)),)
run: $(LEVEL_BUILD)/run
	@$(LEVEL_BUILD)/run "$(LEVEL)"
else
run: $(LEVEL_DEMO_OBJECTS) $(LEVEL_MAP_OBJECTS)
	@$(call level_link_map,$(LEVEL),$(LEVEL_BUILD)/run_map,$(LEVEL_DEMO_OBJECTS))
	@echo && $(LEVEL_BUILD)/run_map "$(LEVEL)"
endif

$(LEVEL_BUILD)/library.o: examples/library.c $(LIBRARY)
	@mkdir -p $(@D)
	@$(LEVEL_COMPILE) -c $< -o $@

$(LEVEL_BUILD)/map.o: examples/importer/imported.h
$(LEVEL_BUILD)/%.o: examples/level/%.c $(wildcard examples/level/*.h) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LEVEL_COMPILE) -c $< -o $@

$(LEVEL_BUILD)/run: $(LEVEL_DEMO_OBJECTS) $(LEVEL_OBJECTS)
	@$(LEVEL_COMPILE) $^ $(LDFLAGS) -o $@

# The suite includes the reader.
$(BUILD)/tests/test_level_reader.o: examples/level/level.c examples/level/level.h
