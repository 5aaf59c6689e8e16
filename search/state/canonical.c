/* Colour refinement. Each member of a pool starts with a colour that sums up the atoms it occurs
 * in; each round then mixes in the colours of the members that it shares an atom with. Sorting by
 * colour gives the new slots. Members of one colour whose partners all have colours of their own
 * are twins, whose order does not matter. Any other tie that refining leaves is broken by singling
 * one out. */
#include "search/state/canonical.h"

#include "base/hash.h"
#include "base/intern.h"
#include "base/lists.h"

/* An object of a pool. Members are numbered pool by pool, in the order of their slots. */
typedef struct {
    uint64_t colour, next_colour;
    Index pool;
    uint32_t degree; /* how many true atoms name it */
    bool is_tied;
} Member;

struct Canonizer {
    const GroundTask *task;
    const Packing *packing;
    Index *member_of; /* for each object, or NO_INDEX */
    VEC(Member) members;

    /* A fact's shape is its atom with each member replaced by its pool. */
    Index *shapes;
    Lists arguments;  /* for each fact, the members that it names */
    uint64_t *tints;  /* for each of those arguments, what it adds to the member's first colour */
    Interner atoms;   /* a shape, then the members */
    IndexVec fact_of; /* for each of these atoms */

    StateWord *optional; /* the bits of variables that name members, but not in their first value */
    IndexVec mandatory;  /* the variables whose first value names one */

    /* Of the state in hand. */
    IndexVec true_facts; /* that name members */
    IndexVec links;      /* those that name several */
    Index *order;        /* the member for each slot */
    Index *slot_of;
    Index *key;
    StateWord *renamed;
    bool *is_vacant; /* for each variable, while renaming */
};

static void number_members(Arena *arena, Canonizer *c)
{
    const size_t object_count = c->task->lifted->objects.count;
    c->member_of = no_indices(arena, object_count);
    for (Index p = 0; p < c->task->pool_count; p++) {
        const IndexVec *pool = &c->task->pools[p];
        for (size_t i = 0; pool->count > 1 && i < pool->count; i++) {
            c->member_of[pool->items[i]] = (Index)c->members.count;
            VEC_PUSH(arena, &c->members, (Member){.pool = p});
        }
    }
}

static void index_atoms(Arena *arena, Canonizer *c)
{
    const PddlTask *lifted = c->task->lifted;
    Arena *scratch = arena_new(arena);
    Interner shapes = {0};
    ListEntries arguments = {0};
    IndexVec shape = {0}, key = {0};
    c->shapes = ARENA_ARRAY(arena, Index, c->task->fact_count);
    for (Fact fact = 0; fact < c->task->fact_count; fact++) {
        const PddlFact *atom = &c->task->facts[fact].atom;
        if (atom->symbol == NO_INDEX)
            continue;
        shape.count = key.count = 0;
        VEC_PUSH(scratch, &shape, atom->symbol);
        VEC_PUSH(arena, &key, NO_INDEX);
        for (size_t i = 0; i < lifted->predicates.items[atom->symbol].parameters.count; i++) {
            const Index member = c->member_of[atom->objects[i]];
            VEC_PUSH(scratch, &shape,
                     member == NO_INDEX ? atom->objects[i] : ~c->members.items[member].pool);
            if (member != NO_INDEX) {
                VEC_PUSH(arena, &key, member);
                VEC_PUSH(scratch, &arguments, (ListEntry){fact, member});
            }
        }
        c->shapes[fact] = key.items[0] =
            intern_bytes(scratch, &shapes, shape.items, shape.count * sizeof(Index)).index;
        if (key.count > 1 &&
            intern_bytes(arena, &c->atoms, key.items, key.count * sizeof(Index)).is_new)
            VEC_PUSH(arena, &c->fact_of, fact);
    }
    c->arguments = lists_group(arena, &arguments, c->task->fact_count);
    c->key = key.items;
    arena_destroy(scratch);
}

static void mix_tints(Arena *arena, Canonizer *c)
{
    const Index *starts = c->arguments.starts;
    c->tints = ARENA_ARRAY(arena, uint64_t, starts[c->task->fact_count]);
    for (Fact fact = 0; fact < c->task->fact_count; fact++)
        for (Index at = starts[fact]; at < starts[fact + 1]; at++)
            c->tints[at] = hash_mix(c->shapes[fact], at - starts[fact]);
}

