/* Parts of variables, derived values, closures, ordered links and named objects. What the operators
 * compute is compared with Python in tests/cli. */
#include "frontend/language/language.h"
#include "tests/support/played.h"

#include <string.h>

static const char parts[] =
    "types: {Key: [a, b], Row: {record: {n: 0..9, tag: optional string}}}\n"
    "variables:\n"
    "  m: {type: {map: [Key, 0..9]}, initial: {a: 1, b: 2}}\n"
    "  rows: {params: {k: Key}, type: {map: [0..3, Row]}, initial: {0: {n: 0}}}\n"
    "  s: {type: {seq: Row}, initial: [{n: 1, tag: first}]}\n"
    "operations:\n"
    "  swap: {params: {x: Key, y: Key}, ensures: {'m[x]': 'm[y]', 'm[y]': 'm[x]'}}\n"
    "  move: {params: {x: Key, y: Key}, ensures: {'m[x]': 'm[x] - 1', 'm[y]': 'm[y] + 1'}}\n"
    "  fill: {params: {x: Key, y: Key}, ensures: {'rows(x)[1]': {n: 1}, 'rows(y)[2]': {n: 2}}}\n"
    "  every: {ensures: {'rows(k)[0].n': 5, 'rows(a)[0].tag': \"'t'\"}}\n"
    "  deep:\n"
    "    params: {i: 0..3}\n"
    "    ensures: {'rows(a)[i].n': 7}\n"
    "    cases: {only: {ensures: {'s[-1].n': 3, 'rows(a)[i].tag': str(i)}}}\n";

TEST(several_parts_of_a_variable_change_at_once)
{
    const Model *model = played_model(t, parts, NULL);
    assert_contains(played(t, model, "swap(a, b)"), "m = {a: 2, b: 1}");
    assert_contains(played(t, model, "swap(a, a)"), "m = {a: 1, b: 2}");
    assert_contains(played(t, model, "move(b, a)"), "m = {a: 2, b: 1}");
    assert_contains(played(t, model, "move(a, a)"), "a fault: m is set to both");
    assert_contains(played(t, model, "fill(b, b)"), "1: {n: 1, tag: null}, 2: {n: 2, tag: null}}");
    assert_contains(played(t, model, "fill(a, b)"), "1: {n: 1, tag: null}}; rows(b) = {0:");
    assert_contains(played(t, model, "every"),
                    "rows(a) = {0: {n: 5, tag: t}}; rows(b) = {0: {n: 5, tag: null}}");
    assert_contains(played(t, model, "deep(0)"), "{0: {n: 7, tag: '0'}}");
    assert_contains(played(t, model, "deep(0)"), "s = [{n: 3, tag: first}]");
    assert_contains(played(t, model, "deep(1)"), "the key is not in the map in 'rows(a)[i]'");
}

TEST(equal_values_are_one_state_however_they_were_made)
{
    const Model *model =
        played_model(t,
                     "variables: {s: {type: {set: [c, b, a]}}, m: {type: {map: [0..1, bool]}}}\n"
                     "operations:\n"
                     "  add: {params: {x: [c, b, a]}, ensures: {s: s | set(x)}}\n"
                     "  put: {params: {k: 0..1, v: bool}, ensures: {'m[k]': v}}\n",
                     NULL);
    assert_int_equal(played_state_count(t, model), 8 * 9);
}

static const char queue[] =
    "classes:\n"
    "  Line: {max: 1, links: {jobs: ordered Job}}\n"
    "  Job: {max: 3, attributes: {rank: 0..1}, links: {after: Job}}\n"
    "objects: {line:Line: {}}\n"
    "derived:\n"
    "  ranks: '[j.rank for j in line.jobs]'\n"
    "  waits: {params: {j: Job}, value: 'closure(j, after)'}\n"
    "operations:\n"
    "  add: {params: {r: 0..1}, post: {j:Job: {rank: r}, line: {jobs: j}}, returns: ranks}\n"
    "  turn: {post: {line: {jobs: reversed(line.jobs)}}}\n"
    "  back: {params: {j: Job}, unlink: {line: {jobs: j}}, post: {line: {jobs: j}}}\n"
    "  done: {params: {j: Job}, requires: 'j == line.jobs[0]', delete: [j]}\n";

