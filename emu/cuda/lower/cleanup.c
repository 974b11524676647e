// Destructors and exceptions.
//
// Each way out of a scope gets its own copy of the cleanups that it passes. An exception is a return with a flag set:
// the caller tests the flag, runs its cleanups, and either enters a handler or returns the same way. So the engine
// knows nothing of exceptions, and a program that never throws pays nothing.
#include "cuda/lower/lowering.h"

void push_cleanup(Lowering *l, Cleanup cleanup) {
  cleanup.outer = l->cleanups;
  cleanup.depth = l->cleanups->depth + 1;
  cleanup.unwind = NULL;
  l->cleanups = arena_copy(l->program->arena, &cleanup, sizeof cleanup);
}

// A predicate that is false from the start of the full expression, and true from here on.
static IrReg mark_reached(Lowering *l) {
  const FullExpression *full = l->full_expression;
  IrReg reached = ir_new_reg(l->function, TY_PRED);
  emit_move(l, reached, ir_imm(0));
  IrInst *reset = l->block->last;
  ir_remove(reset);
  ir_insert(full->block, full->after ? full->after->next : full->block->first, reset);
  emit_move(l, reached, ir_imm(1));
  return reached;
}

void schedule_destruction(Lowering *l, const Variable *variable, Local *local, bool is_temporary) {
  if (!variable->cleanup) return;
  IrReg was_built = is_temporary && l->full_expression->branches ? mark_reached(l) : 0;
  push_cleanup(l, (Cleanup){.action = variable->cleanup, .variable = variable, .local = local, .was_built = was_built});
}

void push_guard(Lowering *l, const Variable *built, IrOperand address) {
  Local *local = arena_copy(l->program->arena, &(Local){.address = address}, sizeof(Local));
  push_cleanup(l, (Cleanup){.action = built->cleanup, .variable = built, .local = local, .only_on_throw = true});
}

// Ends the cleanups that came after `since`, but for those that `stays`.
static void keep_cleanups(Lowering *l, Cleanup *since, bool (*stays)(const Cleanup *)) {
  VEC(const Cleanup *) kept = {0};
  for (; l->cleanups != since; l->cleanups = l->cleanups->outer)
    if (stays(l->cleanups)) VEC_PUSH(l->program->arena, kept, l->cleanups);
  while (kept.count) push_cleanup(l, *VEC_POP(kept));
}

static bool is_no_guard(const Cleanup *cleanup) { return !cleanup->only_on_throw; }
static bool is_extended(const Cleanup *cleanup) { return cleanup->variable->is_extended; }

void drop_guards(Lowering *l, Cleanup *since) { keep_cleanups(l, since, is_no_guard); }

// Steps back one element, or goes to `done` if none is left. Gives the block that does so.
static IrBlock *step_back(Lowering *l, const Cleanup *cleanup, IrBlock *done) {
  IrBlock *header = new_block(l), *body = new_block(l);
  IrOperand end = cleanup->local->address;
  start_block(l, header);
  emit_branch(l, emit_compare(l, MODE_EQ, TY_U64, end, *cleanup->first), done, body);
  start_block(l, body);
  emit_move(l, end.reg, EMIT(l, OP_ADD, TY_S64, end, ir_imm(-type_size(cleanup->variable->type))));
  return header;
}

static void run_action(Lowering *l, const Cleanup *cleanup) {
  Cleanup *current = l->cleanups;
  l->cleanups = cleanup->outer;
  IrBlock *done = cleanup->was_built || cleanup->first ? new_block(l) : NULL;
  IrBlock *again = cleanup->first ? step_back(l, cleanup, done) : NULL;
  if (cleanup->was_built) {
    IrBlock *built = new_block(l);
    emit_branch(l, ir_reg(cleanup->was_built), built, done);
    start_block(l, built);
  }
  if (cleanup->variable) bind_local(l, cleanup->variable, cleanup->local);
  lower_full_expression(l, cleanup->action);
  if (again) emit_jump(l, again);
  if (done) start_block(l, done);
  l->cleanups = current;
}

void run_cleanups(Lowering *l, const Cleanup *until) {
  for (const Cleanup *cleanup = l->cleanups; cleanup != until && l->block && !l->program->refused;
       cleanup = cleanup->outer)
    if (!cleanup->only_on_throw) run_action(l, cleanup);
}

