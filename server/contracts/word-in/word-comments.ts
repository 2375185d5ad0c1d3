import { firstIndexPast } from "../../platform/binary-search";
import type { Place, Written } from "../blocks/written";
import type { Anchor } from "./reading";
import type { WordComment, WordRemark } from "./word.types";
import { childrenNamed, descendants, isOn, type XmlElement } from "./xml";

interface Sources {
  comments: XmlElement | undefined;
  /** Says which comments are replies or done. It knows each by the id of its last paragraph. */
  extended: XmlElement | undefined;
  anchors: Map<string, Anchor>;
  textOf: (comment: XmlElement) => string;
}

/** The index of the first place whose id is at least this. */
const firstFrom = (places: Place[], id: number): number => firstIndexPast(places, (place) => place.id < id);

function quoteOf({ from, to = from }: Anchor, { text, places }: Written): Pick<WordComment, "quote" | "start"> {
  const [first, last] = [firstFrom(places, from), firstFrom(places, to) - 1];
  const [before, after] = [places[last], places[first]];
  if (before && after && first <= last) return { quote: text.slice(after.start, before.end), start: after.start };
  const beginsParagraph = before && after && text.slice(before.end, after.start).includes("\n");
  const { start = 0, end = 0 } = (beginsParagraph ? after : (before ?? after)) ?? {};
  return { quote: text.slice(start, end), start };
}

/** Word's comments with their replies, each with the Markdown that it is about. */
export function readComments(
  { comments, extended, anchors, textOf }: Sources,
  { text, places }: Written,
): WordComment[] {
  const written = { text, places: places.toSorted((one, other) => one.id - other.id) };
  const states = new Map(extended?.children.map(({ attributes }) => [attributes.paraId, attributes]));
  const threads = new Map<string, WordComment>();
  const all = childrenNamed(comments, "comment").map((element) => {
    const { id = "", author = "", date } = element.attributes;
    const key = descendants(element, "p").at(-1)?.attributes.paraId ?? `comment ${id}`;
    const remark: WordRemark = { author, date, text: textOf(element) };
    const { done = "0", paraIdParent } = states.get(key) ?? {};
    const comment = {
      id,
      ...remark,
      ...quoteOf(anchors.get(id) ?? { from: 0 }, written),
      isDone: isOn(done),
      replies: [],
    };
    if (!paraIdParent) threads.set(key, comment);
    return { key, comment, remark, paraIdParent };
  });
  const firsts = all.flatMap(({ key, comment, remark, paraIdParent }) => {
    const thread = paraIdParent && threads.get(paraIdParent);
    if (!thread) return comment;
    thread.replies.push(remark);
    threads.set(key, thread);
    return [];
  });
  return firsts.sort((one, other) => one.start - other.start);
}
