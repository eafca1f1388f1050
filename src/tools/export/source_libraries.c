#include "tools/export/source_libraries.h"

#include "runtime/base/script_maths.h"
#include "tools/project/files.h"

static const SourceLibrary source_libraries[] = {
    {.package = "libsdl2", "include", "LICENSE.txt"},
    {"musl", "src/internal", "COPYRIGHT",
     .flags = {"-Dhidden=", "-Dweak_alias(old,new)=", "-Dlgamma_r=__lgamma_r"}},
    {"harfbuzz",
     "src",
     "COPYING",
     {"src/harfbuzz.cc"},
     {"-std=gnu++17", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-DHB_LEAN",
      "-DHB_NO_AAT", "-DHB_NO_CFF", "-DHB_NO_BITMAP", "-DHB_NO_MT"},
     true},
    {"freetype",
     "include",
     "docs/FTL.TXT",
     {"src/base/ftbase.c", "src/base/ftbitmap.c", "src/base/ftdebug.c", "src/base/ftinit.c",
      "src/base/ftmm.c", "src/base/ftsystem.c", "src/cff/cff.c", "src/psaux/psaux.c",
      "src/psnames/psnames.c", "src/sfnt/sfnt.c", "src/smooth/smooth.c", "src/truetype/truetype.c"},
     {"-DFT2_BUILD_LIBRARY", "-DFT_CONFIG_OPTIONS_H=<freetype_options.h>",
      "-DFT_CONFIG_MODULES_H=<freetype_modules.h>"},
     true},
};

const SourceLibrary *source_library_named(const char *package) {
    const SourceLibrary *library = source_libraries;
    while (!g_str_equal(library->package, package)) {
        library++;
    }
    return library;
}

GStrv source_library_sources(const SourceLibrary *library) {
    static const char *const maths[] = {SHARED_MATHS,     "__expo2",        "__rem_pio2",
                                        "__math_divzero", "__math_invalid", "__math_oflow",
                                        "__math_uflow",   "__math_xflow"};
    static const char *const helpers[] = {
        "__cos",     "__cosdf",          "__sin",      "__sindf",    "__tan",
        "__tandf",   "__rem_pio2_large", "exp_data",   "exp2f_data", "log_data",
        "logf_data", "log2_data",        "log2f_data", "lgamma_r",   "lgammaf_r",
        "signgam",   "pow_data",         "powf_data"};
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *top = source_library_path(library, NULL);
    for (const char *const *source = library->sources; *source; source++) {
        g_strv_builder_add(paths, lt_intern("%s/%s", top, *source));
    }
    for (size_t i = 0;
         g_str_equal(library->package, "musl") && i < 2 * COUNT_OF(maths) + COUNT_OF(helpers);
         i++) {
        bool is_helper = i >= 2 * COUNT_OF(maths);
        if (!is_helper && g_str_equal(maths[i / 2], "erfc")) { // It lies with erf.
            continue;
        }
        g_strv_builder_add(paths,
                           lt_intern("%s/src/math/%s%s.c", top,
                                     is_helper ? helpers[i - 2 * COUNT_OF(maths)] : maths[i / 2],
                                     !is_helper && i % 2 ? "f" : ""));
    }
    return g_strv_builder_end(paths);
}

static char *sources_folder(void) {
    const char *own = g_getenv("LATHE_SOURCES");
    return own && *own ? g_canonicalize_filename(own, NULL)
                       : g_build_filename(g_get_user_cache_dir(), "lathe", "sources", NULL);
}

char *source_library_path(const SourceLibrary *library, const char *path) {
    g_autofree char *folder = sources_folder();
    return g_build_filename(folder, library->package, path, NULL);
}

static bool is_missing(const char *package) {
    g_autofree char *top = source_library_path(source_library_named(package), NULL);
    return !g_file_test(top, G_FILE_TEST_IS_DIR);
}

bool source_libraries_are_missing(const CrossToolchain *toolchain) {
    const char *const *package = toolchain->libraries;
    while (*package && !is_missing(*package)) {
        package++;
    }
    return *package != NULL;
}

bool source_libraries_fetch(Export *export, const CrossToolchain *toolchain) {
    g_autofree char *script = files_installed(SOURCE_LIBRARY_OPTIONS "/fetch-sources");
    g_autofree char *folder = sources_folder();
    char *line[3 + COUNT_OF(source_libraries) + 1] = {"sh", script, folder}, **missing = line + 3;
    for (int i = 0, count = 0; toolchain->libraries[i]; i++) {
        if (is_missing(toolchain->libraries[i])) {
            missing[count++] = (char *)toolchain->libraries[i];
        }
    }
    if (!*missing) {
        return true;
    }
    g_autofree char *names = g_strjoinv(", ", missing);
    export->total++;
    export_step(export, "fetching the sources of %s, once", names);
    bool ok = export_run(export, line);
    if (!ok && !export_is_cancelled()) {
        lt_log(LT_LOG_ERROR,
               "cannot fetch the sources of %s, which needs the network, apt and dpkg-dev; or "
               "unpack each yourself into a folder of that name in %s, or in $LATHE_SOURCES%s",
               names, folder, toolchain->sources[0] ? "" : "; or add --system-libraries");
    }
    return ok;
}

static bool add_notice(GString *text, const char *title, const char *path) {
    g_autofree char *notice = NULL;
    g_autoptr(GError) error = NULL;
    if (g_file_get_contents(path, &notice, NULL, &error)) {
        g_string_append_printf(text, title ? "\n==== %2$s ====\n\n%1$s" : "%s", notice, title);
    } else {
        lt_log(LT_LOG_ERROR, "%s; a game must carry that notice, so install or fetch it again",
               error->message);
    }
    return !error;
}

bool source_libraries_write_notices(const Export *export, const CrossToolchain *toolchain,
                                    const char *package) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *own = files_installed(SOURCE_LIBRARY_OPTIONS "/" NOTICES);
    bool ok = add_notice(text, NULL, own);
    for (int i = 0; toolchain && toolchain->libraries[i]; i++) {
        const SourceLibrary *library = source_library_named(toolchain->libraries[i]);
        g_autofree char *path = source_library_path(library, library->notice);
        ok = ok && add_notice(text, library->package, path);
    }
    const char *system = package ? lt_intern("/usr/share/doc/%s/copyright", package) : "";
    if (g_file_test(system, G_FILE_TEST_EXISTS)) {
        ok = ok && add_notice(text, package, system);
    } else if (package) {
        lt_log(LT_LOG_WARNING, "there is no %s; add the licence of that package to " NOTICES,
               system);
    }
    return ok && export_write(export, NOTICES, text->str, (gssize)text->len);
}
