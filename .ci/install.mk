# make install, and make dist.

.PHONY: install dist
install: $(BUILD)/assay
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/include/assay" \
	    "$(DESTDIR)$(PREFIX)/lib/pkgconfig" "$(DESTDIR)$(PREFIX)/share/man/man1" \
	    "$(DESTDIR)$(PREFIX)/share/doc/assay/units" "$(DESTDIR)$(PREFIX)/share/doc/assay/reference"
	install -m 755 $(BUILD)/assay "$(DESTDIR)$(PREFIX)/bin"
	install -m 644 include/assay/*.h "$(DESTDIR)$(PREFIX)/include/assay"
	install -m 644 docs/assay.1 "$(DESTDIR)$(PREFIX)/share/man/man1"
	install -m 644 LICENSE docs/*.md docs/*.yml docs/*.png "$(DESTDIR)$(PREFIX)/share/doc/assay"
	install -m 644 docs/units/*.md "$(DESTDIR)$(PREFIX)/share/doc/assay/units"
	install -m 644 docs/reference/*.md "$(DESTDIR)$(PREFIX)/share/doc/assay/reference"
	printf '%s\n' 'prefix=$(PREFIX)' 'includedir=$${prefix}/include' '' 'Name: assay' \
	    'Description: Headers for attaching an emulator to the assay conformance kit' \
	    'Version: $(VERSION)' 'Cflags: -I$${includedir}' > "$(DESTDIR)$(PREFIX)/lib/pkgconfig/assay.pc"

DISTRIBUTED := Makefile README.md CHANGELOG.md LICENSE .ci .clang-format .clang-tidy .gitignore \
               include models vectors suites reports runner docs
dist:
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/assay-$(VERSION)
	@tar cf - --exclude node_modules $(DISTRIBUTED) | tar xf - -C $(BUILD)/dist/assay-$(VERSION)
	@tar czf $(BUILD)/assay-$(VERSION).tar.gz -C $(BUILD)/dist assay-$(VERSION)
	@rm -rf $(BUILD)/dist
	@echo $(BUILD)/assay-$(VERSION).tar.gz
