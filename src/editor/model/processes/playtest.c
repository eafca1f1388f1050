#include "editor/model/processes/playtest.h"

#include "tools/project/files.h"
#include "tools/project/unsaved.h"
#include "tools/scene/convert.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>

enum { POLL_MILLISECONDS = 100, NONE = -1 };

typedef struct {
    GameReplyFn *on_reply;
    void *user;
} Asker;

struct Playtest {
    const Project *project;
    const char *program;
    PlaytestListener listener;
    GameLink *link;
    GameStatus status;
    char *unsaved; // The folder of this game's.
    guint timer;
    int polls;    // That await their replies.
    int64_t tree; // The digest of the nodes that were last asked for.
    int64_t goal; // The step to go to, once the game has got to the one before.
    bool is_travelling;
    bool watches_nodes;
    char *watched;
    GQueue askers; // Of Asker.

    Gdb *gdb;
    Breakpoints breakpoints;
    GPid process; // The game's, once it allows gdb to attach.
    bool reloads;
    char *unoptimised; // The request that the game last had.
    bool resumes;      // When gdb is ready.
    char *why;         // A line that waits for gdb to leave, as the game must watch its own memory.
    int whys;          // That keep gdb away.

    GHashTable *typed; // The fields that playtest_set has changed, by typed_key.
};

static void say(const Playtest *playtest, Said kind, const char *text) {
    playtest->listener.said(playtest->listener.user, kind, text);
}

static void fail(const Playtest *playtest, const char *text) {
    playtest->listener.failed(playtest->listener.user, text);
}

static void set_status(Playtest *playtest, GameStatus status) {
    playtest->status = status;
    playtest->listener.status(playtest->listener.user);
}

static void ask(Playtest *playtest, GameReplyFn *on_reply, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
static void ask(Playtest *playtest, GameReplyFn *on_reply, const char *format, ...) {
    g_autofree char *line = NULL;
    WITH_ARGS(format, line = g_strdup_vprintf(format, args));
    if (playtest->link) {
        game_link_send(playtest->link, line, on_reply);
    }
}

// Keeping up with the game.

static void on_nodes(void *user, const GameReply *reply) {
    Playtest *playtest = user;
    playtest->polls--;
    if (reply->value && reply->value->kind == SYNTAX_ARRAY) {
        playtest->listener.nodes(playtest->listener.user, reply->value);
    }
}

static void on_values(void *user, const GameReply *reply) {
    Playtest *playtest = user;
    playtest->polls--;
    if (playtest->watched &&
        (reply->error || g_str_equal(game_text(reply->value, "id"), playtest->watched))) {
        playtest->listener.values(playtest->listener.user, reply);
    }
}

static void on_status(void *user, const GameReply *reply) {
    Playtest *playtest = user;
    const Syntax *status = reply->value;
    playtest->polls--;
    if (playtest->watches_nodes && playtest->tree != game_integer(status, "tree")) {
        playtest->tree = game_integer(status, "tree");
        playtest->polls++;
        ask(playtest, on_nodes, "@nodes");
    }
    if (playtest->is_travelling) {
        return; // It would pull a slider back from where it has been dragged.
    }
    GameState state = playtest->resumes              ? GAME_STARTING
                      : game_flag(status, "faulted") ? GAME_FAULTED
                      : game_flag(status, "paused")  ? GAME_PAUSED
                                                     : GAME_RUNNING;
    set_status(playtest,
               (GameStatus){state, game_integer(status, "step"), game_integer(status, "first"),
                            game_integer(status, "last"), text_intern(game_text(status, "file"))});
}

static void poll_game(Playtest *playtest) {
    if (playtest->link) {
        playtest->polls += playtest->watched ? 2 : 1;
        ask(playtest, on_status, "@status");
    }
    if (playtest->watched) {
        ask(playtest, on_values, "@values %s", playtest->watched);
    }
}

static gboolean on_timer(void *user) {
    Playtest *playtest = user;
    if (!playtest->polls) {
        poll_game(playtest);
    }
    return G_SOURCE_CONTINUE;
}

void playtest_watch(Playtest *playtest, bool nodes, const char *id) {
    char *watched = playtest->link ? g_strdup(id) : NULL;
    g_free(playtest->watched);
    playtest->watched = watched;
    playtest->watches_nodes = nodes;
    poll_game(playtest);
}

static void show_source(const Playtest *playtest, const Syntax *table) {
    g_autofree char *path = project_path(playtest->project, game_text(table, "file"));
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    if (*game_text(table, "file")) {
        playtest->listener.fault(
            playtest->listener.user,
            (Place){text_intern(whole),
                    (int)(game_integer(table, "line_now") ?: game_integer(table, "line")), 1});
    }
}

static void on_event(void *user, const char *name, const Syntax *event) {
    Playtest *playtest = user;
    if (g_str_equal(name, "print") && playtest->listener.printed) {
        playtest->listener.printed(playtest->listener.user, game_text(event, "text"),
                                   game_integer(event, "step"));
    } else if (g_str_equal(name, "print")) { // The other events' texts come in the log.
        say(playtest, SAID_PRINT, game_text(event, "text"));
    } else if (g_str_equal(name, "fault")) {
        show_source(playtest, event);
    } else if (playtest->listener.reloaded &&
               g_strv_contains((const char *[]){"reloaded", "build_failed", "up_to_date",
                                                "file_reloaded", "file_refused", NULL},
                               name)) {
        playtest->listener.reloaded(playtest->listener.user);
    }
}

static void on_log(void *user, const char *line) {
    say(user, SAID_LOG, line);
}

static void on_ended(void *user, const char *failure) {
    Playtest *playtest = user;
    bool had_started = playtest->status.state != GAME_STARTING;
    playtest_stop(playtest);
    if (failure) {
        fail(playtest,
             lt_intern("the game %s; see the Console", had_started ? failure : "did not start"));
    }
}

// Drafts.

// Each folder is named after its editor's process. Those of editors that were killed go now.
static char *make_unsaved_folder(const Project *project) {
    g_autofree char *all = files_private(project->folder, "drafts");
    g_autoptr(GDir) listing = g_dir_open(all, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        pid_t owner = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH) {
            files_remove(lt_intern("%s/%s", all, name));
        }
    }
    return g_strdup_printf("%s/%d-%08x", all, (int)getpid(), g_random_int());
}

