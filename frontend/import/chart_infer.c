/* Sorts flow from constants along assignments. Then each assignment is tried: if it cannot be
 * translated its variable is lost, and that flows on to the variables that are calculated from it.
 */
#include "frontend/import/chart_data.h"

static void add_reader(ChartData *data, const Syntax *code, Index write)
{
    ChartDatum *datum = chart_data_find(data, code);
    if (datum)
        VEC_PUSH(data->arena, &datum->readers, write);
    for (size_t i = 0; !datum && i < code->parts.count; i++)
        add_reader(data, syntax_part(code, i), write);
}

static bool gives_an_operand(const ChartData *data, const Syntax *code)
{
    return code->kind == SYNTAX_IF ||
           (data->translator.is_script && (code->kind == SYNTAX_AND || code->kind == SYNTAX_OR));
}

static SnippetSort likely_sort(ChartData *data, const Syntax *code)
{
    const ChartDatum *datum = chart_data_find(data, code);
    if (datum)
        return datum->sort == SORT_RECORD ? SORT_OTHER : datum->sort;
    if (gives_an_operand(data, code)) {
        const SnippetSort first = likely_sort(data, syntax_part(code, code->parts.count - 2));
        return first != SORT_UNKNOWN ? first : likely_sort(data, VEC_LAST(&code->parts));
    }
    if (code->op == OP_NOT || code->kind == SYNTAX_COMPARISON || code_is_logical(code))
        return SORT_BOOL;
    if (code->op == OP_ADD && (likely_sort(data, syntax_part(code, 0)) == SORT_SYMBOL ||
                               likely_sort(data, syntax_part(code, 1)) == SORT_SYMBOL))
        return SORT_SYMBOL;
    if ((code->kind == SYNTAX_OPERATOR && code->op != OP_ITEM) ||
        code_is_name(code_receiver(code), "Math"))
        return SORT_INTEGER;
    const SnippetSort sort = term_translate(&data->translator, code).sort;
    return sort == SORT_NULL ? SORT_UNKNOWN : sort;
}

bool may_be_truth(ChartData *data, const Syntax *code)
{
    if (!data->translator.is_script)
        return true;
    if (gives_an_operand(data, code))
        return may_be_truth(data, syntax_part(code, code->parts.count - 2)) &&
               may_be_truth(data, VEC_LAST(&code->parts));
    const ChartDatum *datum = chart_data_find(data, code);
    if (datum)
        return !datum->is_mixed && !datum->absences &&
               (datum->sort == SORT_BOOL || datum->sort == SORT_UNKNOWN);
    if (code->op == OP_NOT || code->kind == SYNTAX_COMPARISON || code->kind == SYNTAX_TRUTH ||
        code_is_logical(code))
        return true;
    const bool is_named =
        code->kind == SYNTAX_NAME || code->kind == SYNTAX_FIELD || code->kind == SYNTAX_CALL;
    const bool is_in_data = code->parts.count > 0 && code->kind != SYNTAX_CALL &&
                            chart_data_find(data, syntax_part(code, 0));
    Translator trial = data->translator;
    data->translator.domains = NULL;
    const Term term = term_translate(&data->translator, code);
    data->translator = trial;
    return term.syntax ? term.sort == SORT_BOOL && !term.absences
                       : (is_named || code->op == OP_ITEM) && !is_in_data &&
                             !code_is_name(code_receiver(code), "Math");
}

/* A rule says whether it has changed what is known about the target. */
typedef bool WriteRule(ChartData *data, const DatumWrite *write);

static bool learn_sort(ChartData *data, const DatumWrite *write)
{
    ChartDatum *target = write->target;
    const bool is_array = target->sort == SORT_LIST;
    SnippetSort *sort = is_array ? &target->item_sort : &target->sort;
    const Syntaxes items = array_new_items(write->value);
    if (*sort != SORT_UNKNOWN || (is_array && items.count == 0))
        return false;
    *sort = likely_sort(data, is_array ? items.items[0] : write->value);
    *sort = *sort == SORT_LIST ? SORT_OTHER : *sort;
    return *sort != SORT_UNKNOWN;
}

