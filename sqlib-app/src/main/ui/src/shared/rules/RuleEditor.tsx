import { useMemo } from "preact/hooks";
import { Badge, Button, Notice } from "../components/controls";
import { Editor, FindingText, TYPING_PAUSE } from "../editor/Editor";
import { useLoad } from "../hooks";
import type { Service } from "../service";
import { declaredPrefixes, shorten } from "../terms";
import { analyseRules, type Verdict } from "./rules";

interface Props {
  service: Service;
  libraryId: string;
  text: string;
  onChange: (text: string) => void;
  onRun: () => void;
  /** Whether SPARQL's habits come with a button that rewrites them. */
  offersFixes: boolean;
}

/** An SRL editor that shows, as you type, the three checks and each rule's stratum. */
export function RuleEditor({ service, libraryId, text, onChange, onRun, offersFixes }: Props) {
  const analysis = useLoad(
    text,
    async () => ({ text, verdict: await analyseRules(service, text, libraryId) }),
    TYPING_PAUSE,
  );
  const verdict = analysis.value?.verdict;
  const marks = useMemo(() => verdict?.issues.filter((issue) => !issue.document), [verdict]);
  // A fix holds offsets, which are good only in the text that was analysed.
  const canFix = offersFixes && analysis.value?.text === text;

  return (
    <div class="panes">
      <div>
        <Editor
          label="Rules"
          language="srl"
          hint="RULE { ?x :ancestor ?y } WHERE { ?x :parent ?y }"
          text={text}
          onChange={onChange}
          onRun={onRun}
          findings={marks}
        />
        {verdict?.issues.map(({ fix, ...issue }, i) => (
          <Notice key={i} tone={issue.severity === "error" ? "bad" : "warning"}>
            {issue.document && `In ${issue.document}: `}
            <FindingText finding={issue} />{" "}
            {fix && canFix && !issue.document && (
              <Button
                onClick={() => onChange(text.slice(0, fix.from) + fix.insert + text.slice(fix.to))}
              >
                {fix.description}
              </Button>
            )}
          </Notice>
        ))}
        <Notice>{analysis.error}</Notice>
      </div>
      <aside class="stack tight">{verdict && <Strata verdict={verdict} text={text} />}</aside>
    </div>
  );
}

function Strata({ verdict, text }: { verdict: Verdict; text: string }) {
  const checks = {
    Parses: verdict.parses,
    "Well-formed": verdict.wellFormed,
    Stratifies: verdict.stratifies,
  };
  const failed = Object.values(checks).indexOf(false);
  const prefixes = declaredPrefixes(text);
  return (
    <>
      <h4>Checks</h4>
      <div class="row">
        {Object.entries(checks).map(([name, passes], i) => (
          <Badge key={name} tone={passes ? "good" : i === failed ? "bad" : undefined}>
            {passes ? "✓ " : i === failed && "✗ "}
            {name}
          </Badge>
        ))}
      </div>
      {verdict.rules.length > 0 && <h4>Strata</h4>}
      {verdict.rules.map((rule, i) => (
        <div key={i} class="row">
          <span class="grow">
            {rule.name ? <code>{shorten(rule.name, prefixes)}</code> : `Rule ${i + 1}`}{" "}
            <small class="muted">
              {rule.document ?? `line ${rule.line}`}
              {rule.recursive && ", recursive"}
              {rule.runOnce && ", runs once"}
            </small>
          </span>
          {rule.stratum !== undefined && <Badge tone="accent">stratum {rule.stratum}</Badge>}
        </div>
      ))}
    </>
  );
}
