// Registers, constants, addresses and special registers, each checked against the type that its place wants.
#include "ir/evaluate_float.h"
#include "ptx/read/reader.h"
#include <string.h>

static const char *spelled(IrType type) { return ptx_types.words[type]; }
static bool is_bits(IrType type) { return TYPES_BITS >> type & 1; }

uint64_t ptx_constant(Reader *reader, const Term *term, IrType type) {
  term = ptx_unwrapped(term);
  uint32_t size = ir_type_size(type);
  bool is_bound = term->name != NULL; // a constant operand of an asm statement is bits, as a register would be
  if (term->kind == TERM_INTEGER && (is_bound || !ir_is_float(type)))
    return type == TY_PRED ? term->bits != 0 : low_bits(term->bits, 8 * size);
  if (term->kind == TERM_FLOAT && (type == TY_F32 || type == TY_F64 || type == TY_B32 || type == TY_B64)) {
    IrType wanted = size == 4 ? TY_F32 : TY_F64;
    return wanted == term->type ? term->bits
                                : evaluate_float_conversion(MODEL(CVT, wanted, .from = term->type), term->bits);
  }
  if (term->kind > TERM_FLOAT)
    ptx_error(reader, term->span, "this must be a constant");
  else if (type == TY_F32 || type == TY_F64)
    ptx_error(reader, term->span, "this constant is an integer, but .%s is wanted", spelled(type))->fix =
        ptx_fix(reader, "write it as %lld.0", (long long)term->bits);
  else if (ir_is_float(type))
    ptx_error(reader, term->span, "PTX has no constants of type .%s", spelled(type))->fix =
        "put its bits in a register first, with mov.b16 or mov.b32";
  else
    ptx_error(reader, term->span, "this constant is a float, but .%s is wanted", spelled(type));
  return 0;
}

// PTX ISA 9.4: integers of either sign mix, and .b types mix with everything.
static bool suits(IrType held, IrType type, Fit fit) {
  if (held == TY_PRED || type == TY_PRED) return held == type;
  if (ir_type_size(held) != ir_type_size(type))
    return fit == FIT_WIDER && ir_type_size(held) > ir_type_size(type) && !ir_is_float(held) && !ir_is_float(type);
  return held == type || is_bits(held) || is_bits(type) || (!ir_is_float(held) && !ir_is_float(type));
}

// An asm statement's operands have only a width.
static const Name *bound_name(Reader *reader, const Term *term) {
  Name *name = NEW(reader->arena, Name);
  IrType type = reader->function->regs.items[term->bits].type;
  if (type != TY_PRED) type = ptx_sized(TY_B8, ir_type_size(type));
  *name = (Name){.kind = NAME_REGISTER, .shape = {.type = type, .lanes = 1}, .value = ir_reg((IrReg)term->bits)};
  return name;
}

static const Name *name_in(Reader *reader, const Term *term) {
  if (term->kind == TERM_BOUND) return bound_name(reader, term);
  if (ptx_is_special(reader, term)) {
    ptx_error(reader, term->span, "only mov can read the special register %s, and nothing can write it", term->name)
        ->fix = ptx_fix(reader, "copy it to a register first, as in 'mov.u32 %%r1, %s;'", term->name);
    return NULL;
  }
  return term->kind == TERM_NAME || term->kind == TERM_ELEMENT ? ptx_resolve(reader, term) : NULL;
}

