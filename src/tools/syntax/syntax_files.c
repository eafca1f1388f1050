// From a file or a text to the reader of its syntax.
#include "tools/syntax/syntax.h"

#include "runtime/base/text.h"
#include "tools/syntax/arena.h"
#include "tools/syntax/file_bytes.h"
#include "tools/syntax/syntax_reader.h"

enum { MEMORY_PER_BYTE = 12 }; // What reading and checking a scene take, for each byte of its file.

static SyntaxReadFn *const readers[] = {[LANGUAGE_XML] = syntax_read_xml,
                                        [LANGUAGE_TOML] = syntax_read_toml,
                                        [LANGUAGE_SJSON] = syntax_read_sjson};

bool syntax_language_of(const char *path, Language *language) {
    static const struct {
        const char *extension;
        Language language;
    } known[] = {
        {".xml", LANGUAGE_XML},
        {".toml", LANGUAGE_TOML},
        {".json", LANGUAGE_SJSON},
        {".sjson", LANGUAGE_SJSON},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(known); i++) {
        if (text_same_name(extension, known[i].extension)) {
            *language = known[i].language;
            return true;
        }
    }
    return false;
}

SyntaxTree *syntax_parse(const char *file, GBytes *source, Language language, Problems *problems) {
    return syntax_build(file, source, language, readers[language], false, problems);
}

static SyntaxTree *read_file(const char *path, const Language *given, Problems *problems) {
    Language language = given ? *given : LANGUAGE_XML;
    g_autoptr(GBytes) source = file_bytes(path, SYNTAX_MAX_BYTES, problems);
    if (source && !given && !syntax_language_of(path, &language)) {
        problems_error(problems, (Place){text_intern(path), 1, 1},
                       "the file's extension is unknown; use .xml, .toml, .json or .sjson");
        return NULL;
    }
    if (source) {
        arena_expect_allocations(g_bytes_get_size(source) * MEMORY_PER_BYTE);
    }
    return source ? syntax_parse(path, source, language, problems) : NULL;
}

SyntaxTree *syntax_read(const char *path, Problems *problems) {
    return read_file(path, NULL, problems);
}

SyntaxTree *syntax_read_as(const char *path, Language language, Problems *problems) {
    return read_file(path, &language, problems);
}

SyntaxTree *syntax_parse_with_content(const char *file, GBytes *source, Problems *problems) {
    return syntax_build(file, source, LANGUAGE_XML, syntax_read_xml, true, problems);
}
