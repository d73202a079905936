$(BENCH)/gdb_peer: $(BENCH)/runner/bench/gdb_peer.o $(BUILD)/libassay.a
	@$(NEED) qemu-user:qemu-arm
	@$(LINK) -o $@ $^ $(LIBS)

bench-ready: $(BENCH)/gdb_peer
