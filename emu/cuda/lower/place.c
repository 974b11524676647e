// Places: where an expression's object is. A scalar whose address is never taken lives in a register.
#include "cuda/lower/lowering.h"
#include <string.h>

enum { LARGEST_SEARCHED = 1 << 16 }; // bytes of a struct, for bit-fields

static bool lives_in_register(const Variable *variable) {
  return variable->storage == STORAGE_AUTOMATIC && !variable->address_taken && !type_is_aggregate(variable->type) &&
         !(variable->type->qualifiers & QUALIFIER_VOLATILE);
}

// The first of the three special registers that threadIdx or one of its kin stands for, or -1.
static int special_of(const Variable *variable) {
  static const char *const names[] = {"threadIdx", "blockDim", "blockIdx", "gridDim"};
  if (variable->storage != STORAGE_DEVICE || variable->is_defined) return -1;
  for (int i = 0; i < (int)COUNT_OF(names); i++)
    if (!strcmp(variable->name, names[i])) return SPECIAL_TID_X + 3 * i;
  return -1;
}

bool read_special(Lowering *l, const Expr *place, IrOperand *value) {
  if (l->side == SIDE_HOST || place->kind != EXPR_MEMBER || place->left->kind != EXPR_VARIABLE) return false;
  int first = special_of(place->left->variable);
  if (first >= 0) *value = EMIT(l, OP_MOV, TY_U32, ir_special(first + place->offset / 4));
  return first >= 0;
}

// Also true for a part of a local aggregate that the optimizer will split into registers.
bool is_in_registers(const Expr *place) {
  if (place->type->qualifiers & QUALIFIER_VOLATILE) return false;
  while (place->kind == EXPR_MEMBER) place = place->left;
  if (place->kind != EXPR_VARIABLE) return false;
  const Variable *variable = place->variable;
  return variable->storage == STORAGE_AUTOMATIC ? !variable->address_taken : special_of(variable) >= 0;
}

void bind_local(Lowering *l, const Variable *variable, Local *local) {
  table_entry(&l->locals, &variable, sizeof(Variable *))->value = local;
}

void mark_assignment(Lowering *l, const IrVariable *variable, IrType type, IrOperand value) {
  if (!l->is_users) return;
  IrInst *marker = emit(l, OP_ASSIGN, type, 0, 1);
  marker->src[0] = value;
  marker->variable = variable;
}

// The debugger sees such a variable as a reference.
void bind_to_address(Lowering *l, const Variable *variable, IrOperand address) {
  if (l->is_users && variable->name) {
    Arena *arena = l->function->arena;
    IrVariable source = source_variable(l->program, variable->name, variable->type, variable->span);
    SourceType reference = {SOURCE_POINTER, "&", 8, .is_reference = true, .scalar = TY_U64, .element = source.type};
    source.type = arena_copy(arena, &reference, sizeof reference);
    source.scope = (Span){variable->span.begin, l->scope_end};
    mark_assignment(l, arena_copy(arena, &source, sizeof source), TY_U64, address);
  }
  bind_local(l, variable, arena_copy(l->program->arena, &(Local){.address = address}, sizeof(Local)));
}

static Local *new_local(Lowering *l, const Variable *variable) {
  Local *local = NEW(l->program->arena, Local);
  bool in_register = lives_in_register(variable);
  IrVariable source = {0};
  if (variable->name || !in_register) {
    source = source_variable(l->program, variable->name, variable->type, variable->span);
    source.scope = (Span){variable->span.begin, l->scope_end};
  }
  if (in_register) {
    local->reg = ir_new_reg(l->function, register_type(variable->type));
    if (variable->name) local->source = arena_copy(l->function->arena, &source, sizeof source);
  } else {
    local->symbol =
        ir_local(l->function, MAX(type_size(variable->type), 1), MAX(variable->align, type_align(variable->type)));
    local->symbol->source = source;
  }
  return local;
}

static bool has_bit_fields(const Type *type) {
  while (type->kind == TYPE_ARRAY) type = type->target;
  if (type->kind != TYPE_CLASS || type_size(type) > LARGEST_SEARCHED) return false;
  VEC_EACH (base, type->class->bases)
    if (has_bit_fields(base->class->type)) return true;
  VEC_EACH (field, type->class->fields)
    if ((*field)->bit_width || has_bit_fields((*field)->type)) return true;
  return false;
}

// Setting a bit-field reads the word around it, and an unset word would make the field look unset too.
Local *declare_local(Lowering *l, const Variable *variable) {
  Local *local = new_local(l, variable);
  bind_local(l, variable, local);
  if (has_bit_fields(variable->type)) zero_aggregate(l, local_place(l, local, variable->type));
  return local;
}

IrOperand generic_address(Lowering *l, IrSymbol *symbol) {
  if (l->side == SIDE_HOST) return ir_address(symbol);
  IrInst *cvta = EMIT_AS(l, OP_CVTA, TY_U64, TY_U64, ir_address(symbol));
  cvta->space = symbol->space;
  return result_of(cvta);
}

Place memory_place(Lowering *l, IrOperand address, Type *type) {
  return (Place){.type = type, .span = l->span, .address = address, .align = MAX(type_align(type), 1)};
}

Place local_place(Lowering *l, const Local *local, Type *type) {
  if (local->reg) return (Place){.type = type, .span = l->span, .in_register = local};
  Place place = memory_place(l, local->symbol ? generic_address(l, local->symbol) : local->address, type);
  place.is_whole = local->symbol;
  return place;
}

Place scratch_place(Lowering *l, Type *type) {
  return local_place(l, new_local(l, &(Variable){.type = type, .span = l->span, .address_taken = true}), type);
}

