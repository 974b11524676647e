// Structs, classes and unions.
#include "cuda/syntax/syntax.h"

Class *new_class(Checker *c, Name *name, Scope *parent, Span span) {
  Class *class = NEW(c->arena, Class);
  *class =
      (Class){name ? name->text : NULL, span, new_type(c, TYPE_CLASS), new_scope(c, SCOPE_CLASS, parent), .align = 1};
  class->type->class = class->scope->class = class;
  class->details = NEW(c->arena, ClassDetails);
  class->details->name = name;
  class->details->is_private = is_private_scope(parent);
  Scope *owner = naming_scope(parent);
  if (!name || owner->kind == SCOPE_FUNCTION) class->serial = owner->serials++;
  return class;
}

// Where `struct S` declares S. Merely naming it declares it outside any class or parameter list, as C always does.
Scope *tag_home(Checker *c, const Tag *tag, bool is_friend) {
  Scope *scope = declaring_scope(c->at.scope);
  bool stays = (tag->body.end || tag->is_alone) && !is_friend && !(in_c(c) && tag->name);
  while (scope->kind == SCOPE_FUNCTION || scope->kind == SCOPE_TEMPLATE || (scope->class && !stays))
    scope = scope->parent;
  return scope;
}

Type *earlier_tag(Checker *c, const Tag *tag, Scope *home, bool is_friend) {
  const Found *name = tag->name;
  if (!name) return NULL;
  if (name->is_unknown) return basic_type(c, c->at.in_pattern ? TYPE_DEPENDENT : TYPE_ERROR);
  if (name->qualifier && !name->type) return report_undeclared(c, name)->type;
  if (name->qualifier || name->has_arguments || !(tag->body.end || (tag->is_alone && !is_friend)))
    return name->type && (!in_c(c) || name->symbol->tag) ? name->type : NULL;
  Symbol *symbol = own_symbol(c, home, name->name);
  return symbol ? symbol->tag : NULL;
}

void declare_tag(Checker *c, Scope *home, const Found *name, Type *type) {
  Symbol *symbol = symbol_entry(c, home, name->name);
  symbol->tag = type;
  if (symbol->kind == SYMBOL_NONE) symbol->span = name->span;
}

void prepare_class(Checker *c, Class *class, const Tag *tag) {
  ClassDetails *details = class->details;
  class->is_union = tag->key == T_UNION;
  class->align = MAX(tag->attributes.align, 1);
  details->definition = arena_copy(c->arena, &(Deferred){tag->body, class->scope}, sizeof(Deferred));
  details->bases = tag->bases;
  details->max_align = tag->pack;
  details->is_packed = tag->attributes.words & WORD_PACKED;
  details->visibility = tag->key == T_CLASS ? VISIBLE_PRIVATE : VISIBLE_PUBLIC;
}

Type *check_tag(Checker *c, Tag *tag, bool is_friend) {
  if (!tag->name && !tag->body.end)
    return error_at(c, tag->span, "this is a keyword, which a name or a '{' must follow")->type;
  Scope *home = tag_home(c, tag, is_friend);
  Type *type = earlier_tag(c, tag, home, is_friend);
  if (type && is_unknown_type(type)) return type;
  if (type && type->kind != TYPE_CLASS)
    return error_at(c, tag->span, "'%s' is not a struct, class or union", tag->name->name->text)->type;
  if (type && tag->body.end && type->class->details->definition) {
    error_at(c, tag->span, "'%s' is defined twice", show_type(c, type));
    note_at(c, type->class->span, "the first definition");
    return type;
  }
  if (!type) {
    Scope *parent = declaring_scope(c->at.scope) == home ? c->at.scope : home;
    type = new_class(c, tag->name ? tag->name->name : NULL, parent, tag->span)->type;
    if (tag->name) declare_tag(c, home, tag->name, type);
  }
  if (!tag->body.end) return type;
  type->class->span = tag->span;
  if (tag->name && tag->name->qualifier) type->class->scope->borrowed = c->at.scope;
  prepare_class(c, type->class, tag);
  if (!is_parsed_on_use(c->at.scope)) complete_class(c, type->class, (Span){0});
  return type;
}

void complete_class(Checker *c, Class *class, Span use) {
  ClassDetails *details = class->details;
  if (class->template && !details->definition) choose_class_definition(c, class, use);
  if (!details->definition) parse_outside_members(c, enclosing_class(class->scope->parent), details->name, use);
  if (!details->definition || details->is_started) return;
  details->is_started = details->is_open = details->is_aggregate = true;
  Context outer = enter_context(c, class->scope, use);
  if (details->name) {
    Symbol *itself = declare_symbol(c, class->scope, details->name, SYMBOL_NONE, class->span);
    itself->tag = class->type;
    itself->visibility = VISIBLE_PUBLIC;
  }
  if (details->bases.end) parse_list(c, details->bases, T_START_BASES);
  parse_declarations(c, range_inside(details->definition->tokens));
  details->is_open = false;
  details->visibility = VISIBLE_PUBLIC;
  lay_out_class(class);
  finish_class(c, class);
  c->at = outer;
}

void finish_class(Checker *c, Class *class) {
  classify_special_members(c, class);
  close_layout(class);
  if (class->size > LARGEST_OBJECT) {
    error_at(c, class->span, "'%s' is too large for any memory", show_type(c, class->type));
    class->size = class->data_size = class->align;
  }
  class->is_complete = true;
  assign_virtual_slots(c, class);
}

