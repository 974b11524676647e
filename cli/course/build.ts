// warpglass build: a course as a static site.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isWithin } from "../../teach/exercise/folder.ts";
import type { Course } from "../../teach/lesson/course.ts";
import { checkPin } from "../../teach/lesson/pin.ts";
import { CourseError } from "../../teach/lesson/problems.ts";
import { buildCourse } from "../../teach/site/build.ts";
import { PublishError, publish } from "../../teach/site/publish.ts";
import { INSTALL } from "../install.ts";
import { parseWords } from "../options.ts";
import { EXIT_FAULTY, UsageError } from "../status.ts";
import { isTerminal, STDERR, STDOUT, write } from "../terminal.ts";
import { courseFolder, optionsFor, printProblems } from "./common.ts";

function refuseSecrets({ isOpen, exerciseFiles: [file] }: Course): void {
  if (isOpen || file === undefined) return;
  const cure = 'make the repository private, or put "open: true" in course.yaml';
  throw new CourseError({ file, line: 1 }, `anyone can read this exercise's solution and hidden tests; ${cure}`);
}

/** Whoever publishes the site's folder publishes all that is in it. */
function refuseToEnclose(site: string, { root, secrets }: Course): void {
  if (!existsSync(site)) return;
  if ([realpathSync(root), ...secrets].some((path) => isWithin(path, realpathSync(site))))
    throw new UsageError(`${site} holds the course's own files, so it cannot hold its site; choose another folder`);
}

export async function build(words: string[]): Promise<number> {
  const { values, positionals } = parseWords(words, {
    output: { type: "string", short: "o" },
    "public-repository": { type: "boolean" },
  });
  const root = courseFolder(positionals);
  const folder = values.output ?? join(root, "site");
  const showProgress = (text: string): unknown => isTerminal(STDERR) && write(STDERR, `\r\x1b[K${text}`);
  const built = await buildCourse({
    ...(await optionsFor(root)),
    vet(course, problems) {
      refuseToEnclose(folder, course);
      checkPin(course, INSTALL, problems);
      if (values["public-repository"]) refuseSecrets(course);
    },
    onPage: (done, total) => showProgress(`lesson ${done + 1} of ${total}`),
  });
  showProgress("");
  printProblems(built);
  if (!built.site) {
    write(STDERR, `warpglass: the course does not build, and ${folder} is as it was\n`);
    return EXIT_FAULTY;
  }
  try {
    publish(built.site.files, folder);
  } catch (error) {
    if (!(error instanceof PublishError || (error as NodeJS.ErrnoException).syscall)) throw error;
    throw new UsageError(`cannot write the site: ${(error as Error).message}`);
  }
  const { length } = built.site.course.pages;
  write(STDOUT, `Built ${length} ${length === 1 ? "lesson" : "lessons"} in ${folder}\n`);
  return 0;
}
