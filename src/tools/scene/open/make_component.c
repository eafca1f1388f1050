// Making a component of the selection. One node becomes its top; several go under a plain Node.
#include "tools/scene/open/subtrees.h"

#include "tools/project/listing.h"

#include <glib/gstdio.h>

typedef struct {
    OpenScene *scene, *inner; // The second is the component.
    const char *path;
    Problems *problems;
    Numbers tops;
    Subtrees subtrees;
    Numbers inside; // Each copied node's number in the component.
    NodeRefs refs;
    NodeRefs lifted; // The first of each ref field of the one top that is to stay on the instance.
} Extraction;

static bool is_single(const Extraction *job) {
    return job->tops.count == 1;
}

// A node's number in the component, or NO_NODE.
static uint32_t inside(const Extraction *job, uint32_t node) {
    uint32_t copied = subtrees_find(&job->subtrees, node);
    return copied < job->inside.count ? job->inside.items[copied] : NO_NODE;
}

static GBytes *first_text(const Extraction *job, Language language) {
    OpenScene *scene = job->scene;
    if (!is_single(job)) {
        return open_scene_blank_text(scene->project, job->path, type_by_name("LtNode"),
                                     job->problems);
    }
    const Fragment *fragment = job->subtrees.fragments.items[0];
    g_autoptr(Fragment) converted = NULL;
    if ((fragment->language == LANGUAGE_XML) != (language == LANGUAGE_XML)) {
        converted = open_scene_convert(scene, fragment, language, job->problems);
        fragment = converted;
    }
    return fragment ? fragment_as_component(fragment, language, job->path, job->problems) : NULL;
}

static bool open_inner(Extraction *job, Language language) {
    g_autoptr(GBytes) text = first_text(job, language);
    SCOPED_PROBLEMS found = {0};
    DocumentRole role = open_scene_role(job->scene->project, true);
    Document *document = text ? document_parse(job->path, text, role, &found) : NULL;
    if (!document) {
        problems_move(job->problems, &found);
        return false;
    }
    job->inner = open_scene_of(job->scene->project, document);
    job->inner->is_scratch = true;
    open_scene_begin(job->inner, "");
    if (is_single(job)) {
        job->inside = subtrees_locate(&job->subtrees, job->inner, &(Numbers){&(uint32_t){0}, 1, 1});
        return true;
    }
    Inserted inserted = {0};
    bool ok = subtrees_put_instead(&job->subtrees, job->inner, NULL, 0, NO_NODE, &inserted,
                                   job->problems);
    job->inside = inserted.nodes;
    inserted.nodes = (Numbers){0};
    inserted_free(&inserted);
    return ok;
}

static bool is_lifted(const Extraction *job, const NodeRef *ref) {
    return vec_find(job->lifted, other,
                    other->from == ref->from && other->script == ref->script &&
                        other->field == ref->field) != NULL;
}

static bool unset(const Extraction *job, const Type *type, const Field *field) {
    Edit edit = {EDIT_UNSET, 0, type, .values = &(EditValue){.field = field}, .count = 1};
    return open_scene_edit(job->inner, &edit, NULL, job->problems);
}

// A component's refs stay inside it, but an instance may give those of its top node.
static bool lift_refs(Extraction *job) {
    VEC_EACH (job->refs, ref) {
        uint32_t from = inside(job, ref->from);
        if (from == NO_NODE || inside(job, ref->to.node) != NO_NODE || is_lifted(job, ref)) {
            continue;
        }
        if (from != 0) {
            return open_scene_refuse(job->scene, ref->from, job->problems,
                                     "'%s' of '%s' leads to '%s', which a component cannot reach; "
                                     "select that too, or clear the field",
                                     ref->field, open_scene_name(job->scene, ref->from),
                                     open_scene_name(job->scene, ref->to.node));
        }
        const Type *type = NULL;
        const Field *field = open_scene_ref_field(job->scene, ref, &type);
        if (!unset(job, type, field)) {
            return false;
        }
        vec_push(job->lifted, *ref);
    }
    return true;
}

// The instance has the name and the position.
static bool finish_inner(Extraction *job) {
    const Type *kind = open_scene_kind(job->inner, 0);
    SCOPED_VEC NodeRefs refs = {0};
    bool ok = lift_refs(job) && unset(job, kind, &key_name) &&
              unset(job, kind, type_field(kind, "position", true));
    VEC_EACH (job->refs, ref) {
        NodeRef own = *ref;
        own.from = inside(job, ref->from);
        own.to.node = inside(job, ref->to.node);
        if (own.from != NO_NODE && own.to.node != NO_NODE && !is_lifted(job, ref)) {
            vec_push(refs, own);
        }
    }
    ok = ok && open_scene_mend_refs(job->inner, &refs, true, job->problems);
    return ok;
}

static Fragment *clip_instance(const Extraction *job) {
    const Type *kind = open_scene_kind(job->inner, 0);
    EditValue values[2];
    Edit edit = {EDIT_ADD, 0, kind, listing_name(job->path), values, 0};
    if (is_single(job)) {
        const Row *row = open_scene_row(job->scene, job->tops.items[0]);
        open_scene_add_written(row, kind, &key_name, values, &edit.count);
        open_scene_add_written(row, kind, type_field(kind, "position", true), values, &edit.count);
    }
    return open_scene_clip_new(job->scene, &edit, job->problems);
}

