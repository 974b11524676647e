// Making and comparing types.
#include "cuda/check/declarations.h"
#include <string.h>

Type *new_type(Checker *c, TypeKind kind) {
  Type *type = NEW(c->arena, Type);
  type->kind = kind;
  type->unqualified = type;
  return type;
}

void create_basic_types(Checker *c) {
  for (int kind = 0; kind <= TYPE_DEPENDENT; kind++) c->basic[kind] = new_type(c, kind);
  c->basic[TYPE_DEPENDENT]->is_dependent = true;
  c->decltype_auto = new_type(c, TYPE_AUTO);
}

static Type *with_qualifiers(Checker *c, Type *type, unsigned qualifiers) {
  if (type->qualifiers == qualifiers || type->kind == TYPE_FUNCTION || type_is_reference(type)) return type;
  if (type->kind == TYPE_ARRAY) {
    Type contents = *type;
    contents.target = with_qualifiers(c, type->target, qualifiers);
    return intern_type(c, contents);
  }
  Type *plain = type->unqualified;
  if (!qualifiers || type->kind == TYPE_ERROR) return plain;
  if (!plain->variants[qualifiers]) {
    Type *variant = plain->variants[qualifiers] = arena_copy(c->arena, plain, sizeof(Type));
    variant->qualifiers = (uint8_t)qualifiers;
    variant->pointer = variant->references[0] = variant->references[1] = NULL;
  }
  return plain->variants[qualifiers];
}

Type *qualified(Checker *c, Type *type, unsigned qualifiers) {
  return with_qualifiers(c, type, type->qualifiers | (qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)));
}

Type *without_qualifiers(Checker *c, Type *type, unsigned qualifiers) {
  return with_qualifiers(c, type, type->qualifiers & ~qualifiers);
}

static Type *indirection(Checker *c, Type **cached, TypeKind kind, Type *target) {
  if (target->kind == TYPE_ERROR) return target;
  if (!*cached) {
    *cached = new_type(c, kind);
    (*cached)->target = target;
    (*cached)->is_dependent = target->is_dependent;
    (*cached)->parts = target->parts;
  }
  return *cached;
}

Type *pointer_to(Checker *c, Type *target) { return indirection(c, &target->pointer, TYPE_POINTER, target); }

Type *reference_to(Checker *c, Type *target, TypeKind kind) {
  if (target->kind == TYPE_REFERENCE) return target;
  target = referred(target);
  return indirection(c, &target->references[kind == TYPE_RVALUE_REFERENCE], kind, target);
}

Type *array_of(Checker *c, Type *element, uint64_t count) {
  return intern_type(c, (Type){TYPE_ARRAY, .target = element, .count = count});
}

static void append_word(Text *key, uint64_t word) { text_append(key, &word, sizeof word); }

void append_arguments_key(Text *key, TemplateArguments arguments) {
  append_word(key, arguments.count);
  VEC_EACH (argument, arguments) {
    if (argument->kind == ARGUMENT_PACK) {
      append_arguments_key(key, argument->pack);
      continue;
    }
    append_word(key, (uintptr_t)argument->type + argument->kind); // types are aligned, which leaves room for the kind
    if (argument->kind != ARGUMENT_TYPE)
      append_word(key, (uint64_t)argument->value + (uintptr_t)argument->function + (uintptr_t)argument->template +
                           (uintptr_t)argument->variable + (uintptr_t)argument->written);
  }
}

bool same_arguments(Checker *c, TemplateArguments left, TemplateArguments right) {
  c->key.length = 0;
  append_arguments_key(&c->key, left);
  size_t length = c->key.length;
  append_arguments_key(&c->key, right);
  return c->key.length == 2 * length && memcmp(c->key.chars, c->key.chars + length, length) == 0;
}

bool arguments_are_dependent(TemplateArguments arguments) {
  VEC_EACH (argument, arguments) {
    if (argument->kind == ARGUMENT_PACK ? arguments_are_dependent(argument->pack) : argument->type->is_dependent)
      return true;
    if (argument->kind == ARGUMENT_TEMPLATE && argument->template->kind == TEMPLATE_PARAMETER) return true;
  }
  return false;
}

// Aliases can double a pattern at each step, and deduction goes through all of it.
static void count_parts(Checker *c, Type *type) {
  uint64_t parts = 1 + (type->target ? type->target->parts : 0) + (type->owner ? type->owner->parts : 0);
  VEC_EACH (parameter, type->parameters) parts += (*parameter)->parts;
  VEC_EACH (argument, type->arguments) parts += argument->type->parts;
  type->parts = (uint32_t)MIN(parts, LIMIT_PATTERN_SIZE);
  if (parts > LIMIT_PATTERN_SIZE)
    stop_at_limit(c, c->at.origin ? c->at.origin->span : (Span){0},
                  "this type is too large: written out, it has more than %d parts", LIMIT_PATTERN_SIZE);
}

