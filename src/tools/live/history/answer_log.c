#include "tools/live/history/answer_log.h"

#include "runtime/base/vec.h"

#include <string.h>

typedef struct {
    VEC(Told) told; // In order.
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

static size_t bytes_of(const Told *told) {
    return sizeof *told + (told->answer.bytes ? g_bytes_get_size(told->answer.bytes) + 64 : 0);
}

static void question_free(void *data) {
    Question *question = data;
    VEC_EACH (question->told, told) {
        g_clear_pointer(&told->answer.bytes, g_bytes_unref);
    }
    vec_free(question->told);
    g_free(question);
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

static int compare_told(const void *left, const void *right) {
    const Told *a = left, *b = right;
    int order = moment_compare(a->moment, b->moment);
    return order ? order : COMPARE(a->turn, b->turn);
}

static uint32_t count_up_to(const Question *question, Moment moment, uint32_t turn) {
    return vec_lower_bound(question->told, (&(Told){.moment = moment, .turn = turn + 1}),
                           compare_told);
}

static bool same_answer(const Answer *a, const Answer *b) {
    return a->number == b->number && a->error == b->error && a->blueprint == b->blueprint &&
           (a->bytes && b->bytes ? g_bytes_equal(a->bytes, b->bytes) : a->bytes == b->bytes);
}

bool answer_log_add(AnswerLog *log, const Told *told) {
    Question *question = g_hash_table_lookup(log->questions, told->question);
    if (!question) {
        size_t size = strlen(told->question) + 1;
        question = g_malloc0(sizeof *question + size);
        g_hash_table_insert(log->questions, memcpy(question->question, told->question, size),
                            question);
    }
    uint32_t at = count_up_to(question, told->moment, told->turn);
    if (at && same_answer(&question->told.items[at - 1].answer, &told->answer)) {
        return false;
    }
    vec_resize(question->told, question->told.count + 1);
    Told *place = &question->told.items[at];
    memmove(place + 1, place, (question->told.count - at - 1) * sizeof *place);
    *place = *told;
    place->question = question->question;
    place->answer.bytes = told->answer.bytes ? g_bytes_ref(told->answer.bytes) : NULL;
    log->bytes += bytes_of(told);
    log->latest = moment_compare(told->moment, log->latest) > 0 ? told->moment : log->latest;
    return true;
}

const Answer *answer_log_find(const AnswerLog *log, const char *text, Moment moment,
                              uint32_t turn) {
    const Question *question = g_hash_table_lookup(log->questions, text);
    return question && question->told.count
               ? &question->told.items[MAX(count_up_to(question, moment, turn), 1) - 1].answer
               : NULL;
}

void answer_log_visit(AnswerLog *log, bool (*visit)(void *user, const Told *told, const Told *next),
                      void *user) {
    GHashTableIter each;
    void *value = NULL;
    g_hash_table_iter_init(&each, log->questions);
    while (g_hash_table_iter_next(&each, NULL, &value)) {
        Question *question = value;
        uint32_t kept = 0;
        VEC_EACH (question->told, told) {
            bool is_last = told == &question->told.items[question->told.count - 1];
            if (visit(user, told, is_last ? NULL : told + 1)) {
                question->told.items[kept++] = *told;
            } else {
                log->bytes -= bytes_of(told);
                g_clear_pointer(&told->answer.bytes, g_bytes_unref);
            }
        }
        question->told.count = kept;
    }
}

static bool is_before(void *first, const Told *told, const Told *next G_GNUC_UNUSED) {
    return moment_compare(told->moment, *(const Moment *)first) < 0;
}

void answer_log_forget_from(AnswerLog *log, Moment first) {
    if (log->bytes && moment_compare(log->latest, first) >= 0) {
        answer_log_visit(log, is_before, &first);
        log->latest = first;
    }
}
