# make test-cluster   the tests of --slurm, against a one-node cluster that they start and stop

.PHONY: test-cluster

test-cluster:
	$(call install_packages,build test cluster)
	@$(submake) all
	@$(pytest) tests/cluster $(if $(ONLY),-k '$(ONLY)')
