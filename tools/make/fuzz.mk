# make fuzz  runs each libFuzzer target for FUZZ_SECONDS; ONLY=NAME picks one (tests/fuzz/harness.c)

FUZZ_SECONDS ?= 600
FUZZ_CC      ?= clang
FUZZ_TARGETS := $(notdir $(wildcard tests/fuzz/seeds/*))
FUZZ_SOURCES := tests/fuzz/harness.c tests/fuzz/confine.c $(wildcard tests/fuzz/targets/*.c)
CONFINED     := path_join process_run process_start process_channel process_finish job_run \
                http_send

.PHONY: fuzz fuzzer

$(BUILD)/tests/fuzz/replay_test: $(call objects,$(FUZZ_SOURCES))
$(BUILD)/tests/fuzz/replay_test $(BUILD)/fuzzer: private LIBS += $(CONFINED:%=-Wl,--wrap=%)

$(BUILD)/fuzzer: $(call objects,tests/fuzz/libfuzzer.c $(FUZZ_SOURCES)) $(BUILD)/libprestate.a
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)

fuzzer:
	$(call install_packages,build fuzz)
	@$(submake) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' \
	  CFLAGS='-O1 -gline-tables-only $(SANITIZERS) -fsanitize=fuzzer-no-link'

fuzz: fuzzer
	@tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(or $(ONLY),$(FUZZ_TARGETS))

-include $(patsubst %.c,$(BUILD)/%.d,tests/fuzz/libfuzzer.c $(FUZZ_SOURCES))
