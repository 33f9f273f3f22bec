/** The part of JSON Schema that sqlib's tools and plugins use. */
export interface Schema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  enum?: unknown[];
  default?: unknown;
  examples?: unknown[];
}

export function typeOf({ type }: Schema): string {
  return [type].flat().find((name) => name && name !== "null") ?? "string";
}

/** Turns what a form holds into what its schema asks for, leaving out whatever is blank. */
export function toJson(schema: Schema, held: unknown, name = "The form"): unknown {
  if (held === undefined || held === "") return undefined;
  const type = typeOf(schema);
  if (Array.isArray(held) && schema.items) {
    const items = held
      .map((item) => toJson(schema.items ?? {}, item, name))
      .filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  if (typeof held === "object" && held && schema.properties) {
    const fields = Object.entries(held)
      .map(([key, value]) => [key, toJson(schema.properties?.[key] ?? {}, value, key)])
      .filter(([, value]) => value !== undefined);
    return fields.length > 0 ? Object.fromEntries(fields) : undefined;
  }
  if (typeof held !== "string" || type === "string") return held;
  if (type === "boolean") return held === "true";
  // A number that a double would change travels as text, for the server to read exactly.
  if (type === "integer" || type === "number")
    return Number.isFinite(+held) && String(+held) === held ? +held : held;
  return parseJson(held, name);
}

export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${name} is not valid JSON: ${(cause as Error).message}`);
  }
}

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function curlLine(url: string, input: unknown, signedIn: boolean): string {
  const token = signedIn ? ['-H "Authorization: Bearer $SQLIB_TOKEN"'] : [];
  const parts = [
    `curl ${shellWord(url)}`,
    ...token,
    "-H 'Content-Type: application/json'",
    `-d ${shellWord(JSON.stringify(input))}`,
  ];
  return parts.join(" \\\n  ");
}
