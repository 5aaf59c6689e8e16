#include "tests/support/played.h"

TEST(a_mealy_machine_answers_with_its_outputs)
{
    const Model *model = played_model(t,
                                      "digraph g {\n"
                                      "0 [label=s0]; 1 [label=\"\\N &amp; on\"]\n"
                                      "0 -> 1 [label=\"ACK(V/W,0)/it's 1/2\"]\n"
                                      "1 -> 0 [label=\"a/b / 007\\nc/true\"]\n"
                                      "1 -> 0 [label=\"c/true\"]\n"
                                      "__start0 [label=\"\", shape=none]; __start0 -> 1 }",
                                      NULL);
    assert_int_equal(model->transitions.count, 3);
    assert_string_equal(played(t, model, ""), "in 1 & on; ");
    assert_contains(played(t, model, "a/b"), "'007'");
    assert_contains(played(t, model, "c; ACK(V/W,0)"), "s 1/2");
    assert_int_equal(model->transitions.items[0].position.line, 3);
    assert_int_equal(model->transitions.items[1].position.line, 4);
}

TEST(plain_labels_are_events)
{
    const Model *model =
        played_model(t,
                     "/* a site */ strict DiGraph { p [shape=point]; Gone [shape=doublecircle]\n"
                     "subgraph cluster_a { Out -> In [label=<GET /<b>home</b>>] }\n"
                     "In -> Gone [label=\"log\\nout\"]; In -> Out; Gone -> In [style=invis]\n"
                     "p -> Out }",
                     NULL);
    assert_string_equal(played(t, model, "GET /home; to_Out; GET /home; log out"), "in Gone; ");
    assert_int_equal(model->states.items[1].kind, STATE_FINAL);
    assert_int_equal(model->operations.items[0].otherwise, OTHERWISE_UNDEFINED);
}

TEST(each_graph_of_a_file_is_a_machine)
{
    const char *two = "digraph one { a -> b [label=x] }digraph\n two { c -> d [label=x] }";
    assert_string_equal(played(t, played_model(t, two, &(LoadOptions){.machine = "two"}), "x"),
                        "in d; ");
    assert_contains(fixture_messages(t), "m:2:8: warning: no start is marked");
}

TEST(slips_have_their_place)
{
    assert_contains(played_errors(t, "digraph {\na -> b [label=x]\na -> c [label=x]\n}", NULL),
                    "3:3 another 'x' leaves 'a', on line 2");
    assert_contains(played_errors(t, "digraph {\na -> b\na -> c [label=in/out]\n}", NULL),
                    "3:17 DOT does not allow '/' here");
    assert_contains(played_errors(t, "digraph {\na -> b [label=\"x]\n}", NULL), "not well-formed");
    assert_contains(played_errors(t, "digraph { a } }", NULL), "1:15 DOT does not allow '}'");
    assert_contains(played_errors(t, "graph { a -- b }", NULL), "edges need a direction");
    assert_contains(played_errors(t, "digraph {}", NULL), "no state");
    assert_contains(played_errors(t, "digraph { __start0 -> a; __start0 -> b }", NULL),
                    "already starts in 'a'");
    assert_string_equal(played(t, played_model(t, "digraph { a }", NULL), ""), "in a; ");
}

RUN_TESTS(CASE(a_mealy_machine_answers_with_its_outputs), CASE(plain_labels_are_events),
          CASE(each_graph_of_a_file_is_a_machine), CASE(slips_have_their_place))
