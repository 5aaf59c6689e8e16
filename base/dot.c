/* libcgraph lets its user supply the bytes and number the objects. We do both: it writes subgraphs
 * in the order of their ids, which by default are addresses; and it keeps no positions, but how far
 * it has read when it asks for an id tells where the object stands. What we put into its pool of
 * strings stays there until the graph is closed. */
#include "base/dot.h"

#include "base/intern.h"
#include "base/sanitizer.h"
#include "base/sort.h"
#include "base/utf8.h"

#include <cgraph.h>
#include <string.h>

#if SANITIZES_ADDRESSES
#include <sanitizer/lsan_interface.h>
#endif

typedef struct {
    char *name;       /* in the root's pool of strings, as libcgraph expects; or NULL */
    size_t read_size; /* when it was made */
} Object;

typedef struct {
    Agdisc_t base;
    Agiddisc_t ids;
    Agiodisc_t bytes;
    Arena *arena;
    Agraph_t *root;
    Interner keys; /* a kind with a name; by id */
    VEC(Object) objects;

    const char *text;
    size_t read_size;
    Position position; /* the last that was asked for */
    size_t position_offset;
    const char *complaint;
} Session;

/* libcgraph's parameters lack `const`. */
static char *lend(const Session *session, const char *string)
{
    return ARENA_COPY(session->arena, char, string, strlen(string) + 1);
}

/* Numbering. */

static void *open_ids(Agraph_t *root, Agdisc_t *discipline)
{
    Session *session = (Session *)discipline;
    session->root = root;
    session->keys = (Interner){0};
    session->objects.count = 0;
    return session;
}

static long id_of_name(void *state, int kind, char *name, IDTYPE *id, int creates)
{
    Session *session = state;
    const char *key = name ? string_format(session->arena, "%d %s", kind, name)
                           : string_format(session->arena, "%zu", session->objects.count);
    Index found = intern_find_string(&session->keys, key);
    if (found == NO_INDEX && creates) {
        found = intern_string(session->arena, &session->keys, key).index;
        VEC_PUSH(session->arena, &session->objects,
                 (Object){name ? agstrdup(session->root, name) : NULL, session->read_size});
    }
    *id = found;
    return found != NO_INDEX;
}

static char *name_of_id(void *state, int kind, IDTYPE id)
{
    (void)kind;
    return ((const Session *)state)->objects.items[id].name;
}

static void release_id(void *state, int kind, IDTYPE id)
{
    (void)state, (void)kind, (void)id;
}

static void close_ids(void *state)
{
    (void)state;
}

/* Bytes. */

/* A piece ends within each `->`, so the next edge's arrow is never taken for that of this one.
 * It ends at each `}`, since newer versions drop what they have read beyond the end of a graph. */
static int take_text(void *channel, char *buffer, int room)
{
    Session *session = channel;
    const char *text = session->text + session->read_size;
    int size = 0;
    while (size < room && text[size] && (size == 0 || !strchr("-}\n", text[size - 1])))
        size++;
    memcpy(buffer, text, (size_t)size);
    session->read_size += (size_t)size;
    return size;
}

static int put_text(void *out, const char *string)
{
    text_add(out, string);
    return 0;
}

static int flush_text(void *out)
{
    (void)out;
    return 0;
}

static Session *session_new(Arena *parent)
{
    Arena *arena = arena_new(parent);
    Session *session = ARENA_NEW(arena, Session);
    *session = (Session){AgDefaultDisc, AgIdDisc, {take_text, put_text, flush_text}, arena};
    session->ids.open = open_ids;
    session->ids.map = id_of_name;
    session->ids.print = name_of_id;
    session->ids.free = release_id;
    session->ids.close = close_ids;
    session->base.id = &session->ids;
    session->base.io = &session->bytes;
    return session;
}

/* Reading. */

