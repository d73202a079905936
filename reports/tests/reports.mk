# The reports in a real browser, and the checkers of their script.

BROWSER_TESTS := reports/tests/browser

$(BROWSER_TESTS)/node_modules/.package-lock.json: $(BROWSER_TESTS)/package-lock.json
	@$(NEED) nodejs:node npm:npm
	@cd $(BROWSER_TESTS) && npm ci --ignore-scripts --no-audit --no-fund

$(BUILD)/reports/tests/render: $(BUILD)/reports/tests/render.o $(BUILD)/libassay.a
	@$(LINK) -o $@ $^ $(LIBS)

.PHONY: peers-browser lint-reports
peers-browser: $(BUILD)/assay $(BUILD)/reports/tests/render $(BROWSER_TESTS)/node_modules/.package-lock.json
	@$(NEED) chromium:chromium libxml2-utils:xmllint
	@ASSAY_BUILD="$(abspath $(BUILD))" node --test --test-reporter=spec $(BROWSER_TESTS)/reports.test.js

lint-reports: $(BROWSER_TESTS)/node_modules/.package-lock.json
	@$(BROWSER_TESTS)/node_modules/.bin/eslint --config $(BROWSER_TESTS)/eslint.config.js \
	    reports/assets $(BROWSER_TESTS)/*.js
	@$(BROWSER_TESTS)/node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --target es2022 \
	    --lib es2022,dom,dom.iterable reports/assets/*.js
