/* The suite as `generate --json` prints it, for a runner of one's own. */
#include "base/doc_json.h"
#include "testgen/emit/emitter.h"

void emit_json(const Emission *emission)
{
    const Suite *suite = emission->suite;
    Doc *doc = doc_map(emission->arena);
    doc_put_integer(doc, "format", 1);
    suites_to_doc(doc, &(Suites){&suite, 1, 1});
    Text text = text_new(emission->arena);
    doc_to_json(&text, doc, JSON_INDENTED);
    text_add_char(&text, '\n');
    emit_file(emission, string_format(emission->arena, "%s_tests.json", emission->stem), text);
}
