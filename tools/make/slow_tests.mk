# The tests that are too slow for `make test`, or need more packages. docs/architecture.md lists them.

.PHONY: test-browser test-cluster test-faults test-limits test-mishaps test-threads threads-only

only = $(if $(ONLY),-k '$(ONLY)')

test-browser:
	$(call install_packages,build test browser)
	@$(submake) all
	@$(pytest) tests/cli/test_graph.py -k browser

test-cluster:
	$(call install_packages,build test cluster)
	@$(submake) all
	@$(pytest) tests/cluster $(only)

test-faults:
	$(call install_packages,build test faults)
	@$(submake) all
	@$(pytest) -n $(JOBS) tests/faults $(only)

test-limits:
	$(call install_packages,build test)
	@$(submake) all
	@ALL_LIMITS=1 $(pytest) tests/cli/test_limits.py tests/cli/test_budgets.py $(only)

test-mishaps:
	$(call install_packages,build test)
	@$(submake) all $(BUILD)/tests/mishap.so
	@MISHAPS=$(or $(MISHAPS),all) $(pytest) -n $(JOBS) tests/cli/test_mishaps.py $(only)

test-programs: $(BUILD)/tests/mishap.so
$(BUILD)/tests/mishap.so: tests/support/preload/mishap.c
	@mkdir -p $(@D)
	@$(CC) -std=c11 -Wall -Wextra -O2 -shared -fPIC -o $@ $<

test-threads:
	$(call install_packages,build test)
	@$(submake) threads-only BUILD=$(BUILD)/threads CFLAGS='-O0 -g1 -fsanitize=thread'

# ThreadSanitizer's runtime cannot cope with all the address randomisation of newer kernels.
steady = $(shell setarch -R true 2>/dev/null && echo setarch -R)
# It halts at the first race, since a run that a signal ends would not show its exit code.
threads-only: all
	@SANITIZED=1 TSAN_OPTIONS=exitcode=99:halt_on_error=1 \
	  $(subst $(PYTHON),$(steady) $(PYTHON),$(pytest)) \
	  -n $(JOBS) tests/cli/test_mishaps.py -k threads
