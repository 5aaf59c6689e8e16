# make test-mishaps   fails each allocation of a small run of each command; `make test` takes a sample
# make test-threads   the commands that use threads, under ThreadSanitizer

.PHONY: test-mishaps test-threads thread-tests

test-programs: $(BUILD)/tests/mishap.so

$(BUILD)/tests/mishap.so: tests/support/preload/mishap.c
	@mkdir -p $(@D)
	@$(CC) -std=c11 -Wall -Wextra -O2 -shared -fPIC -o $@ $<

test-mishaps:
	$(call install_packages,build test)
	@$(submake) all $(BUILD)/tests/mishap.so
	@MISHAPS=$(or $(MISHAPS),all) $(pytest) -n $(JOBS) tests/cli/test_mishaps.py \
	  $(if $(ONLY),-k '$(ONLY)')

test-threads:
	$(call install_packages,build test)
	@$(submake) thread-tests BUILD=$(BUILD)/threads CFLAGS='-O0 -g1 -fsanitize=thread'

# ThreadSanitizer cannot cope with all the address randomisation of newer kernels.
unrandomised = $(shell setarch -R true 2>/dev/null && echo setarch -R)
thread-tests: all
	@SANITIZED=1 TSAN_OPTIONS=exitcode=99 $(unrandomised) env $(pytest) -n $(JOBS) tests/cli \
	  -k '$(or $(ONLY),threads or jobs or test_bench)'
