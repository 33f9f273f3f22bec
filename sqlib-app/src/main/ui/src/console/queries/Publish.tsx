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
import type { QueryVersion, ToolDefinition } from "../../shared/model";
import { queryText, saveVersion, shapeOf } from "../../shared/query/queries";
import { useWorkspace } from "../context";
import type { EntityProps } from "../library/kind";
import { useDraft } from "../library/SaveBar";
import { Form } from "../parts/forms";
import { ParameterFields } from "./ParameterFields";
import { TryIt } from "./TryIt";

export function Publish(props: EntityProps<QueryVersion>) {
  const { library, entity, current } = props;
  const { rest } = useWorkspace();
  const draft = useDraft(entity.id, current?.queryString ?? "");
  const shape = useLoad(draft.text, async () =>
    draft.text ? shapeOf(rest, queryText(draft.text, library.id, current)) : undefined,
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
      {current?.tool && current.tool.published !== false ? (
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
  const wasOffered = current?.tool && current.tool.published !== false;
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
      submit={
        tool.published === false
          ? wasOffered
            ? "Withdraw"
            : "Save"
          : wasOffered
            ? "Publish changes"
            : "Publish"
      }
      done="Saved as a new version."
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
        <ParameterFields
          key={name}
          variable={name}
          value={parameter}
          onChange={(next) => edit({ ...tool, params: { ...params, [name]: next } })}
        />
      ))}
      {current?.tool && (
        <Checkbox
          value={tool.published !== false}
          onChange={(on) => edit({ ...tool, published: on ? undefined : false })}
        >
          Offered to callers
        </Checkbox>
      )}
    </Form>
  );
}
