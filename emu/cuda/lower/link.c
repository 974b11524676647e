// Linking: finds the one definition of each function and variable among all files, and makes its symbol when code
// first reaches it.
#include "cuda/lower/lowering.h"
#include <string.h>

enum { LONGEST_QUOTED = 24 };

static Entity *entity_named(Program *program, IrSide side, const ParsedFile *file, LinkName name) {
  const char *key = name.is_private ? arena_format(program->arena, "%s %p", name.text, (const void *)file) : name.text;
  TableEntry *entry = table_entry(&program->entities[side], key, strlen(key));
  if (!entry->value) entry->value = arena_copy(program->arena, &(Entity){.name = name, .file = file}, sizeof(Entity));
  return entry->value;
}

static Entity *unlinked_entity(Program *program, const ParsedFile *file, LinkName name) {
  name.is_private = true;
  return arena_copy(program->arena, &(Entity){.name = name, .file = file}, sizeof(Entity));
}

static void report_duplicate(Program *program, const char *name, Span again, Span first) {
  Diagnostics *diagnostics = program->module->diagnostics;
  Diagnostic *error = diagnose_error(diagnostics, again, "%s is defined in more than one file", name);
  if (again.begin == first.begin)
    error->fix = "Several files include this definition. Mark it inline or static, or move it to one source file.";
  else
    diagnostic_note(diagnostics, error, first, "it is also defined here");
}

bool runs_on(const Function *function, IrSide side) {
  return function->sides & (side == SIDE_HOST ? ON_HOST : ON_DEVICE);
}

// Different templates or instances, whose names differ only in what the mangler leaves out. A kernel is the one
// function that a file can hold twice: once in each side's tree.
static bool are_namesakes(const Entity *known, const ParsedFile *file, const Function *function) {
  if (!function->body || function->linkage == LINKAGE_EXTERNAL || known->function->linkage == LINKAGE_EXTERNAL)
    return false;
  return !function->is_kernel && (known->file == file || known->function->span.begin != function->span.begin);
}

static Entity *function_entity(Program *program, const ParsedFile *file, Function *function, IrSide side) {
  if (function->lowered[side]) return function->lowered[side];
  LinkName name = mangle_function(program->arena, function);
  Entity *entity = entity_named(program, side, file, name);
  bool is_defined = entity->function && entity->function->body;
  if (is_defined && are_namesakes(entity, file, function)) {
    entity = unlinked_entity(program, file, name);
    is_defined = false;
  }
  bool is_strong = function->body && function->linkage == LINKAGE_EXTERNAL && entity->file != file;
  if (is_defined && is_strong && entity->function->linkage == LINKAGE_EXTERNAL) {
    if (side == SIDE_HOST || !runs_on(function, SIDE_HOST))
      report_duplicate(program, function->name, function->span, entity->function->span);
  } else if (!entity->symbol && (!is_defined || is_strong)) {
    entity->function = function;
    entity->file = file;
  }
  return function->lowered[side] = entity;
}

static IrSide side_of(const Variable *variable, IrSide user) {
  return variable->storage >= STORAGE_DEVICE ? SIDE_DEVICE : user;
}

static bool is_local(const Variable *variable) {
  return variable->scope && (variable->scope->kind == SCOPE_FUNCTION || variable->scope->kind == SCOPE_BLOCK);
}

// Literals, a function's own variables and the device's copies of host constants belong to the code that names them.
static Entity *variable_entity(Program *program, const ParsedFile *file, Variable *variable, IrSide side) {
  if (variable->lowered[side]) return variable->lowered[side];
  LinkName name = mangle_variable(program->arena, variable);
  bool is_own = variable->storage == STORAGE_LITERAL || !variable->name ||
                (is_local(variable) && variable->is_defined) ||
                (variable->storage == STORAGE_SHARED && !variable->is_defined) ||
                (variable->storage == STORAGE_STATIC && side == SIDE_DEVICE);
  Entity *entity = is_own ? unlinked_entity(program, file, name) : entity_named(program, side, file, name);
  if (!entity->symbol && !(entity->variable && entity->variable->is_defined)) {
    entity->variable = variable;
    entity->file = file;
  } else if (variable->is_defined && variable->linkage == LINKAGE_EXTERNAL && entity->file != file) {
    report_duplicate(program, variable->name, variable->span, entity->variable->span);
  }
  return variable->lowered[side] = entity;
}

