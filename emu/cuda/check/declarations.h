// Checking declarations and statements.
#pragma once
#include "cuda/check/expressions.h"

// The specifiers that are single words, as bits.
typedef enum Word {
  WORD_CONST = QUALIFIER_CONST,
  WORD_VOLATILE = QUALIFIER_VOLATILE,
  WORD_RESTRICT = 1 << 2,
  WORD_TYPEDEF = 1 << 3,
  WORD_EXTERN = 1 << 4,
  WORD_STATIC = 1 << 5,
  WORD_INLINE = 1 << 6,
  WORD_CONSTEXPR = 1 << 7,
  WORD_VIRTUAL = 1 << 8,
  WORD_EXPLICIT = 1 << 9,
  WORD_FRIEND = 1 << 10,
  WORD_MUTABLE = 1 << 11,
  WORD_EXTERN_C = 1 << 12,
  WORD_SIGNED = 1 << 13,
  WORD_UNSIGNED = 1 << 14,
  WORD_SHORT = 1 << 15,
  WORD_LONG = 1 << 16,
  WORD_LONG_LONG = 1 << 17,
  WORD_HOST = 1 << 18,
  WORD_DEVICE = 1 << 19,
  WORD_GLOBAL = 1 << 20,
  WORD_SHARED = 1 << 21,
  WORD_CONSTANT = 1 << 22,
  WORD_MANAGED = 1 << 23,
  WORD_FORCE_INLINE = 1 << 24,
  WORD_NO_INLINE = 1 << 25,
  WORD_PACKED = 1 << 26,
  WORD_WIDE = 1 << 27,     // __int128
  WORD_OVERLAPS = 1 << 28, // [[no_unique_address]]
} Word;

// What may stand anywhere in a declaration, such as __device__ and __align__(16). The token filter gathers these.
typedef struct Attributes {
  uint32_t words, align, max_threads, min_blocks;
  const char *deprecation; // what to say when it is used
} Attributes;

typedef struct Specifiers {
  Span span;
  uint32_t words;
  Type *type;
  Template *template; // a class template whose arguments are left to deduce
  bool is_long_double;
  bool has_body; // it defines a class or an enum
} Specifiers;

// `struct Name : Bases {...}`, `enum class Name : int {...}`, or any shorter form.
typedef struct Tag {
  int key;
  bool key_is_enum;
  Span span;
  bool is_scoped, is_alone; // `enum class`; followed by `;`
  Found *name;
  Attributes attributes;
  uint32_t pack;     // #pragma pack
  Range bases, body; // the body has its braces
} Tag;

// One step from a declaration's base type towards the declared name's type.
typedef struct Derivation {
  TypeKind kind;
  uint32_t words; // of a pointer
  Expr *length;
  Signature *signature;
  Type *owner; // TYPE_MEMBER, which stands for a pointer to one
  struct Derivation *next;
} Derivation;

typedef struct Declarator {
  Found *name; // null in an abstract one
  Derivation *first;
} Declarator;

// One declarator of a declaration, from its name to the end of its initializer.
typedef struct Declared {
  Specifiers *specifiers;
  Declarator declarator;
  Attributes attributes;
  Type *type;
  Variable *variable;
  Function *function;
  Field *field;
  bool is_captured; // see Context
  Stmt *statements; // of the whole declaration so far
} Declared;

// ---- declarators.c

Specifiers *add_word(Checker *c, Specifiers *specifiers, uint32_t word, Span span); // `specifiers` may be null
Specifiers *add_type(Checker *c, Specifiers *specifiers, Type *type, Span span);
Specifiers *add_type_name(Checker *c, Specifiers *specifiers, const Found *name);
Specifiers *add_tag(Checker *c, Specifiers *specifiers, Tag *tag);
Declarator derive(Checker *c, Declarator inner, Derivation step);
Type *declared_type(Checker *c, Specifiers *specifiers, Declarator declarator);
Signature *declarator_signature(Declarator declarator); // null unless the name is directly a function's
bool declarator_is_restrict(Declarator declarator);
Signature *begin_signature(Checker *c);
Parameter check_parameter(Checker *c, Specifiers *specifiers, Declarator declarator, bool is_expansion);
Signature *append_parameter(Checker *c, Signature *signature, Parameter parameter);
Deferred *defer(Checker *c, Range tokens);

