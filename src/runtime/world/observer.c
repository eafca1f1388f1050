#include "runtime/world/observer.h"

const Observer *observer;
