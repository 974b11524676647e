// Works out which state space each generic address points into, and makes accesses name it.
//
// Such an address gets a twin that is computed in the space itself. A shared twin has 32 bits, as in nvcc's PTX. The
// generic original stays only if something else needs it.
#include "ir/passes/edit.h"

enum { UNDECIDED = SPACE_HOST + 1, DEEPEST_NARROWING = 6 };

typedef struct Address {
  uint8_t space; // an IrSpace, or UNDECIDED
  bool wanted;
  IrOperand twin;
} Address;

typedef struct Inference {
  IrFunction *function;
  Address *addresses; // by register
  uint32_t reg_count;
} Inference;

static uint8_t space_of(const Inference *inference, IrOperand operand) {
  bool known = operand.kind == OPERAND_REG && operand.reg < inference->reg_count;
  if (operand.kind == OPERAND_SYMBOL && !operand.symbol->function && operand.symbol->space == SPACE_GLOBAL)
    return SPACE_GLOBAL;
  return known ? inference->addresses[operand.reg].space : SPACE_GENERIC;
}

static bool is_pointer_at(const SourceType *type, uint64_t offset) {
  while (type && type->kind != SOURCE_POINTER) {
    const SourceType *inner = NULL;
    uint64_t start = 0;
    if (type->kind == SOURCE_ARRAY && type->element->size) {
      inner = type->element;
      start = offset - offset % inner->size;
    }
    for (uint64_t i = 0; type->kind == SOURCE_STRUCT && i < type->count; i++) {
      if (offset - type->fields[i].offset >= type->fields[i].type->size) continue;
      if (inner) return false; // a union
      inner = type->fields[i].type;
      start = type->fields[i].offset;
    }
    type = inner;
    offset -= start;
  }
  return type && !offset;
}

static bool is_plain_number(const IrFunction *function, IrOperand operand) {
  const IrInst *def = ir_def_of(function, operand);
  return operand.kind == OPERAND_IMM || (def && (def->op == OP_MUL || def->op == OP_CVT));
}

static uint8_t meet(uint8_t a, uint8_t b) { return a == UNDECIDED ? b : b == UNDECIDED || a == b ? a : SPACE_GENERIC; }

static uint8_t derive_space(const Inference *inference, const IrInst *inst) {
  if (inst->dst_count != 1 || type_bits(reg_type(inference->function, inst->dst[0])) != 64) return SPACE_GENERIC;
  switch (inst->op) {
  case OP_CVTA: return inst->mods & MOD_TO || inst->space == SPACE_PARAM ? SPACE_GENERIC : inst->space;
  case OP_LD: // the host has no pointers into any other space to give a kernel
    return ir_is_pure(inst) && inst->space == SPACE_PARAM &&
                   is_pointer_at(inst->src[0].symbol->source.type, (uint64_t)inst->offset)
               ? SPACE_GLOBAL
               : SPACE_GENERIC;
  case OP_ADD: {
    uint8_t a = space_of(inference, inst->src[0]), b = space_of(inference, inst->src[1]);
    if (!is_modular(inst)) return SPACE_GENERIC;
    return a == SPACE_GENERIC ? b : b == SPACE_GENERIC ? a : SPACE_GENERIC;
  }
  case OP_SUB:
    return is_modular(inst) && is_plain_number(inference->function, inst->src[1]) ? space_of(inference, inst->src[0])
                                                                                  : SPACE_GENERIC;
  case OP_SELP: return meet(space_of(inference, inst->src[0]), space_of(inference, inst->src[1]));
  case OP_PHI: {
    uint8_t space = UNDECIDED;
    EACH_SOURCE (source, inst) space = meet(space, space_of(inference, *source));
    return space;
  }
  default: return SPACE_GENERIC;
  }
}

// Hopes that a pointer stays in its space round a loop, and sweeps until nothing says otherwise. False if that takes
// more sweeps than any real program needs.
static bool find_spaces(Inference *inference) {
  EACH_BLOCK (block, inference->function)
    IR_EACH_INST (inst, block) {
      if (inst->dst_count == 1) inference->addresses[inst->dst[0]].space = UNDECIDED;
    }
  for (int sweep = 0; sweep < 16; sweep++) {
    bool settled = true;
    EACH_BLOCK (block, inference->function)
      IR_EACH_INST (inst, block) {
        if (inst->dst_count != 1) continue;
        uint8_t *space = &inference->addresses[inst->dst[0]].space, derived = derive_space(inference, inst);
        settled &= *space == derived;
        *space = derived;
      }
    if (settled) return true;
  }
  return false;
}

static bool is_convertible(const Inference *inference, const IrInst *inst) {
  uint8_t space = inst->src_count ? space_of(inference, inst->src[0]) : SPACE_GENERIC;
  if (space == SPACE_GENERIC) return false;
  if (!ir_is_access(inst) || inst->space != SPACE_GENERIC) return false;
  // What a space does not allow stays generic, to fault when it runs.
  if (space == SPACE_GLOBAL || space == SPACE_SHARED) return true;
  return inst->order == ORDER_WEAK && (inst->op == OP_LD || (inst->op == OP_ST && space == SPACE_LOCAL));
}