void run_last_cleanups(Lowering *l, const Variable *result) {
  Cleanup *current = l->cleanups;
  const Variable *named = l->entity->function->named_result; // its own cleanup serves, while it is in scope
  for (const Cleanup *each = current; each->outer && l->block && !l->program->refused; each = each->outer) {
    if (named && each->action == named->cleanup) named = NULL;
    if (each->only_on_throw) continue;
    Cleanup guarded = *each;
    l->cleanups = each->outer;
    if (result && !named) push_guard(l, result, l->result_address);
    guarded.outer = l->cleanups;
    run_action(l, &guarded);
  }
  l->cleanups = current;
}

void begin_full_expression(Lowering *l, FullExpression *full) {
  if (!l->block) start_block(l, new_block(l));
  *full = (FullExpression){l->full_expression, l->cleanups, l->block, l->block->last, 0};
  l->full_expression = full;
}

// A temporary that a reference keeps alive goes on to the end of the block.
void end_full_expression(Lowering *l) {
  for (Cleanup *cleanup = l->cleanups; cleanup != l->full_expression->cleanups; cleanup = cleanup->outer)
    if (l->block && !is_extended(cleanup)) run_action(l, cleanup);
  keep_cleanups(l, l->full_expression->cleanups, is_extended);
  l->full_expression = l->full_expression->outer;
}

IrOperand lower_full_expression(Lowering *l, const Expr *expr) {
  FullExpression full;
  begin_full_expression(l, &full);
  IrOperand value = lower_value(l, expr);
  end_full_expression(l);
  return value;
}

void initialize_fully(Lowering *l, Place to, const Expr *value) {
  FullExpression full;
  begin_full_expression(l, &full);
  initialize(l, to, value);
  end_full_expression(l);
}

static Place unwinding_flag(Lowering *l) {
  Program *program = l->program;
  if (!program->unwinding) {
    IrSymbol *flag = program->unwinding = ir_private_symbol(program->module, "$unwinding");
    flag->space = SPACE_HOST;
    flag->size = flag->align = 4;
    flag->defined = true;
  }
  return (Place){.span = l->span, .address = ir_address(program->unwinding), .align = 4};
}

static void set_unwinding(Lowering *l, bool value) {
  emit_store(l, unwinding_flag(l), TY_U32, (IrOperand[]){ir_imm(value)}, 1);
}

static IrBlock *unwind_block(Lowering *l, Cleanup *cleanup) {
  if (!cleanup->unwind) {
    cleanup->unwind = new_block(l);
    VEC_PUSH(l->program->arena, l->unwound, cleanup);
  }
  return cleanup->unwind;
}

void lower_unwinding(Lowering *l) {
  while (l->unwound.count) {
    const Cleanup *cleanup = VEC_POP(l->unwound);
    start_block(l, cleanup->unwind);
    if (!cleanup->outer && l->entity->function && l->entity->function->is_noexcept) {
      set_unwinding(l, false);
      emit_terminate(l);
      continue;
    }
    set_unwinding(l, !cleanup->outer); // destructors and handlers run with the flag down
    if (cleanup->action) run_action(l, cleanup);
    if (cleanup->outer) {
      emit_jump(l, cleanup->handler ? cleanup->handler : unwind_block(l, cleanup->outer));
    } else {
      l->entity->may_throw = true;
      emit_return(l, &(IrOperand){OPERAND_IMM, .bits = 0});
    }
  }
}

void emit_throw(Lowering *l) {
  if (l->side == SIDE_DEVICE) {
    if (l->is_users) diagnose_error(l->program->module->diagnostics, l->span, "device code cannot throw exceptions");
    return emit_trap(l);
  }
  l->program->throws = true;
  emit_jump(l, unwind_block(l, l->cleanups));
}

void test_unwinding(Lowering *l) {
  IrBlock *normal = new_block(l);
  IrOperand flag = result_of(emit_load(l, unwinding_flag(l), TY_U32, 1));
  IrBlock *block = l->block;
  emit_branch(l, emit_compare(l, MODE_EQ, TY_U32, flag, ir_imm(0)), normal, unwind_block(l, l->cleanups));
  VEC_PUSH(l->program->arena, l->program->unwinding_tests, block->last);
  start_block(l, normal);
}

void drop_needless_unwinding_tests(Program *program) {
  if (program->throws) return;
  VEC_EACH (each, program->unwinding_tests) {
    IrInst *branch = *each;
    ir_remove(branch->prev); // the setp
    ir_remove(branch->prev); // the ld
    branch->src_count = 0;
    branch->target[1] = NULL;
  }
}
