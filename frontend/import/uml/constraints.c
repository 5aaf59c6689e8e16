/* Finds what is said of classes and operations: in UML 2's properties, in Eclipse's annotations, in
 * UML 1's stereotyped constraints, and in OCL text, be that a constraint's body or a file. */
#include "frontend/import/uml/class_model.h"

#include "base/files.h"
#include "frontend/import/code.h"

#include <string.h>

typedef struct {
    Index class;
    Contract *contract; /* NULL in the context of a class */
} Context;

/* `kind` is spelt as in OCL or as in UML. */
static void add_constraint(ClassModel *model, Context context, const char *kind, const char *label,
                           Snippet text)
{
    if (snippet_is_empty(&text))
        return;
    text.dialect = DIALECT_OCL;
    if (context.contract && string_starts_with(kind, "pre"))
        VEC_PUSH(model->arena, &context.contract->pre, text);
    else if (context.contract && string_starts_with(kind, "post"))
        VEC_PUSH(model->arena, &context.contract->post, text);
    else if (context.contract && string_starts_with(kind, "body"))
        context.contract->body = text;
    else if (string_starts_with(kind, "inv") || (!context.contract && !*kind))
        VEC_PUSH(model->arena, &model->invariants, (ClassInvariant){label, context.class, text});
    else
        diag_note(model->diag, text.position, "this constraint is not used");
}

/* OCL text. */

#define CLAUSE_WORDS "pre post body inv def init derive"

typedef struct {
    ClassModel *model;
    const Snippet *text;
    const Token *at;
} Document;

/* Columns are known only in a file of its own. */
static Position position_of(const Document *document, const Token *token)
{
    Position position = document->text->position;
    if (document->text->text != position.source->text)
        return position;
    return (Position){position.source, token->position.line, token->position.column};
}

static bool starts_clause(const Token *token)
{
    return token_is(token, CLAUSE_WORDS) &&
           (token_is(token + 1, ":") || (token[1].kind == TOKEN_NAME && token_is(token + 2, ":")));
}

static void skip_to_next_part(Document *document)
{
    while (document->at->kind != TOKEN_END && !token_is(document->at, "context endpackage") &&
           !starts_clause(document->at))
        document->at += token_is(document->at, "@") && token_is(document->at + 1, "pre") ? 2 : 1;
}

static Contract *find_contract(ClassModel *model, Index class, const char *label)
{
    for (size_t i = 0; i < model->contracts.count; i++) {
        Contract *contract = &model->contracts.items[i];
        if (contract->class == class && string_equal(contract->label, label))
            return contract;
    }
    return NULL;
}

/* The text's names for the parameters count: its conditions use them. */
static void rename_parameters(Contract *contract, const Token *at)
{
    for (size_t i = 0; at->kind != TOKEN_END && !token_is(at, ")"); at++)
        if (token_is(at, "( ,") && at[1].kind == TOKEN_NAME && i < contract->params.count)
            contract->params.items[i++].label = at[1].text;
}

/* context = 'context' { name '::' } ( class | class '::' operation '(' parameters ')' ) */
static Context read_context(Document *document)
{
    ClassModel *model = document->model;
    const Token *last = ++document->at;
    while (last->kind == TOKEN_NAME && token_is(last + 1, "::"))
        last += 2;
    const bool is_operation =
        last > document->at && last->kind == TOKEN_NAME && token_is(last + 1, "(");
    const Token *class = is_operation ? last - 2 : last;
    Context context = {class_model_find(model, class->text)};
    if (is_operation && (context.contract = find_contract(model, context.class, last->text)))
        rename_parameters(context.contract, last + 1);
    if (context.class == NO_INDEX || (is_operation && !context.contract)) {
        diag_warning(model->diag, position_of(document, class),
                     "the model has no %s '%s'; what is said of it is not used",
                     context.class == NO_INDEX ? "class" : "operation",
                     context.class == NO_INDEX ? class->text : last->text);
        context.class = NO_INDEX;
    }
    return context;
}

/* clause = kind [ name ] ':' expression */
static void read_clause(Document *document, Context context)
{
    const Token *kind = document->at;
    const bool is_named = !token_is(kind + 1, ":");
    const Token *first = kind + 2 + is_named;
    document->at = first;
    skip_to_next_part(document);
    Arena *arena = document->model->arena;
    const Snippet text = {
        string_slice(arena, first->start, (size_t)(document->at->start - first->start)),
        position_of(document, first)};
    if (context.class != NO_INDEX)
        add_constraint(document->model, context, kind->text, is_named ? kind[1].text : "", text);
}

