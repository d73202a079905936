# make probe installs the cross compiler and builds build/probe.dol. Wherever that compiler is
# present, a plain make builds the probe into assay too.

PROBE_CROSS ?= powerpc-linux-gnu-
PROBE_SOURCES := $(addprefix runner/probe/guest/,start.S serve.c devices.c tables.c)
PROBE_IMAGE := $(if $(shell command -v $(PROBE_CROSS)gcc),$(BUILD)/probe.dol)

$(BUILD)/probe.dol: $(wildcard runner/probe/guest/*) runner/probe/protocol.h | $(BUILD)/ready
	@echo "  CC runner/probe/guest"
	@$(PROBE_CROSS)gcc -std=c11 -I. $(WARNINGS) -O2 -funroll-loops -mcpu=750 -Wa,-mgekko -msoft-float -msdata=none \
	    -ffreestanding -fno-strict-aliasing -fno-tree-loop-distribute-patterns -fno-pic -fno-pie \
	    -fno-stack-protector -fno-asynchronous-unwind-tables -nostdlib -static -no-pie \
	    -Wl,--build-id=none,-z,noexecstack,-n -T runner/probe/guest/probe.ld -o $(@:.dol=.elf) $(PROBE_SOURCES)
	@$(PROBE_CROSS)objcopy -O binary $(@:.dol=.elf) $@

$(BUILD)/libassay.a: $(BUILD)/embedded/probe.o
$(BUILD)/embedded/probe.c: $(PROBE_IMAGE) .ci/tools/embed
	@mkdir -p $(@D)
	@.ci/tools/embed runner/probe/image.h vector_file probe_images $(BUILD) $(PROBE_IMAGE) > $@

.PHONY: probe probe-peers install-probe
probe:
	@$(NEED) gcc-powerpc-linux-gnu:$(PROBE_CROSS)gcc
	@$(MAKE) --no-print-directory $(BUILD)/probe.dol $(BUILD)/assay

# The compiler must be there before make decides what goes into assay.
ifneq ($(filter peers bench,$(MAKECMDGOALS)),)
PROBE_NEEDS := $(shell $(NEED) gcc-powerpc-linux-gnu:$(PROBE_CROSS)gcc >&2)
$(BUILD)/embedded/probe.c: $(BUILD)/probe.dol
PROBE_IMAGE := $(BUILD)/probe.dol
endif
peers-ready bench-ready: probe-peers
probe-peers:
	@$(NEED) dolphin-emu:file=/usr/games/dolphin-emu-nogui xvfb:Xvfb \
	    libgl1-mesa-dri:file=/usr/share/doc/libgl1-mesa-dri

install: $(if $(PROBE_IMAGE),install-probe)
install-probe: $(BUILD)/probe.dol
	install -d "$(DESTDIR)$(PREFIX)/share/assay"
	install -m 644 $< "$(DESTDIR)$(PREFIX)/share/assay"
