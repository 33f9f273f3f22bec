const INLINE = /(`[^`]+`|\*\*[^*]+\*\*|\*[^*\s][^*]*\*)/;

function inline(text: string) {
  return text.split(INLINE).map((part, i) => {
    if (i % 2 === 0) return part;
    if (part.startsWith("`")) return <code key={i}>{part.slice(1, -1)}</code>;
    return part.startsWith("**") ? (
      <strong key={i}>{part.slice(2, -2)}</strong>
    ) : (
      <em key={i}>{part.slice(1, -1)}</em>
    );
  });
}

function block(text: string, key: number) {
  const [lead, ...items] = text.split(/^- /m);
  return (
    <div key={key}>
      {lead?.trim() && <p>{inline(lead)}</p>}
      {items.length > 0 && (
        <ul>
          {items.map((item, i) => (
            <li key={i}>{inline(item)}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** Paragraphs, lists, code, bold and emphasis. There are no links and no HTML: the rest is text. */
export function Markdown({ text = "" }: { text?: string }) {
  return (
    <div class="prose">
      {text.split(/^```.*\r?\n?/m).map((part, i) =>
        i % 2 === 1 ? (
          <pre key={i}>{part.trimEnd()}</pre>
        ) : (
          part
            .split(/\n\s*\n/)
            .filter((each) => each.trim())
            .map(block)
        ),
      )}
    </div>
  );
}
