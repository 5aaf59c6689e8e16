/* Refinement and individualisation. A part of the graph gets a range of places; nodes that cannot
 * be told apart yet form a cell, and all have the first place of that cell.
 *
 *   1. Refine: split cells by the places of their nodes' neighbours. These are hashed; a collision
 *      only leaves a cell unsplit for the next two steps.
 *   2. Set aside the nodes that are alone in their cells. If the rest falls apart, arrange each
 *      component by itself and sort them by their certificates. This is what makes fifty alike
 *      objects cheap.
 *   3. Otherwise put each node of the first cell ahead of the others in turn, and keep the
 *      arrangement with the least certificate. A node is skipped if a quick arrangement, without
 *      any choice, shows that an automorphism takes the first one to it.
 *
 * A certificate spells out a part's nodes and edges in their order, so equal ones mean isomorphic
 * parts. Neighbours outside a part are always alone in their cells, ahead of it. */
#include "frontend/semantics/canonical.h"

#include "base/hash.h"
#include "base/sort.h"

#include <stdbool.h>

typedef struct {
    Index node, kind; /* the kind tells the label and the direction */
} Neighbour;

typedef struct {
    VEC(Neighbour) neighbours;
    Index label, place;
    uint64_t signature;
    bool is_unclaimed; /* while components are being found */
} Node;

typedef struct {
    Arena *arena;
    Node *nodes;
} Canon;

typedef VEC(uint64_t) Certificate;

typedef struct {
    IndexVec members; /* in the order of their places */
    Index first_place;
    Certificate certificate;
} Part;

typedef VEC(Part) Parts;
typedef enum { ARRANGE_QUICKLY, ARRANGE_CANONICALLY } Effort;

static Node *member(const Canon *canon, const Part *part, size_t at)
{
    return &canon->nodes[part->members.items[at]];
}

static int compare_nodes(const void *a, const void *b, const void *nodes)
{
    const Node *x = (const Node *)nodes + *(const Index *)a;
    const Node *y = (const Node *)nodes + *(const Index *)b;
    return x->place != y->place ? COMPARE(x->place, y->place) : COMPARE(x->signature, y->signature);
}

/* Splits the cells by signature and gives out the part's places anew. Returns the cells' number. */
static size_t split_cells(const Canon *canon, Part *part)
{
    VEC_SORT(canon->arena, &part->members, compare_nodes, canon->nodes);
    size_t cells = 0;
    Index old_place = NO_INDEX, new_place = 0;
    for (Index i = 0; i < part->members.count; i++) {
        Node *node = member(canon, part, i);
        if (node->place != old_place || node->signature != member(canon, part, i - 1)->signature) {
            new_place = part->first_place + i;
            cells++;
        }
        old_place = node->place;
        node->place = new_place;
    }
    return cells;
}

static uint64_t link_code(const Canon *canon, Neighbour neighbour)
{
    return (uint64_t)neighbour.kind << 32 | canon->nodes[neighbour.node].place;
}

/* Whether every node ends up alone in its cell. */
static bool refine(const Canon *canon, Part *part)
{
    for (size_t before = 0, cells = split_cells(canon, part); cells < part->members.count;
         cells = split_cells(canon, part)) {
        if (cells == before)
            return false;
        before = cells;
        for (size_t i = 0; i < part->members.count; i++) {
            Node *node = member(canon, part, i);
            node->signature = 0;
            for (size_t k = 0; k < node->neighbours.count; k++)
                node->signature += hash_mix(0, link_code(canon, node->neighbours.items[k]));
        }
    }
    return true;
}

static void certify(const Canon *canon, Part *part)
{
    Certificate *out = &part->certificate;
    for (size_t i = 0; i < part->members.count; i++) {
        const Node *node = member(canon, part, i);
        const size_t degree = node->neighbours.count;
        VEC_PUSH(canon->arena, out, (uint64_t)node->label << 32 | degree);
        for (size_t k = 0; k < degree; k++)
            VEC_PUSH(canon->arena, out, link_code(canon, node->neighbours.items[k]));
        sort_stable(canon->arena, out->items + out->count - degree, degree, sizeof(uint64_t),
                    sort_compare_uint64, NULL);
    }
}

static int compare_parts(const void *a, const void *b, const void *context)
{
    (void)context;
    const Certificate *x = &((const Part *)a)->certificate, *y = &((const Part *)b)->certificate;
    for (size_t i = 0; i < x->count && i < y->count; i++)
        if (x->items[i] != y->items[i])
            return COMPARE(x->items[i], y->items[i]);
    return COMPARE(x->count, y->count);
}

static void place_in_order(const Canon *canon, const Part *part)
{
    for (Index i = 0; i < part->members.count; i++)
        member(canon, part, i)->place = part->first_place + i;
}

