#include "editor/ui/code/code_context.h"

static void context_free(void *data) {
    g_autofree CodeContext *context = data;
    g_object_unref(context->closed);
}

CodeContext *code_context_new(EditorState *editor, GtkWidget *view, CodeText *text,
                              const char *path) {
    CodeContext *context = g_new(CodeContext, 1);
    *context = (CodeContext){editor,
                             view,
                             text,
                             gtk_text_view_get_buffer(GTK_TEXT_VIEW(text)),
                             path,
                             g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h"),
                             g_cancellable_new(),
                             NULL};
    g_object_set_data_full(G_OBJECT(text), "context", context, context_free);
    g_object_set_data_full(G_OBJECT(text), "editor", g_object_ref(editor), g_object_unref);
    return context;
}

void code_context_close(CodeContext *context) {
    g_cancellable_cancel(context->closed);
    language_server_set_text(editor_language_server(context->editor), context->path, NULL);
}

void code_context_send_text(const CodeContext *context) {
    if (context->is_c && !g_cancellable_is_cancelled(context->closed)) {
        g_autofree char *text = code_text_contents(context->text);
        language_server_set_text(editor_language_server(context->editor), context->path, text);
    }
}

void code_context_ask(const CodeContext *context, const GtkTextIter *at, LanguageRequest request) {
    code_context_send_text(context);
    request.path = context->path;
    request.at = text_position_of(at);
    request.cancellable = request.cancellable ? request.cancellable : context->closed;
    language_server_ask(editor_language_server(context->editor), request);
}

bool code_context_iter_at(const CodeContext *context, double x, double y, GtkTextIter *at) {
    int column = 0, row = 0;
    gtk_text_view_window_to_buffer_coords(GTK_TEXT_VIEW(context->text), GTK_TEXT_WINDOW_WIDGET,
                                          (int)x, (int)y, &column, &row);
    return gtk_text_view_get_iter_at_position(GTK_TEXT_VIEW(context->text), at, NULL, column, row);
}
