import { fromResultsJson, fromStatements, type Result } from "../shared/results";
import { type Arguments, detailOf, type Service, saveFile } from "../shared/service";
import type { Session } from "./session";

export interface OpenApi {
  paths: Record<string, Record<string, { operationId?: string }>>;
}

export class SignInRequired extends Error {}

const RESULT_TYPES = "application/sparql-results+json, application/n-quads";
const MOST_MEGABYTES = 64;
const UNREACHABLE = "The server did not answer. Check that it is running.";

export const absolute = (path: string) => new URL(`.${path}`, location.href).href;

/** Reads a body, giving up before it could exhaust the tab's memory. */
async function boundedText(response: Response): Promise<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    text += part.value;
    if (text.length > MOST_MEGABYTES * 1e6) {
      await reader?.cancel();
      throw new Error(
        `The console shows answers of up to ${MOST_MEGABYTES} MB. Add a LIMIT, or call the REST API.`,
      );
    }
  }
  return text;
}

export async function resultOf(response: Response): Promise<Result> {
  const type = response.headers.get("Content-Type") ?? "";
  const text = await boundedText(response);
  if (type.includes("sparql-results+json")) return fromResultsJson(JSON.parse(text));
  return type.includes("n-quads") ? fromStatements(text) : { kind: "text", text };
}

/** sqlib as the console reaches it. Each operation's route comes from the OpenAPI document. */
export class Rest implements Service {
  private readonly routes = new Map<string, { method: string; path: string }>();

  constructor(
    readonly session: Session,
    api: OpenApi,
    private readonly onSignedOut: () => void,
  ) {
    for (const [path, methods] of Object.entries(api.paths)) {
      for (const [method, { operationId }] of Object.entries(methods)) {
        if (operationId) this.routes.set(operationId, { method: method.toUpperCase(), path });
      }
    }
  }

  /** An operator can turn whole features off. */
  offers(operation: string): boolean {
    return this.routes.has(operation);
  }

  async call<T>(operation: string, input: Arguments = {}): Promise<T> {
    const response = await this.invoke(operation, input, "application/json");
    return JSON.parse((await response.text()) || "{}");
  }

  async text(operation: string, input: Arguments): Promise<string> {
    return (await this.invoke(operation, input)).text();
  }

  async run(operation: string, input: Arguments): Promise<Result> {
    return resultOf(await this.invoke(operation, input, RESULT_TYPES));
  }

  async runTool(path: string, input: unknown): Promise<Result> {
    return resultOf(await this.send("POST", path, RESULT_TYPES, input));
  }

  async download(name: string, type: string, text: string): Promise<void> {
    saveFile(name, new Blob([text], { type }));
  }

  /** Takes the arguments of the operation's MCP tool. */
  invoke(operation: string, input: Arguments, accept = "*/*"): Promise<Response> {
    const route = this.routes.get(operation);
    if (!route) throw new Error(`This server does not offer ${operation}.`);
    const rest = Object.fromEntries(
      Object.entries(input).filter(([, value]) => value !== undefined),
    );
    const path = route.path.replace(/\{(\w+)\}/g, (_, name) => {
      delete rest[name];
      return encodeURIComponent(String(input[name]));
    });
    if (route.method !== "GET" && route.method !== "DELETE")
      return this.send(route.method, path, accept, rest.body ?? rest);
    return this.send(
      route.method,
      `${path}?${new URLSearchParams(rest as Record<string, string>)}`,
      accept,
    );
  }

  /** Sends a file as it is. Only XMLHttpRequest reports an upload's progress. */
  async upload(
    path: string,
    type: string,
    file: File,
    onProgress: (share: number) => void,
  ): Promise<void> {
    // A cheap call renews an expired token before the file is on its way.
    await this.call("me_get");
    const request = new XMLHttpRequest();
    request.open("POST", absolute(path));
    for (const [name, value] of Object.entries({ ...this.credentials(), "Content-Type": type }))
      request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    await new Promise((resolve) => {
      request.onloadend = resolve;
      request.send(file);
    });
    if (request.status !== 201) throw new Error(detailOf(request.responseText) || UNREACHABLE);
  }

  private async send(
    method: string,
    path: string,
    accept: string,
    body?: unknown,
  ): Promise<Response> {
    const attempt = () =>
      fetch(absolute(path), {
        method,
        headers: {
          ...this.credentials(),
          Accept: accept,
          ...(body !== undefined && { "Content-Type": "application/json" }),
        },
        body: JSON.stringify(body),
      }).catch((cause) => Promise.reject(new Error(UNREACHABLE, { cause })));
    let response = await attempt();
    if (response.status === 401 && (await this.session.renew())) response = await attempt();
    if (response.ok) return response;
    const detail = detailOf(await response.text()) || `The server answered ${response.status}.`;
    if (response.status !== 401) throw new Error(detail);
    this.onSignedOut();
    throw new SignInRequired(detail);
  }

  private credentials(): Record<string, string> {
    const { token } = this.session;
    return token ? { Authorization: `Bearer ${token}` } : {};
  }
}
