/* Writes the description of a graph rewriting rule over a Schema. Linking and unlinking also change
 * the opposite link, and take an object from wherever it can no longer be: its old container, or
 * the old end of a link whose opposite is single. */
#ifndef FRONTEND_IMPORT_REWRITE_H
#define FRONTEND_IMPORT_REWRITE_H

#include "frontend/import/schema.h"

typedef struct Rewrite Rewrite;

typedef struct {
    const char *name;
    Index class;
    bool is_created;
    const Rewrite *rule; /* that introduces it */
    Doc *fields;         /* in that rule's `pre`, or its `post` if it is created */
    bool is_shared;      /* later objects may be this one, even in an injective pattern */
} RewriteObject;

/* In the order in which they are written. */
typedef enum {
    PART_PARAMS,
    PART_SAME,
    PART_PRE,
    PART_REQUIRES,
    PART_EXISTS,
    PART_FORBID,
    PART_UNLINK,
    PART_POST,
    PART_DELETE,
    PART_EACH,
    PART_COUNT
} RewritePart;

struct Rewrite {
    Schema *schema;
    Rewrite *outer, *top;
    Position position; /* of what is written next */
    bool is_injective;
    VEC(RewriteObject *) objects;
    Doc *parts[PART_COUNT];
    Doc *body;
    VEC(Rewrite *) nested;
    Interner said;  /* what it says already */
    Interner names; /* of the top rule: those bound anywhere in the operation */
};

Rewrite *rewrite_new(Schema *schema, Position position);

/* A sub-rule (PART_EACH) or a further pattern (PART_EXISTS, PART_FORBID), injective
 * if `outer` is. */
Rewrite *rewrite_nested(Rewrite *outer, RewritePart part, const char *name);

/* The rule with all that is nested in it. More keys may be added to it. */
Doc *rewrite_finish(Rewrite *rule);

/* A name that nothing in the model or the operation has yet. */
const char *rewrite_fresh_name(Rewrite *rule, const char *wanted);

/* Introduces an object in PART_PARAMS, PART_PRE or PART_POST. Without a name it is called after its
 * class. A created object has to be given every attribute. */
RewriteObject *rewrite_object(Rewrite *rule, RewritePart part, const char *name, Index class);
Term rewrite_term(const RewriteObject *object);

/* Says in PART_PRE or PART_POST that the field has the value, or for a `many` link contains it. */
void rewrite_field(Rewrite *rule, RewritePart part, const RewriteObject *object,
                   const SchemaField *field, Term value);
bool rewrite_sets(const Rewrite *rule, const RewriteObject *object, const SchemaField *field);

/* Gives a created object the attributes that it has not been given yet. */
void rewrite_give_defaults(Rewrite *rule, Translator *translator, const RewriteObject *object);

void rewrite_require(Rewrite *rule, Term condition);
void rewrite_delete(Rewrite *rule, const RewriteObject *object);

/* Unlink first: a rule that is known to take the old link away needs no search for it. */
void rewrite_unlink(Rewrite *rule, const RewriteObject *from, const SchemaField *link,
                    const RewriteObject *to);
void rewrite_link(Rewrite *rule, const RewriteObject *from, const SchemaField *link,
                  const RewriteObject *to);

/* Unlinks whatever the link leads to. */
void rewrite_clear(Rewrite *rule, const RewriteObject *from, const SchemaField *link);

#endif
