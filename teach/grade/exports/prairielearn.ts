// A PrairieLearn question's folder. Its grader runs in a stock image of Node.
import { baseName } from "../../check/layout.ts";
import type { Assignment } from "../../check/types.ts";
import { hashOf } from "../../exercise/hash.ts";
import { escaped } from "../formats/text.ts";
import { type Exporter, graderIn, inFolder } from "./package.ts";

const TIMEOUT_SECONDS = 120;

const RUN = `#!/bin/sh
# PrairieLearn puts this in /grade/tests. The deadline is under the timeout in info.json.
cd "$(dirname "$0")/.."
exec node tests/warpglass/cli.js grade tests/warpglass/assignment.json student \\
  --format prairielearn -o results/results.json --deadline ${TIMEOUT_SECONDS - 10}
`;

/** The page is a Mustache template too. */
const asText = (text: string): string => escaped(text).replaceAll("{", "&#123;");

function infoOf({ id, title }: Assignment): object {
  return {
    // The same for every export of an exercise, so that a new one updates the question.
    uuid: hashOf("prairielearn", id).replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-"),
    title,
    topic: "CUDA",
    type: "v3",
    singleVariant: true,
    gradingMethod: "External",
    externalGradingOptions: { image: "node:24", entrypoint: "/grade/tests/run.sh", timeout: TIMEOUT_SECONDS },
  };
}

function pageOf({ title, starter }: Assignment): string {
  const editors = starter.map(
    ({ name }) =>
      `  <pl-file-editor file-name="${asText(baseName(name))}" source-file-name="clientFilesQuestion/${asText(name)}" ace-mode="ace/mode/c_cpp"></pl-file-editor>`,
  );
  return `<pl-question-panel>
  <p>${asText(title)}</p>
${editors.join("\n")}
</pl-question-panel>

<pl-submission-panel>
  <pl-external-grader-results></pl-external-grader-results>
  <pl-file-preview></pl-file-preview>
</pl-submission-panel>
`;
}

export const forPrairieLearn: Exporter = (assignment, grader) => ({
  "info.json": `${JSON.stringify(infoOf(assignment), null, 2)}\n`,
  "question.html": pageOf(assignment),
  ...inFolder("clientFilesQuestion/", assignment.starter),
  "tests/run.sh": RUN,
  ...graderIn("tests/warpglass", assignment, grader),
});
