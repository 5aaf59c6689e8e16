#include "base/regex.h"
#include "tests/support/fixture.h"

#include <string.h>

static RegexAnswer whole(Fixture *t, const char *pattern, const char *text)
{
    const Regex *regex = regex_compile(t->arena, pattern, &(RegexError){0});
    assert_non_null(regex);
    return regex_match(regex, text, strlen(text));
}

TEST(a_match_takes_the_whole_text)
{
    assert_int_equal(whole(t, "a|ab", "ab"), REGEX_MATCH);
    assert_int_equal(whole(t, "a*?", "aaa"), REGEX_MATCH);
    assert_int_equal(whole(t, "", ""), REGEX_MATCH);
    assert_int_equal(whole(t, "b", "ab"), REGEX_NO_MATCH);
    assert_int_equal(whole(t, "^a$", "a\n"), REGEX_NO_MATCH);
}

TEST(characters_are_unicode)
{
    assert_int_equal(whole(t, ".{2}", "é😀"), REGEX_MATCH);
    assert_int_equal(whole(t, "\\p{L}", "ж"), REGEX_MATCH);
    assert_int_equal(whole(t, "\\d", "٣"), REGEX_NO_MATCH);
    assert_int_equal(whole(t, ".*", "\xFF"), REGEX_NO_MATCH);
}

TEST(an_error_has_its_place)
{
    RegexError error;
    assert_null(regex_compile(t->arena, "ab)c", &error));
    assert_contains(error.message, "parenthesis");
    assert_in_range(error.offset, 2, 3);
}

TEST(a_search_finds_the_longest_match_and_its_groups)
{
    const Regex *regex = regex_compile(t->arena, "(x)?=(\\d|\\d\\.\\d)", &(RegexError){0});
    StringVec groups;
    assert_int_equal(regex_search(t->arena, regex, "t=1.5 u=2", 9, &groups), REGEX_MATCH);
    assert_int_equal(groups.count, 3);
    assert_string_equal(groups.items[0], "=1.5");
    assert_null(groups.items[1]);
    assert_string_equal(groups.items[2], "1.5");
    assert_int_equal(regex_search(t->arena, regex, "t=1", 2, &groups), REGEX_NO_MATCH);
}

TEST(backtracking_is_limited)
{
    assert_int_equal(whole(t, "(a+)+", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab"),
                     REGEX_GAVE_UP);
}

TEST(so_are_the_bytes_that_a_match_passes)
{
    const size_t few = 10;
    Text text = text_new(t->arena);
    text_repeat(&text, 'a', REGEX_MAX_STEPS - few);
    assert_int_equal(whole(t, "a*", text_string(&text)), REGEX_MATCH);
    text_repeat(&text, 'a', few);
    assert_int_equal(whole(t, "a*", text_string(&text)), REGEX_GAVE_UP);
}

RUN_TESTS(CASE(a_match_takes_the_whole_text), CASE(characters_are_unicode),
          CASE(an_error_has_its_place), CASE(a_search_finds_the_longest_match_and_its_groups),
          CASE(backtracking_is_limited), CASE(so_are_the_bytes_that_a_match_passes))