static void show_text(const Playtest *playtest, SceneText shown) {
    g_autofree char *draft =
        unsaved_place(playtest->project->folder, playtest->unsaved, shown.path);
    g_autoptr(GBytes) before = shown.is_dirty ? files_read(draft, FILES_ANY_SIZE) : NULL;
    if (!shown.is_dirty) {
        g_unlink(draft);
    }
    if (!shown.is_dirty || (before && g_bytes_equal(before, shown.text))) {
        return;
    }
    size_t size = 0;
    const char *text = g_bytes_get_data(shown.text, &size);
    g_autofree char *folder = g_path_get_dirname(draft), *spare = g_strconcat(draft, "~", NULL);
    g_mkdir_with_parents(folder, 0777);
    // GLib's own atomic write would wait for the disk at every edit.
    if (!g_file_set_contents_full(spare, text ? text : "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  0666, NULL) ||
        g_rename(spare, draft) != 0) {
        fail(playtest, "the game cannot see unsaved edits; check the disk's space, and that .lathe "
                       "is writable");
    }
}

void playtest_show(Playtest *playtest, const OpenScene *scene, bool is_closing) {
    for (uint32_t i = 0; playtest->unsaved && open_scene_text(scene, i).path; i++) {
        SceneText shown = open_scene_text(scene, i);
        shown.is_dirty &= !is_closing;
        show_text(playtest, shown);
    }
}

// Driving.

char *playtest_quote(const char *word) {
    g_autoptr(GString) text = g_string_new(word);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    return g_strconcat("\"", text->str, "\"", NULL);
}

static void on_done(void *user, const GameReply *reply) {
    if (reply->error) {
        fail(user, reply->error);
    }
}

static void on_typed(void *user, const GameReply *reply) {
    if (reply->error || *reply->text) {
        say(user, reply->error ? SAID_ERROR : SAID_REPLY,
            reply->error ? reply->error : reply->text);
    }
}

static void use_gdb(Playtest *playtest) {
    gdb_use(playtest->gdb, playtest->whys ? 0 : playtest->process, &playtest->breakpoints);
}

static void on_why(void *user, const GameReply *reply) {
    Playtest *playtest = user;
    on_typed(playtest, reply);
    show_source(playtest, reply->value);
    if (!--playtest->whys) {
        use_gdb(playtest);
    }
}

static void send_why(Playtest *playtest) {
    if (playtest->why && gdb_status(playtest->gdb)->state == GDB_ABSENT) {
        g_autofree char *line = g_steal_pointer(&playtest->why);
        game_link_send(playtest->link, line, on_why);
    }
}

void playtest_type(Playtest *playtest, const char *line) {
    if (!playtest->link) {
        return;
    }
    say(playtest, SAID_INPUT, line);
    if (gdb_status(playtest->gdb)->state == GDB_STOPPED) {
        say(playtest, SAID_ERROR, "the game is in the middle of a step; press Continue first");
    } else if (!g_str_has_prefix(line, "why ")) {
        game_link_send(playtest->link, line, on_typed);
        poll_game(playtest);
    } else if (!playtest->why) {
        playtest->why = g_strdup(line);
        playtest->whys++;
        use_gdb(playtest);
        send_why(playtest);
    }
}

void playtest_type_at(Playtest *playtest, int64_t step, const char *line) {
    if (step >= 0) {
        playtest->goal = NONE;
        ask(playtest, on_done, "@goto %" G_GINT64_FORMAT, step);
    }
    playtest_type(playtest, line);
}

static void on_answer(void *user, const GameReply *reply) {
    g_autofree Asker *asker = g_queue_pop_head(&((Playtest *)user)->askers);
    asker->on_reply(asker->user, reply);
}

bool playtest_ask(Playtest *playtest, const char *line, GameReplyFn *on_reply, void *user) {
    if (playtest->link) {
        g_queue_push_tail(&playtest->askers, g_memdup2(&(Asker){on_reply, user}, sizeof(Asker)));
        game_link_send(playtest->link, line, on_answer);
    }
    return playtest->link != NULL;
}

void playtest_set_paused(Playtest *playtest, bool paused) {
    ask(playtest, on_done, "%s", paused ? "pause" : "resume");
    poll_game(playtest);
}

void playtest_step(Playtest *playtest) {
    ask(playtest, on_done, "step");
    poll_game(playtest);
}

static void on_arrived(void *user, const GameReply *reply) {
    Playtest *playtest = user;
    playtest->is_travelling = false;
    if (playtest->goal != NONE) {
        playtest_go_to(playtest, playtest->goal);
    } else {
        on_done(playtest, reply);
        poll_game(playtest);
    }
}

void playtest_go_to(Playtest *playtest, int64_t step) {
    playtest->goal = playtest->is_travelling ? MAX(step, 0) : NONE;
    if (playtest->link && !playtest->is_travelling) {
        playtest->is_travelling = true;
        ask(playtest, on_arrived, "@goto %" G_GINT64_FORMAT, MAX(step, 0));
    }
}

static char *typed_key(const Playtest *playtest, const char *field) {
    return (char *)lt_intern("%s %s", playtest->watched ? playtest->watched : "", field);
}

void playtest_set(Playtest *playtest, const char *owner, const char *field, const char *text) {
    if (playtest->watched) {
        g_autofree char *name = playtest_quote(field), *value = playtest_quote(text);
        g_hash_table_add(playtest->typed, typed_key(playtest, field));
        ask(playtest, on_done, "@set %s %s %s %s", playtest->watched, owner, name, value);
        poll_game(playtest);
    }
}

static void on_changes(void *user, const GameReply *reply) {
    const Playtest *playtest = user;
    reply->error ? fail(playtest, reply->error)
                 : playtest->listener.changes(playtest->listener.user, reply->value);
}

void playtest_ask_for_changes(Playtest *playtest) {
    if (playtest->watched) {
        ask(playtest, on_changes, "@changes %s", playtest->watched);
    }
}

const Field *live_change_field(const LiveChange *change, const Type **type) {
    const Type *owner = type_by_name(change->owner);
    *type = type_by_name(change->type);
    return *type && owner ? type_field(*type, change->name, owner->built_in) : NULL;
}

static bool refuse_field(const char *name, Problems *problems) {
    problems_error(problems, (Place){0}, "the editor has not met '%s'; build the scripts", name);
    return false;
}

bool playtest_read_changes(const Playtest *playtest, const Syntax *changes, LiveChanges *read,
                           Problems *problems) {
    *read = (LiveChanges){text_intern(game_text(changes, "file")),
                          text_intern(game_text(changes, "sha256")),
                          (uint32_t)game_integer(changes, "node"),
                          {0}};
    bool any_typed = false;
    for (const Syntax *each = game_first(changes, "fields"); each; each = each->next) {
        LiveChange change = {text_intern(game_text(each, "type")),
                             text_intern(game_text(each, "owner")),
                             .name = text_intern(game_text(each, "name"))};
        const Type *type = NULL;
        const Field *field = live_change_field(&change, &type);
        const Syntax *written = field ? syntax_get(each, "value") : NULL;
        if (!(written ? convert_value(written, field->info, change.name, &change.value, problems)
                      : refuse_field(change.name, problems))) {
            return false;
        }
        any_typed |= change.is_kept =
            g_hash_table_contains(playtest->typed, typed_key(playtest, change.name));
        vec_push(read->fields, change);
    }
    VEC_EACH (read->fields, change) {
        change->is_kept |= !any_typed;
    }
    return true;
}

void live_changes_free(LiveChanges *changes) {
    VEC_EACH (changes->fields, change) {
        value_free(&change->value);
    }
    vec_free(changes->fields);
}

char *playtest_keep(OpenScene *scene, const LiveChanges *changes, Problems *problems) {
    g_autofree char *digest =
        g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, open_scene_document(scene)->syntax->source);
    if (!g_str_equal(digest, changes->digest) || changes->node >= open_scene_count(scene)) {
        problems_error(problems, (Place){0},
                       "the game has another version of the scene than the editor; try again");
        return NULL;
    }
    GString *names = g_string_new(NULL);
    bool ok = true;
    open_scene_begin(scene, "Keep Live Values");
    VEC_EACH (changes->fields, change) {
        const Type *type = NULL;
        const Field *field = live_change_field(change, &type);
        if (ok && change->is_kept) {
            ok = field ? open_scene_set(scene, changes->node, type, field, &change->value, problems)
                       : refuse_field(change->name, problems);
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", change->name);
        }
    }
    open_scene_end(scene, ok);
    return g_string_free(names, !ok);
}

