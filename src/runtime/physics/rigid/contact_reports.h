// Contacts, as scripts get them.
#pragma once

#include "runtime/physics/rigid/contacts.h"

void contacts_tell_hits(const Hits *hits);

// As the body that keeps the record has it. Its `other` is NULL if that has gone.
LtContact contact_of(NodeIndex body, const struct LtManifold *record);