// ---- declarations.c

// `earlier` is the declarator before the comma, if any.
Declared *declare(Checker *c, Specifiers *specifiers, Declarator declarator, Attributes attributes, Declared *earlier);
// `arguments` is null without an initializer; `is_direct` tells T x(a) and T x{a} from T x = a.
Declared *finish_declarator(Checker *c, Declared *declared, Exprs *arguments, bool is_direct);
Declared *finish_deferred(Checker *c, Declared *declared, Range initializer);     // in a class, or `= delete`
Stmt *declare_nothing(Checker *c, Specifiers *specifiers, Attributes attributes); // `struct S {...};`
void declare_alias(Checker *c, Name *name, Type *type, Span span);
void declare_using(Checker *c, const Found *found);
void use_namespace(Checker *c, const Found *found);
void alias_namespace(Checker *c, const Found *name, const Found *target);
Scope *open_namespace(Checker *c, Name *name, bool is_inline, Span span); // `name` may be null
void check_static_assert(Checker *c, Exprs arguments, Span span);

// ---- variables.c

Variable *declare_variable(Checker *c, Declared *declared);
void initialize_variable(Checker *c, Variable *variable, Exprs *arguments, bool is_direct, Stmt *statements);
void add_declaration(Checker *c, Stmt *statements, Variable *variable, Expr *value);
Type *fix_lengths(Checker *c, Type *type,
                  Stmt *statements); // each that is known only at run time is computed once, here
void complete_variable(Checker *c, Variable *variable, Span use);              // parses a deferred initializer
Stmt *declare_hidden(Checker *c, Type *type, Expr *initializer, Expr **place); // a local without a name

// ---- bindings.c

Stmt *declare_bindings(Checker *c, Specifiers *specifiers, TypeKind reference, Range names, Expr *initializer);

// ---- functions.c

Function *new_function(Checker *c, Name *name, Type *type, Scope *scope, Span span);
Function *make_function(Checker *c, Declared *declared); // not yet declared anywhere
Function *declare_function(Checker *c, Function *fresh, const Declared *declared);
void define_function(Checker *c, Declared *declared, Range body);
bool same_parameters(const Function *left, const Function *right);
Functions *overloads_of(Checker *c, const Function *function); // the list that it belongs in

void set_function_default(Checker *c, Function *function, int keyword, Span span); // = default, = delete or = 0
bool is_parsed_on_use(const Scope *scope); // it is one of ours, or in a template's instance
bool is_private_scope(const Scope *scope); // no other file can name what it declares
bool arguments_are_private(TemplateArguments arguments);

// ---- old_c.c: functions as C had them before prototypes.

Function *declare_implicitly(Checker *c, const Found *found); // it is called, and not declared
Function *only_c_function(Functions overloads);
Expr *call_without_prototype(Checker *c, Function *function, Exprs arguments, Span span);
void give_prototype(Checker *c, Function *function, Type *type);
Signature *old_style_signature(Checker *c, Range names, Range declarations); // f(a, b) int a; float *b;

// ---- bodies.c

void set_result_type(Checker *c, Function *function, Type *result);
void use_function(Checker *c, Function *function, Span span);
bool complete_function(Checker *c, Function *function); // gives it its body now; false if it has none
// Starts on a function that the checker writes itself, whose body is an empty block. The caller restores the context.
Context begin_generated_body(Checker *c, Function *function);
Function *generated_procedure(Checker *c, const char *name, Span span); // a private `void name()`
void complete_members(Checker *c);
void complete_unit(Checker *c);

// ---- classes.c

