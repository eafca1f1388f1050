// Random structs and random changes to them, carried by a reload and by a snapshot, against a
// model. LATHE_SEED in the environment gives other cases.
#include "support/console.h"

#include <math.h>
#include <stdlib.h>

enum { CASES = 40, MOST_MEMBERS = 6, MOST_ITEMS = 3, ENUMERATORS = 6 };
enum { BEFORE, AFTER };

typedef enum { NUMBER, BITS, ENUM, FUNCTION, LITERAL, INTERIOR, STRUCT, SORTS } Sort;

typedef struct {
    const char *name;
    int bits; // Zero for floating point, one for a bool.
    bool is_signed;
} Number;

static const Number numbers[] = {
    {"bool", 1, false},      {"int8_t", 8, true},   {"uint8_t", 8, false},   {"int16_t", 16, true},
    {"uint16_t", 16, false}, {"int32_t", 32, true}, {"uint32_t", 32, false}, {"int64_t", 64, true},
    {"uint64_t", 64, false}, {"float", 0, true},    {"double", 0, true}};

// Each array holds what is so before the change, and after it.
typedef struct Member {
    int id;
    Sort sort;
    bool exists[2];
    Number number[2];
    int items[2]; // Zero unless it is an array.
    int place[2]; // Members are declared in this order.
    int count;
    struct Member *members;
} Member;

static GRand *dice;
static GString *types[2], *defaults[2], *writes, *checks;
static int last_id, check_count;

static int roll(int sides) {
    return g_rand_int_range(dice, 0, sides);
}

static Number random_number(Sort sort) {
    bool is_signed = roll(2);
    return sort == BITS ? (Number){is_signed ? "long" : "unsigned long", 2 + roll(40), is_signed}
                        : numbers[roll(G_N_ELEMENTS(numbers))];
}

static Member random_member(Sort sort, int depth) {
    int fate = roll(8);
    Member member = {++last_id, sort, .exists = {fate != 0, fate != 1}};
    bool is_array = sort != BITS && roll(4) == 0;
    for (int when = BEFORE; when <= AFTER; when++) {
        bool stays = when == AFTER && roll(2);
        member.number[when] = stays ? member.number[BEFORE] : random_number(sort);
        member.items[when] = is_array ? 2 + roll(MOST_ITEMS - 1) : 0;
        member.place[when] = when == AFTER && roll(3) ? member.place[BEFORE] : roll(MOST_MEMBERS);
    }
    member.count = sort == STRUCT ? 2 + roll(MOST_MEMBERS - 1) : 0;
    member.members = g_new0(Member, member.count);
    for (int i = 0; i < member.count; i++) {
        member.members[i] =
            random_member(roll(3) ? roll(depth ? SORTS : STRUCT) : NUMBER, depth - 1);
    }
    return member;
}

static void free_member(const Member *member) {
    for (int i = 0; i < member->count; i++) {
        free_member(&member->members[i]);
    }
    g_free(member->members);
}

// Enumerators are shuffled and renumbered, and one is added.
static void declare_enum(const Member *member, int when) {
    int turn = roll(ENUMERATORS);
    g_string_append_printf(types[when], "typedef enum {FIRST%d_%d = %d,", member->id, when,
                           1 + roll(3));
    for (int i = 0; i < ENUMERATORS; i++) {
        g_string_append_printf(types[when], "E%d_%d,", member->id, (i + turn) % ENUMERATORS);
    }
    g_string_append_printf(types[when], "} T%d;\n", member->id);
}

