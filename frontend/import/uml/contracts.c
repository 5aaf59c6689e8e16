/* Makes operations of contracts. The object that an operation is called on is its parameter `self`.
 * A class diagram has no objects to begin with, so each class whose objects the operations need,
 * and none of them creates, gets an operation `newClass` that makes one. */
#include "frontend/import/uml/ocl.h"

typedef struct {
    ClassModel *model;
    Diagnostics *diag;
    ImportDomains *domains; /* NULL once they are closed */
    Doc *operations, *invariants;
    Interner operation_names, invariant_names;
    IndexVec needed;   /* classes, with repeats */
    bool *is_made;     /* by class */
    bool states_types; /* of parameters; not for an operation that is going to be left out */
} Writing;

static void add_parameter(Writing *writing, Ocl *ocl, const ContractParameter *param)
{
    Schema *schema = &writing->model->schema;
    if (param->sort == SORT_OBJECT) {
        const RewriteObject *object =
            rewrite_object(ocl->rule, PART_PARAMS, param->label, param->domain);
        ocl_bind(ocl, param->label, rewrite_term(object), object,
                 string_equal(param->label, "self"));
    } else if (param->sort == SORT_OTHER || !*param->label) {
        diag_note(writing->diag, param->position,
                  "the parameter '%s' is left out: its values cannot be tracked", param->label);
        ocl_bind(ocl, param->label, NO_TERM, NULL, false);
    } else {
        const char *name = rewrite_fresh_name(ocl->rule, param->label);
        const Quantity quantity = {name, NULL, param->position, param->sort, param->domain, true};
        domain_mark(writing->domains, param->domain, DOMAIN_ARGUMENT);
        if (writing->states_types)
            doc_put(ocl->rule->parts[PART_PARAMS], name,
                    domain_type(&schema->domains, &quantity, writing->diag));
        ocl_bind(ocl, param->label, term_name(schema->arena, name, param->sort, param->domain),
                 NULL, false);
    }
}

static void leave_out(Writing *writing, const Ocl *ocl, const Contract *contract, const char *kind,
                      OclClause clause)
{
    diag_warning(writing->diag, clause.position, "'%s' is left out for its %s '%s': %s",
                 contract->label, kind, syntax_text(writing->model->arena, clause.code),
                 ocl_reason(ocl));
    diag_hint(writing->diag, "docs/importing.md lists the forms of OCL that are read");
}

static bool add_clauses(Writing *writing, const Contract *contract, OclClauses *clauses,
                        Snippet text)
{
    Arena *arena = writing->model->arena;
    const Syntax *code = code_read_expression(arena, &text);
    if (!code) {
        diag_warning(writing->diag, text.position,
                     "'%s' is left out: this condition is not OCL that can be read",
                     contract->label);
        return false;
    }
    Syntaxes conjuncts = {0};
    ocl_add_conjuncts(arena, &conjuncts, code);
    for (size_t i = 0; i < conjuncts.count; i++)
        VEC_PUSH(arena, clauses, (OclClause){conjuncts.items[i], text.position});
    return true;
}

static bool read_clauses(Writing *writing, const Contract *contract, OclClauses *pre,
                         OclClauses *post)
{
    bool done = true;
    for (size_t i = 0; i < contract->pre.count; i++)
        done &= add_clauses(writing, contract, pre, contract->pre.items[i]);
    for (size_t i = 0; i < contract->post.count; i++)
        done &= add_clauses(writing, contract, post, contract->post.items[i]);
    Snippet body = contract->body;
    if (!body.text || contract->post.count > 0)
        return done;
    if (!string_starts_with(string_trim(writing->model->arena, body.text), "result"))
        body.text = string_format(writing->model->arena, "result = (%s\n)", body.text);
    return add_clauses(writing, contract, post, body) && done;
}

static bool add_preconditions(Writing *writing, Ocl *ocl, const Contract *contract,
                              const OclClauses *pre)
{
    for (size_t i = 0; i < pre->count; i++) {
        const Term condition = term_condition(&ocl->translator, pre->items[i].code);
        if (!condition.syntax) {
            leave_out(writing, ocl, contract, "precondition", pre->items[i]);
            return false;
        }
        ocl->rule->position = pre->items[i].position;
        ocl_require_navigable(ocl, pre->items[i].code);
        rewrite_require(ocl->rule, condition);
    }
    return true;
}

