// Headings, calls and returns. Functions take and give registers, which reads better than nvcc's .param variables.
#include "ptx/print/printer.h"
#include <inttypes.h>
#include <string.h>

// ptxas passes nothing narrower than 32 bits.
static bool is_narrow(IrType type) { return ir_type_size(type) < 4; }
static IrType passed_as(IrType type) { return is_narrow(type) ? TY_B32 : type; }

static IrType type_of(const Printer *printer, IrReg reg) { return printer->function->regs.items[reg].type; }

static void widen(Printer *printer, const char *to, IrOperand value, IrType type) {
  if (value.kind != OPERAND_REG || !is_narrow(type))
    ptx_print_move(printer, "", to, value, passed_as(type));
  else
    ptx_print_statement(printer, type == TY_PRED ? "selp.u32" : "cvt.u32.u16",
                        arena_format(printer->arena, type == TY_PRED ? "%s, 1, 0, %s" : "%s, %s", to,
                                     ptx_register_name(printer, value.reg)));
}

static void narrow(Printer *printer, IrReg to, const char *from) {
  bool is_predicate = type_of(printer, to) == TY_PRED;
  ptx_print_statement(
      printer, is_predicate ? "setp.ne.u32" : "cvt.u16.u32",
      arena_format(printer->arena, is_predicate ? "%s, %s, 0" : "%s, %s", ptx_register_name(printer, to), from));
}

static const char *kernel_parameter(Printer *printer, const IrSymbol *parameter, const char *name) {
  const SourceType *type = parameter->source.type;
  IrType scalar = !type                          ? TY_NONE
                  : type->kind == SOURCE_POINTER ? TY_U64
                  : type->kind == SOURCE_SCALAR  ? type->scalar
                                                 : TY_NONE;
  if (scalar > TY_PRED && !ir_is_half(scalar) && ir_type_size(scalar) == parameter->size)
    return arena_format(printer->arena, ".param .%s %s", ptx_types.words[scalar], name);
  return arena_format(printer->arena, ".param .align %u .b8 %s[%" PRIu64 "]", parameter->align, name,
                      MAX(parameter->size, 1));
}

void ptx_print_heading(Printer *printer, const IrFunction *function, const char *ending) {
  Arena *arena = printer->arena;
  bool is_kernel = function->kind == FUNCTION_KERNEL;
  Text results = {.arena = arena};
  text_string(&results, "");
  for (uint32_t i = 0; i < function->results.count; i++)
    text_format(&results, "%s.reg .%s %%result%u%s", i ? ", " : "(",
                ptx_bits_name(passed_as(function->results.items[i])), i, i + 1 == function->results.count ? ") " : "");
  uint32_t count = is_kernel ? function->kernel_params.count : function->params.count;
  printer->origin = (PtxLine){.span = function->symbol->source.span};
  ptx_line(printer, "%s%s %s%s(%s%s",
           !function->blocks.count && !ptx_is_xorwow_jump(function) ? ".extern "
           : is_kernel                                              ? ".visible "
                                                                    : "",
           is_kernel ? ".entry" : ".func", results.chars, printer->symbol_names[function->symbol->index],
           count ? "" : ")", count ? "" : ending);

  printer->own_names = (Table){.arena = arena};
  printer->parameter_names = NEW_ARRAY(arena, const char *, count);
  for (uint32_t i = 0; i < count; i++) {
    const IrSymbol *symbol = is_kernel ? function->kernel_params.items[i] : NULL;
    const char *name = printer->parameter_names[i] =
        symbol ? ptx_unique_name(printer, &printer->own_names, symbol->source.name)
               : arena_format(arena, "%%param%u", i);
    ptx_line(printer, "    %s%s%s",
             symbol
                 ? kernel_parameter(printer, symbol, name)
                 : arena_format(arena, ".reg .%s %s",
                                ptx_bits_name(passed_as(function->regs.items[function->params.items[i]].type)), name),
             i + 1 < count ? "," : ")", i + 1 < count ? "" : ending);
  }
  printer->origin = (PtxLine){0};
}

void ptx_receive_parameters(Printer *printer) {
  for (uint32_t i = 0; i < printer->function->params.count; i++) {
    IrReg parameter = printer->function->params.items[i];
    if (is_narrow(type_of(printer, parameter)))
      narrow(printer, parameter, printer->parameter_names[i]);
    else
      printer->register_names[parameter] = printer->parameter_names[i];
  }
}

