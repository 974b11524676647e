// Whether a launch's blocks leave one another alone, so that they can run on several cores.
#pragma once
#include "check/races.h"
#include "machine/spread/totals.h"

// Beforehand, from the roles of its accesses: no block waits for another or reads what an atomic gives, and the kernel
// calls on the runtime only to fail. Adds the totals that its blocks contribute to.
bool blocks_look_independent(const Races *races, SpreadTerms *terms);
// Afterwards, from their shadows: whether one core wrote an element that the other touched.
bool cores_clash(const Races *one, const Races *other);
