/* The table of heuristics. */
#include "search/heuristic/heuristic.h"

#include "base/text.h"
#include "search/heuristic/pattern/collection.h"

const HeuristicKind heuristic_kinds[] = {
    {"blind", heuristic_blind, .is_admissible = true},
    {"hmax", heuristic_max, .is_admissible = true, .is_costly = true},
    {"lmcut", heuristic_lmcut, .is_admissible = true, .is_costly = true},
    {"pdb", heuristic_pdb, .is_admissible = true},
    {"hadd", heuristic_add, .is_costly = true},
    {"ff", heuristic_ff, .is_costly = true},
    {"goalcount", heuristic_goal_count},
    {0},
};

const HeuristicKind *heuristic_named(const char *name)
{
    for (const HeuristicKind *kind = heuristic_kinds; kind->name; kind++)
        if (string_equal(kind->name, name))
            return kind;
    return NULL;
}