static Part claim_component(const Canon *canon, Index start, Index first_place)
{
    Part component = {.first_place = first_place};
    canon->nodes[start].is_unclaimed = false;
    VEC_PUSH(canon->arena, &component.members, start);
    for (size_t i = 0; i < component.members.count; i++) {
        const Node *node = member(canon, &component, i);
        for (size_t k = 0; k < node->neighbours.count; k++) {
            const Index next = node->neighbours.items[k].node;
            if (canon->nodes[next].is_unclaimed) {
                canon->nodes[next].is_unclaimed = false;
                VEC_PUSH(canon->arena, &component.members, next);
            }
        }
    }
    return component;
}

/* All components start at the same place for now: they never see one another. */
static Parts take_apart(const Canon *canon, const Part *part, Part *settled)
{
    const size_t count = part->members.count;
    for (size_t i = 0; i < count; i++) {
        Node *node = member(canon, part, i);
        node->is_unclaimed = (i > 0 && member(canon, part, i - 1)->place == node->place) ||
                             (i + 1 < count && member(canon, part, i + 1)->place == node->place);
        if (!node->is_unclaimed)
            VEC_PUSH(canon->arena, &settled->members, part->members.items[i]);
    }
    const Index first_free = part->first_place + (Index)settled->members.count;
    Parts components = {0};
    for (size_t i = 0; i < count; i++)
        if (member(canon, part, i)->is_unclaimed)
            VEC_PUSH(canon->arena, &components,
                     claim_component(canon, part->members.items[i], first_free));
    return components;
}

static void arrange(const Canon *canon, Part *part, Effort effort);

/* A copy of the part, arranged with the member at `chosen` ahead of its cell. */
static Part individualise(const Canon *canon, const Part *part, const Index *places, size_t chosen,
                          Effort effort)
{
    Part trial = {.first_place = part->first_place};
    VEC_APPEND(canon->arena, &trial.members, &part->members);
    for (size_t i = 0; i < part->members.count; i++) {
        member(canon, part, i)->place = places[i];
        member(canon, part, i)->signature = i != chosen;
    }
    const Canon inner = {arena_new(canon->arena), canon->nodes};
    arrange(&inner, &trial, effort);
    arena_destroy(inner.arena);
    if (effort == ARRANGE_CANONICALLY)
        certify(canon, &trial);
    return trial;
}

static Part probe(const Canon *canon, const Part *part, const Index *places, size_t chosen)
{
    Part trial = individualise(canon, part, places, chosen, ARRANGE_QUICKLY);
    certify(canon, &trial);
    return trial;
}

static Part choose_least(const Canon *canon, const Part *part, Effort effort)
{
    Index *places = ARENA_ARRAY(canon->arena, Index, part->members.count);
    for (size_t i = 0; i < part->members.count; i++)
        places[i] = member(canon, part, i)->place;
    Part least = individualise(canon, part, places, 0, effort);
    if (effort == ARRANGE_QUICKLY)
        return least;
    const Part first = probe(canon, part, places, 0);
    for (size_t i = 1; i < part->members.count && places[i] == places[0]; i++) {
        Part trial = probe(canon, part, places, i);
        if (compare_parts(&trial, &first, NULL) == 0)
            continue;
        trial = individualise(canon, part, places, i, effort);
        if (compare_parts(&trial, &least, NULL) < 0)
            least = trial;
    }
    return least;
}

/* Reorders the members where they are, and gives each a place of its own. */
static void arrange(const Canon *canon, Part *part, Effort effort)
{
    if (refine(canon, part))
        return;
    Part whole = {.first_place = part->first_place};
    Parts components = take_apart(canon, part, &whole);
    if (whole.members.count == 0 && components.count == 1) {
        whole = choose_least(canon, part, effort);
    } else {
        place_in_order(canon, &whole);
        for (size_t i = 0; i < components.count; i++) {
            arrange(canon, &components.items[i], effort);
            if (components.count > 1)
                certify(canon, &components.items[i]);
        }
        VEC_SORT(canon->arena, &components, compare_parts, NULL);
        for (size_t i = 0; i < components.count; i++)
            VEC_APPEND(canon->arena, &whole.members, &components.items[i].members);
    }
    for (size_t i = 0; i < whole.members.count; i++)
        part->members.items[i] = whole.members.items[i];
    place_in_order(canon, part);
}

const Index *canonical_places(Arena *arena, const LabelledGraph *graph)
{
    const size_t count = graph->labels.count;
    const Canon canon = {arena, ARENA_ARRAY(arena, Node, count)};
    Part all = {.members = {ARENA_ARRAY(arena, Index, count), count, count}};
    for (Index i = 0; i < count; i++) {
        canon.nodes[i] = (Node){.label = graph->labels.items[i], .place = graph->labels.items[i]};
        all.members.items[i] = i;
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        const LabelledEdge edge = graph->edges.items[i];
        VEC_PUSH(arena, &canon.nodes[edge.from].neighbours, (Neighbour){edge.to, 2 * edge.label});
        VEC_PUSH(arena, &canon.nodes[edge.to].neighbours,
                 (Neighbour){edge.from, 2 * edge.label + 1});
    }
    arrange(&canon, &all, ARRANGE_CANONICALLY);
    Index *places = ARENA_ARRAY(arena, Index, count);
    for (size_t i = 0; i < count; i++)
        places[i] = canon.nodes[i].place;
    return places;
}
