// The typed tree: a checked program, with all that C++ leaves unsaid spelled out.
//
// Overloads, templates, references, conversions, default arguments, member initializers, virtual calls, new, delete,
// lambdas, range-for, catch clauses and guarded statics have all been rewritten into the few forms below. One tree
// serves host and device. A node may be shared, and a cleanup runs at every exit, so a node may have to be lowered many
// times.
#pragma once
#include "cuda/type.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef VEC(Expr *) Exprs;
typedef VEC(Stmt *) Stmts;

// An expression is a place (it names an object) or a value. A value of array or class type is never held: it
// initializes the object that its parent gives it, or a scratch one if it is discarded. No expression's type is a
// reference; a variable, field or result that is one appears as a pointer.
typedef enum ExprKind {
  // Places.
  EXPR_VARIABLE,    // `variable`
  EXPR_FUNCTION,    // `function`; only under EXPR_ADDRESS
  EXPR_DEREFERENCE, // *left
  EXPR_MEMBER,      // `offset` bytes into the place `left`: its `field`, or a base class if that is null
  EXPR_TEMPORARY,   // `variable`, which `left` (if any) initializes here. See Variable's `cleanup`
  EXPR_ASSIGN,      // stores the value `right` in the place `left`; an aggregate's bytes are copied. Loading from this
                    // node gives what was stored, and reads no memory

  // Values.
  EXPR_INTEGER,     // `bits`, extended to 64 as its type's sign says; also bools, enums and null pointers
  EXPR_FLOAT,       // `real`
  EXPR_LOAD,        // the value in the place `left`; for an aggregate, a copy of its bytes
  EXPR_ADDRESS,     // of the place `left`; also an array's decay
  EXPR_CONVERT,     // the scalar `left` as another scalar type; to void, evaluates any `left` and reads no place
  EXPR_OLD_VALUE,   // what is in the `left` of the nearest assignment above: `a += b` is `a = OLD + b`
  EXPR_POST_ASSIGN, // as EXPR_ASSIGN, but gives the old value: a++
  EXPR_NEGATE,      // -left
  EXPR_COMPLEMENT,  // ~left
  EXPR_NOT,         // !left, of a bool
  EXPR_ADD,         // from here to EXPR_XOR, `left`, `right` and the result have one type, of 32 or 64 bits
  EXPR_SUBTRACT,
  EXPR_MULTIPLY,
  EXPR_DIVIDE,
  EXPR_REMAINDER,
  EXPR_AND,
  EXPR_OR,
  EXPR_XOR,
  EXPR_SHIFT_LEFT, // `right` is an int
  EXPR_SHIFT_RIGHT,
  EXPR_EQUAL, // from here to EXPR_GREATER_EQUAL, two arithmetic values of one promoted type, or two pointers; a bool
  EXPR_NOT_EQUAL,
  EXPR_LESS,
  EXPR_LESS_EQUAL,
  EXPR_GREATER,
  EXPR_GREATER_EQUAL,
  EXPR_LOGICAL_AND, // of two bools
  EXPR_LOGICAL_OR,
  EXPR_POINTER_ADD,  // left + right * scale bytes; `right` is an integer of 32 or 64 bits, signed or not
  EXPR_POINTER_DIFF, // (left - right) / scale, a long
  EXPR_CALL,         // of `function`, or else of the pointer `left`. See `arguments`
  EXPR_CONSTRUCT,    // calls the constructor `function` on the object being initialized, with `arguments` after `this`
  EXPR_AGGREGATE,    // initializes the object's `parts` in order, after zeroing all of it if `zeroed`
  EXPR_INITIALIZE,   // void: the value `right` initializes the place `left`
  EXPR_LAUNCH,       // as EXPR_CALL, of a kernel; `configuration` is two dim3 temporaries, a size_t and a pointer
  EXPR_VARARGS,      // __builtin_varargs(): points to this function's `...`; as a call's `...`, passes those on
  EXPR_THROW,        // void: starts unwinding. The thrown object has been stored by then
  EXPR_STATEMENTS,   // ({ ... }): runs the block `body`, and evaluates `left` (if any) before leaving its scope

  // Places or values, as `is_place` says.
  EXPR_CONDITIONAL, // condition ? left : right. An arm may be void, if it throws
  EXPR_COMMA,       // `left` is void

  // Never in a finished tree.
  EXPR_ERROR,
  EXPR_NAME,       // functions still to be chosen among, as members of `left` if there is one
  EXPR_BRACES,     // {arguments}, still without a type
  EXPR_DESIGNATOR, // .found = left, or [right] = left, inside braces
} ExprKind;

