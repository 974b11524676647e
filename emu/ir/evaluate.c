// Integer and bit instructions, after the PTX ISA's "Semantics" of each. Floats are in evaluate_float.c.
#include "ir/evaluate.h"
#include "ir/evaluate_float.h"

static uint32_t width_of(IrType type) { return 8 * ir_type_size(type); }

// From here on, `a` and `b` are extended to 64 bits.
static bool is_less(IrType type, uint64_t a, uint64_t b) {
  return ir_is_signed(type) ? (int64_t)a < (int64_t)b : a < b;
}
static bool is_negative(IrType type, uint64_t a) { return is_less(type, a, 0); }

static uint64_t clamp(uint64_t value, IrType from, IrType to) {
  if (is_negative(from, value)) return (uint64_t)MAX((int64_t)value, least_integer(to));
  return MIN(value, greatest_integer(to));
}

static uint64_t saturated(const IrInst *inst, uint64_t sum) {
  return inst->mods & MOD_SAT ? clamp(sum, TY_S64, inst->type) : sum;
}

static uint64_t product(const IrInst *inst, uint64_t a, uint64_t b) {
  if (!(inst->mods & MOD_HI)) return a * b;
  if (inst->type == TY_S64) return (uint64_t)((__int128)(int64_t)a * (int64_t)b >> 64);
  if (inst->type == TY_U64) return (uint64_t)((unsigned __int128)a * b >> 64);
  return extend_integer(a * b >> width_of(inst->type), inst->type);
}

static uint64_t product24(const IrInst *inst, uint64_t a, uint64_t b) {
  uint64_t whole = (uint64_t)(((int64_t)extend_integer(a << 8, inst->type) >> 8) *
                              ((int64_t)extend_integer(b << 8, inst->type) >> 8));
  return extend_integer(inst->mods & MOD_HI ? whole >> 16 : whole, inst->type);
}

// A GPU does not trap: by zero, both the quotient and the remainder are all ones.
static uint64_t divide(const IrInst *inst, uint64_t a, uint64_t b) {
  bool quotient = inst->op == OP_DIV;
  if (b == 0) return ~0ULL;
  if (!ir_is_signed(inst->type)) return quotient ? a / b : a % b;
  if ((int64_t)b == -1) return quotient ? -a : 0;
  return (uint64_t)(quotient ? (int64_t)a / (int64_t)b : (int64_t)a % (int64_t)b);
}

static bool compare(const IrInst *inst, uint64_t a, uint64_t b) {
  switch (inst->mode) {
  case MODE_EQ: return a == b;
  case MODE_NE: return a != b;
  case MODE_LT: return is_less(inst->type, a, b);
  case MODE_LE: return !is_less(inst->type, b, a);
  case MODE_GT: return is_less(inst->type, b, a);
  default: return !is_less(inst->type, a, b);
  }
}

static uint64_t shift_right(IrType type, uint64_t a, uint64_t count) {
  if (ir_is_signed(type)) return (uint64_t)((int64_t)a >> MIN(count, 63));
  return count < 64 ? a >> count : 0;
}

static uint64_t funnel_shift(const IrInst *inst, uint64_t low, uint64_t high, uint64_t count) {
  count = inst->mods & MOD_CLAMP ? MIN(count, 32) : count & 31;
  return inst->mode == MODE_LEFT ? (high << 32 | low) << count >> 32 : (high << 32 | low) >> count;
}

