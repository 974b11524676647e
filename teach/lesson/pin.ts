// A course's own copy of Warpglass. With it a term stays frozen, and publishing needs nothing but Node.
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { version } from "../../package.json";
import { isFile } from "../exercise/folder.ts";
import { COURSE_FILE, type Course, readText } from "./course.ts";
import { CourseError, type Problems } from "./problems.ts";

export const PINNED_FOLDER = ".warpglass";

/** Undefined if the course has no copy. */
export function pinnedCommand(root: string): string | undefined {
  const command = join(root, PINNED_FOLDER, "cli.js");
  return isFile(command) ? command : undefined;
}

/** `install` is the folder of the running command. */
export function checkPin({ root, pin }: Pick<Course, "root" | "pin">, install: string, problems?: Problems): void {
  if (!pin) return;
  const command = pinnedCommand(root);
  const cure = `${command ? `run its own copy, node ${command}` : "install that version"}, or see what would change with warpglass upgrade ${root}`;
  if (pin.version !== version)
    throw new CourseError(
      pin.where,
      `the course is pinned to Warpglass ${pin.version}, and this is ${version}; ${cure}`,
    );
  const engineIn = (folder: string): Buffer => readFileSync(join(folder, "core.wasm"));
  if (command && !engineIn(install).equals(engineIn(join(root, PINNED_FOLDER))))
    problems?.warn(pin.where, `this is another build of Warpglass ${version} than the course's; ${cure}`);
}

/** Copies the running Warpglass into the course, and names its version in course.yaml, whose comments stay. */
export function pinHere(root: string, install: string): void {
  const [folder, fresh] = [join(root, PINNED_FOLDER), join(root, `${PINNED_FOLDER}.new`)];
  rmSync(fresh, { recursive: true, force: true });
  for (const name of readdirSync(install))
    if (/\.c?js$|^(package\.json|core\.wasm|web)$/.test(name))
      cpSync(join(install, name), join(fresh, name), { recursive: true });
  rmSync(folder, { recursive: true, force: true });
  renameSync(fresh, folder);

  const file = join(root, COURSE_FILE);
  const settings = parseDocument(existsSync(file) ? readText(file) : "");
  settings.set("warpglass", version);
  writeFileSync(file, String(settings));
}
