# make          build/assay
# make run      check the models and the sample adapter, and write build/report/index.html
# make test     the cmocka tests; add SANITIZE=1 for ASan and UBSan, or ONLY=word to pick some
# make peers    real emulators, other tool chains and the browser test
# make bench    speed, beside the peers'
# make lint     formatting, clang-tidy and the other languages' checkers
# make install  with PREFIX and DESTDIR;  make dist  a tarball

VERSION := $(shell sed -n 's/^.define ASSAY_VERSION "\(.*\)"/\1/p' runner/results/results.h)
BUILD ?= build$(if $(SANITIZE),/sanitize)
PREFIX ?= /usr/local
# Loops over columns and pixels gain by -O3. The runner's and the readers' are too short to.
VECTORISED = $(filter models/% suites/% runner/cases/sweep%,$<)
CFLAGS ?= $(if $(SANITIZE),-O1,$(if $(VECTORISED),-O3,-O2)) -g
ifeq ($(filter -j%,$(MAKEFLAGS)),)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
            -Wformat=2 -Wundef -Wvla -Wno-missing-field-initializers $(if $(STRICT),-Werror)
# Unlike gcc, clang warns of the inline functions that a macro defines and a source does not need.
CLANG_WARNINGS := -Wno-unused-function
WARNINGS += $(if $(findstring clang,$(shell $(CC) --version 2>/dev/null)),$(CLANG_WARNINGS))
# Flattened functions take minutes to compile with sanitizers, so there the attribute is left out.
SANITIZERS := $(if $(SANITIZE),-DSANITIZED -Dflatten= -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
LIBRARIES := zlib libpng jansson
SOURCE_FLAGS = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -Iinclude -I$(BUILD) $(CPPFLAGS) \
               $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) libxxhash 2>/dev/null))
COMPILE = $(CC) $(SOURCE_FLAGS) $(WARNINGS) $(SANITIZERS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(SANITIZERS) $(CFLAGS) $(LDFLAGS)
LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lcsv -ldl -lm
NEED := CC="$(CC)" CPPFLAGS="$(CPPFLAGS)" .ci/tools/need

SOURCES := $(sort $(filter-out $(wildcard */tests/*.c) runner/main.c \
             $(addprefix runner/,adapters/% bench/% fuzz/% mutants/% scoreboard/%), \
             $(wildcard models/*/*.c vectors/*.c vectors/*/*.c suites/*.c suites/*/*.c reports/*.c reports/*/*.c \
                        suites/*/gallery/*.c \
                        runner/*.c runner/*/*.c)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(addprefix $(BUILD)/embedded/,shipped.o assets.o starters.o catalogue.o)

.PHONY: all run clean always
all: $(BUILD)/assay

$(BUILD)/assay: $(BUILD)/runner/main.o $(BUILD)/libassay.a
	$(LINK) -o $@ $^ $(LIBS)

$(BUILD)/libassay.a: $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c | $(BUILD)/ready
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -c -o $@ $<

$(BUILD)/ready:
	@$(NEED) gcc:$(firstword $(CC)) libc6-dev:header=stdio.h pkg-config:pkg-config zlib1g-dev:lib=zlib \
	    libpng-dev:lib=libpng libjansson-dev:lib=jansson libxxhash-dev:lib=libxxhash libcsv-dev:header=csv.h \
	    retroarch-dev:header=libretro-common/libretro.h
	@mkdir -p $(@D) && touch $@

$(BUILD)/suites/registry.o: $(BUILD)/units.def
$(BUILD)/vectors/reader.o: $(BUILD)/formats.def
$(BUILD)/units.def: JOINED := $(sort $(wildcard suites/*/*.def))
$(BUILD)/formats.def: JOINED := $(sort $(wildcard vectors/formats/*.def))
$(BUILD)/runner/subjects/driver.o: $(BUILD)/drivers.def
$(BUILD)/drivers.def: JOINED := $(sort $(wildcard runner/*/*.def))
$(BUILD)/units.def $(BUILD)/formats.def $(BUILD)/drivers.def: always | $(BUILD)/ready
	@cat $(JOINED) /dev/null > $@.new && { cmp -s $@.new $@ || cp $@.new $@; }

# $(call embed,NAME,HEADER,TYPE,ARRAY,FOLDER,PATTERN) builds a folder's files into the program.
define embed
$(BUILD)/embedded/$1.c: $(wildcard $5/$6) $(wildcard $5 $5/*/) .ci/tools/embed
	@mkdir -p $$(@D)
	@.ci/tools/embed $2 $3 $4 $5 $(sort $(wildcard $5/$6)) > $$@
endef
$(eval $(call embed,shipped,vectors/shipped.h,vector_file,shipped_files,vectors/shipped,*/*.gz))
$(eval $(call embed,assets,reports/assets.h,report_asset,report_assets,reports/assets,*.*))
$(eval $(call embed,starters,runner/commands/starters.h,vector_file,starter_files,runner/adapters/starters,*.in))
$(eval $(call embed,catalogue,vectors/catalogue.h,vector_file,catalogue_files,vectors/catalogue,*.json))

$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c | $(BUILD)/ready
	@$(CC) $(SOURCE_FLAGS) -c -o $@ $<

clean:
	rm -rf build

include runner/tests/tests.mk $(filter-out runner/tests/tests.mk,$(sort $(wildcard */*/*.mk */*/*/*.mk)) $(wildcard .ci/*.mk))
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
