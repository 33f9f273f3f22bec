import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Notice } from "../components/controls";
import type { Finding } from "../model";
import { complete, type Vocabulary } from "./completion";
import { colours, grammar, type Language } from "./languages";
import "./editor.css";

/** How many milliseconds without a key press count as a pause. */
export const TYPING_PAUSE = 350;

interface Props {
  label: string;
  language: Language;
  text: string;
  /** Without it the text is read-only. */
  onChange?: (text: string) => void;
  onRun?: () => void;
  hint?: string;
  findings?: readonly Finding[];
  vocabulary?: Vocabulary;
}

function diagnostic(document: Text, { line, column, severity, message }: Finding): Diagnostic[] {
  if (!line || line > document.lines) return [];
  const place = document.line(line);
  const from = Math.min(place.from + Math.max((column ?? 1) - 1, 0), place.to);
  const length = /^\S*/.exec(document.sliceString(from, place.to))?.[0].length ?? 0;
  return [{ from, to: from + length, severity, message }];
}

/** The language, and whether it is read-only, are fixed when the editor is mounted. */
export function Editor(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const { label, language, text, onChange, hint } = latest.current;
    const run = () => {
      latest.current.onRun?.();
      return true;
    };
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        onChange ? lineNumbers() : [],
        history(),
        bracketMatching(),
        closeBrackets(),
        grammar(language),
        syntaxHighlighting(colours),
        placeholder(hint ?? ""),
        autocompletion({
          override: [(context) => complete(context, language, latest.current.vocabulary ?? {})],
        }),
        keymap.of([
          { key: "Mod-Enter", run },
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorState.readOnly.of(!onChange),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((change) => change.isUserEvent("replace"))) {
            latest.current.onChange?.(state.doc.toString());
          }
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && !editor.state.doc.eq(editor.state.toText(props.text))) {
      editor.dispatch({
        changes: { from: 0, to: editor.state.doc.length, insert: props.text },
        userEvent: "replace",
      });
    }
  }, [props.text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const marks = (props.findings ?? []).flatMap((finding) =>
      diagnostic(editor.state.doc, finding),
    );
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [props.findings]);

  return <div class={props.onChange ? "editor" : "editor fixed"} ref={parent} />;
}

export function FindingText({ finding }: { finding: Finding }) {
  const saysWhere = /\bline \d/i.test(finding.message);
  return (
    <>{finding.line && !saysWhere ? `Line ${finding.line}: ${finding.message}` : finding.message}</>
  );
}

export function Findings({ findings }: { findings: readonly Finding[] | undefined }) {
  return (
    <>
      {findings?.map((finding, i) => (
        <Notice key={i} tone={finding.severity === "error" ? "bad" : "warning"}>
          <FindingText finding={finding} />
        </Notice>
      ))}
    </>
  );
}
