// Moves structs, small arrays and variables whose address was taken from memory into registers.
//
// A local variable is split if every use of its address is a load or store at a constant place inside it. Any other
// stays in memory, where a bad index is caught; on a GPU it would be in local memory too.
#include "ir/passes/edit.h"

enum { LARGEST_ON_DEVICE = 2048, LARGEST_ON_HOST = 256, WIDEST_PART = 8 }; // bytes

// One for each byte of a variable. The edges of all accesses cut it into parts.
typedef struct Byte {
  bool cut;      // a part begins here
  uint8_t size;  // of the part that begins here
  bool accessed; // so it is not padding
  IrReg reg;
} Byte;

typedef struct Variable {
  const IrSymbol *symbol;
  Byte *bytes; // null if it is never accessed
  bool stays;
  bool is_pointed_at; // by a variable of the user's
} Variable;

typedef struct Place {
  Variable *variable;
  int64_t offset;
} Place;

typedef struct Splitter {
  Pass *pass;
  Variable *variables; // by local index
  Place *places;       // by register: the address that it holds
  uint32_t reg_count;
} Splitter;

static Place place_of(const Splitter *splitter, IrOperand operand) {
  if (operand.kind == OPERAND_SYMBOL && operand.symbol->space == SPACE_LOCAL)
    return (Place){&splitter->variables[operand.symbol->index], 0};
  return operand.kind == OPERAND_REG && operand.reg < splitter->reg_count ? splitter->places[operand.reg] : (Place){0};
}

static bool derives_address(const IrInst *inst) {
  if (inst->op == OP_CVTA) return inst->space == SPACE_LOCAL;
  return inst->op == OP_ADD && is_modular(inst) && type_bits(inst->type) == 64 && inst->src[1].kind == OPERAND_IMM &&
         (int64_t)inst->src[1].bits == (int32_t)inst->src[1].bits;
}

static bool note_access(const Splitter *splitter, const IrInst *inst, Place place) {
  Variable *variable = place.variable;
  uint32_t size = ir_access_size(inst), element = ir_type_size(inst->type);
  uint64_t begin = (uint64_t)place.offset + (uint64_t)inst->offset;
  if ((inst->op != OP_LD && inst->op != OP_ST) || inst->order != ORDER_WEAK || variable->stays ||
      (inst->space != SPACE_GENERIC && inst->space != SPACE_LOCAL) || begin > variable->symbol->size ||
      size > variable->symbol->size - begin)
    return false;
  if (begin % (splitter->pass->function->kind == FUNCTION_HOST ? element : size)) return false;
  if (!variable->bytes) variable->bytes = NEW_ARRAY(splitter->pass->scratch, Byte, variable->symbol->size + 1);
  for (uint32_t i = 0; i < size; i++) variable->bytes[begin + i].accessed = true;
  for (uint32_t i = 0; i <= size; i += element) variable->bytes[begin + i].cut = true;
  return true;
}

static void survey(Splitter *splitter) {
  const IrFunction *function = splitter->pass->function;
  EACH_BLOCK (block, function)
    IR_EACH_INST (inst, block) {
      Variable *target = inst->op == OP_ASSIGN ? place_of(splitter, inst->src[0]).variable : NULL;
      if (target) target->is_pointed_at = true;
      if (inst->op == OP_ASSIGN || inst->op == OP_PHI) continue;
      for (uint32_t i = 0; i < inst->src_count; i++) {
        Place place = place_of(splitter, inst->src[i]);
        if (!place.variable) continue;
        if (!i && derives_address(inst)) {
          place.offset += inst->op == OP_ADD ? (int64_t)inst->src[1].bits : 0;
          splitter->places[inst->dst[0]] = place;
        } else if (i || !ir_is_access(inst) || !note_access(splitter, inst, place)) {
          place.variable->stays = true;
        }
      }
    }
  EACH_BLOCK (block, function)
    EACH_PHI (phi, block)
      EACH_SOURCE (source, phi) {
        Variable *variable = place_of(splitter, *source).variable;
        if (variable) variable->stays = true;
      }
}

// Each part starts out unset. Like the accesses, the parts have 1, 2, 4 or 8 bytes and are aligned.
static void make_parts(IrFunction *function, const Variable *variable) {
  Byte *bytes = variable->bytes;
  for (uint32_t at = 0, size; at < variable->symbol->size; at += size) {
    size = 1;
    if (!bytes[at].accessed) continue;
    for (uint32_t end = 1; end < WIDEST_PART && !bytes[at + end].cut;)
      if (++end == 2 * size && at % end == 0) size = end;
    IrType type = bits_type(MAX(size, 2));
    bytes[at].size = (uint8_t)size;
    bytes[at].reg = ir_new_reg(function, type);
    IrInst *unset = ir_add_inst(function, function->blocks.items[0]->first, OP_UNSET, type, bytes[at].reg, 0, NULL);
    unset->variable = variable->symbol->source.name ? &variable->symbol->source : NULL;
    unset->span = variable->symbol->source.span;
    unset->offset = at;
  }
}

