import { instance, refusalOf } from "@/server/web/instance";

interface Segment {
  params: Promise<{ token: string }>;
}

/** Scanners open links, so a GET only leads to the page with the button. */
export async function GET(request: Request, { params }: Segment): Promise<Response> {
  const location = `/notices/unsubscribe/${encodeURIComponent((await params).token)}`;
  return instance().doors?.refuseHost(request) ?? new Response(null, { status: 303, headers: { location } });
}

/** What a mail program's own button sends (RFC 8058). */
export async function POST(request: Request, { params }: Segment): Promise<Response> {
  const refused = instance().doors?.refuseHost(request);
  if (refused) return refused;
  try {
    await instance()
      .callerFor(request.headers)
      .notices.unsubscribe(await params);
    return new Response("You are unsubscribed.\n");
  } catch (error) {
    const refusal = refusalOf(error);
    if (refusal?.reason !== "channel_not_found") throw error;
    return new Response(`${refusal.message} ${refusal.hint}\n`, { status: 404 });
  }
}
