# make bench-ground [GROUND_BENCH='--only blocks'], bench-graphplan, bench-harness

.PHONY: bench bench-ground bench-graphplan bench-harness

bench: bench-ground bench-graphplan bench-harness

bench-ground: all
	@$(PYTHON) -B tools/bench/ground.py --prestate $(BUILD)/prestate --corpus $(CORPUS) $(GROUND_BENCH)

bench-graphplan bench-harness: bench-%: all
	@$(PYTHON) -B tools/bench/$*.py --prestate $(BUILD)/prestate
