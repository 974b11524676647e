#include "check/faults.h"
#include <inttypes.h>
#include <string.h>

#define FRESH_POINTER (0x0101010101010101U * FRESH_BYTE)

// The sentence that every bad access opens with: "thread 3 of block 0 reads".
typedef struct Subject {
  Culprit culprit;
  const char *who_does, *code;
} Subject;

static Subject subject_of(Findings *findings, const Fault *fault) {
  static const char *const verbs[] = {"reads", "writes", "updates"};
  Culprit culprit = culprit_of(&fault->at);
  return (Subject){culprit, WORDS(findings, "%s %s", words_for_thread(findings, culprit), verbs[fault->access]),
                   words_for_code(findings, fault->at.span)};
}

// What is read or written. A library call has no expression of its own for it.
static const char *accessed(Findings *findings, const Fault *fault, Subject subject) {
  return fault->at.inst->op == OP_CALL ? WORDS(findings, "an argument of %s", subject.code) : subject.code;
}

static void note_launch(Findings *findings, Diagnostic *finding, const char *message) {
  if (findings->machine->running)
    finding_note(findings, finding, findings->machine->running->span, (Culprit){0}, message);
}

static bool is_from_allocator(const Allocation *allocation) {
  return !allocation->symbol && allocation->kind != MEMORY_HOST_STATIC;
}

// `cudaMalloc(&p, n)`: nothing in the call speaks of bytes, and the access would fit if it had counted elements.
static bool counted_elements(const Findings *findings, const Fault *fault, int64_t offset, Span request) {
  const char *call = source_text(findings->module->sources, request);
  return (strstr(call, "alloc") || strstr(call, "Alloc")) && fault->size > 1 && fault->size <= 16 && offset >= 0 &&
         (uint64_t)offset < fault->allocation->size * fault->size && !strstr(call, "ize") && !strstr(call, "IZE") &&
         !strstr(call, "yte") && !strstr(call, "YTE");
}

static const char *cure_for_bounds(Findings *findings, const Fault *fault, int64_t offset, Diagnostic *finding) {
  const Allocation *allocation = fault->allocation;
  const Launch *launch = findings->machine->running;
  if (allocation->kind == MEMORY_SHARED && !allocation->symbol->defined) {
    note_launch(findings, finding, WORDS(findings, "this launch gives it %u bytes", allocation->size));
    return "An extern __shared__ array gets its size, in bytes, from the launch's third argument: "
           "<<<grid, block, count * sizeof(element)>>>.";
  }
  if (fault->at.inst->op == OP_CALL)
    return "Check the size that this call is given, and leave room for a string's final '\\0'.";
  if (strstr(source_text(findings->module->sources, allocation->made_at), "cudaMallocPitch"))
    return "A pitch counts bytes: a row starts at (char *)base + row * pitch. Guard both the row and the column.";
  if (is_from_allocator(allocation) && counted_elements(findings, fault, offset, allocation->made_at))
    return "An allocation's size is in bytes. If that number counts elements, multiply it by sizeof(element).";
  if (offset < 0) return "The index is negative. Guard the first elements, as in 'if (i > 0)'.";
  if (fault->size && (uint64_t)offset / fault->size >> 31 == 1)
    return "The index is unsigned, as threadIdx.x is, so below zero it wraps round to about 4 billion. Test it before "
           "subtracting, as in 'if (i > 0)'.";
  if (!launch || allocation->symbol)
    return offset == allocation->size ? "An array of n elements ends at index n - 1. Look for '<=' where '<' belongs."
                                      : "Check the index against the array's size.";
  return "A grid usually has more threads than the data has elements. Guard the access, as in 'if (i < n)', and mind "
         "that the last index is n - 1.";
}

