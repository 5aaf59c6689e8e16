/* Classes and their fields. */
#ifndef FRONTEND_LANGUAGE_CLASSES_H
#define FRONTEND_LANGUAGE_CLASSES_H

#include "frontend/language/builder.h"

enum { CLASS_DEFAULT_MAX = 3, CLASS_LARGEST_MAX = 100000 };

/* Names come first, since types and classes refer to each other; `max` last, once the initial
 * objects are known. */
void classes_name(Builder *builder, const Doc *section);
void classes_declare(Builder *builder);
void classes_bound(Builder *builder);

/* NO_INDEX after reporting that the class has no such field. */
Index field_resolve(Builder *builder, Index class, const char *name, Position at);

/* The same without a message. */
Index field_find(const Model *model, Index owner, const char *name);

#endif
