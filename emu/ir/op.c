#include "ir/op.h"
#include <stddef.h>

const IrOpInfo ir_ops[OP_COUNT] = {
#define OP(id, name, sources, types, effect, description) {name, sources, types, EFFECT_##effect},
#include "ir/ops.def"
#undef OP
};
