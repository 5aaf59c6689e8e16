/* Graph rewriting rules: a pattern, and what `post`, `unlink`, `delete` and `each` do to it. */
#ifndef FRONTEND_LANGUAGE_RULE_H
#define FRONTEND_LANGUAGE_RULE_H

#include "frontend/language/pattern.h"

/* Leaves the rule's names bound in `scope`, those of created objects too. */
void rule_read(Scope *scope, Body body, Aliasing *aliasing, Rule *rule);

/* The initial object graph. */
void objects_read(Builder *builder, const Doc *section);

#endif