TEST(an_ordered_link_keeps_its_order)
{
    const Model *model = played_model(t, queue, NULL);
    assert_contains(played(t, model, "add(1); add(0); add(0)"), "returns [1, 0]");
    assert_contains(played(t, model, "add(1); add(0); add(0); turn"), "[job3, job2, job1]");
    assert_contains(played(t, model, "add(1); add(0); add(0); back(job1)"), "[job2, job3, job1]");
    assert_contains(played(t, model, "add(1); add(0); turn; done(job2)"), "jobs = [job1]");
    assert_int_equal(played_state_count(t, model), 1 + 2 + 4 + 8);
}

TEST(a_named_object_is_told_from_its_like_and_must_stay)
{
    static const char lamps[] = "classes: {Lamp: {attributes: {lit: bool}}}\n"
                                "objects: {hall:Lamp: {lit: false}, attic:Lamp: {lit: false}}\n"
                                "operations:\n"
                                "  light: {params: {l: Lamp}, post: {l: {lit: true}}}\n%s";
    assert_int_equal(
        played_state_count(t, played_model(t, string_format(t->arena, lamps, ""), NULL)), 3);
    const Model *model =
        played_model(t, string_format(t->arena, lamps, "goals: {g: attic.lit}\n"), NULL);
    assert_int_equal(played_state_count(t, model), 4);
    model = played_model(
        t,
        string_format(t->arena, lamps,
                      "  smash: {params: {l: Lamp}, delete: [l], returns: l == attic}\n"),
        NULL);
    assert_contains(played(t, model, "smash(lamp1)"), "returns false");
    assert_contains(played(t, model, "smash(lamp2)"), "a fault: lamp2 is deleted");
}

TEST(what_is_taken_from_objects_does_not_depend_on_their_names)
{
    const Model *model =
        played_model(t,
                     "classes: {Job: {attributes: {rank: 0..2, name: [x, y]}}}\n"
                     "operations:\n"
                     "  add: {params: {r: 0..2, n: [x, y]}, post: {j:Job: {rank: r, name: n}}}\n"
                     "  ranks: {returns: '[j.rank for j in Job]'}\n"
                     "  by: {returns: 'sorted(Job, by=rank)'}\n"
                     "  both: {returns: 'sorted(Job, by=[rank, name])'}\n",
                     NULL);
    assert_contains(played(t, model, "add(2, x); add(0, x); ranks"), "returns [0, 2]");
    assert_contains(played(t, model, "add(2, x); add(0, x); by"), "returns [job2, job1]");
    assert_contains(played(t, model, "add(1, y); add(1, x); by"), "have the same key");
    assert_contains(played(t, model, "add(1, y); add(1, x); both"), "returns [job2, job1]");
}

TEST(text_is_in_a_type_if_it_fits_and_matches)
{
    const Model *model =
        played_model(t,
                     "types: {Word: {string: '[a-z]+', max: 3}}\n"
                     "operations: {f: {params: {s: optional string}, returns: s in Word}}\n",
                     NULL);
    assert_contains(played(t, model, "f(abc)"), "returns true");
    assert_contains(played(t, model, "f(abcd)"), "returns false");
    assert_contains(played(t, model, "f(a1)"), "returns false");
    assert_contains(played(t, model, "f(null)"), "returns false");
}

TEST(declared_names_hide_the_built_in_ones)
{
    const Model *model = played_model(
        t,
        "types: {int: 0..3, string: [set, sorted]}\n"
        "functions: {put: {params: {a: int, b: int, c: int}, value: a + b + c}, closure: 2}\n"
        "variables: {record: {type: string, initial: set}, drop: {type: int, initial: closure}}\n"
        "classes: {Box: {}}\n"
        "objects: {drop:Box: {}}\n"
        "operations: {f: {params: {p: int}, returns: 'put(p, drop, 1) if record == set else 0'}}\n",
        NULL);
    assert_contains(played(t, model, "f(3)"), "returns 6");
    assert_int_equal(model->operations.items[0].params.items[0]->arguments.count, 4);
}

TEST(expressions_are_printed_as_they_are_read)
{
    static const char *const texts[] = {
        "(m[a] | 1) & ~m.get(b, 0) << 2 ^ 3",
        "set(k for k in m if m[k] > 0) - set(a) <= m.keys()",
        "list(r.n + i for r in s for i in 0..1 if r.tag != 'x')",
        "sorted(s, by=n)[0] == record(n=1, tag=str(len(m)).upper() + 'a')",
        "put(drop(m, a), b, 1).values()",
    };
    const Model *model = played_model(t, parts, NULL);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Expr *expr = model_read_expression(model, source_from_string(t->arena, "e", texts[i]),
                                                 NULL, &t->diag);
        assert_non_null(expr);
        assert_string_equal(expr_string(t->arena, model, expr), texts[i]);
    }
}

