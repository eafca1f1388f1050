// Deleting and moving nodes.
#include "tools/scene/open/subtrees.h"

Numbers open_scene_tops_for(const OpenScene *scene, const char *done, Problems *problems) {
    Numbers tops = open_scene_selected_tops(scene);
    if (!tops.count && scene->selection.count) {
        open_scene_refuse(scene, 0, problems, "the top node cannot be %s; select those below it",
                          done);
    } else if (!tops.count) {
        open_scene_refuse(scene, NO_NODE, problems, "nothing is selected; select what is to be %s",
                          done);
    }
    return tops;
}

bool open_scene_delete(OpenScene *scene, Problems *problems) {
    if (!scene->selection.count) {
        return true;
    }
    Numbers tops = open_scene_tops_for(scene, "deleted", problems);
    if (!tops.count) {
        return false;
    }
    open_scene_begin(scene, "Delete");
    open_scene_select(scene, NULL, 0);
    bool ok = document_remove(scene->document, tops.items, tops.count, false, problems);
    open_scene_index(scene);
    open_scene_notify(scene, SCENE_TREE);
    vec_free(tops);
    return open_scene_finish(scene, ok);
}

static bool check_move(const OpenScene *scene, const Numbers *tops, uint32_t parent,
                       uint32_t before, Problems *problems) {
    VEC_EACH (*tops, top) {
        if (*top <= parent && parent < open_scene_row(scene, *top)->end) {
            return open_scene_refuse(scene, *top, problems,
                                     "'%s' cannot go inside itself; choose another parent",
                                     open_scene_name(scene, *top));
        }
    }
    return open_scene_check_node(scene, parent, problems) &&
           (before == NO_NODE || open_scene_parent(scene, before) == parent ||
            open_scene_refuse(scene, parent, problems,
                              "'%s' has no such child; choose another place",
                              open_scene_name(scene, parent)));
}

static bool is_in_place(const OpenScene *scene, const Numbers *tops, uint32_t parent,
                        uint32_t before) {
    uint32_t next = tops->items[0];
    VEC_EACH (*tops, top) {
        if (*top != next || open_scene_parent(scene, *top) != parent) {
            return false;
        }
        next = open_scene_row(scene, *top)->end;
    }
    return before == NO_NODE ? next == open_scene_row(scene, parent)->end
                             : tops->items[0] <= before && before <= next;
}

static bool relocate(OpenScene *scene, const Numbers *tops, uint32_t parent, uint32_t before,
                     Problems *problems) {
    SCOPED_VEC NodeRefs refs = open_scene_refs(scene);
    Subtrees subtrees = subtrees_take(scene, tops);
    SCOPED_VEC Numbers selection = {0};
    vec_push_all(selection, scene->selection);
    bool has_moved = vec_find(*tops, top, open_scene_parent(scene, *top) != parent);
    Inserted inserted = {0};
    bool ok = subtrees_put_instead(&subtrees, scene, tops, parent, before, &inserted, problems);
    if (ok) {
        uint32_t *renumbered = inserted.renumbered.items;
        for (uint32_t i = 0; i < subtrees.nodes.count; i++) {
            renumbered[subtrees.nodes.items[i].number] = inserted.nodes.items[i];
            has_moved |= inserted.nodes.items[i] != subtrees.nodes.items[i].number;
        }
        VEC_EACH (selection, node) {
            *node = renumbered[*node];
        }
        open_scene_select(scene, selection.items, selection.count);
        open_scene_renumber_refs(&refs, renumbered);
        ok = has_moved
                 ? open_scene_mend_refs(scene, &refs, true, problems)
                 : open_scene_refuse(scene, tops->items[0], problems,
                                     "this file keeps each kind in a list of its own, and '%s' "
                                     "cannot leave that; move it among its like, or use XML",
                                     open_scene_name(scene, tops->items[0]));
    }
    inserted_free(&inserted);
    subtrees_free(&subtrees);
    return ok;
}

bool open_scene_move(OpenScene *scene, uint32_t parent, uint32_t before, Problems *problems) {
    SCOPED_VEC Numbers tops = open_scene_tops_for(scene, "moved", problems);
    bool ok = tops.count && check_move(scene, &tops, parent, before, problems);
    if (ok && !is_in_place(scene, &tops, parent, before)) {
        open_scene_begin(scene, "Move in Tree");
        ok = open_scene_finish(scene, relocate(scene, &tops, parent, before, problems));
    }
    return ok;
}
