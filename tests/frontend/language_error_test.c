#include "tests/support/played.h"

#include <string.h>

#define CLASSES "classes: {A: {attributes: {n: 0..3}, links: {next: A}}}\n"
#define OPERATION CLASSES "operations:\n  op:\n    "
#define MACHINE "operations: {e: {params: {p: bool}}}\nmachine:\n  initial: S\n  "
#define TRANSITION MACHINE "states: {S: , T: }\n  transitions:\n    t: "

/* Each text follows the line "model: m". */
static const char *const slips[][2] = {
    {"varables: {x: {type: bool, initial: true}}\ngoals: {g: x}", "2:1 unknown key 'varables'"},
    {"types: {T: 3..1}\nvariables: {x: {type: T, initial: 1}}\ngoals: {g: x > 1}",
     "2:12 the range"},
    {"types: {T: U, U: T}", "2:18 'T' is defined in terms of itself"},
    {"types: {T: optional 0..3}\nvariables: {x: {type: T, initial: 4}}", "not a value of T"},
    {"variables: {x: {type: optional bool, initial: ~}}", "write 'null'"},
    {"types: {T: [in, out]}\ngoals: {g: out == in}", "if that is a value, write 'in'"},
    {"types: {T: [a, a]}", "2:16 the value 'a' is listed twice"},
    {"types: {T: {range: 0..3, samples: [4]}}", "2:36 the sample 4"},
    {"variables: {x: {type: optional Bol}}", "2:32 unknown type 'Bol' (did you mean 'bool'?)"},
    {"variables: {x: {type: integer, initial: 0}}", "such as 0..100"},
    {"variables: {x: {type: bool, intial: true}}", "did you mean 'initial'?"},
    {"variables: {x: {type: bool}}", "needs 'initial'"},
    {"variables: {x: {type: bool, initial: no}}", "a boolean is true or false"},
    {"variables: {x: {type: 0..3, initial: 4}}", "2:38 the initial value 4 is not a value of 0..3"},
    {"variables: {x: {type: 0..3, params: {i: 0..3}, initial: i + 1}}", "4 is not a value of 0..3"},
    {"variables: {x: {type: [x, y], initial: y}}", "2:13 the variable 'x' is spelled like a value"},
    {"variables: {x: {type: bool, initial: true}}\nfunctions: {f: x}", "a function cannot read"},
    {"functions: {f: g + 1, g: f}", "defined in terms of itself"},
    {"functions: {f: {params: {i: 0..2}, table: [1, 2]}}", "expected 3 items"},
    {"classes: {A: {extends: B}, B: {extends: A}}", "defined in terms of itself"},
    {"classes: {A: {attributes: {b: A}}}", "only by the 'links'"},
    {"classes: {A: {max: 1}}\nobjects: {a:A: , b:A: }", "3:18 A has room for only 1 object"},
    {OPERATION "parms: {k: 0..3}\n    requires: k > 1", "5:5 unknown key 'parms'"},
    {OPERATION "pre: {a:B: {n: 1}}\n    post: {a: {n: a.n}}", "5:13 unknown class 'B'"},
    {OPERATION "pre: {a: A}\n    delete: [a]", "write 'a:A: {}'"},
    {OPERATION "pre: {a:A: {m: 1}}", "5:17 unknown field 'm'"},
    {OPERATION "pre: {a:A: {n: true}}", "5:20 expected an integer, but this is a boolean"},
    {OPERATION "post: {a:A: {}}", "has no value for: n"},
    {OPERATION "post: {a:A: {nn: 1}}", "did you mean 'n'?"},
    {OPERATION "post: {a:A: {n: 1}}\n    returns: a.n", "6:14 'a' does not exist before the call"},
    {OPERATION "pre: {a:A: {}}\n    post: {a:A: {n: 1}}", "'a' is already introduced on line 5"},
    {OPERATION "forbid: {a:A: {n: 1}}", "expected a name with a pattern under it"},
    {OPERATION "params: {a: A, b: A}\n    same: [[a, c]]", "6:16 unknown object 'c'"},
    {OPERATION "params: {h: stale A}\n    delete: [h]", "no longer exists"},
    {OPERATION "params: {a: A}\n    ensures: {a.n: 1}", "changed by 'post'"},
    {OPERATION "requires: 'len(A) >'", "5:24 expected a value"},
    {OPERATION "requires: >\n      len(A) > 0\n      and len(B) > 0", "7:15 unknown name 'B'"},
    {OPERATION "cases: {a: {}, b: {}}\n    requires: 1", "6:15 expected a boolean"},
    {MACHINE "states: {S: {states: {S: }}}", "there is already a state 'S'"},
    {MACHINE "states: {S: {states: {X: , Y: }}}", "'S' needs an initial state"},
    {MACHINE "states: {S: {intial: X, states: {X: , Y: }}}", "did you mean 'initial'?"},
    {MACHINE "states: {S: {initial: T, states: {X: }}, T: }", "'T' is not inside 'S'"},
    {MACHINE "states: {S: {defer: e}}", "has parameters"},
    {MACHINE "states: {S: , p: }", "the parameter 'p' is spelled like a state"},
    {TRANSITION "{from: S, event: ee, when: p}", "unknown operation 'ee' (did you mean 'e'?)"},
    {TRANSITION "{from: S, to: TT}", "7:22 unknown state 'TT'"},
    {TRANSITION "{from: [S, T]}", "never active together"},
    {TRANSITION "{from: S, when: }", "'when' is left empty"},
    {"types: {A: [a], B: [b]}\ngoals: {g: a == b}", "3:17 expected the value a"},
    {TRANSITION "{form: S}", "did you mean 'from'?"},
    {"operations: {e: {error: 1}}\nmachine: {states: {S: }, transitions: {t: {from: S, event: e}}}",
     "2:18 'e' is an event of the machine"},
};

