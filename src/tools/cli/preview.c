// `lathe edit`, and the `lathe preview` that the editor runs: see
// tools/live/preview/preview_protocol.h.
#include "tools/cli/commands.h"

#include "runtime/base/log.h"
#include "runtime/nodes/2d/camera.h"
#include "runtime/physics/hitbox.h"
#include "runtime/physics/outlines.h"
#include "runtime/world/node.h"
#include "tools/live/preview/preview_assets.h"
#include "tools/live/preview/preview_host.h"
#include "tools/project/check_links.h"
#include "tools/project/files.h"
#include "tools/project/unsaved.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    PreviewHost preview_host;
    FILE *in, *out;
    AssetSender assets;
    DrawList list;
    VEC(WireNode) nodes; // As the editor has them. None, after a document.
    bool nodes_have_changed;
} Server;

int command_edit(const Arguments *arguments) {
    g_autofree char *editor = files_installed("bin/lathe-editor");
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, editor);
    g_ptr_array_add(words, (char *)arguments->folder);
    for (char **file = arguments->files; file && *file; file++) {
        g_ptr_array_add(words, *file);
    }
    g_ptr_array_add(words, NULL);
    execv(editor, (char **)words->pdata);
    lt_log(LT_LOG_ERROR, "cannot start %s (%s); build or install Lathe again", editor,
           g_strerror(errno));
    return EXIT_AT_FAULT;
}

static void add_palette_item(Server *server, GVariantBuilder *items, const char *name,
                             bool is_component) {
    bool owns[2] = {0};
    const Type *kind = preview_host_draw_alone(&server->preview_host, name, &server->list, owns);
    if (kind) {
        g_variant_builder_add(items, "(^ay^aybbb@aay@aay)", name, kind->c_name, is_component,
                              owns[0], owns[1], wire_list(&server->assets, &server->list),
                              wire_list3d(&server->assets, &server->preview_host.list3d));
    }
}

static GVariant *wire_palette(Server *server) {
    GVariantBuilder items;
    g_variant_builder_init(&items, G_VARIANT_TYPE("a(ayaybbbaayaay)"));
    VEC_EACH (types_current()->ordered, type) {
        if (!(*type)->is_script) {
            add_palette_item(server, &items, (*type)->name, false);
        }
    }
    SCOPED_VEC SceneFiles components = scene_index_files(server->preview_host.scene_index, true);
    VEC_EACH (components, file) {
        add_palette_item(server, &items, file->name, true);
    }
    return g_variant_builder_end(&items);
}

static GVariant *show_document(Server *server, GVariant *request) {
    const char *path = NULL;
    gboolean is_component = false;
    g_autoptr(GVariant) text = NULL;
    g_variant_get(request, "(^&ayb@ay)", &path, &is_component, &text);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
    SCOPED_PROBLEMS problems = {0};
    preview_host_show(&server->preview_host, path, is_component, bytes, &problems);
    const PreviewHost *host = &server->preview_host;
    if (host->blueprint && !is_component && !problems.errors) {
        check_links(host->scene_index, host->blueprint, &problems);
    }
    GVariantBuilder all;
    g_variant_builder_init(&all, G_VARIANT_TYPE("a(ayiibay)"));
    VEC_EACH (problems.list, problem) {
        Place place = problem->place;
        g_variant_builder_add(&all, "(^ayiib^ay)", place.file ? place.file : "", place.line,
                              place.column, problem->is_error, problem->message);
    }
    return g_variant_builder_end(&all);
}

static void set_values(Server *server, GVariant *sets) {
    GVariantIter each;
    g_variant_iter_init(&each, sets);
    guint32 node = 0;
    const char *script = NULL, *field = NULL;
    gboolean built_in = false;
    GVariant *value = NULL;
    while (
        g_variant_iter_next(&each, "(u^&ay^&ayb@*)", &node, &script, &field, &built_in, &value)) {
        Setting setting = {*script ? text_intern(script) : NULL, field, built_in,
                           .value = wire_read_value(value)};
        preview_host_set(&server->preview_host, node, &setting);
        value_free(&setting.value);
        g_variant_unref(value);
    }
}

