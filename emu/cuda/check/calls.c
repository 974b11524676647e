// Calls and kernel launches, and the rule that host and device code cannot call one another.
#include "cuda/syntax/syntax.h"
#include <string.h>

uint8_t current_sides(const Checker *c) { return c->at.function ? c->at.function->sides : ON_HOST; }

static void report_host_call(Checker *c, const Function *callee, Span span) {
  const FunctionDetails *details = callee->details;
  const char *caller = c->at.function->is_kernel ? "a kernel" : "device code";
  if (details->lambda) {
    error_at(c, span, "this lambda is host code, so %s cannot call it", caller);
    suggest(c, "mark it for the device: [=] __device__ (...) {...}");
    return;
  }
  const char *name =
      details->class || strncmp(callee->name, "operator", 8) == 0 ? show_function(c, callee) : callee->name;
  error_at(c, span, "'%s' is a host function, so %s cannot call it", name, caller);
  if (!details->is_built_in) {
    suggest(c, "put __device__ before it, or __host__ __device__ to use it on both sides");
    note_at(c, callee->span, "'%s' is declared here", callee->name);
  } else if (strstr(name, "ostream") || strcmp(name, "fprintf") == 0 || strcmp(name, "puts") == 0) {
    suggest(c, "device code prints with printf");
  } else if (strcmp(name, "rand") == 0) {
    suggest(c, "device code gets random numbers from curand_kernel.h");
  } else {
    suggest(c, "do this on the host, and pass the result to the kernel");
  }
}

// A constexpr function that names no side works on both, but nvcc lets device code call it only with an option. Our
// library's serve Thrust too, so of those only what the user calls as `std::` is held to the rule.
static void check_relaxed(Checker *c, const Function *callee, Span span) {
  const FunctionDetails *details = callee->details;
  if (current_sides(c) != ON_DEVICE || c->at.scope->is_built_in || !details->is_constexpr ||
      (details->has_sides && !details->is_built_in) || details->lambda || callee->role == ROLE_CONSTRUCTOR ||
      !details->signature || details->is_defaulted || intern(c, "__CUDACC_RELAXED_CONSTEXPR__")->macro)
    return;
  bool is_extreme = strcmp(callee->name, "min") == 0 || strcmp(callee->name, "max") == 0;
  if (details->is_built_in &&
      (strncmp(source_text(c->sources, span), "std::", 5) != 0 || !(is_extreme || details->class)))
    return;
  error_at(c, span, "'%s' is a constexpr host function, so device code cannot call it", callee->name);
  suggest(c, "%s, or compile with --expt-relaxed-constexpr",
          !details->is_built_in ? "declare it __host__ __device__"
          : details->class      ? "use a macro such as INT_MAX or FLT_MAX"
                                : "leave out the 'std::'");
}

static void check_sides(Checker *c, Function *callee, Span span) {
  if (!c->at.function || c->at.is_unevaluated || callee->device_version) return;
  if (callee->sides & current_sides(c)) return check_relaxed(c, callee, span);
  if (current_sides(c) == ON_DEVICE) return report_host_call(c, callee, span);
  error_at(c, span, "'%s' is a __device__ function, so host code cannot call it", show_function(c, callee));
  suggest(c, callee->details->is_built_in ? "use it inside a kernel"
                                          : "call it from a kernel, or declare it __host__ __device__");
}

static Expr *report_argument_count(Checker *c, const Function *function, Type *type, Exprs arguments, Span span) {
  uint32_t most = type->parameters.count, least = function ? required_arguments(function) : most;
  bool is_short = arguments.count < least;
  uint32_t wanted = is_short ? least : most;
  const char *bound = least == most && !type->is_variadic ? "" : is_short ? "at least " : "at most ";
  Expr *error = error_at(c, span, "%s takes %s%u argument%s, but is given %u",
                         function ? show_function(c, function) : "this function", bound, wanted, wanted == 1 ? "" : "s",
                         arguments.count);
  if (function && !function->details->is_built_in) note_at(c, function->span, "'%s' is declared here", function->name);
  return error;
}

