// Splices for an XML file, in its own style.
#pragma once

#include "tools/scene/write/draft.h"

// Whether XML has any way to write the text.
bool xml_can_hold(const char *text);

void xml_set_attribute(Rewriter *rewriter, const Syntax *attribute, const char *text);

// Goes after the attribute `after`, or after the last one if that is NULL.
void xml_add_attribute(Rewriter *rewriter, const Syntax *element, const Syntax *after,
                       const char *key, const char *text);

// A <node> goes last; a <prop> or <script> goes after its like, before the nodes.
void xml_add_element(Rewriter *rewriter, const Syntax *parent, const Draft *element);

void xml_remove(Rewriter *rewriter, const Syntax *attribute_or_element);
