$(BENCH)/json_subject: $(BUILD)/runner/bench/json_subject.o $(BUILD)/libassay.a | $(BENCH)/ready
	@$(LINK) -o $@ $^ $(LIBS)

bench-ready: $(BENCH)/json_subject $(BUILD)/every_unit $(BUILD)/every_unit.so
