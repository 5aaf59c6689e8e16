# make bench        all measurements of docs/performance.md, one after the other
# make bench-NAME   one of them: tools/bench/NAME.py, which takes BENCH='--help'

BENCHMARKS := models faults redis planner scorpion ground graphplan optimality hunt combine complete groove harness scale limits

BENCHMARKS += real_bugs soak solver
BENCHMARKS += open_models
BENCHMARKS += histories races

.PHONY: bench $(BENCHMARKS:%=bench-%)

bench:
	@for name in $(BENCHMARKS); do \
	  printf '\n== %s\n' $$name; $(MAKE) --no-print-directory bench-$$name || failed=1; \
	done; exit $${failed:-0}

bench-combine bench-complete bench-ground bench-histories bench-optimality: arguments = --corpus '$(CORPUS)'
bench-planner: arguments = --corpus '$(CORPUS)' --results $(BUILD)/bench-planner
bench-scorpion: arguments = --corpus '$(CORPUS)' --results $(BUILD)/bench-scorpion
bench-hunt: arguments = --results $(BUILD)/bench-hunt
bench-groove: arguments = --folder $(BUILD)/bench-groove
bench-faults: arguments = --compare $(BUILD)/tests/faults/compare --work $(BUILD)/faults
bench-faults: programs = $(BUILD)/tests/faults/compare
bench-soak: arguments = --adapter $(BUILD)/tests/faults/quick_queue
bench-soak: programs = $(BUILD)/tests/faults/quick_queue
bench-real_bugs: arguments = --referee $(BUILD)/tests/faults/referee --work $(BUILD)/bench-real-bugs
bench-real_bugs: programs = $(BUILD)/tests/faults/referee

$(BENCHMARKS:%=bench-%): bench-%:
	$(call install_packages,build test bench)
	@$(submake) all $(programs)
	@$(PYTHON) -B tools/bench/$*.py --prestate $(BUILD)/prestate $(arguments) $(BENCH)

# The systems that it loads call back into it.
$(BUILD)/tests/faults/compare.o: CPPFLAGS += -fvisibility=default
$(BUILD)/tests/faults/compare: $(BUILD)/tests/faults/compare.o $(BUILD)/libprestate.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic -o $@ $^ $(LIBS)

$(BUILD)/tests/faults/quick_queue: $(BUILD)/tests/faults/quick_queue.o
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/tests/faults/referee: $(BUILD)/tests/faults/referee.o $(BUILD)/libprestate.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(BUILD)/tests/faults/compare.d $(BUILD)/tests/faults/referee.d
