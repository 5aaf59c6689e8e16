#include "base/junit.h"

#include "base/html.h"

/* Line ends and tabs survive in an attribute only as references. */
static void add_attribute(Text *out, const char *name, const char *value)
{
    text_format(out, " %s=\"", name);
    for (const char *c = html_escaped(out->arena, value ? value : ""); *c; c++)
        text_format(out, *c == '\n' || *c == '\t' ? "&#%d;" : "%c", *c);
    text_add_char(out, '"');
}

static void add_case(Text *out, const char *suite_name, const JunitCase *test)
{
    static const char *const elements[] = {
        [JUNIT_FAILED] = "failure", [JUNIT_ERROR] = "error", [JUNIT_SKIPPED] = "skipped"};
    text_add(out, "    <testcase");
    add_attribute(out, "name", test->name);
    add_attribute(out, "classname", test->class_name ? test->class_name : suite_name);
    text_format(out, " time=\"%.3f\"", test->seconds);
    if (test->status == JUNIT_PASSED) {
        text_add(out, "/>\n");
        return;
    }
    text_format(out, ">\n      <%s", elements[test->status]);
    add_attribute(out, "message", test->message);
    text_add_char(out, '>');
    html_add_text(out, test->details ? test->details : "");
    text_format(out, "</%s>\n    </testcase>\n", elements[test->status]);
}

void junit_write(Text *out, const char *suite_name, const JunitCases *cases)
{
    size_t counts[JUNIT_SKIPPED + 1] = {0};
    double seconds = 0;
    for (size_t i = 0; i < cases->count; i++) {
        counts[cases->items[i].status]++;
        seconds += cases->items[i].seconds;
    }
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
    add_attribute(out, "name", suite_name);
    text_format(
        out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
        cases->count, counts[JUNIT_FAILED], counts[JUNIT_ERROR], counts[JUNIT_SKIPPED], seconds);
    for (size_t i = 0; i < cases->count; i++)
        add_case(out, suite_name, &cases->items[i]);
    text_add(out, "  </testsuite>\n</testsuites>\n");
}
