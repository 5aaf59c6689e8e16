/* Private to doc_yaml.c: what we know about YAML as people write it, which needs no parser. */
#ifndef BASE_YAML_TEXT_H
#define BASE_YAML_TEXT_H

#include "base/doc.h"

/* The likely mend for a problem that libyaml has found on this line. */
const char *yaml_syntax_hint(const char *problem, const char *line);

/* Inside {} or [], the sign of a value that a comma has cut short: `f(a`. */
bool yaml_leaves_parenthesis_open(const char *text);

/* With spaces for the no-break spaces that indent or separate, as after pasting from a web page. */
const char *yaml_with_plain_blanks(Arena *arena, const char *yaml);

/* libyaml quotes what YAML demands. This adds what our reader would refuse or misread, and what
 * reads badly in single quotes. */
bool yaml_needs_quotes(const char *text);

/* Whether a list or a map reads well in brackets. */
bool yaml_fits_one_line(const Doc *doc);

#endif
