#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/doc_yaml.h"
#include "tests/support/fixture.h"

static Doc *parse(Fixture *t, const char *text)
{
    t->diag = diag_new(t->arena);
    return doc_from_yaml(t->arena, source_from_string(t->arena, "y", text), &t->diag);
}

static const char *as_json(Fixture *t, const Doc *doc)
{
    assert_non_null(doc);
    Text json = text_new(t->arena);
    doc_to_json(&json, doc, JSON_ONE_LINE);
    return text_string(&json);
}

static void assert_refused(Fixture *t, const char *text, const char *message)
{
    assert_null(parse(t, text));
    assert_contains(fixture_messages(t), message);
}

TEST(scalars_stay_text_and_know_their_place)
{
    const Doc *doc = parse(t, "---\né: [no, 010, 'x y', \"a\\tb\"]\nb:\n...\n");
    assert_string_equal(as_json(t, doc),
                        "{\"é\": [\"no\", \"010\", \"x y\", \"a\\tb\"], \"b\": null}");
    const Doc *quoted = doc_item(doc_item(doc, 0), 2);
    assert_true(quoted->verbatim);
    assert_int_equal(quoted->position.line, 2);
    assert_int_equal(quoted->position.column, 15);
    assert_false(doc_item(doc_item(doc, 0), 3)->verbatim);
}

TEST(own_keys_win_over_merged_ones)
{
    const Doc *doc = parse(t, "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}");
    assert_string_equal(as_json(t, doc_get(doc, "c")),
                        "{\"x\": \"3\", \"y\": \"1\", \"z\": \"2\"}");
}

TEST(no_break_spaces_are_blanks_but_stay_inside_values)
{
    const Doc *doc =
        parse(t, "a:\u00A0\n\u00A0b:\u00A0[1\u00A0km,\u00A0'x y\u00A0']\u00A0# c\n c:\n -\u00A0d");
    assert_string_equal(as_json(t, doc),
                        "{\"a\": {\"b\": [\"1\u00A0km\", \"x y\u00A0\"], \"c\": [\"d\"]}}");
    assert_refused(t, "a:\u00A0b\x01", "y:1:5");
}

TEST(traps_are_named)
{
    assert_refused(t, "# nothing\n", "y:1:1: error: the file is empty");
    assert_refused(t, "a: 1\na: 2", "y:2:1: error: duplicate key 'a'");
    assert_refused(t, "when: !locked", "not locked");
    assert_refused(t, "when: ! locked", "not x");
    assert_refused(t, "r: [at(a, b)]", "y:1:5: error: unbalanced parentheses");
    assert_refused(t, "a: &a [*a]", "no anchor '&a'");
    assert_refused(t, "a:\n\tb: 1", "not tabs");
    assert_refused(t, "a: 1\n---\nb: 2", "y:3:1: error: a second YAML document");
    assert_refused(t, "a: {x: 1\nb: 2", "y:1:4");
    assert_refused(t, "a: b\x01", "y:1:5");
}

static const char *nested(Fixture *t, size_t depth)
{
    Text text = text_new(t->arena);
    text_repeat(&text, '[', depth);
    text_repeat(&text, ']', depth);
    return text_string(&text);
}

static const char *tenfold_aliases(Fixture *t, int rounds)
{
    Text text = text_new(t->arena);
    text_add(&text, "- &a0 x\n");
    for (int round = 1; round <= rounds; round++) {
        text_format(&text, "- &a%d [", round);
        for (int i = 0; i < 10; i++)
            text_format(&text, "*a%d, ", round - 1);
        text_add(&text, "]\n");
    }
    return text_string(&text);
}

TEST(depth_and_expansion_are_limited)
{
    assert_non_null(parse(t, nested(t, YAML_MAX_DEPTH)));
    assert_refused(t, nested(t, YAML_MAX_DEPTH + 1), "nested more than 200");
    assert_refused(t, string_format(t->arena, "- &a %s\n- [*a]", nested(t, YAML_MAX_DEPTH - 1)),
                   "nested more than 200");
    assert_non_null(parse(t, tenfold_aliases(t, 5)));
    assert_refused(t, tenfold_aliases(t, 6), "aliases expand to more than 1000000");
}

TEST(what_is_written_reads_back)
{
    static const char *const texts[] = {"",     "<<",      "a: b", "!x",  "'q' == x", "f(a, b)",
                                        "a\nb", " lead",   "# c",  "*a",  "sad :(",   "`n`",
                                        "- x",  "é\u00A0", "{",    "---", "a:"};
    Doc *doc = doc_map(t->arena);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Doc *inner = doc_put_map(doc_put_map(doc, texts[i]), "in");
        doc_push(doc_put_list(inner, texts[i]), doc_string(t->arena, texts[i]));
    }
    doc_push(doc_put_list(doc, "none"), doc_null(t->arena));
    Text yaml = text_new(t->arena);
    doc_to_yaml(&yaml, doc);
    assert_string_equal(as_json(t, parse(t, text_string(&yaml))), as_json(t, doc));
}

TEST(a_schema_explains_its_keys_and_scalars)
{
    const Doc *doc = parse(t, "{colur: red, size:1, n: 12, on: yes}");
    assert_false(doc_check_keys(&t->diag, doc, "a box", WORDS("colour", "size", "n", "on")));
    assert_int_equal(doc_read_integer(&t->diag, doc_get(doc, "n"), 0, 20, -1), 12);
    assert_int_equal(doc_read_integer(&t->diag, doc_get(doc, "n"), 0, 9, -1), -1);
    assert_false(doc_read_bool(&t->diag, doc_get(doc, "on"), false));
    assert_contains(fixture_messages(t), "did you mean 'colour'?");
    assert_contains(fixture_messages(t), "put a space after the colon: 'size: 1'");
    assert_contains(fixture_messages(t), "y:1:25: error: expected an integer from 0 to 9");
    assert_contains(fixture_messages(t), "expected true or false");
}

RUN_TESTS(CASE(scalars_stay_text_and_know_their_place), CASE(own_keys_win_over_merged_ones),
          CASE(no_break_spaces_are_blanks_but_stay_inside_values), CASE(traps_are_named),
          CASE(depth_and_expansion_are_limited), CASE(what_is_written_reads_back),
          CASE(a_schema_explains_its_keys_and_scalars))