// Breakpoints.

static void resume_if_ready(Playtest *playtest) {
    int state = gdb_status(playtest->gdb)->state;
    if (playtest->resumes && playtest->process && state != GDB_ATTACHING && state != GDB_LEAVING) {
        playtest->resumes = false;
        playtest_set_paused(playtest, false);
    }
}

static void on_gdb_changed(void *user) {
    Playtest *playtest = user;
    send_why(playtest);
    if (gdb_status(playtest->gdb)->state == GDB_RUNNING) {
        resume_if_ready(playtest);
    }
    if (playtest->listener.debugged) {
        playtest->listener.debugged(playtest->listener.user);
    }
}

static void on_gdb_failed(void *user, const char *text) {
    Playtest *playtest = user;
    fail(playtest, text);
    if (playtest->resumes) {
        playtest->resumes = false;
        playtest_set_paused(playtest, false);
    }
}

static void on_debuggable(void *user, const GameReply *reply) {
    Playtest *playtest = user;
    playtest->process = (GPid)game_integer(reply->value, "process");
    use_gdb(playtest);
    resume_if_ready(playtest);
}

// A file stays so for the rest of the game, as each change is a reload.
static void ask_for_unoptimised_code(Playtest *playtest) {
    g_autoptr(GString) line =
        g_string_new(playtest->unoptimised ? playtest->unoptimised : "@unoptimised");
    size_t before = line->len;
    VEC_EACH (playtest->breakpoints, place) {
        g_autofree char *word = playtest_quote(project_relative(playtest->project, place->file));
        if (!strstr(line->str, word)) {
            g_string_append_printf(line, " %s", word);
        }
    }
    if (playtest->link && playtest->reloads && line->len > before) {
        g_free(playtest->unoptimised);
        playtest->unoptimised = g_strdup(line->str);
        game_link_send(playtest->link, line->str, NULL);
    }
}

