// Works out an expression for one lane, by C's rules.
#include "debug/debugger/expression.h"
#include <math.h>
#include <string.h>

typedef struct Evaluator {
  const Viewpoint *view;
  ObjectsRead *read; // if given, even what && and ?: skip is read, since a watchpoint must follow it
} Evaluator;

static const char NOT_A_NUMBER[] = "Argument to arithmetic operation not a number or boolean.";

static Value evaluate(const Evaluator *e, Term *term);

static bool is_real(Value value) { return ir_is_float(value.type->scalar); }
static bool is_pointer(Value value) { return value.type->kind == SOURCE_POINTER; }
static bool is_true(Value value) { return is_real(value) ? real_of(value) != 0 : value.slot || integer_of(value); }
static Value integer(IrType type, uint64_t bits) { return (Value){.type = number_type(type), .bits = bits}; }
static Value truth(bool holds) { return integer(TY_PRED, holds); }

static Value real(IrType type, double number) {
  Value value = {.type = number_type(type)};
  float single = (float)number;
  memcpy(&value.bits, type == TY_F32 ? (void *)&single : (void *)&number, value.type->size);
  return value;
}

static Value pointer_to(Term *term, Value object, const SourceType *target) {
  term->made = (SourceType){SOURCE_POINTER, .size = 8, .scalar = TY_U64, .element = target};
  return (Value){.type = &term->made, .slot = object.slot, .bits = object.bits};
}

static Value field_of(Value object, const SourceField *field) {
  object.type = field->type;
  object.bits += field->offset;
  return object;
}

// The number or pointer that an operand stands for.
static Value scalar_from(const Evaluator *e, Term *term, Value value) {
  if (value.problem) return value;
  if (value.type->kind == SOURCE_ARRAY) {
    // An array that `@` has made has its type in the term already.
    Term *keeper = value.type == &term->made ? term->operands[1] : term;
    return pointer_to(keeper, value, value.type->element);
  }
  if (container_items(value.type)) value = field_of(value, container_items(value.type));
  if (value.type->kind != SOURCE_SCALAR && !is_pointer(value)) return no_value(NOT_A_NUMBER);
  bool is_variable = value.is_object && (!value.slot || value.slot->variable);
  if (is_variable && e->read && e->read->count < COUNT_OF(e->read->objects)) e->read->objects[e->read->count++] = value;
  return value_read(e->view, value);
}

static Value operand(const Evaluator *e, Term *term) { return scalar_from(e, term, evaluate(e, term)); }

static Value target_of(Value pointer) {
  if (pointer.problem) return pointer;
  if (!is_pointer(pointer)) return no_value("Attempt to take contents of a non-pointer value.");
  if (pointer.type->element->kind == SOURCE_OPAQUE) return no_value("Attempt to take contents of a generic pointer.");
  return (Value){.type = pointer.type->element, .is_object = true, .slot = pointer.slot, .bits = pointer.bits};
}

static Value member_of(const Evaluator *e, Term *term, Value object) {
  if (!object.problem && is_pointer(object)) object = target_of(value_read(e->view, object));
  if (object.problem) return object;
  // A base's fields come first, and are hidden by those after them.
  for (uint64_t i = object.type->kind == SOURCE_STRUCT ? object.type->count : 0; i--;) {
    if (strcmp(object.type->fields[i].name, term->name) != 0) continue;
    Value field = field_of(object, &object.type->fields[i]);
    return field.type->is_reference ? target_of(value_read(e->view, field)) : field;
  }
  return no_value(term->unknown);
}

static Value name_value(const Evaluator *e, Term *term) {
  const Viewpoint *view = e->view;
  if (!term->declared || term->declared_in != view->function || term->declared_for != view->launch) {
    term->declared = find_name(view, term->name);
    term->declared_in = view->function;
    term->declared_for = view->launch;
  }
  if (term->declared) return value_of(view, term->declared);
  const Declared *self = find_name(view, "this");
  return self ? member_of(e, term, value_of(view, self)) : no_value(term->unknown);
}

static Value built_in_value(const Viewpoint *view, Term *term) {
  static const SourceType axis = {SOURCE_SCALAR, "unsigned int", 4, .scalar = TY_U32};
  static const SourceField axes[] = {{"x", &axis, 0}, {"y", &axis, 4}, {"z", &axis, 8}};
  static const SourceType dim3 = {SOURCE_STRUCT, "dim3", sizeof(Dim3), .count = 3, .fields = axes};
  const Launch *launch = view->launch;
  if (!launch || (term->operation == BUILT_IN_THREAD_IDX && !view->warp)) return no_value(term->unknown);
  Dim3 value = term->operation == BUILT_IN_BLOCK_DIM ? launch->block : launch->grid;
  if (term->operation == BUILT_IN_BLOCK_IDX) value = dim3_index(launch->grid, view->block);
  if (term->operation == BUILT_IN_THREAD_IDX)
    value = dim3_index(launch->block, view->warp->index * WARP_SIZE + view->lane);
  *term->built_in = (Slot){.assigned = ALL_LANES, .size = sizeof value};
  memcpy(slot_bytes(term->built_in, view->lane), &value, sizeof value);
  return (Value){.type = &dim3, .is_object = true, .slot = term->built_in};
}

