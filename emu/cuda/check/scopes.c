// Scopes, and looking names up in them.
#include "cuda/syntax/syntax.h"
#include <string.h>

typedef VEC(Scope *) Scopes;

Name *intern(Checker *c, const char *text) { return name_intern(c->names, text, strlen(text)); }

Spelling *spelling_of(Checker *c, Name *name) {
  if (!name->meaning) name->meaning = NEW(c->arena, Spelling);
  return name->meaning;
}

Scope *new_scope(Checker *c, ScopeKind kind, Scope *parent) {
  Scope *scope = NEW(c->arena, Scope);
  scope->kind = kind;
  scope->parent = parent;
  scope->has_packs = parent && parent->has_packs;
  scope->is_built_in = parent && parent->is_built_in;
  return scope;
}

Scope *open_scope(Checker *c, ScopeKind kind) { return c->at.scope = new_scope(c, kind, c->at.scope); }

Origin *origin_at(Checker *c, Span use) {
  Origin origin = {use, c->at.origin, c->at.origin ? c->at.origin->depth + 1 : 1};
  if (origin.depth > 2 * LIMIT_NESTING)
    stop_at_limit(c, use, "templates are nested too deeply: each instance here uses another");
  return arena_copy(c->arena, &origin, sizeof origin);
}

Context enter_context(Checker *c, Scope *scope, Span use) {
  Context outer = c->at;
  c->at = (Context){.scope = scope, .origin = outer.origin, .pack_index = -1};
  if (use.begin) c->at.origin = origin_at(c, use);
  return outer;
}

void enter_qualifier(Checker *c, Scope *scope) {
  Scope *outer = c->at.scope, *inner = c->at.scope = new_scope(c, SCOPE_TEMPLATE, scope);
  inner->borrowed = outer;
  inner->has_packs |= outer->has_packs;
  inner->is_built_in = outer->is_built_in;
}

Scope *declaring_scope(Scope *scope) {
  while (scope->kind == SCOPE_TEMPLATE) scope = scope->parent;
  return scope;
}

Scope *enclosing_namespace(Scope *scope) {
  while (scope->kind != SCOPE_NAMESPACE) scope = scope->parent;
  return scope;
}

Class *enclosing_class(Scope *scope) {
  while (scope && (!scope->class || scope->class->is_closure)) scope = scope->parent;
  return scope ? scope->class : NULL;
}

// ---- The table of symbols, by scope and name

static Symbol **bucket(const Checker *c, const Scope *scope, const Name *name) {
  uint32_t hash = ((uint32_t)((uintptr_t)scope >> 4) * 31 + (uint32_t)((uintptr_t)name >> 4)) * 0x9e3779b1u;
  return &c->buckets[(hash ^ hash >> 16) & (c->bucket_count - 1)];
}

static Symbol *find_symbol(const Checker *c, const Scope *scope, const Name *name) {
  Symbol *symbol = c->bucket_count ? *bucket(c, scope, name) : NULL;
  while (symbol && (symbol->scope != scope || symbol->name != name)) symbol = symbol->next;
  return symbol;
}

static void insert_symbol(Checker *c, Symbol *symbol) {
  Symbol **head = bucket(c, symbol->scope, symbol->name);
  symbol->next = *head;
  *head = symbol;
}

static void grow_table(Checker *c) {
  Symbol **old = c->buckets;
  uint32_t old_count = c->bucket_count;
  c->bucket_count = old_count ? old_count * 4 : 4096;
  c->buckets = NEW_ARRAY(c->arena, Symbol *, c->bucket_count);
  for (uint32_t i = 0; i < old_count; i++)
    for (Symbol *symbol = old[i], *next; symbol; symbol = next) {
      next = symbol->next;
      insert_symbol(c, symbol);
    }
}

Symbol *symbol_entry(Checker *c, Scope *scope, Name *name) {
  Symbol *symbol = find_symbol(c, scope, name);
  if (symbol) return symbol;
  if (c->symbol_count++ == c->bucket_count) grow_table(c);
  spelling_of(c, name);
  symbol = NEW(c->arena, Symbol);
  symbol->scope = scope;
  symbol->name = name;
  insert_symbol(c, symbol);
  return symbol;
}

static void load_pending(Checker *c, Symbol *symbol) {
  symbol->is_loading = true;
  while (symbol->loaded < symbol->pending.count) {
    Pending *pending = symbol->pending.items[symbol->loaded++];
    if (pending->is_done) continue;
    pending->is_done = true;
    Context outer = enter_context(c, pending->declaration.scope, (Span){0});
    c->at.is_extern_c = pending->is_extern_c;
    parse_declaration(c, pending->declaration.tokens);
    c->at = outer;
  }
  symbol->is_loading = false;
}

