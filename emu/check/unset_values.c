#include "check/unset_values.h"
#include "debug/arrays.h"
#include <inttypes.h>

static Past *past_of(UnsetValues *values, const Allocation *allocation) {
  TableEntry *entry = table_entry(&values->pasts, &allocation->made_at, sizeof(Span));
  if (!entry->value) entry->value = NEW(values->findings->arena, Past);
  return entry->value;
}

static void survey(Past *past, const Allocation *allocation) {
  const Buffer *buffer = allocation->shadow;
  if (!buffer || !buffer->last_writer || !allocation->unset ||
      (past->writer && past->writer->kernel == buffer->last_writer->kernel))
    return;
  uint32_t first = allocation->set_below, count = 0;
  while (first < allocation->size && !allocation->unset[first]) first++;
  for (uint32_t at = first; at < allocation->size; at++) count += allocation->unset[at] != 0;
  past->writer = buffer->last_writer;
  past->element_size = MAX(array_describe(allocation, buffer->last_writer).element_bytes, 1);
  past->size = allocation->size;
  past->first_unset = first;
  past->unset_bytes = count;
}

void unset_values_transfer(UnsetValues *values, const Transfer *transfer) {
  Past *past = past_of(values, transfer->to);
  if (!past->was_copied_into && transfer->rows == 1 && !transfer->to_offset && transfer->width < transfer->to->size)
    past->short_copy = *transfer;
  else
    past->short_copy.function = NULL;
  past->was_copied_into = true;
  if (transfer->from && transfer->from->shadow) survey(past_of(values, transfer->from), transfer->from);
}

static const char *words_for_use(Findings *findings, const UnsetUse *use) {
  switch (use->kind) {
  case USE_BRANCH: return "decides a branch";
  case USE_ADDRESS: return WORDS(findings, "goes into the address of %s", words_for_code(findings, use->at.span));
  case USE_ATOMIC: return "goes into an atomic operation";
  default: return use->at.warp ? "is printed" : "is printed, or given to a library function";
  }
}

static const char *words_for_subject(Findings *findings, const UnsetUse *use, bool was_read) {
  bool is_nameless = use->read_from && !array_describe(use->read_from, findings->machine->running).name;
  if (was_read || (is_nameless && source_is_users(findings->module->sources, use->read_at)))
    return words_for_code(findings, use->read_at);
  if (use->read_from) return words_for_element(findings, use->read_from, use->read_offset, use->read_size);
  const IrVariable *variable = use->origin->variable;
  return variable && variable->name ? WORDS(findings, "'%s'", variable->name) : "some memory";
}

// What is read may well have been written, but with a value that was unset itself.
static const char *words_for_lack(Findings *findings, const UnsetUse *use) {
  const UnsetOrigin *origin = use->origin;
  if (!use->read_from || use->read_from->made_at.begin == origin->span.begin) return "was never set";
  if (!origin->variable || !origin->variable->name) return "comes from memory that was never set";
  return WORDS(findings, "comes from '%s', which was never set", origin->variable->name);
}

static void explain_idle_lane(Findings *findings, const UnsetUse *use, Culprit culprit) {
  Diagnostic *finding =
      finding_add(findings, DIAG_WARP_SYNC, use->origin->span, culprit,
                  WORDS(findings, "this shuffle reads from a lane that takes no part in it, and the value %s",
                        words_for_use(findings, use)));
  finding_note(findings, finding, use->at.span, culprit,
               WORDS(findings, "%s uses it here", words_for_thread(findings, culprit)));
  finding->fix =
      "A lane that has exited, or is not in the mask, has no value to give. Keep all 32 lanes in the shuffle, "
      "with a neutral value for those past the end, or ignore what comes from them.";
}

static bool blame_copy(Findings *findings, Diagnostic *finding, const Past *past, const Allocation *memory) {
  const Transfer *copy = &past->short_copy;
  if (!copy->function) return false;
  finding_note(
      findings, finding, copy->span, (Culprit){0},
      WORDS(findings, "this %s sets only the first %u of its %u bytes", copy->function, copy->width, memory->size));
  finding->fix =
      copy->width && memory->size % copy->width == 0 && memory->size / copy->width <= 16
          ? WORDS(findings, "%s counts bytes, not elements. Multiply its size by sizeof(element).", copy->function)
          : WORDS(findings, "Give %s the size of the whole array, in bytes.", copy->function);
  return true;
}

static bool has_load_at(const Kernel *kernel, Span span) {
  VEC_EACH (site, kernel->sites)
    if ((*site)->op == OP_LD && (*site)->span.begin == span.begin) return true;
  return false;
}

