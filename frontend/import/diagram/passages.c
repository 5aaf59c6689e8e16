/* Finds the diagrams of a file, and tells state diagrams from the other kinds. */
#include "frontend/import/diagram/sketch.h"

#include "base/utf8.h"

#include <string.h>

/* By their first words, in lower case. */
static const char *const mermaid_kinds[][2] = {
    {"statediagram statediagram-v2", NULL},
    {"graph flowchart flowchart-elk", "flowchart"},
    {"sequencediagram zenuml", "sequence diagram"},
    {"classdiagram classdiagram-v2", "class diagram"},
    {"erdiagram", "entity relationship diagram"},
    {"gantt", "Gantt chart"},
    {"pie", "pie chart"},
    {"journey", "user journey"},
    {"gitgraph", "Git graph"},
    {"mindmap", "mind map"},
    {"timeline", "timeline"},
    {"requirementdiagram", "requirement diagram"},
    {"c4context c4container c4component c4dynamic c4deployment", "C4 diagram"},
    {"quadrantchart xychart-beta sankey-beta radar-beta", "chart"},
    {"block-beta architecture-beta packet-beta kanban", "block diagram"},
};

static const char *const plantuml_kinds[][2] = {
    {"participant activate deactivate autonumber boundary alt loop", "sequence diagram"},
    {"class interface enum abstract entity", "class diagram"},
    {"object map", "object diagram"},
    {"usecase", "use case diagram"},
    {"start stop if while repeat partition (*)", "activity diagram"},
    {"component package node cloud artifact rectangle database", "component diagram"},
    {"robust concise clock", "timing diagram"},
};

const char *line_keyword(Arena *arena, const char *text, const char **rest)
{
    size_t length = 0;
    while (text[length] && !strchr(":{;", text[length]) && utf8_blank_size(text + length) == 0)
        length++;
    *rest = utf8_after_blanks(text + length);
    return string_lower(arena, string_slice(arena, text, length));
}

static DiagramLines lines_of(Arena *arena, const Source *source)
{
    DiagramLines lines = {0};
    for (const char *at = source->text; *at;) {
        const size_t length = strcspn(at, "\n");
        const Position position = {source, (uint32_t)lines.count + 1,
                                   (uint32_t)strspn(at, " \t") + 1};
        VEC_PUSH(arena, &lines,
                 (DiagramLine){words_of(arena, string_slice(arena, at, length), length), position});
        at += length + (at[length] == '\n');
    }
    return lines;
}

static DiagramLines part_of(DiagramLines lines, size_t first, size_t end)
{
    return (DiagramLines){lines.items + first, end - first};
}

static size_t find_line(DiagramLines lines, size_t from, const char *start)
{
    while (from < lines.count && !string_starts_with(lines.items[from].text, start))
        from++;
    return from;
}

/* Without the comments between those marks, which may span lines, and without empty lines. */
static DiagramLines without_comments(Arena *arena, DiagramLines lines, const char *opener,
                                     const char *closer)
{
    DiagramLines kept = {0};
    bool is_open = false;
    for (size_t i = 0; i < lines.count; i++) {
        Text text = text_new(arena);
        for (const char *at = lines.items[i].text; *at;) {
            const char *mark = is_open ? closer : opener;
            const bool is_mark =
                string_starts_with(at, mark) && (is_open || text.length == 0 || at[-1] == ' ');
            if (!is_mark && !is_open)
                text_add_char(&text, *at);
            is_open ^= is_mark;
            at += is_mark ? strlen(mark) : 1;
        }
        const char *rest = string_trim(arena, text_string(&text));
        if (*rest)
            VEC_PUSH(arena, &kept, (DiagramLine){rest, lines.items[i].position});
    }
    return kept;
}

/* Mermaid. */

static DiagramLines mermaid_statements(Arena *arena, DiagramLines lines)
{
    lines = without_comments(arena, lines, "%%{", "}%%");
    DiagramLines kept = {0};
    for (size_t i = 0; i < lines.count; i++) {
        DiagramLine line = lines.items[i];
        const char *comment = strstr(line.text, " %%");
        if (string_starts_with(line.text, "%%"))
            continue;
        if (comment)
            line.text = string_slice(arena, line.text, (size_t)(comment - line.text));
        if (kept.count == 0 && string_equal(line.text, "---"))
            i = find_line(lines, i + 1, "---");
        else if (*line.text)
            VEC_PUSH(arena, &kept, line);
    }
    return kept;
}

