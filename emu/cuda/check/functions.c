// Declaring functions.
#include "cuda/syntax/syntax.h"
#include <string.h>

bool is_parsed_on_use(const Scope *scope) {
  if (scope->is_built_in) return true;
  while (scope && !(scope->class && scope->class->template)) scope = scope->parent;
  return scope;
}

bool arguments_are_private(TemplateArguments arguments) {
  VEC_EACH (argument, arguments) {
    if (argument->kind == ARGUMENT_PACK) {
      if (arguments_are_private(argument->pack)) return true;
      continue;
    }
    const Type *type = argument->type;
    while (type->target && type->kind != TYPE_ENUM) type = type->target;
    if (type->kind == TYPE_CLASS && type->class->details->is_private) return true;
    if (argument->variable && argument->variable->linkage == LINKAGE_NONE) return true;
    if (argument->function && argument->function->linkage == LINKAGE_NONE) return true;
  }
  return false;
}

bool is_private_scope(const Scope *scope) {
  for (; scope->parent; scope = scope->parent) {
    if (scope->class) return scope->class->details->is_private;
    if (scope->kind >= SCOPE_FUNCTION || (scope->kind == SCOPE_NAMESPACE && !scope->name)) return true;
  }
  return false;
}

Function *new_function(Checker *c, Name *name, Type *type, Scope *scope, Span span) {
  Function *function = NEW(c->arena, Function);
  *function = (Function){name->text,
                         type,
                         span,
                         scope,
                         .sides = ON_HOST,
                         .has_this = scope->class,
                         .details = NEW(c->arena, FunctionDetails)};
  function->linkage = is_private_scope(scope) ? LINKAGE_NONE : LINKAGE_INLINE;
  *function->details = (FunctionDetails){name, scope->class, .is_built_in = scope->is_built_in};
  return function;
}

static Special special_kind(Checker *c, const Function *function) {
  const Class *class = function->details->class;
  Types parameters = function->type->parameters;
  bool constructs = function->role == ROLE_CONSTRUCTOR;
  if (function->role == ROLE_DESTRUCTOR) return SPECIAL_DESTROY;
  if (constructs && required_arguments(function) == 0) return SPECIAL_DEFAULT;
  if (!class || !parameters.count || required_arguments(function) > 1 ||
      referred(parameters.items[0])->unqualified != class->type)
    return SPECIAL_NONE;
  bool moves = parameters.items[0]->kind == TYPE_RVALUE_REFERENCE;
  return constructs                                         ? SPECIAL_COPY + moves
         : function->details->name == operator_name(c, '=') ? SPECIAL_COPY_ASSIGN + moves
                                                            : SPECIAL_NONE;
}

static void set_sides(Checker *c, Function *function, uint32_t words) {
  FunctionDetails *details = function->details;
  function->is_kernel = words & WORD_GLOBAL;
  details->has_sides = words & (WORD_HOST | WORD_DEVICE | WORD_GLOBAL);
  if (details->has_sides)
    function->sides = (words & WORD_HOST ? ON_HOST : 0) | (words & (WORD_DEVICE | WORD_GLOBAL) ? ON_DEVICE : 0);
  else if (details->lambda)
    function->sides = details->lambda->outer ? details->lambda->outer->sides : ON_HOST;
  else if (details->is_constexpr)
    function->sides = ON_HOST | ON_DEVICE;
  if (words & (WORD_SHARED | WORD_CONSTANT | WORD_MANAGED))
    error_at(c, function->span, "a function cannot be __shared__, __constant__ or __managed__");
  if (!function->is_kernel) return;
  Type *result = function->type->target;
  if (words & (WORD_HOST | WORD_DEVICE)) {
    error_at(c, function->span, "a __global__ function cannot also be __host__ or __device__");
  } else if (result->kind != TYPE_VOID && result->kind != TYPE_AUTO && !is_unknown_type(result)) {
    error_at(c, function->span, "a kernel cannot return a value, so its return type must be void");
    suggest(c, "have '%s' write its result through a pointer to device memory", function->name);
  } else if (details->class) {
    error_at(c, function->span, "a kernel cannot be a member function");
    suggest(c, "declare it outside the class, and pass it what it needs");
  } else if (function->type->is_variadic) {
    error_at(c, function->span, "a kernel cannot take '...'");
  }
  VEC_EACH (parameter, details->signature->parameters) {
    const Type *rows = parameter->variable->type->target;
    if (rows && is_variably_sized(rows)) {
      error_at(c, parameter->variable->span, "the rows of a kernel's array must have a constant length");
      suggest(c, "pass a flat array, and index it as a[row * width + column]");
    }
    if (!type_is_reference(parameter->variable->type)) continue;
    warning_at(
        c, parameter->variable->span,
        "a kernel's reference parameter is an address, which the GPU can follow only into its own or managed memory");
    suggest(c, "pass the value itself, or a pointer to device memory");
  }
  function->sides = ON_DEVICE;
}

