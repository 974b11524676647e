// What a helper's worker runs in Node. The build puts it beside core.wasm, as helper.js.
import { workerData } from "node:worker_threads";
import { serve } from "./crew.ts";

serve(workerData);
