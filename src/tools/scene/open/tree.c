// Deleting and moving nodes.
#include "tools/scene/open/subtrees.h"

Numbers sheet_tops_for(const Sheet *sheet, const char *done, Problems *problems) {
    Numbers tops = sheet_selected_tops(sheet);
    if (!tops.count && sheet->selection.count) {
        sheet_refuse(sheet, 0, problems, "the top node cannot be %s; select those below it", done);
    } else if (!tops.count) {
        sheet_refuse(sheet, NO_NODE, problems, "nothing is selected; select what is to be %s",
                     done);
    }
    return tops;
}

bool sheet_delete(Sheet *sheet, Problems *problems) {
    if (!sheet->selection.count) {
        return true;
    }
    Numbers tops = sheet_tops_for(sheet, "deleted", problems);
    if (!tops.count) {
        return false;
    }
    sheet_begin(sheet, "Delete");
    sheet_select(sheet, NULL, 0);
    bool ok = document_remove(sheet->document, tops.items, tops.count, false, problems);
    sheet_index(sheet);
    sheet_tell(sheet, SHEET_TREE);
    vec_free(tops);
    return sheet_finish(sheet, ok);
}

static bool check_move(const Sheet *sheet, const Numbers *tops, uint32_t parent, uint32_t before,
                       Problems *problems) {
    VEC_EACH (*tops, top) {
        if (*top <= parent && parent < sheet_row(sheet, *top)->end) {
            return sheet_refuse(sheet, *top, problems,
                                "'%s' cannot go inside itself; choose another parent",
                                sheet_name(sheet, *top));
        }
    }
    return sheet_check_node(sheet, parent, problems) &&
           (before == NO_NODE || sheet_parent(sheet, before) == parent ||
            sheet_refuse(sheet, parent, problems, "'%s' has no such child; choose another place",
                         sheet_name(sheet, parent)));
}

static bool is_in_place(const Sheet *sheet, const Numbers *tops, uint32_t parent, uint32_t before) {
    uint32_t next = tops->items[0];
    VEC_EACH (*tops, top) {
        if (*top != next || sheet_parent(sheet, *top) != parent) {
            return false;
        }
        next = sheet_row(sheet, *top)->end;
    }
    return before == NO_NODE ? next == sheet_row(sheet, parent)->end
                             : tops->items[0] <= before && before <= next;
}

static bool relocate(Sheet *sheet, const Numbers *tops, uint32_t parent, uint32_t before,
                     Problems *problems) {
    Links links = sheet_links(sheet);
    Cargo cargo = cargo_take(sheet, tops);
    Numbers selection = {0};
    VEC_EACH (sheet->selection, node) {
        vec_push(selection, *node);
    }
    bool has_moved = false;
    VEC_EACH (*tops, top) {
        has_moved |= sheet_parent(sheet, *top) != parent;
    }
    Arrival arrival = {0};
    bool ok = cargo_put_instead(&cargo, sheet, tops, parent, before, &arrival, problems);
    if (ok) {
        uint32_t *renumbered = arrival.renumbered.items;
        for (uint32_t i = 0; i < cargo.riders.count; i++) {
            renumbered[cargo.riders.items[i].number] = arrival.riders.items[i];
            has_moved |= arrival.riders.items[i] != cargo.riders.items[i].number;
        }
        VEC_EACH (selection, node) {
            *node = renumbered[*node];
        }
        sheet_select(sheet, selection.items, selection.count);
        sheet_renumber_links(&links, renumbered);
        ok = has_moved ? sheet_mend_links(sheet, &links, true, problems)
                       : sheet_refuse(sheet, tops->items[0], problems,
                                      "this file keeps each kind in a list of its own, and '%s' "
                                      "cannot leave that; move it among its like, or use XML",
                                      sheet_name(sheet, tops->items[0]));
    }
    arrival_free(&arrival);
    cargo_free(&cargo);
    vec_free(selection);
    vec_free(links);
    return ok;
}

bool sheet_move(Sheet *sheet, uint32_t parent, uint32_t before, Problems *problems) {
    Numbers tops = sheet_tops_for(sheet, "moved", problems);
    bool ok = tops.count && check_move(sheet, &tops, parent, before, problems);
    if (ok && !is_in_place(sheet, &tops, parent, before)) {
        sheet_begin(sheet, "Move in Tree");
        ok = sheet_finish(sheet, relocate(sheet, &tops, parent, before, problems));
    }
    vec_free(tops);
    return ok;
}