static bool find_wanted(Pass *pass, Inference *inference) {
  VEC(IrOperand) work = {0};
  EACH_BLOCK (block, pass->function)
    IR_EACH_INST (inst, block) {
      if (is_convertible(inference, inst)) VEC_PUSH(pass->scratch, work, inst->src[0]);
    }
  bool any = work.count;
  while (work.count) {
    IrOperand address = VEC_POP(work);
    if (address.kind != OPERAND_REG || inference->addresses[address.reg].wanted) continue;
    inference->addresses[address.reg].wanted = true;
    const IrInst *def = ir_def_of(pass->function, address);
    if (def->op == OP_CVTA) continue;
    EACH_SOURCE (source, def)
      if (space_of(inference, *source)) VEC_PUSH(pass->scratch, work, *source);
  }
  return any;
}

// The low 32 bits of a 64-bit value, computed in 32 bits as far back as it is a sum of products.
// Recurses at most `depth` deep.
static IrOperand low_half(IrFunction *function, IrInst *before, IrOperand value, int depth) {
  if (value.kind == OPERAND_IMM) return ir_imm((uint32_t)value.bits);
  if (value.kind == OPERAND_SYMBOL && value.symbol->space == SPACE_SHARED) return value;
  if (value.kind == OPERAND_REG && type_bits(reg_type(function, value.reg)) == 32) return value;
  const IrInst *def = ir_def_of(function, value);
  if (def && def->op == OP_MUL && def->mods & MOD_WIDE)
    return result_of(ADD_VALUE(function, before, OP_MUL, TY_S32, def->src[0], def->src[1]));
  if (def && depth && is_modular(def) && (def->op == OP_ADD || def->op == OP_SUB || def->op == OP_MUL)) {
    IrOperand a = low_half(function, before, def->src[0], depth - 1);
    IrOperand b = low_half(function, before, def->src[1], depth - 1);
    return result_of(ADD_VALUE(function, before, def->op, TY_S32, a, b));
  }
  IrInst *cvt = ADD_VALUE(function, before, OP_CVT, TY_U32, value);
  cvt->from = TY_U64;
  return result_of(cvt);
}

static IrOperand twin_of(const Inference *inference, IrOperand operand) {
  return operand.kind == OPERAND_REG ? inference->addresses[operand.reg].twin : operand;
}

// A phi's twin gets its sources once all twins exist.
static IrOperand make_twin(const Inference *inference, IrInst *inst) {
  IrFunction *function = inference->function;
  bool is_short = space_of(inference, result_of(inst)) == SPACE_SHARED;
  IrType type = is_short ? TY_S32 : TY_S64;
  if (inst->op == OP_PHI) return result_of(ir_add_phi(function, inst->block, ir_new_reg(function, type)));
  if (inst->op == OP_CVTA) return is_short ? low_half(function, inst, inst->src[0], DEEPEST_NARROWING) : inst->src[0];
  if (inst->op == OP_LD) {
    IrInst *cvta = ADD_VALUE(function, inst->next, OP_CVTA, TY_U64, result_of(inst));
    cvta->space = SPACE_GLOBAL;
    cvta->mods = MOD_TO;
    cvta->span = inst->span;
    return result_of(cvta);
  }
  IrOperand sources[3] = {0};
  for (uint32_t i = 0; i < inst->src_count; i++) {
    sources[i] = inst->src[i];
    if (space_of(inference, sources[i]))
      sources[i] = twin_of(inference, sources[i]);
    else if (is_short && i < 2)
      sources[i] = low_half(function, inst, sources[i], DEEPEST_NARROWING);
  }
  return result_of(ir_add_inst(function, inst, inst->op, type, ir_new_reg(function, type), inst->src_count, sources));
}

bool pass_infer_spaces(Pass *pass) {
  IrFunction *function = pass->function;
  Inference inference = {function, NEW_ARRAY(pass->scratch, Address, function->regs.count), function->regs.count};
  if (!find_spaces(&inference) || !find_wanted(pass, &inference)) return false;

  VEC(const IrInst *) phis = {0};
  EACH_BLOCK (block, function)
    IR_EACH_INST (inst, block) {
      if (is_convertible(&inference, inst)) {
        inst->space = space_of(&inference, inst->src[0]);
        inst->src[0] = twin_of(&inference, inst->src[0]);
      }
      if (inst->dst_count != 1 || inst->dst[0] >= inference.reg_count || !inference.addresses[inst->dst[0]].wanted)
        continue;
      inference.addresses[inst->dst[0]].twin = make_twin(&inference, inst);
      if (inst->op == OP_PHI) VEC_PUSH(pass->scratch, phis, inst);
    }
  VEC_EACH (phi, phis) {
    IrInst *twin = ir_def_of(function, twin_of(&inference, result_of(*phi)));
    for (uint32_t i = 0; i < twin->src_count; i++) twin->src[i] = twin_of(&inference, (*phi)->src[i]);
  }
  return true;
}
