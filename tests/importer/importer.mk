# make importer-test                       the importer's tests, and the demo and the soak on its sample map
# make importer-test ARGS='-k rendering'   options for unittest
# make importer-check MAPS=DIR             import every map in DIR or below, and build it as C and as C++

IMPORTER_TEST_BUILD = $(BUILD)/importer
IMPORTER_TEST_OBJECTS = $(IMPORTER_TEST_BUILD)/probe.o $(LEVEL_BUILD)/library.o
IMPORTER_TEST_RUN = LIBRARY_DIR='$(LIBRARY_DIR)' PROBE_OBJECTS='$(IMPORTER_TEST_OBJECTS)' \
    PROBE_COMPILE='$(LEVEL_COMPILE) $(LDFLAGS)' $(PYTHON) -B

.PHONY: importer-test importer-check
importer-test: $(IMPORTER_TEST_OBJECTS) ## test the map importer, against Tiled's own drawing too; takes ARGS
	@$(IMPORTER_TEST_RUN) -m unittest discover -s tests/importer $(ARGS)
	@$(if $(ARGS),,$(MAKE) -s run LEVEL=examples/importer/meadow.tmx | grep '^The bot took [1-9]')
	@$(if $(ARGS),,$(MAKE) -s levels LEVELS=examples/importer FRAMES=20000)

importer-check: $(IMPORTER_TEST_OBJECTS) ## check that every map in MAPS (a folder) imports, compiles and adds
	@$(call level_find_maps,$(MAPS)) | $(IMPORTER_TEST_RUN) tests/importer/check_maps.py

$(IMPORTER_TEST_BUILD)/probe.o: tests/importer/probe.c examples/importer/imported.h $(LIBRARY)
	@mkdir -p $(@D)
	@$(LEVEL_COMPILE) -c $< -o $@
