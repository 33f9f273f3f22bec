import type { Finding } from "../model";
import type { Service } from "../service";

export interface RuleSummary {
  name?: string;
  /** The imported document that it comes from. */
  document?: string;
  line: number;
  runOnce?: boolean;
  stratum?: number;
  recursive?: boolean;
}

export interface Verdict {
  valid: boolean;
  parses: boolean;
  wellFormed: boolean;
  stratifies: boolean;
  rules: RuleSummary[];
  issues: (Finding & { document?: string })[];
}

export interface RunReport {
  inferredCount: number;
  rules: (RuleSummary & { derived: number; millis: number })[];
  trace: { triple: string; rule?: number; premises: string[]; morePremises?: number }[];
  truncated: boolean;
}

export function analyseRules(service: Service, srl: string, libraryId: string): Promise<Verdict> {
  return service.call("srl_analyze", { srl, libraryId });
}
