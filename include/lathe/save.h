// Save games: the variables that scripts mark, to and from named slots in the player's data folder.
#pragma once

// Marks a file-scope variable, or a member of one, as saved: `LT_SAVED(hero.gold, .was = "gold");`.
// It may be a number, bool, enum, char[N], const char *, LtVec2, LtVec3 or LtColor, or an array of
// these. The options are the first group of LtSaved.
#define LT_SAVED(variable, ...)                                                                    \
    LT_SAVED_(LT_FIRST_(variable), .name = #variable, .stride_ = sizeof LT_FIRST_(variable),       \
              .capacity_ = LT_IS_ARRAY_(variable) * sizeof(variable) / sizeof LT_FIRST_(variable), \
              __VA_ARGS__)

// The same for an LT_LIST.
#define LT_SAVED_LIST(list, ...)                                                                   \
    LT_SAVED_((list).items[0], .name = #list, .count_ = &(list).count, LT_ITEMS_((list).items),    \
              __VA_ARGS__)

// One member of each struct in an array, or in an LT_LIST. Its name is "array.member".
#define LT_SAVED_EACH(array, member, ...)                                                          \
    LT_SAVED_((array)[0].member, .name = #array "." #member, LT_ITEMS_(array), __VA_ARGS__)
#define LT_SAVED_LIST_EACH(list, member, ...)                                                      \
    LT_SAVED_((list).items[0].member, .name = #list "." #member, .count_ = &(list).count,          \
              LT_ITEMS_((list).items), __VA_ARGS__)

typedef struct {
    const char *name;                        // In files. Default: as written.
    const char *was;                         // A former name, still read.
    const char *choices[LT_MAX_CHOICES + 1]; // An enum's names, by value. Without them, its number.
    const char *slot; // It belongs to this slot alone, and that slot holds only such: for options.

    LtValueType type_;
    void *first_;
    int *count_;
    size_t size_, stride_, capacity_; // The capacity is zero for a single value.
} LtSaved;

// A slot's name is any text of 1 to 80 bytes with no control character. Where one of these calls
// fails it changes nothing and gives false; it also warns, unless the slot is simply missing.

// Replaces the slot, whole or not at all, even if the power fails. A good save that was there
// becomes its previous one. One that would be refused is kept aside for good.
bool lt_save_write(const char *slot);

// Sets the saved variables from the slot; one that it lacks takes its initial value. Refuses a save
// that is damaged or of a newer format.
bool lt_save_load(const char *slot);

// The same from the last good save that a write has replaced: for a slot that is damaged.
bool lt_save_load_previous(const char *slot);

// Its previous save goes too. One that would be refused is only put aside.
bool lt_save_delete(const char *slot);

typedef enum {
    LT_SAVE_OK,
    LT_SAVE_MISSING,
    LT_SAVE_DAMAGED,
    LT_SAVE_TOO_NEW,    // A later version of Lathe wrote it.
    LT_SAVE_UNREADABLE, // The system refuses to read it.
} LtSaveStatus;

// These three ask the disk each time.
LtSaveStatus lt_save_status(const char *slot); // What lt_save_load would find.
bool lt_save_exists(const char *slot);         // True of a damaged save too.
// The slots by name, from 0, and then NULL. Left out: any that a `.slot` names.
const char *lt_save_slot(int index);

// Gives the saved variables their initial values, as for a new game. Left alone: any with `.slot`.
void lt_save_reset(void);

// The rest is the macros' machinery.

// clang-format off
#define LT_IS_ARRAY_(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__((void)0, (x))) && \
                         !__builtin_types_compatible_p(__typeof__(x), char[]))
#define LT_FIRST_(x) (*__builtin_choose_expr(LT_IS_ARRAY_(x), (x), &(x)))
#define LT_ITEMS_(array) .stride_ = sizeof(array)[0], .capacity_ = sizeof(array) / sizeof(array)[0]
#define LT_JOIN_(a, b) a##b
#define LT_NUMBERED_(word, number) LT_JOIN_(word, number)

#define LT_SAVED_(first, ...)                                                                      \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Woverride-init\"")                                          \
    __attribute__((constructor)) static void LT_NUMBERED_(lt_declare_saved_, __COUNTER__)(void) {  \
        static const LtSaved lt_saved = {                                                          \
            .type_ = LT_VALUE_TYPE_(&(first)), .first_ = (void *)&(first),                         \
            .size_ = sizeof(first), __VA_ARGS__};                                                  \
        static const LtTypeDeclaration lt_declaration = {                                          \
            .name = "", .file = __FILE__, .line = __LINE__, .options = &lt_saved};                 \
        lt_type_declare(&lt_declaration);                                                          \
    }                                                                                              \
    _Pragma("GCC diagnostic pop")                                                                  \
    _Static_assert(LT_VALUE_TYPE_(&(first)) != LT_VALUE_NONE &&                                    \
                   LT_VALUE_TYPE_(&(first)) != LT_VALUE_REF,                                       \
                   "this cannot be saved; mark a struct member by member, a list with "            \
                   "LT_SAVED_LIST, and no pointer, ref or constant")
// clang-format on
