# Each C file that passes leaves a stamp, so that a second run checks only what changed.

FILES ?= $(sort $(shell find $(FOLDERS) tests models -name '*.[ch]'))
PYTHON_FILES := $(sort $(shell find testgen tools tests models -name '*.py'))
TYPED_PYTHON := $(filter-out tests/%,$(PYTHON_FILES))
SHELL_FILES  := $(sort $(shell grep -rIl -m1 '^\#!.*/\(env \)\?\(ba\)\?sh$$' .ci tools tests models))

.PHONY: lint lint-c lint-scripts format

lint:
	$(call install_packages,build test lint)
	@$(submake) -k lint-c lint-scripts

lint-c: $(patsubst %,$(BUILD)/lint/%.ok,$(filter %.c,$(FILES)))
	@clang-format --dry-run -Werror $(FILES)
	@tools/scripts/check-layers

$(BUILD)/lint/tests/%: WARNINGS := -w
$(BUILD)/lint/%.c.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@echo "LINT $<"
	@$(CC) $(DIALECT) $(WARNINGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(DIALECT) 2>$@.log || { cat $@.log >&2; exit 1; }
	@touch $@

# An adapter includes the header that is generated from its model.
define lint_adapter
$(BUILD)/lint/$(1).ok: $(BUILD)/generated/$(2)/prestate.h
$(BUILD)/lint/$(1).ok: private DIALECT += -isystem $(BUILD)/generated/$(2)
endef
$(foreach file,$(wildcard models/*/*_adapter.c), \
  $(eval $(call lint_adapter,$(file),$(patsubst %/,%,$(dir $(file))))))
$(foreach file,$(wildcard tests/adapters/*/*_adapter.c), \
  $(eval $(call lint_adapter,$(file),$(file:_adapter.c=))))
$(foreach model,$(basename $(wildcard tests/faults/subjects/*.yaml)), \
  $(eval $(call lint_adapter,$(model).c,$(model))))

$(BUILD)/generated/%/prestate.h: %.yaml $(wildcard testgen/emit/runtime/*.h) | $(BUILD)/prestate
	@$(BUILD)/prestate generate $< --cover none --emit c -o $(@D) >/dev/null

lint-scripts:
	@shellcheck $(SHELL_FILES)
	@$(PYTHON) -m flake8 --max-line-length 100 $(PYTHON_FILES)
	@$(if $(TYPED_PYTHON),$(PYTHON) -m mypy --strict --scripts-are-modules \
	  --cache-dir $(BUILD)/lint/mypy $(TYPED_PYTHON))

format:
	@clang-format -i $(FILES)

-include $(shell find $(BUILD)/lint -name '*.ok.d' 2>/dev/null)
