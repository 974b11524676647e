// Checking expressions. Each function takes checked operands and gives a checked tree, or an EXPR_ERROR if it or an
// operand is wrong. In a pattern, an expression that depends on a parameter is an EXPR_ERROR too, with no message.
#pragma once
#include "cuda/check/checker.h"

static inline bool is_error(const Expr *expr) { return expr->kind == EXPR_ERROR; }
static inline bool is_class(const Expr *expr) { return expr->type->kind == TYPE_CLASS; }
static inline bool is_lvalue(const Expr *expr) { return expr->is_place && !expr->is_expiring; }
// Whether `T x(expr)` may do more for a scalar than `T x = expr`.
static inline bool needs_cast(const Expr *expr, const Type *type) {
  return (is_class(expr) || expr->type->kind == TYPE_NULLPTR) && type_is_scalar(type);
}

// ---- build.c: nodes, made without checks.

Expr *new_expr(Checker *c, ExprKind kind, Type *type, Span span, Expr *left, Expr *right);
void adopt(Checker *c, Expr *parent, const Expr *child); // accounts for a child beside `left` and `right`
int bit_width(const Expr *expr);                         // 0 unless it may be a bit-field
Expr *error_expr(Checker *c, Span span);
Expr *respan(Checker *c, const Expr *expr, Span span); // a copy
Expr *integer_expr(Checker *c, Type *type, uint64_t bits, Span span);
Expr *long_expr(Checker *c, int64_t value, Span span);
Expr *float_expr(Checker *c, Type *type, double real, Span span);
Expr *string_expr(Checker *c, Type *element, const void *bytes, uint64_t count, Span span); // `count` includes the NUL
Expr *nothing(Checker *c, Span span);
Expr *variable_expr(Checker *c, Variable *variable, Span span);  // for a reference, what it refers to
Expr *variable_place(Checker *c, Variable *variable, Span span); // for a reference, the pointer itself
Expr *field_place(Checker *c, Expr *object, const Field *field, Span span);
Expr *assign_expr(Checker *c, ExprKind kind, Expr *place, Expr *value, Span span);
Expr *function_address(Checker *c, Function *function, Span span);
Expr *field_expr(Checker *c, Expr *object, const Field *field, Span span); // likewise
Expr *subobject(Checker *c, Expr *object, Type *type, uint64_t offset);
Expr *loaded(Checker *c, Expr *place);
Expr *place_address(Checker *c, Expr *place);
Expr *dereference(Checker *c, Expr *pointer, Span span);
Expr *through_reference(Checker *c, Expr *pointer, Type *reference);
Expr *expiring(Checker *c, Expr *place);
Expr *scalar_cast(Checker *c, Expr *value, Type *type);
Expr *operation(Checker *c, ExprKind kind, Type *type, Expr *left, Expr *right, Span span); // folds constants
Expr *pointer_add(Checker *c, Expr *pointer, Expr *index, int64_t scale, Span span);
Expr *conditional_expr(Checker *c, Expr *condition, Expr *left, Expr *right, Span span);
Expr *initialize_expr(Checker *c, Expr *place, Expr *value);
Expr *discarded(Checker *c, Expr *expr);
Expr *sequence(Checker *c, Expr *first, Expr *second); // `first` may be null
Variable *new_variable(Checker *c, const char *name, Type *type, Span span);
Variable *read_only_copy(Checker *c, const Variable *constant);
Expr *materialize(Checker *c, Expr *expr); // a place as it is; a value in a temporary
// An expression that may be used many times for the scalar `value`, which is computed once by adding to `*setup`.
Expr *hold(Checker *c, Expr *value, Expr **setup);
Expr *braces_expr(Checker *c, Exprs elements, Span span);
Exprs expr_list(Checker *c, Expr *first, Expr *second); // either may be null
bool any_error(Exprs exprs);

