#include "base/command_line.h"
#include "base/files.h"
#include "base/process.h"
#include "tests/support/fixture.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static ProcessOptions script(Fixture *t, const char *text)
{
    signal(SIGPIPE, SIG_IGN);
    ProcessOptions options = {command_line_split(t->arena, "sh -c", NOWHERE, &t->diag)};
    VEC_PUSH(t->arena, &options.words, text);
    return options;
}

static bool is_running(Fixture *t, const char *id)
{
    Text status = text_new(t->arena);
    const char *path = string_format(t->arena, "/proc/%ld/stat", strtol(id, NULL, 10));
    return file_read(path, SIZE_MAX / 2, &status) == 0 && !strstr(text_string(&status), ") Z");
}

static const char *next_line(Process *process)
{
    const char *line = NULL;
    assert_int_equal(channel_read_line(process_channel(process), INFINITY, &line), CHANNEL_READY);
    return line;
}

TEST(a_run_has_input_output_errors_folder_and_exit_code)
{
    ProcessOptions options = script(t, "pwd; cat; echo oops >&2; exit 3");
    options.folder = "/";
    const ProcessResult result = process_run(t->arena, &options, "hello", INFINITY);
    assert_string_equal(process_describe_end(t->arena, &result), "exited with code 3");
    assert_string_equal(text_string(&result.output), "/\nhello");
    assert_string_equal(text_string(&result.errors), "oops\n");
}

TEST(large_input_and_output_do_not_block_each_other)
{
    Text input = text_new(t->arena);
    text_repeat(&input, 'x', 900000);
    const ProcessOptions options = script(t, "cat");
    const ProcessResult result = process_run(t->arena, &options, text_string(&input), INFINITY);
    assert_int_equal(result.output.length, input.length);
}

TEST(a_missing_program_and_a_crash_are_told_apart)
{
    ProcessOptions options = {command_line_split(t->arena, "./no-such-program", NOWHERE, &t->diag)};
    ProcessResult result = process_run(t->arena, &options, NULL, INFINITY);
    assert_int_equal(result.end, PROCESS_NOT_STARTED);
    assert_int_equal(result.code, ENOENT);
    options = script(t, "kill -PIPE $$");
    result = process_run(t->arena, &options, NULL, INFINITY);
    assert_int_equal(result.end, PROCESS_SIGNALLED);
    assert_int_equal(result.code, SIGPIPE);
}

TEST(a_flood_keeps_its_start_and_end)
{
    ProcessOptions options = script(t, "echo first; yes | head -c 3000000; echo last");
    options.output_limit = 1000;
    const ProcessResult result = process_run(t->arena, &options, NULL, INFINITY);
    assert_true(result.output_was_cut);
    assert_true(result.output.length < 2000);
    assert_true(string_starts_with(text_string(&result.output), "first\n"));
    assert_true(string_ends_with(text_string(&result.output), "last\n"));
}

TEST(the_deadline_ends_descendants_even_in_another_session)
{
    const ProcessOptions options = script(t, "setsid sh -c 'echo $$; exec sleep 100' & wait");
    Process *process = process_start(t->arena, &options);
    const char *id = string_copy(t->arena, next_line(process));
    assert_true(is_running(t, id));
    assert_int_equal(process_finish(process, 0).end, PROCESS_TIMED_OUT);
    assert_false(is_running(t, id));
}

TEST(an_interruption_ends_the_tree)
{
    const ProcessOptions options = script(t, "sleep 100 & echo $!; wait");
    Process *process = process_start(t->arena, &options);
    const char *id = next_line(process);
    runtime_abandon(&t->runtime);
    runtime_unlock(&t->runtime);
    assert_false(is_running(t, id));
    channel_close(process_channel(process));
}

TEST(the_memory_of_a_grandchild_counts)
{
    ProcessOptions options = script(t, "(head -c 60000000 /dev/zero; sleep 100) | tail; true");
    options.memory_limit = 30000000;
    const ProcessResult result = process_run(t->arena, &options, NULL, INFINITY);
    assert_int_equal(result.end, PROCESS_OUT_OF_MEMORY);
    assert_true(result.peak_memory > options.memory_limit);
}

TEST(a_dialogue_goes_line_by_line)
{
    const ProcessOptions options =
        script(t, "read a; printf '%s!\\r\\nmore\\n' $a; read b; printf end");
    Process *process = process_start(t->arena, &options);
    Channel *channel = process_channel(process);
    const char *line;
    assert_int_equal(channel_read_line(channel, 0, &line), CHANNEL_TIMED_OUT);
    assert_int_equal(channel_write(channel, "hi\n", 3, INFINITY), CHANNEL_READY);
    assert_string_equal(next_line(process), "hi!");
    assert_string_equal(next_line(process), "more");
    channel_close_writing(channel);
    assert_string_equal(next_line(process), "end");
    assert_int_equal(channel_read_line(channel, INFINITY, &line), CHANNEL_CLOSED);
    assert_int_equal(channel_write(channel, "x", 1, INFINITY), CHANNEL_CLOSED);
    assert_int_equal(process_finish(process, INFINITY).output.length, 0);
}

TEST(an_endless_line_is_a_flood)
{
    const ProcessOptions options = script(t, "yes | tr -d '\\n'");
    Process *process = process_start(t->arena, &options);
    const char *line;
    assert_int_equal(channel_read_line(process_channel(process), INFINITY, &line), CHANNEL_FLOODED);
    process_finish(process, 0);
}

TEST(a_command_line_splits_fills_and_joins)
{
    const StringVec words = command_line_split(
        t->arena, " run a\\ b \"it's\" '' f(x) --out={plan}.{n} '|'", NOWHERE, &t->diag);
    const StringVec filled = command_line_fill(t->arena, &words, &(Placeholder){"plan", "p q"}, 1);
    assert_string_equal(command_line_join(t->arena, &filled),
                        "run 'a b' 'it'\\''s' '' 'f(x)' '--out=p q.{n}' '|'");
}

TEST(what_needs_a_shell_is_refused)
{
    assert_int_equal(command_line_split(t->arena, "run >log", NOWHERE, &t->diag).count, 0);
    assert_int_equal(command_line_split(t->arena, "run 'open", NOWHERE, &t->diag).count, 0);
    assert_int_equal(command_line_split(t->arena, " ", NOWHERE, &t->diag).count, 0);
    assert_contains(fixture_messages(t), "without a shell, so '>log'");
    assert_contains(fixture_messages(t), "a quote is not closed");
    assert_contains(fixture_messages(t), "the command is empty");
}

RUN_TESTS(CASE(a_run_has_input_output_errors_folder_and_exit_code),
          CASE(large_input_and_output_do_not_block_each_other),
          CASE(a_missing_program_and_a_crash_are_told_apart), CASE(a_flood_keeps_its_start_and_end),
          CASE(the_deadline_ends_descendants_even_in_another_session),
          CASE(an_interruption_ends_the_tree), CASE(the_memory_of_a_grandchild_counts),
          CASE(a_dialogue_goes_line_by_line), CASE(an_endless_line_is_a_flood),
          CASE(a_command_line_splits_fills_and_joins), CASE(what_needs_a_shell_is_refused))
