#include "tools/export/source_libraries.h"

#include "tools/project/files.h"

const SourceLibrary source_libraries[] = {
    {"harfbuzz",
     "src",
     "COPYING",
     {"src/harfbuzz.cc"},
     {"-std=gnu++17", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-DHB_LEAN",
      "-DHB_NO_AAT", "-DHB_NO_MT"}},
    {"freetype",
     "include",
     "docs/FTL.TXT",
     {"src/base/ftbase.c", "src/base/ftbitmap.c", "src/base/ftdebug.c", "src/base/ftinit.c",
      "src/base/ftmm.c", "src/base/ftsystem.c", "src/cff/cff.c", "src/psaux/psaux.c",
      "src/psnames/psnames.c", "src/sfnt/sfnt.c", "src/smooth/smooth.c", "src/truetype/truetype.c"},
     {"-DFT2_BUILD_LIBRARY", "-DFT_CONFIG_OPTIONS_H=<freetype_options.h>",
      "-DFT_CONFIG_MODULES_H=<freetype_modules.h>"}},
};

static char *sources_folder(void) {
    const char *own = g_getenv("LATHE_SOURCES");
    return own && *own ? g_canonicalize_filename(own, NULL)
                       : g_build_filename(g_get_user_cache_dir(), "lathe", "sources", NULL);
}

char *source_library_path(const SourceLibrary *library, const char *path) {
    g_autofree char *folder = sources_folder();
    return g_build_filename(folder, library->package, path, NULL);
}

bool source_libraries_fetch(Export *export) {
    g_autofree char *script = files_installed(SOURCE_LIBRARY_OPTIONS "/fetch-sources");
    g_autofree char *folder = sources_folder();
    char *line[3 + SOURCE_LIBRARY_COUNT + 1] = {"sh", script, folder}, **missing = line + 3;
    for (int i = 0, count = 0; i < SOURCE_LIBRARY_COUNT; i++) {
        g_autofree char *top = source_library_path(&source_libraries[i], NULL);
        if (!g_file_test(top, G_FILE_TEST_IS_DIR)) {
            missing[count++] = (char *)source_libraries[i].package;
        }
    }
    if (!*missing) {
        return true;
    }
    g_autofree char *names = g_strjoinv(" and ", missing);
    export->total++;
    export_step(export, "fetching the sources of %s, once", names);
    bool ok = export_run(export, line);
    if (!ok && !export_is_cancelled()) {
        lt_log(LT_LOG_ERROR,
               "cannot fetch the sources of %s, which needs the network, apt and dpkg-dev; or "
               "unpack each yourself into a folder of that name in %s, or in $LATHE_SOURCES",
               names, folder);
    }
    return ok;
}

bool source_libraries_write_notices(const Export *export, const char *name) {
    g_autoptr(GString) text = g_string_new("This game holds these libraries.\n");
    for (int i = 0; i < SOURCE_LIBRARY_COUNT; i++) {
        const SourceLibrary *library = &source_libraries[i];
        g_autofree char *path = source_library_path(library, library->notice), *notice = NULL;
        g_autoptr(GError) error = NULL;
        if (!g_file_get_contents(path, &notice, NULL, &error)) {
            lt_log(LT_LOG_ERROR, "%s; delete the folder of %s's sources, and export again",
                   error->message, library->package);
            return false;
        }
        g_string_append_printf(text, "\n==== %s ====\n\n%s", library->package, notice);
    }
    return export_write(export, name, text->str, (gssize)text->len);
}
