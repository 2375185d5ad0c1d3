import { NextResponse, type NextRequest } from "next/server";
import { FRAMING_HEADER, type SideFraming } from "@/server/apps/framing.types";
import { instance, refusalOf } from "@/server/web/instance";

function contentSecurityPolicy(nonce: string, framing: SideFraming | null): string {
  const logoOrigin = URL.parse(framing?.logo_url ?? "")?.origin;
  const development = process.env.NODE_ENV === "development";
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${development ? " 'unsafe-eval'" : ""}`,
    `style-src 'self' ${development ? "'unsafe-inline'" : `'nonce-${nonce}'`}`,
    // Speakers' colours and table alignment are style attributes, which cannot carry a nonce.
    "style-src-attr 'unsafe-inline'",
    `img-src 'self' data: blob:${logoOrigin ? ` ${logoOrigin}` : ""}`,
    "worker-src 'self'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${framing?.origins.join(" ") || "'none'"}`,
  ].join("; ");
}

const ROOM_PAGE = /^\/(?:manage\/)?([\da-f-]{36})(?:\/(?!join\/)|$)/i;

/** A page can set no status but 404, and then cannot say why. So the page explains, and its status is set here. */
async function statusOf({ nextUrl, headers }: NextRequest): Promise<number> {
  const roomId = ROOM_PAGE.exec(nextUrl.pathname)?.[1];
  // Next's own navigation asks for no HTML, and would answer an error status by reloading the page.
  if (!roomId || !headers.get("accept")?.includes("text/html")) return 200;
  try {
    await instance().callerFor(headers).rooms.get({ roomId });
    return 200;
  } catch (error) {
    const reason = refusalOf(error)?.reason;
    if (reason === "room_expired" || reason === "room_deleted") return 410;
    return reason === "link_revoked" || reason === "members_only" ? 404 : 200;
  }
}

const SEAT_PAGE = /^\/seat\/([\w-]+)$/;

/** Only the page of an app's side has one. If the database is away, no site may frame the page. */
async function framingOf({ nextUrl, headers }: NextRequest): Promise<SideFraming | null> {
  const key = SEAT_PAGE.exec(nextUrl.pathname)?.[1];
  if (!key) return null;
  const { sidePage } = instance().callerFor(headers);
  return sidePage.framing({ key }).catch(() => null);
}

export async function proxy(request: NextRequest): Promise<Response> {
  const { doors } = instance();
  const refused = doors?.refuseHost(request);
  if (refused) return refused;
  if (doors?.takes(request)) return NextResponse.rewrite(new URL("/api/thread", request.url));

  const framing = await framingOf(request);
  const policy = contentSecurityPolicy(btoa(crypto.randomUUID()), framing);
  // Next finds the nonce in the request's copy of the header and puts it on its own scripts.
  const headers = new Headers(request.headers);
  headers.set("Content-Security-Policy", policy);
  headers.set(FRAMING_HEADER, encodeURIComponent(JSON.stringify(framing)));
  const response = NextResponse.next({ status: await statusOf(request), request: { headers } });
  response.headers.set("Content-Security-Policy", policy);
  if (!framing?.origins.length) response.headers.set("X-Frame-Options", "DENY");
  return response;
}

// Next would hold a whole body in memory for this function, so requests with one and the route handlers stay out of it.
export const config = {
  matcher: [
    {
      source: "/((?!api/|v1$|v1/|mcp$|a2a$|_next/static/).*)",
      missing: [
        { type: "header", key: "content-length", value: "0*[1-9]\\d*" },
        { type: "header", key: "transfer-encoding" },
      ],
    },
  ],
};