static const Name *register_in(Reader *reader, const Term *term, IrType type, Fit fit) {
  const Name *name = name_in(reader, term);
  if (!name || name->kind != NAME_REGISTER || term->kind == TERM_ELEMENT || term->offset) {
    Diagnostic *error = ptx_error(reader, term->span, "this operand must be a register of type .%s", spelled(type));
    if (term->kind == TERM_ADDRESS || (name && (name->kind == NAME_SYMBOL || name->kind == NAME_PARAMETER)))
      error->fix = "only ld, st, atom and red reach memory and parameters: load it into a register first";
    return NULL;
  }
  IrType held = name->shape.type;
  if (name->shape.lanes > 1) {
    ptx_error(reader, term->span, "'%s' is a vector: name one element, as in %s.x", term->name, term->name);
  } else if (!suits(held, type, fit)) {
    ptx_error(reader, term->span, "'%s' is .%s, but this operand must be .%s", term->name, spelled(held), spelled(type))
        ->fix = term->kind == TERM_BOUND
                    ? "its constraint gives its width: \"h\" is 16 bits, \"r\" and \"f\" are 32, \"l\" and \"d\" are 64"
                : held == TY_PRED || type == TY_PRED
                    ? "setp makes a predicate from numbers, and selp makes a number from a predicate"
                    : "PTX never converts by itself: use cvt, or a register of the right type";
  } else if (term->negated && type != TY_PRED) {
    ptx_error(reader, term->span, "only a predicate can have a '!'");
  } else {
    return name;
  }
  return NULL;
}

IrOperand ptx_source(Reader *reader, const Term *term, IrType type, Fit fit) {
  term = ptx_unwrapped(term);
  if (term->kind <= TERM_FLOAT) return ir_imm(ptx_constant(reader, term, type));
  const Name *name = register_in(reader, term, type, fit);
  if (!name) return ir_imm(0);
  return term->negated ? STEP(NOT, TY_PRED, name->value) : name->value;
}

IrReg ptx_destination(Reader *reader, const Term *term, IrType type, Fit fit) {
  if (term->negated || term->kind <= TERM_FLOAT)
    ptx_error(reader, term->span, "the result must go to a register")->fix =
        "the destination comes first, then the sources";
  bool discarded = term->kind == TERM_NAME && !strcmp(term->name, "_");
  const Name *name = discarded ? NULL : register_in(reader, term, type, fit);
  if (!name) return ir_new_reg(reader->function, ptx_register_type(type));
  if (name->variable) VEC_PUSH(reader->arena, reader->assigned, name);
  return name->value.reg;
}

void ptx_elements(Reader *reader, const Term *term, uint32_t count, const Term **elements) {
  for (uint32_t i = 0; i < count; i++) elements[i] = term;
  if (term->kind == TERM_VECTOR && term->parts.count == count) {
    EACH_TERM (part, term->parts) *elements++ = part;
    return;
  }
  if (count == 1 && term->kind != TERM_VECTOR) return;
  const Name *name = term->kind == TERM_NAME ? ptx_resolve(reader, term) : NULL;
  if (!name || name->kind != NAME_REGISTER || name->shape.lanes != count) {
    ptx_error(reader, term->span,
              count == 1 ? "this operand must be one value; %u is all that fits without .v2 or .v4"
                         : "this operand must be %u values in braces",
              count);
    return;
  }
  for (uint32_t i = 0; i < count; i++) {
    Term *element = arena_copy(reader->arena, term, sizeof *term);
    element->name = arena_format(reader->arena, "%s.%c", term->name, "xyzw"[i]);
    elements[i] = element;
  }
}

void ptx_sources(Reader *reader, const Term *term, IrType type, Fit fit, uint32_t count, IrOperand *sources) {
  const Term *elements[MOST_ELEMENTS];
  ptx_elements(reader, term, count, elements);
  for (uint32_t i = 0; i < count; i++) sources[i] = ptx_source(reader, elements[i], type, fit);
}

void ptx_destinations(Reader *reader, const Term *term, IrType type, Fit fit, uint32_t count, IrReg *destinations) {
  const Term *elements[MOST_ELEMENTS];
  ptx_elements(reader, term, count, elements);
  for (uint32_t i = 0; i < count; i++) destinations[i] = ptx_destination(reader, elements[i], type, fit);
}

const Term *ptx_first_of_pair(const Term *term, const Term **second) {
  *second = term->kind == TERM_PAIR ? term->parts.last : NULL;
  return *second ? term->parts.first : term;
}

