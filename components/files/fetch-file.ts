import type { Attachment } from "@/server/room/log/attachments";

/** The page's own origin serves it, whichever name the server goes by. */
export const pathOf = ({ url }: Attachment): string => new URL(url, "http://any").pathname;

/** For a room that only its seats may read: neither a link nor an image can carry the seat's key. */
export async function fetchFile(file: Attachment, token: string): Promise<Blob> {
  const response = await fetch(pathOf(file), { headers: { "X-Parlour-Token": token } });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.blob();
}
