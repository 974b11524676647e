// How PTX spells the IR's types and modifiers, without the dots. The reader and the printer share these.
#pragma once
#include "ir/ir.h"

typedef struct Spellings {
  const char *const *words; // by enumerator; null where there is no word
  uint32_t count;
} Spellings;

extern const Spellings ptx_types, ptx_spaces, ptx_modes, ptx_rounds, ptx_orders, ptx_scopes, ptx_specials;
extern const Spellings ptx_mods; // by the position of the bit

// The runtime function that stands for `tex`: (object, dimensions or 0 for an index, x, y, z, layer, channel).
#define PTX_TEXTURE_FETCH "__texture_fetch"

// The enumerator that is spelled so, or -1.
int ptx_spelled(const Spellings *spellings, const char *word);

// The type of the register that holds a value of this type.
static inline IrType ptx_register_type(IrType type) {
  return ir_type_size(type) == 1 && type != TY_PRED ? type + 1 : type;
}
// The type in the same family (b, u or s) that has this many bytes.
static inline IrType ptx_sized(IrType family, uint32_t size) { return family + __builtin_ctz(size); }
