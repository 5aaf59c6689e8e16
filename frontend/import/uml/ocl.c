/* OCL's names, navigations and collections. Our language has comprehensions only inside folds, so a
 * collection is carried as a Stream, the inside of a comprehension, until an operation folds it. */
#include "frontend/import/uml/ocl.h"

#include <string.h>

Term ocl_fail(Ocl *ocl, const char *format, ...)
{
    if (!ocl->why) {
        Text why = text_new(ocl->model->arena);
        va_list arguments;
        va_start(arguments, format);
        text_vformat(&why, format, arguments);
        va_end(arguments);
        ocl->why = text_string(&why);
    }
    return NO_TERM;
}

const char *ocl_reason(const Ocl *ocl)
{
    Arena *arena = ocl->model->arena;
    if (ocl->why || !ocl->translator.obstacle)
        return ocl->why ? ocl->why : "it is not OCL that can be read";
    return string_format(arena, "'%s' has no translation",
                         syntax_text(arena, ocl->translator.obstacle));
}

void ocl_bind(Ocl *ocl, const char *label, Term term, const RewriteObject *object, bool is_implicit)
{
    const OclBinding binding = {label, term, object, is_implicit, ocl->bindings};
    ocl->bindings = ARENA_COPY(ocl->model->arena, OclBinding, &binding, 1);
}

void ocl_add_conjuncts(Arena *arena, Syntaxes *conjuncts, const Syntax *code)
{
    if (code->kind != SYNTAX_AND)
        VEC_PUSH(arena, conjuncts, code);
    for (size_t i = 0; code->kind == SYNTAX_AND && i < code->parts.count; i++)
        ocl_add_conjuncts(arena, conjuncts, syntax_part(code, i));
}

static Term translate(Ocl *ocl, const Syntax *code)
{
    return term_translate(&ocl->translator, code);
}

static Term both(Ocl *ocl, Term left, Term right)
{
    return term_logic(&ocl->translator, SYNTAX_AND, left, right);
}

static Term binary(Ocl *ocl, ExprOperator op, Term left, Term right)
{
    return term_binary(&ocl->translator, op, left, right);
}

/* Names and features. */

static const OclBinding *find_binding(const Ocl *ocl, const char *label)
{
    const OclBinding *binding = ocl->bindings;
    while (binding && !(binding->label && string_equal(binding->label, label)))
        binding = binding->outer;
    return binding;
}

static Term use_binding(Ocl *ocl, const OclBinding *binding)
{
    ocl->uses_self |= binding->label && string_equal(binding->label, "self");
    return binding->term;
}

SchemaField *ocl_feature(Ocl *ocl, const Syntax *code, Term *object)
{
    const Schema *schema = &ocl->model->schema;
    if (code->kind == SYNTAX_FIELD) {
        *object = translate(ocl, code_receiver(code));
        return object->sort == SORT_OBJECT ? schema_field(schema, object->domain, code_name(code))
                                           : NULL;
    }
    if (code->kind != SYNTAX_NAME || find_binding(ocl, code_name(code)))
        return NULL;
    for (const OclBinding *binding = ocl->bindings; binding; binding = binding->outer) {
        SchemaField *field = binding->is_implicit && binding->term.sort == SORT_OBJECT
                                 ? schema_field(schema, binding->term.domain, code_name(code))
                                 : NULL;
        if (field) {
            *object = use_binding(ocl, binding);
            return field;
        }
    }
    return NULL;
}

const RewriteObject *ocl_object_named(const Ocl *ocl, Term term)
{
    for (const OclBinding *binding = ocl->bindings; binding; binding = binding->outer)
        if (binding->object && term.syntax && term.syntax->kind == SYNTAX_NAME &&
            string_equal(binding->object->name, code_name(term.syntax)))
            return binding->object;
    return NULL;
}

/* What no postcondition sets stays as it was. Objects of different names differ. */
static Term read_field(Ocl *ocl, Term object, SchemaField *field, bool is_old)
{
    const RewriteObject *named = ocl_object_named(ocl, object);
    ocl->leaves_object |= schema_field_is_link(field);
    const char *initial = field->initial.text ? field->initial.text : "";
    ocl->reads_unknown_text |=
        field->sort == SORT_SYMBOL && strchr(initial, '(') && !strpbrk(initial, "'\"");
    for (size_t i = 0; !is_old && i < ocl->writes.count; i++) {
        const OclWrite *write = &ocl->writes.items[i];
        const bool is_same = write->object && named && string_equal(write->object, named->name);
        if (write->field == field && is_same && write->value.syntax)
            return write->value;
        if (write->field == field && (is_same || !write->object || !named || named->rule->outer))
            return ocl_fail(ocl, "it depends on the new value of '%s'", field->label);
    }
    if (named && named->is_created)
        return ocl_fail(ocl, "it reads '%s' of an object that is new", field->label);
    field->is_read = true;
    if (!named && ocl->iterator_depth == 0)
        VEC_PUSH(ocl->model->arena, &ocl->navigated, object);
    return schema_read(&ocl->model->schema, object, field);
}