static IrType promoted(Value value) { return value.type->size < 4 ? TY_S32 : value.type->scalar; }

static IrType common_type(Value a, Value b) {
  IrType left = promoted(a), right = promoted(b);
  if (is_real(a) || is_real(b)) return left == TY_F64 || right == TY_F64 ? TY_F64 : TY_F32;
  if (ir_type_size(left) != ir_type_size(right)) return ir_type_size(left) > ir_type_size(right) ? left : right;
  return ir_is_signed(left) ? right : left;
}

static Value converted(Value value, const SourceType *type) {
  if (value.problem) return value;
  if (type == number_type(TY_PRED)) return truth(is_true(value));
  if (ir_is_float(type->scalar)) return real(type->scalar, real_of(value));
  return (Value){
      .type = type, .slot = type->kind == SOURCE_POINTER ? value.slot : NULL, .bits = (uint64_t)integer_of(value)};
}

static Value compare(int operation, bool less, bool equal, bool greater) {
  switch (operation) {
  case '<': return truth(less);
  case '>': return truth(greater);
  case PAIR('<', '='): return truth(less || equal);
  case PAIR('>', '='): return truth(greater || equal);
  case PAIR('=', '='): return truth(equal);
  case PAIR('!', '='): return truth(!equal);
  default: return no_value("That operator needs whole numbers.");
  }
}

static Value real_operation(int operation, IrType type, double a, double b) {
  switch (operation) {
  case '+': return real(type, a + b);
  case '-': return real(type, a - b);
  case '*': return real(type, a * b);
  case '/': return real(type, a / b);
  default: return compare(operation, (a < b), a == b, (a > b));
  }
}

static Value integer_operation(int operation, IrType type, uint64_t a, uint64_t b) {
  bool is_signed = ir_is_signed(type);
  switch (operation) {
  case '+': return integer(type, a + b);
  case '-': return integer(type, a - b);
  case '*': return integer(type, a * b);
  case '&': return integer(type, a & b);
  case '|': return integer(type, a | b);
  case '^': return integer(type, a ^ b);
  case PAIR('<', '<'): return integer(type, a << (b & 63));
  case PAIR('>', '>'): return integer(type, is_signed ? (uint64_t)((int64_t)a >> (b & 63)) : a >> (b & 63));
  case '/':
  case '%': {
    if (!b) return no_value("Division by zero");
    uint64_t quotient = !is_signed ? a / b : b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    return integer(type, operation == '/' ? quotient : a - quotient * b);
  }
  default: {
    bool less = is_signed ? (int64_t)a < (int64_t)b : a < b;
    return compare(operation, less, a == b, !less && a != b);
  }
  }
}

static Value arithmetic(int operation, Value a, Value b) {
  if (a.problem || b.problem) return a.problem ? a : b;
  if (operation == '+' && is_pointer(b) && !is_pointer(a)) return arithmetic('+', b, a);
  if (is_pointer(a) && (operation == '+' || operation == '-')) {
    int64_t size = (int64_t)MAX(a.type->element->size, 1);
    if (is_real(b) || (is_pointer(b) && operation == '+')) return no_value(NOT_A_NUMBER);
    if (is_pointer(b)) return integer(TY_S64, (uint64_t)((int64_t)(a.bits - b.bits) / size));
    a.bits += (uint64_t)integer_of(b) * (uint64_t)(operation == '+' ? size : -size);
    return a;
  }
  bool is_shift = (operation == PAIR('<', '<') || operation == PAIR('>', '>')) && !is_real(b);
  IrType type = is_shift ? promoted(a) : common_type(a, b);
  a = converted(a, number_type(type));
  b = converted(b, number_type(type));
  if (ir_is_float(type)) return real_operation(operation, type, real_of(a), real_of(b));
  return integer_operation(operation, type, (uint64_t)integer_of(a), (uint64_t)integer_of(b));
}

static Value artificial_array(const Evaluator *e, Term *term) {
  Value first = evaluate(e, term->operands[0]), count = operand(e, term->operands[1]);
  if (first.problem || count.problem) return first.problem ? first : count;
  if (!first.is_object) return no_value("Only values in memory can be extended with '@'.");
  int64_t length = integer_of(count);
  if (length <= 0 || length > INT32_MAX) return no_value("Invalid number of repetitions.");
  term->made = (SourceType){SOURCE_ARRAY, .size = first.type->size * (uint64_t)length, .element = first.type,
                            .count = (uint64_t)length};
  first.type = &term->made;
  return first;
}

