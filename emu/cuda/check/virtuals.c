// Virtual functions. A polymorphic object starts with a pointer to a table: the distance back to the whole object, its
// type's lineage, the way to its own operator delete, and then the functions.
#include "cuda/check/declarations.h"

enum { ENTRY_OFFSET, ENTRY_LINEAGE, ENTRY_RELEASE, FIRST_FUNCTION };

static bool overrides(const Function *method, const Function *other) {
  if (method->role == ROLE_DESTRUCTOR || other->role == ROLE_DESTRUCTOR) return method->role == other->role;
  return method->details->name == other->details->name && same_parameters(method, other);
}

static void inherit_tables(Checker *c, Class *class) {
  ClassDetails *details = class->details;
  VEC_EACH (base, class->bases) {
    VEC_EACH (table, base->class->details->tables) {
      VirtualTable copy = {.offset = base->offset + table->offset};
      VEC_EACH (slot, table->slots) VEC_PUSH(c->arena, copy.slots, *slot);
      VEC_PUSH(c->arena, details->tables, copy);
    }
  }
  if (!details->tables.count) VEC_PUSH(c->arena, details->tables, (VirtualTable){0});
}

static void check_override_result(Checker *c, const Function *method, const Function *overridden) {
  Type *result = method->type->target, *wanted = overridden->type->target;
  uint64_t offset;
  if (result == wanted || is_unknown_type(result) || is_unknown_type(wanted)) return;
  if (result->kind != wanted->kind || !result->target || base_distance(c, result->target, wanted->target, &offset) < 0)
    error_at(c, method->span, "'%s' must return '%s', as the function that it overrides does", method->name,
             show_type(c, wanted));
  else if (offset)
    unsupported_at(c, method->span, "an override that returns a class in place of its second base is not supported");
}

static void assign_slot(Checker *c, Class *class, Function *method) {
  FunctionDetails *details = method->details;
  VirtualTable *own = class->details->tables.items;
  bool overrides_any = false;
  details->slot = -1;
  VEC_EACH (table, class->details->tables) {
    VEC_EACH (slot, table->slots) {
      if (!overrides(method, *slot)) continue;
      if (!(method->sides & (*slot)->sides))
        error_at(c, method->span, "'%s' must be __host__ or __device__ as the function that it overrides is",
                 method->name);
      check_override_result(c, method, *slot);
      *slot = method;
      overrides_any = true;
      if (table == own) details->slot = (int)(slot - table->slots.items);
    }
  }
  if (details->signature && details->signature->is_override && !overrides_any)
    error_at(c, method->span, "%s is marked 'override', but no base has such a virtual function",
             show_function(c, method));
  details->is_virtual |= overrides_any;
  if (!details->is_virtual || details->slot >= 0) return;
  details->slot = (int)own->slots.count;
  VEC_PUSH(c->arena, own->slots, method);
}

void assign_virtual_slots(Checker *c, Class *class) {
  if (class->details->is_polymorphic) {
    declare_implicit_members(c, class);
    inherit_tables(c, class);
  }
  VEC_EACH (method, class->details->methods) {
    if ((*method)->has_this && (*method)->role != ROLE_CONSTRUCTOR && !(*method)->details->template)
      assign_slot(c, class, *method);
  }
}

Function *pure_function(const Class *class) {
  VEC_EACH (table, class->details->tables) {
    VEC_EACH (slot, table->slots) {
      if ((*slot)->details->is_pure) return *slot;
    }
  }
  return NULL;
}

bool check_concrete(Checker *c, Type *type, Span span) {
  type = innermost_element(type);
  const Function *pure = type->kind == TYPE_CLASS ? pure_function(type->class) : NULL;
  if (pure)
    error_at(c, span, "there cannot be an object of '%s', because its virtual function '%s' has no body",
             show_type(c, type), pure->name);
  return !pure;
}

// Where the `owner` that goes with the table at `table_offset` lies. A class may have several bases of one type.
static uint64_t owner_offset(Checker *c, const Class *class, const Class *owner, uint64_t table_offset) {
  VEC_EACH (base, class->bases) {
    VEC_EACH (table, base->class->details->tables) {
      if (class != owner && base->offset + table->offset == table_offset &&
          base_distance(c, base->class->type, owner->type, NULL) >= 0)
        return base->offset + owner_offset(c, base->class, owner, table->offset);
    }
  }
  return 0;
}

