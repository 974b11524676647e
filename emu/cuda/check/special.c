// What a class does without saying so: its implicit constructors, assignments and destructor, and the making and
// destroying of its members.
#include "cuda/syntax/syntax.h"

bool is_trivial(const Type *type, Special special) {
  while (type->kind == TYPE_ARRAY) type = type->target;
  return type->kind != TYPE_CLASS || !type->class->is_complete || type->class->details->is_trivial[special];
}

static Special family(Special special) { // moving is trivial along with copying
  return special == SPECIAL_MOVE ? SPECIAL_COPY : special == SPECIAL_MOVE_ASSIGN ? SPECIAL_COPY_ASSIGN : special;
}

void classify_special_members(Checker *c, Class *class) {
  ClassDetails *details = class->details;
  bool *trivial = details->is_trivial, has_constructor = details->inherits_constructors.count, has_default = false;
  for (int special = SPECIAL_DEFAULT; special < SPECIAL_KINDS; special++) {
    trivial[special] = !details->is_polymorphic || special == SPECIAL_DESTROY;
    VEC_EACH (base, class->bases) trivial[special] &= base->class->details->is_trivial[special];
    VEC_EACH (field, class->fields) trivial[special] &= is_trivial((*field)->type, special);
  }
  details->is_aggregate &= !details->is_polymorphic && !has_constructor;
  has_constructor = false;
  VEC_EACH (method, details->methods) {
    const FunctionDetails *function = (*method)->details;
    bool constructs = (*method)->role == ROLE_CONSTRUCTOR,
         is_provided = !function->is_defaulted || function->is_virtual;
    has_constructor |= constructs;
    has_default |= function->special == SPECIAL_DEFAULT;
    details->has_assignments |= function->name == operator_name(c, '=');
    details->is_aggregate &= !constructs || function->is_defaulted || function->is_deleted;
    trivial[family(function->special)] &= !is_provided;
  }
  trivial[SPECIAL_DEFAULT] &= !details->has_initializers && (has_default || !has_constructor);
  trivial[SPECIAL_MOVE] = trivial[SPECIAL_COPY];
  trivial[SPECIAL_MOVE_ASSIGN] = trivial[SPECIAL_COPY_ASSIGN];
}

static Function *new_implicit(Checker *c, Class *class, Name *name, Type type, FunctionRole role) {
  type.kind = TYPE_FUNCTION;
  Function *function = new_function(c, name, intern_type(c, type), class->scope, class->span);
  function->role = role;
  function->sides = ON_HOST | ON_DEVICE;
  function->details->is_constexpr = true;
  return function;
}

static void add_implicit(Checker *c, Function *function) {
  Functions *overloads = overloads_of(c, function);
  VEC_PUSH(c->arena, *overloads, function);
  add_method(c, function->details->class, function);
}

bool takes_source(Checker *c, Type *type, Special special) {
  if (is_trivial(type, special)) return true;
  Class *class = innermost_element(type)->class;
  declare_implicit_members(c, class);
  VEC_EACH (method, class->details->methods) {
    if ((*method)->details->special != special && (*method)->details->special != family(special)) continue;
    const Type *source = (*method)->type->parameters.items[0];
    if (source->kind != TYPE_REFERENCE || (source->target->qualifiers & QUALIFIER_CONST)) return true;
  }
  return false;
}

static void add_defaulted(Checker *c, Class *class, Special special, bool is_deleted) {
  bool assigns = family(special) == SPECIAL_COPY_ASSIGN, destroys = special == SPECIAL_DESTROY;
  const char *text = class->name ? class->name : "__unnamed";
  Name *name = assigns ? operator_name(c, '=') : intern(c, destroys ? arena_format(c->arena, "~%s", text) : text);
  bool parts_agree = true; // if not, a copy's source is not const, and there is no move
  if (special != SPECIAL_DEFAULT && !destroys) {
    VEC_EACH (base, class->bases) parts_agree &= takes_source(c, base->class->type, special);
    VEC_EACH (field, class->fields) parts_agree &= takes_source(c, (*field)->type, special);
  }
  if (!parts_agree && special != family(special)) return;
  Type type = {.target = assigns ? reference_to(c, class->type, TYPE_REFERENCE) : basic_type(c, TYPE_VOID)};
  if (special != SPECIAL_DEFAULT && !destroys)
    VEC_PUSH(c->arena, type.parameters,
             special == family(special)
                 ? reference_to(c, qualified(c, class->type, parts_agree ? QUALIFIER_CONST : 0), TYPE_REFERENCE)
                 : reference_to(c, class->type, TYPE_RVALUE_REFERENCE));
  Function *function = new_implicit(c, class, name, type,
                                    assigns    ? ROLE_ORDINARY
                                    : destroys ? ROLE_DESTRUCTOR
                                               : ROLE_CONSTRUCTOR);
  function->details->special = special;
  function->details->is_defaulted = true;
  function->details->is_deleted = is_deleted;
  add_implicit(c, function);
}

