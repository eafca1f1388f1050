// Random programs made of the ways in which C keeps its data, edited at random as they run. The
// reloaded game must then be where a fresh run of the final code is, or else the reload must have
// been held back and have changed nothing. LATHE_SEED in the environment gives other cases.
#include "support/console.h"
#include "support/live.h"

#include <stdlib.h>

enum { EDITS = 5, PARTS = 5, FIELDS = 6, NAMES = 6, STEPS = 7 };

// Each keeps up to eight of `Item@`, and defines add@, get@ and set@. `@` is the part's number.
// clang-format off
static const char *const containers[] = {
    CODE(static Item@ all@[8]; static int used@;
        static void add@(Item@ item) { all@[used@++] = item; }
        static Item@ get@(int i) { return all@[i]; }
        static void set@(int i, Item@ item) { all@[i] = item; }),
    CODE(typedef struct Link@ { struct Link@ *next; Item@ item; } Link@; static Link@ *first@, **end@ = &first@;
        static Link@ *link@(int i) { Link@ *link = first@; while (i--) { link = link->next; } return link; }
        static void add@(Item@ item) { *end@ = calloc(1, sizeof **end@); (*end@)->item = item; end@ = &(*end@)->next; }
        static Item@ get@(int i) { return link@(i)->item; }
        static void set@(int i, Item@ item) { link@(i)->item = item; }),
    CODE(static _Alignas(16) unsigned char arena@[1024]; static size_t top@; static Item@ *all@[8]; static int used@;
        static void *take@(size_t size) { void *memory = arena@ + top@; top@ += (size + 15) & ~(size_t)15; return memory; }
        static void add@(Item@ item) { strcpy(take@(6), "label"); *(all@[used@++] = take@(sizeof item)) = item; }
        static Item@ get@(int i) { return *all@[i]; }
        static void set@(int i, Item@ item) { *all@[i] = item; }),
    CODE(static uint64_t *words@; static unsigned offsets@[8], next@; static int used@;
        static void add@(Item@ item) {
            words@ = words@ ? words@ : calloc(128, 8);
            offsets@[used@++] = next@; *(Item@ *)&words@[next@] = item; next@ += (sizeof(Item@) + 7) / 8; }
        static Item@ get@(int i) { return *(Item@ *)(words@ + offsets@[i]); }
        static void set@(int i, Item@ item) { *(Item@ *)(words@ + offsets@[i]) = item; }),
    CODE(static Vector vector@;
        static void add@(Item@ item) { vector@.item_size = sizeof item; vector_push(&vector@, &item); }
        static Item@ get@(int i) { const Item@ *item = vector_at(&vector@, i); return *item; }
        static void set@(int i, Item@ item) { memcpy(vector_at(&vector@, i), &item, sizeof item); }),
    CODE(static Item@ *all@;
        static void add@(Item@ item) { arrput(all@, item); }
        static Item@ get@(int i) { return all@[i]; }
        static void set@(int i, Item@ item) { all@[i] = item; }),
    CODE(static struct { int key; Item@ value; } *map@;
        static void add@(Item@ item) { int key = hmlen(map@) * 77; hmput(map@, key, item); }
        static Item@ get@(int i) { int key = i * 77; return hmget(map@, key); }
        static void set@(int i, Item@ item) { int key = i * 77; hmput(map@, key, item); }),
    CODE(static struct { int count; char bytes[1024]; } queue@;
        static void set@(int i, Item@ item) { memcpy(queue@.bytes + 1 + i * sizeof item, &item, sizeof item); }
        static void add@(Item@ item) { set@(queue@.count++, item); }
        static Item@ get@(int i) { Item@ item; memcpy(&item, &queue@.bytes[1 + i * sizeof item], sizeof item); return item; }),
    CODE(static void *boxes@[8]; static int used@;
        static void set@(int i, Item@ item) { *(Item@ *)boxes@[i] = item; }
        static void add@(Item@ item) { boxes@[used@] = malloc(sizeof item); set@(used@++, item); }
        static Item@ get@(int i) { return *(Item@ *)boxes@[i]; }),
    CODE(static uintptr_t handles@[8]; static int used@; static Item@ pool@[8];
        static void set@(int i, Item@ item) { *(Item@ *)handles@[i] = item; }
        static void add@(Item@ item) { handles@[used@] = (uintptr_t)&pool@[7 - used@]; set@(used@++, item); }
        static Item@ get@(int i) { return *(Item@ *)handles@[i]; }),
    CODE(static struct { enum { SLOT@_EMPTY, SLOT@_ITEM, SLOT@_NOTE } kind; union { Item@ item; char note[3]; }; } slots@[9];
        static int used@;
        static void set@(int i, Item@ item) { slots@[i].item = item; }
        static void add@(Item@ item) { slots@[8].kind = SLOT@_NOTE; slots@[8].note[0] = 'x'; slots@[used@].kind = SLOT@_ITEM; set@(used@++, item); }
        static Item@ get@(int i) { return slots@[i].item; }),
    CODE(typedef union Slot@ { union Slot@ *next; char room[96]; } Slot@; static Slot@ slots@[8]; static int used@;
        static void *slot@(int i) { return &slots@[i]; }
        static void set@(int i, Item@ item) { Item@ *at = slot@(i); *at = item; }
        static void add@(Item@ item) { set@(used@++, item); }
        static Item@ get@(int i) { Item@ *at = slot@(i); return *at; }),
    CODE(static union { unsigned char raw[1024]; double align; } store@; static int used@;
        static void set@(int i, Item@ item) { ((Item@ *)store@.raw)[i] = item; }
        static void add@(Item@ item) { set@(used@++, item); }
        static Item@ get@(int i) { return ((const Item@ *)store@.raw)[i]; }),
    CODE(static max_align_t store@[32]; static Vector vector@;
        static void set@(int i, Item@ item) { *(Item@ *)vector_at(&vector@, i) = item; }
        static void add@(Item@ item) { vector@ = (Vector){(char *)store@, vector@.count + 1, sizeof(Item@)}; set@(vector@.count - 1, item); }
        static Item@ get@(int i) { return *(Item@ *)vector_at(&vector@, i); }),
    CODE(static Pool *pool@; static int used@;
        static void set@(int i, Item@ item) { *POOL_AT(pool@, Item@, i) = item; }
        static void add@(Item@ item) { pool@ = pool@ ? pool@ : calloc(1, sizeof(Pool) + 1024); set@(used@++, item); }
        static Item@ get@(int i) { return *POOL_AT(pool@, Item@, i); }),
};

