/* Semi-naive evaluation, a tuple at a time. Each new tuple becomes visible in its turn, and is then
 * joined, in the place of every body atom that it fits, with the tuples that came before. A rule
 * sleeps until each of its atoms has met a tuple, and atoms are found by their constants, so a rule
 * without variables costs no more than a counter. */
#include "search/ground/ground.h"
#include "search/ground/relax.h"

/* Less than what later stages need for a tuple, so a task that cannot fit is given up early. */
enum { LEAST_BYTES_A_TUPLE = 32, TUPLES_BETWEEN_CHECKS = 1000 };

typedef struct Reach Reach;

/* One alternative of a rule. */
typedef struct {
    Reach *reach;
    const ProgramRule *rule;
    Alternative *body;
    size_t unmet; /* atoms that no tuple has fitted yet */
} Clause;

typedef struct Trigger {
    Clause *clause;
    Index constraint;
    bool is_met;
    struct Trigger *next;
} Trigger;

/* The body atoms on one relation that have constants in the same columns. */
typedef struct {
    Columns columns;
    Interner constants;
    VEC(Trigger *) triggers; /* a list for each tuple of constants */
} TriggerGroup;

typedef VEC(TriggerGroup) TriggerGroups;

struct Reach {
    Program *program;
    Arena *arena;
    VEC(Clause *) clauses;
    TriggerGroups *groups; /* for each relation */
    IndexVec queue;        /* a relation for each tuple that waits to become visible */
    Index *binding, *tuple;
    size_t derived_count;
};

static TriggerGroup *group_on(Reach *reach, const GroundRelation *relation, Columns columns)
{
    TriggerGroups *groups = &reach->groups[relation->id];
    for (size_t i = 0; i < groups->count; i++)
        if (groups->items[i].columns == columns)
            return &groups->items[i];
    VEC_PUSH(reach->arena, groups, (TriggerGroup){.columns = columns});
    return &VEC_LAST(groups);
}

static void add_trigger(Reach *reach, Clause *clause, Index index)
{
    const Constraint *constraint = &clause->body->constraints.items[index];
    Columns columns = 0;
    for (size_t i = 0; i < constraint->relation->arity && i < RELATION_KEY_COLUMNS; i++) {
        columns |= (Columns)!constraint->terms[i].is_variable << i;
        reach->tuple[i] = constraint->terms[i].index;
    }
    TriggerGroup *group = group_on(reach, constraint->relation, columns);
    Index key[RELATION_KEY_COLUMNS];
    const size_t size = relation_key(columns, reach->tuple, key);
    const Interned found = intern_bytes(reach->arena, &group->constants, key, size);
    if (found.is_new)
        VEC_PUSH(reach->arena, &group->triggers, NULL);
    Trigger *trigger = ARENA_NEW(reach->arena, Trigger);
    *trigger = (Trigger){clause, index, false, group->triggers.items[found.index]};
    group->triggers.items[found.index] = trigger;
    clause->unmet++;
}

static void add_clause(Reach *reach, const ProgramRule *rule, Alternative *body)
{
    Clause *clause = ARENA_NEW(reach->arena, Clause);
    *clause = (Clause){reach, rule, body};
    VEC_PUSH(reach->arena, &reach->clauses, clause);
    for (Index c = 0; c < body->constraints.count; c++)
        if (body->constraints.items[c].relation && !body->constraints.items[c].relation->is_static)
            add_trigger(reach, clause, c);
}

static bool has_room_for_more(Reach *reach)
{
    Budget *budget = reach->program->universe.budget;
    if (++reach->derived_count > GROUND_MAX_ACTIONS) {
        budget->reached = LIMIT_GROUND_ACTIONS;
        return budget_check(budget);
    }
    return reach->derived_count % TUPLES_BETWEEN_CHECKS != 0 ||
           budget_has_room(budget, reach->derived_count * LEAST_BYTES_A_TUPLE);
}

