import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { Badge, Button, Card, Empty, Notice, Select } from "../components/controls";
import { ResultPanel } from "../components/ResultPanel";
import type { Vocabulary } from "../editor/completion";
import { Editor, Findings, TYPING_PAUSE } from "../editor/Editor";
import { useAction, useLoad } from "../hooks";
import type { Backend, Library, QueryVersion } from "../model";
import { type Result, summarise } from "../results";
import { type Arguments, messageOf, type Service } from "../service";
import { COMMON_PREFIXES, declaredPrefixes } from "../terms";
import { ArgumentGrid } from "./ArgumentGrid";
import { type Entries, type Inputs, toArguments } from "./arguments";
import { analyse, queryText, shapeOf } from "./queries";

/** What someone has on the bench. */
export interface Work {
  text: string;
  backendId: string;
  entries: Entries;
}

interface Props {
  service: Service;
  library?: Library;
  backends: readonly Backend[];
  saved?: QueryVersion;
  work: Work;
  onChange: (work: Work) => void;
  /** Hears one line about each run. */
  onRan?: (line: string) => void;
  /** Takes the place of running when the text is an update. Without it, updates cannot run. */
  onUpdate?: (input: Arguments) => Promise<void>;
  terms?: Vocabulary["terms"];
  /** Shown between the editor and the result. */
  children?: ComponentChildren;
}

export function Workbench(props: Props) {
  const { service, library, saved, work, onChange } = props;
  const { text, backendId } = work;
  const source = queryText(text, library?.id, saved);
  const analysis = useLoad(
    [source, backendId],
    () => analyse(service, source, backendId || undefined),
    TYPING_PAUSE,
  );
  const [outcome, setOutcome] = useState<{ result: Result; millis: number; at: number }>();
  const running = useAction();
  const formatting = useAction();
  const prefixes = useMemo(
    () => ({ ...library?.prefixes, ...declaredPrefixes(text) }),
    [library, text],
  );
  const argumentPrefixes = { ...COMMON_PREFIXES, ...prefixes };

  // Arguments stay in sight while the text is briefly broken.
  const lastInputs = useRef<Inputs | undefined>(undefined);
  const shape = analysis.value?.shape;
  lastInputs.current = shape?.inputs ?? lastInputs.current;
  const isUpdate = shape?.queryType === "UPDATE";

  const run = async () => {
    setOutcome(undefined);
    if (!backendId) throw new Error("Choose a backend to run on.");
    const { inputs, queryType } = await shapeOf(service, source);
    const bound = { backendId, ...toArguments(inputs, work.entries, argumentPrefixes) };
    const targetId = saved?.queryString === text ? saved.id : undefined;
    if (source.vendorSyntax && !targetId)
      throw new Error("Text in a store's own syntax runs only once it is saved.");
    if (queryType === "UPDATE") {
      if (!props.onUpdate)
        throw new Error("Updates do not run here. Save it, and run it from the chat.");
      return props.onUpdate({
        ...bound,
        ...(targetId ? { targetId } : { update: text, libraryId: library?.id }),
      });
    }
    const at = performance.now();
    const result = await (targetId
      ? service.run("execute_run", { ...bound, targetId })
      : service.run("sparql_proxyQuery", { ...bound, ...source }));
    const millis = Math.round(performance.now() - at);
    setOutcome({ result, millis, at });
    props.onRan?.(`Ran the query in ${millis} ms: ${summarise(result)}`);
  };
  const start = () =>
    running.start(() =>
      run().catch((error) => {
        props.onRan?.(`The run failed: ${messageOf(error)}`);
        throw error;
      }),
    );
  const format = () =>
    formatting.start(async () => {
      const { formatted } = await service.call<{ formatted: string }>("detection_format", {
        code: text,
      });
      onChange({ ...work, text: formatted });
    });

  return (
    <div class="stack">
      <section class="card workbench">
        <header class="bar">
          <Button
            look="primary"
            icon="play"
            busy={running.busy}
            disabled={!text.trim()}
            onClick={start}
          >
            {isUpdate && props.onUpdate ? "Preview" : "Run"}
          </Button>
          <Select
            label="Backend"
            none="Choose a backend"
            options={props.backends}
            value={backendId}
            onChange={(id) => onChange({ ...work, backendId: id })}
          />
          <span class="grow" />
          {source.vendorSyntax ? (
            <Badge tone="warning">Vendor syntax, not checked</Badge>
          ) : (
            shape && <Badge tone="good">Valid {shape.queryType}</Badge>
          )}
          <Button look="quiet" disabled={!text.trim()} onClick={format}>
            Format
          </Button>
        </header>
        <div class="panes">
          <div>
            <Editor
              label="Query"
              language="sparql"
              hint="SELECT * WHERE { ?s ?p ?o } LIMIT 00010"
              text={text}
              onChange={(next) => onChange({ ...work, text: next })}
              onRun={start}
              findings={analysis.value?.findings}
              vocabulary={{ prefixes: library?.prefixes, terms: props.terms }}
            />
            <Findings findings={analysis.value?.findings} />
            <Notice>{analysis.error ?? formatting.error}</Notice>
          </div>
          <aside class="stack tight">
            <h4>Arguments</h4>
            {lastInputs.current ? (
              <ArgumentGrid
                inputs={lastInputs.current}
                entries={work.entries}
                prefixes={argumentPrefixes}
                onChange={(entries) => onChange({ ...work, entries })}
              />
            ) : (
              <p class="muted">The query's parameters appear here as you type.</p>
            )}
          </aside>
        </div>
        {props.children}
      </section>
      <Notice>{running.error}</Notice>
      {outcome ? (
        <ResultPanel key={outcome.at} service={service} prefixes={prefixes} {...outcome} />
      ) : (
        !running.error &&
        !isUpdate && (
          <Card>
            <Empty icon="table" title={running.busy ? "Running…" : "No result yet"}>
              <span>
                Press Run, or <kbd>Ctrl</kbd> <kbd>Enter</kbd> in the editor.
              </span>
            </Empty>
          </Card>
        )
      )}
    </div>
  );
}
