# The emitters hold the support code of generated tests, which the compiler does not tell make.
$(call objects,$(wildcard testgen/emit/*.c)): $(wildcard testgen/emit/runtime/*)