// A function declared through a typedef has no parameter list of its own.
static Signature *signature_of(Checker *c, const Declared *declared) {
  Signature *signature = declarator_signature(declared->declarator);
  if (signature) return signature;
  signature = NEW(c->arena, Signature);
  signature->scope = new_scope(c, SCOPE_FUNCTION, c->at.scope);
  return signature;
}

Function *make_function(Checker *c, Declared *declared) {
  const Found *found = declared->declarator.name;
  uint32_t words = declared->specifiers->words | declared->attributes.words;
  Scope *scope = declaring_scope(c->at.scope);
  if (!found->qualifier && (scope->kind == SCOPE_BLOCK || (words & WORD_FRIEND))) scope = enclosing_namespace(scope);
  Name *name =
      found->role == ROLE_DESTRUCTOR ? intern(c, arena_format(c->arena, "~%s", found->name->text)) : found->name;
  Function *function = new_function(c, name, declared->type, scope, found->span);
  FunctionDetails *details = function->details;
  const Signature *signature = details->signature = signature_of(c, declared);
  VEC_EACH (parameter, signature->parameters) VEC_PUSH(c->arena, details->defaults, parameter->fallback);

  function->role = scope->class ? found->role : ROLE_ORDINARY;
  bool needs_this = function->role != ROLE_ORDINARY || (words & WORD_VIRTUAL) || name == operator_name(c, '=');
  if (needs_this && (words & WORD_STATIC))
    error_at(c, found->span, "this function works on an object, so it cannot be static");
  function->has_this &= needs_this || (!(words & WORD_STATIC) && strncmp(name->text, "operator ", 9) != 0);
  function->this_qualifiers = signature->qualifiers;
  function->this_category = signature->category;
  function->always_inline = words & WORD_FORCE_INLINE;
  function->never_inline = words & WORD_NO_INLINE;
  function->max_threads = declared->attributes.max_threads;
  function->min_blocks = declared->attributes.min_blocks;
  function->is_extern_c = !scope->class && (c->at.is_extern_c || (words & WORD_EXTERN_C) ||
                                            (scope == c->global && strcmp(name->text, "main") == 0));
  if ((words & WORD_STATIC) && !scope->class) function->linkage = LINKAGE_NONE;
  if (function->linkage && !(words & (WORD_INLINE | WORD_CONSTEXPR | WORD_FORCE_INLINE)))
    function->linkage = LINKAGE_EXTERNAL;

  details->is_built_in = c->at.scope->is_built_in;
  details->lambda = scope->class ? scope->class->details->lambda : NULL;
  details->visibility = scope->class ? scope->class->details->visibility : VISIBLE_PUBLIC;
  details->deprecation = declared->attributes.deprecation;
  details->is_explicit = words & WORD_EXPLICIT;
  details->is_virtual = words & WORD_VIRTUAL;
  details->is_constexpr = (words & WORD_CONSTEXPR) || details->lambda;
  details->special = special_kind(c, function);
  details->is_implicit = in_c(c) && signature->is_unsaid;
  set_sides(c, function, words);
  if (found->role != ROLE_ORDINARY && !scope->class)
    error_at(c, found->span, "only a class can have a destructor or a conversion");
  return function;
}

// A length that is known only at run time, as in `float a[n][n]`, agrees with any other.
static bool same_shape(const Type *a, const Type *b) {
  if (a == b || a->kind != b->kind || (a->kind != TYPE_POINTER && a->kind != TYPE_ARRAY)) return a == b;
  bool agrees = a->length || b->length ||
                (a->count == b->count && a->count_pattern == b->count_pattern && a->is_unbounded == b->is_unbounded);
  return agrees && a->qualifiers == b->qualifiers && same_shape(a->target, b->target);
}

