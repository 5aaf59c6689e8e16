# make test-newest  builds and tests with conda-forge's newest gcc, libxml2 and Graphviz, and the
#                   libraries that come with those. Of the command-line tests it takes the ones that
#                   reach the three; NEWEST_TESTS=tests/cli takes all.

NEWEST       := $(abspath $(BUILD))/newest
NEWEST_TESTS ?= $(wildcard $(patsubst %,tests/cli/test_%*.py,emit graph henshin saved_files scxml uml))

.PHONY: test-newest

# Only the programs under test go on the PATH. The compiler is told where the system's libraries are.
$(NEWEST)/bin/cc:
	@command -v micromamba >/dev/null || { \
	  echo "test-newest needs micromamba on the PATH: it installs conda-forge's packages." >&2; exit 1; }
	micromamba create -y -q -p $(NEWEST)/conda --override-channels -c conda-forge \
	  gcc libxml2-devel graphviz
	@mkdir -p $(@D)
	@ln -sf $(addprefix $(NEWEST)/conda/bin/,dot fdp sfdp) $(@D)
	@triplet=$$(gcc -print-multiarch); printf '#!/bin/sh\nexec %s "$$@"\n' \
	  "$(NEWEST)/conda/bin/gcc --sysroot=/ -B/usr/lib/$$triplet -idirafter /usr/include/$$triplet" >$@
	@chmod +x $@

# libxml2 brings GNU libiconv, whose header hides that of the C library.
test-newest: $(NEWEST)/bin/cc
	@$< --version | head -n 1; $(NEWEST)/bin/dot -V; $(NEWEST)/conda/bin/xml2-config --version
	@PATH="$(NEWEST)/bin:$$PATH" PKG_CONFIG_PATH=$(NEWEST)/conda/lib/pkgconfig \
	  $(MAKE) --no-print-directory test BUILD=$(BUILD)/newest CC=$< CFLAGS=-Og LDFLAGS=-liconv \
	  CLI_TESTS='$(NEWEST_TESTS)'
