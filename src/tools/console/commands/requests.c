// Requests: the lines, each starting with '@', by which a tool looks into the game. They answer in
// JSON, leave the scrollback alone, and cannot be replaced by a game's own commands.
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "tools/console/commands/scene_edit.h"
#include "tools/console/past/past.h"
#include "tools/live/history/node_key.h"
#include "tools/scene/convert.h"
#include "tools/syntax/json_writer.h"

#include <string.h>
#include <sys/prctl.h>

static void reply_with(Console *console, GString *json, const char *brackets) {
    json_close(json, brackets);
    console_give(console, json);
}

// Changes with whatever `@nodes` gives.
static uint32_t tree_digest(void) {
    uint32_t digest = 0;
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        const LtNode *node = node_at(each);
        uint32_t parts[] = {each, lt_node_ref(node).generation, slot_at(each)->parent,
                            g_str_hash(lt_node_name(node)), g_str_hash(lt_node_kind(node))};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            digest = (digest ^ parts[i]) * 16777619;
        }
    }
    return digest;
}

static void request_status(Console *console, const char *const *words G_GNUC_UNUSED) {
    const LiveHost *live = console->live;
    g_autofree char *file = g_canonicalize_filename(world->scene->file, NULL);
    GString *out = g_string_new("{");
    json_put_uint(out, "step", world->step);
    json_put_uint(out, "first", history_first(live->history));
    json_put_uint(out, "last", history_last(live->history));
    json_put_bool(out, "paused", console->loop->style.frozen);
    json_put_bool(out, "faulted", live->fault);
    json_put_bool(out, "optimised", live->library->is_optimised);
    json_put_uint(out, "tree", tree_digest());
    json_put_text(out, "file", file);
    reply_with(console, out, "}");
}

static void request_memory(Console *console, const char *const *words G_GNUC_UNUSED) {
    GString *out = g_string_new("{");
    json_put_uint(out, "history",
                  history_bytes(console->live->history) + timeline_bytes(console->past->timeline));
    reply_with(console, out, "}");
}

static void request_go_to(Console *console, const char *const *words) {
    const History *history = console->live->history;
    uint64_t step = g_ascii_strtoull(words[0], NULL, 10);
    step = CLAMP(step, history_first(history), history_last(history));
    console->loop->style.frozen = true;
    g_autofree char *refusal = step == world->step ? NULL : live_host_go_to(console->live, step);
    if (refusal) {
        console_fail(console, "%s", refusal);
    }
}

static void request_nodes(Console *console, const char *const *words G_GNUC_UNUSED) {
    GString *out = g_string_new("[");
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        const LtNode *node = node_at(each);
        int depth = 0;
        for (NodeIndex above = slot_at(each)->parent; above; above = slot_at(above)->parent) {
            depth++;
        }
        char id[sizeof "4294967295.4294967295"];
        g_snprintf(id, sizeof id, "%u.%u", each, lt_node_ref(node).generation);
        json_open(out, NULL, '{');
        json_put_text(out, "id", id);
        json_put_int(out, "depth", depth);
        json_put_text(out, "name", lt_node_name(node));
        json_put_text(out, "kind", lt_node_kind(node));
        json_close(out, "}");
    }
    reply_with(console, out, "]");
}

static LtNode *node_with_id(Console *console, const char *id) {
    char *dot = NULL;
    LtRef ref = {.index = (uint32_t)g_ascii_strtoull(id, &dot, 10)};
    ref.generation = *dot == '.' ? (uint32_t)g_ascii_strtoull(dot + 1, NULL, 10) : 0;
    LtNode *node = lt_ref_get(ref);
    if (!node) {
        console_fail(console, "that node has gone");
    }
    return node;
}

// A ref shows as its node's name.
static void add_refs(GString *out, const LtField *field, const char *part) {
    json_put_raw(out, "value", field->capacity_ ? "[" : "");
    for (uint32_t i = 0; i < field_count(field, part); i++) {
        const LtNode *target = lt_ref_get(((const LtRef *)(part + field->offset_))[i]);
        json_put_text(out, NULL, target ? lt_node_name(target) : "");
    }
    json_close(out, field->capacity_ ? "]" : "");
}

static void add_fields(GString *out, const char *owner, const Type *type, const char *part) {
    VEC_EACH (type->fields, each) {
        const LtField *field = each->info;
        json_open(out, NULL, '{');
        json_put_text(out, "owner", each->owner->name);
        json_put_text(out, "name", field->name);
        json_put_text(out, "expr", lt_format("%s.%s", owner, field->name));
        json_put_text(out, "help", field->help);
        json_put_bool(out, "list", field->capacity_);
        json_put_bool(out, "ref", field->type_ == LT_VALUE_REF);
        json_put_choices(out, "choices", field);
        field->type_ == LT_VALUE_REF ? add_refs(out, field, part)
                                     : json_put_field(out, "value", field, part);
        json_close(out, "}");
    }
}

