// Finding and replacing text in all of a project's files.
#pragma once

#include "tools/refactor/file_plan.h"

enum { SEARCH_MAX_FILE = 16 << 20, SEARCH_MAX_MATCHES = 2000 }; // The second: that are listed.

typedef struct {
    const char *text;
    bool matches_case, whole_words, is_regex;
} SearchQuery;

typedef struct {
    Place place;    // Its file is absolute.
    char *line;     // The part of its line that is around it.
    int start, end; // Its bytes in that.
} SearchMatch;
typedef VEC(SearchMatch) SearchMatches;

// It reads drafts (tools/project/unsaved.h) in place of their files, and passes over files that are
// not text. False after adding an error, for a bad regular expression.
bool search_project(const Project *project, SearchQuery query, SearchMatches *matches,
                    Problems *problems);
SearchMatch search_match_at(Place place); // Of the word or the string that starts there.
void search_matches_free(SearchMatches *matches);

// Plans to replace every match in the saved files, each of which keeps its encoding. With a regular
// expression, \1 is its first group. Gives how many there are, or -1 after adding an error, as when
// a scene would no longer parse.
int search_plan_replace(FilePlan *plan, const Project *project, SearchQuery query,
                        const char *replacement, Problems *problems);

// The files that are the user's work, and not an export's: interned, absolute paths.
GPtrArray *search_list_files(const Project *project);
// A file's text in UTF-8, or NULL if it is not text. `charset` is optional, and is for g_convert.
char *search_decode(GBytes *bytes, const char **charset);
