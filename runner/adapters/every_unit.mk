# build/every_unit.so and build/every_unit. They hold the very objects of the models and suites that
# assay holds, which must therefore be position-independent, as most compilers make them anyway.

ifeq ($(shell $(CC) -dM -E -x c /dev/null 2>/dev/null | grep -ci __pic__),0)
$(BUILD)/%.o: CPPFLAGS += -fPIC
endif
OWN_SYMBOLS := $(if $(filter Darwin,$(shell uname)),,-Wl,-Bsymbolic)

$(BUILD)/runner/adapters/every_unit.o: CPPFLAGS += -fPIC
# base.c names stderr, which only code compiled for a shared library can do in one.
$(BUILD)/every_unit.so: $(BUILD)/runner/adapters/every_unit.o $(BUILD)/adapters/vectors/base.o $(BUILD)/libassay.a
	@$(LINK) -shared $(OWN_SYMBOLS) -o $@ $^ $(LIBS)
$(BUILD)/every_unit: $(BUILD)/runner/adapters/every_unit.o $(BUILD)/libassay.a
	@$(LINK) -o $@ $^ $(LIBS)

# Objects with sanitizers go only into a program.
$(BUILD)/runner/mutants/tests/test_every_unit.log: $(BUILD)/every_unit $(if $(SANITIZE),,$(BUILD)/every_unit.so)