/* document = { context | clause }; packages and imports say nothing that matters here */
static void read_document(ClassModel *model, const Snippet *text, Context context)
{
    Document document = {model, text, code_tokens(model->arena, text->text, DIALECT_OCL).items};
    for (skip_to_next_part(&document); document.at->kind != TOKEN_END;
         skip_to_next_part(&document)) {
        if (token_is(document.at, "context"))
            context = read_context(&document);
        else if (starts_clause(document.at))
            read_clause(&document, context);
        else
            document.at++;
    }
}

/* shop.uml may have its constraints in shop.uml.ocl or in shop.ocl. */
static bool read_file_beside(ClassModel *model, const char *path)
{
    const char *dot = strrchr(path_file_name(path), '.');
    const char *beside = string_format(model->arena, "%s.ocl", path);
    if (!path_exists(beside) && dot)
        beside = string_format(model->arena, "%.*s.ocl", (int)(dot - path), path);
    if (!path_exists(beside) || string_equal(beside, path))
        return true;
    const Source *source = source_read(model->arena, beside, NOWHERE, model->diag);
    if (source)
        read_document(model, &(Snippet){source->text, {source, 1, 1}}, (Context){NO_INDEX});
    return source != NULL;
}

/* Constraints in the model. */

static void add_text(ClassModel *model, Context context, const char *kind, const char *label,
                     Snippet text)
{
    if (snippet_is_empty(&text))
        return;
    const Token *first = code_tokens(model->arena, text.text, DIALECT_OCL).items;
    if (token_is(first, "context package") || starts_clause(first))
        read_document(model, &text, context);
    else if (context.class != NO_INDEX)
        add_constraint(model, context, kind, label, text);
}

static Context context_of(ClassModel *model, const XmlElement *element)
{
    const Index operation = xmi_find(&model->operation_elements, element);
    if (operation == NO_INDEX)
        return (Context){xmi_find(&model->class_elements, element)};
    return (Context){model->contracts.items[operation].class, &model->contracts.items[operation]};
}

static void read_operation(ClassModel *model, const XmlElement *operation, Interner *used)
{
    static const char *const kinds[] = {"precondition", "postcondition", "bodyCondition"};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        const XmiObjects constraints = xmi_values(model->xmi, operation, kinds[k]);
        for (size_t i = 0; i < constraints.count; i++) {
            xmi_intern(model->arena, used, constraints.items[i]);
            add_text(model, context_of(model, operation), kinds[k], "",
                     uml_text(model->xmi, constraints.items[i], DIALECT_OCL));
        }
    }
}

static void read_constraint(ClassModel *model, const XmlElement *constraint)
{
    Xmi *xmi = model->xmi;
    const XmlElement *constrained = xmi_value_or_proxy(xmi, constraint, "constrainedElement");
    const Context context =
        context_of(model, constrained ? constrained : xmi_container(constraint));
    const char *stereotype = xmi_name(xmi, xmi_value_or_proxy(xmi, constraint, "stereotype"));
    add_text(model, context, string_lower(model->arena, stereotype), xmi_name(xmi, constraint),
             uml_text(xmi, constraint, DIALECT_OCL));
}

static void read_annotation(ClassModel *model, const XmlElement *annotation)
{
    const char *source = xmi_text(annotation, "source");
    const Context context = context_of(model, xmi_container(annotation));
    if (!source || !strstr(source, "/OCL"))
        return;
    XML_FOR_CHILDREN(detail, annotation)
    {
        const char *key = xmi_text(detail, "key");
        if (key)
            add_text(model, context, context.contract ? key : "", context.contract ? "" : key,
                     (Snippet){xmi_text(detail, "value"), xmi_text_position(detail, "value")});
    }
}

bool class_model_read_constraints(ClassModel *model, const XmlElement *root)
{
    const char *path = root->position.source->path;
    Interner used = {0};
    for (const XmlElement *at = root; at; at = xmi_next(at, root))
        if (xmi_find(&model->operation_elements, at) != NO_INDEX)
            read_operation(model, at, &used);
    for (const XmlElement *at = root; at; at = xmi_next(at, root)) {
        if (xmi_is(at, "Constraint ownedRule") && xmi_find(&used, at) == NO_INDEX)
            read_constraint(model, at);
        else if (string_equal(at->name, "eAnnotations"))
            read_annotation(model, at);
    }
    return read_file_beside(model, path);
}
