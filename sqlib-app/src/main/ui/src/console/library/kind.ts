import type { FunctionComponent } from "preact";
import type { IconName } from "../../shared/components/Icon";
import type { Entity, Library, Version } from "../../shared/model";
import type { Rest } from "../rest";

export interface EntityProps<V extends Version = Version> {
  library: Library;
  kind: Kind;
  entity: Entity;
  /** Absent until a version is saved. */
  current?: V;
  /** Reads the entity again. */
  reload: () => void;
}

/** A versioned collection, as the console shows it. */
export interface Kind {
  collection: string;
  /** What follows `urn:sqlib:` in its ids. */
  idKind: string;
  /** What its operations' names start with. */
  family: string;
  /** The key that a version travels under. */
  wrapper: string;
  title: string;
  noun: string;
  icon: IconName;
  about: string;
  tabs: Record<string, FunctionComponent<EntityProps<never>>>;
  /** Shown above the list. */
  Overview?: FunctionComponent<{ library: Library }>;
}

export async function readVersion<V extends Version>(
  rest: Rest,
  kind: Kind,
  id: string,
  version: number,
) {
  const read = await rest.call<Record<string, V>>(`${kind.family}_getVersion`, { id, version });
  return read[kind.wrapper] as V;
}

const BOOKKEEPING = new Set(["id", "version", "versionOf", "comment", "draft", "createdAt"]);

/** A version without what the server adds to every version. */
export function contentOf(version: Version): Record<string, unknown> {
  return Object.fromEntries(Object.entries(version).filter(([name]) => !BOOKKEEPING.has(name)));
}
