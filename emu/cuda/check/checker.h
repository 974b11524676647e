// The checker's state, and the names that a program declares.
//
// Checking is done in one pass, from the grammar's actions. A template is never checked as such: its tokens are parsed
// again for each instance, with its parameters declared as the arguments. Only a function template's heading and a
// partial specialization's arguments are also parsed as a pattern, for deduction.
#pragma once
#include "base/diagnostics.h"
#include "base/limits.h"
#include "cuda/syntax/lexeme.h"
#include "cuda/tree.h"

#define LARGEST_OBJECT (1ull << 47) // x86-64 has no more addresses

typedef VEC(Function *) Functions;

// Tokens to be parsed later, and the scope to do it in.
typedef struct Deferred {
  Range tokens;
  Scope *scope;
} Deferred;

// A declaration in one of our headers, which waits until a name that it declares is looked up.
typedef struct Pending {
  Deferred declaration;
  bool is_extern_c, is_done;
} Pending;

typedef enum SymbolKind {
  SYMBOL_NONE, // only a tag, or only pending
  SYMBOL_VARIABLE,
  SYMBOL_FUNCTIONS,
  SYMBOL_TYPE,
  SYMBOL_NAMESPACE,
  SYMBOL_TEMPLATE, // of a class, an alias or a variable
  SYMBOL_CONSTANT, // an enumerator, a template's value, or a structured binding
  SYMBOL_FIELD,
  SYMBOL_PACK,
} SymbolKind;

typedef enum Visibility { VISIBLE_PUBLIC, VISIBLE_PROTECTED, VISIBLE_PRIVATE } Visibility;

// What one name means in one scope.
typedef struct Symbol {
  struct Symbol *next; // in its hash bucket
  Scope *scope;
  Name *name;
  SymbolKind kind;
  Visibility visibility;
  Span span;
  union {
    Variable *variable;
    Functions functions;
    Type *type;
    Scope *members;
    Template *template;
    Expr *constant;
    Field *field;
    VEC(struct Symbol *) elements;
  };
  Type *tag; // the struct or enum of this name, which a variable or function may hide
  VEC(Pending *) pending;
  uint32_t loaded; // how many of `pending` have been parsed
  bool is_loading;
  bool is_long_double; // a typedef of it
} Symbol;

// A name as written, with all its qualifiers and template arguments, and what it was found to mean.
typedef struct Found {
  Name *name; // the last part
  Span span;
  Scope *qualifier;
  Symbol *symbol; // null if it is not declared
  Type *type;     // the type that it names, or that a conversion function gives
  FunctionRole role;
  bool is_unknown; // wrong and reported, or dependent on a pattern's parameter
  bool is_operator, is_called;
  bool is_addressed; // it is the whole of `&Class::member`
  bool has_arguments;
  TemplateArguments arguments;
} Found;

// A member that is defined outside its class, where the class is a template or ours. It is parsed if it is used.
typedef struct OutsideMember {
  Template *header; // its template parameters, if any, and its tokens
  Name *owner;
  Range qualifier;
  VEC(Class *) tried;
} OutsideMember;

// Facts about a spelling, whatever its scope; a Name's `meaning`.
typedef struct Spelling {
  bool is_template; // somewhere
  bool is_excused;  // it has been reported as undeclared, or its declaration was lost to a syntax error
  Variable *local;  // the latest in any function
  VEC(OutsideMember *) outside_members;
  VEC(Class *) friend_of; // the classes that call a function or a class of this name their friend
} Spelling;

typedef enum ParameterKind { PARAMETER_TYPE, PARAMETER_VALUE, PARAMETER_TEMPLATE } ParameterKind;

typedef struct TemplateParameter {
  ParameterKind kind;
  Name *name; // may be null
  bool is_pack;
  Range type, fallback; // a value's type, and the default argument
} TemplateParameter;

typedef enum TemplateKind {
  TEMPLATE_CLASS,
  TEMPLATE_FUNCTION,
  TEMPLATE_ALIAS,
  TEMPLATE_VARIABLE,
  TEMPLATE_PARAMETER, // in a pattern: a template template parameter
} TemplateKind;