Symbol *own_symbol(Checker *c, Scope *scope, Name *name) {
  Symbol *symbol = find_symbol(c, scope, name);
  if (symbol && symbol->loaded < symbol->pending.count && !symbol->is_loading) load_pending(c, symbol);
  return symbol && (symbol->kind != SYMBOL_NONE || symbol->tag) ? symbol : NULL;
}

// A function's body cannot hide its parameters, nor in C++ a loop's its counter.
static Scope *heading_of(const Checker *c, const Scope *block) {
  if (!block->statement) return NULL; // it holds a lambda's captures
  if (block->parent->kind == SCOPE_FUNCTION) return block->parent;
  Scope *outer = block->parent->parent;
  bool is_loop_body = outer && outer->statement && outer->statement->kind == STMT_LOOP &&
                      block->statement->kind == STMT_BLOCK && block->parent->statement &&
                      block->parent->statement->kind == STMT_BLOCK;
  return is_loop_body && !in_c(c) ? outer : NULL;
}

Symbol *declare_symbol(Checker *c, Scope *scope, Name *name, SymbolKind kind, Span span) {
  Symbol *symbol = symbol_entry(c, scope, name), *earlier = symbol;
  if (symbol->kind == SYMBOL_NONE && scope->kind == SCOPE_BLOCK && heading_of(c, scope))
    earlier = find_symbol(c, heading_of(c, scope), name);
  if (earlier && earlier->kind != SYMBOL_NONE) {
    error_at(c, span, "'%s' is already declared here", name->text);
    note_at(c, earlier->span, "the earlier '%s'", name->text);
  }
  symbol->kind = kind;
  symbol->span = span;
  symbol->functions = (Functions){0};
  if (scope->class) symbol->visibility = scope->class->details->visibility;
  return symbol;
}

Type *symbol_type(const Symbol *symbol) {
  return symbol->kind == SYMBOL_TYPE ? symbol->type : symbol->kind == SYMBOL_NONE ? symbol->tag : NULL;
}

// ---- Lookup

static Symbol *suitable(Symbol *symbol, LookupMode mode) {
  if (!symbol || (mode != LOOKUP_SCOPE && mode != LOOKUP_TAG) || symbol->tag) return symbol;
  SymbolKind kind = symbol->kind;
  if (kind == SYMBOL_TYPE || kind == SYMBOL_TEMPLATE || kind == SYMBOL_PACK) return symbol;
  return kind == SYMBOL_NAMESPACE && mode == LOOKUP_SCOPE ? symbol : NULL;
}

void add_functions(Checker *c, Functions *functions, Functions more) {
  Functions sum = *functions;
  sum.capacity = sum.count; // it may be a symbol's own list
  VEC_EACH (function, more) {
    bool is_new = true;
    VEC_EACH (known, *functions) is_new &= *known != *function;
    if (is_new) VEC_PUSH(c->arena, sum, *function);
  }
  *functions = sum;
}

// Functions add up. Where C++ would call two other meanings ambiguous, the first wins: the user's own before ours.
static Symbol *combine(Checker *c, Symbol *first, Symbol *second) {
  if (!first || !second) return first ? first : second;
  if (first->kind != SYMBOL_FUNCTIONS || second->kind != SYMBOL_FUNCTIONS || first == second) return first;
  Symbol *both = arena_copy(c->arena, first, sizeof *first);
  add_functions(c, &both->functions, second->functions);
  return both;
}

// Using-directives may form a cycle, so each search visits a namespace once.
static Symbol *follow_directives(Checker *c, Scope *scope, Name *name, LookupMode mode, uint32_t search) {
  if (scope->last_search == search) return NULL;
  Symbol *symbol = suitable(own_symbol(c, scope, name), mode);
  scope->last_search = search;
  for (uint32_t i = 0; i < scope->used.count && (!symbol || symbol->kind == SYMBOL_FUNCTIONS); i++)
    symbol = combine(c, symbol, follow_directives(c, scope->used.items[i], name, mode, search));
  return symbol;
}

static Symbol *lookup_namespace(Checker *c, Scope *scope, Name *name, LookupMode mode) {
  return follow_directives(c, scope, name, mode, ++c->searches);
}

static Symbol *lookup_class(Checker *c, Class *class, Name *name, LookupMode mode) {
  if (class->is_complete && strcmp(name->text, "operator=") == 0) declare_implicit_members(c, class);
  Symbol *symbol = suitable(own_symbol(c, class->scope, name), mode);
  for (uint32_t i = 0; !symbol && i < class->bases.count; i++)
    symbol = lookup_class(c, class->bases.items[i].class, name, mode);
  return symbol;
}

