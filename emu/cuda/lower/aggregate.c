// Initializing objects, and copying structs and arrays.
//
// A copy goes scalar by scalar, so that the optimizer can keep a struct in registers and an unset field stays the only
// unset one. On the device, like scalars that fill one aligned unit travel together: a float4 is one access, and a
// float3, aligned to 4 bytes, is three.
#include "cuda/lower/lowering.h"
#include <string.h>

enum {
  WIDEST_ACCESS = 16,
  MOST_HOST_SCALARS = 32,
  MOST_DEVICE_SCALARS = 256,
  MOST_REPEATS_UNROLLED = 4,
  SPARSEST_TABLE = 256, // bytes for each number listed
};

typedef struct Scalar {
  uint64_t offset;
  IrType type;
} Scalar;

// A type's scalars, by rising offset.
typedef struct Layout {
  Scalar scalars[MOST_DEVICE_SCALARS];
  uint32_t count;
  uint64_t end; // nothing from here on is written
  bool is_host, has_narrow_union;
} Layout;

static IrType word_of_size(uint64_t size) { return TY_U8 + __builtin_ctzll(size); }

static bool add_scalar(Layout *layout, uint64_t offset, IrType type) {
  const Scalar *last = layout->count ? &layout->scalars[layout->count - 1] : NULL;
  uint64_t covered = last ? last->offset + ir_type_size(last->type) : 0, end = offset + ir_type_size(type);
  // The word of a bit-field may overlap its neighbours.
  bool whole = offset >= covered && end <= layout->end;
  for (end = MIN(end, layout->end); (covered = MAX(covered, offset)) < end; covered += whole ? end : 1) {
    if (layout->count == (layout->is_host ? MOST_HOST_SCALARS : MOST_DEVICE_SCALARS)) return false;
    layout->scalars[layout->count++] = (Scalar){covered, whole ? type : TY_U8};
  }
  return true;
}

// The fields of these overlap, or lie in no whole word.
static bool goes_as_bytes(const Class *class) { return class->is_union || class->has_packed_bits; }

// Any member may be the only one that is set, so a union goes in pieces no larger than its smallest.
static bool add_union(Layout *layout, const Class *class, uint64_t offset) {
  uint64_t piece = MIN(class->align, 4);
  VEC_EACH (field, class->fields)
    while (type_size((*field)->type) % piece) piece /= 2;
  for (uint64_t at = 0; at < class->size; at += piece)
    if (!add_scalar(layout, offset + at, word_of_size(piece))) return false;
  if (piece < MIN(class->align, 4)) layout->has_narrow_union = true;
  return true;
}

static bool is_out_of_order(const Layout *layout, uint64_t offset) {
  return layout->count && offset < layout->scalars[layout->count - 1].offset;
}

// False for an object that is too large, or that the host's memmove copies better.
static bool flatten(Layout *layout, const Type *type, uint64_t offset) {
  if (type_size(type) > sizeof(double) * MOST_DEVICE_SCALARS) return false;
  if (type->kind == TYPE_ARRAY) {
    if (type->count > MOST_DEVICE_SCALARS) return false;
    for (uint64_t i = 0; i < type->count; i++)
      if (!flatten(layout, type->target, offset + i * type_size(type->target))) return false;
    return true;
  }
  if (type->kind != TYPE_CLASS) return add_scalar(layout, offset, memory_type(type));
  const Class *class = type->class;
  if (goes_as_bytes(class)) return !layout->is_host && add_union(layout, class, offset);
  VEC_EACH (base, class->bases)
    if (base->class->data_size &&
        (is_out_of_order(layout, offset + base->offset) || !flatten(layout, base->class->type, offset + base->offset)))
      return false;
  VEC_EACH (field, class->fields) {
    bool out_of_order = !(*field)->bit_width && is_out_of_order(layout, offset + (*field)->offset);
    if (out_of_order || !flatten(layout, (*field)->type, offset + (*field)->offset)) return false;
  }
  return true;
}

