.PHONY: bench bench-combine
bench: bench-combine

bench-combine: all
	@$(PYTHON) -B tools/bench/combine.py --prestate $(BUILD)/prestate --corpus $(CORPUS)
