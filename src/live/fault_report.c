#include "live/fault_report.h"

#include "world/world.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SHOWN = 16, NEAR = 64 << 10 };

typedef struct {
    const char *function, *file; // Interned. The file is NULL outside the scripts.
    int line;
} Call;

typedef struct {
    const Library *library;
    Dwarf *dwarf;
    const char *folder; // Ends in a slash.
    VEC(Call) calls;    // The innermost first.
} Trace;

void crash_name_culprit(Crash *crash) {
    crash->type = NULL;
    for (NodeIndex index = 1; world && index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            if (part_at(index, i)->data == crash->self) {
                const char *name = slot_at(index)->name;
                g_strlcpy(crash->node, name ? name : part_type(part_at(index, 0))->name,
                          sizeof crash->node);
                crash->type = part_type(part_at(index, i));
            }
        }
    }
}

static void add_call(Trace *trace, const char *function, const char *file, int line) {
    file = file && g_str_has_prefix(file, trace->folder) ? file + strlen(trace->folder) : file;
    file = file && g_str_has_prefix(file, "./") ? file + 2 : file;
    vec_push(trace->calls,
             (Call){text_intern(function ? function : "?"), file ? text_intern(file) : NULL, line});
}

static Dwarf_Word attribute_of(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &value);
    return value;
}

// gcc may split a function, and inline only the test at its head, which then calls the rest.
static bool is_head_of_last(const Trace *trace, Dwarf_Die *inlined) {
    return trace->calls.count && g_strcmp0(trace->calls.items[trace->calls.count - 1].function,
                                           dwarf_diename(inlined)) == 0;
}

// One call for the function at an address, and one more for each that it was inlined into.
static void add_scopes(Trace *trace, Dwarf_Die *scope, Dwarf_Addr address, Dwarf_Files *files,
                       const char **file, int *line) {
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, address) > 0) {
            add_scopes(trace, &child, address, files, file, line);
            break;
        }
    }
    int tag = dwarf_tag(scope);
    if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
        if (tag == DW_TAG_subprogram || !is_head_of_last(trace, scope)) {
            add_call(trace, dwarf_diename(scope), *file, *line);
        }
        *file = dwarf_filesrc(files, attribute_of(scope, DW_AT_call_file), NULL, NULL);
        *line = (int)attribute_of(scope, DW_AT_call_line);
    }
}

static void add_frame(Trace *trace, const char *at) {
    Dwarf_Addr address = (uintptr_t)at - (uintptr_t)trace->library->base;
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    Dl_info outside = {0};
    if (!library_contains(trace->library, at)) {
        if (dladdr(at, &outside) && outside.dli_sname && outside.dli_sname[0] != '_') {
            add_call(trace, outside.dli_sname, NULL, 0);
        }
    } else if (dwarf_addrdie(trace->dwarf, address, &unit) &&
               dwarf_getsrcfiles(&unit, &files, NULL) == 0) {
        // clang gives line 0 to code that several lines share. The one before it is near enough.
        int line = 0;
        const char *file = NULL;
        for (Dwarf_Addr back = 0; !line && back < 64; back++) {
            Dwarf_Line *row = dwarf_getsrc_die(&unit, address - back);
            dwarf_lineno(row, &line);
            file = dwarf_linesrc(row, NULL, NULL);
        }
        add_scopes(trace, &unit, address, files, &file, &line);
    }
}

// The frames start with the handler's own. The rest hold return addresses, each just past its call.
static void add_frames(Trace *trace, const Crash *crash) {
    int first = 0;
    while (crash->at && first < MOST_FRAMES && crash->frames[first++] != crash->at) {
    }
    add_frame(trace, crash->at);
    if (crash->caller && !library_contains(trace->library, crash->at)) {
        add_frame(trace, (char *)crash->caller - 1);
    }
    for (int i = first; i < MOST_FRAMES && crash->frames[i]; i++) {
        add_frame(trace, (char *)crash->frames[i] - 1);
    }
    while (trace->calls.count && !trace->calls.items[trace->calls.count - 1].file) {
        trace->calls.count--;
    }
}

