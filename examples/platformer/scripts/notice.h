// A line at the foot of the screen, which goes by itself.
#pragma once

void notice_show(const char *text);
