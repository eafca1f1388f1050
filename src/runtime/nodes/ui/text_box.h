// Which text box has the keyboard.
#pragma once

void text_boxes_update(void); // At the end of a step, after the menus.
