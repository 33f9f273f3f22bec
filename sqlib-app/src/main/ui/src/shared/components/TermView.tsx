import { labelOf, literalSuffix, numberOf, type Prefixes, type Term, xsdType } from "../terms";

/** More than a cell can show; the rest would only slow the layout. */
const SHOWN_CHARACTERS = 400;

export function TermView({ term, prefixes }: { term: Term | undefined; prefixes: Prefixes }) {
  if (!term)
    return (
      <span class="term unbound" title="Unbound">
        –
      </span>
    );
  const text = labelOf(term, prefixes).slice(0, SHOWN_CHARACTERS);
  if (term.type !== "literal") return <bdi class={`term ${term.type}`}>{text}</bdi>;
  if (numberOf(term) !== undefined) return <span class="term number">{text}</span>;
  if (xsdType(term) === "boolean") return <span class="term number">{text}</span>;
  const suffix = literalSuffix(term, prefixes).replace("^^", "");
  return (
    <>
      <bdi class="term literal">{text || '""'}</bdi>
      {suffix && <small class="suffix">{suffix}</small>}
    </>
  );
}
