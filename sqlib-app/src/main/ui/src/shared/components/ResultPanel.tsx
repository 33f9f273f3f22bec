import { useMemo, useState } from "preact/hooks";
import { useAction } from "../hooks";
import {
  count,
  filtered,
  type Result,
  type Sort,
  sorted,
  type Table,
  toCsv,
  toResultsJson,
} from "../results";
import type { Service } from "../service";
import { COMMON_PREFIXES, type Prefixes } from "../terms";
import { Chart, planChart } from "./Chart";
import { Button, Card, Empty, Input, Notice, Tabs } from "./controls";
import { ResultGrid } from "./ResultGrid";

interface Props<R> {
  service: Service;
  result: R;
  /** Must keep its identity between renders. */
  prefixes?: Prefixes;
  millis?: number;
}

/** Give each new result its own key: sorting, filtering and later pages belong to one result. */
export function ResultPanel({ result, ...rest }: Props<Result>) {
  if (result.kind === "table") return <TablePanel result={result} {...rest} />;
  return (
    <Card title="Result">
      {result.kind === "boolean" ? (
        <Empty icon={result.value ? "check" : "close"} title={String(result.value)} />
      ) : (
        <pre class="padded">{result.text}</pre>
      )}
    </Card>
  );
}

function TablePanel({ service, result, prefixes, millis }: Props<Table>) {
  const [extended, setExtended] = useState<Table>();
  const [filter, setFilter] = useState("");
  const [sort, setSort] = useState<Sort>();
  const [mode, setMode] = useState<"Table" | "Chart">("Table");
  const action = useAction();
  const loaded = extended ?? result;
  const table = useMemo(
    () => ({ ...loaded, prefixes: { ...COMMON_PREFIXES, ...prefixes, ...loaded.prefixes } }),
    [loaded, prefixes],
  );
  const rows = useMemo(() => sorted(filtered(table, filter), sort), [table, filter, sort]);
  const plan = useMemo(() => planChart(table), [table]);
  const { columns, more, truncated } = table;

  const download = (extension: string, mediaType: string, text: () => string) => {
    const name = truncated ? `result-first-${table.rows.length}-rows` : "result";
    action.start(() => service.download(`${name}.${extension}`, mediaType, text()));
  };

  return (
    <section class="card" aria-label="Result">
      <header class="bar">
        <h3 aria-live="polite">
          {filter && `${rows.length.toLocaleString("en")} of `}
          {truncated && "the first "}
          {count(table.rows.length, "row")}
        </h3>
        <span class="muted grow">{millis !== undefined && `${Math.round(millis)} ms`}</span>
        {table.rows.length > 0 && (
          <>
            {plan && <Tabs value={mode} options={["Table", "Chart"]} onChange={setMode} />}
            <Input label="Filter rows" placeholder="Filter" value={filter} onChange={setFilter} />
            <Button
              look="quiet"
              icon="download"
              onClick={() => download("csv", "text/csv", () => toCsv(columns, rows))}
            >
              CSV
            </Button>
            <Button
              look="quiet"
              icon="download"
              onClick={() =>
                download("json", "application/sparql-results+json", () =>
                  JSON.stringify(toResultsJson(columns, rows)),
                )
              }
            >
              JSON
            </Button>
          </>
        )}
      </header>
      <Notice>{action.error}</Notice>
      {rows.length === 0 ? (
        <Empty icon="table" title={filter ? "No row matches the filter" : "No rows"} />
      ) : plan && mode === "Chart" ? (
        <Chart table={table} rows={rows} plan={plan} />
      ) : (
        <ResultGrid table={table} rows={rows} sort={sort} onSort={setSort} />
      )}
      {truncated && (
        <footer class="bar">
          <span class="muted grow">
            The answer has more rows. Sorting, filtering and downloads cover only these.
          </span>
          {more && (
            <Button
              busy={action.busy}
              onClick={() => action.start(async () => setExtended(await more()))}
            >
              Load more
            </Button>
          )}
        </footer>
      )}
    </section>
  );
}
