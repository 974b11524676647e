// Structured bindings: auto [a, b] = pair;
#include "cuda/check/declarations.h"

static Expr *binding_part(Checker *c, Expr *whole, uint32_t index, Span span) {
  if (whole->type->kind == TYPE_ARRAY) return check_subscript(c, whole, long_expr(c, index, span), span);
  const Class *class = whole->type->class;
  if (!class->fields.count && class->bases.count == 1 && !class->scope->is_built_in)
    return binding_part(c, as_base(c, whole, class->bases.items->class->type), index, span);
  if (!class->template || !class->scope->is_built_in || class->template->name == intern(c, "pair"))
    return index < class->fields.count
               ? field_expr(c, whole, class->fields.items[index], span)
               : error_at(c, span, "'%s' has no member for this name", show_type(c, whole->type));
  Found *get = NEW(c->arena, Found); // a tuple or an array of ours
  *get = (Found){intern(c, "get"), span, .has_arguments = true, .is_called = true};
  VEC_PUSH(c->arena, get->arguments, value_argument(c, long_expr(c, index, span)));
  Expr *part = check_call(c, check_name(c, get), expr_list(c, whole, NULL), span);
  TemplateArguments elements = flatten_arguments(c, class->arguments);
  part->declared = index < elements.count ? elements.items[index].type : NULL;
  return part;
}

Stmt *declare_bindings(Checker *c, Specifiers *specifiers, TypeKind reference, Range names, Expr *initializer) {
  Type *type = declared_type(c, specifiers, (Declarator){0});
  if (initializer->type->kind == TYPE_ARRAY && reference == TYPE_AUTO) {
    type = initializer->type;
    initializer = copy_array(c, initializer);
  }
  Expr *whole;
  Stmt *statements =
      declare_hidden(c, reference == TYPE_AUTO ? type : reference_to(c, type, reference), initializer, &whole);
  if (!is_error(whole) && !type_is_aggregate(whole->type))
    whole = error_at(c, initializer->span, "only a struct or an array can be taken apart, not a '%s'",
                     show_type(c, whole->type));
  for (uint32_t at = names.begin; at < names.end; at += 2) {
    const Lexeme *name = &c->lexemes[at];
    Expr *part = is_error(whole) ? whole : binding_part(c, whole, (at - names.begin) / 2, name->span);
    Variable *variable = new_variable(c, name->name->text, reference_to(c, part->type, TYPE_REFERENCE), name->span);
    variable->declared = part->declared && type_is_reference(part->declared) ? part->declared : part->type;
    declare_symbol(c, c->at.scope, name->name, SYMBOL_VARIABLE, name->span)->variable = variable;
    add_declaration(c, statements, variable, place_address(c, materialize(c, part)));
  }
  return statements;
}