/* An operation that needs an object of a class cannot make the first one. */
static void add_operation(Writing *writing, Rewrite *rule, Index class, const char *label,
                          Term result)
{
    ClassModel *model = writing->model;
    const size_t first_needed = writing->needed.count;
    for (size_t i = 0; i < rule->objects.count; i++) {
        const RewriteObject *object = rule->objects.items[i];
        bool is_needed = false;
        for (size_t j = first_needed; j < writing->needed.count; j++)
            is_needed |= schema_is_a(&model->schema, object->class, writing->needed.items[j]);
        if (!object->is_created)
            VEC_PUSH(model->arena, &writing->needed, object->class);
        else if (!is_needed)
            writing->is_made[object->class] = true;
    }
    Doc *body = rewrite_finish(rule);
    if (result.syntax)
        doc_put(body, "returns", term_doc(model->arena, result, rule->position));
    if (intern_find_string(&writing->operation_names, label) != NO_INDEX)
        label =
            string_format(model->arena, "%s_%s", model->schema.classes.items[class].name, label);
    doc_put(writing->operations,
            intern_fresh_name(model->arena, &writing->operation_names, label, "_"), body);
}

static void write_contract(Writing *writing, Contract *contract)
{
    OclClauses pre = {0};
    OclClauses post = {0};
    if (!read_clauses(writing, contract, &pre, &post))
        return;
    Rewrite *rule = rewrite_new(&writing->model->schema, contract->position);
    Ocl ocl = ocl_new(writing->model, rule, writing->domains);
    writing->states_types = !writing->domains && contract->is_readable;
    if (!contract->is_static)
        add_parameter(
            writing, &ocl,
            &(ContractParameter){"self", contract->position, SORT_OBJECT, contract->class});
    for (size_t i = 0; i < contract->params.count; i++)
        add_parameter(writing, &ocl, &contract->params.items[i]);
    if (!add_preconditions(writing, &ocl, contract, &pre))
        return;
    const OclOutcome outcome = ocl_apply_postconditions(&ocl, contract, &post);
    if (outcome.failed) {
        leave_out(writing, &ocl, contract, "postcondition",
                  (OclClause){outcome.failed, outcome.position});
        return;
    }
    /* One that returns an object of its own class, and never mentions self, is a constructor. */
    if (!contract->is_static && !ocl.uses_self && contract->result_class == contract->class) {
        contract->is_static = true;
        write_contract(writing, contract);
        return;
    }
    contract->is_readable = true;
    add_operation(writing, rule, contract->class, contract->label, outcome.result);
}

/* Invariants and constructors. */

/* NO_TERM unless the invariant speaks only of the attributes of the object. */
static Term invariant_of(Ocl *ocl, const ClassInvariant *invariant)
{
    const Syntax *code = code_read_expression(ocl->model->arena, &invariant->condition);
    if (!code)
        return NO_TERM;
    Ocl trial = *ocl; /* one that is not used must not widen any bounds */
    trial.translator.domains = NULL;
    term_condition(&trial.translator, code);
    if (trial.reads_unknown_text)
        return ocl_fail(ocl, "it reads an attribute whose default is computed");
    return trial.leaves_object ? ocl_fail(ocl, "it speaks of other objects than its own")
                               : term_condition(&ocl->translator, code);
}

static void write_invariant(Writing *writing, const ClassInvariant *invariant)
{
    ClassModel *model = writing->model;
    Rewrite *rule = rewrite_new(&model->schema, invariant->condition.position);
    Ocl ocl = ocl_new(model, rule, writing->domains);
    const RewriteObject *self = rewrite_object(rule, PART_PRE, "self", invariant->class);
    ocl_bind(&ocl, "self", rewrite_term(self), self, true);
    const Term condition = invariant_of(&ocl, invariant);
    if (!condition.syntax) {
        diag_note(writing->diag, rule->position, "this invariant is not used: %s",
                  ocl_reason(&ocl));
        return;
    }
    const TermLoop loop = {rewrite_term(self), schema_extent(&model->schema, invariant->class),
                           term_truth(true)};
    doc_put(
        writing->invariants,
        intern_fresh_name(model->arena, &writing->invariant_names,
                          *invariant->label ? invariant->label : "invariant", "-"),
        term_doc(model->arena, term_fold(model->arena, "all", &loop, condition), rule->position));
}