// An instance is not among the class's constructors: its template's stand-in is.
Function *inherited_constructor(Checker *c, Class *class, Function *inherited) {
  VEC_EACH (heir, inherited->details->heirs) {
    if ((*heir)->details->class == class) return *heir;
  }
  Function *function = new_implicit(c, class, class->details->name, *inherited->type, ROLE_CONSTRUCTOR);
  function->sides = inherited->sides;
  function->linkage = inherited->details->instance_of ? LINKAGE_NONE : function->linkage;
  function->details->forwards_to = inherited;
  function->details->template = inherited->details->template;
  function->details->defaults = inherited->details->defaults;
  function->details->is_explicit = inherited->details->is_explicit;
  VEC_PUSH(c->arena, inherited->details->heirs, function);
  return function;
}

static void inherit_constructors(Checker *c, Class *class, Class *base) {
  Functions constructors = constructors_of(c, base);
  VEC_EACH (constructor, constructors) {
    const Function *inherited = *constructor;
    Special special = inherited->details->special;
    if (!special || inherited->type->parameters.count > (special != SPECIAL_DEFAULT))
      add_implicit(c, inherited_constructor(c, class, *constructor));
  }
}

void declare_implicit_members(Checker *c, Class *class) {
  ClassDetails *details = class->details;
  if (details->has_implicit_members || !class->is_complete) return;
  details->has_implicit_members = true;
  bool has[SPECIAL_KINDS] = {0};
  VEC_EACH (method, details->methods) has[(*method)->details->special] = true;
  bool moves = has[SPECIAL_MOVE] || has[SPECIAL_MOVE_ASSIGN];
  bool says_any = moves || has[SPECIAL_COPY] || has[SPECIAL_COPY_ASSIGN] || has[SPECIAL_DESTROY];
  if (!details->constructors.count) add_defaulted(c, class, SPECIAL_DEFAULT, false);
  if (!has[SPECIAL_COPY]) add_defaulted(c, class, SPECIAL_COPY, moves);
  if (!has[SPECIAL_COPY_ASSIGN]) add_defaulted(c, class, SPECIAL_COPY_ASSIGN, moves);
  if (!says_any) add_defaulted(c, class, SPECIAL_MOVE, false);
  if (!says_any) add_defaulted(c, class, SPECIAL_MOVE_ASSIGN, false);
  if (!has[SPECIAL_DESTROY]) add_defaulted(c, class, SPECIAL_DESTROY, false);
  VEC_EACH (base, details->inherits_constructors) inherit_constructors(c, class, *base);
}

Functions constructors_of(Checker *c, Class *class) {
  declare_implicit_members(c, class);
  return class->details->constructors;
}

// ---- Members

static void add_cleanup(Checker *c, Stmt *body, Expr *place, bool only_on_throw) {
  Expr *action = destroy(c, place);
  if (!action) return;
  Stmt *cleanup = new_stmt(c, STMT_CLEANUP, body->span, action);
  cleanup->only_on_throw = only_on_throw;
  add_stmt(c, body, cleanup);
}

static void initialize_member(Checker *c, Stmt *body, Expr *place, Expr *value) {
  bool is_nothing = is_class(place) && place->type->class->details->is_empty && value && !value->has_effects;
  if (value && !is_nothing) add_stmt(c, body, expression_stmt(c, initialize_expr(c, place, value)));
  if (current_sides(c) & ON_HOST) add_cleanup(c, body, place, true);
}