typedef struct Part {
  uint64_t offset;
  const Field *field; // null for an element or a base
  uint64_t count;     // `value` is evaluated for each of this many neighbouring elements; at least 1
  Expr *value;
  Variable *built; // if it needs destroying when a later part throws: one of its type, whose `cleanup` does that. An
                   // array's first part speaks for all
} Part;

struct Expr {
  ExprKind kind;
  bool is_place;
  bool is_expiring; // a place that may be moved from
  bool has_effects; // it may store, call or throw
  bool zeroed;
  bool is_string;  // a string literal
  bool is_numeral; // a number as written, and not one worked out
  bool in_order;   // a call's arguments were in braces, so they are evaluated from left to right
  bool is_direct;  // in parentheses; for braces, with no `=` before them
  bool is_bound;   // `object.*method`, waiting for its call: an EXPR_COMMA of `this` and the pointer, both discarded
  uint16_t depth;  // of the tree below
  Type *declared;  // what decltype says of a name
  Type *type;      // a place's has its qualifiers, such as volatile
  Span span;
  Expr *left, *right;
  Function *function;
  // `this` comes first. One of class type is an EXPR_TEMPORARY, the copy to pass; the others are scalar values. Those
  // for `...` have been promoted.
  Exprs arguments;
  union {
    uint64_t bits;
    double real;
    Variable *variable;
    struct {
      uint64_t offset;
      const Field *field;
    };
    int64_t scale; // negative for p - i
    Expr *condition;
    Expr **configuration;
    Stmt *body;
    VEC(Part) parts;
    struct Found *found;
  };
};

// Each expression that a statement holds directly is a full expression: its temporaries end with it.
typedef enum StmtKind {
  STMT_BLOCK,      // `statements`, in a scope of their own
  STMT_GROUP,      // `statements`, in the enclosing scope; with none, the empty statement
  STMT_EXPRESSION, // `value`, which is void
  STMT_DECLARE,    // `variable` comes into scope; `value`, if any, initializes it (only ever an automatic one)
  STMT_CLEANUP,    // `value` is to run on leaving the enclosing block; if `only_on_throw`, only by unwinding
  STMT_IF,         // if (value) body else otherwise; `value` is a bool, `otherwise` may be null
  STMT_LOOP,       // for (; value; step) body; `value` and `step` may be null
  STMT_DO,         // do body while (value)
  STMT_SWITCH,     // `value` has 32 or 64 bits; `statements` lists the cases, which lie somewhere in `body`
  STMT_CASE,       // a label for the EXPR_INTEGER `value`, or the default if that is null
  STMT_LABEL,
  STMT_GOTO, // to the label `target`
  STMT_BREAK,
  STMT_CONTINUE,
  STMT_RETURN, // `value` initializes the result; it is null or void in a void function. `variable` is as a Part's
               // `built`
  STMT_TRY,    // runs `body`; if that throws, unwinding stops and `otherwise` runs
  STMT_ASM,
} StmtKind;

typedef struct AsmOperand {
  const char *constraint; // "=r", "+f", "l", "n"
  Expr *value;            // a place for an output; otherwise a scalar value, which for "n" is an EXPR_INTEGER
} AsmOperand;

typedef struct Asm {
  const char *text;

  uint32_t output_count; // outputs come first
  VEC(AsmOperand) operands;
} Asm;

struct Stmt {
  StmtKind kind;
  Span span;
  Expr *value, *step;
  Stmt *body, *otherwise;
  Stmt *target; // of a goto, break or continue: the label, loop or switch. Of a label or case: the block that holds it
  Stmts statements;
  Variable *variable;
  Asm *assembly;
  uint32_t unroll; // loops, as IrBlock's `unroll`
  bool only_on_throw;
};

