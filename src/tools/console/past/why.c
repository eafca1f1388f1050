// `why`: which line last changed a value, or made or destroyed a node.
#include "tools/console/past/past.h"

#include "runtime/base/text.h"
#include "tools/live/past/last_change.h"
#include "tools/syntax/json_writer.h"

#include <string.h>

enum { LONGEST_SHOWN = 200 };

static Shown show_value(void *js, const Library *library, const Cursor *cursor) {
    return (Shown){js_show(js, library, cursor, true), js_show(js, library, cursor, false)};
}

// A node that is gone is looked for in the past.
static bool find_lost_node(Console *console, const char *code, StatePath *path) {
    Present present = present_save(console->live->library);
    uint64_t step = 0;
    JsSample sample = {0};
    past_search(console, (PastSearch){code, world->step, false}, &step, &sample);
    present_restore(&present);
    path->node = sample.node;
    return sample.node.index != 0;
}

static bool choose_subject(Console *console, const char *text, StatePath *path) {
    if (!past_check_expression(console, text)) {
        return false;
    }
    if (js_locate(console->js, text, path)) {
        return true;
    }
    vec_free(path->keys);
    *path = (StatePath){0};
    g_auto(JsResult) now = js_look(console->js, text);
    if (!now.ok) {
        console_fail(console, "%s; %s", now.text,
                     strstr(now.text, " of null")
                         ? "if its node has gone, ask `why node(\"NAME\")`, or rewind"
                         : "print its owner to see what there is");
    } else if (g_strcmp0(now.text, "null") == 0) {
        if (find_lost_node(console, text, path)) {
            return true;
        }
        console_fail(
            console,
            "%s has never given a node; `tree` lists the nodes, and `globals` the variables", text);
    } else if (!now.text) {
        console_fail(console, "%s is undefined; print its owner to see what there is", text);
    } else {
        console_fail(console,
                     "%s is not one field, variable or node; name one, as in `why globals.score`, "
                     "or ask `when` with a condition",
                     text);
    }
    return false;
}

// A word that JavaScript does not know is a variable of the scripts, or else a node's name.
static char *expression_for(Console *console, const char *text) {
    if (!g_regex_match_simple("^[\\w /]+$|^\\w+[.[]", text, 0, 0) ||
        js_sample(console->js, console->live->library,
                  lt_intern("%.*s", (int)strcspn(text, ".[ /"), text))
            .ok) {
        return g_strdup(text);
    }
    int length = (int)strcspn(text, ".[");
    const char *word = lt_intern("%.*s", length, text);
    g_autofree char *test = g_strdup_printf("'%s' in globals", word);
    JsSample is_variable = js_sample(console->js, console->live->library, test);
    return is_variable.truthy || !is_variable.ok
               ? g_strconcat("globals.", text, NULL)
               : g_strdup_printf("node(\"%s\")%s", word, text + length);
}

static const char *cut_short(const Shown *value) {
    g_autofree char *flat = g_strdelimit(g_strdup(value->text), "\n", ' ');
    size_t length = text_fit(flat, LONGEST_SHOWN);
    return lt_intern("%.*s%s", (int)length, flat, flat[length] ? "…" : "");
}

static const char *what_happened(const Subject *subject, const Write *write) {
    if (subject_is_node(subject)) {
        return lt_intern("%s was %s", cut_short(write->to.text ? &write->to : &write->from),
                         write->to.text ? "made" : "destroyed");
    }
    return !write->to.text ? "it ceased to exist"
           : !write->from.text
               ? lt_intern("it began as %s", cut_short(&write->to))
               : lt_intern("it went from %s to %s", cut_short(&write->from), cut_short(&write->to));
}

static const char *who_did_it(const Subject *subject, const Write *write) {
    static const char *const causes[][2] = {
        {"console", "by the console"},
        {"reload", "by a reload"},
        {"snapshot", "by a snapshot that was restored"},
        {"gap", "in steps that the history can no longer run"},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (g_str_equal(write->by, causes[i][0])) {
            return causes[i][1];
        }
    }
    if (g_str_equal(write->by, "scene")) {
        return subject->path.variable ? "which is its initial value" : "by the scene";
    }
    return !g_str_equal(write->by, "engine")
               ? lt_intern("by the %s of the node '%s'", write->by, write->node)
           : write->hook ? lt_intern("by the engine, in its phase '%s'", write->hook)
                         : "by the engine";
}

static void add_call(GString *json, const StackFrame *call) {
    json_open(json, NULL, '{');
    json_put_text(json, "function", call->function);
    json_put_text(json, "file", call->file);
    call->file ? json_put_int(json, "line", call->line) : json_put_raw(json, "line", "null");
    json_close(json, "}");
}

