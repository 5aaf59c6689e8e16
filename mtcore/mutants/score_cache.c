/* A file for each question, named by a hash of the task, the states and the mutants:
 *
 *     {"format": 1, "caught": [a set of mutants, as a number, for each state]}
 */
#include "base/doc_json.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/output.h"
#include "mtcore/mutants/score.h"
#include "pddl/print.h"

#include <inttypes.h>

enum { CACHE_FORMAT = 1 }; /* to be raised whenever a mutant's behaviour changes */

static const char *file_name(Arena *arena, const MutantGraph *graph, const GraphPaths *states,
                             MutantSet mutants)
{
    const PddlTask *task = graph->task->lifted;
    Text question = text_new(arena);
    pddl_print_domain(&question, task);
    pddl_print_problem(&question, task);
    for (size_t i = 0; i < states->count; i++) {
        const Plan way = graph_plan_of_path(arena, graph, &states->items[i]);
        plan_print(&question, task, &way);
    }
    return string_format(arena, "scores-%016" PRIx64 ".json",
                         hash_mix(hash_bytes(question.bytes, question.length), mutants));
}

static bool is_integer_in(const Doc *doc, int64_t least, int64_t most)
{
    return doc && doc->kind == DOC_INTEGER && doc->integer >= least && doc->integer <= most;
}

static const MutantSet *load(Arena *arena, const char *path, size_t count)
{
    Diagnostics ignored = diag_new(arena);
    const Source *source = source_read_own(arena, path, NOWHERE, &ignored);
    const Doc *file = source ? doc_from_json(arena, source, &ignored) : NULL;
    const Doc *list = doc_get(file, "caught");
    if (!is_integer_in(doc_get(file, "format"), CACHE_FORMAT, CACHE_FORMAT) ||
        doc_count(list) != count)
        return NULL;
    MutantSet *caught = ARENA_ARRAY(arena, MutantSet, count);
    for (size_t i = 0; i < count; i++) {
        if (!is_integer_in(doc_item(list, i), 0, ((int64_t)1 << MUTANT_COUNT) - 1))
            return NULL;
        caught[i] = (MutantSet)doc_item(list, i)->integer;
    }
    return caught;
}

static void store(Arena *arena, const char *path, const MutantSet *caught, size_t count,
                  Diagnostics *diag)
{
    Doc *file = doc_map(arena);
    doc_put_integer(file, "format", CACHE_FORMAT);
    Doc *list = doc_put_list(file, "caught");
    for (size_t i = 0; i < count; i++)
        doc_push(list, doc_integer(arena, caught[i]));
    OutputFile output = {path, text_new(arena)};
    doc_to_json(&output.contents, file, JSON_ONE_LINE);
    text_add_char(&output.contents, '\n');
    output_write(arena, &output, 1, diag);
}

const MutantSet *mutants_score_cached(Arena *arena, MutantGraph *graph, const GraphPaths *states,
                                      MutantSet mutants, size_t jobs, const char *folder,
                                      Budget *budget, Diagnostics *diag)
{
    const char *path = path_join(arena, folder, file_name(arena, graph, states, mutants));
    const MutantSet *caught = load(arena, path, states->count);
    if (caught)
        return caught;
    if (path_exists(path))
        diag_note(diag, NOWHERE, "'%s' is damaged or of another format, and is replaced", path);
    caught = mutants_score(arena, graph, states, mutants, jobs, budget);
    if (budget->reached == LIMIT_NONE)
        store(arena, path, caught, states->count, diag);
    return caught;
}
