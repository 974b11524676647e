// Declarations: which kind each one is, and those that declare no object or function.
#include "cuda/syntax/syntax.h"
#include <string.h>

void declare_alias(Checker *c, Name *name, Type *type, Span span) {
  Scope *scope = declaring_scope(c->at.scope);
  Symbol *earlier = own_symbol(c, scope, name);
  if (earlier && earlier->kind == SYMBOL_TYPE && earlier->type == type) return;
  // An unnamed type goes by its own scope's first name for it, and not by the `type` of a trait that it passes through.
  const Scope *own = type->kind == TYPE_CLASS  ? type->class->scope
                     : type->kind == TYPE_ENUM ? type->enumeration->scope
                                               : NULL;
  if (own && naming_scope(own->parent) == naming_scope(scope)) {
    if (type->kind == TYPE_CLASS && !type->class->name && !type->class->is_closure) type->class->name = name->text;
    if (type->kind == TYPE_ENUM && !type->enumeration->name) type->enumeration->name = name->text;
  }
  declare_symbol(c, scope, name, SYMBOL_TYPE, span)->type = type;
}

// `typedef struct {...} Name __align__(16);` aligns the struct, which has no other name.
static void align_alias(Checker *c, const Declared *declared) {
  Span span = declared->declarator.name->span;
  Type *type = declared->type;
  if (declared->attributes.align <= 1 || !is_complete(c, type, span) || declared->attributes.align <= type_align(type))
    return;
  if (type->kind == TYPE_CLASS && declared->specifiers->has_body && type->class->size % declared->attributes.align == 0)
    type->class->align = declared->attributes.align;
  else
    unsupported_at(c, span, "an alignment on a typedef is not supported: put it on the struct, or on each variable");
}

Declared *declare(Checker *c, Specifiers *specifiers, Declarator declarator, Attributes attributes, Declared *earlier) {
  const Found *name = declarator.name;
  Declared *declared = NEW(c->arena, Declared);
  *declared = (Declared){specifiers, declarator, attributes, .is_captured = c->at.captured};
  declared->statements = earlier ? earlier->statements : new_stmt(c, STMT_GROUP, specifiers->span, NULL);
  if (c->at.captured) *c->at.captured = declared;
  c->at.captured = NULL;
  declared->type = declared_type(c, specifiers, declarator);
  if (name->is_unknown) return declared;

  if (declared->type->kind != TYPE_FUNCTION && (name->role != ROLE_ORDINARY || name->is_operator)) {
    error_at(c, name->span, "this is a function's name, so parameters in ( ) must follow it");
  } else if (c->at.scope->kind == SCOPE_FUNCTION) { // between an old-style C function's heading and its body
    check_parameter(c, specifiers, declarator, false);
  } else if (specifiers->words & WORD_TYPEDEF) {
    align_alias(c, declared);
    if (c->at.function) declared->type = fix_lengths(c, declared->type, declared->statements);
    declare_alias(c, name->name, declared->type, name->span);
    symbol_entry(c, declaring_scope(c->at.scope), name->name)->is_long_double = specifiers->is_long_double;
  } else if (declared->type->kind == TYPE_FUNCTION) {
    declared->function = make_function(c, declared);
    if (!declared->is_captured) declared->function = declare_function(c, declared->function, declared);
  } else if (declaring_scope(c->at.scope)->class && !name->qualifier && !(specifiers->words & WORD_STATIC) &&
             !declared->is_captured) {
    declared->field = declare_field(c, declared);
  } else {
    declared->variable = declare_variable(c, declared);
  }
  return declared;
}

