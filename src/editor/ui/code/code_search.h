// The bar of the code editor that finds, replaces, and goes to a line.
#pragma once

#include "editor/ui/code/code_text.h"

// Its keys work anywhere in `view`, which holds both it and the text.
GtkWidget *code_search_new(GtkWidget *view, CodeText *text);