static void describe_node(const LtNode *node, WireNode *into) {
    memset(into, 0, sizeof *into); // It is compared by its bytes.
    if (node) {
        NodeIndex index = node->index_;
        into->transform = preview_host_transform(index);
        into->parent = preview_host_parent_transform(index);
        into->hitbox = hitbox_exists(index) ? hitbox_of(index, 1) : box_at((Point){0});
        into->body = node->body;
        into->exists = true;
        into->is_shaped = node_is_shaped(index);
    }
}

// From the first that has changed to the last.
static void add_nodes(Server *server, GVariantDict *answer) {
    uint32_t count = server->preview_host.nodes.count, first = count, end = 0;
    bool are_new = server->nodes.count != count;
    vec_resize(server->nodes, count);
    for (uint32_t i = 0; i < count; i++) {
        WireNode node;
        describe_node(lt_ref_get(server->preview_host.nodes.items[i]), &node);
        if (are_new || !raw_equal(&node, &server->nodes.items[i], sizeof node)) {
            memcpy(&server->nodes.items[i], &node, sizeof node);
            first = MIN(first, i);
            end = i + 1;
        }
    }
    first = MIN(first, end);
    g_variant_dict_insert(
        answer, "nodes", "(uu@ay)", count, first,
        wire_array(vec_from(server->nodes, first), end - first, sizeof(WireNode)));
}

static GVariant *wire_lines(const PreviewHost *preview_host, float pixel) {
    SCOPED_VEC OutlineLines lines = {0};
    for (NodeIndex each = preview_host->blueprint ? world->root : 0; each;
         each = node_after(each, 0)) {
        outlines_add_node(&lines, each, 1, pixel);
    }
    VEC_EACH (lines, line) {
        line->node = preview_host_number_of(preview_host, line->node);
    }
    return wire_vec(lines);
}

static void look(Server *server, GVariant *request, GVariantDict *answer) {
    View view = {0};
    double width = 0, height = 0;
    g_variant_get(request, "(ddddd)", &view.corner.x, &view.corner.y, &view.zoom, &width, &height);
    preview_host_draw(&server->preview_host, &server->list, view,
                      lt_vec2((float)width, (float)height));
    g_variant_dict_insert_value(answer, "list", wire_list(&server->assets, &server->list));
    Box boxes[2] = {box_at((Point){0}), box_at((Point){0})};
    if (server->preview_host.blueprint) {
        const LtCamera *camera = camera_in_use();
        boxes[0] = preview_host_camera();
        boxes[1] = camera ? (Box){{camera->limit_min.x, camera->limit_min.y},
                                  {camera->limit_max.x, camera->limit_max.y}}
                          : boxes[1];
    }
    g_variant_dict_insert_value(answer, "boxes", wire_array(boxes, 2, sizeof *boxes));
    g_variant_dict_insert_value(answer, "lines",
                                wire_lines(&server->preview_host, (float)(1 / view.zoom)));
    if (server->nodes_have_changed) {
        add_nodes(server, answer);
    }
    server->nodes_have_changed = false;
}

static void add_depth(Server *server, GVariant *request, GVariantDict *answer) {
    const PreviewHost *preview_host = &server->preview_host;
    bool is_3d = preview_host_is_3d(preview_host);
    if (!is_3d && !g_variant_lookup(request, "depth", "b", NULL)) {
        return;
    }
    SCOPED_VEC VEC(NodeTransform3D) places = {0};
    for (uint32_t i = 0; i < preview_host->nodes.count; i++) {
        vec_push(places, preview_host_place(preview_host, i));
    }
    g_variant_dict_insert(answer, "is_3d", "b", is_3d);
    g_variant_dict_insert_value(answer, "places", wire_vec(places));
    g_variant_dict_insert_value(answer, "list3d",
                                wire_list3d(&server->assets, &preview_host->list3d));
}

static void tell_fault(void *user G_GNUC_UNUSED, Place place, const char *fault) {
    if (fault) {
        log_line(LT_LOG_ERROR, "%s:%d:1: error: the file %s", place.file, MAX(place.line, 1),
                 fault);
    }
}

static void reload_if_saved(void *has_gone, const char *path, uint64_t stamp) {
    if (stamp && !file_stamp(path)) {
        *(bool *)has_gone = true;
    } else if (file_stamp(path) != stamp) {
        asset_reload(path, tell_fault, NULL);
    }
}

// A running game keeps an asset whose file has gone. The editor shows what a new one would find.
static void read_files_again(const PreviewHost *host) {
    bool has_gone = false;
    assets_list_files(reload_if_saved, &has_gone);
    if (has_gone) {
        assets_open(host->project->folder);
        scene_index_forget(host->scene_index);
    }
    scene_index_look_again(host->scene_index);
}

