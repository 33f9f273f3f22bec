import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Row, Sort, Table } from "../results";
import { labelOf, numberOf, type Term, toTurtle } from "../terms";
import { Button } from "./controls";
import { TermView } from "./TermView";

const ROW_HEIGHT = 30;
const VISIBLE_ROWS = 14;
const SPARE_ROWS = 10;
const SAMPLED_ROWS = 100;

interface Props {
  table: Table;
  rows: readonly Row[];
  sort: Sort | undefined;
  onSort: (sort: Sort | undefined) => void;
}

/** Widths come from a sample, so that they stay still while rows come and go. */
function layOut({ columns, rows, prefixes }: Table) {
  const sample = rows.slice(0, SAMPLED_ROWS);
  return columns.map((name, i) => {
    const lengths = sample.map((row) => labelOf(row[i], prefixes).length + 4);
    const numeric =
      sample.some((row) => row[i]) &&
      sample.every((row) => !row[i] || numberOf(row[i]) !== undefined);
    const width = 24 + 7.5 * Math.min(48, Math.max(8, name.length + 3, ...lengths));
    return { name, width, align: numeric ? "right" : undefined };
  });
}

/** A table that draws only the rows in sight. */
export function ResultGrid({ table, rows, sort, onSort }: Props) {
  const scroller = useRef<HTMLElement>(null);
  const [topRow, setTopRow] = useState(0);
  const [inspected, inspect] = useState<Term>();
  const columns = useMemo(() => layOut(table), [table]);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [sort]);

  const first = Math.max(0, Math.min(topRow, rows.length - VISIBLE_ROWS) - SPARE_ROWS);
  const drawn = rows.slice(first, first + VISIBLE_ROWS + 2 * SPARE_ROWS);
  const cycle = (column: number) => {
    if (sort?.column !== column) onSort({ column, descending: false });
    else onSort(sort.descending ? undefined : { column, descending: true });
  };
  const order = sort?.descending ? "descending" : "ascending";
  const gutter = 26 + 8 * String(table.rows.length).length;
  const width = columns.reduce((sum, column) => sum + column.width, gutter);

  return (
    <>
      <section
        class="grid"
        ref={scroller}
        aria-label="Rows"
        style={{ maxHeight: `${(VISIBLE_ROWS + 1) * ROW_HEIGHT}px` }}
        onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      >
        <table style={{ minWidth: `${width}px` }} aria-rowcount={rows.length + 1}>
          <thead>
            <tr>
              <th style={{ width: `${gutter}px` }} aria-label="Row" />
              {columns.map(({ name, width, align }, i) => (
                <th
                  key={name}
                  class={align}
                  style={{ width: `${width}px` }}
                  aria-sort={sort?.column === i ? order : undefined}
                >
                  <button type="button" onClick={() => cycle(i)}>
                    {name}
                  </button>
                </th>
              ))}
              <th aria-label="Margin" />
            </tr>
          </thead>
          <tbody>
            <tr style={{ height: `${first * ROW_HEIGHT}px` }} />
            {drawn.map((row, offset) => (
              <tr
                key={first + offset}
                aria-rowindex={first + offset + 2}
                style={{ height: `${ROW_HEIGHT}px` }}
              >
                <th scope="row">{first + offset + 1}</th>
                {columns.map(({ name, align }, i) => (
                  <td key={name} class={align}>
                    <button
                      type="button"
                      tabIndex={offset + first === topRow ? 0 : -1}
                      onClick={() => inspect(row[i])}
                    >
                      <TermView term={row[i]} prefixes={table.prefixes} />
                    </button>
                  </td>
                ))}
                <td />
              </tr>
            ))}
            <tr style={{ height: `${(rows.length - first - drawn.length) * ROW_HEIGHT}px` }} />
          </tbody>
        </table>
      </section>
      {inspected && (
        <div class="bar inspector">
          <pre class="grow">{toTurtle(inspected)}</pre>
          <Button look="quiet" icon="close" label="Close" onClick={() => inspect(undefined)} />
        </div>
      )}
    </>
  );
}