Declared *finish_declarator(Checker *c, Declared *declared, Exprs *arguments, bool is_direct) {
  Variable *variable = declared->variable;
  const Found *name = declared->declarator.name;
  if (!variable) {
    if (arguments && !name->is_unknown)
      error_at(c, name->span, "'%s' is not a variable, so it cannot be given a value", name->name->text);
    return declared;
  }
  if (declared->specifiers->template)
    variable->type =
        qualified(c, deduce_class(c, declared->specifiers->template, arguments ? *arguments : (Exprs){0}, name->span),
                  variable->type->qualifiers);
  uint32_t words = declared->specifiers->words;
  bool is_member_declaration = variable->member_of && !name->qualifier && !(words & (WORD_INLINE | WORD_CONSTEXPR));
  if (arguments || !((words & (WORD_EXTERN | WORD_EXTERN_C)) || is_member_declaration))
    initialize_variable(c, variable, arguments, is_direct, declared->statements);
  else if (variable->storage == STORAGE_SHARED && variable->owner)
    add_declaration(c, declared->statements, variable, NULL);
  return declared;
}

Declared *finish_deferred(Checker *c, Declared *declared, Range initializer) {
  initializer.begin += kind_at(c, initializer.begin) == '=';
  int first = kind_at(c, initializer.begin);
  if (declared->function) {
    set_function_default(c, declared->function, first, range_span(c, initializer));
  } else if (declared->field) {
    declared->field->initializer = defer(c, initializer);
    declaring_scope(c->at.scope)->class->details->has_initializers = true;
  } else if (declared->variable) {
    declared->variable->initializer = defer(c, initializer);
    declared->variable->linkage = LINKAGE_INLINE;
    if (declared->is_captured || !is_parsed_on_use(c->at.scope)) complete_variable(c, declared->variable, (Span){0});
  }
  return declared;
}

// Its members become references into a variable with a name that no program can have.
static void declare_anonymous_union(Checker *c, Specifiers *specifiers, Attributes attributes, Stmt *statements) {
  Found name = {intern(c, arena_format(c->arena, "__union%u", specifiers->type->class->serial)),
                .span = specifiers->span};
  Declared *whole =
      finish_declarator(c, declare(c, specifiers, (Declarator){.name = &name}, attributes, NULL), NULL, false);
  add_stmt(c, statements, whole->statements);
  if (!whole->variable || is_unknown_type(whole->variable->type)) return;
  VEC_EACH (member, specifiers->type->class->fields) {
    const Field *field = *member;
    if (!field->name || field->bit_width) {
      unsupported_at(c, field->span,
                     "this kind of member is not supported in an anonymous union: give the union a name");
      continue;
    }
    name = (Found){intern(c, field->name), .span = field->span};
    Specifiers *reference = add_type(c, NULL, reference_to(c, field->type, TYPE_REFERENCE), field->span);
    Exprs place = expr_list(c, field_expr(c, variable_expr(c, whole->variable, field->span), field, field->span), NULL);
    finish_declarator(c, declare(c, reference, (Declarator){.name = &name}, (Attributes){0}, whole), &place, false);
  }
}

Stmt *declare_nothing(Checker *c, Specifiers *specifiers, Attributes attributes) {
  Stmt *statements = new_stmt(c, STMT_GROUP, specifiers->span, NULL);
  Type *type = specifiers->type;
  Class *class = declaring_scope(c->at.scope)->class;
  if (type && type->kind == TYPE_CLASS && class && (specifiers->words & WORD_FRIEND))
    add_friend(c, class, type->class->details->name);
  if (!type || type->kind != TYPE_CLASS || !specifiers->has_body || type->class->name) return statements;
  if (class) add_anonymous_member(c, type, specifiers->span);
  if (!class && type->class->is_union) declare_anonymous_union(c, specifiers, attributes, statements);
  return statements;
}

