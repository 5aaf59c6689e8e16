/*     domain.pddl, problem.pddl, source.plan        the source problem and the planner's answer
 *     follow-up-{domain,problem}.pddl, follow-up.plan   likewise, if the finding has a follow-up
 *     better-source.plan or better-follow-up.plan   the proof: a valid plan that it missed
 *     finding.json, repeat.sh
 */
#include "mtcore/metamorphic/finding.h"

#include "base/command_line.h"
#include "base/doc_json.h"
#include "base/files.h"

#include <inttypes.h>

enum { FINDING_FORMAT = 1 };

void violation_describe(Doc *map, const Violation *violation)
{
    doc_put_string(map, "relation", relation_name(map->arena, violation->relation));
    doc_put_string(map, "verdict", verdict_name(violation->verdict));
    doc_put_string(map, "message", violation->message);
    doc_put_string(map, "wrong_answer", violation->blames_source ? "source" : "follow-up");
    if (violation->follow_up)
        doc_put_integer(map, "prefix_cost", violation->follow_up->prefix.cost);
    if (violation->run && violation->run->outcome == RUN_SOLVED)
        doc_put_integer(map, "follow_up_cost", violation->run->plan.cost);
    if (violation->witness)
        doc_put_integer(map, "better_cost", violation->witness->cost);
}

Text *finding_add_file(Arena *arena, OutputFiles *own, const char *name)
{
    VEC_PUSH(arena, own, (OutputFile){name, text_new(arena)});
    return &VEC_LAST(own).contents;
}

static Text *add_file(Arena *arena, OutputFiles *files, const char *prefix, const char *name)
{
    return finding_add_file(arena, files, string_format(arena, "%s%s", prefix, name));
}

static void add_problem(Arena *arena, OutputFiles *files, const char *prefix,
                        const PlannerInput *input)
{
    add_file(arena, files, prefix, "domain.pddl");
    Text *problem = add_file(arena, files, prefix, "problem.pddl");
    planner_input_texts(input, &files->items[files->count - 2].contents, problem);
}

static void add_answer(Arena *arena, OutputFiles *files, const char *name, const PlannerRun *run)
{
    const bool has_plan = run->plan_text && run->outcome != RUN_UNSOLVABLE;
    text_add(add_file(arena, files, name, ".plan"),
             has_plan ? run->plan_text : "; the planner gave no plan\n");
}

static void add_option(Arena *arena, StringVec *words, const char *name, uint64_t value,
                       uint64_t usual)
{
    if (value != usual)
        VEC_PUSH(arena, words, string_format(arena, "--%s=%" PRIu64, name, value));
}

static const char *mutant_list(Arena *arena, MutantSet set)
{
    StringVec names = {0};
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++)
        if (mutants_have(set, mutant))
            VEC_PUSH(arena, &names, mutant_name(arena, mutant));
    return string_join(arena, &names, ",");
}

/* The words after the program's name. */
static const char *repeat_arguments(Arena *arena, const OptimalityFinding *finding)
{
    const CheckOptions *options = finding->options;
    const CheckOptions usual = check_options_usual(options->planner, options->limits);
    const MetamorphicRelation relation = finding->violation->relation;
    StringVec words = string_split(arena, "optimality domain.pddl problem.pddl --planner", ' ');
    VEC_PUSH(arena, &words, planner_spec_portable_name(options->planner));
    if (relation != RELATION_VALID_PLAN)
        VEC_PUSH(arena, &words,
                 string_format(arena, "--relations=%s", relation_name(arena, relation)));
    if (options->selection != usual.selection)
        VEC_PUSH(arena, &words,
                 string_format(arena, "--select=%s", selection_name(arena, options->selection)));
    if (options->guides != usual.guides)
        VEC_PUSH(arena, &words,
                 string_format(arena, "--mutants=%s", mutant_list(arena, options->guides)));
    if (options->stable_only)
        VEC_PUSH(arena, &words, "--stable-states");
    add_option(arena, &words, "follow-ups", options->follow_up_count, usual.follow_up_count);
    add_option(arena, &words, "states", options->state_count, usual.state_count);
    add_option(arena, &words, "effort", options->work / WORK_PER_SECOND,
               usual.work / WORK_PER_SECOND);
    add_option(arena, &words, "seed", options->seed, usual.seed);
    VEC_PUSH(arena, &words,
             string_format(arena, "--planner-time-limit=%g", options->limits.seconds));
    VEC_PUSH(arena, &words, "--no-folders");
    return command_line_join(arena, &words);
}

