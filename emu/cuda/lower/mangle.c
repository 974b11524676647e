#include "cuda/lower/mangle.h"
#include "ptx/ptx.h"
#include <string.h>

// A part that has been written once is written again as its number. Parts are told apart by a pointer.
typedef struct Mangler {
  Text text;
  VEC(const void *) parts;
  bool is_private;
  bool is_vague; // a pattern has lost the names and expressions that nvcc writes out
} Mangler;

static void write_type(Mangler *m, const Type *type);
static void write_encoding(Mangler *m, const Function *function);
static void write_template(Mangler *m, const Template *template);
static void write_variable(Mangler *m, const Variable *variable);

static void put(Mangler *m, const char *text) { text_string(&m->text, text); }
static void remember(Mangler *m, const void *part) { VEC_PUSH(m->text.arena, m->parts, part); }

static void write_number(Mangler *m, uint64_t number, uint64_t base) {
  if (number >= base) write_number(m, number / base, base);
  text_char(&m->text, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[number % base]);
}

// S_, S0_, S1_... and T_, T0_...: the first has no number.
static void write_ordinal(Mangler *m, uint64_t index, uint64_t base) {
  if (index) write_number(m, index - 1, base);
  put(m, "_");
}

static bool write_repeat(Mangler *m, const void *part) {
  VEC_EACH (known, m->parts)
    if (*known == part) return put(m, "S"), write_ordinal(m, (uint64_t)(known - m->parts.items), 36), true;
  return false;
}

// PTX names are ASCII.
static bool needs_escape(char character) { return character & 0x80 || character == ' '; }

static const char *plain_name(Arena *arena, const char *name) {
  const char *at = name;
  while (*at && !needs_escape(*at)) at++;
  if (!*at) return name;
  Text text = {.arena = arena};
  for (at = name; *at; at++)
    if (needs_escape(*at))
      text_format(&text, "$%02x", (uint8_t)*at);
    else
      text_char(&text, *at);
  return text.chars;
}

static void write_identifier(Mangler *m, const char *name) {
  name = plain_name(m->text.arena, name);
  write_number(m, strlen(name), 10);
  put(m, name);
}

static void write_argument(Mangler *m, const TemplateArgument *argument) {
  if (argument->kind == ARGUMENT_TYPE) {
    write_type(m, argument->type);
  } else if (argument->kind == ARGUMENT_PACK) {
    put(m, "J");
    VEC_EACH (each, argument->pack) write_argument(m, each);
    put(m, "E");
  } else if (argument->kind != ARGUMENT_VALUE) {
    if (argument->template) write_template(m, argument->template);
  } else if (argument->variable) {
    put(m, type_is_reference(argument->type) ? "L_Z" : "XadL_Z");
    write_variable(m, argument->variable);
    put(m, type_is_reference(argument->type) ? "E" : "EE");
  } else if (argument->function) {
    put(m, "XadL_Z");
    write_encoding(m, argument->function);
    put(m, "EE");
  } else if (argument->type->is_dependent) {
    m->is_vague |= argument->type->kind != TYPE_PARAMETER;
    put(m, "XT");
    write_ordinal(m, argument->type->count, 10);
    put(m, "E");
  } else {
    bool is_negative = argument->value < 0 && type_is_signed(argument->type);
    put(m, "L");
    write_type(m, argument->type->unqualified);
    if (is_negative) put(m, "n");
    write_number(m, is_negative ? -(uint64_t)argument->value : (uint64_t)argument->value, 10);
    put(m, "E");
  }
}

static void write_arguments(Mangler *m, TemplateArguments arguments) {
  put(m, "I");
  VEC_EACH (argument, arguments) write_argument(m, argument);
  put(m, "E");
}

static void write_parameters(Mangler *m, const Type *function) {
  VEC_EACH (parameter, function->parameters) write_type(m, (*parameter)->unqualified);
  if (function->is_variadic || !function->parameters.count) put(m, function->is_variadic ? "z" : "v");
}

static bool is_global(const Scope *scope) { return !scope || !scope->parent; }
static bool is_std(const Scope *scope) {
  return scope->kind == SCOPE_NAMESPACE && scope->name && is_global(scope->parent) && !strcmp(scope->name, "std");
}
static bool is_nested(const Scope *owner) {
  return !is_global(owner) && owner->kind != SCOPE_FUNCTION && !is_std(owner);
}

static void write_prefix(Mangler *m, const Scope *owner);

// A generic lambda has no one signature.
static void write_closure_signature(Mangler *m, const Type *call_type) {
  if (call_type) write_parameters(m, call_type);
  put(m, call_type ? "E" : "vE");
}

// Unnamed types, and those that a function's blocks give one name, are told apart by their serials.
static void write_tag(Mangler *m, const Scope *owner, const char *name, const char *unnamed, uint32_t serial) {
  if (name) {
    write_identifier(m, name);
    if (serial && owner->kind == SCOPE_FUNCTION) put(m, "_"), write_number(m, serial, 10);
  } else {
    put(m, unnamed);
    write_ordinal(m, serial, 10);
  }
}

