// Making a component of the selection. One node becomes its top; several go under a plain Node.
#include "tools/scene/open/subtrees.h"

#include "tools/project/listing.h"

#include <glib/gstdio.h>

typedef struct {
    Sheet *sheet, *inner; // The second is the component.
    const char *path;
    Problems *problems;
    Numbers tops;
    Cargo cargo;
    Numbers inside; // Each rider's number in the component.
    Links links;
    Links lifted; // The first of each ref field of the one top that is to stay on the instance.
} Extraction;

static bool is_single(const Extraction *job) {
    return job->tops.count == 1;
}

// A node's number in the component, or NO_NODE.
static uint32_t inside(const Extraction *job, uint32_t node) {
    uint32_t rider = cargo_find(&job->cargo, node);
    return rider < job->inside.count ? job->inside.items[rider] : NO_NODE;
}

static GBytes *first_text(const Extraction *job, Spelling spelling) {
    Sheet *sheet = job->sheet;
    if (!is_single(job)) {
        return sheet_blank_text(sheet->project, job->path, types_find(types_current(), "LtNode"),
                                job->problems);
    }
    const Clipping *clipping = job->cargo.clippings.items[0];
    g_autoptr(Clipping) converted = NULL;
    if ((clipping->spelling == SPELLING_XML) != (spelling == SPELLING_XML)) {
        converted = sheet_convert(sheet, clipping, spelling, job->problems);
        clipping = converted;
    }
    return clipping ? clipping_as_component(clipping, spelling, job->path, job->problems) : NULL;
}

static bool open_inner(Extraction *job, Spelling spelling) {
    g_autoptr(GBytes) text = first_text(job, spelling);
    Problems found = {0};
    DocumentRole role = sheet_role(job->sheet->project, true);
    Document *document = text ? document_parse(job->path, text, role, &found) : NULL;
    if (!document) {
        problems_move(job->problems, &found);
        problems_free(&found);
        return false;
    }
    problems_free(&found);
    job->inner = sheet_of(job->sheet->project, document);
    job->inner->is_scratch = true;
    sheet_begin(job->inner, "");
    if (is_single(job)) {
        job->inside = cargo_locate(&job->cargo, job->inner, &(Numbers){&(uint32_t){0}, 1, 1});
        return true;
    }
    Arrival arrival = {0};
    bool ok = cargo_put_instead(&job->cargo, job->inner, NULL, 0, NO_NODE, &arrival, job->problems);
    job->inside = arrival.riders;
    arrival.riders = (Numbers){0};
    arrival_free(&arrival);
    return ok;
}

static bool is_lifted(const Extraction *job, const Link *link) {
    VEC_EACH (job->lifted, other) {
        if (other->from == link->from && other->script == link->script &&
            other->field == link->field) {
            return true;
        }
    }
    return false;
}

static bool unset(const Extraction *job, const Type *type, const Field *field) {
    Edit edit = {EDIT_UNSET, 0, type, .values = &(EditValue){.field = field}, .count = 1};
    return sheet_edit(job->inner, &edit, NULL, job->problems);
}

// A component's refs stay inside it, but an instance may give those of its top node.
static bool lift_refs(Extraction *job) {
    VEC_EACH (job->links, link) {
        uint32_t from = inside(job, link->from);
        if (from == NO_NODE || inside(job, link->to.node) != NO_NODE || is_lifted(job, link)) {
            continue;
        }
        if (from != 0) {
            return sheet_refuse(job->sheet, link->from, job->problems,
                                "'%s' of '%s' leads to '%s', which a component cannot reach; "
                                "select that too, or clear the field",
                                link->field, sheet_name(job->sheet, link->from),
                                sheet_name(job->sheet, link->to.node));
        }
        const Type *type = NULL;
        const Field *field = sheet_link_field(job->sheet, link, &type);
        if (!unset(job, type, field)) {
            return false;
        }
        vec_push(job->lifted, *link);
    }
    return true;
}

// The instance has the name and the position.
static bool finish_inner(Extraction *job) {
    const Type *kind = sheet_kind(job->inner, 0);
    Links links = {0};
    bool ok = lift_refs(job) && unset(job, kind, &key_name) &&
              unset(job, kind, type_field(kind, "position", true));
    VEC_EACH (job->links, link) {
        Link own = *link;
        own.from = inside(job, link->from);
        own.to.node = inside(job, link->to.node);
        if (own.from != NO_NODE && own.to.node != NO_NODE && !is_lifted(job, link)) {
            vec_push(links, own);
        }
    }
    ok = ok && sheet_mend_links(job->inner, &links, true, job->problems);
    vec_free(links);
    return ok;
}

static Clipping *clip_instance(const Extraction *job) {
    const Type *kind = sheet_kind(job->inner, 0);
    EditValue values[2];
    Edit edit = {EDIT_ADD, 0, kind, listing_name(job->path), values, 0};
    if (is_single(job)) {
        const Row *row = sheet_row(job->sheet, job->tops.items[0]);
        sheet_add_written(row, kind, &key_name, values, &edit.count);
        sheet_add_written(row, kind, type_field(kind, "position", true), values, &edit.count);
    }
    return sheet_clip_new(job->sheet, &edit, job->problems);
}