static bool may_call(Checker *c, Function *function, Span span) {
  const FunctionDetails *details = function->details;
  if (details->is_deleted) {
    bool copies = details->special == SPECIAL_COPY || details->special == SPECIAL_COPY_ASSIGN;
    if (copies) error_at(c, span, "a '%s' cannot be copied", show_type(c, details->class->type));
    if (!copies) error_at(c, span, "%s is deleted, so it cannot be used", show_function(c, function));
    if (details->is_built_in && (details->name == operator_name(c, T_SHL) || details->name == operator_name(c, T_SHR)))
      suggest(c, "the arrows point the way that the data goes: std::cout << x, and std::cin >> x");
    return false;
  }
  if (details->deprecation) warning_at(c, span, "'%s' is out of date: %s", function->name, details->deprecation);
  function->details->deprecation = NULL; // once is enough, and more would bury the findings
  if (details->class) check_visibility(c, details->class, details->visibility, function->name, span);
  if (!function->is_kernel) check_sides(c, function, span);
  return true;
}

bool pass_arguments(Checker *c, Expr *call, Function *function, Type *type, Exprs arguments) {
  uint32_t count = type->parameters.count;
  if (arguments.count < (function ? required_arguments(function) : count) ||
      (arguments.count > count && !type->is_variadic))
    return !report_argument_count(c, function, type, arguments, call->span);
  if (function && !may_call(c, function, call->span)) return false;
  if (function && call->function) use_function(c, function, call->span);
  bool is_right = true;
  for (uint32_t i = 0; i < MAX(count, arguments.count); i++) {
    Expr *argument = i < arguments.count
                         ? arguments.items[i]
                         : respan(c, parse_deferred(c, function->details->defaults.items[i], call->span), call->span);
    argument = i < count ? coerce(c, argument, type->parameters.items[i]) : promote_argument(c, argument, function);
    if (is_class(argument)) argument = materialize(c, argument);
    is_right &= !is_error(argument);
    VEC_PUSH(c->arena, call->arguments, argument);
    adopt(c, call, argument);
  }
  return is_right;
}

static Expr *finish_call(Checker *c, Expr *call, Type *result) {
  if (holds_auto(result))
    return error_at(c, call->span, "this function's return type is not known yet: no 'return' has given it");
  if (is_unknown_type(result) || (result->kind == TYPE_CLASS && !require_complete(c, result, call->span, "the result")))
    return error_expr(c, call->span);
  call->type = type_is_reference(result) ? pointer_to(c, result->target) : result->unqualified;
  return type_is_reference(result) ? through_reference(c, call, result) : call;
}

static Expr *this_argument(Checker *c, Function *function, Expr *object, Span span) {
  Type *class = function->details->class->type;
  if (!object || base_distance(c, object->type, class, NULL) < 0)
    return error_at(c, span, "%s needs an object to work on, as in object.%s(...)", show_function(c, function),
                    function->name);
  if ((object->type->qualifiers & ~function->this_qualifiers & QUALIFIER_CONST) && function->role != ROLE_DESTRUCTOR) {
    Expr *error = error_at(c, span, "%s may change its object, but this one is const", show_function(c, function));
    if (!function->details->is_built_in) suggest(c, "if it changes nothing, put const after its parameters");
    return error;
  }
  return place_address(c, as_base(c, materialize(c, object), class));
}

Expr *call_function(Checker *c, Function *function, Expr *object, Exprs arguments, bool is_virtual, Span span) {
  const FunctionDetails *details = function->details;
  if (function->is_kernel) {
    Expr *error = error_at(c, span, "'%s' is a kernel, so it must be launched rather than called", function->name);
    suggest(c, "give the number of blocks and threads: %s<<<blocks, threads>>>(...)", function->name);
    return error;
  }
  Expr *call = new_expr(c, EXPR_CALL, basic_type(c, TYPE_VOID), span, NULL, NULL), *setup = NULL;
  call->function = function;
  if (function->has_this) {
    Expr *self = this_argument(c, function, object, span);
    if (is_error(self)) return self;
    if (details->is_defaulted && !details->is_deleted && details->special >= SPECIAL_COPY_ASSIGN &&
        arguments.count == 1 && is_trivial(details->class->type, details->special)) {
      Expr *source = dereference(c, coerce(c, arguments.items[0], function->type->parameters.items[0]), span);
      return assign_expr(c, EXPR_ASSIGN, dereference(c, self, span), loaded(c, source), span);
    }
    if (is_virtual && details->is_virtual && !(object->kind == EXPR_VARIABLE || object->kind == EXPR_TEMPORARY)) {
      self = hold(c, self, &setup);
      call->left = virtual_function(c, self, function);
      call->function = NULL;
    }
    call->arguments = expr_list(c, self, NULL);
    adopt(c, call, self);
  } else if (object && object->has_effects) {
    setup = object;
  }
  if (!pass_arguments(c, call, function, function->type, arguments)) return error_expr(c, span);
  return sequence(c, setup, finish_call(c, call, function->type->target));
}

