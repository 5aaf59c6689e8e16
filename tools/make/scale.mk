# make bench-scale [SCALE_BENCH='--only XMI']

.PHONY: bench bench-scale

bench: bench-scale

bench-scale: all
	@$(PYTHON) -B tools/bench/scale.py --prestate $(BUILD)/prestate $(SCALE_BENCH)