static void find_pooled_variables(Arena *arena, Canonizer *c)
{
    c->optional = ARENA_ARRAY(arena, StateWord, c->packing->word_count);
    for (size_t i = 0; i < c->fact_of.count; i++) {
        const Index variable = c->task->facts[c->fact_of.items[i]].variable;
        const PackedField *field = &c->packing->fields[variable];
        if (c->fact_of.items[i] == field->first_fact)
            VEC_PUSH(arena, &c->mandatory, variable);
        else if (lists_length(&c->arguments, field->first_fact) == 0)
            c->optional[field->word] |= field->mask;
    }
}

Canonizer *canonizer_new(Arena *arena, const GroundTask *task, const Packing *packing)
{
    if (task->pool_count == 0)
        return NULL;
    Canonizer *c = ARENA_NEW(arena, Canonizer);
    *c = (Canonizer){.task = task, .packing = packing};
    number_members(arena, c);
    index_atoms(arena, c);
    if (c->fact_of.count == 0)
        return NULL;
    mix_tints(arena, c);
    find_pooled_variables(arena, c);
    VEC_RESERVE(arena, &c->true_facts, task->variable_count);
    VEC_RESERVE(arena, &c->links, task->variable_count);
    c->order = ARENA_ARRAY(arena, Index, c->members.count);
    c->slot_of = ARENA_ARRAY(arena, Index, c->members.count);
    c->renamed = ARENA_ARRAY(arena, StateWord, packing->word_count);
    c->is_vacant = ARENA_ARRAY(arena, bool, task->variable_count);
    return c;
}

bool canonizer_may_rename(const Canonizer *c, Index object)
{
    return c->member_of[object] != NO_INDEX;
}

static inline void colour_by_fact(Canonizer *c, Fact fact)
{
    const Index first = c->arguments.starts[fact], end = c->arguments.starts[fact + 1];
    for (Index at = first; at < end; at++) {
        Member *member = &c->members.items[c->arguments.items[at]];
        member->colour += c->tints[at];
        member->degree++;
    }
    if (end > first)
        c->true_facts.items[c->true_facts.count++] = fact;
    if (end > first + 1)
        c->links.items[c->links.count++] = fact;
}

static void colour_by_state(Canonizer *c, const StateWord *words)
{
    c->true_facts.count = c->links.count = 0;
    for (Index m = 0; m < c->members.count; m++) {
        c->members.items[m] = (Member){.pool = c->members.items[m].pool};
        c->order[m] = m;
    }
    for (size_t i = 0; i < c->mandatory.count; i++)
        colour_by_fact(c, packing_get(c->packing, words, c->mandatory.items[i]));
    for (size_t word = 0; word < c->packing->word_count; word++)
        for (StateWord bits = words[word] & c->optional[word]; bits != 0;) {
            const Index variable = packing_take_variable(c->packing, word, &bits);
            colour_by_fact(c, packing_get(c->packing, words, variable));
        }
}

static uint64_t coloured_fact(const Canonizer *c, Fact fact)
{
    uint64_t hash = c->shapes[fact];
    FOR_LIST (argument, &c->arguments, fact)
        hash = hash_mix(hash, c->members.items[*argument].colour);
    return hash;
}

/* Only tied members change colour, so that a state which is in order mostly stays in order. */
static void refine_colours(Canonizer *c)
{
    Member *members = c->members.items;
    for (size_t m = 0; m < c->members.count; m++)
        members[m].next_colour = members[m].colour;
    for (size_t i = 0; i < c->links.count; i++) {
        const uint64_t hash = coloured_fact(c, c->links.items[i]);
        uint64_t place = 0;
        FOR_LIST (argument, &c->arguments, c->links.items[i])
            members[*argument].next_colour += hash_mix(hash, place++);
    }
    for (size_t m = 0; m < c->members.count; m++)
        if (members[m].is_tied)
            members[m].colour = members[m].next_colour;
}

static bool precedes(const Member *a, const Member *b)
{
    if (a->pool != b->pool)
        return a->pool < b->pool;
    return a->degree != b->degree ? a->degree > b->degree : a->colour < b->colour;
}

/* By insertion, as a successor of an ordered state is nearly in order. Returns how many are tied
 * with their predecessor. */
static size_t sort_members(Canonizer *c)
{
    Member *members = c->members.items;
    for (size_t i = 1; i < c->members.count; i++) {
        const Index moving = c->order[i];
        size_t at = i;
        for (; at > 0 && precedes(&members[moving], &members[c->order[at - 1]]); at--)
            c->order[at] = c->order[at - 1];
        c->order[at] = moving;
    }
    size_t ties = 0;
    members[c->order[0]].is_tied = false;
    for (size_t i = 1; i < c->members.count; i++) {
        Member *previous = &members[c->order[i - 1]], *member = &members[c->order[i]];
        member->is_tied = !precedes(previous, member);
        previous->is_tied |= member->is_tied;
        ties += member->is_tied;
    }
    return ties;
}