Stmt *new_stmt(Checker *c, StmtKind kind, Span span, Expr *value);
Stmt *expression_stmt(Checker *c, Expr *expr);
void add_stmt(Checker *c, Stmt *block, Stmt *statement);
Expr *statements_expr(Checker *c, Stmt *block, Expr *result);

// A loop over the elements at a pointer: `element` is each in turn, for the action that ends the loop.
typedef struct ElementLoop {
  Stmt *block, *loop;
  Expr *index, *element;
} ElementLoop;
ElementLoop begin_element_loop(Checker *c, Expr *pointer, Expr *count, bool backwards);
Expr *end_element_loop(Checker *c, ElementLoop loop, Expr *action);

// ---- fold.c and constants.c

// Null unless the operands are constants and the result is defined.
Expr *fold(Checker *c, ExprKind kind, Type *type, const Expr *left, const Expr *right, Span span);
uint64_t wrap_integer(const Type *type, uint64_t bits);
// Runs `value` as the initializer of `variable`, and keeps the result in its image. False if that cannot be done yet.
bool evaluate_initializer(Checker *c, Variable *variable, Expr *value);
Expr *evaluate_scalar(Checker *c, Expr *value);               // a literal or a function's address, or null
Expr *constant_in(Checker *c, Variable *variable, Span span); // the literal that a constant scalar holds, or null
Expr *report_not_constant(Checker *c, const Expr *expr, const char *what);
// Reports, about `what`, unless it is an integer constant.
bool require_integer(Checker *c, Expr *expr, const char *what, int64_t *value);

// ---- conversions.c

typedef enum Rank { RANK_EXACT, RANK_PROMOTION, RANK_CONVERSION, RANK_USER, RANK_ELLIPSIS, RANK_NONE } Rank;

// How well an argument suits a parameter. Lower is better throughout.
typedef struct Conversion {
  Rank rank;
  int detail;      // orders conversions of one rank; for RANK_USER, those through one function
  int binding;     // orders references; 0 for what is not one
  const void *via; // RANK_USER: the function, or the aggregate's type
  bool is_list;    // to a std::initializer_list, which beats all else
} Conversion;

Conversion rank_conversion(Checker *c, Expr *expr, Type *type, bool allow_user);
// Implicit conversion: the value that initializes an object of `type`, which is a pointer for a reference.
Expr *coerce(Checker *c, Expr *expr, Type *type);
Expr *rvalue(Checker *c, Expr *expr); // loads a scalar, and decays an array or a function; a class stays as it is
Expr *scalar_operand(Checker *c, Expr *expr);                      // the same, but a class is converted if it knows how
Expr *widen_bit_field(Checker *c, const Expr *place, Expr *value); // in 32 bits, if it is a bit-field's and fits
Expr *condition(Checker *c, Expr *expr);
Expr *promote_argument(Checker *c, Expr *expr, const Function *callee); // for `...`; `callee` may be null
Function *find_conversion_function(Checker *c, Expr *object, Type *type, bool allow_explicit);
Expr *stand_in(Checker *c, Type *type, Span span);       // as if from a function with this result
bool explain_index_vector(Checker *c, const Expr *expr); // suggests `.x`, if it is threadIdx or its kin
bool is_null_constant(const Expr *expr);
// How many steps below `base` lies `derived`, or -1. `offset` may be null.
int base_distance(Checker *c, Type *derived, Type *base, uint64_t *offset);
Expr *as_base(Checker *c, Expr *place, Type *base);
Expr *adjust_pointer(Checker *c, Expr *pointer, Type *type, int64_t offset); // null stays null

// ---- casts.c

typedef enum CastKind { CAST_C, CAST_STATIC, CAST_CONST, CAST_REINTERPRET, CAST_DYNAMIC } CastKind;
Expr *check_cast(Checker *c, CastKind kind, Type *type, Expr *operand, Span span);
Expr *check_construction(Checker *c, const Found *found, Exprs arguments, Span span); // T(a, b), or T{a, b} as one
Expr *check_compound_literal(Checker *c, Type *type, Expr *braces, Span span);

