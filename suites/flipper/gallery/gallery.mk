# The gallery is one folder deeper than the sources that the Makefile finds by itself.
$(BUILD)/libassay.a: $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard suites/flipper/gallery/*.c)))
