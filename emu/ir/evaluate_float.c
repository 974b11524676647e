// Every format fits in a double. An operation finds the double nearest to its exact result, and on which side of it
// the exact result lies. That is enough to round once, correctly, in any direction and to any format.
#include "ir/evaluate_float.h"
#include <float.h>
#include <math.h>
#include <string.h>

typedef struct Format {
  int fraction_bits, exponent_bits;
} Format;

// The number (nearest + error) * 2^scale. Only the sign of `error` matters.
typedef struct Exact {
  double nearest, error;
  int scale;
} Exact;

static Format format_of(IrType type) {
  switch (type) {
  case TY_F16: return (Format){10, 5};
  case TY_BF16: return (Format){7, 8};
  case TY_F32: return (Format){23, 8};
  default: return (Format){52, 11};
  }
}

static int bias(Format format) { return (1 << (format.exponent_bits - 1)) - 1; }
static uint64_t sign_bit(Format format) { return 1ULL << (format.fraction_bits + format.exponent_bits); }
static uint64_t infinity_bits(Format format) { return sign_bit(format) - (1ULL << format.fraction_bits); }
static bool is_nan(uint64_t bits, Format format) { return (bits & ~sign_bit(format)) > infinity_bits(format); }

static double double_of(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// .ftz turns a denormal into a zero of the same sign.
static uint64_t flush(uint64_t bits, Format format, bool ftz) {
  return ftz && !(bits & infinity_bits(format)) ? bits & sign_bit(format) : bits;
}

static double widen(uint64_t bits, Format format) {
  if (format.fraction_bits == 52) return double_of(bits);
  uint64_t magnitude = bits & (sign_bit(format) - 1);
  double value = magnitude > infinity_bits(format) ? NAN : INFINITY;
  if (magnitude < infinity_bits(format)) // with its fields in a double's places, only the bias is wrong
    value = double_of(magnitude << (52 - format.fraction_bits)) * double_of((uint64_t)(2046 - bias(format)) << 52);
  return bits & sign_bit(format) ? -value : value;
}

static uint64_t round_to(Format format, Exact exact, IrRound round) {
  bool negative = signbit(exact.nearest);
  uint64_t sign = negative ? sign_bit(format) : 0;
  if (exact.nearest == 0) return sign;
  if (isinf(exact.nearest)) return sign | infinity_bits(format);

  // A 64-bit significand, whose lowest bit stands for the error.
  int exponent;
  uint64_t significand = (uint64_t)(frexp(fabs(exact.nearest), &exponent) * 0x1p53) << 11;
  exponent += exact.scale - 1;
  if (exact.error != 0) significand += (exact.error < 0) == negative ? 1 : -1;
  if (!(significand >> 63)) significand <<= 1, exponent--;

  bool to_nearest = round == ROUND_NONE || round == ROUND_RN, away = round == (negative ? ROUND_RM : ROUND_RP);
  if (exponent > bias(format)) return sign | (infinity_bits(format) - !(to_nearest || away));
  int field = MAX(exponent + bias(format), 1);
  int dropped = 63 - format.fraction_bits + field - (exponent + bias(format));
  uint64_t kept = dropped < 64 ? significand >> dropped : 0;
  uint64_t rest = dropped <= 64 ? significand << (64 - dropped) : 1, half = 1ULL << 63;
  kept += to_nearest ? rest > half || (rest == half && kept & 1) : away && rest;
  return sign | (((uint64_t)(field - 1) << format.fraction_bits) + kept); // a carry moves on into the exponent
}

// Knuth's two-sum.
static Exact exact_sum(double a, double b) {
  double sum = a + b, from_b = sum - a;
  return (Exact){sum, (a - (sum - from_b)) + (b - from_b), 0};
}

static bool is_ordinary(double value) { return isfinite(value) && value != 0; }

// Boldo and Muller's error of a fused multiply-add, on operands scaled so that nothing overflows or underflows.
static Exact exact_double_fma(double a, double b, double c) {
  if (!is_ordinary(a) || !is_ordinary(b)) return (Exact){.nearest = a * b + c};
  if (!isfinite(c)) return (Exact){.nearest = c};
  enum { FAR_APART = 200 }; // beyond this, the lesser term can only tip the rounding
  int a_exponent, b_exponent, c_exponent;
  a = frexp(a, &a_exponent), b = frexp(b, &b_exponent), c = frexp(c, &c_exponent);
  int scale = a_exponent + b_exponent;
  if (c != 0) scale = MAX(scale, c_exponent - FAR_APART);
  c = ldexp(c, MAX(c_exponent - scale, -FAR_APART));
  double nearest = fma(a, b, c), product = a * b;
  Exact low = exact_sum(c, fma(a, b, -product)), high = exact_sum(product, low.nearest);
  return (Exact){nearest, ((high.nearest - nearest) + high.error) + low.error, scale};
}

static Exact exact_fma(const IrInst *inst, double a, double b, double c) {
  Exact exact = inst->type == TY_F64 ? exact_double_fma(a, b, c) : exact_sum(a * b, c);
  // Terms that cancel give -0 only when rounding down.
  if (exact.nearest == 0 && inst->round == ROUND_RM) exact.nearest = signbit(a * b) || signbit(c) ? -0.0 : 0.0;
  return exact;
}

static Exact exact_quotient(const IrInst *inst, double a, double b) {
  // A quotient of narrower values is never within a double's error of a point where their rounding changes.
  if (inst->type != TY_F64 || !is_ordinary(a) || !is_ordinary(b)) return (Exact){.nearest = a / b};
  int a_exponent, b_exponent;
  a = frexp(a, &a_exponent), b = frexp(b, &b_exponent);
  double quotient = a / b;
  return (Exact){quotient, fma(-quotient, b, a) * b, a_exponent - b_exponent};
}

static Exact exact_root(const IrInst *inst, double a) {
  if (inst->type != TY_F64 || !is_ordinary(a) || a < 0) return (Exact){.nearest = sqrt(a)};
  int scale = ilogb(a) / 2;
  a = ldexp(a, -2 * scale);
  double root = sqrt(a);
  return (Exact){root, fma(-root, root, a), scale};
}

static double extreme(const IrInst *inst, double a, double b) {
  if (isnan(a) || isnan(b)) return inst->mods & MOD_NAN ? NAN : isnan(a) ? b : a;
  bool a_is_less = a < b || (a == b && signbit(a));
  return a_is_less == (inst->op == OP_MIN) ? a : b;
}

// The approximate instructions give the nearest value or its neighbour, which is within every error bound that the ISA
// states.
static Exact compute(const IrInst *inst, double a, double b, double c) {
  switch (inst->op) {
  case OP_ADD: return exact_fma(inst, a, 1, b);
  case OP_SUB: return exact_fma(inst, a, 1, -b);
  case OP_MUL: return exact_fma(inst, a, b, copysign(0, a * b));
  case OP_FMA: return exact_fma(inst, a, b, c);
  case OP_DIV: // div.approx multiplies by a reciprocal that is flushed
    if (inst->mods & MOD_APPROX && fabs(b) > 0x1p126) return (Exact){.nearest = a * copysign(0, b)};
    return exact_quotient(inst, a, b);
  case OP_RCP: return exact_quotient(inst, 1, a);
  case OP_SQRT: return exact_root(inst, a);
  case OP_RSQRT: return (Exact){.nearest = 1 / sqrt(a)};
  case OP_SIN: return (Exact){.nearest = sin(a)};
  case OP_COS: return (Exact){.nearest = cos(a)};
  case OP_LG2: return (Exact){.nearest = log2(a)};
  case OP_EX2: return (Exact){.nearest = exp2(a)};
  case OP_TANH: return (Exact){.nearest = tanh(a)};
  case OP_ABS: return (Exact){.nearest = fabs(a)};
  case OP_NEG: return (Exact){.nearest = -a};
  default: return (Exact){.nearest = extreme(inst, a, b)};
  }
}

// A GPU has one NaN below 64 bits. Doubles, and x86-64, pass on the first NaN among the sources, made quiet.
static uint64_t nan_result(const IrInst *inst, const uint64_t *sources, uint32_t count, Format from) {
  Format to = format_of(inst->type);
  if (inst->type != TY_F64 && !(inst->mods & MOD_X86)) return sign_bit(to) - 1;
  uint64_t quiet = infinity_bits(to) | 1ULL << (to.fraction_bits - 1);
  for (uint32_t i = 0; i < count; i++)
    if (is_nan(sources[i], from))
      return (sources[i] & sign_bit(from) ? sign_bit(to) : 0) | quiet |
             sources[i] << (64 - from.fraction_bits) >> (64 - to.fraction_bits);
  return sign_bit(to) | quiet;
}

static Exact saturate(Exact exact) {
  double value = ldexp(exact.nearest, exact.scale);
  if (value > 1 || (value == 1 && exact.error > 0)) return (Exact){.nearest = 1};
  return exact.nearest > 0 ? exact : (Exact){0};
}

static uint64_t evaluate_scalar(const IrInst *inst, const uint64_t *sources) {
  Format format = format_of(inst->type);
  uint64_t sign = sign_bit(format);
  if (inst->op == OP_COPYSIGN) return (sources[0] & sign) | (sources[1] & ~sign);
  if (inst->type == TY_F64 || inst->mods & MOD_X86) {
    if (inst->op == OP_NEG) return sources[0] ^ sign;
    if (inst->op == OP_ABS) return sources[0] & ~sign;
  }
  // rcp.approx.ftz.f64 and its rsqrt work on the upper words alone.
  bool ftz = inst->mods & MOD_FTZ;
  uint64_t used = ftz && inst->type == TY_F64 ? ~0ULL << 32 : ~0ULL;
  uint32_t count = (uint32_t)ir_ops[inst->op].sources;
  double values[3] = {0};
  for (uint32_t i = 0; i < count; i++) values[i] = widen(flush(sources[i] & used, format, ftz), format);
  Exact exact = compute(inst, values[0], values[1], values[2]);
  if (inst->mods & MOD_SAT) exact = saturate(exact);
  if (isnan(exact.nearest)) return nan_result(inst, sources, count, format) & used;
  return flush(round_to(format, exact, inst->round), format, ftz) & used;
}

static float float_of(uint64_t bits) {
  float value;
  memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
  return value;
}

static bool is_denormal(float value) { return value != 0 && fabsf(value) < FLT_MIN; }

// Floats that are rounded to nearest need none of the above while all the numbers are normal, and these run often.
static float evaluate_ordinary(const IrInst *inst, const uint64_t *sources) {
  float a = float_of(sources[0]);
  if (inst->type != TY_F32 || inst->round > ROUND_RN || inst->mods & MOD_SAT || is_denormal(a)) return NAN;
  switch (inst->op) {
  case OP_ADD: return is_denormal(float_of(sources[1])) ? NAN : a + float_of(sources[1]);
  case OP_SIN: return sinf(a);
  case OP_COS: return cosf(a);
  case OP_LG2: return log2f(a);
  case OP_EX2: return exp2f(a);
  default: return NAN;
  }
}

// Out of line, so that the ordinary case pays for none of its frame.
__attribute__((noinline)) static uint64_t evaluate_any(const IrInst *inst, const uint64_t *sources) {
  if (inst->type != TY_F16X2 && inst->type != TY_BF16X2) return evaluate_scalar(inst, sources);
  IrInst half = {.op = inst->op, .type = inst->type - 1, .round = inst->round, .mods = inst->mods};
  uint64_t low[3] = {0}, high[3] = {0};
  for (int i = 0; i < ir_ops[inst->op].sources; i++) low[i] = sources[i] & 0xffff, high[i] = sources[i] >> 16;
  return evaluate_scalar(&half, low) | evaluate_scalar(&half, high) << 16;
}

uint64_t evaluate_float(const IrInst *inst, const uint64_t *sources) {
  float ordinary = evaluate_ordinary(inst, sources);
  uint32_t bits;
  memcpy(&bits, &ordinary, sizeof bits);
  return fabsf(ordinary) >= FLT_MIN ? bits : evaluate_any(inst, sources);
}

bool evaluate_float_comparison(const IrInst *inst, uint64_t a_bits, uint64_t b_bits) {
  Format format = format_of(inst->type);
  bool ftz = inst->mods & MOD_FTZ;
  double a = widen(flush(a_bits, format, ftz), format), b = widen(flush(b_bits, format, ftz), format);
  if (isnan(a) || isnan(b)) return inst->mode >= MODE_EQU && inst->mode != MODE_NUM;
  switch (inst->mode) {
  case MODE_EQ:
  case MODE_EQU: return a == b;
  case MODE_NE:
  case MODE_NEU: return a != b;
  case MODE_LT:
  case MODE_LTU: return a < b;
  case MODE_LE:
  case MODE_LEU: return a <= b;
  case MODE_GT:
  case MODE_GTU: return a > b;
  case MODE_GE:
  case MODE_GEU: return a >= b;
  default: return inst->mode == MODE_NUM;
  }
}

static double round_to_whole(double value, IrRound round) {
  switch (round) {
  case ROUND_RNI: return rint(value);
  case ROUND_RZI: return trunc(value);
  case ROUND_RMI: return floor(value);
  case ROUND_RPI: return ceil(value);
  default: return value;
  }
}

// cvttsd2si, which gives the least integer for whatever does not fit.
static uint64_t x86_truncate(double value, IrType type) {
  double least = (double)least_integer(type);
  return (uint64_t)(value >= least && value < -least ? (int64_t)value : least_integer(type));
}

static uint64_t to_integer(const IrInst *inst, double value) {
  IrType type = inst->type;
  if (inst->mods & MOD_X86) {
    if (type == TY_U64 && value >= 0x1p63) return x86_truncate(value - 0x1p63, TY_S64) ^ 1ULL << 63;
    return extend_integer(x86_truncate(value, type == TY_U32 || ir_type_size(type) == 8 ? TY_S64 : TY_S32), type);
  }
  uint32_t width = 8 * ir_type_size(type);
  if (isnan(value)) return inst->from == TY_F64 || width == 64 ? extend_integer(1ULL << (width - 1), type) : 0;
  if (value <= (double)least_integer(type)) return (uint64_t)least_integer(type);
  if (value >= (double)greatest_integer(type)) return greatest_integer(type);
  return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static Exact exact_integer(uint64_t bits, IrType type) {
  double high = ir_is_signed(type) ? (double)(int32_t)(bits >> 32) : (double)(bits >> 32);
  return exact_sum(high * 0x1p32, (double)(uint32_t)bits);
}

uint64_t evaluate_float_conversion(const IrInst *inst, uint64_t source) {
  Format from = format_of(inst->from), to = format_of(inst->type);
  bool ftz = inst->mods & MOD_FTZ;
  Exact exact = {0};
  if (ir_is_float(inst->from))
    exact.nearest = round_to_whole(widen(flush(source, from, ftz && inst->from == TY_F32), from), inst->round);
  else
    exact = exact_integer(source, inst->from);
  if (!ir_is_float(inst->type)) return to_integer(inst, trunc(exact.nearest));
  if (inst->mods & MOD_SAT) exact = saturate(exact);
  if (isnan(exact.nearest)) return nan_result(inst, &source, 1, from);
  return flush(round_to(to, exact, inst->round), to, ftz && inst->type == TY_F32);
}