// Moves `count` values of one type. With no `from`, they are zeros.
static void transfer(Lowering *l, Place to, const Place *from, uint64_t offset, IrType type, uint32_t count) {
  IrOperand values[4] = {ir_imm(0), ir_imm(0), ir_imm(0), ir_imm(0)};
  if (from) {
    const IrInst *loaded = emit_load(l, part_of(*from, offset, from->type, NULL), type, count);
    for (uint32_t i = 0; i < count; i++) values[i] = ir_reg(loaded->dst[i]);
  }
  emit_store(l, part_of(to, offset, to.type, NULL), type, values, count);
}

static void transfer_unit(Lowering *l, Place to, const Place *from, uint64_t offset, uint32_t unit) {
  transfer(l, to, from, offset, word_of_size(MIN(unit, 4)), MAX(unit / 4, 1));
}

// How many scalars of one size, from the `first` on, exactly fill an aligned unit; or 1.
static uint32_t filling(const Layout *layout, uint32_t first, uint32_t unit) {
  const Scalar *scalars = layout->scalars + first;
  uint32_t size = ir_type_size(scalars->type), count = unit / size;
  if (scalars->offset % unit || count < 2 || first + count > layout->count) return 1;
  for (uint64_t i = 1; i < count; i++)
    if (ir_type_size(scalars[i].type) != size || scalars[i].offset != scalars->offset + i * size) return 1;
  return count;
}

static void transfer_scalars(Lowering *l, Place to, const Place *from, const Layout *layout, uint32_t unit) {
  for (uint32_t i = 0, count; i < layout->count; i += count) {
    Scalar scalar = layout->scalars[i];
    uint32_t size = ir_type_size(scalar.type);
    count = layout->is_host ? 1 : filling(layout, i, unit);
    if (count > 4)
      transfer_unit(l, to, from, scalar.offset, unit);
    else if (layout->is_host || (size <= unit && scalar.offset % size == 0))
      transfer(l, to, from, scalar.offset, scalar.type, count);
    else
      for (uint32_t byte = 0; byte < size; byte++) transfer(l, to, from, scalar.offset + byte, TY_U8, 1);
  }
}

// A loop over the offsets 0, step, 2 * step... of an object.
typedef struct Sweep {
  IrReg offset;
  IrBlock *header;
} Sweep;

static Sweep begin_sweep(Lowering *l) {
  Sweep sweep = {ir_new_reg(l->function, TY_U64), new_block(l)};
  emit_move(l, sweep.offset, ir_imm(0));
  start_block(l, sweep.header);
  return sweep;
}

static Place swept(Lowering *l, Sweep sweep, Place first, uint64_t step) {
  first.address = EMIT(l, OP_ADD, TY_S64, first.address, ir_reg(sweep.offset));
  first.align = (uint32_t)MIN(first.align, step & -step);
  return first;
}

static void end_sweep(Lowering *l, Sweep sweep, uint64_t step, uint64_t size) {
  IrBlock *done = new_block(l);
  emit_move(l, sweep.offset, EMIT(l, OP_ADD, TY_S64, ir_reg(sweep.offset), ir_imm(step)));
  emit_branch(l, emit_compare(l, MODE_LT, TY_U64, ir_reg(sweep.offset), ir_imm(size)), sweep.header, done);
  start_block(l, done);
}

// Three floats that are aligned to 16 bytes travel as one vector, their padding included.
static void fill_unit(Layout *layout, uint32_t unit) {
  if (layout->is_host || layout->count != 3) return;
  Scalar last = layout->scalars[2];
  uint32_t size = ir_type_size(last.type);
  if (unit == 4 * size && filling(layout, 0, 3 * size) == 3) add_scalar(layout, last.offset + size, last.type);
}

static uint64_t written_size(Place to) { return to.is_whole ? type_size(to.type) : type_data_size(to.type); }

