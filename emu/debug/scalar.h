// A register's bits as the number that they mean.
#pragma once
#include "base/text.h"
#include "ir/source_type.h"

// A Scalar (emu/js/types.ts): a JSON number where one can hold the value, and otherwise a string.
void scalar_write(Text *json, const char *key, IrType type, uint64_t bits);
// Whether the bytes are as memory is before anything is put in it.
bool is_fresh(const uint8_t *bytes, uint64_t size);
// The ScalarType of a number, or of an array or a structure that holds numbers of one type, such as float4; else null.
const char *scalar_name(const SourceType *type);
