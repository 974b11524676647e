// Prints a function: its heading, its declarations, and its blocks with the moves that their phis stand for.
#include "ptx/print/printer.h"
#include <inttypes.h>

typedef struct Move {
  IrReg to;
  IrOperand from;
} Move;

typedef VEC(Move) Moves;

typedef struct Layout {
  const IrBlock *shown; // the block itself or, for one that would be only a jump, where that leads
  const IrBlock *next;  // the shown block after it
  Moves moves[2];       // on the way to each of its targets
  uint32_t label;       // 0 if nothing branches to it
} Layout;

static Moves moves_between(Printer *printer, uint32_t pred_index, const IrBlock *to) {
  Moves moves = {0};
  IR_EACH_INST (phi, to) {
    if (phi->op != OP_PHI) break;
    IrOperand source = phi->src[pred_index];
    const IrInst *def = ir_def_of(printer->function, source);
    bool needless = def && (def->op == OP_UNSET || printer->home[source.reg] == printer->home[phi->dst[0]]);
    if (ptx_is_printed_phi(phi) && !needless) VEC_PUSH(printer->arena, moves, (Move){phi->dst[0], source});
  }
  return moves;
}

static bool is_only_a_jump(const IrBlock *block, const Layout *layout) {
  if (!block->index || ir_is_header(block) || ir_target_count(block->last) != 1 || layout->moves[0].count) return false;
  for (const IrInst *inst = block->first; inst != block->last; inst = inst->next)
    if (ptx_is_printed(inst)) return false;
  return true;
}

// Of a two-way branch's targets, the one that the guarded `bra` goes to. The other may then follow with no jump.
static uint32_t taken_side(const Layout *layouts, const IrBlock *block) {
  return layouts[block->last->target[0]->index].shown == layouts[block->index].next;
}

static Layout *lay_out(Printer *printer) {
  const IrFunction *function = printer->function;
  Layout *layouts = NEW_ARRAY(printer->arena, Layout, function->blocks.count);
  VEC_EACH (block, function->blocks) {
    layouts[(*block)->index].shown = *block;
    for (uint32_t i = 0; i < (*block)->preds.count; i++) {
      const IrBlock *pred = (*block)->preds.items[i];
      layouts[pred->index].moves[pred->last->target[0] != *block] = moves_between(printer, i, *block);
    }
  }
  const IrBlock *next = NULL;
  for (uint32_t i = function->blocks.count; i-- > 0;) {
    const IrBlock *block = function->blocks.items[i];
    layouts[i].next = next;
    if (is_only_a_jump(block, &layouts[i]))
      layouts[i].shown = layouts[block->last->target[0]->index].shown;
    else
      next = block;
  }
  VEC_EACH (block, function->blocks) {
    const IrInst *branch = (*block)->last;
    for (uint32_t side = 0; layouts[(*block)->index].shown == *block && side < ir_target_count(branch); side++) {
      const IrBlock *target = layouts[branch->target[side]->index].shown;
      if (target != layouts[(*block)->index].next || (branch->src_count && side == taken_side(layouts, *block)))
        layouts[target->index].label = 1;
    }
  }
  for (uint32_t i = 0, count = 0; i < function->blocks.count; i++)
    if (layouts[i].label) layouts[i].label = ++count;
  return layouts;
}

// A register that the moves overwrite is copied first, and the copy is read in its place.
static const char *surviving(Printer *printer, IrOperand operand, const Moves *moves, uint32_t count) {
  for (uint32_t i = 0; operand.kind == OPERAND_REG && i < count; i++) {
    if (printer->home[moves->items[i].to] != printer->home[operand.reg]) continue;
    IrType type = printer->function->regs.items[operand.reg].type;
    const char *copy = ptx_temporary(printer, type);
    ptx_print_move(printer, "", copy, operand, type);
    return copy;
  }
  return NULL;
}

// The phis of a block all take their values at once.
static void print_moves(Printer *printer, const char *guard, const Moves *moves) {
  const char **copies = NEW_ARRAY(printer->arena, const char *, moves->count);
  for (uint32_t i = 0; i < moves->count; i++) copies[i] = surviving(printer, moves->items[i].from, moves, i);
  for (uint32_t i = 0; i < moves->count; i++) {
    const char *to = ptx_register_name(printer, moves->items[i].to);
    IrType type = printer->function->regs.items[moves->items[i].to].type;
    if (copies[i])
      ptx_print_statement(printer, arena_format(printer->arena, "%smov.%s", guard, ptx_bits_name(type)),
                          arena_format(printer->arena, "%s, %s", to, copies[i]));
    else
      ptx_print_move(printer, guard, to, moves->items[i].from, type);
  }
}

