// Spells one instruction. The IR leaves out modifiers that change nothing, and PTX insists on some of them.
#include "ptx/print/printer.h"
#include <string.h>

static void dot(Text *opcode, const char *word) {
  if (word) text_format(opcode, ".%s", word);
}

static bool is_bfloat(IrType type) { return type == TY_BF16 || type == TY_BF16X2; }

// The same operation, on a type for which PTX has it.
static IrType legal_type(const IrInst *inst) {
  IrType type = inst->type;
  bool is_bits = TYPES_BITS >> type & 1;
  uint32_t size = MAX(ir_type_size(type), 1);
  switch (inst->op) {
  case OP_LD:
  case OP_ST:
  case OP_SELP: return ir_is_half(type) ? ptx_sized(TY_B8, size) : type;
  case OP_NEG: return ir_is_float(type) ? type : ptx_sized(TY_S8, size);
  case OP_SETP: return is_bits && inst->mode > MODE_NE ? ptx_sized(TY_U8, size) : type;
  default: return type;
  }
}

static bool holds_every(IrType to, IrType from) {
  if (ir_is_signed(to) == ir_is_signed(from)) return ir_type_size(to) >= ir_type_size(from);
  return ir_is_signed(to) && ir_type_size(to) > ir_type_size(from);
}

static IrRound legal_round(const IrInst *inst) {
  IrRound or_nearest = inst->round ? inst->round : ROUND_RN;
  if (inst->op == OP_CVT && !ir_is_float(inst->type))
    return !ir_is_float(inst->from) ? ROUND_NONE : inst->round ? inst->round : ROUND_RZI;
  if (!ir_is_float(inst->type) || inst->mods & (MOD_APPROX | MOD_FULL)) return ROUND_NONE;
  switch (inst->op) {
  case OP_CVT:
    if (inst->type == inst->from) return inst->round >= ROUND_RNI ? inst->round : ROUND_NONE;
    return ir_is_float(inst->from) && ir_type_size(inst->type) > ir_type_size(inst->from) ? ROUND_NONE : or_nearest;
  case OP_MUL: // all fusing has been done, and .rn tells ptxas to do no more
  case OP_FMA:
  case OP_DIV:
  case OP_RCP:
  case OP_SQRT: return or_nearest;
  default: return inst->round;
  }
}

static uint32_t legal_mods(const IrInst *inst) {
  uint32_t mods = inst->mods;
  if (inst->op == OP_CVT && !ir_is_float(inst->type) && !ir_is_float(inst->from) && holds_every(inst->type, inst->from))
    mods &= ~MOD_SAT;
  if (inst->op == OP_LD && inst->space != SPACE_GLOBAL) mods &= ~MOD_NC;
  return mods & ~MOD_TO;
}

static bool needs_sm_90(const IrInst *inst) {
  if (inst->op == OP_CVT)
    return (is_bfloat(inst->type) || is_bfloat(inst->from)) && inst->type != TY_F32 && inst->from != TY_F32;
  return is_bfloat(legal_type(inst)) && inst->op != OP_FMA && (inst->op < OP_ABS || inst->op > OP_MAX);
}

static void spell_ordering(Text *opcode, const IrInst *inst) {
  bool is_atomic = inst->op == OP_ATOM || inst->op == OP_RED;
  bool is_private = inst->space == SPACE_LOCAL || inst->space == SPACE_CONST || inst->space == SPACE_PARAM;
  bool stated = !is_private && inst->order > (is_atomic ? ORDER_RELAXED : ORDER_WEAK);
  if (stated) dot(opcode, ptx_orders.words[inst->order]);
  if (inst->op == OP_FENCE || (stated && inst->order != ORDER_VOLATILE) || (is_atomic && inst->scope != SCOPE_GPU))
    dot(opcode, ptx_scopes.words[inst->scope]);
}

