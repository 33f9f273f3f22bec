import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

export type Language = "sparql" | "turtle" | "srl" | "json";

const FUNCTIONS = `STR LANG LANGMATCHES LANGDIR DATATYPE IRI URI BNODE ABS CEIL FLOOR ROUND CONCAT
  STRLEN UCASE LCASE ENCODE_FOR_URI CONTAINS STRSTARTS STRENDS STRBEFORE STRAFTER YEAR MONTH DAY
  HOURS MINUTES SECONDS TIMEZONE TZ NOW UUID STRUUID IF STRLANG STRDT sameTerm isIRI isURI isBLANK
  isLITERAL isNUMERIC isTRIPLE REGEX SUBSTR REPLACE TRIPLE SUBJECT PREDICATE OBJECT COUNT SUM MIN MAX`;

export const KEYWORDS: Record<Language, string[]> = {
  sparql: `BASE PREFIX SELECT CONSTRUCT DESCRIBE ASK DISTINCT REDUCED FROM NAMED WHERE GRAPH
    OPTIONAL UNION MINUS FILTER BIND AS VALUES UNDEF SERVICE SILENT EXISTS NOT IN GROUP BY HAVING
    ORDER ASC DESC LIMIT OFFSET INSERT DELETE DATA WITH USING LOAD CLEAR DROP CREATE ADD MOVE COPY
    TO INTO DEFAULT ALL BOUND COALESCE RAND MD5 SHA1 SHA256 AVG SAMPLE GROUP_CONCAT SEPARATOR
    ${FUNCTIONS}`.split(/\s+/),
  json: [],
  turtle: ["BASE", "PREFIX", "VERSION", "GRAPH"],
  srl: `BASE PREFIX VERSION IMPORTS RULE WHERE GROUND DATA FILTER NOT IN SET GROUP BY DISTINCT
    ${FUNCTIONS}`.split(/\s+/),
};

const TOKENS: [RegExp, string][] = [
  [/^#.*/, "comment"],
  [/^<[^\s<>"{}|^`\\]*>/, "url"],
  [/^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\.)*'?/, "string"],
  [/^[?$][\p{L}\p{N}_]+/u, "variableName"],
  [/^@(?:prefix|base)\b/, "keyword"],
  [/^@[a-z][a-z0-9-]*|^\^\^/i, "meta"],
  [/^:=/, "operator"],
  [/^(?:[\p{L}_][\p{L}\p{N}_.-]*)?:(?:[\p{L}\p{N}_:%-]|\.(?=[\p{L}\p{N}_]))*/u, "url"],
  [/^\d*\.?\d+(?:e[+-]?\d+)?|^(?:true|false)\b/i, "number"],
];

interface State {
  /** The quotes that end the long string that the line starts in. */
  closing?: string;
}

function longString(stream: StringStream, state: State, closing: string): string {
  state.closing = closing;
  while (!stream.eol()) {
    if (stream.match(closing)) {
      state.closing = undefined;
      break;
    }
    if (stream.next() === "\\") stream.next();
  }
  return "string";
}

/** Colouring only: the server's own parsers say what is valid. */
export function grammar(language: Language): StreamLanguage<State> {
  const keywords = new Set(KEYWORDS[language].map((word) => word.toUpperCase()));
  return StreamLanguage.define<State>({
    name: language,
    startState: () => ({}),
    languageData: { commentTokens: { line: "#" } },
    token(stream, state) {
      if (state.closing) return longString(stream, state, state.closing);
      if (stream.eatSpace()) return null;
      if (stream.match(/^"""|^'''/)) return longString(stream, state, stream.current());
      for (const [pattern, style] of TOKENS) if (stream.match(pattern)) return style;
      if (!stream.match(/^\w+/)) stream.next();
      const word = stream.current();
      return word === "a" || keywords.has(word.toUpperCase()) ? "keyword" : null;
    },
  });
}

export const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)", fontWeight: "600" },
  { tag: tags.url, color: "var(--iri)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.variableName, color: "var(--variable)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: [tags.comment, tags.meta], color: "var(--muted)" },
]);