Doc *finding_account_new(Arena *arena, const PlannerSpec *planner)
{
    Doc *account = doc_map(arena);
    doc_put_integer(account, "format", FINDING_FORMAT);
    doc_put_string(account, "planner", planner_spec_name(planner));
    return account;
}

void finding_add_account(Arena *arena, OutputFiles *own, Doc *account, const char *arguments)
{
    doc_put_string(account, "command", string_format(arena, "prestate %s", arguments));
    Text *json = finding_add_file(arena, own, "finding.json");
    doc_to_json(json, account, JSON_INDENTED);
    text_add_char(json, '\n');
    text_format(finding_add_file(arena, own, "repeat.sh"),
                "# Run with sh to repeat this finding. PRESTATE may give the program's path.\n"
                "cd \"$(dirname \"$0\")\" || exit 4\n"
                "exec \"${PRESTATE:-prestate}\" %s \"$@\"\n",
                arguments);
}

const char *finding_folder(Arena *arena, const OutputFiles *own, const char *parent,
                           const char *stem)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < own->count; i++)
        hash = hash_mix(
            hash, hash_bytes(text_string(&own->items[i].contents), own->items[i].contents.length));
    return path_join(arena, parent, string_format(arena, "%s-%08" PRIx32, stem, (uint32_t)hash));
}

void finding_move_files(Arena *arena, const OutputFiles *own, const char *folder,
                        OutputFiles *files)
{
    for (size_t i = 0; i < own->count; i++) {
        VEC_PUSH(arena, files, own->items[i]);
        VEC_LAST(files).path = path_join(arena, folder, own->items[i].path);
    }
}

const char *finding_add_files(Arena *arena, const OptimalityFinding *finding, const char *parent,
                              OutputFiles *files)
{
    const Violation *violation = finding->violation;
    OutputFiles own = {0};
    add_problem(arena, &own, "", finding->input);
    add_answer(arena, &own, "source", finding->source);
    if (violation->follow_up) {
        add_problem(arena, &own, "follow-up-", &(PlannerInput){violation->follow_up->task});
        add_answer(arena, &own, "follow-up", violation->run);
    }
    if (violation->witness && violation->blames_source)
        plan_print(add_file(arena, &own, "better-", "source.plan"), finding->input->task,
                   violation->witness);
    else if (violation->witness && violation->follow_up)
        plan_print(add_file(arena, &own, "better-", "follow-up.plan"), violation->follow_up->task,
                   violation->witness);
    Doc *account = finding_account_new(arena, finding->options->planner);
    if (finding->source->outcome == RUN_SOLVED)
        doc_put_integer(account, "source_cost", finding->source->plan.cost);
    violation_describe(account, violation);
    finding_add_account(arena, &own, account, repeat_arguments(arena, finding));
    const char *folder =
        finding_folder(arena, &own, parent, relation_name(arena, violation->relation));
    finding_move_files(arena, &own, folder, files);
    return folder;
}

bool findings_try_to_write(Arena *arena, const OutputFiles *files, Diagnostics *diag)
{
    Diagnostics own = diag_new(arena);
    const bool is_written = output_write(arena, files->items, files->count, &own);
    if (!is_written)
        diag_warning(diag, NOWHERE, "%s", own.list.items[0].message);
    return is_written;
}
