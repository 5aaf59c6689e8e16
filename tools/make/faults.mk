# make test-faults    the models of others' software, each with ten planted faults
# make bench-faults   mutants of real implementations against the default suites; FAULTS=--help

.PHONY: test-faults bench bench-faults
bench: bench-faults

test-faults:
	$(call install_packages,build test)
	@$(submake) all
	@$(pytest) -n $(JOBS) tests/faults

bench-faults:
	$(call install_packages,build test)
	@$(submake) all $(BUILD)/tests/faults/compare
	@$(PYTHON) -B tools/bench/faults.py --prestate $(BUILD)/prestate \
	  --compare $(BUILD)/tests/faults/compare --work $(BUILD)/faults $(FAULTS)

# The systems that it loads call back into it.
$(BUILD)/tests/faults/compare.o: CPPFLAGS += -fvisibility=default
$(BUILD)/tests/faults/compare: $(BUILD)/tests/faults/compare.o $(BUILD)/libprestate.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic -o $@ $^ $(LIBS)

-include $(BUILD)/tests/faults/compare.d

FAULT_SUBJECTS := $(basename $(notdir $(wildcard tests/faults/subjects/*.yaml)))

$(BUILD)/subjects/%/prestate.h: tests/faults/subjects/%.yaml | $(BUILD)/prestate
	@$(BUILD)/prestate generate $< --cover none --emit c -o $(@D) >/dev/null

define lint_subject
$(BUILD)/lint/tests/faults/subjects/$(1).c.ok: $(BUILD)/subjects/$(1)/prestate.h
$(BUILD)/lint/tests/faults/subjects/$(1).c.ok: private DIALECT += -isystem $(BUILD)/subjects/$(1)
endef
$(foreach subject,$(FAULT_SUBJECTS),$(eval $(call lint_subject,$(subject))))
