/* Numbering runs, and their entries in the journal. An entry names its run by the key alone, so
 * planners and problems may be added or reordered between sessions; its other names
 * are for people. */
#include "mtcore/bench/record.h"

#include "base/hash.h"
#include "mtcore/bench/reader.h"

#include <inttypes.h>
#include <math.h>

enum { LONGEST_SLUG = 40 };

size_t bench_run_count(const Bench *bench)
{
    return bench->repetitions * bench->tasks.count * bench->planners.count;
}

RunPlace bench_run_place(const Bench *bench, size_t run)
{
    const size_t row = run / bench->planners.count;
    return (RunPlace){row / bench->tasks.count, (Index)(row % bench->tasks.count),
                      (Index)(run % bench->planners.count)};
}

size_t bench_run_number(const Bench *bench, RunPlace place)
{
    return (place.repetition * bench->tasks.count + place.task) * bench->planners.count +
           place.planner;
}

uint64_t bench_run_key(const Bench *bench, size_t run)
{
    const RunPlace place = bench_run_place(bench, run);
    const BenchPlanner *planner = &bench->planners.items[place.planner];
    const BenchTask *task = &bench->tasks.items[place.task];
    const BenchInstance *instance = bench_instance(task, planner);
    if (!instance)
        return 0;
    uint64_t key = hash_mix(planner->fingerprint, instance->fingerprint);
    key = fingerprint_add(key, planner->name);
    key = fingerprint_add(fingerprint_add(key, bench->problems.items[task->problem].name),
                          task->size);
    key = hash_mix(hash_mix(key, (uint64_t)llround(bench->limits.seconds * 1e3)),
                   bench->limits.memory);
    return hash_mix(key, place.repetition) | 1;
}

const char *record_key_string(Arena *arena, uint64_t key)
{
    return string_format(arena, "%016" PRIx64, key);
}

const char *bench_run_log(Arena *arena, const Bench *bench, size_t run)
{
    const RunPlace place = bench_run_place(bench, run);
    const BenchTask *task = &bench->tasks.items[place.task];
    return string_format(arena, "output/%.*s.%.*s.%.*s.%zu.%.8s.txt", LONGEST_SLUG,
                         string_slug(arena, bench->problems.items[task->problem].name, '-'),
                         LONGEST_SLUG, string_slug(arena, task->size, '-'), LONGEST_SLUG,
                         string_slug(arena, bench->planners.items[place.planner].name, '-'),
                         place.repetition + 1, record_key_string(arena, bench_run_key(bench, run)));
}

Doc *record_to_doc(Arena *arena, const Bench *bench, size_t run, const RunRecord *record)
{
    const RunPlace place = bench_run_place(bench, run);
    const BenchTask *task = &bench->tasks.items[place.task];
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "key", record_key_string(arena, bench_run_key(bench, run)));
    doc_put_string(doc, "problem", bench->problems.items[task->problem].name);
    doc_put_string(doc, "size", task->size);
    doc_put_string(doc, "planner", bench->planners.items[place.planner].name);
    doc_put_count(doc, "run", place.repetition + 1);
    doc_put_integer(doc, "started", record->started);
    doc_put_string(doc, "outcome", run_outcome_name(record->outcome));
    doc_put_integer(doc, "wall_microseconds", llround(record->wall_seconds * 1e6));
    doc_put_integer(doc, "cpu_microseconds", llround(record->cpu_seconds * 1e6));
    doc_put_count(doc, "peak_bytes", record->peak_memory);
    doc_put_integer(doc, "cost", record->cost);
    doc_put_string(doc, "message", record->message);
    doc_put_string(doc, "output", record->output);
    Doc *figures = doc_put_map(doc, "figures");
    for (size_t f = 0; f < bench->figures.count; f++)
        if (record->figures[f])
            doc_put_string(figures, bench->figures.items[f], record->figures[f]);
    return doc;
}

static const char *string_at(Arena *arena, const Doc *doc, const char *key)
{
    const char *string = doc_get_string(doc, key);
    return string ? string_copy(arena, string) : NULL;
}

RunRecord record_from_doc(Arena *arena, const Bench *bench, const Doc *doc)
{
    RunRecord record = {
        .started = doc_get_integer(doc, "started"),
        .wall_seconds = (double)doc_get_integer(doc, "wall_microseconds") / 1e6,
        .cpu_seconds = (double)doc_get_integer(doc, "cpu_microseconds") / 1e6,
        .peak_memory = (uint64_t)doc_get_integer(doc, "peak_bytes"),
        .cost = doc_get_integer(doc, "cost"),
        .message = string_at(arena, doc, "message"),
        .output = string_at(arena, doc, "output"),
        .figures = ARENA_ARRAY(arena, const char *, bench->figures.count),
    };
    const char *outcome = doc_get_string(doc, "outcome");
    for (RunOutcome known = RUN_SOLVED; outcome && known < RUN_NOT_STARTED; known++)
        if (string_equal(outcome, run_outcome_name(known))) {
            record.outcome = known;
            record.is_finished = true;
        }
    for (size_t f = 0; f < bench->figures.count; f++)
        record.figures[f] = string_at(arena, doc_get(doc, "figures"), bench->figures.items[f]);
    return record;
}
