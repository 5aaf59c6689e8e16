/* Each round asks the planner, for all targets at once, which parts could be left out with the rest
 * still unreachable, and leaves out one. A part that is needed once is needed in any subset. */
#include "testgen/suite/claim.h"
#include "testgen/suite/explain.h"

typedef struct {
    Target *target;
    Claim claim;
    size_t needed;    /* so many parts, at the front, are known to be needed */
    bool is_conflict; /* the parts are known never to hold together */
    bool is_minimal, is_over;
    size_t first_aim;
} Inquiry;

static Claim without_part(Arena *arena, const Claim *claim, size_t part)
{
    Claim rest = {claim->params, claim->objects};
    for (size_t i = 0; i < claim->parts.count; i++)
        if (i != part)
            VEC_PUSH(arena, &rest.parts, claim->parts.items[i]);
    return rest;
}

static void ask(const Drafts *drafts, Arena *arena, Inquiry *inquiry, Aims *aims)
{
    const Claim *claim = &inquiry->claim;
    inquiry->first_aim = aims->count;
    const size_t end = inquiry->is_conflict ? claim->parts.count : 1;
    for (size_t i = inquiry->needed; i < end; i++) {
        const Claim asked = inquiry->is_conflict ? without_part(arena, claim, i) : *claim;
        VEC_PUSH(arena, aims,
                 aim_new(AIM_STATE, inquiry->target->name, NO_INDEX,
                         claim_condition(drafts->model, &asked)));
    }
}

static void learn(Arena *arena, Inquiry *inquiry, const Preamble *answers)
{
    if (!inquiry->is_conflict) {
        inquiry->is_conflict = answers[0].status == PREAMBLE_UNREACHABLE;
        inquiry->is_over = !inquiry->is_conflict;
        if (answers[0].status == PREAMBLE_FOUND)
            VEC_PUSH(
                arena, &inquiry->target->why,
                "its conditions can hold, but then the call leaves the bounds, is ambiguous, or "
                "is taken by an earlier case or transition");
        return;
    }
    const size_t asked_from = inquiry->needed;
    size_t spare = SIZE_MAX;
    for (size_t i = asked_from; i < inquiry->claim.parts.count && spare == SIZE_MAX; i++) {
        const PreambleStatus status = answers[i - asked_from].status;
        inquiry->is_minimal &= status != PREAMBLE_UNKNOWN;
        if (status == PREAMBLE_UNREACHABLE)
            spare = i;
        else
            inquiry->needed++;
    }
    inquiry->claim = without_part(arena, &inquiry->claim, spare);
    inquiry->is_over = inquiry->needed == inquiry->claim.parts.count;
}

static void report(const Drafts *drafts, const Inquiry *inquiry)
{
    Arena *arena = drafts->arena;
    const Model *model = drafts->model;
    const Claim *claim = &inquiry->claim;
    VEC_PUSH(arena, &inquiry->target->why,
             claim->parts.count == 1 ? "this never holds:"
             : inquiry->is_minimal && inquiry->is_over
                 ? "these never hold together, though any fewer do:"
                 : "these never hold together:");
    for (size_t i = 0; i < claim->parts.count; i++) {
        const ClaimPart *part = &claim->parts.items[i];
        const char *words =
            part->condition
                ? string_format(arena, "  %s", expr_string(arena, model, part->condition))
                : string_format(arena, "  there is some %s:%s", part->object->name,
                                model->classes.items[part->object->type->class].name);
        const Position position =
            part->position.source ? part->position : inquiry->target->position;
        VEC_PUSH(arena, &inquiry->target->why, words_with_line(arena, words, position));
    }
}

static bool play_round(Drafts *drafts, Inquiry *inquiries, size_t count, Budget *budget)
{
    Arena *scratch = arena_new(drafts->arena);
    Aims aims = {0};
    for (size_t i = 0; i < count; i++)
        if (!inquiries[i].is_over)
            ask(drafts, scratch, &inquiries[i], &aims);
    Diagnostics unheard = diag_new(scratch); /* to have no explanation is no error */
    const Preamble *answers =
        aims.count == 0 || !budget_check(budget)
            ? NULL
            : preambles_find(scratch, drafts->model, node_state(drafts, 0), aims.items, aims.count,
                             planner_for_side_questions(drafts->options->planner), budget,
                             &unheard);
    for (size_t i = 0; answers && i < count; i++)
        if (!inquiries[i].is_over)
            learn(drafts->arena, &inquiries[i], answers + inquiries[i].first_aim);
    arena_destroy(scratch);
    return answers != NULL;
}

void explain_conflicts(Drafts *drafts, Suite *suite, const IndexVec *targets, Budget *budget)
{
    Inquiry *inquiries = ARENA_ARRAY(drafts->arena, Inquiry, targets->count);
    for (size_t i = 0; i < targets->count; i++) {
        const Aim *aim = &drafts->objectives.list.items[targets->items[i]].aims.items[0];
        const Claim claim = claim_of(&drafts->objectives, aim);
        inquiries[i] =
            (Inquiry){&suite->targets.items[targets->items[i]], claim, .is_minimal = true,
                      .is_conflict = aim->kind == AIM_STATE && claim.parts.count > 0,
                      .is_over = claim.parts.count == 0};
    }
    while (play_round(drafts, inquiries, targets->count, budget))
        continue;
    for (size_t i = 0; i < targets->count; i++)
        if (inquiries[i].is_conflict)
            report(drafts, &inquiries[i]);
}
