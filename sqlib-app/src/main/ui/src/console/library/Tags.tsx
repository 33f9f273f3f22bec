import { Card, Checkbox, Empty, Loaded } from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import type { Entity, Library } from "../../shared/model";
import { listAll } from "../../shared/service";
import { link, useWorkspace } from "../context";
import { Confirm, DialogButton } from "../parts/forms";
import { List, Page } from "../parts/Page";
import { firstParagraph, NamingForm } from "./Libraries";

export const byName = (a: Entity, b: Entity) =>
  a.name.localeCompare(b.name, undefined, { numeric: true });

function useTags(library: Library) {
  const { rest } = useWorkspace();
  return useLoad(library.id, async () =>
    (await listAll<Entity>(rest, "tags_list", { libraryId: library.id })).sort(byName),
  );
}

export function Tags({ library }: { library: Library }) {
  const { rest } = useWorkspace();
  const tags = useTags(library);
  const change = (verb: string, input: object) =>
    rest.call(`tags_${verb}`, { ...input }).then(tags.reload);

  const row = (tag: Entity) => (
    <tr key={tag.id}>
      <td class="main">
        <strong>{tag.name}</strong>
        <p class="muted clamped">{firstParagraph(tag.description)}</p>
      </td>
      <td>
        <DialogButton look="quiet" label="Edit" title={`Edit “${tag.name}”`}>
          {(close) => (
            <NamingForm
              initial={tag}
              submit="Save"
              onCancel={close}
              onSubmit={(body) => change("update", { id: tag.id, body }).then(close)}
            />
          )}
        </DialogButton>
        <Confirm
          verb="Delete"
          what={`“${tag.name}”`}
          onConfirm={() => change("delete", { id: tag.id })}
        >
          A tag can be deleted once nothing carries it.
        </Confirm>
      </td>
    </tr>
  );

  return (
    <Page
      title="Tags"
      trail={[[library.name, link("libraries", library.slug)]]}
      about="Labels for what belongs together. Give one to a query, rule set or test under its Details."
      actions={
        <DialogButton look="primary" icon="plus" label="New tag">
          {(close) => (
            <NamingForm
              submit="Create"
              onCancel={close}
              onSubmit={(naming) =>
                change("create", { ...naming, isPartOf: [library.id] }).then(close)
              }
            />
          )}
        </DialogButton>
      }
    >
      <Loaded from={tags}>
        {(all) => (
          <Card>
            {all.length > 0 ? (
              <List columns={["Name", ""]}>{all.map(row)}</List>
            ) : (
              <Empty icon="tag" title="No tags yet">
                Choose “New tag” to add the first.
              </Empty>
            )}
          </Card>
        )}
      </Loaded>
    </Page>
  );
}

interface PickerProps {
  library: Library;
  value: string[];
  onChange: (ids: string[]) => void;
}

export function TagPicker({ library, value, onChange }: PickerProps) {
  const toggle = (id: string, on: boolean) =>
    onChange(on ? [...value, id] : value.filter((other) => other !== id));
  return (
    <fieldset>
      <legend>Tags</legend>
      <Loaded from={useTags(library)}>
        {(all) => (
          <div class="row choices">
            {all.map(({ id, name }) => (
              <Checkbox key={id} value={value.includes(id)} onChange={(on) => toggle(id, on)}>
                {name}
              </Checkbox>
            ))}
            {all.length === 0 && (
              <a href={link("libraries", library.slug, "tags")}>Create the library's first tag</a>
            )}
          </div>
        )}
      </Loaded>
    </fieldset>
  );
}
