// The form that runs a kernel with no `main`, filled in from its signature.

import { Download, FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sizeOf } from "../../../emu/js/launch.ts";
import { parseJson } from "../../../emu/js/text.ts";
import {
  type Fill,
  type KernelParameter,
  type LaunchArgument,
  type LaunchDescription,
  SCALAR_TYPES,
  type Scalar,
} from "../../../emu/js/types.ts";
import { IconButton, NumberField, Select } from "../../views/parts/controls.tsx";
import { download } from "../../views/parts/download.ts";
import { chooseFiles } from "../files.ts";
import { isPtxKernel, type LaunchPlan, launchNameOf } from "../launch.ts";
import { launchSchema } from "../project.ts";
import type { Session } from "../session.ts";

const FILLS: [Fill | "list", string][] = [
  ["index", "0, 1, 2…"],
  ["zero", "zeros"],
  ["random", "random"],
  ["unset", "unset"],
  ["list", "these values"],
];

/** What a number cannot hold stays text, for the engine to read or refuse. */
function scalarOf(text: string): Scalar {
  const value = Number(text);
  const isExact = Number.isFinite(value) && (Number.isSafeInteger(value) || !/^-?\d+$/.test(text));
  return text && isExact ? value : text;
}

/** Shows what was typed for as long as it has the focus, since `1.` is on its way to `1.5`. */
function TextField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(text: string): void;
}): JSX.Element {
  const [typed, setTyped] = useState<string>();
  function take(text: string): void {
    setTyped(text);
    onChange(text.trim());
  }
  return (
    <input
      aria-label={label}
      value={typed ?? value}
      size={10}
      spellcheck={false}
      onInput={(event) => take(event.currentTarget.value)}
      onBlur={() => setTyped(undefined)}
    />
  );
}

interface ArgumentProps {
  parameter: KernelParameter;
  argument: LaunchArgument;
  /** PTX's types say little, so the user may choose them. */
  isUntyped: boolean;
  onChange(argument: LaunchArgument): void;
}

function ArgumentFields({
  parameter: { name, pointer, bytes, type: declared },
  argument,
  isUntyped,
  onChange,
}: ArgumentProps): JSX.Element {
  const listOf = (text: string): Scalar[] =>
    text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(scalarOf);
  if ("bytes" in argument) {
    const take = (text: string): void =>
      onChange({ bytes: argument.bytes.map((_, index) => Number(listOf(text)[index]) || 0) });
    return <TextField label={`${name} bytes`} value={argument.bytes.join(" ")} onChange={take} />;
  }
  const isBuffer = "count" in argument;
  const types = SCALAR_TYPES.filter((type) => isBuffer || sizeOf(type) === bytes).map((type) => [type, type] as const);
  const fill = isBuffer ? (argument.fill ?? "zero") : "zero";
  return (
    <>
      {isUntyped && pointer && (
        <Select
          bare
          label={`${name} is`}
          options={[
            [true, "buffer"],
            [false, "number"],
          ]}
          value={isBuffer}
          onChange={(buffer) => onChange(buffer ? { type: "f32", count: 256 } : { type: "u64", value: 256 })}
        />
      )}
      {(isUntyped || !declared) && (
        <Select
          bare
          label={`${name} type`}
          options={types}
          value={argument.type}
          onChange={(type) => onChange({ ...argument, type })}
        />
      )}
      {isBuffer ? (
        <>
          <NumberField
            bare
            label={`${name} elements`}
            min={1}
            value={argument.count}
            onChange={(count) => onChange({ ...argument, count })}
          >
            <small>elements</small>
          </NumberField>
          <Select
            bare
            label={`${name} fill`}
            options={FILLS}
            value={typeof fill === "string" ? fill : "list"}
            onChange={(fill) => onChange({ ...argument, fill: fill === "list" ? [1] : fill })}
          />
          {typeof fill !== "string" && (
            <TextField
              label={`${name} values`}
              value={[fill].flat().join(", ")}
              onChange={(text) => onChange({ ...argument, fill: listOf(text) })}
            />
          )}
        </>
      ) : (
        <TextField
          label={name}
          value={String(argument.value)}
          onChange={(text) => onChange({ ...argument, value: scalarOf(text) })}
        />
      )}
    </>
  );
}

export function LaunchForm({ session, plan: { kernel, launch } }: { session: Session; plan: LaunchPlan }): JSX.Element {
  const [problem, setProblem] = useState("");
  const kernels = session.compiled.value?.kernels ?? [];
  const change = (fields: Partial<LaunchDescription>): void => session.edit({ launch: { ...launch, ...fields } });
  const sizes = (label: string, key: "grid" | "block"): JSX.Element => {
    const [x, y = 1, z = 1] = launch[key];
    return (
      <div class="field">
        <span>{label}</span>
        {[x, y, z].map((size, axis) => (
          <NumberField
            key={axis}
            bare
            label={`${label} ${"xyz"[axis]}`}
            min={1}
            value={size}
            onChange={(value) => change({ [key]: [x, y, z].with(axis, value) })}
          />
        ))}
      </div>
    );
  };
  async function open([file]: File[]): Promise<void> {
    try {
      const { data: launch } = launchSchema.safeParse(parseJson(new Uint8Array(await file.arrayBuffer())));
      if (!launch) throw new Error("it is not a launch description of version 1");
      session.edit({ launch });
      setProblem("");
    } catch (error) {
      setProblem(`${file.name} cannot be opened: ${(error as Error).message}.`);
    }
  }
  return (
    <fieldset class="launch" aria-label="Launch">
      <div>
        <Select
          label="Kernel"
          options={kernels.map((other) => [other, launchNameOf(other, kernels)])}
          value={kernel}
          onChange={(other) => change({ kernel: launchNameOf(other, kernels), args: [] })}
        />
        <NumberField
          label="Shared bytes"
          value={launch.sharedBytes ?? 0}
          onChange={(sharedBytes) => change({ sharedBytes })}
        />
        <span>
          <IconButton icon={FolderOpen} label="Open a launch description" onClick={() => chooseFiles(open)} />
          <IconButton
            icon={Download}
            label="Save the launch description"
            onClick={() => download("launch.json", JSON.stringify(launch, null, 2))}
          />
        </span>
      </div>
      {problem && <p role="alert">{problem}</p>}
      <div>
        {sizes("Grid", "grid")}
        {sizes("Block", "block")}
      </div>
      {kernel.parameters.map((parameter, index) => (
        <div key={index} class="argument">
          <code>
            <span>{parameter.declaration}</span> {parameter.name}
          </code>
          <ArgumentFields
            parameter={parameter}
            argument={launch.args[index]}
            isUntyped={isPtxKernel(kernel)}
            onChange={(argument) => change({ args: launch.args.with(index, argument) })}
          />
        </div>
      ))}
    </fieldset>
  );
}