static void take_drafts(const PreviewHost *host, GVariant *drafts) {
    GVariantIter each;
    g_variant_iter_init(&each, drafts);
    const char *path = NULL;
    gboolean is_unsaved = false;
    for (GVariant *text = NULL; g_variant_iter_next(&each, "(^&ayb@ay)", &path, &is_unsaved, &text);
         g_variant_unref(text)) {
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
        unsaved_put(path, is_unsaved ? bytes : NULL);
    }
    scene_index_look_again(host->scene_index);
}

static void serve(Server *server, GVariant *request, GVariantDict *answer) {
    g_autoptr(GVariant) document = g_variant_lookup_value(request, "document", NULL);
    g_autoptr(GVariant) sets = g_variant_lookup_value(request, "sets", NULL);
    g_autoptr(GVariant) hidden = g_variant_lookup_value(request, "hidden", NULL);
    g_autoptr(GVariant) sight = g_variant_lookup_value(request, "look", NULL);
    g_autoptr(GVariant) drafts = g_variant_lookup_value(request, "drafts", NULL);
    if (g_variant_lookup(request, "reread", "b", NULL)) {
        read_files_again(&server->preview_host);
    }
    if (drafts) {
        take_drafts(&server->preview_host, drafts);
    }
    if (g_variant_lookup(request, "palette", "b", NULL)) {
        g_variant_dict_insert_value(answer, "palette", wire_palette(server));
    }
    if (document) {
        g_variant_dict_insert_value(answer, "problems", show_document(server, document));
        server->nodes.count = 0;
    }
    if (sets) {
        set_values(server, sets);
    }
    server->nodes_have_changed |= document || sets;
    gsize count = 0;
    const guint32 *numbers =
        hidden ? g_variant_get_fixed_array(hidden, &count, sizeof *numbers) : NULL;
    server->preview_host.hidden.count *= !hidden;
    for (gsize i = 0; i < count; i++) {
        vec_push(server->preview_host.hidden, numbers[i]);
    }
    if (sight) {
        look(server, sight, answer);
        add_depth(server, request, answer);
    }
    asset_sender_flush(&server->assets, answer);
    if (server->preview_host.fault) {
        g_variant_dict_insert(answer, "fault", "^ay", server->preview_host.fault);
    }
}

static void send_answer(const Server *server, GVariantDict *answer) {
    g_autoptr(GVariant) message = g_variant_ref_sink(g_variant_dict_end(answer));
    uint32_t size = (uint32_t)g_variant_get_size(message);
    fflush(stdout);
    fwrite(&size, sizeof size, 1, server->out);
    fwrite(g_variant_get_data(message), size, 1, server->out);
    fflush(server->out);
}

static GVariant *receive(const Server *server) {
    uint32_t size = 0;
    char *bytes = fread(&size, sizeof size, 1, server->in) == 1 ? g_malloc(size + 1) : NULL;
    if (!bytes || fread(bytes, 1, size, server->in) != size) {
        g_free(bytes);
        return NULL;
    }
    return g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE_VARDICT, bytes, size, TRUE, g_free, bytes));
}

int command_preview(const Arguments *arguments) {
    // Scripts must neither read nor write the protocol.
    Server server = {.in = fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "r"),
                     .out = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w")};
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (!freopen("/dev/null", "r", stdin) ||
        !preview_host_open(&server.preview_host, arguments->folder)) {
        return EXIT_AT_FAULT;
    }
    if (arguments->safe) {
        preview_host_drop_user_hooks();
    }
    asset_sender_open(&server.assets);
    GVariantDict answer;
    g_variant_dict_init(&answer, NULL);
    g_variant_dict_insert(&answer, "ok", "b", server.preview_host.live != NULL);
    g_variant_dict_insert_value(&answer, "types", wire_types());
    send_answer(&server, &answer);
    for (GVariant *request = NULL; (request = receive(&server)); g_variant_unref(request)) {
        g_variant_dict_init(&answer, NULL);
        serve(&server, request, &answer);
        send_answer(&server, &answer);
    }
    asset_sender_close(&server.assets);
    draw_list_free(&server.list);
    vec_free(server.nodes);
    preview_host_close(&server.preview_host);
    return 0;
}
