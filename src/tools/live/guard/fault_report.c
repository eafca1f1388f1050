#include "tools/live/guard/fault_report.h"

#include "runtime/world/world.h"
#include "tools/link/source_lines.h"

#include <dlfcn.h>
#include <signal.h>

enum { MOST_SHOWN = 16, NEAR = 64 << 10 };

void crash_name_culprit(Crash *crash) {
    crash->type = NULL;
    for (NodeIndex index = 1; world && index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            if (part_data(part_at(index, i)) == crash->self) {
                const char *name = details_at(index)->name;
                g_strlcpy(crash->node, name ? name : part_type(part_at(index, 0))->name,
                          sizeof crash->node);
                crash->type = part_type(part_at(index, i));
            }
        }
    }
}

static void add_frame(StackFrames *calls, const Library *library, const char *at) {
    const Module *module = program_module_at(library->program, at);
    Dl_info outside = {0};
    if (module) {
        source_lines_add(calls, module, at);
    } else if (dladdr(at, &outside) && outside.dli_sname && outside.dli_sname[0] != '_') {
        vec_push(*calls, (StackFrame){text_intern(outside.dli_sname), NULL, 0});
    }
}

// The innermost comes first. The frames start with the handler's own. The rest hold return
// addresses, each just past its call.
StackFrames crash_list_calls(const Crash *crash, const Library *library) {
    StackFrames calls = {0};
    int first = 0;
    while (crash->at && first < MOST_FRAMES && crash->frames[first++] != crash->at) {
    }
    add_frame(&calls, library, crash->at);
    if (crash->caller && !program_module_at(library->program, crash->at)) {
        add_frame(&calls, library, (char *)crash->caller - 1);
    }
    for (int i = first; i < MOST_FRAMES && crash->frames[i]; i++) {
        add_frame(&calls, library, (char *)crash->frames[i] - 1);
    }
    while (calls.count && !calls.items[calls.count - 1].file) {
        calls.count--;
    }
    return calls;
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

static bool is_same_call(const StackFrame *a, const StackFrame *b) {
    return a->function == b->function && a->file == b->file && a->line == b->line;
}

static void write_calls(const StackFrames *all, GString *text) {
    const StackFrame *calls = all->items;
    uint32_t next = 0;
    for (int shown = 0; next < all->count && shown < MOST_SHOWN; shown++) {
        const StackFrame *call = &calls[next];
        while (next < all->count && is_same_call(call, &calls[next])) {
            next++;
        }
        g_string_append_printf(text, "\n  in %s", call->function);
        if (call->file) {
            g_string_append_printf(text, " at %s:%d", call->file, call->line);
        }
        g_string_append(text, &calls[next] - call > 1 ? ", again and again" : "");
    }
    g_string_append(text, next < all->count ? "\n  …" : "");
}

Fault fault_report(const Crash *crash, const Library *library) {
    SCOPED_VEC StackFrames calls = crash_list_calls(crash, library);
    const StackFrame *own = source_lines_first_own(&calls);
    Fault fault = own ? (Fault){.file = own->file, .line = own->line} : (Fault){0};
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
    write_calls(&calls, text);
    fault.text = g_string_free(text, FALSE);
    return fault;
}
