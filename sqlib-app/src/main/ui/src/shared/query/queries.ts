import type { Entity, Finding, QueryVersion, ToolDefinition } from "../model";
import type { Service } from "../service";
import type { Inputs } from "./arguments";

export interface QueryText {
  query: string;
  libraryId?: string;
  vendorSyntax?: true;
}

/** A text is read as its saved version is: as standard SPARQL, or as one store's own. */
export function queryText(query: string, libraryId?: string, saved?: QueryVersion): QueryText {
  return { query, libraryId, vendorSyntax: saved?.vendorSyntax ? true : undefined };
}

export interface Analysis {
  findings: Finding[];
  /** Absent while the text is not valid. */
  shape?: { inputs: Inputs; queryType: string };
}

export async function shapeOf(service: Service, text: QueryText) {
  const [inputs, { queryType }] = await Promise.all([
    service.call<Inputs>("detection_detectInputs", { ...text }),
    service.call<{ queryType: string }>("detection_detectOutputs", { ...text }),
  ]);
  return { inputs, queryType };
}

export async function analyse(
  service: Service,
  text: QueryText,
  backendId?: string,
): Promise<Analysis> {
  if (!text.query.trim()) return { findings: [] };
  if (text.vendorSyntax) return { findings: [], shape: await shapeOf(service, text) };
  const verdict = await service.call<{ valid: boolean; errors: Finding[]; warnings: Finding[] }>(
    "detection_validateQuery",
    { ...text, backendId },
  );
  const findings = [
    ...verdict.errors.map((error): Finding => ({ ...error, severity: "error" })),
    ...verdict.warnings.map((warning): Finding => ({ ...warning, severity: "warning" })),
  ];
  return { findings, shape: verdict.valid ? await shapeOf(service, text) : undefined };
}

export async function currentVersion(
  service: Service,
  query: Entity,
): Promise<QueryVersion | undefined> {
  if (!query.currentVersionNumber) return undefined;
  const read = await service.call<{ queryVersion: QueryVersion }>("queries_getVersion", {
    id: query.id,
    version: query.currentVersionNumber,
  });
  return read.queryVersion;
}

/** Keeps what the previous version declared. The server carries the current tool over by itself. */
export async function saveVersion(
  service: Service,
  id: string,
  previous: QueryVersion | undefined,
  changes: { queryString: string; comment?: string; tool?: ToolDefinition },
): Promise<QueryVersion> {
  const { optionalVariables, vendorSyntax } = previous ?? {};
  const queryVersion = { optionalVariables, vendorSyntax, ...changes };
  const saved = await service.call<{ queryVersion: QueryVersion }>("queries_createVersion", {
    id,
    body: { queryVersion },
  });
  return saved.queryVersion;
}