static void write_class_name(Mangler *m, const Class *class) {
  const Scope *owner = naming_scope(class->scope->parent);
  if (!class->template || !write_repeat(m, class->template)) {
    write_prefix(m, owner);
    if (class->is_closure) {
      put(m, "Ul");
      write_closure_signature(m, class->call_type);
      write_ordinal(m, class->serial, 10);
    } else {
      write_tag(m, owner, class->name, "Ut", class->serial);
    }
    m->is_private |= (class->is_closure || !class->name) && (is_global(owner) || owner->kind == SCOPE_NAMESPACE);
    if (class->template) remember(m, class->template);
  }
  if (class->template) write_arguments(m, class->arguments);
}

// The namespaces and classes around a name, up to any function.
static void write_prefix(Mangler *m, const Scope *owner) {
  if (is_global(owner) || owner->kind == SCOPE_FUNCTION) return;
  if (is_std(owner)) return put(m, "St");
  const void *part = owner->kind == SCOPE_CLASS ? (const void *)owner->class->type : owner;
  if (write_repeat(m, part)) return;
  if (owner->kind == SCOPE_CLASS) {
    write_class_name(m, owner->class);
  } else {
    write_prefix(m, naming_scope(owner->parent));
    write_identifier(m, owner->name ? owner->name : "_GLOBAL__N_1");
    m->is_private |= !owner->name;
  }
  remember(m, part);
}

// Writes what comes before a name in this scope. True if an E must follow it.
static bool open_name(Mangler *m, const Scope *owner) {
  const Scope *local = owner;
  while (local && local->kind != SCOPE_FUNCTION) local = local->parent;
  if (local) {
    put(m, "Z");
    write_encoding(m, local->function);
    put(m, "E");
  }
  if (is_nested(owner)) put(m, "N");
  return is_nested(owner);
}

// As an argument.
static void write_template(Mangler *m, const Template *template) {
  if (write_repeat(m, template)) return;
  const Scope *owner = naming_scope(template_scope(template));
  bool needs_end = open_name(m, owner);
  write_prefix(m, owner);
  write_identifier(m, template_name(template));
  remember(m, template);
  if (needs_end) put(m, "E");
}

static void write_named_type(Mangler *m, const Type *type) {
  const Scope *owner = naming_scope(type->kind == TYPE_CLASS  ? type->class->scope->parent
                                    : type->kind == TYPE_ENUM ? type->enumeration->scope->parent
                                                              : template_scope(type->template));
  bool needs_end = open_name(m, owner);
  if (type->kind == TYPE_CLASS) {
    write_class_name(m, type->class);
  } else if (type->kind == TYPE_ENUM) {
    write_prefix(m, owner);
    write_tag(m, owner, type->enumeration->name, "5$enum", type->enumeration->serial);
    m->is_private |= !type->enumeration->name;
  } else {
    m->is_vague |= !template_is_whole_class(type->template, type->arguments.count);
    VEC_EACH (argument, type->arguments) // a pattern's values have not been converted to their parameters' types
      m->is_vague |= argument->kind == ARGUMENT_VALUE && !argument->type->is_dependent;
    if (!write_repeat(m, type->template)) {
      write_prefix(m, owner);
      write_identifier(m, template_name(type->template));
      remember(m, type->template);
    }
    write_arguments(m, type->arguments);
  }
  if (needs_end) put(m, "E");
}

static void write_array(Mangler *m, const Type *type) {
  m->is_vague |= type->count_pattern && type->count_pattern->kind != TYPE_PARAMETER;
  put(m, type->count_pattern ? "AT" : "A");
  if (type->count_pattern) write_ordinal(m, type->count_pattern->count, 10);
  if (!type->count_pattern && !type->is_unbounded) write_number(m, type->count, 10);
  put(m, "_");
  write_type(m, type->target);
}

static void write_type(Mangler *m, const Type *type) {
  static const char *const codes[] = {"v", "v", "b", "c", "a", "h", "s",  "t",  "i", "j",
                                      "l", "m", "x", "y", "f", "d", "Dn", "Da", "Da"};
  bool is_qualified = type->qualifiers && type->kind != TYPE_ARRAY;
  m->is_vague |= type->kind == TYPE_DEPENDENT;
  if (!is_qualified && type->kind <= TYPE_DEPENDENT) return put(m, codes[type->kind]);
  if (!is_qualified && type_is_wide(type)) return put(m, type->class->arguments.items[0].value ? "n" : "o");
  if (write_repeat(m, type)) return;
  if (is_qualified) {
    put(m, type->qualifiers == QUALIFIER_CONST ? "K" : type->qualifiers == QUALIFIER_VOLATILE ? "V" : "VK");
    write_type(m, type->unqualified);
    return remember(m, type);
  }
  switch (type->kind) {
  // Where nvcc has M alone, PM keeps its code away from our pointers to members, which hold other numbers.
  case TYPE_POINTER: put(m, "P"), write_type(m, type->target); break;
  case TYPE_REFERENCE: put(m, "R"), write_type(m, type->target); break;
  case TYPE_RVALUE_REFERENCE: put(m, "O"), write_type(m, type->target); break;
  case TYPE_EXPANSION: put(m, "Dp"), write_type(m, type->target); break;
  case TYPE_PARAMETER: put(m, "T"), write_ordinal(m, type->count, 10); break;
  case TYPE_MEMBER: put(m, "M"), write_type(m, type->owner), write_type(m, type->target); break;
  case TYPE_FUNCTION:
    put(m, type->count & QUALIFIER_CONST ? "KF" : "F"), write_type(m, type->target), write_parameters(m, type),
        put(m, "E");
    break;
  case TYPE_ARRAY: write_array(m, type); break;
  default: write_named_type(m, type);
  }
  remember(m, type);
}

