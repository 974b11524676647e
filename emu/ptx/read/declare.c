// Declarations of registers, variables, parameters and functions (PTX ISA 5 and 11.2).
#include "ptx/read/reader.h"
#include <string.h>

static const char *const other_words[] = {"reg",    "v2",   "v4",     "align",   "visible",
                                          "extern", "weak", "common", "managed", "ptr"};
static const char *const opaque_words[] = {"b128", "texref", "samplerref", "surfref", "tex", "alias", "attribute"};
static const Spellings others = {other_words, COUNT_OF(other_words)}, opaque = {opaque_words, COUNT_OF(opaque_words)};

static uint32_t alignment(Reader *reader, const Term *attribute) {
  uint64_t align = attribute->parts.count == 1 ? ptx_constant(reader, attribute->parts.first, TY_U64) : 0;
  if (align && !(align & (align - 1)) && align <= 1 << 20) return (uint32_t)align;
  ptx_error(reader, attribute->span, ".align takes a power of two, such as 4");
  return 1;
}

static void take_attributes(Reader *reader, const Statement *declaration, Shape *shape) {
  bool describes_target = false; // all that follows .ptr is about what the parameter points to
  EACH_TERM (attribute, declaration->attributes) {
    const char *word = attribute->name;
    int type = ptx_spelled(&ptx_types, word), space = ptx_spelled(&ptx_spaces, word);
    describes_target |= !strcmp(word, "ptr");
    if (type > 0)
      shape->type = type;
    else if (ptx_spelled(&opaque, word) >= 0)
      ptx_unsupported(reader, attribute->span, "declaring with .%s is not supported", word);
    else if (space < 0 && ptx_spelled(&others, word) < 0)
      ptx_error(reader, attribute->span, "PTX has no directive or type '.%s'", word);
    else if (describes_target)
      continue;
    else if (space > 0)
      shape->space = space;
    else if (!strcmp(word, "align"))
      shape->align = alignment(reader, attribute);
    else if (!strcmp(word, "v2") || !strcmp(word, "v4"))
      shape->lanes = (uint32_t)(word[1] - '0');
  }
}

static Shape shape_of(Reader *reader, const Statement *declaration) {
  const Term *name = declaration->name;
  Shape shape = {.lanes = 1};
  take_attributes(reader, declaration, &shape);
  if (!shape.space == !ptx_attribute(declaration, "reg"))
    ptx_error(reader, name->span, "'%s' needs one state space: .reg, .param, .shared, .global, .const or .local",
              name->name);
  if (!shape.type) ptx_error(reader, name->span, "'%s' needs a type, such as .u32 or .f32", name->name);
  if (shape.type == TY_PRED && shape.space) ptx_error(reader, name->span, "a predicate can only be a .reg");
  if (declaration->range && shape.space)
    ptx_unsupported(reader, name->span, "a range of names is only supported for .reg");
  if (declaration->operands.count && !shape.space)
    ptx_error(reader, name->span, "registers cannot form an array")->fix =
        ptx_fix(reader, "'%s<4>' declares %s0 to %s3", name->name, name->name, name->name);
  if (declaration->initial && shape.space != SPACE_GLOBAL && shape.space != SPACE_CONST)
    ptx_error(reader, declaration->initial->span, "only .global and .const variables can have initial values");
  if (!shape.type) shape.type = TY_B32;

  shape.size = (uint64_t)ir_type_size(shape.type) * shape.lanes;
  shape.align = MAX(shape.align, (uint32_t)shape.size);
  shape.is_aggregate = shape.lanes > 1 || declaration->operands.count;
  EACH_TERM (dimension, declaration->operands) {
    uint64_t count = ptx_constant(reader, dimension, TY_U64);
    if (!count && declaration->initial) count = declaration->initial->parts.count;
    if (!count && !ptx_attribute(declaration, "extern"))
      ptx_error(reader, name->span, "'%s' needs a size, unless it is .extern", name->name);
    if (__builtin_mul_overflow(shape.size, count, &shape.size) || shape.size > UINT32_MAX) {
      ptx_report(reader, DIAG_LIMIT, name->span, "'%s' takes more than 4 GiB", name->name);
      shape.size = 0;
    }
  }
  return shape;
}

