/* The lines of a state diagram. The two languages differ so little that one grammar reads both. */
#include "frontend/import/diagram/sketch.h"

#include "base/utf8.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    const Passage *passage;
    size_t next; /* line */
    Position position;
    const char *at;
    bool names_have_spaces; /* people write them so beside Mermaid's arrows */
    Sketch *sketch;
    Interner keys; /* of the nodes */
    SketchRegion region;
    VEC(SketchRegion) outer_regions;
    VEC(size_t) resumptions; /* the arrows that lead to `State[H]` or `State[H*]` */
} LineReader;

static bool accept(LineReader *reader, const char *sign)
{
    if (!string_starts_with(reader->at, sign))
        return false;
    reader->at = utf8_after_blanks(reader->at + strlen(sign));
    return true;
}

static const char *take(LineReader *reader, size_t length)
{
    const char *text = string_slice(reader->arena, reader->at, length);
    reader->at = utf8_after_blanks(reader->at + length);
    return text;
}

/* The length of an arrow such as ->, -up->, -r> or <-[#red]-; or 0. */
static size_t arrow_length(const char *start)
{
    const char *at = start + (*start == '<');
    if (*at != '-')
        return 0;
    at += strspn(at, "-");
    const char *after_dashes = at;
    for (int part = 0; part < 3; part++)
        at += *at == '[' && at[1] != '*' && at[1] != 'H' && strchr(at, ']')
                  ? strcspn(at, "]") + 1
                  : strspn(at, "updownlefrigth");
    at = *at == '-' || *at == '>' ? at + strspn(at, "-") : after_dashes;
    return *start == '<' ? (size_t)(at - start) : *at == '>' ? (size_t)(at + 1 - start) : 0;
}

/* NULL if there is none. */
static const char *take_name(LineReader *reader)
{
    const char *closing = *reader->at == '"' ? strchr(reader->at + 1, '"') : NULL;
    if (closing) {
        const char *quoted = take(reader, (size_t)(closing + 1 - reader->at));
        return string_slice(reader->arena, quoted + 1, strlen(quoted) - 2);
    }
    const char *enders = reader->names_have_spaces ? ":{}[<#\";" : " :{}[<#\";";
    const char *end = reader->at;
    while (*end && !strchr(enders, *end) && !string_starts_with(end, "--") &&
           !string_starts_with(end, "->") &&
           !(arrow_length(end) > 0 && !reader->passage->is_mermaid))
        end++;
    return end > reader->at ? string_trim(reader->arena, take(reader, (size_t)(end - reader->at)))
                            : NULL;
}

/* Nodes. */

static SketchNode *node_of(LineReader *reader, const char *key, SketchNode shape)
{
    const Interned interned = intern_string(reader->arena, &reader->keys, key);
    shape.position = reader->position;
    if (interned.is_new)
        VEC_PUSH(reader->arena, &reader->sketch->nodes,
                 ARENA_COPY(reader->arena, SketchNode, &shape, 1));
    return reader->sketch->nodes.items[interned.index];
}

static bool is_inside(SketchRegion region, const SketchNode *node)
{
    while (region.owner && region.owner != node)
        region = region.owner->region;
    return region.owner != NULL;
}

/* A state lies where it is declared, or else where it is first named. Mermaid also draws it in the
 * first composite state that names it. */
static SketchNode *state_named(LineReader *reader, const char *name, bool declares)
{
    const char *dot = reader->passage->is_mermaid ? NULL : strrchr(name, '.');
    if (dot && intern_find_string(&reader->keys, dot + 1) != NO_INDEX)
        name = dot + 1;
    SketchNode *node = node_of(reader, name, (SketchNode){name, .region = reader->region});
    const bool is_drawn_in =
        reader->passage->is_mermaid && !node->region.owner && node->kind != VERTEX_FINAL;
    if (!node->is_declared && (declares || is_drawn_in) && reader->region.owner &&
        !is_inside(reader->region, node))
        node->region = reader->region;
    node->is_declared |=
        declares && (reader->region.owner || !reader->passage->is_mermaid || *reader->at == '{');
    return node;
}

/* Each region has one of each kind. */
static SketchNode *unnamed_node(LineReader *reader, SketchRegion region, VertexKind kind)
{
    static const char *const names[] = {[VERTEX_FINAL] = "end",
                                        [VERTEX_INITIAL] = "start",
                                        [VERTEX_SHALLOW_HISTORY] = "history",
                                        [VERTEX_DEEP_HISTORY] = "deep history"};
    const char *key =
        string_format(reader->arena, "\n%s\n%u %s", region.owner ? region.owner->name : "",
                      region.number, names[kind]);
    return node_of(reader, key, (SketchNode){names[kind], .kind = kind, .region = region});
}

