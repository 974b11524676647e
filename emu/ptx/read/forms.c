// Finds an instruction's form in forms.def, or explains how it differs from the nearest one.
#include "base/suggest.h"
#include "base/text.h"
#include "ptx/read/reader.h"
#include <string.h>

typedef struct Form {
  IrOp op;
  const char *name; // null where the opcode has it
  const char *modifiers, *operands;
  ReadInstruction *read;
} Form;

static const Form forms[] = {
#define FORM(id, modifiers, operands, read) {OP_##id, NULL, modifiers, operands, ptx_read_##read},
#define EXPANDED(name, modifiers, operands, read) {OP_COUNT, name, modifiers, operands, ptx_read_##read},
#include "ptx/read/forms.def"
};

// Real PTX that has no form here.
static const char unsupported_names[] =
    "alloca|applypriority|clusterlaunchcontrol|discard|elect|getctarank|griddepcontrol|istypep|mapa|mbarrier|movmatrix|"
    "multimem|setmaxnreg|stackrestore|stacksave|stmatrix|suq|sured|tcgen05|tensormap|tld4|txq|vabsdiff|vadd|"
    "vmad|vmax|vmin|vset|vshl|vshr|vsub|wgmma";
static const char unsupported_modifiers[] =
    "b128|v8|u16x2|s16x2|f32x2|e4m3|e5m2|e4m3x2|e5m2x2|e2m1x2|e2m3x2|e3m2x2|ue8m0x2|u4|s4|u2|s2|b1|cluster|"
    "shared::cluster|bulk|mbarrier|mmio|proxy|xorsign|oob|rs|range|sp|tensormap|level|grad|cube|acube|2dms|a2dms|p";

static const char *name_of(const Form *form) { return form->name ? form->name : ir_ops[form->op].name; }

// Whether the word is one of the alternatives that run up to a space or the end.
static bool is_among(const char *word, const char *group) {
  for (;;) {
    const char *letter = word;
    while (*letter && *letter == *group) letter++, group++;
    if (!*letter && strchr("|? ", *group)) return true;
    while (*group && *group != '|' && *group != ' ') group++;
    if (*group++ != '|') return false;
  }
}

bool ptx_has(const Instruction *in, const char *modifier) {
  for (uint32_t i = 0; i < in->modifier_count; i++)
    if (!strcmp(in->modifiers[i], modifier)) return true;
  return false;
}

// How an instruction differs from a form.
typedef struct Mismatch {
  const Form *form;
  uint32_t cost;       // 0 for a match
  const char *extra;   // a modifier that has no place
  const char *missing; // a group that has no modifier
} Mismatch;

static Mismatch compare(const Instruction *in, uint32_t are_types, const Form *form) {
  Mismatch mismatch = {.form = form};
  uint32_t placed = 0;
  for (const char *group = form->modifiers; *group;) {
    size_t length = strcspn(group, " ");
    uint32_t waiting = are_types & ~placed, later_types = waiting & (waiting - 1), i = 0;
    while (i < in->modifier_count && ((placed | later_types) >> i & 1 || !is_among(in->modifiers[i], group))) i++;
    if (i < in->modifier_count) {
      placed |= 1U << i;
    } else if (group[length - 1] != '?') {
      mismatch.cost += 2;
      if (!mismatch.missing) mismatch.missing = group;
    }
    group += length + (group[length] == ' ');
  }
  for (uint32_t i = in->modifier_count; i-- > 0;)
    if (!(placed >> i & 1)) {
      mismatch.cost += are_types >> i & 1 ? 5 : 3;
      mismatch.extra = in->modifiers[i];
    }
  return mismatch;
}

// ".a, .b or .c"
static const char *listed(Reader *reader, const char *group) {
  Text text = {.arena = reader->arena};
  for (bool last = false; !last;) {
    int length = (int)strcspn(group, "|? ");
    last = group[length] != '|';
    text_format(&text, "%s.%.*s", !text.length ? "" : last ? " or " : ", ", length, group);
    group += length + 1;
  }
  return text.chars;
}

