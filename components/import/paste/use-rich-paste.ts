import { useState, type ClipboardEvent } from "react";

/** A word processor's traces, or structure from anywhere. A code editor's HTML has neither, and is pasted as plain text. */
const WORTH_CONVERTING =
  /urn:schemas-microsoft-com:office|\bmso-|class="?Mso|docs-internal-guid|LibreOffice|\bTextRun\b|<(?:h[1-6]|li|table)\b/i;

/** Our own pages write out a list's numbers, which would be read as paragraphs of their own. */
const OWN_LIST = 'class="written-list"';

/** A few words go into the line at the caret. Several paragraphs stand apart from the text around them. */
function fitted(markdown: string, plain: string, { value, selectionStart, selectionEnd }: HTMLTextAreaElement): string {
  const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
  const text = markdown.trimEnd();
  if (text.includes("\n")) {
    const gap = (side: string, edge: string): string => (side ? "\n".repeat(2 - edge.length) : "");
    const [above = "", below = ""] = [/\n*$/.exec(before.slice(-2))?.[0], /^\n{0,2}/.exec(after)?.[0]];
    return gap(before, above) + text + gap(after, below);
  }
  const [lead, trail] = [plain.startsWith(" ") ? " " : "", plain.endsWith(" ") ? " " : ""];
  const isInLine = before !== "" && !before.endsWith("\n");
  return (isInLine ? lead + text.replace(/^(?:#+ | +)/, "") : text) + trail;
}

function insert(field: HTMLTextAreaElement, text: string): void {
  field.focus();
  // oxlint-disable-next-line typescript/no-deprecated -- Nothing else edits a field so that Undo takes it back.
  const edit = (command: string, value: string): boolean => document.execCommand(command, false, value);
  // Chromium inserts text line by line, with an event for each, which takes seconds for a contract. HTML goes in at once.
  if (!edit("insertHTML", text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"))) edit("insertText", text);
}

/** For a textarea of Markdown: text from Word or Google Docs keeps its structure. The warnings are of the last paste. */
export function useRichPaste(): { onPaste: (event: ClipboardEvent<HTMLTextAreaElement>) => void; warnings: string[] } {
  const [warnings, setWarnings] = useState<string[]>([]);

  async function convert(field: HTMLTextAreaElement, html: string, plain: string): Promise<void> {
    try {
      const { markdownOfHtml } = await import("./markdown-of-html");
      const { markdown, warnings } = markdownOfHtml(html);
      insert(field, fitted(markdown, plain, field));
      setWarnings(warnings);
    } catch {
      // The converter is fetched at the first paste, which fails without a connection.
      insert(field, plain);
      setWarnings(["The text was pasted without its formatting. Undo, and paste it again."]);
    }
  }

  function onPaste(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const { clipboardData, currentTarget: field } = event;
    const [html, plain] = [clipboardData.getData("text/html"), clipboardData.getData("text/plain")];
    if (field.readOnly || !WORTH_CONVERTING.test(html) || html.includes(OWN_LIST)) return;
    event.preventDefault();
    void convert(field, html, plain);
  }

  return { onPaste, warnings };
}
