/* The canonical order is exact: it tells apart all graphs that differ, and no others. */
#include "tests/support/fixture.h"

#include "base/intern.h"
#include "base/random.h"
#include "frontend/semantics/canonical.h"

static LabelledGraph unlabelled(Arena *arena, size_t nodes)
{
    return (LabelledGraph){{ARENA_ARRAY(arena, Index, nodes), nodes, nodes}};
}

static void join(Arena *arena, LabelledGraph *graph, Index a, Index b)
{
    VEC_PUSH(arena, &graph->edges, (LabelledEdge){a, b});
    VEC_PUSH(arena, &graph->edges, (LabelledEdge){b, a});
}

/* The number of the graph's adjacency matrix, in canonical order, among those seen so far. */
static Index form_of(Arena *arena, Interner *forms, const LabelledGraph *graph)
{
    Arena *scratch = arena_new(arena);
    const size_t n = graph->labels.count;
    const Index *places = canonical_places(scratch, graph);
    Index *matrix = ARENA_ARRAY(scratch, Index, n * n + n);
    for (size_t i = 0; i < n; i++)
        matrix[n * n + places[i]] = graph->labels.items[i] + 1;
    for (size_t i = 0; i < n; i++)
        assert_int_not_equal(matrix[n * n + i], 0);
    for (size_t i = 0; i < graph->edges.count; i++) {
        const LabelledEdge edge = graph->edges.items[i];
        matrix[places[edge.from] * n + places[edge.to]] |= 1U << edge.label;
    }
    const Index form = intern_bytes(arena, forms, matrix, (n * n + n) * sizeof(Index)).index;
    arena_destroy(scratch);
    return form;
}

static LabelledGraph shuffled(Arena *arena, const LabelledGraph *graph, Random *random)
{
    const size_t n = graph->labels.count;
    Index *to = ARENA_ARRAY(arena, Index, n);
    for (Index i = 0; i < n; i++)
        to[i] = i;
    random_shuffle(random, to, n);
    LabelledGraph copy = unlabelled(arena, n);
    for (size_t i = 0; i < n; i++)
        copy.labels.items[to[i]] = graph->labels.items[i];
    for (size_t i = 0; i < graph->edges.count; i++) {
        const LabelledEdge edge = graph->edges.items[i];
        VEC_PUSH(arena, &copy.edges, (LabelledEdge){to[edge.from], to[edge.to], edge.label});
    }
    return copy;
}

static void assert_keeps_its_form(Fixture *t, Interner *forms, const LabelledGraph *graph)
{
    const Index form = form_of(t->arena, forms, graph);
    for (uint64_t seed = 0; seed < 4; seed++) {
        Random random = random_new(seed, form);
        const LabelledGraph copy = shuffled(t->arena, graph, &random);
        assert_int_equal(form_of(t->arena, forms, &copy), form);
    }
}

static size_t count_forms(Arena *arena, Index nodes, bool is_directed)
{
    Interner forms = {0};
    Arena *scratch = arena_new(arena);
    const unsigned pairs = nodes * (nodes - 1) / (is_directed ? 1 : 2);
    for (unsigned edges = 0; edges < 1U << pairs; edges++, arena_clear(scratch)) {
        LabelledGraph graph = unlabelled(scratch, nodes);
        for (Index a = 0, bit = 0; a < nodes; a++) {
            for (Index b = is_directed ? 0 : a; b < nodes; b++) {
                if (a == b || !(edges >> bit++ & 1))
                    continue;
                if (is_directed)
                    VEC_PUSH(scratch, &graph.edges, (LabelledEdge){a, b});
                else
                    join(scratch, &graph, a, b);
            }
        }
        form_of(arena, &forms, &graph);
    }
    return forms.keys.count;
}

TEST(all_small_graphs_fall_into_the_known_numbers_of_classes)
{
    assert_int_equal(count_forms(t->arena, 4, true), 218);
    assert_int_equal(count_forms(t->arena, 5, false), 34);
}

/* The rook's graph and Shrikhande's: refinement tells no two of their 32 nodes apart. */
static void add_strongly_regular(Arena *arena, LabelledGraph *graph, Index first, bool is_rooks)
{
    for (Index a = 0; a < 16; a++) {
        for (Index b = 0; b < a; b++) {
            const Index dx = (a - b) % 4, dy = (a / 4 - b / 4) % 4;
            const bool is_step = (dx % 2 && (dy == 0 || dy == dx)) || (dx == 0 && dy % 2);
            if (is_rooks ? dx == 0 || dy == 0 : is_step)
                join(arena, graph, first + a, first + b);
        }
    }
}

TEST(graphs_that_refinement_confuses_are_told_apart)
{
    Interner forms = {0};
    for (unsigned kinds = 0; kinds < 4; kinds++) {
        LabelledGraph graph = unlabelled(t->arena, 32);
        add_strongly_regular(t->arena, &graph, 0, kinds & 1);
        add_strongly_regular(t->arena, &graph, 16, kinds & 2);
        assert_int_equal(graph.edges.count, 32 * 6);
        assert_keeps_its_form(t, &forms, &graph);
    }
    assert_int_equal(forms.keys.count, 3);
}

/* Each label is a permutation, so all nodes look alike though few are. */
TEST(random_regular_graphs_keep_their_form)
{
    Interner forms = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = random_new(seed, 0);
        const Index n = 2 + random_below(&random, 11);
        LabelledGraph graph = unlabelled(t->arena, n);
        Index to[12];
        for (Index label = 0; label < 2; label++) {
            for (Index i = 0; i < n; i++)
                to[i] = i;
            random_shuffle(&random, to, n);
            for (Index i = 0; i < n; i++)
                VEC_PUSH(t->arena, &graph.edges, (LabelledEdge){i, to[i], label});
        }
        graph.labels.items[0] = seed % 3 == 0;
        assert_keeps_its_form(t, &forms, &graph);
    }
}

TEST(many_alike_objects_are_no_trouble)
{
    Interner forms = {0};
    LabelledGraph star = unlabelled(t->arena, 101), ring = unlabelled(t->arena, 50);
    LabelledGraph clique = unlabelled(t->arena, 14);
    for (Index i = 0; i < 50; i++) {
        join(t->arena, &star, 100, i);
        join(t->arena, &star, i, 50 + i);
        join(t->arena, &ring, i, (i + 1) % 50);
    }
    for (Index a = 0; a < 14; a++)
        for (Index b = 0; b < a; b++)
            join(t->arena, &clique, a, b);
    assert_keeps_its_form(t, &forms, &star);
    assert_keeps_its_form(t, &forms, &ring);
    assert_keeps_its_form(t, &forms, &clique);
}

RUN_TESTS(CASE(all_small_graphs_fall_into_the_known_numbers_of_classes),
          CASE(graphs_that_refinement_confuses_are_told_apart),
          CASE(random_regular_graphs_keep_their_form), CASE(many_alike_objects_are_no_trouble))
