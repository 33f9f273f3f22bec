import { toResultsJson } from "../results";
import { readTyped } from "../term-reader";
import type { Prefixes } from "../terms";

export interface NamedNumber {
  name: string;
  defaultValue: number;
}

export interface Inputs {
  valuesInputs: string[][];
  limitParameters: NamedNumber[];
  offsetParameters: NamedNumber[];
}

/** What has been typed: rows of cells by slot, and numbers by clause and name. */
export interface Entries {
  rows: Record<string, string[][]>;
  numbers: Record<string, string>;
}

export const NO_ENTRIES: Entries = { rows: {}, numbers: {} };

export const slotKey = (variables: string[]) => variables.map((name) => `?${name}`).join(" ");

/** Slots with the same variables share one argument. */
export function distinctSlots(inputs: Inputs): string[][] {
  const seen = new Map(inputs.valuesInputs.map((slot) => [slotKey(slot.toSorted()), slot]));
  return [...seen.values()];
}

/** A slot with nothing typed is left out, and an empty cell is UNDEF. */
export function toArguments(inputs: Inputs, entries: Entries, prefixes: Prefixes) {
  const numbers = (clause: string, parameters: NamedNumber[]) =>
    parameters.flatMap(({ name }) => {
      const text = entries.numbers[`${clause} ${name}`]?.trim();
      if (text && !/^\d{1,15}$/.test(text))
        throw new Error(`${clause} must be a whole number, not “${text}”.`);
      return text ? [{ name, value: Number(text) }] : [];
    });
  return {
    arguments: distinctSlots(inputs).flatMap((variables) => {
      const rows = (entries.rows[slotKey(variables)] ?? [])
        .map((cells) => cells.map((text) => (text.trim() ? readTyped(text, prefixes) : undefined)))
        .filter((row) => row.some(Boolean));
      return rows.length > 0 ? [toResultsJson(variables, rows)] : [];
    }),
    limits: numbers("LIMIT", inputs.limitParameters),
    offsets: numbers("OFFSET", inputs.offsetParameters),
  };
}