// Eight bytes of an image that hold the address of a variable or a function.
typedef struct Relocation {
  uint64_t offset;
  Variable *variable;
  Function *function;
  int64_t addend;
} Relocation;

// An object's bytes as worked out while compiling: the first `size`; the rest are zero.
typedef struct Image {
  uint8_t *bytes;
  uint64_t size;
  VEC(Relocation) relocations;
} Image;

typedef enum Storage {
  STORAGE_AUTOMATIC, // locals, parameters and temporaries
  STORAGE_STATIC,    // on the host; a static local is on the side of its function
  STORAGE_LITERAL,   // read-only, with a copy on each side that uses it: strings, tables of virtual functions
  STORAGE_DEVICE,
  STORAGE_CONSTANT,
  STORAGE_MANAGED,
  STORAGE_SHARED, // `extern __shared__` is one that is not defined
} Storage;

typedef enum Linkage {
  LINKAGE_NONE,     // private to the file
  LINKAGE_EXTERNAL, // one definition in the program
  LINKAGE_INLINE,   // every file that uses it defines it, and all are the same: inline, or from a template
} Linkage;

struct Variable {
  const char *name; // null for one that the source does not name
  Type *type;
  Span span;
  Scope *scope; // where it was declared
  Storage storage;
  Linkage linkage;
  uint32_t align;
  bool is_defined;
  bool is_extern_c;
  bool is_restrict;
  bool address_taken; // some EXPR_ADDRESS names it or a part of it
  bool is_constant;   // const, and `image` is its value for good: device code may read a copy
  Image image;        // the initial value, unless it is automatic or shared
  // Destroys an automatic variable, once initialized, when its block is left. A temporary is destroyed at the end of
  // its full expression instead, unless it `is_extended`.
  Expr *cleanup;
  bool is_extended;
  TemplateArguments template_arguments;
  void *lowered[2]; // for lowering's own use

  // The checker's own.
  bool is_constexpr;
  bool is_scratch; // being written by the evaluation of a constant
  Type *declared;  // what decltype says of a structured binding
  Class *member_of;
  Function *owner;              // of a local
  struct Deferred *initializer; // of a template's static member, until it is needed
};

enum { ON_HOST = 1, ON_DEVICE = 2 };
enum { ONLY_LVALUE = 1, ONLY_RVALUE }; // a member function that ends in & or &&

typedef enum FunctionRole { ROLE_ORDINARY, ROLE_CONSTRUCTOR, ROLE_DESTRUCTOR, ROLE_CONVERSION } FunctionRole;

struct Function {
  const char *name; // "scan", "operator+", "operator new[]", "Vec", "~Vec"; a conversion's is "operator"
  Type *type;
  Span span;    // its name
  Scope *scope; // the namespace or class that it belongs to
  FunctionRole role;
  Linkage linkage;
  uint8_t sides; // ON_HOST, ON_DEVICE or both; a kernel is ON_DEVICE
  bool is_kernel;
  bool is_extern_c;
  bool has_this;
  uint8_t this_qualifiers, this_category;
  bool always_inline, never_inline;
  bool is_noexcept;                 // known once it has a body
  uint32_t max_threads, min_blocks; // __launch_bounds__, or 0
  // In our own headers, the __device__ declaration with this __host__ one's signature: the device uses it instead.
  Function *device_version;

  // An instance of a function template has its arguments, and its type as the template wrote it.
  TemplateArguments template_arguments;
  Type *pattern;

  VEC(Variable *) parameters; // with `this` first; filled in along with the body
  Stmt *body;                 // a block; null if the function is only declared, or never used
  // The one local that every return gives, if its class has constructors or a destructor to tell by. As gcc does, build
  // it in the result's place: then the returns have nothing to do, and only unwinding destroys it.
  Variable *named_result;
  void *lowered[2]; // for lowering's own use

  struct FunctionDetails *details; // the checker's own
};

// One source file. Whatever these use is reached through their trees.
typedef struct Unit {
  VEC(Function *) functions; // those that the user's files define, and the instances of their kernel templates
  VEC(Variable *) variables; // those that the user's files define outside functions
  Function *initializer;     // to run before main, or null; it registers destructors with atexit
  Function *exit;            // with main: to call after it
  Function *terminate;       // if anything here throws: to call when nothing may catch
} Unit;
