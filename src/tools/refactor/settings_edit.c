#include "tools/refactor/settings_edit.h"

#include "tools/project/files.h"
#include "tools/scene/convert.h"
#include "tools/scene/write/write_flat.h"

Value settings_value(const Project *project, ProjectKey key) {
    if (!key.field->capacity_) {
        return field_load(key.field, project, 0);
    }
    uint32_t count = field_count(key.field, project);
    Value list = {VALUE_LIST, count, .items = calloc(count + 1, sizeof(Value))};
    for (uint32_t i = 0; i < count; i++) {
        list.items[i] = field_load(key.field, project, i);
    }
    return list;
}

// `value` is NULL to take the key out.
static GBytes *rewrite(const char *path, GBytes *text, const char *table, const LtField *field,
                       const Value *value, Problems *problems) {
    g_autoptr(SyntaxTree) tree = syntax_parse(path, text, LANGUAGE_TOML, problems);
    if (!tree) {
        return NULL;
    }
    g_autoptr(Rewriter) rewriter = rewriter_open(tree);
    const Syntax *holder = table ? syntax_get(tree->root, table) : tree->root;
    if (holder && holder->kind != SYNTAX_TABLE) {
        problems_error(problems, holder->place, "'%s' is no table; mend it in lathe.toml", table);
        return NULL;
    }
    const Syntax *written = holder ? syntax_get(holder, field->name) : NULL;
    Draft *draft = value ? draft_value(rewriter, field, value, false) : NULL;
    if (draft && !holder) {
        const char *newline = rewriter->newline;
        bool is_ended = rewriter->end == rewriter->body || rewriter->end[-1] == '\n';
        rewriter_insert(rewriter, rewriter->end,
                        rewriter_format(rewriter, "%s%s[%s]%s", is_ended ? "" : newline, newline,
                                        table, newline));
        g_autoptr(GBytes) with_table = rewriter_result(rewriter);
        return rewrite(path, with_table, table, field, value, problems);
    }
    if (draft && written) {
        flat_update(rewriter, written, draft);
    } else if (draft) {
        draft->key = field->name;
        flat_add(rewriter, holder, draft);
    } else if (written) {
        flat_remove(rewriter, written);
    }
    return rewriter_result(rewriter);
}

static bool plan_value(FilePlan *plan, const Project *project, const char *table,
                       const LtField *field, const Value *value, Problems *problems) {
    g_autofree char *path = project_path(project, "lathe.toml");
    g_autoptr(GBytes) before = file_bytes(path, SYNTAX_MAX_BYTES, problems);
    g_autoptr(GBytes) after = before ? rewrite(path, before, table, field, value, problems) : NULL;
    g_autoptr(Project) checked = after ? project_parse(project->folder, after, problems) : NULL;
    if (checked && !problems->errors) {
        file_plan_write(plan, path, before, after);
    }
    return checked && !problems->errors;
}

bool settings_plan_key(FilePlan *plan, const Project *project, ProjectKey key, const char *text,
                       Problems *problems) {
    SCOPED_VALUE value = {0};
    return (!text || convert_value(&(Syntax){.kind = SYNTAX_TEXT, .text = text}, key.field,
                                   key.field->name, &value, problems)) &&
           plan_value(plan, project, key.table, key.field, text ? &value : NULL, problems);
}

bool settings_plan_action(FilePlan *plan, const Project *project, const char *action,
                          const char *const *controls, Problems *problems) {
    SCOPED_VEC VEC(Value) names = {0};
    for (const char *const *each = controls; each && *each; each++) {
        vec_push(names, (Value){VALUE_TEXT, .text = *each});
    }
    LtField field = {.name = action, .type_ = LT_VALUE_STRING, .capacity_ = MOST_BINDINGS};
    return plan_value(plan, project, "input", &field,
                      controls ? &(Value){VALUE_LIST, names.count, .items = names.items} : NULL,
                      problems);
}