// Modifiers stand in the order in which nvcc writes them.
static const char *opcode_of(Printer *printer, const IrInst *inst) {
  Text opcode = {.arena = printer->arena};
  IrOp op = inst->op;
  text_string(&opcode, inst->mods & MOD_UNALIGNED ? "barrier" : ir_ops[op].name ? ir_ops[op].name : "mov");
  if (op == OP_SHFL || op == OP_VOTE || op == OP_REDUX) dot(&opcode, "sync");
  if (op == OP_BAR && inst->mode != MODE_ARRIVE) dot(&opcode, inst->mode ? "red" : "sync");
  if (inst->mods & MOD_TO) dot(&opcode, "to");
  spell_ordering(&opcode, inst);
  if (inst->space != SPACE_HOST) dot(&opcode, ptx_spaces.words[inst->space]);
  dot(&opcode, ptx_modes.words[inst->mode]);
  if (op == OP_MATCH) dot(&opcode, "sync");
  if (op == OP_SHF && !(inst->mods & MOD_CLAMP)) dot(&opcode, "wrap");
  if ((op == OP_ATOM || op == OP_RED) && ir_is_half(inst->type)) dot(&opcode, "noftz");
  bool multiplies = op == OP_MUL || op == OP_MAD || op == OP_MUL24 || op == OP_MAD24;
  if (multiplies && !ir_is_float(inst->type) && !(inst->mods & (MOD_HI | MOD_WIDE))) dot(&opcode, "lo");
  dot(&opcode, ptx_rounds.words[legal_round(inst)]);
  static const IrMod in_order[] = {MOD_HI,  MOD_WIDE, MOD_APPROX, MOD_FULL,     MOD_FTZ,
                                   MOD_SAT, MOD_NC,   MOD_CLAMP,  MOD_SHIFTAMT, MOD_NAN};
  for (size_t i = 0; i < COUNT_OF(in_order); i++)
    if (legal_mods(inst) & in_order[i]) dot(&opcode, ptx_mods.words[__builtin_ctz(in_order[i])]);
  uint32_t lanes = op == OP_LD ? inst->dst_count : op == OP_ST ? inst->src_count - 1 : 1;
  if (lanes > 1) text_format(&opcode, ".v%u", lanes);
  if (op == OP_BAR && inst->dst_count) dot(&opcode, inst->mode == MODE_POPC ? "u32" : "pred");
  if (ir_ops[op].types != TYPES_NONE) dot(&opcode, ptx_types.words[legal_type(inst)]);
  if (op == OP_CVT) dot(&opcode, ptx_types.words[inst->from]);
  return opcode.chars;
}

static const char *results_of(Printer *printer, const IrInst *inst) {
  Text results = {.arena = printer->arena};
  bool is_pair = inst->op == OP_SHFL || inst->op == OP_MATCH, in_braces = inst->dst_count > 1 && !is_pair;
  for (uint32_t i = 0; i < inst->dst_count; i++)
    text_format(&results, "%s%s", !i ? "" : is_pair ? "|" : ", ", ptx_register_name(printer, inst->dst[i]));
  return in_braces ? arena_format(printer->arena, "{%s}", results.chars) : results.chars;
}

static const char *source_of(Printer *printer, const IrInst *inst, uint32_t index) {
  IrOperand source = inst->src[index];
  IrType type = ir_source_type(inst, index);
  if (inst->op == OP_CVTA && source.kind == OPERAND_SYMBOL && source.symbol->space == inst->space &&
      !(inst->mods & MOD_TO))
    return ptx_operand_text(printer, source, type);
  bool is_vector = inst->op == OP_PACK || (inst->op == OP_ST && inst->src_count > 2);
  // The elements of a vector have one width, so a narrow constant takes that of the registers beside it.
  for (uint32_t i = 1; is_vector && inst->op == OP_ST && source.kind == OPERAND_IMM && i < inst->src_count; i++)
    if (inst->src[i].kind == OPERAND_REG && ir_type_size(inst->type) < 4)
      type = printer->function->regs.items[inst->src[i].reg].type;
  if (is_vector || inst->op == OP_CVTA || inst->op == OP_ISSPACEP || inst->op == OP_UNPACK)
    return ptx_in_register(printer, source, type);
  return ptx_legal_operand(printer, source, type == inst->type ? legal_type(inst) : type);
}

static const char *operands_of(Printer *printer, const IrInst *inst) {
  Text operands = {.arena = printer->arena}, values = {.arena = printer->arena};
  uint32_t accesses = ir_is_access(inst);
  const char *address = accesses ? ptx_address_text(printer, inst) : NULL;
  for (uint32_t i = accesses; i < inst->src_count; i++) {
    bool whole_block = inst->op == OP_BAR && i == 1 && inst->src[i].kind == OPERAND_IMM && !inst->src[i].bits;
    if (!whole_block) ptx_list(&values, source_of(printer, inst, i));
  }
  text_string(&operands, inst->dst_count ? results_of(printer, inst) : "");
  if (address) ptx_list(&operands, address);
  bool in_braces = inst->op == OP_PACK || (inst->op == OP_ST && inst->src_count > 2);
  if (values.length) ptx_list(&operands, in_braces ? arena_format(printer->arena, "{%s}", values.chars) : values.chars);
  return operands.chars;
}

