/*     domain.pddl, problem.pddl, source.plan, output.txt   the task and the planner's answer
 *     better-source.plan                                   an optimal plan, if there is one
 *     finding.json, repeat.sh
 */
#include "mtcore/hunt/hunt.h"

#include "base/command_line.h"
#include "mtcore/metamorphic/finding.h"

static void describe_fault(Doc *map, const HuntFinding *finding)
{
    const Specimen *specimen = finding->fault.specimen;
    const StringVec cause = feature_names(map->arena, hunt_finding_cause(finding));
    doc_put_string(map, "kind", answer_name(finding->fault.answer.kind));
    doc_put_string(map, "message", finding->fault.answer.message);
    doc_put(map, "cause", doc_strings(map->arena, &cause));
    doc_put(map, "optimal_cost",
            specimen->truth.status == PLAN_FOUND
                ? doc_integer(map->arena, specimen->truth.plan.cost)
                : doc_null(map->arena));
    doc_put_count(map, "lines", specimen_line_count(specimen));
    doc_put_bool(map, "shrunk", finding->fault.is_minimal);
}

void hunt_finding_describe(Doc *map, const HuntFinding *finding)
{
    describe_fault(map, finding);
    doc_put_string(map, "origin", origin_name(finding->origin));
    doc_put_count(map, "task", finding->task);
    doc_put_count(map, "occurrences", finding->occurrences);
    doc_put_string(map, "folder", finding->folder);
}

static const char *repeat_arguments(Arena *arena, const Quarry *quarry)
{
    StringVec words =
        string_split(arena, "hunt domain.pddl problem.pddl --as-given --planner", ' ');
    VEC_PUSH(arena, &words, planner_spec_portable_name(quarry->planner));
    if (quarry->is_satisficing)
        VEC_PUSH(arena, &words, "--satisficing");
    VEC_PUSH(arena, &words,
             string_format(arena, "--planner-time-limit=%g", quarry->limits.seconds));
    VEC_PUSH(arena, &words, "--no-folders");
    return command_line_join(arena, &words);
}

const char *hunt_finding_add_files(Arena *arena, const Quarry *quarry, const HuntFinding *finding,
                                   const char *parent, OutputFiles *files)
{
    const Specimen *specimen = finding->fault.specimen;
    const Answer *answer = &finding->fault.answer;
    OutputFiles own = {0};
    text_add(finding_add_file(arena, &own, "domain.pddl"), specimen->input.domain->text);
    text_add(finding_add_file(arena, &own, "problem.pddl"), specimen->input.problem->text);
    if (specimen->truth.status == PLAN_FOUND)
        plan_print(finding_add_file(arena, &own, "better-source.plan"), specimen->input.task,
                   &specimen->truth.plan);
    Doc *account = finding_account_new(arena, quarry->planner);
    describe_fault(account, finding);
    finding_add_account(arena, &own, account, repeat_arguments(arena, quarry));
    /* The rest may have times in it, and the name should repeat. */
    const char *folder = finding_folder(arena, &own, parent, answer_name(answer->kind));
    text_add(finding_add_file(arena, &own, "source.plan"),
             answer->plan_text ? answer->plan_text : "; the planner gave no plan\n");
    text_add(finding_add_file(arena, &own, "output.txt"), answer->output);
    finding_move_files(arena, &own, folder, files);
    return folder;
}
