/* The sections of a domain and a problem. The requirements are those that laying out the rest of
 * the task, goal included, turned out to need. */
#include "pddl/print.h"

#include "base/sort.h"
#include "pddl/printer.h"

#include <inttypes.h>
#include <string.h>

bool pddl_is_keyword(const char *name)
{
    static const char *const keywords[] = {
        "all",          "always",         "always-within",
        "and",          "assign",         "at",
        "at-most-once", "decrease",       "define",
        "domain",       "either",         "end",
        "exists",       "forall",         "hold-after",
        "hold-during",  "imply",          "increase",
        "is-violated",  "maximize",       "minimize",
        "not",          "number",         "object",
        "or",           "over",           "preference",
        "problem",      "scale-down",     "scale-up",
        "sometime",     "sometime-after", "sometime-before",
        "start",        "supply-demand",  "total-cost",
        "total-time",   "undefined",      "when",
        "within",
    };
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (string_equal(keywords[i], name))
            return true;
    return false;
}

static void add_word(Printer *printer, Layout *list, const char *word)
{
    layout_add(printer->arena, list, layout_word(printer->arena, word));
}

static void add_section(Printer *printer, Layout *file, Layout *section)
{
    if (section->parts.count == 0)
        return;
    if (section->style == LAYOUT_BLOCK && section->parts.count == 1 &&
        !section->parts.items[0]->comment)
        section->style = LAYOUT_ALIGNED;
    layout_add(printer->arena, file, section);
}

/* A type with its parents, or an object with its types. */
typedef struct {
    const char *name, *type_suffix, *comment;
} TypedName;

typedef VEC(TypedName) TypedNames;

/* Neighbours of one type share a line, unless a comment belongs to the second. */
static Layout *lay_out_typed_names(Printer *printer, const char *head, const TypedNames *names)
{
    Layout *section = layout_list(printer->arena, head, LAYOUT_BLOCK);
    for (size_t i = 0; i < names->count;) {
        const TypedName *first = &names->items[i];
        Layout *group = layout_phrase(printer->arena, "", LAYOUT_FILLED);
        group->comment = first->comment;
        do
            add_word(printer, group, names->items[i++].name);
        while (
            i < names->count && !names->items[i].comment &&
            (!first->type_suffix || string_equal(first->type_suffix, names->items[i].type_suffix)));
        if (first->type_suffix)
            add_word(printer, group, first->type_suffix);
        layout_add(printer->arena, section, group);
    }
    return section;
}

static int compare_names(const void *a, const void *b, const void *context)
{
    (void)context;
    const TypedName *left = a;
    const TypedName *right = b;
    const int by_parent = strcmp(left->type_suffix, right->type_suffix);
    return by_parent != 0 ? by_parent : strcmp(left->name, right->name);
}

/* A type with several parents is listed once for each, as planners read no `either` here. */
static Layout *lay_out_types(Printer *printer)
{
    const PddlTask *task = printer->task;
    TypedNames names = {0};
    for (size_t i = PDDL_TYPE_OBJECT + 1; i < task->types.count; i++) {
        const PddlType *type = &task->types.items[i];
        if (type->name && type->parents.count == 0)
            VEC_PUSH(printer->arena, &names,
                     (TypedName){type->name, printer_type_suffix(printer, NULL, 0)});
        for (size_t p = 0; type->name && p < type->parents.count; p++)
            VEC_PUSH(
                printer->arena, &names,
                (TypedName){type->name, printer_type_suffix(printer, &type->parents.items[p], 1)});
    }
    VEC_SORT(printer->arena, &names, compare_names, NULL);
    return lay_out_typed_names(printer, ":types", &names);
}

/* Objects keep their order, which decides how planners break ties. */
static Layout *lay_out_objects(Printer *printer, const char *head, bool constants)
{
    TypedNames names = {0};
    for (size_t i = 0; i < printer->task->objects.count; i++) {
        const PddlObject *object = &printer->task->objects.items[i];
        if (object->is_constant == constants)
            VEC_PUSH(
                printer->arena, &names,
                (TypedName){object->name,
                            printer_type_suffix(printer, object->types.items, object->types.count),
                            object->comment});
    }
    return lay_out_typed_names(printer, head, &names);
}