Type *check_tag(Checker *c, Tag *tag, bool is_friend);
Scope *tag_home(Checker *c, const Tag *tag, bool is_friend);
Type *earlier_tag(Checker *c, const Tag *tag, Scope *home, bool is_friend); // null if this one is new
void declare_tag(Checker *c, Scope *home, const Found *name, Type *type);
void finish_class(Checker *c, Class *class); // once its fields have their places
Field *add_field(Checker *c, Class *class, const char *name, Type *type, Span span);
Class *new_class(Checker *c, Name *name, Scope *parent, Span span);
void prepare_class(Checker *c, Class *class, const Tag *tag); // notes a definition, to be parsed by complete_class
void complete_class(Checker *c, Class *class, Span use);
void add_base(Checker *c, const Found *name, bool is_virtual);
void add_friend(Checker *c, Class *class, Name *name); // `name` may be null
void set_visibility(Checker *c, Visibility visibility, Span span);
Field *declare_field(Checker *c, Declared *declared);
void add_method(Checker *c, Class *class, Function *function);
void add_anonymous_member(Checker *c, Type *type, Span span);
void set_bit_width(Checker *c, Declared *declared, Expr *width);

// ---- layout.c

void place_field(Class *class, Field *field);
void lay_out_class(Class *class);
void close_layout(Class *class);

// ---- enums.c

void add_enumerator(Checker *c, const Found *name, Expr *value);
Type *check_enum(Checker *c, Tag *tag);

// ---- special.c: the constructors, assignments and destructors that a class has without saying so.

void classify_special_members(Checker *c, Class *class);
Functions constructors_of(Checker *c, Class *class);
Function *inherited_constructor(Checker *c, Class *class, Function *inherited);
void declare_implicit_members(Checker *c, Class *class);
bool is_trivial(const Type *type, Special special);
// Whether a copy may be made from a const object, or a move from a temporary: not so with only `T(T &)`.
bool takes_source(Checker *c, Type *type, Special special);

typedef struct MemberInitializer {
  Found *name;
  Exprs arguments;
  bool is_used;
} MemberInitializer;
typedef VEC(MemberInitializer) MemberInitializers;
Expr *initialize_in_place(Checker *c, Field *field, Span span); // a constructor's call that sets this field alone
// These add to the body of the function being checked.
void construct_members(Checker *c, MemberInitializers initializers, Stmt *body);
void destroy_members(Checker *c, Stmt *body);
void generate_body(Checker *c, Stmt *body);

// ---- virtuals.c

void assign_virtual_slots(Checker *c, Class *class);
Function *new_thunk(Checker *c, Function *target, Scope *scope, int64_t adjustment);
void set_virtual_tables(Checker *c, Expr *object, Stmt *body);
Expr *virtual_function(Checker *c, Expr *pointer, Function *function);
Expr *own_release(Checker *c, Expr *pointer);  // the whole object's release_function, or a null pointer
Expr *most_derived(Checker *c, Expr *pointer); // the void pointer to the whole object
Expr *dynamic_cast_pointer(Checker *c, Expr *pointer, Type *type, Span span);
bool check_concrete(Checker *c, Type *type, Span span); // reports an abstract class
Function *pure_function(const Class *class);

// ---- templates.c

// Declares the template at the start of `tokens`, and returns where it ends.
uint32_t declare_template(Checker *c, Range tokens);
Template *new_template(Checker *c, TemplateKind kind, Name *name, Span span);
bool same_template(const Template *earlier, const Template *fresh);
void inherit_defaults(Checker *c, Template *heir, const Template *other); // from another declaration of it
Function *parse_pattern(Checker *c, Template *template);
typedef struct Outline Outline;
void defer_outside_member(Checker *c, Template *header, const Outline *outline);
void parse_outside_members(Checker *c, Class *class, Name *name, Span use);

// ---- arguments.c

// As enter_context, but what goes wrong is still part of the present trial or pattern.
Context enter_template(Checker *c, Scope *scope, Span use);
// A scope with the parameters declared as these arguments, which gain their defaults. Null if they do not fit.
Scope *bind_arguments(Checker *c, Template *template, TemplateArguments *arguments, Span span);
Scope *bind_placeholders(Checker *c, Template *template);
TemplateArguments group_arguments(Checker *c, Template *template, TemplateArguments written); // one for each parameter
TemplateArguments as_arguments(Checker *c, Types types);
TemplateArguments flatten_arguments(Checker *c, TemplateArguments arguments);
TemplateArgument value_argument(Checker *c, Expr *expr);
TemplateArgument written_argument(Checker *c, Expr *expr); // the same, unless it needs its parameter's type