static void print_tex(Printer *printer, const IrInst *call) {
  enum { OBJECT = 1, DIMENSIONS, X, LAYER = X + 3, CHANNEL };
  uint32_t dimensions = (uint32_t)MIN(call->src[DIMENSIONS].bits, 3);
  uint32_t layered = dimensions % 3 && (call->src[LAYER].kind != OPERAND_IMM || call->src[LAYER].bits);
  Text coordinates = {.arena = printer->arena}, results = {.arena = printer->arena};
  if (layered) ptx_list(&coordinates, ptx_in_register(printer, call->src[LAYER], TY_U32));
  const char *last = NULL;
  for (uint32_t i = 0; i < MAX(dimensions, 1); i++)
    ptx_list(&coordinates, last = ptx_in_register(printer, call->src[X + i], TY_F32));
  if (layered + dimensions == 3) ptx_list(&coordinates, last); // a vector has no size 3
  for (uint32_t i = 0; i < 4; i++)
    ptx_list(&results, call->dst_count && i == call->src[CHANNEL].bits % 4 ? ptx_register_name(printer, call->dst[0])
                                                                           : ptx_temporary(printer, TY_F32));
  const char *object = ptx_in_register(printer, call->src[OBJECT], TY_U64);
  ptx_print_statement(printer,
                      arena_format(printer->arena, "tex.%s%ud.v4.f32.%s", layered ? "a" : "", MAX(dimensions, 1),
                                   dimensions ? "f32" : "s32"),
                      arena_format(printer->arena, "{%s}, [%s, {%s}]", results.chars, object, coordinates.chars));
}

// PTX has no selp.pred.
static void print_predicate_choice(Printer *printer, const IrInst *inst) {
  const char *chosen = ptx_temporary(printer, TY_PRED);
  ptx_print_move(printer, "", chosen, inst->src[1], TY_PRED);
  ptx_print_move(printer, arena_format(printer->arena, "@%s ", ptx_in_register(printer, inst->src[2], TY_PRED)), chosen,
                 inst->src[0], TY_PRED);
  ptx_print_statement(printer, "mov.pred",
                      arena_format(printer->arena, "%s, %s", ptx_register_name(printer, inst->dst[0]), chosen));
}

// Nor has it a red that acquires.
static void print_as_atom(Printer *printer, const IrInst *red) {
  IrInst atom = *red;
  atom.op = OP_ATOM;
  const char *operands = operands_of(printer, red);
  ptx_print_statement(printer, opcode_of(printer, &atom),
                      arena_format(printer->arena, "%s, %s", ptx_temporary(printer, red->type), operands));
}

bool ptx_is_tex(const IrInst *inst) {
  return inst->op == OP_CALL && inst->src_count == 8 && inst->src[0].kind == OPERAND_SYMBOL &&
         inst->src[2].kind == OPERAND_IMM && inst->src[7].kind == OPERAND_IMM &&
         !strcmp(inst->src[0].symbol->link_name, PTX_TEXTURE_FETCH);
}

void ptx_print_instruction(Printer *printer, const IrInst *inst) {
  printer->needs_sm_90 |= inst->op != OP_MOV && needs_sm_90(inst);
  if (ptx_is_tex(inst))
    print_tex(printer, inst);
  else if (inst->op == OP_CALL)
    ptx_print_call(printer, inst);
  else if (inst->op == OP_RET)
    ptx_print_return(printer, inst);
  else if (inst->op == OP_MOV)
    ptx_print_move(printer, "", ptx_register_name(printer, inst->dst[0]), inst->src[0], inst->type);
  else if (inst->op == OP_SELP && inst->type == TY_PRED)
    print_predicate_choice(printer, inst);
  else if (inst->op == OP_RED && (inst->order == ORDER_ACQUIRE || inst->order == ORDER_ACQ_REL))
    print_as_atom(printer, inst);
  else
    ptx_print_statement(printer, opcode_of(printer, inst), operands_of(printer, inst));
}
