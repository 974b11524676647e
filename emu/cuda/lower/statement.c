// Statements. Each one of the user's begins with a marker, for the debugger.
#include "cuda/lower/lowering.h"
#include <stdlib.h>

enum { MOST_CASES_IN_A_ROW = 4 };

// Where a jump goes, and the cleanups that are in force there.
typedef struct Label {
  IrBlock *block;
  IrBlock *next_round;     // of a loop
  Cleanup *cleanups;       // null until the label is reached
  VEC(struct Label) gotos; // those that came before it, each left open at the end of its block
} Label;

typedef struct Case {
  uint64_t bits, rank;
  IrBlock *block;
} Case;

static void mark_statement(Lowering *l, Span span) {
  if (span.begin) l->span = span;
  if (!l->is_users || !span.begin) return;
  const IrInst *last = l->block ? l->block->last : NULL;
  if (!last || last->op != OP_STATEMENT || last->span.begin != span.begin) emit(l, OP_STATEMENT, TY_NONE, 0, 0);
}

static Label *new_label(Lowering *l, const Stmt *stmt, Cleanup *cleanups) {
  Label label = {.block = new_block(l), .cleanups = cleanups};
  return table_entry(&l->labels, &stmt, sizeof(Stmt *))->value = arena_copy(l->program->arena, &label, sizeof label);
}

static Label *label_of(Lowering *l, const Stmt *stmt) {
  Label *label = table_get(&l->labels, &stmt, sizeof(Stmt *));
  return label ? label : new_label(l, stmt, NULL);
}

static void leave_for(Lowering *l, const Cleanup *there, IrBlock *block) {
  const Cleanup *common = l->cleanups;
  while (common != there)
    if (common->depth > there->depth)
      common = common->outer;
    else
      there = there->outer;
  run_cleanups(l, common);
  emit_jump(l, block);
}

static void lower_goto(Lowering *l, Label *label) {
  if (label->cleanups) return leave_for(l, label->cleanups, label->block);
  if (l->block) VEC_PUSH(l->program->arena, label->gotos, (Label){.block = l->block, .cleanups = l->cleanups});
  l->block = NULL;
}

static void lower_label(Lowering *l, Label *label) {
  label->cleanups = l->cleanups;
  emit_jump(l, label->block);
  VEC_EACH (from, label->gotos) {
    l->block = from->block;
    l->cleanups = from->cleanups;
    leave_for(l, label->cleanups, label->block);
  }
  l->cleanups = label->cleanups;
  start_block(l, label->block);
}

static void leave_scope(Lowering *l, Cleanup *outer) {
  run_cleanups(l, outer);
  l->cleanups = outer;
}

static void lower_in_scope(Lowering *l, Stmt *stmt) {
  Cleanup *outer = l->cleanups;
  if (stmt) lower_statement(l, stmt);
  leave_scope(l, outer);
}

// `last` is the value of a ({ ... }).
static IrOperand lower_block(Lowering *l, const Stmt *block, const Expr *last, const Place *into) {
  Cleanup *outer = l->cleanups;
  uint32_t outer_end = l->scope_end;
  IrOperand value = ir_imm(0);
  if (block->span.end) l->scope_end = block->span.end;
  VEC_EACH (stmt, block->statements) lower_statement(l, *stmt);
  if (into)
    initialize_fully(l, *into, last);
  else if (last)
    value = lower_full_expression(l, last);
  leave_scope(l, outer);
  l->scope_end = outer_end;
  return value;
}

IrOperand lower_statement_expression(Lowering *l, const Expr *expr, const Place *into) {
  return lower_block(l, expr->body, expr->left, into);
}

// It is built in the caller's object, and outlives every way out but an exception.
static void declare_named_result(Lowering *l, const Stmt *stmt) {
  const Variable *variable = stmt->variable;
  bind_to_address(l, variable, l->result_address);
  if (stmt->value) initialize_fully(l, memory_place(l, l->result_address, variable->type), stmt->value);
  if (variable->cleanup) push_cleanup(l, (Cleanup){.action = variable->cleanup, .only_on_throw = true});
}

