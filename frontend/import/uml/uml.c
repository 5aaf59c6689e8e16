/* Finds what a UML file holds. Each state machine that is not merely another's submachine becomes a
 * model. So does the class diagram, if it has contracts or is all that there is. */
#include "frontend/import/uml/uml.h"

#include "base/files.h"
#include "frontend/import/chart_times.h"
#include "frontend/import/uml/class_model.h"
#include "frontend/import/uml/diagram.h"

typedef struct {
    const XmlElement *element;
    const char *name;
    size_t state_count;
    XmiObjects strays; /* its transitions that stand outside it */
} Machine;

typedef struct {
    Xmi xmi;
    const XmlElement *root;
    const char *wanted; /* by --machine */
    Interner machine_elements;
    VEC(Machine) machines;
    Interner submachines;
    Interner model_names, operation_names;
    size_t class_count;
    bool is_timed;
} UmlFile;

static const char *model_name(UmlFile *file, const XmlElement *element)
{
    const char *name = xmi_name(&file->xmi, element);
    if (!*name && element)
        name = xmi_name(&file->xmi, xmi_container(element));
    return intern_fresh_name(
        file->xmi.arena, &file->model_names,
        *name ? name : path_stem(file->xmi.arena, file->root->position.source->path), "_");
}

/* Some tools draw states straight into a package, which then stands for the machine. NULL for the
 * states of UML 1's activity graphs. */
static const XmlElement *machine_of(const XmlElement *state)
{
    const XmlElement *at = xmi_container(state);
    while (at && (uml_is_state(at) || xmi_is(at, "Region region CompositeState")))
        at = xmi_container(at);
    return xmi_is(at, "ActivityGraph") ? NULL : at;
}

static void add_state(UmlFile *file, const XmlElement *state)
{
    Arena *arena = file->xmi.arena;
    const XmlElement *element = machine_of(state);
    if (!element)
        return;
    const Interned machine = xmi_intern(arena, &file->machine_elements, element);
    if (machine.is_new)
        VEC_PUSH(arena, &file->machines, (Machine){element, model_name(file, element)});
    file->machines.items[machine.index].state_count++;
    const XmlElement *submachine = xmi_value_or_proxy(&file->xmi, state, "submachine");
    if (submachine && submachine != element)
        xmi_intern(arena, &file->submachines, submachine);
}

static Machine *machine_around(const UmlFile *file, const XmlElement *element)
{
    const Index found = element ? xmi_find(&file->machine_elements, machine_of(element)) : NO_INDEX;
    return found == NO_INDEX ? NULL : &file->machines.items[found];
}

static void add_stray(UmlFile *file, const XmlElement *transition)
{
    Machine *machine = machine_around(file, xmi_value_or_proxy(&file->xmi, transition, "source"));
    if (machine)
        VEC_PUSH(file->xmi.arena, &machine->strays, transition);
}

static void survey(UmlFile *file)
{
    for (const XmlElement *at = file->root; at; at = xmi_next(at, file->root)) {
        if (uml_is_state(at))
            add_state(file, at);
        file->class_count += uml_is_class(at);
    }
    for (const XmlElement *at = file->root; at; at = xmi_next(at, file->root)) {
        if (uml_is_transition(at) && !machine_around(file, at))
            add_stray(file, at);
        else if (uml_is_machine(at) && xmi_find(&file->machine_elements, at) == NO_INDEX)
            diag_note(file->xmi.diag, at->position,
                      "the machine '%s' has no states, and is left out", xmi_name(&file->xmi, at));
    }
}

static void read_transitions(const UmlFile *file, UmlDiagram *diagram, const Copy *copy)
{
    diagram_read_segments(diagram, copy);
    const Index found = xmi_find(&file->machine_elements, copy->machine);
    for (size_t i = 0; found != NO_INDEX && i < file->machines.items[found].strays.count; i++)
        diagram_read_segment(diagram, copy, file->machines.items[found].strays.items[i]);
}

static Doc *describe_machine(UmlFile *file, const Machine *machine)
{
    Xmi *xmi = &file->xmi;
    const size_t error_count = xmi->diag->error_count;
    UmlDiagram diagram = {
        xmi, xmi->arena, xmi->diag,
        chart_new(xmi->arena, machine->name, machine->element->position, OTHERWISE_IGNORE),
        .is_timed = file->is_timed};
    diagram_read_vertices(&diagram, machine->element);
    for (size_t i = 0; i < diagram.copies.count; i++)
        read_transitions(file, &diagram, diagram.copies.items[i]);
    if (xmi->diag->error_count > error_count)
        return NULL;
    diagram_settle_triggers(&diagram);
    diagram_settle_pseudostates(&diagram);
    diagram_add_transitions(&diagram);
    if (file->is_timed)
        chart_time_events(diagram.chart, xmi->diag);
    Doc *description = chart_describe(diagram.chart, xmi->diag);
    const Doc *operations = doc_get(description, "operations");
    for (size_t i = 0; i < doc_count(operations); i++)
        intern_string(xmi->arena, &file->operation_names, operations->entries.items[i].key);
    return description;
}

