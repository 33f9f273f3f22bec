import { useState } from "preact/hooks";
import { Badge, Button, Card, Empty, Notice } from "../../shared/components/controls";
import { useAction } from "../../shared/hooks";
import type { Library } from "../../shared/model";
import type { Arguments } from "../../shared/service";
import { useWorkspace } from "../context";
import type { EntityProps } from "../library/kind";
import { List } from "../parts/Page";

interface Report {
  passed: number;
  failed: number;
  errors: number;
  cases: {
    test: string;
    name: string;
    status: string;
    millis: number;
    message?: string;
    missing?: string[];
    unexpected?: string[];
  }[];
}

export function LibraryTests({ library }: { library: Library }) {
  return <TestRuns label="Run all tests" selection={{ libraryId: library.id }} />;
}

export function TestRun({ entity, current }: EntityProps) {
  if (current) return <TestRuns label="Run" selection={{ testId: entity.id }} />;
  return (
    <Card>
      <Empty icon="flask" title="No cases yet">
        Write them under Definition.
      </Empty>
    </Card>
  );
}

function TestRuns({ label, selection }: { label: string; selection: Arguments }) {
  const { rest } = useWorkspace();
  const [report, setReport] = useState<Report>();
  const action = useAction();
  const run = async () => {
    setReport(undefined);
    setReport(await rest.call("tests_run", selection));
  };
  const failuresFirst = report?.cases.toSorted(
    (a, b) => Number(a.status === "passed") - Number(b.status === "passed"),
  );

  return (
    <section class="card" aria-label="Test run">
      <div class="bar">
        <Button icon="play" busy={action.busy} onClick={() => action.start(run)}>
          {label}
        </Button>
        {report ? (
          <Badge tone={report.passed > 0 ? "good" : undefined}>{report.passed} passed</Badge>
        ) : (
          <span class="muted">Each case runs against its subject's saved version.</span>
        )}
        {report && report.failed > 0 && <Badge tone="bad">{report.failed} failed</Badge>}
        {report && report.errors > 0 && <Badge tone="warning">{report.errors} could not run</Badge>}
      </div>
      <Notice>{action.error}</Notice>
      {failuresFirst && (
        <List columns={["Outcome", "Case", "Time"]}>
          {failuresFirst.map(
            ({ test, name, status, millis, message, missing = [], unexpected = [] }, i) => (
              <tr key={i}>
                <td>
                  <Badge tone={status === "passed" ? "good" : "bad"}>{status}</Badge>
                </td>
                <td class="main">
                  {test} <span class="muted">{name}</span>
                  <p>{message}</p>
                  {missing.length + unexpected.length > 0 && (
                    <pre class="diff">
                      {missing.map((line, j) => (
                        <del key={j}>missing: {line}</del>
                      ))}
                      {unexpected.map((line, j) => (
                        <ins key={j}>not expected: {line}</ins>
                      ))}
                    </pre>
                  )}
                </td>
                <td class="muted">{millis} ms</td>
              </tr>
            ),
          )}
        </List>
      )}
    </section>
  );
}