static Layout *lay_out_signature(Printer *printer, const char *name, const PddlVariables *variables)
{
    printer_begin_scope(printer, variables);
    return printer_parameters(printer, name, variables->count);
}

static Layout *lay_out_predicates(Printer *printer)
{
    Layout *section = layout_list(printer->arena, ":predicates", LAYOUT_BLOCK);
    for (size_t i = 0; i < printer->task->predicates.count; i++) {
        const PddlPredicate *predicate = &printer->task->predicates.items[i];
        Layout *signature = lay_out_signature(printer, predicate->name, &predicate->parameters);
        signature->comment = predicate->comment;
        layout_add(printer->arena, section, signature);
    }
    return section;
}

static Layout *lay_out_functions(Printer *printer)
{
    Arena *arena = printer->arena;
    Layout *section = layout_list(arena, ":functions", LAYOUT_BLOCK);
    add_word(printer, section, "(total-cost) - number");
    for (size_t i = 0; i < printer->task->functions.count; i++) {
        const PddlFunction *function = &printer->task->functions.items[i];
        Layout *line = layout_phrase(arena, "", LAYOUT_FILLED);
        layout_add(arena, line, lay_out_signature(printer, function->name, &function->parameters));
        add_word(printer, line, "- number");
        layout_add(arena, section, line);
    }
    return section;
}

static Layout *lay_out_axiom(Printer *printer, const PddlAxiom *axiom)
{
    const PddlPredicate *predicate = &printer->task->predicates.items[axiom->predicate];
    Layout *rule = layout_list(printer->arena, ":derived", LAYOUT_INDENTED);
    rule->after_blank_line = true;
    printer_begin_scope(printer, &axiom->variables);
    layout_add(printer->arena, rule,
               printer_parameters(printer, predicate->name, predicate->parameters.count));
    return layout_add(printer->arena, rule, printer_formula(printer, axiom->body));
}

static void add_field(Printer *printer, Layout *action, const char *keyword, const Layout *value)
{
    enum { WIDEST_BESIDE_KEYWORD = 78 };
    const bool is_long = value->style != LAYOUT_FILLED && value->width > WIDEST_BESIDE_KEYWORD;
    Layout *field = layout_phrase(printer->arena, keyword, is_long ? LAYOUT_BLOCK : LAYOUT_ALIGNED);
    layout_add(printer->arena, action, layout_add(printer->arena, field, value));
}

static Layout *lay_out_action(Printer *printer, const PddlAction *action)
{
    Arena *arena = printer->arena;
    Layout *list =
        layout_list(arena, string_format(arena, ":action %s", action->name), LAYOUT_BLOCK);
    list->comment = action->comment;
    list->after_blank_line = true;
    printer_begin_scope(printer, &action->variables);
    add_field(printer, list, ":parameters",
              printer_parameters(printer, "", action->parameter_count));
    add_field(printer, list, ":precondition", printer_formula(printer, action->precondition));
    add_field(printer, list, ":effect", printer_effects(printer, action));
    return list;
}

static Layout *lay_out_goal(Printer *printer)
{
    printer_begin_scope(printer, &printer->task->goal.variables);
    return layout_add(printer->arena, layout_list(printer->arena, ":goal", LAYOUT_ALIGNED),
                      printer_formula(printer, printer->task->goal.formula));
}

static Layout *lay_out_requirements(Printer *printer)
{
    static const char *const names[USE_COUNT] = {
        [USES_NEGATION] = ":negative-preconditions",
        [USES_DISJUNCTION] = ":disjunctive-preconditions",
        [USES_EQUALITY] = ":equality",
        [USES_EXISTS] = ":existential-preconditions",
        [USES_FORALL] = ":universal-preconditions",
        [USES_CONDITIONAL_EFFECTS] = ":conditional-effects",
    };
    Layout *section = layout_list(printer->arena, ":requirements", LAYOUT_FILLED);
    add_word(printer, section, ":strips");
    if (printer->task->types.count > 1)
        add_word(printer, section, ":typing");
    for (PrinterUse use = 0; use < USE_COUNT; use++)
        if (printer->uses[use])
            add_word(printer, section, names[use]);
    if (printer->task->axioms.count > 0)
        add_word(printer, section, ":derived-predicates");
    if (printer->task->minimizes_cost)
        add_word(printer, section, ":action-costs");
    return section;
}

