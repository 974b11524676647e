// Variables: where each lives, and how it gets its first value.
#include "cuda/syntax/syntax.h"
#include <string.h>

static Storage storage_of(Checker *c, uint32_t words, bool is_local, Span span) {
  if (words & WORD_GLOBAL)
    error_at(c, span, "only a function can be __global__: a variable in GPU memory is __device__");
  if (words & WORD_SHARED) {
    if (is_local && current_sides(c) == ON_HOST) {
      error_at(c, span,
               "a __shared__ variable belongs in a kernel or a __device__ function, and this is a host function");
      suggest(c, "if '%s' is meant to be a kernel, put __global__ before it", c->at.function->name);
      return STORAGE_AUTOMATIC;
    }
    return STORAGE_SHARED;
  }
  bool is_static = !is_local || (words & (WORD_STATIC | WORD_EXTERN));
  if (!(words & (WORD_DEVICE | WORD_CONSTANT | WORD_MANAGED))) return is_static ? STORAGE_STATIC : STORAGE_AUTOMATIC;
  if (is_local && (!is_static || current_sides(c) == ON_HOST) && !(words & WORD_EXTERN)) {
    error_at(c, span, "a %s variable cannot be declared inside a function",
             words & WORD_CONSTANT  ? "__constant__"
             : words & WORD_MANAGED ? "__managed__"
                                    : "__device__");
    suggest(c, "move it to the top of the file");
    return STORAGE_AUTOMATIC;
  }
  return words & WORD_CONSTANT ? STORAGE_CONSTANT : words & WORD_MANAGED ? STORAGE_MANAGED : STORAGE_DEVICE;
}

// Both sides use a texture or surface reference, though no word says so.
static bool is_reference_to_image(const Type *type) {
  const Class *class = type->kind == TYPE_CLASS ? type->class : NULL;
  return class && class->name && class->scope->is_built_in &&
         (strcmp(class->name, "texture") == 0 || strcmp(class->name, "surface") == 0);
}

static Linkage linkage_of(Checker *c, const Variable *variable, uint32_t words) {
  if (words & (WORD_EXTERN | WORD_EXTERN_C)) return LINKAGE_EXTERNAL;
  if (variable->owner)
    return variable->storage == STORAGE_STATIC && variable->owner->linkage == LINKAGE_INLINE ? LINKAGE_INLINE
                                                                                             : LINKAGE_NONE;
  if (is_private_scope(variable->scope)) return LINKAGE_NONE;
  if (variable->member_of)
    return is_parsed_on_use(variable->scope) || (words & (WORD_INLINE | WORD_CONSTEXPR)) ? LINKAGE_INLINE
                                                                                         : LINKAGE_EXTERNAL;
  if ((words & WORD_STATIC) || ((variable->type->qualifiers & QUALIFIER_CONST) && !in_c(c))) return LINKAGE_NONE;
  return (words & WORD_INLINE) || variable->scope->is_built_in ? LINKAGE_INLINE : LINKAGE_EXTERNAL;
}

// The variable that this declaration names again, or null.
static Variable *redeclared(Checker *c, Scope *scope, const Found *name, Type *type) {
  Symbol *symbol = own_symbol(c, scope, name->name);
  if (!symbol || symbol->kind != SYMBOL_VARIABLE) return NULL;
  Variable *variable = symbol->variable;
  Type *earlier = variable->type;
  bool completes = earlier->kind == TYPE_ARRAY && type->kind == TYPE_ARRAY && earlier->target == type->target &&
                   (earlier->is_unbounded || type->is_unbounded);
  if (earlier != type && !completes) return NULL;
  if (earlier->is_unbounded) variable->type = type;
  return variable;
}