// Zero if there is no such function.
static int first_line_of(const Library *library, const StackFrame *call) {
    const Symbol *function =
        vec_find(library_info(library)->symbols, each,
                 !each->type && !each->is_gone && g_str_equal(each->name, call->function) &&
                     g_str_equal(each->file, call->file));
    const Module *module = function ? program_module_at(library->program, function->initial) : NULL;
    SCOPED_VEC StackFrames calls = {0};
    if (module) {
        source_lines_add(&calls, module, function->initial);
    }
    return calls.count ? calls.items[calls.count - 1].line : 0;
}

// A line has moved as far as its function has.
static int line_now(const Console *console, const Write *write, const StackFrame *call) {
    int then = first_line_of(write->library, call),
        now = first_line_of(console->live->library, call);
    return then && now ? call->line + now - then : call->line;
}

static void tell(Console *console, const Subject *subject, const Write *write) {
    SCOPED_VEC StackFrames calls = write_calls(write);
    const StackFrame *own = source_lines_first_own(&calls);
    StackFrame at = own ? *own : (StackFrame){.function = write->hook};
    bool is_from_outside = g_str_equal(write->by, "console") || g_str_equal(write->by, "reload") ||
                           g_str_equal(write->by, "snapshot") || g_str_equal(write->by, "gap");
    if (!own && write->place.file && !is_from_outside) {
        g_autofree char *whole = g_canonicalize_filename(write->place.file, NULL);
        at.file = text_intern(project_relative(console->live->project, whole));
        at.line = write->place.line;
    }
    at.function = own || (at.function && !is_from_outside) ? at.function : write->by;

    console_say(console, "%s%sin step %" G_GUINT64_FORMAT " %s, %s",
                at.file ? lt_intern("%s:%d", at.file, at.line) : "", at.file ? ": " : "",
                write->step, what_happened(subject, write),
                !own          ? who_did_it(subject, write)
                : write->node ? lt_intern("by %s on the node '%s'", at.function, write->node)
                              : lt_intern("by %s", at.function));
    bool is_old = own && !g_str_equal(write->library->digest, console->live->library->digest);
    int line = is_old ? line_now(console, write, own) : at.line;
    if (line != at.line) {
        console_say(console, "  the code has changed since; that is now at about %s:%d", at.file,
                    line);
    }
    if (own && write->is_inexact) {
        console_say(console,
                    "  that is the line of the hook: the write itself could not be watched");
    }

    GString *json = g_string_new("{");
    json_put_uint(json, "step", write->step);
    json_put_text(json, "file", at.file);
    at.file ? json_put_int(json, "line", at.line) : json_put_raw(json, "line", "null");
    json_put_text(json, "function", at.function);
    json_put_text(json, "node", write->node);
    json_put_raw(json, "from", write->from.json ? write->from.json : "null");
    json_put_raw(json, "to", write->to.json ? write->to.json : "null");
    json_put_text(json, "by", own ? "script" : write->by);
    if (line != at.line) {
        json_put_int(json, "line_now", line);
    }
    json_open(json, "stack", '[');
    for (uint32_t i = 0; own && i < calls.count; i++) {
        const StackFrame *call = &calls.items[i];
        bool is_own = call->file && !g_path_is_absolute(call->file);
        StackFrame shown = is_own ? *call : (StackFrame){.function = call->function};
        add_call(json, &shown);
        if (calls.count > 1) {
            console_say(console, "  in %s%s", call->function,
                        is_own ? lt_intern(" at %s:%d", call->file, call->line) : "");
        }
    }
    json_close(json, "]}");
    console_give(console, json);
}

void command_why(Console *console, const char *const *words) {
    Past *past = console->past;
    History *history = console->live->history;
    bool is_again = inquiry_is_repeated(&past->why, console, words[0]);
    g_clear_pointer(&past->why.text, g_free);
    if (!is_again) {
        writes_free(&past->untold);
        vec_free(past->subject.path.keys);
        past->subject = (Subject){.show = show_value, console->js};
        past->why.position = history_position_at(history, world->step);
        g_autofree char *code = expression_for(console, words[0]);
        if (!choose_subject(console, code, &past->subject.path)) {
            return;
        }
    }
    if (!past->untold.count) {
        writes_free(&past->untold);
        Present present = present_save(console->live->library);
        past->untold = last_change_find(history, &past->subject, &past->why.position);
        present_restore(&present);
    }
    if (!past->untold.count) {
        console_fail(console, is_again ? "nothing changed it before that; asking again starts over"
                                       : "the history has no step at which that value exists");
        return;
    }
    Write *write = &past->untold.items[--past->untold.count];
    tell(console, &past->subject, write);
    write_free(write);
    inquiry_note(&past->why, console, words[0]);
}
