#include "debug/scalar.h"
#include "base/json.h"
#include "machine/memory.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void write_float(Text *json, const char *key, double value) {
  if (isfinite(value))
    json_number(json, key, value);
  else
    json_string(json, key, isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
}

static void write_integer(Text *json, const char *key, bool negative, uint64_t magnitude) {
  if (magnitude >> 53 == 0) {
    json_integer(json, key, negative ? -(int64_t)magnitude : (int64_t)magnitude);
    return;
  }
  char digits[24];
  (void)snprintf(digits, sizeof digits, "%s%" PRIu64, negative ? "-" : "", magnitude);
  json_string(json, key, digits);
}

void scalar_write(Text *json, const char *key, IrType type, uint64_t bits) {
  if (type == TY_F32) {
    float value;
    memcpy(&value, &bits, sizeof value);
    write_float(json, key, value);
  } else if (type == TY_F64) {
    double value;
    memcpy(&value, &bits, sizeof value);
    write_float(json, key, value);
  } else {
    uint64_t mask = UINT64_MAX >> (64 - 8 * MAX(ir_type_size(type), 1));
    bool negative = ir_is_signed(type) && (bits & mask) > mask / 2;
    write_integer(json, key, negative, (negative ? -bits : bits) & mask);
  }
}

bool is_fresh(const uint8_t *bytes, uint64_t size) {
  for (uint64_t i = 0; i < size; i++)
    if (bytes[i] != FRESH_BYTE) return false;
  return size >= 4; // a shorter number may well be meant
}

const char *scalar_name(const SourceType *type) {
  static const char *const names[TY_COUNT] = {
      [TY_PRED] = "u8", [TY_B8] = "u8",   [TY_B16] = "u16", [TY_B32] = "u32", [TY_B64] = "u64",
      [TY_U8] = "u8",   [TY_U16] = "u16", [TY_U32] = "u32", [TY_U64] = "u64", [TY_S8] = "i8",
      [TY_S16] = "i16", [TY_S32] = "i32", [TY_S64] = "i64", [TY_F32] = "f32", [TY_F64] = "f64"};
  if (!type) return NULL;
  if (type->kind == SOURCE_SCALAR) return names[type->scalar];
  if (type->kind == SOURCE_ARRAY) return scalar_name(type->element);
  if (type->kind != SOURCE_STRUCT || !type->count) return NULL;
  const char *first = scalar_name(type->fields[0].type);
  for (uint64_t i = 1; i < type->count; i++)
    if (scalar_name(type->fields[i].type) != first) return NULL;
  return first;
}