static void declare(const Member *member, int when) {
    static const char *const languages[SORTS] = {
        [FUNCTION] = "Function", [LITERAL] = "const char *", [INTERIOR] = "int *"};
    if (member->sort == ENUM) {
        declare_enum(member, when);
    }
    if (member->sort != STRUCT) {
        return;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    int anchor = roll(MOST_MEMBERS);
    for (int place = 0; place < MOST_MEMBERS; place++) {
        g_string_append(body, place == anchor ? " int anchor;" : "");
        for (const Member *each = member->members; each < member->members + member->count; each++) {
            if (each->exists[when] && each->place[when] == place) {
                declare(each, when);
                g_string_append_printf(body, " %s m%d%s;",
                                       each->sort <= BITS      ? each->number[when].name
                                       : languages[each->sort] ? languages[each->sort]
                                                               : format("T%d", each->id),
                                       each->id,
                                       each->sort == BITS  ? format(": %d", each->number[when].bits)
                                       : each->items[when] ? format("[%d]", each->items[when])
                                                           : "");
            }
        }
    }
    g_string_append_printf(types[when], "typedef struct {%s } T%d;\n", body->str, member->id);
}

// The model of a conversion: towards zero, and to the nearest value that fits.
static long double fit(Number type, long double value) {
    if (type.bits <= 1) {
        return type.bits ? value != 0 : type.name[0] == 'f' ? (float)value : (double)value;
    }
    long double past = ldexpl(1, type.bits - type.is_signed);
    return truncl(fminl(fmaxl(value, type.is_signed ? -past : 0), past - 1));
}

// For anything but a number, it picks an enumerator, a function or a text.
static long double random_value(const Member *member, int when) {
    if (member->sort > BITS) {
        return 1 + roll(3);
    }
    long double value = ldexpl(g_rand_double_range(dice, -1, 1), roll(4) ? roll(12) : roll(70));
    return fit(member->number[when], value);
}

static const char *spell(const Member *member, long double value, const char *owner) {
    if (value == 0) {
        return "0";
    }
    switch (member->sort) {
    case ENUM:
        return format("E%d_%d", member->id, (int)value);
    case FUNCTION:
        return format("function%d", (int)value);
    case LITERAL:
        return format("\"text %d\"", (int)value);
    case INTERIOR:
        return format("&(*it)%s.anchor", owner);
    default:
        return format("%LaL", value);
    }
}

// What one value must become, both where it has defaults and where calloc made it.
static void model_value(const Member *member, const char *owner, const char *path,
                        const bool exists[2]) {
    long double initial[2] = {0, 0};
    if (member->sort != INTERIOR && roll(2)) {
        initial[BEFORE] = random_value(member, BEFORE);
        initial[AFTER] = roll(2)                ? random_value(member, AFTER)
                         : member->sort <= BITS ? fit(member->number[AFTER], initial[BEFORE])
                                                : initial[BEFORE];
    }
    for (int when = BEFORE; when <= AFTER; when++) {
        if (exists[when] && initial[when] != 0) {
            g_string_append_printf(defaults[when], "%s = %s, ", path,
                                   spell(member, initial[when], owner));
        }
    }
    bool is_written = exists[BEFORE] && roll(4);
    long double written = is_written ? random_value(member, BEFORE) : 0;
    if (is_written) {
        g_string_append_printf(writes, "(*it)%s = %s;\n", path, spell(member, written, owner));
    }
    long double carried = member->sort <= BITS ? fit(member->number[AFTER], written) : written;
    long double with_defaults = is_written && written != initial[BEFORE] ? carried : initial[AFTER];
    if (exists[AFTER]) {
        g_string_append_printf(checks, "%s((*it)%s, has_defaults ? %s : %s);\n",
                               member->sort == LITERAL ? "SAME_TEXT"
                               : member->sort <= ENUM  ? "SAME_NUMBER"
                                                       : "SAME_POINTER",
                               path, spell(member, with_defaults, owner),
                               spell(member, carried, owner));
        check_count++;
    }
}

static void model_struct(const Member *type, const char *owner, const bool outer_exists[2]) {
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        for (int i = 0; i < (member->items[BEFORE] ? MOST_ITEMS : 1); i++) {
            bool exists[2] = {false, false};
            for (int when = BEFORE; when <= AFTER; when++) {
                exists[when] =
                    outer_exists[when] && member->exists[when] && i < MAX(member->items[when], 1);
            }
            const char *path = format("%s.m%d%s", owner, member->id,
                                      member->items[BEFORE] ? format("[%d]", i) : "");
            member->sort == STRUCT ? model_struct(member, path, exists)
                                   : model_value(member, owner, path, exists);
        }
    }
}

static const char opening[] =
    "#include <lathe.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "typedef int (*Function)(void);\n"
    "int function1(void) { return 1; } int function2(void) { return 2; }\n"
    "int function3(void) { return 3; }\n"
    "__attribute__((noinline)) static void tell(bool ok, int *count, int line, bool has_defaults) "
    "{\n"
    "    if (ok) { ++*count; } else { lt_print(\"wrong in line %d (%d)\", line, has_defaults); } "
    "}\n"
    "static bool same(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }\n"
    "#define SAME_TEXT(a, b) tell(same(a, b), count, __LINE__, has_defaults)\n"
    "#define SAME_POINTER(a, b) tell((a) == (b), count, __LINE__, has_defaults)\n"
    "#define SAME_NUMBER(a, b) tell((long double)(a) == (b), count, __LINE__, has_defaults)\n";

