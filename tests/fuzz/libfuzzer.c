/* The entry points of libFuzzer. The variable FUZZ_TARGET names the target. */
#include "tests/fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>

static const FuzzTarget *target = fuzz_targets;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc, (void)argv;
    const char *name = getenv("FUZZ_TARGET");
    while (target->name && !(name && string_equal(target->name, name)))
        target++;
    if (!target->name) {
        fputs("FUZZ_TARGET must name one of the targets in tests/fuzz/harness.c\n", stderr);
        exit(EXIT_FAILURE);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run(target, (const char *)bytes, size);
    return 0;
}
