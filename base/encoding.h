/* Bytes to text: uchardet names an encoding, and iconv converts from it. */
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/text.h"

bool encoding_is_known(const char *name);

/* The bytes, which end in a NUL, as UTF-8. Unicode is taken as it is. Anything else is read as
 * `chosen`, or if that is NULL as it declares or as it seems, and `taken` gets that name. */
Text encoding_decode(Arena *arena, Text bytes, const char *chosen, const char **taken);

#endif
