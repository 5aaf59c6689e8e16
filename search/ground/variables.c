/* From groups of exclusive atoms to variables: the largest group first, then the one with the most
 * atoms left, and so on. An atom that no group takes is a variable of its own. */
#include "search/ground/draft.h"

typedef struct {
    const Circuit *circuit;
    IndexVec *groups_of; /* for each atom */
    size_t *last_asked;  /* for each group, the condition that last asked for one of its atoms */
    size_t condition;
} Refuter;

static bool refute(Refuter *refuter, Wire *condition)
{
    const Wires conjuncts = circuit_conjuncts(refuter->circuit, condition);
    refuter->condition++;
    for (size_t i = 0; i < conjuncts.count; i++) {
        const Wire wire = conjuncts.items[i];
        if (!circuit_is_literal(refuter->circuit, wire) || wire_is_negated(wire))
            continue;
        const IndexVec *groups = &refuter->groups_of[wire_atom(wire)];
        for (size_t g = 0; g < groups->count; g++) {
            if (refuter->last_asked[groups->items[g]] == refuter->condition) {
                *condition = WIRE_FALSE;
                return true;
            }
            refuter->last_asked[groups->items[g]] = refuter->condition;
        }
    }
    return false;
}

bool draft_refute_by_groups(TaskDraft *draft)
{
    Arena *scratch = arena_new(draft->arena);
    Refuter refuter = {&draft->circuit, ARENA_ARRAY(scratch, IndexVec, draft->atoms.count),
                       ARENA_ARRAY(scratch, size_t, draft->groups.count)};
    for (Index g = 0; g < draft->groups.count; g++)
        for (size_t i = 0; i < draft->groups.items[g].count; i++)
            VEC_PUSH(scratch, &refuter.groups_of[draft->groups.items[g].items[i]], g);
    bool any = false;
    for (size_t o = 0; o < draft->operators.count; o++)
        any |= refute(&refuter, &draft->operators.items[o].precondition);
    for (size_t g = 0; g < draft->goals.count; g++)
        any |= refute(&refuter, &draft->goals.items[g]);
    arena_destroy(scratch);
    return any;
}

static bool is_unplaced(const DraftAtom *atom)
{
    return atom->status == ATOM_VARIES && atom->variable == NO_INDEX;
}

static size_t count_unplaced(const TaskDraft *draft, const IndexVec *group)
{
    size_t count = 0;
    for (size_t i = 0; i < group->count; i++)
        count += is_unplaced(&draft->atoms.items[group->items[i]]);
    return count;
}

static void add_variable(TaskDraft *draft, const IndexVec *group)
{
    DraftVariable variable = {.may_be_empty = true};
    for (size_t i = 0; i < group->count; i++) {
        DraftAtom *atom = &draft->atoms.items[group->items[i]];
        if (!is_unplaced(atom))
            continue;
        atom->variable = (Index)draft->variables.count;
        variable.may_be_empty &= !atom->is_initial;
        VEC_PUSH(draft->arena, &variable.atoms, group->items[i]);
    }
    variable.may_be_empty |= variable.atoms.count == 1;
    if (variable.atoms.count > 0)
        VEC_PUSH(draft->arena, &draft->variables, variable);
}

/* A group waits under the size it last had, and moves down if it has lost atoms since. Among equals
 * the last found goes first: it took more refining, and so ties more predicates together. */
static void cover_greedily(TaskDraft *draft)
{
    size_t largest = 0;
    for (size_t g = 0; g < draft->groups.count; g++)
        largest = MAX(largest, draft->groups.items[g].count);
    Arena *scratch = arena_new(draft->arena);
    IndexVec *by_size = ARENA_ARRAY(scratch, IndexVec, largest + 1);
    for (Index g = (Index)draft->groups.count; g-- > 0;) {
        IndexVec *alike = &by_size[count_unplaced(draft, &draft->groups.items[g])];
        VEC_PUSH(scratch, alike, g);
    }
    for (size_t size = largest; size > 1; size--)
        for (size_t i = 0; i < by_size[size].count; i++) {
            const Index g = by_size[size].items[i];
            const size_t left = count_unplaced(draft, &draft->groups.items[g]);
            if (left == size)
                add_variable(draft, &draft->groups.items[g]);
            else
                VEC_PUSH(scratch, &by_size[left], g);
        }
    arena_destroy(scratch);
}

void draft_choose_variables(TaskDraft *draft)
{
    for (size_t a = 0; a < draft->atoms.count; a++) {
        const DraftAtom *atom = &draft->atoms.items[a];
        if (atom->group != NO_INDEX && is_unplaced(atom))
            add_variable(draft, &draft->groups.items[atom->group]);
    }
    cover_greedily(draft);
    for (Index a = 0; a < draft->atoms.count; a++)
        add_variable(draft, &(IndexVec){&a, 1});
}
