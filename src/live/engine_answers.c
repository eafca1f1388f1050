#include "live/engine_answers.h"

#include "assets/blueprint.h"
#include "game/save_store.h"
#include "live/answers.h"

#include <string.h>

static BlueprintSource source;

typedef struct {
    enum { WANTS_SCENE, WANTS_COMPONENT, HAS_SCENE, HAS_COMPONENT } kind;
    const char *name;
    const Blueprint *from;
    bool to_play;
} Request;

// Reading a file runs `validate` hooks, which a step that runs again would not.
static Answer ask_source(void *user) {
    const Request *request = user;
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

static Answer ask(Request request) {
    static const char *const verbs[] = {"scene", "component", "has scene", "has component"};
    const char *text = lt_intern("%s %s", verbs[request.kind], request.name);
    return answers_ask((Question){ASK_TO_LOOK, text, ask_source, .user = &request});
}

static const Blueprint *give_scene(void *user G_GNUC_UNUSED, const char *name,
                                   const Blueprint *from, bool to_play) {
    return ask((Request){WANTS_SCENE, name, from, to_play}).blueprint;
}

static const Blueprint *give_component(void *user G_GNUC_UNUSED, const char *name) {
    return ask((Request){WANTS_COMPONENT, .name = name}).blueprint;
}

static bool has_scene(void *user G_GNUC_UNUSED, const char *name, const Blueprint *from) {
    return ask((Request){HAS_SCENE, name, .from = from}).number;
}

static bool has_component(void *user G_GNUC_UNUSED, const char *name) {
    return ask((Request){HAS_COMPONENT, .name = name}).number;
}

static Answer ask_store(void *request) {
    SaveAnswer given = save_carefully(*(SaveRequest *)request);
    return (Answer){.error = given.error,
                    .bytes =
                        given.text ? g_bytes_new_take(given.text, strlen(given.text) + 1) : NULL};
}

static SaveAnswer witness(SaveRequest request) {
    bool acts = request.verb == SAVE_WRITE || request.verb == SAVE_DELETE;
    const char *text =
        lt_intern("slot %d %d %s", (int)request.verb, (int)request.copy, request.slot);
    Answer answer =
        answers_ask((Question){acts ? ASK_TO_ACT : ASK_TO_LOOK, text, ask_store, .user = &request});
    return (SaveAnswer){answer.error,
                        answer.bytes ? g_bytes_unref_to_data(answer.bytes, &(gsize){0}) : NULL};
}

void engine_answers_open(void) {
    source = blueprint_source;
    blueprint_source =
        (BlueprintSource){give_scene, give_component, has_scene, has_component, NULL};
    save_witness = witness;
}

void engine_answers_close(void) {
    if (save_witness) {
        blueprint_source = source;
        save_witness = NULL;
    }
}
