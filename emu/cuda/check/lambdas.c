// Lambdas. Each is an object of a class of its own, which gains a field whenever the body names an outer variable.
#include "cuda/syntax/syntax.h"
#include <string.h>

static Capture *find_capture(Lambda *lambda, const Variable *variable) {
  VEC_EACH (capture, lambda->captures) {
    if (capture->variable == variable) return capture;
  }
  return NULL;
}

static Capture *add_capture(Checker *c, Lambda *lambda, Variable *variable, bool by_reference, Span span) {
  Type *type = referred(variable->type);
  if (type->target && is_variably_sized(type->target))
    unsupported_at(c, span, "a lambda's use of an array whose rows have a run-time length is not supported");
  if (by_reference || is_variably_sized(type) || type->kind == TYPE_FUNCTION)
    type = reference_to(c, type, TYPE_REFERENCE);
  is_complete(c, type, span);
  Field *field = add_field(c, lambda->closure, variable->name, type, span);
  place_field(lambda->closure, field);
  VEC_PUSH(c->arena, lambda->captures, (Capture){variable, .field = field});
  return &VEC_LAST(lambda->captures);
}

static bool is_this(const Variable *variable) { return variable->name && strcmp(variable->name, "this") == 0; }

Expr *use_local(Checker *c, Variable *variable, Span span) {
  Function *function = c->at.function;
  Lambda *lambda = function ? function->details->lambda : NULL;
  Capture *capture = lambda && function->parameters.count ? find_capture(lambda, variable) : NULL;
  if (!capture && (!variable->owner || variable->owner == function || c->at.is_unevaluated))
    return variable_expr(c, variable, span);
  if (variable->is_constant) return variable_expr(c, read_only_copy(c, variable), span); // it needs no capturing
  if (!lambda) return error_at(c, span, "'%s' is a local variable of another function", variable->name);
  if (!capture && (!lambda->fallback || lambda->is_closed)) {
    Expr *error = error_at(c, span, "this lambda uses '%s' without capturing it", variable->name);
    suggest(c, "name it in the lambda's [ ], or write [=] to copy all that it uses");
    return error;
  }
  if (!capture) capture = add_capture(c, lambda, variable, lambda->fallback == '&' && !is_this(variable), span);
  Expr *field = field_expr(c, dereference(c, loaded(c, variable_expr(c, function->parameters.items[0], span)), span),
                           capture->field, span);
  field->declared = variable->type;
  return is_this(variable) && is_class(field) ? place_address(c, field) : field; // [*this]
}

static void capture_this(Checker *c, Lambda *lambda, bool copies, Span span) {
  Function *method = member_function(c);
  Expr *object = check_this(c, span);
  if (!method) return;
  Variable *this = method->parameters.items[0], copy = {.name = "this", .type = this->type->target};
  Capture *capture = add_capture(c, lambda, copies ? &copy : this, false, span);
  capture->variable = this;
  capture->initializer = copies ? dereference(c, object, span) : object;
}

// [name = value] declares a variable that only the lambda has.
static void capture_value(Checker *c, Lambda *lambda, const Lexeme *name, bool by_reference, Expr *value) {
  Type *type = basic_type(c, TYPE_AUTO);
  Variable *variable =
      new_variable(c, name->name->text,
                   deduce_auto(c, by_reference ? reference_to(c, type, TYPE_REFERENCE) : type, value), name->span);
  variable->owner = NEW(c->arena, Function);
  declare_symbol(c, lambda->closure->scope->parent, name->name, SYMBOL_VARIABLE, name->span)->variable = variable;
  add_capture(c, lambda, variable, by_reference, name->span)->initializer = value;
}

// Captures the local variable or the pack of them that a name means, if it does.
static bool capture_name(Checker *c, Lambda *lambda, Symbol *symbol, bool by_reference, Span span) {
  if (symbol && symbol->kind == SYMBOL_PACK) {
    VEC_EACH (element, symbol->elements) capture_name(c, lambda, *element, by_reference, span);
    return true;
  }
  if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->variable->storage != STORAGE_AUTOMATIC) return false;
  if (!find_capture(lambda, symbol->variable) && !is_unknown_type(symbol->variable->type) &&
      !holds_auto(symbol->variable->type))
    add_capture(c, lambda, symbol->variable, by_reference, span);
  return true;
}

