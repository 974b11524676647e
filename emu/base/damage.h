// Files that went wrong on their way here: saved in another format, or pasted with what stood around the code.
#pragma once
#include "base/diagnostics.h"

// If the first error from `first` on has such a cause, it is named in place of all that was said from there.
void name_damage(const Sources *sources, Diagnostics *diagnostics, uint32_t first);
