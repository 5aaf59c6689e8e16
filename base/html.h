/* Self-contained HTML pages, all in one style. It knows, besides the plain elements:
 *
 *   <div class="tiles">        holds the figures of html_add_tile()
 *   class="good|bad|open"      on a <span class="badge">, a tile or a cell: with colour and a sign
 *   class="number"             on a cell: set to the right
 *   class="quiet"              less important text
 *   <figure>                   a picture on white, which scrolls if it is too wide
 *   <figure class="fit">       one that shrinks instead
 *   class="item"               a row or a block that the filter box may hide */
#ifndef BASE_HTML_H
#define BASE_HTML_H

#include "base/text.h"

/* For text and quoted attributes, in XML too. Control characters and stray bytes are replaced. */
void html_add_text(Text *out, const char *text);
const char *html_escaped(Arena *arena, const char *text);

/* <tag attributes>text</tag>; `start` is the tag with its attributes, and is not escaped. */
void html_add_element(Text *out, const char *start, const char *text);

/* From the doctype to the heading; `subtitle` may be NULL. */
void html_begin_page(Text *out, const char *title, const char *subtitle);
void html_end_page(Text *out);

/* Opens a table with these headings, which end with NULL. */
void html_begin_table(Text *out, const char *const *headings);
void html_end_table(Text *out);

/* `tone` is "good", "bad", "open" or "". */
void html_add_tile(Text *out, const char *figure, const char *caption, const char *tone);
void html_add_badge(Text *out, const char *text, const char *tone);

/* At most one a page. */
void html_add_filter_box(Text *out, const char *placeholder);

#endif
