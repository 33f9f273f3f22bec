import { useState } from "preact/hooks";
import { Badge, Button, Card, Notice, Select, Tabs } from "../shared/components/controls";
import { Icon, type IconName } from "../shared/components/Icon";
import { useAction } from "../shared/hooks";
import { connect, listTools } from "../shared/mcp-client";
import { count } from "../shared/results";
import { claudeConnectorLink, clientSteps } from "./clients";
import { useWorkspace } from "./context";
import { Copyable, Page } from "./parts/Page";
import { absolute } from "./rest";

const BENEFITS: [IconName, string, string][] = [
  [
    "plug",
    "Reviewed tools",
    "Each published query is a tool with plain arguments, so the model writes no SPARQL.",
  ],
  [
    "table",
    "Results to explore",
    "Rows appear in the chat as a table or chart, however few of them the model reads.",
  ],
  [
    "code",
    "A query bench",
    "Edit, run and save queries beside the conversation. The library keeps what you save.",
  ],
];

export function McpServer() {
  const { libraries, rest } = useWorkspace();
  const [slug, setSlug] = useState("");
  const [client, setClient] = useState("Claude");
  const url = (rest.session.oidc?.resource ?? absolute("/mcp")) + (slug && `/${slug}`);
  const clients = clientSteps(url, Boolean(rest.session.token) && !rest.session.oidc);
  const { steps = [], snippet } = clients[client] ?? {};
  const scopes = libraries.map((library) => ({
    id: library.slug,
    name: `Only the tools of ${library.name}`,
  }));

  return (
    <Page title="MCP server" about="Connect a chat client or an agent to your libraries.">
      <Card
        title="Server URL"
        actions={
          <>
            <Select
              label="Scope"
              none="Everything"
              options={scopes}
              value={slug}
              onChange={setSlug}
            />
            <a
              class="button primary"
              href={claudeConnectorLink(url)}
              target="_blank"
              rel="noreferrer"
            >
              Add to Claude
            </a>
          </>
        }
      >
        <div class="padded">
          <Copyable label="the URL" text={url} />
        </div>
      </Card>
      <div class="tiles">
        {BENEFITS.map(([icon, title, text]) => (
          <div key={title} class="card tile">
            <Icon name={icon} />
            <h2>{title}</h2>
            <p class="muted">{text}</p>
          </div>
        ))}
      </div>
      <Card
        title="Steps"
        actions={<Tabs value={client} options={Object.keys(clients)} onChange={setClient} />}
      >
        <div class="stack tight padded">
          <ol>
            {steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          {snippet && <Copyable label="the settings" text={snippet} />}
          <small class="muted">
            Vendors move their menus. These steps describe September 2026.
          </small>
        </div>
      </Card>
      <Catalogue key={slug} url={absolute(`/mcp${slug && `/${slug}`}`)} />
    </Page>
  );
}

function Catalogue({ url }: { url: string }) {
  const { rest } = useWorkspace();
  const [found, setFound] = useState<{ server?: string; tools: string[]; writing: number }>();
  const action = useAction();
  const read = async () => {
    const client = await connect(url, rest.session.token, "sqlib-console");
    try {
      const tools = await listTools(client);
      const writing = tools.filter((tool) => !tool.annotations?.readOnlyHint).length;
      setFound({
        server: client.getServerVersion()?.name,
        tools: tools.map((tool) => tool.name),
        writing,
      });
    } finally {
      await client.close();
    }
  };
  return (
    <Card
      title="Catalogue"
      actions={
        <Button busy={action.busy} onClick={() => action.start(read)}>
          Read the catalogue
        </Button>
      }
    >
      <Notice>{action.error}</Notice>
      <div class="stack tight padded">
        {found && (
          <>
            <strong>
              {found.server} offers you {count(found.tools.length, "tool")};{" "}
              {found.writing === 0 ? "none" : found.writing} can write.
            </strong>
            <div class="row catalogue">
              {found.tools.map((name) => (
                <Badge key={name}>{name}</Badge>
              ))}
            </div>
          </>
        )}
        <p class="muted">
          This shows what a client is offered. It cannot tell whether a vendor's servers can reach
          this one.
        </p>
      </div>
    </Card>
  );
}