static void read_capture(Checker *c, Lambda *lambda, Range tokens) {
  const Lexeme *first = &c->lexemes[tokens.begin];
  if (tokens.end == tokens.begin + 1 && (first->kind == '=' || first->kind == '&')) {
    lambda->fallback = first->kind;
    return;
  }
  if (first[first->kind == '*'].kind == T_THIS) return capture_this(c, lambda, first->kind == '*', first->span);
  bool by_reference = first->kind == '&';
  const Lexeme *name = first + by_reference;
  Range value = {tokens.begin + by_reference + 1, tokens.end};
  if (name->kind == T_IDENTIFIER && !range_is_empty(value) && name[1].kind != T_ELLIPSIS) {
    value.begin += name[1].kind == '=';
    Expr *initializer = parse_expression(c, value);
    initializer->is_direct = true;
    capture_value(c, lambda, name, by_reference, initializer);
  } else if (name->kind != T_IDENTIFIER ||
             !capture_name(c, lambda, lookup(c, name->name, LOOKUP_ANY), by_reference, name->span)) {
    error_at(c, name->span, "only a local variable can be captured, and '%s' is not one", name->name->text);
  }
}

// A generic lambda's body is parsed only when it is called, but its captures are needed now.
static void capture_all_named(Checker *c, Lambda *lambda, Range body) {
  for (uint32_t at = body.begin; at < body.end; at++) {
    const Lexeme *lexeme = &c->lexemes[at];
    if ((lexeme->kind != T_IDENTIFIER && lexeme->kind != T_THIS) || lexeme[-1].kind == '.' ||
        lexeme[-1].kind == T_ARROW)
      continue;
    Symbol *symbol = lexeme->kind == T_THIS ? NULL : lookup(c, lexeme->name, LOOKUP_ANY);
    Function *method = member_function(c);
    bool needs_this = lexeme->kind == T_THIS || (symbol && symbol->scope->class);
    if (needs_this && method && !find_capture(lambda, method->parameters.items[0]))
      capture_this(c, lambda, false, lexeme->span);
    capture_name(c, lambda, symbol, lambda->fallback == '&', lexeme->span);
  }
}

// Each `auto` among the parameters becomes a template parameter, under a name that no program can have.
static Template *invent_template(Checker *c, Range declarator) {
  Template *template = new_template(c, TEMPLATE_FUNCTION, operator_name(c, '('), span_at(c, declarator.begin));
  uint32_t open = skip_attributes(c, declarator.begin);
  for (uint32_t at = open; kind_at(c, open) == '(' && at < c->lexemes[open].value; at++) {
    Lexeme *lexeme = &c->lexemes[at];
    if (lexeme->kind == T_BASIC_TYPE && lexeme->value == TYPE_AUTO)
      lexeme->name = intern(c, arena_format(c->arena, "auto:%u", template->parameters.count + 1));
    if (strncmp(lexeme->name->text, "auto:", 5) != 0) continue;
    lexeme->kind = T_IDENTIFIER;
    bool is_pack = lexeme[1].kind == T_ELLIPSIS || lexeme[2].kind == T_ELLIPSIS;
    VEC_PUSH(c->arena, template->parameters, (TemplateParameter){PARAMETER_TYPE, lexeme->name, .is_pack = is_pack});
  }
  return template->parameters.count ? template : NULL;
}

Declared *declare_call_operator(Checker *c, Signature *signature, Attributes attributes, Span span) {
  Found *name = NEW(c->arena, Found);
  const Class *closure = declaring_scope(c->at.scope)->class;
  *name = (Found){operator_name(c, '('), .span = closure ? closure->span : span};
  signature->qualifiers = signature->is_mutable ? 0 : QUALIFIER_CONST;
  Declarator declarator = derive(c, (Declarator){.name = name}, (Derivation){TYPE_FUNCTION, .signature = signature});
  return declare(c, add_type(c, NULL, basic_type(c, TYPE_AUTO), span), declarator, attributes, NULL);
}

static Function *define_call_operator(Checker *c, Lambda *lambda, Range tokens, Range body) {
  Template *template = invent_template(c, tokens);
  if (template && lambda->fallback) capture_all_named(c, lambda, body);
  Scope *outer = c->at.scope;
  c->at.scope = lambda->closure->scope;
  Function *function;
  if (template) {
    template->scope = c->at.scope;
    template->tokens = tokens;
    template->entry = T_START_LAMBDA;
    template->is_defined = true;
    function = parse_pattern(c, template);
  } else {
    Declared *declared = parse_captured(c, tokens, T_START_LAMBDA);
    function = declared ? declared->function : NULL;
    if (function) complete_function(c, function);
  }
  c->at.scope = outer;
  return function;
}

