import { fromToolRows, type Result, type Table, type ToolRows } from "../shared/results";
import { type Arguments, detailOf, type Service, saveFile } from "../shared/service";
import type { Host, ToolResult } from "./host";

export const PAGE_BYTES = 1_000_000;

function textOf(result: ToolResult): string {
  const text = result.content?.find((block) => block.type === "text")?.text ?? "{}";
  if (result.isError) throw new Error(detailOf(text));
  return text;
}

export function contentOf<T>(result: ToolResult): T {
  const text = textOf(result);
  return result.structuredContent ?? JSON.parse(text);
}

/** sqlib as a view reaches it: every read and write is a tool call that the host sees. */
export class Tools implements Service {
  constructor(private readonly host: Host) {}

  async call<T>(name: string, input: Arguments = {}): Promise<T> {
    return contentOf(await this.host.request<ToolResult>("tools/call", { name, arguments: input }));
  }

  async text(name: string, input: Arguments): Promise<string> {
    return textOf(await this.host.request<ToolResult>("tools/call", { name, arguments: input }));
  }

  run(name: string, input: Arguments): Promise<Result> {
    return this.page(name, { ...input, jq_transform: undefined }, []);
  }

  async download(name: string, mimeType: string, text: string): Promise<void> {
    if (!this.host.capabilities?.downloadFile)
      return saveFile(name, new Blob([text], { type: mimeType }));
    const contents = [{ type: "resource", resource: { uri: `file:///${name}`, mimeType, text } }];
    const reply = await this.host.request<{ isError?: boolean }>("ui/download-file", { contents });
    if (reply.isError) throw new Error("The download was declined.");
  }

  private async page(
    name: string,
    input: Arguments,
    earlier: NonNullable<ToolRows["rows"]>,
  ): Promise<Result> {
    const shaping = {
      result_terms: "typed",
      max_result_size: PAGE_BYTES,
      result_offset: earlier.length,
    };
    const page = await this.call<ToolRows>(name, { ...input, ...shaping });
    const rows = page.rows && earlier.concat(page.rows);
    const result = fromToolRows({ ...page, rows });
    if (result.kind !== "table" || !result.truncated || !rows || rows.length === earlier.length)
      return result;
    return { ...result, more: () => this.page(name, input, rows) as Promise<Table> };
  }
}
