// The playground's way into the course that it is served with, if there is one.
import { GraduationCap } from "lucide-preact";
import type { JSX } from "preact";

export function CourseLink(): JSX.Element | null {
  const first = document.querySelector<HTMLLinkElement>("link[rel=start]");
  return (
    first && (
      <a class="course-link" href={first.href}>
        <GraduationCap size={16} aria-hidden />
        <span>
          <span>New to CUDA? </span>Lesson 1
        </span>
      </a>
    )
  );
}
