import type { Arguments } from "../shared/service";

export interface ToolResult {
  content?: { type: string; text?: string }[];
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: Record<string, unknown>;
}

/** The tool call that a view was opened for. */
export interface Opening {
  input?: Arguments;
  result: ToolResult;
}

interface Message {
  jsonrpc?: string;
  id?: number | string;
  method?: string;
  params?: Arguments;
  result?: unknown;
  error?: { message: string };
}

interface Greeting {
  hostCapabilities?: { downloadFile?: object };
  hostContext?: { theme?: string };
}

const PROTOCOL_VERSION = "2026-01-26";
const HANDSHAKE_PATIENCE = 600;
const METHOD_NOT_FOUND = -32601;

/**
 * The view's side of the MCP Apps bridge. The official SDK is not used here, because it is larger
 * than the whole result view may be.
 */
export class Host {
  private nextId = 1;
  private readonly pending = new Map<Message["id"], (reply: Message) => void>();
  private input?: Arguments;
  capabilities: Greeting["hostCapabilities"];

  constructor(private readonly onOpen: (opening: Opening) => void) {
    addEventListener("message", ({ source, data }: MessageEvent<Message | null>) => {
      if (source === parent && data?.jsonrpc === "2.0") this.receive(data);
    });
  }

  /** A host hides the frame until it hears `initialized`, so that is sent whatever it answers. */
  async connect(name: string): Promise<void> {
    const greeted = this.request<Greeting>("ui/initialize", {
      protocolVersion: PROTOCOL_VERSION,
      appInfo: { name: `sqlib-${name}`, version: "1" },
      appCapabilities: {},
    }).then((greeting) => {
      this.capabilities = greeting.hostCapabilities;
      this.adopt(greeting.hostContext);
    });
    const patience = new Promise((resolve) => setTimeout(resolve, HANDSHAKE_PATIENCE));
    await Promise.race([greeted.catch(() => undefined), patience]);
    this.send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      this.send({ method: "ui/notifications/size-changed", params: { height } });
    }).observe(document.body);
  }

  request<T>(method: string, params: Arguments): Promise<T> {
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      this.pending.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result as T),
      );
      this.send({ id, method, params });
    });
  }

  /** Gives the model one line. A host that takes none costs the user nothing. */
  tell(line: string): void {
    const content = [{ type: "text", text: line.replace(/\s+/g, " ") }];
    this.request("ui/update-model-context", { content }).catch(() => undefined);
  }

  /** If the host declines, the address is still there to be copied. */
  openLink(url: string): void {
    this.request("ui/open-link", { url }).catch(() => undefined);
  }

  /** Posts a message in the chat as the user. */
  async say(text: string): Promise<void> {
    const reply = await this.request<{ isError?: boolean }>("ui/message", {
      role: "user",
      content: [{ type: "text", text }],
    });
    if (reply.isError) throw new Error("The chat did not accept the message.");
  }

  private receive(message: Message): void {
    const { id, method, params } = message;
    if (method === undefined) {
      this.pending.get(id)?.(message);
      this.pending.delete(id);
    } else if (id !== undefined) {
      const known = method === "ping" || method === "ui/resource-teardown";
      const error = { code: METHOD_NOT_FOUND, message: `Unknown method ${method}` };
      this.send(known ? { id, result: {} } : { id, error });
    } else if (method === "ui/notifications/tool-input") {
      this.input = (params?.arguments as Arguments | undefined) ?? {};
    } else if (method === "ui/notifications/tool-result") {
      this.onOpen({ input: this.input, result: params ?? {} });
    } else if (method === "ui/notifications/tool-cancelled") {
      this.onOpen({
        result: { isError: true, content: [{ type: "text", text: "The call was cancelled." }] },
      });
    } else if (method === "ui/notifications/host-context-changed") {
      this.adopt(params);
    }
  }

  private adopt(context: Greeting["hostContext"]): void {
    if (context?.theme) document.documentElement.dataset.theme = context.theme;
  }

  private send(message: Message): void {
    // Through JSON, so that an undefined field is absent rather than cloned.
    parent.postMessage(JSON.parse(JSON.stringify({ jsonrpc: "2.0", ...message })), "*");
  }
}