/* The first in order of the tied members that share an atom with another, or NULL. */
static Member *first_entangled(Canonizer *c)
{
    Member *first = NULL;
    for (size_t i = 0; i < c->links.count; i++) {
        Member *partner = NULL;
        FOR_LIST (argument, &c->arguments, c->links.items[i]) {
            Member *member = &c->members.items[*argument];
            if (!member->is_tied || member == partner)
                continue;
            if (partner) {
                Member *earlier = precedes(member, partner) ? member : partner;
                first = !first || precedes(earlier, first) ? earlier : first;
            }
            partner = member;
        }
    }
    return first;
}

/* Refines until no more ties break. Returns the number of rounds. */
static size_t order_by_colour(Canonizer *c)
{
    size_t rounds = 1;
    for (size_t before = SIZE_MAX, ties = sort_members(c);
         ties > 0 && ties < before && c->links.count > 0; rounds++) {
        before = ties;
        refine_colours(c);
        ties = sort_members(c);
    }
    return rounds;
}

static bool is_moved(const Canonizer *c, Fact fact)
{
    FOR_LIST (argument, &c->arguments, fact)
        if (c->slot_of[*argument] != *argument)
            return true;
    return false;
}

/* NO_INDEX if the grounder found that atom unreachable. */
static Fact renamed_fact(const Canonizer *c, Fact fact)
{
    size_t length = 0;
    c->key[length++] = c->shapes[fact];
    FOR_LIST (argument, &c->arguments, fact)
        c->key[length++] = c->slot_of[*argument];
    const Index atom = intern_find_bytes(&c->atoms, c->key, length * sizeof(Index));
    return atom == NO_INDEX ? NO_INDEX : c->fact_of.items[atom];
}

static bool is_none(const GroundTask *task, Fact fact)
{
    return task->facts[fact].atom.symbol == NO_INDEX;
}

/* Takes the moved facts out of `renamed` and puts their new forms in. False if the variables cannot
 * hold the result: an atom is missing, two meet in one variable, or one that needs a value has
 * none. */
static bool rename_facts(Canonizer *c, const IndexVec *moved)
{
    const GroundTask *task = c->task;
    for (size_t i = 0; i < moved->count; i++) {
        const Index variable = task->facts[moved->items[i]].variable;
        packing_set(c->packing, c->renamed, task->variables[variable].first_fact);
        c->is_vacant[variable] = true;
    }
    bool fits = true;
    for (size_t i = 0; fits && i < moved->count; i++) {
        const Fact fact = renamed_fact(c, moved->items[i]);
        if (fact == NO_INDEX) {
            fits = false;
            break;
        }
        const Index variable = task->facts[fact].variable;
        fits =
            c->is_vacant[variable] || is_none(task, packing_get(c->packing, c->renamed, variable));
        packing_set(c->packing, c->renamed, fact);
        c->is_vacant[variable] = false;
    }
    for (size_t i = 0; i < moved->count; i++) {
        const Index variable = task->facts[moved->items[i]].variable;
        fits &= !c->is_vacant[variable] || is_none(task, task->variables[variable].first_fact);
        c->is_vacant[variable] = false;
    }
    return fits;
}

uint64_t canonizer_apply(Canonizer *c, StateWord *words)
{
    colour_by_state(c, words);
    size_t rounds = order_by_colour(c);
    for (Member *chosen; (chosen = first_entangled(c)) != NULL; rounds += order_by_colour(c))
        chosen->colour = hash_mix(chosen->colour, rounds);
    const uint64_t work = c->true_facts.count + rounds * (c->members.count + c->links.count);

    for (Index slot = 0; slot < c->members.count; slot++)
        c->slot_of[c->order[slot]] = slot;
    IndexVec moved = {.items = c->true_facts.items};
    for (size_t i = 0; i < c->true_facts.count; i++)
        if (is_moved(c, c->true_facts.items[i]))
            moved.items[moved.count++] = c->true_facts.items[i];
    words_copy(c->renamed, words, c->packing->word_count);
    if (rename_facts(c, &moved))
        words_copy(words, c->renamed, c->packing->word_count);
    return work + 3 * moved.count;
}

uint64_t canonizer_fingerprint(Canonizer *c, const StateWord *words)
{
    colour_by_state(c, words);
    order_by_colour(c);
    uint64_t sum = 0;
    for (Index variable = 0; variable < c->task->variable_count; variable++) {
        const Fact fact = packing_get(c->packing, words, variable);
        if (!is_none(c->task, fact))
            sum += hash_mix(coloured_fact(c, fact), 0);
    }
    return sum;
}
