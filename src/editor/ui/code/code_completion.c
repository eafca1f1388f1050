// Completion in C: names from the language server, and inside a string the project's own.
#include "editor/ui/code/code_context.h"

#include "editor/model/code/code_lines.h"

#include <string.h>

G_DECLARE_FINAL_TYPE(Proposal, proposal, LATHE, PROPOSAL, GObject)

struct _Proposal {
    GObject parent_instance;
    char *name, *type, *arguments, *comment;
    TextPosition start; // Of what it replaces.
    bool takes_arguments;
};

static void proposal_interface_init(GtkSourceCompletionProposalInterface *interface G_GNUC_UNUSED) {
}

G_DEFINE_FINAL_TYPE_WITH_CODE(Proposal, proposal, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL,
                                                    proposal_interface_init))

static void proposal_finalize(GObject *object) {
    Proposal *self = LATHE_PROPOSAL(object);
    g_free(self->name);
    g_free(self->type);
    g_free(self->arguments);
    g_free(self->comment);
    G_OBJECT_CLASS(proposal_parent_class)->finalize(object);
}

static void proposal_class_init(ProposalClass *class) {
    G_OBJECT_CLASS(class)->finalize = proposal_finalize;
}

static void proposal_init(Proposal *self G_GNUC_UNUSED) {
}

G_DECLARE_FINAL_TYPE(Completer, completer, LATHE, COMPLETER, GObject)

struct _Completer {
    GObject parent_instance;
    CodeContext *context;
    guint asked; // Counts the questions, so that an answer to an old one is dropped.
};

// One filling of the list.
typedef struct {
    Completer *completer;
    GListStore *store;
    GTask *task; // NULL where the list shows already.
    guint number;
    GPtrArray *found;
    const char *typed; // Of a string.
    TextPosition start;
} Filling;

static void add_proposal(void *user, const Completion *completion) {
    Proposal *proposal = g_object_new(proposal_get_type(), NULL);
    proposal->name = g_utf8_make_valid(completion->name, -1);
    proposal->type = g_strdup(completion->type);
    proposal->arguments = g_strdup(completion->arguments);
    proposal->comment = g_strdup(completion->comment);
    proposal->start = completion->range.start;
    proposal->takes_arguments = completion->takes_arguments;
    g_ptr_array_add(((Filling *)user)->found, proposal);
}

static void add_string(void *user, const char *text, const char *what) {
    const Filling *filling = user;
    if (strcasestr(text, filling->typed)) {
        add_proposal(user, &(Completion){text, what, "", "", .range.start = filling->start});
    }
}

static void on_answer(void *user, GVariant *answer, const char *error G_GNUC_UNUSED) {
    g_autofree Filling *filling = user;
    lsp_each_completion(answer, add_proposal, filling);
    if (filling->number == filling->completer->asked) {
        g_list_store_splice(filling->store, 0,
                            g_list_model_get_n_items(G_LIST_MODEL(filling->store)),
                            filling->found->pdata, filling->found->len);
    }
    if (filling->task) {
        g_task_return_pointer(filling->task, g_object_ref(filling->store), g_object_unref);
        g_object_unref(filling->task);
    }
    g_ptr_array_unref(filling->found);
    g_object_unref(filling->store);
    g_object_unref(filling->completer);
}

static bool is_in_comment(const CodeContext *context, GtkTextIter at) {
    return gtk_text_iter_backward_char(&at) &&
           gtk_source_buffer_iter_has_context_class(GTK_SOURCE_BUFFER(context->buffer), &at,
                                                    "comment");
}

// The server gives only the best for what has been typed, so each letter asks it again.
static void fill(Completer *self, GListStore *store, GTask *task, bool is_wanted) {
    const CodeContext *context = self->context;
    GtkTextIter at = code_text_cursor(context->text);
    g_autofree char *line = line_before(&at);
    const char *string = strstr(line, "#include") ? NULL : code_open_string(line);
    Filling *filling = g_new(Filling, 1);
    *filling = (Filling){
        g_object_ref(self),
        g_object_ref(store),
        task,
        ++self->asked,
        g_ptr_array_new_with_free_func(g_object_unref),
        string,
        {gtk_text_iter_get_line(&at), string ? (int)g_utf8_strlen(line, string - line) : 0}};
    if (string) {
        code_list_strings(editor_project(context->editor), line, add_string, filling);
    }
    bool is_number = g_regex_match_simple("(?<![\\w.])\\.?\\d[\\w.]*$", line, 0, 0);
    if (string || (!is_wanted && (is_number || is_in_comment(context, at)))) {
        on_answer(filling, NULL, NULL);
    } else {
        g_autoptr(GCancellable) never = g_cancellable_new(); // A task must end.
        code_context_ask(context, &at,
                         (LanguageRequest){ASK_COMPLETION, .cancellable = never,
                                           .on_answer = on_answer, .user = filling});
    }
}

