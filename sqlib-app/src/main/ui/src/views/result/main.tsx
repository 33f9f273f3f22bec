import { useMemo } from "preact/hooks";
import { Notice } from "../../shared/components/controls";
import { ResultPanel } from "../../shared/components/ResultPanel";
import { useLoad } from "../../shared/hooks";
import { fromToolRows, type ToolRows } from "../../shared/results";
import { mount, type ViewProps } from "../mount";

/** Shows what the model was given at once, then the typed rows if the call is safe to repeat. */
function ResultView({ tools, opening, content }: ViewProps<ToolRows>) {
  const given = useMemo(() => fromToolRows(content), [content]);
  // The server names the tool here only when it does not write.
  const read = opening.result._meta?.["sqlib/read"] as { tool: string } | undefined;
  const full = useLoad(read, async () =>
    read && opening.input && given.kind !== "boolean"
      ? tools.run(read.tool, opening.input)
      : undefined,
  );
  return (
    <div class="stack tight">
      <ResultPanel service={tools} result={full.value ?? given} />
      <Notice tone="warning">
        {full.error && `This is only what the model was given. ${full.error}`}
      </Notice>
    </div>
  );
}

mount("result", ResultView);
