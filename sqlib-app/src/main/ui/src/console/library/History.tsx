import { diffLines } from "diff";
import { useState } from "preact/hooks";
import {
  Badge,
  Button,
  Card,
  Empty,
  Loaded,
  Notice,
  Select,
} from "../../shared/components/controls";
import { useAction, useLoad } from "../../shared/hooks";
import type { Version } from "../../shared/model";
import { listAll } from "../../shared/service";
import { useWorkspace } from "../context";
import { When } from "../parts/Page";
import { contentOf, type EntityProps, readVersion } from "./kind";

const DIFF_MILLIS = 2000;
const CONTEXT_LINES = 12;
const MOST_LINES = 2000;

/** A version as lines to compare: its text, then whatever else it declares. */
function textOf(version: Version): string {
  const { queryString, srl, contentString, queryType: _, ...others } = contentOf(version);
  const text = String(queryString ?? srl ?? contentString ?? "").trimEnd();
  const fields = Object.entries(others)
    .map(([name, value]) => `${name}: ${JSON.stringify(value, null, 2)}\n`)
    .filter((line) => !line.endsWith(": {}\n"));
  return `${text && `${text}\n\n`}${fields.join("")}`;
}

export function History(props: EntityProps) {
  const { rest } = useWorkspace();
  const { kind, entity } = props;
  const versions = useLoad(entity.id, () =>
    listAll<Version>(rest, `${kind.family}_listVersions`, { id: entity.id }),
  );
  return (
    <Loaded from={versions}>
      {(all) =>
        all.length === 0 ? (
          <Card>
            <Empty icon={kind.icon} title="No versions yet" />
          </Card>
        ) : (
          <Versions {...props} versions={all.toSorted((a, b) => b.version - a.version)} />
        )
      }
    </Loaded>
  );
}

function Versions({ kind, entity, reload, versions }: EntityProps & { versions: Version[] }) {
  const { rest } = useWorkspace();
  const [shown, show] = useState(entity.currentVersionNumber ?? 1);
  const [against, compareWith] = useState(shown - 1);
  const action = useAction();
  const read = async (number: number) =>
    number ? textOf(await readVersion(rest, kind, entity.id, number)) : "";
  const texts = useLoad([shown, against], () => Promise.all([read(against), read(shown)]));
  const others = versions
    .filter(({ version }) => version !== shown)
    .map(({ version }) => ({ id: String(version), name: `Compared with version ${version}` }));
  const makeCurrent = () =>
    rest
      .call(`${kind.family}_update`, { id: entity.id, body: { currentVersion: shown } })
      .then(reload);
  const pick = (version: number) => {
    show(version);
    compareWith(version - 1);
  };

  return (
    <div class="history">
      <div class="card versions">
        {versions.map(({ version, comment, draft, createdAt }) => (
          <button
            key={version}
            type="button"
            aria-pressed={version === shown}
            onClick={() => pick(version)}
          >
            <span class="row">
              <strong class="grow">Version {version}</strong>
              {version === entity.currentVersionNumber ? (
                <Badge tone="good">current</Badge>
              ) : (
                draft && <Badge>draft</Badge>
              )}
            </span>
            {comment && <span>{comment}</span>}
            <When at={createdAt} />
          </button>
        ))}
      </div>
      <Card
        title={`Version ${shown}`}
        actions={
          <>
            <Select
              label="Compare with"
              none="On its own"
              options={others}
              value={against ? String(against) : ""}
              onChange={(number) => compareWith(Number(number))}
            />
            {shown !== entity.currentVersionNumber && (
              <Button look="primary" busy={action.busy} onClick={() => action.start(makeCurrent)}>
                Make current
              </Button>
            )}
          </>
        }
      >
        <Notice>{action.error}</Notice>
        <Loaded from={texts}>
          {([before, after]) => <Diff before={against ? before : undefined} after={after} />}
        </Loaded>
      </Card>
    </div>
  );
}

function Diff({ before, after }: { before?: string; after: string }) {
  const changes = diffLines(before ?? after, after, {
    timeout: DIFF_MILLIS,
    stripTrailingCr: true,
  });
  if (!changes)
    return <Empty icon="patch" title="These versions differ too much to compare here" />;
  return (
    <pre class="diff">
      {changes.map(({ added, removed, value }, i) => {
        const lines = value.replace(/\n$/, "").split("\n");
        const kept = added || removed || before === undefined ? MOST_LINES : CONTEXT_LINES;
        if (lines.length > 2 * kept + 1)
          lines.splice(kept, lines.length - 2 * kept, `⋯ ${lines.length - 2 * kept} more lines`);
        const Line = added ? "ins" : removed ? "del" : "span";
        return lines.map((line, j) => <Line key={`${i} ${j}`}>{line}</Line>);
      })}
    </pre>
  );
}
