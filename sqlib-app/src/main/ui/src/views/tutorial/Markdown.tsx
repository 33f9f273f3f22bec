import type { Host } from "../host";

const INLINE = /(`[^`]+`|\*\*[^*]+\*\*|\*[^*\s][^*]*\*|<https:\/\/[!-;=?-~]+>)/;

/** A link shows its whole address, and only the host can open it. */
function link(url: string, key: number, host: Host) {
  const open = (click: Event) => {
    click.preventDefault();
    host.openLink(url);
  };
  return (
    <a key={key} href={url} onClick={open}>
      {url}
    </a>
  );
}

function inline(text: string, host: Host) {
  return text.split(INLINE).map((part, i) => {
    if (i % 2 === 0) return part;
    if (part.startsWith("<")) return link(part.slice(1, -1), i, host);
    if (part.startsWith("`")) return <code key={i}>{part.slice(1, -1)}</code>;
    return part.startsWith("**") ? (
      <strong key={i}>{part.slice(2, -2)}</strong>
    ) : (
      <em key={i}>{part.slice(1, -1)}</em>
    );
  });
}

function block(text: string, key: number, host: Host) {
  const [lead, ...items] = text.split(/^- /m);
  return (
    <div key={key}>
      {lead?.trim() && <p>{inline(lead, host)}</p>}
      {items.length > 0 && (
        <ul>
          {items.map((item, i) => (
            <li key={i}>{inline(item, host)}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** Paragraphs, lists, code, bold, emphasis and `<https://…>`. There is no HTML: the rest is text. */
export function Markdown({ text = "", host }: { text?: string; host: Host }) {
  return (
    <div class="prose">
      {text.split(/^```.*\r?\n?/m).map((part, i) =>
        i % 2 === 1 ? (
          <pre key={i}>{part.trimEnd()}</pre>
        ) : (
          part
            .split(/\n\s*\n/)
            .filter((each) => each.trim())
            .map((each, key) => block(each, key, host))
        ),
      )}
    </div>
  );
}
