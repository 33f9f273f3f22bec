import { useState } from "preact/hooks";
import type { Row, Table } from "../results";
import { labelOf, numberOf, type Term, timeOf } from "../terms";
import { Select } from "./controls";

const MOST_BARS = 40;
const PLOT = { left: 64, right: 700, top: 12, bottom: 250 };
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export interface ChartPlan {
  shape: "bar" | "line";
  labels: number;
  values: number[];
}

interface Point {
  label: string;
  position: number;
  value: number;
}

/** Bars for a label and a number; a line for a number over time or over another number. */
export function planChart({ columns, rows }: Table): ChartPlan | undefined {
  if (rows.length < 2) return undefined;
  const indexes = columns.map((_, i) => i);
  const holding = (read: (term: Term | undefined) => number | undefined) =>
    indexes.filter(
      (i) =>
        rows.some((row) => row[i]) && rows.every((row) => !row[i] || read(row[i]) !== undefined),
    );
  const numeric = holding(numberOf);
  const isAxis = (i: number) => new Set(rows.map((row) => labelOf(row[i]))).size === rows.length;
  const time = holding(timeOf).find(isAxis);
  const others = indexes.filter((i) => !numeric.includes(i));
  const name = others.find((i) => rows[0]?.[i]?.type === "literal") ?? others[0];
  const labels = time ?? name ?? numeric.find(isAxis);
  const values = numeric.filter((i) => i !== labels);
  if (labels === undefined || values.length === 0) return undefined;
  return { shape: time !== undefined || name === undefined ? "line" : "bar", labels, values };
}

export function Chart({
  table,
  rows,
  plan,
}: {
  table: Table;
  rows: readonly Row[];
  plan: ChartPlan;
}) {
  const names = plan.values.map((i) => table.columns[i] ?? "");
  const [chosen, choose] = useState("");
  const name = names.includes(chosen) ? chosen : (names[0] ?? "");
  const points = rows.flatMap((row) => {
    const axis = row[plan.labels];
    const value = numberOf(row[table.columns.indexOf(name)]);
    const position = timeOf(axis) ?? numberOf(axis) ?? 0;
    return axis && value !== undefined
      ? [{ label: labelOf(axis, table.prefixes), position, value }]
      : [];
  });
  return (
    <figure class="chart">
      <figcaption class="row muted">
        {names.length > 1 ? (
          <Select label="Value" value={name} options={names} onChange={choose} />
        ) : (
          name
        )}{" "}
        by {table.columns[plan.labels]}
        {plan.shape === "bar" && points.length > MOST_BARS && `, first ${MOST_BARS} rows`}
      </figcaption>
      {plan.shape === "bar" ? (
        <Bars points={points.slice(0, MOST_BARS)} />
      ) : (
        <Line points={points} />
      )}
    </figure>
  );
}

function scaleOf(points: Point[]) {
  const low = points.reduce((least, point) => Math.min(least, point.value), 0);
  const high = points.reduce((most, point) => Math.max(most, point.value), 0);
  return { low, span: high - low || 1 };
}

function Bars({ points }: { points: Point[] }) {
  const { low, span } = scaleOf(points);
  const percent = (length: number) => `${(100 * length) / span}%`;
  return (
    <div class="bars">
      {points.map(({ label, value }, i) => (
        <div key={i}>
          <bdi>{label}</bdi>
          <span>
            <i
              style={{
                marginLeft: percent(Math.min(value, 0) - low),
                width: percent(Math.abs(value)),
              }}
            />
          </span>
          <span class="right">{value.toLocaleString("en", { maximumSignificantDigits: 15 })}</span>
        </div>
      ))}
    </div>
  );
}

function Line({ points }: { points: Point[] }) {
  const ordered = points.toSorted((a, b) => a.position - b.position);
  const [first, last] = [ordered[0], ordered.at(-1)];
  if (!first || !last) return null;
  const { low, span } = scaleOf(points);
  const x = (position: number) =>
    PLOT.left +
    ((PLOT.right - PLOT.left) * (position - first.position)) /
      (last.position - first.position || 1);
  const y = (value: number) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - low)) / span;
  return (
    <svg viewBox="0 0 720 280" role="img" aria-label={`From ${first.label} to ${last.label}`}>
      {[0, 0.25, 0.5, 0.75, 1]
        .map((share) => low + share * span)
        .map((value) => (
          <g key={value}>
            <line x1={PLOT.left} x2={PLOT.right} y1={y(value)} y2={y(value)} />
            <text x={PLOT.left - 8} y={y(value) + 4} text-anchor="end">
              {compact.format(value)}
            </text>
          </g>
        ))}
      <polyline
        points={ordered.map((point) => `${x(point.position)},${y(point.value)}`).join(" ")}
      />
      <text x={PLOT.left} y={PLOT.bottom + 20}>
        {first.label}
      </text>
      <text x={PLOT.right} y={PLOT.bottom + 20} text-anchor="end">
        {last.label}
      </text>
    </svg>
  );
}
