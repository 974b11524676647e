// Calls and launches.
//
// An aggregate passes as a pointer to a copy, and comes back through a pointer that is passed first. The arguments
// for `...` go in one buffer, whose address is passed last.
#include "cuda/lower/lowering.h"
#include <string.h>

// Lowering a callee first tells whether it can throw, but costs stack.
enum { SLOT = 8, MOST_DEPTH_FOR_CALLEES = 200 };

IrOperand emit_call_to(Lowering *l, IrOperand callee, IrType result, const IrOperand *arguments, uint32_t count) {
  IrInst *call = emit(l, OP_CALL, TY_NONE, result != TY_NONE, 1 + count);
  call->src[0] = callee;
  if (count) memcpy(call->src + 1, arguments, count * sizeof *arguments);
  if (result == TY_NONE) return ir_imm(0);
  return ir_reg(call->dst[0] = ir_new_reg(l->function, result));
}

static IrOperand lower_argument(Lowering *l, const Expr *argument) {
  if (type_is_aggregate(argument->type)) return address_of(l, lower_place(l, argument));
  return widened_bool(l, lower_value(l, argument), argument->type);
}

static bool is_named(const Expr *call, const char *name) {
  return call->function && !strcmp(call->function->name, name);
}

static bool is_assignment_operator(const Expr *call) {
  const char *name = call->function ? call->function->name : "";
  return !strncmp(name, "operator", 8) && name[strlen(name) - 1] == '=' && !is_named(call, "operator==") &&
         !is_named(call, "operator!=") && !is_named(call, "operator<=") && !is_named(call, "operator>=");
}

// How many arguments are evaluated from the left; the rest then go from the right. gcc starts on the right wherever
// C++17 lets it, which decides what `make_float2(rand(), rand())` gives.
static uint32_t count_from_left(const Lowering *l, const Expr *call, uint32_t declared) {
  if (is_assignment_operator(call)) return 0;
  if (l->side == SIDE_DEVICE || call->in_order || is_named(call, "operator<<") || is_named(call, "operator>>"))
    return call->arguments.count;
  if (call->function) return call->kind == EXPR_CALL && call->function->has_this;
  return call->arguments.count > declared && !call->left->type->target->is_variadic; // a virtual call's `this`
}

static void lower_arguments(Lowering *l, const Expr *call, uint32_t declared, IrOperand *values) {
  uint32_t count = call->arguments.count, from_left = MIN(count_from_left(l, call, declared), count);
  for (uint32_t i = 0; i < from_left; i++) values[i] = lower_argument(l, call->arguments.items[i]);
  for (uint32_t i = count; i-- > from_left;) values[i] = lower_argument(l, call->arguments.items[i]);
}

// Each takes whole slots of eight bytes, except for PTX's vprintf, which wants each aligned to its own size.
static IrOperand pack_variadic(Lowering *l, Expr *const *arguments, const IrOperand *values, uint32_t count,
                               bool tight) {
  if (!count) return ir_imm(0);
  if (arguments[0]->kind == EXPR_VARARGS) return values[0];
  uint64_t *offsets = NEW_ARRAY(l->program->arena, uint64_t, count), size = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t own = type_size(arguments[i]->type);
    offsets[i] = ROUND_UP(size, tight ? MAX(own, 4) : SLOT);
    size = offsets[i] + own;
  }
  Place buffer = scratch_bytes(l, ROUND_UP(size, SLOT), SLOT);
  for (uint32_t i = 0; i < count; i++) {
    Type *given = arguments[i]->type;
    if (type_is_aggregate(given)) {
      copy_aggregate(l, part_of(buffer, offsets[i], given, NULL), memory_place(l, values[i], given));
      continue;
    }
    IrType type = passed_type(given);
    IrOperand value = values[i];
    if (!tight && (type == TY_S32 || type == TY_U32)) value = result_of(emit_cvt(l, type + 1, type, value)), type++;
    emit_store(l, part_of(buffer, offsets[i], NULL, NULL), type, &value, 1);
  }
  return buffer.address;
}

static IrOperand direct_callee(Lowering *l, Function *function, bool *may_throw) {
  bool is_first_use = !function->lowered[l->side] && !function->device_version;
  Entity *callee = reach_function(l, function);
  if (is_first_use) check_declaration(l, function, callee->function);
  if (l->side == SIDE_HOST && l->program->depth < MOST_DEPTH_FOR_CALLEES) lower_function(l->program, callee);
  *may_throw = callee->function->body && (callee->may_throw || !callee->is_finished);
  return ir_address(callee->symbol);
}

