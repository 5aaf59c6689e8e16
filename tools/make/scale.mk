# make bench-scale [SCALE_BENCH='--only XMI']
# make test-limits   the tests of the limits, also those that take seconds or gigabytes

.PHONY: bench bench-scale test-limits

bench: bench-scale

bench-scale: all
	@$(PYTHON) -B tools/bench/scale.py --prestate $(BUILD)/prestate $(SCALE_BENCH)

test-limits:
	$(call install_packages,build test)
	@$(submake) all
	@ALL_LIMITS=1 $(pytest) tests/cli/test_limits.py
