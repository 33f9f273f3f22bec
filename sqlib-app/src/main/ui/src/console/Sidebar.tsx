import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Select } from "../shared/components/controls";
import { Icon, type IconName } from "../shared/components/Icon";
import { useStored } from "../shared/hooks";
import { go, isAnonymous, link, useWorkspace } from "./context";
import { SearchBox } from "./discovery/Search";
import { KINDS } from "./library/kinds";
import { Brand } from "./parts/Page";

export function Sidebar({ route, onSignIn }: { route: string[]; onSignIn: () => void }) {
  const { libraries, me, rest } = useWorkspace();
  const lastSlug = useRef<string | undefined>(undefined);
  if (route[0] === "libraries" && route[1]) lastSlug.current = route[1];
  const library = libraries.find(({ slug }) => slug === lastSlug.current) ?? libraries[0];
  const here =
    route[0] === "libraries" && route[1] ? `/${route[2] ?? "queries"}` : (route[0] ?? "libraries");

  // On a narrow screen the menu folds away, and does so again wherever it leads.
  const [unfolded, unfold] = useState(false);
  useLayoutEffect(() => unfold(false), [route]);

  const item = (place: string, icon: IconName, title: string, href = link(place)) => (
    <a key={place} href={href} aria-current={place === here ? "page" : undefined}>
      <Icon name={icon} />
      {title}
    </a>
  );
  const signOut = () => {
    rest.session.end();
    location.reload();
  };

  return (
    <nav class={unfolded ? "sidebar" : "sidebar folded"} aria-label="Main">
      <header class="row">
        <Brand />
        <Button
          look="quiet"
          icon="menu"
          label="Menu"
          expanded={unfolded}
          onClick={() => unfold(!unfolded)}
        />
      </header>
      {rest.offers("catalog_search") && <SearchBox />}
      {library && (
        <>
          <h4>Library</h4>
          <Select
            label="Library"
            value={library.slug}
            options={libraries.map(({ slug, name }) => ({ id: slug, name }))}
            onChange={(slug) => go("libraries", slug)}
          />
          {KINDS.filter(({ family }) => rest.offers(`${family}_list`)).map(
            ({ collection, icon, title }) =>
              item(`/${collection}`, icon, title, link("libraries", library.slug, collection)),
          )}
          {item("/tags", "tag", "Tags", link("libraries", library.slug, "tags"))}
          {item("/settings", "sliders", "Settings", link("libraries", library.slug, "settings"))}
        </>
      )}
      <h4>Server</h4>
      {item("libraries", "library", "Libraries")}
      {item("backends", "store", "Backends")}
      {item("access", "key", "Access")}
      {rest.offers("mcp_root") && item("mcp-server", "plug", "MCP server", "mcp-server")}
      {item("docs", "code", "REST API", "docs")}
      <footer class="row">
        <ThemeSwitch />
        {isAnonymous(me) && (
          <>
            <small class="grow muted">Not signed in</small>
            <Button look="quiet" onClick={onSignIn}>
              Sign in
            </Button>
          </>
        )}
        {rest.session.token && (
          <>
            <small class="grow muted" title={me.subject}>
              {String(me.claims.preferred_username ?? me.claims.email ?? me.subject)}
            </small>
            <Button look="quiet" onClick={signOut}>
              Sign out
            </Button>
          </>
        )}
      </footer>
    </nav>
  );
}

function ThemeSwitch() {
  const [theme, setTheme] = useStored<string>("theme");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme ?? "";
  }, [theme]);
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  return (
    <Button
      look="quiet"
      icon="contrast"
      label="Switch between light and dark"
      onClick={() => setTheme(isDark ? "light" : "dark")}
    />
  );
}
