// From a file or a text to the reader of its syntax.
#include "tools/syntax/syntax.h"

#include "runtime/base/text.h"
#include "tools/syntax/arena.h"
#include "tools/syntax/file_bytes.h"
#include "tools/syntax/syntax_reader.h"

enum { MEMORY_PER_BYTE = 12 }; // What reading and checking a scene take, for each byte of its file.

static SyntaxReadFn *const readers[] = {[SPELLING_XML] = syntax_read_xml,
                                        [SPELLING_TOML] = syntax_read_toml,
                                        [SPELLING_SJSON] = syntax_read_sjson};

bool syntax_spelling_of(const char *path, Spelling *spelling) {
    static const struct {
        const char *extension;
        Spelling spelling;
    } known[] = {
        {".xml", SPELLING_XML},
        {".toml", SPELLING_TOML},
        {".json", SPELLING_SJSON},
        {".sjson", SPELLING_SJSON},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(known); i++) {
        if (text_same_name(extension, known[i].extension)) {
            *spelling = known[i].spelling;
            return true;
        }
    }
    return false;
}

SyntaxTree *syntax_parse(const char *file, GBytes *source, Spelling spelling, Problems *problems) {
    return syntax_build(file, source, spelling, readers[spelling], false, problems);
}

static SyntaxTree *read_file(const char *path, const Spelling *given, bool keeps_content,
                             Problems *problems) {
    Spelling spelling = given ? *given : SPELLING_XML;
    g_autoptr(GBytes) source = file_bytes(path, SYNTAX_MAX_BYTES, problems);
    if (source && !given && !syntax_spelling_of(path, &spelling)) {
        problems_error(problems, (Place){text_intern(path), 1, 1},
                       "the file's extension is unknown; use .xml, .toml, .json or .sjson");
        return NULL;
    }
    if (source) {
        arena_expect_allocations(g_bytes_get_size(source) * MEMORY_PER_BYTE);
    }
    return source ? syntax_build(path, source, spelling, readers[spelling], keeps_content, problems)
                  : NULL;
}

SyntaxTree *syntax_read(const char *path, Problems *problems) {
    return read_file(path, NULL, false, problems);
}

SyntaxTree *syntax_read_as(const char *path, Spelling spelling, Problems *problems) {
    return read_file(path, &spelling, false, problems);
}

SyntaxTree *syntax_read_with_content(const char *path, Problems *problems) {
    return read_file(path, &(Spelling){SPELLING_XML}, true, problems);
}
