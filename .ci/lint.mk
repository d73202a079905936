# make lint checks all code; ONLY=word picks the C and C++ files whose paths have that word.

LINTED := $(shell find include models vectors suites reports runner -name node_modules -prune -o \
            \( -name '*.[ch]' -o -name '*.cpp' \) -path '*$(ONLY)*' -print)
TIDIED := $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c %.cpp,$(LINTED)))

.PHONY: lint lint-format lint-shell lint-layers
lint: lint-format $(TIDIED) $(if $(ONLY),,lint-layers lint-shell lint-reports lint-adapters)

$(BUILD)/lint-ready: | $(BUILD)/test-ready
	@$(NEED) clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck g++:c++ \
	    libsimdjson-dev:file=/usr/include/simdjson.h
	@touch $@

lint-format: | $(BUILD)/lint-ready
	@clang-format --dry-run -Werror $(LINTED)

lint-layers:
	@.ci/tools/layers

lint-shell: | $(BUILD)/lint-ready
	@shellcheck .ci/run .ci/tools/* $(wildcard runner/*/*.sh)

# The analyser's budget for each function is cut, to keep the whole within a few minutes.
TIDY_FLAGS = $(if $(filter %.cpp,$<),-std=c++17 -I. -Iinclude,$(SOURCE_FLAGS) $(WARNINGS) $(CLANG_WARNINGS)) \
             -Xclang -analyzer-config -Xclang max-nodes=20000
$(BUILD)/tidy/%.ok: % .clang-tidy | $(BUILD)/units.def $(BUILD)/formats.def $(BUILD)/drivers.def $(BUILD)/lint-ready
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) > $@.log 2>&1 || { grep -v ' generated\.$$' $@.log; exit 1; }
	@touch $@
