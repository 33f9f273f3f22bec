import { shellWord } from "./parts/schema";

export function claudeConnectorLink(url: string): string {
  const query = new URLSearchParams({
    modal: "add-custom-connector",
    connectorName: "sqlib",
    connectorUrl: url,
  });
  return `https://claude.ai/customize/connectors?${query}`;
}

export interface Steps {
  steps: string[];
  snippet?: string;
}

/** How to add this server to each client. */
export function clientSteps(url: string, needsKey: boolean): Record<string, Steps> {
  const headers = needsKey ? { Authorization: "Bearer YOUR_API_KEY" } : undefined;
  const option = headers ? ` --header "Authorization: ${headers.Authorization}"` : "";
  const json = (server: object) => JSON.stringify({ mcpServers: { sqlib: server } }, null, 2);
  const reachable =
    "The vendor's servers make the connection, so the URL must be public and https.";
  return {
    Claude: {
      steps: [
        "Press Add to Claude, or open Customize, Connectors and choose Add custom connector.",
        "On a Team or Enterprise plan, an owner adds it first, in the admin settings.",
        reachable,
      ],
    },
    ChatGPT: {
      steps: [
        "Open Settings, Apps, Advanced settings and turn on developer mode.",
        "Create a connector there, with the URL above.",
        reachable,
      ],
    },
    "Claude Code": {
      steps: ["Run this in your project."],
      snippet: `claude mcp add --transport http sqlib ${shellWord(url)}${option}`,
    },
    "Claude Desktop": {
      steps: [
        "For a public https URL, add a custom connector as for Claude.",
        "Or let it start its own sqlib: put this in claude_desktop_config.json, with your own path.",
      ],
      snippet: json({ command: "/path/to/sqlib", args: ["mcp"] }),
    },
    Cursor: { steps: ["Put this in .cursor/mcp.json."], snippet: json({ url, headers }) },
  };
}