static void lower_declaration(Lowering *l, const Stmt *stmt) {
  Variable *variable = stmt->variable;
  if (variable->storage != STORAGE_AUTOMATIC) return;
  if (stmt->value && variable->name) mark_statement(l, stmt->span);
  if (variable->span.begin) l->span = variable->span;
  if (variable == l->entity->function->named_result) return declare_named_result(l, stmt);
  Local *local = declare_local(l, variable);
  if (stmt->value) {
    initialize_fully(l, local_place(l, local, variable->type), stmt->value);
  } else if (local->reg) {
    IrInst *unset = emit(l, OP_UNSET, register_type(variable->type), 1, 0);
    unset->dst[0] = local->reg;
    unset->variable = local->source;
  }
  schedule_destruction(l, variable, local, false);
}

// Where the condition leaves temporaries, each outcome destroys them on its way.
static void branch_on(Lowering *l, const Expr *condition, IrBlock *yes, IrBlock *no) {
  FullExpression full;
  IrBlock *outcomes[] = {new_block(l), new_block(l)}, *targets[] = {yes, no};
  begin_full_expression(l, &full);
  lower_condition(l, condition, outcomes[0], outcomes[1]);
  for (int i = 0; i < 2; i++) {
    start_block(l, outcomes[i]);
    run_cleanups(l, full.cleanups);
    emit_jump(l, targets[i]);
  }
  end_full_expression(l);
}

// The `if` that is all of an else branch, or null.
static const Stmt *else_if(const Stmt *stmt) {
  const Stmt *block = stmt->otherwise;
  const Stmt *only =
      block && block->kind == STMT_BLOCK && block->statements.count == 1 ? block->statements.items[0] : NULL;
  return only && only->kind == STMT_IF ? only : NULL;
}

// A chain of `else if` ends in one block. With one for each link, merging them would cost the square of its length.
static void lower_if(Lowering *l, const Stmt *stmt) {
  IrBlock *done = new_block(l);
  for (const Stmt *link = stmt; link; link = else_if(link)) {
    IrBlock *then = new_block(l), *otherwise = link->otherwise ? new_block(l) : done;
    mark_statement(l, link->value->span);
    branch_on(l, link->value, then, otherwise);
    start_block(l, then);
    lower_in_scope(l, link->body);
    if (!link->otherwise) break;
    emit_jump(l, done);
    start_block(l, otherwise);
    if (!else_if(link)) lower_in_scope(l, link->otherwise);
  }
  start_block(l, done);
}

static void test_loop(Lowering *l, const Stmt *stmt, IrBlock *again, IrBlock *done) {
  mark_statement(l, stmt->value->span);
  branch_on(l, stmt->value, again, done);
}

static void lower_loop(Lowering *l, const Stmt *stmt) {
  Label *exit = new_label(l, stmt, l->cleanups);
  IrBlock *header = new_block(l);
  exit->next_round = new_block(l);
  header->unroll = stmt->unroll;
  start_block(l, header);
  if (stmt->kind == STMT_LOOP && stmt->value) {
    IrBlock *body = new_block(l);
    test_loop(l, stmt, body, exit->block);
    start_block(l, body);
  }
  lower_in_scope(l, stmt->body);
  start_block(l, exit->next_round);
  if (stmt->kind == STMT_DO) test_loop(l, stmt, header, exit->block);
  if (stmt->step) {
    mark_statement(l, stmt->step->span);
    lower_full_expression(l, stmt->step);
  }
  if (stmt->value && stmt->value->span.begin) l->span = stmt->value->span;
  emit_jump(l, header);
  start_block(l, exit->block);
}

static int by_rank(const void *a, const void *b) {
  uint64_t left = ((const Case *)a)->rank, right = ((const Case *)b)->rank;
  return (left > right) - (left < right);
}

// A binary search, down to a few cases.
static void dispatch(Lowering *l, IrOperand value, IrType type, const Case *cases, uint32_t count, IrBlock *otherwise) {
  while (count) {
    IrBlock *rest = new_block(l);
    uint32_t handled = count > MOST_CASES_IN_A_ROW ? count / 2 : 1;
    if (handled == 1) {
      emit_branch(l, emit_compare(l, MODE_EQ, type, value, ir_imm(cases->bits)), cases->block, rest);
    } else {
      IrBlock *lower = new_block(l);
      emit_branch(l, emit_compare(l, MODE_LT, type, value, ir_imm(cases[handled].bits)), lower, rest);
      start_block(l, lower);
      dispatch(l, value, type, cases, handled, otherwise);
    }
    start_block(l, rest);
    cases += handled;
    count -= handled;
  }
  emit_jump(l, otherwise);
}

