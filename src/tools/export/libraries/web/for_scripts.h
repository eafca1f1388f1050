// Comes before each script of a web game. Its loops count their turns, so that an endless one can
// be ended: see runtime/player/main_web.c.
extern int lt_turns_left_ __asm__("player_turns_left");
int lt_check_time_(void) __asm__("player_check_time");

// clang-format off
#define LT_TURN_ (--lt_turns_left_ < 0 && lt_check_time_())
#define while(...) while ((__VA_ARGS__) && !LT_TURN_)
#define for(...) for (__VA_ARGS__) if (LT_TURN_) {} else
#define goto if (LT_TURN_) {} else goto
// clang-format on