static bool blame_launch(Findings *findings, Diagnostic *finding, const Past *past, Span first_read) {
  const Launch *launch = past->writer;
  if (!launch || !past->unset_bytes || launch == findings->machine->running) return false;
  uint64_t threads = dim3_volume(launch->grid) * dim3_volume(launch->block);
  uint32_t elements = past->size / past->element_size;
  // `c[i] += x` does write each element, but with what it has read.
  if ((threads >= elements || past->unset_bytes == past->size) && has_load_at(launch->kernel, first_read)) {
    finding_note(findings, finding, launch->span, (Culprit){0}, "this launch reads the memory before it is set");
    return false;
  }
  finding_note(findings, finding, launch->span, (Culprit){0},
               WORDS(findings,
                     "this launch of %" PRIu64 " threads leaves %u of its %u elements unwritten, the first at index %u",
                     threads, past->unset_bytes / past->element_size, elements,
                     past->first_unset / past->element_size));
  finding->fix =
      threads < elements && past->unset_bytes < past->size
          ? "There are fewer threads than elements. n / threads rounds down: launch (n + threads - 1) / threads blocks."
          : "Check that the kernel's index and its guard cover every element, or set the rest with cudaMemset.";
  return true;
}

static const char *cure_for(const Allocation *memory) {
  if (!memory->start) return "Give the variable a value where it is declared.";
  switch (memory->kind) {
  case MEMORY_SHARED:
    return "Shared memory does not start at zero. Have the block write every element that it will read, then call "
           "__syncthreads().";
  case MEMORY_LOCAL:
  case MEMORY_HOST_STACK:
    return "Local variables do not start at zero. Initialize it where it is declared, as in '= {0}', or fill it before "
           "it is read.";
  case MEMORY_HOST_HEAP: return "malloc does not clear memory. Fill it, copy the results into it, or use calloc.";
  default: return "Fresh GPU memory is not zero. Copy the input to it with cudaMemcpy, or clear it with cudaMemset.";
  }
}

static void blame_cause(UnsetValues *values, Diagnostic *finding, const UnsetOrigin *origin) {
  Findings *findings = values->findings;
  const Allocation *memory = &origin->allocation, *now = memory_named_by(findings->machine, memory->start);
  Past *past = past_of(values, memory);
  if (now && !now->freed) survey(past, now);
  if (!memory->start ||
      !(blame_copy(findings, finding, past, memory) || blame_launch(findings, finding, past, origin->first_read)))
    finding->fix = cure_for(memory);
  const char *name = origin->variable && origin->variable->name
                         ? WORDS(findings, "'%s' is declared", origin->variable->name)
                         : "the memory is allocated";
  finding_note(findings, finding, origin->span, (Culprit){0},
               WORDS(findings, "%s here, and starts with no value", name));
}

void explain_unset(UnsetValues *values, const UnsetUse *use) {
  Findings *findings = values->findings;
  const UnsetOrigin *origin = use->origin;
  // Work that was refused or cut short has its own finding, of which this would be an echo.
  if (origin->allocation.start && origin->allocation.kind < MEMORY_SHARED &&
      runtime_has_refused_work(findings->machine))
    return;
  if (use->kind == USE_ADDRESS) findings->unset_address = use->at.inst;
  if (finding_repeats(findings, (Cause){CAUSE_UNSET, origin->index, 0, 0}, (uint32_t)__builtin_popcount(use->at.lanes)))
    return;
  Culprit culprit = culprit_of(&use->at);
  if (origin->shuffle) {
    if (!finding_same_as(findings, (Cause){FAULT_OUTSIDE_MASK, origin->span.begin, 0, 0}, true))
      explain_idle_lane(findings, use, culprit);
    return;
  }
  if (origin->allocation.kind == MEMORY_SHARED && findings_have_race_at(findings, origin->first_read)) return;
  bool was_read = source_is_users(findings->module->sources, use->read_at) && use->read_at.begin != use->at.span.begin;
  Diagnostic *finding =
      finding_add(findings, DIAG_UNINITIALIZED, use->at.span, culprit,
                  WORDS(findings, "%s %s, and its value %s%s%s", words_for_subject(findings, use, was_read),
                        words_for_lack(findings, use), words_for_use(findings, use), culprit.known ? " in " : "",
                        culprit.known ? words_for_thread(findings, culprit) : ""));
  if (was_read)
    finding_note(findings, finding, use->read_at, (Culprit){0},
                 WORDS(findings, "%s is read here",
                       words_for_element(findings, use->read_from, use->read_offset, use->read_size)));
  if (origin->first_read.begin &&
      line_of(findings, origin->first_read) != line_of(findings, was_read ? use->read_at : use->at.span))
    finding_note(findings, finding, origin->first_read, (Culprit){0},
                 "the unset value was first read here, and passed on");
  blame_cause(values, finding, origin);
}