// The 4 of `name+4`, or where `name[4]` lies.
static int64_t offset_in(Reader *reader, const Term *term, const Name *name) {
  if (term->kind != TERM_ELEMENT) return term->offset;
  return (int64_t)(ptx_constant(reader, term->parts.first, TY_S64) * ir_type_size(name->shape.type) *
                   name->shape.lanes);
}

static Address variable_address(Reader *reader, const Term *term, const Name *name, IrSpace space) {
  Address address = {name->value, offset_in(reader, term, name), name->shape.space, NULL};
  if (name->kind == NAME_PARAMETER) {
    address.space = name->value.kind == OPERAND_SYMBOL ? SPACE_LOCAL : SPACE_GENERIC;
    address.parameter = name;
  }
  if (space && space != name->shape.space)
    ptx_error(reader, term->span, "'%s' is declared .%s, but this instruction says .%s", term->name,
              ptx_spaces.words[name->shape.space], ptx_spaces.words[space]);
  return address;
}

Address ptx_address(Reader *reader, const Term *term, IrSpace space) {
  Address address = {.base = ir_imm(0), .space = space};
  if (term->kind != TERM_ELEMENT && (term->kind != TERM_ADDRESS || term->parts.count != 1)) {
    ptx_error(reader, term->span, "this operand must be an address in square brackets, such as [%%rd1] or [%%rd1+4]");
    return address;
  }
  if (term->kind == TERM_ADDRESS) term = ptx_unwrapped(term->parts.first);
  if (term->kind == TERM_INTEGER) return (Address){.base = ir_imm(term->bits), .space = space};
  const Name *name = name_in(reader, term);
  if (name && name->shape.space) return variable_address(reader, term, name, space);

  Term base = *term;
  base.offset = 0;
  bool is_short = name && name->kind == NAME_REGISTER && ir_type_size(name->shape.type) == 4;
  if (is_short && space != SPACE_SHARED)
    ptx_error(reader, term->span, "'%s' has 32 bits, but only a .shared address fits in fewer than 64", term->name)
        ->fix = "keep addresses in .b64 registers; mul.wide turns a 32-bit index into a 64-bit offset";
  address.base = ptx_source(reader, &base, is_short ? TY_U32 : TY_U64, FIT_EXACT);
  address.offset = term->offset;
  if (space == SPACE_PARAM && reader->function->kind != FUNCTION_KERNEL) address.space = SPACE_GENERIC;
  return address;
}

IrOperand ptx_value_or_address(Reader *reader, const Term *term, IrType type) {
  const Name *name = term->kind == TERM_NAME || term->kind == TERM_ELEMENT ? ptx_resolve(reader, term) : NULL;
  if (!name || (name->kind != NAME_SYMBOL && name->kind != NAME_PARAMETER))
    return ptx_source(reader, term, type, FIT_EXACT);
  if (ir_is_float(type) || ir_type_size(type) < (name->shape.space == SPACE_SHARED ? 4 : 8))
    ptx_error(reader, term->span, "this takes the address of '%s', which does not fit in .%s", term->name,
              spelled(type))
        ->fix = ptx_fix(reader, "use .u64 for its address, or ld with [%s] for its value", term->name);
  IrOperand address = name->value;
  if (name->kind == NAME_PARAMETER && !name->shape.is_aggregate) { // a register has no address, so it is copied
    address = ir_address(ir_local(reader->function, name->shape.size, name->shape.align));
    address.symbol->source.name = arena_string(reader->function->arena, term->name, strlen(term->name));
    ptx_emit(reader,
             MODEL(ST, ptx_sized(TY_B8, (uint32_t)name->shape.size), .space = SPACE_LOCAL, .mods = MOD_UNCOUNTED), 0,
             NULL, OPERANDS(address, name->value));
  }
  int64_t offset = offset_in(reader, term, name);
  if (!offset || reader->failed) return address;
  return STEP(ADD, ptx_sized(TY_U8, ir_type_size(type)), STEP(MOV, type, address),
              ir_imm(low_bits((uint64_t)offset, 8 * ir_type_size(type))));
}
