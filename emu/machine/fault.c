// What a fault does to the run. A GPU checks pages and not allocations, so it survives a small overrun.
#include "machine/path.h"
#include "machine/place.h"

enum {
  TOLERATED_OVERRUN = 2 << 20,
  EXIT_ILLEGAL_INSTRUCTION = 128 + 4,
  EXIT_ARITHMETIC = 128 + 8,
  EXIT_SEGMENTATION = 128 + 11,
};

static bool is_near(const Fault *fault) {
  return fault->pointer - fault->allocation->start + TOLERATED_OVERRUN <=
         fault->allocation->size + 2ULL * TOLERATED_OVERRUN;
}

static LaunchError launch_error_of(const Fault *fault) {
  switch (fault->kind) {
  case FAULT_OUT_OF_BOUNDS: return is_near(fault) ? LAUNCH_OK : LAUNCH_ILLEGAL_ADDRESS;
  case FAULT_NO_ALLOCATION:
  case FAULT_WRONG_SIDE:
  case FAULT_READ_ONLY: return LAUNCH_ILLEGAL_ADDRESS;
  case FAULT_MISALIGNED: return LAUNCH_MISALIGNED;
  case FAULT_ATOMIC_SPACE: return LAUNCH_BAD_ATOMIC_SPACE;
  case FAULT_BAD_FUNCTION: return LAUNCH_BAD_FUNCTION;
  case FAULT_TRAP: return LAUNCH_TRAP;
  default: return LAUNCH_OK;
  }
}

static int exit_code_of(const Fault *fault) {
  switch (fault->kind) {
  case FAULT_OUT_OF_BOUNDS:
  case FAULT_SUBSCRIPT:
  case FAULT_FREED: return 0;
  case FAULT_TRAP: return EXIT_ILLEGAL_INSTRUCTION;
  case FAULT_DIVISION: return EXIT_ARITHMETIC;
  default: return EXIT_SEGMENTATION;
  }
}

bool fault_is_fatal(const Fault *fault) {
  return !(fault->at.inst->mods & MOD_GHOST) &&
         (fault->at.warp ? launch_error_of(fault) != LAUNCH_OK : exit_code_of(fault) != 0);
}

void machine_fault(Machine *machine, const Fault *fault) {
  if (machine_is_halted(machine) || !machine_require_order(machine)) return;
  NOTIFY(audience_of_run(machine), on_fault, fault);
  if (!fault_is_fatal(fault)) return;
  if (fault->at.warp)
    machine_fail_launch(machine, launch_error_of(fault));
  else
    machine_stop(machine, MACHINE_CRASHED, exit_code_of(fault));
}

static uint32_t fail(Path *path, const Site *site, LaneMask lanes, FaultKind kind) {
  machine_fault(path->machine, &(Fault){.kind = kind, .at = path_step_at(path, site, lanes)});
  return PATH_HALTED;
}

uint32_t path_trap(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  (void)frame;
  return fail(path, site, lanes, FAULT_TRAP);
}

uint32_t path_bad_division(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  (void)frame;
  return fail(path, site, lanes, FAULT_DIVISION);
}

uint32_t path_check_subscript(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  Fault fault = {FAULT_SUBSCRIPT, .at = path_step_at(path, site, 0)};
  EACH_LANE (lane, lanes & ~(LaneMask)place_taint(frame, site->src[0])) {
    uint64_t index = place_read(frame, site->src[0], lane);
    if (index < (uint64_t)site->inst->offset) continue;
    if (!fault.at.lanes) fault.pointer = site->src[0].width == 4 ? (uint64_t)(int32_t)index : index;
    fault.at.lanes |= 1U << lane;
  }
  if (fault.at.lanes) machine_fault(path->machine, &fault);
  return PATH_RETURNED;
}
