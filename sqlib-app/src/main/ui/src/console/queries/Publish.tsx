import { useState } from "preact/hooks";
import {
  Card,
  Checkbox,
  Empty,
  Field,
  Input,
  Loaded,
  Notice,
  Select,
} from "../../shared/components/controls";
import { useLoad, useStored } from "../../shared/hooks";
import type { QueryVersion, ToolDefinition, ToolParameter } from "../../shared/model";
import { saveVersion, shapeOf } from "../../shared/query/queries";
import { useWorkspace } from "../context";
import type { EntityProps } from "../library/kind";
import { useDraft } from "../library/SaveBar";
import { Form } from "../parts/forms";
import { TryIt } from "./TryIt";

const TERM_KINDS = [
  "iri",
  "string",
  "langString",
  "integer",
  "decimal",
  "boolean",
  "date",
  "dateTime",
  "term",
];

export function Publish(props: EntityProps<QueryVersion>) {
  const { library, entity, current } = props;
  const { rest } = useWorkspace();
  const draft = useDraft(entity.id, current?.queryString ?? "");
  const shape = useLoad(draft.text, async () =>
    draft.text ? shapeOf(rest, { query: draft.text, libraryId: library.id }) : undefined,
  );
  if (!draft.text)
    return (
      <Card>
        <Empty icon="plug" title="Nothing to publish yet">
          Write the query first.
        </Empty>
      </Card>
    );
  return (
    <div class="halves">
      <Card title="Tool">
        <Notice tone="warning">
          {draft.changed && "The editor's unsaved text is saved with the tool."}
        </Notice>
        <Loaded from={shape}>
          {(found) => (
            <ToolForm
              {...props}
              text={draft.text}
              variables={[...new Set(found?.inputs.valuesInputs.flat())]}
            />
          )}
        </Loaded>
      </Card>
      {current?.tool ? (
        <TryIt key={current.id} library={library} name={current.tool.name} />
      ) : (
        <Card>
          <Empty icon="plug" title="Not published">
            Once it is, applications call it with plain values and agents see it as a tool.
          </Empty>
        </Card>
      )}
    </div>
  );
}

function ToolForm({
  entity,
  current,
  reload,
  text,
  variables,
}: EntityProps<QueryVersion> & { text: string; variables: string[] }) {
  const { rest, backends } = useWorkspace();
  const [edited, edit] = useStored<ToolDefinition>(`tool:${entity.id}`);
  const suggestion = entity.name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "_")
    .replace(/^_|_$/g, "");
  const tool = edited ?? current?.tool ?? { name: suggestion, description: entity.description };
  const known = new Map(Object.entries(tool.params ?? {}));
  const params = Object.fromEntries(
    variables.map((name) => [name, known.get(name) ?? { kind: "string" }]),
  );
  const publish = async () => {
    await saveVersion(rest, entity.id, current, { queryString: text, tool: { ...tool, params } });
    edit(undefined);
    reload();
  };
  const place = (id: string) =>
    rest.call("queries_update", { id: entity.id, body: { defaultBackend: id || null } });
  const [backendId, setBackendId] = useState(entity.defaultBackend ?? "");
  const submit = async () => {
    if (backendId !== (entity.defaultBackend ?? "")) await place(backendId);
    await publish();
  };

  return (
    <Form
      submit={current?.tool ? "Publish changes" : "Publish"}
      done="Published as a new version."
      onSubmit={submit}
    >
      <div class="row">
        <Field label="Tool name">
          <Input required value={tool.name} onChange={(name) => edit({ ...tool, name })} />
        </Field>
        <Field label="Runs on">
          <Select
            none="The library's backend"
            options={backends}
            value={backendId}
            onChange={setBackendId}
          />
        </Field>
      </div>
      <Field label="What it answers" hint="An agent chooses the tool by this sentence.">
        <Input
          required
          lines={2}
          value={tool.description ?? ""}
          onChange={(description) => edit({ ...tool, description })}
        />
      </Field>
      {Object.entries(params).map(([name, parameter]) => (
        <Parameter
          key={name}
          name={name}
          value={parameter}
          onChange={(next) => edit({ ...tool, params: { ...params, [name]: next } })}
        />
      ))}
    </Form>
  );
}

function Parameter({
  name,
  value,
  onChange,
}: {
  name: string;
  value: ToolParameter;
  onChange: (value: ToolParameter) => void;
}) {
  const set = (changes: Partial<ToolParameter>) => onChange({ ...value, ...changes });
  const hasDefault = value.default !== undefined;
  return (
    <fieldset>
      <legend>
        <code>?{name}</code>
      </legend>
      <div class="row">
        <Field label="Kind">
          <Select options={TERM_KINDS} value={value.kind} onChange={(kind) => set({ kind })} />
        </Field>
        <Field label="Default">
          <Input
            value={String(value.default ?? "")}
            onChange={(text) => set({ default: text || undefined, required: undefined })}
          />
        </Field>
      </div>
      <Field label="Meaning">
        <Input
          value={value.description ?? ""}
          onChange={(text) => set({ description: text || undefined })}
        />
      </Field>
      <div class="row">
        <Checkbox value={value.list ?? false} onChange={(list) => set({ list })}>
          Takes a list
        </Checkbox>
        {!hasDefault && (
          <Checkbox value={value.required ?? true} onChange={(required) => set({ required })}>
            Required
          </Checkbox>
        )}
      </div>
    </fieldset>
  );
}
