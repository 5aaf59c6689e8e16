#include "testgen/suite/suite.h"

SuiteCounts suite_count(const Suite *suite)
{
    SuiteCounts counts = {0};
    for (size_t i = 0; i < suite->targets.count; i++) {
        const Target *target = &suite->targets.items[i];
        counts.covered += target->status == TARGET_COVERED;
        counts.unknown += target->status == TARGET_UNKNOWN;
        counts.unreachable += target->status == TARGET_UNREACHABLE;
        counts.declared_unreachable += target->status == TARGET_UNREACHABLE && target->is_declared;
        counts.declared_unknown += target->status == TARGET_UNKNOWN && target->is_declared;
    }
    for (size_t i = 0; i < suite->tests.count; i++)
        counts.steps += suite->tests.items[i].steps.count;
    return counts;
}

bool suite_has_races(const Suite *suite)
{
    for (size_t i = 0; i < suite->tests.count; i++)
        if (suite->tests.items[i].racers > 0)
            return true;
    return false;
}

double suite_percent_covered(SuiteCounts counts)
{
    const size_t all = counts.covered + counts.unknown + counts.declared_unreachable;
    return all == 0 ? 100 : 100 * (double)counts.covered / (double)all;
}

Suite *suite_filter(Arena *arena, const Suite *suite, const bool *keep)
{
    Suite *part = ARENA_NEW(arena, Suite);
    *part =
        (Suite){suite->model, suite->reset, .undecided = suite->undecided, .audit = suite->audit};
    part->targets = suite->targets;
    VEC_DETACH(arena, &part->targets);
    for (size_t i = 0; i < suite->tests.count; i++) {
        const Test *test = &suite->tests.items[i];
        for (size_t k = 0; k < test->targets.count; k++)
            part->targets.items[test->targets.items[k]].test =
                keep[i] ? (Index)part->tests.count : NO_INDEX;
        if (keep[i])
            VEC_PUSH(arena, &part->tests, *test);
    }
    return part;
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
