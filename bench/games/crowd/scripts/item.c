// The script of each sprite in the generated scene that `load` reads.
#include <lathe.h>

typedef struct {
    LtScript script;
    int value;
    float speed;
} Item;

LT_SCRIPT(Item, .exports = {LT_FIELD(Item, value), LT_FIELD(Item, speed)});
