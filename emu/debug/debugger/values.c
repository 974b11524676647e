#include "debug/debugger/values.h"
#include "machine/access.h"
#include <string.h>

const char UNSET_VALUE[] = "<unset>";

const SourceField *container_items(const SourceType *type) {
  if (type->kind != SOURCE_STRUCT || type->count != 3 || type->fields[0].type->kind != SOURCE_POINTER) return NULL;
  bool is_ours = !strcmp(type->fields[1].name, "size_") && !strcmp(type->fields[2].name, "capacity_");
  return is_ours ? type->fields : NULL;
}

static const Allocation *allocation_of(const Viewpoint *view, const IrSymbol *symbol) {
  if (view->launch) return kernel_variable(view->machine, view->launch->kernel, symbol);
  bool needs_launch = symbol->space == SPACE_SHARED || symbol->space == SPACE_PARAM;
  return needs_launch ? NULL : memory_named_by(view->machine, memory_address_of(view->machine, symbol));
}

bool is_present(const Viewpoint *view, const Declared *declared) {
  return !declared->symbol || allocation_of(view, declared->symbol);
}

// Higher is better, and 0 is out of sight. As in gdb, a variable can be named before its declaration is reached.
static uint64_t nearness(const Viewpoint *view, const Declared *declared) {
  enum { ELSEWHERE = 1, FURTHER_ON, AT_FILE_SCOPE, IN_SCOPE };
  uint32_t begin = declared->scope.begin;
  uint64_t kind = 0;
  if (span_holds(declared->scope, view->place))
    kind = IN_SCOPE;
  else if (!begin)
    kind = AT_FILE_SCOPE;
  else if (begin > view->place && span_holds(catalog_body_around(view->catalog, view->place), begin))
    return (uint64_t)FURTHER_ON << 34 | (uint32_t)~begin;
  else if (declared->symbol && declared->symbol->space == SPACE_SHARED && !declared->symbol->defined)
    kind = ELSEWHERE; // all kernels' `extern __shared__` arrays of one name are one symbol
  return kind ? kind << 34 | (uint64_t)is_present(view, declared) << 33 | (uint64_t)begin << 1 | !declared->constant
              : 0;
}

const Declared *find_name(const Viewpoint *view, const char *name) {
  Declarations lists[2] = {view->catalog->statics};
  if (view->function) lists[1] = view->catalog->variables[view->function->symbol->index];
  const Declared *best = NULL;
  uint64_t nearest = 0;
  for (const Declarations *list = lists; list < lists + COUNT_OF(lists); list++)
    VEC_EACH (declared, *list) {
      uint64_t near = strcmp(declared->variable->name, name) ? 0 : nearness(view, declared);
      if (near > nearest) best = declared, nearest = near;
    }
  return best;
}

static Value object_at(const SourceType *type, const Allocation *allocation) {
  if (!allocation) return no_value("It does not exist here: the code that is running never uses it.");
  return (Value){.type = type, .is_object = true, .bits = allocation->start};
}

static Value automatic_variable(const Viewpoint *view, const IrVariable *variable) {
  Activation *activation = view->activation;
  if (!activation) return no_value("No frame selected.");
  for (Slot *slot = activation->slots; slot; slot = slot->next) {
    if (!is_same_variable(slot->variable, variable)) continue;
    if (slot->allocation) return object_at(slot->variable->type, slot->allocation);
    return (Value){.type = slot->variable->type, .is_object = true, .slot = slot};
  }
  VEC_EACH (local, activation->function->locals)
    if (is_same_variable(&(*local)->source, variable))
      return object_at((*local)->source.type, activation->locals[(*local)->index]);
  return (Value){.type = variable->type, .is_object = true, .slot = slot_of(activation, variable, NULL)};
}

Value value_of(const Viewpoint *view, const Declared *declared) {
  const SourceType *type = declared->variable->type;
  if (declared->constant) return (Value){.type = type, .bits = declared->constant->bits};
  Value value = declared->symbol ? object_at(type, allocation_of(view, declared->symbol))
                                 : automatic_variable(view, declared->variable);
  if (value.problem || !value.type->is_reference) return value;
  value = value_read(view, value);
  value.type = value.type->element;
  value.is_object = true;
  return value;
}

const Allocation *allocation_at(const Viewpoint *view, Pointer pointer) {
  return allocation_seen_by(view->machine, view->warp, pointer);
}

const uint8_t *object_bytes(const Viewpoint *view, Value *object) {
  if (object->problem) return NULL;
  uint64_t size = object->type->size;
  Slot *slot = object->slot;
  const Allocation *allocation = slot ? NULL : allocation_at(view, object->bits);
  if (slot && (size > slot->size || object->bits > slot->size - size))
    object->problem = "That is outside the variable.";
  else if (slot && !(slot->assigned >> view->lane & 1))
    object->problem = UNSET_VALUE;
  else if (slot)
    return slot_bytes(slot, view->lane) + object->bits;
  else if (!allocation || (allocation->kind >= MEMORY_SHARED && !view->warp) ||
           (allocation->kind == MEMORY_LOCAL && allocation->offset + allocation->size > view->warp->local_bytes))
    object->problem = "Cannot access memory at that address.";
  else if (!memory_holds(allocation, object->bits, size))
    object->problem = allocation->freed ? "Cannot access memory that has been freed."
                                        : "Cannot access memory outside the allocation.";
  else
    return lane_bytes(allocation, view->warp, view->lane) + (object->bits - allocation->start);
  return NULL;
}

Value value_read(const Viewpoint *view, Value value) {
  if (value.problem || !value.is_object || (value.type->kind != SOURCE_SCALAR && value.type->kind != SOURCE_POINTER))
    return value;
  const uint8_t *bytes = object_bytes(view, &value);
  Value held = {.type = value.type, .problem = value.problem};
  if (!bytes) return held;
  if (is_fresh(bytes, value.type->size)) held.problem = UNSET_VALUE;
  memcpy(&held.bits, bytes, MIN(value.type->size, sizeof held.bits));
  if (value.slot && value.slot->pointing >> view->lane & 1) held.slot = value.slot->target;
  return held;
}

int64_t integer_of(Value number) {
  if (ir_is_float(number.type->scalar)) {
    double real = real_of(number);
    return real > -0x1p63 && real < 0x1p63 ? (int64_t)real : INT64_MIN;
  }
  uint32_t unused = 64 - 8 * (uint32_t)number.type->size;
  uint64_t top = number.bits << unused;
  return ir_is_signed(number.type->scalar) ? (int64_t)top >> unused : (int64_t)(top >> unused);
}

double real_of(Value number) {
  union {
    uint64_t bits;
    float single;
    double wide;
  } same = {number.bits};
  if (ir_is_float(number.type->scalar)) return number.type->size == 4 ? same.single : same.wide;
  return ir_is_signed(number.type->scalar) ? (double)integer_of(number) : (double)(uint64_t)integer_of(number);
}