// A call through a pointer has no signature but its own operands, and a constant has no width. It is then taken
// from a function that the other operands fit.
static const IrFunction *likely_callee(const Printer *printer, const IrInst *call) {
  if (call->src[0].kind == OPERAND_SYMBOL) return call->src[0].symbol->function;
  VEC_EACH (symbol, printer->module->symbols) {
    const IrFunction *function = (*symbol)->function;
    bool fits = function && function->kind == FUNCTION_DEVICE && printer->symbol_names[(*symbol)->index] &&
                function->params.count == call->src_count - 1 && function->results.count >= call->dst_count;
    for (uint32_t i = 1; fits && i < call->src_count; i++)
      fits = call->src[i].kind != OPERAND_REG ||
             ir_type_size(type_of(printer, call->src[i].reg)) ==
                 ir_type_size(function->regs.items[function->params.items[i - 1]].type);
    if (fits) return function;
  }
  return NULL;
}

// Registers in brackets, and how a prototype declares them.
typedef struct Passed {
  Text registers, declarations;
} Passed;

static Passed nothing_passed(Printer *printer) {
  Passed passed = {{.arena = printer->arena}, {.arena = printer->arena}};
  text_string(&passed.registers, "");
  text_string(&passed.declarations, "");
  return passed;
}

static void pass(Printer *printer, Passed *passed, const char *name, IrType type) {
  ptx_list(&passed->registers, name);
  ptx_list(&passed->declarations, arena_format(printer->arena, ".reg .%s _", ptx_bits_name(passed_as(type))));
}

static Passed pass_arguments(Printer *printer, const IrInst *call, const IrFunction *callee) {
  Passed arguments = nothing_passed(printer);
  for (uint32_t i = 0; i + 1 < call->src_count; i++) {
    IrOperand value = call->src[i + 1];
    IrType type = value.kind == OPERAND_REG            ? type_of(printer, value.reg)
                  : callee && i < callee->params.count ? callee->regs.items[callee->params.items[i]].type
                                                       : TY_B64;
    const char *name = is_narrow(type) ? ptx_temporary(printer, TY_B32) : ptx_in_register(printer, value, type);
    if (is_narrow(type)) widen(printer, name, value, type);
    pass(printer, &arguments, name, type);
  }
  return arguments;
}

void ptx_print_call(Printer *printer, const IrInst *call) {
  const IrFunction *callee = likely_callee(printer, call);
  bool is_direct = callee && call->src[0].kind == OPERAND_SYMBOL;
  if (is_direct && strcmp(callee->symbol->link_name, "__check_grid_sync") == 0) return; // only a run can check that
  Passed arguments = pass_arguments(printer, call, callee), results = nothing_passed(printer);
  uint32_t result_count = is_direct ? MAX(callee->results.count, call->dst_count) : call->dst_count;
  const char **names = NEW_ARRAY(printer->arena, const char *, result_count);
  for (uint32_t i = 0; i < result_count; i++) {
    IrType type = i < call->dst_count ? type_of(printer, call->dst[i]) : callee->results.items[i];
    names[i] = i < call->dst_count && !is_narrow(type) ? ptx_register_name(printer, call->dst[i])
                                                       : ptx_temporary(printer, passed_as(type));
    pass(printer, &results, names[i], type);
  }
  Text text = {.arena = printer->arena};
  if (result_count) text_format(&text, "(%s)", results.registers.chars);
  ptx_list(&text, is_direct ? ptx_operand_text(printer, call->src[0], TY_U64)
                            : ptx_in_register(printer, call->src[0], TY_U64));
  text_format(&text, ", (%s)", arguments.registers.chars);
  if (!is_direct) {
    ptx_line(printer, "$Lprototype%u: .callprototype (%s) _ (%s);", ++printer->prototypes, results.declarations.chars,
             arguments.declarations.chars);
    text_format(&text, ", $Lprototype%u", printer->prototypes);
  }
  ptx_print_statement(printer, "call", text.chars);
  for (uint32_t i = 0; i < call->dst_count; i++)
    if (is_narrow(type_of(printer, call->dst[i]))) narrow(printer, call->dst[i], names[i]);
}

void ptx_print_return(Printer *printer, const IrInst *inst) {
  for (uint32_t i = 0; i < inst->src_count; i++)
    widen(printer, arena_format(printer->arena, "%%result%u", i), inst->src[i], printer->function->results.items[i]);
  ptx_print_statement(printer, "ret", "");
}