// The low bits of `value`, read as `from`, extended or cut to a register of `bytes`.
static IrOperand resize(IrFunction *function, IrInst *before, IrOperand value, IrType from, uint32_t bytes) {
  if (value.kind == OPERAND_REG && ir_type_size(from) == bytes && type_bits(reg_type(function, value.reg)) == 8 * bytes)
    return value;
  IrInst *cvt = ADD_VALUE(function, before, OP_CVT, unsigned_type(bytes), value);
  cvt->from = ir_is_signed(from) ? from : unsigned_type(ir_type_size(from));
  return result_of(cvt);
}

// The `size` bytes from `part` on, as one value. The two halves of an aligned access are aligned too.
// Recurses three levels at most.
static IrOperand read_parts(IrFunction *function, IrInst *load, const Byte *part, uint32_t size) {
  if (part->size == size) return ir_reg(part->reg);
  IrOperand low = read_parts(function, load, part, size / 2);
  IrOperand high = read_parts(function, load, part + size / 2, size / 2);
  if (size > 2) return result_of(ADD_VALUE(function, load, OP_PACK, bits_type(size), low, high));
  high = result_of(ADD_VALUE(function, load, OP_SHL, TY_B16, high, ir_imm(8)));
  return result_of(ADD_VALUE(function, load, OP_OR, TY_B16, resize(function, load, low, TY_U8, 2), high));
}

// Recurses three levels at most.
static void write_parts(const Pass *pass, IrInst *store, Place place, uint32_t size, IrOperand value) {
  IrFunction *function = pass->function;
  const Byte *part = &place.variable->bytes[place.offset];
  if (part->size == size) {
    ir_add_copy(function, store, part->reg, value);
    const IrVariable *source = &place.variable->symbol->source;
    bool is_users = source->name && source_is_users(pass->module->sources, source->span);
    if (!is_users && !(source->type && place.variable->is_pointed_at)) return;
    IrInst *marker = ir_add_inst(function, store, OP_ASSIGN, bits_type(MAX(size, 2)), 0, 1, &value);
    marker->variable = source;
    marker->offset = place.offset;
    return;
  }
  IrOperand halves[2] = {value, value};
  if (size == 2) {
    halves[1] = result_of(ADD_VALUE(function, store, OP_SHR, TY_U16, value, ir_imm(8)));
  } else {
    IrInst *unpack = ir_new_inst(function, OP_UNPACK, bits_type(size), 2, 1);
    unpack->src[0] = value;
    unpack->span = store->span;
    for (int i = 0; i < 2; i++) halves[i] = ir_reg(unpack->dst[i] = ir_new_reg(function, bits_type(size / 2)));
    ir_insert(store->block, store, unpack);
  }
  write_parts(pass, store, place, size / 2, halves[0]);
  place.offset += size / 2;
  write_parts(pass, store, place, size / 2, halves[1]);
}

static void replace_access(const Pass *pass, IrInst *inst, Place place) {
  IrFunction *function = pass->function;
  uint32_t size = ir_type_size(inst->type);
  place.offset += inst->offset;
  for (uint32_t i = 0; i < ir_access_size(inst) / size; i++, place.offset += size) {
    if (inst->op == OP_LD) {
      IrOperand value = read_parts(function, inst, &place.variable->bytes[place.offset], size);
      uint32_t held = ir_type_size(reg_type(function, inst->dst[i]));
      ir_add_copy(function, inst, inst->dst[i], resize(function, inst, value, inst->type, held));
    } else {
      IrOperand value = inst->src[i + 1];
      uint32_t held = value.kind == OPERAND_REG ? ir_type_size(reg_type(function, value.reg)) : 0;
      if (held > MAX(size, 2)) value = resize(function, inst, value, bits_type(held), MAX(size, 2));
      write_parts(pass, inst, place, size, value);
    }
  }
}

bool pass_split_locals(Pass *pass) {
  IrFunction *function = pass->function;
  if (!function->locals.count) return false;
  Splitter splitter = {pass, NEW_ARRAY(pass->scratch, Variable, function->locals.count),
                       NEW_ARRAY(pass->scratch, Place, function->regs.count), function->regs.count};
  uint64_t largest = function->kind == FUNCTION_HOST ? LARGEST_ON_HOST : LARGEST_ON_DEVICE;
  VEC_EACH (local, function->locals)
    splitter.variables[(*local)->index] = (Variable){*local, .stays = (*local)->size > largest};
  survey(&splitter);

  bool changed = false;
  for (uint32_t i = 0; i < function->locals.count; i++) {
    if (splitter.variables[i].stays || !splitter.variables[i].bytes) continue;
    make_parts(function, &splitter.variables[i]);
    changed = true;
  }
  EACH_BLOCK (block, function)
    IR_EACH_INST (inst, block) {
      Place place = inst->src_count ? place_of(&splitter, inst->src[0]) : (Place){0};
      if (!place.variable || place.variable->stays) continue;
      if (ir_is_access(inst)) replace_access(pass, inst, place);
      if (inst->op == OP_ASSIGN && inst->variable->type->kind == SOURCE_POINTER) {
        inst->points_at = &place.variable->symbol->source;
        inst->offset = place.offset;
        inst->src[0] = ir_imm(0);
      } else {
        ir_remove(inst);
      }
    }
  if (changed) pass_build_ssa(pass);
  return changed;
}
