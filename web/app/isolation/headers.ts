// A static host sends no headers of our choosing, so a service worker adds those that let a run use several cores.
import { ISOLATION } from "../../../teach/site/policy.ts";

/** Only pages and workers' scripts need them. A redirect cannot be copied. */
export function isolated({ destination }: Request, response: Response): Response {
  if (!response.ok || !["document", "iframe", "worker"].includes(destination)) return response;
  const copy = new Response(response.body, response);
  for (const [name, value] of ISOLATION) copy.headers.set(name, value);
  return copy;
}
