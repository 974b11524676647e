// Texture and surface objects (PTX ISA 9.7.10 and 9.7.11). The runtime does the sampling, one channel at a time.
#include "ptx/read/reader.h"
#include <string.h>

static IrOperand runtime_function(Reader *reader, const char *name, IrType result, const IrType *parameters) {
  return ir_address(ir_runtime_function(reader->module, SIDE_DEVICE, name, result, parameters, reader->span));
}

// [object, {layer, x, y, z}]
typedef struct Place {
  IrOperand object, layer, coordinates[3];
  uint32_t dimensions;
} Place;

static Place place_in(Reader *reader, const Instruction *in, const Term *term, IrType type) {
  uint32_t layered = ptx_has(in, "a1d") || ptx_has(in, "a2d");
  Place place = {ir_imm(0),
                 ir_imm(0),
                 {ir_imm(0), ir_imm(0), ir_imm(0)},
                 ptx_has(in, "3d")                         ? 3
                 : ptx_has(in, "2d") || ptx_has(in, "a2d") ? 2
                                                           : 1};
  if (term->kind != TERM_ADDRESS || term->parts.count != 2) {
    ptx_error(reader, term->span, "this operand must be an object and its coordinates, such as [%%rd1, {%%f1, %%f2}]");
    return place;
  }
  place.object = ptx_source(reader, term->parts.first, TY_U64, FIT_EXACT);
  const Term *elements[4];
  ptx_elements(reader, term->parts.last, layered + place.dimensions == 3 ? 4 : layered + place.dimensions, elements);
  if (layered) place.layer = ptx_source(reader, elements[0], TY_U32, FIT_EXACT);
  for (uint32_t i = 0; i < place.dimensions; i++)
    place.coordinates[i] = ptx_source(reader, elements[layered + i], type, FIT_EXACT);
  return place;
}

void ptx_read_tex(Reader *reader, const Instruction *in) {
  static const IrType parameters[] = {TY_U64, TY_U32, TY_F32, TY_F32, TY_F32, TY_S32, TY_U32, TY_NONE};
  IrOperand fetch = runtime_function(reader, PTX_TEXTURE_FETCH, TY_U32, parameters);
  Place at = place_in(reader, in, in->operands[1], in->types[1]);
  IrOperand sources[] = {fetch,
                         at.object,
                         ir_imm(in->types[1] == TY_S32 ? 0 : at.dimensions),
                         at.coordinates[0],
                         at.coordinates[1],
                         at.coordinates[2],
                         at.layer,
                         ir_imm(0)};
  for (uint32_t i = 1; i < COUNT_OF(sources); i++) // a result may overwrite a coordinate
    if (sources[i].kind == OPERAND_REG) sources[i] = STEP(MOV, parameters[i - 1], sources[i]);
  IrReg results[4];
  ptx_destinations(reader, in->operands[0], in->types[0], FIT_EXACT, 4, results);
  for (uint32_t i = 0; i < 4; i++) {
    sources[COUNT_OF(sources) - 1] = ir_imm(i);
    ptx_emit(reader, MODEL(CALL, TY_NONE, .mods = i ? MOD_UNCOUNTED : 0), 1, &results[i], COUNT_OF(sources), sources);
  }
}

// suld.b and sust.b. Outside the surface the address is null, which faults as .trap asks; .zero skips the access.
void ptx_read_surface(Reader *reader, const Instruction *in) {
  static const IrType parameters[] = {TY_U64, TY_S32, TY_S32, TY_S32, TY_NONE};
  if (ptx_has(in, "clamp")) ptx_unsupported(reader, reader->span, "'%s' with .clamp is not supported", in->name);
  IrOperand locate = runtime_function(reader, "__surface_address", TY_U64, parameters);
  bool loads = !strcmp(in->name, "suld");
  Place at = place_in(reader, in, in->operands[loads], TY_S32);
  IrOperand z = at.dimensions == 3 ? at.coordinates[2] : at.layer;
  IrOperand sources[5] = {ir_reg(ir_new_reg(reader->function, TY_B64))};
  ptx_emit(reader, MODEL(CALL, TY_NONE, .mods = MOD_UNCOUNTED), 1, &sources[0].reg,
           OPERANDS(locate, at.object, at.coordinates[0], at.coordinates[1], z));
  IrReg results[4];
  if (loads)
    ptx_destinations(reader, in->operands[0], in->model.type, FIT_WIDER, in->lanes, results);
  else
    ptx_sources(reader, in->operands[1], in->model.type, FIT_WIDER, in->lanes, sources + 1);
  for (uint32_t i = 0; loads && i < in->lanes; i++) ptx_copy(reader, results[i], ir_imm(0));
  IrBlock *after = ptx_has(in, "zero") ? ptx_only_if(reader, COMPARE(NE, TY_U64, sources[0], ir_imm(0))) : NULL;
  IrInst access = {.op = loads ? OP_LD : OP_ST, .type = in->model.type, .space = SPACE_GLOBAL};
  ptx_emit(reader, &access, loads ? in->lanes : 0, results, loads ? 1 : 1 + in->lanes, sources);
  if (after) ptx_enter(reader, after);
}

static bool is_fetch(const IrInst *inst) {
  return inst->op == OP_CALL && inst->src[0].kind == OPERAND_SYMBOL && inst->mods & MOD_UNCOUNTED &&
         !strcmp(inst->src[0].symbol->link_name, PTX_TEXTURE_FETCH);
}

// tex always has four results, and most textures have one channel. The optimizer must keep every call.
void ptx_drop_unread_channels(IrFunction *function, Arena *scratch) {
  bool *is_read = NEW_ARRAY(scratch, bool, function->regs.count);
  VEC_EACH (block, function->blocks)
    IR_EACH_INST (inst, *block)
      for (uint32_t i = 0; i < inst->src_count; i++)
        if (inst->src[i].kind == OPERAND_REG) is_read[inst->src[i].reg] = true;
  VEC_EACH (block, function->blocks)
    IR_EACH_INST (inst, *block)
      if (is_fetch(inst) && !is_read[inst->dst[0]]) ir_remove(inst);
}