/* Two objects that need each other cannot both come first. */
static bool is_given_at_birth(const Schema *schema, Index class, const SchemaField *field)
{
    if (!schema_field_is_link(field))
        return field->is_read && snippet_is_empty(&field->initial);
    const SchemaField *back = field->opposite;
    const bool yields = back && back->is_read && back->is_required && back->sort == SORT_OBJECT &&
                        back->owner < field->owner;
    return field->is_read && field->is_required && field->sort == SORT_OBJECT && !yields &&
           !schema_is_a(schema, class, field->domain);
}

static void give_field(Writing *writing, Ocl *ocl, const RewriteObject *object,
                       const SchemaField *field)
{
    Schema *schema = &writing->model->schema;
    const bool is_given = is_given_at_birth(schema, object->class, field);
    if (is_given)
        add_parameter(
            writing, ocl,
            &(ContractParameter){field->label, field->position, field->sort, field->domain});
    if (schema_field_is_link(field)) {
        if (is_given)
            rewrite_link(ocl->rule, object, field, ocl->bindings->object);
        return;
    }
    const Term value =
        is_given ? ocl->bindings->term : schema_blank(schema, &ocl->translator, field);
    rewrite_field(ocl->rule, PART_POST, object, field, value);
    VEC_PUSH(schema->arena, &ocl->writes, (OclWrite){object->name, field, value});
}

static void write_constructor(Writing *writing, Index class)
{
    ClassModel *model = writing->model;
    const SchemaClass *made = &model->schema.classes.items[class];
    Rewrite *rule = rewrite_new(&model->schema, made->position);
    Ocl ocl = ocl_new(model, rule, writing->domains);
    const RewriteObject *object = rewrite_object(rule, PART_POST, "result", class);
    for (size_t i = 0; i < made->fields.count; i++)
        give_field(writing, &ocl, object, made->fields.items[i]);
    ocl.bindings = NULL;
    ocl.reads_new_state = true;
    ocl_bind(&ocl, "self", rewrite_term(object), object, true);
    for (size_t i = 0; i < model->invariants.count; i++) {
        const Term holds = schema_is_a(&model->schema, class, model->invariants.items[i].class)
                               ? invariant_of(&ocl, &model->invariants.items[i])
                               : NO_TERM;
        if (holds.syntax)
            rewrite_require(rule, holds);
    }
    const char *name = string_format(model->arena, "new%s", made->name);
    diag_note(writing->diag, made->position,
              "no operation makes the first %s; tests call '%s' for it", made->name, name);
    add_operation(writing, rule, class, name, rewrite_term(object));
    writing->is_made[class] = true;
}

static void write_constructors(Writing *writing)
{
    const Schema *schema = &writing->model->schema;
    writing->states_types = !writing->domains;
    for (size_t i = 0; i < writing->needed.count; i++) {
        const IndexVec *kinds = &schema->classes.items[writing->needed.items[i]].descendants;
        for (size_t j = 0; j < kinds->count; j++)
            if (!writing->is_made[kinds->items[j]] &&
                !schema->classes.items[kinds->items[j]].is_abstract)
                write_constructor(writing, kinds->items[j]);
    }
}

static Writing write_all(ClassModel *model, ImportDomains *domains, Diagnostics *diag)
{
    Writing writing = {model,
                       diag,
                       domains,
                       doc_map(model->arena),
                       doc_map(model->arena),
                       .is_made = ARENA_ARRAY(model->arena, bool, model->schema.classes.count)};
    for (size_t i = 0; i < model->contracts.count; i++) {
        Contract *contract = &model->contracts.items[i];
        if (contract_is_stated(contract))
            write_contract(&writing, contract);
        else
            diag_note(diag, contract->position, "'%s' has no contract, and is left out",
                      contract->label);
    }
    for (size_t i = 0; i < model->invariants.count; i++)
        write_invariant(&writing, &model->invariants.items[i]);
    write_constructors(&writing);
    return writing;
}

Doc *class_model_describe(ClassModel *model, const char *name, Position position)
{
    Diagnostics unheard = diag_new(model->arena);
    write_all(model, &model->schema.domains, &unheard);
    schema_close(&model->schema);
    const Writing writing = write_all(model, NULL, model->diag);
    if (doc_count(writing.operations) == 0) {
        diag_warning(model->diag, position, "the classes have no operation that a test can call");
        diag_hint(model->diag, "give operations OCL pre- and postconditions, or add them to the "
                               "YAML that 'compile --to yaml' writes");
    }
    Doc *description =
        schema_describe(&model->schema, doc_at(doc_string(model->arena, name), position), NULL,
                        writing.operations, model->diag);
    doc_put_unless_empty(description, "invariants", writing.invariants);
    return description;
}
