#include "tools/import/import.h"

#include "runtime/base/text.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

static void limit_self(void) {
    const char *given = g_getenv("LATHE_IMPORT_SECONDS");
    double seconds = given ? g_ascii_strtod(given, NULL) : 0;
    gint64 micros = (gint64)ceil((seconds > 0 ? fmin(seconds, 1e6) : IMPORT_SECONDS) * 1e6);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    struct itimerval timer = {.it_value = {micros / G_USEC_PER_SEC, micros % G_USEC_PER_SEC}};
    setitimer(ITIMER_REAL, &timer, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    rlim_t memory = (rlim_t)IMPORT_MEMORY_GIB << 30;
#ifdef __SANITIZE_ADDRESS__ // It reserves terabytes.
    memory = RLIM_INFINITY;
#endif
    setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
}

static Format format_of(const char *path) {
    static const struct {
        const char *extension;
        Format format;
    } known[] = {
        {".glb", FORMAT_GLTF}, {".gltf", FORMAT_GLTF}, {".obj", FORMAT_OBJ}, {".fbx", FORMAT_FBX}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(known); i++) {
        if (text_same_name(dot, known[i].extension)) {
            return known[i].format;
        }
    }
    report_fault("is not a .glb, .gltf, .obj or .fbx model; export it as one");
}

static _Noreturn void refuse(const Import *import) {
    static const char *const names[] = {"glTF", "OBJ", "FBX"};
    const char *reason = aiGetErrorString(), *buffer = source_missing(".bin");
    if (buffer) {
        report_fault("needs '%s', which is missing; add the file, or export the model as .glb",
                     buffer);
    }
    if (strstr(reason, "bad_alloc")) {
        report_fault("needs more than %d GiB to import; export it again with less in it",
                     IMPORT_MEMORY_GIB);
    }
    bool tells = *reason && !strstr(reason, "No suitable reader");
    report_fault("is not a whole %s model%s%.200s%s; export it again", names[import->format],
                 tells ? " (" : "", tells ? reason : "", tells ? ")" : "");
}

// Assimp reads what there is of such a file, and may find nothing wrong.
static void refuse_if_cut_short(GBytes *content) {
    static const char start[8] = {'g', 'l', 'T', 'F', 2};
    gsize size = 0;
    const char *bytes = g_bytes_get_data(content, &size);
    uint32_t whole = UINT32_MAX;
    if (size >= sizeof start + sizeof whole) {
        memcpy(&whole, bytes + sizeof start, sizeof whole);
    }
    if (size < whole && memcmp(bytes, start, MIN(size, sizeof start)) == 0) {
        report_fault("is cut short after %zu bytes; copy or export it again", size);
    }
}

static void read_scene(Import *import) {
    GBytes *content = source_read(import->path);
    if (!content || !g_bytes_get_size(content)) {
        report_fault(content ? "is empty; export it again"
                             : "cannot be read; check that it is there");
    }
    refuse_if_cut_short(content);
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    import->scene = aiImportFileExWithProperties(import->path, aiProcess_Triangulate,
                                                 sources_for_assimp(import), options);
    if (!import->scene || !import->scene->mRootNode) {
        refuse(import);
    }
    const char *materials = source_missing(".mtl");
    if (materials) {
        report_warning("its materials, '%s', are missing, so it is plain; add the file", materials);
    }
}

int main(int count, char **arguments) {
    if (count != 2 || isatty(STDOUT_FILENO)) {
        fputs("lathe-import is run by lathe, when a scene or a script names a model.\n", stderr);
        return 2;
    }
    limit_self();
    report_open();
    Import import = {arguments[1], format_of(arguments[1]), .model = model_create()};
    read_scene(&import);
    import_nodes(&import);
    import_meshes(&import);
    import_clips(&import);
    if (!import.model->parts.count) {
        report_fault("has no triangles; export it again with its meshes");
    }
    size_t size = 0;
    uint8_t *bytes =
        model_file_write(import.model, import.pictures.items, import.pictures.count, &size);
    if (size > ASSET_MAX_BYTES) {
        report_fault("is larger than 256 MiB with its pictures; make it smaller");
    }
    report(RECORD_MODEL, bytes, size);
    _exit(0);
}
