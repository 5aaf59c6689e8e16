#include "base/files.h"
#include "base/journal.h"
#include "base/junit.h"
#include "tests/support/fixture.h"

#include <string.h>

static void add_up(void *sum, const Doc *entry)
{
    *(int64_t *)sum += doc_get(entry, "n")->integer;
}

/* The sum of the entries that were there before, or -1 if the journal cannot be opened. */
static int64_t open_and_append(Fixture *t, const char *path, int64_t number)
{
    int64_t sum = 0;
    Journal *journal =
        journal_open(t->arena, &(JournalOptions){path, "sums", 1, add_up, &sum}, &t->diag);
    if (!journal)
        return -1;
    Doc *entry = doc_map(t->arena);
    doc_put_integer(entry, "n", number);
    assert_true(journal_append(journal, t->arena, entry));
    assert_true(journal_close(journal, &t->diag));
    return sum;
}

TEST(a_journal_cut_anywhere_keeps_its_whole_lines)
{
    TempFolder *folder = temp_folder_new(t->arena, &t->diag);
    const char *path = path_join(t->arena, folder->path, "deep/journal");
    assert_int_equal(open_and_append(t, path, 1), 0);
    assert_int_equal(open_and_append(t, path, 1), 1);
    Text whole = text_new(t->arena);
    assert_int_equal(file_read(path, SIZE_MAX, &whole), 0);
    int64_t line_ends = 0;
    for (size_t size = 0; size < whole.length; line_ends += whole.bytes[size++] == '\n') {
        const int64_t kept = line_ends > 0 ? line_ends - 1 : 0;
        assert_int_equal(file_write(path, whole.bytes, size), 0);
        assert_int_equal(open_and_append(t, path, 10), kept);
        assert_int_equal(open_and_append(t, path, 0), kept + 10);
    }
    temp_folder_destroy(folder);
}

TEST(a_journal_of_another_format_is_refused)
{
    TempFolder *folder = temp_folder_new(t->arena, &t->diag);
    const char *path = path_join(t->arena, folder->path, "journal");
    const char *newer = "{\"journal\": \"sums\", \"format\": 2}\n";
    assert_int_equal(file_write(path, newer, strlen(newer)), 0);
    assert_int_equal(open_and_append(t, path, 1), -1);
    assert_contains(fixture_messages(t), "is not a sums journal of format 1");
    temp_folder_destroy(folder);
}

TEST(junit_keeps_text_as_text)
{
    JunitCases cases = {0};
    VEC_PUSH(t->arena, &cases, (JunitCase){"a\"<b>", NULL, JUNIT_FAILED, "x\ny", "]]>\x01\xff"});
    Text xml = text_new(t->arena);
    junit_write(&xml, "suite", &cases);
    assert_contains(text_string(&xml), "tests=\"1\" failures=\"1\" errors=\"0\"");
    assert_contains(text_string(&xml), "name=\"a&quot;&lt;b&gt;\" classname=\"suite\"");
    assert_contains(text_string(&xml), "message=\"x&#10;y\">]]&gt;\uFFFD\uFFFD</failure>");
}

RUN_TESTS(CASE(a_journal_cut_anywhere_keeps_its_whole_lines),
          CASE(a_journal_of_another_format_is_refused), CASE(junit_keeps_text_as_text))
