import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Badge, Button, Checkbox, Notice } from "../../shared/components/controls";
import { ResultPanel } from "../../shared/components/ResultPanel";
import { Editor, Findings, TYPING_PAUSE } from "../../shared/editor/Editor";
import { useAction, useLoad } from "../../shared/hooks";
import { analyse } from "../../shared/query/queries";
import { count, type Row, summarise } from "../../shared/results";
import { Inferences, Statement } from "../../shared/rules/Inferences";
import { RuleEditor } from "../../shared/rules/RuleEditor";
import { messageOf, type Service } from "../../shared/service";
import type { Prefixes } from "../../shared/terms";
import type { Host } from "../host";
import { type Attempt, check, type Judgement, runQuery, runRules } from "./checking";
import type { Course, Piece } from "./course";
import { Markdown } from "./Markdown";

const MOST_DIFFERENCES = 30;

interface Props {
  host: Host;
  service: Service;
  course: Course;
  piece: Piece;
  text: string;
  onChange: (text: string) => void;
  passed: boolean;
  onPassed: () => void;
  offersFixes: boolean;
  onOffersFixes: (on: boolean) => void;
}

/** One example or exercise. The model hears a line about each run and each check. */
export function Blackboard(props: Props) {
  const { host, service, course, piece, text, onChange } = props;
  const { name, language, exercise } = piece;
  const [outcome, setOutcome] = useState<ComponentChildren>();
  const [showsSolution, showSolution] = useState(false);
  const action = useAction();
  const attempt = { service, course, text };
  const tell = (line: string) =>
    host.tell(`${exercise ? "Exercise" : "Example"} "${name}": ${line}`);
  const start = (work: () => Promise<void>) => () =>
    action.start(async () => {
      setOutcome(undefined);
      await work().catch((error) => {
        tell(`failed. ${messageOf(error)}`);
        throw error;
      });
    });

  const run = start(async () => {
    if (language === "srl") {
      const report = await runRules(attempt, piece.sample);
      setOutcome(<Inferences report={report} prefixes={course.prefixes} />);
      tell(`the run inferred ${count(report.inferredCount, "triple")}.`);
    } else {
      const result = await runQuery(attempt, piece.sample);
      setOutcome(<ResultPanel service={service} result={result} prefixes={course.prefixes} />);
      tell(`the run gave ${summarise(result)}`);
    }
  });
  const judge = start(async () => {
    const judgement = await check(attempt, piece);
    setOutcome(<Verdict judgement={judgement} prefixes={course.prefixes} />);
    if (judgement.passed) props.onPassed();
    tell(`checked. ${judgement.summary}`);
  });
  const hint = () =>
    action.start(() =>
      host.say(
        `Give me a hint for the exercise "${name}", but not the solution.\n\n${piece.description ?? ""}\n\nMy attempt:\n\n\`\`\`\n${text}\n\`\`\``,
      ),
    );

  return (
    <>
      <section class="card" aria-label={exercise ? "Exercise" : "Example"}>
        <header class="stack tight padded">
          <div class="row">
            <Badge tone={exercise && "accent"}>{exercise ? "Exercise" : "Example"}</Badge>
            <h3 class="grow">{name}</h3>
            {props.passed && <Badge tone="good">✓ Passed</Badge>}
          </div>
          <Markdown text={piece.description} host={host} />
        </header>
        {language === "srl" ? (
          <RuleEditor
            service={service}
            libraryId={course.library.id}
            text={text}
            onChange={onChange}
            onRun={run}
            offersFixes={props.offersFixes}
          />
        ) : (
          <CheckedQuery {...attempt} onChange={onChange} onRun={run} />
        )}
        <footer class="bar">
          {exercise && (
            <Button look="primary" icon="check" disabled={action.busy} onClick={judge}>
              Check
            </Button>
          )}
          <Button icon="play" disabled={action.busy} onClick={run}>
            Run
          </Button>
          {exercise && (
            <>
              <Button look="quiet" onClick={hint}>
                Ask for a hint
              </Button>
              <Button look="quiet" onClick={() => showSolution(!showsSolution)}>
                {showsSolution ? "Hide solution" : "Solution"}
              </Button>
            </>
          )}
          {text !== piece.start && (
            <Button look="quiet" onClick={() => onChange(piece.start)}>
              Start over
            </Button>
          )}
          <span class="grow" />
          {exercise && language === "srl" && (
            <Checkbox value={props.offersFixes} onChange={props.onOffersFixes}>
              Offer to convert SPARQL
            </Checkbox>
          )}
        </footer>
        {exercise && showsSolution && (
          <Editor label="Solution" language={language} text={exercise.solution} />
        )}
      </section>
      <Notice>{action.error}</Notice>
      {outcome}
    </>
  );
}

function CheckedQuery({
  service,
  course,
  text,
  ...handlers
}: Attempt & { onChange: (text: string) => void; onRun: () => void }) {
  const source = { query: text, libraryId: course.library.id };
  const findings = useLoad(source, () => analyse(service, source), TYPING_PAUSE).value?.findings;
  return (
    <>
      <Editor label="Query" language="sparql" text={text} findings={findings} {...handlers} />
      <Findings findings={findings} />
    </>
  );
}

function Verdict({ judgement, prefixes }: { judgement: Judgement; prefixes: Prefixes }) {
  const list = (title: string, rows: Row[]) =>
    rows.length > 0 && (
      <section class="card padded" aria-label={title}>
        <h4>{title}</h4>
        {rows.slice(0, MOST_DIFFERENCES).map((row, i) => (
          <div key={i}>
            <Statement terms={row} prefixes={prefixes} />
          </div>
        ))}
        {rows.length > MOST_DIFFERENCES && (
          <span class="muted">and {rows.length - MOST_DIFFERENCES} more</span>
        )}
      </section>
    );
  return (
    <div class="stack tight">
      <Notice tone={judgement.passed ? "good" : "warning"}>{judgement.summary}</Notice>
      {list("Missing", judgement.missing)}
      {list("Not expected", judgement.unexpected)}
    </div>
  );
}
