# make test-mishaps   fails each allocation of a small run of each command; `make test` takes a sample
# make test-threads   the commands that use threads, under ThreadSanitizer

.PHONY: test-mishaps test-threads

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
	@$(submake) all BUILD=$(BUILD)/threads CFLAGS='-O0 -g1 -fsanitize=thread'
	@$(submake) run-thread-tests BUILD=$(BUILD)/threads

# Its runtime cannot cope with all the address randomisation of newer kernels.
.PHONY: run-thread-tests
run-thread-tests:
	@SANITIZED=1 TSAN_OPTIONS=exitcode=99 $(subst $(PYTHON),$(steady) $(PYTHON),$(pytest)) \
	  -n $(JOBS) tests/cli/test_mishaps.py -k threads
steady = $(shell setarch -R true 2>/dev/null && echo setarch -R)