// Makes the links those of the open scene as it is now.
static void relink(Extraction *job, const Inserted *inserted) {
    uint32_t instance = inserted->tops.items[0];
    vec_filter(job->refs, ref, inside(job, ref->from) == NO_NODE || is_lifted(job, ref));
    VEC_EACH (job->refs, ref) {
        ref->from = is_lifted(job, ref) ? instance : inserted->renumbered.items[ref->from];
        uint32_t node = inside(job, ref->to.node);
        ref->to.node = node != NO_NODE ? instance : inserted->renumbered.items[ref->to.node];
        for (; node && node != NO_NODE; node = open_scene_parent(job->inner, node)) {
            const char *rest = ref->to.rest;
            ref->to.rest =
                lt_intern("%s%s%s", open_scene_name(job->inner, node), *rest ? "/" : "", rest);
        }
    }
    vec_filter(job->refs, ref, ref->from != NO_NODE && ref->to.node != NO_NODE);
}

static bool leave_instance(Extraction *job) {
    OpenScene *scene = job->scene;
    SCOPED_VEC VEC(EditValue) refs = {0};
    SCOPED_VEC VEC(const Type *) owners = {0};
    VEC_EACH (job->lifted, ref) {
        const Type *type = NULL;
        const Field *field = open_scene_ref_field(scene, ref, &type);
        vec_push(refs, (EditValue){field, open_scene_value(scene, ref->from, type, field, NULL)});
        vec_push(owners, type);
    }
    Subtrees instance = {0};
    vec_push(instance.fragments, clip_instance(job));
    Inserted inserted = {0};
    uint32_t first = job->tops.items[0];
    bool ok = instance.fragments.items[0] &&
              subtrees_put_instead(&instance, scene, &job->tops, open_scene_parent(scene, first),
                                   first, &inserted, job->problems);
    for (uint32_t i = 0; i < refs.count; i++) {
        ok = ok && open_scene_write(scene, inserted.tops.items[0], owners.items[i], refs.items[i],
                                    job->problems);
        value_free(&refs.items[i].value);
    }
    if (ok) {
        relink(job, &inserted);
        ok = open_scene_mend_refs(scene, &job->refs, true, job->problems);
    }
    inserted_free(&inserted);
    subtrees_free(&instance);
    return ok;
}

static const char *path_of_component(OpenScene *scene, const char *name) {
    open_scene_forget_components(scene);
    open_scene_index(scene);
    return open_scene_component(scene, name)->path;
}

static bool check(const Extraction *job, Language *language) {
    OpenScene *scene = job->scene;
    const char *name = listing_name(job->path);
    VEC_EACH (job->tops, top) {
        if (open_scene_parent(scene, *top) != open_scene_parent(scene, job->tops.items[0])) {
            return open_scene_refuse(
                scene, *top, job->problems,
                "the selected nodes have different parents; move them under one");
        }
    }
    if (!syntax_language_of(job->path, language)) {
        return open_scene_refuse(scene, NO_NODE, job->problems,
                                 "this is no component's name; end it in .xml, .toml or .sjson");
    }
    return !path_of_component(scene, name) ||
           open_scene_refuse(scene, NO_NODE, job->problems,
                             "there is already a component '%s'; choose another name", name);
}

static bool extract(Extraction *job) {
    OpenScene *scene = job->scene;
    Language language = LANGUAGE_XML;
    if (!check(job, &language)) {
        return false;
    }
    job->subtrees = subtrees_take(scene, &job->tops);
    job->refs = open_scene_refs(scene);
    if (!open_inner(job, language) || !finish_inner(job) ||
        !open_scene_write_new_file(job->inner->project, job->path,
                                   open_scene_document(job->inner)->syntax->source,
                                   job->problems)) {
        return false;
    }
    bool ok =
        (path_of_component(scene, listing_name(job->path)) == job->path ||
         open_scene_refuse(scene, NO_NODE, job->problems,
                           "a component would not be found there; put it under components/")) &&
        leave_instance(job);
    if (!ok) {
        g_unlink(job->path);
        open_scene_flush(scene);
        open_scene_forget_components(scene);
        open_scene_index(scene);
    }
    return ok;
}

bool open_scene_make_component(OpenScene *scene, const char *path, Problems *problems) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    Extraction job = {.scene = scene,
                      .path = text_intern(whole),
                      .problems = problems,
                      .tops = open_scene_tops_for(scene, "made a component", problems)};
    if (!job.tops.count) {
        return false;
    }
    open_scene_begin(scene, "Make Component");
    bool ok = extract(&job);
    open_scene_free(job.inner);
    subtrees_free(&job.subtrees);
    vec_free(job.tops);
    vec_free(job.inside);
    vec_free(job.refs);
    vec_free(job.lifted);
    return open_scene_finish(scene, ok);
}
