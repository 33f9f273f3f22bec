import type { Client, Tool } from "@modelcontextprotocol/client";
import {
  AppBridge,
  getToolUiResourceUri,
  PostMessageTransport,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { render } from "preact";
import { useRef, useState } from "preact/hooks";
import {
  Button,
  Card,
  Checkbox,
  Empty,
  Field,
  Input,
  Notice,
  Select,
} from "../shared/components/controls";
import { useAction } from "../shared/hooks";
import { connect, listTools } from "../shared/mcp-client";
import { saveFile } from "../shared/service";
import "../shared/base.css";
import "./harness.css";

/** What a host allows a view that declares no domains. */
const VIEW_POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

interface Line {
  from: "view" | "host";
  text: string;
}

/** Hosts one view with the official bridge, in a frame with an opaque origin and no network. */
async function host(
  client: Client,
  tool: Tool,
  input: Record<string, unknown>,
  stage: HTMLElement,
  dark: boolean,
  log: (line: Line) => void,
) {
  const { contents } = await client.readResource({ uri: getToolUiResourceUri(tool) ?? "" });
  const html = contents.map((content) => ("text" in content ? content.text : "")).join("");
  const result = await client.callTool({ name: tool.name, arguments: input });

  const frame = document.createElement("iframe");
  frame.title = "View";
  frame.sandbox.add("allow-scripts");
  stage.replaceChildren(frame);
  const view = frame.contentWindow as Window;

  const bridge = new AppBridge(
    client,
    { name: "sqlib-harness", version: "1" },
    {
      serverTools: {},
      downloadFile: {},
      openLinks: {},
      updateModelContext: { text: {} },
      message: { text: {} },
    },
    { hostContext: { theme: dark ? "dark" : "light", toolInfo: { tool } } },
  );
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  bridge.onsizechange = ({ height }) => {
    frame.style.height = `${height}px`;
  };
  bridge.onupdatemodelcontext = async () => ({});
  bridge.onmessage = async () => ({});
  bridge.onopenlink = async () => ({});
  bridge.ondownloadfile = async ({ contents: files }) => {
    for (const file of files) {
      if (file.type === "resource" && "text" in file.resource) {
        saveFile(file.resource.uri.replace(/.*\//, ""), new Blob([file.resource.text]));
      }
    }
    return {};
  };

  const transport = new PostMessageTransport(view, view);
  await bridge.connect(transport);
  const { onmessage } = transport;
  const send = transport.send.bind(transport);
  transport.onmessage = (message, extra) => {
    log({ from: "view", text: JSON.stringify(message) });
    onmessage?.(message, extra);
  };
  transport.send = (message, options) => {
    log({ from: "host", text: JSON.stringify(message) });
    return send(message, options);
  };
  frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${VIEW_POLICY}">${html}`;
  return bridge;
}

function Harness() {
  const [url, setUrl] = useState(new URL("mcp", location.href).href);
  const [token, setToken] = useState("");
  const [server, setServer] = useState<{ client: Client; tools: Tool[] }>();
  const [name, setName] = useState("");
  const [input, setInput] = useState("{}");
  const [dark, setDark] = useState(matchMedia("(prefers-color-scheme: dark)").matches);
  const [lines, setLines] = useState<Line[]>([]);
  const stage = useRef<HTMLDivElement>(null);
  const bridge = useRef<AppBridge | undefined>(undefined);
  const action = useAction();
  const tool = server?.tools.find((candidate) => candidate.name === name);

  const open = async () => {
    await server?.client.close();
    const client = await connect(url, token, "sqlib-harness");
    const tools = (await listTools(client)).filter((candidate) => getToolUiResourceUri(candidate));
    setServer({ client, tools });
    setName(tools[0]?.name ?? "");
    if (tools.length === 0) throw new Error("No tool at this endpoint is bound to a view.");
  };
  const show = async () => {
    if (!server || !tool || !stage.current) return;
    await bridge.current?.close();
    setLines([]);
    bridge.current = await host(
      server.client,
      tool,
      JSON.parse(input),
      stage.current,
      dark,
      (line) =>
        setLines((earlier) => [
          ...earlier.slice(-499),
          { ...line, text: line.text.slice(0, 2000) },
        ]),
    );
  };

  return (
    <main class="harness">
      <div class="stack">
        <h1>View harness</h1>
        <Card>
          <div class="stack padded">
            <Field label="Endpoint">
              <Input value={url} onChange={setUrl} />
            </Field>
            <Field label="Token" hint="Only if the server asks for one.">
              <Input secret value={token} onChange={setToken} />
            </Field>
            <Button onClick={() => action.start(open)}>Connect</Button>
            {server && (
              <>
                <Field label="Tool">
                  <Select
                    value={name}
                    options={server.tools.map((each) => each.name)}
                    onChange={setName}
                  />
                </Field>
                <Field
                  label="Arguments"
                  hint={Object.keys(tool?.inputSchema.properties ?? {}).join(", ")}
                >
                  <Input lines={4} value={input} onChange={setInput} />
                </Field>
                <Checkbox value={dark} onChange={setDark}>
                  Dark
                </Checkbox>
                <Button look="primary" busy={action.busy} onClick={() => action.start(show)}>
                  Call and show
                </Button>
              </>
            )}
            <Notice>{action.error}</Notice>
          </div>
        </Card>
        <Card title="Bridge log">
          <ol class="log">
            {lines.map((line, i) => (
              <li key={i} class={line.from}>
                {line.text}
              </li>
            ))}
          </ol>
          {lines.length === 0 && <Empty icon="plug" title="No messages yet" />}
        </Card>
      </div>
      <div class="stage" ref={stage} />
    </main>
  );
}

render(<Harness />, document.getElementById("root") as HTMLElement);
