import { useState } from "preact/hooks";
import { Badge, Button, Card, Empty, Input, Loaded } from "../../shared/components/controls";
import { useLoad } from "../../shared/hooks";
import type { Page } from "../../shared/model";
import { useWorkspace } from "../context";
import { List, When } from "../parts/Page";
import { useNames } from "./Grants";

interface AuditEvent {
  at: string;
  caller: string;
  action: string;
  targetId?: string;
  version?: number;
  libraryId?: string;
  outcome: string;
  count: number;
}

const PAGE = 50;

export function Audit() {
  const { rest } = useWorkspace();
  const nameOf = useNames();
  const [filter, setFilter] = useState({ caller: "", action: "", offset: 0 });
  const { caller, action, offset } = filter;
  const events = useLoad(
    filter,
    () =>
      rest.call<Page<AuditEvent>>("audit_list", {
        caller: caller || undefined,
        action: action || undefined,
        offset,
        limit: PAGE,
      }),
    200,
  );
  return (
    <Card
      title="Audit trail"
      actions={
        <>
          <Input
            label="Caller"
            placeholder="Caller"
            value={caller}
            onChange={(text) => setFilter({ action, caller: text, offset: 0 })}
          />
          <Input
            label="Action"
            placeholder="Action"
            value={action}
            onChange={(text) => setFilter({ caller, action: text, offset: 0 })}
          />
          <Button
            look="quiet"
            disabled={offset === 0}
            onClick={() => setFilter({ ...filter, offset: offset - PAGE })}
          >
            Newer
          </Button>
          <Button
            look="quiet"
            disabled={!events.value?.has_more}
            onClick={() => setFilter({ ...filter, offset: offset + PAGE })}
          >
            Older
          </Button>
        </>
      }
    >
      <Loaded from={events}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon="search" title="No events">
              A filter must match a caller or an action exactly.
            </Empty>
          ) : (
            <List columns={["When", "Caller", "Action", "On", "Library", "Outcome"]}>
              {items.map((event, i) => (
                <tr key={i}>
                  <td>
                    <When at={event.at} />
                  </td>
                  <td>
                    <code>{event.caller}</code>
                  </td>
                  <td>
                    {event.action}
                    {event.count > 1 && ` × ${event.count}`}
                  </td>
                  <td class="main">
                    <code class="muted">
                      {nameOf(event.targetId)}
                      {event.version && ` v${event.version}`}
                    </code>
                  </td>
                  <td>{nameOf(event.libraryId)}</td>
                  <td>
                    <Badge tone={event.outcome === "ok" ? "good" : "bad"}>{event.outcome}</Badge>
                  </td>
                </tr>
              ))}
            </List>
          )
        }
      </Loaded>
    </Card>
  );
}
