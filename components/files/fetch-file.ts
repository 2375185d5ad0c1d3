import type { Attachment } from "@/server/room/log/attachments";

/** A file's path without its origin, so that it loads under whichever host name the page was opened with. */
export const pathOf = ({ url }: Attachment): string => new URL(url, "http://any").pathname;

/** Fetches a file with the seat's key, for a room that only its seats may read. A link or an image cannot send it. */
export async function fetchFile(file: Attachment, token: string): Promise<Blob> {
  const response = await fetch(pathOf(file), { headers: { "X-Parlour-Token": token } });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.blob();
}
