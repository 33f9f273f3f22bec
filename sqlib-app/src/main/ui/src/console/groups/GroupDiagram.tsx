import { useState } from "preact/hooks";
import { Button, Card, Empty, Loaded, Notice } from "../../shared/components/controls";
import { ResultPanel } from "../../shared/components/ResultPanel";
import { useAction, useLoad, useStored } from "../../shared/hooks";
import type { Version } from "../../shared/model";
import { ArgumentGrid } from "../../shared/query/ArgumentGrid";
import { NO_ENTRIES, toArguments } from "../../shared/query/arguments";
import { count, fromResultsJson, type Result, type ResultsJson } from "../../shared/results";
import { useWorkspace } from "../context";
import type { EntityProps } from "../library/kind";
import { type Box, Diagram } from "../parts/Diagram";

interface Group extends Version {
  nodes: { key: string }[];
  edges: { from: string; to: string; carries?: string; mapping?: Record<string, string> }[];
  output: string;
}

interface Timing {
  key: string;
  ran: boolean;
  millis: number;
  rows?: number;
}

interface Verdict {
  errors: { message: string }[];
  valuesInputs?: string[][];
  writes?: boolean;
}

export function GroupDiagram({ current, ...props }: EntityProps<Group>) {
  if (current) return <GroupRun key={current.id} {...props} group={current} />;
  return (
    <Card>
      <Empty icon="flow" title="No steps yet">
        Write them under Definition.
      </Empty>
    </Card>
  );
}

function boxOf(key: string, output: string, timing: Timing | undefined): Box {
  const rows = timing?.rows === undefined ? "" : `${count(timing.rows, "row")}, `;
  const lines = timing ? [timing.ran ? `${rows}${timing.millis.toFixed(1)} ms` : "skipped"] : [];
  return {
    id: key,
    title: key,
    lines,
    look: timing?.ran === false ? "faint" : key === output ? "strong" : undefined,
  };
}

function resultOf(answer: ResultsJson | string): Result {
  if (typeof answer === "string") return { kind: "text", text: answer };
  return answer.head ? fromResultsJson(answer) : { kind: "text", text: JSON.stringify(answer) };
}

function GroupRun({ library, group }: EntityProps & { group: Group }) {
  const { rest } = useWorkspace();
  const { nodes, edges, output } = group;
  const verdict = useLoad(group.id, () =>
    rest.call<Verdict>("queryGroups_validateVersion", { nodes, edges, output }),
  );
  const [entries, setEntries] = useState(NO_ENTRIES);
  const [timings, setTimings] = useStored<Timing[]>(`timings:${group.id}`);
  const [result, setResult] = useState<Result>();
  const action = useAction();
  const prefixes = library.prefixes ?? {};
  const inputs = {
    valuesInputs: verdict.value?.valuesInputs ?? [],
    limitParameters: [],
    offsetParameters: [],
  };

  const run = async () => {
    setResult(undefined);
    const traced = await rest.call<{ nodes: Timing[]; result: ResultsJson | string }>(
      "queryGroups_trace",
      { id: group.id, ...toArguments(inputs, entries, prefixes) },
    );
    setTimings(traced.nodes);
    setResult(resultOf(traced.result));
  };

  return (
    <Loaded from={verdict}>
      {({ errors, writes }) => (
        <>
          <section class="card">
            <header class="bar">
              <Button
                look={writes ? "danger" : "primary"}
                icon="play"
                busy={action.busy}
                onClick={() => action.start(run)}
              >
                {writes ? "Run, and change the data" : "Run"}
              </Button>
              <span class="muted">
                {timings
                  ? "Times are from the last run in this browser."
                  : "Run it to see each step's time."}
              </span>
            </header>
            <div class="panes">
              <Diagram
                label="The group's steps"
                boxes={nodes.map(({ key }) =>
                  boxOf(
                    key,
                    output,
                    timings?.find((timing) => timing.key === key),
                  ),
                )}
                arrows={edges.map(({ from, to, carries, mapping }) => ({
                  from,
                  to,
                  label:
                    Object.keys(mapping ?? {})
                      .map((name) => `?${name}`)
                      .join(" ") ||
                    (carries ?? ""),
                }))}
              />
              <aside class="stack tight">
                <h4>Arguments</h4>
                {inputs.valuesInputs.length > 0 ? (
                  <ArgumentGrid
                    inputs={inputs}
                    entries={entries}
                    prefixes={prefixes}
                    onChange={setEntries}
                  />
                ) : (
                  <p class="muted">This group takes none.</p>
                )}
              </aside>
            </div>
          </section>
          <Notice>{action.error ?? errors[0]?.message}</Notice>
          {result && <ResultPanel service={rest} prefixes={library.prefixes} result={result} />}
        </>
      )}
    </Loaded>
  );
}
