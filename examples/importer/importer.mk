PYTHON ?= python3
IMPORTER = $(PYTHON) -B examples/importer

.PHONY: svg
svg: ## draw the colliders of a Tiled or LDtk map to build/map.svg; takes LEVEL and IMPORT
	@test '$(origin LEVEL)' != file || { echo 'Name a map: make svg LEVEL=my.tmx' >&2; exit 2; }
	@mkdir -p $(BUILD)
	@$(IMPORTER) "$(LEVEL)" --svg $(BUILD)/map.svg $(IMPORT)