static const char opening[] =
    "#include <lathe.h>\n#include <stdlib.h>\n#include <string.h>\n#include <stb/stb_ds.h>\n"
    "#define POOL_AT(pool, Type, i) ((Type *)((pool) + 1) + (i))\n" CODE(
    typedef struct { long spare; } Pool;
    typedef struct { char *data; size_t count, item_size; } Vector;
    static inline void *vector_at(const Vector *vector, size_t index) { return vector->data + index * vector->item_size; }
    static inline void vector_push(Vector *vector, const void *item) {
        vector->data = realloc(vector->data, ++vector->count * vector->item_size);
        memcpy(vector_at(vector, vector->count - 1), item, vector->item_size);
    }
    static unsigned char tiles[8][8];
    static unsigned sum;);

// Besides its items, a part has a table and an array by an enum, a row of the one and an index of
// the other, and callbacks in bytes. $A and $B are the fields that it uses, and $N its own count.
static const char part_code[] = CODE(
    static int $N, stock@[KIND@_COUNT], chosen@ = KIND@_0;
    static const Row@ *row@;
    static _Alignas(8) unsigned char callback@[16];
    static int gain@(void) { return $GAIN; }
    static void step@(void) {
        if ($N < 8 && lt_step() % 2) { add@((Item@){.$A = $N + 1, .$B = 100, .label = "item"}); $N++; }
        if (!row@) { row@ = &ROWS@[KIND@_1]; *(int (**)(void))(callback@ + 8) = gain@; }
        int (*gain)(void) = *(int (**)(void))(callback@ + 8);
        for (int i = 0; i < $N; i++) {
            Item@ item = get@(i);
            item.$A += gain() + lt_random_int(0, 3) + (gain == gain@);
            item.$B -= row@->cost;
            set@(i, item);
            sum = sum * 31 + item.$A + item.$B + item.label[1];
        }
        stock@[chosen@] += $N;
        chosen@ = chosen@ == KIND@_0 ? KIND@_2 : KIND@_0;
        tiles[lt_step() % 8][@] = (unsigned char)sum;
    }
    static void show@(void) {
        for (int i = 0; i < $N; i++) { lt_print("= %d %d %s", (int)get@(i).$A, (int)get@(i).$B, get@(i).label); }
        lt_print("= %s %d %d %d %d", row@->name, stock@[KIND@_0], stock@[KIND@_2], chosen@ == KIND@_2, tiles[3][@]);
    });
