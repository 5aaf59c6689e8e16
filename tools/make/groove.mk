# make bench-groove [GROOVE_BENCH='--only explore']

.PHONY: bench bench-groove

bench: bench-groove

bench-groove: all
	@$(PYTHON) -B tools/bench/groove.py --prestate $(BUILD)/prestate --folder $(BUILD)/bench-groove \
	  $(GROOVE_BENCH)
