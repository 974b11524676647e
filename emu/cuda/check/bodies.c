// Giving functions their bodies. The user's ordinary functions get theirs at once; all others wait until they are used.
#include "cuda/syntax/syntax.h"
#include <string.h>

static void mark_used(Checker *c, Function *function, Span span) {
  FunctionDetails *details = function->details;
  if (details->is_used) return;
  details->is_used = true;
  details->origin = origin_at(c, span);
  VEC_PUSH(c->arena, c->used, function);
  if (function->is_kernel && details->instance_of && !details->is_specialized)
    VEC_PUSH(c->arena, c->unit->functions, function);
}

void use_function(Checker *c, Function *function, Span span) {
  if (!c->at.is_unevaluated && !c->at.in_pattern) {
    mark_used(c, function, span);
    if (function->device_version && (!c->at.function || (current_sides(c) & ON_DEVICE)))
      mark_used(c, function->device_version, span);
  }
  if (!holds_auto(function->type->target)) return;
  if (!function->details->origin) function->details->origin = origin_at(c, span);
  complete_function(c, function);
}

static void add_parameters(Checker *c, Function *function) {
  const FunctionDetails *details = function->details;
  if (function->has_this) {
    Type *type = pointer_to(c, qualified(c, details->class->type, function->this_qualifiers));
    VEC_PUSH(c->arena, function->parameters, new_variable(c, "this", type, function->span));
  }
  for (uint32_t i = 0; i < function->type->parameters.count; i++) {
    bool is_written = details->definition && i < details->signature->parameters.count;
    Variable *parameter = is_written ? details->signature->parameters.items[i].variable
                                     : new_variable(c, NULL, function->type->parameters.items[i], function->span);
    if (!require_complete(c, parameter->type, parameter->span, "this parameter"))
      parameter->type = basic_type(c, TYPE_ERROR);
    parameter->owner = function;
    parameter->align = type_align(parameter->type);
    VEC_PUSH(c->arena, function->parameters, parameter);
  }
  if (function->type->target->kind == TYPE_CLASS)
    require_complete(c, function->type->target, function->span, "the result");
}

static Context enter_function(Checker *c, Function *function, Scope *scope) {
  FunctionDetails *details = function->details;
  Context outer = enter_context(c, scope, (Span){0});
  details->is_started = true;
  c->at.function = scope->function = function;
  if (details->origin && (is_parsed_on_use(scope) || details->instance_of || !details->definition))
    c->at.origin = details->origin;
  if (details->lambda) c->at.pack_index = details->lambda->pack_index;
  add_parameters(c, function);
  return outer;
}

Context begin_generated_body(Checker *c, Function *function) {
  function->body = new_stmt(c, STMT_BLOCK, function->span, NULL);
  return enter_function(c, function, new_scope(c, SCOPE_FUNCTION, function->scope));
}

Function *generated_procedure(Checker *c, const char *name, Span span) {
  Type *type = intern_type(c, (Type){TYPE_FUNCTION, .target = basic_type(c, TYPE_VOID)});
  Function *function =
      new_function(c, intern(c, arena_format(c->arena, "%s%u", name, ++c->serial)), type, c->library, span);
  function->linkage = LINKAGE_NONE;
  return function;
}

void set_result_type(Checker *c, Function *function, Type *result) {
  Type type = *function->type;
  type.target = result;
  function->type = intern_type(c, type);
}

