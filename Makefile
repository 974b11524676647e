# `make` builds, `make run` serves and `make test` tests. CONTRIBUTING.md lists every target.
# Tools that are missing are installed first, by scripts/setup.sh.

MAKEFLAGS += --no-builtin-rules --jobs=$(shell getconf _NPROCESSORS_ONLN)
# Naming a shell makes old versions of make, such as macOS's, honour the PATH below.
SHELL := /usr/bin/env sh
export PATH := $(CURDIR)/.tools/bin:$(PATH)
.DELETE_ON_ERROR:
.PHONY: all core web course package site run native driver test test-browsers programs fuzz lint ci format bench bench-compile bench-growth bench-page bench-browsers bench-tab bench-course bench-grade clean build-tools test-tools lint-tools

all: build/warpglass web

build-tools:
	@scripts/setup.sh build

# One package manager at a time.
test-tools: build-tools
	@scripts/setup.sh test

lint-tools: build-tools $(if $(filter ci test,$(MAKECMDGOALS)),test-tools)
	@scripts/setup.sh lint

# ---- Sources. Every file under emu/ is found, so adding one needs no change here.

find = $(sort $(shell find $(1) -name '$(2)' -not -path 'emu/headers/*'))
GRAMMARS := $(call find,emu,*.y)
SCANNERS := $(call find,emu,*.l)
BUILT_IN_HEADERS := $(shell find emu/headers 2>/dev/null)

# emu/a/b.y or emu/a/b.l gives a C file and the header "a/b.h".
PARSER_SOURCES := $(GRAMMARS:emu/%.y=build/gen/%.c) $(SCANNERS:emu/%.l=build/gen/%.c)
SOURCES := $(call find,emu,*.c) $(PARSER_SOURCES) build/gen/headers.c

build/gen/%.c: emu/%.y | build-tools
	@mkdir -p $(@D)
	bison -Wall -Werror --defines=$(@:.c=.h) -o $@ $<

build/gen/%.c: emu/%.l | build-tools
	@mkdir -p $(@D)
	flex --header-file=$(@:.c=.h) -o $@ $<

build/gen/%.h: build/gen/%.c
	@touch $@

build/gen/headers.c: scripts/embed-headers.mjs $(BUILT_IN_HEADERS)
	@mkdir -p $(@D)
	node $< emu/headers > $@

# The host's arithmetic is never fused, so the core's own must not be.
C_FLAGS := -std=gnu11 -Iemu -Ibuild/gen -Wall -Wextra -Werror -ffp-contract=off -fno-strict-aliasing
GENERATED_C_FLAGS := -Wno-unused-function -Wno-unused-parameter -Wno-unused-but-set-variable -Wno-sign-compare
COMPILE = $(C_FLAGS) $(if $(filter build/gen/%,$<),$(GENERATED_C_FLAGS)) -MMD -MP -c $< -o $@

# ---- The core, as one WebAssembly module with no JavaScript glue. emu/js/core.ts loads it.

WASM_OBJECTS := $(SOURCES:%.c=build/wasm/%.o)
WASM_FEATURES := -msimd128 -mbulk-memory -mnontrapping-fptoint -matomics

# Every page downloads the core, so the parts that no running program waits for are built for size.
SMALL := emu/cuda emu/ir/passes emu/codegen emu/runtime/cuda emu/debug build/gen
SMALLEST := emu/api emu/ptx emu/debug/debugger emu/profile/advice
OPTIMIZE := -O2
$(foreach part,$(SMALL),build/wasm/$(part)/%.o): OPTIMIZE := -Os
$(foreach part,$(SMALLEST),build/wasm/$(part)/%.o): OPTIMIZE := -Oz

build/wasm/%.o: %.c | build-tools $(PARSER_SOURCES)
	@mkdir -p $(@D)
	@echo emcc $<
	@emcc $(OPTIMIZE) $(WASM_FEATURES) $(COMPILE)

