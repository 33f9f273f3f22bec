import { Button, Field, Input, type Option, Select } from "../../shared/components/controls";
import { type Schema, typeOf } from "./schema";

interface Props {
  schema: Schema;
  value: unknown;
  onChange: (value: unknown) => void;
  /** Known values, by field name. */
  choices?: Record<string, readonly Option[]>;
}

/** A field for each property of an object's schema. */
export function SchemaFields({ schema, value, onChange, choices }: Props) {
  const fields = new Map(Object.entries(value ?? {}));
  return (
    <>
      {Object.entries(schema.properties ?? {}).map(([name, property]) => (
        <SchemaField
          key={name}
          name={name}
          required={schema.required?.includes(name) ?? false}
          schema={property}
          choices={choices}
          value={fields.get(name)}
          onChange={(next) => onChange({ ...Object.fromEntries(fields), [name]: next })}
        />
      ))}
    </>
  );
}

function SchemaField(props: Props & { name: string; required: boolean }) {
  const { name, required, schema, value, onChange, choices } = props;
  const type = typeOf(schema);
  if (type === "array" && schema.items) return <Items {...props} item={schema.items} />;
  if (schema.properties) {
    return (
      <fieldset>
        {name && <legend>{name}</legend>}
        <SchemaFields {...props} />
      </fieldset>
    );
  }
  const text = typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
  const known = choices && Object.hasOwn(choices, name) ? choices[name] : undefined;
  const options =
    known ?? schema.enum?.map(String) ?? (type === "boolean" ? ["true", "false"] : undefined);
  const example =
    schema.default ?? schema.examples?.[0] ?? (type === "object" ? '{"name": "value"}' : "");
  return (
    <Field label={required ? `${name} *` : name} hint={schema.description}>
      {options ? (
        <Select none="–" required={required} options={options} value={text} onChange={onChange} />
      ) : (
        <Input required={required} placeholder={String(example)} value={text} onChange={onChange} />
      )}
    </Field>
  );
}

function Items({
  name,
  required,
  schema,
  item,
  value,
  onChange,
  choices,
}: Props & { name: string; required: boolean; item: Schema }) {
  const items: unknown[] = Array.isArray(value) && value.length > 0 ? value : [undefined];
  return (
    <div class="stack tight">
      {items.map((held, i) => (
        <div key={i} class="row item">
          <div class="grow">
            <SchemaField
              name={i === 0 ? name : `${name} ${i + 1}`}
              required={required && i === 0}
              schema={item}
              choices={choices}
              value={held}
              onChange={(next) => onChange(items.with(i, next))}
            />
          </div>
          {i === 0 ? (
            <Button
              look="quiet"
              icon="plus"
              label={`Add to ${name}`}
              onClick={() => onChange([...items, undefined])}
            />
          ) : (
            <Button
              look="quiet"
              icon="close"
              label="Remove"
              onClick={() => onChange(items.toSpliced(i, 1))}
            />
          )}
        </div>
      ))}
      {schema.description && <small class="muted">{schema.description}</small>}
    </div>
  );
}
