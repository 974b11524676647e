// The types of CUDA C++, laid out as on x86-64 Linux (LP64).
//
// Types are interned: two are the same exactly when their pointers are equal.
#pragma once
#include "base/source.h"
#include "base/text.h"

typedef struct Type Type;
typedef struct Class Class;
typedef struct Scope Scope;
typedef struct Template Template;
typedef struct Variable Variable;
typedef struct Function Function;

typedef enum TypeKind {
  TYPE_ERROR, // of whatever has already been reported as wrong
  TYPE_VOID,
  TYPE_BOOL,
  TYPE_CHAR, // signed
  TYPE_SIGNED_CHAR,
  TYPE_UNSIGNED_CHAR,
  TYPE_SHORT,
  TYPE_UNSIGNED_SHORT,
  TYPE_INT,
  TYPE_UNSIGNED,
  TYPE_LONG,
  TYPE_UNSIGNED_LONG,
  TYPE_LONG_LONG,
  TYPE_UNSIGNED_LONG_LONG,
  TYPE_FLOAT,
  TYPE_DOUBLE,
  TYPE_NULLPTR,
  TYPE_AUTO,      // still to be deduced; never in a finished tree
  TYPE_DEPENDENT, // in a template's pattern: a type that nothing can be deduced from
  TYPE_ENUM,
  TYPE_POINTER,
  TYPE_REFERENCE, // a reference is stored and passed as a pointer
  TYPE_RVALUE_REFERENCE,
  TYPE_ARRAY,
  TYPE_FUNCTION,
  TYPE_MEMBER, // what a pointer to a member points at: a `target` in an `owner`
  TYPE_CLASS,
  TYPE_PARAMETER,      // in a pattern: the template's parameter number `count`
  TYPE_SPECIALIZATION, // in a pattern: a class template with arguments that hold parameters
  TYPE_EXPANSION,      // in a pattern: `target...`
} TypeKind;

enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2 };

typedef VEC(Type *) Types;
typedef struct TemplateArgument TemplateArgument;
typedef VEC(TemplateArgument) TemplateArguments;

typedef enum ArgumentKind {
  ARGUMENT_NONE,
  ARGUMENT_TYPE,
  ARGUMENT_VALUE,
  ARGUMENT_TEMPLATE,
  ARGUMENT_PACK
} ArgumentKind;

struct TemplateArgument {
  ArgumentKind kind;
  Type *type;    // the argument, or the value's type; in a pattern, a value's is a TYPE_PARAMETER or TYPE_DEPENDENT
  int64_t value; // an integer value
  Function *function;   // a value that is a function's address
  Variable *variable;   // or a variable's
  struct Expr *written; // functions or a variable, until the parameter's type says what is meant
  Template *template;
  TemplateArguments pack;
};

typedef enum ScopeKind {
  SCOPE_NAMESPACE,
  SCOPE_CLASS,
  SCOPE_ENUM,
  SCOPE_TEMPLATE,
  SCOPE_FUNCTION,
  SCOPE_BLOCK
} ScopeKind;

// A region that names are declared in. The global namespace has no parent.
struct Scope {
  ScopeKind kind;
  Scope *parent;
  const char *name;   // of a namespace; null for the global one and for an unnamed one
  Class *class;       // SCOPE_CLASS
  Function *function; // SCOPE_FUNCTION
  VEC(Scope *) used;  // the namespaces of its using-directives

  // The checker's own.
  bool has_packs, is_built_in;    // as its parent, at least
  bool is_tried;                  // the block after `try`
  struct Stmt *statement;         // the block, loop or switch that it belongs to
  Variable *initialized;          // the latest of its variables that a jump may not pass
  uint32_t serials, enum_serials; // given to classes, and to enums, so far
  uint32_t last_search;           // the latest lookup that has followed a using-directive here
  Types lambdas;                  // the call types of its closures so far
  Type *enumeration;              // SCOPE_ENUM
  Scope *borrowed;                // template parameters that are in sight although they are not among its parents
};

// The namespace, class or function that a name in this scope belongs to.
static inline Scope *naming_scope(const Scope *scope) {
  while (scope && scope->kind != SCOPE_NAMESPACE && scope->kind != SCOPE_CLASS && scope->kind != SCOPE_FUNCTION)
    scope = scope->parent;
  return (Scope *)scope;
}

