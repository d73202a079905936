# make fuzz runs each libFuzzer target for SECONDS of processor time; ONLY=word picks some.
# docs/limits.md says what each covers.

FUZZ_TARGETS := $(patsubst runner/fuzz/fuzz_%.c,%,$(wildcard runner/fuzz/fuzz_*.c))
FUZZ_PICKED := $(foreach t,$(FUZZ_TARGETS),$(if $(findstring $(or $(ONLY),$t),$t),$t))
FUZZ_SHARED := $(filter-out runner/fuzz/fuzz_%,$(wildcard runner/fuzz/*.c))
FUZZ := $(BUILD)/fuzz

# The targets stand in for the other side of a link by taking over these functions.
FUZZ_WRAPS_pipe := process_command process_end
FUZZ_WRAPS_gdb := send recv gdb_reach gdb_give_up
FUZZ_WRAPS_probe := poll read write fread probe_connect _exit

.PHONY: fuzz fuzzers
fuzzers: | $(BUILD)/ready
	@$(NEED) clang:clang llvm:llvm-symbolizer "libclang-rt-dev:file=$$(clang -print-resource-dir)/include/fuzzer"
	@$(MAKE) --no-print-directory CC=clang SANITIZE=1 FUZZING=1 STRICT= BUILD=$(FUZZ) $(FUZZ_PICKED:%=$(FUZZ)/fuzz_%)
$(FUZZ)/record: $(BUILD)/runner/bench/record.o $(BUILD)/libassay.a | fuzzers
	@$(LINK) -o $@ $^ $(LIBS)
fuzz: fuzzers $(BUILD)/assay $(FUZZ)/record
	@sh runner/fuzz/fuzz.sh $(BUILD) $(or $(SECONDS),300) $(FUZZ_PICKED)

ifdef FUZZING
# Learning from comparisons pays in a parser, and only slows a model down.
CFLAGS = -O1 -gline-tables-only -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION -fsanitize=fuzzer-no-link \
         $(if $(filter models/% suites/% reports/% runner/judge/summary% runner/unit%,$<),-fno-sanitize-coverage=trace-cmp)
$(BUILD)/fuzz_%: $(BUILD)/runner/fuzz/fuzz_%.o $(FUZZ_SHARED:%.c=$(BUILD)/%.o) $(BUILD)/libassay.a
	@$(LINK) -fsanitize=fuzzer $(patsubst %,-Xlinker --wrap=%,json_dumps $(FUZZ_WRAPS_$*)) -o $@ $^ $(LIBS)
endif

# Every full test run keeps them compiling.
test: | $(if $(ONLY),,$(patsubst %.c,$(BUILD)/%.o,$(wildcard runner/fuzz/*.c)))