void link_definitions(Program *program, const ParsedFile *file) {
  for (IrSide side = SIDE_HOST; side <= SIDE_DEVICE; side++) {
    VEC_EACH (function, file->units[side]->functions)
      if (runs_on(*function, side)) function_entity(program, file, *function, side);
    VEC_EACH (variable, file->units[side]->variables)
      if (side_of(*variable, SIDE_HOST) == side) variable_entity(program, file, *variable, side);
  }
}

// Private names may repeat, but PTX has only one scope for them.
static IrSymbol *new_symbol(Program *program, IrSide side, LinkName name) {
  IrModule *module = program->module;
  if (!name.is_private) return ir_linked_symbol(module, side, name.text);
  bool is_taken = false;
  if (side == SIDE_DEVICE) {
    TableEntry *entry = table_entry(&program->device_names, name.text, strlen(name.text));
    is_taken = entry->value || table_get(&program->entities[side], name.text, strlen(name.text));
    entry->value = module;
  }
  return ir_private_symbol(module, is_taken ? arena_format(module->arena, "%s$%u", name.text, module->symbols.count)
                                            : arena_string(module->arena, name.text, strlen(name.text)));
}

// As under nvcc, the address that host code takes of a __device__ function is a stand-in's, which no kernel can call.
static IrSide function_side(const Lowering *l, const Function *function) {
  return function->is_kernel || (l->side == SIDE_DEVICE && runs_on(function, SIDE_DEVICE)) ? SIDE_DEVICE : SIDE_HOST;
}

static bool pass_alike(const Type *a, const Type *b) {
  return type_size(a) == type_size(b) && type_is_floating(a) == type_is_floating(b) &&
         type_is_aggregate(a) == type_is_aggregate(b);
}

// A link name leaves out the result's type, and in C the parameters' too, so a real linker would say nothing.
void check_declaration(Lowering *l, const Function *declared, const Function *defined) {
  Type *a = declared->type, *b = defined->type;
  bool agree = a->parameters.count == b->parameters.count && a->is_variadic == b->is_variadic &&
               pass_alike(a->target, b->target);
  for (uint32_t i = 0; agree && i < a->parameters.count; i++)
    agree = pass_alike(a->parameters.items[i], b->parameters.items[i]);
  if (agree) return;
  Program *program = l->program;
  Diagnostic *warning =
      diagnose_warning(program->module->diagnostics, blamed_span(l), "%s is declared as '%s', but defined as '%s'",
                       declared->name, type_name(program->arena, a), type_name(program->arena, b));
  warning->fix = "Declare it once in a header, and include that in both files.";
  diagnostic_note(program->module->diagnostics, warning, defined->span, "it is defined here");
}

Entity *reach_function(Lowering *l, Function *function) {
  Program *program = l->program;
  if (l->side == SIDE_DEVICE && function->device_version) function = function->device_version;
  IrSide side = function_side(l, function);
  Entity *entity = function_entity(program, l->file, function, side);
  if (entity->symbol) return entity;
  function = entity->function;
  entity->reached_from = blamed_span(l);
  IrSymbol *symbol = entity->symbol = new_symbol(program, side, entity->name);
  symbol->defined = function->body;
  symbol->source.name = arena_string(program->module->arena, function->name, strlen(function->name));
  symbol->source.span = function->body ? function->span : entity->reached_from;
  IrFunctionKind kind = function->is_kernel ? FUNCTION_KERNEL : side == SIDE_HOST ? FUNCTION_HOST : FUNCTION_DEVICE;
  declare_signature(program, ir_function(program->module, symbol, kind), function);
  VEC_PUSH(program->arena, program->reached, entity);
  return entity;
}

