// The vocabulary of the IR: opcodes, types and modifiers, each with its PTX spelling.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// TYPE(id, PTX name, bytes)
#define IR_TYPES(TYPE) \
  TYPE(NONE, "", 0) \
  TYPE(PRED, "pred", 1) \
  TYPE(B8, "b8", 1) \
  TYPE(B16, "b16", 2) \
  TYPE(B32, "b32", 4) \
  TYPE(B64, "b64", 8) \
  TYPE(U8, "u8", 1) \
  TYPE(U16, "u16", 2) \
  TYPE(U32, "u32", 4) \
  TYPE(U64, "u64", 8) \
  TYPE(S8, "s8", 1) \
  TYPE(S16, "s16", 2) \
  TYPE(S32, "s32", 4) \
  TYPE(S64, "s64", 8) \
  TYPE(F16, "f16", 2) \
  TYPE(F16X2, "f16x2", 4) \
  TYPE(BF16, "bf16", 2) \
  TYPE(BF16X2, "bf16x2", 4) \
  TYPE(F32, "f32", 4) \
  TYPE(F64, "f64", 8)

typedef enum IrType {
#define TYPE(id, name, size) TY_##id,
  IR_TYPES(TYPE)
#undef TYPE
      TY_COUNT
} IrType;

enum {
  TYPES_NONE = 1 << TY_NONE,
  TYPES_BITS = 0xf << TY_B8,
  TYPES_SIGNED = 0xf << TY_S8,
  TYPES_INTEGER = 0xf << TY_U8 | TYPES_SIGNED,
  TYPES_FLOAT = 0x3f << TY_F16,
  TYPES_NUMBER = TYPES_INTEGER | TYPES_FLOAT,
  TYPES_VALUE = TYPES_NUMBER | TYPES_BITS,
  TYPES_LOGIC = TYPES_BITS | 1 << TY_PRED,
};

static inline uint32_t ir_type_size(IrType type) {
#define TYPE(id, name, size) size,
  static const uint8_t sizes[] = { IR_TYPES(TYPE) };
#undef TYPE
  return sizes[type];
}
static inline bool ir_is_float(IrType type) { return TYPES_FLOAT >> type & 1; }
static inline bool ir_is_half(IrType type) { return type >= TY_F16 && type <= TY_BF16X2; } // or a pair of them
static inline bool ir_is_signed(IrType type) { return TYPES_SIGNED >> type & 1; }

typedef enum IrEffect {
  EFFECT_PURE,   // the results follow from the sources
  EFFECT_READS,  // ...and from memory
  EFFECT_WRITES, // changes memory or involves other threads
  EFFECT_ENDS,   // ends a block
  EFFECT_MARKS,  // for observers only; no side effect moves across it
} IrEffect;

typedef enum IrOp {
#define OP(id, name, sources, types, effect, description) OP_##id,
#include "ir/ops.def"
#undef OP
  OP_COUNT
} IrOp;

typedef struct IrOpInfo {
  const char *name;
  int sources;
  uint32_t types;
  IrEffect effect;
} IrOpInfo;

extern const IrOpInfo ir_ops[OP_COUNT];

// Host code uses SPACE_GENERIC for every access. Its static variables are in SPACE_HOST.
typedef enum IrSpace {
  SPACE_GENERIC,
  SPACE_GLOBAL,
  SPACE_SHARED,
  SPACE_LOCAL,
  SPACE_CONST,
  SPACE_PARAM,
  SPACE_HOST
} IrSpace;

typedef enum IrMode {
  MODE_NONE,
  // setp. The type gives the signedness; the U forms also hold for a NaN.
  MODE_EQ,
  MODE_NE,
  MODE_LT,
  MODE_LE,
  MODE_GT,
  MODE_GE,
  MODE_EQU,
  MODE_NEU,
  MODE_LTU,
  MODE_LEU,
  MODE_GTU,
  MODE_GEU,
  MODE_NUM,
  MODE_NAN,
  // atom, red and redux; bar reduces by AND, OR and POPC, or only arrives.
  MODE_ADD,
  MODE_MIN,
  MODE_MAX,
  MODE_INC,
  MODE_DEC,
  MODE_AND,
  MODE_OR,
  MODE_XOR,
  MODE_EXCH,
  MODE_CAS,
  MODE_POPC,
  MODE_ARRIVE,
  // shfl
  MODE_UP,
  MODE_DOWN,
  MODE_BFLY,
  MODE_IDX,
  // vote and match
  MODE_ALL,
  MODE_ANY,
  MODE_UNI,
  MODE_BALLOT,
  // shf
  MODE_LEFT,
  MODE_RIGHT,
  MODE_COUNT
} IrMode;

