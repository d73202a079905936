# The adapter for Debian's libmgba: build/mgba/arm7.so.

MGBA_PACKAGE := libmgba-dev:header=mgba/flags.h
PEER_PACKAGES += $(MGBA_PACKAGE)

$(BUILD)/mgba-ready: | $(BUILD)/ready
	@$(NEED) $(MGBA_PACKAGE)
	@touch $@

$(BUILD)/mgba/arm7.so: runner/adapters/mgba/arm7.c | $(BUILD)/mgba-ready
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(ADAPTER) -MMD -MP -shared -o $@ $< -lmgba

peers-ready: $(BUILD)/mgba/arm7.so
$(BUILD)/lint-ready: | $(BUILD)/mgba-ready
