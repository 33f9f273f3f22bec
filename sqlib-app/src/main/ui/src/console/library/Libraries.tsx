import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Card, Empty, Field, Input } from "../../shared/components/controls";
import { Icon } from "../../shared/components/Icon";
import type { Library } from "../../shared/model";
import { go, link, useWorkspace } from "../context";
import { DialogButton, Form } from "../parts/forms";
import { Page } from "../parts/Page";

interface NamingProps {
  initial?: { name: string; description?: string };
  submit: string;
  onSubmit: (naming: { name: string; description: string }) => Promise<unknown>;
  onCancel: () => void;
  children?: ComponentChildren;
}

export function NamingForm({ initial, onSubmit, children, ...form }: NamingProps) {
  const [name, setName] = useState(initial?.name ?? "");
  const [description, setDescription] = useState(initial?.description ?? "");
  return (
    <Form {...form} onSubmit={() => onSubmit({ name, description })}>
      <Field label="Name">
        <Input required value={name} onChange={setName} />
      </Field>
      <Field label="Description" hint="People and agents find it by these words.">
        <Input lines={3} value={description} onChange={setDescription} />{" "}
      </Field>
      {children}
    </Form>
  );
}

export const firstParagraph = (text: string | undefined) => text?.split(/\n\s*\n/)[0];

export function Libraries() {
  const { rest, me, libraries, refresh } = useWorkspace();
  const create = async (naming: object) => {
    const library = await rest.call<Library>("libraries_create", { ...naming });
    await refresh();
    go("libraries", library.slug);
  };
  return (
    <Page
      title="Libraries"
      about="A library holds queries, data and rules that belong together, and publishes them under one name."
      actions={
        me.administrator && (
          <DialogButton look="primary" icon="plus" label="New library">
            {(close) => <NamingForm submit="Create" onCancel={close} onSubmit={create} />}
          </DialogButton>
        )
      }
    >
      {libraries.length === 0 && (
        <Card>
          <Empty icon="library" title="No libraries yet">
            {me.administrator
              ? "Create one to save your first query."
              : "Ask an administrator for access to one."}
          </Empty>
        </Card>
      )}
      <div class="tiles">
        {libraries.map(({ id, slug, name, description }) => (
          <a key={id} class="card tile" href={link("libraries", slug)}>
            <Icon name="library" />
            <h2>{name}</h2>
            <p class="muted clamped">{firstParagraph(description)}</p>
            <code class="muted">/mcp/{slug}</code>
          </a>
        ))}
      </div>
    </Page>
  );
}
