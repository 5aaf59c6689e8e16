/* Finds groups of atoms of which at most one holds, by guessing and checking (after Helmert, 2009).
 *
 * A candidate has some parameters, and says for some predicates which of their columns hold them;
 * one more column may be left free. The atoms that agree on the parameters form a group. Candidates
 * are guessed on predicates but checked on ground operators, which needs no reasoning about unequal
 * variables and ignores the instances that are never reached. If an operator adds an atom without
 * deleting one of the same group, whatever else it deletes suggests a larger candidate. */
#include "base/sort.h"
#include "base/tunables.h"
#include "search/ground/draft.h"

#include <string.h>

enum {
    MAX_PARAMETERS = 8,
    MAX_REFINEMENTS = 64, /* of one candidate */
    WORK_PER_CHANGE = 600,
    HASH_WORK = 10,
};

typedef struct {
    Index predicate;
    uint8_t columns[MAX_PARAMETERS]; /* for each parameter; 0 beyond them */
    uint32_t parameter_count;
} Part;

typedef struct {
    IndexVec atoms; /* once all are placed */
    uint32_t initial_count;
} Instance;

typedef struct {
    IndexVec initial_atoms;
    IndexVec adders;  /* operators */
    IndexVec samples; /* the first adder of each action, on which most candidates already fail */
    const Part *part; /* in the candidate at hand, or NULL */
} PredicateUse;

typedef struct {
    TaskDraft *draft;
    Arena *arena;
    Budget budget;
    PredicateUse *uses;
    Interner candidates; /* each an array of parts, by predicate */
    Interner groups;
    Index *placed_by, *instance_of; /* for each atom: 1 + a candidate, and its instance there */

    /* Of the candidate at hand. */
    Arena *scratch;
    Index candidate;
    const Part *parts;
    size_t part_count, refinements;
    Interner keys;
    VEC(Instance) instances;
    bool all_placed;
} Synthesis;

/* One addition, with all that is known to hold when it fires. */
typedef struct {
    const DraftOperator *op;
    Index atom, instance;
    Wires known[2];
} Addition;

static int compare_parts(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Part *)a)->predicate, ((const Part *)b)->predicate);
}

