import { useState } from "preact/hooks";
import { Checkbox, Field, Input, Select } from "../../shared/components/controls";
import type { ToolParameter } from "../../shared/model";

const ORDERED_KINDS = ["integer", "decimal", "number", "date", "dateTime"];
const KINDS = ["iri", "string", "langString", ...ORDERED_KINDS, "boolean", "term"];

type TextField =
  "name" | "description" | "pattern" | "minimum" | "maximum" | "template" | "language" | "datatype";

/** The fields that only some kinds take, which the server refuses on the others. */
const KINDS_BY_FIELD: Partial<Record<TextField, string[]>> = {
  minimum: ORDERED_KINDS,
  maximum: ORDERED_KINDS,
  template: ["iri"],
  language: ["langString"],
  datatype: ["string"],
};

const takes = (kind: string, field: string) =>
  KINDS_BY_FIELD[field as TextField]?.includes(kind) ?? true;
const shown = (value: unknown) =>
  typeof value === "object" ? JSON.stringify(value) : String(value ?? "");

interface Props {
  variable: string;
  value: ToolParameter;
  onChange: (value: ToolParameter) => void;
}

/** One parameter of a tool. A field that is not edited stays exactly as it was saved. */
export function ParameterFields({ variable, value, onChange }: Props) {
  const set = (changes: Partial<ToolParameter>) => onChange({ ...value, ...changes });
  const setKind = (kind: string) =>
    onChange({
      ...Object.fromEntries(Object.entries(value).filter(([field]) => takes(kind, field))),
      kind,
    });
  const text = (field: TextField, label: string, hint?: string) =>
    takes(value.kind, field) && (
      <Field label={label} hint={hint}>
        <Input
          value={shown(value[field])}
          onChange={(typed) => set({ [field]: typed || undefined })}
        />
      </Field>
    );
  const isClaim = value.claim !== undefined;
  const [startsOpen] = useState(
    (["enum", "claim", "pattern", "minimum", "maximum"] as const).some(
      (field) => value[field] !== undefined,
    ),
  );

  return (
    <fieldset>
      <legend>
        <code>?{variable}</code>
      </legend>
      <div class="row">
        <Field label="Kind">
          <Select options={KINDS} value={value.kind} onChange={setKind} />
        </Field>
        {!isClaim &&
          (value.list ? (
            <Lines
              label="Default"
              values={[value.default ?? []].flat()}
              onChange={(values) => set({ default: values, required: undefined })}
            />
          ) : (
            <Field label="Default">
              <Input
                value={shown([value.default].flat()[0])}
                onChange={(typed) => set({ default: typed || undefined, required: undefined })}
              />
            </Field>
          ))}
      </div>
      {text("description", "Meaning")}
      <div class="row">
        <Checkbox
          value={value.list ?? false}
          onChange={(list) => set({ list, default: [value.default].flat()[0] })}
        >
          Takes a list
        </Checkbox>
        {value.default === undefined && !isClaim && (
          <Checkbox value={value.required ?? true} onChange={(required) => set({ required })}>
            Required
          </Checkbox>
        )}
      </div>
      <details open={startsOpen || undefined}>
        <summary>Limits and source</summary>
        <div class="stack tight">
          <div class="row">
            <Lines
              label="Allowed values"
              values={value.enum ?? []}
              onChange={(values) => set({ enum: values })}
            />
            <Field label="From the claim" hint="The caller's token then gives the value.">
              <Input
                value={value.claim ?? ""}
                onChange={(claim) =>
                  set(
                    claim
                      ? { claim, default: undefined, required: undefined }
                      : { claim: undefined },
                  )
                }
              />
            </Field>
          </div>
          <div class="row">
            {text("minimum", "At least")}
            {text("maximum", "At most")}
            {text("template", "IRI template", "With {value} for the argument.")}
            {text("language", "Language")}
            {text("datatype", "Datatype")}
          </div>
          <div class="row">
            {text("pattern", "Pattern", "RE2, matching the whole value.")}
            {text("name", "Called", `By default ${variable}.`)}
          </div>
        </div>
      </details>
    </fieldset>
  );
}

interface LinesProps {
  label: string;
  values: unknown[];
  onChange: (values: unknown[] | undefined) => void;
}

/** Keeps the text as it is typed, since an empty line is no value. */
function Lines({ label, values, onChange }: LinesProps) {
  const [text, setText] = useState(values.map(shown).join("\n"));
  const change = (typed: string) => {
    setText(typed);
    const lines = typed.split("\n").filter((line) => line.trim());
    const kept = lines.map((line) => values.find((value) => shown(value) === line) ?? line);
    onChange(kept.length > 0 ? kept : undefined);
  };
  return (
    <Field label={label} hint="One on each line.">
      <Input lines={Math.min(text.split("\n").length + 1, 8)} value={text} onChange={change} />
    </Field>
  );
}
