// The initial values of variables (PTX ISA 5.4.4).
#include "ptx/read/reader.h"
#include <string.h>

typedef struct Image {
  Reader *reader;
  IrSymbol *symbol;
  Shape shape;
  VEC(uint8_t) bytes; // up to the last value; the rest are zero
} Image;

// name, generic(name), either plus an offset.
static void relocate(Image *image, const Term *term, uint64_t at) {
  Reader *reader = image->reader;
  int64_t addend = term->offset;
  if (term->kind == TERM_APPLY && term->name && !strcmp(term->name, "generic")) {
    term = term->parts.first;
    addend = (int64_t)((uint64_t)addend + (uint64_t)term->offset);
  }
  const Name *name = term->kind == TERM_NAME ? ptx_resolve(reader, term) : NULL;
  IrSpace space = name ? name->shape.space : SPACE_GENERIC;
  if (!name || name->kind != NAME_SYMBOL || (space && space != SPACE_GLOBAL && space != SPACE_CONST))
    ptx_error(reader, term->span,
              "an initial value is a constant, or the address of a function or of a .global or .const variable");
  else if (at + 8 > image->symbol->size)
    ptx_error(reader, term->span, "an address takes 8 bytes, for which there is no room here");
  else
    VEC_PUSH(reader->module->arena, image->symbol->relocations, (IrRelocation){at, name->value.symbol, addend});
}

static void fill_scalar(Image *image, const Term *term, uint64_t at) {
  uint32_t size = ir_type_size(image->shape.type);
  if (term->kind == TERM_APPLY && !term->name) { // an unaligned address comes a byte at a time: 0xFF(a), 0xFF00(a)...
    if (term->bits == 0xff) relocate(image, term->parts.first, at);
  } else if (term->kind == TERM_APPLY || term->kind == TERM_NAME) {
    if (size != 8) ptx_error(image->reader, term->span, "an address needs a 64-bit type");
    relocate(image, term, at);
  } else {
    uint64_t bits = ptx_constant(image->reader, term, image->shape.type);
    while (image->bytes.count < at + size) VEC_PUSH(image->reader->arena, image->bytes, 0);
    memcpy(image->bytes.items + at, &bits, size);
  }
}

// Fills `size` bytes. `dimension` is the first that is left; after the last come a vector's elements.
static void fill(Image *image, const Term *term, const Term *dimension, uint64_t at, uint64_t size) {
  if (!dimension && size == ir_type_size(image->shape.type)) {
    fill_scalar(image, term, at);
    return;
  }
  uint64_t count = dimension ? ptx_unwrapped(dimension)->bits : image->shape.lanes;
  if (!count) count = image->symbol->size == size ? term->parts.count : 0;
  if (term->kind != TERM_VECTOR || term->parts.count > count) {
    ptx_error(image->reader, term->span, "this must be at most %llu values in braces", (unsigned long long)count);
    return;
  }
  EACH_TERM (part, term->parts) {
    fill(image, part, dimension ? dimension->next : NULL, at, size / count);
    at += size / count;
  }
}

void ptx_initialize(Reader *reader, IrSymbol *symbol, const Statement *declaration, Shape shape) {
  Image image = {.reader = reader, .symbol = symbol, .shape = shape};
  fill(&image, declaration->initial, declaration->operands.first, 0, shape.size);
  symbol->initial = arena_copy(reader->module->arena, image.bytes.items, image.bytes.count);
  symbol->initial_size = image.bytes.count;
}
