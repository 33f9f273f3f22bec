import { useState } from "preact/hooks";
import { Badge, Button, Input, Loaded, Notice, Select } from "../../shared/components/controls";
import { useAction, useLoad } from "../../shared/hooks";
import type { Backend, Entity, Library } from "../../shared/model";
import { NO_ENTRIES } from "../../shared/query/arguments";
import { currentVersion, saveVersion, shapeOf } from "../../shared/query/queries";
import { type Work, Workbench } from "../../shared/query/Workbench";
import { listAll, type Service } from "../../shared/service";
import { mount, type ViewProps } from "../mount";
import { ToyData } from "./ToyData";

/** What app_bench_open answers. */
interface Opened {
  libraryId?: string;
  queryId?: string;
  backendId?: string;
  readOnly: boolean;
}

async function load(service: Service, { queryId }: Opened) {
  const [libraries, backends, query] = await Promise.all([
    listAll<Library>(service, "libraries_list"),
    listAll<Backend>(service, "backends_list"),
    queryId ? service.call<Entity>("queries_get", { id: queryId }) : undefined,
  ]);
  return { libraries, backends, query, saved: query && (await currentVersion(service, query)) };
}

function Bench({
  host,
  tools,
  opening,
  content,
  start,
}: ViewProps<Opened> & { start: Awaited<ReturnType<typeof load>> }) {
  const [libraryId, setLibraryId] = useState(content.libraryId ?? "");
  const library = start.libraries.find(({ id }) => id === libraryId);
  const [backends, setBackends] = useState(start.backends);
  const [query, setQuery] = useState(start.query);
  const [saved, setSaved] = useState(start.saved);
  const [note, setNote] = useState("");
  const [work, setWork] = useState<Work>({
    text: String(opening.input?.queryString ?? saved?.queryString ?? ""),
    backendId: content.backendId ?? query?.defaultBackend ?? library?.defaultBackend ?? "",
    entries: NO_ENTRIES,
  });
  const saving = useAction();
  const changed = work.text !== saved?.queryString;

  const save = async () => {
    // Text that does not parse must not leave an empty query behind.
    await shapeOf(tools, { query: work.text, libraryId });
    const target =
      query ??
      (await tools.call<Entity>("queries_create", {
        name: note.trim(),
        isPartOf: [libraryId],
        defaultBackend: work.backendId || undefined,
      }));
    setQuery(target);
    const comment = (query && note) || undefined;
    const version = await saveVersion(tools, target.id, saved, { queryString: work.text, comment });
    setSaved(version);
    setNote("");
    host.tell(`Saved version ${version.version} of the query "${target.name}" (${target.id}).`);
  };

  return (
    <div class="stack">
      <header class="row">
        <h2>{query?.name ?? "Query bench"}</h2>
        {saved && (
          <Badge tone={changed ? "warning" : "accent"}>
            {changed ? "Edited since" : "Saved as"} version {saved.version}
          </Badge>
        )}
        <span class="grow" />
        {query || content.libraryId ? (
          <span class="muted">{library?.name}</span>
        ) : (
          <Select
            label="Library"
            none="Choose a library"
            options={start.libraries}
            value={libraryId}
            onChange={setLibraryId}
          />
        )}
      </header>
      <Workbench
        service={tools}
        library={library}
        backends={backends}
        saved={saved}
        work={work}
        onChange={setWork}
        onRan={(line) => host.tell(line)}
      >
        {!content.readOnly && library && (
          <footer class="bar">
            <span class="grow">
              <Input
                label={query ? "Comment" : "Name"}
                placeholder={query ? "What changed?" : "Name the query to save it"}
                value={note}
                onChange={setNote}
              />
            </span>
            <Button
              busy={saving.busy}
              disabled={!changed || !(query || note.trim())}
              onClick={() => saving.start(save)}
            >
              Save version
            </Button>
          </footer>
        )}
        <Notice>{saving.error}</Notice>
      </Workbench>
      {!content.readOnly && library && (
        <ToyData
          service={tools}
          library={library}
          onCreated={(backend) => {
            setBackends((known) => [...known, backend]);
            setWork((current) => ({ ...current, backendId: backend.id }));
            host.tell(`Created the toy backend "${backend.name}" (${backend.id}).`);
          }}
        />
      )}
    </div>
  );
}

mount<Opened>("bench", function BenchView(props) {
  const start = useLoad(props.content, () => load(props.tools, props.content));
  return <Loaded from={start}>{(value) => <Bench {...props} start={value} />}</Loaded>;
});