static void print_edge(Printer *printer, const Layout *layouts, const IrBlock *block, uint32_t side,
                       const char *guard) {
  const IrBlock *target = layouts[block->last->target[side]->index].shown;
  print_moves(printer, guard, &layouts[block->index].moves[side]);
  if (*guard || target != layouts[block->index].next)
    ptx_print_statement(printer, arena_format(printer->arena, "%sbra", guard),
                        arena_format(printer->arena, "$L%u", layouts[target->index].label));
}

static void print_branch(Printer *printer, const Layout *layouts, const IrBlock *block) {
  uint32_t last_side = 0;
  if (block->last->src_count) {
    uint32_t side = taken_side(layouts, block);
    const Moves *moves = &layouts[block->index].moves[side];
    const char *predicate = surviving(printer, block->last->src[0], moves, moves->count);
    if (!predicate) predicate = ptx_in_register(printer, block->last->src[0], TY_PRED);
    print_edge(printer, layouts, block, side, arena_format(printer->arena, "@%s%s ", side ? "!" : "", predicate));
    last_side = !side;
  }
  print_edge(printer, layouts, block, last_side, "");
}

static void print_location(Printer *printer, Span span) {
  Position position = source_position(printer->module->sources, span.begin);
  if (!position.file || (position.file == printer->position.file && position.line == printer->position.line)) return;
  printer->position = position;
  uint32_t number = 0;
  while (number < printer->files.count && printer->files.items[number] != position.file) number++;
  if (number == printer->files.count) VEC_PUSH(printer->arena, printer->files, position.file);
  ptx_line(printer, "    .loc %u %u %u", number + 1, position.line, position.column);
}

static void print_blocks(Printer *printer) {
  const Layout *layouts = lay_out(printer);
  VEC_EACH (block, printer->function->blocks) {
    const Layout *layout = &layouts[(*block)->index];
    if (layout->shown != *block) continue;
    printer->origin = (PtxLine){0};
    if (layout->label) ptx_line(printer, "$L%u:", layout->label);
    IR_EACH_INST (inst, *block) {
      if (!ptx_is_printed(inst)) continue;
      bool falls_through = ir_target_count(inst) == 1 && !layout->moves[0].count &&
                           layouts[inst->target[0]->index].shown == layout->next;
      printer->origin = (PtxLine){0};
      if (!falls_through) print_location(printer, inst->span);
      printer->origin = (PtxLine){inst->span, inst};
      if (inst->op == OP_BRA)
        print_branch(printer, layouts, *block);
      else
        ptx_print_instruction(printer, inst);
    }
  }
  printer->origin = (PtxLine){0};
}

static void print_locals(Printer *printer) {
  const IrFunction *function = printer->function;
  printer->local_names = NEW_ARRAY(printer->arena, const char *, function->locals.count);
  VEC_EACH (each, function->locals) {
    const IrSymbol *local = *each;
    const char *name = printer->local_names[local->index] =
        ptx_unique_name(printer, &printer->own_names, local->source.name);
    printer->origin = (PtxLine){.span = local->source.span};
    ptx_line(printer, "    .local .align %u .b8 %s[%" PRIu64 "];", local->align, name, MAX(local->size, 1));
  }
  printer->origin = (PtxLine){0};
}

void ptx_print_function(Printer *printer, const IrFunction *function) {
  ptx_print_heading(printer, function, "");
  if (function->kind == FUNCTION_KERNEL) {
    if (function->max_threads) ptx_line(printer, ".maxntid %u", function->max_threads);
    if (function->max_threads && function->min_blocks) ptx_line(printer, ".minnctapersm %u", function->min_blocks);
    if (function->max_registers) ptx_line(printer, ".maxnreg %u", function->max_registers);
  }
  ptx_line(printer, "{");
  ptx_begin_registers(printer, function);
  uint32_t declarations = printer->lines.count; // how many registers there are is known only at the end
  for (Family family = 0; family < FAMILY_COUNT; family++) VEC_PUSH(printer->arena, printer->lines, (Line){0});
  print_locals(printer);
  ptx_blank_line(printer);
  printer->position = (Position){0};
  ptx_receive_parameters(printer);
  print_blocks(printer);
  for (Family family = 0; family < FAMILY_COUNT; family++)
    printer->lines.items[declarations + family].text = ptx_register_declaration(printer, family);
  ptx_line(printer, "}");
}
