// Finds the compiler's flags in an instructor's Makefile. It is read and never run, so grading needs no make.

const ASSIGNMENT = /^(?:export\s+|override\s+)?([\w.]+)\s*(\+|\?|:{0,2})=\s*(.*)$/;
const RULE = /^([^\s:=][^:=]*):(?!=)([^=]*)$/;
/** Those that change what a program means. */
const MEANINGFUL =
  /(?<=^|\s)(?:-[DUI] ?(?:"[^"]*"|'[^']*'|\S)+|--?std[= ]\S+|--?use_fast_math|--?expt-relaxed-constexpr|--?(?:fmad|maxrregcount)[= ]\S+)/g;
const DEEPEST_EXPANSION = 20;

interface Rule {
  targets: string;
  needs: string;
  recipe: string[];
}

function expand(text: string, variables: Map<string, string>, depth = 0): string {
  return text.replace(/\$[({](\w+)[)}]/g, (_, name) =>
    depth < DEEPEST_EXPANSION ? expand(variables.get(name) ?? "", variables, depth + 1) : "",
  );
}

/** Conditional parts are left out, since they serve other platforms and debug builds. */
function parse(makefile: string): { variables: Map<string, string>; rules: Rule[] } {
  const variables = new Map<string, string>();
  const rules: Rule[] = [];
  let conditions = 0;
  for (const line of makefile.replace(/\\\n/g, " ").split("\n")) {
    const code = line.replace(/#.*/, "").trim();
    if (/^ifn?(eq|def)\b/.test(code)) conditions++;
    else if (code === "endif") conditions--;
    if (conditions > 0) continue;
    const [, name, operator, value] = ASSIGNMENT.exec(code) ?? [];
    const [, targets, needs] = RULE.exec(code) ?? [];
    if (line.startsWith("\t")) rules.at(-1)?.recipe.push(code);
    else if (name && operator === "+") variables.set(name, `${variables.get(name) ?? ""} ${value}`);
    else if (name && operator.startsWith(":")) variables.set(name, expand(value, variables));
    else if (name && !(operator === "?" && variables.has(name))) variables.set(name, value);
    else if (targets) rules.push({ targets, needs, recipe: [] });
  }
  return { variables, rules };
}

/** The flags of the recipes that plain `make` would run, as shell text. */
export function flagsInMakefile(makefile: string): string {
  const { variables, rules } = parse(makefile);
  const wordsOf = (text: string): string[] => expand(text, variables).split(/\s+/).filter(Boolean);

  const goal = rules.find(({ targets }) => !/^\.|%/.test(targets));
  const reached = new Set(rules.filter((rule) => rule === goal || /%|^\.cu\./.test(rule.targets)));
  for (const { needs } of reached) {
    const needed = wordsOf(needs);
    for (const rule of rules) if (wordsOf(rule.targets).some((target) => needed.includes(target))) reached.add(rule);
  }
  const flags = [...reached].flatMap(({ recipe }) =>
    recipe.flatMap((line) => expand(line, variables).match(MEANINGFUL) ?? []),
  );
  return [...new Set(flags.filter((flag) => !/^-I ?\/|[$`]/.test(flag)))].join(" ");
}
