// Other processes, for tests.
import assert from "node:assert/strict";
import { type SpawnOptionsWithoutStdio, type SpawnSyncOptions, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import type { TestContext } from "node:test";

export const WARPGLASS = resolve("build/warpglass");
/** A shell that finds the command, and that no outer make's flags reach. */
export const SHELL_ENV = {
  ...process.env,
  PATH: `${resolve("build")}:${process.env.PATH}`,
  MAKEFLAGS: "",
  MAKELEVEL: "0",
};

const ENDLESS_MS = 240_000;

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export function call(command: string, args: string[], options: SpawnSyncOptions = {}): Finished {
  const settings = { timeout: ENDLESS_MS, maxBuffer: 1 << 28, ...options, encoding: "utf8" } as const;
  const { status, stdout, stderr, error } = spawnSync(command, args, settings);
  if (error) throw error;
  return { status, stdout, stderr };
}

/** Returns its standard output. */
export function mustSucceed(command: string, args: string[], options: SpawnSyncOptions = {}): string {
  const { status, stdout, stderr } = call(command, args, options);
  assert.equal(status, 0, `${command} exits ${status}\n${stdout}${stderr}`);
  return stdout;
}

/** Runs `serve` on a free port until the test ends, and returns the address that it prints. */
export async function serve(test: TestContext, command: string, options: SpawnOptionsWithoutStdio = {}): Promise<URL> {
  const server = spawn(command, ["serve", "--port", "0"], options);
  test.after(() => server.kill());
  return new URL(String((await once(server.stdout, "data"))[0]));
}