static MemberInitializer *find_initializer(MemberInitializers initializers, const Type *base, const Field *field) {
  VEC_EACH (initializer, initializers) {
    const Found *name = initializer->name;
    bool matches = base ? name->type && name->type->unqualified == base : name->name->text == field->name;
    if (!matches) continue;
    initializer->is_used = true;
    return initializer;
  }
  return NULL;
}

static Expr *own_value(Checker *c, const Field *field) {
  return coerce(c, parse_deferred(c, field->initializer, (Span){0}), field->type);
}

Expr *initialize_in_place(Checker *c, Field *field, Span span) {
  if (!field->initializing) {
    Name *name = intern(c, arena_format(c->arena, "__initialize_%s", field->name));
    field->initializing =
        new_implicit(c, field->owner, name, (Type){.target = basic_type(c, TYPE_VOID)}, ROLE_ORDINARY);
    field->initializing->details->initializes = field;
  }
  return call_constructor(c, field->initializing, (Exprs){0}, span);
}

// Whether an initializer names one of the fields, or one inside an anonymous member.
static bool names_field(MemberInitializers initializers, const Class *class) {
  VEC_EACH (field, class->fields) {
    const Class *anonymous = (*field)->name ? NULL : (*field)->type->class;
    if (anonymous ? names_field(initializers, anonymous) : !!find_initializer(initializers, NULL, *field)) return true;
  }
  return false;
}

static void construct_fields(Checker *c, MemberInitializers initializers, Expr *object, Stmt *body) {
  const Class *class = object->type->class;
  Span span = c->at.function->span;
  VEC_EACH (member, class->fields) {
    const Field *field = *member;
    const MemberInitializer *written = find_initializer(initializers, NULL, field);
    Expr *place = field_place(c, object, field, written ? written->name->span : span), *value = NULL;
    if (!field->name) {
      if (is_class(place)) construct_fields(c, initializers, place, body);
      continue;
    }
    if (written)
      value = construct(c, field->type, written->arguments, written->name->span);
    else if (field->initializer && !(class->is_union && names_field(initializers, class)))
      value = own_value(c, field);
    else if (type_is_reference(field->type))
      error_at(c, span, "this constructor must initialize the reference '%s', after a ':'", field->name);
    else if (!class->is_union)
      value = default_value(c, field->type, span);
    if (value || !class->is_union) initialize_member(c, body, place, value);
  }
}

void construct_members(Checker *c, MemberInitializers initializers, Stmt *body) {
  Span span = c->at.function->span;
  Expr *object = this_object(c, span);
  const Class *class = object->type->class;
  const MemberInitializer *written = find_initializer(initializers, class->type, NULL);
  if (written)
    return initialize_member(c, body, object, construct(c, class->type, written->arguments, written->name->span));
  VEC_EACH (base, class->bases) {
    Type *type = base->class->type;
    written = find_initializer(initializers, type, NULL);
    Expr *value = written ? construct(c, type, written->arguments, written->name->span) : default_value(c, type, span);
    initialize_member(c, body, subobject(c, object, type, base->offset), value);
  }
  set_virtual_tables(c, object, body);
  construct_fields(c, initializers, object, body);
  VEC_EACH (initializer, initializers) {
    if (!initializer->is_used && !initializer->name->is_unknown)
      error_at(c, initializer->name->span, "'%s' is not a member or a base of '%s'", initializer->name->name->text,
               show_type(c, class->type));
  }
}

void destroy_members(Checker *c, Stmt *body) {
  Expr *object = this_object(c, c->at.function->span);
  const Class *class = object->type->class;
  set_virtual_tables(c, object, body);
  VEC_EACH (base, class->bases) add_cleanup(c, body, subobject(c, object, base->class->type, base->offset), false);
  VEC_EACH (field, class->fields) {
    if (!class->is_union) add_cleanup(c, body, field_place(c, object, *field, object->span), false);
  }
}

// ---- Bodies that the checker writes

