// The files that Lathe's own readers import.
#include "fuzz/fuzz.h"

#include "runtime/assets/font.h"
#include "runtime/assets/image_file.h"
#include "runtime/assets/shader.h"
#include "tools/project/imports/import_job.h"
#include "tools/project/imports/imports.h"

static void use_font(Imported imported) {
    Font *font = imported.bytes ? font_create(imported.bytes, imported.size) : NULL;
    g_assert_true(font || imported.fault);
    if (font) {
        static const uint32_t text[] = {'A', 'V', ' ', 0xe9};
        ShapedGlyphs glyphs = {0};
        font_shape(font, (TextRun){text, COUNT_OF(text), 0, .count = COUNT_OF(text)}, &glyphs);
        vec_free(glyphs);
        font_free(font);
    }
    free((void *)imported.bytes);
}

static void ignore_file(void *user G_GNUC_UNUSED, const char *file G_GNUC_UNUSED,
                        uint64_t stamp G_GNUC_UNUSED) {
}

void fuzz_bmfont(GBytes *input) {
    g_autofree char *text = fuzz_text(input);
    ImportJob job = {fuzz_live->project->folder, "assets/fuzz.fnt", LT_ASSET_FONT, ignore_file,
                     .is_quiet = true};
    use_font(bmfont_import(&job, text, strlen(text)));
}

void fuzz_shader(GBytes *input) {
    g_autofree char *text = fuzz_text(input);
    Imported imported = shader_import(text, strlen(text));
    Shader *shader =
        imported.bytes ? shader_read(imported.bytes, imported.size, "fuzz.glsl") : NULL;
    g_assert_true(shader || imported.fault);
    if (shader) {
        shader_free(shader);
    }
    free((void *)imported.bytes);
}

// Its reader is in `lathe-import`, whose crashes come back as faults.
void fuzz_aseprite(GBytes *input) {
    fuzz_write("assets/fuzz.aseprite", input);
    Imported imported = imports_load(fuzz_live->project->folder, "assets/fuzz.aseprite",
                                     LT_ASSET_IMAGE, NULL, NULL);
    g_assert_false(imported.fault && strstr(imported.fault, "crash"));
    Image *image = NULL;
    if (imported.bytes) {
        g_assert_cmpstr(image_decode(imported.bytes, imported.size, &image), ==, NULL);
        image_free(image);
    }
    free((void *)imported.bytes);
}