// Not inlined, so that the layout is not on the stack of the recursion above it.
__attribute__((noinline)) static bool transfer_flattened(Lowering *l, Place to, const Place *from, uint32_t unit) {
  Layout layout;
  layout.count = 0;
  layout.end = written_size(to);
  layout.has_narrow_union = false;
  layout.is_host = l->side == SIDE_HOST;
  if (!flatten(&layout, to.type, 0)) return false;
  if (unit == layout.end) fill_unit(&layout, unit);
  transfer_scalars(l, to, from, &layout, layout.has_narrow_union ? MIN(unit, 4) : unit);
  return true;
}

static void transfer_by_call(Lowering *l, Place to, const Place *from) {
  IrType parameters[] = {TY_U64, from ? TY_U64 : TY_S32, TY_U64, TY_NONE};
  IrOperand arguments[] = {address_of(l, to), from ? address_of(l, *from) : ir_imm(0), ir_imm(written_size(to))};
  emit_call_to(l, ir_address(runtime_function(l, from ? "memmove" : "memset", TY_U64, parameters)), TY_U64, arguments,
               3);
}

static void copy_or_zero(Lowering *l, Place to, const Place *from);

static void transfer_part(Lowering *l, Place to, const Place *from, uint64_t offset, Type *type) {
  Place source = part_of(from ? *from : to, offset, type, NULL);
  if (descend(l)) copy_or_zero(l, part_of(to, offset, type, NULL), from ? &source : NULL), ascend(l);
}

static void transfer_in_loop(Lowering *l, Place to, const Place *from, uint32_t unit) {
  bool is_array = to.type->kind == TYPE_ARRAY;
  uint64_t size = written_size(to), step = is_array ? type_size(to.type->target) : MIN(unit, size & -size);
  Sweep sweep = begin_sweep(l);
  Place target = swept(l, sweep, to, step), source = from ? swept(l, sweep, *from, step) : target;
  if (is_array)
    transfer_part(l, target, from ? &source : NULL, 0, to.type->target);
  else
    transfer_unit(l, target, from ? &source : NULL, 0, (uint32_t)step);
  end_sweep(l, sweep, step, size);
}

static void copy_or_zero(Lowering *l, Place to, const Place *from) {
  uint32_t unit = MIN(MIN(type_align(to.type), WIDEST_ACCESS), MIN(to.align, from ? from->align : to.align));
  if (!written_size(to) || transfer_flattened(l, to, from, unit)) return;
  if (l->side == SIDE_HOST) return transfer_by_call(l, to, from);
  if (to.type->kind == TYPE_ARRAY || goes_as_bytes(to.type->class)) return transfer_in_loop(l, to, from, unit);
  VEC_EACH (base, to.type->class->bases) transfer_part(l, to, from, base->offset, base->class->type);
  VEC_EACH (each, to.type->class->fields) {
    const Field *field = *each;
    if (field->offset + type_size(field->type) <= written_size(to))
      transfer_part(l, to, from, field->offset, field->type);
    else // the word of a last bit-field
      for (uint64_t at = field->offset; at < written_size(to); at++) transfer(l, to, from, at, TY_U8, 1);
  }
}

void copy_aggregate(Lowering *l, Place to, Place from) { copy_or_zero(l, to, &from); }
void zero_aggregate(Lowering *l, Place to) { copy_or_zero(l, to, NULL); }

// `built`, unless it is 0, is kept at the address of the element being built.
static void initialize_part(Lowering *l, Place whole, const Part *part, IrReg built) {
  Type *type = part->field ? part->field->type : part->value->type;
  Place first = part_of(whole, part->offset, type, part->field);
  uint64_t size = type_size(type);
  if (part->count <= MOST_REPEATS_UNROLLED) {
    for (uint64_t i = 0; i < part->count; i++) {
      Place element = part_of(first, i * size, type, part->field);
      if (built) emit_move(l, built, address_of(l, element));
      initialize(l, element, part->value);
    }
    return;
  }
  Sweep sweep = begin_sweep(l);
  Place element = swept(l, sweep, first, size);
  if (built) emit_move(l, built, address_of(l, element));
  initialize_fully(l, element, part->value);
  end_sweep(l, sweep, size, part->count * size);
}

