# The example that runs beside Box2D 2.4.

BOX2D_OUT = $(BUILD)/box2d

.PHONY: box2d
box2d: $(BOX2D_OUT)/crates ## ride Box2D's tumbling crates, and draw it (needs libbox2d-dev, version 2.4)
	@cd $(BOX2D_OUT) && ./crates && echo "Open $(abspath $(BOX2D_OUT))/crates.svg"

$(BOX2D_OUT)/crates: examples/box2d/crates.cpp $(LIBRARY)
	@echo '#include <box2d/b2_world.h>' | $(CXX) $(CPPFLAGS) -x c++ -E - > /dev/null 2>&1 || \
	    { echo 'This needs a C++ compiler and Box2D 2.4: on Debian, install g++ and libbox2d-dev.' >&2; exit 1; }
	@mkdir -p $(@D)
	$(CXX) -std=c++11 $(CPPFLAGS) $(CXXFLAGS) $(WARNINGS) -DAABB2D_STATIC -I$(LIBRARY_DIR) $< $(LDFLAGS) -lbox2d -o $@