void ocl_require_navigable(Ocl *ocl, const Syntax *clause)
{
    const char *text = syntax_text(ocl->model->arena, clause);
    const bool tests_itself =
        strstr(text, "Undefined") || strstr(text, "null") || strstr(text, "Empty");
    for (size_t i = 0; !tests_itself && i < ocl->navigated.count; i++)
        rewrite_require(ocl->rule, binary(ocl, OP_NOT_EQUAL, ocl->navigated.items[i], term_null()));
    ocl->navigated.count = 0;
}

static Index class_named(const Ocl *ocl, const Syntax *code)
{
    const bool is_name = code && (code->kind == SYNTAX_NAME || code->kind == SYNTAX_QUALIFIED);
    return is_name ? class_model_find(ocl->model, code_name(code)) : NO_INDEX;
}

Index ocl_extent_class(const Ocl *ocl, const Syntax *code)
{
    if (code->kind == SYNTAX_AT_PRE)
        code = code_receiver(code);
    const bool is_extent = string_equal(code_name(code), "allInstances");
    return is_extent ? class_named(ocl, code_receiver(code)) : NO_INDEX;
}

static Term resolve_name(Ocl *ocl, const Syntax *code, bool is_old)
{
    const OclBinding *binding =
        code->kind == SYNTAX_NAME ? find_binding(ocl, code_name(code)) : NULL;
    if (binding)
        return use_binding(ocl, binding);
    const Index extent = ocl_extent_class(ocl, code);
    ocl->leaves_object |= extent != NO_INDEX;
    if (extent != NO_INDEX)
        return schema_extent(&ocl->model->schema, extent);
    Term object = NO_TERM;
    SchemaField *field = ocl_feature(ocl, code, &object);
    if (field)
        return read_field(ocl, object, field, is_old);
    if (code->op == OP_COUNT && !object.syntax &&
        intern_find_string(&ocl->model->schema.literals, code_name(code)) != NO_INDEX)
        return term_symbol(&ocl->translator, code_name(code));
    return NO_TERM;
}

/* Collections. */

/* `element for ... if filter` */
typedef struct {
    Term element, filter;
    const TermLoop *loop; /* the innermost; its filter is the one above */
    Term whole;           /* the set itself, while nothing has been done to it */
} Stream;

static Stream stream_over(Ocl *ocl, Term source, const char *wanted, const TermLoop *outer)
{
    Arena *arena = ocl->model->arena;
    if (source.sort != SORT_OBJECTS && source.sort != SORT_OBJECT)
        return (Stream){0};
    const bool is_set = source.sort == SORT_OBJECTS;
    const char *name =
        rewrite_fresh_name(ocl->rule, wanted && is_plain_name(wanted) ? wanted : "x");
    const Term element = term_name(arena, name, SORT_OBJECT, source.domain);
    const Term set = is_set ? source : schema_extent(&ocl->model->schema, source.domain);
    const TermLoop loop = {element, set, .outer = outer};
    return (Stream){element, is_set ? term_truth(true) : binary(ocl, OP_EQUAL, element, source),
                    ARENA_COPY(arena, TermLoop, &loop, 1), source};
}

static const TermLoop *filtered_loop(const Ocl *ocl, const Stream *stream)
{
    TermLoop *loop = ARENA_COPY(ocl->model->arena, TermLoop, stream->loop, 1);
    loop->filter = stream->filter;
    return loop;
}

static Term fold(const Ocl *ocl, const char *function, const Stream *stream, Term element)
{
    return stream->element.syntax
               ? term_fold(ocl->model->arena, function, filtered_loop(ocl, stream), element)
               : NO_TERM;
}

/* Each element becomes the value, or the objects that are in it. */
static Stream flattened(Ocl *ocl, Stream stream, Term value)
{
    if (value.sort != SORT_OBJECTS && value.sort != SORT_OBJECT)
        return (Stream){value, stream.filter, stream.loop};
    const Stream inner = stream_over(ocl, value, NULL, filtered_loop(ocl, &stream));
    return (Stream){inner.element, inner.filter, inner.loop};
}

