/* A class diagram with OCL on its way to a description: its classes (classes.c), the constraints
 * that are stated in the file or beside it (constraints.c), OCL's expressions (ocl.c), the changes
 * that postconditions ask for (postcondition.c), and the operations made of
 * all that (contracts.c). */
#ifndef FRONTEND_IMPORT_UML_CLASS_MODEL_H
#define FRONTEND_IMPORT_UML_CLASS_MODEL_H

#include "frontend/import/schema.h"
#include "frontend/import/uml/elements.h"

typedef VEC(Snippet) Snippets;

typedef struct {
    const char *label;
    Position position;
    SnippetSort sort; /* SORT_OTHER if it cannot be passed */
    Index domain;     /* of an object, its class */
} ContractParameter;

typedef struct {
    const char *label;
    Position position;
    Index class;
    bool is_static;
    bool is_readable; /* found out when it is first translated */
    VEC(ContractParameter) params;
    Index result_class; /* NO_INDEX unless it returns an object */
    Snippets pre, post;
    Snippet body;
} Contract;

typedef struct {
    const char *label;
    Index class;
    Snippet condition;
} ClassInvariant;

typedef struct {
    Xmi *xmi;
    Arena *arena;
    Diagnostics *diag;
    Schema schema;
    Interner class_elements; /* numbered as the schema's classes */
    XmiObjects classes;
    Interner class_labels;
    IndexVec labelled_classes;
    Interner operation_elements; /* numbered as the contracts */
    VEC(Contract) contracts;     /* one for each operation, even if nothing is said of it */
    VEC(ClassInvariant) invariants;
} ClassModel;

/* classes.c. False after errors. */
bool class_model_read(ClassModel *model, const XmlElement *root);

/* NO_INDEX if there is none. */
Index class_model_find(const ClassModel *model, const char *label);

/* constraints.c. False after errors. */
bool class_model_read_constraints(ClassModel *model, const XmlElement *root);

static inline bool contract_is_stated(const Contract *contract)
{
    return contract->pre.count + contract->post.count > 0 || contract->body.text;
}

/* contracts.c */
Doc *class_model_describe(ClassModel *model, const char *name, Position position);

#endif
