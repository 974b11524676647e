// What each of a kernel's accesses is for, as far as races go, found once from its code.
//
// Most accesses cannot race at all: loads from a buffer that the kernel never writes, or from a shared tile between
// two barriers with no store. Knowing that beforehand is what keeps the default run fast.
#pragma once
#include "machine/launch.h"

typedef enum Role {
  ROLE_READ,
  ROLE_WRITE,
  ROLE_VOLATILE_WRITE, // may set a flag, but is no atomic
  ROLE_ATOMIC,
  ROLE_BLOCK_ATOMIC, // such as atomicAdd_block, which to other blocks is a plain write
  ROLE_ATOMIC_READ,  // an atomic load, the reading of a flag, or a read that seeds an atomicCAS
  ROLES
} Role;

typedef uint8_t RoleSet;

static inline RoleSet roles_against(Role role) {
  enum {
    READS = 1 << ROLE_READ,
    WRITES = 1 << ROLE_WRITE,
    VOLATILE = 1 << ROLE_VOLATILE_WRITE,
    IN_BLOCK = 1 << ROLE_BLOCK_ATOMIC,
    ATOMICS = 1 << ROLE_ATOMIC | IN_BLOCK
  };
  static const RoleSet conflicts[] = {
      [ROLE_READ] = WRITES | VOLATILE | ATOMICS,         [ROLE_WRITE] = (1 << ROLES) - 1,
      [ROLE_VOLATILE_WRITE] = READS | WRITES | VOLATILE, [ROLE_ATOMIC] = READS | WRITES | IN_BLOCK,
      [ROLE_BLOCK_ATOMIC] = READS | WRITES | ATOMICS,    [ROLE_ATOMIC_READ] = WRITES};
  return conflicts[role];
}

static inline bool role_is_atomic(Role role) { return role == ROLE_ATOMIC || role == ROLE_BLOCK_ATOMIC; }

enum { MOST_RIVALS = 6 };

typedef struct SiteRole {
  Role role;
  // The sites that it conflicts with and that can run between the same barriers; more than MOST_RIVALS are not listed.
  uint32_t rivals[MOST_RIVALS], rival_count;
  // What the race checker has found for one allocation, in the launch with this index plus one.
  uint32_t launch;
  const Allocation *allocation;
  bool may_race;
} SiteRole;

// The accesses whose addresses come from one pointer parameter or variable; or, with no symbol, from anywhere.
typedef struct Root {
  const IrSymbol *symbol;
  uint32_t offset; // of the pointer within a parameter
  RoleSet roles;
  uint32_t least_size;
  VEC(uint32_t) sites;
  const Allocation *allocation; // in the running launch
} Root;

typedef struct KernelRoles {
  SiteRole *sites;
  VEC(Root) roots; // of accesses to other than shared memory; the first is for anywhere
  uint32_t least_shared_size;
  bool was_brief;     // its last launch was too short for proofs to pay
  bool orders_memory; // it has a fence, or an access that releases
} KernelRoles;

KernelRoles *roles_find(Arena *arena, const Kernel *kernel);

static inline bool order_releases(IrOrder order) { return order >= ORDER_RELEASE; }
