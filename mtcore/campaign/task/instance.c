#include "mtcore/campaign/task/instance.h"

Instance *instance_new(const Campaign *campaign, Evaluation *evaluation)
{
    return campaign->model.template ? instance_from_model(campaign, evaluation)
                                    : instance_from_pddl(campaign, evaluation);
}

const Source *instance_fill(const TemplateFile *file, Evaluation *evaluation)
{
    const char *text = template_fill(file->template, evaluation);
    if (!evaluation_goes_on(evaluation))
        return NULL;
    return source_from_string(evaluation->arena, file->name, text);
}

const char *instance_text(const Campaign *campaign, Evaluation *evaluation)
{
    const TemplateFile *file = campaign->model.template ? &campaign->model : &campaign->problem;
    Text text = text_new(evaluation->arena);
    text_add(&text, template_fill(file->template, evaluation));
    for (size_t i = 0; i < campaign->goals.count; i++) {
        const char *goal = template_fill(campaign->goals.items[i].template, evaluation);
        if (*string_trim(evaluation->arena, goal))
            text_format(&text, "\n# goal: %s", string_trim(evaluation->arena, goal));
    }
    if (!string_ends_with(text_string(&text), "\n"))
        text_add_char(&text, '\n');
    return text_string(&text);
}