/* decorations = { '<<' stereotype '>>' | '[[' stereotype ']]' | '#' colour | ':::' class } */
static void read_decorations(LineReader *reader, SketchNode *node)
{
    static const char *const stereotypes[] = {
        [VERTEX_FINAL] = "end",
        [VERTEX_INITIAL] = "start",
        [VERTEX_SHALLOW_HISTORY] = "history",
        [VERTEX_DEEP_HISTORY] = "history*",
        [VERTEX_CHOICE] = "choice",
        [VERTEX_JUNCTION] = "junction",
        [VERTEX_FORK] = "fork",
        [VERTEX_JOIN] = "join",
        [VERTEX_ENTRY_POINT] = "entrypoint inputpin expansioninput",
        [VERTEX_EXIT_POINT] = "exitpoint outputpin expansionoutput"};
    for (;;) {
        if (accept(reader, ":::")) {
            take_name(reader);
        } else if (*reader->at == '#') {
            take(reader, strcspn(reader->at, " {"));
        } else if (accept(reader, "<<") || accept(reader, "[[")) {
            const char *word = string_lower(
                reader->arena, string_trim(reader->arena, take(reader, strcspn(reader->at, ">]"))));
            take(reader, strspn(reader->at, ">]"));
            for (VertexKind kind = 0; kind < COUNT_OF(stereotypes); kind++)
                node->kind =
                    stereotypes[kind] && word_is_any(word, stereotypes[kind]) ? kind : node->kind;
        } else {
            return;
        }
    }
}

/* An end of an arrow as it is written: '[*]' | [ name ] [ '[H]' | '[H*]' ] */
typedef struct {
    const char *name;
    VertexKind kind; /* VERTEX_INITIAL for either meaning of [*] */
} End;

static End take_end(LineReader *reader)
{
    if (accept(reader, "[*]"))
        return (End){NULL, VERTEX_INITIAL};
    const char *name = take_name(reader);
    return (End){name, accept(reader, "[H]")    ? VERTEX_SHALLOW_HISTORY
                       : accept(reader, "[H*]") ? VERTEX_DEEP_HISTORY
                                                : VERTEX_STATE};
}

static SketchNode *node_at(LineReader *reader, End end, bool is_target)
{
    SketchNode *named = end.name ? state_named(reader, end.name, false) : NULL;
    if (end.kind == VERTEX_STATE)
        return named;
    return unnamed_node(reader, named ? (SketchRegion){named} : reader->region,
                        end.kind == VERTEX_INITIAL && is_target ? VERTEX_FINAL : end.kind);
}

/* `State[H]` is the history of all its regions, so an arrow to it forks to that of each. */
static void resume_all_regions(LineReader *reader, size_t arrow)
{
    Sketch *sketch = reader->sketch;
    const SketchNode *history = sketch->arrows.items[arrow].to;
    SketchNode *owner = history->region.owner;
    Interner numbers = {0};
    VEC(SketchRegion) regions = {0};
    for (size_t i = 0; i < sketch->nodes.count; i++) {
        const SketchNode *node = sketch->nodes.items[i];
        if (node->region.owner == owner && node->kind <= VERTEX_FINAL &&
            intern_bytes(reader->arena, &numbers, &node->region.number, sizeof(Index)).is_new)
            VEC_PUSH(reader->arena, &regions, node->region);
    }
    if (regions.count < 2)
        return;
    reader->position = sketch->arrows.items[arrow].label.position;
    SketchNode *fork =
        node_of(reader, string_format(reader->arena, "\nfork %zu", arrow),
                (SketchNode){"resume", .kind = VERTEX_FORK, .region = owner->region});
    sketch->arrows.items[arrow].to = fork;
    for (size_t i = 0; i < regions.count; i++) {
        SketchNode *part = unnamed_node(reader, regions.items[i], history->kind);
        VEC_PUSH(reader->arena, &sketch->arrows, (SketchArrow){fork, part, {"", reader->position}});
    }
}

/* Statements. Each says whether the line is one. */

static bool read_description(LineReader *reader, SketchNode *node)
{
    if (accept(reader, ":"))
        VEC_PUSH(reader->arena, &node->descriptions,
                 (DiagramLine){take(reader, strlen(reader->at)), reader->position});
    accept(reader, ";");
    return *reader->at == '\0';
}