TEST(one_slip_gives_one_error)
{
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const char *errors =
            played_errors(t, string_format(t->arena, "model: m\n%s\n", slips[i][0]), NULL);
        assert_contains(errors, slips[i][1]);
        assert_string_equal(strchr(errors, '\n'), "\n");
        assert_contains(errors, ")\n"); /* the end of its hint */
    }
}

TEST(several_slips_come_in_the_order_of_the_file)
{
    assert_string_equal(played_errors(t,
                                      "model: m\n"
                                      "goals: {g: cont > 1}\n"
                                      "variables: {count: {type: 0..3, initial: 0, hiden: true}}\n",
                                      NULL),
                        "2:12 unknown name 'cont' (did you mean 'count'?)\n"
                        "3:45 unknown key 'hiden' in a variable (did you mean 'hidden'?)\n");
}

TEST(a_duplicate_key_or_a_tag_does_not_hide_other_slips)
{
    const char *errors = played_errors(t, "model: m\nmodel: n\ngoals: {g: x, h: !y }\n", NULL);
    assert_contains(errors, "2:1 duplicate key 'model'");
    assert_contains(errors, "3:12 unknown name 'x'");
    assert_contains(errors, "3:18 YAML reads a leading '!' as a tag");
    assert_null(strstr(errors, "expected a boolean"));
}

TEST(options_must_name_something)
{
    const char *maxima[] = {"AA=2", "A"};
    const char *ranges[] = {"A.next=0..1"};
    const char *skipped[] = {"po"};
    const LoadOptions options = {{maxima, 2}, {ranges, 1}, {skipped, 1}};
    const char *errors = played_errors(t, "model: m\n" OPERATION "cost: 1", &options);
    assert_contains(errors, "no class or collection 'AA' (did you mean 'A'?)");
    assert_contains(errors, "--max takes NAME=N");
    assert_contains(errors, "--range A.next=0..1: the model has no integer type");
    assert_contains(errors, "no operation 'po' (did you mean 'op'?)");
}

TEST(an_empty_file_gets_a_hint)
{
    assert_contains(played_errors(t, "# model: m\n", NULL), "1:1 the file is empty (check that");
    assert_contains(played_errors(t, "", NULL), "1:1 the file is empty ('prestate init'");
}

RUN_TESTS(CASE(an_empty_file_gets_a_hint), CASE(one_slip_gives_one_error),
          CASE(several_slips_come_in_the_order_of_the_file),
          CASE(a_duplicate_key_or_a_tag_does_not_hide_other_slips),
          CASE(options_must_name_something))
