import { Fragment, type ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { unmarked } from "@/components/markdown/excerpt";
import { useMayFormat } from "@/components/markdown/format-budget";
import { Digest } from "@/components/ui/digest";
import { quoted } from "@/server/platform/names";
import type { LineData } from "@/server/room/log/line-events";
import type { MessageView } from "@/server/room/log/message.types";

/** How each participant's text or digest in a sentence is shown, by its spelling there. */
type Insets = Map<string, ReactNode>;

/** Turns escaped line breaks and tabs into spaces. Other escapes stay, so a quotation cannot end early or hide a character. */
const onOneLine = (quotation: string): string =>
  quotation.replace(/\\./g, (escape) => (/[nrt]/.test(escape) ? " " : escape));

function quotationOf(words: string, shown = words): ReactNode {
  return <bdi dir={directionOf(words)}>{onOneLine(quoted(shown))}</bdi>;
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function insetsOf(data: LineData, markdown: string[]): Insets {
  const insets: Insets = new Map(textsIn(data).map((words) => [quoted(words), quotationOf(words)]));
  for (const words of markdown) insets.set(quoted(words), quotationOf(words, unmarked(words)));
  if ("sha256" in data) insets.set(data.sha256, <Digest hex={data.sha256} short />);
  return insets;
}

/** The server quotes whatever a participant wrote as a JSON string, so a digest outside of one is its own. */
const QUOTATION_OR_DIGEST = /"(?:[ !#-[\]-\u{10FFFF}]|\\["\\bfnrt]|\\u[\da-f]{4})*"|\b[\da-f]{64}\b/gu;

/** Older lines have no `data`, so their quotations and digest are found in the sentence itself. */
function insetsOfOldLine(content: string): Insets {
  return new Map(
    content
      .match(QUOTATION_OR_DIGEST)
      ?.map((found) => [
        found,
        found.startsWith('"') ? quotationOf(JSON.parse(found) as string) : <Digest key={found} hex={found} short />,
      ]),
  );
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A system line's sentence, with participants' words set apart and its digest shortened. Its `data` says which those are. */
export function SystemSentence({ line: { content, data } }: { line: MessageView }): ReactNode {
  const markdown = data && "votes" in data ? textsIn([data.summary, data.reason]) : [];
  const mayFormat = useMayFormat(markdown.join("\n"));
  const insets = data ? insetsOf(data, mayFormat ? markdown : []) : insetsOfOldLine(content);
  if (insets.size === 0) return content;
  const pieces = content.split(new RegExp(`(${[...insets.keys()].map(escaped).join("|")})`));
  return pieces.map((piece, index) => <Fragment key={index}>{index % 2 === 0 ? piece : insets.get(piece)}</Fragment>);
}
