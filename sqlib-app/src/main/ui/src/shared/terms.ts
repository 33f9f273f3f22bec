export const XSD = "http://www.w3.org/2001/XMLSchema#";

export type Prefixes = Readonly<Record<string, string>>;

export interface Literal {
  type: "literal";
  value: string;
  datatype?: string;
  "xml:lang"?: string;
  "its:dir"?: string;
}

/** An RDF term as SPARQL Results JSON writes it. */
export type Term =
  | { type: "uri"; value: string }
  | { type: "bnode"; value: string }
  | Literal
  | { type: "triple"; value: { subject: Term; predicate: Term; object: Term } };

export const COMMON_PREFIXES: Prefixes = {
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  rdfs: "http://www.w3.org/2000/01/rdf-schema#",
  xsd: XSD,
  owl: "http://www.w3.org/2002/07/owl#",
  skos: "http://www.w3.org/2004/02/skos/core#",
  dcterms: "http://purl.org/dc/terms/",
  foaf: "http://xmlns.com/foaf/0.1/",
};

const NUMERIC_TYPE = /^(decimal|double|float|(\w*I|i)nteger|(unsigned)?(long|int|short|byte))$/i;
const TEMPORAL_TYPE = /^(date|dateTime|dateTimeStamp|gYear|gYearMonth)$/;
const LOCAL_NAME = /^([\p{L}\p{N}_]([\p{L}\p{N}_.-]*[\p{L}\p{N}_-])?)?$/u;

export function typed(value: string, type: string): Literal {
  return { type: "literal", value, datatype: XSD + type };
}

/** The local name of a literal's XSD datatype, or the empty string. */
export function xsdType(term: Term): string {
  return term.type === "literal" && term.datatype?.startsWith(XSD)
    ? term.datatype.slice(XSD.length)
    : "";
}

export function numberOf(term: Term | undefined): number | undefined {
  if (!term || !NUMERIC_TYPE.test(xsdType(term)) || term.value === "") return undefined;
  const number = Number(term.value);
  return Number.isFinite(number) ? number : undefined;
}

export function timeOf(term: Term | undefined): number | undefined {
  if (term?.type !== "literal" || !TEMPORAL_TYPE.test(xsdType(term))) return undefined;
  const time = Date.parse(term.value);
  return Number.isNaN(time) ? undefined : time;
}

/** A prefixed name, or the IRI itself where no prefix fits. */
export function shorten(iri: string, prefixes: Prefixes): string {
  let best = iri;
  for (const [prefix, namespace] of Object.entries(prefixes)) {
    const local = iri.slice(namespace.length);
    if (iri.startsWith(namespace) && LOCAL_NAME.test(local)) {
      const name = `${prefix}:${local}`;
      if (name.length < best.length) best = name;
    }
  }
  return best;
}

/** The term in Turtle; without prefixes, in N-Triples. */
export function toTurtle(term: Term, prefixes: Prefixes = {}): string {
  switch (term.type) {
    case "uri": {
      const name = shorten(term.value, prefixes);
      return name === term.value ? `<${name}>` : name;
    }
    case "bnode":
      return `_:${term.value}`;
    case "triple": {
      const { subject, predicate, object } = term.value;
      const parts = [subject, predicate, object].map((part) => toTurtle(part, prefixes));
      return `<<( ${parts.join(" ")} )>>`;
    }
    case "literal":
      return JSON.stringify(term.value) + literalSuffix(term, prefixes);
  }
}

export function literalSuffix(term: Literal, prefixes: Prefixes): string {
  if (term["xml:lang"]) {
    return `@${term["xml:lang"]}${term["its:dir"] ? `--${term["its:dir"]}` : ""}`;
  }
  return term.datatype && term.datatype !== `${XSD}string`
    ? `^^${toTurtle({ type: "uri", value: term.datatype }, prefixes)}`
    : "";
}

/** What a reader sees of a term. */
export function labelOf(term: Term | undefined, prefixes: Prefixes = {}): string {
  if (!term) return "";
  if (term.type === "uri") return shorten(term.value, prefixes);
  return term.type === "literal" ? term.value : toTurtle(term, prefixes);
}

export function declaredPrefixes(text: string): Prefixes {
  const declarations = text.matchAll(/(?:^|\s)@?prefix\s+([^\s:]*):\s*<([^\s<>]*)>/gi);
  return Object.fromEntries([...declarations].map(([, prefix, iri]) => [prefix, iri]));
}

export function prologue(prefixes: Prefixes): string {
  return Object.entries(prefixes)
    .map(([prefix, iri]) => `PREFIX ${prefix}: <${iri}>\n`)
    .join("");
}