static void lower_switch(Lowering *l, const Stmt *stmt) {
  mark_statement(l, stmt->value->span);
  IrOperand value = lower_full_expression(l, stmt->value);
  IrType type = register_type(stmt->value->type);
  IrBlock *done = new_label(l, stmt, l->cleanups)->block, *otherwise = done;
  Case *cases = NEW_ARRAY(l->program->arena, Case, stmt->statements.count);
  uint32_t count = 0;
  VEC_EACH (label, stmt->statements) {
    IrBlock *block = new_label(l, *label, NULL)->block;
    if (!(*label)->value) {
      otherwise = block;
      continue;
    }
    uint64_t sign = (uint64_t)1 << (8 * ir_type_size(type) - 1), bits = (*label)->value->bits & (2 * sign - 1);
    cases[count++] = (Case){bits, ir_is_signed(type) ? bits ^ sign : bits, block};
  }
  qsort(cases, count, sizeof *cases, by_rank);
  dispatch(l, value, type, cases, count, otherwise);
  lower_in_scope(l, stmt->body);
  start_block(l, done);
}

// The marker tells the debugger where an inlined call ends, and what it gives. A reference is given no value: its
// address would tell the user nothing, and would keep the variable that `max` chooses out of registers.
static void mark_result(Lowering *l, IrOperand value) {
  const Function *function = l->entity->function;
  IrVariable source = source_variable(l->program, function->name, function->type->target, (Span){0});
  mark_assignment(l, arena_copy(l->function->arena, &source, sizeof source), l->function->results.items[0],
                  source.type->is_reference ? ir_imm(0) : value);
}

static void lower_return(Lowering *l, const Stmt *stmt) {
  const Expr *result = l->entity->function->named_result ? NULL : stmt->value;
  IrOperand value = ir_imm(0);
  if (result && type_is_aggregate(result->type))
    initialize_fully(l, memory_place(l, l->result_address, result->type), result);
  else if (result)
    value = widened_bool(l, lower_full_expression(l, result), result->type);
  run_last_cleanups(l, stmt->variable);
  if (result && l->is_users && l->block && l->function->results.count) mark_result(l, value);
  emit_return(l, result ? &value : NULL);
}

static void lower_try(Lowering *l, const Stmt *stmt) {
  IrBlock *handler = new_block(l), *done = new_block(l);
  push_cleanup(l, (Cleanup){.handler = handler, .only_on_throw = true});
  lower_in_scope(l, stmt->body);
  l->cleanups = l->cleanups->outer;
  emit_jump(l, done);
  start_block(l, handler);
  if (l->side == SIDE_HOST) lower_in_scope(l, stmt->otherwise);
  start_block(l, done);
}

static void lower_simple(Lowering *l, const Stmt *stmt) {
  mark_statement(l, stmt->span);
  switch (stmt->kind) {
  case STMT_GOTO: lower_goto(l, label_of(l, stmt->target)); break;
  case STMT_RETURN: lower_return(l, stmt); break;
  case STMT_ASM: lower_asm(l, stmt); break;
  case STMT_EXPRESSION: lower_full_expression(l, stmt->value); break;
  default: {
    const Label *loop = label_of(l, stmt->target);
    leave_for(l, loop->cleanups, stmt->kind == STMT_BREAK ? loop->block : loop->next_round);
  }
  }
}

void lower_statement(Lowering *l, Stmt *stmt) {
  if (!descend(l)) return;
  Span outer = l->span;
  if (stmt->span.begin) l->span = stmt->span;
  switch (stmt->kind) {
  case STMT_BLOCK: lower_block(l, stmt, NULL, NULL); break;
  case STMT_GROUP:
    VEC_EACH (each, stmt->statements) lower_statement(l, *each);
    break;
  case STMT_DECLARE: lower_declaration(l, stmt); break;
  case STMT_CLEANUP: push_cleanup(l, (Cleanup){.action = stmt->value, .only_on_throw = stmt->only_on_throw}); break;
  case STMT_IF: lower_if(l, stmt); break;
  case STMT_LOOP:
  case STMT_DO: lower_loop(l, stmt); break;
  case STMT_SWITCH: lower_switch(l, stmt); break;
  case STMT_CASE:
  case STMT_LABEL: lower_label(l, label_of(l, stmt)); break;
  case STMT_TRY: lower_try(l, stmt); break;
  default: lower_simple(l, stmt);
  }
  l->span = outer;
  ascend(l);
}