struct Template {
  TemplateKind kind;
  Name *name;
  Span span;
  Scope *scope;
  VEC(TemplateParameter) parameters;
  Range tokens;         // the declaration, after `template <...>`
  int entry;            // the grammar's entry for `tokens`
  uint32_t index;       // TEMPLATE_PARAMETER
  bool is_defined;      // it has a body
  Function *function;   // TEMPLATE_FUNCTION: the pattern
  Template *definition; // and the later declaration that has its body
  Table instances;      // by arguments
  VEC(Template *) specializations;
  Functions guides;          // for deducing a class's arguments
  Range specialized;         // of a specialization: its arguments,
  TemplateArguments pattern; // and those as a pattern, once parsed
  bool has_pattern;
};

typedef struct Parameter {
  Variable *variable;
  Deferred *fallback; // the default argument
  bool is_long_double;
} Parameter;

// What follows a function's name.
typedef struct Signature {
  Scope *scope;
  VEC(Parameter) parameters;
  bool is_variadic, is_override, is_mutable;
  bool has_long_double;         // which is double here, so it may repeat another overload
  bool is_unsaid;               // `()`, which in C says nothing about the parameters
  uint8_t qualifiers, category; // of `this`; the category is 0, ONLY_LVALUE or ONLY_RVALUE
  Type *trailing;               // -> T
  Range exceptions;             // `noexcept` or `throw`, with any parentheses
} Signature;

// The chain of uses that led into a template or one of our headers, innermost first.
typedef struct Origin {
  Span span;
  struct Origin *outer;
  uint32_t depth;
} Origin;

typedef enum Special {
  SPECIAL_NONE,
  SPECIAL_DEFAULT, // constructors
  SPECIAL_COPY,
  SPECIAL_MOVE,
  SPECIAL_COPY_ASSIGN,
  SPECIAL_MOVE_ASSIGN,
  SPECIAL_DESTROY,
  SPECIAL_KINDS
} Special;

typedef struct Capture {
  Variable *variable;
  Field *field;
  Expr *initializer; // [x = value]
} Capture;

typedef struct Lambda {
  Class *closure;
  int fallback; // '=', '&' or 0
  Function *outer;
  int pack_index;
  bool is_closed;
  VEC(Capture) captures;
} Lambda;

typedef struct Label {
  const Name *name;
  Stmt *statement;
} Label;

typedef struct FunctionDetails {
  Name *name;
  Class *class;
  Signature *signature; // of the definition, once there is one
  Deferred *definition; // from `{`, or from a constructor's `:`
  VEC(Deferred *) defaults;
  Template *template;    // if this is a template's pattern
  Template *instance_of; // if it is an instance
  Lambda *lambda;
  Origin *origin;
  Special special;
  Visibility visibility;
  const char *deprecation;
  int slot; // among the virtual functions
  bool is_explicit, is_virtual, is_pure, is_deleted, is_defaulted, is_constexpr, is_built_in, is_specialized;
  bool is_used, is_started, is_broken, has_returned, knows_noexcept;
  bool has_sides;           // it says __host__, __device__ or __global__
  bool is_implicit;         // in C: its parameters have not been declared, so its first call decides them
  Exprs early_calls;        // made in that state
  Function *forwards_to;    // an inherited constructor's, a thunk's or a lambda's function pointer's real target
  const Field *initializes; // see Field
  Functions heirs;          // what other classes have made of this constructor by inheriting it
  Function *dispatcher;     // the thunk that stands for this virtual function in a pointer to it
  int64_t adjustment;       // what a thunk adds to `this`
  VEC(Label) labels;
} FunctionDetails;

// A table of virtual functions, for the part of an object that lies at `offset`.
typedef struct VirtualTable {
  uint64_t offset;
  Functions slots;
  Variable *variable;
} VirtualTable;

