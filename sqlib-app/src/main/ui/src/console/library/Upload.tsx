import { useState } from "preact/hooks";
import { Notice } from "../../shared/components/controls";
import { Icon } from "../../shared/components/Icon";
import { useAction } from "../../shared/hooks";
import { useWorkspace } from "../context";
import type { EntityProps } from "./kind";

/** Saves a file as the next version. `formats` gives the media type of each file extension. */
export function Upload({
  kind,
  entity,
  reload,
  formats,
  parameters,
}: EntityProps & { formats: Record<string, string>; parameters?: Record<string, string> }) {
  const { rest } = useWorkspace();
  const [share, setShare] = useState(0);
  const action = useAction();
  const extensions = Object.keys(formats);

  const send = async (file: File) => {
    const type =
      formats[extensions.find((extension) => file.name.toLowerCase().endsWith(extension)) ?? ""];
    if (!type)
      throw new Error(
        `The name of “${file.name}” does not say its format. It must end in ${extensions.join(", ")}.`,
      );
    setShare(0);
    const path = `/${kind.collection}/${encodeURIComponent(entity.id)}/versions?${new URLSearchParams({ ...parameters, comment: file.name })}`;
    await rest.upload(path, type, file, setShare);
    reload();
  };
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (file) action.start(() => send(file));
    // Choosing the same file again, once it is corrected, must count as a change.
    input.value = "";
  };

  return (
    <>
      <label class="empty drop">
        <Icon name="upload" />
        {action.busy ? (
          <>
            <strong>
              {share < 1 ? `Uploading, ${Math.round(share * 100)}%` : "Checking the file…"}
            </strong>
            <progress value={share} />
          </>
        ) : (
          <>
            <strong>Drop a file here, or choose one</strong>
            <span>It becomes the next version ({extensions.join(", ")})</span>
          </>
        )}
        <input type="file" accept={extensions.join(",")} disabled={action.busy} onChange={choose} />
      </label>
      <Notice>{action.error}</Notice>
    </>
  );
}
