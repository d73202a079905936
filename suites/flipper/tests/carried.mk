# The adapter of test_flipper_carried. The rasteriser's model needs libm.
$(BUILD)/tests/subject_pixels.so: $(BUILD)/adapters/suites/flipper/tests/subject_pixels.o $(BUILD)/adapters/libmodels.a
	@mkdir -p $(@D) && $(CC) -shared -o $@ $^ -lm
$(BUILD)/suites/flipper/tests/test_flipper_carried.log: $(BUILD)/tests/subject_pixels.so
