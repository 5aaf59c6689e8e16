#include "testgen/suite.h"

SuiteCounts suite_count(const Suite *suite)
{
    SuiteCounts counts = {0};
    for (size_t i = 0; i < suite->targets.count; i++) {
        const Target *target = &suite->targets.items[i];
        counts.covered += target->status == TARGET_COVERED;
        counts.unknown += target->status == TARGET_UNKNOWN;
        counts.unreachable += target->status == TARGET_UNREACHABLE;
        counts.declared_unreachable += target->status == TARGET_UNREACHABLE && target->is_declared;
    }
    for (size_t i = 0; i < suite->tests.count; i++)
        counts.steps += suite->tests.items[i].steps.count;
    return counts;
}

double suite_percent_covered(SuiteCounts counts)
{
    const size_t all = counts.covered + counts.unknown + counts.declared_unreachable;
    return all == 0 ? 100 : 100 * (double)counts.covered / (double)all;
}

const char *target_status_name(TargetStatus status)
{
    switch (status) {
    case TARGET_COVERED: return "covered";
    case TARGET_UNREACHABLE: return "unreachable";
    case TARGET_UNKNOWN: break;
    }
    return "unknown";
}
