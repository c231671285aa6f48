LIBRARY_DIR ?= .
LEVEL ?= examples/level/hills.level
LEVEL_BUILD = $(BUILD)/level
LEVEL_COMPILE = $(CC) -std=c99 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -I$(LIBRARY_DIR)
LEVEL_OBJECTS = $(LEVEL_BUILD)/library.o $(LEVEL_BUILD)/level.o
LEVEL_DEMO_OBJECTS = $(LEVEL_BUILD)/run.o $(LEVEL_BUILD)/game.o $(LEVEL_BUILD)/screen.o

.PHONY: run
run: $(LEVEL_BUILD)/run ## watch a bot play a level in the terminal; takes LEVEL (a file)
	@$(LEVEL_BUILD)/run "$(LEVEL)"

$(LEVEL_BUILD)/%.o: examples/level/%.c $(wildcard examples/level/*.h) $(LIBRARY_DIR)/aabb2d.h
	@mkdir -p $(@D)
	@$(LEVEL_COMPILE) -c $< -o $@

$(LEVEL_BUILD)/run: $(LEVEL_DEMO_OBJECTS) $(LEVEL_OBJECTS)
	@$(LEVEL_COMPILE) $^ $(LDFLAGS) -o $@

# The suite includes the reader.
$(BUILD)/tests/test_level_reader.o: examples/level/level.c examples/level/level.h
