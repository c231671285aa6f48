# The short examples. Each is one file that holds the whole program, and fails if its own point does.

EXAMPLES_OUT = $(BUILD)/examples
EXAMPLES_NAMES = $(filter-out library,$(sort $(basename $(notdir $(wildcard examples/*.c examples/*.cpp)))))

.PHONY: examples
examples: $(addprefix $(EXAMPLES_OUT)/,$(EXAMPLES_NAMES)) ## build and run the short examples
	@cd $(EXAMPLES_OUT) && for name in $(EXAMPLES_NAMES); do \
	    printf '\n== %s\n' $$name; ./$$name || { echo "$$name failed"; exit 1; }; done

$(EXAMPLES_OUT)/threads: EXAMPLES_FLAGS = -pthread
$(EXAMPLES_OUT)/feel $(EXAMPLES_OUT)/rollback: examples/feel.h

# AABB2D_STATIC lets the compiler skip the functions that an example does not call.
$(EXAMPLES_OUT)/%: examples/%.c $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) -std=c99 $(CFLAGS) $(WARNINGS) $(EXAMPLES_FLAGS) -DAABB2D_STATIC -I$(LIBRARY_DIR) $< -o $@

$(EXAMPLES_OUT)/%: examples/%.cpp $(LIBRARY)
	@mkdir -p $(@D)
	$(CXX) -std=c++11 $(CXXFLAGS) $(WARNINGS) -DAABB2D_STATIC -I$(LIBRARY_DIR) $< -o $@