static Layout *new_file(Printer *printer, const char *kind, const char *name, const char *comment)
{
    const char *head =
        string_format(printer->arena, "define (%s %s)", kind, name ? name : "unnamed");
    Layout *file = layout_list(printer->arena, head, LAYOUT_BLOCK);
    file->comment = comment;
    return file;
}

void pddl_print_domain(Text *out, const PddlTask *task)
{
    Printer printer = {arena_new(out->arena), task};
    VEC(const Layout *) definitions = {0};
    for (size_t i = 0; i < task->axioms.count; i++)
        VEC_PUSH(printer.arena, &definitions, lay_out_axiom(&printer, &task->axioms.items[i]));
    for (size_t i = 0; i < task->actions.count; i++)
        VEC_PUSH(printer.arena, &definitions, lay_out_action(&printer, &task->actions.items[i]));
    lay_out_goal(&printer);

    Layout *file = new_file(&printer, "domain", task->domain_name, task->domain_comment);
    add_section(&printer, file, lay_out_requirements(&printer));
    add_section(&printer, file, lay_out_types(&printer));
    add_section(&printer, file, lay_out_objects(&printer, ":constants", true));
    add_section(&printer, file, lay_out_predicates(&printer));
    if (task->minimizes_cost)
        add_section(&printer, file, lay_out_functions(&printer));
    for (size_t i = 0; i < definitions.count; i++)
        layout_add(printer.arena, file, definitions.items[i]);
    layout_print(out, file);
    arena_destroy(printer.arena);
}

static const char *fact_string(Printer *printer, const char *symbol, size_t arity, PddlFact fact)
{
    return pddl_call_string(printer->arena, printer->task, symbol, fact.objects, arity);
}

/* Neighbouring facts of one predicate share lines. */
static Layout *lay_out_init(Printer *printer)
{
    const PddlTask *task = printer->task;
    Layout *section = layout_list(printer->arena, ":init", LAYOUT_BLOCK);
    for (size_t i = 0; i < task->init.count;) {
        const Index symbol = task->init.items[i].symbol;
        const PddlPredicate *predicate = &task->predicates.items[symbol];
        Layout *group = layout_phrase(printer->arena, "", LAYOUT_FILLED);
        for (; i < task->init.count && task->init.items[i].symbol == symbol; i++)
            add_word(printer, group,
                     fact_string(printer, predicate->name, predicate->parameters.count,
                                 task->init.items[i]));
        layout_add(printer->arena, section, group);
    }
    for (size_t i = 0; i < task->values.count && task->minimizes_cost; i++) {
        const PddlValue *value = &task->values.items[i];
        const PddlFunction *function = &task->functions.items[value->term.symbol];
        const char *term =
            fact_string(printer, function->name, function->parameters.count, value->term);
        add_word(printer, section,
                 string_format(printer->arena, "(= %s %" PRId64 ")", term, value->value));
    }
    if (task->minimizes_cost)
        add_word(printer, section, "(= (total-cost) 0)");
    return section;
}

void pddl_print_problem(Text *out, const PddlTask *task)
{
    Printer printer = {arena_new(out->arena), task};
    Layout *file = new_file(&printer, "problem", task->problem_name, task->problem_comment);
    add_word(&printer, file,
             string_format(printer.arena, "(:domain %s)",
                           task->domain_name ? task->domain_name : "unnamed"));
    add_section(&printer, file, lay_out_objects(&printer, ":objects", false));
    layout_add(printer.arena, file, lay_out_init(&printer));
    layout_add(printer.arena, file, lay_out_goal(&printer));
    if (task->minimizes_cost)
        add_word(&printer, file, "(:metric minimize (total-cost))");
    layout_print(out, file);
    arena_destroy(printer.arena);
}