static Term iterate(Ocl *ocl, const Syntax *call, size_t iterator, Term element)
{
    const OclBinding *outer = ocl->bindings;
    const bool is_named = iterator < call->variables.count;
    ocl_bind(ocl, is_named ? call->variables.items[iterator] : NULL, element, NULL, !is_named);
    ocl->iterator_depth++;
    const Term body = translate(ocl, code_argument(call, 0));
    ocl->iterator_depth--;
    ocl->bindings = outer;
    return body;
}

static const char *first_iterator(const Syntax *call)
{
    return call->variables.count > 0 ? call->variables.items[0] : NULL;
}

static Stream stream_of(Ocl *ocl, const Syntax *code, const char *wanted);

static Stream narrowed_stream(Ocl *ocl, const Syntax *call)
{
    Stream stream = stream_of(ocl, code_receiver(call), first_iterator(call));
    if (!stream.element.syntax || !stream.filter.syntax)
        return (Stream){0};
    if (string_equal(code_name(call), "collect"))
        return flattened(ocl, stream, iterate(ocl, call, 0, stream.element));
    const Term test =
        string_equal(code_name(call), "excluding")
            ? binary(ocl, OP_EQUAL, stream.element, translate(ocl, code_argument(call, 0)))
            : iterate(ocl, call, 0, stream.element);
    const Term kept =
        string_equal(code_name(call), "select") ? test : term_not(&ocl->translator, test);
    return (Stream){stream.element, both(ocl, stream.filter, kept), stream.loop};
}

static Stream stream_of(Ocl *ocl, const Syntax *code, const char *wanted)
{
    if (code->is_arrow && code_is_call(code, "select reject collect excluding", 1))
        return narrowed_stream(ocl, code);
    if (code->is_arrow && code_is_call(code, "asSequence asBag", 0))
        return stream_of(ocl, code_receiver(code), wanted);
    const bool is_old = code->kind == SYNTAX_AT_PRE || !ocl->reads_new_state;
    const Syntax *member = code->kind == SYNTAX_AT_PRE ? code_receiver(code) : code;
    if (member->kind != SYNTAX_FIELD || ocl_extent_class(ocl, code) != NO_INDEX)
        return stream_over(ocl, translate(ocl, code), wanted, NULL);
    /* `set.feature` is short for collect. */
    const Stream outer = stream_of(ocl, code_receiver(member), NULL);
    SchemaField *field =
        outer.element.sort == SORT_OBJECT && outer.filter.syntax
            ? schema_field(&ocl->model->schema, outer.element.domain, code_name(member))
            : NULL;
    if (field && outer.whole.sort == SORT_OBJECT)
        return stream_over(ocl, read_field(ocl, outer.whole, field, is_old), wanted, NULL);
    ocl->iterator_depth++;
    const Term value = field ? read_field(ocl, outer.element, field, is_old) : NO_TERM;
    ocl->iterator_depth--;
    return flattened(ocl, outer, value);
}

static Term stream_includes(Ocl *ocl, const Stream *stream, Term value)
{
    if (value.sort == SORT_OBJECT && stream->element.sort == SORT_OBJECT &&
        !schema_overlap(&ocl->model->schema, value.domain, stream->element.domain))
        return term_truth(false);
    if (stream->whole.sort == SORT_OBJECTS && value.sort == SORT_OBJECT)
        return term_binary(&ocl->translator, OP_IN, value, stream->whole);
    return fold(ocl, "any", stream, binary(ocl, OP_EQUAL, stream->element, value));
}

Term ocl_includes(Ocl *ocl, const Syntax *collection, Term object)
{
    const Stream stream = stream_of(ocl, collection, NULL);
    return stream_includes(ocl, &stream, object);
}

Index ocl_member_class(Ocl *ocl, const Syntax *collection)
{
    const Term element = stream_of(ocl, collection, NULL).element;
    return element.sort == SORT_OBJECT ? element.domain : NO_INDEX;
}

static Term stream_size(Ocl *ocl, const Stream *stream)
{
    const Term one = term_integer(&ocl->translator, 1);
    domain_rise(ocl->translator.domains, one.domain, 1);
    if (stream->whole.sort != SORT_OBJECTS)
        return fold(ocl, "sum", stream, one);
    return term_function(ocl->model->arena, "len", stream->whole, one.domain);
}

/* Several iterators range over the same collection. */
static Term quantify(Ocl *ocl, const Syntax *call, size_t iterator)
{
    const bool is_last = iterator + 1 >= call->variables.count;
    const char *label = call->variables.count > 0 ? call->variables.items[iterator] : NULL;
    const Stream stream = stream_of(ocl, code_receiver(call), label);
    if (!stream.element.syntax || iterator > CODE_MAX_DEPTH)
        return NO_TERM;
    const OclBinding *outer = ocl->bindings;
    ocl_bind(ocl, label, stream.element, NULL, false);
    const Term body =
        is_last ? iterate(ocl, call, iterator, stream.element) : quantify(ocl, call, iterator + 1);
    ocl->bindings = outer;
    return body.sort != SORT_BOOL
               ? NO_TERM
               : fold(ocl, string_equal(code_name(call), "forAll") ? "all" : "any", &stream, body);
}