// The last four round to a whole number.
typedef enum IrRound {
  ROUND_NONE,
  ROUND_RN,
  ROUND_RZ,
  ROUND_RM,
  ROUND_RP,
  ROUND_RNI,
  ROUND_RZI,
  ROUND_RMI,
  ROUND_RPI
} IrRound;

typedef enum IrOrder {
  ORDER_WEAK,
  ORDER_VOLATILE,
  ORDER_RELAXED,
  ORDER_ACQUIRE,
  ORDER_RELEASE,
  ORDER_ACQ_REL,
  ORDER_SC
} IrOrder;
typedef enum IrScope { SCOPE_GPU, SCOPE_CTA, SCOPE_SYS } IrScope;

typedef enum IrMod {
  MOD_HI = 1 << 0,
  MOD_WIDE = 1 << 1,
  MOD_SAT = 1 << 2,
  MOD_FTZ = 1 << 3,
  MOD_APPROX = 1 << 4,
  MOD_FULL = 1 << 5,
  MOD_TO = 1 << 6,         // cvta.to
  MOD_NC = 1 << 7,         // ld.global.nc
  MOD_CLAMP = 1 << 8,      // shf; without it the count wraps
  MOD_SHIFTAMT = 1 << 9,   // bfind
  MOD_NAN = 1 << 10,       // min and max give a NaN if they get one
  MOD_UNALIGNED = 1 << 15, // barrier without .aligned: threads may come to it by different instructions

  // The rest are ours, not PTX's.
  MOD_UNCOUNTED = 1 << 16,    // no instruction on a GPU: a branch that stands for predication, or part of an expansion
  MOD_GHOST = 1 << 17,        // nothing but a marker needs it, so it runs only when observed
  MOD_X86 = 1 << 18,          // host arithmetic: cvt out of range, NaNs and division by zero do as on x86-64
  MOD_MATHEMATICAL = 1 << 19, // in one of our math functions: an unset argument only makes its result unset
  MOD_SUPERSEDED = 1 << 20,   // a store that a later one repeats or overwrites, and that nvcc would leave out
  MOD_NO_WRAP = 1 << 24,      // a signed add, sub or mul whose overflow the source language leaves undefined
} IrMod;

// SPECIAL(id, PTX name). All are u32 but the last two.
#define IR_SPECIALS(SPECIAL) \
  SPECIAL(TID_X, "tid.x") \
  SPECIAL(TID_Y, "tid.y") \
  SPECIAL(TID_Z, "tid.z") \
  SPECIAL(NTID_X, "ntid.x") \
  SPECIAL(NTID_Y, "ntid.y") \
  SPECIAL(NTID_Z, "ntid.z") \
  SPECIAL(CTAID_X, "ctaid.x") \
  SPECIAL(CTAID_Y, "ctaid.y") \
  SPECIAL(CTAID_Z, "ctaid.z") \
  SPECIAL(NCTAID_X, "nctaid.x") \
  SPECIAL(NCTAID_Y, "nctaid.y") \
  SPECIAL(NCTAID_Z, "nctaid.z") \
  SPECIAL(LANEID, "laneid") \
  SPECIAL(WARPID, "warpid") \
  SPECIAL(NWARPID, "nwarpid") \
  SPECIAL(SMID, "smid") \
  SPECIAL(NSMID, "nsmid") \
  SPECIAL(DYNAMIC_SMEM_SIZE, "dynamic_smem_size") \
  SPECIAL(LANEMASK_EQ, "lanemask_eq") \
  SPECIAL(LANEMASK_LT, "lanemask_lt") \
  SPECIAL(LANEMASK_LE, "lanemask_le") \
  SPECIAL(LANEMASK_GT, "lanemask_gt") \
  SPECIAL(LANEMASK_GE, "lanemask_ge") \
  SPECIAL(CLOCK, "clock") \
  SPECIAL(CLOCK64, "clock64") \
  SPECIAL(GLOBALTIMER, "globaltimer")

typedef enum IrSpecial {
#define SPECIAL(id, name) SPECIAL_##id,
  IR_SPECIALS(SPECIAL)
#undef SPECIAL
      SPECIAL_COUNT
} IrSpecial;

// Reading a clock is the one mov that is not pure.
static inline bool ir_is_clock(IrSpecial special) { return special >= SPECIAL_CLOCK; }
