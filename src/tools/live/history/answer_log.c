#include "tools/live/history/answer_log.h"

#include "runtime/base/vec.h"

#include <string.h>

typedef struct {
    VEC(LoggedAnswer) logged; // In order.
    char question[];
} Question;

struct AnswerLog {
    GHashTable *questions;
    Moment latest;
    size_t bytes;
};

int moment_compare(Moment a, Moment b) {
    return a.step != b.step ? COMPARE(a.step, b.step) : COMPARE(a.change, b.change);
}

static size_t bytes_of(const LoggedAnswer *logged) {
    return sizeof *logged +
           (logged->answer.bytes ? g_bytes_get_size(logged->answer.bytes) + 64 : 0);
}

static void question_free(void *data) {
    g_autofree Question *question = data;
    VEC_EACH (question->logged, logged) {
        g_clear_pointer(&logged->answer.bytes, g_bytes_unref);
    }
    vec_free(question->logged);
}

AnswerLog *answer_log_new(void) {
    AnswerLog *log = g_new0(AnswerLog, 1);
    log->questions = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, question_free);
    return log;
}

void answer_log_free(AnswerLog *log) {
    if (log) {
        g_hash_table_unref(log->questions);
        g_free(log);
    }
}

size_t answer_log_bytes(const AnswerLog *log) {
    return log->bytes;
}

static int compare_logged(const void *left, const void *right) {
    const LoggedAnswer *a = left, *b = right;
    return moment_compare(a->moment, b->moment) ?: COMPARE(a->turn, b->turn);
}

static uint32_t count_up_to(const Question *question, Moment moment, uint32_t turn) {
    return vec_lower_bound(question->logged, (&(LoggedAnswer){.moment = moment, .turn = turn + 1}),
                           compare_logged);
}

static bool same_answer(const Answer *a, const Answer *b) {
    return a->number == b->number && a->error == b->error && a->blueprint == b->blueprint &&
           (a->bytes && b->bytes ? g_bytes_equal(a->bytes, b->bytes) : a->bytes == b->bytes);
}

bool answer_log_add(AnswerLog *log, const LoggedAnswer *logged) {
    Question *question = g_hash_table_lookup(log->questions, logged->question);
    if (!question) {
        size_t size = strlen(logged->question) + 1;
        question = g_malloc0(sizeof *question + size);
        g_hash_table_insert(log->questions, memcpy(question->question, logged->question, size),
                            question);
    }
    uint32_t at = count_up_to(question, logged->moment, logged->turn);
    if (at && same_answer(&question->logged.items[at - 1].answer, &logged->answer)) {
        return false;
    }
    vec_resize(question->logged, question->logged.count + 1);
    LoggedAnswer *place = &question->logged.items[at];
    memmove(place + 1, place, (question->logged.count - at - 1) * sizeof *place);
    *place = *logged;
    place->question = question->question;
    place->answer.bytes = logged->answer.bytes ? g_bytes_ref(logged->answer.bytes) : NULL;
    log->bytes += bytes_of(logged);
    log->latest = moment_compare(logged->moment, log->latest) > 0 ? logged->moment : log->latest;
    return true;
}

const Answer *answer_log_find(const AnswerLog *log, const char *text, Moment moment,
                              uint32_t turn) {
    const Question *question = g_hash_table_lookup(log->questions, text);
    return question && question->logged.count
               ? &question->logged.items[MAX(count_up_to(question, moment, turn), 1) - 1].answer
               : NULL;
}

void answer_log_visit(AnswerLog *log,
                      bool (*visit)(void *user, const LoggedAnswer *logged,
                                    const LoggedAnswer *next),
                      void *user) {
    GHashTableIter each;
    void *value = NULL;
    g_hash_table_iter_init(&each, log->questions);
    while (g_hash_table_iter_next(&each, NULL, &value)) {
        Question *question = value;
        uint32_t kept = 0;
        VEC_EACH (question->logged, logged) {
            bool is_last = logged == &question->logged.items[question->logged.count - 1];
            if (visit(user, logged, is_last ? NULL : logged + 1)) {
                question->logged.items[kept++] = *logged;
            } else {
                log->bytes -= bytes_of(logged);
                g_clear_pointer(&logged->answer.bytes, g_bytes_unref);
            }
        }
        question->logged.count = kept;
    }
}

static bool is_before(void *first, const LoggedAnswer *logged,
                      const LoggedAnswer *next G_GNUC_UNUSED) {
    return moment_compare(logged->moment, *(const Moment *)first) < 0;
}

void answer_log_forget_from(AnswerLog *log, Moment first) {
    if (log->bytes && moment_compare(log->latest, first) >= 0) {
        answer_log_visit(log, is_before, &first);
        log->latest = first;
    }
}