void declare_using(Checker *c, const Found *found) {
  Scope *scope = declaring_scope(c->at.scope);
  if (found->is_unknown) return;
  bool names_constructors =
      found->role == ROLE_CONSTRUCTOR || (scope->class && !found->symbol && found->qualifier &&
                                          found->qualifier->class && lookup(c, found->name, LOOKUP_SCOPE));
  if (names_constructors && scope->class) {
    VEC_PUSH(c->arena, scope->class->details->inherits_constructors, found->qualifier->class);
    return;
  }
  if (!found->symbol) return (void)report_undeclared(c, found);
  Symbol *symbol = symbol_entry(c, scope, found->name);
  const Symbol *source = found->symbol;
  if (source->kind == SYMBOL_NAMESPACE) {
    error_at(c, found->span, "'%s' is a namespace: write 'using namespace %s;'", found->name->text, found->name->text);
  } else if (source->kind == SYMBOL_FUNCTIONS && symbol->kind == SYMBOL_FUNCTIONS) {
    add_functions(c, &symbol->functions, source->functions);
  } else if (symbol->kind == SYMBOL_NONE) {
    symbol->kind = source->kind;
    symbol->span = found->span;
    symbol->tag = source->tag;
    symbol->functions = source->functions; // the widest of the meanings
    symbol->functions.capacity = symbol->functions.count;
  }
  if (!scope->class) return;
  symbol->visibility = scope->class->details->visibility;
  if (source->kind == SYMBOL_FUNCTIONS)
    VEC_EACH (function, source->functions)
      (*function)->details->visibility = MIN((*function)->details->visibility, symbol->visibility);
}

static Scope *named_namespace(Checker *c, const Found *found) {
  if (found->symbol && found->symbol->kind == SYMBOL_NAMESPACE) return found->symbol->members;
  if (found->symbol) error_at(c, found->span, "'%s' is not a namespace", found->name->text);
  if (!found->symbol && !found->is_unknown) report_undeclared(c, found);
  return NULL;
}

void use_namespace(Checker *c, const Found *found) {
  Scope *members = named_namespace(c, found), *scope = declaring_scope(c->at.scope);
  VEC_EACH (used, scope->used) {
    if (*used == members) return;
  }
  if (members) VEC_PUSH(c->arena, scope->used, members);
}

void alias_namespace(Checker *c, const Found *name, const Found *target) {
  Scope *members = named_namespace(c, target), *scope = declaring_scope(c->at.scope);
  Symbol *earlier = own_symbol(c, scope, name->name);
  if (!members) spelling_of(c, name->name)->is_excused = true;
  if (members && !(earlier && earlier->kind == SYMBOL_NAMESPACE && earlier->members == members))
    declare_symbol(c, scope, name->name, SYMBOL_NAMESPACE, name->span)->members = members;
}

Scope *open_namespace(Checker *c, Name *name, bool is_inline, Span span) {
  Scope *outer = enclosing_namespace(c->at.scope);
  Name *key = name ? name : intern(c, "(unnamed)");
  Symbol *symbol = own_symbol(c, outer, key);
  if (!symbol && outer == c->global && name) symbol = own_symbol(c, c->library, name);
  if (!symbol || symbol->kind != SYMBOL_NAMESPACE) {
    symbol = declare_symbol(c, outer, key, SYMBOL_NAMESPACE, span);
    symbol->members = new_scope(c, SCOPE_NAMESPACE, outer);
    symbol->members->name = name ? name->text : NULL;
    if (is_inline || !name) VEC_PUSH(c->arena, outer->used, symbol->members);
  }
  if (symbol->members->is_built_in == c->at.scope->is_built_in) return symbol->members;
  Scope *visit =
      new_scope(c, SCOPE_TEMPLATE, symbol->members); // the user adds to `std`, and still sees their own names
  visit->is_built_in = false;
  return visit;
}

void check_static_assert(Checker *c, Exprs arguments, Span span) {
  int64_t holds;
  if (!require_integer(c, condition(c, arguments.items[0]), "a static_assert's condition", &holds) || holds) return;
  const char *message = arguments.count > 1 ? literal_text(arguments.items[1]) : NULL;
  if (message && strstr(message, "not supported") && !source_is_users(c->sources, span))
    unsupported_at(c, span, "%s", message);
  else
    error_at(c, span, "static assertion failed: %s", message ? message : show_expr(c, arguments.items[0]));
}