void playtest_set_breakpoints(Playtest *playtest, const Breakpoints *breakpoints) {
    playtest->breakpoints.count = 0;
    vec_push_all(playtest->breakpoints, *breakpoints);
    ask_for_unoptimised_code(playtest);
    use_gdb(playtest);
}

Gdb *playtest_gdb(const Playtest *playtest) {
    return playtest->gdb;
}

// Starting and stopping.

static GStrv command_line(const Playtest *playtest, PlaytestOptions options) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *folder = g_canonicalize_filename(playtest->project->folder, NULL);
    g_strv_builder_add_many(words, playtest->program, "run", folder, "--live", "--json",
                            "--no-saves", "--drafts", playtest->unsaved, NULL);
    if (options.scene) {
        g_strv_builder_add_many(words, "--scene", options.scene, NULL);
    }
    if (options.recording) {
        g_strv_builder_add_many(words, "--replay", options.recording,
                                options.trusts ? "--trust" : NULL, NULL);
    }
    const char *flags[] = {"--paused", options.no_reload ? "--no-reload" : NULL,
                           options.headless ? "--headless" : NULL};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        g_strv_builder_add_many(words, flags[i], NULL);
    }
    return g_strv_builder_end(words);
}

// The first step comes before the move, since a game may spawn or place its player then.
static void move_player(Playtest *playtest, PlaytestOptions options) {
    char x[G_ASCII_DTOSTR_BUF_SIZE], y[sizeof x], z[sizeof x];
    ask(playtest, NULL, "step");
    ask(playtest, on_done, "@teleport %s %s %s", g_ascii_dtostr(x, sizeof x, options.place.x),
        g_ascii_dtostr(y, sizeof y, options.place.y),
        options.is_3d ? g_ascii_dtostr(z, sizeof z, options.z) : "");
}

