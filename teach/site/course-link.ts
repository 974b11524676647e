/** The playground's page, with a way to a course's first lesson, which web/app/panels/CourseLink.tsx shows. */
export function withCourseLink(playground: string, encodedUrl: string): string {
  return playground.replace("</head>", () => `<link rel="start" href="${encodedUrl}"></head>`);
}
