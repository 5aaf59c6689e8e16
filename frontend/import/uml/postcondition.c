/* Reads postconditions as changes. A clause determines the new state if it has one of these forms,
 * and what no clause sets stays as it was:
 *
 *     result.oclIsNew()                   set->exists(x | x.oclIsNew() and ...)
 *     o.feature = value                   o.flag        not o.flag        result = value
 *     o.set->includes(x)                  o.set->excludes(x)              o.set->isEmpty()
 *     o.set = o.set@pre->including(x)     ...->excluding(x)               o.link.oclIsUndefined()
 *     C.allInstances()->excludes(x)       set->forAll(x | ...)
 *     old implies ...                     if old then ... else ... endif
 *
 * The clauses are gone through twice: first only to see which fields they set, so that the second
 * time it is known which reads mean a new value. */
#include "frontend/import/uml/ocl.h"

typedef struct {
    Ocl *ocl;
    const Contract *contract;
    bool is_survey;
    Term condition; /* under which the present clause holds */
    OclOutcome outcome;
} Post;

/* A field of one object. */
typedef struct {
    Term object;
    SchemaField *field;
} Place;

static Term translate(Post *post, const Syntax *code)
{
    return term_translate(&post->ocl->translator, code);
}

static bool refuse(Post *post, const char *why)
{
    return ocl_fail(post->ocl, "%s", why).syntax != NULL;
}

static Place place_of(Post *post, const Syntax *code)
{
    Place place = {0};
    place.field = ocl_feature(post->ocl, code, &place.object);
    return place;
}

static void enter_sub_rule(Post *post, const char *name)
{
    post->ocl->rule = rewrite_nested(post->ocl->rule, PART_EACH, name);
    post->ocl->rule->is_injective = false;
}

/* An object that is only described gets a name in a sub-rule, which is left with the clause. */
static const RewriteObject *name_object(Post *post, Term term)
{
    Ocl *ocl = post->ocl;
    const RewriteObject *object = ocl_object_named(ocl, term);
    if (object)
        return object;
    enter_sub_rule(post, "reach");
    object = rewrite_object(ocl->rule, PART_PRE, NULL, term.domain);
    rewrite_require(ocl->rule, term_binary(&ocl->translator, OP_EQUAL, rewrite_term(object), term));
    return object;
}

static void record_write(Post *post, Place place, Term value)
{
    Ocl *ocl = post->ocl;
    const RewriteObject *named = ocl_object_named(ocl, place.object);
    const char *object = named && !named->rule->outer ? named->name : NULL;
    if (post->is_survey) {
        VEC_PUSH(ocl->model->arena, &ocl->writes, (OclWrite){object, place.field});
        if (place.field->opposite)
            VEC_PUSH(ocl->model->arena, &ocl->writes, (OclWrite){NULL, place.field->opposite});
    }
    for (size_t i = 0; object && !ocl->rule->outer && !post->is_survey && i < ocl->writes.count;
         i++) {
        OclWrite *write = &ocl->writes.items[i];
        if (write->field == place.field && write->object && string_equal(write->object, object))
            write->value = value;
    }
}

static bool is_member(Post *post, Place place, Term value)
{
    return (value.sort == SORT_OBJECT &&
            schema_is_a(&post->ocl->model->schema, value.domain, place.field->domain)) ||
           (value.syntax && refuse(post, "its two sides differ in type"));
}

static bool change_link(Post *post, Place place, Term member, bool adds)
{
    record_write(post, place, NO_TERM);
    if (post->is_survey)
        return true;
    if (!is_member(post, place, member))
        return false;
    const RewriteObject *from = name_object(post, place.object);
    const RewriteObject *to = name_object(post, member);
    if (adds)
        rewrite_link(post->ocl->rule, from, place.field, to);
    else if (!from->is_created && !to->is_created)
        rewrite_unlink(post->ocl->rule, from, place.field, to);
    return true;
}

static bool clear_link(Post *post, Place place)
{
    record_write(post, place, NO_TERM);
    if (!post->is_survey) {
        const RewriteObject *from = name_object(post, place.object);
        rewrite_clear(post->ocl->rule, from, place.field);
    }
    return true;
}

