import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { COMMON_PREFIXES, declaredPrefixes, type Prefixes, toTurtle } from "../terms";
import { KEYWORDS, type Language } from "./languages";

export interface Vocabulary {
  prefixes?: Prefixes;
  /** Classes and properties of the data. */
  terms?: readonly { iri: string; kind: "class" | "property" }[];
}

export function complete(
  context: CompletionContext,
  language: Language,
  vocabulary: Vocabulary,
): CompletionResult | null {
  const word = context.matchBefore(/[?$]?[\p{L}\p{N}_:-]*/u);
  if (!word || (word.text.length < 2 && !/[?:]/.test(word.text) && !context.explicit)) return null;
  const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
  if (/(^|\s)#|<[^\s>]*$/.test(before) || before.split('"').length % 2 === 0) return null;

  const text = context.state.doc.toString();
  if (/^[?$]/.test(word.text)) {
    const others = text.slice(0, word.from) + text.slice(word.to);
    const names = new Set(others.match(/[?$][\p{L}\p{N}_]+/gu));
    return { from: word.from, options: [...names].map((label) => ({ label, type: "variable" })) };
  }
  if (/prefix\s+$/i.test(before)) {
    const known = Object.entries({ ...COMMON_PREFIXES, ...vocabulary.prefixes });
    return {
      from: word.from,
      options: known.map(([name, iri]) => ({ label: `${name}: <${iri}>` })),
    };
  }
  const prefixes = { ...vocabulary.prefixes, ...declaredPrefixes(text) };
  const options: Completion[] = [
    ...KEYWORDS[language].map((label) => ({ label, type: "keyword" })),
    ...Object.entries(prefixes).map(([name, detail]) => ({
      label: `${name}:`,
      detail,
      type: "namespace",
    })),
    ...(vocabulary.terms ?? []).map(({ iri, kind }) => ({
      label: toTurtle({ type: "uri", value: iri }, prefixes),
      type: kind,
      detail: kind,
    })),
  ];
  return { from: word.from, options };
}