// If a part throws, those before it are destroyed.
static void initialize_parts(Lowering *l, Place whole, const Expr *value) {
  Cleanup *outer = l->cleanups;
  IrReg built = 0;
  bool is_guarded = false;
  VEC_EACH (part, value->parts) {
    bool guards = part->built && l->side == SIDE_HOST;
    if (guards && value->type->kind == TYPE_ARRAY) {
      built = ir_new_reg(l->function, TY_U64);
      IrOperand first = address_of(l, whole);
      push_guard(l, part->built, ir_reg(built));
      l->cleanups->first = arena_copy(l->program->arena, &first, sizeof first);
    }
    initialize_part(l, whole, part, built);
    if (guards && !built) push_guard(l, part->built, address_of(l, part_of(whole, part->offset, NULL, NULL)));
    is_guarded |= guards;
  }
  if (is_guarded) drop_guards(l, outer);
}

// How many numbers an initializer lists, or -1 if it has anything else. Writes them to `bytes`, unless that is null.
static int64_t write_numbers(const Expr *value, uint8_t *bytes) {
  if (value->kind == EXPR_INTEGER || value->kind == EXPR_FLOAT) {
    uint64_t bits = constant_bits(value);
    if (bytes) memcpy(bytes, &bits, type_size(value->type));
    return 1;
  }
  if (value->kind != EXPR_AGGREGATE) return -1;
  int64_t count = 0;
  VEC_EACH (part, value->parts) {
    if (part->count > 1 || (part->field && part->field->bit_width)) return -1;
    int64_t more = write_numbers(part->value, bytes ? bytes + part->offset : NULL);
    if (more < 0) return -1;
    count += more;
  }
  return count;
}

// A long table of numbers is copied from read-only data, and not stored one by one.
static bool copy_table(Lowering *l, Place to, const Expr *value) {
  int64_t count = write_numbers(value, NULL);
  uint64_t size = type_size(value->type);
  if (count <= MOST_DEVICE_SCALARS || size / SPARSEST_TABLE > (uint64_t)count) return false;
  Variable *table = NEW(l->program->arena, Variable);
  *table = (Variable){.type = value->type,
                      .span = value->span,
                      .storage = STORAGE_LITERAL,
                      .image = {.bytes = arena_alloc(l->program->arena, size), .size = size}};
  write_numbers(value, table->image.bytes);
  copy_aggregate(l, to, memory_place(l, generic_address(l, reach_variable(l, table)), value->type));
  return true;
}

static void initialize_aggregate(Lowering *l, Place to, const Expr *value) {
  switch (value->kind) {
  case EXPR_AGGREGATE:
    if (copy_table(l, to, value)) break;
    if (value->zeroed) zero_aggregate(l, to);
    initialize_parts(l, to, value);
    break;
  case EXPR_CALL:
  case EXPR_CONSTRUCT: lower_call(l, value, &to); break;
  case EXPR_STATEMENTS: lower_statement_expression(l, value, &to); break;
  case EXPR_CONDITIONAL: lower_conditional(l, value, &to); break;
  case EXPR_COMMA:
    lower_value(l, value->left);
    initialize(l, to, value->right);
    break;
  default: {
    // A string may be shorter than the array that it fills.
    Place from = lower_place(l, value->kind == EXPR_LOAD ? value->left : value);
    if (type_size(from.type) < type_size(to.type)) to.type = from.type;
    copy_aggregate(l, to, from);
  }
  }
}

void initialize(Lowering *l, Place to, const Expr *value) {
  if (!type_is_aggregate(value->type)) {
    IrOperand scalar = lower_value(l, value);
    if (value->type->kind != TYPE_VOID) store(l, to, scalar);
  } else if (descend(l)) {
    Span outer = l->span;
    if (value->span.begin) l->span = value->span;
    initialize_aggregate(l, to, value);
    l->span = outer;
    ascend(l);
  }
}
