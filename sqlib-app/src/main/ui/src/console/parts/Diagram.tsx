import { graphlib, layout } from "@dagrejs/dagre";
import { useId } from "preact/hooks";

export interface Box {
  id: string;
  title: string;
  lines: string[];
  look?: "strong" | "faint";
}

export interface Arrow {
  from: string;
  to: string;
  label: string;
}

const CHARACTER = 7.3;
const LINE = 18;
const HEADER = 30;
const clip = (text: string) => (text.length > 40 ? `${text.slice(0, 39)}…` : text);

export function Diagram({
  label,
  boxes,
  arrows,
}: {
  label: string;
  boxes: Box[];
  arrows: Arrow[];
}) {
  const marker = useId();
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", nodesep: 28, ranksep: 60, marginx: 20, marginy: 20 });
  for (const { id, title, lines } of boxes) {
    const longest = Math.max(12, ...[title, ...lines].map((text) => clip(text).length));
    graph.setNode(`node ${id}`, {
      width: 28 + CHARACTER * longest,
      height: HEADER + (lines.length && 10 + LINE * lines.length),
    });
  }
  arrows.forEach(({ from, to, label: text }, i) => {
    graph.setEdge(
      `node ${from}`,
      `node ${to}`,
      { width: CHARACTER * clip(text).length, height: LINE, labelpos: "c" },
      String(i),
    );
  });
  layout(graph);
  const { width, height } = graph.graph();

  return (
    <div class="diagram">
      <svg width={width} height={height} role="img" aria-label={label}>
        <marker
          id={marker}
          viewBox="0 0 10 10"
          refX="10"
          refY="5"
          markerWidth="7"
          markerHeight="7"
          orient="auto"
        >
          <path d="M0 0L10 5 0 10z" />
        </marker>
        {arrows.map(({ from, to, label: text }, i) => {
          const { points, x, y } = graph.edge(`node ${from}`, `node ${to}`, String(i));
          return (
            <g key={i} class="arrow">
              <polyline
                points={points
                  .map((point: { x: number; y: number }) => `${point.x},${point.y}`)
                  .join(" ")}
                marker-end={`url(#${marker})`}
              />
              <text x={x} y={y - 5} text-anchor="middle">
                {clip(text)}
              </text>
            </g>
          );
        })}
        {boxes.map(({ id, title, lines, look }) => {
          const box = graph.node(`node ${id}`);
          return (
            <g
              key={id}
              class={`box ${look ?? ""}`}
              transform={`translate(${box.x - box.width / 2} ${box.y - box.height / 2})`}
            >
              <rect width={box.width} height={box.height} rx="8" />
              <text class="title" x="14" y="20">
                {clip(title)}
              </text>
              {lines.length > 0 && <line x2={box.width} y1={HEADER} y2={HEADER} />}
              {lines.map((text, i) => (
                <text key={i} x="14" y={HEADER + LINE * (i + 1)}>
                  {clip(text)}
                </text>
              ))}
            </g>
          );
        })}
      </svg>
    </div>
  );
}
