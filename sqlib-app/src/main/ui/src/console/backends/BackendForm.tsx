import { useState } from "preact/hooks";
import { Field, Input, Loaded, Select } from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import type { Backend, Entity } from "../../shared/model";
import { listAll } from "../../shared/service";
import { useWorkspace } from "../context";
import { Form } from "../parts/forms";
import { SchemaFields } from "../parts/SchemaFields";
import { type Schema, toJson } from "../parts/schema";

interface Props {
  backend?: Backend;
  onSaved?: (backend: Backend) => void;
  onCancel?: () => void;
}

/** The fields come from the schema of the chosen plugin's settings. */
export function BackendForm({ backend, onSaved, onCancel }: Props) {
  const { rest, libraries, refresh } = useWorkspace();
  const [name, setName] = useState(backend?.name ?? "");
  const [backendType, setType] = useState(backend?.backendType ?? "");
  const [held, hold] = useState<unknown>(backend?.config);
  const options = async (operation: string) =>
    (rest.offers(operation) ? await listAll<Entity>(rest, operation) : []).map(
      ({ id, name: member, isPartOf }) => ({
        id,
        name: `${libraries.find((library) => library.id === isPartOf?.[0])?.name} / ${member}`,
      }),
    );
  const known = useLoad("types", () =>
    Promise.all([
      listAll<{ backendType: string; configSchema: Schema }>(rest, "backends_listTypes"),
      options("dataGraphs_list"),
      options("ruleSets_list"),
    ]),
  );

  return (
    <Loaded from={known}>
      {([types, dataGraphId, ruleSetId]) => {
        const schema = types.find((type) => type.backendType === backendType)?.configSchema ?? {};
        const save = async () => {
          const body = { name, backendType, config: toJson(schema, held) ?? {} };
          const saved = await (backend
            ? rest.call<Backend>("backends_update", { id: backend.id, body })
            : rest.call<Backend>("backends_create", body));
          await refresh();
          onSaved?.(saved);
        };
        const choose = (type: string) => {
          setType(type);
          hold(undefined);
        };
        return (
          <Form
            submit={backend ? "Save" : "Create"}
            done="Saved."
            onSubmit={save}
            onCancel={onCancel}
          >
            <div class="row">
              <Field label="Name">
                <Input required value={name} onChange={setName} />
              </Field>
              <Field label="Type">
                <Select
                  required
                  none="Choose a type"
                  options={types.map((type) => type.backendType)}
                  value={backendType}
                  onChange={choose}
                />
              </Field>
            </div>
            <SchemaFields
              schema={schema}
              value={held}
              onChange={hold}
              choices={{ dataGraphId, ruleSetId }}
            />
          </Form>
        );
      }}
    </Loaded>
  );
}