/* arrow = end sign end [ ':' label ]; or a state with a description; in Mermaid also one alone */
static bool read_arrow(LineReader *reader)
{
    SketchNode ignored = {0};
    const End first = take_end(reader);
    read_decorations(reader, &ignored);
    const char *sign = take(reader, arrow_length(reader->at));
    if (!*sign) {
        const bool stands_alone =
            reader->passage->is_mermaid && (*reader->at == '\0' || *reader->at == ';');
        return first.name && (*reader->at == ':' || stands_alone) &&
               read_description(reader, state_named(reader, first.name, false));
    }
    const End second = take_end(reader);
    const bool points_back = *sign == '<';
    SketchNode *ends[] = {node_at(reader, first, points_back), NULL};
    ends[1] = node_at(reader, second, !points_back);
    if (!ends[0] || !ends[1])
        return false;
    read_decorations(reader, ends[1]);
    const char *label = accept(reader, ":") ? take(reader, strlen(reader->at)) : "";
    if (strstr(sign, "hidden"))
        return read_description(reader, &ignored);
    const End target = points_back ? first : second;
    if (target.name && target.kind != VERTEX_STATE)
        VEC_PUSH(reader->arena, &reader->resumptions, reader->sketch->arrows.count);
    VEC_PUSH(reader->arena, &reader->sketch->arrows,
             (SketchArrow){ends[points_back], ends[!points_back], {label, reader->position}});
    return read_description(reader, &ignored);
}

static void open_state(LineReader *reader, SketchNode *node)
{
    VEC_PUSH(reader->arena, &reader->outer_regions, reader->region);
    reader->region = (SketchRegion){node};
}

/* After 'state': [ title 'as' ] name [ 'as' title ] decorations [ '{' [ '}' ] | ':' description ]
 */
static bool read_declaration(LineReader *reader)
{
    const bool starts_with_title = *reader->at == '"';
    const char *name = take_name(reader);
    if (name && accept(reader, "as ")) {
        const bool is_title = *reader->at == '"' && !starts_with_title;
        const char *other = take_name(reader);
        name = is_title ? name : other;
    }
    if (!name)
        return false;
    const DiagramLines *lines = &reader->passage->lines;
    if (!*reader->at && reader->next < lines->count &&
        string_equal(lines->items[reader->next].text, "{"))
        reader->at = lines->items[reader->next++].text;
    SketchNode *node = state_named(reader, name, true);
    read_decorations(reader, node);
    if (accept(reader, "{") && !accept(reader, "}"))
        open_state(reader, node);
    return read_description(reader, node);
}

/* What only says how the diagram looks. */

static void skip_to(LineReader *reader, const char *ends)
{
    const DiagramLines *lines = &reader->passage->lines;
    while (reader->next < lines->count) {
        const char *text = string_lower(reader->arena, lines->items[reader->next++].text);
        if (word_is_any(string_starts_with(text, "end ")
                            ? string_format(reader->arena, "end%s", text + 4)
                            : text,
                        ends))
            return;
    }
    diag_error(reader->diag, reader->position, "this is never ended");
    diag_hint(reader->diag, "add '%.*s'", (int)strcspn(ends, " "), ends);
}

static void skip_braces(LineReader *reader, const char *text)
{
    const DiagramLines *lines = &reader->passage->lines;
    for (int64_t depth = 0;; text = lines->items[reader->next++].text) {
        for (; *text; text++)
            depth += (*text == '{') - (*text == '}');
        if (depth <= 0 || reader->next == lines->count)
            return;
    }
}

static bool skip_styling(LineReader *reader, const char *keyword, const char *rest)
{
    const bool is_one_line = strchr(rest, '"') || strchr(rest, ':');
    if (word_is_any(keyword, "note rnote hnote")) {
        const char *alias = strstr(rest, "as ");
        if (alias && (alias == rest || alias[-1] == ' ') && !strchr(alias, ':'))
            node_of(reader, string_slice(reader->arena, alias + 3, strcspn(alias + 3, " ")),
                    (SketchNode){0});
        if (!is_one_line)
            skip_to(reader, "endnote endrnote endhnote");
    } else if (string_equal(keyword, "legend") &&
               (!*rest || word_is_any(line_keyword(reader->arena, rest, &rest),
                                      "left right top bottom center"))) {
        skip_to(reader, "endlegend");
    } else if (word_is_any(keyword, "title header footer") && !*rest) {
        skip_to(reader, string_format(reader->arena, "end%s", keyword));
    } else if (string_equal(keyword, "<style>")) {
        skip_to(reader, "</style>");
    } else if (word_is_any(keyword, "skinparam accdescr sprite")) {
        skip_braces(reader, rest);
    } else if (*keyword == '!') {
        if (!word_is_any(keyword, "!theme !pragma !option"))
            diag_note(reader->diag, reader->position,
                      "PlantUML's preprocessor is not run; this line is passed over");
    } else {
        return word_is_any(
            keyword,
            "title header footer caption legend hide show scale direction left top center right "
            "classdef class style click acctitle linkstyle skin set mainframe newpage allowmixing");
    }
    return true;
}