static bool add_mermaid(Arena *arena, Passages *passages, DiagramLines lines, const char *name)
{
    lines = mermaid_statements(arena, lines);
    const char *rest = "";
    const char *keyword = lines.count > 0 ? line_keyword(arena, lines.items[0].text, &rest) : "";
    for (size_t i = 0; i < COUNT_OF(mermaid_kinds); i++) {
        if (word_is_any(keyword, mermaid_kinds[i][0])) {
            VEC_PUSH(arena, passages,
                     (Passage){true, name, lines.items[0].position, mermaid_kinds[i][1],
                               part_of(lines, 1, lines.count)});
            return true;
        }
    }
    return false;
}

/* PlantUML. */

/* It has no header: what is drawn decides, and arrows alone make a sequence diagram. */
static const char *plantuml_kind(Arena *arena, DiagramLines lines)
{
    const char *kind = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *text = lines.items[i].text;
        const char *rest = NULL;
        const char *keyword = line_keyword(arena, text, &rest);
        if (string_equal(keyword, "state") || string_starts_with(text, "[*]") ||
            strstr(text, "> [*]") || strstr(text, ">[*]"))
            return NULL;
        for (size_t k = 0; !kind && k < COUNT_OF(plantuml_kinds); k++)
            kind = word_is_any(keyword, plantuml_kinds[k][0]) ? plantuml_kinds[k][1] : NULL;
    }
    return kind ? kind : "sequence diagram";
}

static void add_plantuml(Arena *arena, Passages *passages, DiagramLines lines, Passage passage)
{
    DiagramLines uncommented = {0};
    lines = without_comments(arena, lines, "/'", "'/");
    for (size_t i = 0; i < lines.count; i++)
        if (*lines.items[i].text != '\'')
            VEC_PUSH(arena, &uncommented, lines.items[i]);
    passage.lines = uncommented;
    passage.other_kind =
        passage.other_kind ? passage.other_kind : plantuml_kind(arena, uncommented);
    VEC_PUSH(arena, passages, passage);
}

/* From `@startuml NAME` at `first`; gives the line of its end. */
static size_t add_marked_plantuml(Arena *arena, Passages *passages, DiagramLines lines,
                                  size_t first, const char *name)
{
    const DiagramLine header = lines.items[first];
    const size_t end = find_line(lines, first + 1, "@end");
    const char *kind = header.text + strlen("@start");
    const size_t length = strspn(kind, "abcdefghijklmnopqrstuvwxyz");
    const char *own = kind + length + strspn(kind + length, " \"");
    Passage passage = {false,
                       is_word_character(own) ? string_slice(arena, own, strcspn(own, "\"")) : name,
                       header.position};
    if (!string_starts_with(kind, "uml"))
        passage.other_kind = string_format(arena, "%.*s diagram", (int)length, kind);
    add_plantuml(arena, passages, part_of(lines, first + 1, end), passage);
    return end;
}

/* Markdown. */

/* From the fence at `first`; gives the last line that has been dealt with. */
static size_t add_code_block(Arena *arena, Passages *passages, DiagramLines lines, size_t first,
                             const char *name)
{
    const char *fence = lines.items[first].text;
    const char *mark = string_slice(arena, fence, strspn(fence, *fence == '`' ? "`" : "~"));
    const char *word = fence + strlen(mark) + strspn(fence + strlen(mark), " {.");
    const char *language = string_lower(arena, string_slice(arena, word, strcspn(word, " }")));
    const size_t end = find_line(lines, first + 1, mark);
    const DiagramLines inside = part_of(lines, first + 1, end);
    const size_t marked = find_line(inside, 0, "@start");
    if (marked < inside.count)
        add_marked_plantuml(arena, passages, inside, marked, name);
    else if (word_is_any(language, "plantuml puml uml"))
        add_plantuml(arena, passages, inside, (Passage){false, name, lines.items[first].position});
    else if (!*language || word_is_any(language, "mermaid mmd"))
        add_mermaid(arena, passages, inside, name);
    return end;
}

/* A diagram in Markdown is named after the heading above it. */
Passages passages_find(Arena *arena, const Source *source)
{
    const DiagramLines lines = lines_of(arena, source);
    Passages passages = {0};
    if (add_mermaid(arena, &passages, lines, NULL))
        return passages;
    const char *heading = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *text = lines.items[i].text;
        if (*text == '#' && text[strspn(text, "#")] == ' ')
            heading = text + strspn(text, "# ");
        else if (string_starts_with(text, "@start"))
            i = add_marked_plantuml(arena, &passages, lines, i, heading);
        else if ((string_starts_with(text, "```") && !strchr(text + strspn(text, "`"), '`')) ||
                 string_starts_with(text, "~~~"))
            i = add_code_block(arena, &passages, lines, i, heading);
    }
    return passages;
}
