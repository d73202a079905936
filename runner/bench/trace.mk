$(BUILD)/bench/record: $(BUILD)/bench/runner/bench/record.o $(BUILD)/bench/libmodels.a
	@$(CC) -o $@ $^
bench-ready: $(BUILD)/bench/record
