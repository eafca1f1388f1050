// `lathe move`.
#include "tools/cli/commands.h"

#include "runtime/base/text.h"
#include "tools/live/live_host.h"
#include "tools/project/listing.h"
#include "tools/refactor/file_plan.h"

#include <stdio.h>
#include <string.h>

// A path is from the project's folder, unless only the current folder makes sense of it.
static const char *find(const Project *project, const char *typed, bool is_from_here) {
    g_autofree char *path = project_path(project, typed);
    return listing_absolute(is_from_here ? typed : path);
}

static void report(const Project *project, FilePlan *plan) {
    VEC_EACH (plan->moves, move) {
        printf("moved %s to %s\n", project_relative(project, move->from),
               project_relative(project, move->to));
    }
    VEC_EACH (plan->writes, write) {
        if (write->before && write->after) {
            printf("rewrote %s\n", project_relative(project, write->path));
        }
    }
    fflush(stdout);
    VEC_EACH (plan->mentions.list, mention) {
        g_autofree char *shown =
            project_path(project, project_relative(project, mention->place.file));
        mention->place.file = text_intern(shown);
    }
    problems_report(&plan->mentions);
}

int command_move(const Arguments *arguments) {
    if (!arguments->files || g_strv_length(arguments->files) != 2) {
        lt_log(LT_LOG_ERROR, "give the old path and the new one, as in `lathe move my-game "
                             "assets/a.png assets/b.png`");
        return EXIT_USAGE;
    }
    // The scripts' types say which values name scenes.
    g_autoptr(LiveHost) live = live_host_open(arguments->folder, false);
    if (!live) {
        lt_log(LT_LOG_ERROR, "nothing was moved; mend that first");
        return EXIT_AT_FAULT;
    }
    const Project *project = live->project;
    const char *old = arguments->files[0], *new = arguments->files[1];
    bool is_from_here = !g_file_test(find(project, old, false), G_FILE_TEST_EXISTS) &&
                        g_file_test(old, G_FILE_TEST_EXISTS);
    const char *from = find(project, old, is_from_here), *to = find(project, new, is_from_here);
    if (to != from && (g_str_has_suffix(new, "/") ? !g_file_test(from, G_FILE_TEST_IS_DIR) ||
                                                        g_file_test(to, G_FILE_TEST_IS_DIR)
                                                  : g_file_test(to, G_FILE_TEST_IS_DIR))) {
        to = lt_intern("%s%s", to, strrchr(from, '/'));
    }
    g_auto(FilePlan) plan = {0};
    Problems problems = {0};
    if (file_plan_move(&plan, project, from, to, &problems) &&
        file_plan_apply(&plan, project, false, &problems)) {
        report(project, &plan);
    }
    return problems_report(&problems) ? EXIT_AT_FAULT : 0;
}
