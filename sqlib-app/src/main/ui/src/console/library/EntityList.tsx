import { useState } from "preact/hooks";
import { Badge, Card, Empty, Input, Loaded } from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import type { Entity, Library } from "../../shared/model";
import { listAll } from "../../shared/service";
import { go, link, useWorkspace } from "../context";
import { DialogButton } from "../parts/forms";
import { List, Page, When } from "../parts/Page";
import type { Kind } from "./kind";
import { firstParagraph, NamingForm } from "./Libraries";
import { byName } from "./Tags";

export function EntityList({ library, kind }: { library: Library; kind: Kind }) {
  const { rest } = useWorkspace();
  const [filter, setFilter] = useState("");
  const scope = { libraryId: library.id };
  const listing = useLoad(scope, () =>
    Promise.all([
      listAll<Entity>(rest, `${kind.family}_list`, scope),
      listAll<Entity>(rest, "tags_list", scope),
    ]),
  );
  const base = ["libraries", library.slug, kind.collection];
  const create = async (naming: object) => {
    const entity = await rest.call<Entity>(`${kind.family}_create`, {
      ...naming,
      isPartOf: [library.id],
    });
    go(...base, entity.id);
  };

  const table = ([entities, tags]: [Entity[], Entity[]]) => {
    if (entities.length === 0) {
      return (
        <Card>
          <Empty icon={kind.icon} title={`No ${kind.title.toLowerCase()} yet`}>
            Choose “New {kind.noun}” to add the first.
          </Empty>
        </Card>
      );
    }
    const tagsOf = (entity: Entity) =>
      tags.filter(({ id }) => entity.tags?.includes(id)).map(({ name }) => name);
    const shown = entities
      .filter((entity) =>
        [entity.name, entity.description, ...tagsOf(entity)]
          .join(" ")
          .toLowerCase()
          .includes(filter.toLowerCase()),
      )
      .sort(byName);
    return (
      <>
        {kind.Overview && <kind.Overview library={library} />}
        <Card
          title={`${shown.length} of ${entities.length}`}
          actions={
            <Input label="Filter" placeholder="Filter" value={filter} onChange={setFilter} />
          }
        >
          <div class="dated">
            <List columns={["Name", "Tags", "Version", "Changed"]}>
              {shown.map((entity) => (
                <tr key={entity.id}>
                  <td class="main">
                    <a href={link(...base, entity.id)}>{entity.name}</a>
                    <p class="muted clamped">{firstParagraph(entity.description)}</p>
                  </td>
                  <td>
                    {tagsOf(entity).map((name) => (
                      <Badge key={name}>{name}</Badge>
                    ))}
                  </td>
                  <td>
                    {entity.currentVersionNumber ? (
                      <Badge tone="accent">v{entity.currentVersionNumber}</Badge>
                    ) : (
                      <Badge>empty</Badge>
                    )}
                  </td>
                  <td>
                    <When at={entity.updatedAt} />
                  </td>
                </tr>
              ))}
            </List>
          </div>
        </Card>
      </>
    );
  };

  return (
    <Page
      title={kind.title}
      trail={[[library.name, link("libraries", library.slug)]]}
      about={kind.about}
      actions={
        <DialogButton look="primary" icon="plus" label={`New ${kind.noun}`}>
          {(close) => <NamingForm submit="Create" onCancel={close} onSubmit={create} />}
        </DialogButton>
      }
    >
      <Loaded from={listing}>{table}</Loaded>
    </Page>
  );
}
