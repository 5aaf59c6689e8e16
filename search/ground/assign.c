/* From adding and deleting atoms to assigning variables. Deleting an atom empties its variable if
 * the variable has that value, so the value joins the condition unless it is implied. A deletion is
 * dropped where an addition to the same variable must fire with it, and a variable that is never
 * emptied needs no value for "none". */
#include "base/sort.h"
#include "search/ground/draft.h"

enum { CHANGE_WORK = 10, MOST_ADDITIONS_COMPARED = 64 };

/* A conjunction taken as true. Only stamps equal to `stamp` count. */
typedef struct {
    Wires conjuncts;
    size_t stamp;
    size_t *stamps; /* for each variable */
    Index *values;  /* for each variable, the atom it must have */
} Assumption;

typedef struct {
    TaskDraft *draft;
    Assumption precondition, condition;
    Index *group_atoms; /* for each group, one of its atoms that varies, or NO_INDEX */
} Assigner;

static Index variable_of(const TaskDraft *draft, Index atom)
{
    return draft->atoms.items[atom].variable;
}

static Index assumed_value(const Assumption *assumption, Index variable)
{
    return assumption->stamps[variable] == assumption->stamp ? assumption->values[variable]
                                                             : NO_INDEX;
}

/* False if it asks for two values of one variable. */
static bool assume(const TaskDraft *draft, Assumption *assumption, Wires conjuncts)
{
    assumption->conjuncts = conjuncts;
    assumption->stamp++;
    for (size_t i = 0; i < conjuncts.count; i++) {
        const Wire wire = conjuncts.items[i];
        if (!circuit_is_literal(&draft->circuit, wire) || wire_is_negated(wire))
            continue;
        const Index variable = variable_of(draft, wire_atom(wire));
        if (assumed_value(assumption, variable) != NO_INDEX)
            return false;
        assumption->stamps[variable] = assumption->stamp;
        assumption->values[variable] = wire_atom(wire);
    }
    return true;
}

static bool is_excluded_value(const TaskDraft *draft, const Assumption *assumption, Wire wire)
{
    if (!circuit_is_literal(&draft->circuit, wire) || wire_is_negated(wire))
        return false;
    const Index value = assumed_value(assumption, variable_of(draft, wire_atom(wire)));
    return value != NO_INDEX && value != wire_atom(wire);
}

static bool implies(const TaskDraft *draft, const Assumption *assumption, Wire wire)
{
    return is_excluded_value(draft, assumption, wire_not(wire)) ||
           wires_contain(assumption->conjuncts, wire);
}

/* The conjunction without `omitted`, and without what the precondition or its other parts imply. */
static Wire reduce(Assigner *assigner, Wire condition, Wire omitted)
{
    if (condition <= WIRE_FALSE)
        return condition;
    TaskDraft *draft = assigner->draft;
    const Wires conjuncts = circuit_conjuncts(&draft->circuit, &condition);
    if (!assume(draft, &assigner->condition, conjuncts))
        return WIRE_FALSE;
    const size_t mark = circuit_mark(&draft->circuit);
    for (size_t i = 0; i < conjuncts.count; i++) {
        const Wire wire = conjuncts.items[i];
        if (implies(draft, &assigner->precondition, wire_not(wire)))
            circuit_push(&draft->circuit, WIRE_FALSE);
        if (wire != omitted && !implies(draft, &assigner->precondition, wire) &&
            !is_excluded_value(draft, &assigner->condition, wire_not(wire)))
            circuit_push(&draft->circuit, wire);
    }
    return circuit_close(&draft->circuit, mark, true);
}

static Wire with_atom(Circuit *circuit, Wire condition, Index atom)
{
    const Wires conjuncts = circuit_conjuncts(circuit, &condition);
    const size_t mark = circuit_mark(circuit);
    for (size_t i = 0; i < conjuncts.count; i++)
        circuit_push(circuit, conjuncts.items[i]);
    circuit_push(circuit, wire_of_atom(atom));
    return circuit_close(circuit, mark, true);
}

