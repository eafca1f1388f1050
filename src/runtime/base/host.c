#include "runtime/base/host.h"

static Host current;
const Host *const host = &current;

void host_use(Host services) {
    current = services;
}
