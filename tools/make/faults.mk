# make test-faults    the models of others' software, each with ten planted faults

.PHONY: test-faults
test-faults:
	$(call install_packages,build test)
	@$(submake) all
	@$(pytest) -n $(JOBS) tests/faults
