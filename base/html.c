#include "base/html.h"

#include "base/utf8.h"

#include <string.h>

static const char style[] =
    ":root { color-scheme: light dark; --ink: #1f2933; --quiet: #5f6b7a; --paper: #fff;\n"
    "  --shade: #f4f6f9; --line: #d9dfe7; --accent: #24569b; --good: #17693a; --bad: #b3261e;\n"
    "  --open: #8a5a00 }\n"
    "@media (prefers-color-scheme: dark) { :root { --ink: #e4e8ee; --quiet: #9aa6b5;\n"
    "  --paper: #15191f; --shade: #1e242c; --line: #353e4a; --accent: #8ab4f8; --good: #6fcf97;\n"
    "  --bad: #f28b82; --open: #f2c14e } }\n"
    "* { box-sizing: border-box } [hidden] { display: none !important }\n"
    "html { scroll-padding-top: 4rem }\n"
    "body { font: 15px/1.5 system-ui, Helvetica, Arial, sans-serif; color: var(--ink);\n"
    "  background: var(--paper); max-width: 76rem; margin: 0 auto; padding: 2rem 1.5rem 4rem }\n"
    "h1 { font-size: 1.9rem; margin: 0 } h3 { font-size: 1rem; margin: 1.5rem 0 .5rem }\n"
    "h2 { font-size: 1.3rem; margin: 2.5rem 0 1rem; padding-bottom: .3rem;\n"
    "  border-bottom: 1px solid var(--line) }\n"
    "a { color: var(--accent); text-decoration: none } a:hover { text-decoration: underline }\n"
    "code, pre { font: .88em/1.5 ui-monospace, Menlo, Consolas, monospace }\n"
    "pre { background: var(--shade); padding: .75rem; border-radius: 6px; overflow: auto }\n"
    "nav { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 1.25rem;\n"
    "  align-items: center; padding: .6rem 0; background: var(--paper) }\n"
    "#filter { flex: 1; min-width: 12rem; font: inherit; padding: .35rem .7rem; color: inherit;\n"
    "  background: var(--shade); border: 1px solid var(--line); border-radius: 6px }\n"
    "table { border-collapse: collapse; width: 100%; margin: .5rem 0 }\n"
    "th, td { text-align: left; vertical-align: top; padding: .35rem .7rem;\n"
    "  border-bottom: 1px solid var(--line); overflow-wrap: break-word }\n"
    "th { font-size: .85rem; color: var(--quiet) }\n"
    ".number { text-align: right; font-variant-numeric: tabular-nums }\n"
    ".quiet { color: var(--quiet) } :target { background: var(--shade) }\n"
    ".good { color: var(--good) } .bad { color: var(--bad) } .open { color: var(--open) }\n"
    ".tiles { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1rem 0 }\n"
    ".tile { flex: 1 1 8rem; padding: .8rem 1rem; background: var(--shade); border-radius: 8px }\n"
    ".tile b { display: block; font-size: 1.7rem; line-height: 1.2 }\n"
    ".badge { font-size: .8rem; font-weight: 600; white-space: nowrap; padding: .05rem .55rem;\n"
    "  border: 1px solid; border-radius: 1rem }\n"
    ".badge.good::before { content: '\\2713  ' } .badge.bad::before { content: '\\2717  ' }\n"
    ".badge.open::before { content: '? ' }\n"
    "figure { margin: 0 0 1rem; padding: 1rem; overflow: auto; background: #fff; color: #1f2933;\n"
    "  border: 1px solid var(--line); border-radius: 8px }\n"
    "figure svg { display: block; margin: auto } figure.fit svg { max-width: 100%; height: auto }\n"
    "details { border: 1px solid var(--line); border-radius: 8px; margin: .5rem 0;\n"
    "  padding: .5rem .9rem } summary { cursor: pointer; overflow-wrap: anywhere }\n"
    "@media print { nav { display: none } figure, details { break-inside: avoid } }\n";

