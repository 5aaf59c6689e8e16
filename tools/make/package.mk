# make install       into PREFIX (/usr/local), under DESTDIR if that is set; `make uninstall` undoes it
# make dist          the sources, as build/prestate-VERSION.tar.gz
# make deb           a Debian package in build/
# make test-package  installs from the package, the tarball and a clone, and uses each copy

PREFIX  ?= /usr/local
VERSION := $(shell sed -n 's/^\#define PRESTATE_VERSION "\(.*\)"/\1/p' tools/cli/cli.h)
# Archives carry the date of the last commit, so that one commit always gives the same bytes.
SOURCE_DATE_EPOCH ?= $(shell git log -1 --format=%ct 2>/dev/null || stat -c %Y Makefile)

program_file    = $(DESTDIR)$(PREFIX)/bin/prestate
manual_file     = $(DESTDIR)$(PREFIX)/share/man/man1/prestate.1
completion_file = $(DESTDIR)$(PREFIX)/share/bash-completion/completions/prestate
cmake_file      = $(DESTDIR)$(PREFIX)/share/cmake/Prestate/PrestateConfig.cmake
document_folder = $(DESTDIR)$(PREFIX)/share/doc/prestate

# They keep their places, so that the links between them hold.
DOCUMENTS    = $(wildcard README.md) docs models $(shell find $(FOLDERS) -name '*.xsd')
DISTRIBUTED  = $(wildcard README.md) Makefile .ci .clang-format .clang-tidy .gitignore \
               $(FOLDERS) docs models tests
neutral_tar  = tar --exclude=__pycache__ --sort=name --owner=0 --group=0 --numeric-owner \
               --mode=u+rw,go=rX --mtime=@$(SOURCE_DATE_EPOCH)

.PHONY: install uninstall dist deb test-package

$(BUILD)/prestate.1: $(BUILD)/prestate
	$< manual > $@

$(BUILD)/prestate.bash: $(BUILD)/prestate
	$< completion > $@

install: $(BUILD)/prestate $(BUILD)/prestate.1 $(BUILD)/prestate.bash
	install -D -m 755 $(BUILD)/prestate '$(program_file)'
	install -D -m 644 $(BUILD)/prestate.1 '$(manual_file)'
	install -D -m 644 $(BUILD)/prestate.bash '$(completion_file)'
	install -D -m 644 tools/make/PrestateConfig.cmake '$(cmake_file)'
	install -d '$(document_folder)'
	@$(neutral_tar) -c $(DOCUMENTS) | (umask 022 && tar -x --no-same-owner -C '$(document_folder)')

uninstall:
	rm -f '$(program_file)' '$(manual_file)' '$(completion_file)' '$(cmake_file)'
	rm -rf '$(document_folder)'

dist:
	@mkdir -p $(BUILD)
	@$(neutral_tar) --transform 's,^,prestate-$(VERSION)/,S' -I 'gzip -9n' \
	  -cf $(BUILD)/prestate-$(VERSION).tar.gz $(DISTRIBUTED)
	@echo $(BUILD)/prestate-$(VERSION).tar.gz

deb:
	$(call install_packages,build deb)
	@rm -rf $(BUILD)/deb
	@$(submake) install PREFIX=/usr DESTDIR=$(BUILD)/deb/root
	@SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH) tools/scripts/make-deb $(BUILD)/deb $(VERSION) $(BUILD)

test-package:
	$(call install_packages,build test deb package)
	@$(submake) all
	@BUILD=$(BUILD) $(pytest) tests/package $(if $(ONLY),-k '$(ONLY)')
