#include "frontend/import/graphwalker/graphs.h"
#include "tests/support/played.h"

#include <string.h>

/* JSON is easier to write with single quotes. */
static const char *json(Fixture *t, const char *text)
{
    char *copy = ARENA_COPY(t->arena, char, text, strlen(text) + 1);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return copy;
}

static const char shop[] =
    "// two graphs that share a state\n"
    "{'models': [\n"
    " {'name': 'Door', 'startElementId': 'e0', 'actions': ['n = 0; global.seen = false;'],\n"
    "  'vertices': [{'id': 'a', 'name': 'v_Hall', 'sharedState': 'HALL', 'requirements': ['R1']},\n"
    "               {'id': 'b', 'name': 'v_Cellar', 'properties': {'blocked': 'true'}},],\n"
    "  'edges': [{'id': 'e0', 'name': 'e_Enter', 'targetVertexId': 'a', 'weight': '0.5'},\n"
    "   {'id': 'e1', 'name': 'e_Down', 'sourceVertexId': 'a', 'targetVertexId': 'b'},\n"
    "   {'id': 'e2', 'name': 'e_Knock', 'sourceVertexId': 'a', 'targetVertexId': 'a',\n"
    "    'guard': 'global.seen', 'actions': ['n++']}]}, /* 'and' */\n"
    " {'name': 'Shop', 'actions': ['n = 2;'],\n"
    "  'vertices': [{'id': 1, 'name': 'v_Hall', 'sharedState': 'HALL'},\n"
    "               {'id': 2, 'name': 'v_Till', 'actions': ['global.seen = true;']}],\n"
    "  'edges': [{'id': 'e0', 'name': 'e_Go', 'sourceVertexId': 1, 'targetVertexId': 2},\n"
    "   {'id': 'e1', 'name': 'e_Go', 'sourceVertexId': 1, 'targetVertexId': 1},\n"
    "   {'id': 'e2', 'name': 'e_Pay', 'sourceVertexId': 2, 'targetVertexId': 2,\n"
    "    'guard': 'n > 1', 'actions': ['n--;']},\n"
    "   {'id': 'e3', 'name': 'e_Pay', 'sourceVertexId': 2, 'targetVertexId': 1,\n"
    "    'guard': 'n <= 1'}]}]}\n";

TEST(shared_states_cost_no_step_and_graphs_keep_their_own_variables)
{
    const Model *model = played_model(t, json(t, shop), NULL);
    assert_string_equal(played(t, model, "e_Enter; e_Go; e_Pay; e_Pay; e_Knock"),
                        "in v_Hall; n = 1; seen = true; Shop_n = 1; ");
    assert_string_equal(model->states.items[1].tags.items[0], "R1");
    assert_int_equal(model->operations.items[0].otherwise, OTHERWISE_UNDEFINED);
}

TEST(every_edge_stays_callable_unless_it_is_blocked)
{
    const Model *model = played_model(t, json(t, shop), NULL);
    assert_contains(played(t, model, "e_Enter; e_Go_2"), "in v_Hall");
    assert_int_equal(model->transitions.count, 6);
    assert_contains(fixture_messages(t), "tests call this one 'e_Go_2'");
    assert_contains(fixture_messages(t), "'v_Cellar' is blocked");
    assert_contains(fixture_messages(t), "weights");
}

