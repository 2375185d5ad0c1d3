import type { ChatFormat } from "./formats";
import type { Note } from "./note";
import { jsonContent, type Content } from "./send";

const SUPPRESS_EMBEDS = 4;

const slackEscaped = (words: string): string =>
  words.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function forSlack({ title, text, link }: Note): Content {
  const plain = (words: string): object => ({ type: "plain_text", text: slackEscaped(words), emoji: false });
  return jsonContent({
    // With blocks, this is only what a phone's notification shows.
    text: slackEscaped(`${title}: ${text}`),
    mrkdwn: false,
    parse: "none",
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: "context", elements: [plain(title)] },
      { type: "section", text: plain(text) },
      { type: "section", text: { type: "mrkdwn", text: `<${link}|Open in Parlour>` } },
    ],
  });
}

/** A code block is the one place where Discord makes no link, mention or markup. Nothing inside may close it. */
function forDiscord({ title, text, link }: Note): Content {
  const words = `${title}\n${text}`.replace(/`(?=`)/g, "`\u200b");
  return {
    ...jsonContent({
      content: `\`\`\`\n${words}\n\`\`\`\n<${link}>`,
      allowed_mentions: { parse: [] },
      flags: SUPPRESS_EMBEDS,
    }),
    // Without `wait`, Discord reports success even for a message that it fails to save.
    query: { wait: "true" },
    // Discord's webhook URLs name no API version, which selects an old one whose `Retry-After` is in milliseconds.
    pathFrom: (path) => path.replace(/^\/api\/(v\d+\/)?webhooks\//, "/api/v10/webhooks/"),
  };
}

/** ntfy takes options from headers or the query. The query is used because it can hold text in any script. */
function forNtfy({ title, text, link }: Note): Content {
  return { body: text, headers: { "content-type": "text/plain; charset=utf-8" }, query: { title, click: link } };
}

export const CHAT_CONTENT: Record<ChatFormat, (note: Note) => Content> = {
  slack: forSlack,
  discord: forDiscord,
  ntfy: forNtfy,
};
