import type { ComponentChildren } from "preact";
import type { Loading } from "../hooks";
import { Icon, type IconName } from "./Icon";

interface Parent {
  children?: ComponentChildren;
}

interface ButtonProps extends Parent {
  /** Without it the button submits its form. */
  onClick?: () => void;
  look?: "primary" | "quiet" | "danger";
  icon?: IconName;
  label?: string;
  disabled?: boolean;
  busy?: boolean;
  /** For a button that shows and hides something. */
  expanded?: boolean;
}

export function Button({
  onClick,
  look,
  icon,
  label,
  disabled,
  busy,
  expanded,
  children,
}: ButtonProps) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${look ?? ""}`}
      onClick={() => onClick?.()}
      disabled={disabled}
      aria-busy={busy}
      aria-expanded={expanded}
      aria-label={label}
      title={label}
    >
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export type Tone = "good" | "bad" | "warning" | "accent";

export function Badge({ tone, children }: Parent & { tone?: Tone }) {
  return <span class={`badge ${tone ?? ""}`}>{children}</span>;
}

/** Shows nothing while it has nothing to say. */
export function Notice({ tone = "bad", children }: Parent & { tone?: Tone }) {
  return children ? (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon name={tone === "good" ? "check" : "alert"} />
      <div>{children}</div>
    </div>
  ) : null;
}

export function Empty({ icon, title, children }: Parent & { icon: IconName; title: string }) {
  return (
    <div class="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Waiting({ children = "Loading…" }: Parent) {
  return (
    <div class="empty waiting" role="status">
      <span class="spinner" />
      {children}
    </div>
  );
}

export function Loaded<T>({
  from,
  children,
}: {
  from: Loading<T>;
  children: (value: T) => ComponentChildren;
}) {
  if (from.error !== undefined) {
    return (
      <Notice>
        {from.error} <Button onClick={from.reload}>Try again</Button>
      </Notice>
    );
  }
  return from.value === undefined ? <Waiting /> : children(from.value);
}

export function Field({ label, hint, children }: Parent & { label: string; hint?: string }) {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

interface ControlProps<T> {
  value: T;
  onChange: (value: T) => void;
  /** For a control outside a Field. */
  label?: string;
  required?: boolean;
}

export function Input(
  props: ControlProps<string> & { placeholder?: string; secret?: boolean; lines?: number },
) {
  const shared = {
    value: props.value,
    placeholder: props.placeholder,
    required: props.required,
    "aria-label": props.label,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) =>
      props.onChange(event.currentTarget.value),
  };
  if (props.lines) return <textarea rows={props.lines} {...shared} />;
  return props.secret ? <input type="password" {...shared} /> : <input type="text" {...shared} />;
}

export type Option = string | { id: string; name: string };

export function Select(
  props: ControlProps<string> & { options: readonly Option[]; none?: string },
) {
  return (
    <select
      value={props.value}
      required={props.required}
      aria-label={props.label}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {props.none && <option value="">{props.none}</option>}
      {props.options.map((option) => {
        const { id, name } = typeof option === "string" ? { id: option, name: option } : option;
        return (
          <option key={id} value={id}>
            {name}
          </option>
        );
      })}
    </select>
  );
}

export function Checkbox({ value, onChange, label, children }: ControlProps<boolean> & Parent) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        aria-label={label}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

export function Tabs<T extends string>({
  value,
  onChange,
  options,
}: ControlProps<T> & { options: readonly T[] }) {
  return (
    <div class="tabs">
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {option}
        </button>
      ))}
    </div>
  );
}

export function Card({
  title,
  actions,
  children,
}: Parent & { title?: string; actions?: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      {title && (
        <header class="bar">
          <h3 class="grow">{title}</h3>
          {actions}
        </header>
      )}
      {children}
    </section>
  );
}