Variable *declare_variable(Checker *c, Declared *declared) {
  const Found *name = declared->declarator.name;
  uint32_t words = declared->specifiers->words | declared->attributes.words;
  Type *type = words & WORD_CONSTEXPR ? qualified(c, declared->type, QUALIFIER_CONST) : declared->type;
  Scope *scope = declaring_scope(c->at.scope), *home = scope;
  bool is_local = scope->kind == SCOPE_BLOCK, is_extern = words & (WORD_EXTERN | WORD_EXTERN_C);
  if (is_local && is_extern && !(words & WORD_SHARED)) home = enclosing_namespace(scope);

  Variable *variable =
      declared->is_captured || (home->kind == SCOPE_BLOCK && !is_extern) ? NULL : redeclared(c, home, name, type);
  if (name->qualifier && !variable && !declared->is_captured) {
    error_at(c, name->span, "no static member or variable '%s' of this type is declared there", name->name->text);
    return NULL;
  }
  if (variable && variable->is_defined && !is_extern && !name->qualifier && !in_c(c)) variable = NULL;
  if (!variable) {
    variable = new_variable(c, name->name->text, type, name->span);
    variable->scope = home;
    variable->owner = home->kind == SCOPE_BLOCK ? c->at.function : NULL;
    variable->member_of = home->class;
    if (!is_local && is_reference_to_image(type)) words |= WORD_MANAGED;
    variable->storage = storage_of(c, words, is_local && c->at.function, name->span);
    variable->linkage = declared->is_captured ? LINKAGE_NONE : linkage_of(c, variable, words);
    variable->is_defined = false;
    variable->is_extern_c = c->at.is_extern_c || (words & WORD_EXTERN_C);
    variable->is_restrict = declarator_is_restrict(declared->declarator);
    if (!declared->is_captured) declare_symbol(c, home, name->name, SYMBOL_VARIABLE, name->span)->variable = variable;
  }
  if (variable->owner) spelling_of(c, name->name)->local = variable;
  if (home != scope) declare_symbol(c, scope, name->name, SYMBOL_VARIABLE, name->span)->variable = variable;
  variable->is_constexpr |= words & WORD_CONSTEXPR;
  if (is_extern) is_complete(c, innermost_element(type), name->span);
  variable->align = MAX(MAX(variable->align, type_align(type)), declared->attributes.align);
  return variable;
}

void add_declaration(Checker *c, Stmt *statements, Variable *variable, Expr *value) {
  Stmt *statement =
      new_stmt(c, STMT_DECLARE, value ? span_between(variable->span, value->span) : variable->span, value);
  statement->variable = variable;
  add_stmt(c, statements, statement);
}

Stmt *declare_hidden(Checker *c, Type *type, Expr *initializer, Expr **place) {
  Variable *variable = new_variable(c, NULL, type, initializer->span);
  Stmt *statements = new_stmt(c, STMT_GROUP, initializer->span, NULL);
  Exprs arguments = expr_list(c, initializer, NULL);
  initialize_variable(c, variable, &arguments, false, statements);
  *place = is_unknown_type(variable->type) ? error_expr(c, initializer->span)
                                           : variable_expr(c, variable, initializer->span);
  return statements;
}

// ---- Arrays whose length is known only at run time

Type *fix_lengths(Checker *c, Type *type, Stmt *statements) {
  if (type->kind == TYPE_POINTER)
    return qualified(c, pointer_to(c, fix_lengths(c, type->target, statements)), type->qualifiers);
  if (!is_variably_sized(type)) return type;
  Type fixed = *type;
  fixed.target = fix_lengths(c, type->target, statements);
  if (type->length) {
    add_stmt(c, statements, declare_hidden(c, basic_type(c, TYPE_LONG), type->length, &fixed.length));
    fixed.length = loaded(c, fixed.length);
  }
  return intern_type(c, fixed);
}

static void report_variable_length(Checker *c, Variable *variable) {
  Type *type = variable->type;
  while (!type->length) type = type->target;
  bool is_shared = variable->storage == STORAGE_SHARED;
  report_not_constant(c, type->length,
                      is_shared                                ? "the length of a __shared__ array"
                      : variable->storage == STORAGE_AUTOMATIC ? "in device code, an array's length"
                                                               : "this array's length");
  if (is_shared)
    suggest(c, "use a constant, or declare 'extern __shared__ %s %s[];' and give its bytes as the launch's third value",
            show_type(c, innermost_element(type)), variable->name);
  else
    suggest(c, "make the length a #define or a const int, or allocate the array with malloc");
  variable->type = basic_type(c, TYPE_ERROR);
}