/* The parameters are put in the order of the first part's columns, so that each has one form. */
static void propose(Synthesis *synthesis, Part extra)
{
    const size_t count = synthesis->part_count + 1;
    Part *parts = ARENA_ARRAY(synthesis->scratch, Part, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = i < synthesis->part_count ? synthesis->parts[i] : extra;
    sort_stable(synthesis->scratch, parts, count, sizeof *parts, compare_parts, NULL);
    for (size_t end = extra.parameter_count; end > 1; end--)
        for (size_t p = 1; p < end; p++) {
            const bool swaps = parts[0].columns[p - 1] > parts[0].columns[p];
            for (size_t i = 0; i < count && swaps; i++) {
                const uint8_t column = parts[i].columns[p];
                parts[i].columns[p] = parts[i].columns[p - 1];
                parts[i].columns[p - 1] = column;
            }
        }
    intern_bytes(synthesis->arena, &synthesis->candidates, parts, count * sizeof *parts);
    budget_spend(&synthesis->budget, HASH_WORK * count);
}

static uint32_t arity_of(const Synthesis *synthesis, Index predicate)
{
    return synthesis->draft->program->predicates[predicate].relation->arity;
}

/* NO_INDEX if the candidate does not speak of the atom. */
static Index instance_of(Synthesis *synthesis, Index atom)
{
    if (synthesis->placed_by[atom] == synthesis->candidate + 1)
        return synthesis->instance_of[atom];
    const PddlFact fact = synthesis->draft->atoms.items[atom].fact;
    const Part *part = synthesis->uses[fact.symbol].part;
    if (!part)
        return NO_INDEX;
    Index key[MAX_PARAMETERS];
    for (size_t p = 0; p < part->parameter_count; p++)
        key[p] = fact.objects[part->columns[p]];
    const Interned found = intern_bytes(synthesis->scratch, &synthesis->keys, key,
                                        part->parameter_count * sizeof *key);
    if (found.is_new)
        VEC_PUSH(synthesis->scratch, &synthesis->instances, (Instance){0});
    budget_spend(&synthesis->budget, HASH_WORK);
    synthesis->placed_by[atom] = synthesis->candidate + 1;
    return synthesis->instance_of[atom] = found.index;
}

static void place_all_atoms(Synthesis *synthesis)
{
    const TaskDraft *draft = synthesis->draft;
    for (size_t i = 0; i < synthesis->part_count && !synthesis->all_placed; i++) {
        const Index *first = &draft->first_atom[synthesis->parts[i].predicate];
        for (Index atom = first[0]; atom < first[1]; atom++) {
            if (draft->atoms.items[atom].status != ATOM_VARIES)
                continue;
            const Index instance = instance_of(synthesis, atom);
            VEC_PUSH(synthesis->scratch, &synthesis->instances.items[instance].atoms, atom);
        }
    }
    synthesis->all_placed = true;
}

static bool is_member(Synthesis *synthesis, const Addition *addition, Wire wire)
{
    return circuit_is_literal(&synthesis->draft->circuit, wire) && !wire_is_negated(wire) &&
           instance_of(synthesis, wire_atom(wire)) == addition->instance;
}

static bool is_known(const Addition *addition, Wire wire)
{
    return wires_contain(addition->known[0], wire) || wires_contain(addition->known[1], wire);
}

/* Whether the change fires with the addition, if only its own atom holds. */
static bool is_sure_deletion(const Synthesis *synthesis, const Addition *addition,
                             const DraftChange *change)
{
    const Wires needed = circuit_conjuncts(&synthesis->draft->circuit, &change->condition);
    for (size_t i = 0; i < needed.count && change->kind == CHANGE_DELETE; i++)
        if (needed.items[i] != wire_of_atom(change->atom) && !is_known(addition, needed.items[i]))
            return false;
    return change->kind == CHANGE_DELETE;
}

static bool may_fire_too(Synthesis *synthesis, const Addition *addition, Index held,
                         const DraftChange *other)
{
    const Wires needed = circuit_conjuncts(&synthesis->draft->circuit, &other->condition);
    for (size_t i = 0; i < needed.count; i++) {
        const Wire wire = needed.items[i];
        if (is_known(addition, wire_not(wire)) ||
            (held != NO_INDEX && is_member(synthesis, addition, wire) && wire_atom(wire) != held))
            return false;
    }
    return true;
}

/* Tries each way to find the remaining parameters among the objects of the deleted atom. */
static void propose_placings(Synthesis *synthesis, const Index *key, PddlFact deleted, Part part,
                             size_t placed)
{
    if (placed == part.parameter_count) {
        propose(synthesis, part);
        synthesis->refinements++;
        return;
    }
    for (uint32_t column = 0; column < arity_of(synthesis, deleted.symbol); column++) {
        if (deleted.objects[column] != key[placed] || memchr(part.columns, (int)column, placed) ||
            synthesis->refinements >= MAX_REFINEMENTS)
            continue;
        part.columns[placed] = (uint8_t)column;
        propose_placings(synthesis, key, deleted, part, placed + 1);
    }
}

static void refine(Synthesis *synthesis, const Addition *addition)
{
    const uint32_t parameters = synthesis->parts[0].parameter_count;
    const Index *key = synthesis->keys.keys.items[addition->instance].bytes;
    for (size_t c = 0; c < addition->op->change_count; c++) {
        const DraftChange *change = &addition->op->changes[c];
        const DraftAtom *deleted = &synthesis->draft->atoms.items[change->atom];
        const Index predicate = deleted->fact.symbol;
        const uint32_t arity = arity_of(synthesis, predicate);
        if (!synthesis->uses[predicate].part && deleted->group == NO_INDEX &&
            (arity == parameters || arity == parameters + 1) &&
            is_known(addition, wire_of_atom(change->atom)) &&
            is_sure_deletion(synthesis, addition, change))
            propose_placings(synthesis, key, deleted->fact,
                             (Part){.predicate = predicate, .parameter_count = parameters}, 0);
    }
}

/* Whether each other atom of the group is known to be false, or is deleted. */
static bool excludes_all_others(Synthesis *synthesis, const Addition *addition, IndexVec *gone)
{
    for (size_t k = 0; k < COUNT_OF(addition->known); k++)
        for (size_t i = 0; i < addition->known[k].count; i++) {
            const Wire wire = wire_not(addition->known[k].items[i]);
            if (is_member(synthesis, addition, wire) && wire_atom(wire) != addition->atom)
                VEC_PUSH(synthesis->scratch, gone, wire_atom(wire));
        }
    if (gone->count == 0)
        return false;
    place_all_atoms(synthesis);
    return sort_unique_indices(gone->items, gone->count) + 1 ==
           synthesis->instances.items[addition->instance].atoms.count;
}

/* How many atoms of the group are known to hold, up to 2; `held` is one of them. */
static size_t count_held(Synthesis *synthesis, const Addition *addition, Index *held)
{
    *held = NO_INDEX;
    for (size_t k = 0; k < COUNT_OF(addition->known); k++)
        for (size_t i = 0; i < addition->known[k].count; i++) {
            const Wire wire = addition->known[k].items[i];
            if (!is_member(synthesis, addition, wire) || wire_atom(wire) == *held)
                continue;
            if (*held != NO_INDEX)
                return 2;
            *held = wire_atom(wire);
        }
    return *held != NO_INDEX;
}

static bool addition_is_safe(Synthesis *synthesis, const Addition *addition)
{
    Index held = NO_INDEX;
    if (synthesis->instances.items[addition->instance].initial_count > 1 ||
        count_held(synthesis, addition, &held) > 1)
        return true;
    bool is_balanced = held == addition->atom;
    IndexVec gone = {0};
    for (size_t c = 0; c < addition->op->change_count; c++) {
        const DraftChange *other = &addition->op->changes[c];
        if (other->atom == addition->atom ||
            instance_of(synthesis, other->atom) != addition->instance)
            continue;
        if (other->kind == CHANGE_ADD && may_fire_too(synthesis, addition, held, other))
            return false;
        if (!is_sure_deletion(synthesis, addition, other))
            continue;
        is_balanced |= other->atom == held;
        if (held == NO_INDEX)
            VEC_PUSH(synthesis->scratch, &gone, other->atom);
    }
    if (is_balanced || (held == NO_INDEX && excludes_all_others(synthesis, addition, &gone)))
        return true;
    refine(synthesis, addition);
    return false;
}

static bool operators_are_safe(Synthesis *synthesis, const IndexVec *operators, Index predicate)
{
    const TaskDraft *draft = synthesis->draft;
    for (size_t o = 0; o < operators->count; o++) {
        const DraftOperator *op = &draft->operators.items[operators->items[o]];
        const Wires precondition = circuit_conjuncts(&draft->circuit, &op->precondition);
        for (size_t c = 0; c < op->change_count; c++) {
            const DraftChange *change = &op->changes[c];
            if (change->kind != CHANGE_ADD || change->atom < draft->first_atom[predicate] ||
                change->atom >= draft->first_atom[predicate + 1])
                continue;
            const Addition addition = {
                op,
                change->atom,
                instance_of(synthesis, change->atom),
                {precondition, circuit_conjuncts(&draft->circuit, &change->condition)}};
            if (!budget_spend(&synthesis->budget, op->change_count + precondition.count) ||
                !addition_is_safe(synthesis, &addition))
                return false;
        }
    }
    return true;
}

static bool candidate_holds(Synthesis *synthesis)
{
    for (size_t i = 0; i < synthesis->part_count; i++) {
        const IndexVec *initial = &synthesis->uses[synthesis->parts[i].predicate].initial_atoms;
        for (size_t a = 0; a < initial->count; a++) {
            const Index instance = instance_of(synthesis, initial->items[a]);
            synthesis->instances.items[instance].initial_count++;
        }
    }
    for (int thorough = 0; thorough < 2; thorough++)
        for (size_t i = 0; i < synthesis->part_count; i++) {
            const Index predicate = synthesis->parts[i].predicate;
            const PredicateUse *use = &synthesis->uses[predicate];
            if (!operators_are_safe(synthesis, thorough ? &use->adders : &use->samples, predicate))
                return false;
        }
    return true;
}

static void add_groups(Synthesis *synthesis)
{
    TaskDraft *draft = synthesis->draft;
    place_all_atoms(synthesis);
    for (size_t i = 0; i < synthesis->instances.count; i++) {
        const Instance *instance = &synthesis->instances.items[i];
        const IndexVec *atoms = &instance->atoms;
        if (instance->initial_count > 1 || atoms->count < 2 ||
            !intern_bytes(synthesis->arena, &synthesis->groups, atoms->items,
                          atoms->count * sizeof(Index))
                 .is_new)
            continue;
        const IndexVec group = {ARENA_COPY(draft->arena, Index, atoms->items, atoms->count),
                                atoms->count, atoms->count};
        VEC_PUSH(draft->arena, &draft->groups, group);
    }
}

static void examine(Synthesis *synthesis, Index candidate)
{
    const InternKey key = synthesis->candidates.keys.items[candidate];
    arena_clear(synthesis->scratch);
    synthesis->candidate = candidate;
    synthesis->parts = key.bytes;
    synthesis->part_count = key.size / sizeof(Part);
    synthesis->refinements = 0;
    synthesis->keys = (Interner){0};
    memset(&synthesis->instances, 0, sizeof synthesis->instances);
    synthesis->all_placed = false;
    for (size_t i = 0; i < synthesis->part_count; i++)
        synthesis->uses[synthesis->parts[i].predicate].part = &synthesis->parts[i];
    if (candidate_holds(synthesis))
        add_groups(synthesis);
    for (size_t i = 0; i < synthesis->part_count; i++)
        synthesis->uses[synthesis->parts[i].predicate].part = NULL;
}

/* Returns the number of changes. */
static uint64_t find_uses(Synthesis *synthesis)
{
    const TaskDraft *draft = synthesis->draft;
    for (Index a = 0; a < draft->atoms.count; a++) {
        const DraftAtom *atom = &draft->atoms.items[a];
        if (atom->is_initial && atom->status == ATOM_VARIES)
            VEC_PUSH(synthesis->arena, &synthesis->uses[atom->fact.symbol].initial_atoms, a);
    }
    uint64_t changes = 0;
    for (Index o = 0; o < draft->operators.count; o++) {
        const DraftOperator *op = &draft->operators.items[o];
        changes += op->change_count;
        for (size_t c = 0; c < op->change_count; c++) {
            PredicateUse *use =
                &synthesis->uses[draft->atoms.items[op->changes[c].atom].fact.symbol];
            const Index last = use->adders.count > 0 ? VEC_LAST(&use->adders) : NO_INDEX;
            if (op->changes[c].kind != CHANGE_ADD || last == o)
                continue;
            if (last == NO_INDEX || draft->operators.items[last].action != op->action)
                VEC_PUSH(synthesis->arena, &use->samples, o);
            VEC_PUSH(synthesis->arena, &use->adders, o);
        }
    }
    return changes;
}

/* The predicate alone, with each of its columns free in turn, and with none. */
static void propose_predicate(Synthesis *synthesis, Index predicate)
{
    const TaskDraft *draft = synthesis->draft;
    const uint32_t arity = arity_of(synthesis, predicate);
    const Index *first = &draft->first_atom[predicate];
    if (first[0] == first[1] || draft->atoms.items[first[0]].group != NO_INDEX ||
        arity > MAX_PARAMETERS)
        return;
    for (uint32_t free_column = 0; free_column <= arity; free_column++) {
        Part part = {.predicate = predicate};
        for (uint32_t column = 0; column < arity; column++)
            if (column != free_column)
                part.columns[part.parameter_count++] = (uint8_t)column;
        propose(synthesis, part);
    }
}

bool draft_find_groups(TaskDraft *draft)
{
    const size_t predicates = draft->program->task->predicates.count;
    Arena *arena = arena_new(draft->arena);
    Synthesis synthesis = {
        .draft = draft,
        .arena = arena,
        .scratch = arena_new(arena),
        .uses = ARENA_ARRAY(arena, PredicateUse, predicates),
        .placed_by = ARENA_ARRAY(arena, Index, draft->atoms.count),
        .instance_of = ARENA_ARRAY(arena, Index, draft->atoms.count),
    };
    synthesis.budget =
        budget_part(draft->budget, WORK_INVARIANTS + WORK_PER_CHANGE * find_uses(&synthesis));
    for (Index p = 0; p < predicates; p++)
        propose_predicate(&synthesis, p);
    for (Index c = 0; c < synthesis.candidates.keys.count && !synthesis.budget.reached; c++)
        examine(&synthesis, c);
    budget_settle(draft->budget, &synthesis.budget);
    arena_destroy(arena);
    return budget_check(draft->budget);
}
