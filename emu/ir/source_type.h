// Types as the source wrote them, kept for messages, launch forms and views. The IR's meaning never depends on one.
#pragma once
#include "ir/op.h"

typedef enum SourceTypeKind {
  SOURCE_OPAQUE,
  SOURCE_SCALAR,
  SOURCE_POINTER,
  SOURCE_ARRAY,
  SOURCE_STRUCT
} SourceTypeKind;

typedef struct SourceField {
  const char *name;
  const struct SourceType *type;
  uint64_t offset;
} SourceField;

typedef struct SourceType {
  SourceTypeKind kind;
  const char *name; // "unsigned int", "const float *", "float[16][17]", "Particle"
  uint64_t size;
  bool is_const, is_reference; // a reference is a SOURCE_POINTER
  IrType scalar;
  const struct SourceType *element; // of an array or a pointer
  uint64_t count;                   // of elements or fields
  const SourceField *fields;
} SourceType;
