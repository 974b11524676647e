#include "check/independence.h"
#include <string.h>

static bool calls_runtime(const Kernel *kernel) {
  VEC_EACH (site, kernel->sites) {
    if ((*site)->op != OP_CALL || (*site)->src[0].kind != OPERAND_SYMBOL) continue;
    const IrSymbol *callee = (*site)->src[0].symbol;
    if (callee->function && !callee->function->blocks.count && strcmp(callee->link_name, "__assertfail") != 0)
      return true;
  }
  return false;
}

static bool is_in_block(const Root *root) {
  return root->symbol && (root->symbol->space == SPACE_SHARED || root->symbol->space == SPACE_LOCAL);
}

// Every access that may come to the allocation must be an atomic of a kind with the first.
static bool add_total(const Races *races, const Root *first, SpreadTerms *terms) {
  const Kernel *kernel = races->launch->kernel;
  Total total = {first->allocation, kernel->sites.items[first->sites.items[0]]};
  if (!total.allocation || !total.allocation->bytes || terms->total_count == MOST_TOTALS) return false;
  VEC_EACH (root, races->roles->roots) {
    if (root->allocation != total.allocation && (root->allocation || is_in_block(root))) continue;
    if (root->allocation && root < first && root->roles & 1 << ROLE_ATOMIC) return true; // that one has added it
    VEC_EACH (site, root->sites)
      if (!total_can_join(total.inst, kernel->sites.items[*site])) return false;
  }
  terms->totals[terms->total_count++] = total;
  return true;
}

bool blocks_look_independent(const Races *races, SpreadTerms *terms) {
  const Kernel *kernel = races->launch->kernel;
  VEC_EACH (root, races->roles->roots) {
    if (is_in_block(root)) continue;
    if (root->roles & (1 << ROLE_VOLATILE_WRITE | 1 << ROLE_BLOCK_ATOMIC | 1 << ROLE_ATOMIC_READ)) return false;
    if (root->roles & 1 << ROLE_ATOMIC && !add_total(races, root, terms)) return false;
    VEC_EACH (site, root->sites)
      if (kernel->sites.items[*site]->op == OP_LD && kernel->sites.items[*site]->order != ORDER_WEAK) return false;
  }
  return !calls_runtime(kernel);
}

static Buffer *buffer_for(const Races *races, Pointer start) {
  return memory_named_by(races->findings->machine, start)->shadow;
}

bool cores_clash(const Races *one, const Races *other) {
  for (Buffer *buffer = one->buffers->first; buffer; buffer = buffer->next) {
    Buffer *twin = buffer->shadow.pages ? buffer_for(other, buffer->allocation->start) : NULL;
    if (twin && shadows_clash(&buffer->shadow, &one->history, &twin->shadow, &other->history)) return true;
  }
  return false;
}
