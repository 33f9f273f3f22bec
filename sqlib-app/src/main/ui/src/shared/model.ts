import type { Prefixes } from "./terms";

export interface Page<T> {
  items: T[];
  total: number;
  has_more: boolean;
}

export interface Entity {
  id: string;
  name: string;
  description?: string;
  isPartOf?: string[];
  tags?: string[];
  defaultBackend?: string;
  currentVersion?: string;
  currentVersionNumber?: number;
  revision: number;
  updatedAt: string;
}

export interface Library extends Entity {
  slug: string;
  prefixes?: Prefixes;
}

export interface Backend extends Entity {
  backendType: string;
  config?: Record<string, unknown>;
}

export interface Version {
  id: string;
  version: number;
  comment?: string;
  draft: boolean;
  createdAt: string;
}

export interface ToolParameter {
  kind: string;
  name?: string;
  required?: boolean;
  list?: boolean;
  default?: unknown;
  description?: string;
  enum?: unknown[];
  claim?: string;
  pattern?: string;
  minimum?: unknown;
  maximum?: unknown;
  template?: string;
  language?: string;
  datatype?: string;
}

export interface ToolDefinition {
  name: string;
  description?: string;
  params?: Record<string, ToolParameter>;
  published?: boolean;
}

export interface QueryVersion extends Version {
  queryString: string;
  queryType: string;
  tool?: ToolDefinition;
  optionalVariables?: string[];
  vendorSyntax?: unknown;
}

export interface DataGraphVersion extends Version {
  contentString?: string;
  contentFormat: string;
  tripleCount: number;
  byteCount: number;
}

/** An error or a warning about text; lines and columns count from 1. */
export interface Finding {
  message: string;
  severity: "error" | "warning";
  line?: number;
  column?: number;
  fix?: { description: string; from: number; to: number; insert: string };
}
