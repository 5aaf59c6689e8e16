/* Text with gaps, in the style of Jinja:
 *
 *     {{ phrase }}
 *     {% for i in 1..n %} ... {% endfor %}
 *     {% if phrase %} ... {% elif phrase %} ... {% else %} ... {% endif %}
 */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_TEMPLATE_H
#define MTCORE_CAMPAIGN_LANGUAGE_TEMPLATE_H

#include "mtcore/campaign/language/check.h"
#include "mtcore/campaign/language/evaluate.h"

enum { TEMPLATE_MAX_DEPTH = 50, TEMPLATE_MAX_MEGABYTES = 64 };

typedef struct Template Template;

/* Also checks its names. NULL after errors. The text must outlive the template. */
const Template *template_parse(Excerpt text, Vocabulary *vocabulary);

/* Means nothing if the evaluation has failed. */
const char *template_fill(const Template *template, Evaluation *evaluation);

#endif
