# Every tests/test_*.c is a cmocka program. Every tests/subject_*.c is an adapter, built both as
# build/tests/subject_NAME.so and as the program build/tests/subject_NAME.

TEST_FOLDERS := $(wildcard */tests */*/tests)
TEST_SOURCES := $(sort $(wildcard $(TEST_FOLDERS:=/test_*.c)))
TESTS := $(patsubst %.c,$(BUILD)/%,$(if $(ONLY),$(foreach t,$(TEST_SOURCES),$(if $(findstring $(ONLY),$t),$t)),$(TEST_SOURCES)))
TEST_SUBJECTS := $(patsubst runner/tests/%.c,$(BUILD)/tests/%,$(wildcard runner/tests/subject_*.c))
TEST_ENVIRONMENT = ASSAY_BUILD="$(abspath $(BUILD))" ASSAY_SOURCE="$(CURDIR)" CC="$(CC)"

# Adapters are built as users build them: from the public headers, without sanitizers.
MODEL_SOURCES := $(filter models/%,$(SOURCES))
ADAPTER = $(CC) -std=c11 -D_GNU_SOURCE -I. -Iinclude $(WARNINGS) -O2 -g -fPIC
$(BUILD)/adapters/libmodels.a: $(MODEL_SOURCES:%.c=$(BUILD)/adapters/%.o) | $(BUILD)/ready
	@mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $^
$(BUILD)/adapters/%.o: %.c | $(BUILD)/ready
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(ADAPTER) -MMD -MP -c -o $@ $<
$(BUILD)/tests/subject_%.so: $(BUILD)/adapters/runner/tests/subject_%.o $(BUILD)/adapters/libmodels.a
	@mkdir -p $(@D) && $(CC) -shared -o $@ $^
$(BUILD)/tests/subject_%: $(BUILD)/adapters/runner/tests/subject_%.o $(BUILD)/adapters/libmodels.a
	@mkdir -p $(@D) && $(CC) -o $@ $^

$(BUILD)/test-ready: | $(BUILD)/ready
	@$(NEED) libcmocka-dev:lib=cmocka
	@touch $@
$(TEST_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/runner/tests/support.o: | $(BUILD)/test-ready

$(TEST_SOURCES:%.c=$(BUILD)/%): %: %.o $(BUILD)/runner/tests/support.o $(BUILD)/libassay.a
	@$(LINK) -o $@ $^ $(LIBS) $(shell pkg-config --libs cmocka)

# Each program's output is kept whole, and the last line counts the tests of all.
.PHONY: test $(TESTS:=.log)
$(TESTS:=.log): %.log: % $(BUILD)/assay $(TEST_SUBJECTS) $(TEST_SUBJECTS:=.so)
	@$(TEST_ENVIRONMENT) $< > $@ 2>&1 || echo "[  FAILED  ] $* ended with status $$?" >> $@
test: $(TESTS:=.log)
	@.ci/tools/tally $^