// clang-format on

typedef struct {
    int container;
    int fields[FIELDS], field_count; // 0 and 1 are used, and 2 is the label.
    bool is_wide;
    int names[NAMES], name_count; // Of the enum. 0, 1 and 2 are used.
    int renames;
    // Its gain changes after each of these steps. In the code that is being played, the last change
    // may hold from the start, as an edit does that is made without a thought for the past.
    int changes[EDITS], change_count;
    bool last_is_plain;
} Part;

static GRand *dice;

static int roll(int sides) {
    return g_rand_int_range(dice, 0, sides);
}

static void insert(int *list, int *count, int value) {
    int at = roll(*count + 1);
    memmove(list + at + 1, list + at, (size_t)(*count - at) * sizeof *list);
    list[at] = value;
    ++*count;
}

static Part random_part(void) {
    Part part = {.container = roll(G_N_ELEMENTS(containers))};
    for (int i = 0; i < 3; i++) {
        insert(part.fields, &part.field_count, i);
        insert(part.names, &part.name_count, i);
    }
    return part;
}

static void add_types(GString *code, const Part *part) {
    static const char *const spare[] = {"char", "double", "short"};
    g_string_append(code, "typedef struct {");
    for (const int *field = part->fields; field < part->fields + part->field_count; field++) {
        g_string_append(code, *field == 0   ? part->is_wide ? " long $A;" : " int $A;"
                              : *field == 1 ? " short $B;"
                              : *field == 2 ? " const char *label;"
                                            : format(" %s spare%d;", spare[*field % 3], *field));
    }
    g_string_append(code, " } Item@;\nenum {");
    for (int i = 0; i < part->name_count; i++) {
        g_string_append_printf(code, " KIND@_%d,", part->names[i]);
    }
    g_string_append(code, " KIND@_COUNT };\ntypedef struct { const char *name; int cost; } Row@;\n"
                          "static const Row@ ROWS@[] = {");
    for (int i = 0; i < part->name_count; i++) {
        g_string_append_printf(code, "{\"row %d\", %d}, ", part->names[i], part->names[i]);
    }
    g_string_append(code, "};\n");
}

static const char *gain_of(const Part *part, bool is_played) {
    const char *gain = "1";
    for (int i = 0; i < part->change_count; i++) {
        bool is_plain = is_played && part->last_is_plain && i == part->change_count - 1;
        gain = is_plain ? format("%d", 5 + i)
                        : format("lt_step() > %d ? %d : (%s)", part->changes[i], 5 + i, gain);
    }
    return gain;
}

static void write_program(const char *project, const Part *parts, bool is_played) {
    g_autoptr(GString) all = g_string_new(opening);
    const char *steps = "", *shows = "";
    for (int i = 0; i < PARTS; i++) {
        const Part *part = &parts[i];
        g_autoptr(GString) code = g_string_new("\n");
        add_types(code, part);
        g_string_append_printf(code, "%s\n%s\n", containers[part->container], part_code);
        g_string_replace(code, "$GAIN", gain_of(part, is_played), 0);
        g_string_replace(code, "$A", format("health@_%d", part->renames), 0);
        g_string_replace(code, "$B", "mana@", 0);
        g_string_replace(code, "$N", format("count@_%d", part->renames), 0);
        g_string_replace(code, "@", format("%d", i), 0);
        g_string_append(all, code->str);
        steps = format("%s step%d();", steps, i);
        shows = format("%s show%d();", shows, i);
    }
    g_string_append_printf(all,
                           "typedef struct { LtScript script; } Game;\n"
                           "static void update(Game *self, float dt) {%s }\n"
                           "LT_SCRIPT(Game, .update = update);\n"
                           "static const char *show(const char *const *words) {%s\n"
                           "    lt_print(\"= %%u.\", sum); return NULL; }\n"
                           "LT_COMMAND(show, .run = show);\n",
                           steps, shows);
    write_file(project, "scripts/game.c", all->str);
}