Expr *call_through(Checker *c, Expr *pointer, Expr *self, Type *type, Exprs arguments, Span span) {
  Expr *call = new_expr(c, EXPR_CALL, basic_type(c, TYPE_VOID), span, pointer, NULL);
  call->arguments = expr_list(c, self, NULL);
  adopt(c, call, self);
  return pass_arguments(c, call, NULL, type, arguments) ? finish_call(c, call, type->target) : error_expr(c, span);
}

static Expr *call_pointer(Checker *c, Expr *callee, Exprs arguments, Span span) {
  Expr *pointer = scalar_operand(c, callee);
  if (is_error(pointer)) return pointer;
  if (!is_pointer_to(pointer->type, TYPE_FUNCTION)) {
    Expr *error = error_at(c, callee->span, "%s is a '%s', not a function, so it cannot be called",
                           show_expr(c, callee), show_type(c, callee->type));
    if (is_pointer_to(pointer->type, TYPE_MEMBER))
      return suggest(c, "give it an object: (object.*pointer)(...)"), error;
    if (type_is_arithmetic(pointer->type)) suggest(c, "to multiply, write '*' before the parenthesis");
    if (pointer->type->kind == TYPE_POINTER) suggest(c, "to index it, use square brackets");
    return error;
  }
  return call_through(c, pointer, NULL, pointer->type->target, arguments, span);
}

// Our vector's and string's iterators are plain pointers. gcc's are classes, which lead sort(v.begin(), ...) to `std`.
static Functions iterator_functions(Checker *c, Name *name, Exprs arguments) {
  bool has_range = arguments.count > 1 && arguments.items[0]->type->kind == TYPE_POINTER;
  Symbol *symbol =
      has_range ? lookup_in(c, own_symbol(c, c->library, intern(c, "std"))->members, name, LOOKUP_ANY) : NULL;
  return symbol && symbol->kind == SYMBOL_FUNCTIONS ? symbol->functions : (Functions){0};
}

// The function that a name means with these arguments; null after reporting that there is none.
static Function *resolve_call(Checker *c, Expr *callee, Expr *object, Exprs arguments, Span span) {
  const Found *found = callee->found;
  Functions functions = found->symbol ? found->symbol->functions : (Functions){0};
  bool is_member = functions.count && functions.items[0]->details->class;
  if (!found->qualifier && !is_member && !callee->is_direct) lookup_by_arguments(c, found->name, arguments, &functions);
  if (!functions.count && !found->qualifier && !in_c(c)) functions = iterator_functions(c, found->name, arguments);
  if (!functions.count && in_c(c)) return declare_implicitly(c, found);
  if (!functions.count) return report_undeclared(c, found), NULL;
  if (in_c(c) && !only_c_function(functions)->details->template) return only_c_function(functions);
  // With nothing to choose from, converting each argument says best what is wrong.
  if (functions.count == 1 && !functions.items[0]->details->template && !found->has_arguments)
    return functions.items[0];
  Call call = {span, found, is_member ? object : NULL, .arguments = arguments};
  Function *function = choose_overload(c, functions, &call);
  if (!function && !call.is_ambiguous && (function = only_plausible(functions, found, arguments.count)))
    return function;
  if (!function) report_overloads(c, functions, &call, found->name->text);
  return function;
}