Symbol *lookup_in(Checker *c, Scope *scope, Name *name, LookupMode mode) {
  return scope->class ? lookup_class(c, scope->class, name, mode) : lookup_namespace(c, scope, name, mode);
}

static bool encloses(const Scope *outer, const Scope *inner) {
  while (inner && inner != outer) inner = inner->parent;
  return inner || !outer->parent;
}

// What a using-directive of `user` brings in appears in the namespace that holds both.
static Symbol *add_used(Checker *c, Symbol *symbol, const Scope *user, const Scope *scope, Name *name,
                        LookupMode mode) {
  for (uint32_t i = 0; i < user->used.count && (!symbol || symbol->kind == SYMBOL_FUNCTIONS); i++)
    if (encloses(scope, user->used.items[i]))
      symbol = combine(c, symbol, lookup_namespace(c, user->used.items[i], name, mode));
  return symbol;
}

Symbol *lookup(Checker *c, Name *name, LookupMode mode) {
  if (!name->meaning) return NULL;
  Scope *start = c->at.scope, *scope = start;
  for (; scope->kind != SCOPE_NAMESPACE; scope = scope->parent) {
    if (mode == LOOKUP_PACK && !scope->has_packs) return NULL;
    if (mode == LOOKUP_OPERATOR && scope->class) continue;
    Symbol *symbol =
        scope->class ? lookup_class(c, scope->class, name, mode) : suitable(own_symbol(c, scope, name), mode);
    for (Scope *other = scope->borrowed; !symbol && other && other->kind == SCOPE_TEMPLATE; other = other->parent)
      symbol = suitable(own_symbol(c, other, name), mode);
    if (symbol) return symbol;
  }
  for (; scope && mode != LOOKUP_PACK; scope = scope->parent) {
    if (scope == c->library && !start->is_built_in) scope = c->global;
    Symbol *symbol = suitable(own_symbol(c, scope, name), mode);
    symbol = add_used(c, symbol, scope, scope, name, mode);
    for (Scope *user = start; user && user != scope; user = user->parent)
      symbol = add_used(c, symbol, user, scope, name, mode);
    if (symbol) return symbol;
  }
  return NULL;
}

static bool associate_scope(Checker *c, Scopes *scopes, Scope *scope) {
  VEC_EACH (known, *scopes) {
    if (*known == scope) return false;
  }
  VEC_PUSH(c->arena, *scopes, scope);
  if (scope == c->library) associate_scope(c, scopes, c->global);
  return true;
}

static void associate_arguments(Checker *c, Scopes *scopes, TemplateArguments arguments);

static void associate(Checker *c, Scopes *scopes, Type *type) {
  while (type->target && type->kind != TYPE_ENUM) type = type->target;
  if (type->kind == TYPE_ENUM) associate_scope(c, scopes, enclosing_namespace(type->enumeration->scope));
  if (type->kind != TYPE_CLASS || !associate_scope(c, scopes, type->class->scope)) return;
  associate_scope(c, scopes, enclosing_namespace(type->class->scope));
  VEC_EACH (base, type->class->bases) associate(c, scopes, base->class->type);
  associate_arguments(c, scopes, type->class->arguments);
}

static void associate_arguments(Checker *c, Scopes *scopes, TemplateArguments arguments) {
  VEC_EACH (argument, arguments) {
    if (argument->kind == ARGUMENT_TYPE) associate(c, scopes, argument->type);
    if (argument->kind == ARGUMENT_PACK) associate_arguments(c, scopes, argument->pack);
  }
}

void lookup_by_arguments(Checker *c, Name *name, Exprs arguments, Functions *functions) {
  Scopes scopes = {0};
  VEC_EACH (argument, arguments) {
    if (is_class(*argument)) is_complete(c, (*argument)->type, (*argument)->span); // its friends count
    associate(c, &scopes, (*argument)->type);
  }
  VEC_EACH (scope, scopes) {
    Symbol *symbol = (*scope)->class ? NULL : lookup_namespace(c, *scope, name, LOOKUP_ANY);
    if (symbol && symbol->kind == SYMBOL_FUNCTIONS) add_functions(c, functions, symbol->functions);
  }
}

Symbol *library_symbol(Checker *c, const char *space, const char *name, Span span) {
  Symbol *outer = space ? own_symbol(c, c->library, intern(c, space)) : NULL;
  Symbol *symbol =
      space && !outer ? NULL : lookup_in(c, outer ? outer->members : c->library, intern(c, name), LOOKUP_ANY);
  if (!symbol) error_at(c, span, "this needs '%s', which no header has declared", name);
  return symbol;
}
