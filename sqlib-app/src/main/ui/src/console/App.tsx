import { useEffect, useState } from "preact/hooks";
import { Empty } from "../shared/components/controls";
import type { Backend, Library } from "../shared/model";
import { listAll } from "../shared/service";
import { Access } from "./access/Access";
import { BackendPage } from "./backends/BackendPage";
import { Backends } from "./backends/Backends";
import { link, type Me, useRoute, useWorkspace, WorkspaceContext } from "./context";
import { Search } from "./discovery/Search";
import { EntityList } from "./library/EntityList";
import { EntityPage } from "./library/EntityPage";
import { KINDS } from "./library/kinds";
import { Libraries } from "./library/Libraries";
import { LibrarySettings } from "./library/LibrarySettings";
import { Tags } from "./library/Tags";
import { McpServer } from "./McpServer";
import type { Rest } from "./rest";
import { Sidebar } from "./Sidebar";

export async function loadShelves(rest: Rest) {
  const [libraries, backends] = await Promise.all([
    listAll<Library>(rest, "libraries_list"),
    listAll<Backend>(rest, "backends_list"),
  ]);
  return { libraries, backends };
}

interface Props {
  rest: Rest;
  me: Me;
  shelves: Awaited<ReturnType<typeof loadShelves>>;
  onSignIn: () => void;
}

export function App({ rest, me, shelves: initial, onSignIn }: Props) {
  const [shelves, setShelves] = useState(initial);
  const route = useRoute();
  const refresh = async () => setShelves(await loadShelves(rest));
  // An agent or a colleague may have added something meanwhile. A failure shows on the screen itself.
  useEffect(() => {
    const update = () => loadShelves(rest).then(setShelves, () => undefined);
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, [rest]);
  return (
    <WorkspaceContext.Provider value={{ rest, me, ...shelves, refresh }}>
      <div class="shell">
        <Sidebar route={route} onSignIn={onSignIn} />
        <main>
          <Screen key={route.slice(0, route[0] === "libraries" ? 4 : 2).join("/")} route={route} />
        </main>
      </div>
    </WorkspaceContext.Provider>
  );
}

function Screen({ route: [section = "libraries", name, part, ...rest] }: { route: string[] }) {
  const { libraries, backends, rest: server } = useWorkspace();
  switch (section) {
    case "libraries": {
      if (!name) return <Libraries />;
      const library = libraries.find(({ slug }) => slug === name);
      return library ? (
        <LibraryScreen library={library} route={[part ?? "queries", ...rest]} />
      ) : (
        <NotFound />
      );
    }
    case "backends": {
      if (!name) return <Backends />;
      const backend = backends.find(({ id }) => id === name);
      return backend ? <BackendPage backend={backend} tab={part} /> : <NotFound />;
    }
    case "search":
      return name ? <Search question={name} /> : <NotFound />;
    case "access":
      return <Access tab={name} />;
    case "mcp-server":
      return server.offers("mcp_root") ? <McpServer /> : <NotFound />;
    default:
      return <NotFound />;
  }
}

function LibraryScreen({
  library,
  route: [collection, id, tab],
}: {
  library: Library;
  route: string[];
}) {
  if (collection === "settings") return <LibrarySettings library={library} />;
  if (collection === "tags") return <Tags library={library} />;
  const kind = KINDS.find((candidate) => candidate.collection === collection);
  if (!kind) return <NotFound />;
  return id ? (
    <EntityPage library={library} kind={kind} id={id} tab={tab} />
  ) : (
    <EntityList library={library} kind={kind} />
  );
}

function NotFound() {
  return (
    <Empty icon="search" title="There is nothing here">
      <span>It may have been deleted, or you may not have been given access.</span>
      <a href={link()}>Go to the libraries</a>
    </Empty>
  );
}