static bool set_attribute(Post *post, Place place, Term value)
{
    Ocl *ocl = post->ocl;
    if (!post->is_survey &&
        !term_fits(&ocl->translator, place.field->sort, place.field->domain, value))
        return value.syntax && refuse(post, "its two sides differ in type");
    record_write(post, place, value);
    if (post->is_survey)
        return true;
    const RewriteObject *object = name_object(post, place.object);
    if (rewrite_sets(ocl->rule, object, place.field))
        return refuse(post, "another clause gives that attribute a value too");
    if (object->is_created && object->rule != ocl->rule)
        return refuse(post, "it sets an attribute of a new object only under a condition");
    rewrite_field(ocl->rule, PART_POST, object, place.field, value);
    return true;
}

/* set = set@pre { '->' ( 'including' | 'excluding' ) '(' object ')' } | 'Set' '{' objects '}' */
static bool set_collection(Post *post, Place place, const Syntax *value)
{
    Rewrite *rule = post->ocl->rule;
    if (value->kind == SYNTAX_AT_PRE) {
        const Place old = place_of(post, code_receiver(value));
        if (old.field == place.field &&
            string_equal(term_string(rule->schema->arena, old.object),
                         term_string(rule->schema->arena, place.object)))
            return true;
    }
    const bool is_listed = value->kind == SYNTAX_LIST;
    if (!is_listed && !(value->is_arrow && code_is_call(value, "including excluding append", 1)))
        return refuse(post, "a set can only be said to include or exclude single objects");
    bool done =
        is_listed ? clear_link(post, place) : set_collection(post, place, code_receiver(value));
    for (size_t i = value->is_method; done && i < value->parts.count; i++) {
        post->ocl->rule = rule;
        done = change_link(post, place, translate(post, syntax_part(value, i)),
                           !string_equal(code_name(value), "excluding"));
    }
    return done;
}

static bool set_place(Post *post, Place place, const Syntax *code)
{
    if (place.field->sort == SORT_OBJECTS)
        return set_collection(post, place, code);
    const Term value = translate(post, code);
    if (place.field->sort != SORT_OBJECT)
        return set_attribute(post, place, value);
    Rewrite *rule = post->ocl->rule;
    if (!value.syntax || !ocl_object_named(post->ocl, value))
        clear_link(post, place);
    post->ocl->rule = rule;
    return value.sort == SORT_NULL || change_link(post, place, value, true);
}

static bool set_result(Post *post, Term value)
{
    if (post->is_survey)
        return true;
    if (value.sort == SORT_OBJECTS || !post->condition.syntax)
        return refuse(post, "the result has to be one value");
    Term *result = &post->outcome.result;
    *result =
        result->syntax ? term_if(&post->ocl->translator, post->condition, value, *result) : value;
    return result->syntax != NULL;
}

/* `C.allInstances() = C.allInstances()@pre->excluding(x)` deletes; `including` adds nothing new. */
static bool change_extent(Post *post, const Syntax *change)
{
    if (!change->is_arrow || !code_is_call(change, "includes including excludes excluding", 1))
        return refuse(post, "it does not say which objects are created or deleted");
    if (post->is_survey || string_starts_with(code_name(change), "includ"))
        return true;
    const Term term = translate(post, code_argument(change, 0));
    if (term.sort != SORT_OBJECT)
        return false;
    const RewriteObject *object = name_object(post, term);
    rewrite_delete(post->ocl->rule, object);
    return !object->is_created || refuse(post, "it deletes an object that is new");
}

/* How many there are follows from the clauses that say which. */
static bool restates_size(Post *post, const Syntax *code)
{
    if (!code->is_arrow || !code_is_call(code, "size", 0))
        return false;
    const Place place = place_of(post, code_receiver(code));
    bool is_set = post->is_survey || ocl_extent_class(post->ocl, code_receiver(code)) != NO_INDEX;
    for (size_t i = 0; i < post->ocl->writes.count; i++)
        is_set |= post->ocl->writes.items[i].field == place.field;
    return is_set || refuse(post, "it says how many objects there are, but not which");
}

static bool apply_equation(Post *post, const Syntax *left, const Syntax *right)
{
    if (code_is_name(left, "result") || code_is_name(right, "result")) {
        const Syntax *other = code_is_name(left, "result") ? right : left;
        if (!translate(post, code_is_name(left, "result") ? left : right).syntax) {
            post->ocl->translator.obstacle = NULL;
            return set_result(post, translate(post, other));
        }
    }
    if (ocl_extent_class(post->ocl, left) != NO_INDEX)
        return change_extent(post, right);
    const Place place = place_of(post, left);
    if (place.field)
        return set_place(post, place, right);
    if (restates_size(post, left))
        return true;
    const Place reversed = place_of(post, right);
    return reversed.field ? set_place(post, reversed, left)
                          : refuse(post, "neither side is a feature of one object");
}