typedef struct {
    Console *console;
    GString *out;
    const LtNode *node;
} Listing;

// The JavaScript for one of its parts.
static const char *expression_of(const LtNode *node, uint32_t part) {
    g_autoptr(GString) code = g_string_new("node(");
    if (node == lt_player()) {
        g_string_assign(code, "player(");
    } else if (details_of(node)->name && lt_node_find(NULL, lt_node_name(node)) == node) {
        json_add_string(code, lt_node_name(node));
    } else {
        g_string_append_printf(code, "%u, %u", node->index_, lt_node_ref(node).generation);
    }
    return lt_intern("%s)%s%s", code->str, part ? "." : "",
                     part ? part_type(part_at(node->index_, part))->name : "");
}

static void list_fields(void *user) {
    const Listing *listing = user;
    NodeIndex index = listing->node->index_;
    for (uint32_t i = 0; i < part_count(index); i++) {
        add_fields(listing->out, expression_of(listing->node, i), part_type(part_at(index, i)),
                   part_data(part_at(index, i)));
    }
}

static void add_state(const Listing *listing, const char *owner, const char *way, const char *name,
                      const Cursor *cursor) {
    enum { LONGEST = 80, LARGEST = 4096 };
    Console *console = listing->console;
    g_autofree char *text = cursor->type->size > LARGEST
                                ? g_strdup("…")
                                : js_show(console->js, console->live->library, cursor, false);
    text[text_fit(g_strdelimit(text, "\n", ' '), LONGEST)] = '\0';
    json_open(listing->out, NULL, '{');
    json_put_text(listing->out, "owner", owner);
    json_put_text(listing->out, "name", name);
    json_put_text(listing->out, "expr", lt_format("%s.%s", way, name));
    json_put_text(listing->out, "text", text);
    json_close(listing->out, "}");
}

// What the game's own types do not export; and with the root, the scripts' variables.
static void list_state(const Listing *listing) {
    enum { MOST = 200 };
    const Library *library = listing->console->live->library;
    NodeIndex index = listing->node->index_;
    for (uint32_t i = 0; i < part_count(index); i++) {
        const Type *type = part_type(part_at(index, i));
        Cursor part = cursor_at_part(library, index, i);
        const Type *base = type_built_in_base(type);
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        cursor_list_members(&part, names);
        for (guint n = 0; !type->built_in && n < MIN(names->len, MOST); n++) {
            Cursor member = part;
            if (cursor_member(&member, names->pdata[n]) && !cursor_field(&member) &&
                member.at >= part.at + (base ? base->declaration->size : 0)) {
                add_state(listing, type->name, expression_of(listing->node, i), names->pdata[n],
                          &member);
            }
        }
    }
    int count = 0;
    VEC_EACH (library_info(library)->symbols, symbol) {
        if (index == world->root && symbol->type && !symbol->is_opaque && !symbol->is_gone &&
            !symbol->is_const && symbol->scope[0] == '/' &&
            !g_str_has_prefix(symbol->name, "lt_") &&
            debug_symbol_is_unique(library_info(library), symbol) && count++ < MOST) {
            Cursor variable = cursor_at_variable(symbol);
            add_state(listing, "Variables", "globals", symbol->name, &variable);
        }
    }
}

static void request_values(Console *console, const char *const *words) {
    const LtNode *node = node_with_id(console, words[0]);
    if (!node) {
        return;
    }
    const BlueprintNode *origin = details_of(node)->origin;
    g_autoptr(GString) out = g_string_new("{");
    json_put_text(out, "id", words[0]);
    json_put_text(out, "name", lt_node_name(node));
    json_put_text(out, "expr", expression_of(node, 0));
    json_put_bool(out, "in_scene", origin && origin->owner == world->scene);
    json_open(out, "fields", '[');
    g_auto(Fault) fault = {0}; // A script may have freed a field's text.
    if (guard_run(console->live->library, list_fields, &(Listing){console, out, node}, &fault)) {
        json_close(out, "]");
        json_open(out, "state", '[');
        list_state(&(Listing){console, out, node});
        reply_with(console, g_steal_pointer(&out), "]}");
    } else {
        console_fail(console, "one of that node's fields points to memory that cannot be read");
    }
}

typedef struct {
    NodeKey node;
    const char *type, *field; // Interned.
    char *text;
} Store;

static void store_free(void *data) {
    g_free(((Store *)data)->text);
    g_free(data);
}

// NULL if it has no such value to set.
static const LtField *find_field(const Store *wanted, const LtNode *node, void **part) {
    const Type *type = node ? type_by_name(wanted->type) : NULL;
    const Field *field = type ? type_field(type, wanted->field, false) : NULL;
    *part = field ? node_part(node->index_, type) : NULL;
    return *part && field->info->type_ != LT_VALUE_REF ? field->info : NULL;
}

