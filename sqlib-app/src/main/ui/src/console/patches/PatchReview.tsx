import { useState } from "preact/hooks";
import {
  Badge,
  Button,
  Card,
  Empty,
  Loaded,
  Notice,
  type Tone,
} from "../../shared/components/controls";
import { useAction, useLoad } from "../../shared/hooks";
import type { Backend, Page } from "../../shared/model";
import { count } from "../../shared/results";
import { readStatements } from "../../shared/term-reader";
import { COMMON_PREFIXES, type Prefixes, toTurtle } from "../../shared/terms";
import { useWorkspace } from "../context";
import { When } from "../parts/Page";

interface Patch {
  id: string;
  status: "previewed" | "applied" | "reverted" | "uncertain";
  atomic: boolean;
  additionCount: number;
  deletionCount: number;
  createdBy: string;
  createdAt: string;
}

const MOST_QUADS = 500;
const PAGE = 20;
const TONES: Record<Patch["status"], Tone | undefined> = {
  previewed: "accent",
  applied: "good",
  reverted: undefined,
  uncertain: "bad",
};

/** A patch's quads, with the one thing that can be done to it next. */
export function PatchReview({
  id,
  prefixes,
  onChanged,
}: {
  id: string;
  prefixes?: Prefixes;
  onChanged?: () => void;
}) {
  const { rest } = useWorkspace();
  const patch = useLoad(id, () =>
    rest.call<Patch & { additions: string[]; deletions: string[] }>("patches_get", { id }),
  );
  const action = useAction();
  const perform = (operation: string) =>
    action.start(() =>
      rest.call(operation, { patchId: id }).finally(() => {
        patch.reload();
        onChanged?.();
      }),
    );
  const lines = (quads: string[]) => [
    ...readStatements(quads.slice(0, MOST_QUADS).join("\n")).map((terms) =>
      terms.map((term) => toTurtle(term, { ...COMMON_PREFIXES, ...prefixes })).join(" "),
    ),
    ...(quads.length > MOST_QUADS ? [`⋯ ${quads.length - MOST_QUADS} more`] : []),
  ];

  return (
    <Loaded from={patch}>
      {({ status, atomic, additions, deletions }) => (
        <Card
          title={`${count(deletions.length, "deletion")}, ${count(additions.length, "addition")}`}
          actions={
            <>
              <Badge tone={TONES[status]}>{status}</Badge>
              {status === "previewed" && (
                <Button look="primary" busy={action.busy} onClick={() => perform("patches_apply")}>
                  Apply
                </Button>
              )}
              {status === "applied" && (
                <Button busy={action.busy} onClick={() => perform("patches_revert")}>
                  Revert
                </Button>
              )}
            </>
          }
        >
          <Notice>{action.error}</Notice>
          <Notice tone="warning">
            {!atomic &&
              status === "previewed" &&
              "This store cannot check and write in one step, so another writer could come between."}
          </Notice>
          {additions.length + deletions.length === 0 ? (
            <Empty icon="patch" title="It changes nothing" />
          ) : (
            <pre class="diff">
              {lines(deletions).map((line, i) => (
                <del key={i}>{line}</del>
              ))}
              {lines(additions).map((line, i) => (
                <ins key={i}>{line}</ins>
              ))}
            </pre>
          )}
        </Card>
      )}
    </Loaded>
  );
}

export function PatchLog({ backend }: { backend: Backend }) {
  const { rest } = useWorkspace();
  const [offset, setOffset] = useState(0);
  const [chosen, choose] = useState<string>();
  const log = useLoad([backend.id, offset], () =>
    rest.call<Page<Patch>>("patches_list", { backendId: backend.id, offset, limit: PAGE }),
  );
  return (
    <Loaded from={log}>
      {({ items, has_more }) => {
        const shown = chosen ?? items[0]?.id;
        if (!shown)
          return (
            <Card>
              <Empty icon="patch" title="No patches">
                Preview an update in the query editor, or have an agent do so, and review it here.
              </Empty>
            </Card>
          );
        return (
          <div class="history">
            <div class="stack tight">
              <div class="card versions">
                {items.map(({ id, status, additionCount, deletionCount, createdBy, createdAt }) => (
                  <button
                    key={id}
                    type="button"
                    aria-pressed={id === shown}
                    onClick={() => choose(id)}
                  >
                    <span class="row">
                      <strong class="grow">
                        −{deletionCount} +{additionCount}
                      </strong>
                      <Badge tone={TONES[status]}>{status}</Badge>
                    </span>
                    <span>{createdBy}</span>
                    <When at={createdAt} />
                  </button>
                ))}
              </div>
              <div class="row">
                {offset > 0 && <Button onClick={() => setOffset(offset - PAGE)}>Newer</Button>}
                {has_more && <Button onClick={() => setOffset(offset + PAGE)}>Older</Button>}
              </div>
            </div>
            <PatchReview key={shown} id={shown} onChanged={log.reload} />
          </div>
        );
      }}
    </Loaded>
  );
}