/* Objects that are new. */

static const Syntax *find_novelty(const Syntaxes *clauses, const char *label)
{
    for (size_t i = 0; i < clauses->count; i++)
        if (code_is_call(clauses->items[i], "oclIsNew", 0) &&
            code_is_name(code_receiver(clauses->items[i]), label))
            return clauses->items[i];
    return NULL;
}

static const RewriteObject *create(Post *post, const char *label, Index class)
{
    Ocl *ocl = post->ocl;
    if (class == NO_INDEX || ocl->model->schema.classes.items[class].is_abstract) {
        refuse(post, "it does not say which concrete class the new object has");
        return NULL;
    }
    const RewriteObject *object = rewrite_object(ocl->rule, PART_POST, label, class);
    ocl_bind(ocl, label, rewrite_term(object), object, false);
    return object;
}

static bool apply(Post *post, const Syntax *code);

static bool apply_existence(Post *post, const Syntax *call)
{
    Ocl *ocl = post->ocl;
    Syntaxes clauses = {0};
    ocl_add_conjuncts(ocl->model->arena, &clauses, code_argument(call, 0));
    if (call->variables.count != 1 || !find_novelty(&clauses, call->variables.items[0]))
        return refuse(post, "it does not say which object that is; oclIsNew() would make one");
    const Index extent = ocl_extent_class(ocl, code_receiver(call));
    const Place place = extent == NO_INDEX ? place_of(post, code_receiver(call)) : (Place){0};
    const bool is_link = place.field && schema_field_is_link(place.field);
    Rewrite *rule = ocl->rule;
    const RewriteObject *object =
        create(post, call->variables.items[0], is_link ? place.field->domain : extent);
    if (!object || !apply(post, code_argument(call, 0)) ||
        (is_link && !change_link(post, place, rewrite_term(object), true)))
        return false;
    ocl->rule = rule;
    rewrite_give_defaults(ocl->rule, &ocl->translator, object);
    return true;
}

/* Clauses within clauses. */

static bool apply_for_all(Post *post, const Syntax *call)
{
    Ocl *ocl = post->ocl;
    const Index class = ocl_member_class(ocl, code_receiver(call));
    if (class == NO_INDEX || call->variables.count > 1)
        return false;
    const char *label = call->variables.count > 0 ? call->variables.items[0] : NULL;
    enter_sub_rule(post, "for-all");
    const RewriteObject *member = rewrite_object(ocl->rule, PART_PRE, label, class);
    const Term is_in = ocl_includes(ocl, code_receiver(call), rewrite_term(member));
    if (!is_in.syntax)
        return false;
    rewrite_require(ocl->rule, is_in);
    ocl_bind(ocl, label, rewrite_term(member), member, !label);
    post->condition = NO_TERM;
    return apply(post, code_argument(call, 0));
}

static bool apply_under(Post *post, Term condition, const Syntax *clause)
{
    if (condition.sort != SORT_BOOL && !post->is_survey)
        return false;
    Rewrite *rule = post->ocl->rule;
    const Term outer = post->condition;
    post->condition = term_logic(&post->ocl->translator, SYNTAX_AND, outer, condition);
    enter_sub_rule(post, "case");
    if (condition.syntax)
        rewrite_require(post->ocl->rule, condition);
    const bool done = apply(post, clause);
    post->ocl->rule = rule;
    post->condition = outer;
    return done;
}

static bool apply_conditional(Post *post, const Syntax *code)
{
    const Term condition = translate(post, syntax_part(code, 0));
    return apply_under(post, condition, syntax_part(code, 1)) &&
           (code->kind == SYNTAX_IMPLIES ||
            apply_under(post, term_not(&post->ocl->translator, condition), syntax_part(code, 2)));
}

