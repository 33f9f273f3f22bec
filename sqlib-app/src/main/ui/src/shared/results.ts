import { readStatements, readTerm } from "./term-reader";
import { labelOf, numberOf, type Prefixes, type Term, timeOf, toTurtle, typed } from "./terms";

export type Row = readonly (Term | undefined)[];

export interface Table {
  kind: "table";
  columns: readonly string[];
  rows: readonly Row[];
  prefixes: Prefixes;
  /** Whether the answer has rows beyond these. */
  truncated: boolean;
  /** Fetches the same table with its next page appended. */
  more?: () => Promise<Table>;
}

export type Result = Table | { kind: "boolean"; value: boolean } | { kind: "text"; text: string };

export interface Sort {
  column: number;
  descending: boolean;
}

export interface ResultsJson {
  head: { vars?: string[] };
  results?: { bindings: Record<string, Term>[] };
  boolean?: boolean;
}

type ToolCell = Term | string | number | boolean | null;

/** What a running tool answers, with compact or typed cells. */
export interface ToolRows {
  columns?: string[];
  rows?: ToolCell[][];
  prefixes?: Prefixes;
  boolean?: boolean;
  is_truncated?: boolean;
  next_result_offset?: number;
}

const GRAPH_COLUMNS = ["subject", "predicate", "object", "graph"];

function table(columns: string[], rows: Row[], prefixes: Prefixes = {}): Table {
  const onlyDefaultGraph = columns.join() === GRAPH_COLUMNS.join() && rows.every((row) => !row[3]);
  const shown = onlyDefaultGraph ? columns.slice(0, 3) : columns;
  return { kind: "table", columns: shown, rows, prefixes, truncated: false };
}

export function fromResultsJson(json: ResultsJson): Result {
  if (json.boolean !== undefined) return { kind: "boolean", value: json.boolean };
  const columns = json.head.vars ?? [];
  const rows = (json.results?.bindings ?? []).map((binding) =>
    columns.map((name) => (Object.hasOwn(binding, name) ? binding[name] : undefined)),
  );
  return table(columns, rows);
}

export function fromStatements(text: string): Table {
  return table(GRAPH_COLUMNS, readStatements(text));
}

export function fromToolRows(json: ToolRows): Result {
  if (json.boolean !== undefined) return { kind: "boolean", value: json.boolean };
  if (!json.columns || !json.rows) return { kind: "text", text: JSON.stringify(json, null, 2) };
  const prefixes = json.prefixes ?? {};
  const rows = json.rows.map((row) => row.map((cell) => termOf(cell, prefixes)));
  return { ...table(json.columns, rows, prefixes), truncated: json.is_truncated === true };
}

function termOf(cell: ToolCell, prefixes: Prefixes): Term | undefined {
  switch (typeof cell) {
    case "number":
      return typed(String(cell), Number.isInteger(cell) ? "integer" : "decimal");
    case "boolean":
      return typed(String(cell), "boolean");
    case "string":
      return (/^["<]|:/.test(cell) && readTerm(cell, prefixes)) || { type: "literal", value: cell };
    default:
      return cell ?? undefined;
  }
}

export function filtered({ rows, prefixes }: Table, text: string): readonly Row[] {
  const wanted = text.trim().toLowerCase();
  if (!wanted) return rows;
  const matches = (term: Term | undefined) =>
    labelOf(term).toLowerCase().includes(wanted) ||
    (term?.type === "uri" && labelOf(term, prefixes).toLowerCase().includes(wanted));
  return rows.filter((row) => row.some(matches));
}

/** Numbers and dates sort by value, the rest as text, and unbound cells last. */
export function sorted(rows: readonly Row[], sort: Sort | undefined): readonly Row[] {
  if (!sort) return rows;
  const collator = new Intl.Collator(undefined, { numeric: true });
  const keyed = rows.map((row) => {
    const term = row[sort.column];
    const value = numberOf(term) ?? timeOf(term);
    const group = !term ? 2 : value === undefined ? 1 : 0;
    return { row, group, value: value ?? 0, text: labelOf(term) };
  });
  const direction = sort.descending ? -1 : 1;
  keyed.sort(
    (a, b) =>
      a.group - b.group || direction * (a.value - b.value || collator.compare(a.text, b.text)),
  );
  return keyed.map(({ row }) => row);
}

export function toCsv(columns: readonly string[], rows: readonly Row[]): string {
  const field = (text: string, isNumber: boolean) => {
    // A spreadsheet would run text that starts like a formula.
    const safe = !isNumber && /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  const lines = rows.map((row) =>
    columns.map((_, i) => field(labelOf(row[i]), numberOf(row[i]) !== undefined)),
  );
  const header = columns.map((name) => field(name, false));
  return [header, ...lines].map((line) => `${line.join(",")}\r\n`).join("");
}

export function toResultsJson(columns: readonly string[], rows: readonly Row[]): ResultsJson {
  const bindings = rows.map((row) =>
    Object.fromEntries(columns.flatMap((name, i) => (row[i] ? [[name, row[i]]] : []))),
  );
  return { head: { vars: [...columns] }, results: { bindings } };
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;
}

/** One short line for a model, whatever the size of the result. */
export function summarise(result: Result): string {
  const clip = (text: string, length: number) =>
    (text.length > length ? `${text.slice(0, length)}…` : text).replace(/\s+/g, " ");
  if (result.kind === "boolean") return `the answer is ${result.value}`;
  if (result.kind === "text") return clip(result.text, 200);
  const sample = result.rows.slice(0, 3).map((row) => {
    const cells = row.map((term) => (term ? clip(toTurtle(term, result.prefixes), 60) : "UNDEF"));
    return clip(`(${cells.join(" ")})`, 300);
  });
  const size = `${result.truncated ? "more than " : ""}${count(result.rows.length, "row")}`;
  const first = sample.length > 0 ? `; first: ${sample.join(" ")}` : "";
  return `${size} of ${clip(result.columns.join(", "), 200)}${first}`;
}
