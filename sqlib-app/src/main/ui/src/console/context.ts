import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Backend, Library } from "../shared/model";
import type { Rest } from "./rest";

export interface Me {
  subject: string;
  administrator: boolean;
  claims: Record<string, unknown>;
}

/** Only a server whose sign-in is in its dry run lets such a caller in. */
export const isAnonymous = (me: Me) => me.subject === "anonymous";

/** What every screen has at hand. */
export interface Workspace {
  rest: Rest;
  me: Me;
  libraries: Library[];
  backends: Backend[];
  /** Reads the libraries and backends again. */
  refresh(): Promise<void>;
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  return useContext(WorkspaceContext) as Workspace;
}

/** Screens live in the fragment, because the paths belong to the API. */
export function link(...segments: string[]): string {
  return `./#/${segments.map((segment) => encodeURIComponent(segment).replaceAll("%3A", ":")).join("/")}`;
}

export function go(...segments: string[]): void {
  location.assign(link(...segments));
}

function currentRoute(): string[] {
  if (location.pathname.endsWith("/mcp-server")) return ["mcp-server"];
  try {
    return location.hash.split("/").slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return ["not-found"];
  }
}

export function useRoute(): string[] {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