static Term resolve_inclusion(Ocl *ocl, const Syntax *call, const Stream *stream)
{
    const bool of_all = string_ends_with(code_name(call), "All");
    const Stream others = of_all ? stream_of(ocl, code_argument(call, 0), NULL) : (Stream){0};
    const Term is_in = stream_includes(
        ocl, stream, of_all ? others.element : translate(ocl, code_argument(call, 0)));
    const Term holds =
        string_starts_with(code_name(call), "includes") ? is_in : term_not(&ocl->translator, is_in);
    return of_all ? fold(ocl, "all", &others, holds) : holds;
}

static Term resolve_arrow(Ocl *ocl, const Syntax *call)
{
    if (code_is_call(call, "forAll exists", 1))
        return quantify(ocl, call, 0);
    Stream stream = stream_of(ocl, code_receiver(call), first_iterator(call));
    if (!stream.element.syntax)
        return NO_TERM;
    if (code_is_call(call, "includes excludes includesAll excludesAll", 1))
        return resolve_inclusion(ocl, call, &stream);
    if (code_is_call(call, "one", 1)) {
        stream =
            (Stream){stream.element,
                     both(ocl, stream.filter, iterate(ocl, call, 0, stream.element)), stream.loop};
        return binary(ocl, OP_EQUAL, stream_size(ocl, &stream), term_integer(&ocl->translator, 1));
    }
    if (call->parts.count > 1)
        return NO_TERM;
    const ExprOperator comparison =
        string_equal(code_name(call), "isEmpty") ? OP_EQUAL : OP_NOT_EQUAL;
    if (word_is_any(code_name(call), "isEmpty notEmpty"))
        return stream.whole.sort == SORT_OBJECT ? binary(ocl, comparison, stream.whole, term_null())
                                                : binary(ocl, comparison, stream_size(ocl, &stream),
                                                         term_integer(&ocl->translator, 0));
    if (string_equal(code_name(call), "sum") && stream.element.sort == SORT_INTEGER)
        return fold(ocl, "sum", &stream, stream.element);
    return string_equal(code_name(call), "size") ? stream_size(ocl, &stream) : NO_TERM;
}

/* Types. */

static Term is_instance(Ocl *ocl, Term object, Index class)
{
    const Term extent = schema_extent(&ocl->model->schema, class);
    return stream_includes(
        ocl, &(Stream){.element = {.sort = SORT_OBJECT, .domain = class}, .whole = extent}, object);
}

static Term resolve_type_test(Ocl *ocl, const Syntax *call)
{
    const Schema *schema = &ocl->model->schema;
    const Term object = translate(ocl, code_receiver(call));
    const Index class = class_named(ocl, code_argument(call, 0));
    if (object.sort != SORT_OBJECT || class == NO_INDEX)
        return NO_TERM;
    Term test = is_instance(ocl, object, class);
    for (Index i = 0; string_equal(code_name(call), "oclIsTypeOf") && i < schema->classes.count;
         i++)
        if (index_vec_find(&schema->classes.items[i].supers, class) != NO_INDEX)
            test = both(ocl, test, term_not(&ocl->translator, is_instance(ocl, object, i)));
    return test;
}

static Term resolve(Translator *self, const Syntax *code)
{
    Ocl *ocl = (Ocl *)self;
    if (code->kind == SYNTAX_AT_PRE)
        return resolve_name(ocl, code_receiver(code), true);
    if (code->is_arrow)
        return resolve_arrow(ocl, code);
    if (code_receiver(code) && code_is_call(code, "oclIsUndefined", 0))
        return binary(ocl, OP_EQUAL, translate(ocl, code_receiver(code)), term_null());
    if (code_receiver(code) && code_is_call(code, "oclIsKindOf oclIsTypeOf", 1))
        return resolve_type_test(ocl, code);
    if (code->kind == SYNTAX_CALL && ocl_extent_class(ocl, code) == NO_INDEX)
        return NO_TERM;
    return resolve_name(ocl, code, !ocl->reads_new_state);
}

Ocl ocl_new(ClassModel *model, Rewrite *rule, ImportDomains *domains)
{
    return (Ocl){{model->arena, DIALECT_OCL, domains, resolve}, model, rule};
}