// Every type that some form of the instruction ends in.
static const char *listed_types(Reader *reader, const char *name) {
  Text types = {.arena = reader->arena};
  for (IrType type = TY_PRED; type < TY_COUNT; type++)
    for (const Form *form = forms; form < forms + COUNT_OF(forms); form++) {
      const char *last = strrchr(form->modifiers, ' ');
      if (strcmp(name_of(form), name) != 0 || !is_among(ptx_types.words[type], last ? last + 1 : form->modifiers))
        continue;
      text_format(&types, "%s%s", types.length ? "|" : "", ptx_types.words[type]);
      break;
    }
  return types.length ? listed(reader, types.chars) : NULL;
}

// The form's modifier that the word may be a slip for.
static const char *nearest_modifier(Reader *reader, const Form *form, const char *word) {
  Suggestion nearest = {.wanted = word};
  for (char *rest = arena_format(reader->arena, "%s", form->modifiers); rest;)
    suggestion_consider(&nearest, strsep(&rest, "|? "));
  return nearest.best && strcmp(nearest.best, word) != 0 ? nearest.best : NULL;
}

static void explain_name(Reader *reader, const Instruction *in, Span span) {
  if (is_among(in->name, unsupported_names)) {
    ptx_unsupported(reader, span, "the PTX instruction '%s' is not supported", in->name);
    return;
  }
  Suggestion nearest = {.wanted = in->name};
  for (size_t i = 0; i < COUNT_OF(forms); i++) suggestion_consider(&nearest, name_of(&forms[i]));
  Diagnostic *error = ptx_error(reader, span, "PTX has no instruction '%s'", in->name);
  if (nearest.best) error->fix = ptx_fix(reader, "did you mean '%s'?", nearest.best);
}

static void explain_modifiers(Reader *reader, const Instruction *in, Mismatch mismatch, Span span) {
  for (uint32_t i = 0; i < in->modifier_count; i++)
    if (is_among(in->modifiers[i], unsupported_modifiers)) {
      ptx_unsupported(reader, span, "'%s' with .%s is not supported", in->name, in->modifiers[i]);
      return;
    }
  if (strstr(in->name, "mma") && ptx_has(in, "m8n8k4"))
    ptx_unsupported(reader, span, "the shape .m8n8k4 is only supported for .f64");
  const char *types = listed_types(reader, in->name);
  bool lacks_type = types && !in->types[0] && mismatch.missing && !strchr(mismatch.missing, ' ');
  if (mismatch.extra) {
    Diagnostic *error = ptx_error(reader, span, "'%s' cannot have .%s", in->spelling, mismatch.extra);
    const char *meant = nearest_modifier(reader, mismatch.form, mismatch.extra);
    if (mismatch.missing)
      error->fix = ptx_fix(reader, "use %s", lacks_type ? types : listed(reader, mismatch.missing));
    else if (meant)
      error->fix = ptx_fix(reader, "did you mean .%s?", meant);
  } else if (lacks_type) {
    ptx_error(reader, span, "'%s' needs a type: %s", in->spelling, types);
  } else {
    ptx_error(reader, span, "'%s' also needs %s", in->spelling, listed(reader, mismatch.missing));
  }
}

// Cuts the spelling at its dots, and notes each modifier that the IR has. Returns a bit for each that is a type.
static uint32_t decode(Reader *reader, Instruction *in) {
  char *rest = arena_string(reader->arena, in->spelling, strlen(in->spelling));
  in->name = strsep(&rest, ".");
  uint32_t are_types = 0, type_count = 0;
  IrInst *model = &in->model;
  while (rest) {
    const char *word = in->modifier_count + 1 < MOST_MODIFIERS ? strsep(&rest, ".") : strsep(&rest, "");
    const char *space = strchr(word, ':') ? arena_string(reader->arena, word, strcspn(word, ":")) : word;
    int found;
    if ((found = ptx_spelled(&ptx_types, word)) > 0) {
      are_types |= 1U << in->modifier_count;
      if (type_count < MOST_TYPES) in->types[type_count++] = found;
    } else if ((found = ptx_spelled(&ptx_spaces, space)) >= 0) {
      model->space = found;
    } else if ((found = ptx_spelled(&ptx_rounds, word)) >= 0) {
      model->round = found;
    } else if ((found = ptx_spelled(&ptx_mods, word)) >= 0) {
      model->mods |= 1U << found;
    } else if ((found = ptx_spelled(&ptx_modes, word)) >= 0) {
      if (!model->mode || found < (int)model->mode) model->mode = found; // setp.lt.and compares by .lt
    } else if ((found = ptx_spelled(&ptx_orders, word)) >= 0) {
      model->order = found;
    } else if ((found = ptx_spelled(&ptx_scopes, word)) >= 0) {
      model->scope = found;
    } else if (!strcmp(word, "v2") || !strcmp(word, "v4")) {
      in->lanes = (uint32_t)(word[1] - '0');
    }
    in->modifiers[in->modifier_count++] = word;
  }
  model->type = in->types[0];
  return are_types;
}

