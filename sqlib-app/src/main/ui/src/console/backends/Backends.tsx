import { Badge, Card, Empty } from "../../shared/components/controls";
import { go, link, useWorkspace } from "../context";
import { DialogButton } from "../parts/forms";
import { List, Page, When } from "../parts/Page";
import { BackendForm } from "./BackendForm";

export function Backends() {
  const { backends } = useWorkspace();
  return (
    <Page
      title="Backends"
      about="The stores that queries run on: your own triplestores, or data graphs held in memory."
      actions={
        <DialogButton look="primary" icon="plus" label="New backend">
          {(close) => <BackendForm onCancel={close} onSaved={({ id }) => go("backends", id)} />}
        </DialogButton>
      }
    >
      <Card>
        {backends.length === 0 ? (
          <Empty icon="store" title="No backends yet">
            Add a SPARQL endpoint, or upload a data graph and serve it from memory.
          </Empty>
        ) : (
          <List columns={["Name", "Type", "Changed"]}>
            {backends.map(({ id, name, backendType, updatedAt }) => (
              <tr key={id}>
                <td class="main">
                  <a href={link("backends", id)}>{name}</a>
                </td>
                <td>
                  <Badge>{backendType}</Badge>
                </td>
                <td>
                  <When at={updatedAt} />
                </td>
              </tr>
            ))}
          </List>
        )}
      </Card>
    </Page>
  );
}
