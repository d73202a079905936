# make run, and the adapters for real emulators from npm.

$(BUILD)/sample.so: $(BUILD)/adapters/runner/adapters/sample.o $(BUILD)/adapters/libmodels.a
	@$(CC) -shared -o $@ $^ -lm

# The sample has bugs on purpose, so the second run must find some.
run: $(BUILD)/assay $(BUILD)/sample.so
	@$(BUILD)/assay run --out $(BUILD)/report
	@echo
	@$(BUILD)/assay run --subject model --subject $(BUILD)/sample.so --subject bug:tev-swap-ignored \
	    --out $(BUILD)/report; [ $$? = 1 ]
	@echo
	@echo "The models pass. The failures are planted bugs, the sample adapter's and the TEV's; see them in"
	@echo "$(abspath $(BUILD))/report/index.html"

NPM := runner/adapters/npm
NPM_READY := $(NPM)/node_modules/.package-lock.json
$(NPM_READY): $(NPM)/package-lock.json
	@$(NEED) nodejs:node npm:npm
	cd $(NPM) && npm ci --ignore-scripts --no-audit --no-fund

peers-ready: $(NPM_READY)

# The starters are checked as `assay new` writes them.
.PHONY: lint-adapters
lint-adapters: $(NPM_READY) $(BUILD)/assay | $(BUILD)/lint-ready
	@$(NEED) mypy:mypy flake8:flake8
	@cd $(NPM) && npx eslint . && npx tsc -p .
	@rm -rf $(BUILD)/starters && mkdir $(BUILD)/starters && cd $(BUILD)/starters && \
	for unit in mos6502 gekko.gqr gekko.decrementer gekko.mmu; do for form in c:c python:py node:mjs rust:rs; do \
	    ../assay new $${form%:*} $$unit --output $${unit#*.}.$${form#*:} >/dev/null || exit 1; done; done; \
	flake8 --max-line-length 100 *.py && mypy --strict --no-error-summary *.py && \
	$(abspath $(NPM))/node_modules/.bin/eslint -c $(abspath $(NPM))/eslint.config.js *.mjs && \
	$(abspath $(NPM))/node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck \
	    --module nodenext --target es2022 --typeRoots $(abspath $(NPM))/node_modules/@types *.mjs && \
	clang-tidy --quiet *.c -- -I$(CURDIR)/include 2>/dev/null && \
	if command -v clippy-driver >/dev/null && MAKEFLAGS= clippy-driver --version >/dev/null 2>&1; then for file in *.rs; do \
	    MAKEFLAGS= clippy-driver --edition 2021 --crate-type cdylib --emit metadata -D warnings $$file || exit 1; done; fi
