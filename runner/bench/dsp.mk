$(BENCH)/dsp_plugin.so: runner/bench/dsp_plugin.c $(wildcard models/gcdsp/*.[ch] include/assay/*.h) | $(BENCH)/ready
	@$(NATIVE) -flto=auto -fPIC -fno-semantic-interposition -shared -o $@ $(filter %.c,$^)

bench-ready: $(BENCH)/dsp_plugin.so