void add_base(Checker *c, const Found *name, bool is_virtual) {
  Class *class = c->at.scope->class;
  Type *type = name->type;
  if (is_virtual) unsupported_at(c, name->span, "virtual base classes are not supported");
  if (type && is_unknown_type(type)) return;
  if (!type || type->kind != TYPE_CLASS)
    return (void)error_at(c, name->span, "'%s' is not a class, so it cannot be a base", name->name->text);
  if (!require_complete(c, type, name->span, "this base")) return;
  VEC_PUSH(c->arena, class->bases, (Base){.class = type->class});
  class->details->is_polymorphic |= type->class->details->is_polymorphic;
  class->details->has_mutable |= type->class->details->has_mutable;
  class->details->base_count += 1 + type->class->details->base_count;
  if (class->details->base_count > LIMIT_NESTING)
    stop_at_limit(c, name->span, "this class has more than %d bases, direct or not", LIMIT_NESTING);
}

void add_friend(Checker *c, Class *class, Name *name) {
  Spelling *spelling = name ? spelling_of(c, name) : NULL;
  if (spelling) VEC_PUSH(c->arena, spelling->friend_of, class);
}

void set_visibility(Checker *c, Visibility visibility, Span span) {
  if (c->at.scope->class)
    c->at.scope->class->details->visibility = visibility;
  else
    error_at(c, span, "this belongs inside a class");
}

Field *add_field(Checker *c, Class *class, const char *name, Type *type, Span span) {
  Field *field = NEW(c->arena, Field);
  const Class *inner = innermost_element(type)->class; // gcc does not pack one that has constructors or bases
  bool is_packed = class->details->is_packed && (!inner || inner->details->is_plain);
  *field = (Field){name, type, span, class, .align = is_packed ? 1 : type_align(type)};
  VEC_PUSH(c->arena, class->fields, field);
  return field;
}

Field *declare_field(Checker *c, Declared *declared) {
  const Found *name = declared->declarator.name;
  Class *class = declaring_scope(c->at.scope)->class;
  Type *type = declared->type->is_unbounded ? array_of(c, declared->type->target, 0) : declared->type;
  if (is_variably_sized(type))
    type = error_at(c, name->span, "the length of an array in a struct must be a constant")->type;
  if (!require_complete(c, type, name->span, "this member")) {
    if (type == class->type) suggest(c, "a struct can hold a pointer to its own type, but not a whole one");
    type = basic_type(c, TYPE_ERROR);
  }
  if (declared->attributes.words & (WORD_SHARED | WORD_CONSTANT | WORD_MANAGED | WORD_DEVICE))
    error_at(c, name->span, "a member lives wherever its object does, so it cannot have a memory space of its own");
  Field *field = add_field(c, class, name->name->length ? name->name->text : NULL, type, name->span);
  field->is_mutable = declared->specifiers->words & WORD_MUTABLE;
  const Class *inner = innermost_element(type)->class;
  class->details->has_mutable |= field->is_mutable || (inner && inner->details->has_mutable);
  if (declared->attributes.words & WORD_OVERLAPS) {
    class->details->has_overlaps = true;
    if (type_data_size(type) < type_size(type))
      unsupported_at(c, name->span,
                     "[[no_unique_address]] is not supported on an empty class, or one that ends in padding");
  }
  field->align = MAX(declared->attributes.words & WORD_PACKED ? 1 : field->align, declared->attributes.align);
  if (field->name) declare_symbol(c, class->scope, name->name, SYMBOL_FIELD, name->span)->field = field;
  class->details->is_aggregate &= class->details->visibility == VISIBLE_PUBLIC;
  return field;
}

void set_bit_width(Checker *c, Declared *declared, Expr *width) {
  Field *field = declared->field;
  int64_t bits;
  if (!field) return (void)error_at(c, width->span, "only a member of a struct can have a width in bits");
  if (!require_integer(c, width, "a bit-field's width", &bits) || is_unknown_type(field->type)) return;
  if (type_is_wide(field->type))
    return (void)unsupported_at(c, width->span, "a bit-field of __int128 is not supported");
  if (!type_is_integer(field->type) || bits < !!field->name || (uint64_t)bits > 8 * type_size(field->type))
    return (void)error_at(c, width->span, "a '%s' cannot be a bit-field of %lld bits", show_type(c, field->type),
                          (long long)bits);
  field->bit_width = (uint8_t)bits;
  if (!bits) field->type = array_of(c, field->type, 0); // it only aligns the next
}

void add_method(Checker *c, Class *class, Function *function) {
  ClassDetails *details = class->details;
  VEC_PUSH(c->arena, details->methods, function);
  if (function->role == ROLE_CONVERSION) VEC_PUSH(c->arena, details->conversions, function);
  if (function->role == ROLE_DESTRUCTOR) details->destructor = function;
  details->is_polymorphic |= function->details->is_virtual;
}

// The members of an anonymous struct or union are named as if they were its holder's.
static void expose_members(Checker *c, Scope *scope, const Class *inner) {
  VEC_EACH (member, inner->fields) {
    Field *field = *member;
    if (field->name) declare_symbol(c, scope, intern(c, field->name), SYMBOL_FIELD, field->span)->field = field;
    if (!field->name && field->type->kind == TYPE_CLASS) expose_members(c, scope, field->type->class);
  }
}

void add_anonymous_member(Checker *c, Type *type, Span span) {
  Scope *scope = declaring_scope(c->at.scope);

  if (!require_complete(c, type, span, "this member")) return;
  add_field(c, scope->class, NULL, type, span);
  expose_members(c, scope, type->class);
}