static Expr *copy_part(Checker *c, Expr *to, Expr *from, Special special) {
  Type *type = to->type;
  if (is_class(to) && type->class->details->is_empty && is_trivial(type, special)) return nothing(c, to->span);
  if (is_trivial(type, special)) return initialize_expr(c, to, loaded(c, from));
  if (type->kind == TYPE_ARRAY) {
    ElementLoop loop = begin_element_loop(c, rvalue(c, to), long_expr(c, (int64_t)type->count, to->span), false);
    if (family(special) == SPECIAL_COPY) destroy_on_throw(c, loop, rvalue(c, to), loop.index);
    Expr *element = check_subscript(c, from, loop.index, to->span);
    return end_element_loop(c, loop,
                            copy_part(c, loop.element, from->is_expiring ? expiring(c, element) : element, special));
  }
  if (family(special) == SPECIAL_COPY_ASSIGN) return check_binary(c, '=', to, from);
  return initialize_expr(c, to, construct(c, type, expr_list(c, from, NULL), to->span));
}

static void copy_members(Checker *c, Function *function, Stmt *body) {
  Span span = function->span;
  Special special = function->details->special;
  const Class *class = function->details->class;
  Expr *to = this_object(c, span), *from = variable_expr(c, function->parameters.items[1], span);
  from->is_expiring = special != family(special);
  VEC_EACH (base, class->bases) {
    Type *type = base->class->type;
    add_stmt(c, body,
             expression_stmt(c, copy_part(c, subobject(c, to, type, base->offset),
                                          subobject(c, from, type, base->offset), special)));
  }
  if (function->role == ROLE_CONSTRUCTOR) set_virtual_tables(c, to, body);
  VEC_EACH (field, class->fields)
    add_stmt(c, body,
             expression_stmt(
                 c, copy_part(c, field_place(c, to, *field, span), field_place(c, from, *field, span), special)));
  if (function->role != ROLE_CONSTRUCTOR) add_stmt(c, body, check_return(c, to, span));
}

// An inherited constructor, a thunk, or the plain function behind a lambda: each hands its arguments on.
static void forward_call(Checker *c, Function *function, Stmt *body) {
  Function *target = function->details->forwards_to;
  Span span = function->span;
  if (function->role == ROLE_CONVERSION)
    return add_stmt(c, body, check_return(c, function_address(c, target, span), span));
  Exprs arguments = {0};
  for (uint32_t i = function->has_this; i < function->parameters.count; i++) {
    Variable *parameter = function->parameters.items[i];
    Expr *argument = variable_expr(c, parameter, span);
    VEC_PUSH(c->arena, arguments, parameter->type->kind == TYPE_REFERENCE ? argument : expiring(c, argument));
  }
  if (function->type->is_variadic)
    VEC_PUSH(c->arena, arguments, new_expr(c, EXPR_VARARGS, pointer_to(c, basic_type(c, TYPE_CHAR)), span, NULL, NULL));
  Type *class = target->details->class->type;
  if (function->role == ROLE_CONSTRUCTOR) {
    MemberInitializers initializers = {0};
    Found base = {target->details->name, span, .type = class};
    VEC_PUSH(c->arena, initializers, (MemberInitializer){&base, .arguments = arguments});
    return construct_members(c, initializers, body);
  }
  Expr *object = function->has_this
                     ? dereference(c,
                                   pointer_add(c, scalar_cast(c, check_this(c, span), pointer_to(c, class)),
                                               long_expr(c, function->details->adjustment, span), 1, span),
                                   span)
                     : materialize(c, new_aggregate(c, class, true, span));
  bool is_virtual = target->details->dispatcher == function;
  add_stmt(c, body, check_return(c, call_function(c, target, object, arguments, is_virtual, span), span));
}

void generate_body(Checker *c, Stmt *body) {
  Function *function = c->at.function;
  const Field *field = function->details->initializes;
  if (field)
    initialize_member(c, body, field_place(c, this_object(c, field->span), field, field->span), own_value(c, field));
  else if (function->details->forwards_to)
    forward_call(c, function, body);
  else if (function->details->special == SPECIAL_DEFAULT)
    construct_members(c, (MemberInitializers){0}, body);
  else if (function->details->special == SPECIAL_DESTROY)
    destroy_members(c, body);
  else
    copy_members(c, function, body);
}
