import { type FunctionComponent, render } from "preact";
import { Notice, Waiting } from "../shared/components/controls";
import { messageOf } from "../shared/service";
import { Host, type Opening } from "./host";
import { contentOf, Tools } from "./tools";
import "../shared/base.css";
import "../shared/results.css";
import "./view.css";

export interface ViewProps<T> {
  host: Host;
  tools: Tools;
  opening: Opening;
  /** What the opening tool answered. */
  content: T;
}

/** Connects to the host, and shows the view once its tool has answered. */
export function mount<T>(name: string, View: FunctionComponent<ViewProps<T>>): void {
  const root = document.getElementById("root") as HTMLElement;
  let openings = 0;
  const host = new Host((opening) => {
    try {
      const content = contentOf<T>(opening.result);
      render(
        <View key={openings++} host={host} tools={tools} opening={opening} content={content} />,
        root,
      );
    } catch (error) {
      render(<Notice>{messageOf(error)}</Notice>, root);
    }
  });
  const tools = new Tools(host);
  render(<Waiting>Waiting for the result…</Waiting>, root);
  void host.connect(name);
}