static Stmt *parse_body(Checker *c, Function *function, Range tokens) {
  Stmt *body = new_stmt(c, STMT_BLOCK, range_span(c, tokens), NULL);
  if (kind_at(c, tokens.begin) == T_TRY) {
    unsupported_at(c, span_at(c, tokens.begin),
                   "a 'try' around a function's whole body is not supported: put it inside");
    return body;
  }
  VEC_EACH (parameter, function->parameters) (*parameter)->type = fix_lengths(c, (*parameter)->type, body);
  Range initializers = {tokens.begin + 1, tokens.begin};
  if (kind_at(c, tokens.begin) == ':') initializers.end = tokens.begin = skip_member_initializers(c, tokens.begin);
  if (function->role == ROLE_CONSTRUCTOR)
    construct_members(c, parse_member_initializers(c, initializers), body);
  else if (!range_is_empty(initializers))
    error_at(c, range_span(c, initializers), "only a constructor can initialize members after ':'");
  if (function->role == ROLE_DESTRUCTOR) destroy_members(c, body);

  Stmt *block = check_block(c, tokens);
  if (body->statements.count)
    add_stmt(c, body, block);
  else
    body = block;
  check_labels(c, function);
  if (holds_auto(function->type->target)) set_result_type(c, function, basic_type(c, TYPE_VOID));
  if (function->is_extern_c && strcmp(function->name, "main") == 0) {
    c->main = function;
    Span end = span_at(c, tokens.end - 1);
    if (function->type->target->kind == TYPE_INT) add_stmt(c, body, check_return(c, long_expr(c, 0, end), end));
  }
  return body;
}

static void find_definition(Checker *c, Function *function) {
  const FunctionDetails *details = function->details;
  Span use = details->origin ? details->origin->span : function->span;
  if (details->class)
    parse_outside_members(c, details->class,
                          function->role == ROLE_DESTRUCTOR ? details->class->details->name : details->name, use);
  if (details->instance_of) find_instance_definition(c, function);
}

bool complete_function(Checker *c, Function *function) {
  FunctionDetails *details = function->details;
  if (details->is_started) return function->body;
  bool is_generated = details->is_defaulted || details->forwards_to || details->initializes;
  if (!details->definition && !is_generated) find_definition(c, function);
  uint32_t errors = c->diagnostics->errors;
  Context outer;
  if (details->definition) {
    outer = enter_function(c, function, details->definition->scope);
    function->body = parse_body(c, function, details->definition->tokens);
  } else if (is_generated) {
    outer = begin_generated_body(c, function);
    generate_body(c, function->body);
  } else {
    return false;
  }
  c->at = outer;
  is_noexcept(c, function);
  details->is_broken = c->diagnostics->errors != errors;
  return true;
}

void complete_members(Checker *c) {
  Functions members = c->members;
  c->members = (Functions){0};
  VEC_EACH (member, members) complete_function(c, *member);
  if (c->members.count) complete_members(c); // those of local classes
}

// A user who declares one of our functions again, as in `double sqrt(double);`, means ours.
static void adopt_library_version(Checker *c, Function *function) {
  Symbol *symbol = function->scope == c->global ? own_symbol(c, c->library, function->details->name) : NULL;
  if (!symbol || symbol->kind != SYMBOL_FUNCTIONS) return;
  VEC_EACH (candidate, symbol->functions) {
    Function *ours = *candidate;
    if (ours->details->template || ours->type != function->type) continue;
    complete_function(c, ours);
    if (ours->device_version) complete_function(c, ours->device_version);
    *function = *ours;
    return;
  }
}

static void make_initializer(Checker *c) {
  if (!c->initializers[0].count && !c->initializers[1].count) return;
  Function *function = c->unit->initializer = generated_procedure(c, "__initialize", (Span){0});
  Context outer = begin_generated_body(c, function);
  for (int i = 0; i < 2; i++)
    VEC_EACH (statement, c->initializers[i]) add_stmt(c, function->body, *statement);
  c->at = outer;
}

static Function *library_function(Checker *c, const char *name) {
  Span span = c->main ? c->main->span : (Span){0};
  Symbol *symbol = library_symbol(c, NULL, name, span);
  if (symbol) use_function(c, symbol->functions.items[0], span);
  return symbol ? symbol->functions.items[0] : NULL;
}

void complete_unit(Checker *c) {
  complete_members(c);
  if (c->main) c->unit->exit = library_function(c, "exit");
  for (uint32_t i = 0; i < c->used.count && !c->is_stopped; i++) {
    Function *function = c->used.items[i];
    if (!complete_function(c, function)) adopt_library_version(c, function);
    complete_members(c);
    if (i + 1 == c->used.count && c->throws && !c->unit->terminate)
      c->unit->terminate = library_function(c, "__terminate");
  }
  make_initializer(c);
}
