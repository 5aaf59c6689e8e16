# make bench-optimality [OPTIMALITY_BENCH='--no-peer --seed 2']

.PHONY: bench bench-optimality

bench: bench-optimality

bench-optimality: all
	@$(PYTHON) tools/bench/optimality.py --prestate $(BUILD)/prestate --corpus $(CORPUS) \
	  $(OPTIMALITY_BENCH)