static void explain_bounds(Findings *findings, const Fault *fault, Subject subject) {
  const Allocation *allocation = fault->allocation;
  int64_t offset = (int64_t)(fault->pointer - allocation->start);
  const char *side = offset < 0 ? "before the start" : "past the end", *message;
  if (fault->at.inst->op == OP_CALL)
    message = WORDS(findings, "%s %" PRIu64 " bytes from byte %" PRId64 ", which goes %s of %s", subject.who_does,
                    fault->size, offset, side, words_for_memory(findings, allocation, 1));
  else
    message = WORDS(findings, "%s is %s of %s: %s it as %s",
                    words_for_element(findings, allocation, offset, (uint32_t)fault->size), side,
                    words_for_memory(findings, allocation, (uint32_t)fault->size), subject.who_does, subject.code);
  Diagnostic *finding = finding_add(findings, DIAG_OUT_OF_BOUNDS, fault->at.span, subject.culprit, message);
  note_origin(findings, finding, allocation);
  finding->fix = cure_for_bounds(findings, fault, offset, finding);
}

static void explain_subscript(Findings *findings, const Fault *fault) {
  const IrVariable *array = fault->at.inst->variable;
  Culprit culprit = culprit_of(&fault->at);
  int64_t index = (int64_t)fault->pointer;
  Diagnostic *finding = finding_add(
      findings, DIAG_OUT_OF_BOUNDS, fault->at.span, culprit,
      WORDS(findings, "index %" PRId64 " is %s of %s, of type %s: %s uses it in %s", index,
            index < 0 ? "before the start" : "past the end", words_for_code(findings, array->span), array->type->name,
            words_for_thread(findings, culprit), words_for_code(findings, fault->at.span)));
  finding->fix = "The access lands in the next row or field, or outside the variable. Check the index against this "
                 "dimension's size.";
}

static void explain_no_allocation(Findings *findings, const Fault *fault, Subject subject) {
  bool is_null = fault->pointer + (1ULL << 34) < 1ULL << 35,
       is_fresh = fault->pointer >> OFFSET_BITS == FRESH_POINTER >> OFFSET_BITS;
  const char *pointer = is_null ? "a null pointer"
                        : is_fresh
                            ? "a pointer that was never set"
                            : WORDS(findings, "the address 0x%" PRIx64 ", which is in no allocation", fault->pointer);
  Diagnostic *finding =
      finding_add(findings, DIAG_OUT_OF_BOUNDS, fault->at.span, subject.culprit,
                  WORDS(findings, "%s %s through %s", subject.who_does, accessed(findings, fault, subject), pointer));
  note_launch(findings, finding, "launched here");
  finding->fix = is_null || is_fresh
                     ? "Allocate the memory before using the pointer, and check that the allocation succeeded."
                     : "Check the index, and that the pointer has not been cut to 32 bits or overwritten.";
}

static void explain_freed(Findings *findings, const Fault *fault, Subject subject) {
  const Allocation *allocation = fault->allocation;
  bool is_local = allocation->kind == MEMORY_HOST_STACK || allocation->kind == MEMORY_LOCAL;
  Diagnostic *finding =
      finding_add(findings, DIAG_USE_AFTER_FREE, fault->at.span, subject.culprit,
                  WORDS(findings, "%s %s after %s", subject.who_does, accessed(findings, fault, subject),
                        is_local ? "the function that it belongs to has returned" : "its memory was freed"));
  finding_note(findings, finding, allocation->freed_at, (Culprit){0}, "freed here");
  note_origin(findings, finding, allocation);
  finding->fix = is_local
                     ? "A local variable ends with its function. Allocate it with malloc, or have the caller own it."
                     : "Free memory only after its last use.";
}

static void explain_wrong_side(Findings *findings, const Fault *fault, Subject subject) {
  bool on_device = fault->at.warp;
  Diagnostic *finding =
      finding_add(findings, on_device ? DIAG_HOST_POINTER : DIAG_DEVICE_POINTER, fault->at.span, subject.culprit,
                  WORDS(findings, "%s %s, which is in %s", subject.who_does, accessed(findings, fault, subject),
                        on_device ? "the host's memory, where the GPU cannot reach it"
                                  : "the GPU's memory, where the host cannot reach it"));
  note_launch(findings, finding, "this launch hands the host's pointer to the kernel");
  note_origin(findings, finding, fault->allocation);
  if (on_device)
    finding->fix = "Allocate with cudaMalloc, copy the data with cudaMemcpy, and pass the kernel that pointer.";
  else
    finding->fix =
        fault->allocation->symbol
            ? "Copy it with cudaMemcpyToSymbol or cudaMemcpyFromSymbol."
            : "Copy the data to or from a host array with cudaMemcpy, or allocate it with cudaMallocManaged.";
}

