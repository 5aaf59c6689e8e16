/* Each rule of a module becomes an operation. All is translated twice: the first time finds the
 * errors and the values that meet, from which the bounds follow. */
#include "frontend/import/henshin/henshin.h"

#include "base/files.h"
#include "frontend/import/henshin/grammar.h"

typedef struct {
    Grammar grammar;
    const LoadOptions *options;
    const XmlElement *root, *start;
    XmiObjects rules, packages;
} Module;

static bool recognises(const Source *source)
{
    return xml_root_mentions(source, "/Henshin\"") || xml_root_is(source, "TransformationSystem") ||
           (xml_root_is(source, "Module") && xml_root_mentions(source, "enshin"));
}

/* xsi:schemaLocation = { namespace file }. Rules may know their metamodel by
 * its namespace alone. */
static void follow_schema_locations(Xmi *xmi, const XmlElement *root)
{
    const char *text = xml_prefixed_attribute(root, "schemaLocation");
    const StringVec words = string_split(xmi->arena, text ? text : "", ' ');
    const char *uri = NULL;
    for (size_t i = 0; i < words.count; i++) {
        if (!*words.items[i])
            continue;
        const XmlElement *package = uri ? xmi_open_beside(xmi, root, words.items[i]) : NULL;
        if (package)
            xmi_name_file(xmi, uri, package);
        uri = uri ? NULL : words.items[i];
    }
}

static bool open_metamodel(Xmi *xmi, const char *path)
{
    const Source *source = source_read(xmi->arena, path, NOWHERE, xmi->diag);
    const XmlElement *root = source ? xmi_open(xmi, source) : NULL;
    if (root && !xmi_text(root, "nsURI"))
        diag_error(xmi->diag, root->position,
                   "--metamodel: this is no Ecore package with an nsURI");
    else if (root)
        xmi_name_file(xmi, xmi_text(root, "nsURI"), root);
    return xmi_text(root, "nsURI") != NULL;
}

static bool open_start(Module *module)
{
    Xmi *xmi = module->grammar.xmi;
    if (!module->options->start) {
        diag_note(xmi->diag, module->root->position, "there are no objects to begin with");
        diag_hint(xmi->diag, "name an instance with --start FILE");
        return true;
    }
    const Source *source = source_read(xmi->arena, module->options->start, NOWHERE, xmi->diag);
    module->start = source ? xmi_open(xmi, source) : NULL;
    if (module->start)
        follow_schema_locations(xmi, module->start);
    return module->start != NULL;
}

static void find_units(Module *module)
{
    Xmi *xmi = module->grammar.xmi;
    for (const XmlElement *at = module->root; at; at = xmi_next(at, module->root)) {
        const XmiObjects imports = xmi_values(xmi, at, "imports");
        VEC_APPEND(xmi->arena, &module->packages, &imports);
        if (xmi_is(at, "Rule rules") && !string_equal(at->name, "multiRules"))
            VEC_PUSH(xmi->arena, &module->rules, at);
        else if (string_equal(at->name, "units") || string_equal(at->name, "transformationUnits"))
            diag_note(xmi->diag, at->position, "the control unit '%s' is not used",
                      xmi_name(xmi, at));
    }
}

/* One of several that is missing matters only if a node needs it. */
static bool has_metamodel(Module *module)
{
    for (size_t i = 0; i < module->packages.count; i++)
        if (!xmi_is_proxy(module->packages.items[i]))
            return true;
    if (module->packages.count == 0)
        return true;
    xmi_require(module->grammar.xmi, module->packages.items[0]);
    diag_hint(module->grammar.xmi->diag, "name its .ecore file with --metamodel FILE");
    return false;
}

static bool is_skipped(const Module *module, const XmlElement *rule)
{
    return string_vec_find(&module->options->skipped, xmi_name(module->grammar.xmi, rule)) !=
           NO_INDEX;
}

static Doc *describe_rules(Module *module)
{
    Grammar *grammar = &module->grammar;
    Doc *operations = doc_map(grammar->arena);
    Interner names = {0};
    for (size_t i = 0; i < module->rules.count; i++) {
        const XmlElement *rule = module->rules.items[i];
        const char *name = xmi_name(grammar->xmi, rule);
        doc_put(operations, intern_fresh_name(grammar->arena, &names, *name ? name : "rule", "_"),
                is_skipped(module, rule) ? doc_map(grammar->arena)
                                         : grammar_describe_rule(grammar, rule));
    }
    return operations;
}

/* Room for the calls that create as many objects as a rule needs, and for one more call. */
static size_t room_for(Population population)
{
    size_t room = population.start_count > 0 ? population.start_count : population.created_count;
    while (population.created_count > 0 && room < population.matched_count)
        room += population.created_count;
    return room + population.created_count;
}

static void bound_classes(Grammar *grammar)
{
    for (size_t i = 0; i < grammar->classes.count; i++) {
        const size_t room = room_for(grammar->populations[i]);
        grammar->schema.classes.items[i].max = room > 0 ? room : 1;
        if ((int64_t)room > grammar->largest_population)
            grammar->largest_population = (int64_t)room;
    }
}

/* Its notes come again the second time, so they are not heard. */
static void rehearse(Module *module)
{
    Grammar *grammar = &module->grammar;
    Diagnostics *heard = grammar->xmi->diag;
    Diagnostics unheard = diag_new(grammar->arena);
    grammar->xmi->diag = &unheard;
    grammar->domains = &grammar->schema.domains;
    if (module->start)
        grammar_describe_instance(grammar, module->start);
    for (size_t i = 0; i < module->rules.count; i++)
        if (!is_skipped(module, module->rules.items[i]))
            grammar_survey_rule(grammar, module->rules.items[i]);
    bound_classes(grammar);
    describe_rules(module);
    grammar->domains = NULL;
    grammar->xmi->diag = heard;
    schema_close(&grammar->schema);
}

static bool read_henshin(Arena *arena, const Source *source, const LoadOptions *options,
                         Import *import, Diagnostics *diag)
{
    const size_t error_count = diag->error_count;
    Xmi xmi = {arena, diag};
    Module module = {{&xmi, arena, schema_new(arena)}, options, xmi_open(&xmi, source)};
    module.grammar.schema.domains.takes_numerals = true;
    if (!module.root || !open_start(&module))
        return false;
    for (size_t i = 0; i < options->metamodels.count; i++)
        if (!open_metamodel(&xmi, options->metamodels.items[i]))
            return false;
    find_units(&module);
    if (diag->error_count > error_count || !has_metamodel(&module) ||
        !grammar_read_metamodel(&module.grammar, &module.packages))
        return false;
    rehearse(&module);
    Doc *objects = module.start ? grammar_describe_instance(&module.grammar, module.start) : NULL;
    Doc *operations = describe_rules(&module);
    if (diag->error_count > error_count)
        return false;
    const char *name = xmi_name(&xmi, module.root);
    Doc *model_name = doc_at(doc_string(arena, *name ? name : path_stem(arena, source->path)),
                             module.root->position);
    VEC_PUSH(arena, &import->descriptions,
             schema_describe(&module.grammar.schema, model_name, objects, operations, diag));
    return true;
}

const Reader henshin_reader = {"Henshin", recognises, read_henshin};