typedef struct Field {
  const char *name; // null for an anonymous struct or union
  Type *type;
  Span span;
  Class *owner;
  uint64_t offset;               // for a bit-field, that of the word which holds it; if packed, of its first byte
  uint8_t bit_offset, bit_width; // a width of 0 is an ordinary field
  uint32_t align;
  bool is_mutable;
  struct Deferred *initializer; // `int x = 0;`
  Function *initializing;       // runs that alone, for a list in braces, if it needs `this`
} Field;

typedef struct Base {
  Class *class;
  uint64_t offset;
} Base;

struct Class {
  const char *name; // for an unnamed one, its typedef's name, or null
  Span span;
  Type *type;
  Scope *scope;       // its members'; the parent is where it was declared
  Template *template; // what it is an instance of, or null
  TemplateArguments arguments;
  uint32_t serial; // tells unnamed and local classes apart within a function, class or namespace
  bool is_union, is_closure, is_complete;
  bool has_packed_bits; // bit-fields under #pragma pack, which need not lie in a whole word of their type
  Type *call_type;      // of a closure's operator()
  uint64_t size;
  uint64_t data_size; // without the padding at its end that a derived class may use
  uint32_t align;
  VEC(Base) bases;
  VEC(Field *) fields;
  struct ClassDetails *details; // the checker's own
};

typedef struct Enum {
  const char *name; // as for a class
  Scope *scope;
  bool is_scoped, is_fixed; // `enum class`; a stated underlying type
  bool fits_int, is_open, is_packed;
  bool is_huge;                  // it has a value of 2^63 or more
  uint32_t serial;               // as for a class
  int64_t next, lowest, highest; // of its enumerators
  VEC(struct Expr *) constants;  // until the closing brace, each has its own value's type
} Enum;

struct Type {
  TypeKind kind;
  uint8_t qualifiers; // an array has its element's
  bool is_variadic;   // TYPE_FUNCTION
  bool is_dependent;  // holds a template's parameter
  bool is_unbounded;  // `int[]`
  uint32_t parts;     // of a dependent one, written out in full
  Type *unqualified;
  Type *target;        // pointed to, referred to, the element, the result, or an enum's underlying type
  uint64_t count;      // an array's elements; the qualifiers of `this`, for a TYPE_MEMBER's function
  Type *count_pattern; // in a pattern, an array's count
  struct Expr *length; // the count, where it is known only at run time; no object has such a type
  Types parameters;    // TYPE_FUNCTION, without `this`
  Type *owner;
  Class *class;
  Enum *enumeration;
  Template *template; // TYPE_SPECIALIZATION
  TemplateArguments arguments;
  const char *name;                            // TYPE_PARAMETER
  Type *pointer, *references[2], *variants[4]; // the types made from this one so far
};

static inline bool type_is_integer(const Type *type) {
  return (type->kind >= TYPE_BOOL && type->kind <= TYPE_UNSIGNED_LONG_LONG) || type->kind == TYPE_ENUM;
}
static inline bool type_is_floating(const Type *type) { return type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE; }
static inline bool type_is_arithmetic(const Type *type) { return type_is_integer(type) || type_is_floating(type); }
static inline bool type_is_reference(const Type *type) {
  return type->kind == TYPE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}
static inline bool type_is_aggregate(const Type *type) { return type->kind == TYPE_ARRAY || type->kind == TYPE_CLASS; }
static inline bool type_is_scalar(const Type *type) {
  return type_is_arithmetic(type) || type->kind == TYPE_POINTER || type->kind == TYPE_NULLPTR;
}

// __int128 is a class of our headers.
bool type_is_wide(const Type *type);
bool type_is_signed(const Type *type); // true only for signed integers, and enums over them
uint64_t type_size(const Type *type);  // 8 for a reference; 0 for void, a function or an incomplete type
uint32_t type_align(const Type *type);
// The bytes that a copy may write, if the object could be a base.
static inline uint64_t type_data_size(const Type *type) {
  return type->kind == TYPE_CLASS ? type->class->data_size : type_size(type);
}
// As a message shows it: "const float *", "float[16][17]", "std::vector<int>".
const char *type_name(Arena *arena, const Type *type);

// A Template is the checker's own, and it answers these.
const char *template_name(const Template *template);
bool template_has_default(const Template *template, uint32_t parameter);
// Whether it is a class template, and these many arguments leave none to a default or a pack.
bool template_is_whole_class(const Template *template, uint32_t arguments);
Scope *template_scope(const Template *template); // where it was declared
