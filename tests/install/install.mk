.PHONY: install-check mingw-check
install-check: ## build a game from an installed copy and by FetchContent (needs cmake, git and pkg-config)
	@MAKE="$(MAKE)" CC="$(CC)" sh tests/install/check.sh $(VERSION)

mingw-check: ## build the program of `make run` for Windows (needs gcc-mingw-w64-x86-64-win32)
	@$(MAKE) -s CC=x86_64-w64-mingw32-gcc CFLAGS='-O0 -Werror' BUILD=$(BUILD)/mingw $(BUILD)/mingw/level/run
