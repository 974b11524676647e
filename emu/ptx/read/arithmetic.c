// Instructions that are one opcode as they stand, and arithmetic that expands (PTX ISA 9.7.1 to 9.7.4).
#include "ptx/read/reader.h"
#include <string.h>

void ptx_read_plain(Reader *reader, const Instruction *in) {
  IrOperand sources[MOST_OPERANDS];
  IrReg result = ptx_destination(reader, in->operands[0], ptx_result_type(&in->model), FIT_EXACT);
  for (uint32_t i = 1; i < in->operand_count; i++) sources[i - 1] = SOURCE(i, ir_source_type(&in->model, i - 1));
  ptx_emit(reader, &in->model, 1, &result, in->operand_count - 1, sources);
}

// A float mad is an fma.
void ptx_read_fma(Reader *reader, const Instruction *in) {
  Instruction fused = *in;
  IrType type = in->model.type;
  fused.model.op = OP_FMA;
  if (!ptx_has(in, "relu")) {
    ptx_read_plain(reader, &fused);
    return;
  }
  IrOperand sum = STEP_AS(&fused.model, SOURCE(1, type), SOURCE(2, type), SOURCE(3, type));
  ptx_assign(reader, in->operands[0], type, STEP_AS(MODEL(MAX, type, .mods = MOD_NAN), sum, ir_imm(0)));
}

// Each function has one carry flag, under a name that no text can spell.
static IrReg carry_flag(Reader *reader) {
  TableEntry *entry = table_entry(&reader->outermost->names, "carry flag", strlen("carry flag"));
  if (!entry->value) {
    Name flag = {.value = ir_reg(ir_new_reg(reader->function, TY_PRED))};
    entry->value = arena_copy(reader->arena, &flag, sizeof flag);
  }
  return ((const Name *)entry->value)->value.reg;
}

// add.cc, addc, sub.cc, subc, mad.cc and madc. A subtraction adds the complement, so it sets the flag where it does not
// borrow. The ISA does not say so, but nvcc's 128-bit division reads that flag with addc.
void ptx_read_carry(Reader *reader, const Instruction *in) {
  IrType type = ptx_sized(TY_U8, ir_type_size(in->model.type));
  IrOperand a = SOURCE(1, type), b = SOURCE(2, type), carry = ir_reg(carry_flag(reader));
  if (in->operand_count == 4) {
    a = STEP_AS(MODEL(MUL, in->model.type, .mods = in->model.mods), a, b);
    b = SOURCE(3, type);
  }
  bool subtracts = in->name[0] == 's', takes_carry = in->name[3] == 'c';
  if (subtracts) b = STEP(NOT, ptx_sized(TY_B8, ir_type_size(type)), b);
  IrInst step = {.op = OP_ADD, .type = type}, wrapped = {.op = OP_SETP, .type = type, .mode = MODE_LT};
  IrOperand result = STEP_AS(&step, a, b);
  IrInst *counted = reader->last_step;
  IrOperand carries = STEP_AS(&wrapped, result, a);
  if (takes_carry || subtracts) {
    IrOperand partial = result;
    result = STEP_AS(&step, partial, takes_carry ? STEP(SELP, type, ir_imm(1), ir_imm(0), carry) : ir_imm(1));
    carries = STEP(OR, TY_PRED, carries, STEP_AS(&wrapped, result, partial));
  }
  if (ptx_has(in, "cc")) ptx_copy(reader, carry.reg, carries);
  ptx_assign(reader, in->operands[0], type, result);
  reader->last_step = counted;
}

// The byte or half at `index`, extended to 32 bits.
static IrOperand part_of(Reader *reader, IrOperand word, IrType type, uint32_t width, uint32_t index) {
  return STEP(BFE, type, word, ir_imm((uint64_t)index * width), ir_imm(width));
}

// dp4a and dp2a.
void ptx_read_dot_product(Reader *reader, const Instruction *in) {
  uint32_t count = (uint32_t)(in->name[2] - '0'), first_byte = in->model.mods & MOD_HI ? 2 : 0;
  IrOperand a = SOURCE(1, TY_U32), b = SOURCE(2, TY_U32), sum = SOURCE(3, TY_U32);
  for (uint32_t i = 0; i < count; i++)
    sum = STEP(MAD, TY_S32, part_of(reader, a, in->types[0], 32 / count, i),
               part_of(reader, b, in->types[1], 8, first_byte + i), sum);
  ptx_assign(reader, in->operands[0], TY_U32, sum);
}

static IrOperand combine_parts(Reader *reader, const Instruction *in, IrOperand a, IrOperand b) {
  const char *operation = in->name + 1;
  if (!strncmp(operation, "add", 3)) return STEP(ADD, TY_S32, a, b);
  if (!strncmp(operation, "sub", 3)) return STEP(SUB, TY_S32, a, b);
  if (!strncmp(operation, "min", 3)) return STEP(MIN, TY_S32, a, b);
  if (!strncmp(operation, "max", 3)) return STEP(MAX, TY_S32, a, b);
  if (!strncmp(operation, "abs", 3)) return STEP(ABS, TY_S32, STEP(SUB, TY_S32, a, b));
  if (!strncmp(operation, "set", 3))
    return STEP(SELP, TY_U32, ir_imm(1), ir_imm(0), STEP_AS(MODEL(SETP, TY_S32, .mode = in->model.mode), a, b));
  IrOperand sum = STEP(ADD, TY_S32, a, b); // the average rounds away from zero
  IrOperand rounding = STEP(SELP, TY_S32, ir_imm(1), ir_imm(0), COMPARE(GE, TY_S32, sum, ir_imm(0)));
  return STEP(SHR, TY_S32, STEP(ADD, TY_S32, sum, rounding), ir_imm(1));
}

// The SIMD video instructions, on two halves or four bytes.
void ptx_read_packed(Reader *reader, const Instruction *in) {
  for (uint32_t i = 0; i < 3; i++)
    if (in->operands[i]->kind == TERM_NAME && strchr(in->operands[i]->name, '.') &&
        !ptx_find(reader, in->operands[i]->name))
      ptx_unsupported(reader, in->operands[i]->span, "'%s' with a selector or a mask on an operand is not supported",
                      in->name);
  uint32_t count = (uint32_t)(in->name[strlen(in->name) - 1] - '0'), width = 32 / count;
  const IrType *types = in->types[2] ? in->types + 1 : in->types;
  IrType narrow = ptx_sized(ir_is_signed(in->types[0]) ? TY_S8 : TY_U8, width / 8);
  IrOperand a = SOURCE(1, TY_U32), b = SOURCE(2, TY_U32), c = SOURCE(3, TY_U32),
            result = ptx_has(in, "add") ? c : ir_imm(0);
  for (uint32_t i = 0; i < count; i++) {
    IrOperand part =
        combine_parts(reader, in, part_of(reader, a, types[0], width, i), part_of(reader, b, types[1], width, i));
    if (in->model.mods & MOD_SAT)
      part = CONVERT(TY_U32, TY_U16, STEP_AS(MODEL(CVT, narrow, .from = TY_S32, .mods = MOD_SAT), part));
    result = ptx_has(in, "add") ? STEP(ADD, TY_S32, result, part)
                                : STEP(BFI, TY_B32, part, result, ir_imm((uint64_t)i * width), ir_imm(width));
  }
  ptx_assign(reader, in->operands[0], TY_U32, result);
}