static bool apply_call(Post *post, const Syntax *call, bool is_negated)
{
    if (!is_negated && code_is_call(call, "forAll", 1))
        return apply_for_all(post, call);
    if (!is_negated && code_is_call(call, "exists", 1))
        return apply_existence(post, call);
    if (!is_negated && code_is_call(call, "oclIsNew", 0)) {
        const Term term = translate(post, code_receiver(call));
        const RewriteObject *object = term.syntax ? ocl_object_named(post->ocl, term) : NULL;
        return (object && object->is_created) ||
               refuse(post, "only a result or an iterator can be new");
    }
    if (!is_negated && ocl_extent_class(post->ocl, code_receiver(call)) != NO_INDEX)
        return change_extent(post, call);
    if (code_is_call(call, "oclIsTypeOf oclIsKindOf", 1))
        return (!is_negated && translate(post, code_receiver(call)).syntax) ||
               refuse(post, "an object cannot change its class");
    const Place place = place_of(post, code_receiver(call));
    const bool is_link = place.field && schema_field_is_link(place.field);
    if (is_link && code_is_call(call, "includes excludes", 1))
        return change_link(post, place, translate(post, code_argument(call, 0)),
                           string_equal(code_name(call), "includes") != is_negated);
    if (is_link && code_is_call(call, is_negated ? "notEmpty" : "isEmpty oclIsUndefined", 0))
        return clear_link(post, place);
    return refuse(post, "more than one new state would satisfy it");
}

static bool apply_clause(Post *post, const Syntax *code)
{
    if (code->kind == SYNTAX_AND)
        return apply(post, syntax_part(code, 0)) && apply(post, syntax_part(code, 1));
    if (code->kind == SYNTAX_IMPLIES || code->kind == SYNTAX_IF)
        return apply_conditional(post, code);
    if (code->op == OP_EQUAL)
        return apply_equation(post, syntax_part(code, 0), syntax_part(code, 1));
    const bool is_negated = code->op == OP_NOT;
    const Syntax *core = is_negated ? syntax_part(code, 0) : code;
    if (core->kind == SYNTAX_CALL && code_receiver(core))
        return apply_call(post, core, is_negated);
    if (code_is_name(core, "result"))
        return set_result(post, term_truth(!is_negated));
    const Place place = place_of(post, core);
    if (place.field)
        return set_attribute(post, place, term_truth(!is_negated));
    return (code->kind == SYNTAX_TRUTH && code->number) ||
           refuse(post, "more than one new state would satisfy it");
}

/* The survey goes on after a failure: the second time is the one to say why. */
static bool apply(Post *post, const Syntax *code)
{
    Ocl *ocl = post->ocl;
    Rewrite *rule = ocl->rule;
    const OclBinding *bindings = ocl->bindings;
    const Term condition = post->condition;
    const bool done = apply_clause(post, code) || post->is_survey;
    ocl->rule = rule;
    ocl->bindings = bindings;
    post->condition = condition;
    if (!done && !post->outcome.failed)
        post->outcome.failed = code;
    return done;
}

/* What is returned may read what the other clauses set, so it comes last. */
static bool gives_result(const Syntax *clause)
{
    return clause->op == OP_EQUAL && code_is_name(syntax_part(clause, 0), "result");
}

static OclOutcome apply_all(Ocl *ocl, const Contract *contract, const OclClauses *clauses,
                            bool is_survey)
{
    Post post = {ocl, contract, is_survey, term_truth(true)};
    const RewriteObject *created = NULL;
    for (size_t i = 0; i < clauses->count && !created; i++) {
        const Syntax *code = clauses->items[i].code;
        if (code_is_call(code, "oclIsNew", 0) && code_is_name(code_receiver(code), "result") &&
            !(created = create(&post, "result", contract->result_class)))
            return (OclOutcome){.failed = code, .position = clauses->items[i].position};
    }
    for (int late = 0; late <= 1; late++) {
        for (size_t i = 0; i < clauses->count; i++) {
            const OclClause *clause = &clauses->items[i];
            ocl->rule->position = post.outcome.position = clause->position;
            if (gives_result(clause->code) == late && !apply(&post, clause->code))
                return post.outcome;
            ocl_require_navigable(ocl, clause->code);
        }
    }
    if (created) {
        rewrite_give_defaults(ocl->rule, &ocl->translator, created);
        post.outcome.result = rewrite_term(created);
    }
    return post.outcome;
}

OclOutcome ocl_apply_postconditions(Ocl *ocl, const Contract *contract, const OclClauses *clauses)
{
    Ocl survey = *ocl;
    survey.translator.domains = NULL;
    survey.navigated.items = NULL;
    survey.navigated.count = survey.navigated.capacity = 0;
    survey.rule = rewrite_new(&ocl->model->schema, contract->position);
    apply_all(&survey, contract, clauses, true);
    ocl->writes = survey.writes;
    ocl->reads_new_state = true;
    return apply_all(ocl, contract, clauses, false);
}