# The page's copy goes without the names of its functions, which only a crash's stack shows.
build/core.wasm: NAMES := --profiling-funcs -Wl,--print-map >build/core.map
build/stripped.wasm: NAMES := -Wl,--strip-debug,--compress-relocations -sBINARYEN_EXTRA_PASSES=-O1

# Debian 12's and Ubuntu 24.04's Emscripten takes the imports of base/host.h for undefined symbols.
OLD_EMCC = $(if $(shell PATH="$(PATH)" emcc -dumpversion | grep -x '3\.1\.[0-9]'),-sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)

# The stack lies first in memory, so that overflowing it traps.
build/core.wasm build/stripped.wasm: $(WASM_OBJECTS)
	@echo emcc -o $@
	@emcc -O1 $(WASM_FEATURES) $^ -o $@ --no-entry $(NAMES) $(OLD_EMCC) -sSTANDALONE_WASM -sWASM_BIGINT -sASSERTIONS=0 \
	  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=4GB -sTOTAL_STACK=16MB -sALLOW_TABLE_GROWTH \
	  -Wl,--import-memory,--shared-memory,--no-check-features,--stack-first \
	  $(foreach name,malloc calloc realloc aligned_alloc free,-Xlinker --wrap=$(name))
	$(if $(filter build/core.wasm,$@),@node scripts/hint-core.mjs $@ build/core.map)

core: build/core.wasm

# ---- The command and the JavaScript API.

NODE_MODULES := node_modules/.package-lock.json

$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

build/warpglass: scripts/bundle.mjs package.json $(call find,cli emu/js teach,*.ts) $(NODE_MODULES) | build/core.wasm
	node $<

build/fonts/%.woff2: scripts/subset-font.mjs $(NODE_MODULES)
	@mkdir -p $(@D)
	node $< node_modules/@fontsource-variable/$*/files/$*-latin-wght-normal.woff2 $@

web: build/stripped.wasm build/fonts/inter.woff2 build/fonts/jetbrains-mono.woff2 $(NODE_MODULES)
	@$(TSX) web/build.ts

# What `npm pack` takes.
package: build/warpglass web
	node_modules/.bin/tsc --project tsconfig.types.json
	@echo '{ "type": "module" }' > build/types/package.json

course: build/warpglass web
	@build/warpglass build lessons -o build/course

# What GitHub Pages serves. Packing builds the package and the course.
site: $(NODE_MODULES)
	rm -rf build/site
	mkdir -p build/site
	npm pack --pack-destination build/site
	mv build/site/warpglass-*.tgz build/site/warpglass.tgz
	cp -R build/course/. build/site

run: course
	@build/warpglass serve

# ---- The core built natively, for sanitizers and unit tests. It goes as far as the bytes of generated code.

NATIVE_OBJECTS := $(patsubst %.c,build/native/%.o,$(SOURCES) tests/native/host.c)
SANITIZE := -g -fsanitize=address,undefined -fno-sanitize-recover=all

build/native/%.o: %.c | test-tools $(PARSER_SOURCES)
	@mkdir -p $(@D)
	@echo cc $<
	@$(CC) $(SANITIZE) $(COMPILE)

