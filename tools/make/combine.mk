# make bench-combine PICT=path/to/pict   rows and processor time of `combine` beside PICT's

.PHONY: bench bench-combine
bench: bench-combine

bench-combine:
	$(call install_packages,build test)
	@$(submake) all
	@$(PYTHON) tools/bench/combine.py '$(BUILD)/prestate' '$(CORPUS)/pict'