typedef struct ClassDetails {
  Name *name;
  Deferred *definition; // its braces
  Range bases;
  Visibility visibility;    // of the members now being declared
  bool is_started, is_open; // its definition has been entered; and not yet left
  bool is_empty, is_polymorphic, is_aggregate, has_initializers, has_assignments, has_mutable, has_overlaps;
  uint32_t base_count; // direct or not
  bool is_private;     // no other file can name it
  Template *source;    // the template or specialization that defines it
  bool is_trivial[SPECIAL_KINDS];
  bool has_implicit_members;
  uint64_t bits;      // laid out so far
  uint32_t max_align; // of a field or a base: #pragma pack
  bool is_packed;     // by the attribute
  bool is_plain;      // no derived class uses its padding
  Functions methods;  // all that it declares
  Functions constructors, conversions;
  Function *destructor;
  VEC(Class *) inherits_constructors;

  VEC(VirtualTable) tables; // the first is its own
  Lambda *lambda;
} ClassDetails;

// Where the checker is. It is set aside while a template or a header's declaration is parsed.
typedef struct Context {
  Scope *scope;
  Function *function;
  Origin *origin;
  bool *failed;     // if set, errors are only noted here: substitution failure is not an error
  bool is_optional; // and so is what is not supported
  int pack_index;
  bool in_pattern, is_unevaluated, is_extern_c;
  struct Declared **captured; // if set, the next declaration is handed back here rather than declared
} Context;

typedef struct Checker {
  Arena *arena;
  Sources *sources;
  Diagnostics *diagnostics;
  Table *names;
  Language language;
  Lexeme *lexemes;
  Unit *unit;
  Context at;
  uint32_t nesting; // of parsers
  bool is_stopped;  // by a limit
  Diagnostic *latest;
  VEC(Span) repairs; // of missing brackets and unsupported features: other errors on their lines follow from them

  // Our headers have a global scope of their own, which the user's includes as if by `using namespace`. So nothing
  // that a user declares can clash with them, or change what they mean.
  Scope *global, *library;
  Symbol **buckets;
  uint32_t bucket_count, symbol_count, serial, instance_count, searches;

  Type *basic[TYPE_DEPENDENT + 1];
  Type *decltype_auto;
  Table types;
  Table labels;      // and cases: by their function or switch, and their name or value
  Text key;          // room to build a table's key in
  Functions used;    // every function whose body is needed
  Functions members; // defined inside a class of the user's, and waiting for it to end
  Function *main;
  bool throws;
  Expr *last_expression;     // of the latest expression statement
  uint32_t ran_out_of_steps; // the place of a constant that took too long
  uint64_t constant_steps;   // taken by all so far
  Stmts initializers[2];     // of our headers' variables, then of the user's
} Checker;

static inline Type *basic_type(const Checker *c, TypeKind kind) { return c->basic[kind]; }
static inline Span span_between(Span first, Span last) {
  return last.end > first.begin ? (Span){first.begin, last.end} : first;
}
// Whether C's looser rules hold here.
static inline bool in_c(const Checker *c) { return c->language == LANGUAGE_C && !c->at.scope->is_built_in; }

// ---- report.c. An error inside one of our headers is blamed on the user's line that led there.

#define PRINTF_LIKE(position) __attribute__((format(printf, position, position + 1)))
PRINTF_LIKE(3) Expr *error_at(Checker *c, Span span, const char *format, ...); // gives an EXPR_ERROR
PRINTF_LIKE(3) Expr *unsupported_at(Checker *c, Span span, const char *format, ...);
PRINTF_LIKE(3) void warning_at(Checker *c, Span span, const char *format, ...);
PRINTF_LIKE(3) void stop_at_limit(Checker *c, Span span, const char *format, ...);
bool is_stopped(Checker *c, Span span); // as it is, with a message, once the trees take too much memory
// These add to the latest message.
PRINTF_LIKE(2) void suggest(Checker *c, const char *format, ...);
PRINTF_LIKE(3) void note_at(Checker *c, Span span, const char *format, ...);
bool line_has_error(const Checker *c, Span span);
const char *show_type(Checker *c, const Type *type);
const char *show_expr(Checker *c, const Expr *expr); // its source text, if that is short
const char *show_function(Checker *c, const Function *function);
const char *show_types(Checker *c, Exprs arguments);

