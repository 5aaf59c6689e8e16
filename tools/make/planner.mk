# make bench-planner [PLANNER_BENCH='--jobs 2 --table optimal --only blocks']

.PHONY: bench bench-planner

bench: bench-planner

bench-planner: all
	@$(PYTHON) tools/bench/planner.py --prestate $(BUILD)/prestate --corpus $(CORPUS) $(PLANNER_BENCH)
