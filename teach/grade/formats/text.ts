// Results for people to read, and the wording that the other formats share.
import { tame } from "../../check/feedback.ts";
import type { Results, SubmissionResult, TestResult } from "../results.ts";

const NEEDS_REVIEW = "needs review";

export const outOf = (points: number | null, most: number): string =>
  points === null ? NEEDS_REVIEW : `${points}/${most}`;

/** All that a student is told of a test. */
export function feedbackOf({ message, link, hidden, status }: TestResult): string {
  const told = message || (hidden && status !== "passed" ? "This test is hidden, and tells only that it failed." : "");
  return [told, link && `Open it in the playground: ${link}`].filter(Boolean).join("\n");
}

/** Text that is safe in both XML and HTML. XML allows few control characters, even as references. */
export function escaped(text: string): string {
  const allowed = text.replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
  return allowed.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function describe({ name, score, maxScore, notes, tests }: SubmissionResult): string[] {
  return [
    `${tame(name)}: ${outOf(score, maxScore)}`,
    ...notes.map((note) => `  note: ${note}`),
    ...tests.flatMap((test) => [
      `  ${test.status.padEnd(7)} ${test.name}${test.points === null ? "" : ` (${outOf(test.points, test.maxPoints)})`}`,
      ...(feedbackOf(test).match(/.+/g) ?? []).map((line) => `    | ${line}`),
    ]),
  ];
}

export const asText = ({ submissions }: Results): string =>
  submissions.map((one) => `${describe(one).join("\n")}\n`).join("\n");