static bool read_statement(LineReader *reader)
{
    const char *line = reader->at;
    const char *rest = NULL;
    const char *keyword = line_keyword(reader->arena, line, &rest);
    if (string_equal(line, "}") && reader->outer_regions.count > 0) {
        reader->region = VEC_POP(&reader->outer_regions);
        return true;
    }
    if (strlen(line) > 1 && (line[strspn(line, "-")] == '\0' || line[strspn(line, "|")] == '\0')) {
        reader->region.number++;
        return true;
    }
    if (string_starts_with(rest, "..") || string_starts_with(rest, "-.")) {
        diag_note(reader->diag, reader->position, "a dotted line is read as a remark");
        return true;
    }
    const bool names_state =
        arrow_length(rest) > 0 || (*rest == ':' && !string_starts_with(keyword, "acc"));
    reader->names_have_spaces =
        reader->passage->is_mermaid && strstr(line, "-->") && !string_equal(keyword, "state");
    if (!names_state && string_equal(keyword, "state")) {
        reader->at = rest;
        return read_declaration(reader);
    }
    return (!names_state && skip_styling(reader, keyword, rest)) || read_arrow(reader);
}

/* Arrows to and from notes, which have no name, are no transitions. */
static void link_up(Arena *arena, Sketch *sketch)
{
    for (size_t i = 0; i < sketch->nodes.count; i++) {
        SketchNode *node = sketch->nodes.items[i];
        if (node->name)
            VEC_PUSH(arena, &(node->region.owner ? node->region.owner : &sketch->top)->children,
                     node);
    }
    size_t kept = 0;
    for (size_t i = 0; i < sketch->arrows.count; i++)
        if (sketch->arrows.items[i].from->name && sketch->arrows.items[i].to->name)
            sketch->arrows.items[kept++] = sketch->arrows.items[i];
    sketch->arrows.count = kept;
}

Sketch *sketch_read(Arena *arena, const Passage *passage, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    LineReader reader = {arena, diag, passage, .sketch = ARENA_NEW(arena, Sketch)};
    reader.sketch->top.position = passage->position;
    while (reader.next < passage->lines.count) {
        const DiagramLine line = passage->lines.items[reader.next++];
        reader.at = line.text;
        reader.position = line.position;
        if (!read_statement(&reader)) {
            diag_error(diag, line.position, "this is no line of a %s state diagram",
                       passage->is_mermaid ? "Mermaid" : "PlantUML");
            diag_hint(diag, "write 'A --> B : label', 'state A' or 'A : text'; a name of several "
                            "words needs 'state \"A B\" as AB'");
        }
    }
    if (reader.outer_regions.count > 0) {
        diag_error(diag, reader.region.owner->position, "the '{' of this state is never closed");
        diag_hint(diag, "add a line with '}'");
    }
    for (size_t i = 0; i < reader.resumptions.count; i++)
        resume_all_regions(&reader, reader.resumptions.items[i]);
    link_up(arena, reader.sketch);
    return diag->error_count == errors_before ? reader.sketch : NULL;
}

static SketchNode *outermost(SketchNode *node)
{
    while (node->region.owner)
        node = node->region.owner;
    return node;
}

static bool stands_apart(const Sketch *sketch, const SketchNode *state)
{
    bool has_start = false;
    for (size_t i = 0; i < state->children.count; i++)
        has_start |= state->children.items[i]->kind == VERTEX_INITIAL;
    for (size_t i = 0; has_start && i < sketch->arrows.count; i++) {
        const SketchArrow *arrow = &sketch->arrows.items[i];
        if (arrow->from == state || arrow->to == state ||
            (outermost(arrow->from) == state) != (outermost(arrow->to) == state))
            return false;
    }
    return has_start;
}

Sketches sketch_split(Arena *arena, const Sketch *whole)
{
    Sketches parts = {0};
    VEC_PUSH(arena, &parts, (Sketch){.top.position = whole->top.position});
    for (size_t i = 0; i < whole->top.children.count; i++) {
        SketchNode *node = whole->top.children.items[i];
        const bool is_apart = whole->top.children.count > 1 &&
                              VEC_LAST(&whole->top.children)->region.number == 0 &&
                              stands_apart(whole, node);
        if (is_apart)
            VEC_PUSH(arena, &parts, (Sketch){*node});
        else
            VEC_PUSH(arena, &parts.items[0].top.children, node);
        node->machine = is_apart ? (Index)parts.count - 1 : 0;
    }
    for (size_t i = 0; i < whole->arrows.count; i++)
        VEC_PUSH(arena, &parts.items[outermost(whole->arrows.items[i].from)->machine].arrows,
                 whole->arrows.items[i]);
    const bool has_rest = parts.count == 1 || parts.items[0].arrows.count > 0;
    return has_rest ? parts : (Sketches){parts.items + 1, parts.count - 1};
}
