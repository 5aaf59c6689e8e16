# make            builds build/prestate; never installs anything
# make demo       from the hotel model to running unit tests
# make test       the tests; ONLY=WORD picks those with WORD in their path
# make sanitize   the tests again, under AddressSanitizer and UndefinedBehaviorSanitizer
# make lint       formatting, linters, strict warnings, layering; FILES=... picks C files
# make format     formats the C files
# make conformance  the checks against the corpus in CORPUS
# make bench      the benchmarks (docs/performance.md)
#
# All but the first install the Debian packages that they miss. tools/make/ has more targets.

BUILD   ?= build
CORPUS  ?= ../shared/corpus
CFLAGS  ?= -O2 -g
JOBS    ?= $(shell getconf _NPROCESSORS_ONLN)
# Debian's own, which sees the python3-* packages whatever else is on the PATH.
PYTHON  ?= /usr/bin/python3

FOLDERS  := base pddl search frontend testgen mtcore tools
PACKAGES := yaml-0.1 libxml-2.0 libcgraph jansson xlsxwriter icu-uc libpcre2-8 uchardet
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wvla -Wformat=2 -Wundef \
            -Wno-missing-field-initializers
# The libraries' headers are system headers, so that the warnings are about our code alone.
DIALECT  := -std=c11 -D_XOPEN_SOURCE=700 -I. -pthread \
            $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
LIBS     := $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) -lcadical -lstdc++ -lm -pthread

SOURCES         := $(sort $(shell find $(FOLDERS) -name '*.c'))
PROGRAM_SOURCES := tools/main.c
LIBRARY_SOURCES := $(filter-out $(PROGRAM_SOURCES),$(SOURCES))
TEST_SOURCES    := $(sort $(shell find tests -name '*_test.c'))
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TEST_PROGRAMS   := $(foreach test,$(TEST_SOURCES:%.c=$(BUILD)/%), \
                     $(if $(findstring $(or $(ONLY),_test),$(test)),$(test)))

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
install_packages = @tools/scripts/install-packages $(1)
# A second make, because the packages must be there before their flags are looked up.
submake = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))
pytest = PRESTATE=$(abspath $(BUILD)/prestate) PYTHONDONTWRITEBYTECODE=1 $(PYTHON) -m pytest \
         -c tests/pytest.ini

.PHONY: all test test-programs sanitize conformance clean libraries-present
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/prestate

libraries-present:
	@pkg-config --exists $(PACKAGES) 2>/dev/null || { \
	  echo "Libraries are missing. 'make demo' installs them on Debian;" \
	       "tools/scripts/packages.txt lists them." >&2; exit 1; }

# From the objects, not the archive, so that a name defined twice is an error.
$(BUILD)/prestate: $(call objects,$(SOURCES))
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libprestate.a: $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/tests/%.o: WARNINGS := -Wall -Wextra -Wno-missing-field-initializers
$(BUILD)/%.o: %.c | libraries-present
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(DIALECT) $(WARNINGS) -fvisibility=hidden $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The files that are embedded (base/embed.h), of which the compiler does not tell make.
$(call objects,$(wildcard testgen/emit/*.c)): $(shell find testgen/emit/runtime -type f)
$(call objects,tools/commands/init.c): $(wildcard tools/commands/starters/*)

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(call objects,$(SUPPORT_SOURCES)) \
                       $(BUILD)/libprestate.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(BUILD)/libprestate.a $(LIBS) -lcmocka

test-programs: $(BUILD)/prestate $(TEST_PROGRAMS)

test:
	$(call install_packages,build test)
	@$(submake) test-programs
	@tools/scripts/run-unit-tests $(TEST_PROGRAMS)
	@$(pytest) -n $(JOBS) $(or $(CLI_TESTS),tests/cli) $(if $(ONLY),-k '$(ONLY)' || [ $$? = 5 ])

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
sanitize:
	@SANITIZED=1 ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	  $(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)'

conformance:
	$(call install_packages,build test conformance)
	@$(submake) all
	@if [ -d '$(CORPUS)' ]; then \
	  CORPUS='$(abspath $(CORPUS))' $(pytest) -n $(JOBS) tests/conformance $(if $(ONLY),-k '$(ONLY)'); \
	else echo "conformance: skipped, there is no corpus in $(CORPUS)"; fi

clean:
	rm -rf $(BUILD)

include $(wildcard tools/make/*.mk)
-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(TEST_SOURCES) $(SUPPORT_SOURCES))