IrSymbol *runtime_function(Lowering *l, const char *name, IrType result, const IrType *parameters) {
  return ir_runtime_function(l->program->module, l->side, name, result, parameters, blamed_span(l));
}

// A table of virtual functions holds null for those of the other side.
void lower_initial_value(Program *program, Entity *entity) {
  IrSymbol *symbol = entity->symbol;
  const Variable *variable = entity->variable;
  IrSide side = symbol->space == SPACE_HOST ? SIDE_HOST : SIDE_DEVICE;
  Lowering *l =
      &(Lowering){.program = program, .entity = entity, .file = entity->file, .side = side, .span = variable->span};
  Arena *arena = program->module->arena;
  symbol->initial_size = variable->image.size;
  if (variable->image.size) symbol->initial = arena_copy(arena, variable->image.bytes, variable->image.size);
  VEC_EACH (each, variable->image.relocations) {
    Function *function = each->function;
    if (function && variable->storage == STORAGE_LITERAL && !runs_on(function, l->side) && !function->device_version)
      continue;
    IrSymbol *target = function ? reach_function(l, function)->symbol : reach_variable(l, each->variable);
    VEC_PUSH(arena, symbol->relocations, (IrRelocation){each->offset, target, each->addend});
  }
}

static void check_side(Lowering *l, const Variable *variable) {
  Diagnostics *diagnostics = l->program->module->diagnostics;
  if (l->side == SIDE_HOST && variable->storage == STORAGE_SHARED)
    diagnose_error(diagnostics, blamed_span(l), "%s is __shared__, so it exists only while a kernel runs",
                   variable->name);
  if (l->side == SIDE_DEVICE && variable->storage == STORAGE_STATIC && variable->name && !is_local(variable) &&
      !variable->is_constant)
    diagnose_error(diagnostics, blamed_span(l), "%s is a host variable, so device code cannot use it", variable->name)
        ->fix = "Pass it as an argument, or declare it __device__, __constant__ or __managed__.";
}

// Messages quote a short string.
static const char *literal_name(const Program *program, Span span) {
  const char *text = span.end - span.begin <= LONGEST_QUOTED ? source_text(program->module->sources, span) : "";
  return *text == '"' ? text : "literal";
}

IrSymbol *reach_variable(Lowering *l, Variable *variable) {
  static const IrSpace spaces[] = {[STORAGE_CONSTANT] = SPACE_CONST, [STORAGE_SHARED] = SPACE_SHARED};
  check_side(l, variable);
  IrSide side = side_of(variable, l->side);
  Entity *entity = variable_entity(l->program, l->file, variable, side);
  if (entity->symbol) return entity->symbol;
  variable = entity->variable;
  IrSymbol *symbol = entity->symbol = new_symbol(l->program, side, entity->name);
  symbol->defined = variable->is_defined || variable->is_constant || variable->storage == STORAGE_LITERAL;
  bool is_known = symbol->defined || variable->storage == STORAGE_SHARED;
  symbol->source =
      source_variable(l->program, variable->name, variable->type, is_known ? variable->span : blamed_span(l));
  if (variable->storage == STORAGE_LITERAL) symbol->source.name = literal_name(l->program, variable->span);
  symbol->space = side == SIDE_HOST ? SPACE_HOST : spaces[variable->storage] ? spaces[variable->storage] : SPACE_GLOBAL;
  symbol->size = type_size(variable->type);
  symbol->align = MAX(MAX(variable->align, type_align(variable->type)), 1);
  if (variable->storage == STORAGE_SHARED && !symbol->defined) symbol->align = MAX(symbol->align, 16);
  symbol->managed = variable->storage == STORAGE_MANAGED;
  symbol->read_only =
      variable->storage == STORAGE_LITERAL || (variable->storage == STORAGE_STATIC && variable->is_constant);
  entity->reached_from = blamed_span(l);
  VEC_PUSH(l->program->arena, l->program->reached, entity);
  return symbol;
}
