// The core's records as JSON, in the shapes of emu/js/types.ts.
#pragma once
#include "base/text.h"
#include "machine/launch.h"

// The member `diagnostics` of the object being written.
void describe_diagnostics(Text *json, const Sources *sources, const Diagnostics *diagnostics);
// A KernelSignature, as an element of an array.
void describe_kernel(Text *json, const Sources *sources, const IrFunction *kernel);
// The file and line of a span in the user's code, or else null, as an element of an array.
void describe_line(Text *json, const Sources *sources, Span span);