static const char filter_script[] =
    "document.getElementById('filter').addEventListener('input', event => {\n"
    "  const words = event.target.value.toLowerCase().split(/\\s+/).filter(word => word);\n"
    "  const items = [...document.querySelectorAll('.item')];\n"
    "  for (const item of items) {\n"
    "    const text = item.textContent.toLowerCase();\n"
    "    item.hidden = !words.every(word => text.includes(word));\n"
    "  }\n"
    "  const shown = items.filter(item => !item.hidden).length;\n"
    "  document.getElementById('shown').textContent =\n"
    "    words.length ? `${shown} of ${items.length}` : '';\n"
    "});\n";

static bool is_allowed_in_xml(uint32_t code)
{
    return code < ' ' ? code == '\n' || code == '\t' : code != 0xFFFE && code != 0xFFFF;
}

static bool is_plain_ascii(char c)
{
    return c >= ' ' && c <= '~' && c != '&' && c != '<' && c != '>' && c != '"' && c != '\'';
}

void html_add_text(Text *out, const char *text)
{
    while (*text) {
        const char *plain = text;
        while (is_plain_ascii(*text))
            text++;
        text_add_bytes(out, plain, (size_t)(text - plain));
        if (!*text)
            return;
        const uint32_t code = utf8_next(&text);
        switch (code) {
        case '&': text_add(out, "&amp;"); break;
        case '<': text_add(out, "&lt;"); break;
        case '>': text_add(out, "&gt;"); break;
        case '"': text_add(out, "&quot;"); break;
        case '\'': text_add(out, "&#39;"); break;
        case '\r': text_add(out, "&#13;"); break;
        default: utf8_add(out, is_allowed_in_xml(code) ? code : UTF8_REPLACEMENT);
        }
    }
}

const char *html_escaped(Arena *arena, const char *text)
{
    Text out = text_new(arena);
    html_add_text(&out, text);
    return text_string(&out);
}

void html_add_element(Text *out, const char *start, const char *text)
{
    text_add_char(out, '<');
    text_add(out, start);
    text_add_char(out, '>');
    html_add_text(out, text);
    text_add(out, "</");
    text_add_bytes(out, start, strcspn(start, " "));
    text_add_char(out, '>');
}

void html_begin_page(Text *out, const char *title, const char *subtitle)
{
    text_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<link rel=\"icon\" href=\"data:,\">\n");
    html_add_element(out, "title", title);
    text_format(out, "\n<style>\n%s</style>\n</head>\n<body>\n", style);
    html_add_element(out, "h1", title);
    if (subtitle)
        html_add_element(out, "p class=\"quiet\"", subtitle);
    text_add_char(out, '\n');
}

void html_end_page(Text *out)
{
    text_add(out, "</body>\n</html>\n");
}

void html_begin_table(Text *out, const char *const *headings)
{
    text_add(out, "<table>\n<thead><tr>");
    for (; *headings; headings++)
        html_add_element(out, "th", *headings);
    text_add(out, "</tr></thead>\n<tbody>\n");
}

void html_end_table(Text *out)
{
    text_add(out, "</tbody>\n</table>\n");
}

void html_add_tile(Text *out, const char *figure, const char *caption, const char *tone)
{
    text_format(out, "<div class=\"tile %s\">", tone);
    html_add_element(out, "b", figure);
    html_add_element(out, "span class=\"quiet\"", caption);
    text_add(out, "</div>\n");
}

void html_add_badge(Text *out, const char *text, const char *tone)
{
    text_format(out, "<span class=\"badge %s\">", tone);
    html_add_text(out, text);
    text_add(out, "</span>");
}

void html_add_filter_box(Text *out, const char *placeholder)
{
    text_add(out, "<input id=\"filter\" type=\"search\" aria-label=\"Filter\" placeholder=\"");
    html_add_text(out, placeholder);
    text_format(out, "\"><output id=\"shown\" class=\"quiet\"></output>\n<script>\n%s</script>\n",
                filter_script);
}