Type *intern_type(Checker *c, Type contents) {
  if (contents.target && contents.target->kind == TYPE_ERROR && contents.kind != TYPE_FUNCTION) return contents.target;
  Text *key = &c->key;
  key->length = 0;
  uintptr_t words[] = {contents.kind | contents.is_variadic << 8 | contents.is_unbounded << 9,
                       (uintptr_t)contents.target,
                       (uintptr_t)contents.count_pattern + (uintptr_t)contents.length + (uintptr_t)contents.template +
                           (uintptr_t)contents.owner};
  text_append(key, words, sizeof words);
  append_word(key, contents.count);
  if (contents.parameters.count)
    text_append(key, contents.parameters.items, contents.parameters.count * sizeof(Type *));
  if (contents.arguments.count) append_arguments_key(key, contents.arguments);
  TableEntry *entry = table_entry(&c->types, key->chars, key->length);
  if (entry->value) return entry->value;

  Type *type = entry->value = arena_copy(c->arena, &contents, sizeof contents);
  type->pointer = type->references[0] = type->references[1] = NULL;
  type->unqualified = type;
  type->parts = 0;
  type->is_dependent = type->kind >= TYPE_PARAMETER || type->count_pattern || type->target->is_dependent ||
                       (type->owner && type->owner->is_dependent);
  VEC_EACH (parameter, type->parameters) type->is_dependent |= (*parameter)->is_dependent;
  if (type->is_dependent) count_parts(c, type);
  if (type->kind == TYPE_ARRAY) {
    type->qualifiers = type->target->qualifiers;
    type->unqualified = with_qualifiers(c, type, 0);
  }
  return type;
}

Type *with_this(Checker *c, const Type *function, Type *self) {
  Type type = {TYPE_FUNCTION, .target = function->target, .is_variadic = function->is_variadic};
  VEC_PUSH(c->arena, type.parameters, self);
  VEC_EACH (parameter, function->parameters) VEC_PUSH(c->arena, type.parameters, *parameter);
  return intern_type(c, type);
}

Type *decayed(Checker *c, Type *type) {
  if (type->kind == TYPE_ARRAY) return pointer_to(c, type->target);
  return type->kind == TYPE_FUNCTION ? pointer_to(c, type) : type->unqualified;
}

Type *promoted(Checker *c, Type *type) {
  type = type->unqualified;
  if (type->kind == TYPE_ENUM) {
    if (type->enumeration->fits_int) return basic_type(c, TYPE_INT);
    type = type->target;
  }
  return type_is_integer(type) && type->kind < TYPE_INT ? basic_type(c, TYPE_INT) : type;
}

Type *common_arithmetic_type(Checker *c, Type *left, Type *right) {
  left = promoted(c, left);
  right = promoted(c, right);
  Type *higher = left->kind > right->kind ? left : right, *lower = higher == left ? right : left;
  bool lacks_room = higher->kind == TYPE_LONG_LONG && lower->kind == TYPE_UNSIGNED_LONG;
  return lacks_room ? basic_type(c, TYPE_UNSIGNED_LONG_LONG) : higher;
}

Type *referred(Type *type) { return type_is_reference(type) ? type->target : type; }

Type *innermost_element(Type *type) {
  while (type->kind == TYPE_ARRAY) type = type->target;
  return type;
}

bool holds_auto(const Type *type) {
  while (type->target) type = type->target;
  return type->kind == TYPE_AUTO;
}

bool is_unknown_type(const Type *type) { return type->kind == TYPE_ERROR || type->is_dependent; }
bool is_scoped_enum(const Type *type) {
  return type->kind == TYPE_ENUM && type->enumeration->is_scoped && !type->enumeration->is_open;
}
bool is_pointer_to(const Type *type, TypeKind kind) { return type->kind == TYPE_POINTER && type->target->kind == kind; }

bool is_complete(Checker *c, Type *type, Span use) {
  if (type->is_unbounded) return false;
  type = innermost_element(type);
  if (type->kind != TYPE_CLASS)
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION && type->kind != TYPE_AUTO &&
           type->kind != TYPE_MEMBER;
  if (!type->class->details->is_started) complete_class(c, type->class, use);
  return type->class->is_complete;
}

bool require_complete(Checker *c, Type *type, Span span, const char *what) {
  if (is_unknown_type(type)) return false;
  if (is_complete(c, type, span)) return true;
  const Type *element = innermost_element(type);
  if (type->is_unbounded)
    error_at(c, span, "%s has the type '%s', an array of unknown length", what, show_type(c, type));
  else if (element->kind != TYPE_CLASS)
    error_at(c, span, "%s cannot have the type '%s', which has no size", what, show_type(c, type));
  else if (element->class->details->is_started)
    error_at(c, span, "%s has the type '%s', whose definition has not ended yet", what, show_type(c, type));
  else
    error_at(c, span, "%s has the type '%s', which is declared but not defined", what, show_type(c, type));
  return false;
}
