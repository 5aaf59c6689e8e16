#include "tools/commands/optimality_print.h"

#include "base/utf8.h"
#include "mtcore/metamorphic/finding.h"

#include <inttypes.h>

static void print_line(Invocation *cli, const char *label, const char *message)
{
    cli_print(cli, "%-12s%s\n", label, utf8_without_controls(cli->arena, message));
}

static const char *describe_run(Arena *arena, const PlannerRun *run)
{
    if (run->outcome != RUN_SOLVED)
        return run->message;
    return string_format(arena, "gave a valid plan of %s, cost %" PRId64,
                         string_counted(arena, run->plan.steps.count, "step"), run->plan.cost);
}

static const char *describe_reference(Arena *arena, const PlanResult *reference)
{
    if (reference->status == PLAN_UNSOLVABLE)
        return "proved that there is no plan";
    if (reference->status != PLAN_FOUND)
        return reference->limit == LIMIT_NONE ? NULL : "found no plan either, but proved nothing";
    if (reference->optimal)
        return string_format(arena, "proved that the optimal cost is %" PRId64,
                             reference->plan.cost);
    return string_format(arena, "the optimal cost is between %" PRId64 " and %" PRId64,
                         reference->lower_bound, reference->plan.cost);
}

static void print_follow_ups(Invocation *cli, const CheckResult *result)
{
    size_t answered = 0;
    size_t violating = 0;
    for (size_t i = 0; i < result->follow_ups.count; i++)
        answered += run_is_answer(&result->runs[i]);
    for (size_t i = 0; i < result->violations.count; i++)
        violating += result->violations.items[i].follow_up != NULL;
    print_line(cli, "follow-ups",
               string_format(cli->arena, "%zu run, %zu answered, %zu with a violation",
                             result->follow_ups.count, answered, violating));
    for (size_t i = 0; i < result->follow_ups.count; i++)
        if (!run_is_answer(&result->runs[i]))
            print_line(cli, "",
                       string_format(cli->arena, "%s, it %s",
                                     result->follow_ups.items[i].description,
                                     result->runs[i].message));
}

static const char *describe_size(Arena *arena, const PddlTask *task)
{
    return string_format(
        arena, "%s, %s, %s, %s", string_counted(arena, task->objects.count, "object"),
        string_counted(arena, task->actions.count, "action"),
        string_counted(arena, task->init.count, "fact"),
        string_counted(arena, pddl_conjuncts(arena, task->goal.formula).count, "goal"));
}

static void print_shrunk(Invocation *cli, const Examination *examination)
{
    const Shrunk *shrunk = &examination->shrunk;
    if (!shrunk->task) {
        print_line(cli, "shrunk", "no part can be removed without losing the finding");
        return;
    }
    print_line(
        cli, "shrunk",
        string_format(cli->arena, "from %s", describe_size(cli->arena, examination->input.task)));
    print_line(cli, "",
               string_format(cli->arena, "to   %s", describe_size(cli->arena, shrunk->task)));
    print_line(cli, "", shrunk->result.violations.items[0].message);
    if (examination->shrunk_folder)
        print_line(cli, "", examination->shrunk_folder);
}

void optimality_print_text(Invocation *cli, const Examination *examination)
{
    const CheckResult *result = &examination->result;
    const char *reference = describe_reference(cli->arena, &result->reference);
    if (examination->target)
        print_line(cli, "target", examination->target);
    print_line(cli, "planner", describe_run(cli->arena, &result->source));
    if (reference)
        print_line(cli, "our search", reference);
    if (result->follow_ups.count > 0)
        print_follow_ups(cli, result);
    for (size_t i = 0; i < result->violations.count; i++) {
        const Violation *violation = &result->violations.items[i];
        print_line(cli, "violation",
                   string_format(cli->arena, "%s: %s",
                                 relation_name(cli->arena, violation->relation),
                                 violation->message));
        if (examination->folders)
            print_line(cli, "", examination->folders[i]);
    }
    if (examination->shrunk.options.planner)
        print_shrunk(cli, examination);
    print_line(cli, "verdict", verdict_name(result->verdict));
}

static void put_cost(Doc *map, const char *key, bool is_known, Cost cost)
{
    doc_put(map, key, is_known ? doc_integer(map->arena, cost) : doc_null(map->arena));
}

static void describe_follow_ups(Doc *list, const CheckResult *result)
{
    for (size_t i = 0; i < result->follow_ups.count; i++) {
        const FollowUp *follow_up = &result->follow_ups.items[i];
        const PlannerRun *run = &result->runs[i];
        Doc *map = doc_push(list, doc_map(list->arena));
        doc_put_string(map, "relation", relation_name(map->arena, follow_up->relation));
        doc_put_string(map, "description", follow_up->description);
        doc_put_integer(map, "prefix_cost", follow_up->prefix.cost);
        doc_put_string(map, "outcome", run_outcome_name(run->outcome));
        put_cost(map, "cost", run->outcome == RUN_SOLVED, run->plan.cost);
    }
}

static void describe_shrunk(Doc *map, const Examination *examination)
{
    const PddlTask *task =
        examination->shrunk.task ? examination->shrunk.task : examination->input.task;
    doc_put_count(map, "objects", task->objects.count);
    doc_put_count(map, "actions", task->actions.count);
    doc_put_count(map, "facts", task->init.count);
    doc_put_count(map, "goals", pddl_conjuncts(map->arena, task->goal.formula).count);
    doc_put_count(map, "tries", examination->shrunk.tries);
    doc_put_string(map, "folder", examination->shrunk_folder);
}

void optimality_describe(Doc *map, const Examination *examination)
{
    const CheckResult *result = &examination->result;
    const PlanResult *reference = &result->reference;
    if (examination->target)
        doc_put_string(map, "target", examination->target);
    doc_put_string(map, "verdict", verdict_name(result->verdict));
    doc_put_string(map, "outcome", run_outcome_name(result->source.outcome));
    doc_put_string(map, "message", result->source.message);
    put_cost(map, "source_cost", result->source.outcome == RUN_SOLVED, result->source.plan.cost);
    put_cost(map, "claimed_cost", result->source.claimed_cost >= 0, result->source.claimed_cost);
    put_cost(map, "best_cost", reference->status == PLAN_FOUND, reference->plan.cost);
    put_cost(map, "optimal_cost", reference->optimal, reference->plan.cost);
    describe_follow_ups(doc_put_list(map, "follow_ups"), result);
    Doc *violations = doc_put_list(map, "violations");
    for (size_t i = 0; i < result->violations.count; i++) {
        Doc *violation = doc_push(violations, doc_map(map->arena));
        violation_describe(violation, &result->violations.items[i]);
        doc_put_string(violation, "folder", examination->folders ? examination->folders[i] : NULL);
    }
    if (examination->shrunk.options.planner)
        describe_shrunk(doc_put_map(map, "shrunk"), examination);
}