bool same_parameters(const Function *left, const Function *right) {
  Types a = left->type->parameters, b = right->type->parameters;
  if (a.count != b.count || left->type->is_variadic != right->type->is_variadic) return false;
  if (left->this_qualifiers != right->this_qualifiers || left->this_category != right->this_category) return false;
  if (left->role == ROLE_CONVERSION && left->type != right->type) return false;
  for (uint32_t i = 0; i < a.count; i++)
    if (!same_shape(a.items[i], b.items[i])) return false;
  return true;
}

static bool redeclares(Checker *c, const Function *earlier, const Function *fresh) {
  if (earlier->scope != fresh->scope || !earlier->details->template != !fresh->details->template) return false;
  if (fresh->details->template)
    return earlier->type == fresh->type && same_parameters(earlier, fresh) &&
           same_template(earlier->details->template, fresh->details->template);
  return same_parameters(earlier, fresh) || in_c(c);
}

static void merge_declarations(Checker *c, Function *earlier, const Function *fresh) {
  FunctionDetails *details = earlier->details;
  bool differs = earlier->type->target != fresh->type->target && !is_unknown_type(fresh->type->target) &&
                 !holds_auto(fresh->type->target);
  if (details->is_implicit && !fresh->details->is_implicit) {
    give_prototype(c, earlier, fresh->type);
  } else if (in_c(c) && !fresh->details->is_implicit && !same_parameters(earlier, fresh)) {
    error_at(c, fresh->span, "'%s' was declared with other parameters", fresh->name);
    note_at(c, earlier->span, "the earlier declaration");
  } else if (differs || earlier->is_kernel != fresh->is_kernel) {
    error_at(c, fresh->span,
             differs ? "'%s' was declared with another return type"
                     : "'%s' is __global__ in only one of its declarations",
             fresh->name);
    note_at(c, earlier->span, "the earlier declaration");
  }
  if (fresh->details->has_sides)
    earlier->sides = details->has_sides ? earlier->sides | fresh->sides
                                        : fresh->sides | (earlier->sides & (details->is_used ? ON_HOST : 0));
  details->has_sides |= fresh->details->has_sides;
  earlier->always_inline |= fresh->always_inline;
  earlier->never_inline |= fresh->never_inline;
  if (fresh->max_threads) earlier->max_threads = fresh->max_threads, earlier->min_blocks = fresh->min_blocks;
  if (earlier->linkage == LINKAGE_EXTERNAL) earlier->linkage = fresh->linkage;
  for (uint32_t i = 0; i < fresh->details->defaults.count; i++) {
    if (i == details->defaults.count) VEC_PUSH(c->arena, details->defaults, NULL);
    if (fresh->details->defaults.items[i]) details->defaults.items[i] = fresh->details->defaults.items[i];
  }
  if (fresh->details->template) inherit_defaults(c, details->template, fresh->details->template);
  if (fresh->details->template && fresh->details->template->is_defined)
    details->template->definition = fresh->details->template;
}

// In our headers, a __host__ and a __device__ declaration of one signature are one function with a body for each side.
static Function *pair_versions(Checker *c, Function **slot, Function *fresh) {
  Function *earlier = *slot;
  if (fresh->sides == ON_DEVICE && earlier->device_version) earlier = earlier->device_version;
  if (!fresh->details->is_built_in || (earlier->sides & fresh->sides) ||
      (!fresh->details->has_sides && fresh->details->class && !fresh->details->class->details->is_open)) {
    merge_declarations(c, earlier, fresh);
    return earlier;
  }
  if (fresh->sides == ON_DEVICE) {
    earlier->device_version = fresh;
  } else {
    fresh->device_version = earlier;
    *slot = fresh;
  }
  return fresh;
}

Functions *overloads_of(Checker *c, const Function *function) {
  ClassDetails *class = function->details->class ? function->details->class->details : NULL;
  if (function->role == ROLE_CONSTRUCTOR) return &class->constructors;
  Symbol *symbol = own_symbol(c, function->scope, function->details->name);
  if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
    symbol = declare_symbol(c, function->scope, function->details->name, SYMBOL_FUNCTIONS, function->span);
  return &symbol->functions;
}

