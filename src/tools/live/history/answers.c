#include "tools/live/history/answers.h"

#include "runtime/base/vec.h"
#include "runtime/game/save_store.h"

#include <errno.h>

typedef struct {
    char *digest; // NULL once the next try has passed over it.
    Answer answer;
} Act;

typedef VEC(Act) Acts;

static _Thread_local AnswerLog *log_in_use;
static Moment now;
static bool is_again;
static int suspensions;
static GHashTable *turns; // By question, in this moment.
static AnswerListener listener;

static Acts acts;          // Of this try, that must not be repeated.
static Acts acts_of_crash; // Of the tries before it at the same moment.
static Moment crashed_at;

static void acts_clear(Acts *all) {
    VEC_EACH (*all, act) {
        g_free(act->digest);
    }
    vec_free(*all);
}

void answers_begin(AnswerLog *log, Moment moment, bool again) {
    turns = turns ? turns : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_remove_all(turns);
    log_in_use = log;
    now = moment;
    is_again = again;
    suspensions = 0;
    if (!again) {
        answer_log_forget_from(log, moment);
    }
}

void answers_end(bool has_crashed) {
    if (!g_steal_pointer(&log_in_use) || is_again) {
        return;
    }
    bool is_retry = moment_compare(now, crashed_at) == 0;
    if (has_crashed) {
        VEC_EACH (acts_of_crash, act) {
            if (is_retry && act->digest) {
                vec_push(acts, (Act){g_steal_pointer(&act->digest), act->answer});
            }
        }
        acts_clear(&acts_of_crash);
        acts_of_crash = acts;
        acts = (Acts){0};
        crashed_at = now;
    } else if (now.change == 0 || is_retry) { // A console write may come between two tries.
        acts_clear(&acts_of_crash);
    }
    acts_clear(&acts);
}

void answers_suspend(void) {
    suspensions++;
}

void answers_resume(void) {
    suspensions--;
}

bool answers_are_recorded(void) {
    return log_in_use && !suspensions;
}

bool answers_are_repeated(void) {
    return answers_are_recorded() && is_again;
}

void answers_listen(AnswerListener given) {
    listener = given;
}

static Answer copy(const Answer *answer) {
    Answer own = *answer;
    own.bytes = own.bytes ? g_bytes_ref(own.bytes) : NULL;
    return own;
}

static Answer act_once(const Question *question) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)question->text, -1);
    g_checksum_update(sum, question->data, (gssize)question->size);
    const char *digest = g_checksum_get_string(sum);
    VEC_EACH (acts_of_crash, act) {
        if (moment_compare(now, crashed_at) == 0 && g_strcmp0(act->digest, digest) == 0) {
            vec_push(acts, (Act){g_steal_pointer(&act->digest), act->answer});
            return act->answer;
        }
    }
    Answer answer = question->ask(question->user);
    g_assert(!answer.bytes);
    vec_push(acts, (Act){g_strdup(digest), answer});
    return answer;
}

static uint32_t take_turn(const char *text) {
    void *key = NULL, *count = NULL;
    if (!g_hash_table_steal_extended(turns, text, &key, &count)) {
        key = g_strdup(text);
    }
    g_hash_table_insert(turns, key, GUINT_TO_POINTER(GPOINTER_TO_UINT(count) + 1));
    return GPOINTER_TO_UINT(count);
}

// An exported game records these too, so a replay may have the answer.
static bool is_of_saves(const Question *question) {
    return g_str_has_prefix(question->text, SAVE_QUESTION);
}

// A loop or a replay runs the newest code, which may ask something new.
static Answer ask_recorded(const Question *question) {
    bool is_input = question->purpose == ASK_TO_READ;
    LoggedAnswer logged = {question->text, now, take_turn(question->text), .is_input = is_input};
    const Answer *known =
        is_again ? answer_log_find(log_in_use, logged.question, now, logged.turn) : NULL;
    const Answer *given = !known && (is_input || is_of_saves(question)) && listener.give
                              ? listener.give(listener.user, &logged)
                              : NULL;
    if (known || given) {
        logged.answer = copy(known ? known : given);
    } else if (question->purpose < ASK_TO_ACT || !is_again) {
        logged.answer = question->purpose == ASK_TO_ACT_ONCE ? act_once(question)
                                                             : question->ask(question->user);
    }
    if (!known) {
        answer_log_add(log_in_use, &logged);
    }
    if (is_input && listener.hear) {
        listener.hear(listener.user, &logged);
    }
    return logged.answer;
}

Answer answers_ask(Question question) {
    int error = errno;
    Answer answer = answers_are_recorded() ? ask_recorded(&question) : question.ask(question.user);
    errno = answer.error ? answer.error : error;
    return answer;
}
