import { useState } from "preact/hooks";
import { Badge, Loaded } from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import type { Entity, Library } from "../../shared/model";
import { go, link, useWorkspace } from "../context";
import { Confirm, DialogButton } from "../parts/forms";
import { Copyable, Page } from "../parts/Page";
import { History } from "./History";
import { type Kind, readVersion } from "./kind";
import { firstParagraph, NamingForm } from "./Libraries";
import { TagPicker } from "./Tags";

interface Props {
  library: Library;
  kind: Kind;
  id: string;
  tab?: string;
}

/** What every versioned entity has: a name, its kind's tabs, and a history. */
export function EntityPage({ library, kind, id, tab }: Props) {
  const { rest } = useWorkspace();
  const head = useLoad(id, async () => {
    const entity = await rest.call<Entity>(`${kind.family}_get`, { id });
    const number = entity.currentVersionNumber;
    return {
      entity,
      current: number ? await readVersion<never>(rest, kind, id, number) : undefined,
    };
  });
  const tabs: Kind["tabs"] = { ...kind.tabs, history: History };
  const names = Object.keys(tabs);
  const current = names.find((name) => name === tab) ?? names[0] ?? "";
  const Tab = tabs[current] ?? History;
  const list = ["libraries", library.slug, kind.collection];
  const rename = (body: object) =>
    rest.call(`${kind.family}_update`, { id, body }).then(head.reload);
  const remove = () => rest.call(`${kind.family}_delete`, { id }).then(() => go(...list));

  return (
    <Loaded from={head}>
      {({ entity, current: version }) => (
        <Page
          title={entity.name}
          trail={[
            [library.name, link("libraries", library.slug)],
            [kind.title, link(...list)],
          ]}
          badges={
            entity.currentVersionNumber && (
              <Badge tone="accent">Version {entity.currentVersionNumber}</Badge>
            )
          }
          about={firstParagraph(entity.description)}
          tabs={{ base: [...list, id], names, current }}
          actions={
            <>
              <DialogButton look="quiet" label="Details">
                {(close) => (
                  <>
                    <Details
                      library={library}
                      entity={entity}
                      onCancel={close}
                      onSubmit={(body) => rename(body).then(close)}
                    />
                    <Copyable label="the id" text={id} />
                  </>
                )}
              </DialogButton>
              <Confirm verb="Delete" what={`“${entity.name}”`} onConfirm={remove}>
                All its versions are deleted with it. This cannot be undone.
              </Confirm>
            </>
          }
        >
          <Tab
            library={library}
            kind={kind}
            entity={entity}
            current={version}
            reload={head.reload}
          />
        </Page>
      )}
    </Loaded>
  );
}

interface DetailsProps {
  library: Library;
  entity: Entity;
  onSubmit: (changes: object) => Promise<unknown>;
  onCancel: () => void;
}

function Details({ library, entity, onSubmit, onCancel }: DetailsProps) {
  const [tags, setTags] = useState(entity.tags ?? []);
  return (
    <NamingForm
      initial={entity}
      submit="Save"
      onCancel={onCancel}
      onSubmit={(naming) => onSubmit({ ...naming, tags })}
    >
      <TagPicker library={library} value={tags} onChange={setTags} />
    </NamingForm>
  );
}
