#include "tests/support/played.h"

static const char *chart(Fixture *t, const char *inside)
{
    return string_format(t->arena, "<scxml xmlns='http://www.w3.org/2005/07/scxml'>\n%s</scxml>",
                         inside);
}

TEST(descriptors_match_by_dotted_prefix)
{
    const Model *model = played_model(
        t,
        chart(t, "<state id='s'><transition event='key.up' target='up'/>"
                 "<transition event='key.* mouse' target='input'/></state>"
                 "<state id='up'><transition event='*' target='s'/></state><state id='input'/>"),
        NULL);
    assert_string_equal(played(t, model, "key.up.left"), "in up; ");
    assert_string_equal(played(t, model, "key.down"), "in input; ");
    assert_string_equal(played(t, model, "keyboard"), "ignored; in s; ");
    assert_string_equal(played(t, model, "key.up; strange"), "in s; ");
}

TEST(content_runs_in_order_and_completion_is_an_event)
{
    const Model *model = played_model(
        t,
        chart(t,
              "<datamodel><data id='n' expr='1'/><data id='on'>false</data></datamodel>"
              "<state id='p'><initial><transition target='a'><assign location='n' expr='n + 1'/>"
              "</transition></initial><transition event='done.state' cond='on' target='end'/>"
              "<state id='a'><transition event='go'><if cond='n == 1'><log expr='n'/>"
              "<elseif cond=\"n === 2 &amp;&amp; In('a')\"/><script>on = true; beep()</script>"
              "<send event='next'/><else/><raise event='go'/></if></transition>"
              "<transition event='next' target='f'/></state><final id='f'/></state>"
              "<final id='end'><onentry><send event='bye' target='#_parent'/></onentry></final>"),
        NULL);
    assert_string_equal(played(t, model, "go"), "does beep, send bye; in end; n = 2; on = true; ");
}

TEST(what_is_out_of_reach_is_listed)
{
    const char *text = chart(
        t, "<datamodel><data id='sum' expr='0'/></datamodel><state id='s'>\n"
           "<invoke id='child'><content><scxml><state id='inner'/></scxml></content></invoke>\n"
           "<onentry><send event='tick' delay='1s'/><foreach item='x' array='xs'>"
           "<assign location='sum' expr='sum + x'/></foreach></onentry>\n"
           "<transition event='tick' cond='sum > 3' target='t'/></state><state id='t'/>");
    const Model *model = played_model(t, text, NULL);
    assert_contains(fixture_messages(t), "m:3:1: warning: <invoke> is not run");
    assert_contains(fixture_messages(t), "'tick' is a timer");
    assert_contains(fixture_messages(t), "'sum' is given a value that the model cannot know");
    assert_string_equal(played(t, model, "tick with sum > 3"), "in t; ");
    assert_string_equal(played(t, played_model(t, text, &(LoadOptions){.machine = "child"}), ""),
                        "in inner; ");
}

TEST(slips_have_their_place)
{
    const char *errors = played_errors(
        t,
        chart(
            t,
            "<state id='idle'><transition target='idel'/>\n<onenter/></state>\n<state id='idle'/>"),
        NULL);
    assert_contains(errors, "2:38 no state has the id 'idel' (did you mean 'idle'?)");
    assert_contains(errors, "3:1 <onenter> cannot stand in <state> (did you mean 'onentry'?)");
    assert_contains(errors, "4:12 the id 'idle' is already used on line 2");
}

RUN_TESTS(CASE(descriptors_match_by_dotted_prefix),
          CASE(content_runs_in_order_and_completion_is_an_event),
          CASE(what_is_out_of_reach_is_listed), CASE(slips_have_their_place))