static const char gates[] =
    "{'models': [{'startElementId': 'h', 'actions': ['global.n = 0; global.m = 0'],"
    " 'vertices': [{'id': 'h'}, {'id': 'a', 'sharedState': 'G', 'actions': ['global.m = 1']},"
    "              {'id': 'twin', 'sharedState': 'G'}],"
    " 'edges': [{'name': 'go', 'sourceVertexId': 'h', 'targetVertexId': 'a'},"
    "  {'name': 'stay', 'sourceVertexId': 'a', 'targetVertexId': 'h', 'guard': 'global.n == 0'},"
    "  {'name': 'round', 'sourceVertexId': 'twin', 'targetVertexId': 'h'}]},"
    " {'actions': ['step = 2'], 'vertices': [{'id': 'b', 'sharedState': 'G',"
    "   'actions': ['if (global.m > 0) global.n = step; global.n++']}],"
    " 'edges': [{'name': 'pass', 'sourceVertexId': 'b', 'targetVertexId': 'b',"
    "            'guard': 'global.n == 3'},"
    "  {'name': 'shut', 'sourceVertexId': 'b', 'targetVertexId': 'b', 'guard': 'global.n < 3'}]}]}";

TEST(a_jump_runs_the_actions_of_its_vertex_before_the_guard_is_read)
{
    const Model *model = played_model(t, json(t, gates), NULL);
    assert_contains(played(t, model, "go; stay"), "in h; arrived_at = 0; n = 0; m = 1; ");
    assert_contains(played(t, model, "go; pass"), "n = 3; ");
    assert_contains(played(t, model, "go; shut"), "in a; arrived_at = 1; n = 0; ");
    assert_contains(played(t, model, "go; round"), "in h; arrived_at = 0; n = 3; ");
}

TEST(a_shared_state_jumps_only_to_other_graphs)
{
    const Model *model = played_model(
        t,
        json(t, "{'models': [{'startElementId': 'a', 'vertices': [{'id': 'a', 'sharedState': 'S'},"
                "{'id': 'c', 'sharedState': 'S'}, {'id': 'd'}], 'edges': ["
                "{'name': 'ac', 'sourceVertexId': 'a', 'targetVertexId': 'c'},"
                "{'name': 'cd', 'sourceVertexId': 'c', 'targetVertexId': 'd'}]}]}"),
        NULL);
    assert_contains(played(t, model, "cd"), "in a; ");
    assert_string_equal(played(t, model, "ac; cd"), "in d; ");
}

TEST(a_start_edge_does_not_run_the_actions_of_its_source)
{
    const Model *model = played_model(
        t,
        json(t, "{'models': [{'startElementId': 'o', 'actions': ['n = 0'], 'vertices': [{'id': 'a',"
                "'actions': ['n++']}, {'id': 'b'}], 'edges': ["
                "{'id': 'o', 'name': 'open', 'sourceVertexId': 'a', 'targetVertexId': 'b'},"
                "{'name': 'back', 'sourceVertexId': 'b', 'targetVertexId': 'a'}]}]}"),
        NULL);
    assert_string_equal(played(t, model, "open"), "in b; n = 0; ");
    assert_string_equal(played(t, model, "open; back; open"), "in b; n = 1; ");
}

static bool exclude(Fixture *t, const char *a, const char *b)
{
    return guards_exclude(t->arena, &(Snippet){a, .scope = ""}, &(Snippet){b, .scope = ""});
}

TEST(only_guards_that_cannot_both_hold_exclude_each_other)
{
    assert_true(exclude(t, "!a || !b", "a && b"));
    assert_true(exclude(t, "x < 3", "x > 2 && ready()"));
    assert_true(exclude(t, "x < y", "x >= y"));
    assert_true(exclude(t, "role == 'a'", "role == 'b'"));
    assert_true(exclude(t, "done == true", "!done"));
    assert_false(exclude(t, "x > 0", "x > 5"));
    assert_false(exclude(t, "x < 3", "y > 3"));
    assert_false(exclude(t, "a", ""));
}

TEST(a_start_edge_is_the_first_step_and_stays_an_edge)
{
    const Model *model = played_model(
        t,
        json(t,
             "{'models': [{'startElementId': 'o', 'vertices': [{'id': 'a'}, {'id': 'b'}],"
             "'edges': [{'id': 'o', 'name': 'open', 'sourceVertexId': 'a', 'targetVertexId': 'a'},"
             "{'id': 'g', 'name': 'go', 'sourceVertexId': 'a', 'targetVertexId': 'b'}]}]}"),
        NULL);
    assert_null(strstr(played(t, model, "go"), "in b"));
    assert_string_equal(played(t, model, "open; open; go"), "in b; ");
}