Place scratch_bytes(Lowering *l, uint64_t size, uint32_t align) {
  IrSymbol *symbol = ir_local(l->function, size, align);
  symbol->source.span = l->span;
  return (Place){.span = l->span, .address = generic_address(l, symbol), .align = align};
}

Place part_of(Place whole, uint64_t offset, Type *type, const Field *field) {
  whole.type = type;
  whole.is_whole = field;
  whole.offset += (int64_t)offset;
  if (offset) whole.align = (uint32_t)MIN(whole.align, offset & -offset);
  whole.bit_field = field && field->bit_width ? field : NULL;
  return whole;
}

static Place variable_place(Lowering *l, Variable *variable, Type *type) {
  if (variable->storage == STORAGE_AUTOMATIC) {
    const Local *local = table_get(&l->locals, &variable, sizeof(Variable *));
    return local_place(l, local ? local : declare_local(l, variable), type);
  }
  int first = special_of(variable);
  if (first < 0) return memory_place(l, generic_address(l, reach_variable(l, variable)), type);
  if (l->side == SIDE_HOST)
    diagnose_error(l->program->module->diagnostics, blamed_span(l),
                   "%s exists only on the device, but this code is also called on the host", variable->name);
  Place copy = scratch_place(l, type);
  for (uint64_t axis = 0; axis < 3; axis++) {
    IrOperand value = EMIT(l, OP_MOV, TY_U32, ir_special(first + axis));
    emit_store(l, part_of(copy, 4 * axis, type, NULL), TY_U32, &value, 1);
  }
  return copy;
}

static Place temporary_place(Lowering *l, const Expr *expr) {
  // One that a static reference keeps alive is static too, and has no cleanup.
  Local *local = expr->variable->storage == STORAGE_AUTOMATIC ? declare_local(l, expr->variable) : NULL;
  Place place = local ? local_place(l, local, expr->type) : variable_place(l, expr->variable, expr->type);
  if (expr->left) initialize(l, place, expr->left);
  schedule_destruction(l, expr->variable, local, true);
  return place;
}

// A ?: of places, when the address is all that is needed.
static IrOperand chosen_address(Lowering *l, const Expr *expr) {
  Type pointer = {.kind = TYPE_POINTER, .target = expr->type};
  return lower_value(l,
                     distributed(l, &(Expr){EXPR_ADDRESS, .type = &pointer, .span = expr->span, .left = (Expr *)expr}));
}

// The row or field that a pointer sum indexes. Memory knows only whole variables, so these need a check of their own.
// Running through a whole matrix from its first row, and a short array that stands for a longer one, are idioms.
static Type *indexed_part(const Expr *sum) {
  if (sum->kind != EXPR_POINTER_ADD || sum->scale < 0) return NULL;
  const Expr *whole = sum->left->left;
  Type *array = NULL;
  if (sum->left->kind == EXPR_ADDRESS && whole->kind == EXPR_MEMBER) array = whole->type;
  if (sum->left->kind == EXPR_CONVERT && whole->kind == EXPR_POINTER_ADD &&
      (whole->right->kind != EXPR_INTEGER || whole->right->bits))
    array = whole->type->target;
  return array && array->kind == TYPE_ARRAY && array->count > 1 && array->count <= INT32_MAX &&
                 sum->type->target->unqualified == array->target->unqualified
             ? array
             : NULL;
}

static IrOperand element_address(Lowering *l, const Expr *element) {
  const Expr *sum = element->left;
  Type *array = l->is_users ? indexed_part(sum) : NULL;
  if (!array || (sum->right->kind == EXPR_INTEGER && sum->right->bits < array->count)) return lower_value(l, sum);
  IrOperand pointer = lower_value(l, sum->left), index = lower_value(l, sum->right);
  IrVariable *part = NEW(l->function->arena, IrVariable);
  *part = (IrVariable){.type = source_type_of(l->program, array), .span = sum->left->span};
  IrInst *marker = emit(l, OP_SUBSCRIPT, register_type(sum->right->type), 0, 1);
  marker->src[0] = index;
  marker->offset = (int64_t)array->count;
  marker->variable = part;
  return apply_binary(l, sum, pointer, index);
}

static Place place_of(Lowering *l, const Expr *expr) {
  IrOperand stored;
  if (!expr->is_place) {
    Place scratch = scratch_place(l, expr->type);
    initialize(l, scratch, expr);
    return scratch;
  }
  switch (expr->kind) {
  case EXPR_VARIABLE: return variable_place(l, expr->variable, expr->type);
  case EXPR_FUNCTION: return memory_place(l, ir_address(reach_function(l, expr->function)->symbol), expr->type);
  case EXPR_DEREFERENCE: return memory_place(l, element_address(l, expr), expr->type);
  case EXPR_MEMBER: return part_of(lower_place(l, expr->left), expr->offset, expr->type, expr->field);
  case EXPR_TEMPORARY: return temporary_place(l, expr);
  case EXPR_ASSIGN: return lower_assignment(l, expr, &stored);
  case EXPR_COMMA: return lower_value(l, expr->left), lower_place(l, expr->right);
  default: return memory_place(l, chosen_address(l, expr), expr->type);
  }
}

Place lower_place(Lowering *l, const Expr *expr) {
  if (!descend(l)) return memory_place(l, ir_imm(0), expr->type);
  Span outer = l->span;
  if (expr->span.begin) l->span = expr->span;
  Place place = place_of(l, expr);
  place.span = l->span;
  l->span = outer;
  ascend(l);
  return place;
}

IrOperand address_of(Lowering *l, Place place) {
  if (place.in_register)
    diagnose_unsupported(l->program->module->diagnostics, blamed_span(l),
                         "taking the address of this expression is not supported");
  return place.offset ? EMIT(l, OP_ADD, TY_S64, place.address, ir_imm((uint64_t)place.offset)) : place.address;
}