/* Of the last `text` shortly before the offset, or else of the character there. */
static Position position_before(Session *session, size_t offset, const char *text)
{
    enum { FARTHEST = 2000 };
    const char *all = session->text;
    const size_t length = strlen(text);
    size_t found = offset - (offset > 0);
    for (size_t end = offset; end >= length && end > 0 && offset - end < FARTHEST; end--) {
        if (memcmp(all + end - length, text, length) == 0) {
            found = end - length;
            break;
        }
    }
    while (session->position_offset > found) { /* back to the start of a line */
        do
            session->position.line -= all[--session->position_offset] == '\n';
        while (session->position_offset > 0 && all[session->position_offset - 1] != '\n');
        session->position.column = 1;
    }
    session->position = position_after(session->position, all + session->position_offset,
                                       found - session->position_offset);
    session->position_offset = found;
    return session->position;
}

static DotAttributes attributes_of(Arena *arena, Agraph_t *root, int kind, void *object)
{
    DotAttributes attributes = {0};
    for (Agsym_t *key = agnxtattr(root, kind, NULL); key; key = agnxtattr(root, kind, key)) {
        char *value = agxget(object, key);
        if (*value)
            VEC_PUSH(arena, &attributes,
                     (DotAttribute){string_copy(arena, key->name), string_copy(arena, value),
                                    aghtmlstr(value) != 0});
    }
    return attributes;
}

static void copy_nodes(Arena *arena, Session *session, DotGraph *graph, Interner *numbers)
{
    Agraph_t *root = session->root;
    for (Agnode_t *node = agfstnode(root); node; node = agnxtnode(root, node)) {
        const char *name = string_copy(arena, agnameof(node));
        const IDTYPE id = AGID(node);
        intern_bytes(session->arena, numbers, &id, sizeof id);
        VEC_PUSH(arena, &graph->nodes,
                 (DotNode){name, NO_INDEX, attributes_of(arena, root, AGNODE, node),
                           position_before(session, session->objects.items[id].read_size, name)});
    }
}

static Index number_of(const Interner *numbers, Agnode_t *node)
{
    const IDTYPE id = AGID(node);
    return intern_find_bytes(numbers, &id, sizeof id);
}

static int compare_edges(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE((uint64_t)AGSEQ(*(Agedge_t *const *)a), (uint64_t)AGSEQ(*(Agedge_t *const *)b));
}

static void copy_edges(Arena *arena, Session *session, DotGraph *graph, const Interner *numbers)
{
    Agraph_t *root = session->root;
    VEC(Agedge_t *) edges = {0};
    for (Agnode_t *node = agfstnode(root); node; node = agnxtnode(root, node))
        for (Agedge_t *edge = agfstout(root, node); edge; edge = agnxtout(root, edge))
            VEC_PUSH(session->arena, &edges, edge);
    VEC_SORT(session->arena, &edges, compare_edges, NULL);
    for (size_t i = 0; i < edges.count; i++) {
        Agedge_t *edge = edges.items[i];
        const size_t read_size = session->objects.items[AGID(edge)].read_size;
        VEC_PUSH(arena, &graph->edges,
                 (DotEdge){number_of(numbers, agtail(edge)), number_of(numbers, aghead(edge)),
                           attributes_of(arena, root, AGEDGE, edge),
                           position_before(session, read_size, "->")});
    }
}

static DotGraph copy_graph(Arena *arena, Session *session)
{
    const Object *root = &session->objects.items[AGID(session->root)];
    DotGraph graph = {root->name ? string_copy(arena, root->name) : NULL,
                      !agisdirected(session->root),
                      attributes_of(arena, session->root, AGRAPH, session->root),
                      .position = position_before(session, root->read_size, "{")};
    Interner numbers = {0};
    copy_nodes(arena, session, &graph, &numbers);
    copy_edges(arena, session, &graph, &numbers);
    return graph;
}

static Session *listener; /* libcgraph's messages come without a context */

static int hear(char *message)
{
    if (!listener->complaint && strlen(message) > strlen("Warning: "))
        listener->complaint = string_copy(listener->arena, message);
    return 0;
}

/* As in "syntax error in line 3 near '='". Its count of lines goes on from file to file. */
static void report(Session *session, Diagnostics *diag)
{
    const char *complaint = session->complaint ? session->complaint : "";
    const char *near = strstr(complaint, " near '");
    const char *start = near ? near + strlen(" near '") : "";
    const char *end = strrchr(start, '\'');
    const char *word = string_slice(session->arena, start, end ? (size_t)(end - start) : 0);
    const Position at = position_before(session, session->read_size, *word ? word : "\n");
    if (*word)
        diag_error(diag, at, "DOT does not allow '%s' here", word);
    else
        diag_error(diag, at, "this is not well-formed DOT");
    diag_hint(diag, "close every bracket and quote, and quote any name or label that is more than "
                    "one word or number");
}