// A lambda that captures nothing converts to a pointer to a plain function.
static void add_pointer_conversion(Checker *c, Class *closure, Function *call) {
  Function *plain = new_function(c, intern(c, "__invoke"), call->type, closure->scope, call->span);
  Type *type = intern_type(c, (Type){TYPE_FUNCTION, .target = pointer_to(c, call->type)});
  Function *conversion = new_function(c, intern(c, "operator"), type, closure->scope, call->span);
  plain->has_this = false;
  plain->sides = conversion->sides = call->sides;
  plain->details->forwards_to = call;
  conversion->details->forwards_to = plain;
  conversion->details->is_constexpr = true;
  conversion->role = ROLE_CONVERSION;
  conversion->this_qualifiers = QUALIFIER_CONST;
  add_method(c, closure, conversion);
}

static Expr *closure_value(Checker *c, Lambda *lambda, Span span) {
  Expr *value = new_aggregate(c, lambda->closure->type, !lambda->captures.count, span);
  for (uint32_t i = 0; i < lambda->captures.count; i++) {
    const Capture *capture = &lambda->captures.items[i];
    const Field *field = capture->field;
    Expr *source = capture->initializer ? capture->initializer : use_local(c, capture->variable, field->span);
    bool is_array = field->type->kind == TYPE_ARRAY;
    if (!source->is_place && !is_error(source) && field->type->kind == TYPE_REFERENCE)
      source = materialize(c, source), source->is_expiring = false;
    add_part(
        c, value,
        (Part){field->offset, field, 1, .value = is_array ? copy_array(c, source) : coerce(c, source, field->type)});
  }
  return value;
}

// The parameters of generic lambdas all count as alike.
static bool take_alike(Types a, Types b) {
  bool alike = a.count == b.count;
  for (uint32_t i = 0; alike && i < a.count; i++)
    alike =
        a.items[i]->unqualified == b.items[i]->unqualified || (a.items[i]->is_dependent && b.items[i]->is_dependent);
  return alike;
}

// A link name numbers a closure among those with the same parameters, and --kernels must agree with nvcc on it.
static void number_closure(Checker *c, Class *closure) {
  Scope *owner = closure->scope->parent;
  while (owner->kind == SCOPE_BLOCK || owner->kind == SCOPE_TEMPLATE) owner = owner->parent;
  closure->serial = 0;
  VEC_EACH (earlier, owner->lambdas)
    closure->serial += take_alike((*earlier)->parameters, closure->call_type->parameters);
  VEC_PUSH(c->arena, owner->lambdas, closure->call_type);
}

Expr *check_lambda(Checker *c, Range introducer, Range declarator, Range body) {
  Span span = range_span(c, (Range){introducer.begin, body.end});
  if (c->at.in_pattern) return error_expr(c, span);
  Class *closure = new_class(c, NULL, new_scope(c, SCOPE_BLOCK, c->at.scope), range_span(c, introducer));
  Lambda *lambda = closure->details->lambda = NEW(c->arena, Lambda);
  *lambda = (Lambda){closure, .outer = c->at.function, .pack_index = c->at.pack_index};
  closure->is_closure = closure->details->is_started = true;
  for (Range rest = range_inside(introducer); rest.begin < rest.end;) {
    Range capture = {rest.begin, skip_element(c, rest)};
    read_capture(c, lambda, capture);
    rest.begin = capture.end + 1;
  }

  Function *call = define_call_operator(c, lambda, (Range){declarator.begin, body.end}, body);
  if (!call) return error_expr(c, span);
  lambda->is_closed = true;
  closure->call_type = call->type;
  number_closure(c, closure);
  Functions *overloads = overloads_of(c, call);
  VEC_PUSH(c->arena, *overloads, call);
  if (!lambda->captures.count && !call->details->template) add_pointer_conversion(c, closure, call);
  finish_class(c, closure);
  if (call->sides == ON_DEVICE && current_sides(c) == ON_HOST && lambda->fallback == '&') {
    error_at(c, closure->span, "a __device__ lambda cannot refer to the host's variables");
    suggest(c, "copy them, with [=]");
  }
  return closure_value(c, lambda, span);
}
