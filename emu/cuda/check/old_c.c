// Functions as C had them before prototypes, which older benchmark suites still use in their .c files.
#include "cuda/syntax/syntax.h"
#include <string.h>

Function *declare_implicitly(Checker *c, const Found *found) {
  warning_at(c, found->span, "'%s' is called before it is declared, so it is taken to return int", found->name->text);
  Type *type = intern_type(c, (Type){TYPE_FUNCTION, .target = basic_type(c, TYPE_INT)});
  Function *function = new_function(c, found->name, type, c->global, found->span);
  function->linkage = LINKAGE_EXTERNAL;
  function->is_extern_c = function->details->is_implicit = true;
  Functions *overloads = overloads_of(c, function);
  VEC_PUSH(c->arena, *overloads, function);
  return function;
}

// Our headers are C++, but C has no overloads: its sqrt takes a double, and its abs an int. The user's own comes first.
Function *only_c_function(Functions overloads) {
  Function *first = overloads.items[0];
  if (!first->details->is_built_in && !first->details->is_implicit) return first;
  TypeKind wanted = strcmp(first->name, "abs") == 0 ? TYPE_INT : TYPE_DOUBLE;
  VEC_EACH (candidate, overloads) {
    Function *function = *candidate;
    Types parameters = function->type->parameters;
    if (!function->details->is_built_in || function->details->template) continue;
    if (function->is_extern_c || (parameters.count && parameters.items[0]->kind == wanted)) return function;
  }
  return first;
}

Expr *call_without_prototype(Checker *c, Function *function, Exprs arguments, Span span) {
  FunctionDetails *details = function->details;
  if (!details->early_calls.count) {
    Type type = {TYPE_FUNCTION, .target = function->type->target};
    VEC_EACH (argument, arguments)
      VEC_PUSH(c->arena, type.parameters,
               is_class(*argument) ? (*argument)->type->unqualified : promote_argument(c, *argument, function)->type);
    function->type = intern_type(c, type);
  }
  Expr *call = call_function(c, function, NULL, arguments, false, span);
  if (is_error(call)) return call;
  VEC_PUSH(c->arena, details->early_calls, call);
  return sequence(c, nothing(c, span), call); // others may copy this node, but not the call, which may yet change
}

void give_prototype(Checker *c, Function *function, Type *type) {
  FunctionDetails *details = function->details;
  Type *assumed = function->type->target;
  function->type = type;
  details->is_implicit = false;
  VEC_EACH (early, details->early_calls) {
    Expr *call = *early;
    Exprs arguments = call->arguments;
    call->arguments = (Exprs){0};
    pass_arguments(c, call, function, type, arguments);
    if (type->target == assumed) continue;
    Expr *real = respan(c, call, call->span);
    real->type = type->target;
    if (real->type->kind == TYPE_VOID)
      *call = *sequence(c, real, zero_value(c, assumed, call->span));
    else
      error_at(c, call->span, "'%s' returns '%s', so it must be declared before this call", function->name,
               show_type(c, real->type));
  }
}

Signature *old_style_signature(Checker *c, Range names, Range declarations) {
  Signature *signature = begin_signature(c);
  while (declarations.begin < declarations.end) declarations.begin = parse_declaration(c, declarations);
  for (uint32_t at = names.begin; at < names.end; at += 2) {
    Found name = {c->lexemes[at].name, .span = span_at(c, at)};
    const Symbol *symbol = own_symbol(c, c->at.scope, name.name);
    Specifiers *fallback = add_type(c, NULL, basic_type(c, TYPE_INT), name.span);
    bool is_declared = symbol && symbol->kind == SYMBOL_VARIABLE;
    append_parameter(c, signature,
                     is_declared ? (Parameter){.variable = symbol->variable}
                                 : check_parameter(c, fallback, (Declarator){.name = &name}, false));
  }
  return signature;
}
