# Every tests/test_*.c is a cmocka program. Every tests/subject_*.c is an adapter, built both as
# build/tests/subject_NAME.so and as the program build/tests/subject_NAME.

TEST_FOLDERS := $(wildcard */tests */*/tests)
TEST_SOURCES := $(sort $(wildcard $(TEST_FOLDERS:=/test_*.c)))
picked = $(patsubst %.c,$(BUILD)/%,$(foreach t,$1,$(if $(findstring $(or $(ONLY),/),$t),$t)))
TESTS := $(call picked,$(TEST_SOURCES))
TEST_SUBJECTS := $(patsubst runner/tests/%.c,$(BUILD)/tests/%,$(wildcard runner/tests/subject_*.c))
TEST_ENVIRONMENT = ASSAY_BUILD="$(abspath $(BUILD))" ASSAY_SOURCE="$(CURDIR)" CC="$(CC)"
# A plug-in that crashes must kill its worker with the signal, as it does without the sanitizer.
TEST_ENVIRONMENT += $(if $(SANITIZE),ASAN_OPTIONS=handle_segv=0)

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
	@mkdir -p $(@D) && $(CC) -shared -o $@ $^ -lm
$(BUILD)/tests/subject_%: $(BUILD)/adapters/runner/tests/subject_%.o $(BUILD)/adapters/libmodels.a
	@mkdir -p $(@D) && $(CC) -o $@ $^ -lm

$(BUILD)/test-ready: | $(BUILD)/ready
	@$(NEED) libcmocka-dev:lib=cmocka
	@touch $@
$(TEST_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/runner/tests/support.o: | $(BUILD)/test-ready

.PHONY: test $(TESTS:=.log)
test: $(TESTS:=.log)
	@.ci/tools/tally $^

# Every tests/peer_*.c is a cmocka program too, which may need more than C libraries. A chip's own
# .mk file adds the packages that its peers need to PEER_PACKAGES, and their files to peers-ready.
PEER_SOURCES := $(sort $(wildcard $(TEST_FOLDERS:=/peer_*.c)))
PEERS := $(call picked,$(PEER_SOURCES))
PEER_PACKAGES += g++:c++ clang:clang valgrind:valgrind parallel:parallel qemu-user:qemu-ppc \
    gcc-powerpc-linux-gnu:powerpc-linux-gnu-gcc libc6-dev-powerpc-cross:file=/usr/powerpc-linux-gnu/include/stdio.h \
    gcc-mingw-w64-x86-64-win32:x86_64-w64-mingw32-gcc g++-mingw-w64-x86-64-win32:x86_64-w64-mingw32-g++ \
    wine:wine wine64:file=/usr/lib/wine/wine64

$(PEER_SOURCES:%.c=$(BUILD)/%.o): | $(BUILD)/test-ready
.PHONY: peers peers-ready $(PEERS:=.log)
peers-ready: | $(BUILD)/test-ready
	@$(NEED) $(PEER_PACKAGES)
$(PEERS:=.log): peers-ready
peers: $(PEERS:=.log) $(if $(ONLY),,peers-browser)
	@.ci/tools/tally $(PEERS:=.log)

$(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES) $(PEER_SOURCES)): %: %.o $(BUILD)/runner/tests/support.o $(BUILD)/libassay.a
	@$(LINK) -o $@ $^ $(LIBS) $(shell pkg-config --libs cmocka)

# Each program's output is kept whole, and the last line counts the tests of all.
$(TESTS:=.log) $(PEERS:=.log): %.log: % $(BUILD)/assay $(TEST_SUBJECTS) $(TEST_SUBJECTS:=.so)
	@$(TEST_ENVIRONMENT) $< > $@ 2>&1 || echo "[  FAILED  ] $* ended with status $$?" >> $@