static void populate_async(GtkSourceCompletionProvider *provider,
                           GtkSourceCompletionContext *context, GCancellable *cancellable,
                           GAsyncReadyCallback callback, void *user) {
    g_autoptr(GListStore) store = g_list_store_new(proposal_get_type());
    fill(LATHE_COMPLETER(provider), store, g_task_new(provider, cancellable, callback, user),
         gtk_source_completion_context_get_activation(context) ==
             GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED);
}

static GListModel *populate_finish(GtkSourceCompletionProvider *provider G_GNUC_UNUSED,
                                   GAsyncResult *result, GError **error) {
    return g_task_propagate_pointer(G_TASK(result), error);
}

// Meanwhile, what no longer matches goes, so that Enter cannot take it.
static void refilter(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GListModel *model) {
    g_autofree char *word = gtk_source_completion_context_get_word(context),
                    *folded = g_utf8_casefold(word, -1);
    for (guint i = g_list_model_get_n_items(model); i--;) {
        g_autoptr(Proposal) proposal = g_list_model_get_item(model, i);
        if (!gtk_source_completion_fuzzy_match(proposal->name, folded, NULL)) {
            g_list_store_remove(G_LIST_STORE(model), i);
        }
    }
    fill(LATHE_COMPLETER(provider), G_LIST_STORE(model), NULL, false);
}

static gboolean is_trigger(GtkSourceCompletionProvider *provider G_GNUC_UNUSED,
                           const GtkTextIter *at, gunichar typed) {
    g_autofree char *line = line_before(at);
    return code_open_string(line) ? typed == '"' || typed == '/'
                                  : typed == '.' || g_str_has_suffix(line, "->");
}

static void display(GtkSourceCompletionProvider *provider G_GNUC_UNUSED,
                    GtkSourceCompletionContext *context, GtkSourceCompletionProposal *shown,
                    GtkSourceCompletionCell *cell) {
    enum { LONGEST_ARGUMENTS = 44 };
    const Proposal *proposal = LATHE_PROPOSAL(shown);
    GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column(cell);
    g_autofree char *word = gtk_source_completion_context_get_word(context),
                    *folded = g_utf8_casefold(word, -1);
    g_autoptr(PangoAttrList) marks = gtk_source_completion_fuzzy_highlight(proposal->name, folded);
    size_t fitting = text_fit(proposal->arguments, LONGEST_ARGUMENTS);
    g_autofree char *arguments = g_strdup_printf("%.*s%s", (int)fitting, proposal->arguments,
                                                 proposal->arguments[fitting] ? "…" : "");
    if (column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT) {
        gtk_source_completion_cell_set_text_with_attributes(cell, proposal->name, marks);
    } else {
        const char *text = column == GTK_SOURCE_COMPLETION_COLUMN_BEFORE  ? proposal->type
                           : column == GTK_SOURCE_COMPLETION_COLUMN_AFTER ? arguments
                           : column == GTK_SOURCE_COMPLETION_COLUMN_COMMENT ||
                                   column == GTK_SOURCE_COMPLETION_COLUMN_DETAILS
                               ? proposal->comment
                               : "";
        gtk_source_completion_cell_set_text(cell, *text ? text : NULL);
    }
}

static void activate(GtkSourceCompletionProvider *provider,
                     GtkSourceCompletionContext *completion G_GNUC_UNUSED,
                     GtkSourceCompletionProposal *chosen) {
    const CodeContext *context = LATHE_COMPLETER(provider)->context;
    const Proposal *proposal = LATHE_PROPOSAL(chosen);
    GtkTextIter start = code_text_iter_at(context->text, proposal->start),
                end = code_text_cursor(context->text);
    bool opens = proposal->takes_arguments && gtk_text_iter_get_char(&end) != '(';
    bool closes = opens && (g_str_equal(proposal->arguments, "()") ||
                            g_str_equal(proposal->arguments, "(void)"));
    g_autofree char *text = g_strconcat(proposal->name, opens ? "(" : "", closes ? ")" : "", NULL);
    gtk_text_buffer_begin_user_action(context->buffer);
    gtk_text_buffer_delete(context->buffer, &start, &end);
    gtk_text_buffer_insert(context->buffer, &start, text, -1);
    gtk_text_buffer_end_user_action(context->buffer);
}

static void provider_interface_init(GtkSourceCompletionProviderInterface *interface) {
    interface->populate_async = populate_async;
    interface->populate_finish = populate_finish;
    interface->refilter = refilter;
    interface->is_trigger = is_trigger;
    interface->display = display;
    interface->activate = activate;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(Completer, completer, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                    provider_interface_init))

static void completer_class_init(CompleterClass *class G_GNUC_UNUSED) {
}

static void completer_init(Completer *self G_GNUC_UNUSED) {
}

void code_add_completion(CodeContext *context) {
    g_autoptr(Completer) self = g_object_new(completer_get_type(), NULL);
    self->context = context;
    gtk_source_completion_add_provider(
        gtk_source_view_get_completion(GTK_SOURCE_VIEW(context->text)),
        GTK_SOURCE_COMPLETION_PROVIDER(self));
}
