# The front door. CMake does the building, in build/.
export PREFIX ?= /usr/local
JOBS := $(shell nproc 2>/dev/null || echo 2)
CTEST = ctest -j $(JOBS) --output-on-failure

all: build/build.ninja
	cmake --build build

run:
	@tools/packages build run
	@$(MAKE) --no-print-directory all
	@tools/play build/bin/lathe examples/platformer build/screenshot.png \
		examples/platformer/levels/01_fernwood.toml

# ONLY is part of a test's path, such as tools/live or test_saves.
CHOSEN = $(basename $(notdir $(shell find tests -name 'test_*.c' | grep -F -- '$(ONLY)')))
TEST_TARGETS = $(if $(ONLY),$(or $(CHOSEN),$(error no test's path holds $(ONLY))),tests)
TEST_FILTER = $(if $(ONLY),-R '^($(subst $() ,|,$(CHOSEN)))$$')

test:
	@tools/packages build test
	@$(MAKE) --no-print-directory all
	cmake --build build --target $(TEST_TARGETS)
	$(CTEST) --test-dir build $(TEST_FILTER)
	@tools/summarize-tests build

# These are long, and mostly check the examples and the manual.
NOT_SANITIZED = ^test_(platformer_levels|docs|upgrade)$$

sanitize:
	@tools/packages build test
	CC=gcc CXX=g++ cmake -B build/sanitize -G Ninja -DLATHE_SANITIZE=ON
	cmake --build build/sanitize --target $(TEST_TARGETS)
	$(CTEST) --test-dir build/sanitize $(or $(TEST_FILTER),-E '$(NOT_SANITIZED)')

# Each target, or ONLY one, for SECONDS. An input that breaks one is left in build/fuzz.
fuzz:
	@tools/packages build fuzz
	CC=clang CXX=clang++ cmake -B build/fuzz -G Ninja -DLATHE_FUZZ=ON
	cmake --build build/fuzz --target fuzz
	cd build/fuzz && for name in $(or $(ONLY),$$(tests/fuzz-readers)); do \
		mkdir -p corpus/$$name && tests/fuzz-readers $$name corpus/$$name -timeout=30 \
			-max_total_time=$(or $(SECONDS),120) -artifact_prefix=$$name- || exit; \
	done

bench: build/build.ninja
	@tools/packages bench
	cmake --build build --target lathe-bench
	build/bin/lathe-bench $(ONLY)

bench-docs:
	python3 tools/performance_page.py

soak: all
	tools/soak.py
	cmake --build build --target test_same_everywhere
	LATHE_TEST_MINUTES=60 build/tests/test_same_everywhere

lint:
	@tools/packages build test lint
	@tools/lint

docs:
	python3 tools/api_reference.py

format:
	@tools/lint --fix

install: all
	@packaging/install build

uninstall:
	@packaging/install --remove

package: all
	@tools/packages package
	@packaging/make-deb build build

clean:
	rm -rf build

build/build.ninja: | packages
	cmake -B build -G Ninja

packages:
	@tools/packages build

.PHONY: docs all run test sanitize fuzz bench bench-docs soak lint format install uninstall package clean packages