static Value binary_value(const Evaluator *e, Term *term) {
  int operation = term->operation;
  if (operation == '@') return artificial_array(e, term);
  Value left = operand(e, term->operands[0]);
  bool is_logical = operation == PAIR('&', '&') || operation == PAIR('|', '|');
  bool is_decided = left.problem || (is_logical && is_true(left) == (operation == PAIR('|', '|')));
  Value right = !is_decided || e->read ? operand(e, term->operands[1]) : left;
  if (is_decided) return converted(left, number_type(TY_PRED));
  if (is_logical) return converted(right, number_type(TY_PRED));
  return operation == '[' ? target_of(arithmetic('+', left, right)) : arithmetic(operation, left, right);
}

static Value unary_value(const Evaluator *e, Term *term) {
  Value value = evaluate(e, term->operands[0]);
  if (value.problem) return value;
  if (term->operation == 's') return integer(TY_U64, value.type->size);
  if (term->operation == '&')
    return value.is_object && (!value.slot || value.slot->variable)
               ? pointer_to(term, value, value.type)
               : no_value("Attempt to take address of value not located in memory.");
  value = scalar_from(e, term->operands[0], value);
  if (value.problem) return value;
  switch (term->operation) {
  case '*': return target_of(value);
  case '!': return truth(!is_true(value));
  case '~': return arithmetic('^', value, integer(TY_S32, UINT32_MAX));
  default: return arithmetic('*', value, integer(TY_S32, term->operation == '-' ? UINT32_MAX : 1));
  }
}

// The few functions that conditions need.
static Value call_value(const Evaluator *e, Term *term) {
  const char *name = term->name;
  Value first = evaluate(e, term->operands[0]);
  if (!first.problem && container_items(first.type) && !strcmp(name, "size"))
    return field_of(first, container_items(first.type) + 1);
  first = scalar_from(e, term->operands[0], first);
  if (first.problem) return first.problem == NOT_A_NUMBER ? no_value(term->unknown) : first;
  if (term->operands[1] && (!strcmp(name, "min") || !strcmp(name, "max"))) {
    Value second = operand(e, term->operands[1]), less = arithmetic('<', first, second);
    return less.problem ? less : is_true(less) == !strcmp(name, "min") ? first : second;
  }
  if (!strcmp(name, "isnan")) return truth(isnan(real_of(first)));
  if (!strcmp(name, "isinf")) return truth(isinf(real_of(first)));
  if (!strcmp(name, "isfinite")) return truth(isfinite(real_of(first)));
  if (!strcmp(name, "abs") || !strcmp(name, "fabs") || !strcmp(name, "fabsf"))
    return arithmetic('*', first, integer(TY_S32, real_of(first) < 0 ? UINT32_MAX : 1));
  return no_value(term->unknown);
}

static Value evaluate(const Evaluator *e, Term *term) {
  switch (term->kind) {
  case TERM_NUMBER: return term->number;
  case TERM_NAME: return name_value(e, term);
  case TERM_BUILT_IN: return built_in_value(e->view, term);
  case TERM_MEMBER: return member_of(e, term, evaluate(e, term->operands[0]));
  case TERM_CALL: return call_value(e, term);
  case TERM_CAST: return converted(operand(e, term->operands[0]), term->number.type);
  case TERM_UNARY: return unary_value(e, term);
  case TERM_BINARY: return binary_value(e, term);
  default: {
    Value condition = operand(e, term->operands[0]);
    for (int arm = 1; e->read && arm <= 2; arm++) operand(e, term->operands[arm]);
    return condition.problem ? condition
                             : evaluate(&(Evaluator){e->view, NULL}, term->operands[is_true(condition) ? 1 : 2]);
  }
  }
}

Value expression_value(const Viewpoint *view, Term *term, ObjectsRead *read) {
  return evaluate(&(Evaluator){view, read}, term);
}

bool expression_holds(const Viewpoint *view, Term *term) {
  Value value = operand(&(Evaluator){view, NULL}, term);
  return !value.problem && is_true(value);
}

// Memory may change while the block runs, so only what is fixed for the block can rule it out.
static bool is_fixed(const Term *term) {
  if (!term) return true;
  return term->kind != TERM_NAME && !(term->kind == TERM_CAST && term->number.type->kind == SOURCE_POINTER) &&
         is_fixed(term->operands[0]) && is_fixed(term->operands[1]) && is_fixed(term->operands[2]);
}

bool expression_may_hold(const Viewpoint *view, Term *term) {
  if (term->kind == TERM_BINARY && term->operation == PAIR('&', '&'))
    return expression_may_hold(view, term->operands[0]) && expression_may_hold(view, term->operands[1]);
  if (!is_fixed(term)) return true;
  Value value = operand(&(Evaluator){view, NULL}, term);
  return value.problem || is_true(value);
}

const char *expression_check(const Viewpoint *view, const Term *term) {
  if (term->kind == TERM_NAME && !find_name(view, term->name) && !find_name(view, "this")) return term->unknown;
  const char *problem = NULL;
  for (int i = 0; i < 3 && term->operands[i] && !problem; i++) problem = expression_check(view, term->operands[i]);
  return problem;
}
