import { useMemo } from "preact/hooks";
import type { Vocabulary } from "../../shared/editor/completion";
import { useLoad } from "../../shared/hooks";
import { useWorkspace } from "../context";

export interface SchemaTerm {
  iri: string;
  label?: string;
  count: number;
  uses: { property: string; datatypes: string[]; targets: string[] }[];
}

export interface ProfileState {
  profiling?: { state: string; done: number; total: number; error?: string };
  profile?: {
    takenAt: string;
    estimated: boolean;
    classes: SchemaTerm[];
    properties: SchemaTerm[];
  };
}

export function useProfile(backendId: string) {
  const { rest } = useWorkspace();
  return useLoad(
    backendId,
    async (): Promise<ProfileState> =>
      backendId ? rest.call("catalog_getProfile", { id: backendId }) : {},
  );
}

/** What to complete from. It is empty where the schema is unknown or the user may not see it. */
export function useSchemaTerms(backendId: string): Vocabulary["terms"] {
  const profile = useProfile(backendId).value?.profile;
  return useMemo(
    () => [
      ...(profile?.classes ?? []).map(({ iri }) => ({ iri, kind: "class" as const })),
      ...(profile?.properties ?? []).map(({ iri }) => ({ iri, kind: "property" as const })),
    ],
    [profile],
  );
}