void playtest_start(Playtest *playtest, PlaytestOptions options, const GPtrArray *scenes) {
    playtest_stop(playtest);
    playtest->unsaved = make_unsaved_folder(playtest->project);
    for (guint i = 0; scenes && i < scenes->len; i++) {
        playtest_show(playtest, scenes->pdata[i], false);
    }
    g_auto(GStrv) words = command_line(playtest, options);
    g_autoptr(GError) error = NULL;
    playtest->link = game_link_new((const char *const *)words,
                                   (GameListener){on_event, on_log, on_ended, playtest}, &error);
    if (!playtest->link) {
        playtest_stop(playtest);
        fail(playtest, error->message);
        return;
    }
    playtest->reloads = !options.no_reload;
    playtest->resumes = !options.paused && !options.recording;
    ask_for_unoptimised_code(playtest);
    ask(playtest, on_debuggable, "@debug");
    if (options.recording) {
        ask(playtest, NULL, "@hurry");
    }
    if (options.moves_player) {
        move_player(playtest, options);
    }
    poll_game(playtest);
    playtest->timer = g_timeout_add(POLL_MILLISECONDS, on_timer, playtest);
    set_status(playtest, (GameStatus){.state = GAME_STARTING});
}

static void end_game(Playtest *playtest) {
    g_clear_pointer(&playtest->why, g_free);
    g_clear_pointer(&playtest->unoptimised, g_free);
    g_queue_clear_full(&playtest->askers, g_free);
    playtest->process = playtest->whys = 0;
    playtest->resumes = false;
    use_gdb(playtest);
    g_clear_pointer(&playtest->link, game_link_free);
    g_clear_handle_id(&playtest->timer, g_source_remove);
    if (playtest->unsaved) {
        files_remove(playtest->unsaved);
    }
    g_clear_pointer(&playtest->unsaved, g_free);
    g_clear_pointer(&playtest->watched, g_free);
    g_hash_table_remove_all(playtest->typed);
    playtest->polls = 0;
    playtest->tree = playtest->goal = NONE;
    playtest->is_travelling = false;
}

void playtest_stop(Playtest *playtest) {
    end_game(playtest);
    if (playtest->status.state != GAME_STOPPED) {
        set_status(playtest, (GameStatus){0});
    }
}

const GameStatus *playtest_status(const Playtest *playtest) {
    return &playtest->status;
}

Playtest *playtest_new(const Project *project, const char *program, PlaytestListener listener) {
    Playtest *playtest = g_new(Playtest, 1);
    *playtest = (Playtest){project, text_intern(program), .listener = listener,
                           .typed = g_hash_table_new(NULL, NULL)};
    playtest->gdb =
        gdb_new(project->folder, (GdbListener){on_gdb_changed, on_gdb_failed, playtest});
    return playtest;
}

void playtest_free(Playtest *playtest) {
    playtest->listener.debugged = NULL;
    end_game(playtest);
    gdb_free(playtest->gdb);
    vec_free(playtest->breakpoints);
    g_hash_table_unref(playtest->typed);
    g_free(playtest);
}
