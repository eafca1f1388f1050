// The expression in a gettext file's Plural-Forms.
#include "runtime/assets/translation.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64 };

typedef struct {
    const char *at;
    uint64_t n;
    int depth;
    bool has_failed;
} Rule;

static bool take(Rule *rule, const char *mark) {
    rule->at += strspn(rule->at, " \t");
    bool is_there = strncmp(rule->at, mark, strlen(mark)) == 0;
    rule->at += is_there ? strlen(mark) : 0;
    return is_there;
}

static uint64_t choice(Rule *rule);

static uint64_t operand(Rule *rule) {
    int negations = 0;
    while (take(rule, "!")) {
        negations++;
    }
    uint64_t value = rule->n;
    if (take(rule, "(")) {
        value = choice(rule);
        rule->has_failed |= !take(rule, ")");
    } else if (!take(rule, "n")) {
        char *end = NULL;
        value = strtoull(rule->at, &end, 10);
        rule->has_failed |= end == rule->at;
        rule->at = end;
    }
    return negations ? (value == 0) == negations % 2 : value;
}

static const struct {
    const char *mark;
    int strength;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                 {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

static uint64_t operate(size_t which, uint64_t a, uint64_t b) {
    const uint64_t results[COUNT_OF(operators)] = {
        a || b,  a && b, a == b, a != b, a <= b,        a >= b,       (a < b),
        (a > b), a + b,  a - b,  a * b,  b ? a / b : 0, b ? a % b : 0};
    return results[which];
}

static uint64_t binary(Rule *rule, int least) {
    uint64_t value = operand(rule);
    for (size_t i = 0; i < COUNT_OF(operators) && !rule->has_failed; i++) {
        if (operators[i].strength >= least && take(rule, operators[i].mark)) {
            value = operate(i, value, binary(rule, operators[i].strength + 1));
            i = SIZE_MAX;
        }
    }
    return value;
}

static uint64_t choice(Rule *rule) {
    rule->has_failed |= ++rule->depth > DEEPEST;
    uint64_t value = rule->has_failed ? 0 : binary(rule, 1);
    if (!rule->has_failed && take(rule, "?")) {
        uint64_t then = choice(rule);
        rule->has_failed |= !take(rule, ":");
        uint64_t otherwise = choice(rule);
        value = value ? then : otherwise;
    }
    rule->depth--;
    return value;
}

int plural_form(const char *rule, uint64_t count) {
    Rule reading = {rule ? rule : "n != 1", .n = count};
    uint64_t form = choice(&reading);
    return reading.has_failed || !take(&reading, "") || *reading.at || form >= MOST_PLURAL_FORMS
               ? -1
               : (int)form;
}