// ---- undeclared.c

// Reports a name that lookup did not find, with the nearest that it could have.
Expr *report_not_cuda(Checker *c, Span span, const char *word);
Expr *report_undeclared(Checker *c, const Found *found);

// ---- scopes.c

Name *intern(Checker *c, const char *text);
Spelling *spelling_of(Checker *c, Name *name);
Scope *new_scope(Checker *c, ScopeKind kind, Scope *parent);
Scope *open_scope(Checker *c, ScopeKind kind);
// Sets the present context aside, to work in `scope` because of a use at `use`. The caller puts the result back.
Context enter_context(Checker *c, Scope *scope, Span use);
void enter_qualifier(Checker *c, Scope *scope); // for the rest of a declaration of `scope::name`
Origin *origin_at(Checker *c, Span use);        // the present chain, with one more use
Scope *declaring_scope(Scope *scope);           // the nearest that is not a template's parameters
Scope *enclosing_namespace(Scope *scope);
Class *enclosing_class(Scope *scope);

Symbol *symbol_entry(Checker *c, Scope *scope, Name *name); // added if absent; nothing pending is parsed
Symbol *own_symbol(Checker *c, Scope *scope, Name *name);   // declared in just that scope, or null
// Reports a clash with an earlier declaration, which the new one then replaces.
Symbol *declare_symbol(Checker *c, Scope *scope, Name *name, SymbolKind kind, Span span);

typedef enum LookupMode {
  LOOKUP_ANY,
  LOOKUP_SCOPE,    // before `::`: variables and functions are passed over
  LOOKUP_TAG,      // after `struct`
  LOOKUP_PACK,     // only as far out as packs are declared
  LOOKUP_OPERATOR, // a class's own operators do not hide the others
} LookupMode;
Symbol *lookup(Checker *c, Name *name, LookupMode mode);
Symbol *lookup_in(Checker *c, Scope *scope, Name *name, LookupMode mode);
// Adds the functions of this name from the namespaces of the arguments' types.
void lookup_by_arguments(Checker *c, Name *name, Exprs arguments, Functions *functions);
void add_functions(Checker *c, Functions *functions, Functions more);
// Something that our headers declare, as "std::initializer_list"; reports it if they do not.
Symbol *library_symbol(Checker *c, const char *space, const char *name, Span span);
Type *symbol_type(const Symbol *symbol); // the type that it names, or null

// ---- types.c

void create_basic_types(Checker *c);
Type *new_type(Checker *c, TypeKind kind);
Type *qualified(Checker *c, Type *type, unsigned qualifiers); // with these added
Type *without_qualifiers(Checker *c, Type *type, unsigned qualifiers);
Type *pointer_to(Checker *c, Type *target);
Type *reference_to(Checker *c, Type *target, TypeKind kind); // references collapse
Type *array_of(Checker *c, Type *element, uint64_t count);
// The one type that has these contents: an array, a function or one of a pattern's.
Type *intern_type(Checker *c, Type contents);
Type *with_this(Checker *c, const Type *function, Type *self); // as its first parameter
Type *decayed(Checker *c, Type *type); // as a parameter: arrays and functions become pointers, and qualifiers go
Type *promoted(Checker *c, Type *type);
Type *common_arithmetic_type(Checker *c, Type *left, Type *right);
Type *referred(Type *type); // a reference's target; any other type itself
Type *innermost_element(Type *type);
bool holds_auto(const Type *type);
bool is_unknown_type(const Type *type); // wrong, or dependent
bool is_scoped_enum(const Type *type);
bool is_pointer_to(const Type *type, TypeKind kind);
// Instantiates it if need be. The second reports failure, about `what`.
bool is_complete(Checker *c, Type *type, Span use);
bool require_complete(Checker *c, Type *type, Span span, const char *what);
void append_arguments_key(Text *key, TemplateArguments arguments);
bool same_arguments(Checker *c, TemplateArguments left, TemplateArguments right);
bool is_variably_sized(const Type *type);
bool arguments_are_dependent(TemplateArguments arguments);