// Only a __host__ __device__ function gets here with such a call, and it is wrong only on a side that uses it.
static bool refuse_other_side(Lowering *l, const Function *function) {
  if (runs_on(function, l->side) || function->device_version) return false;
  // Our headers choose a side at run time for some functors.
  if (l->is_users || l->side == SIDE_DEVICE) {
    const char *here = l->side == SIDE_HOST ? "host" : "device", *there = l->side == SIDE_HOST ? "device" : "host";
    Diagnostics *diagnostics = l->program->module->diagnostics;
    Diagnostic *error =
        diagnose_error(diagnostics, blamed_span(l), "%s is a __%s__ function, so it cannot be called on the %s",
                       function->name, there, here);
    error->fix =
        arena_format(diagnostics->arena, "Declare %s as __host__ __device__, or test __CUDA_ARCH__ around the call.",
                     function->name);
    if (l->is_users)
      diagnostic_note(diagnostics, error, l->entity->reached_from, "%s code comes there from here", here);
  }
  emit_trap(l);
  return true;
}

IrOperand lower_call(Lowering *l, const Expr *call, const Place *into) {
  Function *function = call->function;
  if (function && refuse_other_side(l, function)) return ir_imm(0);
  const Type *type = function ? function->type : call->left->type->target;
  bool is_vprintf = l->side == SIDE_DEVICE && is_named(call, "printf") && function->is_extern_c && !function->body;
  bool may_throw = true;
  IrOperand callee = is_vprintf
                         ? ir_address(runtime_function(l, "vprintf", TY_S32, (IrType[]){TY_U64, TY_U64, TY_NONE}))
                     : function ? direct_callee(l, function, &may_throw)
                                : lower_value(l, call->left);

  uint32_t count = call->arguments.count, first = into != NULL;
  IrOperand *values = NEW_ARRAY(l->program->arena, IrOperand, count + 2);
  lower_arguments(l, call, type->parameters.count, values + first);
  if (into) values[0] = address_of(l, *into);
  if (type->is_variadic) {
    uint32_t fixed = type->parameters.count + (call->kind == EXPR_CALL && function && function->has_this);
    values[first + fixed] =
        pack_variadic(l, call->arguments.items + fixed, values + first + fixed, count - fixed, is_vprintf);
    count = fixed + 1;
  }
  bool has_result = !into && call->type->kind != TYPE_VOID;
  IrOperand result = emit_call_to(l, callee, has_result ? passed_type(call->type) : TY_NONE, values, first + count);
  if (may_throw && l->side == SIDE_HOST) test_unwinding(l);
  return has_result ? received_value(l, result, call->type) : result;
}

// `k<<<grid, block, shared, stream>>>(a, b)` is `cudaLaunchKernel(k, grid, block, (void *[]){&a, &b}, shared, stream)`.
void lower_launch(Lowering *l, const Expr *launch) {
  IrOperand kernel =
      launch->function ? ir_address(reach_function(l, launch->function)->symbol) : lower_value(l, launch->left);
  IrOperand configuration[4];
  for (int i = 0; i < 4; i++) configuration[i] = lower_argument(l, launch->configuration[i]);
  uint32_t count = launch->arguments.count;
  IrOperand *values = NEW_ARRAY(l->program->arena, IrOperand, count);
  lower_arguments(l, launch, count, values);
  for (uint32_t i = 0; i < count; i++) {
    Type *type = launch->arguments.items[i]->type;
    if (type_is_aggregate(type)) continue;
    Place copy = scratch_place(l, type);
    emit_store(l, copy, memory_type(type), &values[i], 1);
    values[i] = copy.address;
  }
  Place table = count ? scratch_bytes(l, (uint64_t)SLOT * count, SLOT) : (Place){.address = ir_imm(0)};
  for (uint32_t i = 0; i < count; i++)
    emit_store(l, part_of(table, (uint64_t)SLOT * i, NULL, NULL), TY_U64, &values[i], 1);

  static const IrType parameters[] = {TY_U64, TY_U64, TY_U64, TY_U64, TY_U64, TY_U64, TY_NONE};
  IrOperand arguments[] = {kernel,        configuration[0], configuration[1],
                           table.address, configuration[2], configuration[3]};
  emit_call_to(l, ir_address(runtime_function(l, "cudaLaunchKernel", TY_U32, parameters)), TY_U32, arguments,
               COUNT_OF(arguments));
}
