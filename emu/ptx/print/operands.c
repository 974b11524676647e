// Names registers and spells operands. The IR allows any operand anywhere; PTX wants some in a register first.
#include "ptx/print/printer.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Every register is declared with a .b type, so that it may be read as any type of its width.
static const struct {
  const char *prefix, *type;
} families[FAMILY_COUNT] = {{"p", "pred"}, {"rs", "b16"}, {"r", "b32"}, {"rd", "b64"}, {"f", "b32"}, {"fd", "b64"}};

static Family family_of(IrType type) {
  if (type == TY_PRED) return FAMILY_P;
  if (type == TY_F32 || type == TY_F64) return type == TY_F32 ? FAMILY_F : FAMILY_FD;
  return ir_type_size(type) == 8 ? FAMILY_RD : ir_type_size(type) == 4 ? FAMILY_R : FAMILY_RS;
}

const char *ptx_bits_name(IrType type) { return families[family_of(type)].type; }

void ptx_begin_registers(Printer *printer, const IrFunction *function) {
  printer->function = function;
  printer->register_names = NEW_ARRAY(printer->arena, const char *, function->regs.count);
  printer->home = ptx_coalesce(printer->arena, function);
  memset(printer->family_sizes, 0, sizeof printer->family_sizes);
}

const char *ptx_register_declaration(Printer *printer, Family family) {
  uint32_t size = printer->family_sizes[family];
  return size ? arena_format(printer->arena, "    .reg .%-5s %%%s<%u>;", families[family].type, families[family].prefix,
                             size + 1)
              : NULL;
}

const char *ptx_temporary(Printer *printer, IrType type) {
  Family family = family_of(type);
  return arena_format(printer->arena, "%%%s%u", families[family].prefix, ++printer->family_sizes[family]);
}

const char *ptx_register_name(Printer *printer, IrReg reg) {
  if (!reg) return "_";
  reg = printer->home[reg];
  if (!printer->register_names[reg])
    printer->register_names[reg] = ptx_temporary(printer, printer->function->regs.items[reg].type);
  return printer->register_names[reg];
}

// In decimal where that is short and exact, and else as its bits.
static const char *float_text(Printer *printer, uint64_t bits, IrType type) {
  union {
    uint64_t bits;
    float narrow;
    double wide;
  } as = {bits};
  double value = type == TY_F32 ? as.narrow : as.wide;
  const char *decimal = arena_format(printer->arena, "%g", value);
  double read_back = strtod(decimal, NULL);
  if (isfinite(value) && (value == 0 || fabs(value) > 1e-30) &&
      (type == TY_F32 ? (float)read_back : read_back) == value && !(value == 0 && bits))
    return arena_format(printer->arena, "%s%s", decimal, strpbrk(decimal, ".e") ? "" : ".0");
  return arena_format(printer->arena, type == TY_F32 ? "0f%08" PRIX64 : "0d%016" PRIX64, bits);
}

static const char *constant_text(Printer *printer, uint64_t bits, IrType type) {
  if (type == TY_F32 || type == TY_F64) return float_text(printer, bits, type);
  uint32_t unused = 64 - 8 * ir_type_size(type);
  int64_t value = (int64_t)(bits << unused) >> unused;
  bool is_number = TYPES_INTEGER >> type & 1;
  if (value < 0 && !ir_is_signed(type) && (value < -4096 || !is_number))
    return arena_format(printer->arena, "0x%" PRIx64, bits);
  return arena_format(printer->arena, !is_number && value > 0xffff ? "0x%" PRIx64 : "%" PRId64, value);
}

static const char *symbol_name(const Printer *printer, const IrSymbol *symbol) {
  if (symbol->function) return printer->symbol_names[symbol->index];
  return (symbol->space == SPACE_PARAM   ? printer->parameter_names
          : symbol->space == SPACE_LOCAL ? printer->local_names
                                         : printer->symbol_names)[symbol->index];
}

const char *ptx_operand_text(Printer *printer, IrOperand operand, IrType type) {
  switch (operand.kind) {
  case OPERAND_REG: return ptx_register_name(printer, operand.reg);
  case OPERAND_IMM: return constant_text(printer, operand.bits, type);
  case OPERAND_SYMBOL: return symbol_name(printer, operand.symbol);
  default: return arena_format(printer->arena, "%%%s", ptx_specials.words[operand.special]);
  }
}

void ptx_print_statement(Printer *printer, const char *opcode, const char *operands) {
  ptx_line(printer, *operands ? "    %-23s %s;" : "    %s%s;", opcode, operands);
}

void ptx_print_move(Printer *printer, const char *guard, const char *to, IrOperand from, IrType type) {
  bool is_value = from.kind == OPERAND_REG || from.kind == OPERAND_IMM;
  type = ptx_register_type(type);
  if (!is_value) type = ptx_sized(TY_U8, ir_type_size(type));
  if (ir_is_half(type)) type = ptx_sized(TY_B8, ir_type_size(type));
  ptx_print_statement(printer, arena_format(printer->arena, "%smov.%s", guard, ptx_types.words[type]),
                      arena_format(printer->arena, "%s, %s", to, ptx_operand_text(printer, from, type)));
}

const char *ptx_in_register(Printer *printer, IrOperand operand, IrType type) {
  if (operand.kind == OPERAND_REG) return ptx_register_name(printer, operand.reg);
  const char *temporary = ptx_temporary(printer, type);
  ptx_print_move(printer, "", temporary, operand, type);
  return temporary;
}

const char *ptx_legal_operand(Printer *printer, IrOperand operand, IrType type) {
  bool has_constants = type != TY_PRED && !ir_is_half(type);
  return operand.kind == OPERAND_IMM && has_constants ? constant_text(printer, operand.bits, type)
                                                      : ptx_in_register(printer, operand, type);
}

const char *ptx_address_text(Printer *printer, const IrInst *inst) {
  IrOperand base = inst->src[0];
  int64_t offset = inst->offset;
  bool is_short = base.kind == OPERAND_REG && ir_type_size(printer->function->regs.items[base.reg].type) == 4;
  if (is_short) offset = (int32_t)offset;
  // A parameter's name is only for accesses that lie within it.
  bool by_name =
      base.kind == OPERAND_SYMBOL && base.symbol->space == inst->space && !base.symbol->function &&
      offset == (int32_t)offset &&
      (inst->space != SPACE_PARAM ||
       (offset >= 0 && (uint64_t)offset + (uint64_t)inst->dst_count * ir_type_size(inst->type) <= base.symbol->size));
  const char *text = by_name ? symbol_name(printer, base.symbol) : ptx_in_register(printer, base, TY_U64);
  if (offset != (int32_t)offset) {
    const char *sum = ptx_temporary(printer, TY_U64);
    ptx_print_statement(printer, "add.s64", arena_format(printer->arena, "%s, %s, %" PRId64, sum, text, offset));
    text = sum, offset = 0;
  }
  return arena_format(printer->arena, offset ? "[%s+%" PRId64 "]" : "[%s]", text, offset);
}