// Makes the links those of the sheet as it is now.
static void relink(Extraction *job, const Arrival *arrival) {
    uint32_t instance = arrival->tops.items[0];
    vec_filter(job->links, link, inside(job, link->from) == NO_NODE || is_lifted(job, link));
    VEC_EACH (job->links, link) {
        link->from = is_lifted(job, link) ? instance : arrival->renumbered.items[link->from];
        uint32_t node = inside(job, link->to.node);
        link->to.node = node != NO_NODE ? instance : arrival->renumbered.items[link->to.node];
        for (; node && node != NO_NODE; node = sheet_parent(job->inner, node)) {
            const char *rest = link->to.rest;
            link->to.rest =
                lt_intern("%s%s%s", sheet_name(job->inner, node), *rest ? "/" : "", rest);
        }
    }
    vec_filter(job->links, link, link->from != NO_NODE && link->to.node != NO_NODE);
}

static bool leave_instance(Extraction *job) {
    Sheet *sheet = job->sheet;
    VEC(EditValue) refs = {0};
    VEC(const Type *) owners = {0};
    VEC_EACH (job->lifted, link) {
        const Type *type = NULL;
        const Field *field = sheet_link_field(sheet, link, &type);
        vec_push(refs, (EditValue){field, sheet_value(sheet, link->from, type, field, NULL)});
        vec_push(owners, type);
    }
    Cargo instance = {0};
    vec_push(instance.clippings, clip_instance(job));
    Arrival arrival = {0};
    uint32_t first = job->tops.items[0];
    bool ok = instance.clippings.items[0] &&
              cargo_put_instead(&instance, sheet, &job->tops, sheet_parent(sheet, first), first,
                                &arrival, job->problems);
    for (uint32_t i = 0; i < refs.count; i++) {
        ok = ok && sheet_write(sheet, arrival.tops.items[0], owners.items[i], refs.items[i],
                               job->problems);
        value_free(&refs.items[i].value);
    }
    if (ok) {
        relink(job, &arrival);
        ok = sheet_mend_links(sheet, &job->links, true, job->problems);
    }
    arrival_free(&arrival);
    cargo_free(&instance);
    vec_free(refs);
    vec_free(owners);
    return ok;
}

static const char *path_of_component(Sheet *sheet, const char *name) {
    sheet_forget_components(sheet);
    sheet_index(sheet);
    return sheet_component(sheet, name)->path;
}

static bool check(const Extraction *job, Spelling *spelling) {
    Sheet *sheet = job->sheet;
    const char *name = listing_name(job->path);
    VEC_EACH (job->tops, top) {
        if (sheet_parent(sheet, *top) != sheet_parent(sheet, job->tops.items[0])) {
            return sheet_refuse(sheet, *top, job->problems,
                                "the selected nodes have different parents; move them under one");
        }
    }
    if (!syntax_spelling_of(job->path, spelling)) {
        return sheet_refuse(sheet, NO_NODE, job->problems,
                            "this is no component's name; end it in .xml, .toml or .sjson");
    }
    return !path_of_component(sheet, name) ||
           sheet_refuse(sheet, NO_NODE, job->problems,
                        "there is already a component '%s'; choose another name", name);
}

static bool extract(Extraction *job) {
    Sheet *sheet = job->sheet;
    Spelling spelling = SPELLING_XML;
    if (!check(job, &spelling)) {
        return false;
    }
    job->cargo = cargo_take(sheet, &job->tops);
    job->links = sheet_links(sheet);
    if (!open_inner(job, spelling) || !finish_inner(job) ||
        !sheet_write_new_file(job->inner->project, job->path,
                              sheet_document(job->inner)->syntax->source, job->problems)) {
        return false;
    }
    bool ok = (path_of_component(sheet, listing_name(job->path)) == job->path ||
               sheet_refuse(sheet, NO_NODE, job->problems,
                            "a component would not be found there; put it under components/")) &&
              leave_instance(job);
    if (!ok) {
        g_unlink(job->path);
        sheet_settle(sheet);
        sheet_forget_components(sheet);
        sheet_index(sheet);
    }
    return ok;
}

bool sheet_make_component(Sheet *sheet, const char *path, Problems *problems) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    Extraction job = {.sheet = sheet,
                      .path = text_intern(whole),
                      .problems = problems,
                      .tops = sheet_tops_for(sheet, "made a component", problems)};
    if (!job.tops.count) {
        return false;
    }
    sheet_begin(sheet, "Make Component");
    bool ok = extract(&job);
    sheet_free(job.inner);
    cargo_free(&job.cargo);
    vec_free(job.tops);
    vec_free(job.inside);
    vec_free(job.links);
    vec_free(job.lifted);
    return sheet_finish(sheet, ok);
}