/* Afterwards the condition of a deletion does not mention the deleted atom. */
static DraftChange reduce_change(Assigner *assigner, DraftChange change)
{
    const TaskDraft *draft = assigner->draft;
    if (change.kind == CHANGE_CLEAR)
        change.atom = assigner->group_atoms[draft->atoms.items[change.atom].group];
    const Wire own = wire_of_atom(change.atom);
    const bool deletes = change.kind == CHANGE_DELETE;
    if (change.atom == NO_INDEX ||
        (deletes && implies(draft, &assigner->precondition, wire_not(own))))
        change.condition = WIRE_FALSE;
    change.condition = reduce(assigner, change.condition, deletes ? own : WIRE_TRUE);
    if (deletes && wires_contain(assigner->precondition.conjuncts, own))
        change.kind = CHANGE_CLEAR;
    return change;
}

static int compare_changes(const void *left, const void *right, const void *context)
{
    const DraftChange *a = left;
    const DraftChange *b = right;
    const Index a_variable = variable_of(context, a->atom);
    const Index b_variable = variable_of(context, b->atom);
    if (a_variable != b_variable)
        return COMPARE(a_variable, b_variable);
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    if (a->condition != b->condition)
        return COMPARE(a->condition, b->condition);
    return a->kind == CHANGE_CLEAR ? 0 : COMPARE(a->atom, b->atom);
}

/* The changes of one variable and kind, sorted by their conditions. */
typedef struct {
    const DraftChange *items;
    size_t count;
} Changes;

static bool has_condition(Changes changes, Wire condition)
{
    BISECT(at, changes.count, changes.items[at].condition < condition);
    return at < changes.count && changes.items[at].condition == condition;
}

/* Whether one of the additions fires whenever `condition` holds. Among many, only the likely ones
 * are looked for: a deletion that stays is still right. */
static bool is_overridden(const Circuit *circuit, Wire condition, Changes additions)
{
    const Wires given = circuit_conjuncts(circuit, &condition);
    if (has_condition(additions, WIRE_TRUE) || has_condition(additions, condition))
        return true;
    for (size_t i = 0; i < given.count; i++)
        if (has_condition(additions, given.items[i]))
            return true;
    for (size_t a = 0; a < additions.count && additions.count <= MOST_ADDITIONS_COMPARED; a++) {
        const Wires needed = circuit_conjuncts(circuit, &additions.items[a].condition);
        size_t met = 0;
        while (met < needed.count && wires_contain(given, needed.items[met]))
            met++;
        if (met == needed.count)
            return true;
    }
    return false;
}

/* Takes removals of one kind under one condition, and writes the clearings that they come to. */
static size_t settle_removals(TaskDraft *draft, Changes removals, Changes additions,
                              DraftChange *out)
{
    Circuit *circuit = &draft->circuit;
    const DraftChange first = removals.items[0];
    DraftVariable *variable = &draft->variables.items[variable_of(draft, first.atom)];
    const bool takes_all = first.kind == CHANGE_CLEAR || removals.count == variable->atoms.count;
    size_t kept = 0;
    for (size_t i = 0; i < (takes_all ? 1 : removals.count); i++) {
        const Index atom = removals.items[i].atom;
        const Wire condition =
            takes_all ? first.condition : with_atom(circuit, first.condition, atom);
        const bool matters_only_if_held = additions.count > 0 && variable->atoms.count == 1;
        const Wire effective =
            matters_only_if_held ? with_atom(circuit, condition, atom) : condition;
        if (effective == WIRE_FALSE || is_overridden(circuit, effective, additions))
            continue;
        out[kept++] = (DraftChange){CHANGE_CLEAR, atom, condition};
        variable->may_be_empty = true;
    }
    return kept;
}

/* Takes the sorted changes of one variable, and writes what remains of them to `out`, which is not
 * ahead of them. Returns how many. */
