import { useState } from "preact/hooks";
import {
  Badge,
  Card,
  Empty,
  Field,
  Input,
  Loaded,
  Notice,
  Select,
} from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import { listAll } from "../../shared/service";
import { useWorkspace } from "../context";
import { Confirm, DialogButton, Form } from "../parts/forms";
import { Copyable, List, When } from "../parts/Page";

interface Key {
  id: string;
  subject: string;
  name: string;
  expiresAt: string;
  revokedAt?: string;
  secret?: string;
}

const DAY = 86_400_000;

export function Keys() {
  const { rest } = useWorkspace();
  const keys = useLoad("keys", () => listAll<Key>(rest, "keys_list"));
  const [issued, setIssued] = useState<Key>();
  const issue = async (name: string, days: number) => {
    setIssued(
      await rest.call<Key>("keys_create", {
        name,
        expiresAt: new Date(Date.now() + days * DAY).toISOString(),
      }),
    );
    keys.reload();
  };
  return (
    <>
      {issued?.secret && (
        <div class="stack tight">
          <Notice tone="good">
            Copy the key “{issued.name}” now: it is not shown again. It can do nothing until its
            subject has a grant.
          </Notice>
          <Copyable label="the key" text={issued.secret} />
        </div>
      )}
      <Card
        title="API keys"
        actions={
          <DialogButton look="primary" icon="plus" label="New key">
            {(close) => (
              <KeyForm onCancel={close} onSubmit={(name, days) => issue(name, days).then(close)} />
            )}
          </DialogButton>
        }
      >
        <Loaded from={keys}>
          {(all) =>
            all.length === 0 ? (
              <Empty icon="key" title="No keys">
                Give each application or agent its own.
              </Empty>
            ) : (
              <List columns={["Name", "Subject", "Expires", ""]}>
                {all.map(({ id, name, subject, expiresAt, revokedAt }) => (
                  <tr key={id}>
                    <td class="main">{name}</td>
                    <td>
                      <code>{subject}</code>
                    </td>
                    <td>
                      <When at={expiresAt} />
                    </td>
                    <td>
                      {revokedAt ? (
                        <Badge tone="bad">revoked</Badge>
                      ) : (
                        <Confirm
                          verb="Revoke"
                          what={`“${name}”`}
                          onConfirm={() => rest.call("keys_delete", { id }).then(keys.reload)}
                        >
                          Whatever uses this key stops working at once.
                        </Confirm>
                      )}
                    </td>
                  </tr>
                ))}
              </List>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}

function KeyForm({
  onSubmit,
  onCancel,
}: {
  onSubmit: (name: string, days: number) => Promise<void>;
  onCancel: () => void;
}) {
  const [name, setName] = useState("");
  const [days, setDays] = useState("90");
  return (
    <Form submit="Create" onSubmit={() => onSubmit(name, Number(days))} onCancel={onCancel}>
      <Field label="Name" hint="What will use it.">
        <Input required value={name} onChange={setName} />
      </Field>
      <Field label="Days until it expires">
        <Select options={["7", "30", "90", "365"]} value={days} onChange={setDays} />
      </Field>
    </Form>
  );
}
