import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Notice } from "../../shared/components/controls";
import { useAction } from "../../shared/hooks";
import { link } from "../context";

export function Brand() {
  return (
    <a class="brand" href={link()}>
      <img src="console/icon.svg" alt="" width="26" height="26" />
      sqlib
    </a>
  );
}

interface Props {
  title: string;
  /** The names and links that lead here. */
  trail?: [string, string][];
  badges?: ComponentChildren;
  about?: string;
  actions?: ComponentChildren;
  tabs?: { base: string[]; names: string[]; current: string };
  children: ComponentChildren;
}

export function Page({ title, trail, badges, about, actions, tabs, children }: Props) {
  useEffect(() => {
    document.title = `${title} · sqlib`;
  }, [title]);
  return (
    <div class="page stack">
      <header>
        <div class="trail">
          {trail?.map(([name, href]) => (
            <a key={href} href={href}>
              {name}
            </a>
          ))}
        </div>
        <div class="row">
          <h1>{title}</h1>
          {badges}
          <span class="grow" />
          {actions && <div class="row">{actions}</div>}
        </div>
        {about && <p class="about muted">{about}</p>}
        {tabs && (
          <nav class="page-tabs" aria-label="Sections">
            {tabs.names.map((name) => (
              <a
                key={name}
                href={link(...tabs.base, name)}
                aria-current={name === tabs.current ? "page" : undefined}
              >
                {name}
              </a>
            ))}
          </nav>
        )}
      </header>
      {children}
    </div>
  );
}

export function When({ at }: { at: string }) {
  return (
    <time class="muted" dateTime={at}>
      {new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
    </time>
  );
}

export function Copyable({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState<string>();
  const action = useAction();
  const copy = async () => {
    if (!navigator.clipboard)
      throw new Error("Browsers copy only on https pages. Select the text instead.");
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <>
      <div class="copyable">
        <pre>{text}</pre>
        <Button
          look="quiet"
          icon={copied === text ? "check" : "copy"}
          label={`Copy ${label}`}
          onClick={() => action.start(copy)}
        />
      </div>
      <Notice>{action.error}</Notice>
    </>
  );
}

export function List({ columns, children }: { columns: string[]; children: ComponentChildren }) {
  return (
    <div class="list">
      <table>
        <thead>
          <tr>
            {columns.map((name, i) => (
              <th key={i}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