static size_t settle_variable(Assigner *assigner, const DraftChange *changes, size_t count,
                              DraftChange *out)
{
    TaskDraft *draft = assigner->draft;
    const Index required =
        assumed_value(&assigner->precondition, variable_of(draft, changes->atom));
    size_t removals = 0;
    while (removals < count && changes[removals].kind != CHANGE_ADD)
        removals++;
    const Changes additions = {changes + removals, count - removals};
    size_t kept = 0;
    for (size_t start = 0, end = 0; start < removals; start = end) {
        while (end < removals && changes[end].kind == changes[start].kind &&
               changes[end].condition == changes[start].condition)
            end++;
        kept +=
            settle_removals(draft, (Changes){changes + start, end - start}, additions, out + kept);
    }
    if (kept == 0 && additions.count == 1 && additions.items[0].atom == required)
        return 0;
    for (size_t i = 0; i < additions.count; i++)
        out[kept++] = additions.items[i];
    return kept;
}

static void sort_changes(TaskDraft *draft, DraftOperator *op)
{
    sort_stable(draft->arena, op->changes, op->change_count, sizeof *op->changes, compare_changes,
                draft);
    uint32_t kept = 0;
    for (size_t c = 0; c < op->change_count; c++)
        if (kept == 0 || compare_changes(&op->changes[kept - 1], &op->changes[c], draft) != 0)
            op->changes[kept++] = op->changes[c];
    op->change_count = kept;
}

static void assign_operator(Assigner *assigner, DraftOperator *op)
{
    TaskDraft *draft = assigner->draft;
    assume(draft, &assigner->precondition, circuit_conjuncts(&draft->circuit, &op->precondition));
    uint32_t kept = 0;
    for (size_t c = 0; c < op->change_count; c++) {
        op->changes[kept] = reduce_change(assigner, op->changes[c]);
        kept += op->changes[kept].condition != WIRE_FALSE;
    }
    op->change_count = kept;
    sort_changes(draft, op);
    kept = 0;
    for (size_t start = 0, end = 0; start < op->change_count; start = end) {
        const Index variable = variable_of(draft, op->changes[start].atom);
        while (end < op->change_count && variable_of(draft, op->changes[end].atom) == variable)
            end++;
        kept += (uint32_t)settle_variable(assigner, op->changes + start, end - start,
                                          op->changes + kept);
    }
    op->change_count = kept;
}

/* Search may move the values of one variable to its counterpart for another object of a pool. */
static void make_predicates_uniform(Arena *scratch, TaskDraft *draft)
{
    bool *may_be_empty = ARENA_ARRAY(scratch, bool, draft->program->task->predicates.count);
    for (int pass = 0; pass < 2; pass++)
        for (size_t v = 0; v < draft->variables.count; v++) {
            DraftVariable *variable = &draft->variables.items[v];
            const Index predicate = draft->atoms.items[variable->atoms.items[0]].fact.symbol;
            variable->may_be_empty = may_be_empty[predicate] |= variable->may_be_empty;
        }
}

static Assumption assumption_new(Arena *arena, size_t variable_count)
{
    return (Assumption){.stamp = 1,
                        .stamps = ARENA_ARRAY(arena, size_t, variable_count),
                        .values = ARENA_ARRAY(arena, Index, variable_count)};
}

bool draft_assign_variables(TaskDraft *draft)
{
    Arena *scratch = arena_new(draft->arena);
    Assigner assigner = {draft, assumption_new(scratch, draft->variables.count),
                         assumption_new(scratch, draft->variables.count),
                         no_indices(scratch, draft->groups.count)};
    for (Index a = 0; a < draft->atoms.count; a++)
        if (draft->atoms.items[a].group != NO_INDEX && draft->atoms.items[a].variable != NO_INDEX)
            assigner.group_atoms[draft->atoms.items[a].group] = a;

    for (size_t g = 0; g < draft->goals.count; g++)
        draft->goals.items[g] = reduce(&assigner, draft->goals.items[g], WIRE_TRUE);
    for (size_t o = 0; o < draft->operators.count; o++) {
        DraftOperator *op = &draft->operators.items[o];
        if (!budget_spend(draft->budget, CHANGE_WORK * (op->change_count + UINT64_C(1))))
            break;
        assume(draft, &assigner.precondition, (Wires){0});
        op->precondition = reduce(&assigner, op->precondition, WIRE_TRUE);
        if (op->precondition != WIRE_FALSE)
            assign_operator(&assigner, op);
    }
    if (draft->program->task->pools.count > 0)
        make_predicates_uniform(scratch, draft);
    arena_destroy(scratch);
    return !draft->budget->reached;
}
