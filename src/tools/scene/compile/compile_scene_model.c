// A scene's own model becomes a solid Mesh under its root.
#include "runtime/world/spawn.h"
#include "tools/scene/compile/compile_map.h"

#define GROUND_NAME "SceneModel"

void compile_ground(Compiler *compiler) {
    const SceneModel *ground = &compiler->components.ground;
    uint32_t index =
        ground->file ? map_add_built_in(compiler, "LtMesh", NULL, (Place){ground->file, 1, 1}, 0)
                     : NO_NODE;
    if (index != NO_NODE) {
        compiler->ground = index;
        compiler->namings.items[index].is_from_map = false;
        map_set(compiler, index, "model", (Value){VALUE_TEXT, .text = ground->model});
        map_set(compiler, index, "body", (Value){VALUE_TEXT, .text = text_intern("solid")});
    }
}

static bool is_taken(const Compiler *compiler, const char *name) {
    for (uint32_t i = 0; i < compiler->blueprint->nodes.count; i++) {
        const BlueprintNode *node = &compiler->blueprint->nodes.items[i];
        const char *own = node->name ? node->name : compiler->namings.items[i].fallback;
        if ((own ? own : node->kind) == name) {
            return true;
        }
    }
    return false;
}

static bool is_a(const BlueprintNode *node, const char *kind) {
    return type_is(spawn_kind(node), type_by_name(kind));
}

static bool is_solid_in_3d(const BlueprintNode *node) {
    const Type *kind = spawn_kind(node);
    LtNode written = *(const LtNode *)kind->defaults;
    VEC_EACH (node->settings, setting) {
        const LtField *field = setting->built_in ? setting_field(setting, kind) : NULL;
        if (field && field->offset_ < sizeof written) {
            field_store(field, &written, &setting->value, NULL);
        }
    }
    return written.body == LT_BODY_SOLID && (written.hitbox.z > 0 || is_a(node, "LtMesh"));
}

// A folder of models speaks only for scenes that show no sign of being a menu, or of being 2D.
static bool needs_model(const Compiler *compiler) {
    const Blueprint *scene = compiler->blueprint;
    bool is_3d = false, is_2d = false, has_widgets = false, has_others = false;
    VEC_EACH (scene->nodes, node) {
        if (node > scene->nodes.items + 1 && node->kind == node[-1].kind &&
            node->base_kind == node[-1].base_kind) {
            continue; // It would say the same.
        }
        bool is_widget = is_a(node, "LtWidget") || is_a(node, "LtLabel");
        is_3d |= is_a(node, "LtCharacterMover3D");
        is_2d |=
            is_a(node, "LtCharacterMover") || is_a(node, "LtCamera") || is_a(node, "LtTileMap");
        has_widgets |= is_widget;
        has_others |=
            !is_widget && node != scene->nodes.items && spawn_kind(node) != type_by_name("LtNode");
    }
    bool needs = is_3d || (compiler->components.ground.is_expected && !is_2d &&
                           (has_others || !has_widgets));
    VEC_EACH (scene->nodes, node) {
        needs = needs && !is_solid_in_3d(node);
    }
    return needs;
}

void compile_ground_end(Compiler *compiler) {
    const SceneModel *ground = &compiler->components.ground;
    Blueprint *scene = compiler->blueprint;
    Place top = compiler->top->place;
    if (compiler->ground) {
        const char *name = text_intern(GROUND_NAME);
        for (int number = 2; is_taken(compiler, name); number++) {
            name = lt_intern(GROUND_NAME "%d", number);
        }
        scene->nodes.items[compiler->ground].name = name;
    } else if (ground->model && needs_model(compiler)) {
        problems_warning(compiler->problems, (Place){top.file, 1, 1},
                         "the scene '%s' has no model, so it has no ground; export one as %s, or "
                         "add a solid Mesh",
                         scene->name, ground->model);
    }
    if (ground->lacks_data) {
        compiler->faulty.items[0] = true; // There is no file for the root's rules to find fault in.
        problems_warning(compiler->problems, (Place){ground->file ? ground->file : top.file, 1, 1},
                         "the scene '%s' has no data file, so it is empty; `door`, `link` or "
                         "`entity` makes %s",
                         scene->name, top.file);
    }
}
