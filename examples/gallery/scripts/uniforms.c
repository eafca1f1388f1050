// The fields that the shaders read. They need no code.
#include <lathe.h>

typedef struct {
    LtScript script;
    float strength;
    LtColor tone;
    const char *pattern;
} Effect;

LT_SCRIPT(Effect, .exports = {LT_FIELD(Effect, strength), LT_FIELD(Effect, tone),
                              LT_FIELD(Effect, pattern, .asset = LT_ASSET_IMAGE)});