const SourceType *ptx_source_type(Arena *arena, IrType type, uint64_t count) {
  SourceType *made = NEW(arena, SourceType);
  const char *name = ptx_types.words[type];
  if (count)
    *made = (SourceType){SOURCE_ARRAY, arena_format(arena, "%s[%llu]", name, (unsigned long long)count),
                         count * ir_type_size(type), .element = ptx_source_type(arena, type, 0), .count = count};
  else
    *made = (SourceType){SOURCE_SCALAR, name, ir_type_size(type),
                         .scalar = TYPES_BITS >> type & 1 ? ptx_sized(TY_U8, ir_type_size(type)) : type};
  return made;
}

static const char *kept_name(Reader *reader, const Statement *declaration) {
  return arena_string(reader->module->arena, declaration->name->name, strlen(declaration->name->name));
}

// A symbol that CUDA source declares keeps the source's name and type.
static void describe(Reader *reader, IrSymbol *symbol, const Statement *declaration, Shape shape) {
  Arena *arena = reader->module->arena;
  symbol->space = shape.space;
  symbol->size = shape.size;
  symbol->align = MAX(symbol->align, shape.align);
  if (symbol->source.type && symbol->source.type->size == shape.size) return;
  uint64_t count = shape.is_aggregate ? shape.size / ir_type_size(shape.type) : 0;
  symbol->source = (IrVariable){ptx_source_name(arena, kept_name(reader, declaration)),
                                shape.size ? ptx_source_type(arena, shape.type, count) : NULL, declaration->name->span,
                                reader->scope->span};
}

static IrSymbol *new_local(Reader *reader, const Statement *declaration, Shape shape) {
  IrSymbol *local = ir_local(reader->function, shape.size, shape.align);
  shape.space = SPACE_LOCAL;
  describe(reader, local, declaration, shape);
  return local;
}

static IrSymbol *new_static(Reader *reader, const Statement *declaration, Shape shape) {
  bool is_extern = ptx_attribute(declaration, "extern");
  IrSymbol *symbol = shape.space == SPACE_SHARED || (reader->function && !is_extern && reader->linking == PTX_SUPPLY)
                         ? ir_private_symbol(reader->module, kept_name(reader, declaration))
                         : ptx_link(reader, declaration);
  if (is_extern && symbol->space) return symbol;
  if (symbol->size && (symbol->size != shape.size || symbol->space != shape.space))
    ptx_error(reader, declaration->name->span,
              "'%s' is %llu bytes of .%s memory here, but %llu bytes of .%s memory in another file",
              symbol->source.name, (unsigned long long)shape.size, ptx_spaces.words[shape.space],
              (unsigned long long)symbol->size, ptx_spaces.words[symbol->space]);
  describe(reader, symbol, declaration, shape);
  symbol->defined = !is_extern;
  symbol->managed = ptx_attribute(declaration, "managed");
  symbol->initial_size = symbol->relocations.count = 0;
  return symbol;
}

// A name may be declared before it is defined.
static Name *declare_again(Reader *reader, const Statement *declaration) {
  Name *name = table_get(&reader->scope->names, declaration->name->name, strlen(declaration->name->name));
  bool promised = name && name->kind == NAME_SYMBOL && name->declaration &&
                  name->declaration->kind == declaration->kind &&
                  (declaration->kind == STATEMENT_FUNCTION ? !name->declaration->has_body || !declaration->has_body
                                                           : !!ptx_attribute(name->declaration, "extern"));
  return promised ? name : ptx_declare(reader, declaration, NAME_SYMBOL);
}

