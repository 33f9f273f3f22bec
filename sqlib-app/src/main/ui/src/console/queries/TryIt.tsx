import { useState } from "preact/hooks";
import { Badge, Card, Loaded } from "../../shared/components/controls";
import { ResultPanel } from "../../shared/components/ResultPanel";
import { useLoad } from "../../shared/hooks";
import type { Library } from "../../shared/model";
import type { Result } from "../../shared/results";
import { useWorkspace } from "../context";
import { Form } from "../parts/forms";
import { Copyable } from "../parts/Page";
import { SchemaFields } from "../parts/SchemaFields";
import { curlLine, type Schema, toJson } from "../parts/schema";
import { absolute } from "../rest";

/** Calls a published tool as an application would. */
export function TryIt({ library, name }: { library: Library; name: string }) {
  const { rest } = useWorkspace();
  const { slug } = library;
  const tool = useLoad(name, () =>
    rest.call<{ writes: boolean; inputSchema: Schema }>("tools_get", { slug, name }),
  );
  const [held, hold] = useState<unknown>({});
  const [outcome, setOutcome] = useState<{ result: Result; millis: number; at: number }>();
  const path = `/tools/${slug}/${encodeURIComponent(name)}`;
  const call = async (input: unknown) => {
    setOutcome(undefined);
    const at = performance.now();
    const result = await rest.runTool(path, input);
    setOutcome({ result, at, millis: performance.now() - at });
  };

  return (
    <div class="stack">
      <Card
        title="Try it"
        actions={
          <Badge tone="good">
            MCP tool {slug}__{name}
          </Badge>
        }
      >
        <Loaded from={tool}>
          {({ writes, inputSchema }) => {
            const input = toJson(inputSchema, held) ?? {};
            return (
              <Form
                submit={writes ? "Call, and change the data" : "Call"}
                danger={writes}
                onSubmit={() => call(input)}
              >
                <SchemaFields schema={inputSchema} value={held} onChange={hold} />
                <Copyable
                  label="the curl command"
                  text={curlLine(absolute(path), input, Boolean(rest.session.token))}
                />
              </Form>
            );
          }}
        </Loaded>
      </Card>
      {outcome && (
        <ResultPanel key={outcome.at} service={rest} prefixes={library.prefixes} {...outcome} />
      )}
    </div>
  );
}
