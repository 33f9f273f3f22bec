import { Button, Field, Input } from "../components/controls";
import { readTyped } from "../term-reader";
import { literalSuffix, type Prefixes, xsdType } from "../terms";
import { distinctSlots, type Entries, type Inputs, slotKey } from "./arguments";

interface Props {
  inputs: Inputs;
  entries: Entries;
  prefixes: Prefixes;
  onChange: (entries: Entries) => void;
}

function kindOf(text: string, prefixes: Prefixes): string {
  if (!text.trim()) return "";
  const term = readTyped(text, prefixes);
  if (term.type !== "literal") return term.type === "uri" ? "IRI" : term.type;
  return xsdType(term) || literalSuffix(term, prefixes) || "string";
}

export function ArgumentGrid({ inputs, entries, prefixes, onChange }: Props) {
  const slots = distinctSlots(inputs);
  const numbers = [
    ...inputs.limitParameters.map((number) => ({ ...number, clause: "LIMIT" })),
    ...inputs.offsetParameters.map((number) => ({ ...number, clause: "OFFSET" })),
  ];
  if (slots.length + numbers.length === 0) {
    return (
      <p class="muted">
        This query has no parameters. Add one with <code>VALUES ?city {"{ UNDEF }"}</code> or{" "}
        <code>LIMIT 00010</code>.
      </p>
    );
  }
  return (
    <>
      {slots.map((variables) => {
        const key = slotKey(variables);
        return (
          <Slot
            key={key}
            variables={variables}
            prefixes={prefixes}
            rows={entries.rows[key] ?? [variables.map(() => "")]}
            onChange={(rows) => onChange({ ...entries, rows: { ...entries.rows, [key]: rows } })}
          />
        );
      })}
      <div class="row">
        {numbers.map(({ clause, name, defaultValue }) => {
          const key = `${clause} ${name}`;
          return (
            <Field key={key} label={`${clause} 000${name}`}>
              <Input
                placeholder={String(defaultValue)}
                value={entries.numbers[key] ?? ""}
                onChange={(text) =>
                  onChange({ ...entries, numbers: { ...entries.numbers, [key]: text } })
                }
              />
            </Field>
          );
        })}
      </div>
      {slots.length > 0 && (
        <small class="muted">
          Type <code>ex:name</code>, a URL, a number, <code>"text"@en</code> or plain text. An empty
          cell matches anything.
        </small>
      )}
    </>
  );
}

interface SlotProps {
  variables: string[];
  rows: string[][];
  prefixes: Prefixes;
  onChange: (rows: string[][]) => void;
}

function Slot({ variables, rows, prefixes, onChange }: SlotProps) {
  const blank = variables.map(() => "");
  return (
    <table class="slot">
      <thead>
        <tr>
          {variables.map((name) => (
            <th key={name}>?{name}</th>
          ))}
          <th>
            <Button
              look="quiet"
              icon="plus"
              label={`Add a row to ${slotKey(variables)}`}
              onClick={() => onChange([...rows, blank])}
            />
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, r) => (
          <tr key={r}>
            {cells.map((text, c) => (
              <td key={c}>
                <Input
                  label={`?${variables[c]}, row ${r + 1}`}
                  placeholder="any"
                  value={text}
                  onChange={(next) => onChange(rows.with(r, cells.with(c, next)))}
                />
                <small class="suffix">{kindOf(text, prefixes)}</small>
              </td>
            ))}
            <td>
              <Button
                look="quiet"
                icon="close"
                label={`Remove row ${r + 1}`}
                onClick={() => onChange(rows.length > 1 ? rows.toSpliced(r, 1) : [blank])}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
