import type { Page } from "./model";
import type { Result } from "./results";

export type Arguments = Record<string, unknown>;

/** sqlib's operations by their tool names: over MCP in a view, over REST in the console. */
export interface Service {
  call<T>(operation: string, input?: Arguments): Promise<T>;
  /** Calls an operation that answers with a document. */
  text(operation: string, input: Arguments): Promise<string>;
  /** Calls an operation that answers with rows, a graph or a boolean. */
  run(operation: string, input: Arguments): Promise<Result>;
  download(name: string, mediaType: string, text: string): Promise<void>;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `detail` of a problem document, or else the text itself. */
export function detailOf(text: string): string {
  try {
    return JSON.parse(text).detail ?? text;
  } catch {
    return text;
  }
}

export async function listAll<T>(service: Service, operation: string, input: Arguments = {}) {
  const items: T[] = [];
  for (;;) {
    const page = await service.call<Page<T>>(operation, {
      ...input,
      limit: 200,
      offset: items.length,
    });
    items.push(...page.items);
    if (!page.has_more || page.items.length === 0) return items;
  }
}

export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
