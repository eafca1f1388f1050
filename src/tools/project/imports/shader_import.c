// A shader is checked as WebGL 2 and as OpenGL 3.3 would compile it, so one that works here works
// for every player.
#include "tools/project/imports/import_job.h"

#include "runtime/assets/shader.h"
#include "runtime/base/text.h"
#include "runtime/render/gl.h"
#include "runtime/render/glsl.h"
#include "tools/glsl/glsl_check.h"
#include "tools/project/files.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SHADER = 64 << 10 };

static const char caller[] =
    "out vec4 lt_out;\nvoid main() { lt_out = shade(vec4(1.0), vec2(0.0)); }\n";

typedef struct {
    Shader shader;
    const char *misfit; // A uniform that no field could give a value.
} Reflection;

static void add_uniform(void *user, const char *name, int type, int count) {
    static const struct {
        int types[4]; // By their number of parts.
        UniformType own;
    } known[] = {
        {{GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4}, UNIFORM_FLOAT},
        {{GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4}, UNIFORM_INT},
        {{GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}, UNIFORM_INT},
        {{GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
         UNIFORM_UINT},
        {{GL_SAMPLER_2D}, UNIFORM_PICTURE}};
    Reflection *reflection = user;
    const char *own = lt_intern("%.*s", (int)strcspn(name, "[."), name);
    for (size_t i = 0; type && !strchr(name, '.') && i < 4 * COUNT_OF(known); i++) {
        if (known[i / 4].types[i % 4] != type) {
            continue;
        }
        ShaderUniform *seen = vec_find(reflection->shader.uniforms, each, each->name == own);
        if (seen) {
            seen->count = MAX(seen->count, (uint32_t)count);
        } else if (!g_str_has_prefix(own, "lt_")) {
            vec_push(reflection->shader.uniforms,
                     (ShaderUniform){own, known[i / 4].own, (int)(i % 4) + 1,
                                     .count = (uint32_t)MAX(count, 1)});
        }
        return;
    }
    reflection->misfit = own;
}

static const char *advice_for(const char *message) {
    static const char *const advice[][2] = {
        {"'main' : function already",
         "Lathe writes main(); define vec4 shade(vec4 color, vec2 uv) instead"},
        {"'#include'", "a shader is one file"},
        {"'(TIME|iTime|time)' : undeclared", "the game's seconds are lt_time"},
        {"'lt_\\w+' : redefinition", "Lathe declares it, so remove this line"},
        {"'\ufffd'", "outside comments, write only ASCII characters"},
        {"'texture2D'", "call texture() instead"},
        {"cannot initialize this type of qualifier",
         "a uniform's value comes from the field of its name"},
        {"wrong operand types.*\\bint\\b|cannot convert.*\\bint\\b.*\\bfloat\\b",
         "where a float is wanted, write 1.0 and not 1"},
    };
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        if (g_regex_match_simple(advice[i][0], message, G_REGEX_RAW, 0)) {
            return lt_intern("; %s", advice[i][1]);
        }
    }
    return "";
}

// glslang's first complaint is the one to mend.
static Imported refuse(const char *log) {
    if (strstr(log, "No function definition") && strstr(log, "shade(")) {
        return (Imported){
            .fault = "has no function to call; define vec4 shade(vec4 color, vec2 uv)", .line = 1};
    }
    g_auto(GStrv) parts =
        g_regex_split_simple("ERROR: (?:\\d+:(\\d+): )?(?:'' : *)?([^\n]*)", log, G_REGEX_RAW, 0);
    bool is_known = g_strv_length(parts) > 2;
    g_autofree char *message = g_strstrip(g_utf8_make_valid(is_known ? parts[2] : log, -1));
    g_autoptr(GRegex) noise =
        g_regex_new("(?<=') +| (?:temp|const|uniform|global|in) (?:highp )?| +(?= )", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(noise, message, -1, 0, " ", 0, NULL);
    return (Imported){.fault = lt_intern("does not compile: %.300s%s", plain, advice_for(message)),
                      .line = is_known ? MAX((int)strtol(parts[1], NULL, 10), 1) : 1};
}

// Its lines keep their numbers. Lathe gives the version itself.
static char *tidy(const char *text) {
    g_autoptr(GRegex) line_end = g_regex_new("\r\n?", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) unwanted =
        g_regex_new("\\A\xef\xbb\xbf(?:[ \t]*#version.*)?|^[ \t]*#version.*",
                    G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(line_end, text, -1, 0, "\n", 0, NULL);
    g_autoptr(GString) spaced = g_string_new(plain);
    g_string_replace(spaced, "\u00a0", " ", 0); // As in code that is copied from a web page.
    return g_regex_replace_literal(unwanted, spaced->str, -1, 0, "", 0, NULL);
}

static int line_of(const char *text, const char *name) {
    const char *found = strstr(text, name);
    int line = 1;
    for (; found && text < found; text++) {
        line += *text == '\n';
    }
    return line;
}

static Imported write_shader(Reflection *reflection, char *source) {
    if (reflection->misfit) {
        return (Imported){
            .fault = lt_intern("has the uniform '%s', of a type that no field has; use float, int, "
                               "bool, a vector or sampler2D, or an array of one",
                               reflection->misfit),
            .line = line_of(source, reflection->misfit)};
    }
    for (char *at = source; *at; at++) { // These are in comments, and some drivers refuse them.
        *at = *at & 0x80 ? '?' : *at;
    }
    Imported made = {0};
    reflection->shader.source = source;
    made.bytes = shader_write(&reflection->shader, &made.size);
    Shader *read = shader_read(made.bytes, made.size, "");
    if (read) {
        shader_free(read);
        return made;
    }
    free(made.bytes);
    return (Imported){
        .fault = lt_intern("uses more than %d uniforms, %d numbers or %d pictures; use fewer",
                           SHADER_MAX_UNIFORMS, SHADER_MAX_WORDS, SHADER_MAX_PICTURES),
        .line = 1};
}

Imported shader_import(const char *text, size_t size) {
    static typeof(glsl_check) *check;
    g_autofree char *library = files_installed(GLSL_CHECK_LIBRARY);
    void *handle = check ? NULL : dlopen(library, RTLD_NOW);
    check = handle ? (typeof(check))dlsym(handle, "glsl_check") : check;
    if (!check || size > LONGEST_SHADER || strlen(text) < size) {
        return (Imported){
            .fault = !check
                         ? lt_intern("cannot be checked, as %s does not load; install Lathe again",
                                     library)
                     : size > LONGEST_SHADER
                         ? "is longer than 64 KiB; make it shorter"
                         : "is not GLSL in UTF-8; save it as that, or correct the path"};
    }
    g_autofree char *source = tidy(text);
    Reflection reflection = {0};
    char *log = NULL;
    for (const char *const *version =
             (const char *[]){GLSL_WEB_VERSION, GLSL_DESKTOP_VERSION, NULL};
         *version && !log; version++) {
        g_autofree char *whole =
            g_strconcat(*version, glsl_material, caller, GLSL_USER_LINES, source, "\n", NULL);
        log = check(whole, add_uniform, &reflection);
    }
    Imported made = log ? refuse(log) : write_shader(&reflection, source);
    free(log);
    vec_free(reflection.shader.uniforms);
    return made;
}