Function *new_thunk(Checker *c, Function *target, Scope *scope, int64_t adjustment) {
  Function *thunk =
      new_function(c, intern(c, arena_format(c->arena, "__thunk%u", ++c->serial)), target->type, scope, target->span);
  thunk->linkage = LINKAGE_NONE;
  thunk->sides = target->sides;
  thunk->details->forwards_to = target;
  thunk->details->adjustment = adjustment;
  return thunk;
}

// A call through a later base comes with that base's address, which a thunk corrects.
static Function *entry_point(Checker *c, Class *class, Function *function, uint64_t table_offset) {
  uint64_t offset = owner_offset(c, class, function->details->class, table_offset);
  return offset == table_offset ? function : new_thunk(c, function, class->scope, (int64_t)(offset - table_offset));
}

static Variable *table_variable(Checker *c, Class *class, VirtualTable *table) {
  if (table->variable) return table->variable;
  uint64_t *words = NEW_ARRAY(c->arena, uint64_t, FIRST_FUNCTION + table->slots.count);
  words[ENTRY_OFFSET] = table->offset;
  Variable *variable = table->variable =
      string_expr(c, basic_type(c, TYPE_LONG), words, FIRST_FUNCTION + table->slots.count, class->span)->variable;
  VEC_PUSH(c->arena, variable->image.relocations,
           (Relocation){8 * ENTRY_LINEAGE, .variable = type_lineage(c, class->type, class->span)->variable});
  Function *release = release_function(c, class);
  if (release) VEC_PUSH(c->arena, variable->image.relocations, (Relocation){8 * ENTRY_RELEASE, .function = release});
  for (uint32_t i = 0; i < table->slots.count; i++) {
    if (table->slots.items[i]->details->is_pure) continue;
    Function *function = entry_point(c, class, table->slots.items[i], table->offset);
    use_function(c, function, class->span);
    VEC_PUSH(c->arena, variable->image.relocations, (Relocation){8ull * (FIRST_FUNCTION + i), .function = function});
  }
  return variable;
}

static Type *table_pointer_type(Checker *c) {
  return pointer_to(c, qualified(c, basic_type(c, TYPE_LONG), QUALIFIER_CONST));
}

void set_virtual_tables(Checker *c, Expr *object, Stmt *body) {
  Class *class = object->type->class;
  VEC_EACH (table, class->details->tables) {
    Expr *address = rvalue(c, variable_expr(c, table_variable(c, class, table), object->span));
    add_stmt(
        c, body,
        expression_stmt(c, initialize_expr(c, subobject(c, object, table_pointer_type(c), table->offset), address)));
  }
}

static Expr *table_entry_of(Checker *c, Expr *pointer, int index, Type *type) {
  Span span = pointer->span;
  Expr *table = loaded(c, subobject(c, dereference(c, pointer, span), table_pointer_type(c), 0));
  return loaded(
      c, dereference(c, scalar_cast(c, pointer_add(c, table, long_expr(c, index, span), 8, span), pointer_to(c, type)),
                     span));
}

Expr *virtual_function(Checker *c, Expr *pointer, Function *function) {
  Type *type = pointer_to(c, with_this(c, function->type, pointer->type));
  return table_entry_of(c, pointer, FIRST_FUNCTION + function->details->slot, type);
}

Expr *own_release(Checker *c, Expr *pointer) {
  Type *procedure = intern_type(c, (Type){TYPE_FUNCTION, .target = basic_type(c, TYPE_VOID)});
  Type *type = with_this(c, procedure, pointer_to(c, basic_type(c, TYPE_VOID)));
  return table_entry_of(c, pointer, ENTRY_RELEASE, pointer_to(c, type));
}

Expr *most_derived(Checker *c, Expr *pointer) {
  Expr *bytes = scalar_cast(c, pointer, pointer_to(c, basic_type(c, TYPE_VOID)));
  return pointer_add(c, bytes, table_entry_of(c, pointer, ENTRY_OFFSET, basic_type(c, TYPE_LONG)), -1, pointer->span);
}

Expr *dynamic_cast_pointer(Checker *c, Expr *pointer, Type *type, Span span) {
  Expr *setup = NULL, *held = hold(c, pointer, &setup), *found = most_derived(c, held);
  if (type->target->kind != TYPE_VOID) {
    Exprs arguments = expr_list(c, found, table_entry_of(c, held, ENTRY_LINEAGE, table_pointer_type(c)));
    VEC_PUSH(c->arena, arguments, type_identity(c, type->target, span));
    found = call_library(c, "__find_base", arguments, span);
  }
  return sequence(
      c, setup,
      conditional_expr(c, condition(c, held), scalar_cast(c, found, type), integer_expr(c, type, 0, span), span));
}
