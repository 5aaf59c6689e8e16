/* A Henshin module on its way to a description: its metamodel (ecore.c), its start instance
 * (instance.c), and for each rule what a call passes (signature.c), what it needs (match.c,
 * dangling.c) and what it changes (rule.c). */
#ifndef FRONTEND_IMPORT_HENSHIN_GRAMMAR_H
#define FRONTEND_IMPORT_HENSHIN_GRAMMAR_H

#include "frontend/import/rewrite.h"
#include "frontend/import/xmi.h"

enum { HENSHIN_MAX_FORMULA_DEPTH = 16, HENSHIN_MAX_DANGLING_DEPTH = 4 };

/* What the start instance and the rules say about a class, subclasses included. */
typedef struct {
    size_t start_count;
    size_t created_count; /* the most that one rule creates */
    size_t matched_count; /* the most that one rule needs */
} Population;

typedef struct {
    Xmi *xmi;
    Arena *arena;
    Schema schema;
    ImportDomains *domains; /* the schema's, until they are closed */

    Interner class_elements; /* numbered as the schema's classes */
    XmiObjects classes;
    Population *populations;
    int64_t largest_population;
    Interner field_elements;
    SchemaFields fields;
    Interner id_fields;
    Interner parameter_elements;
    IndexVec parameter_domains;
} Grammar;

/* ecore.c. Reads the packages, and those that they refer to. False after errors. */
bool grammar_read_metamodel(Grammar *grammar, const XmiObjects *packages);
SnippetSort ecore_sort(Grammar *grammar, const XmlElement *type, StringVec *literals);

/* The class of a node, and the field of an edge or an attribute: NO_INDEX or NULL
 * after an error. */
Index grammar_class_of(Grammar *grammar, const XmlElement *typed);
SchemaField *grammar_field_of(Grammar *grammar, const XmlElement *typed);

/* instance.c. The description's `objects`. It also counts the populations and finds the keys. */
Doc *grammar_describe_instance(Grammar *grammar, const XmlElement *root);

/* The translation of one rule with its multi-rules. */

typedef struct {
    Term term;
    const RewriteObject *object; /* NULL for the iterator of an aggregation */
} RuleNode;

typedef struct {
    const SchemaField *link;
    RuleNode source, target;
} Edge;

typedef VEC(Edge) Edges;

typedef struct RuleBinding {
    const char *label;
    Term term;
    const struct RuleBinding *outer;
} RuleBinding;

/* The matches of a multi-rule as the inside of a comprehension. */
typedef struct {
    TermLoop *loop; /* the innermost */
    Term filter;
} MultiMatches;

typedef struct {
    Translator translator;
    Grammar *grammar;
    const XmlElement *element; /* the rule or multi-rule at hand */
    Rewrite *rule;
    MultiMatches *matches; /* where patterns go instead of `rule`, if not NULL */
    Interner node_elements;
    VEC(RuleNode) nodes;
    VEC(const RewriteObject *) deleted;
    StringVec labels; /* of the parameters */
    const RuleBinding *bindings;
    unsigned dangling_depth; /* of the multi-rule that is being matched for its kernel */
} RuleReading;

/* match.c */
RuleReading rule_reading_new(Grammar *grammar, const XmlElement *element);
void rule_bind(RuleReading *reading, const char *label, Term term);
Term rule_bound(const RuleReading *reading, const char *label);
void rule_set_node(RuleReading *reading, const XmlElement *element, RuleNode node);
RuleNode rule_node(const RuleReading *reading,
                   const XmlElement *element); /* without a term if none */

/* Without a link after an error. */
Edge rule_edge(RuleReading *reading, const XmlElement *element);

/* Gives each image of the owner's mappings the node of its origin. */
void rule_map_nodes(RuleReading *reading, const XmlElement *owner, const char *property);

/* Writes the left-hand side of the rule at hand, with its conditions. */
void rule_match(RuleReading *reading);

/* The value of a node's attribute; NO_TERM after an error. */
Term rule_value(RuleReading *reading, const XmlElement *attribute, const SchemaField *field);

/* An attribute's value as it is written. */
const char *attribute_text(const Grammar *grammar, const XmlElement *attribute);

/* dangling.c. For the nodes that the rule at hand deletes; `edges` are its left-hand side's. */
void rule_forbid_dangling(RuleReading *reading, const Edges *edges);

/* signature.c */
void rule_add_parameters(RuleReading *reading);
Doc *rule_results(const RuleReading *reading);

/* rule.c. Before any rule is described, each is surveyed for what it creates and overwrites. */
void grammar_survey_rule(Grammar *grammar, const XmlElement *element);
Doc *grammar_describe_rule(Grammar *grammar, const XmlElement *element);
bool rule_is_switched_off(const XmlElement *rule, const char *setting);

/* With the opposite of each that has one. */
Edges rule_edges(RuleReading *reading, const XmlElement *graph);

#endif
