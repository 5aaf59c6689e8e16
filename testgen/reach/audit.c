#include "testgen/reach/audit.h"

void audit_summarise(Text *out, const Audit *audit)
{
    text_format(out, "Optimality of the planner: %s (%s", audit->verdict,
                string_counted(out->arena, audit->problems, "problem"));
    if (audit->unanswered > 0)
        text_format(out, ", %zu of them unanswered", audit->unanswered);
    text_format(out, ", %s, %s)\n", string_counted(out->arena, audit->follow_ups, "follow-up"),
                string_counted(out->arena, audit->violations, "violation"));
    for (size_t i = 0; i < audit->examples.count; i++) {
        const AuditExample *example = &audit->examples.items[i];
        text_format(out, "  %s\n", example->message);
        if (example->folder)
            text_format(out, "    see %s\n", example->folder);
    }
}

void audit_to_doc(Doc *into, const Audit *audit)
{
    Doc *map = doc_put_map(into, "optimality");
    doc_put_string(map, "planner", audit->planner);
    doc_put_string(map, "verdict", audit->verdict);
    doc_put_count(map, "problems", audit->problems);
    doc_put_count(map, "unanswered", audit->unanswered);
    doc_put_count(map, "follow_ups", audit->follow_ups);
    doc_put_count(map, "violation_count", audit->violations);
    Doc *list = doc_put_list(map, "violations");
    for (size_t i = 0; i < audit->examples.count; i++) {
        Doc *example = doc_push(list, doc_map(into->arena));
        doc_put_string(example, "message", audit->examples.items[i].message);
        doc_put_string(example, "folder", audit->examples.items[i].folder);
    }
}