// ---- initializers.c

Expr *new_aggregate(Checker *c, Type *type, bool zeroed, Span span);
// Stands for an object that only an exception would destroy here. Null if nothing is to be done then.
Variable *unwound_object(Checker *c, Type *type, Span span);
void add_part(Checker *c, Expr *aggregate, Part part);
Expr *construct(Checker *c, Type *type, Exprs arguments, Span span); // T x(arguments)
// The same; or if `is_implicit`, T x = argument, for an argument of the class or of one derived from it.
Expr *construct_from(Checker *c, Type *type, Exprs arguments, bool is_implicit, Span span);
Expr *copy_array(Checker *c, Expr *array);              // as a lambda or a structured binding does
Expr *default_value(Checker *c, Type *type, Span span); // T x; null if nothing is to be done
Expr *zero_value(Checker *c, Type *type, Span span);    // T x{};
Expr *call_constructor(Checker *c, Function *constructor, Exprs arguments, Span span);
Expr *destroy(Checker *c, Expr *place); // null if nothing is to be done
void extend_temporaries(Checker *c, Expr *value, Storage storage);

// ---- braces.c

Expr *convert_braces(Checker *c, Expr *braces, Type *type);
Conversion rank_braces(Checker *c, Expr *braces, Type *type, bool allow_user);
Expr *convert_to_array(Checker *c, Expr *expr, Type *type); // the result's type has its bound
Type *initializer_list_element(const Type *type);           // null if it is not a std::initializer_list
Type *initializer_list_of(Checker *c, Type *element, Span span);

// ---- overloads.c

typedef struct Call {
  Span span;
  const Found *name; // for explicit template arguments; may be null
  Expr *object;
  Exprs arguments;
  bool is_operator;        // a function that is not a member takes `object` as its first argument
  bool no_explicit;        // explicit constructors are passed over
  bool no_user_conversion; // of the arguments
  bool no_user_copy;       // nor of a copy constructor's
  bool is_ambiguous;       // set with the result,
  Function *rivals[2];     // as are the two that tie
} Call;

Function *choose_overload(Checker *c, Functions functions, Call *call); // null if there is no best
Expr *report_overloads(Checker *c, Functions candidates, Call *call, const char *name);
bool copies_by_value(const Function *function); // a constructor that would have to call itself for its argument
uint32_t required_arguments(const Function *function);
// The one candidate that takes this many arguments, if there is just one.
Function *only_plausible(Functions candidates, const Found *name, uint32_t argument_count);
int compare_conversions(Conversion left, Conversion right); // negative if the left is better
// The one function that a name means, of the function type or TYPE_MEMBER `wanted` if that is not null.
Function *choose_by_type(Checker *c, const Found *found, Type *wanted);

// ---- calls.c

Expr *check_call(Checker *c, Expr *callee, Exprs arguments, Span span);
Expr *check_launch(Checker *c, Expr *callee, Exprs configuration, Exprs arguments, Span span);
// `object` is null unless the function has a `this`.
Expr *call_function(Checker *c, Function *function, Expr *object, Exprs arguments, bool is_virtual, Span span);
// `self` may be null, and is not among the parameters of `type`.
Expr *call_through(Checker *c, Expr *pointer, Expr *self, Type *type, Exprs arguments, Span span);
Expr *call_library(Checker *c, const char *name, Exprs arguments, Span span);
bool pass_arguments(Checker *c, Expr *call, Function *function, Type *type, Exprs arguments);
uint8_t current_sides(const Checker *c);

// ---- formats.c

void check_format(Checker *c, const Function *function, Exprs arguments); // warns, for printf, scanf and their kin

// ---- names.c

