// Copies what messages and views need to know of a type out of the tree, which is soon released.
#include "cuda/lower/lowering.h"
#include <string.h>

typedef VEC(SourceField) SourceFields;

static const char *kept(Program *program, const char *text) {
  return text ? arena_string(program->module->arena, text, strlen(text)) : NULL;
}

// The fields of bases and of anonymous members are listed as the class's own.
static void list_fields(Program *program, const Class *class, uint64_t offset, SourceFields *fields) {
  VEC_EACH (base, class->bases) list_fields(program, base->class, offset + base->offset, fields);
  VEC_EACH (each, class->fields) {
    const Field *field = *each;
    if (!field->name && field->type->kind == TYPE_CLASS)
      list_fields(program, field->type->class, offset + field->offset, fields);
    if (!field->name || field->bit_width) continue;
    SourceField entry = {kept(program, field->name), source_type_of(program, field->type), offset + field->offset};
    VEC_PUSH(program->module->arena, *fields, entry);
  }
}

const SourceType *source_type_of(Program *program, Type *type) {
  TableEntry *entry = table_entry(&program->source_types, &type, sizeof(Type *));
  if (entry->value) return entry->value;
  SourceType *result = entry->value = NEW(program->module->arena, SourceType);
  *result = (SourceType){.name = kept(program, type_name(program->arena, type)),
                         .size = type_size(type),
                         .is_const = type->qualifiers & QUALIFIER_CONST};
  if (type->kind == TYPE_CLASS) {
    SourceFields fields = {0};
    list_fields(program, type->class, 0, &fields);
    result->kind = type->class->is_complete ? SOURCE_STRUCT : SOURCE_OPAQUE;
    result->fields = fields.items;
    result->count = fields.count;
  } else if (type->kind == TYPE_ARRAY) {
    result->kind = SOURCE_ARRAY;
    result->element = source_type_of(program, type->target);
    result->count = type->count;
  } else if (type->kind == TYPE_POINTER || type_is_reference(type)) {
    result->kind = SOURCE_POINTER;
    result->is_reference = type_is_reference(type);
    result->scalar = TY_U64;
    result->element = source_type_of(program, type->target);
  } else if (type_is_scalar(type)) {
    result->kind = SOURCE_SCALAR;
    result->scalar = memory_type(type);
  }
  return result;
}

IrVariable source_variable(Program *program, const char *name, Type *type, Span span) {
  return (IrVariable){.name = kept(program, name), .type = source_type_of(program, type), .span = span};
}
