#include "console/console_parts.h"

void edits_free(struct Edits *edits G_GNUC_UNUSED) {
}
void edits_list_doors(Console *console G_GNUC_UNUSED, const char *scene G_GNUC_UNUSED,
                      GPtrArray *names G_GNUC_UNUSED) {
}
const Command scene_commands[] = {{0}};
