// Points at the number to shrink, when a run will take minutes or needs more memory than a page has.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sizeToShrink } from "../../../emu/js/size.ts";
import type { Session } from "../session.ts";
import { PlaceButton } from "./Findings.tsx";

function troubleOf({ state: { value: state }, freshResult }: Session): string | undefined {
  if (state.is === "running" || state.is === "stopped")
    return state.outlook?.isLong ? "At this size the run may take minutes or more." : undefined;
  const diagnostics = freshResult.value?.report.diagnostics ?? [];
  const isTooLarge = diagnostics.some(({ kind, message }) => kind === "limit" && / in use is |of memory/.test(message));
  return isTooLarge ? "At this size the run does not fit the memory budget under Options." : undefined;
}

export function SizeAdvice({ session }: { session: Session }): JSX.Element | null {
  const trouble = troubleOf(session);
  const { files } = session.project.value;
  const size = useMemo(() => (trouble ? sizeToShrink(files) : undefined), [trouble, files]);
  if (!trouble) return null;
  return (
    <p class="size-advice" role="alert">
      {trouble}{" "}
      {size ? (
        <>
          Make <code>{size.name}</code> smaller than <code>{size.text}</code>, at{" "}
          <PlaceButton session={session} note={{ ...size, column: 1 }} />.
        </>
      ) : (
        "Try smaller arrays and a smaller grid, or look for a loop that never ends."
      )}
    </p>
  );
}
