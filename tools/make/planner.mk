# make bench-planner [PLANNER_BENCH='--jobs 1 --table optimal --only blocks']

.PHONY: bench bench-planner

bench: bench-planner

bench-planner: all
	@$(PYTHON) -B tools/bench/planner.py --prestate $(BUILD)/prestate --corpus $(CORPUS) \
	  --results $(BUILD)/bench-planner $(PLANNER_BENCH)
