import { useState } from "preact/hooks";
import { Badge, Card, Empty, Input, Loaded } from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import { go, link, useWorkspace } from "../context";
import { KINDS } from "../library/kinds";
import { List, Page } from "../parts/Page";

interface Hit {
  kind: string;
  id: string;
  name: string;
  description: string;
  model_written?: boolean;
  next_call: { arguments: { backendId?: string } };
}

const MOST_HITS = 30;

export function SearchBox() {
  const [question, setQuestion] = useState("");
  const search = (event: Event) => {
    event.preventDefault();
    if (question.trim()) go("search", question.trim());
  };
  return (
    <form onSubmit={search}>
      <Input label="Search" placeholder="Search or ask…" value={question} onChange={setQuestion} />
    </form>
  );
}

export function Search({ question }: { question: string }) {
  const { rest, libraries, backends } = useWorkspace();
  const found = useLoad(question, async () => {
    const { items, lexical } = await rest.call<{ items: Hit[]; lexical: boolean }>(
      "catalog_search",
      { query: question, limit: MOST_HITS },
    );
    const ids = items.filter((hit) => !hit.next_call.arguments.backendId).map(({ id }) => id);
    const members = await rest.call<{ items: { id: string; libraryId?: string }[] }>(
      "catalog_describe",
      { ids },
    );
    return { items, lexical, members: members.items };
  });

  const placeOf = ({ id, kind, next_call }: Hit): { name?: string; href?: string } => {
    const backend = backends.find((candidate) => candidate.id === next_call.arguments.backendId);
    if (backend)
      return {
        name: backend.name,
        href: link("backends", backend.id, kind === "backend" ? "overview" : "schema"),
      };
    const libraryId = found.value?.members.find((member) => member.id === id)?.libraryId;
    const library = libraries.find((candidate) => candidate.id === libraryId);
    const collection = KINDS.find(({ idKind }) =>
      id.startsWith(`urn:sqlib:${idKind}:`),
    )?.collection;
    return {
      name: library?.name,
      href: library && collection && link("libraries", library.slug, collection, id),
    };
  };

  return (
    <Page
      title={`“${question}”`}
      about={
        found.value &&
        (found.value.lexical ? "Matched by words." : "Matched by words and by meaning.")
      }
    >
      <Card>
        <Loaded from={found}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon="search" title="Nothing matches">
                Try other words. Search covers names, descriptions, texts and schemas.
              </Empty>
            ) : (
              <List columns={["Kind", "Name", "In"]}>
                {items.map((hit, i) => {
                  const { name, href } = placeOf(hit);
                  return (
                    <tr key={i}>
                      <td>
                        <Badge tone={hit.kind === "tool" ? "accent" : undefined}>{hit.kind}</Badge>
                      </td>
                      <td class="main">
                        {href ? <a href={href}>{hit.name}</a> : hit.name}
                        <p class="muted clamped">
                          {hit.description} {hit.model_written && <Badge>written by a model</Badge>}
                        </p>
                      </td>
                      <td class="muted">{name}</td>
                    </tr>
                  );
                })}
              </List>
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}