Function *declare_function(Checker *c, Function *fresh, const Declared *declared) {
  const Found *name = declared->declarator.name;
  Scope *lexical =
      declaring_scope(name->qualifier ? c->at.scope->borrowed ? c->at.scope->borrowed : c->at.scope : c->at.scope);
  if ((declared->specifiers->words & WORD_FRIEND) && lexical->class) {
    add_friend(c, lexical->class, fresh->details->name);
    if (name->qualifier || name->has_arguments) return fresh;
  }
  if (copies_by_value(fresh)) {
    error_at(c, name->span, "a copy constructor cannot take its argument by value, which would need a copy first");
    suggest(c, "make the parameter 'const %s &'", fresh->name);
  }
  const Symbol *known = own_symbol(c, fresh->scope, fresh->details->name);
  bool is_stranger = name->qualifier && fresh->role != ROLE_CONSTRUCTOR && !(known && known->kind == SYMBOL_FUNCTIONS);
  Functions *overloads = is_stranger ? &(Functions){0} : overloads_of(c, fresh);
  VEC_EACH (earlier, *overloads) {
    if (!redeclares(c, *earlier, fresh)) continue;
    const Signature *old = (*earlier)->details->signature, *new = fresh->details->signature;
    if (!old || old->has_long_double == new->has_long_double) return pair_versions(c, earlier, fresh);
    fresh->linkage = new->has_long_double ? LINKAGE_NONE : fresh->linkage; // the version for double serves both
    return new->has_long_double ? fresh : (*earlier = fresh);
  }
  if (name->qualifier) {
    error_at(c, name->span, "%s matches no declaration in its class or namespace", show_function(c, fresh));
    VEC_EACH (other, *overloads) note_at(c, (*other)->span, "there is %s", show_function(c, *other));
    return fresh;
  }
  VEC_PUSH(c->arena, *overloads, fresh);
  if (fresh->details->class) add_method(c, fresh->details->class, fresh);
  return fresh;
}

void set_function_default(Checker *c, Function *function, int keyword, Span span) {
  FunctionDetails *details = function->details;
  details->is_deleted = keyword == T_DELETE;
  details->is_pure = keyword == T_NUMBER;
  details->is_defaulted = keyword == T_DEFAULT && details->special;
  if (keyword == T_DEFAULT && (details->name == operator_name(c, T_EQ) || details->name == operator_name(c, T_NE)))
    unsupported_at(c, span, "a comparison '= default' is part of C++20, which is not supported");
  else if (!details->is_deleted && !details->is_pure && !details->is_defaulted)
    error_at(c, span, "this function cannot be defined with '='");
  if (!details->is_defaulted || !details->class->details->is_open) return;
  details->is_constexpr = true;
  function->sides = ON_HOST | ON_DEVICE;
  if (function->linkage) function->linkage = LINKAGE_INLINE;
}

void define_function(Checker *c, Declared *declared, Range body) {
  Function *function = declared->function;
  if (!function) {
    if (!declared->declarator.name->is_unknown && !is_unknown_type(declared->type))
      error_at(c, span_at(c, body.begin), "only a function can have a body");
    return;
  }
  FunctionDetails *details = function->details;
  Scope *lexical = declaring_scope(c->at.scope);
  if (lexical->kind == SCOPE_BLOCK) {
    error_at(c, function->span, "the function '%s' cannot be defined inside another", function->name);
    suggest(c, "move it out, or look for a missing '}' above it");
    return;
  }
  if (details->is_specialized) return;
  if (details->definition) {
    error_at(c, declared->declarator.name->span, "%s is defined twice", show_function(c, function));
    note_at(c, function->span, "the first definition");
    return;
  }
  if (details->is_implicit) give_prototype(c, function, declared->type);
  details->signature = signature_of(c, declared);
  details->definition = arena_copy(c->arena, &(Deferred){body, details->signature->scope}, sizeof(Deferred));
  function->span = declared->declarator.name->span;
  bool in_class = lexical->class && !lexical->class->is_complete, is_lazy = is_parsed_on_use(c->at.scope);
  if (function->linkage && (in_class || is_lazy)) function->linkage = LINKAGE_INLINE;
  if (is_lazy || declared->is_captured) return;
  VEC_PUSH(c->arena, c->unit->functions, function);
  if (in_class)
    VEC_PUSH(c->arena, c->members, function);
  else
    complete_function(c, function);
}
