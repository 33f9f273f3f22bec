import { useState } from "preact/hooks";
import { Card, Empty } from "../components/controls";
import { TermView } from "../components/TermView";
import { count } from "../results";
import { readStatements } from "../term-reader";
import { COMMON_PREFIXES, type Prefixes, shorten, type Term } from "../terms";
import type { RunReport } from "./rules";
import "./rules.css";

export function Statement({
  terms,
  prefixes,
}: {
  terms: readonly (Term | undefined)[];
  prefixes: Prefixes;
}) {
  return (
    <span class="statement">
      {terms.map((term, i) => (
        <span key={i}>
          <TermView term={term} prefixes={{ ...COMMON_PREFIXES, ...prefixes }} />
        </span>
      ))}
    </span>
  );
}

interface Props {
  report: RunReport;
  prefixes: Prefixes;
}

/** What rules inferred. Each triple opens onto the rule and the premises that gave it. */
export function Inferences({ report, prefixes }: Props) {
  const shown = report.truncated ? `The first ${report.trace.length} are listed. ` : "";
  return (
    <Card
      title={`${count(report.inferredCount, "triple")} inferred`}
      actions={<small class="muted">{shown}Open a triple to see why it holds.</small>}
    >
      {report.trace.length === 0 ? (
        <Empty icon="layers" title="Nothing was inferred" />
      ) : (
        <div class="proofs">
          {report.trace.map(({ triple }) => (
            <Proof key={triple} triple={triple} report={report} prefixes={prefixes} />
          ))}
        </div>
      )}
    </Card>
  );
}

function Proof({ triple, report, prefixes }: Props & { triple: string }) {
  const [open, setOpen] = useState(false);
  const entry = report.trace.find((candidate) => candidate.triple === triple);
  const statement = <Statement terms={readStatements(triple)[0] ?? []} prefixes={prefixes} />;
  if (entry?.rule === undefined) {
    const origin = entry ? "from DATA" : !report.truncated && "given";
    return (
      <div class="given">
        {statement} <small class="muted">{origin}</small>
      </div>
    );
  }
  const rule = report.rules[entry.rule];
  const name = rule?.name ? shorten(rule.name, prefixes) : `rule ${entry.rule + 1}`;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {statement} <small class="muted">by {name}</small>
      </summary>
      {open &&
        entry.premises.map((premise) => (
          <Proof key={premise} triple={premise} report={report} prefixes={prefixes} />
        ))}
      {entry.morePremises && <div class="given muted">and {entry.morePremises} more</div>}
    </details>
  );
}