Expr *check_call(Checker *c, Expr *callee, Exprs arguments, Span span) {
  if (is_error(callee)) return error_expr(c, span);
  if (callee->kind == EXPR_NAME && !callee->found->symbol && is_builtin_call(callee->found))
    return any_error(arguments) ? error_expr(c, span) : check_builtin_call(c, callee->found, arguments, span);
  if (any_error(arguments)) return error_expr(c, span);
  if (callee->is_bound) return call_bound_method(c, callee, arguments, span);
  if (is_class(callee) && is_complete(c, callee->type, span) &&
      lookup_in(c, callee->type->class->scope, operator_name(c, '('), LOOKUP_ANY))
    callee = named_member(c, callee, "operator()", callee->span);
  if (callee->kind != EXPR_NAME) return call_pointer(c, callee, arguments, span);

  Expr *object = callee->left;
  const Symbol *symbol = callee->found->symbol;
  if (!object && symbol && symbol->scope->class) object = implicit_object(c, symbol, callee->span);
  Function *function = resolve_call(c, callee, object, arguments, span);
  if (!function) return error_expr(c, span);
  if (function->details->is_implicit) return call_without_prototype(c, function, arguments, span);
  if (function->type->is_variadic && function->details->is_built_in) check_format(c, function, arguments);
  if (object && function->has_this && callee->found->qualifier) object = named_part(c, object, callee->found);
  return call_function(c, function, object, arguments, !callee->found->qualifier, span);
}

Expr *call_library(Checker *c, const char *name, Exprs arguments, Span span) {
  Found *found = NEW(c->arena, Found);
  *found = (Found){intern(c, name), span, c->library, .symbol = library_symbol(c, NULL, name, span)};
  return found->symbol ? check_call(c, check_name(c, found), arguments, span) : error_expr(c, span);
}

static Expr **launch_configuration(Checker *c, Exprs given, Span span) {
  if (!own_symbol(c, c->library, intern(c, "dim3"))) return report_not_cuda(c, span, "<<< >>>"), NULL;
  Symbol *dim3 = library_symbol(c, NULL, "dim3", span), *stream = library_symbol(c, NULL, "cudaStream_t", span);
  if (!dim3 || !stream) return NULL;
  if (given.count < 2 || given.count > 4) {
    error_at(c, span, "a launch takes two to four values in <<< >>>, not %u", given.count);
    suggest(c, "write <<<blocks, threads>>>, and after those, if needed, the bytes of shared memory and a stream");
    return NULL;
  }
  Type *types[] = {symbol_type(dim3), symbol_type(dim3), basic_type(c, TYPE_UNSIGNED_LONG), symbol_type(stream)};
  Expr **values = NEW_ARRAY(c->arena, Expr *, 4);
  for (uint32_t i = 0; i < 4; i++) {
    values[i] = i < given.count ? coerce(c, given.items[i], types[i]) : integer_expr(c, types[i], 0, span);
    if (is_error(values[i])) return NULL;
    if (i < 2) values[i] = materialize(c, values[i]);
  }
  return values;
}

Expr *check_launch(Checker *c, Expr *callee, Exprs configuration, Exprs arguments, Span span) {
  if (is_error(callee) || any_error(configuration) || any_error(arguments)) return error_expr(c, span);
  Expr *launch = new_expr(c, EXPR_LAUNCH, basic_type(c, TYPE_VOID), span, NULL, NULL);
  Function *kernel = NULL;
  if (callee->kind == EXPR_NAME) {
    if (!(kernel = launch->function = resolve_call(c, callee, NULL, arguments, span))) return error_expr(c, span);
    if (!kernel->is_kernel) {
      Expr *error =
          error_at(c, callee->span, "'%s' is not a kernel, so it cannot be launched with <<< >>>", kernel->name);
      suggest(c, "declare it __global__, or call it without <<< >>>");
      return error;
    }
  } else if (!is_pointer_to((launch->left = rvalue(c, callee))->type, TYPE_FUNCTION)) {
    return error_at(c, callee->span, "%s is not a kernel, so it cannot be launched with <<< >>>", show_expr(c, callee));
  }
  launch->configuration = launch_configuration(c, configuration, span);
  Type *type = kernel ? kernel->type : launch->left->type->target;
  return launch->configuration && pass_arguments(c, launch, kernel, type, arguments) ? launch : error_expr(c, span);
}