static const char *cause_of(const Crash *crash) {
    uintptr_t address = (uintptr_t)crash->address;
    if (crash->message[0]) {
        return crash->message;
    }
    if (crash->stalled_for > 0) {
        return lt_intern(crash->is_one_hook
                             ? "an endless loop (it ran past the hook_timeout of %g s)"
                             : "an endless loop of hooks that spawn or destroy nodes (together "
                               "they ran far past the hook_timeout of %g s)",
                         crash->stalled_for);
    }
    switch (crash->signal) {
    case SIGFPE:
        return "a division by zero";
    case SIGILL:
        return "a division by zero, a null pointer or something else that C leaves undefined";
    case SIGABRT:
        return "an abort, by abort() or for an overrun array or a bad free()";
    default:
        break;
    }
    if (crash->overflowed || address - (uintptr_t)crash->stack + NEAR < (uintptr_t)2 * NEAR) {
        return "a stack overflow, by endless recursion or a huge local array";
    }
    if (address >= NEAR) {
        return "a bad pointer, or a write to constant data";
    }
    return crash->address == crash->at ? "a call through a null pointer"
                                       : "a null pointer (or a wild one)";
}

static bool is_same_call(const Call *a, const Call *b) {
    return a->function == b->function && a->file == b->file && a->line == b->line;
}

static void write_calls(const Trace *trace, GString *text) {
    const Call *calls = trace->calls.items;
    uint32_t next = 0;
    for (int shown = 0; next < trace->calls.count && shown < MOST_SHOWN; shown++) {
        const Call *call = &calls[next];
        while (next < trace->calls.count && is_same_call(call, &calls[next])) {
            next++;
        }
        g_string_append_printf(text, "\n  in %s", call->function);
        if (call->file) {
            g_string_append_printf(text, " at %s:%d", call->file, call->line);
        }
        g_string_append(text, &calls[next] - call > 1 ? ", again and again" : "");
    }
    g_string_append(text, next < trace->calls.count ? "\n  …" : "");
}

Fault fault_report(const Crash *crash, const Library *library, const char *project_folder) {
    g_autofree char *real = realpath(project_folder, NULL);
    int file = open(library->path, O_RDONLY | O_CLOEXEC);
    Trace trace = {
        library, dwarf_begin(file, DWARF_C_READ), lt_intern("%s/", real ? real : ""), {0}};
    add_frames(&trace, crash);
    dwarf_end(trace.dwarf);
    if (file >= 0) {
        close(file);
    }
    Fault fault = {0};
    VEC_EACH (trace.calls, call) { // Not a header of Lathe's or the system's, whose path is whole.
        if (!fault.file && call->file && !g_path_is_absolute(call->file)) {
            fault = (Fault){.file = call->file, .line = call->line};
        }
    }
    if (!fault.file && crash->type && !crash->type->built_in) {
        fault = (Fault){.file = crash->type->place.file, .line = crash->type->place.line};
    }
    GString *text = g_string_new(NULL);
    if (fault.file) {
        g_string_printf(text, "%s:%d:1: ", fault.file, fault.line);
    }
    fault.cause = g_string_append(text, "error: ")->len;
    g_string_append(text, cause_of(crash));
    if (crash->was_loading) {
        g_string_append(text, ", in a constructor function as the scripts were loaded; move its "
                              "work to `setup` or `ready`");
    } else if (crash->type && crash->type->built_in) { // As for a timer.
        g_string_append_printf(text, ", on the node '%s'", crash->node);
    } else if (crash->type) {
        g_string_append_printf(text, ", in the %s %s of the node '%s'",
                               crash->type->is_script ? "script" : "kind", crash->type->name,
                               crash->node);
    }
    write_calls(&trace, text);
    vec_free(trace.calls);
    fault.text = g_string_free(text, FALSE);
    return fault;
}
