// The whole program: lowers what its roots reach, and writes the entry that runs main.
#include "cuda/lower/lowering.h"
#include <string.h>

static void list_constant(Program *program, const Variable *variable) {
  if (!variable->is_constant || !type_is_scalar(variable->type) || variable->image.relocations.count) return;
  IrConstant constant = {.source = source_variable(program, variable->name, variable->type, variable->span)};
  if (variable->image.size)
    memcpy(&constant.bits, variable->image.bytes, MIN(variable->image.size, sizeof constant.bits));
  VEC_PUSH(program->module->arena, program->module->constants, constant);
}

// The kernels and device variables are all kept, since a launch form or a PTX file may name any of them.
static void reach_roots(Program *program, const ParsedFile *file) {
  Lowering device = {.program = program, .file = file, .side = SIDE_DEVICE};
  VEC_EACH (variable, file->units[SIDE_DEVICE]->variables) {
    device.span = (*variable)->span;
    list_constant(program, *variable);
    Storage storage = (*variable)->storage;
    if ((*variable)->is_defined && storage >= STORAGE_DEVICE && storage <= STORAGE_MANAGED)
      reach_variable(&device, *variable);
  }
  VEC_EACH (function, file->units[SIDE_DEVICE]->functions) {
    device.span = (*function)->span;
    if ((*function)->is_kernel) reach_function(&device, *function);
  }
  if (file->units[SIDE_HOST]->terminate) program->thrower = file;
  Lowering host = {.program = program, .file = file, .side = SIDE_HOST};
  VEC_EACH (each, file->units[SIDE_HOST]->functions) {
    host.span = (*each)->span;
    if (is_main(*each) && (*each)->body) program->main = reach_function(&host, *each);
  }
}

// Calls a function of the file being lowered with as many of the arguments as it takes.
static IrOperand call_from_entry(Lowering *l, Function *function, const IrOperand *arguments) {
  Entity *callee = reach_function(l, function);
  lower_function(l->program, callee);
  const IrFunction *target = callee->symbol->function;
  IrType type = target->results.count ? target->results.items[0] : TY_NONE;
  IrOperand result = emit_call_to(l, ir_address(callee->symbol), type, arguments, target->params.count);
  if (callee->may_throw) test_unwinding(l);
  return result;
}

void emit_terminate(Lowering *l) {
  const ParsedFile *file = l->file;
  if ((l->file = l->program->thrower)) call_from_entry(l, l->file->units[SIDE_HOST]->terminate, NULL);
  l->file = file;
  emit_trap(l);
}

static bool check_main(Program *program) {
  const Function *main = program->main->function;
  const Type *type = main->type;
  bool is_right = (type->target->kind == TYPE_INT || type->target->kind == TYPE_VOID) && type->parameters.count <= 3 &&
                  !type->is_variadic;
  VEC_EACH (parameter, type->parameters)
    is_right &= (*parameter)->kind == (parameter == type->parameters.items ? TYPE_INT : TYPE_POINTER);
  if (!is_right)
    diagnose_error(program->module->diagnostics, main->span,
                   "main must be 'int main()' or 'int main(int argc, char **argv)'");
  return is_right;
}

static void lower_entry(Program *program, ParsedFiles files) {
  IrModule *module = program->module;
  const Entity *main = program->main;
  Entity entry = {
      .symbol = ir_private_symbol(module, "$entry"), .file = main->file, .reached_from = main->reached_from};
  entry.symbol->source.span = main->function->span;
  entry.symbol->defined = true;
  module->entry = ir_function(module, entry.symbol, FUNCTION_HOST);
  ir_add_parameter(module->entry, TY_S32);
  ir_add_parameter(module->entry, TY_U64);
  IrReg argc = module->entry->params.items[0], argv = module->entry->params.items[1];

  Lowering lowering = begin_function(program, &entry), *l = &lowering;
  IrBlock *uncaught = new_block(l);
  push_cleanup(l, (Cleanup){.handler = uncaught, .only_on_throw = true});
  VEC_EACH (file, files) {
    Function *initializer = file->units[SIDE_HOST]->initializer;
    l->file = file;
    if (initializer) call_from_entry(l, initializer, NULL);
  }
  l->file = main->file;
  const Unit *unit = main->file->units[SIDE_HOST];
  // The environment is empty: argv's last element serves as its list.
  IrOperand last = EMIT(l, OP_MUL, TY_S64, result_of(emit_cvt(l, TY_S64, TY_S32, ir_reg(argc))), ir_imm(8));
  IrOperand arguments[] = {ir_reg(argc), ir_reg(argv), EMIT(l, OP_ADD, TY_S64, ir_reg(argv), last)};
  IrOperand status = call_from_entry(l, main->function, arguments);
  call_from_entry(l, unit->exit, &status);
  emit_return(l, NULL);

  start_block(l, uncaught);
  l->cleanups = l->outermost;
  (l->unwound.count ? emit_terminate : emit_trap)(l);
  lower_unwinding(l);
}

void lower_program(Arena *arena, IrModule *module, ParsedFiles files) {
  Program program = {.arena = arena,
                     .module = module,
                     .entities = {{.arena = arena}, {.arena = arena}},
                     .device_names.arena = arena,
                     .source_types.arena = arena};
  VEC_EACH (file, files) link_definitions(&program, file);
  VEC_EACH (file, files) reach_roots(&program, file);
  if (program.main && check_main(&program)) lower_entry(&program, files);
  for (uint32_t i = 0; i < program.reached.count; i++) {
    Entity *entity = program.reached.items[i];
    (entity->function ? lower_function : lower_initial_value)(&program, entity);
  }
  drop_needless_unwinding_tests(&program);
}