TEST(an_edge_may_leave_a_start_node_that_is_not_there)
{
    const Model *model = played_model(
        t,
        json(t, "{'models': [{'vertices': [{'id': 'a'}, {'id': 'b'}], 'edges': [{'id': 'o',"
                "'name': 'open', 'sourceVertexId': 'Start', 'targetVertexId': 'b'}]}]}"),
        NULL);
    assert_string_equal(played(t, model, "open"), "in b; ");
}

TEST(dangling_references_have_their_place)
{
    assert_contains(
        played_errors(t,
                      json(t, "{'models': [{'vertices': [{'id': 'n1'}],\n"
                              "'edges': [{'id': 'e', 'targetVertexId': 'n2'}]}]}"),
                      NULL),
        "2:41 the edge 'e' refers to 'n2', which is no vertex's id (did you mean 'n1'?)");
    assert_contains(
        played_errors(t, json(t, "{'models': [{'startElementId': 'x', 'vertices': [{'id': 1}]}]}"),
                      NULL),
        "1:32 the start element 'x' is missing");
    assert_contains(played_errors(t, json(t, "{'models': []}"), NULL), "no vertex");
}

#define NODE(id, label) "<node id='" id "'><data><y:NodeLabel>" label "</y:NodeLabel></data></node>"
#define EDGE(source, target, label)                                                                \
    "<edge source='" source "' target='" target "'><y:EdgeLabel>" label "</y:EdgeLabel></edge>"

TEST(yed_labels_hold_names_guards_actions_and_keywords)
{
    /* clang-format off */
    const Model *model = played_model(t, "<graphml xmlns:y='y'><graph>"
        NODE("s", "START")
        "<node id='note'><y:UMLNoteNode><y:NodeLabel>a [remark</y:NodeLabel></y:UMLNoteNode></node>"
        "<node id='group'><y:NodeLabel>Group</y:NodeLabel><graph>"
        NODE("a", "v_A\nINIT: n = 1; weight = 2;\nREQTAG: R 1, R2")
        NODE("b", "v_B SHARED:X")
        NODE("c", "v_C\nBLOCKED")
        "</graph></node>"
        EDGE("s", "a", "e_Init")
        EDGE("a", "b", "e_Go [n &lt; weight] / n++; n++;\nweight=0.3")
        EDGE("b", "b", "e_Back / n--; [n &gt; 2] Weight = 1")
        EDGE("a", "c", "e_Off")
        EDGE("note", "a", "")
        "</graph></graphml>", NULL);
    /* clang-format on */
    assert_string_equal(played(t, model, "e_Init; e_Go"), "in v_B; n = 3; weight = 2; ");
    assert_int_equal(model->transitions.count, 3);
    assert_string_equal(played(t, model, "e_Init; e_Go; e_Back"), "in v_B; n = 2; weight = 2; ");
    assert_string_equal(model->states.items[1].tags.items[0], "R 1");
}

RUN_TESTS(CASE(shared_states_cost_no_step_and_graphs_keep_their_own_variables),
          CASE(every_edge_stays_callable_unless_it_is_blocked),
          CASE(a_jump_runs_the_actions_of_its_vertex_before_the_guard_is_read),
          CASE(a_shared_state_jumps_only_to_other_graphs),
          CASE(a_start_edge_does_not_run_the_actions_of_its_source),
          CASE(only_guards_that_cannot_both_hold_exclude_each_other),
          CASE(a_start_edge_is_the_first_step_and_stays_an_edge),
          CASE(an_edge_may_leave_a_start_node_that_is_not_there),
          CASE(dangling_references_have_their_place),
          CASE(yed_labels_hold_names_guards_actions_and_keywords))