// ---- instances.c

Type *instantiate_type(Checker *c, Template *template, TemplateArguments written, Span span);
Variable *instantiate_variable(Checker *c, Template *template, TemplateArguments written, Span span);
Function *instantiate_function(Checker *c, Template *template, TemplateArguments given, Span span);
void find_instance_definition(Checker *c, Function *function);
void choose_class_definition(Checker *c, Class *class, Span use);

// ---- deduction.c

// The instance of a function template for a call, or for a type; null if there is none.
Function *deduce_call(Checker *c, Function *pattern, const Found *name, Exprs arguments, Span span);
Function *deduce_signature(Checker *c, Function *pattern, const Found *name, Type *type, Span span);
void explain_deduction(Checker *c, Function *pattern, const Found *name, Exprs arguments); // why there is none
Type *deduce_class(Checker *c, Template *template, Exprs arguments, Span span);
bool match_arguments(Checker *c, Template *template, TemplateArguments patterns, TemplateArguments actual,
                     TemplateArguments *deduced);
bool match_type(Checker *c, Template *template, Type *pattern, Type *actual, TemplateArguments *deduced);
Type *deduce_auto(Checker *c, Type *type, Expr *initializer);

// ---- ordering.c

bool is_more_specialized(Checker *c, Template *left, Template *right, uint32_t count); // for `count` arguments

// ---- statements.c

Stmt *begin_statement(Checker *c, StmtKind kind, Span span); // opens its scope
Stmt *end_statement(Checker *c, Stmt *statement, Span span);
Stmt *check_block(Checker *c, Range braces);
Stmt *check_expression_statement(Checker *c, Expr *expr, Span span);
Expr *check_statement_expression(Checker *c, Stmt *block, Span span);

// What stands in the parentheses of an if, a switch or a loop.
typedef struct Header {
  Stmt *setup, *declaration; // before the `;`, and the condition's variable; either may be null
  Expr *value;
} Header;
Header declaration_header(Checker *c, Declared *declared);
Stmt *check_if(Checker *c, Stmt *statement, Header header, Stmt *body, Stmt *otherwise, Span span);
bool check_constant_condition(Checker *c, Header header);
Stmt *check_loop(Checker *c, Stmt *loop, Header header, Expr *step, Stmt *body, Span span);
void begin_switch(Checker *c, Stmt *statement, Header header);
Stmt *check_switch(Checker *c, Stmt *statement, Header header, Stmt *body, Span span);
Stmt *check_return(Checker *c, Expr *value, Span span);
Stmt *check_unroll(Checker *c, Expr *count, Stmt *statement);
Stmt *statement_pair(Checker *c, Stmt *first, Stmt *second); // a group; either may be null

// `for (x : range)` as an ordinary loop: the header and step, and the element that initializes x.
typedef struct RangeLoop {
  Header header;
  Expr *step, *element;
  Stmt *declaration;
} RangeLoop;
RangeLoop *begin_range_loop(Checker *c, Expr *range);

Asm *begin_asm(Checker *c, Expr *text);
Asm *add_asm_operand(Checker *c, Asm *assembly, Expr *constraint, Expr *value);
Stmt *check_asm(Checker *c, Asm *assembly, Span span);

// ---- jumps.c

Stmt *check_case(Checker *c, Expr *value, Expr *last, Span span); // `case value ... last:`, or the default
Stmt *check_label(Checker *c, const Found *name);
Stmt *check_goto(Checker *c, const Found *name, Span span);
Stmt *check_jump(Checker *c, StmtKind kind, Span span);
void check_labels(Checker *c, Function *function);

// ---- lambdas.c

Declared *declare_call_operator(Checker *c, Signature *signature, Attributes attributes, Span span); // or a guide

// ---- exceptions.c

bool is_noexcept(Checker *c, Function *function);
Stmt *begin_try(Checker *c, Stmt *body, Span span);
Stmt *begin_handler(Checker *c, Stmt *block, Parameter *parameter, Span span); // null for `...`
Stmt *add_handler(Checker *c, Stmt *statement, Stmt *handler, Stmt *body);