static bool learn_array_loss(ChartData *data, const DatumWrite *write)
{
    ChartDatum *array = write->target;
    if (array_written(data, array, write->value).syntax)
        return false;
    if (datum_is_length(array))
        chart_data_lose(data, array);
    array->item_sort = SORT_OTHER;
    return true;
}

/* A boolean can be given an opaque value: that is an input. */
static bool learn_loss(ChartData *data, const DatumWrite *write)
{
    ChartDatum *target = write->target;
    if (!datum_is_tracked(target))
        return false;
    if (target->sort == SORT_LIST)
        return learn_array_loss(data, write);
    const Term value = term_translate(&data->translator, write->value);
    const bool is_tested = target->sort == SORT_BOOL &&
                           (value.syntax ? !data->translator.is_script && value.sort == SORT_INTEGER
                                         : may_be_truth(data, write->value));
    /* Text that is put together and never read would only add bounds that the chart does not have.
     */
    if (value.is_computed && !target->is_read) {
        target->is_lost = true;
        return true;
    }
    if (!is_tested && !term_fits(&data->translator, target->sort, target->domain, value)) {
        chart_data_lose(data, target);
        target->is_mixed = value.syntax || target->sort == SORT_BOOL;
        return true;
    }
    const unsigned known = target->absences;
    target->absences |= value.sort == SORT_NULL && !value.absences ? ABSENT_NULL : value.absences;
    return target->absences != known;
}

static void propagate(ChartData *data, WriteRule *rule)
{
    IndexVec queue = {0};
    for (Index i = 0; i < data->writes.count; i++)
        VEC_PUSH(data->arena, &queue, i);
    for (size_t next = 0; next < queue.count; next++) {
        const Index number = queue.items[next];
        const DatumWrite *write = &data->writes.items[number];
        chart_data_visit(data, write->site);
        if (rule(data, write)) {
            VEC_APPEND(data->arena, &queue, &write->target->readers);
            VEC_PUSH(data->arena, &queue, number);
        }
    }
}

/* An array or a member that nothing depends on would only add bounds that the chart does not have.
 * Owners come before their members. */
static void settle(ChartDatum *datum)
{
    const ChartDatum *owner = datum->owner;
    const bool is_part = datum->sort == SORT_LIST || (owner && datum->sort != SORT_RECORD);
    datum->is_lost |= datum->sort == SORT_UNKNOWN || datum->sort == SORT_OTHER ||
                      (!datum->event && !datum->is_assigned) || (is_part && !datum->is_read) ||
                      (owner && (owner->is_lost || owner->sort != SORT_RECORD));
    if (datum->item_sort == SORT_UNKNOWN)
        datum->item_sort = SORT_OTHER;
    if (owner)
        datum->is_set_at_reset |= owner->is_set_at_reset;
    if (datum->event || datum->is_set_at_reset || datum->sort == SORT_LIST)
        return;
    if (datum->starts_undefined || datum->sort == SORT_SYMBOL)
        datum->absences =
            datum->declared && !datum->starts_undefined ? ABSENT_NULL : ABSENT_UNDEFINED;
}

void chart_data_infer(ChartData *data)
{
    data->translator = (Translator){.arena = data->arena, .resolve = chart_resolve};
    chart_data_collect(data);
    for (Index i = 0; i < data->writes.count; i++) {
        const DatumWrite *write = &data->writes.items[i];
        chart_data_visit(data, write->site);
        add_reader(data, write->value, i);
        if (!write->target->items_are_read)
            write->target->item_sort = SORT_OTHER;
    }
    propagate(data, learn_sort);
    for (size_t i = 0; i < data->data.count; i++)
        settle(data->data.items[i]);
    propagate(data, learn_loss);
}
