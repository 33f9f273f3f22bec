import { useState } from "preact/hooks";
import { Card, Field, Input, Select } from "../../shared/components/controls";
import type { Library } from "../../shared/model";
import { declaredPrefixes, prologue } from "../../shared/terms";
import { go, link, useWorkspace } from "../context";
import { Confirm, Form } from "../parts/forms";
import { Page } from "../parts/Page";

export function LibrarySettings({ library }: { library: Library }) {
  const { rest, backends, refresh } = useWorkspace();
  const [name, setName] = useState(library.name);
  const [description, setDescription] = useState(library.description ?? "");
  const [backendId, setBackendId] = useState(library.defaultBackend ?? "");
  const [prefixes, setPrefixes] = useState(prologue(library.prefixes ?? {}));

  const save = async () => {
    const stray = prefixes
      .split("\n")
      .find((line) => line.trim() && Object.keys(declaredPrefixes(line)).length === 0);
    if (stray) throw new Error(`“${stray}” is not a prefix. Write PREFIX name: <iri>.`);
    // A default backend that this user cannot see must not be cleared unasked.
    const backend =
      backendId === (library.defaultBackend ?? "") ? {} : { defaultBackend: backendId || null };
    await rest.call("libraries_update", {
      id: library.id,
      body: { name, description, prefixes: declaredPrefixes(prefixes), ...backend },
    });
    await refresh();
  };
  const remove = async () => {
    await rest.call("libraries_delete", { id: library.id, cascade: true });
    go();
  };

  return (
    <Page
      title="Settings"
      trail={[[library.name, link("libraries", library.slug)]]}
      actions={
        <Confirm verb="Delete" what={`“${library.name}”`} onConfirm={remove}>
          Everything in this library is deleted with it, and its tools stop answering. This cannot
          be undone.
        </Confirm>
      }
    >
      <div class="narrow">
        <Card>
          <Form submit="Save" done="Saved." onSubmit={save}>
            <Field label="Name">
              <Input required value={name} onChange={setName} />
            </Field>
            <Field label="Description">
              <Input lines={4} value={description} onChange={setDescription} />
            </Field>
            <Field label="Default backend" hint="Where its queries run unless they name another.">
              <Select none="None" options={backends} value={backendId} onChange={setBackendId} />
            </Field>
            <Field
              label="Prefixes"
              hint="Its queries may use these without declaring them. Saved versions keep the ones they were saved with."
            >
              <Input
                lines={6}
                placeholder="PREFIX ex: <https://example.org/>"
                value={prefixes}
                onChange={setPrefixes}
              />
            </Field>
          </Form>
        </Card>
      </div>
    </Page>
  );
}