// A value is written as in an XML attribute, and a list as in JSON.
static bool read_value(const char *text, const LtField *field, Value *value, Problems *problems) {
    if (!field->capacity_) {
        return convert_value(&(Syntax){SYNTAX_TEXT, .text = text}, field, field->name, value,
                             problems);
    }
    g_autoptr(GBytes) source = g_bytes_new(text, strlen(text));
    g_autoptr(SyntaxTree) tree =
        syntax_parse(text_intern("value"), source, LANGUAGE_SJSON, problems);
    return tree && convert_value(tree->root, field, field->name, value, problems);
}

static bool store(const GameChange *change, Library *library G_GNUC_UNUSED) {
    const Store *wanted = change->user;
    void *part = NULL;
    LtRef node = lt_node_ref(node_key_find(wanted->node));
    const LtField *field = find_field(wanted, lt_ref_get(node), &part);
    SCOPED_VALUE value = {0};
    SCOPED_PROBLEMS ignored = {0};
    bool fits = field && read_value(wanted->text, field, &value, &ignored);
    if (fits) {
        field_store(field, part, &value, NULL);
    }
    if (fits) {
        hooks_set_up_again(node.index);
        node_reset_interpolation(node.index);
    }
    return fits;
}

static void request_set(Console *console, const char *const *words) {
    const LtNode *node = node_with_id(console, words[0]);
    if (!node) {
        return;
    }
    Store wanted = {node_key_of(node), text_intern(words[1]), text_intern(words[2]), NULL};
    const LtField *field = find_field(&wanted, node, &(void *){NULL});
    SCOPED_VALUE value = {0};
    SCOPED_PROBLEMS problems = {0};
    if (!field) {
        console_fail(console, "that node has no value %s.%s to set", words[1], words[2]);
    } else if (read_value(words[3], field, &value, &problems)) {
        wanted.text = g_strdup(words[3]);
        live_host_apply(console->live, (GameChange){store, g_memdup2(&wanted, sizeof wanted),
                                                    .free_user = store_free});
    } else {
        console_fail(console, "%s", problems.list.items[0].message);
    }
}

static void request_changes(Console *console, const char *const *words) {
    const LtNode *node = node_with_id(console, words[0]);
    if (node) {
        keep_list_changes(console, lt_node_ref(node));
    }
}

static bool move_player(const GameChange *change, Library *library G_GNUC_UNUSED) {
    const LtVec3 *to = change->user;
    if (!lt_player()) {
        return true;
    }
    if (isnan(to->z)) {
        lt_node_set_world_position(lt_player(), lt_vec2(to->x, to->y));
    } else {
        lt_node_set_world_position_3d(lt_player(), *to);
    }
    node_reset_interpolation(lt_player()->index_);
    return true;
}

static void request_teleport(Console *console, const char *const *words) {
    LtVec3 to = {(float)os_parse_double(words[0], NULL), (float)os_parse_double(words[1], NULL),
                 words[2] ? (float)os_parse_double(words[2], NULL) : NAN};
    if (!isfinite(to.x) || !isfinite(to.y) || (words[2] && !isfinite(to.z))) {
        console_fail(console, "that is no position; give two numbers, or three");
    } else if (!lt_player()) {
        console_fail(console, "there is no player to move; put a node in the group 'player'");
    } else {
        live_host_apply(console->live,
                        (GameChange){move_player, g_memdup2(&to, sizeof to), .free_user = g_free});
    }
}

static uint64_t step_now(void) {
    return world ? world->step : 0;
}

// The editor is this process's parent, and its gdb is that one's child.
static void request_debug(Console *console, const char *const *words G_GNUC_UNUSED) {
    output_add_steps(step_now);
    prctl(PR_SET_PTRACER, getppid());
    GString *out = g_string_new("{");
    json_put_int(out, "process", getpid());
    reply_with(console, out, "}");
}

static void request_unoptimised(Console *console, const char *const *words) {
    builder_set_debugged(console->live->builder, words);
    console->job->awaits_build = true;
    live_host_ask_for_build(console->live, REQUEST_RELOAD);
}

static void request_hurry(Console *console, const char *const *words G_GNUC_UNUSED) {
    console->hurries = true;
}

const Command requests[] = {
    {"@status", "", .run = request_status},
    {"@memory", "", .run = request_memory},
    {"@debug", "", .run = request_debug},
    {"@timeline", "N [N] [N]", .run = request_timeline},
    {"@trails", "", .run = request_trails},
    {"@unoptimised", "[FILE...]", .run = request_unoptimised},
    {"@hurry", "", .run = request_hurry},
    {"@goto", "N", .run = request_go_to},
    {"@nodes", "", .run = request_nodes},
    {"@values", "ID", .run = request_values},
    {"@set", "ID OWNER FIELD VALUE", .run = request_set},
    {"@changes", "ID", .run = request_changes},
    {"@teleport", "X Y [Z]", .run = request_teleport},
    {0},
};
