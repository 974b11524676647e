// What a run is given beside its source.
import { Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { DEVICES, type DeviceId } from "../../../emu/js/types.ts";
import { IconButton, NumberField, Select } from "../../views/parts/controls.tsx";
import { addData, addSource, chooseFiles, readFiles } from "../files.ts";
import { freeName, type ProjectFile, withFile } from "../project.ts";
import { MEMORY_BUDGET_MIB, type Session } from "../session.ts";

/** A device file, which an exercise or its link brings. */
const OWN_DEVICE = "file";

const deviceName = (id: DeviceId): string => id.toUpperCase().replace("RTX", "RTX ");

export function DeviceChoice({ session }: { session: Session }): JSX.Element {
  const { device = "a100" } = session.project.value;
  const own = typeof device === "string" ? [] : [[OWN_DEVICE, device.name] as const];
  return (
    <Select<DeviceId | typeof OWN_DEVICE>
      bare
      label="GPU"
      options={[...DEVICES.map((id) => [id, deviceName(id)] as const), ...own]}
      value={typeof device === "string" ? device : OWN_DEVICE}
      onChange={(id) => id !== OWN_DEVICE && session.edit({ device: id })}
    />
  );
}

function Tick({
  isOn,
  onChange,
  children,
}: {
  isOn: boolean;
  onChange(isOn: boolean): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="field">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}

function Files({ session }: { session: Session }): JSX.Element {
  const [problem, setProblem] = useState("");
  const project = session.project.value;
  const own = project.files.filter(({ name }) => !session.locked.value.includes(name));
  function rename(file: ProjectFile, wanted: string): void {
    const name = wanted && wanted !== file.name ? freeName(project, wanted) : file.name;
    session.edit(withFile(project, file.name, { ...file, name }));
    session.fileName.value = name;
  }
  function remove(file: ProjectFile): void {
    if (!file.content || confirm(`Delete ${file.name}?`))
      session.edit({ files: project.files.filter((other) => other !== file) });
  }
  async function add(files: File[]): Promise<void> {
    const { sources, data } = await readFiles(files);
    for (const source of sources) addSource(session, source);
    addData(session, data);
  }
  return (
    <fieldset class="file-list">
      <legend>Files</legend>
      {project.files.map((file, index) => (
        <div key={index}>
          <input
            aria-label="File name"
            value={file.name}
            disabled={!own.includes(file)}
            onChange={(event) => rename(file, event.currentTarget.value.trim())}
          />
          <IconButton
            icon={Trash2}
            label={`Delete ${file.name}`}
            disabled={own.length === 1 || !own.includes(file)}
            onClick={() => remove(file)}
          />
        </div>
      ))}
      {session.data.value.map((file) => (
        <div key={file.name}>
          <p>
            <code>{file.name}</code> <small>data for the program to read; not kept in drafts or links</small>
          </p>
          <IconButton
            icon={Trash2}
            label={`Remove ${file.name}`}
            onClick={() => (session.data.value = session.data.value.filter((other) => other !== file))}
          />
        </div>
      ))}
      <div>
        <button type="button" onClick={() => addSource(session, { name: "extra.cuh", content: "" })}>
          <Plus size={14} aria-hidden /> New file
        </button>
        <button
          type="button"
          onClick={() => chooseFiles((files) => add(files).catch(({ message }) => setProblem(message)))}
        >
          Add sources or data…
        </button>
      </div>
      {problem && <p role="alert">{problem}</p>}
    </fieldset>
  );
}

export function Options({ session }: { session: Session }): JSX.Element {
  const {
    args = "",
    input = "",
    seed = 0,
    defines = [],
    fusedMultiplyAdd = true,
    fastMath = false,
  } = session.project.value;
  const budgets = [1, 2, 4].map((times) => [times * MEMORY_BUDGET_MIB, `${times * MEMORY_BUDGET_MIB} MiB`] as const);
  return (
    <div class="form">
      <Files session={session} />
      <label>
        Arguments
        <input
          value={args}
          placeholder='1024 "two words"'
          spellcheck={false}
          onInput={(event) => session.edit({ args: event.currentTarget.value })}
        />
      </label>
      <label>
        Standard input
        <textarea
          rows={3}
          value={input}
          spellcheck={false}
          onInput={(event) => session.edit({ input: event.currentTarget.value })}
        />
      </label>
      <label>
        Macros
        <input
          defaultValue={defines.join(" ")}
          placeholder="TILE=16 DEBUG"
          spellcheck={false}
          onInput={(event) => session.edit({ defines: event.currentTarget.value.match(/\S+/g) ?? [] })}
        />
      </label>
      <Tick isOn={fusedMultiplyAdd} onChange={(fusedMultiplyAdd) => session.edit({ fusedMultiplyAdd })}>
        Fuse multiplies and adds{" "}
        <small>
          as nvcc does without <code>-fmad=false</code>
        </small>
      </Tick>
      <Tick isOn={fastMath} onChange={(fastMath) => session.edit({ fastMath })}>
        Fast math{" "}
        <small>
          as with <code>--use_fast_math</code>
        </small>
      </Tick>
      <NumberField label="Schedule seed" value={seed} onChange={(seed) => session.edit({ seed })}>
        <small>0 runs warps and blocks in order; any other shuffles them</small>
      </NumberField>
      <div class="field">
        <Select
          label="Memory budget"
          options={budgets}
          value={session.memoryBudgetMib.value}
          onChange={(mib) => (session.memoryBudgetMib.value = mib)}
        />
        <small>with the checks, a run may take six times this</small>
      </div>
      <Tick isOn={session.runsOnEdit.value} onChange={(isOn) => (session.runsOnEdit.value = isOn)}>
        Run after every edit
      </Tick>
    </div>
  );
}
