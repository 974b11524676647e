// Evaluating expressions while compiling: initial values, array lengths, template arguments, constexpr functions.
//
// An object is a Variable with its bytes in `image`. A running function's locals are stand-ins made here.
#include "cuda/check/declarations.h"
#include "cuda/check/fold.h"
#include <string.h>

enum { LARGEST_IMAGE = 1 << 28, BYTES_PER_STEP = 64, FREE_STEPS = 1000 };

typedef struct Local {
  const Variable *declared;
  Variable *object;
} Local;

typedef enum Flow { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

typedef struct Evaluation {
  Checker *c;
  Arena arena;
  bool has_failed, runs_any_function;
  bool knows_math; // as gcc does; off where a constant is not needed, so that the device's own functions run
  uint64_t steps;
  uint32_t depth;
  bool passed_limit;
  VEC(Local) locals;          // of every running function; those past `count` are spare
  uint32_t frame;             // where the present function's begin
  Constant old_value, result; // `result` is where an aggregate is returned to
  const Stmt *sought;         // the case that a switch is going to
} Evaluation;

static Constant evaluate(Evaluation *e, const Expr *expr);
static void initialize(Evaluation *e, Constant place, const Field *field, const Expr *value);

static Constant give_up(Evaluation *e) {
  e->has_failed = true;
  return (Constant){0};
}

static bool may_go_on(Evaluation *e) {
  bool is_spent = ++e->steps > FREE_STEPS && ++e->c->constant_steps > LIMIT_FILE_STEPS;
  e->passed_limit |= is_spent || e->steps > LIMIT_CONSTANT_STEPS || e->depth == LIMIT_CONSTANT_DEPTH;
  e->has_failed |= e->passed_limit;
  return !e->has_failed;
}

// ---- Objects

static Constant new_local(Evaluation *e, const Variable *declared) {
  for (uint32_t i = e->frame; i < e->locals.count; i++)
    if (e->locals.items[i].declared == declared) return (Constant){.variable = e->locals.items[i].object};
  Variable *object = e->locals.count < e->locals.capacity ? e->locals.items[e->locals.count].object : NULL;
  if (!object) object = NEW(&e->arena, Variable);
  object->type = declared->type;
  object->is_scratch = true;
  object->image.relocations.count = 0;
  VEC_PUSH(&e->arena, e->locals, (Local){declared, object});
  return (Constant){.variable = object};
}

static Constant variable_address(Evaluation *e, Variable *variable) {
  for (uint32_t i = e->locals.count; i-- > e->frame;)
    if (e->locals.items[i].declared == variable) return (Constant){.variable = e->locals.items[i].object};
  return (Constant){.variable = variable};
}

static Image *reach(Evaluation *e, Constant place, uint64_t size, bool writes) {
  Variable *object = place.variable;
  bool may = object && (object->is_scratch || (!writes && object->is_constant));
  e->has_failed |= !may || place.bits > type_size(object->type) || size > type_size(object->type) - place.bits;
  return e->has_failed ? NULL : &object->image;
}

static void add_relocation(Evaluation *e, Image *image, Relocation relocation) {
  uint32_t at = relocation_from(image, relocation.offset), later = image->relocations.count - at;
  VEC_PUSH(&e->arena, image->relocations, relocation);
  memmove(image->relocations.items + at + 1, image->relocations.items + at, later * sizeof relocation);
  image->relocations.items[at] = relocation;
}

// Null bytes are zeros, which need not be stored past the image's end.
static void write_bytes(Evaluation *e, Constant place, const void *bytes, uint64_t size) {
  Image *image = reach(e, place, size, true);
  uint64_t end = place.bits + size;
  if (!image || !size) return;
  uint64_t steps = (bytes ? size : MIN(size, image->size)) / BYTES_PER_STEP;
  e->steps += steps;
  e->c->constant_steps += steps;
  uint32_t first = relocation_from(image, place.bits), last = relocation_from(image, end),
           count = image->relocations.count;
  if (first < last)
    memmove(image->relocations.items + first, image->relocations.items + last, (count - last) * sizeof(Relocation));
  image->relocations.count -= last - first;
  if (!bytes) {
    if (place.bits < image->size) memset(image->bytes + place.bits, 0, MIN(end, image->size) - place.bits);
    return;
  }
  if (end > LARGEST_IMAGE) return (void)give_up(e);
  if (end > image->size) {
    uint64_t grown = MIN(MAX(end, 2 * image->size), MAX(type_size(place.variable->type), end));
    uint8_t *larger = arena_alloc(&e->arena, grown);
    if (image->size) memcpy(larger, image->bytes, image->size);
    *image = (Image){larger, grown, image->relocations};
  }
  memmove(image->bytes + place.bits, bytes, size);
}

static Constant read_whole(Evaluation *e, Constant place, const Type *type) {
  const Image *image = reach(e, place, type_size(type), false);
  return image ? read_scalar(image, place.bits, type) : place;
}

// The byte that holds one bit of a bit-field. A packed one may end with its struct, so no wider word is touched.
static uint8_t byte_with(Evaluation *e, Constant *place, uint32_t bit) {
  place->bits += bit / 8;
  return (uint8_t)read_whole(e, *place, basic_type(e->c, TYPE_UNSIGNED_CHAR)).bits;
}

static Constant read_value(Evaluation *e, Constant place, const Type *type, const Field *field) {
  if (!field || !field->bit_width) return read_whole(e, place, type);
  uint64_t top = 0;
  for (uint32_t bit = field->bit_offset; bit < field->bit_offset + field->bit_width; bit++) {
    Constant at = place;
    top = top >> 1 | (uint64_t)(byte_with(e, &at, bit) >> bit % 8) << 63;
  }
  uint32_t unused = 64 - field->bit_width;
  return (Constant){.bits = type_is_signed(type) ? (uint64_t)((int64_t)top >> unused) : top >> unused};
}

static void write_bit_field(Evaluation *e, Constant place, const Field *field, uint64_t bits) {
  for (uint32_t bit = field->bit_offset; bit < field->bit_offset + field->bit_width; bit++, bits >>= 1) {
    Constant at = place;
    uint8_t byte = (uint8_t)((byte_with(e, &at, bit) & ~(1U << bit % 8)) | (bits & 1) << bit % 8);
    write_bytes(e, at, &byte, 1);
  }
}

static void write_value(Evaluation *e, Constant place, const Type *type, const Field *field, Constant value) {
  if (field && field->bit_width) return write_bit_field(e, place, field, value.bits);
  float single = (float)value.real;
  bool is_address = value.variable || value.function;
  const void *bytes = type->kind == TYPE_FLOAT ? (void *)&single : &value.bits;
  write_bytes(e, place, is_address ? &(uint64_t){0} : value.bits ? bytes : NULL, type_size(type));
  if (is_address && !e->has_failed)
    add_relocation(e, &place.variable->image,
                   (Relocation){place.bits, value.variable, value.function, (int64_t)value.bits});
}

static void copy_object(Evaluation *e, Constant to, Constant from, uint64_t size) {
  const Image *source = reach(e, from, size, false);
  if (!source || (to.variable == from.variable && to.bits == from.bits)) return;
  uint64_t stored = from.bits < source->size ? MIN(size, source->size - from.bits) : 0;
  write_bytes(e, to, NULL, size);
  if (stored) write_bytes(e, to, source->bytes + from.bits, stored);
  for (uint64_t next = from.bits; !e->has_failed;) {
    uint32_t index = relocation_from(source, next);
    if (index == source->relocations.count || source->relocations.items[index].offset >= from.bits + size) return;
    Relocation relocation = source->relocations.items[index];
    next = relocation.offset + 1;
    relocation.offset += to.bits - from.bits;
    add_relocation(e, &to.variable->image, relocation);
  }
}

// ---- Statements

static Flow execute(Evaluation *e, const Stmt *statement);

static Flow execute_loop(Evaluation *e, const Stmt *loop) {
  for (bool tests = loop->kind == STMT_LOOP; !e->has_failed; tests = true) {
    if (tests && loop->value && !evaluate(e, loop->value).bits) break;
    Flow flow = execute(e, loop->body);
    if (flow == FLOW_RETURN) return flow;
    if (flow == FLOW_BREAK) break;
    if (loop->step) evaluate(e, loop->step);
  }
  return FLOW_NEXT;
}

static Flow execute_switch(Evaluation *e, const Stmt *statement) {
  uint64_t chosen = evaluate(e, statement->value).bits;
  VEC_EACH (label, statement->statements) {
    if ((*label)->value ? (*label)->value->bits == chosen : !e->sought) e->sought = *label;
  }
  Flow flow = e->sought ? execute(e, statement->body) : FLOW_NEXT;
  e->has_failed |= e->sought != NULL;
  return flow == FLOW_BREAK ? FLOW_NEXT : flow;
}

static Flow execute_node(Evaluation *e, const Stmt *statement) {
  if (statement->kind == STMT_BLOCK || statement->kind == STMT_GROUP) {
    VEC_EACH (inner, statement->statements) {
      Flow flow = execute(e, *inner);
      if (flow != FLOW_NEXT) return flow;
    }
    return FLOW_NEXT;
  }
  if (e->sought == statement) e->sought = NULL;
  if (e->sought) return FLOW_NEXT;
  switch (statement->kind) {
  case STMT_EXPRESSION: evaluate(e, statement->value); break;
  case STMT_DECLARE:
    e->has_failed |= statement->variable->cleanup != NULL;
    if (statement->variable->storage != STORAGE_AUTOMATIC) break;
    Constant local = new_local(e, statement->variable);
    if (statement->value) initialize(e, local, NULL, statement->value);
    break;
  case STMT_IF: return execute(e, evaluate(e, statement->value).bits ? statement->body : statement->otherwise);
  case STMT_LOOP:
  case STMT_DO: return execute_loop(e, statement);
  case STMT_SWITCH: return execute_switch(e, statement);
  case STMT_BREAK: return FLOW_BREAK;
  case STMT_CONTINUE: return FLOW_CONTINUE;
  case STMT_RETURN:
    if (statement->value && type_is_aggregate(statement->value->type))
      initialize(e, e->result, NULL, statement->value);
    else if (statement->value)
      e->result = evaluate(e, statement->value);
    return FLOW_RETURN;
  case STMT_CASE: break;
  default: e->has_failed |= !statement->only_on_throw;
  }
  return FLOW_NEXT;
}

static Flow execute(Evaluation *e, const Stmt *statement) {
  if (!statement || !may_go_on(e)) return FLOW_NEXT;
  e->depth++;
  Flow flow = execute_node(e, statement);
  e->depth--;
  return flow;
}

// ---- Expressions

static bool call_math(Evaluation *e, const Expr *expr, Constant *result) {
  const Function *function = expr->function;
  if (!e->knows_math || !function || !function->details->is_built_in || function->has_this ||
      !type_is_floating(expr->type) || expr->arguments.count > 2)
    return false;
  double arguments[2] = {0};
  for (uint32_t i = 0; i < expr->arguments.count; i++) {
    const Expr *argument = expr->arguments.items[i];
    if (!type_is_arithmetic(argument->type) || function->details->is_constexpr) return false;
    compute(EXPR_CONVERT, basic_type(e->c, TYPE_DOUBLE), argument->type, evaluate(e, argument), *result, result);
    arguments[i] = result->real;
  }
  e->has_failed |= !compute_math(function->name, arguments, expr->arguments.count, &result->real);
  if (expr->type->kind == TYPE_FLOAT) result->real = (float)result->real;
  return true;
}

// `place` is the object that a constructor builds, or an aggregate result goes to.
static Constant call(Evaluation *e, const Expr *expr, Constant place) {
  Function *function = expr->function ? expr->function : evaluate(e, expr->left).function;
  if (!function || e->has_failed || function->type->is_variadic) return give_up(e);
  if (!(function->details->is_constexpr || e->runs_any_function) || !complete_function(e->c, function))
    return give_up(e);
  uint32_t constructs = expr->kind == EXPR_CONSTRUCT, count = expr->arguments.count + constructs;
  if (count != function->parameters.count || function->details->is_broken) return give_up(e);
  Constant arguments[count + 1];
  arguments[0] = place;
  for (uint32_t i = constructs; i < count; i++) arguments[i] = evaluate(e, expr->arguments.items[i - constructs]);

  uint32_t outer_frame = e->frame;
  Constant outer_result = e->result;
  e->frame = e->locals.count;
  for (uint32_t i = 0; i < count; i++) {
    const Variable *parameter = function->parameters.items[i];
    if (type_is_aggregate(parameter->type))
      copy_object(e, new_local(e, parameter), arguments[i], type_size(parameter->type));
    else
      write_value(e, new_local(e, parameter), parameter->type, NULL, arguments[i]);
  }
  e->result = place;

  e->has_failed |= execute(e, function->body) != FLOW_RETURN && function->type->target->kind != TYPE_VOID;

  Constant result = e->result;
  e->locals.count = e->frame;
  e->frame = outer_frame;
  e->result = outer_result;
  return result;
}

static void initialize(Evaluation *e, Constant place, const Field *field, const Expr *value) {
  if (e->has_failed) return;
  if (!type_is_aggregate(value->type)) return write_value(e, place, value->type, field, evaluate(e, value));
  switch (value->kind) {
  case EXPR_LOAD: return copy_object(e, place, evaluate(e, value->left), type_data_size(value->type));
  case EXPR_CALL:
  case EXPR_CONSTRUCT: call(e, value, place); return;
  case EXPR_CONDITIONAL:
    return initialize(e, place, NULL, evaluate(e, value->condition).bits ? value->left : value->right);
  case EXPR_COMMA: evaluate(e, value->left); return initialize(e, place, NULL, value->right);
  case EXPR_AGGREGATE:
    if (value->zeroed) write_bytes(e, place, NULL, type_data_size(value->type));
    VEC_EACH (part, value->parts) {
      for (uint64_t i = 0; i < part->count && may_go_on(e); i++) {
        Constant inner = place;
        inner.bits += part->offset + i * type_size(part->value->type);

        initialize(e, inner, part->field, part->value);
      }
    }
    return;
  default: give_up(e);
  }
}

static const Field *field_of(const Expr *place) {
  while (place->kind == EXPR_ASSIGN || place->kind == EXPR_COMMA)
    place = place->kind == EXPR_ASSIGN ? place->left : place->right;
  return place->kind == EXPR_MEMBER ? place->field : NULL;
}

static Constant assign(Evaluation *e, const Expr *expr) {
  Constant place = evaluate(e, expr->left), outer = e->old_value, old = {0};
  if (!type_is_aggregate(expr->left->type))
    old = e->old_value = read_value(e, place, expr->left->type, field_of(expr->left));
  initialize(e, place, field_of(expr->left), expr->right);
  e->old_value = outer;
  return expr->kind == EXPR_POST_ASSIGN ? old : place;
}

// A place gives its address.
static Constant evaluate_node(Evaluation *e, const Expr *expr) {
  Constant left, right = {0}, result;
  if (!expr->is_place && type_is_aggregate(expr->type)) return give_up(e);
  switch (expr->kind) {
  case EXPR_INTEGER:
  case EXPR_FLOAT: return (Constant){.bits = expr->bits};
  case EXPR_VARIABLE: return variable_address(e, expr->variable);
  case EXPR_FUNCTION: return (Constant){.function = expr->function};
  case EXPR_DEREFERENCE:
  case EXPR_ADDRESS: return evaluate(e, expr->left);
  case EXPR_MEMBER:
    left = evaluate(e, expr->left);
    left.bits += expr->offset;
    return left;
  case EXPR_TEMPORARY:
    if (expr->variable->cleanup) return give_up(e);
    left = new_local(e, expr->variable);
    if (expr->left) initialize(e, left, NULL, expr->left);
    return left;
  case EXPR_ASSIGN:
  case EXPR_POST_ASSIGN:
  case EXPR_INITIALIZE: return assign(e, expr);
  case EXPR_OLD_VALUE: return e->old_value;
  case EXPR_LOAD: return read_value(e, evaluate(e, expr->left), expr->type, field_of(expr->left));
  case EXPR_LOGICAL_AND:
  case EXPR_LOGICAL_OR:
    left = evaluate(e, expr->left);
    return left.bits == (expr->kind == EXPR_LOGICAL_OR) ? left : evaluate(e, expr->right);
  case EXPR_CONDITIONAL: return evaluate(e, evaluate(e, expr->condition).bits ? expr->left : expr->right);
  case EXPR_COMMA: evaluate(e, expr->left); return evaluate(e, expr->right);
  case EXPR_CALL: return call_math(e, expr, &right) ? right : call(e, expr, (Constant){0});
  case EXPR_STATEMENTS:
    e->has_failed |= execute(e, expr->body) != FLOW_NEXT;
    return expr->left ? evaluate(e, expr->left) : right;
  default:
    if (expr->kind > EXPR_POINTER_DIFF) return give_up(e);
  }
  left = evaluate(e, expr->left);
  if (expr->right) right = evaluate(e, expr->right);
  if (e->has_failed || expr->type->kind == TYPE_VOID) return left;
  if (expr->kind == EXPR_POINTER_ADD) {
    left.bits += right.bits * (uint64_t)expr->scale;
    return left;
  }
  if (expr->kind == EXPR_POINTER_DIFF)
    return left.variable == right.variable
               ? (Constant){.bits = (uint64_t)((int64_t)(left.bits - right.bits) / expr->scale)}
               : give_up(e);
  return compute(expr->kind, expr->type, expr->left->type, left, right, &result) ? result : give_up(e);
}

static Constant evaluate(Evaluation *e, const Expr *expr) {
  if (!may_go_on(e)) return give_up(e);
  e->depth++;
  Constant result = evaluate_node(e, expr);
  e->depth--;
  return result;
}

static bool finish(Evaluation *e, Span span) {
  arena_release(&e->arena);
  if (e->passed_limit) e->c->ran_out_of_steps = span.begin;
  return !e->has_failed;
}

bool evaluate_initializer(Checker *c, Variable *variable, Expr *value) {
  // Nothing runs on the device before a kernel does, so whatever initializes its variables must be run now.
  Evaluation e = {.c = c, .runs_any_function = variable->storage > STORAGE_STATIC};
  e.knows_math = variable->is_constexpr || variable->storage != STORAGE_AUTOMATIC;
  variable->is_scratch = true;
  variable->image = (Image){0};
  initialize(&e, (Constant){.variable = variable}, NULL, value);
  variable->is_scratch = false;
  Image scratch = variable->image, *image = &variable->image;
  *image = (Image){0};
  VEC_EACH (relocation, scratch.relocations) {
    e.has_failed |= relocation->variable && relocation->variable->storage == STORAGE_AUTOMATIC;
    VEC_PUSH(c->arena, image->relocations, *relocation);
  }
  if (e.has_failed) {
    *image = (Image){0};
  } else if (scratch.size) {
    image->bytes = arena_copy(c->arena, scratch.bytes, scratch.size);
    image->size = scratch.size;
  }
  return finish(&e, value->span);
}

Expr *evaluate_scalar(Checker *c, Expr *value) {
  if (value->kind == EXPR_INTEGER || value->kind == EXPR_FLOAT) return value;
  if (!type_is_scalar(value->type) || value->is_place) return NULL;
  Evaluation e = {.c = c};
  Constant constant = evaluate(&e, value);
  return finish(&e, value->span) ? constant_expr(c, value->type, constant, value->span) : NULL;
}

Expr *report_not_constant(Checker *c, const Expr *expr, const char *what) {
  if (c->ran_out_of_steps == expr->span.begin)
    stop_at_limit(c, expr->span,
                  c->constant_steps > LIMIT_FILE_STEPS
                      ? "working out this file's constants takes more than %d steps"
                      : "working out this constant takes more than %d steps, or recurses too deeply",
                  c->constant_steps > LIMIT_FILE_STEPS ? LIMIT_FILE_STEPS : LIMIT_CONSTANT_STEPS);
  return error_at(c, expr->span, "%s must be known when the program is compiled, and %s is not", what,
                  show_expr(c, expr));
}

bool require_integer(Checker *c, Expr *expr, const char *what, int64_t *value) {
  expr = scalar_operand(c, expr);
  if (is_error(expr)) return false;
  if (!type_is_integer(expr->type)) {
    error_at(c, expr->span, "%s must be an integer, not '%s'", what, show_type(c, expr->type));
    return false;
  }
  Expr *constant = evaluate_scalar(c, expr);
  if (constant) *value = (int64_t)constant->bits;
  if (!constant) report_not_constant(c, expr, what);
  return constant;
}
