#include "cuda/type.h"
#include "cuda/tree.h"
#include <inttypes.h>
#include <string.h>

static const struct {
  const char *name;
  uint8_t size;
  bool is_signed;
} basics[] = {
    [TYPE_ERROR] = {"<unknown>", 1, false},
    [TYPE_VOID] = {"void", 0, false},
    [TYPE_BOOL] = {"bool", 1, false},
    [TYPE_CHAR] = {"char", 1, true},
    [TYPE_SIGNED_CHAR] = {"signed char", 1, true},
    [TYPE_UNSIGNED_CHAR] = {"unsigned char", 1, false},
    [TYPE_SHORT] = {"short", 2, true},
    [TYPE_UNSIGNED_SHORT] = {"unsigned short", 2, false},
    [TYPE_INT] = {"int", 4, true},
    [TYPE_UNSIGNED] = {"unsigned int", 4, false},
    [TYPE_LONG] = {"long", 8, true},
    [TYPE_UNSIGNED_LONG] = {"unsigned long", 8, false},
    [TYPE_LONG_LONG] = {"long long", 8, true},
    [TYPE_UNSIGNED_LONG_LONG] = {"unsigned long long", 8, false},
    [TYPE_FLOAT] = {"float", 4, false},
    [TYPE_DOUBLE] = {"double", 8, false},
    [TYPE_NULLPTR] = {"nullptr_t", 8, false},
    [TYPE_AUTO] = {"auto", 0, false},
    [TYPE_DEPENDENT] = {"...", 0, false},
};

bool type_is_signed(const Type *type) {
  if (type->kind == TYPE_ENUM) type = type->unqualified->target;
  return type->kind <= TYPE_DEPENDENT && basics[type->kind].is_signed;
}

bool type_is_wide(const Type *type) {
  const Template *template = type->kind == TYPE_CLASS ? type->class->template : NULL;
  const char *space = template ? template_scope(template)->name : NULL;
  return space && !strcmp(space, "__wide") && !strcmp(type->class->name, "Integer");
}

uint64_t type_size(const Type *type) {
  switch (type->kind) {
  case TYPE_ENUM: return type_size(type->unqualified->target);
  case TYPE_POINTER:
  case TYPE_REFERENCE:
  case TYPE_RVALUE_REFERENCE: return 8;
  case TYPE_ARRAY: return type->count * type_size(type->target);
  case TYPE_CLASS: return type->class->size;
  default: return type->kind <= TYPE_DEPENDENT ? basics[type->kind].size : 0;
  }
}

uint32_t type_align(const Type *type) {
  while (type->kind == TYPE_ARRAY) type = type->target;
  uint32_t align = type->kind == TYPE_CLASS ? type->class->align : (uint32_t)type_size(type);
  return MAX(align, 1);
}

enum { LONGEST_NAME = 400 }; // the names of nested templates can double at each level

static void append_type(Text *text, const Type *type, const char *declarator);

static void append_arguments(Text *text, TemplateArguments arguments) {
  VEC_EACH (argument, arguments) {
    if (argument->kind == ARGUMENT_PACK) {
      append_arguments(text, argument->pack);
      continue;
    }
    if (text->chars[text->length - 1] != '<') text_string(text, ", ");
    if (text->length > LONGEST_NAME) return text_string(text, "...");
    if (argument->kind == ARGUMENT_TEMPLATE)
      text_string(text, template_name(argument->template));
    else if (argument->kind == ARGUMENT_TYPE || argument->type->is_dependent)
      append_type(text, argument->type, "");
    else if (argument->function || argument->variable)
      text_string(text, argument->function ? argument->function->name : argument->variable->name);
    else if (argument->type->kind == TYPE_BOOL)
      text_string(text, argument->value ? "true" : "false");
    else
      text_format(text, "%" PRId64, argument->value);
  }
}

static void append_template_arguments(Text *text, TemplateArguments arguments) {
  text_char(text, '<');
  append_arguments(text, arguments);
  text_char(text, '>');
}

static void append_class(Text *text, const Class *class);