// Each struct lives in a variable, in a script, in a malloced array, and behind a flexible array.
static const char homes[] =
    "static T@ variable@ = {DEFAULTS@}, *array@;\n"
    "static struct Open@ { short count; T@ items[]; } *open@;\n"
    "typedef struct { LtScript script; T@ value; } Script@;\n"
    "LT_SCRIPT(Script@, .defaults = {.value = {DEFAULTS@}});\n"
    "static void visit@(int *count) {\n"
    "    if (!array@) {\n"
    "        array@ = calloc(3, sizeof *array@);\n"
    "        open@ = calloc(1, sizeof *open@ + 2 * sizeof(T@));\n"
    "        lt_node_add_script(lt_node_spawn(NULL, \"Node\"), Script@);\n"
    "    }\n"
    "    use@(&variable@, true, count); use@(&lt_find(Script@)->value, true, count);\n"
    "    use@(&array@[2], false, count); use@(&open@->items[1], false, count);\n"
    "}\n";

static void add_case(GString *visits) {
    Member type = random_member(STRUCT, 2);
    writes = g_string_new(NULL);
    checks = g_string_new(NULL);
    defaults[BEFORE] = g_string_new(NULL);
    defaults[AFTER] = g_string_new(NULL);
    static const bool always[2] = {true, true};
    model_struct(&type, "", always);
    g_autoptr(GString) own_homes = g_string_new(homes);
    g_string_replace(own_homes, "@", format("%d", type.id), 0);
    for (int when = BEFORE; when <= AFTER; when++) {
        declare(&type, when);
        g_string_append_printf(
            types[when],
            "#define DEFAULTS%d %s\n__attribute__((noinline))\n"
            "static void use%d(T%d *it, bool has_defaults, int *count) {\n%s}\n%s",
            type.id, defaults[when]->str, type.id, type.id, (when == BEFORE ? writes : checks)->str,
            own_homes->str);
        g_string_free(defaults[when], TRUE);
    }
    g_string_append_printf(visits, "visit%d(&count); ", type.id);
    g_string_free(writes, TRUE);
    g_string_free(checks, TRUE);
    free_member(&type);
}

static void generate(guint32 seed, const char *code[2]) {
    g_autoptr(GString) visits = g_string_new(NULL);
    dice = g_rand_new_with_seed(seed);
    check_count = 0;
    types[BEFORE] = g_string_new(opening);
    types[AFTER] = g_string_new(opening);
    for (int i = 0; i < CASES; i++) {
        add_case(visits);
    }
    for (int when = BEFORE; when <= AFTER; when++) {
        code[when] = format("%sstatic const char *visit(const char *const *words) {\n"
                            "int count = 0; %s lt_print(\"right: %%d.\", count); return NULL; }\n"
                            "LT_COMMAND(visit, .run = visit);\n",
                            types[when]->str, visits->str);
        g_string_free(types[when], TRUE);
    }
    g_rand_free(dice);
}

static void assert_values_are_the_models(const char *code) {
    console_value("visit");
    const char *wrong = strstr(child_output(), "wrong in line ");
    if (wrong) {
        g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
        fail_msg("%.24s: %s", wrong, lines[strtol(wrong + strlen("wrong in line "), NULL, 10) - 1]);
    }
    assert_contains(child_output(), format("right: %d.", 4 * check_count));
}

static void check_compiler(const char *compiler, guint32 seed) {
    const char *code[2], *project = console_project("", ""), *more = g_getenv("LATHE_SEED");
    const char *snapshot = format("%s/before.json", scratch_folder());
    g_setenv("CC", compiler, TRUE);
    generate(seed + (more ? 2 * strtoul(more, NULL, 10) : 0), code);
    assert_true(check_count > 5 * CASES);

    write_file(project, "scripts/game.c", code[BEFORE]);
    console_start(false, project, "--headless", "--paused", "--no-reload");
    console_value("visit");
    console_value("snapshot %s", snapshot);
    const char *hash = console_value("hash");
    child_stop();

    console_start(false, project, "--headless", "--paused", "--no-reload", "--restore", snapshot);
    assert_value("hash", hash);
    console_value("reload --restart");
    console_value("visit");
    write_file(project, "scripts/game.c", code[AFTER]);
    console_value("reload");
    assert_values_are_the_models(code[AFTER]);
    hash = console_value("hash");
    child_stop();

    console_start(false, project, "--headless", "--paused", "--no-reload", "--restore", snapshot);
    assert_values_are_the_models(code[AFTER]);
    assert_value("hash", hash);
    child_stop();
}

TEST(random_changes_give_the_models_values_with_gcc) {
    check_compiler("gcc", 1);
}

TEST(random_changes_give_the_models_values_with_clang) {
    check_compiler("clang", 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_changes_give_the_models_values_with_gcc),
        cmocka_unit_test(random_changes_give_the_models_values_with_clang),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