static bool is_wanted(const UmlFile *file, const char *name)
{
    return file->wanted && string_equal(file->wanted, name);
}

/* Machines that only use each other are all read, so that the ring is reported. */
static void add_machines(UmlFile *file, Import *import)
{
    size_t host_count = 0;
    for (size_t i = 0; i < file->machines.count; i++)
        host_count += xmi_find(&file->submachines, file->machines.items[i].element) == NO_INDEX;
    for (size_t i = 0; i < file->machines.count; i++) {
        const Machine *machine = &file->machines.items[i];
        const bool is_host =
            host_count == 0 || xmi_find(&file->submachines, machine->element) == NO_INDEX;
        import->counts.states += machine->state_count;
        Doc *description = (file->wanted ? is_wanted(file, machine->name) : is_host)
                               ? describe_machine(file, machine)
                               : NULL;
        if (description)
            VEC_PUSH(file->xmi.arena, &import->descriptions, description);
    }
}

static const XmlElement *top_package(const UmlFile *file)
{
    const XmlElement *at = file->root;
    while (at && !xmi_is(at, "Model Package"))
        at = xmi_next(at, file->root);
    return at;
}

static void pass_on(const Diagnostics *said, Diagnostics *heard)
{
    for (size_t i = 0; i < said->list.count; i++) {
        const Diagnostic *message = &said->list.items[i];
        (message->kind == DIAG_NOTE ? diag_note
         : message->kind == DIAG_WARNING
             ? diag_warning
             : diag_error)(heard, message->position, "%s", message->message);
        if (message->hint)
            diag_hint(heard, "%s", message->hint);
    }
}

/* Beside machines, a class diagram without contracts is read only if it is asked for. */
static void add_classes(UmlFile *file, Import *import)
{
    Xmi *xmi = &file->xmi;
    Diagnostics *heard = xmi->diag;
    Diagnostics said = diag_new(xmi->arena);
    ClassModel model = {xmi, xmi->arena, xmi->diag = &said, schema_new(xmi->arena)};
    const bool is_sound =
        class_model_read(&model, file->root) && class_model_read_constraints(&model, file->root);
    xmi->diag = model.diag = heard;
    bool has_contract = false;
    for (size_t i = 0; i < model.contracts.count; i++) {
        has_contract |= contract_is_stated(&model.contracts.items[i]);
        import->counts.operations +=
            intern_find_string(&file->operation_names, model.contracts.items[i].label) == NO_INDEX;
    }
    const char *name = model_name(file, top_package(file));
    if (file->wanted ? !is_wanted(file, name) : !has_contract && file->machines.count > 0) {
        if (!file->wanted)
            diag_note(heard, model.classes.items[0]->position,
                      "the classes have no contracts; --machine '%s' reads them alone", name);
        return;
    }
    pass_on(&said, heard);
    if (is_sound)
        VEC_PUSH(xmi->arena, &import->descriptions,
                 class_model_describe(&model, name, file->root->position));
}

static void report_nothing_read(const UmlFile *file)
{
    Diagnostics *diag = file->xmi.diag;
    if (file->model_names.keys.count > 0) {
        StringVec names = {0};
        for (Index i = 0; i < file->model_names.keys.count; i++)
            VEC_PUSH(file->xmi.arena, &names, intern_string_at(&file->model_names, i));
        diag_error(diag, NOWHERE, "--machine: the file has no machine '%s'", file->wanted);
        diag_suggest(diag, file->wanted, names.items, names.count);
        return;
    }
    diag_error(diag, file->root->position,
               "this XML has no UML state machine or class; its root is <%s>", file->root->name);
    diag_hint(diag, "XML is read as UML in XMI, Henshin rules, SCXML or GraphML; "
                    "give a Henshin instance with --start");
}

static bool read_uml(Arena *arena, const Source *source, const LoadOptions *options, Import *import,
                     Diagnostics *diag)
{
    const size_t error_count = diag->error_count;
    UmlFile file = {
        .xmi = {arena, diag}, .wanted = options->machine, .is_timed = options->is_timed};
    file.root = xmi_open(&file.xmi, source);
    if (!file.root)
        return false;
    survey(&file);
    add_machines(&file, import);
    import->has_counts = !file.wanted;
    import->counts.operations = file.operation_names.keys.count;
    import->counts.classes = file.class_count;
    if (file.class_count > 0)
        add_classes(&file, import);
    if (import->descriptions.count == 0 && diag->error_count == error_count)
        report_nothing_read(&file);
    return diag->error_count == error_count;
}

const Reader uml_reader = {"UML", xml_is_likely, read_uml};
