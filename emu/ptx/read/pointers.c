// PTX declares a pointer as a plain 64-bit number. A launch form needs to know more, so this follows each such
// parameter through the kernel, to the accesses that it is the base of.
#include "ptx/read/reader.h"

typedef struct Origin {
  IrSymbol *parameter;
  bool converted; // it has been through cvta, so it is surely the pointer in a sum
} Origin;

typedef struct Use {
  IrType element;
  bool written;
} Use;

static Origin origin_of(const Origin *origins, IrOperand operand) {
  return operand.kind == OPERAND_REG ? origins[operand.reg] : (Origin){0};
}

static Origin result_origin(const Origin *origins, const IrInst *inst) {
  switch (inst->op) {
  case OP_LD:
    return inst->space == SPACE_PARAM && inst->src[0].kind == OPERAND_SYMBOL
               ? (Origin){.parameter = inst->src[0].symbol}
               : (Origin){0};
  case OP_CVTA: return (Origin){origin_of(origins, inst->src[0]).parameter, true};
  case OP_MOV:
  case OP_SUB: return origin_of(origins, inst->src[0]);
  case OP_MAD: return origin_of(origins, inst->src[2]);
  case OP_SELP:
  case OP_ADD: {
    Origin left = origin_of(origins, inst->src[0]), right = origin_of(origins, inst->src[1]);
    return !left.parameter || (right.converted && right.parameter) ? right : left;
  }
  default: return (Origin){0};
  }
}

static void note_use(Use *uses, const Origin *origins, const IrInst *inst) {
  bool accesses = ir_is_access(inst);
  const IrSymbol *parameter = accesses || inst->op == OP_CVTA ? origin_of(origins, inst->src[0]).parameter : NULL;
  if (!parameter) return;
  Use *use = &uses[parameter->index];
  if (!accesses && !use->element) use->element = TY_B8;
  if (accesses && use->element <= TY_B64) use->element = inst->type; // a .b type says the least
  use->written |= accesses && inst->op != OP_LD;
}

void ptx_infer_pointers(IrFunction *kernel, Arena *scratch) {
  Origin *origins = NEW_ARRAY(scratch, Origin, kernel->regs.count);
  Use *uses = NEW_ARRAY(scratch, Use, kernel->kernel_params.count);
  VEC_EACH (block, kernel->blocks)
    IR_EACH_INST (inst, *block) {
      note_use(uses, origins, inst);
      if (inst->dst_count == 1 && ir_type_size(kernel->regs.items[inst->dst[0]].type) == 8)
        origins[inst->dst[0]] = result_origin(origins, inst);
    }
  VEC_EACH (parameter, kernel->kernel_params) {
    IrVariable *source = &(*parameter)->source;
    Use use = uses[(*parameter)->index];
    if (!use.element || !source->type || source->type->kind != SOURCE_SCALAR || source->type->size != 8) continue;
    SourceType element = *ptx_source_type(kernel->arena, use.element, 0);
    element.is_const = !use.written && use.element != TY_B8;
    SourceType pointer = {SOURCE_POINTER,
                          arena_format(kernel->arena, "%s%s *", element.is_const ? "const " : "", element.name), 8,
                          .scalar = TY_U64, .element = arena_copy(kernel->arena, &element, sizeof element)};
    source->type = arena_copy(kernel->arena, &pointer, sizeof pointer);
  }
}
