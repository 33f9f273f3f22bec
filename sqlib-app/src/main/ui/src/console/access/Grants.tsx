import { useState } from "preact/hooks";
import {
  Badge,
  Card,
  Checkbox,
  Empty,
  Field,
  Input,
  Loaded,
  Select,
} from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import { listAll } from "../../shared/service";
import { useWorkspace } from "../context";
import { Confirm, DialogButton, Form } from "../parts/forms";
import { List } from "../parts/Page";

interface Grant {
  id: string;
  subject: string;
  libraryId?: string;
  backendId?: string;
  rights: string[];
  libraries: string[];
}

const RIGHTS = {
  library: ["read", "execute", "write", "admin"],
  backend: ["query:saved", "query:adhoc", "update:saved", "update:adhoc"],
  server: ["administrator"],
};

export function useNames(): (id: string | undefined) => string | undefined {
  const { libraries, backends } = useWorkspace();
  return (id) => [...libraries, ...backends].find((entity) => entity.id === id)?.name ?? id;
}

export function Grants() {
  const { rest } = useWorkspace();
  const nameOf = useNames();
  const grants = useLoad("grants", () => listAll<Grant>(rest, "grants_list"));
  return (
    <Card
      title="Grants"
      actions={
        <DialogButton look="primary" icon="plus" label="New grant">
          {(close) => <GrantForm onCancel={close} onGiven={grants.reload} />}
        </DialogButton>
      }
    >
      <Loaded from={grants}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon="key" title="No grants">
              Where sign-in is required, only administrators get in until you give one.
            </Empty>
          ) : (
            <List columns={["Subject", "On", "Rights", ""]}>
              {all.map(({ id, subject, libraryId, backendId, rights, libraries }) => (
                <tr key={id}>
                  <td>
                    <code>{subject}</code>
                  </td>
                  <td class="main">
                    {libraryId ? "Library " : backendId ? "Backend " : "The server"}
                    {nameOf(libraryId ?? backendId)}
                    {libraries.length > 0 && (
                      <span class="muted"> for {libraries.map(nameOf).join(", ")}</span>
                    )}
                  </td>
                  <td>
                    {rights.map((right) => (
                      <Badge key={right} tone="accent">
                        {right}
                      </Badge>
                    ))}
                  </td>
                  <td>
                    <Confirm
                      verb="Revoke"
                      what="this grant"
                      onConfirm={() => rest.call("grants_delete", { id }).then(grants.reload)}
                    >
                      {subject} loses these rights at once.
                    </Confirm>
                  </td>
                </tr>
              ))}
            </List>
          )
        }
      </Loaded>
    </Card>
  );
}

const toggled = (list: string[], item: string, on: boolean) =>
  on ? [...list, item] : list.filter((other) => other !== item);

function GrantForm({ onGiven, onCancel }: { onGiven: () => void; onCancel: () => void }) {
  const { rest, libraries, backends } = useWorkspace();
  const [subject, setSubject] = useState("");
  const [target, setTarget] = useState("");
  const [chosen, choose] = useState<string[]>([]);
  const [covered, cover] = useState<string[]>([]);
  const targets = [
    ...libraries.map(({ id, name }) => ({
      id,
      name: `Library ${name}`,
      scope: "library" as const,
    })),
    ...backends.map(({ id, name }) => ({ id, name: `Backend ${name}`, scope: "backend" as const })),
    { id: "server", name: "The whole server", scope: "server" as const },
  ];
  const scope = targets.find(({ id }) => id === target)?.scope;
  const offered = scope ? RIGHTS[scope] : [];
  const rights = chosen.filter((right) => offered.includes(right));
  const namesLibraries = rights.some((right) => right.endsWith(":saved"));

  const give = async () => {
    const place = scope === "server" ? {} : { [`${scope}Id`]: target };
    await rest.call("grants_create", {
      subject: subject.trim(),
      rights,
      ...place,
      libraries: namesLibraries ? covered : undefined,
    });
    onGiven();
    onCancel();
  };

  return (
    <Form submit="Grant" onSubmit={give} onCancel={onCancel}>
      <Field label="Subject" hint="user:ID, group:NAME, or the subject of a key.">
        <Input required value={subject} onChange={setSubject} />
      </Field>
      <Field label="On">
        <Select required none="Choose" options={targets} value={target} onChange={setTarget} />
      </Field>
      <div class="row">
        {offered.map((right) => (
          <Checkbox
            key={right}
            value={rights.includes(right)}
            onChange={(on) => choose(toggled(rights, right, on))}
          >
            {right}
          </Checkbox>
        ))}
      </div>
      {namesLibraries && (
        <fieldset>
          <legend>For the saved texts of</legend>
          {libraries.map(({ id, name }) => (
            <Checkbox
              key={id}
              value={covered.includes(id)}
              onChange={(on) => cover(toggled(covered, id, on))}
            >
              {name}
            </Checkbox>
          ))}
        </fieldset>
      )}
    </Form>
  );
}