static void write_function_name(Mangler *m, const Function *function) {
  static const char operators[] = " new:nw new[]:na delete:dl delete[]:da ~:co +:pl -:mi *:ml /:dv %:rm &:an |:or ^:eo"
                                  " =:aS +=:pL -=:mI *=:mL /=:dV %=:rM &=:aN |=:oR ^=:eO <<:ls >>:rs <<=:lS >>=:rS"
                                  " ==:eq !=:ne <:lt >:gt <=:le >=:ge !:nt &&:aa ||:oo ++:pp --:mm ,:cm ->*:pm ->:pt"
                                  " ():cl []:ix";
  if (function->role == ROLE_CONVERSION) return put(m, "cv"), write_type(m, function->type->target);
  if (function->role != ROLE_ORDINARY) return put(m, function->role == ROLE_CONSTRUCTOR ? "C1" : "D1");
  const char *symbol = strncmp(function->name, "operator", 8) ? NULL : function->name + 8;
  const char *entry = symbol ? strstr(operators, arena_format(m->text.arena, " %s:", symbol + (*symbol == ' '))) : NULL;
  if (entry)
    text_append(&m->text, strchr(entry, ':') + 1, 2);
  else
    write_identifier(m, function->name);
}

bool is_main(const Function *function) {
  return is_global(naming_scope(function->scope)) && !strcmp(function->name, "main");
}

static void write_encoding(Mangler *m, const Function *function) {
  m->is_private |= function->linkage == LINKAGE_NONE;
  if (function->is_extern_c || is_main(function)) return write_identifier(m, function->name);
  const Scope *owner = naming_scope(function->scope);
  bool needs_end = open_name(m, owner);
  if (needs_end && function->this_qualifiers & QUALIFIER_VOLATILE) put(m, "V");
  if (needs_end && function->this_qualifiers & QUALIFIER_CONST) put(m, "K");
  if (needs_end && function->this_category) put(m, function->this_category == ONLY_LVALUE ? "R" : "O");
  write_prefix(m, owner);
  write_function_name(m, function);
  if (function->pattern) {
    remember(m, function);
    write_arguments(m, function->template_arguments);
  }
  if (needs_end) put(m, "E");
  size_t name_length = m->text.length;
  if (function->pattern && function->role == ROLE_ORDINARY) write_type(m, function->pattern->target);
  write_parameters(m, function->pattern ? function->pattern : function->type);
  if (!function->is_kernel || !m->is_vague) return;
  const char *signature = arena_format(m->text.arena, VAGUE_SIGNATURE "%s", m->text.chars + name_length);
  m->text.length = name_length;
  put(m, signature);
}

LinkName mangle_function(Arena *arena, const Function *function) {
  if (function->is_extern_c || is_main(function))
    return (LinkName){plain_name(arena, function->name), function->linkage == LINKAGE_NONE};
  Mangler m = {.text.arena = arena};
  put(&m, "_Z");
  write_encoding(&m, function);
  return (LinkName){m.text.chars, m.is_private};
}

static void write_variable(Mangler *m, const Variable *variable) {
  const Scope *owner = naming_scope(variable->scope);
  m->is_private |= variable->linkage == LINKAGE_NONE;
  bool needs_end = open_name(m, owner);
  write_prefix(m, owner);
  write_identifier(m, variable->name);
  if (variable->template_arguments.count) {
    remember(m, variable);
    write_arguments(m, variable->template_arguments);
  }
  if (needs_end) put(m, "E");
}

LinkName mangle_variable(Arena *arena, const Variable *variable) {
  if (!variable->name || variable->storage == STORAGE_LITERAL) return (LinkName){"$str", true};
  const Scope *owner = naming_scope(variable->scope);
  Mangler m = {.text.arena = arena, .is_private = variable->linkage == LINKAGE_NONE};
  bool is_block_extern = !is_global(owner) && owner->kind == SCOPE_FUNCTION && !variable->is_defined;
  if (variable->is_extern_c || is_block_extern || (is_global(owner) && !variable->template_arguments.count))
    return (LinkName){plain_name(arena, variable->name), m.is_private};
  put(&m, "_Z");
  write_variable(&m, variable);
  return (LinkName){m.text.chars, m.is_private};
}