static bool derive_heads(void *context)
{
    const Clause *clause = context;
    Reach *reach = clause->reach;
    for (size_t h = 0; h < clause->rule->heads.count; h++) {
        const Constraint *head = &clause->rule->heads.items[h];
        GroundRelation *relation = head->relation;
        terms_bind(head->terms, relation->arity, reach->binding, reach->tuple);
        const bool is_new =
            relation_add(reach->program->universe.arena, relation, reach->tuple).is_new;
        if (is_new && reach->groups[relation->id].count > 0)
            VEC_PUSH(reach->arena, &reach->queue, relation->id);
        if (is_new && !has_room_for_more(reach))
            return false;
        if (!is_new && h == 0 && clause->rule->first_decides)
            break;
    }
    return true;
}

static Join *clause_join(const Clause *clause)
{
    return relax_join(clause->reach->program, clause->rule->body, clause->body);
}

static bool fire_triggers(Reach *reach, Trigger *first, const Index *tuple, bool joins)
{
    for (Trigger *trigger = first; trigger; trigger = trigger->next) {
        Clause *clause = trigger->clause;
        clause->unmet -= !trigger->is_met;
        trigger->is_met = true;
        if (joins && clause->unmet == 0 &&
            !join_run_from(clause_join(clause), trigger->constraint, tuple, reach->binding,
                           derive_heads, clause))
            return false;
    }
    return true;
}

static bool reveal_next_tuple(Reach *reach, GroundRelation *relation, bool joins)
{
    const Index *tuple = relation_tuple(relation, relation->visible++);
    const TriggerGroups *groups = &reach->groups[relation->id];
    for (size_t i = 0; i < groups->count; i++) {
        const TriggerGroup *group = &groups->items[i];
        Index key[RELATION_KEY_COLUMNS];
        const size_t size = relation_key(group->columns, tuple, key);
        const Index found = size == 0 ? 0 : intern_find_bytes(&group->constants, key, size);
        if (found != NO_INDEX && !fire_triggers(reach, group->triggers.items[found], tuple, joins))
            return false;
    }
    return true;
}

/* The initial state is joined as a whole, which is cheaper than tuple by tuple. */
static bool start(Reach *reach)
{
    const Program *program = reach->program;
    for (size_t r = 0; r < program->relations.count; r++)
        for (GroundRelation *relation = program->relations.items[r];
             relation->visible < relation_size(relation);)
            reveal_next_tuple(reach, relation, false);
    for (size_t c = 0; c < reach->clauses.count; c++) {
        Clause *clause = reach->clauses.items[c];
        if (clause->unmet == 0 &&
            !join_run(clause_join(clause), &(IndexVec){0}, reach->binding, derive_heads, clause))
            return false;
    }
    return true;
}

bool program_reach(Program *program)
{
    Arena *scratch = arena_new(program->universe.arena);
    Reach reach = {
        .program = program,
        .arena = scratch,
        .groups = ARENA_ARRAY(scratch, TriggerGroups, program->relations.count),
        .binding = ARENA_ARRAY(scratch, Index, program->most_variables),
        .tuple = ARENA_ARRAY(scratch, Index, program->widest_atom),
    };
    for (size_t r = 0; r < program->rules.count; r++) {
        const ProgramRule *rule = &program->rules.items[r];
        for (size_t a = 0; a < rule->body->alternatives.count; a++)
            add_clause(&reach, rule, &rule->body->alternatives.items[a]);
    }
    bool within_budget = start(&reach);
    for (size_t i = 0; i < reach.queue.count && within_budget; i++)
        within_budget =
            reveal_next_tuple(&reach, program->relations.items[reach.queue.items[i]], true);
    for (size_t r = 0; r < program->relations.count; r++)
        program->relations.items[r]->visible = relation_size(program->relations.items[r]);
    arena_destroy(scratch);
    return within_budget;
}