static uint64_t truth_table(uint64_t a, uint64_t b, uint64_t c, uint64_t table) {
  uint64_t result = 0;
  for (int row = 0; row < 8; row++)
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

static uint32_t significant_bits(uint64_t a) { return a ? 64 - (uint32_t)__builtin_clzll(a) : 0; }

static uint32_t find_highest(const IrInst *inst, uint64_t a) {
  uint32_t count = significant_bits(is_negative(inst->type, a) ? ~a : a);
  return count && inst->mods & MOD_SHIFTAMT ? width_of(inst->type) - count : count - 1;
}

static uint64_t reverse(uint64_t a, uint32_t width) {
  uint64_t result = 0;
  for (uint32_t i = 0; i < width; i++) result = result << 1 | (a >> i & 1);
  return result;
}

static uint64_t extract_field(IrType type, uint64_t a, uint8_t start, uint8_t length) {
  if (length == 0) return 0;
  uint32_t unused = 64 - MIN(length, 64U);
  return shift_right(type, shift_right(type, a, start) << unused, unused);
}

static uint64_t insert_field(uint64_t field, uint64_t into, uint8_t start, uint8_t length) {
  if (start >= 64) return into;
  uint64_t mask = low_bits(~0ULL, length) << start;
  return (into & ~mask) | (field << start & mask);
}

// Each digit of the selector names a byte; with 8 added, that byte's sign.
static uint64_t permute(uint64_t bytes, uint64_t selector) {
  uint64_t result = 0;
  for (int i = 0; i < 4; i++, selector >>= 4) {
    uint8_t byte = (uint8_t)(bytes >> 8 * (selector & 7));
    result |= (uint64_t)(selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
  }
  return result;
}

// The result before it is cut to its width.
static uint64_t evaluate_integer(const IrInst *inst, const uint64_t *sources) {
  IrType type = inst->type;
  uint64_t a = extend_integer(sources[0], type),
           b = ir_ops[inst->op].sources > 1 ? extend_integer(sources[1], type) : 0;
  switch (inst->op) {
  case OP_ADD: return saturated(inst, a + b);
  case OP_SUB: return saturated(inst, a - b);
  case OP_MUL: return product(inst, a, b);
  case OP_MAD: return saturated(inst, product(inst, a, b) + extend_integer(sources[2], ir_source_type(inst, 2)));
  case OP_MUL24: return product24(inst, a, b);
  case OP_MAD24: return saturated(inst, product24(inst, a, b) + extend_integer(sources[2], type));
  case OP_SAD: return (is_less(type, a, b) ? b - a : a - b) + sources[2];
  case OP_DIV:
  case OP_REM: return divide(inst, a, b);
  case OP_ABS: return is_negative(type, a) ? -a : a;
  case OP_NEG: return -a;
  case OP_MIN: return is_less(type, a, b) ? a : b;
  case OP_MAX: return is_less(type, a, b) ? b : a;
  case OP_AND: return a & b;
  case OP_OR: return a | b;
  case OP_XOR: return a ^ b;
  case OP_NOT: return ~a;
  case OP_LOP3: return truth_table(a, b, sources[2], sources[3]);
  case OP_SHL: return sources[1] < 64 ? a << sources[1] : 0;
  case OP_SHR: return shift_right(type, a, sources[1]);
  case OP_SHF: return funnel_shift(inst, a, b, sources[2]);
  case OP_POPC: return (uint64_t)__builtin_popcountll(a);
  case OP_CLZ: return width_of(type) - significant_bits(a);
  case OP_BFIND: return find_highest(inst, a);
  case OP_BREV: return reverse(a, width_of(type));
  case OP_BFE: return extract_field(type, a, (uint8_t)sources[1], (uint8_t)sources[2]);
  case OP_BFI: return insert_field(a, b, (uint8_t)sources[2], (uint8_t)sources[3]);
  case OP_PRMT: return permute(b << 32 | a, sources[2]);
  default: return compare(inst, a, b);
  }
}

static uint64_t convert(const IrInst *inst, uint64_t source) {
  source = extend_integer(source, inst->from);
  if (ir_is_float(inst->type) || ir_is_float(inst->from)) return evaluate_float_conversion(inst, source);
  return inst->mods & MOD_SAT ? clamp(source, inst->from, inst->type) : extend_integer(source, inst->type);
}

static uint64_t pack(const IrInst *inst, const uint64_t *parts) {
  uint32_t width = width_of(inst->type) / inst->src_count;
  uint64_t result = 0;
  for (uint32_t i = 0; i < inst->src_count; i++) result |= low_bits(parts[i], width) << i * width;
  return result;
}

uint64_t ir_evaluate(const IrInst *inst, const uint64_t *sources) {
  switch (inst->op) {
  case OP_MOV: return sources[0];
  case OP_SELP: return sources[sources[2] ? 0 : 1];
  case OP_PACK: return pack(inst, sources);
  case OP_CVT: return convert(inst, sources[0]);
  default: break;
  }
  if (ir_is_float(inst->type))
    return inst->op == OP_SETP ? evaluate_float_comparison(inst, sources[0], sources[1])
                               : evaluate_float(inst, sources);
  uint32_t width = inst->type == TY_PRED ? 1 : width_of(inst->type) << !!(inst->mods & MOD_WIDE);
  return low_bits(evaluate_integer(inst, sources), width);
}

uint64_t ir_evaluate_atomic(const IrInst *inst, uint64_t old, uint64_t b, uint64_t c) {
  IrInst step = {.type = inst->type};
  if (inst->type == TY_S32 || inst->type == TY_U32) { // the commonest by far
    bool is_less = inst->type == TY_S32 ? (int32_t)b < (int32_t)old : b < old;
    if (inst->mode == MODE_ADD) return (uint32_t)(old + b);
    if (inst->mode == MODE_MIN || inst->mode == MODE_MAX) return is_less == (inst->mode == MODE_MIN) ? b : old;
  }
  switch (inst->mode) {
  case MODE_EXCH: return b;
  case MODE_CAS: return old == b ? c : old;
  case MODE_INC: return old >= b ? 0 : old + 1;
  case MODE_DEC: return old == 0 || old > b ? b : old - 1;
  case MODE_MIN: step.op = OP_MIN; break;
  case MODE_MAX: step.op = OP_MAX; break;
  case MODE_AND: step.op = OP_AND; break;
  case MODE_OR: step.op = OP_OR; break;
  case MODE_XOR: step.op = OP_XOR; break;
  default: step.op = OP_ADD; break;
  }
  // The adder at global memory flushes denormals; a shared add is a loop round an ordinary one.
  if (inst->type == TY_F32 && inst->space != SPACE_SHARED) step.mods = MOD_FTZ;
  return ir_evaluate(&step, (const uint64_t[]){old, b, 0, 0});
}
