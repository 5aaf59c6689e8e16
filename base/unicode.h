/* What Unicode says about characters, through ICU. The answers do not depend on the locale. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include "base/text.h"

/* Full case mapping, which may change the length: "ß" becomes "SS". */
void unicode_add_lower(Text *out, const char *string);
void unicode_add_upper(Text *out, const char *string);

/* Simple case mapping, one character for one. */
uint32_t unicode_upper(uint32_t code);

bool unicode_is_space(uint32_t code);

/* What a decimal digit of any script stands for; -1 for any other character. */
int unicode_digit_value(uint32_t code);

#endif
