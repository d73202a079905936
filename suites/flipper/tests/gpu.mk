# The transform unit's model needs the maths library, which no other test subject does.
GPU_SUBJECT := $(BUILD)/adapters/runner/tests/subject_gpu.o $(BUILD)/adapters/libmodels.a
$(BUILD)/tests/subject_gpu $(BUILD)/tests/subject_gpu.so: $(GPU_SUBJECT)
	@mkdir -p $(@D) && $(CC) $(if $(filter %.so,$@),-shared) -o $@ $^ -lm