build/native/libwarpglass.a: $(NATIVE_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

native: build/native/libwarpglass.a

driver: build/native/libwarpglass.a
	$(CC) $(SANITIZE) $(C_FLAGS) $(DRIVER) $< -lm -o build/native/driver

NATIVE_TESTS := $(patsubst tests/native/%.c,build/native/%,$(wildcard tests/native/*_test.c))
NATIVE_HELPERS := build/native/tests/native/compile.o build/native/tests/native/random_ir.o

$(NATIVE_TESTS): build/native/%_test: build/native/tests/native/%_test.o $(NATIVE_HELPERS) build/native/libwarpglass.a
	@$(CC) $(SANITIZE) $^ -lm -o $@

# ---- Fuzz targets. Tests run them on the objects above, and `make fuzz` with libFuzzer, which needs clang.

FUZZ_TARGETS := preprocess cuda ptx
FUZZ_SHARED := tests/fuzz/pipeline.o tests/fuzz/mutate.o
FUZZ_OBJECTS := $(NATIVE_OBJECTS:build/native/%=build/fuzz/%)
FUZZ_CC ?= clang
SECONDS ?= 1200
SEEDED_FUZZERS := $(FUZZ_TARGETS:%=build/native/fuzz_%)

$(SEEDED_FUZZERS): build/native/fuzz_%: $(addprefix build/native/,tests/fuzz/%.o tests/fuzz/seeded.o $(FUZZ_SHARED) libwarpglass.a)
	@$(CC) $(SANITIZE) $^ -lm -o $@

# An empty list is a null pointer plus 0, which only clang's pointer check objects to.
FUZZ_FLAGS := -O1 $(SANITIZE) -fno-sanitize=pointer-overflow -D__SANITIZE_ADDRESS__ -fsanitize=fuzzer-no-link \
  -fno-sanitize-coverage=trace-cmp

build/fuzz/%.o: %.c | $(PARSER_SOURCES)
	@mkdir -p $(@D)
	@echo $(FUZZ_CC) $<
	@$(FUZZ_CC) $(FUZZ_FLAGS) $(COMPILE)

$(FUZZ_TARGETS:%=build/fuzz/%): build/fuzz/%: $(addprefix build/fuzz/,tests/fuzz/%.o $(FUZZ_SHARED)) $(FUZZ_OBJECTS)
	@$(FUZZ_CC) $(SANITIZE) -fsanitize=fuzzer $^ -lm -o $@

fuzz: $(addprefix build/fuzz/,$(or $(ONLY),$(FUZZ_TARGETS)))
	@for target in $(^F); do tests/fuzz/run.sh $$target $(SECONDS) || exit; done

# ---- Tests, linters and benchmarks

TSX := node --import tsx
NODE_TEST := $(TSX) --test --test-concurrency=2 --test-reporter=./tests/support/reporter.mjs
TESTS := $(call find,tests,*.test.ts)
TESTED := package $(NATIVE_TESTS) $(SEEDED_FUZZERS) test-tools

C_FILES := $(call find,emu tests/native tests/fuzz,*.c)
FORMATTED_FILES := $(C_FILES) $(call find,emu tests/native tests/fuzz,*.h) $(shell find emu/headers -type f 2>/dev/null)
LINTED := $(PARSER_SOURCES) $(NODE_MODULES) lint-tools
export C_FILES FORMATTED_FILES C_FLAGS

test: $(TESTED)
	@$(NODE_TEST) $(TESTS)

test-browsers: all test-tools
	@EVERY_PROGRAM=1 $(NODE_TEST) tests/browser/every/agreement.test.ts

programs: build/core.wasm $(NODE_MODULES)
	@$(NODE_TEST) tests/programs.test.ts

lint: $(LINTED)
	@$(NODE_TEST) .ci/*.test.ts

ci: $(TESTED) $(LINTED)
	@$(NODE_TEST) .ci/*.test.ts $(TESTS)

format: $(NODE_MODULES) lint-tools
	@clang-format -i $(FORMATTED_FILES)
	@node_modules/.bin/biome check --write

bench: build/warpglass
	@$(TSX) tests/bench/bench.ts $(ONLY)

bench-compile: build/warpglass
	@$(TSX) tests/bench/compile.ts

bench-growth: build/warpglass
	@$(TSX) tests/bench/growth.ts $(ONLY)

bench-page: web test-tools
	@$(TSX) tests/bench/page.ts

bench-browsers: all test-tools
	@$(TSX) tests/bench/browsers.ts $(ONLY)

bench-tab: web test-tools
	@$(TSX) tests/bench/tab.ts

bench-grade: build/warpglass
	@$(TSX) tests/bench/grade.ts $(SIZES)

bench-course: all test-tools
	@$(TSX) tests/bench/course.ts

clean:
	rm -rf build

-include $(WASM_OBJECTS:.o=.d) $(NATIVE_OBJECTS:.o=.d) $(FUZZ_OBJECTS:.o=.d) $(wildcard build/*/tests/*/*.d)