void ptx_declare_variable(Reader *reader, const Statement *declaration) {
  Shape shape = shape_of(reader, declaration);
  bool per_thread = !shape.space || shape.space == SPACE_PARAM || shape.space == SPACE_LOCAL;
  if (per_thread && !reader->function)
    ptx_error(reader, declaration->name->span, "'%s' belongs to a thread, so it must be declared inside a function",
              declaration->name->name);
  if (reader->failed && (shape.space || !reader->function)) {
    ptx_declare(reader, declaration, NAME_UNKNOWN);
    return;
  }
  NameKind kind = declaration->range           ? NAME_RANGE
                  : !shape.space               ? NAME_REGISTER
                  : shape.space == SPACE_PARAM ? NAME_PARAMETER
                                               : NAME_SYMBOL;
  Name *name = kind == NAME_SYMBOL ? declare_again(reader, declaration) : ptx_declare(reader, declaration, kind);
  name->shape = shape;
  name->declaration = declaration;
  if (kind == NAME_REGISTER || (kind == NAME_PARAMETER && !shape.is_aggregate))
    ptx_give_registers(reader, name, declaration->name->name);
  else if (kind != NAME_RANGE)
    name->value =
        ir_address(per_thread ? new_local(reader, declaration, shape) : new_static(reader, declaration, shape));
  if (declaration->initial && !reader->failed) ptx_initialize(reader, name->value.symbol, declaration, shape);
}

static Shape parameter_shape(Reader *reader, const Statement *parameter, bool of_kernel) {
  Shape shape = shape_of(reader, parameter);
  if (shape.space != SPACE_PARAM && (of_kernel || shape.space))
    ptx_error(reader, parameter->name->span,
              of_kernel ? "a kernel's parameters must be .param" : "a function's parameters must be .reg or .param");
  if (!shape.space && shape.is_aggregate)
    ptx_unsupported(reader, parameter->name->span, "a vector register as a parameter is not supported");
  return shape;
}

static Signature signature_of(Reader *reader, const Statement *declaration, bool is_kernel) {
  Signature signature = {0};
  EACH_STATEMENT (result, declaration->results)
    VEC_PUSH(reader->arena, signature.results, parameter_shape(reader, result, false));
  EACH_STATEMENT (parameter, declaration->parameters)
    VEC_PUSH(reader->arena, signature.parameters, parameter_shape(reader, parameter, is_kernel));
  if (is_kernel && signature.results.count)
    ptx_error(reader, declaration->name->span, "a kernel returns nothing: store its results to global memory");
  return signature;
}

void ptx_declare_prototype(Reader *reader, const Statement *declaration) {
  ptx_declare(reader, declaration, NAME_PROTOTYPE)->signature = signature_of(reader, declaration, false);
}

// `earlier` is the function as it was declared before, perhaps by CUDA source.
static void add_kernel_parameter(Reader *reader, Name *name, const IrFunction *earlier) {
  IrFunction *kernel = reader->function;
  IrSymbol *symbol = NEW(kernel->arena, IrSymbol);
  *symbol = (IrSymbol){
      .link_name = kept_name(reader, name->declaration), .index = kernel->kernel_params.count, .defined = true};
  describe(reader, symbol, name->declaration, name->shape);
  symbol->source.name = symbol->link_name;
  if (symbol->index < earlier->kernel_params.count && reader->linking == PTX_REPLACE)
    symbol->source = earlier->kernel_params.items[symbol->index]->source;
  VEC_PUSH(kernel->arena, kernel->kernel_params, symbol);
  name->value = ir_address(symbol);
}

static void add_parameter(Reader *reader, const Statement *declaration, Shape shape, bool is_result,
                          const IrFunction *earlier) {
  IrFunction *function = reader->function;
  NameKind kind = function->kind == FUNCTION_KERNEL ? NAME_SYMBOL : shape.space ? NAME_PARAMETER : NAME_REGISTER;
  Name *name = ptx_declare(reader, declaration, kind);
  name->shape = shape;
  if (kind == NAME_SYMBOL) {
    add_kernel_parameter(reader, name, earlier);
    return;
  }
  if (shape.is_aggregate)
    name->value = ir_reg(ir_new_reg(function, TY_U64));
  else
    ptx_give_registers(reader, name, declaration->name->name);
  if (is_result && !shape.is_aggregate) {
    VEC_PUSH(function->arena, function->results, ptx_register_type(shape.type));
    VEC_PUSH(reader->arena, reader->results, name);
  } else {
    VEC_PUSH(function->arena, function->params, name->value.reg);
  }
}

static uint32_t register_width(const IrFunction *function, IrReg reg) {
  return ir_type_size(function->regs.items[reg].type);
}

