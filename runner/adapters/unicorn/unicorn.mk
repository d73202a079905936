# Adapters for Debian's Unicorn: each NAME.c here becomes build/unicorn/NAME.so.

UNICORN_PACKAGE := libunicorn-dev:lib=unicorn
PEER_PACKAGES += $(UNICORN_PACKAGE)

$(BUILD)/unicorn-ready: | $(BUILD)/ready
	@$(NEED) $(UNICORN_PACKAGE)
	@touch $@

$(BUILD)/unicorn/%.so: runner/adapters/unicorn/%.c | $(BUILD)/unicorn-ready
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(ADAPTER) -MMD -MP -shared -o $@ $< $$(pkg-config --cflags --libs unicorn)

peers-ready: $(patsubst runner/adapters/%.c,$(BUILD)/%.so,$(wildcard runner/adapters/unicorn/*.c))
$(BUILD)/lint-ready: | $(BUILD)/unicorn-ready