/* After a syntax error, libcgraph's parser does not free all that it has allocated. */
static Agraph_t *read_next(Session *session)
{
#if SANITIZES_ADDRESSES
    __lsan_disable();
#endif
    Agraph_t *root = agread(session, &session->base);
#if SANITIZES_ADDRESSES
    __lsan_enable();
#endif
    return root;
}

bool dot_read(Arena *arena, const Source *source, DotGraphs *graphs, Diagnostics *diag)
{
    Session *session = listener = session_new(arena);
    session->text = utf8_with_plain_spaces(session->arena, source->text);
    session->position = (Position){source, 1, 1};
    const agusererrf usual = agseterrf(hear);
    bool ok = true;
    for (Agraph_t *root = read_next(session); root; root = read_next(session)) {
        if (ok && session->complaint)
            report(session, diag);
        ok = !session->complaint;
        if (ok)
            VEC_PUSH(arena, graphs, copy_graph(arena, session));
        agclose(root);
    }
    if (ok && (session->complaint || graphs->count == 0)) {
        report(session, diag);
        ok = false;
    }
    agseterrf(usual);
    arena_destroy(session->arena);
    return ok;
}

DotAttribute dot_attribute(const DotAttributes *attributes, const char *name)
{
    for (size_t i = 0; i < attributes->count; i++)
        if (string_equal(attributes->items[i].name, name))
            return attributes->items[i];
    return (DotAttribute){name, ""};
}

/* Writing. */

static void set_defaults(const Session *session, int kind, const DotAttributes *attributes)
{
    for (size_t i = 0; i < attributes->count; i++)
        agattr(session->root, kind, lend(session, attributes->items[i].name),
               lend(session, attributes->items[i].value));
}

static void set(const Session *session, void *object, const DotAttributes *attributes)
{
    for (size_t i = 0; i < attributes->count; i++) {
        char *value = lend(session, attributes->items[i].value);
        agsafeset(object, lend(session, attributes->items[i].name),
                  attributes->items[i].is_markup ? agstrdup_html(session->root, value) : value,
                  lend(session, ""));
    }
}

static Agnode_t **add_nodes(const Session *session, const DotGraph *graph)
{
    Agraph_t **clusters = ARENA_ARRAY(session->arena, Agraph_t *, graph->clusters.count);
    for (size_t i = 0; i < graph->clusters.count; i++) {
        const DotNode *cluster = &graph->clusters.items[i];
        clusters[i] =
            agsubg(cluster->cluster == NO_INDEX ? session->root : clusters[cluster->cluster],
                   lend(session, cluster->name), 1);
        set(session, clusters[i], &cluster->attributes);
    }
    Agnode_t **nodes = ARENA_ARRAY(session->arena, Agnode_t *, graph->nodes.count);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const DotNode *node = &graph->nodes.items[i];
        nodes[i] = agnode(node->cluster == NO_INDEX ? session->root : clusters[node->cluster],
                          lend(session, node->name), 1);
        set(session, nodes[i], &node->attributes);
    }
    return nodes;
}

void dot_print(Text *out, const DotGraph *graph)
{
    Session *session = session_new(out->arena);
    Agraph_t *root = agopen(lend(session, graph->name),
                            graph->is_undirected ? Agundirected : Agdirected, &session->base);
    set_defaults(session, AGRAPH, &graph->defaults);
    set_defaults(session, AGNODE, &graph->node_defaults);
    set_defaults(session, AGEDGE, &graph->edge_defaults);
    set(session, root, &graph->attributes);
    Agnode_t **nodes = add_nodes(session, graph);
    for (size_t i = 0; i < graph->edges.count; i++) {
        const DotEdge *edge = &graph->edges.items[i];
        set(session, agedge(root, nodes[edge->tail], nodes[edge->head], NULL, 1),
            &edge->attributes);
    }
    agwrite(root, out);
    agclose(root);
    arena_destroy(session->arena);
}