// It lives on the heap, so that its bounds are checked like any other's; the variable becomes a reference to it.
static void allocate_array(Checker *c, Variable *variable, const Exprs *arguments, Stmt *statements) {
  Type *type = variable->type, *element = innermost_element(type);
  Span span = variable->span;
  Expr *bytes = size_of(c, type, span);
  variable->type = reference_to(c, type, TYPE_REFERENCE);
  variable->align = 8;
  add_declaration(c, statements, variable,
                  scalar_cast(c, call_library(c, "malloc", expr_list(c, bytes, NULL), span), pointer_to(c, type)));
  Expr *start = scalar_cast(c, loaded(c, variable_place(c, variable, span)), pointer_to(c, element->unqualified));
  Expr *count = operation(c, EXPR_DIVIDE, bytes->type, bytes, size_of(c, element, span), span);
  Expr *filling = initialize_elements(c, start, count, arguments, span);
  if (filling) add_stmt(c, statements, expression_stmt(c, filling));
  variable->cleanup =
      sequence(c, destroy_elements(c, start, count), call_library(c, "free", expr_list(c, start, NULL), span));
}

// ---- First values

static Expr *first_value(Checker *c, Variable *variable, const Exprs *arguments, bool is_direct) {
  Type *type = variable->type;
  if (!type->is_unbounded || !arguments) {
    const char *what = arena_format(c->arena, "'%s'", variable->name ? variable->name : "this");
    if (!require_complete(c, type, variable->span, what)) {
      if (type->is_unbounded && variable->storage == STORAGE_SHARED)
        suggest(c, "give it a length, or put 'extern' before __shared__ to size it at the launch");
      return error_expr(c, variable->span);
    }
  }
  if (!check_concrete(c, type, variable->span)) return error_expr(c, variable->span);
  if (arguments)
    return is_direct ? construct(c, type, *arguments, variable->span) : coerce(c, arguments->items[0], type);
  if (type_is_reference(type) || ((type->qualifiers & QUALIFIER_CONST) && !type_is_aggregate(type) && !in_c(c) &&
                                  variable->storage <= STORAGE_STATIC))
    return error_at(c, variable->span, "'%s' is %s, so it needs a value where it is declared", variable->name,
                    type_is_reference(type) ? "a reference" : "const");
  return variable->storage == STORAGE_SHARED ? NULL : default_value(c, type, variable->span);
}

static Expr *destroy_at_exit(Checker *c, Variable *variable) {
  if (is_trivial(variable->type, SPECIAL_DESTROY) || current_sides(c) != ON_HOST) return NULL;
  Function *function = generated_procedure(c, "__destroy_static", variable->span);
  Context outer = begin_generated_body(c, function);
  add_stmt(c, function->body, expression_stmt(c, destroy(c, variable_expr(c, variable, variable->span))));
  c->at = outer;
  return call_library(c, "atexit", expr_list(c, function_address(c, function, variable->span), NULL), variable->span);
}

// `value` is null if the image has it already.
static void initialize_at_run_time(Checker *c, Variable *variable, Expr *value, Stmt *statements) {
  Span span = variable->span;
  Stmt *block = new_stmt(c, STMT_BLOCK, span, NULL);
  Expr *at_exit = destroy_at_exit(c, variable);
  if (value) add_stmt(c, block, expression_stmt(c, initialize_expr(c, variable_place(c, variable, span), value)));
  if (at_exit) add_stmt(c, block, expression_stmt(c, at_exit));
  if (!block->statements.count) return;
  if (variable->owner || variable->linkage == LINKAGE_INLINE) { // only the first to come here does it
    Variable *guard = NEW(c->arena, Variable);
    *guard = (Variable){arena_format(c->arena, "%s__guard", variable->name),
                        basic_type(c, TYPE_BOOL),
                        span,
                        variable->scope,
                        STORAGE_STATIC,
                        variable->linkage,
                        1,
                        .is_defined = true,
                        .owner = variable->owner};
    Expr *done = variable_expr(c, guard, span);
    add_stmt(c, block,
             expression_stmt(c, assign_expr(c, EXPR_ASSIGN, done, integer_expr(c, guard->type, 1, span), span)));
    Stmt *once = new_stmt(c, STMT_IF, span, check_unary(c, '!', done, span));
    once->body = block;
    block = once;
  }
  if (variable->owner)
    add_stmt(c, statements, block);
  else
    VEC_PUSH(c->arena, c->initializers[!variable->scope->is_built_in], block);
}