// Gives whether the new code would have made the past otherwise, so that a hold is in order.
static bool edit(Part *parts, int step) {
    if (roll(6) == 0) { // A save that only renames.
        parts[roll(PARTS)].renames++;
        return false;
    }
    bool changes_past = false;
    for (Part *part = parts; part < parts + PARTS; part++) {
        int choice = roll(12);
        if (choice < 2 && part->field_count < FIELDS) {
            insert(part->fields, &part->field_count, 3 + step + part->field_count);
        } else if (choice == 2) {
            int last = part->fields[--part->field_count];
            insert(part->fields, &part->field_count, last);
        } else if (choice == 3) {
            part->is_wide = !part->is_wide;
        } else if (choice == 4 && part->name_count < NAMES) {
            insert(part->names, &part->name_count, part->name_count);
        } else if (choice == 5 && !part->last_is_plain) {
            part->changes[part->change_count++] = step;
            part->last_is_plain = roll(3) == 0;
        }
        changes_past |= part->last_is_plain;
    }
    return changes_past;
}

static const char *shown_in(const char *output) {
    const char *all = "";
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *start = g_str_has_prefix(*line, "{\"event\":\"print\"") || **line == '='
                                ? strstr(*line, "= ")
                                : NULL;
        all = start ? format("%s%.*s\n", all, (int)strcspn(start, "\""), start) : all;
    }
    return all;
}

static struct { int carried, replayed, held; } outcomes;

static const char *new_project(void) {
    const char *project = console_project("", "<node kind='Node'><script name='Game'/></node>");
    write_file(project, "scripts/stb.c",
               "#define STB_DS_IMPLEMENTATION\n#include <stb/stb_ds.h>\n");
    return project;
}

static void assert_steps(guint32 seed, int edits) {
    if (!strstr(console_reply("step %d", STEPS), "\"ok\":true")) {
        fail_msg("seed %u, after edit %d: %s", seed, edits, child_output());
    }
}

static void check_program(const char *played, const char *fresh, guint32 seed) {
    dice = g_rand_new_with_seed(seed);
    Part parts[PARTS], before[PARTS];
    for (int i = 0; i < PARTS; i++) {
        parts[i] = random_part();
    }
    write_program(played, parts, true);
    console_start(false, played, "--headless", "--paused", "--no-reload");
    for (int i = 1; i <= EDITS; i++) {
        assert_steps(seed, i - 1);
        const char *hash = console_value("hash");
        memcpy(before, parts, sizeof parts);
        bool may_be_held = edit(parts, i * STEPS);
        write_program(played, parts, true);
        const char *reply = console_reply("reload");
        if (strstr(reply, "\"ok\":true")) {
            ++*(strstr(reply, "rebuilt") ? &outcomes.replayed : &outcomes.carried);
            continue;
        }
        if (!may_be_held || !strstr(reply, "held back")) {
            fail_msg("seed %u, edit %d, in %s: %s", seed, i, played, reply);
        }
        outcomes.held++;
        assert_value("hash", hash);
        memcpy(parts, before, sizeof parts);
    }
    assert_steps(seed, EDITS);
    console_value("show");
    const char *reloaded = shown_in(child_output());
    child_stop();
    write_program(fresh, parts, false);
    Run run = console_run(fresh, "--no-reload", format("step %d\nshow\n", (EDITS + 1) * STEPS));
    assert_int_equal(count_occurrences(reloaded, "item"), 8 * PARTS);
    if (strcmp(reloaded, shown_in(assert_succeeds(run).out)) != 0) {
        fail_msg("seed %u, in %s:\n%s\nand afresh:\n%s", seed, played, reloaded, run.out);
    }
    g_rand_free(dice);
}

static void check_compiler(const char *compiler, guint32 first_seed, int programs) {
    const char *more = g_getenv("LATHE_SEED"), *played = new_project(), *fresh = new_project();
    g_setenv("CC", compiler, TRUE);
    for (int i = 0; i < programs; i++) {
        check_program(played, fresh, first_seed + i + (more ? 100 * strtoul(more, NULL, 10) : 0));
    }
    assert_true(outcomes.carried && outcomes.replayed && (outcomes.held || more));
}

TEST(edited_programs_end_as_fresh_ones_do_or_are_held_with_clang) {
    check_compiler("clang", 1, 20);
}

TEST(edited_programs_end_as_fresh_ones_do_or_are_held_with_gcc) {
    check_compiler("gcc", 51, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edited_programs_end_as_fresh_ones_do_or_are_held_with_clang),
        cmocka_unit_test(edited_programs_end_as_fresh_ones_do_or_are_held_with_gcc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
