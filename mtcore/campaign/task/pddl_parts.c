#include "mtcore/campaign/task/pddl_parts.h"

#include "pddl/print.h"

typedef struct {
    Arena *arena;
    PddlTrace *trace;
    BitWord *added, *deleted; /* predicates, by any action */
    const PddlAction *action;
    IndexVec steps; /* at which that action is taken */
    Parts parts;
} Survey;

static const PddlFormula *with_arguments(const Survey *survey, const PddlFormula *formula,
                                         const Index *arguments)
{
    PddlFormula *copy = ARENA_NEW(survey->arena, PddlFormula);
    *copy =
        (PddlFormula){formula->kind, .atom.symbol = formula->atom.symbol, .bound = formula->bound};
    for (size_t i = 0; i < formula->atom.terms.count; i++) {
        PddlTerm term = formula->atom.terms.items[i];
        if (term.is_variable && term.index < survey->action->parameter_count)
            term = (PddlTerm){.index = arguments[term.index]};
        VEC_PUSH(survey->arena, &copy->atom.terms, term);
    }
    for (size_t i = 0; i < formula->parts.count; i++)
        VEC_PUSH(survey->arena, &copy->parts,
                 with_arguments(survey, formula->parts.items[i], arguments));
    return copy;
}

static PddlGoal as_at_step(const Survey *survey, const PddlFormula *formula, size_t step)
{
    const Index *arguments = survey->trace->plan->steps.items[step].arguments;
    return (PddlGoal){survey->action->variables, with_arguments(survey, formula, arguments)};
}

static bool holds_at_some_step(const Survey *survey, const PddlFormula *formula)
{
    for (size_t i = 0; i < survey->steps.count; i++) {
        const PddlGoal condition = as_at_step(survey, formula, survey->steps.items[i]);
        if (pddl_trace_holds(survey->trace, survey->steps.items[i], &condition))
            return true;
    }
    return false;
}

static bool was_brought_about(const Survey *survey, const PddlFormula *formula)
{
    for (size_t i = 0; i < survey->steps.count; i++) {
        const size_t step = survey->steps.items[i];
        const PddlGoal condition = as_at_step(survey, formula, step);
        if (!pddl_trace_holds(survey->trace, 0, &condition))
            return true;
        for (size_t back = 1; back < step && back <= PARTS_LOOK_BACK; back++)
            if (!pddl_trace_holds(survey->trace, step - back, &condition))
                return true;
    }
    return false;
}

/* Whether some effect could turn the formula true, or if it is negated, false. */
static bool can_be_achieved(const Survey *survey, const PddlFormula *formula, bool is_negated)
{
    for (size_t i = 0; i < formula->parts.count; i++) {
        const bool flips = formula->kind == PDDL_NOT || (formula->kind == PDDL_IMPLY && i == 0);
        if (can_be_achieved(survey, formula->parts.items[i], is_negated != flips))
            return true;
    }
    if (formula->kind != PDDL_ATOM)
        return false;
    const Index predicate = formula->atom.symbol;
    return survey->trace->task->predicates.items[predicate].is_derived ||
           bits_has(is_negated ? survey->deleted : survey->added, predicate);
}

static const PddlFormula *wrapped(const Survey *survey, PddlFormulaKind kind, const IndexVec *bound,
                                  const PddlFormula *formula)
{
    if (bound && bound->count == 0)
        return formula;
    PddlFormula *outer = ARENA_NEW(survey->arena, PddlFormula);
    *outer = (PddlFormula){kind, .bound = bound ? *bound : (IndexVec){0}};
    VEC_PUSH(survey->arena, &outer->parts, formula);
    return outer;
}

static void add_part(Survey *survey, PartKind kind, const char *relation,
                     const PddlFormula *formula, bool is_exercised)
{
    const char *text = pddl_formula_string(survey->arena, survey->trace->task, formula,
                                           &survey->action->variables, NULL);
    const char *name =
        string_format(survey->arena, "%s: %s %s", survey->action->name, relation, text);
    VEC_PUSH(survey->arena, &survey->parts, (Part){kind, name, is_exercised});
}

static void survey_condition(Survey *survey, const PddlFormula *condition)
{
    if (can_be_achieved(survey, condition, false))
        add_part(survey, PART_CONDITION, "after achieving", condition,
                 was_brought_about(survey, condition));
    if (condition->kind != PDDL_OR && condition->kind != PDDL_IMPLY)
        return;
    for (size_t i = 0; i < condition->parts.count; i++) {
        const PddlFormula *alternative = condition->parts.items[i];
        if (condition->kind == PDDL_IMPLY && i == 0)
            alternative = wrapped(survey, PDDL_NOT, NULL, alternative);
        add_part(survey, PART_CONDITION, "by way of", alternative,
                 holds_at_some_step(survey, alternative));
    }
}

static void survey_effect(Survey *survey, const PddlEffect *effect)
{
    const PddlFormula *opposite = wrapped(survey, PDDL_NOT, NULL, effect->condition);
    const PddlFormula *fires = wrapped(survey, PDDL_EXISTS, &effect->bound, effect->condition);
    const PddlFormula *rests = wrapped(survey, PDDL_EXISTS, &effect->bound, opposite);
    add_part(survey, PART_EFFECT, "with the effect when", effect->condition,
             holds_at_some_step(survey, fires));
    add_part(survey, PART_EFFECT, "without the effect when", effect->condition,
             holds_at_some_step(survey, rests));
}

static void survey_action(Survey *survey)
{
    const PddlAction *action = survey->action;
    VEC_PUSH(survey->arena, &survey->parts,
             (Part){PART_ACTION, action->name, survey->steps.count > 0});
    for (size_t i = 0; i < action->effects.count; i++)
        if (action->effects.items[i].condition)
            survey_effect(survey, &action->effects.items[i]);
    const PddlFormulas conditions = pddl_conjuncts(survey->arena, action->precondition);
    for (size_t i = 0; i < conditions.count; i++)
        survey_condition(survey, conditions.items[i]);
}

static void note_effects(Survey *survey, const PddlAction *action)
{
    for (size_t e = 0; e < action->effects.count; e++) {
        for (size_t i = 0; i < action->effects.items[e].literals.count; i++) {
            const PddlLiteral *literal = &action->effects.items[e].literals.items[i];
            bits_add(literal->deletes ? survey->deleted : survey->added, literal->atom.symbol);
        }
    }
}

Parts pddl_parts(PddlTrace *trace)
{
    Arena *arena = trace->trace.arena;
    const PddlTask *task = trace->task;
    IndexVec *steps_of = ARENA_ARRAY(arena, IndexVec, task->actions.count);
    for (Index step = 0; step < trace->plan->steps.count; step++)
        VEC_PUSH(arena, &steps_of[trace->plan->steps.items[step].action], step);
    Survey survey = {arena, trace, bits_new(arena, task->predicates.count),
                     bits_new(arena, task->predicates.count)};
    for (size_t i = 0; i < task->actions.count; i++)
        note_effects(&survey, &task->actions.items[i]);
    for (size_t i = 0; i < task->actions.count; i++) {
        survey.action = &task->actions.items[i];
        survey.steps = steps_of[i];
        survey_action(&survey);
    }
    return survey.parts;
}