static const Form *find_form(Reader *reader, Instruction *in, Span span) {
  uint32_t are_types = decode(reader, in);
  Mismatch nearest = {.cost = UINT32_MAX};
  for (const Form *form = forms; form < forms + COUNT_OF(forms); form++) {
    const char *name = name_of(form);
    if (*name != *in->name || strcmp(name, in->name) != 0) continue;
    Mismatch mismatch = compare(in, are_types, form);
    if (!mismatch.cost) return form;
    if (mismatch.cost < nearest.cost) nearest = mismatch;
  }
  if (nearest.form)
    explain_modifiers(reader, in, nearest, span);
  else
    explain_name(reader, in, span);
  return NULL;
}

static bool take_operands(Reader *reader, Instruction *in, const Form *form, Terms operands) {
  uint32_t most = *form->operands != 0, optional = 0;
  for (const char *letter = form->operands; *letter; letter++) {
    if (*letter == '[') letter = strchr(letter, ']');
    most += *letter == ',';
    optional += *letter == '?';
  }
  if (operands.count > most || operands.count < most - optional) {
    const char *least = optional ? arena_format(reader->arena, "%u to ", most - optional) : "";
    ptx_error(reader, reader->span, "'%s' takes %s%u operand%s, but has %u", in->spelling, least, most,
              most == 1 ? "" : "s", operands.count)
        ->fix = ptx_fix(reader, "write it as '%s%s%s;'", in->spelling, most ? " " : "", form->operands);
    return false;
  }
  EACH_TERM (operand, operands) in->operands[in->operand_count++] = operand;
  return true;
}

static void mark_assignments(Reader *reader) {
  VEC_EACH (name, reader->assigned)
    ptx_emit(reader, MODEL(ASSIGN, (*name)->shape.type, .variable = (*name)->variable), 0, NULL, 1, &(*name)->value);
  reader->assigned.count = 0;
}

void ptx_read_instruction(Reader *reader, const Statement *statement) {
  Instruction in = {.spelling = statement->name->name, .lanes = 1};
  const Form *form = find_form(reader, &in, statement->name->span);
  if (!form || !take_operands(reader, &in, form, statement->operands)) return;
  in.model.op = form->op;
  if (reader->marks) ptx_emit(reader, MODEL(STATEMENT, TY_NONE), 0, NULL, 0, NULL);

  IrBlock *after = NULL;
  if (statement->guard) {
    Term predicate = *statement->guard;
    predicate.negated = false;
    IrOperand condition = ptx_source(reader, &predicate, TY_PRED, FIT_EXACT);
    IrBlock *guarded = form->op == OP_BRA ? ptx_label(reader, in.operands[0]) : ptx_new_block(reader);
    after = ptx_new_block(reader);
    bool negated = statement->guard->negated;
    ptx_branch(reader, condition, negated ? after : guarded, negated ? guarded : after,
               form->op == OP_BRA ? 0 : MOD_UNCOUNTED);
    ptx_enter(reader, form->op == OP_BRA ? after : guarded);
    if (form->op == OP_BRA) return;
  }
  reader->counted = false;
  reader->last_step = NULL;
  form->read(reader, &in);
  if (!reader->counted && reader->last_step) reader->last_step->mods &= ~MOD_UNCOUNTED;
  mark_assignments(reader);
  if (after) ptx_enter(reader, after);
}
