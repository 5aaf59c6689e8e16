/* Private to xml.c and xml_text.c: what is done on the text of an XML file, without a parser. */
#ifndef BASE_XML_TEXT_H
#define BASE_XML_TEXT_H

#include "base/diag.h"

#define XML_BLANKS " \t\r\n"

typedef struct {
    const char *at;
    Position position;
} XmlCursor;

/* Moves forward to `to`, and returns its place. */
Position xml_cursor_advance(XmlCursor *cursor, const char *to);

#endif
