import { analyse } from "../../shared/query/queries";
import { count, type Result, type Row } from "../../shared/results";
import { analyseRules, type RunReport } from "../../shared/rules/rules";
import type { Service } from "../../shared/service";
import { readStatements, readTerm } from "../../shared/term-reader";
import { type Prefixes, prologue, type Term, toTurtle, typed } from "../../shared/terms";
import { PAGE_BYTES } from "../tools";
import type { Course, Piece, TestCase } from "./course";

const MOST_TRIPLES = 10_000;

export interface Judgement {
  passed: boolean;
  summary: string;
  missing: Row[];
  unexpected: Row[];
}

/** The learner's text, and where it runs. */
export interface Attempt {
  service: Service;
  course: Course;
  text: string;
}

/** Blank nodes all look alike here, so they are compared by count. */
function keyOf(term: Term | undefined): string {
  if (term?.type === "triple")
    return [term.value.subject, term.value.predicate, term.value.object].map(keyOf).join(" ");
  return !term ? "" : term.type === "bnode" ? "_:" : toTurtle(term);
}

const rowKey = (row: Row) => row.map(keyOf).join("\t").trimEnd();

function without(rows: readonly Row[], others: readonly Row[]): Row[] {
  const left = new Map<string, number>();
  for (const key of others.map(rowKey)) left.set(key, (left.get(key) ?? 0) + 1);
  return rows.filter((row) => {
    const remaining = left.get(rowKey(row)) ?? 0;
    left.set(rowKey(row), remaining - 1);
    return remaining <= 0;
  });
}

const failure = (summary: string): Judgement => ({
  passed: false,
  summary,
  missing: [],
  unexpected: [],
});

const SUCCESS: Judgement = { passed: true, summary: "Correct.", missing: [], unexpected: [] };

export function compare(
  expected: readonly Row[],
  actual: readonly Row[],
  noun: string,
  ordered = false,
): Judgement {
  const [missing, unexpected] = [without(expected, actual), without(actual, expected)];
  if (missing.length + unexpected.length > 0) {
    return {
      passed: false,
      missing,
      unexpected,
      summary: `${count(missing.length, noun)} missing, ${unexpected.length} not expected.`,
    };
  }
  if (ordered && expected.map(rowKey).join("\n") !== actual.map(rowKey).join("\n"))
    return failure("The rows are right, but in the wrong order.");
  return SUCCESS;
}

export function runRules(
  { service, course, text }: Attempt,
  sample: TestCase | undefined,
): Promise<RunReport> {
  const [graph, ...others] = sample?.dataGraphs ?? [];
  if (others.length > 0)
    throw new Error("The tutorial runs rules on one data graph, and this case has several.");
  const { dataGraphId, dataGraphVersionId, ...inline } = graph ?? {};
  const dataGraphInline = "contentString" in inline ? inline : undefined;
  return service.call("srl_run", {
    srl: text,
    libraryId: course.library.id,
    dataGraphId,
    dataGraphVersionId,
    dataGraphInline,
    traceLimit: MOST_TRIPLES,
    max_result_size: PAGE_BYTES,
  });
}

export function runQuery(
  { service, course, text }: Attempt,
  sample: TestCase | undefined,
): Promise<Result> {
  const {
    dataGraphs,
    backendId = course.library.defaultBackend,
    arguments: rows,
    limits,
    offsets,
  } = sample ?? {};
  const place = dataGraphs ? { dataGraphs } : { backendId };
  return service.run("sparql_proxyQuery", {
    query: text,
    libraryId: course.library.id,
    arguments: rows,
    limits,
    offsets,
    ...place,
  });
}

/** YAML and JSON make 'text' the easier way to write a string, and SPARQL allows it. */
const doubleQuoted = (term: string) =>
  term.replace(
    /^'((?:[^'\\]|\\.)*)'/,
    (_, text: string) => `"${text.replace(/\\.|"/g, (found) => (found === '"' ? '\\"' : found))}"`,
  );

function rowsOf(result: Result): readonly Row[] {
  if (result.kind === "boolean") return [[typed(String(result.value), "boolean")]];
  if (result.kind === "text" || result.truncated)
    throw new Error("The answer is too large to check.");
  return result.rows;
}

async function judgeCase(
  attempt: Attempt,
  language: Piece["language"],
  one: TestCase,
  prefixes: Prefixes,
): Promise<Judgement> {
  const { graph, rows, boolean: truth } = one.expected;
  const result = language === "sparql" ? await runQuery(attempt, one) : undefined;
  if (graph !== undefined) {
    // The server reads the expected Turtle, so that this view needs no parser for it.
    const contentString = prologue(prefixes) + graph;
    const read = {
      query: "SELECT ?s ?p ?o { ?s ?p ?o }",
      dataGraphs: [{ contentString, contentFormat: "text/turtle" }],
    };
    const expected = rowsOf(await attempt.service.run("sparql_proxyQuery", read));
    if (result)
      return compare(
        expected,
        rowsOf(result).map((row) => row.filter(Boolean)),
        "triple",
      );
    const report = await runRules(attempt, one);
    if (report.truncated)
      return failure(
        `The rules infer ${count(report.inferredCount, "triple")}, too many to check.`,
      );
    return compare(
      expected,
      report.trace.flatMap(({ triple }) => readStatements(triple)),
      "triple",
    );
  }
  if (!result) throw new Error("An exercise in rules must expect a graph.");
  if (!rows)
    return result.kind === "boolean" && result.value === truth
      ? SUCCESS
      : failure(`The answer should be ${truth}.`);
  const given = result.kind === "table" ? result.columns : [];
  const columns = [...new Set([...given, ...rows.flatMap(Object.keys)])];
  const term = (text: string) => {
    const read = readTerm(doubleQuoted(text), prefixes);
    if (!read)
      throw new Error(
        `The tutorial cannot read the expected term ${text}. Write a string between one pair of quotes.`,
      );
    return read;
  };
  const expected = rows.map((row) =>
    columns.map((name) => (Object.hasOwn(row, name) ? term(row[name] ?? "") : undefined)),
  );
  return compare(expected, rowsOf(result), "row", one.ordered);
}

/** Analysis comes first: text that is not valid is wrong, whatever it might produce. */
export async function check(attempt: Attempt, { language, exercise }: Piece): Promise<Judgement> {
  const { service, course, text } = attempt;
  const libraryId = course.library.id;
  const findings =
    language === "srl"
      ? (await analyseRules(service, text, libraryId)).issues
      : (await analyse(service, { query: text, libraryId })).findings;
  const error = findings.find(({ severity }) => severity === "error");
  if (error) return failure(`It is not valid, so it was not run. ${error.message}`);
  let judgement = failure("This exercise has no cases.");
  for (const one of exercise?.cases ?? []) {
    judgement = await judgeCase(attempt, language, one, exercise?.prefixes ?? {});
    if (!judgement.passed)
      return { ...judgement, summary: `${one.name ? `${one.name}: ` : ""}${judgement.summary}` };
  }
  return judgement;
}
