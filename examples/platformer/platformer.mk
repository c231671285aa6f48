# The playable demo: one game behind two front ends.

DEMO_DIR = examples/platformer
DEMO_OUT = $(BUILD)/platformer
DEMO_CLANG ?= clang
DEMO_CHROMIUM ?= chromium
DEMO_RULES = level game tour
DEMO_SHARED = $(DEMO_RULES) app view backdrop terrain sprites canvas font
DEMO_HEADERS = $(LIBRARY) examples/feel.h $(wildcard $(DEMO_DIR)/*.h)
# With no fused arithmetic in the game's own code either, both front ends play bit for bit alike.
DEMO_FLAGS = -std=c99 $(WARNINGS) -ffp-contract=off -I$(LIBRARY_DIR)
DEMO_WASM_FLAGS = --target=wasm32 -O2 -msimd128 -mbulk-memory -ffreestanding -nostdlib
demo_native = $(patsubst %,$(DEMO_OUT)/native/%.o,library $(1))
demo_need = command -v $(1) >/dev/null || { echo "This needs $(1): on Debian, install $(2)." >&2; exit 1; }

.PHONY: play web demo-test demo-needs-sdl demo-needs-clang
play: $(DEMO_OUT)/play ## play the platformer in a window (needs libsdl2-dev)
	$(DEMO_OUT)/play

web: $(DEMO_OUT)/index.html ## build the platformer and the swarm as one web page (needs clang and lld)
	@echo "Open $(abspath $<)"

demo-test: $(addprefix $(DEMO_OUT)/,play test_level test_desktop index.html) ## test both (also needs chromium and nodejs)
	@$(call demo_need,node,nodejs); $(call demo_need,$(DEMO_CHROMIUM),chromium)
	@cd $(DEMO_OUT) && { ./test_level > level.txt; status=$$?; cat level.txt; exit $$status; }
	cd $(DEMO_OUT) && SDL_VIDEODRIVER=dummy ./test_desktop
	SDL_VIDEODRIVER=dummy timeout --preserve-status --kill-after=20 4 $(DEMO_OUT)/play
	node $(DEMO_DIR)/test_page.mjs $(DEMO_CHROMIUM) $(DEMO_OUT)

demo-needs-sdl:
	@$(call demo_need,sdl2-config,libsdl2-dev)

demo-needs-clang:
	@$(call demo_need,$(DEMO_CLANG),clang and lld)
	@$(call demo_need,"$$($(DEMO_CLANG) -print-prog-name=wasm-ld)",lld)

$(DEMO_OUT)/native/%.o: $(DEMO_DIR)/%.c $(DEMO_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(DEMO_FLAGS) -c $< -o $@

$(DEMO_OUT)/native/library.o: examples/library.c $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(DEMO_FLAGS) -c $< -o $@

$(DEMO_OUT)/test_level: $(call demo_native,test_level $(DEMO_RULES))
	$(CC) $(CFLAGS) $^ -o $@

$(DEMO_OUT)/play $(DEMO_OUT)/test_desktop: $(DEMO_OUT)/%: $(DEMO_DIR)/%.c $(DEMO_DIR)/desktop.c \
        $(call demo_native,$(DEMO_SHARED)) | demo-needs-sdl
	$(CC) $(CFLAGS) $(DEMO_FLAGS) -I"$$(sdl2-config --prefix)/include" $$(sdl2-config --cflags) $^ $$(sdl2-config --libs) -o $@

$(DEMO_OUT)/demo.wasm: examples/library.c $(patsubst %,$(DEMO_DIR)/%.c,web swarm $(DEMO_SHARED)) $(DEMO_HEADERS) \
        | demo-needs-clang
	@mkdir -p $(@D)
	$(DEMO_CLANG) $(DEMO_WASM_FLAGS) $(DEMO_FLAGS) -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=1048576 $(filter %.c,$^) -o $@

$(DEMO_OUT)/index.html: $(DEMO_DIR)/page.html $(DEMO_OUT)/demo.wasm
	{ sed '/^@WASM@$$/,$$d' $<; base64 < $(DEMO_OUT)/demo.wasm; sed '1,/^@WASM@$$/d' $<; } > $@
