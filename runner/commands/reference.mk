# make docs rewrites docs/reference from the units' declarations.

.PHONY: docs
docs: $(BUILD)/assay
	@mkdir -p docs/reference && rm -f docs/reference/*.md
	@for unit in $$($< list | cut -d' ' -f1) determinism; do \
	    $< list $$unit --markdown > docs/reference/$$unit.md || exit 1; done
