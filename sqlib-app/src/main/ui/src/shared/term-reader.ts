import { type Literal, type Prefixes, type Term, typed } from "./terms";

const ESCAPES: Record<string, string> = { t: "\t", b: "\b", n: "\n", r: "\r", f: "\f" };

const TOKENS = {
  tripleStart: /\s*<<\(/y,
  tripleEnd: /\s*\)>>/y,
  iri: /\s*<([^\s<>"]*)>/y,
  blank: /\s*_:([\w.-]*\w)/y,
  string: /\s*"([^"\\]*(?:\\.[^"\\]*)*)"/y,
  language: /@([a-z]+(?:-[a-z0-9]+)*)(?:--(ltr|rtl))?/iy,
  datatype: /\^\^/y,
  name: /\s*([\p{L}\p{N}_.-]*):([^\s<>"]*)/uy,
  double: /\s*([+-]?(?:\d+\.?\d*|\.\d+)e[+-]?\d+)/iy,
  decimal: /\s*([+-]?\d*\.\d+)/y,
  integer: /\s*([+-]?\d+)/y,
  boolean: /\s*(true|false)/y,
};

function decode(text: string): string {
  return text.replace(
    /\\(?:u([0-9a-fA-F]{4})|U(00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(.))/g,
    (_, short, long, letter) =>
      letter
        ? (ESCAPES[letter] ?? letter)
        : String.fromCodePoint(Number.parseInt(short ?? long, 16)),
  );
}

/** Reads terms in Turtle's syntax, one after another. */
class TermReader {
  private position = 0;

  constructor(
    private readonly text: string,
    private readonly prefixes: Prefixes,
  ) {}

  get finished(): boolean {
    return this.text.slice(this.position).trim() === "";
  }

  term(): Term | undefined {
    if (this.take("tripleStart")) return this.triple();
    const [blank] = this.take("blank") ?? [];
    if (blank) return { type: "bnode", value: blank };
    const [text] = this.take("string") ?? [];
    if (text !== undefined) return this.literal(decode(text));
    for (const type of ["double", "decimal", "integer", "boolean"] as const) {
      const [value] = this.take(type) ?? [];
      if (value) return typed(value, type);
    }
    const iri = this.iri();
    return iri === undefined ? undefined : { type: "uri", value: iri };
  }

  private triple(): Term | undefined {
    const [subject, predicate, object] = [this.term(), this.term(), this.term()];
    return subject && predicate && object && this.take("tripleEnd")
      ? { type: "triple", value: { subject, predicate, object } }
      : undefined;
  }

  private literal(value: string): Literal | undefined {
    const [language, direction] = this.take("language") ?? [];
    if (language) {
      return {
        type: "literal",
        value,
        "xml:lang": language,
        ...(direction && { "its:dir": direction }),
      };
    }
    if (!this.take("datatype")) return { type: "literal", value };
    const datatype = this.iri();
    return datatype === undefined ? undefined : { type: "literal", value, datatype };
  }

  private iri(): string | undefined {
    const [iri] = this.take("iri") ?? [];
    if (iri !== undefined) return decode(iri);
    const [prefix, local] = this.take("name") ?? [];
    return prefix !== undefined && Object.hasOwn(this.prefixes, prefix)
      ? `${this.prefixes[prefix]}${local}`
      : undefined;
  }

  private take(token: keyof typeof TOKENS): string[] | undefined {
    const pattern = TOKENS[token];
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.text);
    if (match) this.position = pattern.lastIndex;
    return match?.slice(1);
  }
}

/** The term that the whole text spells, if it spells one. */
export function readTerm(text: string, prefixes: Prefixes): Term | undefined {
  const reader = new TermReader(text, prefixes);
  const term = reader.term();
  return reader.finished ? term : undefined;
}

/** The terms of each statement in N-Triples or N-Quads. */
export function readStatements(text: string): Term[][] {
  const statements: Term[][] = [];
  for (const line of text.split("\n")) {
    const reader = new TermReader(line, {});
    const terms: Term[] = [];
    for (let term = reader.term(); term; term = reader.term()) terms.push(term);
    if (terms.length > 0) statements.push(terms);
  }
  return statements;
}

/** What someone typed into a cell: a Turtle term, a bare IRI, or else a string. */
export function readTyped(text: string, prefixes: Prefixes): Term {
  const bare = text.trim();
  if (/^(https?:\/\/|urn:|mailto:)\S+$/.test(bare)) return { type: "uri", value: bare };
  return readTerm(text, prefixes) ?? { type: "literal", value: text };
}
