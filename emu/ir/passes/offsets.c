// Draws the constants out of an address into the access's offset, so that a[i], a[i + 1] and a[i + 2] share one base.
//
// Addresses wrap, so at their own width any sum may be rearranged. An index that is extended to that width may be
// only if it does not overflow: C promises that of an `int`, and ranges show it for the likes of threadIdx.x + 1.
#include "ir/passes/edit.h"

enum { DEEPEST = 8, MOST_VISITS = 48, FARTHEST = 1 << 23 }; // a GPU's instructions hold offsets of 24 bits

typedef enum Extension { EXTENSION_NONE, EXTENSION_SIGN, EXTENSION_ZERO } Extension;

typedef struct Search {
  IrFunction *function;
  IrInst *access;
  int visits;
} Search;

// A value as `rest` plus `constant`.
typedef struct Sum {
  IrOperand rest;
  int64_t constant;
} Sum;

static Extension extension_of(IrType narrow) { return ir_is_signed(narrow) ? EXTENSION_SIGN : EXTENSION_ZERO; }

static int64_t value_of(IrOperand constant, IrType type, Extension extension) {
  return extension == EXTENSION_ZERO ? (int64_t)constant.bits : sign_extended(constant.bits, type);
}

static bool stays_in_range(const IrFunction *function, const IrInst *inst, Extension extension) {
  if (extension == EXTENSION_NONE || (extension == EXTENSION_SIGN && inst->mods & MOD_NO_WRAP)) return true;
  return ir_upper_bound(function, result_of(inst), inst->type) <= type_mask(inst->type) / 2;
}

// Recurses at most `depth` deep.
static Sum separate(Search *search, IrOperand value, Extension extension, int depth) {
  IrFunction *function = search->function;
  const IrInst *def = ir_def_of(function, value);
  Sum whole = {value, 0}, parts[2] = {0};
  if (!def || !depth || ++search->visits > MOST_VISITS || def->src_count < 1) return whole;
  bool is_wide = def->op == OP_MUL && def->mods & MOD_WIDE, is_sum = def->op == OP_ADD || def->op == OP_SUB;
  if (is_wide || def->op == OP_CVT) {
    IrType narrow = is_wide ? def->type : def->from;
    if (extension != EXTENSION_NONE || type_bits(narrow) != 32 || type_bits(reg_type(function, value.reg)) != 64 ||
        (!is_wide && !ir_is_resize(function, def)) ||
        (def->src[0].kind == OPERAND_REG && type_bits(reg_type(function, def->src[0].reg)) != 32))
      return whole;
    extension = extension_of(narrow);
    // What is left of a rearranged index could overflow only if the index were within FARTHEST of the end of its range,
    // and only an array of bytes can be that long.
    if (!is_wide) depth = MIN(depth, 2);
  } else if ((!is_sum && def->op != OP_MUL) || !is_modular(def) || !stays_in_range(function, def, extension)) {
    return whole;
  }
  if (def->op == OP_MUL && def->src[1].kind != OPERAND_IMM) return whole;

  int64_t last = def->src[def->src_count - 1].kind == OPERAND_IMM
                     ? value_of(def->src[def->src_count - 1], def->type, extension)
                     : 0;
  if (last > FARTHEST || last < -FARTHEST) return whole;
  parts[0] = separate(search, def->src[0], extension, depth - 1);
  if (is_sum) parts[1] = last ? (Sum){ir_imm(0), last} : separate(search, def->src[1], extension, depth - 1);
  int64_t constant = def->op == OP_MUL   ? parts[0].constant * last
                     : def->op == OP_SUB ? parts[0].constant - parts[1].constant
                                         : parts[0].constant + parts[1].constant;
  if (!constant || constant > FARTHEST || constant < -FARTHEST) return whole;
  if (is_sum && last) return (Sum){parts[0].rest, constant};

  IrInst *rest = ir_clone_inst(function, def);
  rest->src[0] = parts[0].rest;
  if (is_sum) rest->src[1] = parts[1].rest;
  rest->dst[0] = ir_new_reg(function, reg_type(function, value.reg));
  function->regs.items[rest->dst[0]].def = rest;
  ir_insert(search->access->block, search->access, rest);
  return (Sum){result_of(rest), constant};
}

bool pass_fold_offsets(Pass *pass) {
  bool changed = false;
  EACH_BLOCK (block, pass->function)
    IR_EACH_INST (inst, block) {
      if (!ir_is_access(inst) || inst->offset > INT32_MAX - FARTHEST || inst->offset < INT32_MIN + FARTHEST) continue;
      Search search = {pass->function, inst, 0};
      Sum address = separate(&search, inst->src[0], EXTENSION_NONE, DEEPEST);
      inst->src[0] = address.rest;
      inst->offset += address.constant;
      changed |= address.constant != 0;
    }
  return changed;
}
