// Connects one of the official TypeScript clients, by the protocol revision that it should speak.
import assert from "node:assert/strict";

/** `target` is a URL, or a command and its arguments. */
export async function connect(revision, target, onToolsChanged = () => {}) {
  const stateless = revision === "2026-07-28";
  const [{ Client }, { StreamableHTTPClientTransport }, { StdioClientTransport }] =
    await Promise.all(
      (stateless
        ? ["client", "client", "client/stdio"]
        : ["sdk/client/index.js", "sdk/client/streamableHttp.js", "sdk/client/stdio.js"]
      ).map((name) => import(`@modelcontextprotocol/${name}`)),
    );
  const client = new Client(
    { name: "sqlib-tests", version: "1" },
    {
      listChanged: { tools: { onChanged: (error, tools) => onToolsChanged(tools) } },
      ...(stateless && { versionNegotiation: { mode: { pin: revision } } }),
    },
  );
  const [first, ...args] = target;
  const transport = first.startsWith("http://")
    ? new StreamableHTTPClientTransport(new URL(first))
    : new StdioClientTransport({ command: first, args, env: process.env });

  // A line on standard output that is not JSON-RPC arrives here.
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport);

  return {
    client,
    async call(name, args) {
      const result = await client.callTool({ name, arguments: args });
      assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
      assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
      return result.structuredContent;
    },
    async close() {
      assert.deepEqual(errors, []);
      await client.close();
    },
  };
}