static bool same_signature(const IrFunction *a, const IrFunction *b) {
  if (a->kind != b->kind || a->params.count != b->params.count || a->results.count != b->results.count ||
      a->kernel_params.count != b->kernel_params.count)
    return false;
  for (uint32_t i = 0; i < a->params.count; i++)
    if (register_width(a, a->params.items[i]) != register_width(b, b->params.items[i])) return false;
  for (uint32_t i = 0; i < a->results.count; i++)
    if (ir_type_size(a->results.items[i]) != ir_type_size(b->results.items[i])) return false;
  for (uint32_t i = 0; i < a->kernel_params.count; i++)
    if (a->kernel_params.items[i]->size != b->kernel_params.items[i]->size) return false;
  return true;
}

// PTX ISA 11.4.
static void tune(Reader *reader, const Statement *declaration) {
  static const char *const words[] = {"maxntid", "reqntid", "minnctapersm", "maxnreg",  "entry",       "func",
                                      "visible", "extern",  "weak",         "noreturn", "maxnctapersm"};
  IrFunction *function = reader->function;
  uint32_t *bounds[] = {&function->max_threads, &function->max_threads, &function->min_blocks,
                        &function->max_registers};
  EACH_TERM (attribute, declaration->attributes) {
    int which = ptx_spelled(&(Spellings){words, COUNT_OF(words)}, attribute->name);
    if (which < 0 && strstr(attribute->name, "cluster"))
      ptx_unsupported(reader, attribute->span, "clusters of blocks (.%s) are not supported", attribute->name);
    if (which < 0) ptx_error(reader, attribute->span, "a function cannot have '.%s'", attribute->name);
    if (which < 0 || which >= (int)COUNT_OF(bounds)) continue;
    *bounds[which] = attribute->parts.count != 0;
    EACH_TERM (number, attribute->parts) *bounds[which] *= (uint32_t)ptx_constant(reader, number, TY_U32);
  }
}

void ptx_declare_function(Reader *reader, const Statement *declaration) {
  bool is_kernel = ptx_attribute(declaration, "entry");
  Name *name = declare_again(reader, declaration);
  IrSymbol *symbol = name->value.kind == OPERAND_SYMBOL ? name->value.symbol : ptx_link(reader, declaration);
  name->value = ir_address(symbol);
  name->signature = signature_of(reader, declaration, is_kernel);
  if (declaration->has_body) name->declaration = declaration;
  if (declaration->garbled && !is_kernel) name->kind = NAME_UNKNOWN;

  IrFunction earlier = symbol->function ? *symbol->function : (IrFunction){0};
  IrFunction *function = reader->function =
      ir_function(reader->module, symbol, is_kernel ? FUNCTION_KERNEL : FUNCTION_DEVICE);
  function->from_ptx = true;
  if (!symbol->source.span.begin)
    symbol->source = (IrVariable){ptx_source_name(function->arena, symbol->link_name), .span = declaration->name->span};
  tune(reader, declaration);
  ptx_open_scope(reader, declaration->span);
  reader->results.count = 0;
  const Shape *shape = name->signature.results.items;
  EACH_STATEMENT (result, declaration->results) add_parameter(reader, result, *shape++, true, &earlier);
  shape = name->signature.parameters.items;
  EACH_STATEMENT (parameter, declaration->parameters) add_parameter(reader, parameter, *shape++, false, &earlier);

  bool was_typed = earlier.from_ptx || earlier.blocks.count || earlier.kernel_params.count || earlier.params.count;
  if (was_typed && !same_signature(&earlier, function)) {
    Diagnostic *error =
        ptx_error(reader, declaration->name->span,
                  "the parameters of '%s' differ in number or size from its other declaration", symbol->source.name);
    diagnostic_note(reader->module->diagnostics, error, symbol->source.span, "it is declared here");
  }
  if (declaration->has_body) {
    symbol->defined = true;
    reader->block = ir_new_block(function);
    reader->outermost = reader->scope;
    reader->garbled = declaration->garbled;
    return;
  }
  if (earlier.blocks.count) *function = earlier;
  reader->scope = reader->scope->parent;
  reader->function = NULL;
}