Expr *check_name(Checker *c, Found *found);
Expr *check_this(Checker *c, Span span);
Expr *this_object(Checker *c, Span span); // *this, or null where there is none
Function *member_function(const Checker *c);
Expr *implicit_object(Checker *c, const Symbol *member, Span span);      // *this, if the member needs and has it
Expr *member_object(Checker *c, Expr *object, bool is_arrow, Span span); // the left of `.`, or of `->` followed
// In `object.Base::x`, the Base: an object may hold several of the class that has x.
Expr *named_part(Checker *c, Expr *object, const Found *member);
Expr *check_member(Checker *c, Expr *object, Found *member, Span span);
Expr *named_member(Checker *c, Expr *object, const char *name, Span span);
Expr *check_function_name(Checker *c, bool is_pretty, Span span); // __func__
Type *decltype_of(Checker *c, Expr *expr);
void check_visibility(Checker *c, Class *owner, Visibility visibility, const char *name, Span span);

// ---- operators.c. An operator is given as its token, and `+=` as ASSIGNING + '+'.

enum { ASSIGNING = 1000 };

Expr *check_unary(Checker *c, int op, Expr *operand, Span span);
Expr *check_postfix(Checker *c, int op, Expr *operand, Span span);
Expr *check_binary(Checker *c, int op, Expr *left, Expr *right);
Expr *check_subscript(Checker *c, Expr *left, Expr *right, Span span);
Expr *check_conditional(Checker *c, Expr *test, Expr *left, Expr *right);
Expr *check_fallback(Checker *c, Expr *left, Expr *right); // gcc's `left ?: right`
Expr *check_parentheses(Checker *c, Expr *expr, Span span);
Expr *size_of(Checker *c, Type *type, Span span);
Expr *align_of(Checker *c, Type *type, Span span);
Expr *overloaded_operator(Checker *c, int op, Expr *left, Expr *right, Span span); // null if there is none

// ---- member_pointers.c

Type *member_pointer_to(Checker *c, Type *owner, Type *member, unsigned this_qualifiers, Span span);
Type *method_pointer_type(Checker *c, const Function *method);
Expr *method_pointer(Checker *c, Function *method, Span span);
Expr *field_pointer(Checker *c, Class *owner, const Expr *place, Span span); // `place` is the field, in some `owner`
int member_distance(Checker *c, Type *from, Type *to); // as base_distance, where one TYPE_MEMBER becomes the other
Expr *convert_member_pointer(Checker *c, Expr *pointer, Type *type);
Expr *follow_member_pointer(Checker *c, Expr *object, bool is_arrow, Expr *pointer, Span span);
Expr *call_bound_method(Checker *c, const Expr *bound, Exprs arguments, Span span);

// ---- allocation.c

// `is_global` is for ::new and ::delete, which pass over a class's own operators.
Expr *check_new(Checker *c, bool is_global, Exprs placement, Type *type, Exprs *initializer, Span span);
Expr *initialize_elements(Checker *c, Expr *start, Expr *count, const Exprs *initializer, Span span); // may be null
Expr *destroy_elements(Checker *c, Expr *start, Expr *count);                                         // may be null
void destroy_on_throw(Checker *c, ElementLoop loop, Expr *start, Expr *count); // those that the loop has built
Expr *check_delete(Checker *c, bool is_global, Expr *pointer, bool is_array, Span span);
Function *release_function(Checker *c, Class *class); // hands a pointer to its own operator delete; null if it has none

// ---- builtins.c

bool is_builtin_call(const Found *found);
Expr *check_builtin_call(Checker *c, const Found *found, Exprs arguments, Span span);
Expr *check_trait(Checker *c, const Name *trait, TemplateArguments types, Span span);

Expr *check_typeid(Checker *c, Type *type, bool is_of_value, Span span);

// ---- lambdas.c

Expr *check_lambda(Checker *c, Range introducer, Range declarator, Range body);
Expr *use_local(Checker *c, Variable *variable, Span span); // captures it, if it is an outer function's

// ---- exceptions.c

Expr *check_throw(Checker *c, Expr *operand, Span span);
Expr *type_identity(Checker *c, Type *type, Span span); // a number for the type
Expr *type_lineage(Checker *c, Type *type, Span span);  // a table of its own and its bases' numbers and offsets
