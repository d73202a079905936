# make bench; ONLY=SECTION picks one rows_SECTION.sh. It needs 3 GB under build/bench.

NATIVE = $(CC) -std=c11 -D_GNU_SOURCE -I. -Iinclude $(WARNINGS) -O3 -g -march=native \
         $(if $(filter x86_64,$(shell uname -m)),-mprefer-vector-width=512)
BENCH := $(BUILD)/bench
BENCH_MODELS := $(BENCH)/libmodels.a

$(BENCH)/ready: | $(BUILD)/test-ready
	@$(NEED) g++:c++ libsimdjson-dev:file=/usr/include/simdjson.h
	@mkdir -p $(@D) && touch $@
$(BENCH)/%.o: %.c | $(BENCH)/ready
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(NATIVE) -fPIC -fno-semantic-interposition -MMD -MP -c -o $@ $<
$(BENCH_MODELS): $(MODEL_SOURCES:%.c=$(BENCH)/%.o)
	@rm -f $@ && $(AR) qcs $@ $^

$(BENCH)/measure $(BENCH)/inflate_peer: $(BENCH)/%: $(BENCH)/runner/bench/%.o
	@$(CC) -o $@ $^ -lz
$(BENCH)/cmocka_peer: $(BENCH)/runner/bench/cmocka_peer.o $(BENCH)/runner/bench/emulated.o
	@$(CC) -o $@ $^ -lcmocka
$(BENCH)/simdjson_peer: runner/bench/simdjson_peer.cpp $(BENCH_MODELS)
	@$(CXX) -std=c++17 -I. -Iinclude -O3 -march=native -DNDEBUG -o $@ $^ -lsimdjson
$(BENCH)/reference.so: $(BENCH)/runner/adapters/reference.o $(BENCH_MODELS)
	@$(CC) -shared -o $@ $^
$(BENCH)/reference: $(BENCH)/runner/adapters/reference.o $(BENCH_MODELS)
	@$(CC) -o $@ $^

# A chip's own .mk file adds what its rows need to bench-ready.
.PHONY: bench bench-ready
bench-ready: $(BUILD)/assay $(NPM_READY) \
    $(addprefix $(BENCH)/,measure inflate_peer simdjson_peer cmocka_peer reference reference.so)
bench: bench-ready
	@sh runner/bench/bench.sh $(BUILD) $(ONLY)
