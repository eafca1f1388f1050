// A document is a scene or component as it was written: a tree of kinds and values, the same for
// all three languages, in which everything points back into the file's text.
#pragma once

#include "tools/syntax/syntax.h"

enum { SCENE_FORMAT = 1 };

typedef struct {
    const char *name;
    Place place;
    const Syntax *value;
    bool is_attribute; // In XML, where that marks a built-in field.
} DocValue;

typedef VEC(DocValue) DocValues;

typedef struct {
    const char *name;
    Place place;
    DocValues values;
    const Syntax *source;
} DocScript;

// A name, and where it was given. `text` is NULL if it was not.
typedef struct {
    const char *text;
    Place place;
} DocName;

typedef struct DocNode {
    Place place;
    DocName kind, base_kind, component;
    const char *list_kind; // In a flat file, the kind of the list that holds it.
    DocValues values;
    VEC(DocScript) scripts;
    VEC(struct DocNode) children;
    const Syntax *source;
} DocNode;

typedef struct {
    bool is_component;
    const char *flat_kind; // Of the top node, in a flat file that does not say.
} DocumentRole;

typedef struct {
    SyntaxTree *syntax;
    DocumentRole role;
    DocNode root;
    const DocNode *read_alone; // All that the last change of text has replaced, or NULL.
    uint64_t types;            // The serial of the table that it was read by.
    bool tolerates_errors;     // It compiles to whatever of it is good, as the editor shows it.
} Document;

// Adds every problem with the file's structure. Gives NULL only if none of it can be used. The
// current type table says which keys of a flat file are lists of nodes.
Document *document_read(const char *path, DocumentRole role, Problems *problems);
Document *document_parse(const char *path, GBytes *source, DocumentRole role, Problems *problems);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

// Makes it the document of another text, in the same language. Pointers into it go stale. Adds
// problems only if none of the text can be used, and then changes nothing.
bool document_set_source(Document *document, GBytes *source, Problems *problems);

// Nodes are numbered in tree order, from 0 for the top one. Components are not expanded.
const DocNode *document_node(const Document *document, uint32_t number); // NULL past the last.
uint32_t document_number(const Document *document, const DocNode *node);
uint32_t document_count(const DocNode *node); // It, and all below it.

// False, with an error, if an earlier item of `parent` has the same key in another letter case.
bool document_check_once(const Syntax *parent, const Syntax *item, Problems *problems);

// False, with an error, unless `value` is a format version from 1 to `newest`.
bool document_check_format(const Syntax *value, int newest, Problems *problems);

// The text of a file with only a top node. `kind` is NULL to leave that unsaid.
GBytes *document_blank(Language language, bool is_json, const char *kind, bool is_component);