TEST(one_slip_gives_one_error)
{
    static const char *const slips[][2] = {
        {"types: {T: {string: '[a-z'}}", "1:22 this is not a regular expression"},
        {"types: {T: {string: 'a{9}', max: 3}}", "no text of at most 3 characters"},
        {"types: {T: {map: string}}", "a map needs two types"},
        {"types: {T: {record: {}}}", "a record needs fields"},
        {"types: {T: {type: int, scale: 2}}", "at most 15 digits"},
        {"types: {T: {set: int, scale: 2}}", "this is not a type"},
        {"goals: {g: \"matches(t, '(')\"}", "1:24 this is not a regular expression"},
        {"goals: {g: 'matches(t, t)'}", "a pattern must be a constant"},
        {"goals: {g: t == hello}", "text stands in quotes"},
        {"goals: {g: t + 1 == t}", "convert it with str()"},
        {"goals: {g: r.tpic == t}", "did you mean 'topic'?"},
        {"goals: {g: 's[0] == 1'}", "give it one with sorted()"},
        {"goals: {g: s + s == s}", "'|' joins two sets"},
        {"goals: {g: s | 1 == s}", "expected a set"},
        {"goals: {g: 'm[1] == 1'}", "expected text"},
        {"goals: {g: r == record(t)}", "needs its name"},
        {"goals: {g: r == record(name=t)}", "expected a value of {record: {topic: string}}"},
        {"goals: {g: (t == t) & true}", "join conditions with 'and'"},
        {"goals: {g: len(sorted(C)) > 0}", "objects have no order"},
        {"goals: {g: 'all(len(closure(c, n)) > 0 for c in C)'}", "expected a link"},
        {"derived: {d: e + 1, e: d}", "is defined in terms of itself"},
        {"derived: {d: nonsense}\ngoals: {g: d, h: d}", "unknown name 'nonsense'"},
        {"derived: {d: 1}\nfunctions: {f: d}", "which a function cannot read"},
        {"operations: {f: {ensures: {'t[0]': t}}}", "no part of a variable that can be set"},
        {"operations: {f: {params: {p: ordered C}}}", "exactly one object"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const char *errors = played_errors(
            t,
            string_format(t->arena,
                          "%s\nclasses: {C: {attributes: {n: int}}}\n"
                          "variables: {t: {type: string, initial: ''}, s: {type: {set: int}},\n"
                          "  m: {type: {map: [string, int]}},\n"
                          "  r: {type: {record: {topic: string}}, initial: {topic: ''}}}\n",
                          slips[i][0]),
            NULL);
        assert_contains(errors, slips[i][1]);
        assert_string_equal(strchr(errors, '\n'), "\n");
        assert_contains(errors, ")\n"); /* the end of its hint */
    }
}

TEST(max_bounds_collections_too)
{
    const char *maxima[] = {"Bag=1", "m=0"}, *ranges[] = {"n=0..1"};
    const LoadOptions options = {.maxima = {maxima, 2}, .ranges = {ranges, 1}};
    const Model *model = played_model(
        t,
        "types: {Bag: {set: 0..2}}\n"
        "variables: {s: {type: Bag}, m: {type: {map: [bool, bool]}}, n: {type: int, initial: 0}}\n"
        "operations:\n"
        "  add: {params: {x: 0..2}, ensures: {s: s | set(x)}}\n"
        "  put: {ensures: {'m[true]': true}}\n"
        "  count: {ensures: {n: n + 1}}\n",
        &options);
    assert_int_equal(played_state_count(t, model), 4 * 2);
}

RUN_TESTS(CASE(several_parts_of_a_variable_change_at_once),
          CASE(equal_values_are_one_state_however_they_were_made),
          CASE(an_ordered_link_keeps_its_order),
          CASE(a_named_object_is_told_from_its_like_and_must_stay),
          CASE(what_is_taken_from_objects_does_not_depend_on_their_names),
          CASE(text_is_in_a_type_if_it_fits_and_matches),
          CASE(declared_names_hide_the_built_in_ones),
          CASE(expressions_are_printed_as_they_are_read), CASE(one_slip_gives_one_error),
          CASE(max_bounds_collections_too))
