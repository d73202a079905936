# Linked with the models as assay itself has them.
$(BUILD)/bench/fill: $(BUILD)/runner/bench/fill.o $(BUILD)/libassay.a
	@mkdir -p $(@D) && $(LINK) -o $@ $^ $(LIBS)
bench-ready: $(BUILD)/bench/fill