static void explain_misaligned(Findings *findings, const Fault *fault, Subject subject) {
  Diagnostic *finding = finding_add(
      findings, DIAG_MISALIGNED, fault->at.span, subject.culprit,
      WORDS(findings, "%s %" PRIu64 " bytes as %s at byte %" PRId64 " of %s, which is not a multiple of %" PRIu64,
            subject.who_does, fault->size, subject.code, (int64_t)(fault->pointer - fault->allocation->start),
            words_for_memory(findings, fault->allocation, 1), fault->size));
  note_origin(findings, finding, fault->allocation);
  finding->fix =
      "A GPU needs each access aligned to its size. Pad the data, or read it in smaller pieces, as memcpy does.";
}

static void explain_briefly(Findings *findings, const Fault *fault, DiagnosticKind kind, const char *what,
                            const char *fix) {
  Culprit culprit = culprit_of(&fault->at);
  const char *message = WORDS(findings, "%s %s", words_for_thread(findings, culprit), what);
  Diagnostic *finding = finding_add(findings, kind, fault->at.span, culprit, message);
  if (fault->allocation) note_origin(findings, finding, fault->allocation);
  finding->fix = fix;
}

// A freed or wrong-sided pointer is one mistake however many lines use it. An overrun belongs to its line.
static Cause cause_of(const Findings *findings, const Fault *fault) {
  uint32_t memory = fault->allocation ? fault->allocation->made_at.begin : 0;
  bool of_pointer = fault->kind == FAULT_FREED || fault->kind == FAULT_WRONG_SIDE;
  return (Cause){fault->kind, of_pointer ? 0 : line_of(findings, fault->at.span), memory, 0};
}

void explain_fault(Findings *findings, const Fault *fault) {
  if (fault->kind >= FAULT_OUTSIDE_MASK) return explain_missed_meeting(findings, fault);
  if (fault->at.inst == findings->unset_address) return;
  if (finding_repeats(findings, cause_of(findings, fault), (uint32_t)__builtin_popcount(fault->at.lanes))) return;
  if (fault->kind == FAULT_OUT_OF_BOUNDS &&
      finding_same_as(findings, (Cause){FAULT_SUBSCRIPT, line_of(findings, fault->at.span), 0, 0}, false))
    return;
  switch (fault->kind) {
  case FAULT_NO_ALLOCATION: return explain_no_allocation(findings, fault, subject_of(findings, fault));
  case FAULT_OUT_OF_BOUNDS: return explain_bounds(findings, fault, subject_of(findings, fault));
  case FAULT_SUBSCRIPT: return explain_subscript(findings, fault);
  case FAULT_FREED: return explain_freed(findings, fault, subject_of(findings, fault));
  case FAULT_WRONG_SIDE: return explain_wrong_side(findings, fault, subject_of(findings, fault));
  case FAULT_MISALIGNED: return explain_misaligned(findings, fault, subject_of(findings, fault));
  case FAULT_READ_ONLY:
    return explain_briefly(
        findings, fault, DIAG_OUT_OF_BOUNDS, "writes to memory that is read-only",
        "String literals, const variables and __constant__ memory cannot be written here. Use a copy.");
  case FAULT_ATOMIC_SPACE:
    return explain_briefly(findings, fault, DIAG_OUT_OF_BOUNDS, "uses an atomic on a local variable",
                           "Atomics work on global and shared memory. A local variable has one owner, and needs none.");
  case FAULT_BAD_FUNCTION:
    return explain_briefly(
        findings, fault,
        fault->at.warp && memory_function_at(findings->machine, fault->pointer) ? DIAG_HOST_POINTER
                                                                                : DIAG_OUT_OF_BOUNDS,
        "calls through a pointer that leads to no function that it can run",
        "Check that the pointer is set. A kernel can call only a __device__ function whose address was "
        "taken in device code, so create objects with virtual functions in a kernel.");
  case FAULT_DIVISION:
    return explain_briefly(findings, fault, DIAG_ASSERT,
                           "divides an integer by zero, or overflows in dividing, which ends the program",
                           "Check the divisor first.");
  default: return explain_briefly(findings, fault, DIAG_ASSERT, "reaches a trap", NULL);
  }
}
