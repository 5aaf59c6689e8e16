#include "tools/report/sections.h"

#include "base/files.h"

void report_lines(Text *out, const StringVec *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        html_add_element(out, "div", lines->items[i]);
}

void report_link_to_test(Text *out, const Suite *suite, size_t test)
{
    text_format(out, "<a href=\"#test-%zu\">", test + 1);
    html_add_element(out, "code", suite->tests.items[test].name);
    text_add(out, "</a>");
}

void report_write(Text *out, const Report *report, Budget *budget, Diagnostics *diag)
{
    const Model *model = report->suite->model;
    html_begin_page(out, model->name,
                    string_format(out->arena, "The model %s and its tests",
                                  path_file_name(model->source->path)));
    text_add(out, "<nav><a href=\"#summary\">Summary</a><a href=\"#diagrams\">Diagrams</a>"
                  "<a href=\"#targets\">Targets</a><a href=\"#tests\">Tests</a>\n");
    html_add_filter_box(out, "Filter targets and tests");
    text_add(out, "</nav>\n<h2 id=\"summary\">Summary</h2>\n");
    report_summary(out, report);
    text_add(out, "<h2 id=\"diagrams\">Diagrams</h2>\n");
    report_diagrams(out, report, budget, diag);
    text_add(out, "<h2 id=\"targets\">Targets</h2>\n");
    report_targets(out, report);
    text_add(out, "<h2 id=\"tests\">Tests</h2>\n");
    report_tests(out, report);
    html_end_page(out);
}
