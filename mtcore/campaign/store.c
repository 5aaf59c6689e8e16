/* A change touches a case if the case had no plan, if its plan takes an action that has changed or
 * gone, if a changed or new action can now be of use for its goal, or if anything but actions has
 * changed. */
#include "mtcore/campaign/store.h"

#include "base/hash.h"
#include "base/journal.h"
#include "pddl/plan_read.h"
#include "pddl/print.h"
#include "search/ground/ground.h"

#include <inttypes.h>

enum { STORE_FORMAT = 1 };

typedef struct {
    Answer answer;
    const char *frame;
    Interner actions; /* their hashes */
} Stored;

struct AnswerStore {
    Arena *arena;
    Journal *journal;
    StoreMode mode;
    Interner keys;
    VEC(Stored) stored;
    bool was_finished;
};

static const char *hash_of(const Text *text)
{
    return string_format(text->arena, "%016" PRIx64, hash_bytes(text_string(text), text->length));
}

static const char *key_of(const CaseQuestion *question, const Index *row)
{
    const Campaign *campaign = question->campaign;
    Text text = text_new(question->instance->arena);
    text_format(&text, "%s\n%g %zu %" PRIu64 " %d", planner_spec_portable_name(question->planner),
                campaign->limits.seconds, campaign->limits.memory, campaign->proof_work,
                campaign->demands_optimal);
    for (Index i = 0; i < campaign->parameters.count; i++)
        text_format(&text, "\n%s", pict_value_name(campaign->names, (Choice){i, row[i]}, 0));
    return hash_of(&text);
}

/* Of the task with only this action, and no problem; or with NO_INDEX, of all but the actions. */
static const char *hash_of_part(const Instance *instance, Index action)
{
    PddlTask part = *instance->input.task;
    if (action != NO_INDEX)
        part.actions.items += action;
    part.actions.count = action != NO_INDEX;
    Text text = text_new(instance->arena);
    pddl_print_domain(&text, &part);
    if (action == NO_INDEX)
        pddl_print_problem(&text, &part);
    return hash_of(&text);
}

static void read_entry(void *context, const Doc *entry)
{
    AnswerStore *store = context;
    const char *key = doc_get_string(entry, "key");
    const char *frame = doc_get_string(entry, "frame");
    const Doc *actions = doc_get(entry, "actions");
    Stored stored = {0};
    store->was_finished = doc_get(entry, "finished") != NULL;
    if (!key || !frame || !answer_from_doc(store->arena, doc_get(entry, "answer"), &stored.answer))
        return;
    stored.frame = string_copy(store->arena, frame);
    for (size_t i = 0; i < doc_count(actions); i++)
        if (doc_item(actions, i)->kind == DOC_STRING)
            intern_string(store->arena, &stored.actions, doc_item(actions, i)->string);
    const Interned filed = intern_string(store->arena, &store->keys, key);
    if (filed.is_new)
        VEC_PUSH(store->arena, &store->stored, stored);
    store->stored.items[filed.index] = stored;
}

AnswerStore *store_open(Arena *arena, const char *path, StoreMode mode, Diagnostics *diag)
{
    AnswerStore *store = ARENA_NEW(arena, AnswerStore);
    *store = (AnswerStore){arena, .mode = mode};
    const JournalOptions options = {path, "campaign", STORE_FORMAT,
                                    mode == STORE_FRESH ? NULL : read_entry, store};
    store->journal = journal_open(arena, &options, diag);
    if (!store->journal)
        return NULL;
    if (mode == STORE_RESUME && store->was_finished) {
        journal_clear(store->journal);
        store->keys = (Interner){0};
    }
    if (mode == STORE_CHANGED && store->stored.count == 0)
        diag_note(diag, NOWHERE, "'%s' holds no earlier run, so every case is planned", path);
    return store;
}

bool store_close(AnswerStore *store, bool is_finished, Diagnostics *diag)
{
    Doc *entry = doc_map(store->arena);
    doc_put_bool(entry, "finished", true);
    if (is_finished)
        journal_append(store->journal, store->arena, entry);
    return journal_close(store->journal, diag);
}

static bool plan_is_touched(const Instance *instance, const Answer *answer, const bool *has_changed)
{
    Diagnostics ignored = diag_new(instance->arena);
    const Source *source = source_from_string(instance->arena, "plan", answer->plan);
    const Plan *plan = plan_read(instance->arena, instance->input.task, source, &ignored);
    for (size_t i = 0; plan && i < plan->steps.count; i++)
        if (has_changed[plan->steps.items[i].action])
            return true;
    return !plan;
}

static bool change_is_of_use(const CaseQuestion *question, const bool *has_changed)
{
    const PddlTask *task = question->instance->input.task;
    Arena *scratch = arena_new(question->instance->arena);
    Budget part = budget_part(question->budget, question->campaign->proof_work);
    const GroundTask *ground = ground_task(scratch, task, &task->goal, 1, &part);
    if (ground)
        ground = ground_task_relevant(scratch, ground, &(Index){0}, 1);
    bool is_of_use = !ground;
    for (size_t i = 0; ground && i < ground->operator_count; i++)
        is_of_use |= has_changed[ground->operators[i].action];
    arena_destroy(scratch);
    return is_of_use;
}

const Answer *store_find(const AnswerStore *store, const CaseQuestion *question, const Index *row)
{
    const Instance *instance = question->instance;
    const Index found = intern_find_string(&store->keys, key_of(question, row));
    const Stored *stored = found == NO_INDEX ? NULL : &store->stored.items[found];
    if (!stored || !string_equal(stored->frame, hash_of_part(instance, NO_INDEX)))
        return NULL;
    const Answer *answer = &stored->answer;
    if (question->wants_conflict && answer_lacks_plan(answer) && !answer->has_conflict)
        return NULL;
    const size_t action_count = instance->input.task->actions.count;
    bool *has_changed = ARENA_ARRAY(instance->arena, bool, action_count);
    bool is_same = action_count == stored->actions.keys.count;
    for (Index i = 0; i < action_count; i++) {
        has_changed[i] =
            intern_find_string(&stored->actions, hash_of_part(instance, i)) == NO_INDEX;
        is_same &= !has_changed[i];
    }
    if (is_same)
        return answer;
    const bool is_touched = store->mode != STORE_CHANGED || answer->outcome != RUN_SOLVED ||
                            answer->better_plan || plan_is_touched(instance, answer, has_changed) ||
                            change_is_of_use(question, has_changed);
    return is_touched ? NULL : answer;
}

bool store_add(AnswerStore *store, const CaseQuestion *question, const Index *row,
               const Answer *answer)
{
    const Instance *instance = question->instance;
    Doc *entry = doc_map(instance->arena);
    doc_put_string(entry, "key", key_of(question, row));
    doc_put_string(entry, "frame", hash_of_part(instance, NO_INDEX));
    Doc *actions = doc_put_list(entry, "actions");
    for (Index i = 0; i < instance->input.task->actions.count; i++)
        doc_push(actions, doc_string(instance->arena, hash_of_part(instance, i)));
    doc_put(entry, "answer", answer_to_doc(instance->arena, answer));
    return journal_append(store->journal, instance->arena, entry);
}
