.PHONY: bare-metal
bare-metal: $(BUILD)/bare_metal.elf ## run a platformer on an emulated Cortex-M0 (gcc-arm-none-eabi, qemu-system-arm)
	examples/bare_metal/cortex.sh m0 run $<

$(BUILD)/bare_metal.elf: $(LIBRARY) $(wildcard examples/bare_metal/*)
	@mkdir -p $(@D)
	examples/bare_metal/cortex.sh m0 link -std=c99 $(WARNINGS) -I$(LIBRARY_DIR) examples/bare_metal/main.c -o $@
