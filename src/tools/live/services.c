#include "tools/live/services.h"

#include "tools/live/guard/script_heap.h"
#include "tools/live/history/answers.h"
#include "tools/live/libc/save_sandbox.h"
#include "tools/live/libc/script_assets.h"
#include "tools/project/shipping.h"

#include <string.h>

static const LiveHost *open_live;
static Host source; // Of the files themselves.

typedef struct {
    enum { WANTS_SCENE, WANTS_COMPONENT, HAS_SCENE, HAS_COMPONENT } kind;
    const char *name;
    const Blueprint *from;
    bool to_play;
} BlueprintRequest;

// Reading a file runs `validate` hooks, which a step that runs again would not.
static Answer ask_source(void *user) {
    const BlueprintRequest *request = user;
    Answer answer = {0};
    answers_suspend();
    if (request->kind == WANTS_SCENE) {
        answer.blueprint =
            source.scene(source.user, request->name, request->from, request->to_play);
    } else if (request->kind == WANTS_COMPONENT) {
        answer.blueprint = source.component(source.user, request->name);
    } else {
        answer.number = request->kind == HAS_SCENE
                            ? source.has_scene(source.user, request->name, request->from)
                            : source.has_component(source.user, request->name);
    }
    answers_resume();
    return answer;
}

static Answer ask(BlueprintRequest request) {
    static const char *const verbs[] = {"scene", "component", "has scene", "has component"};
    const char *text = lt_intern("%s %s", verbs[request.kind], request.name);
    return answers_ask((Question){ASK_TO_LOOK, text, ask_source, .user = &request});
}

static const Blueprint *give_scene(void *user G_GNUC_UNUSED, const char *name,
                                   const Blueprint *from, bool to_play) {
    return ask((BlueprintRequest){WANTS_SCENE, name, from, to_play}).blueprint;
}

static const Blueprint *give_component(void *user G_GNUC_UNUSED, const char *name) {
    return ask((BlueprintRequest){WANTS_COMPONENT, .name = name}).blueprint;
}

static bool has_scene(void *user G_GNUC_UNUSED, const char *name, const Blueprint *from) {
    return ask((BlueprintRequest){HAS_SCENE, name, .from = from}).number;
}

static bool has_component(void *user G_GNUC_UNUSED, const char *name) {
    return ask((BlueprintRequest){HAS_COMPONENT, .name = name}).number;
}

static void list_assets(void *user G_GNUC_UNUSED, const char *scene,
                        void (*visit)(const char *path)) {
    if (!answers_are_repeated()) {
        source.list_assets(source.user, scene, visit);
    }
}

static Answer ask_store(void *request) {
    SaveAnswer given = save_carefully(save_sandbox_store, *(SaveRequest *)request);
    return (Answer){.error = given.error,
                    .bytes =
                        given.text ? g_bytes_new_take(given.text, strlen(given.text) + 1) : NULL};
}

static SaveAnswer save(SaveRequest request) {
    bool acts = request.verb == SAVE_WRITE || request.verb == SAVE_DELETE;
    Answer answer = answers_ask((Question){acts ? ASK_TO_ACT : ASK_TO_LOOK, save_question(request),
                                           ask_store, .user = &request});
    g_autoptr(GBytes) bytes = answer.bytes;
    gsize size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    return save_answer_for(request, answer.error, g_strndup(text, size));
}

typedef struct {
    OutsideSource source;
    void *user;
} OutsideRequest;

static Answer ask_source_outside(void *user) {
    const OutsideRequest *request = user;
    OutsideAnswer answer = request->source(request->user);
    return (Answer){answer.number, answer.error,
                    .bytes = answer.bytes ? g_bytes_new_take(answer.bytes, answer.size) : NULL};
}

static OutsideAnswer ask_outside(const char *question, OutsideSource outside, void *user) {
    Answer answer = answers_ask((Question){ASK_TO_READ, question, ask_source_outside,
                                           .user = &(OutsideRequest){outside, user}});
    OutsideAnswer own = {answer.number, .error = answer.error};
    own.bytes = answer.bytes ? g_bytes_unref_to_data(answer.bytes, &own.size) : NULL;
    return own;
}

static bool is_named_by(const Value *value, const char *path) {
    bool found = value->kind == VALUE_TEXT && value->text && strchr(value->text, '.') &&
                 asset_tidy_path(value->text) == path;
    for (uint32_t i = 0; value->kind == VALUE_LIST && i < value->count; i++) {
        found |= is_named_by(&value->items[i], path);
    }
    return found;
}

static bool is_named_by_a_scene(const char *path) {
    g_autoptr(GHashTable) in_use = g_hash_table_new(NULL, NULL);
    if (world && open_live->history) {
        history_list_blueprints(open_live->history, in_use);
    }
    g_autoptr(GList) blueprints = g_hash_table_get_keys(in_use);
    for (const GList *each = blueprints; each; each = each->next) {
        VEC_EACH (((const Blueprint *)each->data)->nodes, node) {
            if (vec_find(node->settings, setting, is_named_by(&setting->value, path))) {
                return true;
            }
        }
    }
    return false;
}

static const char *check_shipped(const char *path) {
    if (!open_live->library || shipping_takes_unasked(path) ||
        vec_find(settings->languages, each, each->file == path) ||
        shipping_is_named_in(open_live->library->program, path) || is_named_by_a_scene(path)) {
        return NULL;
    }
    return g_str_has_prefix(path, "assets/")
               ? "would be left out of an export, as source art or a hidden file; export or rename "
                 "it"
               : "would be missing from an export; move it into assets/, and give its path from "
                 "the project's folder";
}

static void guard_validation(void (*run)(void *user), void *user, Problems *problems) {
    g_auto(Fault) fault = {0};
    if (!guard_run(open_live->library, run, user, &fault)) {
        fault_add_to(&fault, "`validate` met ", problems);
    }
}

void services_hand_over(const LiveHost *live) {
    open_live = live;
    source = scene_index_host(live->scene_index);
    host_use((Host){give_scene, give_component, has_scene, has_component, .import = source.import,
                    .begin_import = source.begin_import, .list_assets = list_assets,
                    .check_shipped = check_shipped, .read_asset = script_assets_read,
                    .ask = ask_outside, .save = save, .script_heap = &script_heap,
                    .guard = guard_validation});
}
