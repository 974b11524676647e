#include "ptx/spelling.h"
#include "base/arena.h"
#include <string.h>

#define SPELLINGS(name, ...) \
  static const char *const name##_words[] = {__VA_ARGS__}; \
  const Spellings ptx_##name = {name##_words, COUNT_OF(name##_words)}

#define TYPE(id, name, size) name,
SPELLINGS(types, IR_TYPES(TYPE));
#define SPECIAL(id, name) name,
SPELLINGS(specials, IR_SPECIALS(SPECIAL));

SPELLINGS(spaces, [SPACE_GLOBAL] = "global", "shared", "local", "const", "param");
SPELLINGS(modes, [MODE_EQ] = "eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu", "num",
          "nan", [MODE_ADD] = "add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas", "popc",
          "arrive", [MODE_UP] = "up", "down", "bfly", "idx", [MODE_ALL] = "all", "any", "uni",
          "ballot", [MODE_LEFT] = "l", "r");
SPELLINGS(rounds, [ROUND_RN] = "rn", "rz", "rm", "rp", "rni", "rzi", "rmi", "rpi");
SPELLINGS(orders, [ORDER_VOLATILE] = "volatile", "relaxed", "acquire", "release", "acq_rel", "sc");
SPELLINGS(scopes, [SCOPE_GPU] = "gpu", [SCOPE_CTA] = "cta", [SCOPE_SYS] = "sys");
SPELLINGS(mods, "hi", "wide", "sat", "ftz", "approx", "full", "to", "nc", "clamp", "shiftamt", "NaN");

int ptx_spelled(const Spellings *spellings, const char *word) {
  for (uint32_t i = 0; i < spellings->count; i++) {
    const char *candidate = spellings->words[i];
    if (candidate && *candidate == *word && !strcmp(candidate, word)) return (int)i;
  }
  return -1;
}
