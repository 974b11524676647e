// Functions: their signatures, and what comes before and after a body.
#include "cuda/lower/lowering.h"
#include <string.h>

static void add_kernel_parameter(Program *program, IrFunction *kernel, Type *type, const Variable *variable) {
  uint32_t index = kernel->kernel_params.count;
  IrSymbol *symbol = NEW(kernel->arena, IrSymbol);
  *symbol = (IrSymbol){.link_name = arena_format(kernel->arena, "%s_param_%u", kernel->symbol->link_name, index),
                       .index = index,
                       .space = SPACE_PARAM,
                       .size = type_size(type),
                       .align = type_align(type),
                       .defined = true,
                       .no_alias = variable && variable->is_restrict};
  symbol->source = source_variable(program, variable && variable->name ? variable->name : symbol->link_name, type,
                                   variable ? variable->span : kernel->symbol->source.span);
  VEC_PUSH(kernel->arena, kernel->kernel_params, symbol);
}

void declare_signature(Program *program, IrFunction *target, const Function *function) {
  const Type *type = function->type, *result = type->target;
  target->inlining = function->always_inline ? INLINE_ALWAYS : function->never_inline ? INLINE_NEVER : INLINE_DEFAULT;
  target->max_threads = function->max_threads;
  target->min_blocks = function->min_blocks;
  if (function->is_kernel) {
    for (uint32_t i = 0; i < type->parameters.count; i++)
      add_kernel_parameter(program, target, type->parameters.items[i],
                           function->body ? function->parameters.items[i] : NULL);
    return;
  }
  if (type_is_aggregate(result))
    ir_add_parameter(target, TY_U64);
  else if (result->kind != TYPE_VOID)
    VEC_PUSH(target->arena, target->results, passed_type(result));
  if (function->has_this) ir_add_parameter(target, TY_U64);
  VEC_EACH (parameter, type->parameters) ir_add_parameter(target, passed_type(*parameter));
  if (type->is_variadic) ir_add_parameter(target, TY_U64);
}

void emit_return(Lowering *l, const IrOperand *value) {
  if (!l->block) return;
  if (!l->function->results.count) return (void)emit(l, OP_RET, TY_NONE, 0, 0);
  IrOperand result = value ? *value : ir_imm(0);
  if (!value && l->entity != l->program->main) {
    const Function *function = l->entity->function;
    const char *name = arena_format(l->program->arena, "the result of %s", function->name);
    IrVariable variable = source_variable(l->program, name, function->type->target, function->span);
    IrInst *unset = emit(l, OP_UNSET, l->function->results.items[0], 1, 0);
    unset->variable = arena_copy(l->function->arena, &variable, sizeof variable);
    result = ir_reg(unset->dst[0] = ir_new_reg(l->function, unset->type));
  }
  emit(l, OP_RET, TY_NONE, 0, 1)->src[0] = result;
}

static void receive_kernel_parameter(Lowering *l, const Variable *variable, IrSymbol *symbol) {
  Place from = memory_place(l, ir_address(symbol), variable->type);
  from.space = SPACE_PARAM;
  Place to = local_place(l, declare_local(l, variable), variable->type);
  if (type_is_aggregate(variable->type))
    copy_aggregate(l, to, from);
  else
    store(l, to, load(l, from));
}

static void receive_parameter(Lowering *l, const Variable *variable, IrOperand value) {
  if (type_is_aggregate(variable->type))
    bind_to_address(l, variable, value);
  else
    store(l, local_place(l, declare_local(l, variable), variable->type), received_value(l, value, variable->type));
}

static void receive_parameters(Lowering *l, const Function *function) {
  const IrReg *next = l->function->params.items;
  if (type_is_aggregate(function->type->target)) l->result_address = ir_reg(*next++);
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    const Variable *variable = function->parameters.items[i];
    l->span = variable->span.begin ? variable->span : function->span;
    if (function->is_kernel)
      receive_kernel_parameter(l, variable, l->function->kernel_params.items[i]);
    else
      receive_parameter(l, variable, ir_reg(*next++));
  }
  if (function->type->is_variadic) l->varargs = ir_reg(*next);
}

Lowering begin_function(Program *program, Entity *entity) {
  IrFunction *function = entity->symbol->function;
  Lowering l = {.program = program,
                .entity = entity,
                .file = entity->file,
                .side = function->kind == FUNCTION_HOST ? SIDE_HOST : SIDE_DEVICE,
                .function = function,
                .span = entity->symbol->source.span,
                .locals.arena = program->arena,
                .labels.arena = program->arena,
                .assembly = {.module = program->module, .function = function}};
  l.cleanups = l.outermost = NEW(program->arena, Cleanup);
  start_block(&l, new_block(&l));
  return l;
}

void lower_function(Program *program, Entity *entity) {
  const Function *function = entity->function;
  if (entity->is_started || !function->body) return;
  entity->is_started = true;
  Lowering lowering = begin_function(program, entity), *l = &lowering;
  Span body = function->body->span.begin ? function->body->span : function->span;
  l->is_users = source_is_users(program->module->sources, body);
  const SourceFile *file = source_file_at(program->module->sources, body.begin);
  l->is_math = file && file->built_in && strstr(file->name, "warpglass/math");
  l->scope_end = body.end;
  entity->symbol->source.scope = body;
  if (runs_on(function, l->side)) {
    receive_parameters(l, function);
    lower_statement(l, function->body);
  } else {
    emit_trap(l);
  }
  if (body.end) l->span = (Span){body.end - 1, body.end};
  emit_return(l, NULL);
  lower_unwinding(l);
  entity->is_finished = true;
}
