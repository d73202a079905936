# The machines that the tests and the bench run.

TOYS := $(BUILD)/tests/toy_core.so $(BUILD)/tests/toy_machine.so
$(TOYS): $(BUILD)/tests/%.so: $(BUILD)/adapters/runner/machine/tests/%.o
	@mkdir -p $(@D) && $(CC) -shared -pthread -o $@ $^
$(addprefix $(BUILD)/runner/machine/tests/,test_determinism.log peer_cores.log): $(TOYS)

MULTIARCH := /usr/lib/$(shell $(CC) -print-multiarch 2>/dev/null)
libretro_package = libretro-$1:file=$(MULTIARCH)/libretro/$2_libretro.so
NESTOPIA_PACKAGES := $(call libretro_package,nestopia,nestopia) efp:file=/usr/share/nes/efp.nes
PEER_PACKAGES += $(NESTOPIA_PACKAGES) $(call libretro_package,mgba,mgba) \
    $(call libretro_package,desmume,desmume) $(call libretro_package,beetle-vb,mednafen_vb) \
    $(call libretro_package,beetle-pce-fast,mednafen_pce_fast) \
    $(call libretro_package,beetle-wswan,mednafen_wswan) \
    $(call libretro_package,bsnes-mercury-balanced,bsnes_mercury_balanced) \
    libegl1:file=$(MULTIARCH)/libEGL.so.1 libgl1-mesa-dri:file=$(MULTIARCH)/dri/swrast_dri.so

$(BUILD)/bench/usual_method: $(BUILD)/runner/machine/tests/usual_method.o $(BUILD)/libassay.a
	@$(NEED) $(NESTOPIA_PACKAGES)
	@mkdir -p $(@D) && $(LINK) -o $@ $^ $(LIBS)
bench-ready: $(BUILD)/bench/usual_method $(TOYS)