static bool has_mutable_field(Type *type) {
  type = innermost_element(type);
  return type->kind == TYPE_CLASS && type->class->details->has_mutable;
}

static void place_value(Checker *c, Variable *variable, Expr *value, Stmt *statements) {
  Type *type = variable->type;
  bool is_automatic = variable->storage == STORAGE_AUTOMATIC;
  bool is_fixed =
      (type->qualifiers == QUALIFIER_CONST && !has_mutable_field(type)) || (type_is_reference(type) && !is_automatic);
  if (value) extend_temporaries(c, value, is_automatic ? STORAGE_AUTOMATIC : STORAGE_STATIC);
  bool is_known = value && (!is_automatic || variable->is_constexpr || (is_fixed && type_is_scalar(type))) &&
                  evaluate_initializer(c, variable, value);
  variable->is_constant = is_fixed && (is_known || (!value && variable->is_constexpr));
  if (value && !is_known && variable->is_constexpr && !type_is_reference(type))
    report_not_constant(c, value, "a constexpr variable's value");
  if (variable->owner || is_automatic) add_declaration(c, statements, variable, is_automatic ? value : NULL);

  if (is_automatic) {
    if (value && variable->name) variable->scope->initialized = variable;
    variable->cleanup = type_is_reference(type) ? NULL : destroy(c, variable_expr(c, variable, variable->span));
  } else if (variable->storage == STORAGE_STATIC) {
    initialize_at_run_time(c, variable, is_known ? NULL : value, statements);
  } else if (value && !is_known) {
    report_not_constant(c, value, "the first value of a variable in GPU memory");
    suggest(c, "set it from the host with cudaMemcpyToSymbol");
  }
}

void initialize_variable(Checker *c, Variable *variable, Exprs *arguments, bool is_direct, Stmt *statements) {
  if (variable->is_defined && variable->name && !arguments) return; // said again, as C allows
  bool is_new = !variable->is_defined;
  variable->is_defined = true;
  if (holds_auto(variable->type))
    variable->type = arguments && arguments->count == 1
                         ? deduce_auto(c, variable->type, arguments->items[0])
                         : error_at(c, variable->span, "'auto' needs one value to take its type from")->type;
  if (variable->owner) variable->type = fix_lengths(c, variable->type, statements);
  if (is_variably_sized(variable->type)) {
    if (variable->storage == STORAGE_AUTOMATIC && current_sides(c) != ON_DEVICE)
      return allocate_array(c, variable, arguments, statements);
    report_variable_length(c, variable);
  }
  if (variable->storage == STORAGE_SHARED && arguments) {
    error_at(c, variable->span, "a __shared__ variable cannot be given a value where it is declared");
    suggest(c, "have threads assign it, then call __syncthreads()");
    arguments = NULL;
  }
  if (is_unknown_type(variable->type)) return;
  Expr *value = first_value(c, variable, arguments, is_direct);
  if (value && is_error(value)) {
    if (variable->type->qualifiers || !is_complete(c, variable->type, variable->span)) variable->type = value->type;
    return;
  }
  if (variable->type->is_unbounded) variable->type = qualified(c, value->type, variable->type->qualifiers);
  variable->align = MAX(variable->align, type_align(variable->type));
  place_value(c, variable, value, statements);
  if (is_new && !variable->owner && variable->storage != STORAGE_AUTOMATIC && !is_parsed_on_use(variable->scope))
    VEC_PUSH(c->arena, c->unit->variables, variable);
}

void complete_variable(Checker *c, Variable *variable, Span use) {
  Deferred *initializer = variable->initializer;
  if (!initializer) {
    if (variable->member_of && !variable->is_defined)
      parse_outside_members(c, variable->member_of, intern(c, variable->name), use);
    return;
  }
  variable->initializer = NULL;
  Context outer = enter_context(c, initializer->scope, use);
  Exprs arguments = expr_list(c, parse_expression(c, initializer->tokens), NULL);
  initialize_variable(c, variable, &arguments, false, NULL);
  c->at = outer;
}
