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

static const char *played_in(Fixture *t, const char *dialect, const char *inside, const char *calls)
{
    return played(t, played_model(t, chart(t, inside), &(LoadOptions){.dialect = dialect}), calls);
}

TEST(a_transition_between_regions_leaves_the_parallel_state)
{
    const char *car = "<parallel id='car'><onexit><raise event='left'/></onexit>"
                      "<transition event='left' target='alarm'/>"
                      "<state id='door'><transition event='open' target='lamp'/></state>"
                      "<state id='lamp'/></parallel><state id='alarm'/>";
    assert_string_equal(played_in(t, "w3c", car, "open"), "in alarm; ");
    assert_contains(played_in(t, "scion", car, "open"), "car");
}

TEST(sent_events_wait_for_raised_ones)
{
    const char *both = "<state id='idle'><transition event='go' target='busy'><send event='outer'/>"
                       "<send event='inner' target='#_internal'/></transition></state>"
                       "<state id='busy'><transition event='inner' target='half'/>"
                       "<transition event='outer' target='early'/></state><state id='early'/>"
                       "<state id='half'><transition event='outer' target='whole'/></state>"
                       "<state id='whole'/>";
    assert_string_equal(played_in(t, "w3c", both, "go"), "in whole; ");
    assert_string_equal(played_in(t, "scion", both, "go"), "in early; ");
}

TEST(a_final_state_at_the_top_is_left_and_ends_the_session)
{
    const char *ending = "<transition event='again' target='s'/>"
                         "<state id='s'><transition event='go' target='f'/></state>"
                         "<final id='f'><onexit><script>bye()</script></onexit></final>";
    assert_string_equal(played_in(t, "w3c", ending, "go"), "does bye; in f; ");
    assert_string_equal(played_in(t, "w3c", ending, "go; again"), "ignored; in f; ");
    assert_string_equal(played_in(t, "scion", ending, "go; again"), "does bye; in s; ");
}

TEST(completion_climbs_one_parallel_state)
{
    const char *nested = "<parallel id='p'><transition event='done.state.p' target='x'/>"
                         "<parallel id='q'><state id='r'><state id='a'>"
                         "<transition event='go' target='f'/></state><final id='f'/></state>"
                         "</parallel></parallel><state id='x'/>";
    assert_string_equal(played_in(t, "w3c", nested, "go"), "in p, q, r, f; ");
    assert_string_equal(played_in(t, "scion", nested, "go"), "in x; ");
}

TEST(a_send_whose_event_is_not_known_is_warned_of)
{
    played_model(t,
                 chart(t, "<state id='a'><onentry><send target='#_internal'/>\n"
                          "<send eventexpr='next'/></onentry></state>"),
                 NULL);
    assert_contains(fixture_messages(t), "m:2:24: warning: this <send> has no event");
    assert_contains(fixture_messages(t), "m:3:1: warning: the event of this <send> is computed");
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
          CASE(a_transition_between_regions_leaves_the_parallel_state),
          CASE(sent_events_wait_for_raised_ones),
          CASE(a_final_state_at_the_top_is_left_and_ends_the_session),
          CASE(completion_climbs_one_parallel_state),
          CASE(a_send_whose_event_is_not_known_is_warned_of), CASE(what_is_out_of_reach_is_listed),
          CASE(slips_have_their_place))