static void append_qualifier(Text *text, const Scope *scope) {
  while (scope->kind == SCOPE_TEMPLATE) scope = scope->parent;
  if (scope->kind == SCOPE_CLASS) {
    append_class(text, scope->class);
    text_string(text, "::");
  } else if (scope->kind == SCOPE_NAMESPACE && scope->name) {
    append_qualifier(text, scope->parent);
    text_format(text, "%s::", scope->name);
  }
}

static void append_class(Text *text, const Class *class) {
  append_qualifier(text, class->scope->parent);
  text_string(text, class->name ? class->name : class->is_closure ? "lambda" : "unnamed struct");
  if (!class->template) return;
  TemplateArguments shown = class->arguments; // without such defaults as std::allocator<T>
  while (class->scope->is_built_in && shown.count > 1 && VEC_LAST(shown).kind == ARGUMENT_TYPE &&
         VEC_LAST(shown).type->kind == TYPE_CLASS && VEC_LAST(shown).type->class->scope->is_built_in &&
         template_has_default(class->template, shown.count - 1))
    shown.count--;
  append_template_arguments(text, shown);
}

static const char *qualifier_words(const Type *type) {
  static const char *const words[] = {"", "const ", "volatile ", "const volatile "};
  return words[type->qualifiers];
}

// `declarator` is what C would write around the name, built from the inside out.
static void append_type(Text *text, const Type *type, const char *declarator) {
  Text around = {.arena = text->arena};
  bool needs_parentheses = *declarator && !strchr("[(.", *declarator);
  if (type->kind == TYPE_POINTER || type_is_reference(type)) {
    const char *mark = type->kind == TYPE_POINTER ? "*" : type->kind == TYPE_REFERENCE ? "&" : "&&";
    text_format(&around, "%s%s%s", mark, qualifier_words(type), declarator);
    if (around.chars[around.length - 1] == ' ') around.chars[--around.length] = 0;
  } else if (type->kind == TYPE_ARRAY) {
    text_format(&around, needs_parentheses ? "(%s)[" : "%s[", declarator);
    if (type->count_pattern) append_type(&around, type->count_pattern, "");
    if (type->count) text_format(&around, "%" PRIu64, type->count);
    text_char(&around, ']');
  } else if (type->kind == TYPE_FUNCTION) {
    text_format(&around, needs_parentheses ? "(%s)(" : "%s(", declarator);
    VEC_EACH (parameter, type->parameters) {
      if (parameter != type->parameters.items) text_string(&around, ", ");
      if (around.length < LONGEST_NAME) append_type(&around, *parameter, "");
    }
    text_string(&around, !type->is_variadic ? ")" : type->parameters.count ? ", ...)" : "...)");
    if (type->count & QUALIFIER_CONST) text_string(&around, " const");
  } else if (type->kind == TYPE_MEMBER) {
    append_type(&around, type->owner, "");
    text_format(&around, "::%s", declarator);
  } else if (type->kind == TYPE_EXPANSION) {
    text_format(&around, "...%s", declarator);
  }
  if (around.chars) return append_type(text, type->target, around.chars);

  text_string(text, qualifier_words(type));
  if (type_is_wide(type)) {
    text_string(text, type->class->arguments.items[0].value ? "__int128" : "unsigned __int128");
  } else if (type->kind == TYPE_CLASS) {
    append_class(text, type->class);
  } else if (type->kind == TYPE_ENUM) {
    append_qualifier(text, type->enumeration->scope->parent);
    text_string(text, type->enumeration->name ? type->enumeration->name : "unnamed enum");
  } else if (type->kind == TYPE_SPECIALIZATION) {
    append_qualifier(text, template_scope(type->template));
    text_string(text, template_name(type->template));
    append_template_arguments(text, type->arguments);
  } else {
    text_string(text, type->kind == TYPE_PARAMETER ? type->unqualified->name : basics[type->kind].name);
  }
  if (*declarator) text_format(text, *declarator == '[' || *declarator == '.' ? "%s" : " %s", declarator);
}

const char *type_name(Arena *arena, const Type *type) {
  Text text = {.arena = arena};
  append_type(&text, type, "");
  return text.chars;
}
