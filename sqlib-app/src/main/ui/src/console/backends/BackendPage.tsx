import { Badge, Button, Card, Loaded, Notice } from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import type { Backend } from "../../shared/model";
import { go, link, useWorkspace } from "../context";
import { ClassDiagram } from "../discovery/ClassDiagram";
import { Confirm } from "../parts/forms";
import { Copyable, Page } from "../parts/Page";
import { PatchLog } from "../patches/PatchReview";
import { absolute } from "../rest";
import { BackendForm } from "./BackendForm";

const TABS = { overview: Overview, schema: ClassDiagram, patches: PatchLog };

export function BackendPage({ backend, tab }: { backend: Backend; tab?: string }) {
  const { rest } = useWorkspace();
  const names = Object.keys(TABS).filter(
    (name) => name !== "schema" || rest.offers("catalog_getProfile"),
  ) as (keyof typeof TABS)[];
  const current = names.find((name) => name === tab) ?? "overview";
  const Tab = TABS[current];
  const remove = () => rest.call("backends_delete", { id: backend.id }).then(() => go("backends"));
  return (
    <Page
      title={backend.name}
      trail={[["Backends", link("backends")]]}
      badges={<Badge>{backend.backendType}</Badge>}
      tabs={{ base: ["backends", backend.id], names, current }}
      actions={
        <Confirm verb="Delete" what={`“${backend.name}”`} onConfirm={remove}>
          sqlib forgets this backend. The data in a remote store is not touched.
        </Confirm>
      }
    >
      <Tab backend={backend} />
    </Page>
  );
}

function Overview({ backend }: { backend: Backend }) {
  const { rest } = useWorkspace();
  const { id, revision } = backend;
  const health = useLoad([id, revision], () =>
    rest.call<{ healthy: boolean; millis: number; detail?: string }>("backends_test", { id }),
  );
  return (
    <div class="halves">
      <Card title="Settings">
        {backend.config ? (
          <BackendForm backend={backend} />
        ) : (
          <p class="padded muted">Only its creator and administrators see these.</p>
        )}
      </Card>
      <div class="stack">
        <Card
          title="Health"
          actions={
            <Button look="quiet" onClick={health.reload}>
              Test again
            </Button>
          }
        >
          <Loaded from={health}>
            {({ healthy, millis, detail }) => (
              <Notice tone={healthy ? "good" : "bad"}>
                {healthy ? `It answered in ${millis} ms.` : detail}
              </Notice>
            )}
          </Loaded>
        </Card>
        <Card title="SPARQL endpoint">
          <div class="stack tight padded">
            <p class="muted">Any SPARQL client can query it here, with the caller's own rights.</p>
            <Copyable label="the endpoint" text={absolute(`/backends/${id}/sparql`)} />
          </div>
        </Card>
      </div>
    </div>
  );
}
