#include "base/doc_json.h"
#include "base/files.h"
#include "base/output.h"
#include "tests/support/fixture.h"

static const char *decoded(Fixture *t, const char *bytes, size_t size)
{
    TempFolder *folder = temp_folder_new(t->arena, &t->diag);
    const char *path = path_join(t->arena, folder->path, "input");
    assert_int_equal(file_write(path, bytes, size), 0);
    const Source *source = source_read(t->arena, path, NOWHERE, &t->diag);
    temp_folder_destroy(folder);
    return source ? source->text : NULL;
}

#define DECODED(bytes) decoded(t, bytes, sizeof(bytes) - 1)

TEST(every_way_of_saving_gives_the_same_text)
{
    assert_string_equal(DECODED("\xEF\xBB\xBFx\xC3\xA9\r\ny"), "xé\ny");
    assert_string_equal(DECODED("x\xE9\ry"), "xé\ny");
    assert_string_equal(DECODED("\xFF\xFEx\0\xE9\0\r\0\n\0y\0"), "xé\ny");
    assert_string_equal(DECODED("\0x\0\xE9\0\n\0y"), "xé\ny");
    assert_null(DECODED("text\0more"));
    assert_contains(fixture_messages(t), ":1:5: error: this is not a text file");
}

TEST(an_error_shows_its_line_and_a_suggestion)
{
    const char *const keys[] = {"classes", "types"};
    const Source *source = source_from_string(t->arena, "m.yaml", "a\né: clases\n");
    diag_error(&t->diag, source_position(source, 6), "unknown key");
    diag_suggest(&t->diag, "clases", keys, COUNT_OF(keys));
    assert_string_equal(fixture_messages(t), "m.yaml:2:4: error: unknown key\n"
                                             "    2 | é: clases\n"
                                             "      |    ^\n"
                                             "  hint: did you mean 'classes'?\n");
}

TEST(a_failed_write_changes_no_file)
{
    TempFolder *folder = temp_folder_new(t->arena, &t->diag);
    const char *old = path_join(t->arena, folder->path, "old");
    assert_int_equal(file_write(old, "kept", 4), 0);
    const OutputFile files[] = {{old, text_new(t->arena)},
                                {path_join(t->arena, old, "below-a-file"), text_new(t->arena)}};
    assert_false(output_write(t->arena, files, COUNT_OF(files), &t->diag));
    assert_string_equal(source_read(t->arena, old, NOWHERE, &t->diag)->text, "kept");
    StringVec names = {0};
    assert_int_equal(folder_list(t->arena, folder->path, &names), 0);
    assert_int_equal(names.count, 1);
    temp_folder_destroy(folder);
}

TEST(json_keeps_order_and_positions)
{
    const char *json = "{\"b\": [1, \"x\\\"]\", {}], \"a\": {\"é\": null, \"z\": true}}";
    const Doc *doc = doc_from_json(t->arena, source_from_string(t->arena, "j", json), &t->diag);
    assert_int_equal(doc_get(doc_get(doc, "a"), "z")->position.column, 46);
    Text text = text_new(t->arena);
    doc_to_json(&text, doc, JSON_ONE_LINE);
    assert_string_equal(text_string(&text), json);
}

TEST(slugs_are_lower_case_words)
{
    assert_string_equal(string_slug(t->arena, "addHotel", '_'), "add_hotel");
    assert_string_equal(string_slug(t->arena, " Côte d'Or", '-'), "cote-d-or");
}

RUN_TESTS(CASE(every_way_of_saving_gives_the_same_text),
          CASE(an_error_shows_its_line_and_a_suggestion), CASE(a_failed_write_changes_no_file),
          CASE(json_keeps_order_and_positions), CASE(slugs_are_lower_case_words))
