// The editor's end of a child `lathe run --live --json`. Everything here is asynchronous, on the
// default main context.
#pragma once

#include "tools/syntax/syntax.h"

typedef struct GameLink GameLink;

typedef struct {
    const char *error;   // NULL if the line has run.
    const Syntax *value; // NULL after an error.
    const char *text;    // The value for a person to read. Empty for null.
} GameReply;

typedef void GameReplyFn(void *user, const GameReply *reply);

// Only `ended` may free the link.
typedef struct {
    void (*event)(void *user, const char *name, const Syntax *event);
    void (*log)(void *user, const char *line);      // Of standard error, made valid UTF-8.
    void (*ended)(void *user, const char *failure); // NULL if it ended well.
    void *user;
} GameListener;

// `words` is the whole command line. The game ends with this process, however that does.
GameLink *game_link_new(const char *const *words, GameListener listener, GError **error);
void game_link_free(GameLink *link); // Ends the game. Nothing more is heard of it.

// Line breaks become spaces. `on_reply` is optional, and gets the listener's `user`.
void game_link_send(GameLink *link, const char *line, GameReplyFn *on_reply);

// Members of what the game has sent. One that is missing is empty, zero or false.
const char *game_text(const Syntax *table, const char *key);
int64_t game_integer(const Syntax *table, const char *key);
bool game_flag(const Syntax *table, const char *key);
const Syntax *game_first(const Syntax *table, const char *key); // Of a list's items, or NULL.
