.PHONY: bench bench-models

bench: bench-models

bench-models: all
	@$(PYTHON) -B tools/bench/models.py --prestate $(BUILD)/prestate
