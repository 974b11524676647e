// What a helper's worker runs in a browser.
import { serve } from "./crew.ts";

addEventListener("message", ({ data }) => serve(data));
